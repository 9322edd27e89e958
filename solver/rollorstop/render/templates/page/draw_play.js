// The screen of a match under way, or over.

import { isComputersMove, lastPersonsMove } from "./computer.js";
import { drawScoresheet } from "./draw_scoresheet.js";
import { byId, colourOf, element, enable, nameTag } from "./elements.js";
import { allows, diceToCome, sum, totalOf } from "./match.js";
import { latestSlip, reviewOf } from "./tutor.js";
import { nextWords, panelWords, progressWords, promptWords, reviewWords, slipWords } from "./words.js";

const DICE_SHOWN = 12; // of a long turn, the latest

export function drawPlay(session, match, states) {
  const state = states.at(-1);
  const { moves } = session.game;
  const isOver = state.phase === "over";
  for (const [id, words] of Object.entries(progressWords(match, state))) byId(id).textContent = words;
  byId("match").classList.toggle("finished", isOver);
  byId("advice").setAttribute("aria-pressed", session.advised);
  const panel = panelWords(match, state, session.advised);
  drawPanel(match, panel, session.advised ? null : latestSlip(match, states, moves));
  drawWaysOn(match, state);
  drawControls(match, state, session.advised, panel.look);
  enable(byId("undo"), lastPersonsMove(match, states) >= 0 || session.previous !== null);
  byId("review").replaceChildren(
    ...(isOver ? reviewOf(match, states, moves).map((each) => reviewItem(match, each)) : []),
  );
  byId("call").scrollTop = byId("slip").offsetTop; // on a screen too small for both, the tutor goes first
  drawScoresheet(match, state); // last, when it is known how much room is left
}

function drawPanel(match, { look, player, turn, aside, action, headline, lines }, slip) {
  const total = totalOf(turn);
  byId("panel").className = look;
  byId("who").replaceChildren(nameTag(match, player));
  byId("thrown").replaceChildren(...diceOf(match, turn));
  byId("total").textContent = total || "";
  byId("track").style.setProperty("--part", Math.min(1, total / match.target));
  const texts = { aside, action, headline, slip: slip && slipWords(match, slip) };
  for (const [id, words] of Object.entries(texts)) byId(id).textContent = words ?? "";
  byId("lines").replaceChildren(...lines.filter(Boolean).map((words) => element("p", {}, words)));
}

/** The dice of a turn so far, with a gap for each that is still to be tapped. */
function diceOf(match, turn) {
  const half = turn.dice ?? [];
  const faces = [...turn.throws.flat(), ...half];
  const buttonFor = (face) => [...byId("faces").children].find((button) => Number(button.dataset.face) === face);
  const dice = faces.map((face) => buttonFor(face).firstChild.cloneNode(true));
  const gaps = Array.from({ length: half.length && diceToCome(match, turn) }, () =>
    element("span", { class: "die gap" }),
  );
  return [...dice, ...gaps].slice(-DICE_SHOWN);
}

/** The buttons that go on after a turn are in the panel, away from the finger that ended it. */
function drawWaysOn(match, state) {
  byId("next").hidden = !allows(match, state, { next: true }) || isComputersMove(match, state);
  byId("next").textContent = nextWords(match, state);
  byId("again").hidden = byId("save-result").hidden = state.phase !== "over";
  byId("lots").hidden = state.phase !== "draw";
  const tied = state.phase === "draw" ? state.standing.takers : [];
  const button = (player) =>
    element("button", { type: "button", class: colourOf(player), "data-drawn": player }, match.names[player]);
  byId("tied").replaceChildren(...tied.map(button));
}

function drawControls(match, state, advised, look) {
  const myTurn = state.phase === "turn" && !isComputersMove(match, state);
  const marksRisk = advised && myTurn && diceToCome(match, state) === 1;
  const room = match.target - totalOf(state) - sum(state.dice);
  byId("prompt").textContent = promptWords(match, state);
  for (const button of byId("faces").children) {
    enable(button, myTurn);
    button.classList.toggle("risky", marksRisk && Number(button.dataset.face) > room);
  }
  enable(byId("throw"), myTurn);
  enable(byId("stop"), myTurn && allows(match, state, { stop: true }));
  byId("throw").classList.toggle("advised", look === "roll");
  byId("stop").classList.toggle("advised", look === "stop");
}

function reviewItem(match, review) {
  return element("li", {}, nameTag(match, review.player), " ", reviewWords(match, review));
}
