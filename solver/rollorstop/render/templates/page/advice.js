// Roll or stop, and on what basis.
//
// "round"    best for this round, where rounds score
// "average"  best for the average score, where turns score and no card applies
// "card"     the score card's number
// "behind"   the rule above the card: in the last round, never stop behind one who has rolled
// "lost", "at mercy", "long shot", "won"   the match is at stake, which goes before all of those

import { followersOf, moverOf, totalOf } from "./match.js";
import { roundCall } from "./playbook.js";
import { AT_MERCY, LOST, OPEN, WON, fatesOf } from "./stakes.js";

/**
 * For a mover who has a choice: whether the advice `stops`, its `basis`, the card's `number` if it has one, and the
 * round's own `call`. With `either`, the other choice is no mistake.
 */
export function adviceFor(match, state) {
  const call = roundCall(match, state);
  const usual = tableAdvice(match, state, call);
  if (match.players.length === 1) return { call, ...usual };
  const fates = fatesOf(match, state);
  const decided = Math.max(fates.stop, fates.roll) === LOST || fates.out === WON;
  const either = usual.either || (decided && usual.number !== undefined);
  return { call, ...usual, either, ...matchAdvice(match, state, usual, fates) };
}

function tableAdvice(match, state, call) {
  const total = totalOf(state);
  const card = cardFor(match, state);
  if (card && total < card.least) return { stops: false, basis: "behind", number: card.least };
  if (card?.stopAt) return { stops: total >= card.stopAt, basis: "card", number: Math.max(card.stopAt, card.least) };
  return { stops: call.stops, basis: match.byRound ? "round" : "average", either: call.equal };
}

function matchAdvice(match, state, usual, { stop, out, roll }) {
  if (stop === WON && out !== WON) return { stops: true, basis: "won", either: !match.busts[totalOf(state)] };
  if (stop === LOST && roll > LOST) return { stops: false, basis: "lost", either: false };
  if (stop !== AT_MERCY || !usual.stops) return {};
  if (roll >= OPEN) return { stops: false, basis: "at mercy", either: false };
  // A lone rival will make sure of the match. Several may spoil it in their fight with each other.
  return roll === AT_MERCY && match.players.length > 2 ? { stops: false, basis: "long shot", either: true } : {};
}

/** The card's number for this turn, null for the cheat sheet's, and the `least` total that the rule above it allows. */
export function cardFor(match, state) {
  if (!match.card || match.rounds === Infinity) return null;
  const mine = state.scores[moverOf(match, state)];
  const rolled = state.turns.map((turn) => state.scores[turn.player]);
  const waiting = followersOf(match, state).map((player) => state.scores[player] + match.card.credit);
  const left = match.rounds - state.round - 1;
  const lead = rolled.length + waiting.length ? mine - Math.max(...rolled, ...waiting) : 0;
  const within = ([low, high], number) => (low ?? number) <= number && number <= (high ?? number);
  const fits = (row) => within(row.left, left) && within(row.after, waiting.length) && within(row.lead, lead);
  const behind = left ? 0 : Math.max(mine, ...rolled) - mine;
  return { stopAt: match.card.rows.find(fits).stopAt, least: Math.min(behind, match.target) };
}
