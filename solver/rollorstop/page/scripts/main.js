// The page's one changing value, the session, and what each tap does to it.

import { PENDING, analysisOf } from "./analysis.js";
import { lastPersonsMove, stopsUnasked } from "./computer.js";
import { csvOf } from "./csv.js";
import { newSeed, screenDraw, screenThrow } from "./dice.js";
import { drawPlay } from "./draw_play.js";
import { byId, element, enable, showIf, write } from "./elements.js";
import { drawEarlier, drawForm, readForm, showProblem } from "./form.js";
import { focusInView, followPlay, listenToKeys } from "./keys.js";
import { allows, finishedRounds, matchAt, opening, replay } from "./match.js";
import { attempt } from "./memo.js";
import { keepOffline } from "./offline.js";
import { chancesOf } from "./prospects.js";
import { begun, canGoOn, renamed, reopened, resumed, withMoves } from "./session.js";
import { PERSON, againstComputer, draftOf, matchOf, problemWith, revised } from "./setup.js";
import { STORAGE_KEY, isOutdated, loadSession, saveSession } from "./storage.js";
import { onTaps } from "./taps.js";
import { shelvedWords } from "./words.js";

const THROW_MS = 1200; // slow enough for a child to follow the computer
const ENDING_MS = 2000;
const SLICE = 25_000; // of the solver's effort between two looks for a tap: a twentieth of a second on a phone
const DAMAGED = "The saved game was damaged. What could be read of it is kept.";
const UNSAVED = "This browser cannot save the game: a reload will lose it.";

let session, match, states, analysis; // the last three follow from the session's game
let timer;
let isSaved = true;
let proposed; // the draft that the page asks about, before it takes the place of a game under way

const now = () => states.at(-1);

function update(changes) {
  session = { ...session, ...changes };
  isSaved = saveSession(session);
  show(changes, isSaved ? "" : UNSAVED);
}

/** Shows the session, of which these parts have changed. */
function show(changes, notice) {
  if (changes.earlier) drawEarlier(session.earlier);
  if (changes.game) {
    const asSetUp = matchOf(session.game.setup);
    states = replay(asSetUp, session.game.moves);
    match = matchAt(asSetUp, now());
    if (stopsUnasked(match, now())) return play({ stop: true });
  }
  if (byId("notice").textContent !== notice) write({ notice });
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
  if (focused !== document.body && !focused.offsetParent) focusInView(byId("start"));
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

function throwOnScreen() {
  session = { ...session, game: { ...session.game, thrownOnScreen: true } };
  play(screenThrow(match, now(), session.game.seed));
}

const started = (draft) => begun(session, draft, newSeed(), Date.now());

/** Starts a game. If one is under way, the page asks first. */
function propose(draft) {
  const problem = problemWith(draft);
  if (problem) showProblem(problem);
  else if (!session.game?.moves.length || now().phase === "over") update(started(draft));
  else askToRestart(draft, "Start a new game?");
}

function askToRestart(draft, question) {
  proposed = draft;
  write({ question });
  byId("ask").showModal();
}

function playOn() {
  const { game, draft } = session;
  if (problemWith(draft) || !game.moves.length) propose(draft);
  else if (!canGoOn(session)) askToRestart(draft, "These changes need a new game. Start one?");
  else if (draft.screenDice && !game.setup.screenDice) byId("ask-dice").showModal();
  else update(resumed(session));
}

function answer(changes) {
  document.querySelector("dialog[open]")?.close();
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
  const { session: saved, damaged, shelved: game } = loadSession();
  session = saved;
  const isKept = game && `The last game is kept under Earlier games. ${shelvedWords(game.setup)[1]}`;
  show(saved, damaged ? DAMAGED : isKept || "");
}

function catchUp() {
  if (isSaved && !document.hidden && isOutdated()) restore();
  else goOn();
}

onTaps({
  "[data-face]": (button) => play({ faces: [Number(button.dataset.face)] }),
  "#throw": throwOnScreen,
  "#stop": () => play({ stop: true }),
  "#next": () => play({ next: true }),
  "[data-drawn]": (button) => play({ drawn: Number(button.dataset.drawn) }),
  "#lots": () => play(screenDraw(now(), session.game.seed)),
  "#undo": () => update(withMoves(session, session.game.moves.slice(0, lastPersonsMove(match, states)))),
  "#pause": () => update({ paused: !session.paused }),
  "#advice": () => update({ advised: !session.advised }),
  "#menu, #again": () => update({ draft: draftOf(session.game.setup) }),
  "#decide": () => play({ longer: true }),
  "#save, #save-result": saveScoresheet,
  "#add": () => changePlayers([...session.draft.players, { name: "", kind: PERSON }]),
  "[data-remove]": (button) => removePlayer(Number(button.dataset.remove)),
  "[data-reopen]": (button) => update(reopened(session, Number(button.dataset.reopen))),
  "#versus": () => propose(againstComputer(session.draft)),
  "#start": () => propose(session.draft),
  "#back": playOn,
  "#cancel": () => update({ draft: null }),
  "#restart": () => answer(started(proposed)),
  "#keep": () => answer(renamed(session)),
  "#screen-dice": () => answer(resumed(session)),
  "#real-dice": () => answer(resumed({ ...session, draft: { ...session.draft, screenDice: false } })),
});
listenToKeys();
byId("setup").addEventListener("input", () => update({ draft: readForm(session.draft) }));
byId("setup").addEventListener("submit", (event) => event.preventDefault());
addEventListener("storage", (event) => event.key === STORAGE_KEY && catchUp());
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", catchUp);

showIf({ play: true });
keepOffline();
restore();
