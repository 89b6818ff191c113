// Captions, the log, and typing to the referee.

import { $, changed, el, show, style } from "./dom.js";
import { ask, on } from "./link.js";

const SCALES = [1, 0.88, 0.76, 0.66, 0.58, 0.5, 0.42];
const SIGNS = { refused: "✕ ", asked: "? ", warning: "! " };

let typedAfter = null; // the number of the last caption when a line was last sent
let newest = 0;
let isAwaited = false;

export function drawWords(view) {
  drawCaptions(view.captions);
  drawLog(view.match);
  newest = view.captions.at(-1)?.number ?? 0;
  const answers = view.captions.filter(({ mine, number }) => mine && typedAfter !== null && number > typedAfter);
  const first = answers.filter(({ batch }) => batch === answers[0].batch);
  if (first.length && isAwaited) show($("answer"), first.map(({ kind, say }) => (SIGNS[kind] ?? "") + say).join(" "));
  // The box may be at the very bottom of the screen. Only an answer to this line moves the page.
  if (!first.length || !isAwaited) return;
  isAwaited = false;
  requestAnimationFrame(() => $("answer").scrollIntoView({ block: "nearest" }));
}

function drawLog(match) {
  const [log, refusals] = [match?.log ?? [], match?.refusals ?? []];
  if (!changed($("log"), [log, refusals])) return;
  const first = (match?.board.step ?? 0) - log.length;
  const refused = (step) => refusals.filter(([after]) => after === step).map(([, say]) => el("li", "refused", say));
  const lines = log.flatMap((line, index) => [Object.assign(el("li", "", line), { value: first + index + 1 }), ...refused(first + index + 1)]);
  $("log").replaceChildren(...[...refused(first), ...lines].reverse());
  style($("log"), { "--digits": String(first + log.length).length });
}

// A paragraph for all that one call led to. Only new ones are added, so that a screen reader
// reads each once.
function drawCaptions(captions) {
  const box = $("captions");
  if (!changed(box, captions.map(({ number }) => number))) return;
  const shown = new Map([...box.children].map((line) => [Number(line.dataset.batch), line]));
  for (const batch of new Set(captions.map((caption) => caption.batch))) {
    if (shown.delete(batch)) continue;
    const own = captions.filter((caption) => caption.batch === batch);
    const heard = own.find((caption) => caption.heard)?.heard;
    const parts = own.map(({ kind, say }) => el("span", kind, SIGNS[kind] && el("b", "", SIGNS[kind]), `${say} `));
    const line = el("p", "", heard && el("q", "", heard), ...parts);
    line.dataset.batch = batch;
    box.append(line);
  }
  for (const line of shown.values()) line.remove();
  showLatest();
}

// The latest is large, and shrinks until it fits, since a television cannot scroll.
function showLatest() {
  const [box, latest] = [$("captions"), $("captions").lastElementChild];
  for (const line of box.children) line.classList.toggle("latest", line === latest);
  if (!latest) return;
  for (const scale of SCALES) {
    style(box, { "--scale": scale });
    if (latest.offsetHeight <= box.clientHeight) break;
  }
  // A line that the top of the box would cut through is scrolled out of it whole.
  const end = latest.offsetTop + latest.offsetHeight;
  box.scrollTop = ([...box.children].find((line) => end - line.offsetTop <= box.clientHeight) ?? latest).offsetTop;
}

new ResizeObserver(() => requestAnimationFrame(showLatest)).observe($("captions"));

// Before this script has run, sending would load the page anew and lose the line.
on("hello", () => ($("send").disabled = false));
$("type").addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = $("line").value;
  $("line").value = "";
  [typedAfter, isAwaited] = [newest, Boolean(line.trim())];
  if (line.trim() && !(await ask("type", { line }))) $("line").value ||= line;
});
