// The form that sets up a match: a draft goes in, and a draft comes out.

import { byId, colourOf, element, enable, paragraphs, showIf, write } from "./elements.js";
import { matchAt, replay } from "./match.js";
import { playbook } from "./playbook.js";
import { isOffered, matchOf, namesOf, revised } from "./setup.js";
import { gameWords, howWords, shelvedWords } from "./words.js";

export function drawForm(draft) {
  const rows = byId("players");
  // Rows are kept, so that typing is not disturbed.
  while (rows.children.length > draft.players.length) rows.lastChild.remove();
  while (rows.children.length < draft.players.length) rows.append(playerRow(rows.children.length));
  const unnamed = namesOf({ players: draft.players.map(({ kind }) => ({ name: "", kind })) });
  draft.players.forEach(({ name, kind }, player) => {
    const input = byId(`name-${player}`);
    if (input.value !== name) input.value = name;
    input.placeholder = unnamed[player];
    byId(`kind-${player}`).value = kind;
  });
  byId("target").value = draft.target;
  const chosen = { ...draft, dice: draft.screenDice ? "screen" : "real" };
  for (const radio of document.querySelectorAll("[type=radio]")) radio.checked = radio.value === chosen[radio.name];
  if (Number(byId("length").value) !== draft.length) byId("length").value = draft.length;
  for (const button of rows.querySelectorAll("button")) enable(button, draft.players.length > playbook.fewestPlayers);
  enable(byId("add"), draft.players.length < playbook.mostPlayers);
  showIf({ versus: playbook.mostPlayers > 1 });
  const match = matchOf(draft);
  byId("how").replaceChildren(...paragraphs(howWords(match)));
  write({ "house-rules": match.words, problem: "" });
}

function playerRow(player) {
  const row = byId("player-row").content.firstElementChild.cloneNode(true);
  const [name, kind, remove] = row.querySelectorAll("input, select, button");
  row.classList.add(colourOf(player));
  name.id = `name-${player}`;
  kind.id = `kind-${player}`;
  remove.dataset.remove = player;
  name.setAttribute("aria-label", `Name of player ${player + 1}`);
  kind.setAttribute("aria-label", `Who plays as player ${player + 1}`);
  remove.setAttribute("aria-label", `Remove player ${player + 1}`);
  return row;
}

export function drawEarlier(games) {
  showIf({ earlier: games.length });
  write({ "earlier-count": games.length });
  byId("games").replaceChildren(...games.map(earlierGame));
}

function earlierGame({ setup, moves, begunAt }, index) {
  const date = begunAt !== null && new Date(begunAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const lines = ([first, second]) => [first, element("small", {}, second), date && element("small", {}, date)];
  if (!isOffered(setup)) return element("div", {}, ...lines(shelvedWords(setup)));
  const match = matchOf(setup);
  const state = replay(match, moves).at(-1);
  const words = gameWords(matchAt(match, state), state);
  return element("button", { type: "button", "data-reopen": index }, ...lines(words));
}

/** The draft as the form now has it. */
export function readForm(draft) {
  const chosen = (name) => new FormData(byId("setup")).get(name);
  return revised(draft, {
    players: draft.players.map(({ place }, player) => ({
      name: byId(`name-${player}`).value,
      kind: byId(`kind-${player}`).value,
      place,
    })),
    target: Number(byId("target").value),
    scoring: chosen("scoring"),
    ending: chosen("ending"),
    length: Number(byId("length").value) || 0,
    screenDice: chosen("dice") === "screen",
  });
}

export function showProblem({ field, words }) {
  write({ problem: words });
  byId(field).focus();
}
