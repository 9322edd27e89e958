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

/** Whether a game is another, or what that became. Games of version 1 have no seed to tell them apart. */
function goesOnFrom(game, start) {
  const upTo = ({ seed, setup, moves }) => JSON.stringify([seed || setup, moves.slice(0, start.moves.length)]);
  return upTo(game) === upTo(start);
}

/** One session with the games of both, each as far as it got. The other's takes the table, if it brings news. */
export function merged(one, other) {
  const [own, others] = [one, other].map(({ game, earlier }) => [game, ...earlier].filter((at) => at?.moves.length));
  const news = others.filter((game) => !own.some((each) => goesOnFrom(each, game)));
  const kept = own.filter((game) => !news.some((each) => goesOnFrom(each, game)));
  const leading = news.includes(other.game) || !(one.game || own.length) ? other : one;
  return { ...leading, earlier: [...news, ...kept].filter((game) => game !== leading.game) };
}
