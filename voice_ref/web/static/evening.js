// The evening: a series' score, the queue, the bracket, the finale, and each hit as it lands.

import { $, changed, el } from "./dom.js";
import { ask } from "./link.js";

const HITS = { crash: "Crash!", thud: "Thud!", stars: "★ Bonk! ★", crowd: "Roar!", bell: "Ding ding!" };
const SHOWN_FOR = 900; // ms

let seen, timer;

export function drawEvening(view) {
  const { board, verdict, awards } = view.match ?? {};
  const evening = board?.evening;
  const sides = (board?.players ?? []).filter(({ side }) => side).map(({ name, side }) => `${name}: ${side}`);
  $("evening").hidden = !(evening || sides.length);
  if (changed($("evening"), [evening, sides])) {
    $("evening-title").textContent = evening?.title ?? "The dispute";
    $("standings").replaceChildren(...(evening ? standings(evening) : []), ...sides.map((line) => el("p", "", line)));
  }
  const staged = view.isReplay || !evening ? [] : evening.is_over ? finale(evening, verdict, awards) : evening.is_between && evening.bracket ? standings(evening) : [];
  $("stage").hidden = !staged.length;
  if (changed($("stage"), staged.map((part) => part.outerHTML))) $("stage").replaceChildren(...staged);
  $("next-match").hidden = !(evening?.is_between && evening.next.length) || view.seat !== null;
  $("company").hidden = !board || Boolean(board.line && !evening?.waiting.length) || Boolean(evening?.is_over);
  $("go-home").hidden = !view.seat;
  playHit(view.captions);
}

function standings({ kind, wins, next, waiting, is_between, bracket }) {
  const colours = Object.keys(wins);
  const news = kind !== "best_of" && next.length > 0 && el("p", "news", `${is_between ? "Next" : "Now"}: ${next.join(" v ")}`);
  if (bracket) return [news, el("div", "bracket", branch(bracket, colours, next))].filter(Boolean);
  const score = Object.entries(wins).filter(([, count]) => count || kind === "best_of");
  const counts = score.map(([name, count]) => el("li", `p${colours.indexOf(name)}`, name, " ", el("b", "", String(count))));
  const queue = waiting.length > 0 && el("ol", "queue", ...waiting.map((name) => el("li", "", name)));
  return [news, counts.length > 0 && el("ul", "score", ...counts), queue && el("p", "", "Waiting to play"), queue].filter(Boolean);
}

// The two who met, or will, and to their right who won.
function branch({ name, from }, colours, next, winner = name) {
  const isNext = !name && from.every((one) => next.includes(one.name));
  const state = !name ? (isNext ? "open next" : "open") : winner && winner !== name ? "beaten" : "";
  const earlier = from.length > 0 && el("div", "pair", ...from.map((one) => branch(one, colours, next, name)));
  return el("div", "branch", earlier, el("span", `place p${colours.indexOf(name)} ${state}`, name || "?"));
}

function finale({ champions, is_tie }, verdict, awards) {
  const title = !champions.length ? "No champion tonight" : is_tie ? "A tie" : champions.length > 1 ? "Tonight’s champions" : "Tonight’s champion";
  const given = el("ul", "awards", ...(awards ?? []).map((award) => el("li", "", award)));
  return [el("p", "title", title), el("p", "champion", champions.join(" and ")), verdict && el("p", "verdict", verdict), awards?.length && given].filter(Boolean);
}

function playHit(captions) {
  const hit = captions.findLast(({ sound, number }) => sound && number > seen);
  seen = Math.max(seen ?? 0, captions.at(-1)?.number ?? 0);
  if (!hit) return;
  $("hit").replaceChildren(el("b", "", HITS[hit.sound]));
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
