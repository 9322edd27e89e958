// The dice on the screen. How they fall follows from the game's seed, so Undo cannot be used to throw again.

import { diceToCome } from "./match.js";

const SEEDS = 2 ** 32;

export const newSeed = () => Math.floor(Math.random() * SEEDS);

export function screenThrow(match, state, seed) {
  const thrown = state.throws.flat().length + state.dice.length;
  const face = (_, die) => picked(match.faces, [seed, state.round, state.turns.length, thrown + die]);
  return { faces: Array.from({ length: diceToCome(match, state) }, face) };
}

export function screenDraw(state, seed) {
  return { drawn: picked(state.standing.takers, [seed, state.round]) };
}

/** One of the items, all equally likely, and always the same for the same whole numbers. */
function picked(items, numbers) {
  const hash = numbers.reduce((before, number) => scrambled(before + number + 1), 0);
  return items[Math.floor((hash / SEEDS) * items.length)];
}

/** The shifts and factors are those of MurmurHash3's last step, under which every bit sways every other. */
function scrambled(number) {
  const folded = (bits, shift) => bits ^ (bits >>> shift);
  return folded(Math.imul(folded(Math.imul(folded(number, 16), 0x85ebca6b), 13), 0xc2b2ae35), 16) >>> 0;
}
