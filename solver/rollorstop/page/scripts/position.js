// A position is all that the solver needs of a state, as a seat's turn begins: { round, seat, scores, standing }.
// Once `seat` is past the last one, the round is to be scored.

import { NOBODY_STANDS, OUT, playerIn, standingAfter, withGain } from "./match.js";

/** The position of a turn under way, or else the one that comes next. */
export function positionOf(match, { phase, round, turns, scores, standing }) {
  if (phase === "result") return roundAfter(round, scores);
  return { round, seat: turns.length, scores, standing: match.byRound ? standing : NOBODY_STANDS };
}

export const roundAfter = (round, scores) => ({ round: round + 1, seat: 0, scores, standing: NOBODY_STANDS });
export const moverAt = (match, { round, seat }) => playerIn(match, round, seat);
export const followersAt = (match, { seat }) => match.players.length - seat - 1;

/** The position once the mover has ended on `final`. */
export function positionAfter(match, position, final) {
  const { round, seat, scores, standing } = position;
  const mover = moverAt(match, position);
  if (match.byRound) return { round, seat: seat + 1, scores, standing: standingAfter(match, standing, mover, final) };
  return { round, seat: seat + 1, scores: withGain(scores, [mover], match.forTurn[final]), standing };
}

export function hasRolled(match, { round, seat }, player) {
  const count = match.players.length;
  return (player + count - (round % count)) % count < seat;
}

/** The most that a player can still gain in this round. */
export function gainInReach(match, position, player) {
  return !hasRolled(match, position, player) || position.standing.takers.includes(player) ? match.topGain : 0;
}

/** Whether somebody stands, under a tie rule that always leaves the round to somebody. */
export const isSureToBeTaken = ({ ties }, { standing }) => standing.best !== OUT && (ties.keeps || ties.joins);

/** Whether a match first to a score ends with this round, however that goes on. */
export function isLastRound(match, position) {
  const { scores } = position;
  if (!isSureToBeTaken(match, position)) return scores.some((score) => score >= match.firstTo);
  return scores.every((score, player) => score + 1 >= match.firstTo || !gainInReach(match, position, player));
}
