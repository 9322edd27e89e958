// Taking over what earlier versions of the page stored. Their keys are only read, so such a page still works.
//
// version 1   under `rollorstop FINGERPRINT`, with one `previous` game and no dice on the screen
// version 2   under `rollorstop 2 FINGERPRINT`, with `migrated` as the one text of version 1 that it had taken over
//
// A fingerprint named a page's targets and tables too, so the playbook lists those that have its house rules.

import { playbook } from "./playbook.js";

const FORMER_KEY = /^rollorstop (?:2 )?([0-9a-f]{16})$/;

export const listIn = (value) => (Array.isArray(value) ? value : []);

/** What a text holds, or an empty object if it is damaged. */
export function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** The `sessions` among the stored texts that were not yet `taken` over, and all texts that are then `migrated`. */
export function formerSessions(texts, taken) {
  const rank = (key) => playbook.fingerprints.findLastIndex((start) => key.match(FORMER_KEY)?.[1].startsWith(start));
  const isVersion2 = (key) => key.startsWith("rollorstop 2 ");
  const keys = Object.keys(texts).filter((key) => FORMER_KEY.test(key) && rank(key) >= 0);
  keys.sort((one, other) => rank(one) - rank(other) || isVersion2(one) - isVersion2(other));
  const known = [...taken, ...keys.filter(isVersion2).map((key) => parsed(texts[key]).migrated)];
  const upgraded = (key) => fromVersion2(isVersion2(key) ? parsed(texts[key]) : fromVersion1(parsed(texts[key])));
  const sessions = keys.filter((key) => !known.includes(texts[key])).map(upgraded);
  return { sessions, migrated: keys.map((key) => texts[key]) };
}

function fromVersion1({ game, previous, draft, advised }) {
  const upgraded = (each) => each && { ...each, seed: 0, judgedFrom: 0 };
  return { game: upgraded(game), earlier: previous ? [upgraded(previous)] : [], draft, advised, paused: false };
}

function fromVersion2({ game, earlier, draft, advised, paused }) {
  const thrownOnScreen = (each) => Boolean(each.setup?.screenDice && each.moves?.length);
  const upgraded = (each) => each && { ...each, begunAt: null, thrownOnScreen: thrownOnScreen(each) };
  return { game: upgraded(game), earlier: listIn(earlier).map(upgraded), draft, advised, paused, migrated: [] };
}

/** One session with the games of both. The second one's game takes the table, unless it has not begun. */
export function merged(one, other) {
  const leading = other.game?.moves.length || !one.game ? other : one;
  const games = [leading.game, other.game, ...other.earlier, one.game, ...one.earlier].filter(Boolean);
  const once = new Map(games.map((game) => [JSON.stringify(game), game]));
  once.delete(JSON.stringify(leading.game));
  return { ...leading, earlier: [...once.values()].filter((game) => game.moves.length) };
}
