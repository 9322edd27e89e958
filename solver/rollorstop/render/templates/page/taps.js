// Taps on buttons, without those that nobody meant.

import { isEnabled } from "./elements.js";

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

let lastTap = null;

/**
 * Calls the action of the first selector that fits a tapped button. The second tap of a double tap is dropped,
 * unless it is on the same button and that is marked as one to repeat: two dice may well show the same face.
 */
export function onTaps(actions) {
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const selector = Object.keys(actions).find((each) => button?.matches(each));
    if (!selector) return;
    event.preventDefault();
    if (isEnabled(button) && !isEcho(event, button)) actions[selector](button);
  });
  // A key that is held down would press each button that gets the focus.
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

function isEcho({ detail, timeStamp, clientX, clientY }, button) {
  if (!detail) return false; // the keyboard
  const soon = lastTap && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  const near = soon && Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < FINGER_PX;
  if (near && !(button === lastTap.button && "repeats" in button.dataset)) return true;
  lastTap = { button, timeStamp, clientX, clientY };
  return false;
}
