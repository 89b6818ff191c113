// The floor plan, and the fighters on it. The referee lays it out in cells; this fits it to the screen.

import { $, changed, el, style } from "./dom.js";
import { badge, marks } from "./fighters.js";
import { icon } from "./icons.js";
import { get } from "./link.js";

const TURNED = { top: "left", left: "top", bottom: "right", right: "bottom" };
const BEST_SHAPE = 1.35; // of a cell, as names are wider than they are tall
const SMALLEST = 11; // px, of a room's name
const TOKEN_SHARE = 0.38; // of a cell's height
const upright = matchMedia("not ((min-width: 800px) and (min-aspect-ratio: 5/4))");

let wanted, laidOut, match, board;

export async function drawPlan(newMatch, newBoard) {
  [match, board] = [newMatch, newBoard];
  const path = match && `/plan?house=${match.plan}`;
  if (path !== wanted) {
    [wanted, laidOut] = [path, null];
    for (const id of ["rooms", "openings", "tokens"]) $(id).replaceChildren();
    const found = path && (await get(path));
    if (wanted !== path) return;
    laidOut = found;
    changed($("rooms"), null);
    changed($("tokens"), null);
    if (path && !found) {
      wanted = undefined;
      setTimeout(() => drawPlan(match, board), 1000);
    }
  }
  if (laidOut) draw();
}

function turned(plan) {
  return {
    columns: plan.rows,
    rows: plan.columns,
    rooms: plan.rooms.map((room) => ({ ...room, x: room.y, y: room.x, w: room.h, h: room.w })),
    openings: plan.openings.map((way) => ({ ...way, x: way.y, y: way.x, side: TURNED[way.side] })),
  };
}

function draw() {
  const floor = $("floor");
  const size = (plan) =>
    upright.matches
      ? -plan.columns
      : Math.min(floor.clientWidth / plan.columns / BEST_SHAPE, floor.clientHeight / plan.rows);
  const other = turned(laidOut);
  const few = upright.matches && laidOut.columns * 110 <= floor.clientWidth;
  const plan = !few && size(other) > size(laidOut) ? other : laidOut;
  style($("plan"), { "--columns": plan.columns, "--rows": plan.rows });
  const cell = { w: floor.clientWidth / plan.columns, h: floor.clientHeight / plan.rows };
  cell.token = Math.min(cell.h * TOKEN_SHARE, cell.w * 0.5);
  style(floor, { "--cell": `${Math.min(cell.w, cell.h)}px`, "--token": `${cell.token}px` });
  const ends = board.players.map(({ name, end }) => [name, end]);
  if (changed($("rooms"), [cell, board.objects, board.line, ends])) drawRooms(plan, cell);
  plan.rooms.forEach((room, index) => describe($("rooms").children[index], room));
  drawTokens(plan, cell);
}

function drawRooms(plan, cell) {
  const rooms = plan.rooms.map(roomElement);
  $("rooms").replaceChildren(...rooms);
  $("openings").replaceChildren(
    ...plan.openings
      .filter((way) => way.kind === "door" || !board.line)
      .map((way) => at(el("i", `${way.kind} ${way.side}`), offCentre(way))),
  );
  const largest = Math.max(SMALLEST, Math.min(Math.max(cell.w / 5.5, 13), cell.h / 4.2, innerHeight / 22, innerWidth / 22));
  for (const room of rooms) fit(room.firstChild, largest);
}

// Names and tokens are in the middle of a room, so a door is not.
function offCentre(way) {
  if (way.kind === "exit") return way;
  return ["top", "bottom"].includes(way.side) ? { x: way.x - 0.27, y: way.y } : { x: way.x, y: way.y + 0.2 };
}

function at(element, { x, y, w = 0, h = 0 }) {
  style(element, { "--x": x, "--y": y, "--w": w, "--h": h });
  return element;
}

function roomElement(room) {
  const broken = board.broken.filter(([where]) => where === room.name);
  const things = [
    ...board.objects[room.name].map((name) => thing(name, "")),
    ...broken.map(([, name]) => thing(name, "broken")),
  ];
  const signs = [
    ...(board.line ? [] : room.exits).map((name) => el("span", "sign way-out", el("b", "", "Exit "), name)),
    ...room.passages.map((name) => el("span", "sign", `⇄ ${name}`)),
    ...board.players.map(
      (player, index) => player.end === room.name && el("span", `sign end p${index}`, `${player.name}’s end`),
    ),
  ];
  const label = el("div", "label", el("h3", "", room.name), el("div", "things", ...signs, ...things));
  const unused = board.line && !board.line.includes(room.name);
  return at(el("li", unused ? "room unused" : "room", label, el("span", "unseen")), room);
}

function thing(name, state) {
  const picture = icon(name);
  const words = el("span", "", name === "tv" ? "TV" : name, state && el("span", "unseen", ` (${state})`));
  const element = el("span", `thing ${state} ${picture ? "drawn" : ""}`, picture, words);
  element.title = words.textContent;
  return element;
}

// Shrink the words a little, then show objects by picture alone, then shrink further and run on
// under the tokens, then turn the name on its side, and at last break its words.
function fit(label, largest) {
  const fits = () => label.scrollHeight <= label.clientHeight + 1 && label.scrollWidth <= label.clientWidth;
  const tries = [
    ["", Math.max(largest * 0.7, 13)],
    ["terse", Math.max(largest * 0.6, SMALLEST)],
    ["terse full", SMALLEST],
    ["terse full sideways", SMALLEST],
    ["terse full broken-words", SMALLEST - 1],
  ];
  for (const [classes, least] of tries) {
    label.className = `label ${classes}`;
    for (let size = classes.includes("full") ? Math.max(least, largest * 0.7) : largest; size >= least; size *= 0.94) {
      style(label, { "font-size": `${size}px` });
      if (fits()) return;
    }
  }
}

// What the picture shows, for those who cannot see it.
function describe(element, room) {
  const here = pieces().filter((piece) => piece.room === room.name);
  const who = here.length ? ` Here: ${here.map((piece) => piece.name).join(", ")}.` : "";
  element.lastChild.textContent = `Doors to ${room.doors.join(", ")}.${who}`;
  element.classList.toggle("lit", here.some((piece) => piece.name === (board.winner ?? board.turn)));
}

function pieces() {
  return board.players.flatMap((player, index) => [
    { player, index, name: player.name, room: player.out ? null : player.room },
    { player, index, name: `${player.name}’s Guardian`, room: player.guardian, guardian: true },
  ]);
}

// The elements stay, so that a change of room is a movement.
function drawTokens(plan, cell) {
  const all = pieces();
  if (changed($("tokens"), all.map(({ name }) => name))) {
    $("tokens").replaceChildren(
      ...all.map(({ index, guardian }) => {
        const face = guardian ? el("span", "monster", icon("<guardian>")) : badge(board.players, index);
        return el("div", `token p${index}`, face, el("span", "marks"));
      }),
    );
  }
  all.forEach((piece, order) => {
    const token = $("tokens").children[order];
    const room = plan.rooms.find(({ name }) => name === piece.room);
    token.classList.toggle("gone", !room);
    if (!room) return;
    const crowd = all.filter((other) => other.room === piece.room);
    const step = Math.min(cell.token * 1.35, (room.w * cell.w * 0.92) / crowd.length);
    const across = (crowd.indexOf(piece) - (crowd.length - 1) / 2) * step;
    const x = (room.x + room.w / 2) * cell.w + across;
    const y = (room.y + room.h) * cell.h - cell.token * 0.66;
    style(token, { translate: `${x}px ${y}px`, "--size": `${Math.min(cell.token, step)}px` });
    if (piece.guardian) return;
    const { player } = piece;
    token.classList.toggle("active", player.name === (board.winner ?? board.turn));
    token.classList.toggle("hit", player.name === board.attacked && board.force > 0);
    token.classList.toggle("down", player.down);
    token.lastChild.replaceChildren(...marks(player).map((mark) => el("b", mark.toLowerCase(), mark === "Down" ? "▼" : "★★★")));
  });
}

new ResizeObserver(() => match && requestAnimationFrame(() => drawPlan(match, board))).observe($("plan"));
