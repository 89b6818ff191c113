// The house editor. It shows the draft that the interview also changes, and keeps none of its own.

import { $, el } from "./dom.js";
import { drawFloors, spots } from "./editor-floors.js";
import { control, explain, field, inOrder, menu, redraw, toggle } from "./editor-parts.js";
import { ask, get, on } from "./link.js";
import { refusing } from "./taps.js";

const FLOORS = { "-1": "Below ground", 0: "Ground floor", 1: "Upstairs", 2: "Two floors up", 3: "Three floors up" };
const SERIES = [[" 0", "One match"], ["best_of 3", "Best of three"], ["best_of 5", "Best of five"], ["tournament 0", "Tournament"], ["winner_stays_on 0", "Winner stays on"]];
const TEAMS = [["", "No team"], ["0", "Team A"], ["1", "Team B"]];
const HANDS = [2, 3, 4, 5].map((count) => [String(count), `${count} cards`]);

const LIVES = [["1", "1 life"], ["2", "2 lives"], ["3", "3 lives"]];
const STEPS = { house: "House", players: "Players", match: "Match" };
const SHORTEST_LINE = 5;

let draft, plan, wanted, told;
let step = "house";
let said = ""; // by the referee, to the last edit
let refusals = 0; // each one draws every control afresh, so that it springs back
let line = null; // the rooms that have been tapped, while the classic line is being chosen
let isPressed = false; // the page holds still while a finger is down
let chosen = null; // the name of the room that is being changed
let addTo = 0; // the floor that new rooms go on

// Each edit says where the rooms are on show, so that none of them moves.
function edit(what, fields = {}) {
  said = "";
  explain($("editor"), "");
  return inOrder(() => ask("edit", { what, spots: spots(plan), ...fields }));
}

function refuse(reason) {
  refusals++;
  draw();
  said = explain($("editor"), reason) ? "" : reason;
  draw();
}

export async function drawEditor(view) {
  draft = view.draft;
  $("editor").hidden = !draft;
  $("set-up").hidden = Boolean(draft);
  document.body.classList.toggle("editing", Boolean(draft));
  const last = view.captions.at(-1);
  const isNews = draft && last?.mine && told !== undefined && last.number !== told;
  told = last?.number ?? null;
  if (!draft) return ([wanted, plan, step, said, line] = [null, null, "house", "", null]);
  if (isNews && last.kind === "refused" && plan) refuse(last.say.replace(draft.question, ""));
  else if (isNews && last.kind === "answered") said = last.say;
  if (wanted !== draft.plan) {
    const key = (wanted = draft.plan);
    const found = await get(`/plan?draft=true&house=${key}`);
    if (wanted !== key) return;
    plan = found && { ...found, key };
    if (!found) wanted = null;
  }
  draw();
}

function choose(name) {
  chosen = name;
  addTo = draft.rooms.find((room) => room.name === name)?.floor ?? addTo;
  draw();
}

function open(name) {
  if (line) return extendLine(name);
  choose(name);
  $("editor-room").querySelector("fieldset").scrollIntoView({ block: "nearest" });
}

function extendLine(name) {
  const doors = draft.rooms.find((room) => room.name === line.at(-1))?.doors;
  const fits = !line.includes(name) && (!doors || doors.includes(name));
  said = fits ? "" : `Tap a new room that opens off the ${line.at(-1)}.`;
  if (fits && line.push(name) >= SHORTEST_LINE) edit("line", { rooms: [...line] });
  draw();
}

function draw() {
  if (!draft || plan?.key !== draft.plan || isPressed) return;
  const room = draft.rooms.find(({ name }) => name === chosen);
  const names = draft.rooms.map(({ name }) => name);
  const part = (id, source, make) => redraw($(id), [source, refusals], make);
  if (!draft.line) line = null;
  $("editor-help").hidden = !draft.rooms.length;
  $("editor-room").hidden = !room;
  $("editor-line").hidden = !draft.line;
  for (const key of Object.keys(STEPS)) $(`step-${key}`).hidden = key !== step;
  part("editor-steps", step, steps);
  part("editor-start", [draft.offers, draft.name, names.length > 0, draft.complete], start);
  part("editor-line", [draft.line, line], lineControls);
  part("editor-floors", [plan, draft.rooms, chosen, draft.line, line], () => drawFloors(plan, draft, chosen, { choose: open, edit, line: line ?? draft.line }));
  part("editor-room", [room, draft.rooms, plan], () => (room ? roomControls(room) : []));
  part("editor-add", [addTo, names], adding);
  part("step-players", [draft.players, draft.has_starts, names], players);
  part("step-match", { ...draft, plan: 0, question: 0, can_undo: 0, missing: 0, rooms: 0 }, match);
  part("editor-actions", [draft.can_undo, draft.can_cancel, draft.confirms], actions);
  const words = draft.confirms ? draft.question : said || draft.missing.join(" ") || "Ready to play.";
  if ($("missing").textContent !== words) $("missing").textContent = words;
}

function steps() {
  const go = (key) => {
    step = key;
    draw();
    document.querySelector("main").scrollTop = $("editor").scrollTop = 0;
  };
  return Object.entries(STEPS).map(([key, label]) => toggle(label, key === step, () => go(key)));
}

function lineControls() {
  const choose = (rooms) => {
    [line, chosen, said] = [rooms, null, ""];
    draw();
  };
  if (line) return [el("p", "", "Tap five or more rooms, from one end to the other."), control("Done", () => choose(null))];
  return [el("p", "", `The line: ${draft.line?.join(", ")}.`), control("Choose the line", () => choose([]))];
}

function start() {
  const { kinds, houses } = draft.offers;
  const afresh = (what, name) => edit(what, { name, spots: {} });
  const open = menu("Open a house", [["", "Choose…"], ...houses.map((name) => [name, name])], "", (name) => name && afresh("house", name));
  if (!draft.rooms.length) return [...Object.entries(kinds).map(([kind, label]) => control(`Start from ${label}`, () => afresh("kind", kind))), open];
  return [
    field("The house’s name", draft.name, (name) => edit("house_name", { name })),
    open,
    control("Start again", () => afresh("new_house", "")),
    toggle("This is the whole house", draft.complete, (on) => edit("complete", { on })),
  ];
}

const floorsWith = (floor) => Object.entries({ [floor]: `Floor ${floor}`, ...FLOORS }).sort(([a], [b]) => a - b);
const group = (title, ...parts) => el("fieldset", "", el("legend", "", title), el("div", "row", ...parts));

function roomControls(room) {
  const marks = (what, had, offered) =>
    [...new Set([...offered, ...had])].map((name) =>
      toggle(name === "tv" ? "TV" : name, had.includes(name), (on) => edit(what, { room: room.name, name, on }), `${what} ${name}`),
    );
  const other = (what, label) => field(label, "", (name) => edit(what, { room: room.name, name }), { action: `Add the ${what}` });
  const box = spots(plan)[room.name];
  const resize = (label, dw, dh) => {
    const to = [box[0], box[1], box[2] + dw, box[3] + dh];
    const one = control(label, () => edit("spots", { spots: { ...spots(plan), [room.name]: to } }));
    const hits = ([x, y, w, h]) => x < to[0] + to[2] && to[0] < x + w && y < to[1] + to[3] && to[1] < y + h;
    const others = draft.rooms.filter(({ name, floor }) => floor === room.floor && name !== room.name);
    const isBlocked = others.some(({ name }) => hits(spots(plan)[name]));
    return refusing(one, to[2] < 1 || to[3] < 1 ? "It can’t be smaller." : isBlocked && "Another room is in the way.");
  };
  const rename = (name) => edit("rename", { room: room.name, name }).then(() => choose(name.trim()));
  return [
    el("h3", "", room.name),
    group("Furniture", ...marks("object", room.objects, draft.offers.objects), other("object", "Other furniture")),
    group("Exits", ...marks("exit", room.exits, draft.offers.exits), other("exit", "Another Exit")),
    group("Doors or stairs to", ...marks("door", room.doors, draft.rooms.map(({ name }) => name).filter((name) => name !== room.name))),
    group("Size", resize("Wider", 1, 0), resize("Narrower", -1, 0), resize("Longer", 0, 1), resize("Shorter", 0, -1)),
    el(
      "div",
      "row",
      field("Its name", room.name, rename),
      menu("Its floor", floorsWith(room.floor), room.floor, (floor) => edit("floor", { room: room.name, floor: Number(floor) })),
      control("Remove the room", () => edit("room", { name: room.name, on: false })),
    ),
  ];
}

function adding() {
  const add = (name) => edit("room", { name, floor: addTo }).then(() => choose(name.trim()));
  const unused = draft.offers.rooms.filter((offered) => !draft.rooms.some(({ name }) => name === offered));
  const floor = menu("On which floor", floorsWith(addTo), addTo, (to) => (addTo = Number(to)));
  return [group("Add a room", floor, field("Another room", "", add, { action: "Add the room" }), ...unused.map((name) => control(`+ ${name}`, () => add(name), `Add ${name}`)))];
}

function players() {
  const rooms = [["", "A safe room"], ...draft.rooms.map(({ name }) => [name, name])];
  const seats = draft.players.map(({ name, room, bot, team, hand, lives }) =>
    el(
      "div",
      "row player",
      el("b", "", bot ? `${name} (the computer)` : name),
      draft.has_starts && menu(`${name} starts in`, room ? rooms.slice(1) : rooms, room ?? "", (to) => to && edit("start", { name, room: to })),
      draft.players.length > 2 && menu(`${name}’s team`, TEAMS, team ?? "", (to) => edit("team", { name, number: Number(to), on: to !== "" })),
      menu(`${name}’s hand`, HANDS, hand, (to) => edit("hand", { name, number: Number(to) })),
      menu(`${name}’s lives`, LIVES, lives, (to) => edit("lives", { name, number: Number(to) })),
      control("Remove", () => edit(bot ? "bot" : "player", { name, on: false }), `Remove ${name}`),
    ),
  );
  const hasBot = draft.players.some(({ bot }) => bot);
  const adding = field("A player’s name", "", (name) => edit("player", { name }), { action: "Add the player" });
  const computer = refusing(control("Add the computer", () => edit("bot")), hasBot && "The computer is playing already.");
  return [el("div", "row", adding, computer), seats.length > 0 && group("Players, in turn order", ...seats)];
}

function match() {
  const long = { maxLength: 200 };
  const sides = draft.players.map(({ name, side }) => field(`If ${name} wins`, side, (text) => edit("side", { name, text }), long));
  return [
    group("Rules", ...draft.offers.rules.map((name) => toggle(`${name} rules`, name === draft.rules, () => edit("rules", { name })))),
    group("Cards", ...[true, false].map((on) => toggle(on ? "The referee deals" : "We have paper cards", draft.dealt === on, () => edit("cards", { on }))),
      toggle("Quick deck", draft.quick, (on) => edit("quick", { on })),
      ...draft.cardless.map((name) => control(`Make a card for the ${name}`, () => edit("own_card", { name }))),
      draft.own_cards.length > 0 && el("p", "", `Your own cards: ${draft.own_cards.join(", ")}`),
    ),
    group(
      "The evening",
      menu("Matches", SERIES, draft.series, (to) => edit("series", { name: to.split(" ")[0], number: Number(to.split(" ")[1]) })),
      field("The dispute", draft.dispute, (text) => edit("dispute", { text }), long),
      ...(draft.dispute ? sides : []),
    ),
  ];
}

function actions() {
  if (draft.confirms) return [control("Yes", () => edit("yes")), control("No", () => edit("no"))];
  const begin = Object.assign(control("Begin", () => edit("begin")), { className: "begin" });
  return [
    refusing(control("Cancel", () => edit("cancel")), !draft.can_cancel && "There is no match to go back to."),
    refusing(control("Undo", () => edit("undo")), !draft.can_undo && "There is nothing to undo."),
    control("Save", () => edit("save"), "Save the house"),
    begin,
  ];
}

on("note", (reason) => draft && plan && refuse(reason));
// Leaving a field sends it, and the answer must not take away the button that is being tapped.
$("editor").addEventListener("pointerdown", ({ target }) => (isPressed = Boolean(target.closest("button"))));
function release() {
  if (isPressed) setTimeout(draw);
  isPressed = false;
}
for (const event of ["click", "pointercancel"]) addEventListener(event, release, true);
addEventListener("pointerup", () => setTimeout(release, 300)); // if no click follows
