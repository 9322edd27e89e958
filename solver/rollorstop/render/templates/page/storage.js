// Keeping the session in the browser. A session is:
//
// game, previous   { setup, moves } or null; undo leads from a new game back to the previous one
// draft            the setup on the form while that is open, or null
// advised          whether advice is shown

import { replay } from "./match.js";
import { isSetup, matchOf, playbook, problemWith, usualSetup } from "./playbook.js";

// Local files may all share one storage, so the key names the rules.
export const STORAGE_KEY = `rollorstop ${playbook.fingerprint}`;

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
  const session = soundSession(parsed(text) ?? {});
  return { session, damaged: JSON.stringify(session) !== text };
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

function soundSession(saved) {
  const game = soundGame(saved.game);
  const draft = isSetup(saved.draft) ? saved.draft : null;
  return {
    game,
    previous: soundGame(saved.previous),
    draft: draft ?? (game ? null : usualSetup()),
    advised: saved.advised !== false,
  };
}

/** The game up to its first move that cannot be. */
function soundGame(game) {
  if (!isSetup(game?.setup) || problemWith(game.setup)) return null;
  const moves = Array.isArray(game.moves) ? game.moves : [];
  return { setup: game.setup, moves: moves.slice(0, replay(matchOf(game.setup), moves).length - 1) };
}
