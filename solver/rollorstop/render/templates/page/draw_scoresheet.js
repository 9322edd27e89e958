// The scoresheet: a column for each player, a line for each round, and the scores and chances at the foot.

import { byId, colourOf, element, nameTag } from "./elements.js";
import { OUT, finishedRounds, isScored, moverOf, playerIn, sum, totalOf, winnersOf } from "./match.js";
import { percent } from "./numbers.js";
import { noChancesWords } from "./words.js";

const LINES_AHEAD = 12; // blank lines show how much of the match is left

export function drawScoresheet(match, state, analysis) {
  const rounds = finishedRounds(state).map((each, round) => finishedLine(match, each, round));
  if (!isScored(state)) rounds.push(currentLine(match, state));
  const ahead = match.rounds === Infinity ? 0 : Math.min(LINES_AHEAD, match.rounds - rounds.length);
  const blank = Array.from({ length: ahead }, (_, index) => blankLine(match, rounds.length + index));
  const top = Math.max(...state.scores) ? winnersOf(state.scores) : [];
  const names = match.players.map((_, player) => element("th", { scope: "col" }, nameTag(match, player)));
  const scores = state.scores.map((score, player) => element("td", { class: top.includes(player) && "top" }, score));
  const hasChances = match.players.length > 1 && state.phase !== "over";
  const table = byId("scores");
  table.style.setProperty("--players", match.players.length);
  table.style.setProperty("--digits", String(Math.max(...state.scores)).length);
  table.replaceChildren(
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, spoken("Round")), ...names)),
    element("tbody", {}, ...rounds, ...blank),
    element("tfoot", {}, headedLine(match.byRound ? "Pts" : "Sum", scores), hasChances && chancesLine(match, analysis)),
  );
  bringIntoView(rounds.at(-1).querySelector("[aria-current]") ?? rounds.at(-1).firstChild);
}

const spoken = (words) => element("span", { class: "spoken" }, words);

const headedLine = (heading, cells) => element("tr", {}, element("th", { scope: "row" }, heading), ...cells);
const line = (match, round, cellOf) => headedLine(round + 1, [...match.players.keys()].map(cellOf));

/** Each chance fills as much of its cell. */
function chancesLine(match, analysis) {
  const cell = (chance, player) =>
    element("td", { class: colourOf(player), style: `--part: ${chance}` }, percent(chance));
  const why = () => element("td", { colspan: match.players.length }, noChancesWords(match, analysis));
  return Object.assign(headedLine("Win", analysis.chances?.map(cell) ?? [why()]), { id: "chances" });
}

function finishedLine(match, { turns, standing }, round) {
  return line(match, round, (player) => {
    return turnCell(
      match,
      turns.find((turn) => turn.player === player),
      standing.takers.includes(player),
    );
  });
}

function currentLine(match, state) {
  return line(match, state.round, (player) => {
    const turn = state.turns.find((each) => each.player === player);
    if (turn) return turnCell(match, turn, false);
    const playing = state.phase === "turn" && player === moverOf(match, state);
    return element("td", { "aria-current": playing && "true" }, playing && (totalOf(state) || "…"));
  });
}

function blankLine(match, round) {
  return line(match, round, (player) =>
    element("td", { class: "starts" }, player === playerIn(match, round, 0) && "starts"),
  );
}

function turnCell(match, { throws, final }, takes) {
  const title = throws.map(sum).join(" + ");
  if (final === OUT) return element("td", { class: "went-out", title }, "out");
  const bonus = takes ? match.forRound[final] - 1 : Math.max(0, match.forTurn[final] - final);
  const marks = [
    takes && element("small", { role: "img", "aria-label": "takes the round" }, "★"),
    bonus > 0 && element("small", {}, `+${bonus}`),
  ];
  return element("td", { class: takes && "takes", title }, final, ...marks);
}

/** Scrolls the scoresheet alone: the page must not move under the finger. */
function bringIntoView(cell) {
  const frame = byId("scoresheet");
  const foot = byId("scores").tFoot.offsetHeight;
  frame.scrollTop = cell.offsetTop + cell.offsetHeight + foot - frame.clientHeight;
  if (cell.matches("td")) frame.scrollLeft = cell.offsetLeft + cell.offsetWidth - frame.clientWidth;
}
