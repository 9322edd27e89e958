// What rollorstop worked out for this file: the rules of each game, and the cheat sheet's calls in it.

import { OUT } from "./match.js";
import { spotsOf } from "./turn.js";

export const playbook = JSON.parse(document.getElementById("playbook").textContent);

const workedOut = new Map();

/** The rules for a scoring and a target, with a turn's `spots`, its `finals` falling, and a round's `topGain`. */
export function rulesOf({ scoring, target }) {
  const name = `${scoring} ${target}`;
  if (!workedOut.has(name)) {
    const rules = playbook.games[name];
    const spots = spotsOf(rules);
    const stands = spots.filter((spot) => spot.mayStop).map((spot) => spot.total);
    const finals = [...new Set([OUT, ...stands])].sort((one, other) => other - one);
    const topGain = Math.max(...finals.map((final) => rules.forTurn[final] + rules.forRound[final]));
    workedOut.set(name, { ...rules, spots, finals, topGain });
  }
  return workedOut.get(name);
}

/**
 * The cheat sheet for a turn with so many `followers`, as a function of a spot with a choice. It gives whether the
 * sheet `stops`, and whether both choices are exactly `equal` for the round.
 */
export function sheetCalls(rules, followers, { best, takers }) {
  const leaders = rules.ties.drawn ? takers.length : Number(best !== OUT);
  const byRolls = playbook.calls[rules.turns[rules.byRound ? `${followers} ${best} ${leaders}` : "0 0 0"]];
  return ({ total, rolls }) => {
    const [, stops, equal] = byRolls[rolls - rules.minRolls].findLast(([from]) => from <= total);
    return { stops, equal };
  };
}
