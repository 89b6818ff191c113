// The evening's score or bracket, the sides in the dispute, and each hit as it lands.

import { $, changed, el } from "./dom.js";
import { ask } from "./link.js";

const HITS = { "[crash]": "Crash!", "[thud]": "Thud!", "[stars]": "★ Bonk! ★", "[crowd roars]": "Roar!", "[bell]": "Ding ding!" };
const SHOWN_FOR = 900; // ms

let seen, timer;

export function drawEvening(view) {
  const board = view.match?.board;
  const sides = (board?.players ?? []).filter(({ side }) => side).map(({ name, side }) => `${name}: ${side}`);
  $("evening").hidden = !(board?.evening || sides.length);
  if (changed($("evening"), [board?.evening, sides])) {
    $("evening-title").textContent = board?.evening?.title ?? "The dispute";
    $("standings").replaceChildren(...(board?.evening ? standings(board.evening) : []), ...sides.map((line) => el("li", "", line)));
  }
  $("next-match").hidden = !(board?.evening?.is_between && board.evening.next.length) || view.seat !== null;
  $("company").hidden = !board || Boolean(board.winner || board.line);
  $("go-home").hidden = !view.seat;
  playHit(view.captions);
}

function standings({ kind, wins, bouts, next, waiting, champions, is_between }) {
  const score = Object.entries(wins).filter(([, count]) => count || kind === "best_of");
  const lines = kind === "tournament" ? bouts.map(({ winners, losers }) => `${winners} beat ${losers}`) : [score.map((pair) => pair.join(" ")).join(" · ")];
  const news = [
    champions.length && `🏆 ${champions.join(" and ")}`,
    kind !== "best_of" && next.length && `${is_between ? "Next" : "Now"}: ${next.join(" v ")}`,
  ];
  return [...news.filter(Boolean).map((line) => el("li", "news", line)), ...[waiting.length && `Waiting: ${waiting.join(", ")}`, ...lines].filter(Boolean).map((line) => el("li", "", line))];
}

function playHit(captions) {
  const hit = captions.findLast(({ kind, number }) => kind === "sound" && number > seen);
  seen = Math.max(seen ?? 0, captions.at(-1)?.number ?? 0);
  if (!hit) return;
  $("hit").replaceChildren(el("b", "", HITS[hit.say]));
  clearTimeout(timer);
  timer = setTimeout(() => $("hit").replaceChildren(), SHOWN_FOR);
}

const type = (line) => ask("type", { line });
$("next-match").addEventListener("click", () => type("next match"));
$("go-home").addEventListener("click", () => type("I have to go home"));
$("company").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = $("newcomer").value.trim();
  if (name) type(`${name} joins`);
  $("newcomer").value = "";
});
