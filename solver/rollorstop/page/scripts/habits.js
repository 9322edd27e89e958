// The fixed ways to play. Each takes a position, and gives the way to play its turn.

import { NOBODY_STANDS, standingAfter } from "./match.js";
import { rulesOf, sheetCalls } from "./playbook.js";
import { followersAt, moverAt } from "./position.js";

export const sheetAt = (match, position) => sheetCalls(match, followersAt(match, position), position.standing);

const SLIP_CHANCE = 1 / 20; // any chance above 0 shows what can happen; a small one shows what is likely

export const HABITS = {
  sheet(match, position) {
    const calls = sheetAt(match, position);
    return (spot) => calls(spot).stops;
  },
  slipping(match, position) {
    const stopsOn = HABITS.sheet(match, position);
    return (spot) => (stopsOn(spot) ? 1 - SLIP_CHANCE : SLIP_CHANCE);
  },
  timid: () => (spot) => spot.out > 0,
  good(match, position) {
    const forAverage = sheetCalls(rulesOf({ scoring: "totals", target: match.target }), 0, NOBODY_STANDS);
    return (spot) => forAverage(spot).stops && !trails(match, position, spot.total);
  },
};

/** Whether a stop on this total would leave the round to somebody else, with room to do better. */
export function trails(match, position, total) {
  if (!match.byRound || total === match.target) return false;
  const mover = moverAt(match, position);
  return !standingAfter(match, position.standing, mover, total).takers.includes(mover);
}
