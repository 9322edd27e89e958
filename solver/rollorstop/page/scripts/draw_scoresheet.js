// The scoresheet: a column for each player, a line for each round, and the scores and chances at the foot.

import { byId, colourOf, element, nameTag } from "./elements.js";
import { OUT, finishedRounds, moverOf, playerIn, sum, totalOf, winnersOf } from "./match.js";
import { percent } from "./numbers.js";
import { noChancesWords } from "./words.js";

const LINES_AHEAD = 12; // blank lines show how much of the match is left

export function drawScoresheet(match, state, analysis) {
  const ahead = match.rounds === Infinity ? 0 : Math.min(LINES_AHEAD, match.rounds - state.round - 1);
  const finished = finishedRounds(state);
  const lines = Array.from({ length: state.round + 1 + ahead }, (_, round) => {
    const cells = match.players.map((player) => roundCell(match, state, finished[round], round, player));
    return headedLine(round + 1, cells);
  });
  const top = Math.max(...state.scores) ? winnersOf(state.scores) : [];
  const names = match.players.map((player) => element("th", { scope: "col" }, nameTag(match, player)));
  const scores = state.scores.map((score, player) => element("td", { class: top.includes(player) && "top" }, score));
  const hasChances = match.players.length > 1 && state.phase !== "over";
  const table = byId("scores");
  table.style.setProperty("--players", match.players.length);
  table.style.setProperty("--digits", String(Math.max(...state.scores)).length);
  table.replaceChildren(
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, spoken("Round")), ...names)),
    element("tbody", {}, ...lines),
    element("tfoot", {}, headedLine(match.byRound ? "Pts" : "Sum", scores), hasChances && chancesLine(match, analysis)),
  );
  bringIntoView(table.querySelector("[aria-current]") ?? lines[state.round].firstChild);
}

const spoken = (words) => element("span", { class: "spoken" }, words);

const headedLine = (heading, cells) => element("tr", {}, element("th", { scope: "row" }, heading), ...cells);

/** Each chance fills as much of its cell. */
function chancesLine(match, analysis) {
  const cell = (chance, player) =>
    element("td", { class: colourOf(player), style: `--part: ${chance}` }, percent(chance));
  const why = () => element("td", { colspan: match.players.length }, noChancesWords(match, analysis));
  return Object.assign(headedLine("Win", analysis.chances?.map(cell) ?? [why()]), { id: "chances" });
}

/** A player's cell in a round that is still to come, under way, or `scored`. */
function roundCell(match, state, scored, round, player) {
  if (round > state.round) return element("td", { class: "starts" }, player === playerIn(match, round, 0) && "starts");
  const turn = (scored ?? state).turns.find((each) => each.player === player);
  if (turn) return turnCell(match, turn, scored?.standing.takers.includes(player));
  const playing = state.phase === "turn" && player === moverOf(match, state);
  return element("td", { "aria-current": playing && "true" }, playing && (totalOf(state) || "…"));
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
