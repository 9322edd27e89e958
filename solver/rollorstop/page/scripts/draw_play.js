// The screen of a match under way, or over.

import { isComputersMove, lastPersonsMove } from "./computer.js";
import { drawScoresheet } from "./draw_scoresheet.js";
import { byId, colourOf, element, enable, faceButton, nameTag, paragraphs, showIf, write } from "./elements.js";
import { allows, diceToCome, hasChoice, sum, totalOf, winnersOf } from "./match.js";
import { listedWords, partWords, remarkWords, reviewWords } from "./tutor_words.js";
import { decidingWords, nextWords, panelWords, progressWords, promptWords } from "./words.js";

const DICE_SHOWN = 12; // of a long turn, the latest

export function drawPlay(session, match, states, analysis) {
  const state = states.at(-1);
  write(progressWords(match, state));
  byId("match").classList.toggle("finished", state.phase === "over");
  byId("advice").setAttribute("aria-pressed", session.advised);
  const panel = panelWords(match, state, analysis, session);
  drawPanel(match, panel);
  drawRemark(match, session.advised ? null : analysis.remark);
  drawCelebration(state);
  drawWaysOn(match, state);
  drawPause(isComputersMove(match, state), session.paused);
  drawControls(match, state, session.advised, panel.look);
  enable(byId("undo"), lastPersonsMove(match, states) >= 0);
  drawReview(match, analysis.review, session.game.judgedFrom > 0 && states[session.game.judgedFrom]);
  byId("call").scrollTop = 0;
  drawScoresheet(match, state, analysis); // last, when it is known how much room is left
}

function drawPanel(match, { look, player, turn, aside, action, headline, lines, before }) {
  const total = turn ? totalOf(turn) : 0;
  byId("panel").className = look;
  byId("who").replaceChildren(turn ? nameTag(match, player) : "");
  byId("thrown").replaceChildren(...(turn ? diceOf(match, turn) : []));
  byId("track").style.setProperty("--part", Math.min(1, total / match.target));
  write({ total: total || "", aside, action, headline });
  byId("lines").replaceChildren(...paragraphs(lines));
  byId("before").replaceChildren(...(before ? [`${before.words} `, ...diceOf(match, before.turn)] : []));
}

function drawRemark(match, remark) {
  write({ slip: remark && remarkWords(match, remark) });
  byId("slip").className = remark?.grade ?? "";
}

/** The dice of a turn so far, with a gap for each that is still to be tapped. */
function diceOf(match, turn) {
  const half = turn.dice ?? [];
  const faces = [...turn.throws.flat(), ...half];
  const dice = faces.map((face) => faceButton(face).firstChild.cloneNode(true));
  const gaps = Array.from({ length: half.length && diceToCome(match, turn) }, () =>
    element("span", { class: "die gap" }),
  );
  return [...dice, ...gaps].slice(-DICE_SHOWN);
}

/** The cup is in the winner's colour. */
function drawCelebration(state) {
  showIf({ celebration: state.phase === "over" && state.scores.length > 1 });
  byId("celebration").className = colourOf(winnersOf(state.scores)[0]);
}

/** The buttons that go on after a turn are in the panel, away from the finger that ended it. */
function drawWaysOn(match, state) {
  const isOver = state.phase === "over";
  const canGoNext = allows(match, state, { next: true }) && !isComputersMove(match, state);
  showIf({ next: canGoNext, again: isOver, "save-result": isOver, lots: state.phase === "draw" });
  showIf({ decide: isOver && winnersOf(state.scores).length > 1 });
  write({ next: nextWords(match, state), decide: decidingWords(state) });
  const tied = state.phase === "draw" && !match.screenDice ? state.standing.takers : [];
  const button = (player) =>
    element("button", { type: "button", class: colourOf(player), "data-drawn": player }, `${match.names[player]} won`);
  byId("tied").replaceChildren(...tied.map(button));
}

/** Pause takes the place of "I stop", where a tap that comes too late does nothing. */
function drawPause(isComputer, paused) {
  showIf({ stop: !isComputer, pause: isComputer });
  write({ pause: paused ? "Go on" : "Pause" });
  byId("pause").classList.toggle("advised", paused);
}

/** Real dice are tapped in, and those on the screen are thrown. A game has only the one or the other. */
function drawControls(match, state, advised, look) {
  const myTurn = state.phase === "turn" && !isComputersMove(match, state);
  const marksRisk = advised && myTurn && diceToCome(match, state) === 1;
  const room = match.target - totalOf(state) - sum(state.dice);
  showIf({ prompt: !match.screenDice, faces: !match.screenDice, throw: match.screenDice });
  write({ prompt: promptWords(match, state) });
  for (const button of byId("faces").children) {
    enable(button, myTurn && !match.screenDice);
    button.toggleAttribute("data-repeats", totalOf(state) + state.dice.length > 0); // but not into the next turn
    button.classList.toggle("risky", marksRisk && Number(button.dataset.face) > room);
  }
  enable(byId("throw"), myTurn && match.screenDice);
  enable(byId("stop"), myTurn && hasChoice(match, state));
  byId("throw").classList.toggle("advised", look === "roll");
  byId("stop").classList.toggle("advised", look === "stop");
}

/** A review that leaves out the first moves says `from` which state it starts. */
function drawReview(match, review, from) {
  const note = from && review.length ? [element("li", {}, partWords(from))] : [];
  byId("review").replaceChildren(...note, ...review.map((each) => reviewItem(match, each)));
}

function reviewItem(match, review) {
  const remarks = review.remarks.map((remark) => element("li", { class: remark.grade }, listedWords(match, remark)));
  return element("li", {}, nameTag(match, review.player), " ", reviewWords(review), element("ul", {}, ...remarks));
}
