// Fingers and keys. No press may fall on something that the player has had no time to see.
import { tab } from "./memory.js";

const DOUBLE_PRESS = 600; // milliseconds
const TIME_TO_SEE = 300; // milliseconds
const SAME_PLACE = 48; // pixels
const KEYBOARD = { x: -SAME_PLACE, y: 0 }; // as a place, out of any finger's reach
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

let lastPress = null; // its time, its place, and whether the screen has changed since
let changedAt = -Infinity;
let isAccident = false; // whether the click that is about to come must be ignored

export function noteChange() {
  changedAt = performance.now();
  if (lastPress) lastPress.hasChanged = true;
}

// The second half of a double press, which would fall on whatever the first half brought up.
function isSecondPress({ x, y }) {
  const now = performance.now();
  if (
    lastPress?.hasChanged &&
    now - lastPress.time < DOUBLE_PRESS &&
    Math.hypot(x - lastPress.x, y - lastPress.y) < SAME_PLACE
  ) {
    return true;
  }
  lastPress = { time: now, x, y };
  return false;
}

// What the player last used. It outlasts a reload, and the style sheet reads it too.
function noteInput(input) {
  document.documentElement.dataset.input = input;
  tab.set("input", input);
}
noteInput(tab.get("input") ?? "pointer");

export const usesKeys = () => document.documentElement.dataset.input === "keys";

function goToNextMove(event) {
  const part = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const moves = [...part.querySelectorAll("[data-move]:not([inert] *)")];
  const at = moves.indexOf(document.activeElement);
  const step = STEPS[event.key];
  if (event.altKey || !moves.length || event.target.closest("input, .reading")) return;
  event.preventDefault();
  moves.at(at < 0 ? Math.min(step, 0) : (at + step) % moves.length).focus();
}

const listen = (type, listener) => addEventListener(type, listener, { capture: true });

listen("pointerdown", (event) => {
  noteInput("pointer");
  isAccident = isSecondPress(event);
});

listen("keydown", (event) => {
  const { key, repeat, target } = event;
  const isTyping = target.matches("input");
  if (key === "Tab" || !isTyping) noteInput("keys"); // a phone's keyboard only types
  if (key in STEPS) goToNextMove(event);
  // A key meant for "Next" may come just as the cards take its place.
  // For a finger, board.css sees to that.
  const isTooSoon =
    target.closest(".stage, .cover") !== null && performance.now() - changedAt < TIME_TO_SEE;
  if (key === "Enter" || (key === " " && !isTyping)) {
    isAccident = isSecondPress(KEYBOARD) || repeat || isTooSoon;
  } else {
    lastPress = null;
    isAccident = false;
  }
});

listen("submit", noteChange); // though the screen may not change until the answer has come

listen("click", (event) => {
  if (isAccident) {
    event.preventDefault();
    event.stopPropagation();
  }
  isAccident = false;
});
