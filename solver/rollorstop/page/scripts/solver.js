// The page's one evaluator: backward induction over a match, in floats.
//
//   shares(position) = the sum, over the finals, of chance(final) * shares(the position after that final)
//
// A player with a habit keeps it. Any other gets the most of their own share, and where both choices are equal does as
// the cheat sheet says. A scope says what to solve:
//
// match, lastRound, plays   the match, the last round to look at, and each player's kind or habit
// ranksOf(position)         a whole number for each player, which holds all that matters of their score
// sharesAtEnd(scores)       what the scores are worth after that last round
// memo                      what has been solved so far

import { HABITS } from "./habits.js";
import { OUT, playerIn, withGain } from "./match.js";
import { moverAt, positionAfter, roundAfter } from "./position.js";
import { bestWay, finalChances } from "./turn.js";

export const OUT_OF_IT = 0; // the rank of a player whose score can no longer matter
const FEW_ROLLED = 3; // players, whose order is quicker to keep than to sort away
const ALMOST_SURE = 1 - Number.EPSILON;

/** Each player's share of the match. */
export function sharesAt(scope, position) {
  if (position.seat === scope.match.players.length) return sharesOnScoring(scope, position);
  const key = keyOf(scope, position);
  const isCrowded = position.round === scope.lastRound && position.seat > FEW_ROLLED;
  return isCrowded ? sharesInAnyOrder(scope, position, key) : remembered(scope, position, key).shares;
}

/** In the last round, those who have rolled can change places. Without that, a large table has too many positions. */
function sharesInAnyOrder(scope, position, key) {
  const seating = key.map((_, seat) => playerIn(scope.match, position.round, seat));
  const rolled = seating.slice(0, position.seat).sort((one, other) => key[one] - key[other]);
  const order = [...rolled, ...seating.slice(position.seat)];
  const sortedKey = order.map((player) => key[player]);
  const solved = remembered(scope, position, sortedKey);
  solved.order ??= order;
  const shares = [...solved.shares];
  order.forEach((player, place) => (shares[player] = solved.shares[solved.order[place]]));
  return shares;
}

/** Each player's share, with the mover on a spot of their turn. */
export function sharesOn(scope, position, spot) {
  const endings = endingsOf(scope, position);
  return mixed(scope.match, endings, finalChances(scope.match, wayOf(scope, position, endings), spot));
}

/** The mover's share if they `stop` on a spot, and if they `roll` there and then play best. */
export function choiceOn(scope, position, spot) {
  const { match } = scope;
  const mover = moverAt(match, position);
  const endings = endingsOf(scope, position);
  const best = bestWayAt(match, position, endings);
  const rolling = finalChances(match, (each) => each !== spot && best(each), spot);
  return { stop: shareOf(endings[spot.total], mover), roll: shareOf(mixed(match, endings, rolling), mover) };
}

/** One player's share, which is 1 just if nobody else has any. A sum of floats could err either way. */
export function shareOf(shares, player) {
  return shares.every((share, each) => each === player || share === 0) ? 1 : Math.min(shares[player], ALMOST_SURE);
}

function wayOf(scope, position, endings) {
  const habit = HABITS[scope.plays[moverAt(scope.match, position)]];
  return habit ? habit(scope.match, position) : bestWayAt(scope.match, position, endings);
}

function bestWayAt(match, position, endings) {
  const mover = moverAt(match, position);
  const worths = endings.map((shares) => shares[mover]);
  return bestWay(match, worths, HABITS.sheet(match, position));
}

/** The shares after each final on which the turn can end. */
function endingsOf(scope, position) {
  const sharesAfter = (final) => sharesAt(scope, positionAfter(scope.match, position, final));
  const endings = Array(scope.match.target + 1).fill(sharesAfter(OUT)); // which a final below the best comes to, too
  for (const final of scope.match.finals) {
    if (final !== OUT && final >= position.standing.best) endings[final] = sharesAfter(final);
  }
  return endings;
}

function mixed(match, endings, chances) {
  const shares = endings[OUT].map(() => 0);
  for (const final of match.finals) {
    for (let player = 0; player < shares.length; player += 1) shares[player] += chances[final] * endings[final][player];
  }
  return shares;
}

function sharesOnScoring(scope, { round, scores, standing: { best, takers } }) {
  const sharesIf = (scorers) => {
    const scored = scorers.length ? withGain(scores, scorers, scope.match.forRound[best]) : scores;
    return round === scope.lastRound ? scope.sharesAtEnd(scored) : sharesAt(scope, roundAfter(round, scored));
  };
  if (!scope.match.ties.drawn || takers.length < 2) return sharesIf(takers);
  const draws = takers.map((taker) => sharesIf([taker]));
  return scores.map((_, player) => draws.reduce((all, shares) => all + shares[player], 0) / draws.length);
}

/** Each player's rank, and whether they would take the round. One who is out of it matters only in a draw. */
function keyOf(scope, position) {
  const ranks = scope.ranksOf(position);
  if (!scope.match.byRound) return ranks;
  const key = ranks.map((rank) => 2 * rank);
  for (const taker of position.standing.takers) {
    if (ranks[taker] !== OUT_OF_IT || scope.match.ties.drawn) key[taker] += 1;
  }
  return key;
}

/** The memo's entry for a position, with its `shares`. Nested arrays are far quicker than a map of texts. */
function remembered(scope, position, key) {
  let branch = (((scope.memo[position.round] ??= [])[position.seat] ??= [])[position.standing.best] ??= []);
  for (let player = 1; player < key.length; player += 1) branch = branch[key[player]] ??= [];
  if (!branch[key[0]]) {
    const shares = sharesOn(scope, position);
    branch[key[0]] = { shares, order: null };
    spend(scope.match.finals.length * key.length);
  }
  return branch[key[0]];
}

// A page must answer taps while it solves, so the work can be cut short. The memo keeps all that was done.

const UNFINISHED = Symbol("unfinished");
let effortLeft = Infinity;

function spend(effort) {
  effortLeft -= effort;
  if (effortLeft < 0) throw UNFINISHED;
}

/** What `work` gives, or null if it has to work out more than `effort` new shares. */
export function attempt(effort, work) {
  effortLeft = effort;
  try {
    return work();
  } catch (error) {
    if (error === UNFINISHED) return null;
    throw error;
  } finally {
    effortLeft = Infinity;
  }
}
