// Numbers in words.

import { sum } from "./match.js";

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A chance, which is never rounded to a 0% or a 100% that it is not. */
export function percent(chance, digits = 0) {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  const least = 10 ** -digits;
  if (100 * chance < least / 2) return `<${least.toFixed(digits)}%`;
  if (100 * chance >= 100 - least / 2) return `>${(100 - least).toFixed(digits)}%`;
  return `${(100 * chance).toFixed(digits)}%`;
}

/** Two chances side by side: in whole numbers, unless both are small or would look the same. */
export function percents(one, other) {
  const digits = Math.max(one, other) < 0.1 || percent(one) === percent(other) ? 1 : 0;
  return [percent(one, digits), percent(other, digits)];
}

const COUNTABLE = 216; // the throws of three dice; beyond that, a child no longer counts

/** How safe the next throw `is`, or `was`, on a total: "only 2 of the 6 faces are safe". */
export function safetyWords(match, total, [is, are] = ["is", "are"]) {
  const outcomes = match.outcomes[total];
  const fitting = match.throws[match.dice[total]].filter(([pips]) => total + pips <= match.target);
  const safe = sum(fitting.map(([, ways]) => ways));
  const noun = match.dice[total] === 1 ? "face" : "throw";
  if (!match.busts[total]) return `every ${noun} ${is} safe`;
  if (!safe) return `no ${noun} ${is} safe`;
  const only = 2 * safe <= outcomes ? "only " : "";
  if (outcomes > COUNTABLE) return `${only}${percent(safe / outcomes)} of the ${noun}s ${are} safe`;
  return `${only}${safe} of the ${outcomes} ${noun}s ${safe === 1 ? is : are} safe`;
}
