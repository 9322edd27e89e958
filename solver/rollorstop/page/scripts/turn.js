// One turn: the spots that it can pass, the best play on them, and the chance of each way in which it can end.
//
// A spot is a `total` with as many `rolls` as the rules count. It has the chance that the next throw goes `out`, and
// the other `throws`, each with its `chance` and the spot that it leads `to`.
// A way to play is a function of a spot with a choice, which says whether to stop there, or with what chance.

import { OUT, sum, totalOf } from "./match.js";

// Floats cannot show that two values are exactly equal. Rounding stays far below this part of their size.
const EQUAL_WITHIN = 1e-12;

export const isClose = (one, other) => Math.abs(one - other) <= EQUAL_WITHIN * Math.max(one, other);

const countedRolls = (rules, rolls) => (rules.maxRolls ? rolls : Math.min(rolls, rules.minRolls));

/** Every spot of a turn, each at its `index`. A throw leads to a lower one, so the start comes last. */
export function spotsOf(rules) {
  const spots = [];
  const known = new Map();

  function spotOn(total, rolls) {
    const name = `${total} ${rolls}`;
    if (known.has(name)) return known.get(name);
    const mayRoll = rolls !== rules.maxRolls;
    const outcomes = rules.outcomes[total];
    const throws = rules.throws[rules.dice[total]]
      .filter(([pips]) => mayRoll && total + pips <= rules.target)
      .map(([pips, ways]) => ({ to: spotOn(total + pips, countedRolls(rules, rolls + 1)), chance: ways / outcomes }));
    const mayStop = rolls >= rules.minRolls;
    const spot = { index: spots.length, total, rolls, mayRoll, mayStop, out: rules.busts[total] / outcomes, throws };
    spots.push(spot);
    known.set(name, spot);
    return spot;
  }

  spotOn(0, 0);
  return spots;
}

function findSpot(match, total, rolls) {
  return match.spots.find((spot) => spot.total === total && spot.rolls === countedRolls(match, rolls));
}

/** The spot of a turn under way. With half a throw on the table, its next throw is that of the other dice. */
export function spotOf(match, state) {
  const spot = findSpot(match, totalOf(state), state.throws.length);
  if (!state.dice.length) return spot;
  let byPips = new Map([[sum(state.dice), 1]]);
  for (let die = state.dice.length; die < match.dice[spot.total]; die += 1) byPips = withAnotherDie(match, byPips);
  const chanceOf = (to) => byPips.get(to.total - spot.total) ?? 0;
  const out = sum([...byPips].map(([pips, chance]) => (spot.total + pips > match.target ? chance : 0)));
  return { ...spot, mayStop: false, out, throws: spot.throws.map(({ to }) => ({ to, chance: chanceOf(to) })) };
}

function withAnotherDie({ faces }, byPips) {
  const more = new Map();
  for (const [pips, chance] of byPips) {
    for (const face of faces) more.set(pips + face, (more.get(pips + face) ?? 0) + chance / faces.length);
  }
  return more;
}

/** The way to play that gets the most of these `worths`, by final. Where both choices are equal, `onEqual` decides. */
export function bestWay(match, worths, onEqual) {
  const values = [];
  const stops = [];
  for (const spot of match.spots) {
    const stop = worths[spot.total];
    let roll = spot.out * worths[OUT];
    for (const { to, chance } of spot.throws) roll += chance * values[to.index];
    const ends = !spot.mayRoll || (spot.mayStop && (isClose(stop, roll) ? onEqual(spot) : stop > roll));
    stops.push(ends);
    values.push(ends ? stop : roll);
  }
  return (spot) => stops[spot.index];
}

/** The chance of each final for a player who is on the spot `from`, and keeps to a way to play. */
export function finalChances(match, stopsOn, from = match.spots.at(-1)) {
  const chances = Array(match.target + 1).fill(0);
  const arriving = Array(from.index + 1).fill(0);
  arriving[from.index] = 1;
  for (let index = from.index; index >= 0; index -= 1) {
    const spot = index === from.index ? from : match.spots[index];
    const stopping = Number(!spot.mayRoll || (spot.mayStop && stopsOn(spot)));
    const rolling = arriving[index] * (1 - stopping);
    chances[spot.total] += arriving[index] * stopping;
    if (!rolling) continue;
    chances[OUT] += rolling * spot.out;
    for (const { to, chance } of spot.throws) arriving[to.index] += rolling * chance;
  }
  return chances;
}
