// What the end of a turn decides about the whole match. No chances are needed: only what can happen.

import { OUT, followersOf, moverOf, standingAfter, topRival, totalOf, withGain } from "./match.js";
import { byFinal, highest, lowest, rollingWorth } from "./turn.js";

// An outlook says whether the rivals' choices, and the dice, are for the mover or against them.
const HOPE = { rivals: highest, dice: highest };
const FIGHT = { rivals: lowest, dice: highest };
const WORST = { rivals: lowest, dice: lowest };

const NO_FATE = -1; // for going out, which is no reason to roll
export const LOST = 0; // whatever anybody does
export const AT_MERCY = 1; // the rivals can make sure that it is lost, whatever the dice do
export const OPEN = 2;
export const WON = 3; // alone, whatever anybody does

/** The mover's fate in the match after they `stop`, after they go `out`, and at best after they `roll` and stay in. */
export function fatesOf(match, state) {
  const [hope, fight, worst] = [HOPE, FIGHT, WORST].map((outlook) => winsAfter(match, state, outlook));
  const fateAfter = (final) => {
    if (fight(final)) return worst(final) ? WON : OPEN;
    return hope(final) ? AT_MERCY : LOST;
  };
  const fates = byFinal(match, fateAfter);
  const total = totalOf(state);
  const roll = rollingWorth(match, [NO_FATE, ...fates.slice(1)], highest, highest, total, state.throws.length);
  return { stop: fates[total], out: fates[OUT], roll };
}

/** What the mover, and what a rival, gains in a round. Lucky dice give the mover every round alone. */
function gainsOf(match, { rivals, dice }) {
  const lucky = dice === highest;
  const gain = (final, takes) => match.forTurn[final] + (takes ? match.forRound[final] : 0);
  return {
    mine: rollingWorth(
      match,
      byFinal(match, (final) => gain(final, lucky)),
      dice,
      dice,
    ),
    theirs: -rollingWorth(
      match,
      byFinal(match, (final) => -gain(final, !lucky)),
      rivals,
      dice,
    ),
  };
}

/** A test of the mover's final: does the match then go to them, under this outlook? With luck, a shared win counts. */
function winsAfter(match, state, outlook) {
  const me = moverOf(match, state);
  const followers = followersOf(match, state);
  const gains = gainsOf(match, outlook);

  function winsFrom(scores) {
    const mine = scores[me];
    const theirs = topRival(scores, me);
    const toGoal = (score, gain) => (score >= match.firstTo ? 0 : Math.ceil((match.firstTo - score) / gain));
    const left = Math.min(match.rounds - state.round - 1, toGoal(mine, gains.mine), toGoal(theirs, gains.theirs));
    const lead = mine - theirs + left * (gains.mine - gains.theirs);
    return outlook === WORST ? lead > 0 : lead >= 0;
  }

  if (!match.byRound) {
    const scores = withGain(state.scores, followers, gains.theirs);
    return (final) => winsFrom(withGain(scores, [me], match.forTurn[final]));
  }
  const most = Math.max(...match.forRound);
  const rivals = state.scores.map((_, player) => player).filter((player) => player !== me);
  const atBest = winsFrom(withGain(state.scores, [me], most));
  if (atBest === winsFrom(withGain(state.scores, rivals, most))) return () => atBest; // this round cannot decide it

  const known = new Map();
  function worthOf(standing, [next, ...later]) {
    if (next === undefined) {
      const { best, takers } = standing;
      const awards = match.ties.drawn && takers.length ? takers.map((taker) => [taker]) : [takers];
      return outlook.dice(awards.map((gainers) => winsFrom(withGain(state.scores, gainers, match.forRound[best]))));
    }
    // Takers on the same score are alike.
    const takers = new Set(standing.takers.map((taker) => (taker === me ? "me" : state.scores[taker])));
    const key = `${next} ${standing.best} ${[...takers].sort()}`;
    if (!known.has(key)) {
      const worths = byFinal(match, (final) => worthOf(standingAfter(match, standing, next, final), later));
      const isSettled = worths.every((worth) => worth === worths[OUT]);
      known.set(key, isSettled ? worths[OUT] : rollingWorth(match, worths, outlook.rivals, outlook.dice));
    }
    return known.get(key);
  }
  return (final) => worthOf(standingAfter(match, state.standing, me, final), followers) > 0;
}
