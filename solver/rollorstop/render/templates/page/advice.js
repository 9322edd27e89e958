// Each player's chance, and roll or stop. The advice has one of these as its basis:
//
// "match"          best play for the rest of the match, with the mover's share if they `stop` and if they `roll`
// "sheet", "card"  beyond the solver's reach: the cheat sheet, or the score card's `number`
// "loses", "wins"  also there: what a stop does to the match, where this round can decide it

import { HABITS, sheetAt } from "./habits.js";
import { boundsAt, roundScope } from "./horizon.js";
import { followersOf, moverOf, totalOf, winningShares } from "./match.js";
import { positionOf } from "./position.js";
import { firstSolvedRound, wholeScope } from "./reach.js";
import { choiceOn, shareOf, sharesAt, sharesOn } from "./solver.js";
import { findSpot, isClose } from "./turn.js";

let kept = {};

/** What has been solved for a match. It is kept until another is asked for; names make no difference. */
function solvingOf(match) {
  const { byRound, target, rounds, firstTo, players } = match;
  const name = [byRound, target, rounds, firstTo, ...players.map(({ kind }) => kind)].join();
  if (kept.name !== name) kept = { name, from: firstSolvedRound(match), whole: wholeScope(match), turns: new Map() };
  return kept;
}

export const solvedFrom = (match) => solvingOf(match).from;
export const spotOf = (match, state) => findSpot(match, totalOf(state), state.throws.length);

/** Each player's share of the match, or null beyond the solver's reach. */
export function chancesOf(match, state) {
  if (state.phase === "over") return winningShares(state.scores);
  const { from, whole } = solvingOf(match);
  const position = positionOf(match, state);
  if (position.round < from) return null;
  const shares = state.phase === "turn" ? sharesOn(whole, position, spotOf(match, state)) : sharesAt(whole, position);
  return shares.map((_, player) => shareOf(shares, player));
}

/** For a mover who has a choice: whether the advice `stops`, its `basis`, and whether the other choice is `equal`. */
export function adviceFor(match, state) {
  const { from, whole } = solvingOf(match);
  const position = positionOf(match, state);
  const spot = spotOf(match, state);
  const sheet = sheetAt(match, position)(spot);
  if (state.round < from) return sureAdvice(match, state) ?? cardAdvice(match, state) ?? { basis: "sheet", ...sheet };
  const { stop, roll } = choiceOn(whole, position, spot);
  const equal = isClose(stop, roll);
  return { basis: "match", stops: equal ? sheet.stops : stop > roll, equal, stop, roll };
}

/** The advice where a stop surely wins the match, or loses one that a throw could save; else null. */
function sureAdvice(match, state) {
  const position = positionOf(match, state);
  const { best, worst } = boundsAt(match, position, moverOf(match, state));
  if (best === worst || match.players.length === 1) return null;
  const choices = scopesOfTurn(match, position).map((scope) => choiceOn(scope, position, spotOf(match, state)));
  if (choices.some(({ stop, roll }) => stop === 0 && roll > 0)) return { basis: "loses", stops: false, equal: false };
  if (choices.some(({ stop }) => stop < 1)) return null;
  return { basis: "wins", stops: true, equal: choices.every(({ roll }) => roll === 1) };
}

/** Rivals may make sure of the match where they can, or keep to the cheat sheet. A stop must do for both. */
function scopesOfTurn(match, position) {
  const { turns, whole } = solvingOf(match);
  const name = `${position.round} ${position.seat}`;
  if (!turns.has(name)) {
    const onTheSheet = whole.plays.map((play) => (play in HABITS ? play : "sheet"));
    turns.set(name, [roundScope(match, position, whole.plays), roundScope(match, position, onTheSheet)]);
  }
  return turns.get(name);
}

function cardAdvice(match, state) {
  const number = cardNumber(match, state);
  return number && { basis: "card", stops: totalOf(state) >= number, equal: false, number };
}

/** The total from which the score card stops in this turn, or null where it has none. Last rounds are all solved. */
function cardNumber(match, state) {
  if (!match.card || match.rounds === Infinity || match.players.length === 1) return null;
  const rolled = state.turns.map((turn) => state.scores[turn.player]);
  const waiting = followersOf(match, state).map((player) => state.scores[player] + match.card.credit);
  const left = match.rounds - state.round - 1;
  const lead = state.scores[moverOf(match, state)] - Math.max(...rolled, ...waiting);
  const within = ([low, high], number) => (low ?? number) <= number && number <= (high ?? number);
  const fits = (row) => within(row.left, left) && within(row.after, waiting.length) && within(row.lead, lead);
  return match.card.rows.find(fits).stopAt;
}
