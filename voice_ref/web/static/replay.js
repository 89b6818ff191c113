// Stepping through a finished match, on this page alone.

import { $ } from "./dom.js";
import { get, note } from "./link.js";

let frames = null;
let redraw;

// The board to show in place of the live one, if a replay is open.
export function replayed(view, draw) {
  const finished = Boolean(view.match?.board.winner);
  redraw = draw;
  if (!finished) frames = null;
  $("replay").hidden = !finished;
  $("replay-open").hidden = Boolean(frames);
  $("replay-controls").hidden = !frames;
  document.body.classList.toggle("replaying", Boolean(frames));
  if (!frames) return null;
  const step = $("replay-step").valueAsNumber;
  $("replay-say").textContent = `Step ${step} of ${frames.length - 1}. ${frames[step].say}`;
  return frames[step].board;
}

function go(step) {
  $("replay-step").value = step;
  redraw();
}

$("replay-open").addEventListener("click", async () => {
  frames = await get("/replay");
  if (!frames) return note("The replay could not be fetched.");
  $("replay-step").max = frames.length - 1;
  go(0);
  $("replay-next").focus({ preventScroll: true });
});
$("replay-close").addEventListener("click", () => {
  frames = null;
  redraw();
  $("replay-open").focus();
});
$("replay-step").addEventListener("input", () => redraw());
$("replay-back").addEventListener("click", () => go($("replay-step").valueAsNumber - 1));
$("replay-next").addEventListener("click", () => go($("replay-step").valueAsNumber + 1));
