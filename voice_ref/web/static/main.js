// The page: each view from the referee is drawn whole.

import { $, show } from "./dom.js";
import "./ear.js";
import { drawEditor } from "./editor.js";
import { drawEvening } from "./evening.js";
import { drawBanner, drawFighters } from "./fighters.js";
import { drawInvitation } from "./invitation.js";
import { ask, connect, on } from "./link.js";
import { drawPlan } from "./plan.js";
import { replayed } from "./replay.js";
import { drawSeat } from "./seat.js";
import { drawSeating } from "./seating.js";
import { forThisScreen } from "./television.js";
import "./voice.js";
import { drawWords } from "./words.js";

let live, awake;
let tookPart = false;

function draw() {
  const view = forThisScreen(replayed(live, draw) ?? live, draw);
  const { match } = view;
  document.body.classList.toggle("no-match", !match);
  show($("house"), match ? [match.house, match.dispute].filter(Boolean).join(" · ") || "The house" : "");
  drawFighters(match?.board);
  drawBanner(match?.board, view);
  drawSeating(view);
  drawSeat(view);
  drawEditor(view);
  drawWords(view);
  drawEvening(view);
  drawInvitation(live);
  drawPlan(match);
  // A spectator needs none of those controls.
  const takesPart = Boolean(live.seat || !live.match);
  if (takesPart !== tookPart) $("more").open = takesPart;
  tookPart = takesPart;
}

// The lock is lost whenever the page is hidden, and some browsers give it only after a tap.
async function keepAwake() {
  if (document.hidden || (awake && !awake.released)) return;
  awake = await navigator.wakeLock?.request("screen").catch(() => null);
}

history.replaceState(null, "", "/"); // the token is in a cookie now, and need not be on show
on("view", (latest) => {
  live = latest;
  draw();
  keepAwake();
});
connect();
$("set-up").addEventListener("click", () => ask("edit", { what: "open" }));
for (const event of ["visibilitychange", "click"]) document.addEventListener(event, keepAwake);
