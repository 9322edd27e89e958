// What the page says about a match, as pure functions of its state. The tutor has its own words.

import { isComputersMove } from "./computer.js";
import { OUT, longerThan, moverOf, playerIn, topRival, totalOf, winnersOf } from "./match.js";
import { counted, percents, safetyWords } from "./numbers.js";
import { isUncatchable, solvedFrom } from "./prospects.js";
import { PERSON, namesOf } from "./setup.js";

const LISTING = new Intl.ListFormat("en-GB"); // which puts no comma before the "and"

const sentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}.`;
const named = (match, players) => LISTING.format(match.names.filter((_, player) => players.includes(player)));

/** The two lines that say how to play. */
export function howWords(match) {
  const aim = match.byRound ? "The highest total takes the round." : "You score your total.";
  return [`Throw and add up, then stop: over ${match.target} is out.`, aim];
}

export function progressWords(match, state) {
  const round = `Round ${state.round + 1}`;
  if (match.firstTo === Infinity) return { round: `${round} of ${match.rounds}`, goal: `Target ${match.target}` };
  return { round, goal: `Target ${match.target}, first to ${match.firstTo.toLocaleString("en")}` };
}

/** An earlier game in two lines: the scores, and how far it got. */
export function gameWords(match, state) {
  const { round, goal } = progressWords(match, state);
  const scores = match.names.map((name, player) => `${name} ${state.scores[player]}`).join(", ");
  const played = `Ended after ${counted(state.round + 1, "round")}`;
  return [scores, `${state.phase === "over" ? played : round}. ${goal}.`];
}

/** The same for a game that this page does not offer: its players, and what it needs. */
export function shelvedWords(setup) {
  const scoring = setup.scoring === "totals" ? "totals" : "rounds won";
  const needs = `target ${setup.target}, ${counted(setup.players.length, "player")} and ${scoring}`;
  return [LISTING.format(namesOf(setup)), `It opens on a page for ${needs}.`];
}

/** Why the scoresheet shows no chances. */
export function noChancesWords(match, { isPending }) {
  if (isPending) return "Working out the chances…";
  if (match.rounds < Infinity) return `Chances to win from round ${solvedFrom(match) + 1}`;
  return "Chances to win come near the end";
}

/**
 * The panel: its `look`, and the `player` and the `turn` that it shows; then the texts `aside`, `action` (the large
 * word), `headline` (a large sentence) and the small `lines`; and what came `before`. Any may be missing.
 */
export function panelWords(match, state, analysis, session) {
  if (state.phase === "turn") return turnWords(match, state, analysis, session);
  if (state.phase === "over") {
    return { look: "over", ...endWords(match, state), before: lastTurnWords(match, state, "Last turn: ") };
  }
  const turn = state.turns.at(-1);
  const isOut = turn.final === OUT;
  const look = isOut && match.kinds[turn.player] === PERSON ? "out" : "result";
  const shown = { look, player: turn.player, turn, action: isOut ? "OUT!" : "" };
  if (state.phase !== "ended") return { ...shown, ...resultWords(match, state) };
  const why = isOut ? `${totalOf(turn)} is over ${match.target}, and counts as 0.` : "That was the last throw allowed.";
  return { ...shown, lines: [why] };
}

function turnWords(match, state, analysis, { advised, paused }) {
  const shown = { look: "plain", player: moverOf(match, state), turn: state, aside: standingWords(match, state) };
  const isComputer = isComputersMove(match, state);
  const owed = match.minRolls - state.throws.length;
  if (state.dice.length) return { ...shown, lines: ["Now the next die."] };
  const opening = !state.throws.length && { look: "opening", before: lastTurnWords(match, state) };
  if (isComputer && paused) return { ...shown, ...opening, headline: "Paused", lines: ["The computer waits."] };
  if (isComputer) return { ...shown, ...opening, ...plannedWords(state, analysis) };
  if (opening) {
    const lines = [owed > 1 && `You owe ${owed} throws.`, fateWords(analysis)];
    return { ...shown, ...opening, headline: "Your turn", lines };
  }
  const safety = advised && sentence(safetyWords(match, totalOf(state)));
  if (owed > 0) return { ...shown, action: "ROLL", lines: [`You owe ${counted(owed, "more throw")}.`, safety] };
  if (!advised) return { ...shown, headline: "Roll or stop?", lines: [] };
  if (analysis.isPending) return { ...shown, lines: ["Working out the advice…", safety] };
  const look = analysis.advice.stops ? "stop" : "roll";
  const lines = [adviceWords(match, analysis.advice), fateWords(analysis), safety];
  return { ...shown, look, action: look.toUpperCase(), lines };
}

function plannedWords(state, { planned }) {
  if (!state.throws.length) return { headline: "The computer's turn", lines: [] };
  if (!planned) return { lines: ["Thinking…"] };
  if (planned.stop) return { action: "STOP", headline: `The computer stops on ${totalOf(state)}`, lines: [] };
  return { lines: ["The computer throws again."] };
}

/** The round's latest `turn`, if it has one, and the `words` for how that ended. */
function lastTurnWords(match, { turns }, label = "") {
  const turn = turns.at(-1);
  if (!turn) return null;
  const how = turn.final === match.target ? "hit the target!" : `stopped on ${turn.final}.`;
  return { turn, words: `${label}${match.names[turn.player]} ${turn.final === OUT ? "went out." : how}` };
}

/** What there is to beat: the best of the round, or the score of the strongest rival. */
function standingWords(match, state) {
  const me = moverOf(match, state);
  if (match.players.length === 1) return "";
  if (match.byRound) return state.standing.best === OUT ? "No best yet" : `Best: ${state.standing.best}`;
  const total = state.dice.length ? 0 : totalOf(state); // half a throw may be out already
  const lead = state.scores[me] + match.forTurn[total] - topRival(state.scores, me);
  const where = lead ? `${Math.abs(lead).toLocaleString("en")} ${lead > 0 ? "ahead" : "behind"}` : "level";
  return total ? `With this: ${where}` : `Score: ${where}`;
}

function adviceWords(match, { basis, stops, number, stop, roll }) {
  const deed = stops ? "A stop" : "A throw";
  if (basis === "hope") return `${deed} leaves the most hope.`;
  if (basis === "doubt") return `${deed} leaves the least doubt.`;
  if (basis === "round" && stop === 0) return "A stop lets the others make sure of the match.";
  if (basis === "round" && stop === 1) return "A stop makes the match safe.";
  if (basis === "round") return `${deed} is better for the match, however later rounds go.`;
  if (basis === "card") return `By the score card: stop from ${number}.`;
  if (basis === "sheet") return `By the cheat sheet, for ${match.byRound ? "this round only" : "the best average"}.`;
  const [stopping, rolling] = percents(stop, roll);
  if (stopping === rolling) return `Chance to win: ${stopping} either way.`;
  return `Chance to win: ${rolling} if you roll, ${stopping} if you stop.`;
}

/** Beyond reach it is not known whether the others, among themselves, do best to make sure. */
function fateWords({ fate, chances }) {
  if (!fate) return "";
  if (fate.won) return fate.sure ? "The match is safe: nobody can catch you." : "The match is safe, unless you slip.";
  if (fate.sure) return "The match is lost.";
  return chances ? "The match is lost, unless the others slip." : "The others can make sure of the match.";
}

/** Who has the highest score, and that score in words. */
function topOf(match, { scores }) {
  const score = Math.max(...scores);
  return { top: winnersOf(scores), scoreWords: match.byRound ? counted(score, "point") : score.toLocaleString("en") };
}

function endWords(match, state) {
  const { top, scoreWords } = topOf(match, state);
  if (match.players.length === 1) return { headline: `${match.names[0]} ends with ${scoreWords}`, lines: [] };
  const headline = `${named(match, top)} ${top.length > 1 ? "share the win" : "wins the match"}!`;
  const lastRound = match.byRound && `${takingWords(match, state, "the last round")}.`;
  return { headline, lines: [`Winning score: ${scoreWords}${top.length > 1 ? " each" : ""}.`, lastRound] };
}

function resultWords(match, state) {
  if (state.phase === "draw") return { headline: `A tie on ${state.standing.best}`, lines: ["A draw settles it."] };
  const { top, scoreWords } = topOf(match, state);
  const lines = [
    isUncatchable(match, state, top[0]) && `Nobody can catch ${named(match, top)} now.`,
    `${match.names[playerIn(match, state.round + 1, 0)]} starts the next round.`,
  ];
  if (match.byRound) return { headline: takingWords(match, state, "the round"), lines };
  return { headline: `${named(match, top)} ${top.length > 1 ? "are level on" : "leads with"} ${scoreWords}`, lines };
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

export function decidingWords(state) {
  const { firstTo } = longerThan(state);
  return firstTo === Infinity ? "One more round" : `Play on to ${firstTo.toLocaleString("en")}`;
}

export function nextWords(match, state) {
  return state.phase === "ended" ? `Next: ${match.names[moverOf(match, state)]}` : "Next round";
}
