// All that the page keeps, and what can be done to it. A session is:
//
// game      { setup, moves, seed }, or null before the first
// earlier   the games before it, the latest first
// draft     the form's content while that is open, or null
// advised   whether advice is shown
// paused    whether the computers wait
//
// Each function gives the parts that change.

import { setupOf } from "./setup.js";

const GAMES_KEPT = 10;

export const withMoves = (session, moves) => ({ game: { ...session.game, moves } });

/** Another game takes the table. The one that leaves is kept, if anything was played. */
function switchedTo(session, game) {
  const earlier = [session.game, ...session.earlier].filter((each) => each !== game && each?.moves.length);
  return { game, earlier: earlier.slice(0, GAMES_KEPT), draft: null, paused: false };
}

export const begun = (session, draft, seed) => switchedTo(session, { setup: setupOf(draft), moves: [], seed });
export const reopened = (session, index) => switchedTo(session, session.earlier[index]);

/** The game goes on with the draft's names, computers and dice. */
export const resumed = (session) => ({ game: { ...session.game, setup: setupOf(session.draft) }, draft: null });
