// Which choices went against the advice, and what they cost.

import { adviceFor } from "./advice.js";
import { lastPersonsMove } from "./computer.js";
import { allows, moverOf, sum, totalOf } from "./match.js";

const hasChoice = (match, state) => allows(match, state, { stop: true });

/** The slip that a move was, or null, with the values of the choice `made` and the one `missed` for this round. */
export function slipOf(match, state, move) {
  if (!hasChoice(match, state)) return null;
  const stopped = Boolean(move.stop);
  const { stops, either, basis, number, call } = adviceFor(match, state);
  if (stops === stopped || either) return null;
  const [made, missed] = stopped ? [call.stop, call.roll] : [call.roll, call.stop];
  const where = { round: state.round, player: moverOf(match, state), total: totalOf(state) };
  return { ...where, stopped, basis, number, made, missed, cost: Math.max(0, missed - made) };
}

/** The slip in a person's latest move. It stays in view while the computer plays, and while a throw is tapped in. */
export function latestSlip(match, states, moves) {
  let index = lastPersonsMove(match, states);
  while (states[index]?.dice.length) index -= 1;
  return index < 0 ? null : slipOf(match, states[index], moves[index]);
}

/** For each player: how many `choices` they had, their `slips`, the `cost` of those in all, and the `worst`. */
export function reviewOf(match, states, moves) {
  return match.players.map((_, player) => {
    const mine = (state) => hasChoice(match, state) && moverOf(match, state) === player;
    const choices = moves.flatMap((move, index) => (mine(states[index]) ? [slipOf(match, states[index], move)] : []));
    const slips = choices.filter(Boolean);
    const [worst] = [...slips].sort((one, other) => gravity(other) - gravity(one) || other.cost - one.cost);
    return { player, choices: choices.length, slips, cost: sum(slips.map((slip) => slip.cost)), worst };
  });
}

/** To give away the match is worse than any cost in one round. */
const gravity = (slip) => ["at mercy", "won", "lost"].indexOf(slip.basis);
