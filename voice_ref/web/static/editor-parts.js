// The editor's controls. Each has a key, so that the focus and half-typed text outlast a redraw.

import { button, changed, el } from "./dom.js";

function keyed(element, key) {
  element.dataset.key = key;
  return element;
}

export function redraw(box, source, make) {
  if (!changed(box, source)) return;
  const focused = box.contains(document.activeElement) && document.activeElement;
  box.replaceChildren(...make().filter(Boolean));
  if (!focused) return;
  const again = [...box.querySelectorAll("[data-key]")].find((one) => one.dataset.key === focused.dataset.key && !one.disabled);
  if (again && focused.matches("input") && focused.value !== focused.defaultValue) again.value = focused.value;
  (again ?? document.getElementById("editor-title")).focus({ preventScroll: true });
}

export function control(label, press, name = label) {
  const one = keyed(button(label, () => one.ariaDisabled === "true" || press()), name);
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

export function field(label, value, action, submit, maxLength = 50) {
  const input = keyed(Object.assign(el("input"), { defaultValue: value, maxLength, autocomplete: "off" }), label);
  const send = keyed(el("button", "", action.split(" ")[0]), action);
  send.setAttribute("aria-label", action);
  const form = el("form", "", el("label", "", el("span", "", label), input), send);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim() && input.value !== value) submit(input.value);
    if (!value) input.value = "";
  });
  return form;
}
