// What the tutor says, in the words of a child of nine.

import { counted, percents, safetyWords } from "./numbers.js";
import { isSlip } from "./tutor.js";

const SLIP_NAMES = { small: "a small slip", middling: "a slip", big: "a big slip" };

/** The remark on the latest move, said to its player. */
export function remarkWords(match, remark) {
  const name = match.names[remark.player];
  if (remark.grade !== "praise") return `${name}, ${faultWords(match, remark)}`;
  return `Well done, ${name}! That was a hard one: ${deedWords(remark)} was right${safetyClause(match, remark)}.`;
}

export const listedWords = (match, remark) => `Round ${remark.round + 1}, ${faultWords(match, remark)}`;

const deedWords = ({ stopped, total }) => `${stopped ? "stopping" : "rolling"} on ${total}`;

function faultWords(match, remark) {
  const { grade, advice, stopped, total } = remark;
  const better = `${stopped ? "roll" : "stop"} on ${total}${safetyClause(match, remark)}`;
  if (advice.basis === "loses") return `${deedWords(remark)} let the others make sure of the match.`;
  if (advice.basis === "wins") return `stopping on ${total} would have won the match.`;
  if (advice.basis === "sheet") return `the cheat sheet's rule of thumb is to ${better}.`;
  if (advice.basis === "card") return `the score card's rule of thumb is to ${better}.`;
  const [stop, roll] = percents(advice.stop, advice.roll);
  const chances = `Chance to win: ${roll} by rolling, ${stop} by stopping.`;
  return `${SLIP_NAMES[grade]}: it was better to ${better}. ${chances}`;
}

/** How safe the throw was, which may well speak against the advice. */
function safetyClause(match, { advice, total }) {
  const safety = safetyWords(match, total, ["was", "were"]);
  const isRisky = 2 * match.busts[total] >= match.outcomes[total];
  return `, ${isRisky === advice.stops ? "where" : "even though"} ${safety}`;
}

/** That a review leaves out what was played before this state. */
export const partWords = ({ round }) => `The computers changed in round ${round + 1}, so this review starts there.`;

/** One person's play, summed up. */
export function reviewWords({ graded, ungraded, remarks }) {
  if (!graded && !ungraded) return "No choice to judge.";
  const slips = remarks.filter(isSlip).length;
  const ofGraded = `${slips ? counted(slips, "slip") : "No slip"} in ${counted(graded, "choice")}.`;
  const ofUngraded = `${counted(ungraded, graded ? "earlier choice" : "choice")} could not be graded.`;
  return [graded && ofGraded, ungraded && ofUngraded].filter(Boolean).join(" ");
}
