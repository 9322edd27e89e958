// The page's one changing value, the session, and what each tap does to it.

import { computersMove, isComputersMove, lastPersonsMove, randomDraw, randomThrow } from "./computer.js";
import { csvOf } from "./csv.js";
import { drawPlay } from "./draw_play.js";
import { byId, element, enable } from "./elements.js";
import { drawForm, readForm, revised, showProblem } from "./form.js";
import { allows, finishedRounds, replay } from "./match.js";
import { PERSON, isSameGame, matchOf, problemWith } from "./playbook.js";
import { STORAGE_KEY, loadSession, saveSession, savedText } from "./storage.js";
import { onTaps } from "./taps.js";

const COMPUTER_MS = { turn: 1000, ended: 2000 }; // slow enough for a child to follow
const DAMAGED = "The saved game was damaged. What could be read of it is kept.";
const UNSAVED = "This browser cannot save the game: a reload will lose it.";

let session, match, states; // the last two follow from the session's game
let isSaved, computersTimer;

const now = () => states.at(-1);

function update(changes, notice = "") {
  session = { ...session, ...changes };
  if (changes.game) {
    match = matchOf(session.game.setup);
    states = replay(match, session.game.moves);
  }
  isSaved = saveSession(session);
  draw(isSaved ? notice : UNSAVED);
  letComputerPlay();
}

function draw(notice) {
  const focused = document.activeElement;
  if (byId("notice").textContent !== notice) byId("notice").textContent = notice;
  const changesScreen = byId("setup").hidden !== !session.draft;
  byId("setup").hidden = !session.draft;
  byId("match").hidden = Boolean(session.draft);
  if (changesScreen) scrollTo(0, 0);
  if (session.draft) {
    drawForm(session.draft);
    byId("back").hidden = byId("save").hidden = !session.game;
    byId("start").textContent = session.game ? "New game" : "Start";
    enable(byId("save"), Boolean(session.game) && finishedRounds(now()).length > 0);
  } else {
    drawPlay(session, match, states);
  }
  if (focused !== document.body && !focused.offsetParent) refocus();
}

/** The button that had the keyboard's focus is gone, so it passes to the likeliest one to be wanted. */
function refocus() {
  const shown = ["start", "next", "again", "lots", "throw"].map(byId).find((button) => button.offsetParent);
  shown.focus({ preventScroll: true });
}

function letComputerPlay() {
  clearTimeout(computersTimer);
  if (session.draft || document.hidden || !isComputersMove(match, now())) return;
  computersTimer = setTimeout(() => play(computersMove(match, now(), Math.random)), COMPUTER_MS[now().phase]);
}

function play(move) {
  if (allows(match, now(), move)) update({ game: { ...session.game, moves: [...session.game.moves, move] } });
}

function undo() {
  const kept = lastPersonsMove(match, states);
  if (kept < 0) update({ game: session.previous, previous: null });
  else update({ game: { ...session.game, moves: session.game.moves.slice(0, kept) } });
}

function begin() {
  const previous = session.game?.moves.length ? session.game : session.previous;
  update({ game: { setup: session.draft, moves: [] }, previous, draft: null });
}

/** Back to the game, with any new names and computers. */
function resume() {
  const { setup, moves } = session.game;
  const players = session.draft.players.length === setup.players.length ? session.draft.players : setup.players;
  update({ game: { setup: { ...setup, players }, moves }, draft: null });
}

function leaveForm(forNewGame) {
  const problem = problemWith(session.draft);
  if (problem) return showProblem(problem);
  if (!forNewGame && isSameGame(session.draft, session.game.setup)) return resume();
  const losesNothing = !session.game?.moves.length || (forNewGame && now().phase === "over");
  if (losesNothing) return begin();
  byId("question").textContent = forNewGame ? "Start a new game?" : "These settings need a new game. Start one?";
  byId("ask").showModal();
}

function answer(act) {
  byId("ask").close();
  act();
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
  else letComputerPlay();
}

onTaps({
  "[data-face]": (button) => play({ faces: [Number(button.dataset.face)] }),
  "#throw": () => play(randomThrow(match, now(), Math.random)),
  "#stop": () => play({ stop: true }),
  "#next": () => play({ next: true }),
  "[data-drawn]": (button) => play({ drawn: Number(button.dataset.drawn) }),
  "#lots": () => play(randomDraw(now(), Math.random)),
  "#undo": undo,
  "#advice": () => update({ advised: !session.advised }),
  "#menu, #again": () => update({ draft: session.game.setup }),
  "#save, #save-result": saveScoresheet,
  "#add": () => changePlayers([...session.draft.players, { name: "", kind: PERSON }]),
  "[data-remove]": (button) => removePlayer(Number(button.dataset.remove)),
  "#start": () => leaveForm(true),
  "#back": () => leaveForm(false),
  "#restart": () => answer(begin),
  "#keep": () => answer(resume),
});
byId("setup").addEventListener("input", () => update({ draft: readForm(session.draft) }));
addEventListener("storage", (event) => event.key === STORAGE_KEY && catchUp());
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", catchUp);

byId("play").hidden = false;
restore();
