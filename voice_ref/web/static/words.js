// Captions, the log, and typing to the referee.

import { $, changed, el } from "./dom.js";
import { ask } from "./link.js";

const LONG = 110; // letters
const SIGNS = { refused: "✕ ", asked: "? ", warning: "! " };

export function drawWords(view) {
  drawCaptions(view.captions);
  const log = view.match?.log ?? [];
  if (changed($("log"), log)) {
    $("log").start = view.match?.board.step ?? 0;
    $("log").replaceChildren(...log.map((line) => el("li", "", line)).reverse());
  }
}

// Only new ones are added, so that a screen reader reads each once.
function drawCaptions(captions) {
  const box = $("captions");
  if (!changed(box, captions.map(({ number }) => number))) return;
  const shown = new Map([...box.children].map((line) => [Number(line.dataset.number), line]));
  for (const { number, say, heard, kind } of captions) {
    if (shown.delete(number)) continue;
    const sign = SIGNS[kind] && el("b", "", SIGNS[kind]);
    const line = el("p", say.length > LONG ? "long" : "", heard && el("q", "", heard), sign, say);
    line.dataset.number = number;
    box.append(line);
  }
  for (const line of shown.values()) line.remove();
  showLatest();
}

function showLatest() {
  $("captions").scrollTop = $("captions").lastChild?.offsetTop ?? 0;
}

new ResizeObserver(showLatest).observe($("captions"));

$("type").addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = $("line").value;
  $("line").value = "";
  if (line.trim() && !(await ask("type", { line }))) $("line").value ||= line;
});
