// A seat: the open question with its answers, the cards, and the plays of the card that is chosen.

import { $, button, changed, el } from "./dom.js";
import { ask } from "./link.js";
import { markAsNew, refusing } from "./taps.js";

const ANSWERS = ["block", "no_block", "yes", "no", "other"];
const IN_THE_BAR = ["undo", "end_turn"];
const WITH_NO_CARD = ["weapon_grip", "redraw", "redo"];
const UNKNOWN = { room: ["Another room…", "A room next to yours"], object: ["Another object…", "An object in your room"] };
const ROW = 3.05; // rem, with its gap

let seat, view;
let card = null; // the place in the hand of the one that is chosen
let opened = []; // groups of choices, the latest last
let first = 0; // of the choices that are shown, where they do not all fit
let teaching = null;

export function drawSeat(latest) {
  [view, seat] = [latest, latest.seat];
  $("seat").hidden = !seat;
  const isFocused = ["seat", "free", "stand", "answers"].some((id) => $(id).contains(document.activeElement));
  const choices = withPaths(seat?.choices ?? []);
  drawQuestion(choices.filter(({ slot }) => ANSWERS.includes(slot)));
  if (!seat) browse(false);
  if (changed($("seat"), seat && [seat.name, seat.offer, seat.hint]) && seat) {
    [card, opened, first, teaching] = [null, [], 0, null];
    $("seat-title").textContent = `${seat.name}’s seat`;
    drawBar(choices);
    drawPlays(isFocused);
  }
}

const withPaths = (choices, above = [], from = 0) => choices.map((choice, index) => ({ ...choice, path: [...above, from + index] }));
const isMine = () => view.match.board.turn === seat.name && !view.match.board.over && !view.match.board.waiting;

function drawQuestion(answers) {
  const board = view.match?.board;
  const slots = answers.map(({ slot }) => slot);
  let question = view.draft?.question ?? view.question;
  if (answers.length) question ||= board.over ? "Play again?" : board.waiting ? "Block or no block?" : slots.includes("block") ? "You can still Block." : "Your answer?";
  if ($("question").textContent !== question) $("question").textContent = question;
  if (!changed($("answers"), [answers, seat?.offer])) return;
  const before = [...$("answers").children].map((one) => one.textContent);
  $("answers").replaceChildren(...answers.map(choiceButton));
  [...$("answers").children].forEach((one, at) => before[at] && before[at] !== one.textContent && markAsNew(one));
}

// The same three stay in their places.
function drawBar(choices) {
  const [undo, end] = IN_THE_BAR.map((slot) => choices.find((choice) => choice.slot === slot));
  const fixed = (choice, label, why) => (choice ? choiceButton({ ...choice, label }) : refusing(button(label, () => {}), why));
  const more = button("Board", () => browse(!document.body.classList.contains("browsing")), "quiet browse");
  more.setAttribute("aria-pressed", document.body.classList.contains("browsing"));
  const whyNoEnd = view.match.board.waiting ? "An attack is waiting for its answer." : "It’s not your turn.";
  $("bar").replaceChildren(more, fixed(undo, "Undo", "You have nothing to take back."), fixed(end, "End turn", whyNoEnd));
}

function browse(on) {
  document.body.classList.toggle("browsing", on);
  $("bar").firstChild?.setAttribute("aria-pressed", on);
  if (!on && seat) drawPlays(false);
}

const withCards = () => (seat.cards.every(({ why_not }) => why_not) ? "No card can be played here. Discard some for new ones, or end your turn." : "Tap a card.");

function drawPlays(focus) {
  const held = seat.cards[card];
  $("hand").hidden = !seat.hand;
  if (changed($("hand"), seat.cards.map(({ name, why_not }) => [name, why_not]))) $("hand").replaceChildren(...seat.cards.map(cardButton));
  [...$("hand").children].forEach((one, at) => one.setAttribute("aria-pressed", at === card));
  const group = opened.at(-1);
  const usual = isMine() ? (seat.hand?.length === 0 ? "" : seat.hint || (seat.hand ? withCards() : "Which card do you play?")) : "";
  $("does").textContent = group ? [group.label, group.does].filter(Boolean).join(": ") : held ? `${held.does} ${held.why_not}` : usual;
  $("unknown").hidden = !teaching;
  $("choices").hidden = Boolean(teaching);
  const buttons = (group?.inner ?? (held ? grouped(withPaths(held.choices, [seat.choices.length + card])) : atFirst())).map(choiceButton);
  if (!group && !held) buttons.push(...Object.keys(seat.unknown ?? {}).map((what) => button(UNKNOWN[what][0], () => teach(what), "quiet")));
  showSome(buttons, group && button("Back", () => open(null), "quiet"));
  // Not on a button, where a second Enter would play it.
  if (focus) $($("answers").children.length ? "question" : "does").focus({ preventScroll: true });
}

// With paper cards, every kind of play. With dealt ones, those that no card leads to.
function atFirst() {
  const choices = withPaths(seat.choices).filter(({ slot }) => ![...ANSWERS, ...IN_THE_BAR].includes(slot));
  return grouped(seat.hand ? choices.filter(({ slot }) => WITH_NO_CARD.includes(slot)) : choices);
}

// One button for each kind of play, in the rulebook's order. The target is a further choice.
function grouped(choices) {
  const { kinds } = view.match;
  return [...Object.keys(kinds), "redo"].flatMap((slot) => {
    const inner = choices.filter((choice) => choice.slot === slot);
    const does = kinds[slot]?.does;
    return inner.length > 1 ? [{ ...kinds[slot], kind: "play", choices: inner, inner }] : inner.map((one) => ({ ...one, does }));
  });
}

// As many as fit the screen, and a way to the rest.
function showSome(buttons, back) {
  const box = $("choices");
  const rows = Math.floor((box.clientHeight + 6) / (ROW * parseFloat(getComputedStyle(document.documentElement).fontSize)));
  const isFixed = getComputedStyle(box).flexGrow !== "0";
  const places = (isFixed ? 2 * Math.max(rows, 2) : Infinity) - Boolean(back);
  const count = buttons.length > places ? places - 1 : buttons.length;
  const turn = () => {
    first = first + count < buttons.length ? first + count : 0;
    drawPlays(true);
  };
  const more = count < buttons.length && button("More…", turn, "quiet");
  box.replaceChildren(...buttons.slice(more ? first : 0, (more ? first : 0) + count), ...[more, back].filter(Boolean));
}

function cardButton({ name, card: picture, why_not }, at) {
  const image = Object.assign(el("img"), { src: `/picture?${new URLSearchParams({ card: picture })}`, alt: "" });
  const choose = () => {
    [card, opened, first, teaching] = [card === at ? null : at, [], 0, null];
    drawPlays(false);
  };
  const one = button("", choose, why_not ? "card idle" : "card");
  one.append(image, el("b", "", name));
  return one;
}

function choiceButton(choice) {
  const { offer } = seat;
  const press = () => (choice.choices.length ? open(choice) : ask("press", { offer, path: choice.path }));
  return button(choice.label, press, `${choice.slot ?? ""} ${choice.choices.length ? "play more" : choice.kind}`);
}

function open(group) {
  if (group) opened.push({ ...group, inner: group.inner ?? withPaths(group.choices, group.path) });
  else opened.pop();
  first = 0;
  drawPlays(true);
}

function teach(what) {
  teaching = what;
  drawPlays(!what);
  if (!what) return;
  $("unknown-label").textContent = UNKNOWN[what][1];
  $("unknown-names").replaceChildren(...seat.unknown[what].map((name) => new Option(name)));
  $("unknown-name").value = "";
  $("unknown-name").focus();
}

$("unknown-back").addEventListener("click", () => teach(null));
$("unknown").addEventListener("submit", (event) => {
  event.preventDefault();
  ask("learn", { what: teaching, name: $("unknown-name").value });
});
addEventListener("resize", () => seat && !teaching && drawPlays(false));
