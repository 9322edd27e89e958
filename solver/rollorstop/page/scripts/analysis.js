// All that a screen needs from the solver, so that drawing never waits for it.

import { adviceFor, chancesOf } from "./advice.js";
import { computersMove, isComputersMove } from "./computer.js";
import { hasChoice } from "./match.js";
import { latestRemark, reviewOf } from "./tutor.js";

/** The `chances`, the `advice`, the tutor's `remark` and `review`, and the move that a computer has `planned`. */
export function analysisOf(match, states, { moves, seed, judgedFrom }) {
  const state = states.at(-1);
  const judged = [states.slice(judgedFrom), moves.slice(judgedFrom)];
  const isComputer = isComputersMove(match, state);
  return {
    chances: chancesOf(match, state),
    advice: !isComputer && hasChoice(match, state) ? adviceFor(match, state) : null,
    planned: isComputer ? computersMove(match, state, seed) : null,
    remark: latestRemark(match, ...judged),
    review: state.phase === "over" ? reviewOf(match, ...judged) : [],
  };
}

/** What stands for the analysis until the solver is done. */
export const PENDING = { isPending: true, chances: null, advice: null, planned: null, remark: null, review: [] };
