// The house editor. It shows the draft that the interview also changes, and keeps none of its own.

import { $, changed, el } from "./dom.js";
import { drawFloors, spots } from "./editor-floors.js";
import { control, field, menu, redraw, toggle } from "./editor-parts.js";
import { ask, get, note } from "./link.js";

const FLOORS = { "-1": "Below ground", 0: "Ground floor", 1: "Upstairs", 2: "Two floors up", 3: "Three floors up" };
const SERIES = [[" 0", "One match"], ["best_of 3", "Best of three"], ["best_of 5", "Best of five"], ["tournament 0", "Tournament"], ["winner_stays_on 0", "Winner stays on"]];
const TEAMS = [["", "No team"], ["0", "Team A"], ["1", "Team B"]];
const HANDS = [2, 3, 4, 5].map((count) => [String(count), `${count} cards`]);

let draft, plan, wanted, told;
let chosen = null; // the name of the room that is being changed
let addTo = 0; // the floor that new rooms go on

// Each edit says where the rooms are on show, so that none of them moves.
const edit = (what, fields = {}) => ask("edit", { what, spots: spots(plan), ...fields });

export async function drawEditor(view) {
  draft = view.draft;
  $("editor").hidden = !draft;
  $("set-up").hidden = Boolean(draft);
  document.body.classList.toggle("editing", Boolean(draft));
  const last = view.captions.at(-1);
  if (draft && last?.mine && last.kind === "refused" && told !== undefined && last.number !== told) note(last.say);
  told = last?.number ?? null;
  if (!draft) return (wanted = plan = null);
  if (wanted !== draft.plan) {
    const key = (wanted = draft.plan);
    const found = await get(`/plan?draft=true&house=${key}`);
    if (wanted !== key) return;
    plan = found && { ...found, key };
    if (!found) wanted = null;
  }
  if (draft && plan?.key === draft.plan) draw();
}

function choose(name) {
  chosen = name;
  addTo = draft.rooms.find((room) => room.name === name)?.floor ?? addTo;
  draw();
}

function open(name) {
  choose(name);
  $("editor-room").querySelector("fieldset").scrollIntoView({ block: "nearest" });
}

function draw() {
  const room = draft.rooms.find(({ name }) => name === chosen);
  $("editor-help").hidden = !draft.rooms.length;
  $("editor-room").hidden = !room;
  redraw($("editor-start"), [draft.offers, draft.name, draft.rooms.length > 0], start);
  redraw($("editor-floors"), [plan, draft.rooms, chosen], () => drawFloors(plan, draft, chosen, { choose: open, edit }));
  redraw($("editor-room"), [room, draft.rooms, plan], () => (room ? roomControls(room) : []));
  redraw($("editor-add"), [addTo, draft.rooms.map(({ name }) => name)], adding);
  redraw($("editor-players"), { ...draft, plan: 0, question: 0, can_undo: 0, missing: 0, rooms: draft.rooms.map(({ name }) => name) }, players);
  redraw($("editor-actions"), [draft.can_undo, draft.missing.length > 0], actions);
  if (changed($("missing"), draft.missing)) {
    const lines = draft.missing.length ? draft.missing : ["Ready to play."];
    $("missing").replaceChildren(...lines.map((line) => el("p", "", line)));
  }
}

function start() {
  const { kinds, houses } = draft.offers;
  const afresh = (what, name) => edit(what, { name, spots: {} });
  const open = menu("Open a house", [["", "Choose…"], ...houses.map((name) => [name, name])], "", (name) => name && afresh("house", name));
  if (!draft.rooms.length) return [...Object.entries(kinds).map(([kind, label]) => control(`Start from ${label}`, () => afresh("kind", kind))), open];
  return [field("The house’s name", draft.name, "Rename the house", (name) => edit("house_name", { name })), open, control("Start again", () => afresh("new_house", ""))];
}

const floorsWith = (floor) => Object.entries({ [floor]: `Floor ${floor}`, ...FLOORS }).sort(([a], [b]) => a - b);
const group = (title, ...parts) => el("fieldset", "", el("legend", "", title), el("div", "row", ...parts));

function roomControls(room) {
  const marks = (what, had, offered) =>
    [...new Set([...offered, ...had])].map((name) =>
      toggle(name === "tv" ? "TV" : name, had.includes(name), (on) => edit(what, { room: room.name, name, on }), `${what} ${name}`),
    );
  const other = (what, label) => field(label, "", `Add the ${what}`, (name) => edit(what, { room: room.name, name }));
  const box = spots(plan)[room.name];
  const resize = (label, dw, dh) => {
    const to = [box[0], box[1], box[2] + dw, box[3] + dh];
    const one = control(label, () => edit("spots", { spots: { ...spots(plan), [room.name]: to } }));
    const hits = ([x, y, w, h]) => x < to[0] + to[2] && to[0] < x + w && y < to[1] + to[3] && to[1] < y + h;
    const others = draft.rooms.filter(({ name, floor }) => floor === room.floor && name !== room.name);
    one.disabled = to[2] < 1 || to[3] < 1 || others.some(({ name }) => hits(spots(plan)[name]));
    return one;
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
      field("Its name", room.name, "Rename the room", rename),
      menu("Its floor", floorsWith(room.floor), room.floor, (floor) => edit("floor", { room: room.name, floor: Number(floor) })),
      control("Remove the room", () => edit("room", { name: room.name, on: false })),
    ),
  ];
}

function adding() {
  const add = (name) => edit("room", { name, floor: addTo }).then(() => choose(name.trim()));
  const unused = draft.offers.rooms.filter((offered) => !draft.rooms.some(({ name }) => name === offered));
  const floor = menu("On which floor", floorsWith(addTo), addTo, (to) => (addTo = Number(to)));
  return [group("Add a room", floor, field("Another room", "", "Add the room", add), ...unused.map((name) => control(`+ ${name}`, () => add(name), `Add ${name}`)))];
}

function players() {
  const rooms = [["", "A safe room"], ...draft.rooms.map(({ name }) => [name, name])];
  const seats = draft.players.map(({ name, room, bot, team, hand, side }) =>
    el(
      "div",
      "row player",
      el("b", "", bot ? `${name} (the computer)` : name),
      draft.has_starts && menu(`${name} starts in`, room ? rooms.slice(1) : rooms, room ?? "", (to) => to && edit("start", { name, room: to })),
      draft.players.length > 2 && menu(`${name}’s team`, TEAMS, team ?? "", (to) => edit("team", { name, number: Number(to), on: to !== "" })),
      menu(`${name}’s hand`, HANDS, hand, (to) => edit("hand", { name, number: Number(to) })),
      draft.dispute && field(`If ${name} wins`, side, `Set ${name}’s side`, (text) => edit("side", { name, text }), 200),
      control("Remove", () => edit(bot ? "bot" : "player", { name, on: false }), `Remove ${name}`),
    ),
  );
  const hasBot = draft.players.some(({ bot }) => bot);
  return [
    group("Players, in turn order", ...seats, field("A player’s name", "", "Add the player", (name) => edit("player", { name })), !hasBot && control("Add the computer", () => edit("bot"))),
    group("Rules", ...draft.offers.rules.map((name) => toggle(`${name} rules`, name === draft.rules, () => edit("rules", { name })))),
    group("Cards", ...[true, false].map((on) => toggle(on ? "The referee deals" : "We have paper cards", draft.dealt === on, () => edit("cards", { on }))),
      toggle("Quick deck", draft.quick, (on) => edit("quick", { on })),
      ...draft.cardless.map((name) => control(`Make a card for the ${name}`, () => edit("own_card", { name }))),
      draft.own_cards.length > 0 && el("p", "", `Your own cards: ${draft.own_cards.join(", ")}`),
    ),
    group(
      "The evening",
      menu("Matches", SERIES, draft.series, (to) => edit("series", { name: to.split(" ")[0], number: Number(to.split(" ")[1]) })),
      field("The dispute", draft.dispute, "Set the dispute", (text) => edit("dispute", { text }), 200),
    ),
  ];
}

function actions() {
  const [undo, begin] = [control("Undo", () => edit("undo")), control("Begin", () => edit("cards", { on: draft.dealt }).then(() => edit("begin")))];
  undo.setAttribute("aria-disabled", !draft.can_undo);
  begin.setAttribute("aria-disabled", draft.missing.length > 0);
  begin.className = "begin";
  return [undo, control("Save the house", () => edit("save")), begin];
}
