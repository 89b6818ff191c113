// This phone as a microphone. It only sends sound: the referee's machine does the recognising.

import { declareUse } from "./audio-session.js";
import { $, remembered, show } from "./dom.js";
import { clock, connected, on, post, stayWhile } from "./link.js";
import { alarm } from "./notices.js";

const RATE = 16000;
const LATE = 0.8; // seconds; older sound is not worth sending
const STOPPED = 2; // seconds with no sound
const RETRY = 5;
const SILENT = 6; // seconds of nothing but zeros
const MODES = ["carry", "leave"];
// The level tells who is nearest, so the phone must leave it alone.
const WANTED = { channelCount: 1, echoCancellation: true, autoGainControl: false, noiseSuppression: false };
const FAULTS = {
  NotAllowedError: "The browser did not allow the microphone. Allow it for this page, and try again.",
  NotFoundError: "This device has no microphone.",
};

let mode = "";
let open = null; // the microphone's stream and its audio context
let attempt = 0;
let pieces = [];
let sending = false;
let hearing = false;
let [startedAt, soundAt, sentAt, liveAt] = [0, 0, 0, 0];

function setMode(chosen, fault = "") {
  const was = mode;
  mode = remembered("sessionStorage", "ear", chosen);
  for (const id of MODES) $(id).setAttribute("aria-pressed", id === mode);
  $("listening").hidden = !mode;
  report("");
  report(fault);
  declareUse("microphone", Boolean(mode));
  if (!mode) stop();
  else if (!was) {
    soundAt = sentAt = liveAt = Infinity; // until the player has answered the browser's question
    start();
  }
}

const report = (fault) => alarm("fault", fault);

function stop() {
  attempt++;
  open?.stream.getTracks().forEach((track) => track.stop());
  open?.context.close();
  [open, pieces, hearing] = [null, [], false];
}

async function start() {
  stop();
  const mine = attempt;
  startedAt = clock();
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: WANTED });
    if (mine !== attempt) return stream.getTracks().forEach((track) => track.stop());
    const source = sourceOf(stream);
    const { context } = source;
    open = { stream, context };
    [soundAt, sentAt] = [Math.min(soundAt, clock()), Math.min(sentAt, clock())];
    await context.audioWorklet.addModule("/static/capture.js");
    const capture = new AudioWorkletNode(context, "capture");
    capture.port.onmessage = ({ data }) => mine === attempt && take(data);
    source.connect(capture).connect(context.destination); // which it gives only silence
    context.resume();
  } catch (error) {
    if (mine !== attempt) return;
    if (FAULTS[error.name]) setMode("", FAULTS[error.name]);
    else soundAt = 0;
  }
}

// Some browsers take a microphone only at its own rate.
function sourceOf(stream) {
  const context = new AudioContext({ sampleRate: RATE });
  try {
    return context.createMediaStreamSource(stream);
  } catch {
    context.close();
    return new AudioContext().createMediaStreamSource(stream);
  }
}

function take(samples) {
  const [track] = open.stream.getAudioTracks();
  if (track.muted || track.readyState !== "live") return;
  soundAt = clock();
  const power = samples.reduce((sum, sample) => sum + (sample / 32768) ** 2, 0) / samples.length;
  if (power > 0 || liveAt === Infinity) liveAt = soundAt;
  $("level").value = Math.max(10 * Math.log10(power + 1e-9), $("level").value - 3);
  pieces = [...pieces, { samples, end: soundAt }].slice(-Math.floor((LATE * open.context.sampleRate) / samples.length));
  send();
}

// One request at a time keeps the sound in order.
async function send() {
  if (sending || !pieces.length || !connected()) return;
  // Safari keeps its gain control on, and then the level does not tell who is nearest.
  const carried = mode === "carry" && open.stream.getAudioTracks()[0].getSettings().autoGainControl === false;
  const query = { now: clock(), end: pieces.at(-1).end, rate: open.context.sampleRate, carried };
  const body = joined(pieces.splice(0));
  sending = true;
  const response = await post(`/sound?${new URLSearchParams(query)}`, body);
  sending = false;
  if (response?.ok) sentAt = clock();
  send();
}

function joined(list) {
  const whole = new Int16Array(list.length * list[0].samples.length);
  list.forEach(({ samples }, index) => whole.set(samples, index * samples.length));
  return whole;
}

function watch() {
  if (!mode) return;
  const now = clock();
  let fault = "";
  if (now - soundAt > STOPPED) {
    fault = "The microphone has stopped. Keep this page open and the screen on; a tap may start it again.";
    $("level").value = $("level").min;
    if (!document.hidden && now - startedAt > RETRY) start();
  } else if (now - sentAt > STOPPED) {
    fault = "The microphone’s sound is not reaching the referee.";
  } else if (now - liveAt > SILENT) {
    fault = "The microphone gives only silence. Check that it isn’t muted or in use by another app.";
  }
  report(fault);
  show($("ear"), fault ? "Stopped" : hearing || (open && now - startedAt > RETRY) ? "Listening" : "Starting…");
}

for (const id of MODES) $(id).addEventListener("click", () => setMode(mode === id ? "" : id));
document.addEventListener("click", () => open?.context.resume());
on("hearing", () => (hearing = true));
on("deaf", (why) => setMode("", why));
setInterval(watch, 250);
setMode(remembered("sessionStorage", "ear") ?? "");
stayWhile(() => mode);
