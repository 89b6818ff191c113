// Captions, the log, and typing to the referee.

import { $, changed, el, show, style } from "./dom.js";
import { ask, on } from "./link.js";

const SCALES = [1, 0.88, 0.76, 0.66, 0.58, 0.5];
const SIGNS = { refused: "✕ ", asked: "? ", warning: "! " };

let typedAfter = null; // the number of the last caption when a line was last sent
let newest = 0;

export function drawWords(view) {
  drawCaptions(view.captions);
  drawLog(view.match);
  newest = view.captions.at(-1)?.number ?? 0;
  const answers = view.captions.filter(({ mine, number }) => mine && typedAfter !== null && number > typedAfter);
  const first = answers.filter(({ batch }) => batch === answers[0].batch);
  show($("answer"), first.map(({ kind, say }) => (SIGNS[kind] ?? "") + say).join(" "));
  // The box may be at the very bottom of the screen.
  if (changed($("answer"), first[0]?.number) && first.length) requestAnimationFrame(() => $("answer").scrollIntoView({ block: "nearest" }));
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

// Only new ones are added, so that a screen reader reads each once.
function drawCaptions(captions) {
  const box = $("captions");
  if (!changed(box, captions.map(({ number }) => number))) return;
  const shown = new Map([...box.children].map((line) => [Number(line.dataset.number), line]));
  captions.forEach(({ number, batch, say, heard, kind }, index) => {
    if (shown.delete(number)) return;
    const isNews = heard && !captions.slice(0, index).some((other) => other.batch === batch && other.heard);
    const sign = SIGNS[kind] && el("b", "", SIGNS[kind]);
    const line = el("p", kind, isNews && el("q", "", heard), sign, say);
    Object.assign(line.dataset, { number, batch });
    box.append(line);
  });
  for (const line of shown.values()) line.remove();
  showLatest();
}

// All that the last call led to is shown large, and shrunk if it must be: a television cannot
// scroll. If it still does not fit, the colour gives way to the rulings. Then its end is what
// shows, and the box grows for one long line.
function showLatest() {
  const box = $("captions");
  const all = [...box.children];
  const latest = all.filter((line) => line.classList.toggle("latest", line.dataset.batch === all.at(-1).dataset.batch));
  const plain = latest.filter((line) => !line.matches(".sound, .commentary"));
  const fits = (kept) =>
    SCALES.some((scale) => {
      style(box, { "--scale": scale });
      return kept.reduce((sum, line) => sum + line.offsetHeight, 0) <= box.clientHeight;
    });
  style(box, { "min-height": "" });
  for (const line of all) line.classList.remove("unseen");
  if (!fits(latest) && plain.length) {
    for (const line of latest) line.classList.toggle("unseen", !plain.includes(line));
    fits(plain);
  }
  const lines = all.filter((line) => !line.matches(".unseen"));
  if (lines.at(-1)?.offsetHeight > box.clientHeight) style(box, { "min-height": `${lines.at(-1).offsetHeight + 1}px` });
  // A line that the top of the box would cut through is scrolled out of it whole.
  const end = lines.length && lines.at(-1).offsetTop + lines.at(-1).offsetHeight;
  box.scrollTop = lines.find((line) => end - line.offsetTop <= box.clientHeight)?.offsetTop ?? 0;
}

new ResizeObserver(() => requestAnimationFrame(showLatest)).observe($("captions"));

// Before this script has run, sending would load the page anew and lose the line.
on("hello", () => ($("send").disabled = false));
$("type").addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = $("line").value;
  $("line").value = "";
  typedAfter = newest;
  if (line.trim() && !(await ask("type", { line }))) $("line").value ||= line;
});
