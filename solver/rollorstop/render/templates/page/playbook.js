// What the solver worked out for this file, and the matches that can be set up with it.

import { OUT, followersOf, totalOf } from "./match.js";
import { highest, mean, rollingWorth } from "./turn.js";

export const playbook = JSON.parse(document.getElementById("playbook").textContent);

export const PERSON = "person";
export const KINDS = [PERSON, "timid", "good", "best"];
const ROUNDS_EACH = 2;

// A setup is { players: [{ name, kind }], target, scoring, ending: "rounds" or "firstTo", length }.

export function usualSetup() {
  const { target, scoring, players } = playbook.usual;
  const setup = { players: Array(players).fill({ name: "", kind: PERSON }), target, scoring, ending: "rounds" };
  return { ...setup, length: usualLength(setup) };
}

/** Everybody starts equally often, or the winner needs some three good rounds. */
export function usualLength(setup) {
  if (setup.ending === "rounds") return ROUNDS_EACH * setup.players.length;
  return rulesOf(setup).byRound ? 3 : 10 * Math.ceil(setup.target * 0.3);
}

const rulesOf = (setup) => playbook.games[`${setup.scoring} ${setup.target}`];

export function namesOf(setup) {
  return setup.players.map(({ name, kind }, player) => {
    return (
      name
        .normalize()
        .replace(/[\s\p{Cc}]+/gu, " ")
        .trim() || `${kind === PERSON ? "Player" : "Bot"} ${player + 1}`
    );
  });
}

/** A setup with its rules. Of `rounds` and `firstTo`, the one that does not end the match is infinite. */
export function matchOf(setup) {
  const endless = { rounds: Infinity, firstTo: Infinity };
  return { ...rulesOf(setup), ...endless, [setup.ending]: setup.length, players: setup.players, names: namesOf(setup) };
}

/** Could the form have given this? What comes out of storage may be anything. */
export function isSetup(setup) {
  const { players, target, ending, length } = setup ?? {};
  const isPlayer = (player) => typeof player?.name === "string" && KINDS.includes(player.kind);
  return (
    Array.isArray(players) &&
    players.length >= playbook.fewestPlayers &&
    players.length <= playbook.mostPlayers &&
    players.every(isPlayer) &&
    rulesOf(setup)?.target === target &&
    Object.keys(playbook.longest).includes(ending) &&
    Number.isFinite(length)
  );
}

/** Why a setup cannot be played, and the `field` to mend; or null. */
export function problemWith(setup) {
  const names = namesOf(setup);
  const folded = names.map((name) => name.toLowerCase());
  const twin = folded.findIndex((name, player) => folded.indexOf(name) < player);
  if (twin >= 0) {
    return { field: `name-${twin}`, words: `Two players are called ${names[twin]}. Give each their own name.` };
  }
  const number = names.findIndex((name) => /^[-+]?\d[\d\s.,+%-]*$/.test(name));
  if (number >= 0) {
    return { field: `name-${number}`, words: `${names[number]} would look like a score. Add a letter to the name.` };
  }
  const longest = playbook.longest[setup.ending];
  if (!Number.isInteger(setup.length) || setup.length < 1 || setup.length > longest) {
    return { field: "length", words: `The length must be a whole number from 1 to ${longest.toLocaleString("en")}.` };
  }
  if (setup.ending === "firstTo" && !rulesOf(setup).canScore) {
    return { field: "length", words: "Nobody ever scores under these rules, so play a number of rounds." };
  }
  return null;
}

/** Do two setups differ in no more than who sits at the table? */
export function isSameGame(one, other) {
  const alike = ["target", "scoring", "ending", "length"].every((field) => one[field] === other[field]);
  return alike && one.players.length === other.players.length;
}

/**
 * For a mover who has a choice, best play for this round alone: whether it `stops`, whether both choices are exactly
 * `equal`, and the values of `stop` and `roll`. The solver decides; floats only work out the value of rolling.
 */
export function roundCall(match, state) {
  if (!match.byRound) return averageCall(match, state);
  const { best, takers } = state.standing;
  const leaders = match.ties.drawn ? takers.length : Number(best !== OUT);
  return callIn(match, state, followersOf(match, state).length, best, leaders);
}

/** The same for the highest average score, whatever the match's own scoring. */
export function averageCall(match, state) {
  return callIn(rulesOf({ scoring: "totals", target: match.target }), state, 0, OUT, 0);
}

function callIn(rules, state, followers, best, leaders) {
  const [calls, level] = rules.turns[`${followers} ${best} ${leaders}`];
  const [total, rolls] = [totalOf(state), state.throws.length];
  const row = playbook.calls[calls][rules.maxRolls ? rolls - rules.minRolls : 0];
  const [, stops, equal] = row.findLast(([from]) => from <= total);
  const worths = rules.worths[followers].map((alone, final) => (final > best ? alone : 0));
  worths[best] = level;
  const stop = worths[total];
  return { stops, equal, stop, roll: equal ? stop : rollingWorth(rules, worths, highest, mean, total, rolls) };
}
