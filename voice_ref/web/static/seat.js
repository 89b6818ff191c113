// Taking a seat, and its hand, buttons and settings.
//
// Every kind of button has a slot of its own, where it stays whether it can be pressed or not.

import { $, button, changed, el } from "./dom.js";
import { ask } from "./link.js";

// In ms.
const SAME_TAP = 1000; // after a play, in which another press is the second half of a double tap
const TOO_NEW = 450; // for which a button that has just changed cannot have been aimed at
const BUZZ = { turn: [200], attacked: [90, 60, 90, 60, 300] };

let seat, last, timer;
let opened = []; // the groups of choices that have been opened, the latest last
let steadyAt = 0;
const shown = new Map(); // of each slot: its button, what it does, and when it can be pressed

export function drawSeat(view) {
  seat = view.seat;
  const focused = ["seat", "free", "stand"].some((id) => $(id).contains(document.activeElement));
  document.body.classList.toggle("seated", Boolean(seat));
  $("seat").hidden = $("settings").hidden = !seat;
  $("free").hidden = Boolean(seat) || !view.free.length;
  if (changed($("free"), view.free)) {
    $("free-seats").replaceChildren(...view.free.map((player) => button(player, () => ask("sit", { player }))));
  }
  if (changed($("notices"), view.notices)) $("notices").replaceChildren(...view.notices.map((text) => el("li", "", text)));
  $("hand").hidden = !seat?.hand;
  if (changed($("hand"), seat?.cards)) $("hand").replaceChildren(...(seat?.cards ?? []).map(card));
  drawSwitches();
  if (changed($("seat"), seat && [seat.name, seat.offer])) {
    opened = [];
    drawChoices(focused);
  }
  buzz(view.match?.board);
}

function card({ name, card, does }) {
  const picture = el("img");
  Object.assign(picture, { src: `/picture?${new URLSearchParams({ card })}`, alt: "" });
  return el("li", "", picture, el("b", "", name), el("span", "", does));
}

function drawSwitches() {
  const switches = seat?.switches ?? [];
  if (changed($("switches"), switches.map(({ setting }) => setting))) {
    const make = ({ setting, label }) => {
      const one = button(label, () => ask("switch", { setting, on: one.ariaChecked !== "true" }));
      one.setAttribute("role", "switch");
      return one;
    };
    $("switches").replaceChildren(...switches.map(make));
  }
  switches.forEach(({ on }, index) => $("switches").children[index].setAttribute("aria-checked", on));
}

const withPaths = (choices, above = []) => choices.map((choice, index) => ({ ...choice, path: [...above, index] }));

// Each place on the page, with the choice that is there now, if there is one.
function places() {
  const group = opened.at(-1);
  if (group) {
    const back = { label: "Back", kind: "quiet", choices: [], cards: [], isBack: true };
    return [...group.inner, back].map((choice, index) => ({ slot: `${opened.length} ${index}`, choice }));
  }
  const choices = withPaths(seat.choices);
  return seat.slots.map(({ slot, label }) => {
    const inner = choices.filter((choice) => choice.slot === slot);
    const cards = [...new Set(inner.flatMap((choice) => choice.cards))];
    return { slot, label, choice: inner.length > 1 ? { label, kind: "play", choices: inner, inner, cards } : inner[0] };
  });
}

function drawChoices(focus) {
  const wanted = seat ? places() : [];
  for (const slot of shown.keys()) if (!wanted.some((place) => place.slot === slot)) shown.delete(slot);
  const buttons = wanted.map(drawPlace);
  if (buttons.some((one, index) => $("choices").children[index] !== one) || !buttons.length || $("choices").children.length !== buttons.length) {
    $("choices").replaceChildren(...buttons);
  }
  $("choices").className = opened.length ? "opened" : "";
  $("seat-title").textContent = seat ? opened.map(({ label }) => label).join(": ") || `${seat.name}’s seat` : "";
  steady();
  // Not on a button, where a second Enter would play it.
  if (focus) $("seat-title").focus({ preventScroll: true });
}

function drawPlace({ slot, label, choice }) {
  if (!shown.has(slot)) shown.set(slot, newPlace());
  const place = shown.get(slot);
  const meaning = JSON.stringify(choice && [choice.label, choice.cards]);
  if (place.meaning !== meaning) place.readyAt = performance.now() + TOO_NEW;
  Object.assign(place, { choice, meaning, offer: seat.offer });
  const spends = choice?.cards.length ? `${choice.cards.join(" or ")} card` : "";
  place.button.className = `${slot} ${!choice ? "" : choice.choices.length ? "more" : choice.kind}`;
  place.button.replaceChildren(el("span", "", choice?.label ?? label), ...(spends ? [el("small", "", spends)] : []));
  place.button.setAttribute("aria-label", choice?.label ?? (label || "Nothing"));
  place.button.title = spends && `Spends the ${spends}`;
  place.button.disabled = !choice;
  return place.button;
}

// A press counts only for what was showing when the finger came down.
function newPlace() {
  const place = { button: el("button") };
  place.button.addEventListener("pointerdown", () => (place.aim = isReady(place) ? place.meaning : "nothing"));
  place.button.addEventListener("pointercancel", () => (place.aim = undefined));
  place.button.addEventListener("click", ({ detail }) => {
    const isAimed = !detail || (place.aim ?? place.meaning) === place.meaning;
    place.aim = undefined;
    if (isAimed && isReady(place)) press(place);
  });
  return place;
}

const isReady = (place) => performance.now() >= Math.max(steadyAt, place.readyAt);

function steady() {
  clearTimeout(timer);
  for (const place of shown.values()) place.button.setAttribute("aria-disabled", !place.choice || !isReady(place));
  if (![...shown.values()].every(isReady)) timer = setTimeout(steady, 50);
}

function press({ choice, offer }) {
  if (choice.isBack) opened.pop();
  else if (choice.choices.length) opened.push({ ...choice, inner: choice.inner ?? withPaths(choice.choices, choice.path) });
  else {
    steadyAt = performance.now() + SAME_TAP;
    ask("press", { offer, path: choice.path });
    return steady();
  }
  drawChoices(true);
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
