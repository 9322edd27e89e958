// The form that sets up a match: a draft goes in, and a draft comes out.

import { byId, colourOf, enable } from "./elements.js";
import { matchOf, namesOf, playbook, usualLength } from "./playbook.js";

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
  for (const radio of byId("setup").querySelectorAll("[type=radio]")) radio.checked = radio.value === draft[radio.name];
  if (Number(byId("length").value) !== draft.length) byId("length").value = draft.length;
  for (const button of rows.querySelectorAll("button")) enable(button, draft.players.length > playbook.fewestPlayers);
  enable(byId("add"), draft.players.length < playbook.mostPlayers);
  byId("house-rules").textContent = matchOf(draft).words;
  byId("problem").textContent = "";
}

function playerRow(player) {
  const row = byId("player-row").content.firstElementChild.cloneNode(true);
  const [name, kind, remove] = row.children;
  Object.assign(name, { id: `name-${player}`, className: colourOf(player), ariaLabel: `Name of player ${player + 1}` });
  Object.assign(kind, { id: `kind-${player}`, ariaLabel: `Who plays as player ${player + 1}` });
  remove.ariaLabel = `Remove player ${player + 1}`;
  remove.dataset.remove = player;
  return row;
}

/** The draft as the form now has it. */
export function readForm(draft) {
  const chosen = (name) => new FormData(byId("setup")).get(name);
  return revised(draft, {
    players: draft.players.map((_, player) => ({
      name: byId(`name-${player}`).value,
      kind: byId(`kind-${player}`).value,
    })),
    target: Number(byId("target").value),
    scoring: chosen("scoring"),
    ending: chosen("ending"),
    length: Number(byId("length").value) || 0,
  });
}

/** A length that nobody chose follows the rest of the setup, and rounds never pass for a score. */
export function revised(draft, changes) {
  const changed = { ...draft, ...changes };
  const follows = changed.length === draft.length && draft.length === usualLength(draft);
  return follows || changed.ending !== draft.ending ? { ...changed, length: usualLength(changed) } : changed;
}

export function showProblem({ field, words }) {
  byId("problem").textContent = words;
  byId(field).focus();
}
