// Captions, the log, and typing to the referee.

import { $, changed, el, style } from "./dom.js";
import { ask, on } from "./link.js";

const SCALES = [1, 0.88, 0.76, 0.66, 0.58];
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
  for (const { number, batch, say, heard, kind } of captions) {
    if (shown.delete(number)) continue;
    const sign = SIGNS[kind] && el("b", "", SIGNS[kind]);
    const line = el("p", "", heard && el("q", "", heard), sign, say);
    Object.assign(line.dataset, { number, batch });
    box.append(line);
  }
  for (const line of shown.values()) line.remove();
  showLatest();
}

// All that the last call led to is shown large, and shrunk if it must be: a television cannot scroll.
function showLatest() {
  const box = $("captions");
  const lines = [...box.children];
  const latest = lines.filter((line) => line.classList.toggle("latest", line.dataset.batch === lines.at(-1).dataset.batch));
  for (const scale of SCALES) {
    style(box, { "--scale": scale });
    if (latest.reduce((sum, line) => sum + line.offsetHeight, 0) <= box.clientHeight) break;
  }
  // A line that the top of the box would cut through is scrolled out of it whole.
  const end = lines.length && lines.at(-1).offsetTop + lines.at(-1).offsetHeight;
  box.scrollTop = lines.find((line) => line === latest[0] || end - line.offsetTop <= box.clientHeight)?.offsetTop ?? 0;
}

new ResizeObserver(showLatest).observe($("captions"));

// Before this script has run, sending would load the page anew and lose the line.
on("hello", () => ($("send").disabled = false));
$("type").addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = $("line").value;
  $("line").value = "";
  if (line.trim() && !(await ask("type", { line }))) $("line").value ||= line;
});
