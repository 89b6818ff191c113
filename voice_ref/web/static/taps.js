// Every tap on a button is taken, or refused with a reason.

import { note } from "./notices.js";

const DOUBLE = 450; // ms, within which a tap on the same spot is the second half of one
const SAME_SPOT = 24; // px
const TOO_NEW = 350; // ms, for which a button that the referee has just put there cannot have been aimed at

let last = { at: -Infinity };

// For a button that takes the place of another, through no tap on this page.
export const markAsNew = (button) => (button.newAt = performance.now());

function whyNot(button, { clientX: x, clientY: y, timeStamp: at }) {
  const isNear = Math.hypot(x - last.x, y - last.y) < SAME_SPOT;
  if (at - last.at < DOUBLE && isNear && !("repeats" in button.dataset)) return "That was a double tap, so it counted once.";
  if (at - button.newAt < TOO_NEW) return "That button has only just appeared. Tap it again.";
  last = { x, y, at };
  return "";
}

function guard(event) {
  const button = event.target.closest("button");
  const why = button && ((event.detail && whyNot(button, event)) || button.dataset.whyNot);
  if (!why) return;
  event.preventDefault();
  event.stopPropagation();
  note(why);
}

// Unlike a disabled button, it can say why it does nothing.
export function refusing(button, why) {
  button.setAttribute("aria-disabled", Boolean(why));
  button.dataset.whyNot = why || "";
  return button;
}

document.addEventListener("click", guard, true);
