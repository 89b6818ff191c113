// The floor plan, and the fighters on it. The referee lays it out in cells; this fits it to the screen.

import { $, changed, el, style } from "./dom.js";
import { badge, marks } from "./fighters.js";
import { icon, svgPath } from "./icons.js";
import { get } from "./link.js";

const BEST_SHAPE = 1.35; // of a cell, as names are wider than they are tall
const SMALLEST = 12; // px, of any text
const LEAST_CELL = { w: 72, h: 84 }; // px; a plan that needs more than the screen has is scrolled
const TOKEN_SHARE = 0.34; // of a cell's height
const GAP = { x: 0.4, y: 0.45 }; // cells between floors, with room for their labels
const upright = matchMedia("not ((min-width: 800px) and (min-aspect-ratio: 5/4))");
const still = matchMedia("(prefers-reduced-motion: reduce)");

let wanted, laidOut, match, board;

export async function drawPlan(newMatch) {
  [match, board] = [newMatch, newMatch?.board];
  const path = match && (match.past ? `/plan?match=${match.past}` : `/plan?${match.isDraft ? "draft=true&" : ""}house=${match.plan}`);
  if (path !== wanted) {
    [wanted, laidOut] = [path, null];
    for (const id of ["levels", "stairs", "rooms", "openings", "tokens"]) $(id).replaceChildren();
    const found = path && (await get(path));
    if (wanted !== path) return;
    laidOut = found;
    for (const id of ["rooms", "tokens", "plan"]) changed($(id), null);
    if (path && !found) {
      wanted = undefined;
      setTimeout(() => drawPlan(match), 1000);
    }
  }
  if (laidOut) draw();
}

// The floors in rows of so many, each the same way round. Stacked, the top floor comes first.
function arranged(across) {
  const order = laidOut.floors.map((floor, index) => ({ ...floor, index }));
  const tiers = order.filter((_, index) => index % across === 0).map(({ index }) => order.slice(index, index + across));
  const floors = [];
  let [columns, y] = [0, 0];
  for (const row of board.line ? tiers : tiers.reverse()) {
    let x = 0;
    y += row.some(({ label }) => label) ? GAP.y : 0;
    for (const floor of row) {
      floors[floor.index] = { ...floor, dx: x - floor.x, dy: y, x, y };
      x += floor.columns + GAP.x;
    }
    columns = Math.max(columns, x - GAP.x);
    y += Math.max(...row.map(({ rows }) => rows));
  }
  const moved = (part) => ({ ...part, x: part.x + floors[part.floor].dx, y: part.y + floors[part.floor].dy });
  return { columns, rows: y, floors, rooms: laidOut.rooms.map(moved), openings: laidOut.openings.map(moved) };
}

function draw() {
  const margins = getComputedStyle($("floor"));
  const width = $("plan").clientWidth - 2 * parseFloat(margins.marginLeft);
  const height = $("plan").clientHeight - 2 * parseFloat(margins.marginTop);
  const size = (plan) => Math.min(width / plan.columns / BEST_SHAPE, height / plan.rows);
  const ways = laidOut.floors.map((_, index) => arranged(index + 1));
  const plan = upright.matches || board.line ? ways[0] : ways.reduce((best, way) => (size(way) >= size(best) ? way : best));
  const cell = { w: Math.max(LEAST_CELL.w, Math.floor(width / plan.columns)) };
  if (board.line && upright.matches) cell.w = Math.max(LEAST_CELL.w * 0.9, Math.floor(width / plan.columns));
  const fitting = upright.matches ? Math.min(Math.max(cell.w * 0.9, LEAST_CELL.h * 1.3), 130) : Math.min(Math.floor(height / plan.rows), cell.w * 1.3);
  cell.h = Math.max(board.line && upright.matches ? LEAST_CELL.h * 1.5 : LEAST_CELL.h, fitting);
  cell.token = Math.min(cell.h * TOKEN_SHARE, cell.w * 0.5);
  style($("floor"), {
    "--columns": plan.columns,
    "--rows": plan.rows,
    "--cell": `${Math.min(cell.w, cell.h)}px`,
    "--token": `${cell.token}px`,
    width: `${cell.w * plan.columns}px`,
    height: `${cell.h * plan.rows}px`,
  });
  const ends = board.players.map(({ name, end }) => [name, end]);
  if (changed($("rooms"), [cell, plan.columns, board.objects, board.line, ends])) drawRooms(plan, cell);
  plan.rooms.forEach((room, index) => describe($("rooms").children[index], room));
  drawTokens(plan, cell);
  follow(plan, cell);
}

// Keep the fight in view, but leave the plan where it was scrolled to until something happens.
function follow(plan, cell) {
  const name = board.winner ?? board.attacked ?? board.turn;
  const room = plan.rooms.find((one) => one.name === board.players.find((player) => player.name === name)?.room);
  if (!room) return;
  const { clientWidth, clientHeight } = $("plan");
  if (!changed($("plan"), [room.name, board.step, cell, clientWidth, clientHeight])) return;
  const [left, top] = [(room.x + room.w / 2) * cell.w - clientWidth / 2, (room.y + room.h - 0.5) * cell.h - clientHeight / 2];
  $("plan").scrollTo({ left, top, behavior: still.matches || !board.step ? "instant" : "smooth" });
}

// A line from the sign at the foot of each flight of stairs to the sign at its head, over all else.
function drawStairs() {
  const origin = $("floor").getBoundingClientRect();
  const signs = [...$("rooms").querySelectorAll(".flight")];
  const ends = (sign) => {
    const { left, right, top, bottom } = sign.getBoundingClientRect();
    return { left: left - origin.x, right: right - origin.x, y: (top + bottom) / 2 - origin.y };
  };
  const flights = signs.filter(({ dataset }) => dataset.from < dataset.to).map((sign) => {
    const other = signs.find(({ dataset }) => dataset.from === sign.dataset.to && dataset.to === sign.dataset.from);
    const [a, b] = [sign, other].map(ends).sort((one, two) => one.left - two.left);
    const bend = Math.max(a.right, b.right) + 24;
    return a.right < b.left ? `M${a.right},${a.y}C${b.left},${a.y} ${a.right},${b.y} ${b.left},${b.y}` : `M${a.right},${a.y}C${bend},${a.y} ${bend},${b.y} ${b.right},${b.y}`;
  });
  $("stairs").replaceChildren(...flights.map(svgPath));
}

function drawRooms(plan, cell) {
  const rooms = plan.rooms.map((room) => roomElement(room, plan));
  const labelled = plan.floors.filter(({ label }) => label);
  $("levels").replaceChildren(...labelled.map((floor) => at(el("b", "", floor.label), floor)));
  $("rooms").replaceChildren(...rooms);
  $("openings").replaceChildren(
    ...plan.openings
      .filter((way) => way.kind === "door" || !board.line)
      .map((way) => at(el("i", `${way.kind} ${way.side}`), offCentre(way))),
  );
  const largest = Math.max(SMALLEST, Math.min(Math.max(cell.w / 5.5, 13), cell.h / 4.2, innerHeight / 22, innerWidth / 22));
  for (const room of rooms) fit(room.firstChild, largest);
  drawStairs();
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

function roomElement(room, plan) {
  const climb = (name) => Math.sign(plan.rooms.find((other) => other.name === name).level - room.level);
  const passage = (name) => {
    const sign = el("span", climb(name) ? "sign flight" : "sign", `${"↓⇄↑"[climb(name) + 1]} ${name}`);
    Object.assign(sign.dataset, { from: room.name, to: name });
    return sign;
  };
  const broken = board.broken.filter(([where]) => where === room.name);
  const things = [
    ...board.objects[room.name].map((name) => thing(name, "")),
    ...broken.map(([, name]) => thing(name, "broken")),
  ];
  const signs = [
    ...(board.line ? [] : room.exits).map((name) => el("span", "sign way-out", el("b", "", "Exit "), name)),
    ...(board.line ? [] : room.passages).map(passage),
    ...board.players.map(({ name, end, colour }) => end === room.name && el("span", `sign end p${colour}`, el("span", "", name), "’s end")),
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
// under the tokens, then leave the objects out, then turn the name on its side, and at last break it.
function fit(label, largest) {
  const fits = () => label.scrollHeight <= label.clientHeight + 1 && label.scrollWidth <= label.clientWidth;
  const tries = [
    ["", Math.max(largest * 0.7, 13)],
    ["terse", Math.max(largest * 0.6, SMALLEST)],
    ["terse full", SMALLEST],
    ["terse full bare", SMALLEST],
    ["terse full sideways bare", SMALLEST],
    ["terse full bare broken-words", SMALLEST],
  ];
  for (const [classes, least] of tries) {
    label.className = `label ${classes}`;
    for (let size = classes.includes("full") ? largest * 0.7 : largest; ; size *= 0.94) {
      style(label, { "font-size": `${Math.max(size, least)}px` });
      if (fits()) return;
      if (size <= least) break;
    }
  }
}

// What the picture shows, for those who cannot see it.
function describe(element, room) {
  const here = pieces().filter((piece) => piece.room === room.name);
  const who = here.length ? ` Here: ${here.map((piece) => piece.name).join(", ")}.` : "";
  const floor = laidOut.floors[room.floor].label;
  element.lastChild.textContent = `${floor && `${floor}. `}${room.doors.length ? `Doors to ${room.doors.join(", ")}` : "No door is known"}.${who}`;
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
  if (changed($("tokens"), all.map(({ name, player }) => [name, player.colour]))) {
    $("tokens").replaceChildren(
      ...all.map(({ index, guardian, player }) => {
        const face = guardian ? el("span", "monster", icon("<guardian>")) : badge(board.players, index);
        return el("div", `token p${player.colour}`, face, el("span", "marks"));
      }),
    );
  }
  all.forEach((piece, order) => {
    const token = $("tokens").children[order];
    const room = plan.rooms.find(({ name }) => name === piece.room);
    token.classList.toggle("gone", !room);
    if (!room) return piece.player.out && !piece.guardian && throwOut(token, piece.player, plan, cell);
    const crowd = all.filter((other) => other.room === piece.room);
    const step = Math.min(cell.token * 1.35, (room.w * cell.w * 0.92) / crowd.length);
    // On a line, a fighter who is alone in a room stands toward their own end.
    const side = board.line && crowd.length === 1 ? (piece.index ? 1 : -1) * cell.w * 0.2 : 0;
    const across = (crowd.indexOf(piece) - (crowd.length - 1) / 2) * step + side;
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

// Through an Exit of the room that they were last in, or off the end of the line.
function throwOut(token, player, plan, cell) {
  const room = plan.rooms.find(({ name }) => name === player.room);
  const isOwn = ({ kind, x, y }) => kind === "exit" && room.x <= x && x <= room.x + room.w && room.y <= y && y <= room.y + room.h;
  const way = (!board.line && plan.openings.find(isOwn)) || { x: room.x && room.x + room.w, y: room.y + 0.5 };
  style(token, { translate: `${way.x * cell.w}px ${way.y * cell.h}px` });
}

new ResizeObserver(() => match && requestAnimationFrame(() => drawPlan(match))).observe($("plan"));
