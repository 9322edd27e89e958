// The rounds from which the page solves a match to its end. That depends on a count of positions, and never on the
// clock or the scores, so the tutor says the same on every phone and after every reload.

import { winningShares } from "./match.js";
import { gainInReach } from "./position.js";
import { OUT_OF_IT } from "./solver.js";

// The most endings of a turn to look at, as `endingsIn` counts them.
const QUICK = 600_000; // a second or two on a phone
const PATIENT = 30_000_000; // up to a minute, for a family's match under large house rules
const MOST_TURNS = 200; // each is some calls deep, and a browser's stack is small

/** The rounds that a family plays at this table. These are worth a wait. */
function familyRounds({ players, byRound }) {
  if (players.length <= 3) return 6;
  return players.length === 4 && byRound ? 4 : 1;
}

/** The first round, counted from 0, from which the rest of the match is solved; infinite if there is none. */
export function firstSolvedRound(match) {
  if (match.rounds === Infinity || match.players.length === 1) return Infinity;
  const fits = (rounds) => endingsIn(match, rounds) <= (rounds <= familyRounds(match) ? PATIENT : QUICK);
  let rounds = 1;
  const most = Math.min(match.rounds, Math.floor(MOST_TURNS / match.players.length));
  while (rounds < most && fits(rounds + 1)) rounds += 1;
  return match.rounds - rounds;
}

/** A bound on the endings of all turns in the last so many rounds, from any one scoreboard. */
function endingsIn(match, rounds) {
  const count = match.players.length;
  const finals = match.finals.length;
  const takers = (seat) => (match.ties.keeps && match.ties.joins ? 2 ** seat - 1 : seat);
  let positions = 0;
  for (let round = 0; round < rounds; round += 1) {
    for (let seat = 0; seat < count; seat += 1) {
      const scored = match.players.map((_, each) => round + Number(!match.byRound && each < seat));
      const reachable = boardsWithin(scored.map((turns) => turns * match.topGain));
      const undecided = boardsWithin(scored.map((turns) => (rounds - turns) * match.topGain + 1));
      const boards = Math.min(reachable, undecided, boardsOfPoints(match, round));
      positions += boards * (match.byRound ? 1 + (finals - 1) * takers(seat) : 1);
    }
  }
  return positions * finals;
}

/** The scoreboards on which each score lies in a range of this width, if only differences count. */
function boardsWithin(widths) {
  const product = (factors) => factors.reduce((all, each) => all * each, 1);
  return product(widths.map((width) => width + 1)) - product(widths);
}

/** The scoreboards after so many rounds, if each brings nothing, a point, or a point with the bonus. */
function boardsOfPoints({ byRound, players }, rounds) {
  return byRound ? (((rounds + 1) * (rounds + 2)) / 2) ** players.length : Infinity;
}

/** The solver's scope for all the rest of a match. A rank says how far behind a player is, if they can catch up. */
export function wholeScope(match) {
  function ranksOf(position) {
    const top = position.scores.reduce((highest, score) => Math.max(highest, score));
    const later = (match.rounds - position.round - 1) * match.topGain;
    return position.scores.map((score, player) => {
      const behind = top - score;
      return behind <= later || behind <= later + gainInReach(match, position, player) ? behind + 1 : OUT_OF_IT;
    });
  }

  return { match, lastRound: match.rounds - 1, plays: match.kinds, ranksOf, sharesAtEnd: winningShares, memo: [] };
}
