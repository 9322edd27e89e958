// Roll or stop. The advice has one of these as its basis:
//
// "match"          best play for the rest of the match, with the mover's share if they `stop` and if they `roll`
// "round"          beyond the solver's reach: one choice is better, however the later rounds go. The share if they
//                  `stop` is 0 where the others can then make sure of the match, and 1 where the mover can
// "sheet", "card"  or else: the cheat sheet, or the score card's `number`
// "hope", "doubt"  the match is lost or safe either way, but one choice is better if somebody slips

import { sheetAt } from "./habits.js";
import { topRival } from "./match.js";
import { followersAt, hasRolled, moverAt, positionOf } from "./position.js";
import { CAREFUL, SLIPPING, choiceUnder, fateOf, isSolvedAt } from "./prospects.js";
import { isClose, spotOf } from "./turn.js";

const beats = (one, other) => one > other && !isClose(one, other);

/** For a mover who has a choice: whether best play `stops`, its `basis`, and whether the other choice is `equal`. */
export function bestPlay(match, state) {
  const position = positionOf(match, state);
  const spot = spotOf(match, state);
  const sheet = sheetAt(match, position)(spot);
  const choice = choiceUnder(CAREFUL, match, state);
  const stops = surelyStops(choice);
  const { least, most } = choice;
  const equal = stops === null;
  if (isSolvedAt(match, position)) return { basis: "match", stops: stops ?? sheet.stops, equal, ...most };
  if (!equal) return { basis: "round", stops, equal, stop: least.stop === most.stop ? most.stop : null };
  const byThumb = cardAdvice(match, position, spot) ?? { basis: "sheet", ...sheet };
  return most.stop === 0 || least.stop === 1 ? { ...byThumb, equal: true } : byThumb;
}

/** Best play, but where that loses or wins the match either way, the choice that keeps the hope or ends the doubt. */
export function adviceFor(match, state) {
  const best = bestPlay(match, state);
  const fate = best.equal && fateOf(match, state);
  if (!fate || fate.sure) return best;
  const choice = choiceUnder(SLIPPING, match, state);
  const stops = choice.least.stop === 1 || surelyStops(choice);
  return stops === null ? best : { ...best, basis: fate.won ? "doubt" : "hope", stops };
}

/** Whether to stop, if one choice can be better than the other and never worse; else null. */
function surelyStops({ least, most }) {
  if (!beats(most.stop, least.roll) && beats(most.roll, least.stop)) return false;
  if (!beats(most.roll, least.stop) && beats(most.stop, least.roll)) return true;
  return null;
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
