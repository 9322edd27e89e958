// What the tutor makes of a person's choices. A remark has one of these grades:
//
// "small", "middling", "big"   a slip, by how much of the player's share it lost
// "praise"                     a right choice that was hard
// "ungraded"                   a choice against the advice, beyond the solver's reach

import { bestPlay } from "./advice.js";
import { isPersonsMove, lastPersonsMove } from "./computer.js";
import { sheetAt, trails } from "./habits.js";
import { hasChoice, matchAt, moverOf } from "./match.js";
import { positionOf } from "./position.js";
import { isSolvedAt } from "./prospects.js";
import { PERSON } from "./setup.js";
import { spotOf } from "./turn.js";

const TINY = 0.01; // of the match; less than this is not worth a word
const SLIPS = { big: 0.15, middling: 0.05, small: TINY }; // the least that each loses

export const isSlip = (remark) => remark.grade in SLIPS;
const isAsked = (match, state) => hasChoice(match, state) && isPersonsMove(match, state);

/** The remark on a move, with its `grade`, the `advice` and the `state` before it; or null. */
function remarkOn(match, state, move) {
  if (!isAsked(match, state)) return null;
  const stopped = Boolean(move.stop);
  const advice = bestPlay(matchAt(match, state), state);
  const grade = gradeOf(match, state, stopped, advice);
  return grade && { grade, advice, stopped, state };
}

function gradeOf(match, state, stopped, { basis, stops, equal, stop, roll }) {
  if (basis !== "match") return stopped === stops || equal ? null : "ungraded";
  const atStake = Math.abs(stop - roll);
  if (atStake < TINY) return null;
  if (stopped !== stops) return Object.keys(SLIPS).find((grade) => atStake >= SLIPS[grade]);
  return isHard(match, state, stopped) ? "praise" : null;
}

/** Whether a choice goes against the cheat sheet, or gives up a lead for a throw that is as likely out as not. */
function isHard(match, state, stopped) {
  const position = positionOf(match, state);
  const spot = spotOf(match, state);
  const sheet = sheetAt(match, position)(spot);
  const isBrave = !stopped && spot.out >= 1 / 2 && !trails(match, position, spot.total);
  return isBrave || (sheet.stops !== stopped && !sheet.equal);
}

/** The remark on a person's latest move. It stays in view while the computer plays, and while a throw is tapped in. */
export function latestRemark(match, states, moves) {
  let index = lastPersonsMove(match, states);
  while (states[index]?.dice.length) index -= 1;
  return index < 0 ? null : remarkOn(match, states[index], moves[index]);
}

/** For each person: how many of their choices were `graded` and `ungraded`, and all `remarks` but praise. */
export function reviewOf(match, states, moves) {
  const choices = moves.map((move, index) => [states[index], move]).filter(([state]) => isAsked(match, state));
  const persons = match.players.filter((player) => match.kinds[player] === PERSON);
  return persons.map((player) => {
    const own = choices.filter(([state]) => moverOf(match, state) === player);
    const graded = own.filter(([state]) => isSolvedAt(matchAt(match, state), positionOf(match, state))).length;
    const remarks = own.map(([state, move]) => remarkOn(match, state, move));
    const ungraded = own.length - graded;
    return { player, graded, ungraded, remarks: remarks.filter((remark) => remark && remark.grade !== "praise") };
  });
}
