// Keeping the session in the browser. Local files may all share one storage, so a key names the house rules.
//
// Pages for other targets or tables share that key. Their games are kept as they are, and only a page that offers
// them checks their moves.

import { replay } from "./match.js";
import { formerSessions, listIn, merged, parsed } from "./migration.js";
import { playbook } from "./playbook.js";
import { isOffered, isSetup, matchOf, problemWith, usualSetup } from "./setup.js";

export const STORAGE_KEY = `rollorstop 3 ${playbook.houseRules}`;

let knownText = null; // what this page last read or wrote
let shelved = null; // the game on the table, if this page does not offer it

/** Whether the session could be saved. */
export function saveSession(session) {
  // For the pages that do offer it, a shelved game stays on the table until another one starts.
  const unshelved = shelved && !session.game && { game: shelved, earlier: session.earlier.slice(1) };
  const text = JSON.stringify({ ...session, ...unshelved });
  try {
    localStorage.setItem(STORAGE_KEY, text);
  } catch {
    return false;
  }
  knownText = text;
  return true;
}

/** Whether another tab, or this page before Back was pressed, has saved a session since. */
export const isOutdated = () => ![undefined, knownText].includes(storedTexts()[STORAGE_KEY]);

/**
 * The saved `session`, or as much of it as is sound; whether any was `damaged`; and the game that was `shelved`, since
 * this page does not offer it. Nothing is written, or it could undo another tab's next move.
 */
export function loadSession() {
  const texts = storedTexts();
  knownText = texts[STORAGE_KEY] ?? null;
  const own = knownText === null ? soundSession({}) : parsed(knownText);
  const { sessions, migrated } = formerSessions(texts, listIn(own.migrated));
  const saved = [own, ...sessions];
  const damaged = saved.some((each) => JSON.stringify(soundSession(each)) !== JSON.stringify(each));
  const { game, earlier, draft, advised, paused } = saved.map(soundSession).reduce(merged);
  const isForeign = game && !isOffered(game.setup);
  shelved = isForeign && game.moves.length ? game : null;
  const session = {
    game: isForeign ? null : game,
    earlier: shelved ? [shelved, ...earlier] : earlier,
    draft: draft && isOffered(draft) ? draft : null,
    advised,
    paused,
    migrated,
  };
  if (!session.game) session.draft ??= usualSetup();
  return { session, damaged, shelved };
}

function storedTexts() {
  try {
    return { ...localStorage };
  } catch {
    return {};
  }
}

function soundSession(saved) {
  return {
    game: soundGame(saved.game),
    earlier: listIn(saved.earlier).map(soundGame).filter(Boolean),
    draft: isSetup(saved.draft) ? saved.draft : null,
    advised: saved.advised !== false,
    paused: saved.paused === true,
    migrated: listIn(saved.migrated),
  };
}

/** The game up to its first move that cannot be. */
function soundGame(game) {
  if (!isSetup(game?.setup) || (isOffered(game.setup) && problemWith(game.setup))) return null;
  const moves = listIn(game.moves);
  const played = isOffered(game.setup) ? replay(matchOf(game.setup), moves).length - 1 : moves.length;
  return {
    setup: game.setup,
    moves: moves.slice(0, played),
    seed: game.seed >>> 0,
    judgedFrom: Math.min(game.judgedFrom >>> 0, played),
    begunAt: Number.isFinite(game.begunAt) ? game.begunAt : null,
    thrownOnScreen: game.thrownOnScreen === true,
  };
}
