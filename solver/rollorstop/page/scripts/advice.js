// Each player's chance, and roll or stop. The advice has one of these as its basis:
//
// "match"          best play for the rest of the match, with the mover's share if they `stop` and if they `roll`
// "sheet", "card"  beyond the solver's reach: the cheat sheet, or the score card's `number`
// "loses", "wins"  also there: what a stop does to the match, where this round can decide it

import { sheetAt } from "./habits.js";
import { boundsAt, outlooksOf, roundScope } from "./horizon.js";
import { topRival, totalOf, winningShares } from "./match.js";
import { followersAt, hasRolled, moverAt, positionOf } from "./position.js";
import { firstSolvedRound, wholeScope } from "./reach.js";
import { choiceOn, shareOf, sharesAt, sharesOn } from "./solver.js";
import { findSpot, isClose } from "./turn.js";

let kept = {};

/** What has been solved for a match. It is kept until another is asked for; names make no difference. */
function solvingOf(match) {
  const { byRound, target, rounds, firstTo, kinds } = match;
  const name = [byRound, target, rounds, firstTo, ...kinds].join();
  if (kept.name !== name) kept = { name, from: firstSolvedRound(match), scopes: {} };
  return kept;
}

export const solvedFrom = (match) => solvingOf(match).from;
export const spotOf = (match, state) => findSpot(match, totalOf(state), state.throws.length);

/** The scope for the rest of the match, or null beyond reach. A match first to a score may be in its last round. */
export function scopeAt(match, { round, scores }) {
  const isLast = match.players.length > 1 && Math.max(...scores) >= match.firstTo;
  if (!isLast && round < solvedFrom(match)) return null;
  const rounds = isLast ? round + 1 : match.rounds;
  const { scopes } = solvingOf(match);
  scopes[rounds] ??= wholeScope({ ...match, rounds });
  return scopes[rounds];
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
  const bySheet = { basis: "sheet", ...sheet };
  if (!scope) return sureAdvice(match, position, spot) ?? cardAdvice(match, position, spot) ?? bySheet;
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
  const { scopes } = solvingOf(match);
  const choices = outlooks.map(([outlook, plays]) => {
    const name = `${outlook} ${position.round} ${position.seat}`;
    scopes[name] ??= roundScope(match, position, plays);
    return choiceOn(scopes[name], position, spot);
  });
  if (choices.some(({ stop, roll }) => stop === 0 && roll > 0)) return { basis: "loses", stops: false, equal: false };
  if (choices.some(({ stop }) => stop < 1)) return null;
  return { basis: "wins", stops: true, equal: choices.every(({ roll }) => roll === 1) };
}

/** The score card's advice, or null where it has no number. Last rounds are all solved. */
function cardAdvice(match, position, spot) {
  const { card, rounds } = match;
  const { round, scores } = position;
  if (!card || rounds === Infinity || match.players.length === 1) return null;
  const me = moverAt(match, position);
  const credited = scores.map((score, player) => score + (hasRolled(match, position, player) ? 0 : card.credit));
  const left = rounds - round - 1;
  const followers = followersAt(match, position);
  const lead = scores[me] - topRival(credited, me);
  const within = ([low, high], number) => (low ?? number) <= number && number <= (high ?? number);
  const fits = (row) => within(row.left, left) && within(row.after, followers) && within(row.lead, lead);
  const number = card.rows.find(fits).stop_at;
  return number && { basis: "card", stops: spot.total >= number, equal: false, number };
}
