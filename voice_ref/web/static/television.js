// A screen that is the board and nothing else. A large one is, until it is told otherwise.

import { $, remembered } from "./dom.js";
import { ask } from "./link.js";

const isLarge = matchMedia("(min-width: 1200px) and (min-aspect-ratio: 5/4)").matches;
let isBoard = (remembered("localStorage", "board") ?? (isLarge ? "yes" : "")) === "yes";
let redraw, isSeated;

export function forThisScreen(view, draw) {
  [redraw, isSeated] = [draw, Boolean(view.seat)];
  document.body.classList.toggle("television", isBoard);
  $("welcome").hidden = !(isBoard && (!view.match || (!view.match.board.step && view.free.length)));
  if (!$("welcome").hidden && !$("welcome-qr").src) $("welcome-qr").src = "/invitation";
  if (!isBoard) return view;
  const { draft } = view;
  return { ...view, seat: null, free: [], draft: null, question: draft?.question ?? view.question, match: view.match ?? (draft && asMatch(draft)) };
}

// The house so far, for the plan to draw.
function asMatch({ name, plan, rooms, players }) {
  if (!rooms.length) return null;
  const fighters = players.map((player, colour) => ({ ...player, colour, cards: player.hand, hand_size: player.hand, all_lives: player.lives }));
  const objects = Object.fromEntries(rooms.map((room) => [room.name, room.objects]));
  return { house: name, plan, isDraft: true, board: { step: 0, players: fighters, winners: [], objects, broken: [] } };
}

function choose(wanted) {
  isBoard = remembered("localStorage", "board", wanted ? "yes" : "no") === "yes";
  if (isBoard && isSeated) ask("sit", { player: null });
  redraw?.();
}

$("make-board").addEventListener("click", () => choose(true));
$("leave-board").addEventListener("click", () => choose(false));
