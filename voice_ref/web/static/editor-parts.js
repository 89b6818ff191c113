// The editor's controls. Each has a key, so that the focus and half-typed text outlast a redraw.

import { button, changed, el } from "./dom.js";

function keyed(element, key) {
  element.dataset.key = key;
  element.addEventListener(element.matches("button") ? "click" : "change", () => (used = key));
  return element;
}

const isUnsent = (input) => ![input.defaultValue, input.dataset.sent].includes(input.value);

let sending = Promise.resolve();
let used = null; // the key of the control that was last used

// What has been typed goes before whatever is tapped next.
export const inOrder = (send) => (sending = sending.then(send));

// The reason goes beside the control, which has sprung back. False if that is gone.
export function explain(box, reason) {
  for (const old of box.querySelectorAll(".reason")) old.remove();
  const one = reason && [...box.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === used);
  const beside = one && one.checkVisibility() && !one.closest("#editor-end, .grid") && (one.closest("form, label") ?? one);
  const words = el("p", "reason", reason);
  words.setAttribute("role", "alert");
  if (beside) beside.after(words);
  if (beside) words.scrollIntoView({ block: "nearest" });
  return Boolean(beside);
}

export function redraw(box, source, make) {
  if (!changed(box, source)) return;
  const focused = box.contains(document.activeElement) && document.activeElement;
  const typed = new Map([...box.querySelectorAll("input")].filter(isUnsent).map((one) => [one.dataset.key, one.value]));
  for (const one of box.querySelectorAll("input")) one.dataset.sent = one.value; // its removal is no change
  box.replaceChildren(...make().filter(Boolean));
  for (const one of box.querySelectorAll("input")) one.value = typed.get(one.dataset.key) ?? one.value;
  if (!focused) return;
  const again = [...box.querySelectorAll("[data-key]")].find((one) => one.dataset.key === focused.dataset.key && !one.disabled);
  (again ?? document.getElementById("editor-title")).focus({ preventScroll: true });
}

export function control(label, press, name = label) {
  const one = keyed(button(label, press), name);
  if (name !== label) one.setAttribute("aria-label", name);
  return one;
}

export function toggle(label, on, set, key = label) {
  const one = keyed(button(label, () => set(!on)), key);
  one.setAttribute("aria-pressed", on);
  return one;
}

export function menu(label, options, value, set) {
  const select = keyed(el("select", "", ...options.map(([key, text]) => new Option(text, key, false, key === String(value)))), label);
  select.setAttribute("aria-label", label);
  select.addEventListener("change", () => set(select.value));
  return el("label", "", el("span", "", label), select);
}

// It is sent on Enter, and on leaving it. With an `action`, it adds to a list, and is then empty.
export function field(label, value, submit, { action = "", maxLength = 50 } = {}) {
  const input = keyed(Object.assign(el("input"), { defaultValue: value, maxLength, autocomplete: "off" }), label);
  const add = action && keyed(el("button", "", "Add"), label);
  if (add) add.setAttribute("aria-label", action);
  const form = el("form", "", el("label", "", el("span", "", label), input), add);
  const send = () => {
    if (!isUnsent(input) || (action && !input.value.trim())) return;
    const text = input.value;
    [used, input.dataset.sent] = [label, action ? "" : text];
    if (action) input.value = "";
    submit(text);
  };
  input.addEventListener("blur", () => document.hasFocus() && send());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  return form;
}
