// Beyond its reach the solver looks only to the end of the round. It knows no more of what follows than who can still
// win, so of its shares only 0 and 1 mean anything: lost and won.

import { HABITS } from "./habits.js";
import { endsMatch, winningShares } from "./match.js";
import { gainInReach, hasRolled, moverAt } from "./position.js";
import { OUT_OF_IT } from "./solver.js";
import { finalChances } from "./turn.js";

const OPEN = 0.4; // stands for a share that is not known, and is no part of a tie

/**
 * Two outlooks, each as a play for every player. Those without a habit may be `careful`, and make sure of the match
 * where they can. Or they may be `carefree`, and keep to the cheat sheet.
 */
export function outlooksOf({ kinds }) {
  return { careful: kinds, carefree: kinds.map((kind) => (kind in HABITS ? kind : "sheet")) };
}

/** What each player can be sure to gain in a round. That takes timid play, which other habits rule out. */
function sureGains(match, plays) {
  const chances = finalChances(match, HABITS.timid());
  const least = Math.min(...match.finals.filter((final) => chances[final]).map((final) => match.forTurn[final]));
  return plays.map((play) => (play === "timid" || !(play in HABITS) ? least : 0));
}

/** A function that gives the shares for the scores after a round. */
function sharesAfter(match, round, plays) {
  const sure = sureGains(match, plays);
  return (scores) => {
    if (endsMatch(match, round, scores)) return winningShares(scores);
    const toGoal = scores.map((score, player) => Math.ceil((match.firstTo - score) / sure[player]));
    const left = Math.min(match.rounds - round - 1, ...toGoal);
    if (left === Infinity) return scores.map(() => OPEN);
    const needed = Math.max(...scores.map((score, player) => score + left * sure[player]));
    const canWin = scores.map((score) => score + left * match.topGain >= needed);
    const share = canWin.filter(Boolean).length === 1 ? 1 : OPEN;
    return canWin.map((can) => (can ? share : 0));
  };
}

/** A player's share if the rest of the round goes for them at its `best`, and at its `worst`. */
export function boundsAt(match, position, player, plays = outlooksOf(match).carefree) {
  const sharesFor = sharesAfter(match, position.round, plays);
  const ifGaining = (gains) => {
    const scores = position.scores.map((score, each) => score + (gains(each) ? gainInReach(match, position, each) : 0));
    return sharesFor(scores)[player];
  };
  return { best: ifGaining((each) => each === player), worst: ifGaining((each) => each !== player) };
}

/** The solver's scope for the rest of a round. It gives the shares of the mover and of those still to roll. */
export function roundScope(match, from, plays) {
  const me = moverAt(match, from);
  // Of those who have rolled, only the leaders matter: one of those with a sure gain, and one of the others.
  const groups = sureGains(match, plays).map((gain, player) => (player === me ? 0 : gain ? 1 : 2));

  function ranksOf(position) {
    const { scores } = position;
    const rolled = match.players.map((player) => hasRolled(match, position, player));
    const tops = [0, 1, 2].map((group) => Math.max(...scores.filter((_, at) => rolled[at] && groups[at] === group)));
    return scores.map((score, player) => {
      const trails = rolled[player] && score + gainInReach(match, position, player) < tops[groups[player]];
      return trails ? OUT_OF_IT : tops.length * (score + 1) + groups[player];
    });
  }

  const sharesAtEnd = sharesAfter(match, from.round, plays);
  return { match, lastRound: from.round, plays, ranksOf, sharesAtEnd, memo: [] };
}
