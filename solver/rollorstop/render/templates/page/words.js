// All that the page says during a match, as pure functions of its state.

import { adviceFor, cardFor } from "./advice.js";
import { isComputersMove } from "./computer.js";
import { OUT, moverOf, playerIn, topRival, totalOf, winnersOf } from "./match.js";
import { aimText, amount } from "./numbers.js";

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const listing = (items) => [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");
const named = (match, players) => listing([...players].sort((a, b) => a - b).map((player) => match.names[player]));

export function progressWords(match, state) {
  const round = `Round ${state.round + 1}`;
  if (match.firstTo === Infinity) return { round: `${round} of ${match.rounds}`, goal: `Target ${match.target}` };
  return { round, goal: `Target ${match.target}, first to ${match.firstTo.toLocaleString("en")}` };
}

/**
 * The panel: its `look`, and the `player` and the `turn` that it shows; then the texts `aside`, `action` (the large
 * word), `headline` (a large sentence) and the small `lines`. Any may be missing.
 */
export function panelWords(match, state, advised) {
  if (state.phase === "turn") return turnWords(match, state, advised);
  const turn = state.turns.at(-1);
  const isOut = turn.final === OUT;
  const shown = { player: turn.player, turn, action: isOut ? "OUT!" : "" };
  if (state.phase !== "ended") return { ...shown, look: isOut ? "out" : "result", ...resultWords(match, state) };
  const why = isOut ? `${totalOf(turn)} is over ${match.target}, and counts as 0.` : "That was the last throw allowed.";
  return { ...shown, look: isOut ? "out" : "result", lines: [why] };
}

function turnWords(match, state, advised) {
  const shown = { look: "plain", player: moverOf(match, state), turn: state, aside: standingWords(match, state) };
  const isComputer = isComputersMove(match, state);
  if (state.dice.length) return { ...shown, lines: ["Now tap the next die."] };
  if (!state.throws.length) {
    const headline = isComputer ? "The computer's turn" : "Your turn";
    return { ...shown, look: "opening", headline, lines: openingLines(match, state, advised && !isComputer) };
  }
  const owed = match.minRolls - state.throws.length;
  const risk = match.risks[totalOf(state)];
  const riskWords = risk ? `Next throw: out ${risk}.` : "The next throw is safe.";
  if (isComputer) return { ...shown, lines: ["Thinking…"] };
  if (owed > 0) {
    return { ...shown, action: "ROLL", lines: [`You owe ${counted(owed, "more throw")}.`, advised && riskWords] };
  }
  if (!advised) return { ...shown, headline: "Roll or stop?", lines: [] };
  const advice = adviceFor(match, state);
  const look = advice.stops ? "stop" : "roll";
  return { ...shown, look, action: look.toUpperCase(), lines: [...adviceLines(match, advice), riskWords] };
}

function openingLines(match, state, advised) {
  const last = state.turns.at(-1);
  const card = advised && cardFor(match, state);
  return [
    last && `${match.names[last.player]} ${last.final === OUT ? "went out" : `ended on ${last.final}`}.`,
    match.minRolls > 1 && `You owe ${counted(match.minRolls, "throw")}.`,
    card?.stopAt && `Your number on the score card is ${Math.max(card.stopAt, card.least)}.`,
  ];
}

/** What there is to beat: the best of the round, or the score of the strongest rival. */
function standingWords(match, state) {
  const me = moverOf(match, state);
  if (match.players.length === 1) return "";
  if (match.byRound) return state.standing.best === OUT ? "No best yet" : `Best: ${state.standing.best}`;
  const lead = state.scores[me] + match.forTurn[totalOf(state)] - topRival(state.scores, me);
  const where = lead ? `${Math.abs(lead).toLocaleString("en")} ${lead > 0 ? "ahead" : "behind"}` : "level";
  return state.throws.length ? `With this: ${where}` : `Score: ${where}`;
}

function adviceLines(match, { basis, number, call }) {
  const [stop, roll] = [call.stop, call.roll].map((value) => aimText(match, value));
  const values = (unit) => (call.equal ? `Either way: ${stop}${unit}.` : `Stop: ${stop}${unit}. Roll:\u00a0${roll}.`);
  return {
    round: ["Advice for this round only.", values(match.isChance ? " to take it" : " points on average")],
    average: ["Advice for the highest average.", values(" on average")],
    card: ["Advice for the match.", `The score card says: stop from ${number}.`],
    behind: ["Advice for the match.", "In the last round, do not stop behind."],
    lost: ["A stop surely loses the match.", "Rolling could still save it."],
    "at mercy": ["A stop lets the others make sure of the match.", "Rolling could still save it."],
    "long shot": ["The match needs the others to slip.", "A higher total could still save it."],
    won: ["A stop surely wins the match."],
  }[basis];
}

function resultWords(match, state) {
  if (state.phase === "draw") return { headline: `A tie on ${state.standing.best}`, lines: ["Draw lots. Who won?"] };
  const top = winnersOf(state);
  const score = Math.max(...state.scores);
  const scoreWords = match.byRound ? counted(score, "point") : score.toLocaleString("en");
  const each = top.length > 1 ? " each" : "";
  if (state.phase === "over") {
    const headline = `${named(match, top)} ${top.length > 1 ? "share the win" : "wins the match"}!`;
    const lastRound = match.byRound && `${takingWords(match, state, "the last round")}.`;
    return { look: "over", headline, lines: [lastRound, `Winning score: ${scoreWords}${each}.`] };
  }
  const starter = `${match.names[playerIn(match, state.round + 1, 0)]} starts the next round.`;
  if (match.byRound) return { headline: takingWords(match, state, "the round"), lines: [starter] };
  return {
    headline: `${named(match, top)} ${top.length > 1 ? "are level on" : "leads with"} ${scoreWords}`,
    lines: [starter],
  };
}

function takingWords(match, state, round) {
  const { best, takers } = state.standing;
  if (best === OUT) return `All out: nobody takes ${round}`;
  if (!takers.length) return `A tie on ${best}: nobody takes ${round}`;
  const points = match.forRound[best] > 1 ? `, for ${counted(match.forRound[best], "point")}` : "";
  return `${named(match, takers)} ${takers.length > 1 ? "take" : "takes"} ${round}${points}`;
}

export function promptWords(match, state) {
  if (state.phase !== "turn" || isComputersMove(match, state)) return "";
  const dice = match.dice[totalOf(state)];
  if (dice > 1) return `Tap die ${state.dice.length + 1} of ${dice}`;
  return match.dice[0] > 1 ? "One die now: tap what you threw" : "Tap what you threw";
}

export function nextWords(match, state) {
  return state.phase === "ended" ? `Next: ${match.names[moverOf(match, state)]}` : "Next round";
}

export function slipWords(match, slip) {
  return `${match.names[slip.player]}, ${deedWords(slip)} ${harmWords(match, slip)}.`;
}

const deedWords = (slip) => `${slip.stopped ? "stopping" : "rolling"} on ${slip.total}`;

function aimWords(match) {
  if (!match.byRound) return "the turn's average";
  return match.isChance ? "the chance to take the round" : "the round's expected points";
}

function harmWords(match, { basis, number, made, missed, cost }) {
  const cut = `cut ${aimWords(match)} from ${aimText(match, missed)} to ${aimText(match, made)}`;
  const andCost = cost ? `, and ${cut}` : ". That is no loss on average, but the card plays for the match";
  return {
    round: cut,
    average: cut,
    card: `went against the score card (stop from ${number})${andCost}`,
    behind: `left you behind in the last round${andCost}`,
    lost: "gave up a match that a throw could still have saved",
    "at mercy": "let the others make sure of a match that a throw could have saved",
    won: "risked a match that a stop would surely have won",
  }[basis];
}

/** One player's play, summed up. Lost chances to take a round add up to points. */
export function reviewWords(match, { choices, slips, cost, worst }) {
  if (!choices) return "Had no choice to make.";
  if (!slips.length) return `No slip in ${counted(choices, "choice")}.`;
  const lost = match.byRound ? `${amount(cost, 3)} points` : `${amount(cost, 2)} of the score`;
  const count = `${counted(slips.length, "slip")} in ${counted(choices, "choice")}`;
  const where = `${slips.length > 1 ? "The worst: in" : "In"} round ${worst.round + 1}`;
  const inAll = cost ? `, costing ${lost} on average` : "";
  return `${count}${inAll}. ${where}, ${deedWords(worst)} ${harmWords(match, worst)}.`;
}
