// The editor's plan: rooms that can be chosen and dragged, and the walls between them.

import { el, style } from "./dom.js";
import { control } from "./editor-parts.js";
import { icon } from "./icons.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG = 12; // px that a finger must move for it to be no tap

// Of each room: x, y, width and height on its own floor.
export const spots = (plan) => Object.fromEntries((plan?.rooms ?? []).map((room) => [room.name, [room.x - plan.floors[room.floor].x, room.y, room.w, room.h]]));

const covers = ([x, y, w, h], [atX, atY]) => x <= atX && atX < x + w && y <= atY && atY < y + h;
const cellsOf = ([x, y, w, h]) => Array.from({ length: w * h }, (_, at) => [x + (at % w), y + Math.floor(at / w)]);

function place(element, [x, y, w = 0, h = 0]) {
  style(element, { "--x": x, "--y": y, "--w": w, "--h": h });
  return element;
}

export function drawFloors(plan, draft, chosen, actions) {
  return plan.floors.map((floor, number) => {
    const names = plan.rooms.filter((room) => room.floor === number).map(({ name }) => name);
    const rooms = draft.rooms.filter(({ name }) => names.includes(name));
    const boxes = spots(plan);
    // There is a spare row and column to drag a room into.
    const grid = el("div", "grid", ...rooms.map((room) => roomButton(room, boxes, names, chosen, actions)), ...walls(rooms, boxes, actions));
    style(grid, { "--columns": floor.columns + 0.5, "--rows": floor.rows + 0.5 });
    return el("section", "", floor.label && el("h3", "", floor.label), el("div", "scroller", grid));
  });
}

function roomButton(room, boxes, floor, chosen, { choose, edit, line }) {
  const box = boxes[room.name];
  const one = place(control(room.name, () => one.wasDragged || choose(room.name), room.name), box);
  const away = room.doors.filter((name) => !floor.includes(name) || !wallBetween(box, boxes[name]));
  one.className = "draft-room";
  one.setAttribute("aria-pressed", room.name === chosen);
  one.title = `Column ${box[0] + 1}, row ${box[1] + 1}. Doors to ${room.doors.join(", ") || "no room"}.`;
  const number = (line?.indexOf(room.name) ?? -1) + 1;
  const marks = [number > 0 && el("b", "sign flight", `No. ${number}`), ...room.objects.map(icon), room.exits.length > 0 && el("b", "sign way-out", "Exit"), away.length > 0 && el("b", "sign", `⇄ ${away.join(", ")}`)];
  one.replaceChildren(el("span", "", room.name), el("span", "marks-of-room", ...marks));
  one.setAttribute("aria-label", room.name);
  const move = (dx, dy, under) => (dx || dy) && edit("spots", { spots: moved(boxes, floor, room.name, dx, dy, under) });
  one.addEventListener("keydown", (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    move(...STEPS[event.key]);
  });
  dragging(one, box, move);
  return one;
}

function dragging(one, box, move) {
  let from = null;
  const offset = (event) => [event.clientX - from[0], event.clientY - from[1]];
  one.addEventListener("pointerdown", (event) => {
    [from, one.wasDragged] = [[event.clientX, event.clientY], false];
    one.setPointerCapture(event.pointerId);
  });
  one.addEventListener("pointermove", (event) => {
    if (!from || !(one.wasDragged ||= Math.hypot(...offset(event)) > DRAG)) return;
    style(one, { translate: offset(event).map((px) => `${px}px`).join(" "), "z-index": 3 });
  });
  for (const end of ["pointerup", "pointercancel"]) {
    one.addEventListener(end, (event) => {
      if (from && one.wasDragged && end === "pointerup") {
        const [dx, dy] = offset(event);
        const [wide, high, grid] = [one.offsetWidth / box[2], one.offsetHeight / box[3], one.parentElement.getBoundingClientRect()];
        move(Math.round(dx / wide), Math.round(dy / high), [(event.clientX - grid.x) / wide, (event.clientY - grid.y) / high]);
      }
      from = null;
      style(one, { translate: "", "z-index": "" });
      setTimeout(() => (one.wasDragged = false));
    });
  }
}

// A room that is moved onto others changes places with one, and best with that `under` the finger.
// The floor then starts at 0, 0 again.
function moved(boxes, floor, name, dx, dy, under = []) {
  const [x, y, w, h] = boxes[name];
  const to = [x + dx, y + dy, w, h];
  const hit = floor.filter((one) => one !== name && cellsOf(to).some((cell) => covers(boxes[one], cell)));
  const other = hit.find((one) => covers(boxes[one], under)) ?? hit[0];
  const next = { ...boxes, ...(other ? { [name]: boxes[other], [other]: boxes[name] } : { [name]: to }) };
  const [left, top] = [0, 1].map((axis) => Math.min(...floor.map((one) => next[one][axis])));
  for (const one of floor) next[one] = [next[one][0] - left, next[one][1] - top, ...next[one].slice(2)];
  return next;
}

// The middle of the wall that two rooms share, if they share one.
function wallBetween([ax, ay, aw, ah], [bx, by, bw, bh]) {
  const [left, right, top, bottom] = [Math.max(ax, bx), Math.min(ax + aw, bx + bw), Math.max(ay, by), Math.min(ay + ah, by + bh)];
  const touches = (left === right && top < bottom) || (top === bottom && left < right);
  return touches && [(left + right) / 2, (top + bottom) / 2];
}

function walls(rooms, boxes, { edit }) {
  return rooms.flatMap((room, index) =>
    rooms.slice(index + 1).flatMap((other) => {
      const middle = wallBetween(boxes[room.name], boxes[other.name]);
      if (!middle) return [];
      const isDoor = room.doors.includes(other.name);
      const press = () => edit("door", { room: room.name, name: other.name, on: !isDoor });
      const wall = place(control(isDoor ? "⇄" : "+", press, `Door between ${room.name} and ${other.name}`), middle);
      wall.className = "draft-wall";
      wall.setAttribute("aria-pressed", isDoor);
      return [wall];
    }),
  );
}
