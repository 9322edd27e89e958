// Beyond its reach the solver looks only to the end of the round. It knows no more of what follows than who can still
// win, so a share that is then still open could be anything from 0 to 1.

import { HABITS } from "./habits.js";
import { endsMatch, winningShares } from "./match.js";
import { gainInReach, hasRolled, moverAt } from "./position.js";
import { OUT_OF_IT, rankedScope } from "./solver.js";
import { finalChances } from "./turn.js";

export const OPEN = 0.4; // stands for a share that is not known, and is no part of a tie

/** What each player can be sure to gain in a round. That takes timid play, which other habits rule out. */
function sureGains(match, plays) {
  const chances = finalChances(match, HABITS.timid());
  const least = Math.min(...match.finals.filter((final) => chances[final]).map((final) => match.forTurn[final]));
  return plays.map((play) => (play === "timid" || !(play in HABITS) ? least : 0));
}

/** A function that gives the shares for the scores after a round. */
function sharesAfter(match, round, plays) {
  const sure = sureGains(match, plays);
  return (scores) => {
    if (endsMatch(match, round, scores)) return winningShares(scores);
    const toGoal = scores.map((score, player) => Math.ceil((match.firstTo - score) / sure[player]));
    const left = Math.min(match.rounds - round - 1, ...toGoal);
    if (left === Infinity) return scores.map(() => OPEN);
    const needed = Math.max(...scores.map((score, player) => score + left * sure[player]));
    const canWin = scores.map((score) => score + left * match.topGain >= needed);
    const share = canWin.filter(Boolean).length === 1 ? 1 : OPEN;
    return canWin.map((can) => (can ? share : 0));
  };
}

/** A player's share after this round, if that is the same however the round goes on; else null. */
export function fixedShare(match, position, player, plays) {
  const sharesFor = sharesAfter(match, position.round, plays);
  const ifGaining = (gains) => {
    const scores = position.scores.map((score, each) => score + (gains(each) ? gainInReach(match, position, each) : 0));
    return sharesFor(scores)[player];
  };
  const atBest = ifGaining((each) => each === player);
  return atBest === ifGaining((each) => each !== player) ? atBest : null;
}

/** The scope for the rest of a round, where the mover's open share counts as `open`. It gives the mover's share. */
export function roundScope(match, from, plays, open) {
  const me = moverAt(match, from);
  // Of those who have rolled, only the leaders matter: one of those with a sure gain, and one of the others.
  const groups = sureGains(match, plays).map((gain, player) => (player === me ? 0 : gain ? 1 : 2));

  function ranksOf(position) {
    const { scores } = position;
    const rolled = match.players.map((player) => hasRolled(match, position, player));
    const tops = [0, 1, 2].map((group) => Math.max(...scores.filter((_, at) => rolled[at] && groups[at] === group)));
    return scores.map((score, player) => {
      const trails = rolled[player] && score + gainInReach(match, position, player) < tops[groups[player]];
      return trails ? OUT_OF_IT : tops.length * (score + 1) + groups[player];
    });
  }

  const sharesFor = sharesAfter(match, from.round, plays);
  const sharesAtEnd = (scores) => sharesFor(scores).map((share, at) => (at === me && share === OPEN ? open : share));
  return rankedScope({ match, lastRound: from.round, plays, sharesAtEnd }, ranksOf);
}
