// Keeping the session in the browser.

import { replay } from "./match.js";
import { playbook } from "./playbook.js";
import { isSetup, matchOf, problemWith, usualSetup } from "./setup.js";

// Local files may all share one storage, so the key names the rules.
export const STORAGE_KEY = `rollorstop ${playbook.fingerprint}`;
const VERSION = 2;

/** Whether the session could be saved. */
export function saveSession(session) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(session));
    return true;
  } catch {
    return false;
  }
}

/** The saved `session`, or as much of it as is sound, and whether any was `damaged`. */
export function loadSession() {
  const text = savedText();
  if (text === null) return { session: soundSession({}), damaged: false };
  const saved = migrated(parsed(text) ?? {});
  const session = soundSession(saved);
  return { session, damaged: JSON.stringify(session) !== JSON.stringify(saved) };
}

export function savedText() {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Version 1 had no number and no seeds, and kept one `previous` game. */
function migrated(saved) {
  if (saved.version) return saved;
  const { game, previous, draft, advised } = saved;
  const seeded = (each) => each && { ...each, seed: 0 };
  const earlier = previous ? [seeded(previous)] : [];
  return { version: VERSION, game: seeded(game), earlier, draft, advised, paused: false };
}

function soundSession(saved) {
  const game = soundGame(saved.game);
  const draft = isSetup(saved.draft) ? saved.draft : null;
  return {
    version: VERSION,
    game,
    earlier: Array.isArray(saved.earlier) ? saved.earlier.map(soundGame).filter(Boolean) : [],
    draft: draft ?? (game ? null : usualSetup()),
    advised: saved.advised !== false,
    paused: saved.paused === true,
  };
}

/** The game up to its first move that cannot be. */
function soundGame(game) {
  if (!isSetup(game?.setup) || problemWith(game.setup)) return null;
  const moves = Array.isArray(game.moves) ? game.moves : [];
  const played = replay(matchOf(game.setup), moves).length - 1;
  return { setup: game.setup, moves: moves.slice(0, played), seed: game.seed >>> 0 };
}
