// Making elements, and putting a screen on the page with the focus in a useful place.
import { noteChange, usesKeys } from "./input.js";

const SMALLEST = 36; // pixels across, for a picture in a grid

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

// An element, such as h("p.note", {}, "Hello"). A string becomes text, never markup.
// A child is left out if it is false, null or 0, so a count must be given as a string.
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (key.startsWith("on")) element[key] = value;
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

// A button. Its key finds it again after the screen is redrawn, to give it the focus back.
export const button = (key, onclick, ...children) =>
  h("button", { type: "button", "data-key": key, onclick }, children);

export function primary(element) {
  element.classList.add("primary");
  return element;
}

export const icon = (name) => h("span.icon", { "data-icon": name, "aria-hidden": "true" });

export function iconButton(name, label, onclick) {
  return h(
    "button.round",
    { type: "button", "data-key": name, "aria-label": label, title: label, onclick },
    icon(name),
  );
}

// A keyboard goes to the first move. A finger needs no ring round one, so it goes to the heading.
function focusIn(part) {
  const first =
    (usesKeys() && part.querySelector("[data-move]")) || part.querySelector("[data-focus]");
  first.focus({ preventScroll: true });
}

// Replace only what differs, so that the rest keeps its focus, its scrolling and what was typed.
// An element that stays keeps its old listeners too.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const alike =
    old.cloneNode().isEqualNode(fresh.cloneNode()) &&
    old.childNodes.length === fresh.childNodes.length;
  if (!alike || !old.hasChildNodes()) return old.replaceWith(fresh);
  [...fresh.childNodes].forEach((child, place) => patch(old.childNodes[place], child));
}

// Draw a part of the page. Under the same name as before, it is the same screen brought up to date.
export function draw(part, name, content) {
  const focused = document.activeElement;
  const isNew = !part.firstChild || part.dataset.screen !== name;
  if (isNew) part.replaceChildren(content);
  else patch(part.firstChild, content);
  part.dataset.screen = name;
  const key = focused?.dataset.key;
  if (!isNew && key && !focused.isConnected) {
    part.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
  }
  return isNew;
}

const hasLostTheFocus = () => [null, document.body].includes(document.activeElement);

// A new screen takes the focus.
// One that is only to be watched leaves it in the bar, if it is there.
export function show(name, content, isToWatch = false) {
  for (const grid of $$("[data-shape]")) grid.removeAttribute("style"); // as a fresh one has it
  const isNew = draw($("main"), name, content);
  fit();
  if ($("dialog").open) return isNew;
  if (isNew) {
    noteChange();
    scrollTo(0, 0);
  }
  if (hasLostTheFocus() || (isNew && !isToWatch)) focusIn($("main"));
  return isNew;
}

const overflows = (element) =>
  element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;

// Give a grid the number of columns in which its pictures come out largest. Its `data-shape` has a
// picture's width over its height, and in ems the height of its words and its least width.
function arrange(grid) {
  const [ratio, words, least] = grid.dataset.shape.split(" ").map(Number);
  const em = parseFloat(getComputedStyle(grid).fontSize);
  const { clientWidth, clientHeight, childElementCount: count } = grid;
  const rows = (columns) => Math.ceil(count / columns);
  const width = (columns) =>
    Math.min(clientWidth / columns, (clientHeight / rows(columns) - words * em) * ratio);
  let best = 1;
  for (let columns = 2; columns <= Math.min(count, clientWidth / (least * em)); columns++) {
    if (width(columns) > width(best)) best = columns;
  }
  grid.style.setProperty("--columns", best);
  // Words may take more lines than was reckoned. If even small pictures do not fit, it scrolls.
  let size = Math.max(width(best), SMALLEST);
  do {
    grid.style.setProperty("--width", `${size}px`);
    grid.style.setProperty("--height", `${size / ratio}px`);
  } while (overflows(grid) && (size *= 0.95) >= SMALLEST);
}

// An element's `data-fit` lists looks of the style sheets, from the roomiest to the tightest.
// The screen takes the first in which that element does not overflow, or else the last.
function fit() {
  delete $("main").dataset.look;
  $$("[data-shape]").forEach(arrange);
  for (const element of $$("[data-fit]")) {
    for (const look of element.dataset.fit.split(" ")) {
      $("main").dataset.look = look;
      if (!overflows(element)) break;
    }
  }
}
new ResizeObserver(fit).observe($("main"));

// A sheet lies over the screen until it is closed.
export function showSheet(name, content) {
  const dialog = $("dialog");
  if (!dialog.open) delete dialog.dataset.screen;
  if (!draw(dialog, name, content)) return;
  noteChange();
  if (!dialog.open) dialog.showModal();
  focusIn(dialog);
}

export function closeSheet() {
  $("dialog").close();
  $("dialog").replaceChildren();
}

$("dialog").addEventListener("click", ({ target }) => target === $("dialog") && closeSheet());
$("dialog").addEventListener("close", () => {
  if ($("dialog").open) return;
  $("dialog").replaceChildren();
  if (hasLostTheFocus() || $("dialog").contains(document.activeElement)) focusIn($("main"));
});

// What a screen reader is told, though it has not the focus.
export function announce(...sentences) {
  const text = sentences.flat().filter(Boolean).join(" ");
  if (text !== $("#spoken").textContent) $("#spoken").textContent = text;
}

const noticeBox = $("#notice");
let noticeTimer;

// A message that goes away by itself. An open sheet would hide it, so it then goes onto the sheet.
export function notice(text, seconds = 6) {
  const place = $("dialog[open]") ?? document.body;
  if (noticeBox.parentElement !== place) place.append(noticeBox);
  noticeBox.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => noticeBox.replaceChildren(), seconds * 1000);
}
