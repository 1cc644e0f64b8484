// Quartet on the screen. It offers the legal moves that it is sent, and knows no rule.
import { button, h, icon } from "./dom.js";
import {
  barred,
  card,
  cardCount,
  cardName,
  cardTally,
  lastMove,
  legal,
  nameOf,
  picture,
  playerName,
  sheet,
  tag,
  tally,
  targets,
} from "./parts.js";
import { say } from "./words.js";

const asksFor = ({ frame }, wanted) =>
  frame.view.legal_moves.filter((move) => move.card === wanted);
const byFamily = (view) => view.rules.ask === "family";
const familyName = (pack, key) => pack.family_names[key] ?? key;

export const size = (view, seat) => view.hand_sizes[seat];
export const score = (count) => tally("star", count, say("words.quartets", { count }));
export const standing = (view, seat) => score(view.quartets[seat].length);
export const facts = (view) => [
  view.stock_size > 0 && say("view.stock", { cards: cardCount(view.stock_size) }),
];
export const prompt = ({ frame }) => say(byFamily(frame.view) ? "ask_family" : "ask");
export const othersTurn = (view, name) => say("turn", { name });
export const secondsToLook = () => 0.5;

// The cards that an event moves from one hand to another.
function handedOver(view, event) {
  if (event.type === "gave") return { from: event.seat, to: event.to, cards: event.cards };
  if (event.type === "asked" && event.hit && !byFamily(view)) {
    return { from: event.target, to: event.seat, cards: [event.card] };
  }
  return { cards: [] };
}

// The cards that have come into my hand or left it, since I last asked.
function changes({ frame: { view, you, drawn }, events }) {
  const marks = new Map(drawn.map(({ card }) => [card, "new"]));
  const myLastAsk = events.findLastIndex(({ type, seat }) => type === "asked" && seat === you);
  for (const event of events.slice(Math.max(myLastAsk, 0))) {
    const { from, to, cards } = handedOver(view, event);
    if (you === to || you === from) {
      cards.forEach((code) => marks.set(code, you === to ? "new" : "lost"));
    }
  }
  return marks;
}

// The card that stands for an ask: that card, or the first of that family.
const askedCard = ({ frame: { view }, pack }, asked) =>
  byFamily(view) ? pack.families[asked.card][0] : asked.card;

export function news(table) {
  const { pack, events } = table;
  const { you, drawn } = table.frame;
  const move = lastMove(events, ["asked"]);
  const asked = move.find((event) => event.type === "asked");
  // My draws in this move are the last ones in `drawn`, whose sentences name the cards.
  const myDraws = move.filter(({ type, seat }) => type === "drew" && seat === you);
  const named = (event) =>
    myDraws.includes(event) && drawn.at(myDraws.indexOf(event) - myDraws.length)?.text;
  const lines = move.map((event) => named(event) || event.text);
  const illustration =
    asked &&
    h(
      "span.asked",
      { "data-hit": asked.hit },
      picture(pack, askedCard(table, asked)),
      icon(asked.hit ? "yes" : "close"),
    );
  // Several draws by another player are told once.
  return { lines: [...new Set(lines)], illustration };
}

// The moment after an ask, with what it means for me.
export function moment({ frame: { view, you, seats } }, events) {
  const first = (type) => events.find((event) => event.type === type);
  const asked = first("asked");
  if (!asked) return null;
  const handed = events.map((event) => handedOver(view, event)).find(({ cards }) => cards.length);
  const fields = { name: seats[asked.seat].name, count: handed?.cards.length };
  const isMine = asked.seat === you;
  const isLucky = Boolean(first("lucky_draw"));

  function meaning() {
    if (handed?.from === you) return { key: "you_lost", tone: "bad", isLong: true };
    if (first("laid")?.seat === you) return { key: "your_quartet", tone: "good" };
    if (isLucky) return { key: "lucky_draw", tone: isMine && "good", isLong: true };
    if (!isMine) return { key: asked.hit ? "they_got" : "they_missed" };
    return asked.hit ? { key: "you_got", tone: "good" } : { key: "you_missed", isLong: true };
  }

  const { key, tone, isLong } = meaning();
  return {
    headline: say(key, fields),
    tone,
    seconds: isLong || first("laid") ? 4 : 2.5,
    flight: handed && { card: handed.cards[0], from: handed.from, to: handed.to },
  };
}

// One family, with one of its cards large, and whom to ask if that is a legal move.
function openFamily(table, key, chosen) {
  const { pack } = table;
  const { view } = table.frame;
  const moves = asksFor(table, byFamily(view) ? key : chosen);
  const isLaid = view.quartets.flat().includes(key);
  const has = (code) => view.hand.includes(code);
  const member = (code) =>
    h(
      "button",
      {
        type: "button",
        onclick: () => openFamily(table, key, code),
        "data-key": `member ${code}`,
        "aria-pressed": String(code === chosen),
        "data-held": has(code) || isLaid,
      },
      has(code) && [icon("yes"), h("span.unseen", {}, say("you_have"))],
      h("span", {}, cardName(pack, code)),
    );
  const passedOver = (count, seat) =>
    count > 0 &&
    seat !== view.seat &&
    !moves.some(({ target }) => target === seat) &&
    barred(table, button(`barred ${seat}`, null, playerName(table.frame, seat), cardTally(count)));
  const note = moves.length
    ? say(byFamily(view) ? "whom_family" : "whom")
    : isLaid
      ? say("is_laid")
      : has(chosen)
        ? say("you_have")
        : say("you_lack");
  sheet(
    `family ${key}`,
    familyName(pack, key),
    h("div.members", {}, pack.families[key].map(member)),
    h("div.large", {}, card(pack, chosen)),
    h("p.question", {}, note),
    targets(table, moves, view.hand_sizes, moves.length ? view.hand_sizes.map(passedOver) : []),
  );
}

function slot(table, key, code, mark) {
  const { pack } = table;
  const { view } = table.frame;
  const isHeld = view.hand.includes(code);
  const canAsk = asksFor(table, code).length > 0;
  const name = nameOf(pack, code);
  const goesByCode = cardName(pack, code) !== name;
  const label = [
    `${cardName(pack, code)}.`,
    say(isHeld ? "you_have" : canAsk ? "ask_for_it" : "you_lack"),
    mark && say(mark),
  ];
  const element = h(
    "button.slot",
    {
      type: "button",
      onclick: () => openFamily(table, key, code),
      "data-key": `card ${code}`,
      "data-held": isHeld,
      "--letters": name.length,
      "aria-label": label.filter(Boolean).join(" "),
    },
    h("span.face", {}, isHeld ? picture(pack, code) : icon("ask")),
    h("span.label", {}, goesByCode && h("b", {}, code), " ", name),
    mark && h("small.mark", { "data-mark": mark }, say(mark)),
  );
  return canAsk ? legal(element) : element;
}

// Where one asks for a whole family, the family is the button, and shows only the cards in hand.
function wholeFamily(table, key, marks) {
  const { pack } = table;
  const { view } = table.frame;
  const held = pack.families[key].filter((code) => view.hand.includes(code));
  const element = button(
    `family ${key}`,
    () => openFamily(table, key, held[0] ?? pack.families[key][0]),
    h("b", {}, familyName(pack, key)),
    h(
      "span.fan",
      {},
      held.map((code) =>
        h(
          "span.face",
          {},
          picture(pack, code),
          h("span.unseen", {}, nameOf(pack, code)),
          marks.has(code) && h("small.mark", { "data-mark": "new" }, say("new")),
        ),
      ),
    ),
  );
  element.classList.add("family", "whole");
  return asksFor(table, key).length ? legal(element) : element;
}

export function stage(table) {
  const { frame, pack } = table;
  const { view } = frame;
  const marks = changes(table);
  const concernsMe = (key) =>
    asksFor(table, key).length ||
    pack.families[key].some((code) => view.hand.includes(code) || asksFor(table, code).length);
  const family = (key) =>
    byFamily(view)
      ? wholeFamily(table, key, marks)
      : h(
          "div.family",
          { role: "group", "aria-label": familyName(pack, key) },
          h("h2", {}, familyName(pack, key)),
          h(
            "div.slots",
            {},
            pack.families[key].map((code) => slot(table, key, code, marks.get(code))),
          ),
        );
  const quartet = (key) =>
    button(
      `laid ${key}`,
      () => openFamily(table, key, pack.families[key][0]),
      picture(pack, pack.families[key][0]),
      familyName(pack, key),
    );
  const laid = view.quartets.flatMap((keys, seat) =>
    keys.length ? h("li", {}, playerName(frame, seat), keys.map(quartet)) : [],
  );
  const families = view.families.filter(concernsMe).map(family);
  // Whoever has no hand sees the card that was last asked for.
  const asked = table.events.findLast(({ type }) => type === "asked");
  return h(
    "section.hand",
    {
      "aria-label": say("your_cards"),
      "data-fit": "large medium small names names-tight names-held",
      "data-whole": byFamily(view),
    },
    families.length
      ? h("div.families", {}, families)
      : h("div.large", {}, card(pack, asked ? askedCard(table, asked) : null)),
    laid.length > 0 && h("ul.laid", { "aria-label": say("laid") }, laid),
  );
}

export const details = ({ frame: { view }, pack }, seat) =>
  h(
    "span.quartets",
    {},
    view.quartets[seat].map((key) => tag(familyName(pack, key))),
  );
