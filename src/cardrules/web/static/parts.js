// The pieces that several screens share: cards, players and sheets.
import { button, closeSheet, h, icon, iconButton, notice, primary, showSheet } from "./dom.js";
import { browser } from "./memory.js";
import { say } from "./words.js";

const drawings = new Map();

// The library draws the cards, and escapes a deck's text as it does.
export function drawing(pack, code) {
  const svg = code ? pack.faces[code] : pack.back;
  if (!drawings.has(svg)) {
    drawings.set(svg, new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  }
  return drawings.get(svg);
}

// A card's face, or its back for null, for the eye alone.
export const picture = (pack, code) =>
  h(
    "span.card",
    { "aria-hidden": "true", "data-card": code },
    document.importNode(drawing(pack, code), true),
  );

// A part of a card's face, as x, y, width and height. It fills its place, or else it fits into it.
export function detail(pack, code, box, fills) {
  const part = document.importNode(drawing(pack, code), true);
  part.setAttribute("viewBox", box.join(" "));
  const frame = part.cloneNode(); // without it, the rest of the face would show beside the part
  frame.setAttribute("preserveAspectRatio", `xMidYMid ${fills ? "slice" : "meet"}`);
  ["x", "y", "width", "height"].forEach((name, place) => part.setAttribute(name, box[place]));
  frame.append(part);
  return h("span.detail", { "aria-hidden": "true", "data-card": code }, frame);
}

// A card's face, or some other picture of it, with all that it says for a screen reader.
export function card(pack, code, shown = picture(pack, code)) {
  const titles = [...drawing(pack, code).querySelectorAll("title")].map(
    (title) => title.textContent,
  );
  return h("span.readable", { role: "img", "aria-label": [...new Set(titles)].join(". ") }, shown);
}

export const cardIn = (pack, code) => pack.deck.cards.find((card) => card.code === code);
export const familyOf = ({ families }, code) =>
  Object.keys(families).find((key) => families[key].includes(code));
export const cardName = (pack, code) => pack.card_names[code] ?? say(`cards.${code}`);

export const enlarge = (pack, code) =>
  sheet("card", cardName(pack, code), h("div.large", {}, card(pack, code)));

// "stack 2" or "pot", for a place of the frame's `movements`.
export const placeName = ({ kind, seat }) => `${kind} ${seat ?? ""}`.trim();

// Cards that lie on one another, with their number. They are face down, unless a `top` is given.
export const heap = (pack, place, count, { label = cardCount(count), top = null } = {}) =>
  h(
    "span.heap",
    {
      role: "img",
      "aria-label": label,
      "data-place": place,
      "data-count": count,
      "data-open": top !== null,
    },
    picture(pack, top),
    h("b", {}, String(count)),
  );

// Cards side by side, as large as the room allows, each with so many ems of words above and below.
// A column is as wide as its longest word, unless the players' names may be cut short.
export function spread(items, words = 3.2, cutsNames = false) {
  const grid = h("div.spread", { "data-cuts-names": cutsNames }, items);
  const whole = grid.querySelectorAll(cutsNames ? ".value" : ".name, .value");
  const labels = [...whole].map((one) => one.textContent);
  const letters = Math.max(
    ...labels
      .join(" ")
      .split(" ")
      .map(({ length }) => length),
  );
  grid.dataset.shape = `${63 / 88} ${words} ${Math.min(3 + 0.42 * letters, 8.5)}`;
  return grid;
}

export const cardCount = (count) => say("words.cards", { count });

// A number beside a small picture, which a screen reader gets as words.
export const tally = (name, count, label) =>
  h("span.tally", { role: "img", "aria-label": label, title: label }, icon(name), String(count));

export const cardTally = (count) => tally("cards", count, cardCount(count));

export const tag = (text) => h("small.tag", {}, text);

// The seat whose luck is mine. Whoever has given up has none.
export const mySeat = ({ you, gave_up }) => (gave_up.includes(you) ? null : you);

export const onlyWatches = ({ you, booked, shared }) => you === null && booked === null && !shared;

// What is to be said of a player, whatever the game.
export function tags(frame, seat) {
  const keys = [
    seat === frame.you && "you",
    frame.gave_up.includes(seat) ? "gave_up" : seat !== frame.you && frame.seats[seat].bot && "bot",
    isAway(frame, seat) && "away",
  ];
  return keys.filter(Boolean).map((key) => tag(say(key)));
}

// "123 456", which is easier to remember, and is never parted at the end of a line.
export const spaced = (code) => `${code.slice(0, 3)}\u00a0${code.slice(3)}`;

export const ownCode = ({ code }) =>
  h("p.note", { hidden: !code }, code && say("your_code", { code: spaced(code) }));

export const forgetful = () => browser.isBlocked && h("p.note.warning", {}, say("forgetful"));

export const newcomers = ({ bookings }) =>
  bookings.map(({ name }) => say("joins_next", { name })).join(" ");

export const isAway = ({ seats, shared }, seat) => !shared && !seats[seat].bot && !seats[seat].here;

// Whether several people look at one screen.
export const isPassedRound = ({ shared, seats }) =>
  shared && seats.filter((seat) => seat?.person).length > 1;

export function playerName({ seats }, seat) {
  const { name } = seats[seat];
  return h("b.name", { "data-colour": seat % 6, "--letters": name.length }, name);
}

// The button that lets a bot play for the player whom everyone waits for.
export const replaceButton = ({ send, frame }) =>
  button("replace", () => send({ type: "replace", seat: frame.to_move }), say("replace"));

export function sheet(name, title, ...content) {
  showSheet(
    name,
    h(
      "div.sheet",
      {},
      h("div.due", { role: "alert" }),
      h(
        "div.top",
        {},
        heading(title, "sheet-title"),
        iconButton("close", say("close"), closeSheet),
      ),
      content,
    ),
  );
}

// A button on a sheet, which closes the sheet and then does its work.
export const choice = (key, act, ...label) =>
  button(
    key,
    () => {
      closeSheet();
      act();
    },
    label,
  );

export function confirm(question, yes, act) {
  sheet(
    "confirm",
    question,
    h("div.choices", {}, primary(choice("no", () => {}, say("cancel"))), choice("yes", act, yes)),
  );
}

// Mark a button as a way to a legal move, for the arrow keys and the eye.
export function legal(element) {
  element.dataset.move = "";
  return element;
}

// Mark a button whose move a variant has taken away. It says why when it is pressed.
export function barred({ frame }, element) {
  const onclick = () => notice(frame.why_not);
  element.setAttribute("aria-disabled", true);
  return Object.assign(element, { title: frame.why_not, onclick });
}

// A button for each player that these moves are aimed at, and then any others.
export const targets = ({ frame, play }, moves, sizes, others) =>
  h(
    "div.targets",
    {},
    moves.map((move) =>
      legal(
        choice(
          `target ${move.target}`,
          () => play(move),
          playerName(frame, move.target),
          cardTally(sizes[move.target]),
        ),
      ),
    ),
    others,
  );

export const sentences = (events) =>
  events.filter(({ type }) => type !== "turn_passed").map(({ text }) => text);

// The events from the last one that `begins` a move, without the change of turn and the end.
export function lastMove(events, begins) {
  const start = events.findLastIndex(
    (event) => begins.includes(event.type) || event.what === "dealt",
  );
  return events
    .slice(Math.max(start, 0))
    .filter(({ type }) => type !== "turn_passed" && type !== "game_over");
}

// The heading of a screen, where the focus goes when the screen appears.
export const heading = (text, id) => h("h2", { id, tabindex: -1, "data-focus": true }, text);

// A field for a name, whose text is not an attribute, so that redrawing the screen leaves it alone.
export function nameField(label, name, oninput) {
  const input = h("input", {
    name: "name",
    maxlength: 16,
    autocomplete: "off",
    "data-key": "name",
    oninput,
  });
  input.value = name;
  return h("label.field", {}, h("span", {}, label), input);
}

// The name in a form. Without one it says so, and gives the empty text.
export function nameIn(form) {
  const input = form.elements.name;
  const name = input.value.trim();
  if (!name) {
    notice(say("need_name"));
    input.focus();
  }
  return name;
}
