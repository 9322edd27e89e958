// One turn, worked backwards from the worth of each way in which it can end.

import { OUT, sum } from "./match.js";

// Ways to sum up some worths: what a player picks, or what the dice bring in so many `ways` each.
export const highest = (worths) => Math.max(...worths);
export const lowest = (worths) => Math.min(...worths);
export const mean = (worths, ways) => sum(worths.map((worth, index) => worth * ways[index])) / sum(ways);

export const byFinal = (match, worthOf) => Array.from({ length: match.target + 1 }, (_, final) => worthOf(final));

/** The worth of rolling on `start` after so many throws, given the `worths` by final. */
export function rollingWorth(match, worths, player, dice, start = 0, thrown = 0) {
  const known = [];

  function rolling(total, rolls) {
    const counted = match.maxRolls ? rolls + 1 : Math.min(rolls + 1, match.minRolls);
    const fitting = match.throws[match.dice[total]].filter(([pips]) => total + pips <= match.target);
    const landed = fitting.map(([pips]) => holding(total + pips, counted));
    const ways = fitting.map(([, count]) => count);
    return match.busts[total] ? dice([...landed, worths[OUT]], [...ways, match.busts[total]]) : dice(landed, ways);
  }

  function holding(total, rolls) {
    if (rolls === match.maxRolls) return worths[total];
    const stopping = rolls < match.minRolls ? [] : [worths[total]];
    return (known[rolls * worths.length + total] ??= player([rolling(total, rolls), ...stopping]));
  }

  return rolling(start, thrown);
}
