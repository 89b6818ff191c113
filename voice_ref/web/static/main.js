// The page: each view from the referee is drawn whole.

import { $, show } from "./dom.js";
import "./ear.js";
import { drawBanner, drawFighters } from "./fighters.js";
import { connect, on } from "./link.js";
import { drawPlan } from "./plan.js";
import { replayed } from "./replay.js";
import { drawSeat } from "./seat.js";
import "./voice.js";
import { drawWords } from "./words.js";

let view, awake;

function draw() {
  const { match } = view;
  const board = replayed(view, draw) ?? match?.board;
  document.body.classList.toggle("no-match", !match);
  show($("house"), match ? [match.house, match.dispute].filter(Boolean).join(" · ") || "The house" : "");
  drawFighters(board);
  drawBanner(board, view);
  drawSeat(view);
  drawWords(view);
  drawPlan(match, board);
}

// The lock is lost whenever the page is hidden, and some browsers give it only after a tap.
async function keepAwake() {
  if (document.hidden || (awake && !awake.released)) return;
  awake = await navigator.wakeLock?.request("screen").catch(() => null);
}

history.replaceState(null, "", "/"); // the token is in a cookie now, and need not be on show
on("view", (latest) => {
  view = latest;
  draw();
});
connect();
for (const event of ["visibilitychange", "click"]) document.addEventListener(event, keepAwake);
keepAwake();
