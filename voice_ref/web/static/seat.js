// Taking a seat, and its hand and buttons.

import { $, button, changed, el } from "./dom.js";
import { ask } from "./link.js";

const STEADY = 350; // ms after a press in which another is the same tap, landing on new buttons
const BUZZ = { turn: [200], attacked: [90, 60, 90, 60, 300] };

let seat, last;
let path = [];
let steadyAt = 0;

export function drawSeat(view) {
  seat = view.seat;
  const focused = ["seat", "free", "stand"].some((id) => $(id).contains(document.activeElement));
  document.body.classList.toggle("seated", Boolean(seat));
  $("seat").hidden = $("stand").hidden = !seat;
  $("free").hidden = Boolean(seat) || !view.free.length;
  if (changed($("free"), view.free)) {
    $("free-seats").replaceChildren(...view.free.map((player) => button(player, () => ask("sit", { player }))));
  }
  if (changed($("seat"), seat)) {
    path = [];
    $("hand").hidden = !seat?.hand?.length;
    $("hand").replaceChildren(...(seat?.hand ?? []).map((card) => el("li", "", card)));
    drawChoices(focused);
  }
  buzz(view.match?.board);
}

function drawChoices(focus) {
  if (!seat) return $("choices").replaceChildren();
  const opened = path.reduce((above, index) => [...above, (above.at(-1) ?? seat).choices[index]], []);
  const buttons = (opened.at(-1) ?? seat).choices.map((choice, index) =>
    button(choice.label, () => press(choice, index), choice.choices.length ? "more" : choice.kind),
  );
  if (path.length) buttons.push(button("Back", () => open(path.slice(0, -1)), "quiet"));
  $("seat-title").textContent = opened.map(({ label }) => label).join(": ") || `${seat.name}’s seat`;
  $("choices").replaceChildren(...(buttons.length ? buttons : [el("p", "", "Nothing to play just now.")]));
  steady();
  // Not on a button, where a second Enter would play it.
  if (focus) $("seat-title").focus({ preventScroll: true });
}

function steady() {
  const waiting = performance.now() < steadyAt;
  for (const one of $("choices").querySelectorAll("button")) one.setAttribute("aria-disabled", waiting);
  if (waiting) setTimeout(steady, steadyAt - performance.now());
}

function open(to) {
  path = to;
  drawChoices(true);
}

function press(choice, index) {
  if (performance.now() < steadyAt) return;
  steadyAt = performance.now() + STEADY;
  if (choice.choices.length) return open([...path, index]);
  steady();
  ask("press", { offer: seat.offer, path: [...path, index] });
}

function buzz(board) {
  const before = last;
  last = board;
  if (!(seat && board && before) || board.winner) return;
  const again = board.step > before.step && board.force >= before.force;
  const attacked = board.attacked === seat.name && board.force > 0 && (before.attacked !== seat.name || again);
  const turn = board.turn === seat.name && before.turn !== seat.name;
  if (attacked || turn) navigator.vibrate?.(BUZZ[attacked ? "attacked" : "turn"]);
}

$("stand").addEventListener("click", () => ask("sit", { player: null }));
