// The versus header, and the banner that says what the match waits for.

import { $, changed, el, show, style } from "./dom.js";

// A player's badge differs from the others' in shape and letter, as well as in colour.
export function badge(players, index) {
  const initial = (player) => [...player.name][0].toUpperCase();
  const own = initial(players[index]);
  const shared = players.filter((player) => initial(player) === own).length > 1;
  const element = el("span", "badge", el("span", shared ? "two" : "", shared ? own + (index + 1) : own));
  element.setAttribute("aria-hidden", "true");
  return element;
}

export function marks(player) {
  return player.out ? ["Out"] : [player.stunned && "Stunned", player.down && "Down"].filter(Boolean);
}

// "VS" stands between two sides. Three or four who each fight alone have none.
export function drawFighters(board) {
  if (!changed($("fighters"), board && [board.players, board.turn, board.winner, board.over])) return;
  const players = board?.players ?? [];
  const sideOf = (player) => player.team ?? player.name;
  const sides = [...new Set(players.map(sideOf))];
  const cards = sides.map((side, at) => players.filter((one) => sideOf(one) === side).map((one) => fighter(board, one, sides.length === 2 && at === 1)));
  const versus = el("div", "versus", "VS");
  versus.setAttribute("aria-hidden", "true");
  if (sides.length === 2) cards.splice(1, 0, [versus]);
  $("fighters").className = `of-${players.length}`;
  $("fighters").replaceChildren(...cards.flat());
}

function fighter(board, player, isRight) {
  const active = board.over ? board.winners.includes(player.name) : player.name === board.turn;
  const pips = Array.from({ length: player.hand_size }, (_, pip) => el("i", pip < player.cards ? "full" : ""));
  const count = `${player.cards} ${player.cards === 1 ? "card" : "cards"}`;
  const tags = [
    active && el("b", "tag turn", board.winner ? "Winner" : "Turn"),
    ...marks(player).map((mark) => el("b", `tag ${mark.toLowerCase()}`, mark)),
    player.all_lives > 1 && el("b", "tag lives", `${player.lives} ${player.lives === 1 ? "life" : "lives"}`),
    player.guardian && el("b", "tag", "Has a Guardian"),
    player.team !== null && el("b", "tag", `Team ${"AB"[player.team]}`),
    player.bot && el("b", "tag", "Bot"),
  ];
  const name = el("div", "name", player.name);
  style(name, { "--letters": [...player.name].length });
  const card = el(
    "div",
    `fighter p${player.colour}`,
    badge(board.players, board.players.indexOf(player)),
    name,
    el("div", "bar", ...pips, el("span", "", count)),
    el("div", "facts", ...tags, !player.out && el("span", "where", player.room)),
  );
  card.setAttribute("role", "listitem");
  card.classList.toggle("active", active);
  card.classList.toggle("gone", player.out);
  card.classList.toggle("right", isRight);
  return card;
}

export function drawBanner(board, view) {
  const me = view.seat?.name;
  const who = board && (board.winner ?? (board.waiting ? board.attacked : board.turn));
  let text = who === me ? "Your turn" : `${who}’s turn`;
  if (!board || view.match.isDraft) text = view.draft || view.question ? "Setting up" : "No match yet";
  else if (board.winner) text = `${board.winners.join(" and ")} ${board.winners[1] ? "win" : "wins"}!`;
  else if (board.over) text = "That’s the evening";
  else if (view.paused) text = "Time out";
  else if (board.waiting && me === board.turn) text = `Waiting for ${who}`;
  else if (board.waiting) text = `${who}: block or no block?`;
  if (view.isReplay) text = `Replay: ${text}`;
  show($("banner"), text);
  $("banner").className = `p${board?.players.find(({ name }) => name === who)?.colour}`;
  $("banner").classList.toggle("won", Boolean(board?.winner));
  const longest = Math.max(...text.split(" ").map((word) => word.length));
  style($("banner"), { "--scale": Math.max(0.5, Math.min(text.length > 18 ? 0.75 : 1, 10 / longest)) });
}
