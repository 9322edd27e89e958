// All that a screen needs from the solver, so that drawing never waits for it.

import { adviceFor } from "./advice.js";
import { computersMove, isComputersMove } from "./computer.js";
import { hasChoice } from "./match.js";
import { chancesOf, fateOf } from "./prospects.js";
import { latestRemark, reviewOf } from "./tutor.js";

/** The `chances`, the mover's `fate` and `advice`, the tutor's `remark` and `review`, and any `planned` move. */
export function analysisOf(match, states, { moves, seed, judgedFrom }) {
  const state = states.at(-1);
  const judged = [states.slice(judgedFrom), moves.slice(judgedFrom)];
  const isComputer = isComputersMove(match, state);
  return {
    chances: chancesOf(match, state),
    fate: !isComputer && state.phase === "turn" ? fateOf(match, state) : null,
    advice: !isComputer && hasChoice(match, state) ? adviceFor(match, state) : null,
    planned: isComputer ? computersMove(match, state, seed) : null,
    remark: latestRemark(match, ...judged),
    review: state.phase === "over" ? reviewOf(match, ...judged) : [],
  };
}

/** What stands for the analysis until the solver is done. */
export const PENDING = { isPending: true, review: [] };
