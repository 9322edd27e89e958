// A match's state, and the moves that change it. All is pure: a game is its setup and a list of moves.
//
// A move is { faces } for dice that fell, { stop }, { drawn } for the winner of a draw, { next } to go on, or
// { longer } to go on after the end.
// A state's phase is "turn", "ended" (the rules ended the turn), "draw", "result" (of a round) or "over".

export const OUT = 0;
export const sum = (numbers) => numbers.reduce((all, each) => all + each, 0);

export const NOBODY_STANDS = { best: OUT, takers: [] };
const NEW_TURN = { phase: "turn", throws: [], dice: [] };
const NEW_ROUND = { ...NEW_TURN, turns: [], standing: NOBODY_STANDS };

/** `scores` are by player and `turns` by seat. `past` has the rounds before this one, and `dice` half a throw. */
export function opening({ players, rounds, firstTo }) {
  return { ...NEW_ROUND, round: 0, past: [], scores: players.map(() => 0), length: { rounds, firstTo } };
}

/** The match with the length that it had in this state. */
export const matchAt = (match, state) => ({ ...match, ...state.length });

export const totalOf = (turn) => sum(turn.throws.flat());
export const playerIn = (match, round, seat) => (seat + round) % match.players.length;
export const moverOf = (match, state) => playerIn(match, state.round, state.turns.length);

export function diceToCome(match, state) {
  return match.dice[totalOf(state)] - state.dice.length;
}

export const hasChoice = (match, state) => allows(match, state, { stop: true });

export function endsMatch({ rounds, firstTo }, round, scores) {
  return round + 1 >= rounds || Math.max(...scores) >= firstTo;
}

/** The shortest length under which the match goes on after this round. */
export function longerThan({ length, round, scores }) {
  return { rounds: Math.max(length.rounds, round + 2), firstTo: Math.max(length.firstTo, Math.max(...scores) + 1) };
}

const isScored = ({ phase }) => phase === "result" || phase === "over";

export function winnersOf(scores) {
  const top = Math.max(...scores);
  return [...scores.keys()].filter((player) => scores[player] === top);
}

/** Each player's share of a match that ends on these scores. */
export function winningShares(scores) {
  const winners = winnersOf(scores);
  return scores.map((_, player) => (winners.includes(player) ? 1 / winners.length : 0));
}

/** The best total, and those who would take the round now, once a player has ended on `final`. */
export function standingAfter(match, { best, takers }, player, final) {
  if (final > best) return { best: final, takers: [player] };
  if (final < best || final === OUT) return { best, takers };
  return { best, takers: [...(match.ties.keeps ? takers : []), ...(match.ties.joins ? [player] : [])] };
}

export const topRival = (scores, me) => Math.max(...scores.filter((_, player) => player !== me));

export function withGain(scores, gainers, gain) {
  const gained = scores.slice();
  for (const player of gainers) gained[player] += gain;
  return gained;
}

export function allows(match, state, move) {
  if (move.next) return state.phase === "ended" || state.phase === "result";
  if (move.longer) return isScored(state);
  if ("drawn" in move) return state.phase === "draw" && state.standing.takers.includes(move.drawn);
  if (state.phase !== "turn") return false;
  if (move.stop) return !state.dice.length && state.throws.length >= match.minRolls;
  const fits = Array.isArray(move.faces) && move.faces.length > 0 && move.faces.length <= diceToCome(match, state);
  return fits && move.faces.every((face) => match.faces.includes(face));
}

/** The state after a move that the rules allow. */
function after(match, state, move) {
  if (move.next) return state.phase === "ended" ? { ...state, ...NEW_TURN } : nextRound(state);
  if (move.longer) return { ...nextRound(state), length: longerThan(state) };
  if ("drawn" in move) return scored(match, state, [move.drawn]);
  if (move.stop) return turnEnded(match, state, "turn");
  const dice = [...state.dice, ...move.faces];
  if (move.faces.length < diceToCome(match, state)) return { ...state, dice };
  const thrown = { ...state, throws: [...state.throws, dice], dice: [] };
  const mustEnd = totalOf(thrown) > match.target || thrown.throws.length === match.maxRolls;
  return mustEnd ? turnEnded(match, thrown, "ended") : thrown;
}

/** The opening and the state after each move, up to the first one that the rules do not allow. */
export function replay(match, moves) {
  const states = [opening(match)];
  for (const move of moves) {
    if (!move || typeof move !== "object" || !allows(match, states.at(-1), move)) break;
    states.push(after(match, states.at(-1), move));
  }
  return states;
}

function turnEnded(match, state, phase) {
  const player = moverOf(match, state);
  const final = totalOf(state) > match.target ? OUT : totalOf(state);
  const ended = {
    ...state,
    ...NEW_TURN,
    phase,
    turns: [...state.turns, { player, throws: state.throws, final }],
    standing: standingAfter(match, state.standing, player, final),
    scores: withGain(state.scores, [player], match.forTurn[final]),
  };
  if (ended.turns.length < match.players.length) return ended;
  const takers = match.byRound ? ended.standing.takers : [];
  return match.ties.drawn && takers.length > 1 ? { ...ended, phase: "draw" } : scored(match, ended, takers);
}

function scored(match, state, takers) {
  const { best } = state.standing;
  const scores = withGain(state.scores, takers, match.forRound[best]);
  const phase = endsMatch(state.length, state.round, scores) ? "over" : "result";
  return { ...state, phase, standing: { best, takers }, scores };
}

function nextRound(state) {
  return { ...state, ...NEW_ROUND, round: state.round + 1, past: finishedRounds(state) };
}

/** The `turns` and the last `standing` of each round that has been scored. */
export function finishedRounds(state) {
  return isScored(state) ? [...state.past, { turns: state.turns, standing: state.standing }] : state.past;
}
