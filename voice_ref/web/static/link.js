// The connection to the referee: events down, requests up, and coming back after a break.

import { $, remembered, show } from "./dom.js";

const SILENCE = 7000; // ms with no event, after which the stream is dead
const RETRY = 1000;
const PATIENCE = 2500;
const LOST = "No connection to the referee. Trying again…";
const STOPPED = "The referee has stopped. This page comes back when it starts again.";

// This browser's own secret, by which it holds a seat.
const fresh = () => crypto.getRandomValues(new Uint32Array(8)).join("-");
const secret = remembered("localStorage", "secret") || remembered("localStorage", "secret", fresh());

const handlers = {};
let stream, timer, noteTimer;
let pass = "";
let was = "";
let absence = LOST;

export const clock = () => Date.now() / 1000;
export const connected = () => Boolean(pass);

export function on(event, handler) {
  (handlers[event] ??= []).push(handler);
}

export function note(text) {
  show($("note"), text);
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => show($("note"), ""), 5000);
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
  if ($("offline").hidden) show($("offline"), absence);
  const response = await pulse();
  if (response?.status === 401) return location.reload(); // to the page that asks for the code
  show($("offline"), response?.status === 503 ? await response.text() : absence);
  wait(connect, RETRY);
}

on("hello", (given) => {
  pass = was = given;
  absence = LOST;
  show($("offline"), "");
  pulse();
});
on("pulse", pulse);
on("stopped", () => show($("offline"), (absence = STOPPED)));
on("note", note);
