// Taking a seat and leaving it, its settings, and its vibrations.

import { $, button, changed, el } from "./dom.js";
import { ask } from "./link.js";

const BUZZ = { turn: [200], attacked: [90, 60, 90, 60, 300] }; // ms

let last;

export function drawSeating({ seat, free, notices, match }) {
  document.body.classList.toggle("seated", Boolean(seat));
  $("settings").hidden = !seat;
  $("free").hidden = Boolean(seat) || !free.length;
  if (changed($("free"), free)) $("free-seats").replaceChildren(...free.map((player) => button(player, () => ask("sit", { player }))));
  if (changed($("notices"), notices)) $("notices").replaceChildren(...notices.map((text) => el("li", "", text)));
  drawSwitches(seat);
  buzz(seat, match?.board);
}

function drawSwitches(seat) {
  const switches = seat?.switches ?? [];
  if (changed($("switches"), switches.map(({ setting }) => setting))) {
    const make = ({ setting, label }) => {
      const one = button(label, () => ask("switch", { setting, on: one.getAttribute("aria-checked") !== "true" }));
      one.setAttribute("role", "switch");
      return one;
    };
    $("switches").replaceChildren(...switches.map(make));
  }
  switches.forEach(({ on }, index) => $("switches").children[index].setAttribute("aria-checked", on));
}

function buzz(seat, board) {
  const before = last;
  last = board;
  if (!(seat && board && before) || board.winner) return;
  const again = board.step > before.step && board.force >= before.force;
  const attacked = board.attacked === seat.name && board.force > 0 && (before.attacked !== seat.name || again);
  const turn = board.turn === seat.name && before.turn !== seat.name;
  if (attacked || turn) navigator.vibrate?.(BUZZ[attacked ? "attacked" : "turn"]);
}

$("stand").addEventListener("click", () => ask("sit", { player: null }));
