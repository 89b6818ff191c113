// Playing the referee's voice. Each sentence is played at the time that the referee names, or not
// at all, since that is when its ears know not to take it for a player.

import { declareUse } from "./audio-session.js";
import { $, remembered } from "./dom.js";
import { ask, clock, connected, on, stayWhile } from "./link.js";
import { note } from "./notices.js";

const RATE = 16000;

const playing = new Set();
let context = null;

function setVoice(wanted) {
  hush();
  context?.close();
  declareUse("voice", wanted);
  context = wanted ? new AudioContext() : null;
  remembered("sessionStorage", "voice", wanted ? "on" : "");
  $("speak").setAttribute("aria-pressed", wanted);
  if (connected()) ask("voice", { on: wanted });
}

function play({ pcm, at }) {
  if (!context) return;
  if (context.state !== "running") return note("Tap the page to let it play the referee’s voice.");
  const samples = new Int16Array(Uint8Array.from(atob(pcm), (letter) => letter.charCodeAt(0)).buffer);
  const buffer = context.createBuffer(1, samples.length, RATE);
  buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 32768));
  const wait = at - clock();
  if (-wait >= buffer.duration) return;
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.onended = () => playing.delete(source);
  source.start(context.currentTime + Math.max(0, wait), Math.max(0, -wait));
  playing.add(source);
}

function hush() {
  for (const source of playing) source.stop();
  playing.clear();
}

$("speak").addEventListener("click", () => setVoice(!context));
document.addEventListener("click", () => context?.resume());
on("hello", () => context && ask("voice", { on: true }));
stayWhile(() => context);
on("voice", play);
on("hush", hush);
if (remembered("sessionStorage", "voice")) setVoice(true);
