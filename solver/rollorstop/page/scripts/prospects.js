// Each player's chance, and whether the match is lost or safe. The solver is asked under two outlooks:
//
// CAREFUL    every person plays best. This gives the figures
// SLIPPING   every person keeps to the cheat sheet, and now and then does the opposite. All that can happen then has a
//            chance, so a share of 0 or 1 holds whatever anybody does

import { HABITS } from "./habits.js";
import { OPEN, fixedShare, roundScope } from "./horizon.js";
import { winningShares } from "./match.js";
import { moverAt, positionOf } from "./position.js";
import { firstSolvedRound, reachesGoal } from "./reach.js";
import { wholeScope } from "./scopes.js";
import { PERSON } from "./setup.js";
import { choiceOn, shareOf, sharesAt, sharesOn } from "./solver.js";
import { spotOf } from "./turn.js";

export const CAREFUL = "careful";
export const SLIPPING = "slipping";

let kept = {};

/** What has been solved for a match, at each length that it has had. It is kept until another is asked for. */
function solvingOf(match) {
  if (kept.key !== match.key) kept = { key: match.key };
  return (kept[`${match.rounds} ${match.firstTo}`] ??= newSolving(match));
}

function newSolving(match) {
  const careful = wholeScope(match, match.kinds);
  const slips = match.kinds.map((kind) => (kind === PERSON ? SLIPPING : kind));
  return { from: firstSolvedRound(match), careful, slipping: wholeScope(match, slips, careful), rounds: {} };
}

export const solvedFrom = (match) => solvingOf(match).from;

/** Whether the rest of the match is within the solver's reach. */
export function isSolvedAt(match, position) {
  if (match.players.length === 1) return false;
  return match.rounds === Infinity ? reachesGoal(match, position) : position.round >= solvedFrom(match);
}

/** Each player's share of the match, or null beyond the solver's reach. */
export function chancesOf(match, state) {
  if (state.phase === "over") return winningShares(state.scores);
  const position = positionOf(match, state);
  if (!isSolvedAt(match, position)) return null;
  const { careful } = solvingOf(match);
  const spot = state.phase === "turn" && spotOf(match, state);
  const shares = spot ? sharesOn(careful, position, spot) : sharesAt(careful, position);
  return shares.map((_, player) => shareOf(shares, player));
}

/** Beyond reach, the best computer follows rules of thumb, so it too may slip. */
function playsBeyondReach({ kinds }, outlook) {
  return kinds.map((kind) => (outlook === CAREFUL || kind in HABITS ? kind : SLIPPING));
}

/**
 * What `ask` gets from a scope about the mover: the `least` that it can be, and the `most`. Within reach these are the
 * same. Where the round can decide nothing, `fixed` answers from the mover's share alone.
 */
function bounded(match, position, outlook, ask, fixed) {
  const solving = solvingOf(match);
  if (isSolvedAt(match, position)) {
    const exact = ask(solving[outlook]);
    return { least: exact, most: exact };
  }
  const plays = playsBeyondReach(match, outlook);
  const share = match.players.length > 1 ? fixedShare(match, position, moverAt(match, position), plays) : OPEN;
  const [least, most] = [0, 1].map((open) => {
    if (share !== null) return fixed(share === OPEN ? open : share);
    const name = [outlook, open, position.round, position.seat].join();
    return ask((solving.rounds[name] ??= roundScope(match, position, plays, open)));
  });
  return { least, most };
}

/** The `least` and the `most` that the mover's share is, each if they `stop` and if they `roll`. */
export function choiceUnder(outlook, match, state) {
  const position = positionOf(match, state);
  const ask = (scope) => choiceOn(scope, position, spotOf(match, state));
  return bounded(match, position, outlook, ask, (share) => ({ stop: share, roll: share }));
}

/** Whether the match is lost or `won` for the mover, and whether that is `sure` or a slip could change it; or null. */
export function fateOf(match, state) {
  const position = positionOf(match, state);
  const ask = (scope) => shareOf(sharesOn(scope, position, spotOf(match, state)), moverAt(match, position));
  const under = (outlook) => bounded(match, position, outlook, ask, (share) => share);
  const isDecided = ({ least, most }) => most === 0 || least === 1;
  const careful = under(CAREFUL);
  return isDecided(careful) ? { won: careful.least === 1, sure: isDecided(under(SLIPPING)) } : null;
}

/** Whether a player wins whatever anybody does in the rounds after this one. */
export function isUncatchable(match, state, player) {
  const plays = playsBeyondReach(match, SLIPPING);
  return match.players.length > 1 && fixedShare(match, positionOf(match, state), player, plays) === 1;
}
