// All that the page keeps, and what can be done to it. A session is:
//
// game      { setup, moves, seed, judgedFrom }, or null before the first. The tutor looks only at the moves from
//           `judgedFrom`, since the earlier ones were made with other computers at the table
// earlier   the games before it, the latest first
// draft     the form's content while that is open, or null
// advised   whether advice is shown
// paused    whether the computers wait
// migrated  what a page of version 1 had stored when that was last taken over, or null
//
// Each function gives the parts that change.

import { setupOf } from "./setup.js";

const GAMES_KEPT = 10;

export function withMoves({ game }, moves) {
  return { game: { ...game, moves, judgedFrom: Math.min(game.judgedFrom, moves.length) } };
}

/** Another game takes the table. The one that leaves is kept, if anything was played. */
function switchedTo(session, game) {
  const earlier = [session.game, ...session.earlier].filter((each) => each !== game && each?.moves.length);
  return { game, earlier: earlier.slice(0, GAMES_KEPT), draft: null, paused: false };
}

export function begun(session, draft, seed) {
  return switchedTo(session, { setup: setupOf(draft), moves: [], seed, judgedFrom: 0 });
}

export const reopened = (session, index) => switchedTo(session, session.earlier[index]);

/** The game goes on with the draft's names, computers and dice. */
export function resumed({ game, draft }) {
  const keepsKinds = draft.players.every(({ kind }, player) => kind === game.setup.players[player].kind);
  const judgedFrom = keepsKinds ? game.judgedFrom : game.moves.length;
  return { game: { ...game, setup: setupOf(draft), judgedFrom }, draft: null };
}
