// Stepping through a finished match, on this page alone.

import { $, button, el } from "./dom.js";
import { get } from "./link.js";
import { note } from "./notices.js";

let open = null; // its frames, and which past match it is, if it is one
let redraw, needed;

// What the live match wants of this seat, if anything.
function needOf({ seat, match, question }) {
  const isWanted = seat?.choices.some(({ slot }) => ["end_turn", "block", "no_block", "yes"].includes(slot));
  return isWanted && `${match.board.step} ${question}`;
}

// The view to show in place of the live one, if a replay is open.
export function replayed(view, draw) {
  const finished = Boolean(view.match?.board.winner);
  redraw = draw;
  const need = needOf(view);
  if ((!finished && !open?.past) || (need && need !== needed)) open = null;
  needed = need;
  $("replay").hidden = !(finished || open);
  $("replay-open").hidden = Boolean(open);
  $("replay-controls").hidden = !open;
  document.body.classList.toggle("replaying", Boolean(open));
  if (!open) return null;
  const { frames, past } = open;
  const step = $("replay-step").valueAsNumber;
  const { board, say } = frames[step];
  $("replay-say").textContent = `Step ${step} of ${frames.length - 1}`;
  $("replay-back").setAttribute("aria-disabled", step === 0);
  $("replay-next").setAttribute("aria-disabled", step === frames.length - 1);
  const about = past ? { house: past.house, dispute: past.dispute, past: past.number } : view.match;
  const log = frames.slice(1, step + 1).map((frame) => frame.say);
  const captions = [{ number: -1 - step, batch: -1 - step, say, kind: "replay" }];
  return { ...view, isReplay: true, draft: null, seat: null, question: "", paused: false, captions, match: { ...about, board, log, refusals: [] } };
}

function go(step) {
  $("replay-step").value = step;
  redraw();
}

async function begin(past) {
  const frames = await get(past ? `/replay?match=${past.number}` : "/replay");
  if (!frames) return note("The replay could not be fetched.");
  open = { frames, past };
  $("replay-step").max = frames.length - 1;
  $("past").replaceChildren();
  go(0);
  $("replay-next").focus();
}

async function listPast() {
  const matches = (await get("/matches")) ?? [];
  const outcome = ({ winners, losers }) => `${winners.join(" and ")} ${losers.length ? `beat ${losers.join(" and ")}` : "had a walk-over"}`;
  const title = (past) => `Match ${past.number}, ${past.date} ${past.time}, ${past.house}: ${outcome(past)}`;
  const items = matches.map((past) => el("li", "", button(title(past), () => begin(past))));
  $("past").replaceChildren(...(items.length ? items : [el("li", "", "No match has been finished yet.")]));
}

$("replay-open").addEventListener("click", () => begin(null));
$("past-open").addEventListener("click", () => listPast().then(() => $("past").scrollIntoView({ block: "nearest" })));
$("replay-close").addEventListener("click", () => {
  open = null;
  redraw();
  $("replay-open").focus();
});
$("replay-step").addEventListener("input", () => redraw());
$("replay-back").addEventListener("click", () => go($("replay-step").valueAsNumber - 1));
$("replay-next").addEventListener("click", () => go($("replay-step").valueAsNumber + 1));
