// The connection to the referee: events down, requests up, and coming back after a break.

import { remembered } from "./dom.js";
import { alarm, note } from "./notices.js";

const SILENCE = 7000; // ms with no event, after which the stream is dead
const RETRY = 1000;
const PATIENCE = 2500;
// A browser forgets an accepted certificate after some days, and only a page load can ask again.
const LOST = "No connection to the referee. Trying again… If it is running, load this page again.";
const STOPPED = "The referee has stopped. This page comes back when it starts again.";

// This browser's own secret, by which it holds a seat.
const fresh = () => crypto.getRandomValues(new Uint32Array(8)).join("-");
const secret = remembered("localStorage", "secret") || remembered("localStorage", "secret", fresh());

const handlers = {};
let stream, timer;
let pass = "";
let was = "";
let isLost = false;
let absence = LOST;

export const clock = () => Date.now() / 1000;
export const connected = () => Boolean(pass);

export function on(event, handler) {
  (handlers[event] ??= []).push(handler);
}

// Resolves to the response, or to null if none came in time.
export async function post(path, body) {
  const abort = new AbortController();
  const timeout = setTimeout(() => abort.abort(), PATIENCE);
  try {
    return await fetch(path, { method: "POST", body, headers: { "X-Pass": pass }, signal: abort.signal });
  } catch {
    return null;
  } finally {
    clearTimeout(timeout);
  }
}

export async function ask(kind, fields) {
  const response = await post("/ask", JSON.stringify({ ask: kind, ...fields }));
  if (!response?.ok) note(response ? await response.text() : "That may not have reached the referee.");
  return Boolean(response?.ok);
}

export async function get(path) {
  try {
    const response = await fetch(path);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

const pulse = () => post(`/pulse?now=${clock()}`);

export function connect() {
  stream?.close();
  stream = new EventSource(`/events?${new URLSearchParams({ secret, was })}`);
  stream.onerror = lost;
  for (const [event, listeners] of Object.entries(handlers)) {
    stream.addEventListener(event, ({ data }) => {
      wait(lost, SILENCE);
      for (const listener of listeners) listener(JSON.parse(data));
    });
  }
  wait(lost, SILENCE);
}

function wait(then, delay) {
  clearTimeout(timer);
  timer = setTimeout(then, delay);
}

async function lost() {
  clearTimeout(timer);
  stream.close();
  pass = "";
  if (!isLost) alarm("offline", absence);
  isLost = true;
  const response = await pulse();
  if (response?.status === 401) return location.reload(); // to the page that asks for the code
  alarm("offline", response?.status === 503 ? await response.text() : absence);
  if (!isResting) wait(connect, RETRY);
}

// A browser has six connections for all its tabs, and each stream holds one.
const reasonsToStay = [];
export const stayWhile = (isBusy) => reasonsToStay.push(isBusy);
let isResting = false;

document.addEventListener("visibilitychange", () => {
  if (document.hidden && !reasonsToStay.some((isBusy) => isBusy())) {
    clearTimeout(timer);
    stream.close();
    [pass, isResting] = ["", true];
  } else if (!document.hidden && isResting) {
    isResting = false;
    connect();
  }
});

on("hello", (given) => {
  pass = was = given;
  [absence, isLost] = [LOST, false];
  alarm("offline", "");
  pulse();
});
on("pulse", pulse);
on("stopped", () => alarm("offline", (absence = STOPPED)));
on("note", note);
