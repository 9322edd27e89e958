// Taps on buttons, without those that nobody meant.

import { isEnabled } from "./elements.js";

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

let lastTap = null;

/**
 * Calls the action of the first selector that fits a tapped button. The second tap of a double tap is dropped,
 * whatever has come to lie under the finger, unless that is the same button and it is marked as one to repeat: two
 * dice may well show the same face.
 */
export function onTaps(actions) {
  document.addEventListener("click", (event) => {
    if (isEcho(event)) return event.preventDefault();
    const button = event.target.closest("button");
    const selector = Object.keys(actions).find((each) => button?.matches(each));
    if (!selector || !isEnabled(button)) return;
    if (event.detail) lastTap = { button, timeStamp: event.timeStamp, x: event.clientX, y: event.clientY };
    actions[selector](button);
  });
  // A list opens, and a field takes the focus, before there is a click.
  document.addEventListener("mousedown", (event) => isEcho(event) && event.preventDefault());
}

function isEcho({ detail, timeStamp, clientX, clientY, target }) {
  if (!detail || !lastTap) return false; // the keyboard gives no detail
  const repeats = target.closest("[data-repeats]") === lastTap.button;
  const isNear = Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < FINGER_PX;
  return timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && isNear && !repeats;
}
