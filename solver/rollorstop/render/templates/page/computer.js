// The moves that no person taps: a throw on the screen, a draw, and the computer's turns.

import { adviceFor } from "./advice.js";
import { allows, diceToCome, moverOf, standingAfter, totalOf } from "./match.js";
import { PERSON, averageCall } from "./playbook.js";

const STOPS = {
  timid: (match, state) => match.busts[totalOf(state)] > 0,
  good: (match, state) => averageCall(match, state).stops && !trails(match, state),
  best: (match, state) => adviceFor(match, state).stops,
};

/** Would a stop leave the round to somebody else, with room to do better? */
function trails(match, state) {
  const me = moverOf(match, state);
  const total = totalOf(state);
  return match.byRound && total < match.target && !standingAfter(match, state.standing, me, total).takers.includes(me);
}

// `random` gives numbers from 0 up to 1, as Math.random does.
const pick = (items, random) => items[Math.floor(random() * items.length)];

export function randomThrow(match, state, random) {
  return { faces: Array.from({ length: diceToCome(match, state) }, () => pick(match.faces, random)) };
}

export function randomDraw(state, random) {
  return { drawn: pick(state.standing.takers, random) };
}

/** A computer plays its turns, and moves on when one has ended. A round's result waits for a person. */
export function isComputersMove(match, state) {
  const player = { turn: moverOf(match, state), ended: state.turns.at(-1)?.player }[state.phase];
  return player !== undefined && match.players[player].kind !== PERSON;
}

export function computersMove(match, state, random) {
  if (state.phase === "ended") return { next: true };
  const stops = allows(match, state, { stop: true }) && STOPS[match.players[moverOf(match, state)].kind](match, state);
  return stops ? { stop: true } : randomThrow(match, state, random);
}

/** Which move a person made last, or -1. Undo goes back to it, or the computer would at once play again. */
export function lastPersonsMove(match, states) {
  return states.slice(0, -1).findLastIndex((state) => !isComputersMove(match, state));
}
