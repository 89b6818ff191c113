// Making elements. Strings only ever become text nodes, so a name is never markup.

export const $ = (id) => document.getElementById(id);

export function el(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children.filter(Boolean));
  return element;
}

export function button(label, press, classes = "") {
  const element = el("button", classes, label);
  element.addEventListener("click", press);
  return element;
}

// A live region is read out again whenever it is touched, so it is touched only for news.
export function show(element, text) {
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

export function style(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
}

const drawn = new WeakMap();

// Whether this differs from what the element was last drawn from.
export function changed(element, source) {
  const before = drawn.get(element);
  drawn.set(element, JSON.stringify(source));
  return before !== drawn.get(element);
}

// Storage may be switched off, and then nothing outlasts a reload.
export function remembered(store, key, value) {
  try {
    if (value !== undefined) window[store].setItem(key, value);
    return window[store].getItem(key);
  } catch {
    return value;
  }
}
