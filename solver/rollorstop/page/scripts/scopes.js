// The solver's scopes for all the rest of a match: one of so many rounds, and one first to a score.

import { NOBODY_STANDS, sum, winningShares } from "./match.js";
import { remembered } from "./memo.js";
import { gainInReach, isLastRound, isSureToBeTaken } from "./position.js";
import { OUT_OF_IT, effortOfTurn, rankedScope, sharesAt, sharesOn } from "./solver.js";
import { isClose } from "./turn.js";

const MOST_LAPS = 50; // the shares may never settle, if each way to play a lap calls for another

/** The scope for these `plays`. With a `careful` scope, those who have no habit play as they do there. */
export function wholeScope(match, plays, careful) {
  const parts = { match, lastRound: match.rounds - 1, plays, careful, sharesAtEnd: winningShares };
  return match.rounds === Infinity ? endlessScope(parts) : finiteScope(parts);
}

/** A rank says how far behind a player is, if they can catch up. */
function finiteScope(parts) {
  const { match, lastRound } = parts;
  return rankedScope(parts, (position) => {
    const top = position.scores.reduce((highest, score) => Math.max(highest, score));
    const later = (lastRound - position.round) * match.topGain;
    return position.scores.map((score, player) => {
      const behind = top - score;
      return behind <= later || behind <= later + gainInReach(match, position, player) ? behind + 1 : OUT_OF_IT;
    });
  });
}

/**
 * Rounds can pass with no score, so a position can come again after a lap: a round for each player to start. Each
 * scoreboard's lap is solved with a guess for the shares `after` it, and again with the result, until that holds.
 * Only the `guessed` positions are solved anew: where the round is sure to be `taken`, the guess is of no account.
 */
function endlessScope(parts) {
  const { match } = parts;
  const count = match.players.length;
  const lastRounds = match.players.map((lastRound) => finiteScope({ ...parts, lastRound }));
  const boards = [];
  const newBoard = () => ({ after: Array(count).fill(0), laps: 0, guessed: [], taken: [] });
  const scope = { ...parts, sharesBefore };

  function sharesBefore({ round, seat, scores, standing }) {
    const position = { round: round % count, seat, scores, standing };
    if (isLastRound(match, position)) return sharesAt(lastRounds[position.round], position);
    const board = remembered(boards, scores, 0, newBoard);
    if (!board.isSettled && !board.isBusy) settle(board, scores);
    const turn = position.round * count + seat;
    if (turn === 0) return board.after;
    const memo = isSureToBeTaken(match, position) ? board.taken : board.guessed;
    const key = match.byRound ? [sum(standing.takers.map((taker) => 2 ** taker)), turn, standing.best] : [turn];
    return remembered(memo, key, effortOfTurn(match), () => sharesOn(scope, position));
  }

  function settle(board, scores) {
    board.isBusy = true;
    try {
      while (!board.isSettled) {
        // The first guess is nothing for all. Scaled to sum to 1, its result is exact unless the play changes.
        const lap = sharesOn(scope, { round: 0, seat: 0, scores, standing: NOBODY_STANDS });
        const shares = lap.map((share) => share && share / sum(lap));
        board.laps += 1;
        board.isSettled = board.laps === MOST_LAPS || shares.every((share, at) => isClose(share, board.after[at]));
        if (!board.isSettled) Object.assign(board, { after: shares, guessed: [] });
      }
    } finally {
      board.isBusy = false; // also if the work is cut short
    }
  }

  return scope;
}
