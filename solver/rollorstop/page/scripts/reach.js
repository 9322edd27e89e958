// The positions from which the page solves a match to its end. That depends on a count of positions, and never on the
// clock, so the tutor says the same on every phone and after every reload.

import { sum } from "./match.js";
import { isLastRound } from "./position.js";

// The most endings of a turn to look at, as `endingsIn` counts them.
const QUICK = 600_000; // a second or two on a phone
const PATIENT = 30_000_000; // up to a minute, for a family's match under large house rules
const MID_MATCH = 125_000_000; // times the players: as long a wait, in a round that can end a match first to a score
const MOST_TURNS = 200; // each is some calls deep, and a browser's stack is small
const USUAL_LAPS = 3; // until a scoreboard's shares have settled

const product = (factors) => factors.reduce((all, each) => all * each, 1);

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
  let positions = 0;
  for (let round = 0; round < rounds; round += 1) {
    for (let seat = 0; seat < count; seat += 1) {
      const scored = match.players.map((_, each) => round + Number(!match.byRound && each < seat));
      const reachable = boardsWithin(scored.map((turns) => turns * match.topGain));
      const undecided = boardsWithin(scored.map((turns) => (rounds - turns) * match.topGain + 1));
      const boards = Math.min(reachable, undecided, boardsOfPoints(match, round));
      positions += boards * standingsAt(match, seat);
    }
  }
  return positions * match.finals.length;
}

/** The ways in which a round can stand as this seat's turn begins. */
function standingsAt({ byRound, ties, finals }, seat) {
  const takers = ties.keeps && ties.joins ? 2 ** seat - 1 : seat;
  return byRound ? 1 + (finals.length - 1) * takers : 1;
}

/** The scoreboards on which each score lies in a range of this width, if only differences count. */
function boardsWithin(widths) {
  return product(widths.map((width) => width + 1)) - product(widths);
}

/** The scoreboards after so many rounds, if each brings nothing, a point, or a point with the bonus. */
function boardsOfPoints({ byRound, players }, rounds) {
  return byRound ? (((rounds + 1) * (rounds + 2)) / 2) ** players.length : Infinity;
}

/** Whether a match first to a score is solved from a position. A round that can end it is worth a wait. */
export function reachesGoal(match, position) {
  if (isLastRound(match, position)) return true;
  const count = match.players.length;
  const gaps = position.scores.map((score) => match.firstTo - score);
  const stride = match.byRound ? 1 : match.finals[0];
  if (count * sum(gaps.map((gap) => Math.ceil(gap / stride))) > MOST_TURNS) return false;
  const inLap = count * sum(match.players.map((seat) => standingsAt(match, seat)));
  const laps = match.byRound && (match.ties.keeps || match.ties.joins) ? 1 : USUAL_LAPS;
  const endings = product(gaps) * laps * inLap * match.finals.length;
  return endings <= (Math.min(...gaps) <= match.topGain ? MID_MATCH / count : QUICK);
}
