// The page's one evaluator: backward induction over a match, in floats.
//
//   shares(position) = the sum, over the finals, of chance(final) * shares(the position after that final)
//
// A player with a habit keeps it. Any other gets the most of their own share, and where both choices are equal does as
// the cheat sheet says. A scope says what to solve:
//
// match, lastRound, plays   the match, the last round to look at, and each player's kind or habit
// careful                   optional: the scope that those without a habit take to be true, and play by
// sharesAtEnd(scores)       what the scores are worth after that last round, or when the match is over
// sharesBefore(position)    the shares as a turn begins, from its memo

import { HABITS } from "./habits.js";
import { OUT, endsMatch, playerIn, withGain } from "./match.js";
import { remembered } from "./memo.js";
import { moverAt, positionAfter, roundAfter } from "./position.js";
import { bestWay, finalChances } from "./turn.js";

export const OUT_OF_IT = 0; // the rank of a player whose score can no longer matter
const FEW_ROLLED = 3; // players, whose order is quicker to keep than to sort away
const ALMOST_SURE = 1 - Number.EPSILON;

export const effortOfTurn = (match) => match.finals.length * match.players.length;

/** Each player's share of the match. */
export function sharesAt(scope, position) {
  return position.seat === scope.match.players.length ? sharesOnScoring(scope, position) : scope.sharesBefore(position);
}

/** Each player's share, with the mover on a spot of their turn. */
export function sharesOn(scope, position, spot) {
  const endings = endingsOf(scope, position);
  return mixed(scope.match, endings, finalChances(scope.match, wayOf(scope, position, endings), spot));
}

/** The mover's share if they `stop` on a spot, and if they `roll` there and then play their turn best. */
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
  const isAlone = shares.every((share, each) => (each === player) === share > 0);
  return isAlone ? 1 : Math.min(shares[player], ALMOST_SURE);
}

function wayOf(scope, position, endings) {
  const habit = HABITS[scope.plays[moverAt(scope.match, position)]];
  if (habit) return habit(scope.match, position);
  return bestWayAt(scope.match, position, scope.careful ? endingsOf(scope.careful, position) : endings);
}

function bestWayAt(match, position, endings) {
  const mover = moverAt(match, position);
  const worths = endings.map((shares) => shares[mover]);
  return bestWay(match, worths, HABITS.sheet(match, position));
}

/** The shares after each final. The highest come first: they are nearest to the end, so the stack stays low. */
function endingsOf(scope, position) {
  const { match } = scope;
  const sharesAfter = (final) => sharesAt(scope, positionAfter(match, position, final));
  const endings = Array(match.target + 1).fill(null);
  for (const final of match.finals) {
    if (final === OUT || final >= position.standing.best) endings[final] = sharesAfter(final);
  }
  return endings.map((shares) => shares ?? endings[OUT]); // which a final below the best comes to, too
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
    const isEnd = round === scope.lastRound || endsMatch(scope.match, round, scored);
    return isEnd ? scope.sharesAtEnd(scored) : sharesAt(scope, roundAfter(round, scored));
  };
  if (!scope.match.ties.drawn || takers.length < 2) return sharesIf(takers);
  const draws = takers.map((taker) => sharesIf([taker]));
  return scores.map((_, player) => draws.reduce((all, shares) => all + shares[player], 0) / draws.length);
}

/**
 * The scope with these parts, where it has a last round. `ranksOf(position)` gives a whole number for each player,
 * which holds all that matters of their score.
 */
export function rankedScope(parts, ranksOf) {
  const { match, lastRound } = parts;
  const memo = [];
  const scope = { ...parts, sharesBefore };

  function sharesBefore(position) {
    const { round, seat, standing } = position;
    const turns = (((memo[round] ??= [])[seat] ??= [])[standing.best] ??= []);
    const key = keyOf(match, position, ranksOf(position));
    const solve = () => sharesOn(scope, position);
    if (round < lastRound || seat <= FEW_ROLLED) return remembered(turns, key, effortOfTurn(match), solve);
    // In the last round, those who have rolled can change places. Without that, a large table has too many positions.
    const seating = key.map((_, each) => playerIn(match, round, each));
    const order = [...seating.slice(0, seat).sort((one, other) => key[one] - key[other]), ...seating.slice(seat)];
    const inOrder = (byPlayer) => order.map((player) => byPlayer[player]);
    const byPlace = remembered(turns, inOrder(key), effortOfTurn(match), () => inOrder(solve()));
    const shares = [...byPlace];
    order.forEach((player, place) => (shares[player] = byPlace[place]));
    return shares;
  }

  return scope;
}

/** Each player's rank, and whether they would take the round. One who is out of it matters only in a draw. */
function keyOf(match, position, ranks) {
  if (!match.byRound) return ranks;
  const key = ranks.map((rank) => 2 * rank);
  for (const taker of position.standing.takers) {
    if (ranks[taker] !== OUT_OF_IT || match.ties.drawn) key[taker] += 1;
  }
  return key;
}
