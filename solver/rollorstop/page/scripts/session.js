// All that the page keeps, and what can be done to it. A session is:
//
// game      the game on the table, or null
// earlier   the games before it, the latest first
// draft     the form's content while that is open, or null
// advised   whether advice is shown
// paused    whether the computers wait
// migrated  the texts that earlier versions of the page stored, as they were when they were taken over
//
// A game has its `setup`, its `moves`, the `seed` of the dice on the screen, and:
//
// judgedFrom      the first move that the tutor looks at. Those before were made with another length or other computers
// begunAt         the time, or null if that is not known
// thrownOnScreen  whether a person has thrown there, even if that was undone
//
// Each function gives the parts that change.

import { finishedRounds, replay } from "./match.js";
import { isOffered, keepsPlayers, matchOf, setupOf, withNames } from "./setup.js";

const MOST_MATCHES = 200; // with a finished round; a browser's storage holds many times that
const MOST_FALSE_STARTS = 10;

export function withMoves({ game }, moves) {
  return { game: { ...game, moves, judgedFrom: Math.min(game.judgedFrom, moves.length) } };
}

function isFalseStart({ setup, moves }) {
  return isOffered(setup) && !finishedRounds(replay(matchOf(setup), moves).at(-1)).length;
}

/** Another game takes the table. The one that leaves is kept if anything was played, but pushes out only its like. */
function switchedTo(session, game) {
  const played = [session.game, ...session.earlier].filter((each) => each !== game && each?.moves.length);
  const falseStarts = played.filter(isFalseStart);
  const matches = played.filter((each) => !falseStarts.includes(each));
  const dropped = [...falseStarts.slice(MOST_FALSE_STARTS), ...matches.slice(MOST_MATCHES)];
  return { game, earlier: played.filter((each) => !dropped.includes(each)), draft: null, paused: false };
}

export function begun(session, draft, seed, begunAt) {
  const game = { setup: setupOf(draft), moves: [], seed, judgedFrom: 0, begunAt, thrownOnScreen: false };
  return switchedTo(session, game);
}

export const reopened = (session, index) => switchedTo(session, session.earlier[index]);

/** Whether the game can go on with the draft, so that every move still counts, and for the one who made it. */
export function canGoOn({ game, draft }) {
  return (
    ["target", "scoring"].every((field) => game.setup[field] === draft[field]) &&
    keepsPlayers(game.setup, draft) &&
    (draft.screenDice || !game.thrownOnScreen) && // or a child could pick her own faces after all
    replay(matchOf(draft), game.moves).length > game.moves.length
  );
}

/** The game goes on with the draft's names, computers, dice and length. */
export function resumed({ game, draft }) {
  const aimsOf = ({ players, ending, length }) => [ending, length, ...players.map(({ kind }) => kind)].join();
  const judgedFrom = aimsOf(draft) === aimsOf(game.setup) ? game.judgedFrom : game.moves.length;
  return { game: { ...game, setup: setupOf(draft), judgedFrom }, draft: null };
}

/** The game goes on with the draft's new names, and none of its other changes. */
export const renamed = ({ game, draft }) => ({ game: { ...game, setup: withNames(game.setup, draft) }, draft: null });
