// Making and finding elements. Text only ever goes in as text, so a name cannot become markup.

export const byId = (id) => document.getElementById(id);
export const faceButton = (face) => document.querySelector(`[data-face="${face}"]`);

/** Sets the text of each element, by its id. A missing text leaves it empty. */
export function write(texts) {
  for (const [id, words] of Object.entries(texts)) byId(id).textContent = words ?? "";
}

/** Shows or hides each element, by its id. */
export function showIf(conditions) {
  for (const [id, isShown] of Object.entries(conditions)) byId(id).hidden = !isShown;
}

/** Attributes and children that are false or missing are left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  const given = (value) => value !== false && value !== undefined;
  for (const [name, value] of Object.entries(attributes)) {
    if (given(value)) made.setAttribute(name, value);
  }
  made.append(...children.filter(given));
  return made;
}

export const paragraphs = (lines) => lines.filter(Boolean).map((words) => element("p", {}, words));

const COLOURS = 6;
export const colourOf = (player) => `colour-${player % COLOURS}`;

/** A player's name in their colour. */
export function nameTag(match, player) {
  return element("span", { class: `name ${colourOf(player)}`, dir: "auto" }, match.names[player]);
}

/** A button that is really disabled would drop the keyboard's focus. */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

export const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";
