// The moves that no person taps: the computer's turns, and a stop on the target.

import { bestPlay } from "./advice.js";
import { screenThrow } from "./dice.js";
import { HABITS } from "./habits.js";
import { hasChoice, moverOf, totalOf } from "./match.js";
import { positionOf } from "./position.js";
import { PERSON } from "./setup.js";
import { spotOf } from "./turn.js";

/** A computer plays its turns, and moves on when one has ended. A round's result waits for a person. */
export function isComputersMove(match, state) {
  const player = { turn: moverOf(match, state), ended: state.turns.at(-1)?.player }[state.phase];
  return player !== undefined && match.kinds[player] !== PERSON;
}

export function computersMove(match, state, seed) {
  if (state.phase === "ended") return { next: true };
  return hasChoice(match, state) && computerStops(match, state) ? { stop: true } : screenThrow(match, state, seed);
}

function computerStops(match, state) {
  const habit = HABITS[match.kinds[moverOf(match, state)]];
  return habit ? habit(match, positionOf(match, state))(spotOf(match, state)) : bestPlay(match, state).stops;
}

/** Whether a person is on the target, where the page stops for them. */
export function stopsUnasked(match, state) {
  return hasChoice(match, state) && totalOf(state) === match.target && !isComputersMove(match, state);
}

export const isPersonsMove = (match, state) => !isComputersMove(match, state) && !stopsUnasked(match, state);

/** Which move a person made last, or -1. Undo goes back to it, or the page would at once play on. */
export function lastPersonsMove(match, states) {
  return states.slice(0, -1).findLastIndex((state) => isPersonsMove(match, state));
}
