// The QR code, which every open board shows when a player says "show the board".

import { $, show } from "./dom.js";

const SHOWN_FOR = 60_000; // ms, since nobody can close it on a television

let seen, timer;

function invite(address) {
  $("qr").src = `/invitation?at=${Date.now()}`;
  show($("address"), address);
  $("invitation").show();
  clearTimeout(timer);
  timer = setTimeout(() => $("invitation").close(), SHOWN_FOR);
}

export function drawInvitation(view) {
  const last = view.captions.at(-1);
  if (seen !== undefined && last?.number !== seen) {
    if (last?.kind === "address" && !view.seat) invite(last.say);
    else if (last?.kind === "applied") $("invitation").close();
  }
  seen = last?.number ?? null;
}

$("invite").addEventListener("click", () => invite(""));
