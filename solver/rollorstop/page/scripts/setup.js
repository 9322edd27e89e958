// What a match is set up with, and the draft of that on the form.
//
// A setup is { players: [{ name, kind }], target, scoring, ending: "rounds" or "firstTo", length, screenDice }.
// A draft adds the lengths that were `typed`, by ending, and each player's `place` in the game under way.

import { playbook, rulesOf } from "./playbook.js";

export const PERSON = "person";
const KINDS = [PERSON, "timid", "good", "best"];
const ROUNDS_EACH = 2;

export function usualSetup() {
  const { target, scoring, players } = playbook.usual;
  const setup = { players: Array(players).fill({ name: "", kind: PERSON }), target, scoring, ending: "rounds" };
  return { ...setup, length: usualLength(setup) };
}

/** Everybody starts equally often, or the winner needs some three good rounds. */
function usualLength(setup) {
  if (setup.ending === "rounds") return ROUNDS_EACH * setup.players.length;
  return rulesOf(setup).byRound ? 3 : 10 * Math.ceil(setup.target * 0.3);
}

export function draftOf(setup) {
  const typed = setup.length === usualLength(setup) ? {} : { [setup.ending]: setup.length };
  return { ...setup, players: setup.players.map((player, place) => ({ ...player, place })), typed };
}

export function setupOf({ players, target, scoring, ending, length, screenDice }) {
  return { players: players.map(({ name, kind }) => ({ name, kind })), target, scoring, ending, length, screenDice };
}

/** The draft with some changes. Each ending keeps the length typed for it, and one that nobody chose follows. */
export function revised(draft, changes) {
  const changed = { ...draft, ...changes };
  const before = draft.typed ?? draftOf(draft).typed;
  const typed = changed.length === draft.length ? before : { ...before, [draft.ending]: changed.length };
  const length = Number.isFinite(typed[changed.ending]) ? typed[changed.ending] : usualLength(changed);
  return { ...changed, typed, length };
}

/** The draft's first person against a computer, with dice on the screen. */
export function againstComputer(draft) {
  const name = draft.players.find(({ kind }) => kind === PERSON)?.name ?? "";
  const players = [
    { name, kind: PERSON },
    { name: "", kind: "good" },
  ];
  return revised(draft, { players, screenDice: true });
}

export function namesOf(setup) {
  return setup.players.map(({ name, kind }, player) => {
    const typed = name.normalize().replace(/[\s\p{Cc}]+/gu, " ");
    return typed.trim() || `${kind === PERSON ? "Player" : "Bot"} ${player + 1}`;
  });
}

/**
 * A setup with its rules. Its `players` are the numbers from 0, by which the `kinds` and `names` go. Of `rounds` and
 * `firstTo`, the one that does not end the match is infinite. Setups that are solved alike share a `key`.
 */
export function matchOf(setup) {
  const { screenDice, ending, length } = setup;
  const endless = { rounds: Infinity, firstTo: Infinity };
  const players = [...setup.players.keys()];
  const kinds = setup.players.map(({ kind }) => kind);
  const key = [setup.scoring, setup.target, ending, length, ...kinds].join();
  return { ...rulesOf(setup), ...endless, [ending]: length, players, kinds, screenDice, key, names: namesOf(setup) };
}

/** Whether this page has the setup's target and scoring, and room for its players. */
export function isOffered({ scoring, target, players }) {
  const fits = playbook.fewestPlayers <= players.length && players.length <= playbook.mostPlayers;
  return fits && `${scoring} ${target}` in playbook.games;
}

/** Whether the form of some page could have given this. What comes out of storage may be anything. */
export function isSetup(setup) {
  const { players, target, scoring, ending, length } = setup ?? {};
  const isPlayer = (player) => typeof player?.name === "string" && KINDS.includes(player.kind);
  return (
    Array.isArray(players) &&
    players.length > 0 &&
    players.every(isPlayer) &&
    Number.isInteger(target) &&
    typeof scoring === "string" &&
    Object.keys(playbook.longest).includes(ending) &&
    Number.isFinite(length)
  );
}

/** Why a setup cannot be played, and the `field` to mend; or null. */
export function problemWith(setup) {
  const names = namesOf(setup);
  const folded = foldedNames(setup);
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
  if (setup.ending === "firstTo" && !rulesOf(setup).topGain) {
    return { field: "length", words: "Nobody ever scores under these rules, so play a number of rounds." };
  }
  return null;
}

const foldedNames = (setup) => namesOf(setup).map((name) => name.toLowerCase());

/** The draft's row for the player in this place of a game, unless they have left or have taken another's name. */
function rowOf(setup, draft, place) {
  const row = draft.players.findIndex((player) => player.place === place);
  const [before, name] = [foldedNames(setup), foldedNames(draft)[row]];
  return row >= 0 && (name === before[place] || !before.includes(name)) ? row : null;
}

/** Whether the draft has the game's players in their order, so that every score stays with the one who made it. */
export function keepsPlayers(setup, draft) {
  const before = foldedNames(setup);
  const isSame = (name, place) => name === before[place] || rowOf(setup, draft, place) === place;
  return draft.players.length === before.length && foldedNames(draft).every(isSame);
}

/** The setup with the names that the draft gives its players, if it can be played so. */
export function withNames(setup, draft) {
  const named = (player, place) => ({ ...player, name: (draft.players[rowOf(setup, draft, place)] ?? player).name });
  const changed = { ...setup, players: setup.players.map(named) };
  return problemWith(changed) ? setup : changed;
}
