// What the tutor says, in the words of a child of nine.

import { trails } from "./habits.js";
import { moverOf, totalOf } from "./match.js";
import { counted, percents, safetyWords } from "./numbers.js";
import { followersAt, positionOf } from "./position.js";
import { isSlip } from "./tutor.js";

const SLIP_NAMES = { small: "a small slip", middling: "a slip", big: "a big slip" };

/** The remark on the latest move, said to its player. */
export function remarkWords(match, remark) {
  const { grade, stopped, state } = remark;
  const name = match.names[moverOf(match, state)];
  if (grade !== "praise") return `${name}, ${faultWords(match, remark)}`;
  const deed = `${stopped ? "stopping" : "rolling"} on ${totalOf(state)}`;
  return `Well done, ${name}! That was a hard one: ${deed} was right${whyWords(match, remark)}`;
}

export const listedWords = (match, remark) => `Round ${remark.state.round + 1}, ${faultWords(match, remark)}`;

function faultWords(match, remark) {
  const { grade, advice, stopped, state } = remark;
  const better = `${stopped ? "roll" : "stop"} on ${totalOf(state)}${whyWords(match, remark)}`;
  if (advice.basis === "round") return `for the match it was better to ${better}`;
  if (advice.basis === "sheet") return `the cheat sheet's rule of thumb is to ${better}`;
  if (advice.basis === "card") return `the score card's rule of thumb is to ${better}`;
  const [stop, roll] = percents(advice.stop, advice.roll);
  return `${SLIP_NAMES[grade]}: it was better to ${better} Chance to win: ${roll} by rolling, ${stop} by stopping.`;
}

/** The end of a sentence that gives the advice: its reason, or else the risk, which may well speak against it. */
function whyWords(match, { advice, state }) {
  const reason = advice.stops ? enoughWords(match, advice, state) : tooLittleWords(match, advice, state);
  if (reason) return `. ${reason}.`;
  const total = totalOf(state);
  const isRisky = 2 * match.busts[total] >= match.outcomes[total];
  return `, ${isRisky === advice.stops ? "where" : "even though"} ${safetyWords(match, total, ["was", "were"])}.`;
}

/** What a stop was sure to lose, if anything. */
function tooLittleWords(match, { basis, stop }, state) {
  const total = totalOf(state);
  if (trails(match, positionOf(match, state), total)) {
    const { player, final } = state.turns.findLast((turn) => turn.final === state.standing.best);
    return `${match.names[player]} had ${final}${final === total ? " too" : ""}, so ${total} could not take the round`;
  }
  if (stop !== 0) return "";
  return `A stop on ${total} ${basis === "match" ? "leaves the match to the others" : "lets others make sure of it"}`;
}

/** What a stop was sure to win, if anything. */
function enoughWords(match, { stop }, state) {
  const total = totalOf(state);
  if (stop === 1) return `A stop on ${total} makes the match safe`;
  const isLast = match.byRound && !followersAt(match, positionOf(match, state));
  return isLast && total > state.standing.best && `Nobody was left to roll, so ${total} was sure to take the round`;
}

/** That a review leaves out what was played before this state. */
export function partWords({ round }) {
  return `The length or the computers changed in round ${round + 1}, so this review starts there.`;
}

/** One person's play, summed up. */
export function reviewWords({ graded, ungraded, remarks }) {
  if (!graded && !ungraded) return "No choice to judge.";
  const slips = remarks.filter(isSlip).length;
  const ofGraded = `${slips ? counted(slips, "slip") : "No slip"} in ${counted(graded, "choice")}.`;
  const ofUngraded = `${counted(ungraded, graded ? "earlier choice" : "choice")} could not be graded.`;
  return [graded && ofGraded, ungraded && ofUngraded].filter(Boolean).join(" ");
}
