// The keyboard: its keys, and where its focus goes.

import { byId, faceButton, isEnabled } from "./elements.js";

const WAYS_ON = ["again", "next", "lots", "pause", "throw", "stop", "faces"]; // the likeliest to be wanted first

const isUsable = (control) => Boolean(control.offsetParent) && isEnabled(control);

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    const { key, repeat, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === "Enter" && repeat) return event.preventDefault(); // it would press each button that gets the focus
    if (key === "Enter" && target.matches("input")) return leaveField(event);
    const face = /^[1-9]$/.test(key) && faceButton(key);
    if (!face || repeat || !isUsable(face)) return;
    focusInView(byId("faces")); // from where the focus follows the play
    face.click();
  });
}

/** Enter leads from name to name, and from there to the button that starts. */
function leaveField(event) {
  event.preventDefault();
  const nextName = event.target.closest(".player")?.nextElementSibling?.querySelector("input");
  (nextName ?? byId("start")).focus();
}

/**
 * Moves the focus on with the play, unless what had it can still be used. The row of faces only holds it until
 * there is something to press.
 */
export function followPlay(focused) {
  if (focused !== document.body && focused !== byId("faces") && isUsable(focused)) return;
  const wayOn = WAYS_ON.map(byId).find(isUsable);
  if (wayOn) focusInView(wayOn);
}

/** Android scrolls to whatever takes the focus, even if told not to. That would pull a reader away from the sheet. */
export function focusInView(control) {
  const { top, bottom } = control.getBoundingClientRect();
  if (top >= 0 && bottom <= innerHeight) control.focus({ preventScroll: true });
}
