// Notices lie over the header, where there is no button to cover, and each can be dismissed.

import { $ } from "./dom.js";

const SHOWN_FOR = 5000; // ms
let timer;

// The same words again stay dismissed.
export function alarm(id, text) {
  const words = $(id).firstElementChild;
  if (words.textContent === text) return;
  words.textContent = text;
  $(id).hidden = !text;
}

export function note(text) {
  alarm("note", text);
  $("note").hidden = !text;
  clearTimeout(timer);
  timer = setTimeout(() => alarm("note", ""), SHOWN_FOR);
}

for (const notice of $("alarms").children) notice.lastElementChild.addEventListener("click", () => (notice.hidden = true));
