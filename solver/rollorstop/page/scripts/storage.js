// Keeping the session in the browser.

import { replay } from "./match.js";
import { playbook } from "./playbook.js";
import { isSetup, matchOf, problemWith, usualSetup } from "./setup.js";

// Local files may all share one storage, so a key names the rules. Version 1 has its own, which is only read: a page
// of that version would drop what it does not know.
export const STORAGE_KEY = `rollorstop 2 ${playbook.fingerprint}`;
const VERSION_1_KEY = `rollorstop ${playbook.fingerprint}`;

/** Whether the session could be saved. */
export function saveSession(session) {
  const text = JSON.stringify(session);
  // A tab that has only caught up writes nothing: its copy could arrive after the other tab's next move, and undo it.
  if (text === savedText()) return true;
  try {
    localStorage.setItem(STORAGE_KEY, text);
    return true;
  } catch {
    return false;
  }
}

/** The saved `session`, or as much of it as is sound, and whether any was `damaged`. */
export function loadSession() {
  const text = savedText();
  const own = text === null ? soundSession({}) : parsed(text);
  const saved = withVersion1(own, savedText(VERSION_1_KEY));
  const session = soundSession(saved);
  return { session, damaged: JSON.stringify(session) !== JSON.stringify(saved) };
}

export function savedText(key = STORAGE_KEY) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** What a text holds, or an empty object if it is damaged. */
function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** The session with what a page of version 1 has stored since it was last `migrated`. That had one `previous` game. */
function withVersion1(own, text) {
  if (text === null || text === own.migrated) return own;
  const { game, previous, draft, advised } = parsed(text);
  const kept = soundSession(own);
  if (game === null && kept.game) return { ...own, migrated: text };
  const upgraded = (each) => each && { ...each, seed: 0, judgedFrom: 0 };
  const earlier = [upgraded(previous), kept.game, ...kept.earlier].filter(Boolean);
  return { game: upgraded(game), earlier, draft, advised, paused: false, migrated: text };
}

function soundSession(saved) {
  const game = soundGame(saved.game);
  const draft = isSetup(saved.draft) ? saved.draft : null;
  return {
    game,
    earlier: Array.isArray(saved.earlier) ? saved.earlier.map(soundGame).filter(Boolean) : [],
    draft: draft ?? (game ? null : usualSetup()),
    advised: saved.advised !== false,
    paused: saved.paused === true,
    migrated: typeof saved.migrated === "string" ? saved.migrated : null,
  };
}

/** The game up to its first move that cannot be. */
function soundGame(game) {
  if (!isSetup(game?.setup) || problemWith(game.setup)) return null;
  const moves = Array.isArray(game.moves) ? game.moves : [];
  const played = replay(matchOf(game.setup), moves).length - 1;
  const judgedFrom = Math.min(game.judgedFrom >>> 0, played);
  return { setup: game.setup, moves: moves.slice(0, played), seed: game.seed >>> 0, judgedFrom };
}
