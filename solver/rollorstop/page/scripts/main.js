// The page's one changing value, the session, and what each tap does to it.

import { PENDING, analysisOf } from "./analysis.js";
import { lastPersonsMove, stopsUnasked } from "./computer.js";
import { csvOf } from "./csv.js";
import { newSeed, screenDraw, screenThrow } from "./dice.js";
import { drawPlay } from "./draw_play.js";
import { byId, element, enable, showIf, write } from "./elements.js";
import { drawEarlier, drawForm, readForm, showProblem } from "./form.js";
import { followPlay, listenToKeys } from "./keys.js";
import { allows, finishedRounds, opening, replay } from "./match.js";
import { attempt } from "./memo.js";
import { chancesOf } from "./prospects.js";
import { begun, reopened, resumed, withMoves } from "./session.js";
import { PERSON, againstComputer, canGoOn, draftOf, matchOf, problemWith, revised } from "./setup.js";
import { STORAGE_KEY, loadSession, saveSession, savedText } from "./storage.js";
import { onTaps } from "./taps.js";

const THROW_MS = 1200; // slow enough for a child to follow the computer
const ENDING_MS = 2000;
const SLICE = 25_000; // of the solver's effort between two looks for a tap: a twentieth of a second on a phone
const DAMAGED = "The saved game was damaged. What could be read of it is kept.";
const UNSAVED = "This browser cannot save the game: a reload will lose it.";

let session, match, states, analysis; // the last three follow from the session's game
let isSaved, timer;
let proposed; // the draft that the page asks about, before it takes the place of a game under way

const now = () => states.at(-1);

function update(changes, notice = "") {
  session = { ...session, ...changes };
  if (changes.game) {
    match = matchOf(session.game.setup);
    states = replay(match, session.game.moves);
    if (stopsUnasked(match, now())) return update(withMoves(session, [...session.game.moves, { stop: true }]), notice);
  }
  isSaved = saveSession(session);
  const said = isSaved ? notice : UNSAVED;
  if (byId("notice").textContent !== said) write({ notice: said });
  if (changes.earlier) drawEarlier(session.earlier);
  analysis = session.draft ? PENDING : analysed();
  draw();
  goOn();
}

const analysed = () => attempt(SLICE, () => analysisOf(match, states, session.game)) ?? PENDING;

function draw() {
  const focused = document.activeElement;
  const changesScreen = byId("setup").hidden !== !session.draft;
  showIf({ setup: session.draft, match: !session.draft });
  if (changesScreen) scrollTo(0, 0);
  if (!session.draft) {
    drawPlay(session, match, states, analysis);
    return followPlay(focused);
  }
  drawForm(session.draft);
  const { game } = session;
  showIf({ cancel: game, back: game, save: game });
  write({ start: game ? "New game" : "Start" });
  enable(byId("save"), game && finishedRounds(now()).length);
  if (focused !== document.body && !focused.offsetParent) byId("start").focus({ preventScroll: true });
}

/** What the page does between taps: it solves, a slice at a time, and it plays for the computer. */
function goOn() {
  clearTimeout(timer);
  const { planned } = analysis;
  if (session.draft) timer = setTimeout(workAhead);
  else if (analysis.isPending) timer = setTimeout(workOn);
  else if (planned && !session.paused && !document.hidden) {
    timer = setTimeout(() => play(planned), planned.faces ? THROW_MS : ENDING_MS);
  }
}

function workOn() {
  analysis = analysed();
  if (!analysis.isPending) draw();
  goOn();
}

/** Solves the match on the form while the names are typed. */
function workAhead() {
  if (problemWith(session.draft)) return;
  const drafted = matchOf(session.draft);
  const solve = () => ({ chances: chancesOf(drafted, opening(drafted)) }); // which are null too, beyond reach
  if (!attempt(SLICE, solve)) goOn();
}

function play(move) {
  if (allows(match, now(), move)) update(withMoves(session, [...session.game.moves, move]));
}

/** Starts a game. If one is under way, the page first asks this `question`. */
function propose(draft, question = "Start a new game?") {
  const problem = problemWith(draft);
  if (problem) return showProblem(problem);
  if (!session.game?.moves.length || now().phase === "over") return update(begun(session, draft, newSeed()));
  proposed = draft;
  write({ question });
  byId("ask").showModal();
}

function playOn() {
  if (canGoOn(session.game.setup, session.draft)) update(resumed(session));
  else propose(session.draft, "These changes need a new game. Start one?");
}

function answer(changes) {
  byId("ask").close();
  update(changes);
}

function saveScoresheet() {
  const href = URL.createObjectURL(new Blob([csvOf(match, now())], { type: "text/csv" }));
  element("a", { href, download: `scoresheet-target-${match.target}-${session.game.setup.scoring}.csv` }).click();
}

function changePlayers(players) {
  update({ draft: revised(session.draft, { players }) });
}

function removePlayer(gone) {
  changePlayers(session.draft.players.filter((_, player) => player !== gone));
}

function restore() {
  const { session: saved, damaged } = loadSession();
  update(saved, damaged ? DAMAGED : "");
}

/** Another tab, or this page before Back was pressed, may have played on. */
function catchUp() {
  const text = savedText();
  if (isSaved && !document.hidden && text !== null && text !== JSON.stringify(session)) restore();
  else goOn();
}

onTaps({
  "[data-face]": (button) => play({ faces: [Number(button.dataset.face)] }),
  "#throw": () => play(screenThrow(match, now(), session.game.seed)),
  "#stop": () => play({ stop: true }),
  "#next": () => play({ next: true }),
  "[data-drawn]": (button) => play({ drawn: Number(button.dataset.drawn) }),
  "#lots": () => play(screenDraw(now(), session.game.seed)),
  "#undo": () => update(withMoves(session, session.game.moves.slice(0, lastPersonsMove(match, states)))),
  "#pause": () => update({ paused: !session.paused }),
  "#advice": () => update({ advised: !session.advised }),
  "#menu, #again": () => update({ draft: draftOf(session.game.setup) }),
  "#save, #save-result": saveScoresheet,
  "#add": () => changePlayers([...session.draft.players, { name: "", kind: PERSON }]),
  "[data-remove]": (button) => removePlayer(Number(button.dataset.remove)),
  "[data-reopen]": (button) => update(reopened(session, Number(button.dataset.reopen))),
  "#versus": () => propose(againstComputer(session.draft)),
  "#start": () => propose(session.draft),
  "#back": playOn,
  "#cancel": () => update({ draft: null }),
  "#restart": () => answer(begun(session, proposed, newSeed())),
  "#keep": () => answer(canGoOn(session.game.setup, session.draft) ? resumed(session) : { draft: null }),
});
listenToKeys();
byId("setup").addEventListener("input", () => update({ draft: readForm(session.draft) }));
byId("setup").addEventListener("submit", (event) => event.preventDefault());
addEventListener("storage", (event) => event.key === STORAGE_KEY && catchUp());
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", catchUp);

showIf({ play: true });
restore();
