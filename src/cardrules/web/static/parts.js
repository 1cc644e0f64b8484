// The pieces that every screen is built from.
import { say } from "./words.js";

export const $ = (selector) => document.querySelector(selector);

// An element. Strings among the children become text, never markup.
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

let byKeyboard = false;
addEventListener("keydown", () => (byKeyboard = true));
addEventListener("pointerdown", () => (byKeyboard = false));

// Replace the screen. The keyboard keeps its place, or else goes to the first legal move.
export function show(screen) {
  const { dataset: { key }, selectionStart: caret } = document.activeElement;
  $("main").replaceChildren(screen);
  if (document.activeElement !== document.body) return;
  const same = key && screen.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (byKeyboard) (same || screen.querySelector("[data-move]"))?.focus();
  if (same && caret) same.setSelectionRange(caret, caret);
}

let noticeTimer;
export function notice(text, seconds = 4) {
  $("#notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => $("#notice").replaceChildren(), seconds * 1000);
}

// A card's face, or its back for null. Only the library's SVG, which escapes a deck's text, is markup.
export function card(pack, code) {
  return Object.assign(h("span.card"), { innerHTML: code ? pack.faces[code] : pack.back });
}

export const avatar = ({ name, bot }, seat) =>
  h("span.avatar", { "data-colour": seat, "aria-hidden": "true" }, bot ? "⚙︎" : [...name][0]);

// A player's name plate, with the number of cards if the game has begun.
export function plate({ frame, send }, seat, cards) {
  const player = frame.seats[seat], { view } = frame, away = !player.bot && !player.here;
  const notes = [seat === frame.you && "you", player.bot && "robot", away && "away",
    view?.out.includes(seat) && "out", view?.playoff?.includes(seat) && "playoff"];
  const replace = () => send({ type: "replace", seat });
  return h("div.plate", { "data-seat": seat, "aria-current": view?.to_move === seat && "true" },
    avatar(player, seat),
    h("span.who", {}, h("b", {}, player.name), h("small", {}, notes.filter(Boolean).map(say).join(" · "))),
    view && h("span.count", { role: "img", "aria-label": say("cards", cards) }, cards),
    away && frame.you !== null && h("button", { onclick: replace, "data-key": `replace ${seat}` }, say("replace")));
}

// The other seats, round the table from the visitor's own.
export const others = ({ seats, you }) =>
  seats.map((_, n) => (n + (you ?? -1) + 1) % seats.length).filter((seat) => seat !== you);

// What is going on, or what to do. Its prompt follows the first legal move's type.
export function prompt({ seats, view }) {
  const [move] = view.legal_moves;
  const text = move ? say(move.type) : say("turn", seats[view.to_move]?.name);
  return h(move ? "p.prompt.yours" : "p.prompt", {}, text);
}

// Show a card, and offer the players that these legal moves are aimed at.
export function chooseTarget({ frame, pack, play }, code, question, moves, sizes) {
  const close = () => $("dialog").close();
  const option = (move) => h("button.plate", { "data-move": true, onclick: () => { close(); play(move); } },
    avatar(frame.seats[move.target], move.target), h("b.who", {}, frame.seats[move.target].name),
    h("span.count", { role: "img", "aria-label": say("cards", sizes[move.target]) }, sizes[move.target]));
  $("dialog").ariaLabel = question;
  $("dialog").replaceChildren(card(pack, code),
    h("div.options", {}, h("h2", {}, question), moves.map(option), h("button", { onclick: close }, say("cancel"))));
  $("dialog").showModal();
}

// Time to look. A tap or Escape cuts it short.
export function pause(milliseconds) {
  return new Promise((done) => {
    setTimeout(done, milliseconds);
    document.onpointerup = done;
    document.onkeyup = (event) => event.key === "Escape" && done();
  });
}

// Send a copy of a card across the table.
export async function fly(picture, from, to) {
  if (!from || !to || matchMedia("(prefers-reduced-motion)").matches) return;
  const place = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect(), size = Math.min(width, height);
    return { left: `${x + width / 2}px`, top: `${y + height / 2}px`, width: `${size}px` };
  };
  picture.classList.add("flying");
  picture.animate([place(from), place(to)], { duration: 450, easing: "ease-in-out", fill: "both" });
  document.body.append(picture);
  await new Promise((done) => setTimeout(done, 450)); // a hidden tab never finishes an animation
  picture.remove();
}
