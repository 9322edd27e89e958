// Each player's chance, and roll or stop. The advice has one of these as its basis:
//
// "match"          best play for the rest of the match, with the mover's share if they `stop` and if they `roll`
// "sheet", "card"  beyond the solver's reach: the cheat sheet, or the score card's `number`
// "loses", "wins"  also there: what a stop does to the match, where this round can decide it

import { sheetAt } from "./habits.js";
import { boundsAt, outlooksOf, roundScope } from "./horizon.js";
import { followersOf, moverOf, totalOf, winningShares } from "./match.js";
import { moverAt, positionOf } from "./position.js";
import { firstSolvedRound, wholeScope } from "./reach.js";
import { choiceOn, shareOf, sharesAt, sharesOn } from "./solver.js";
import { findSpot, isClose } from "./turn.js";

let kept = {};

/** What has been solved for a match. It is kept until another is asked for; names make no difference. */
function solvingOf(match) {
  const { byRound, target, rounds, firstTo, kinds } = match;
  const name = [byRound, target, rounds, firstTo, ...kinds].join();
  if (kept.name !== name) kept = { name, from: firstSolvedRound(match), scopes: new Map() };
  return kept;
}

function keptScope(match, name, made) {
  const { scopes } = solvingOf(match);
  if (!scopes.has(name)) scopes.set(name, made());
  return scopes.get(name);
}

export const solvedFrom = (match) => solvingOf(match).from;
export const spotOf = (match, state) => findSpot(match, totalOf(state), state.throws.length);

/** The scope for the rest of the match, or null beyond reach. A match first to a score may be in its last round. */
export function scopeAt(match, { round, scores }) {
  const isLast = match.players.length > 1 && Math.max(...scores) >= match.firstTo;
  if (!isLast && round < solvedFrom(match)) return null;
  const rounds = isLast ? round + 1 : match.rounds;
  return keptScope(match, `to ${rounds}`, () => wholeScope({ ...match, rounds }));
}

/** Each player's share of the match, or null beyond the solver's reach. */
export function chancesOf(match, state) {
  if (state.phase === "over") return winningShares(state.scores);
  const position = positionOf(match, state);
  const scope = scopeAt(match, position);
  if (!scope) return null;
  const shares = state.phase === "turn" ? sharesOn(scope, position, spotOf(match, state)) : sharesAt(scope, position);
  return shares.map((_, player) => shareOf(shares, player));
}

/** For a mover who has a choice: whether the advice `stops`, its `basis`, and whether the other choice is `equal`. */
export function adviceFor(match, state) {
  const position = positionOf(match, state);
  const scope = scopeAt(match, position);
  const spot = spotOf(match, state);
  const sheet = sheetAt(match, position)(spot);
  if (!scope) return sureAdvice(match, position, spot) ?? cardAdvice(match, state) ?? { basis: "sheet", ...sheet };
  const { stop, roll } = choiceOn(scope, position, spot);
  const equal = isClose(stop, roll);
  // With no last round set, people often keep to the cheat sheet, against which a lost match may still be saved.
  const lastHope = match.rounds === Infinity && stop + roll === 0 && sureAdvice(match, position, spot);
  return lastHope || { basis: "match", stops: equal ? sheet.stops : stop > roll, equal, stop, roll };
}

/** The advice where a stop wins the match under both outlooks, or under either loses one that a throw could save. */
function sureAdvice(match, position, spot) {
  const outlooks = Object.entries(outlooksOf(match));
  const bounds = outlooks.map(([, plays]) => boundsAt(match, position, moverAt(match, position), plays));
  if (match.players.length === 1 || bounds.every(({ best, worst }) => best === worst)) return null;
  const choices = outlooks.map(([outlook, plays]) => {
    const name = `${outlook} ${position.round} ${position.seat}`;
    const scope = keptScope(match, name, () => roundScope(match, position, plays));
    return choiceOn(scope, position, spot);
  });
  if (choices.some(({ stop, roll }) => stop === 0 && roll > 0)) return { basis: "loses", stops: false, equal: false };
  if (choices.some(({ stop }) => stop < 1)) return null;
  return { basis: "wins", stops: true, equal: choices.every(({ roll }) => roll === 1) };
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
