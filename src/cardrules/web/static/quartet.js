// Quartet on the screen. It offers the legal moves that it is sent, and knows no rule.
import { button, h, icon } from "./dom.js";
import {
  barred,
  card,
  cardCount,
  cardIn,
  cardName,
  cardTally,
  detail,
  familyOf,
  heap,
  lastMove,
  legal,
  mySeat,
  picture,
  playerName,
  sheet,
  spread,
  tag,
  tally,
  targets,
} from "./parts.js";
import { say } from "./words.js";

const MOST_FAMILIES = 16; // of more, only those that I hold and those that are laid have a place

const asksFor = ({ frame }, wanted) =>
  frame.view.legal_moves.filter((move) => move.card === wanted);
const byFamily = (view) => view.rules.ask === "family";
const familyName = (pack, key) => pack.family_names[key] ?? key;

export const holding = "hand";
export const size = (view, seat) => view.hand_sizes[seat];
export const score = (count) => tally("star", count, say("words.quartets", { count }));
export const standing = (view, seat) => score(view.quartets[seat].length);
export const prompt = ({ frame }) => say(byFamily(frame.view) ? "ask_family" : "ask");
export const othersTurn = (view, name) => say("turn", { name });
export const secondsToLook = () => 0.5;

// The stock lies in the middle of the table, also for the moment in which its last card is drawn.
export function middle({ frame: { view, movements }, pack, moment }) {
  const isDrawnFrom = moment && movements.some(({ source }) => source.kind === "stock");
  const label = say("view.stock", { cards: cardCount(view.stock_size) });
  const stock = heap(pack, "stock", view.stock_size, { label });
  return (view.stock_size > 0 || isDrawnFrom) && h("div.middle", {}, stock, tag(say("stock")));
}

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
export function moment(table, events) {
  const { view, seats } = table.frame;
  const you = mySeat(table.frame);
  const first = (type) => events.find((event) => event.type === type);
  const asked = first("asked");
  if (!asked) return null;
  const handed = events.map((event) => handedOver(view, event)).find(({ cards }) => cards.length);
  const fields = { name: seats[asked.seat].name, count: handed?.cards.length };
  const isMine = asked.seat === you;
  const isLucky = Boolean(first("lucky_draw"));

  function meaning() {
    if (handed?.from === you) return { key: "you_lost", tone: "bad", isLong: true };
    if (isLucky) return { key: "lucky_draw", tone: isMine && "good", isLong: true };
    if (!isMine) return { key: asked.hit ? "they_got" : "they_missed" };
    return asked.hit ? { key: "you_got", tone: "good" } : { key: "you_missed", isLong: true };
  }

  const { key, tone, isLong } = meaning();
  const laid = events.findLast(({ type }) => type === "laid");
  if (!laid) return { headline: say(key, fields), tone, seconds: isLong ? 4 : 2.5 };
  const cheer = laid.seat === you ? say("your_quartet") : say("their_quartet", seats[laid.seat]);
  return {
    headline: tone === "bad" ? `${say(key, fields)} ${cheer}` : cheer,
    tone: laid.seat === you ? "good" : tone,
    stage: laidDown(table, laid),
    seconds: 4.5,
  };
}

// A whole family, face up for everyone to see.
function laidDown({ pack }, { seat, family }) {
  const one = (code) =>
    h(
      "div.shown",
      { "data-result": "best" },
      h("span.face", { "data-place": `laid ${seat}`, "data-slot": code }, card(pack, code)),
    );
  return h(
    "section.quartet",
    {},
    h("h2", {}, icon("star"), familyName(pack, family), icon("star")),
    spread(pack.families[family].map(one), 0),
  );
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

const markOf = (change) => h("small.mark", { "data-mark": change }, say(change));

// A card of my hand as a tile with its picture, or the dashed place of one that I lack.
// A playing card has no code to name it by, so its place shows its corner faintly.
function tile({ frame: { view, you }, pack }, code, mark) {
  const isHeld = view.hand.includes(code);
  const { name } = cardIn(pack, code);
  const goesByCode = cardName(pack, code) !== name;
  // A photo's window has the whole width of the picture, and may be cropped. A drawing's may not.
  const box = pack.windows[code];
  const face = (isHeld || !goesByCode) && detail(pack, code, box, !goesByCode || box[2] === 562);
  if (face && !isHeld) delete face.dataset.card;
  return h(
    "span.tile",
    { "data-held": isHeld, "data-place": `hand ${you}`, "data-slot": code },
    goesByCode && h("b", {}, code),
    face || h("span.gap", {}, icon("ask")),
    goesByCode && h("span.label", {}, name),
    mark && markOf(mark),
  );
}

function slot(table, key, code, mark) {
  const { pack } = table;
  const canAsk = asksFor(table, code).length > 0;
  const state = table.frame.view.hand.includes(code)
    ? "you_have"
    : canAsk
      ? "ask_for_it"
      : "you_lack";
  const element = h(
    "button.slot",
    {
      type: "button",
      onclick: () => openFamily(table, key, code),
      "data-key": `card ${code}`,
      "aria-label": `${cardName(pack, code)}. ${say(state)} ${mark ? say(mark) : ""}`.trim(),
    },
    tile(table, code, mark),
  );
  return canAsk ? legal(element) : element;
}

// Whole cards that overlap, as a button that opens their family.
function fanned(table, key, name, codes, marks) {
  const { pack, frame } = table;
  const face = (code) =>
    h(
      "span.face",
      { "data-place": marks && `hand ${frame.you}`, "data-slot": code },
      picture(pack, code),
      marks && h("span.unseen", {}, cardIn(pack, code).name),
      marks?.has(code) && markOf("new"),
    );
  return h(
    "button.fanned",
    {
      type: "button",
      onclick: () => openFamily(table, key, codes[0] ?? pack.families[key][0]),
      "data-key": `${name} ${key}`,
    },
    h("span.unseen", {}, familyName(pack, key)),
    codes.map(face),
  );
}

// Every family has a place of its own for the whole game, in my hand or on the table.
function family(table, key, marks) {
  const { frame, pack } = table;
  const { view } = frame;
  const codes = pack.families[key];
  const held = codes.filter((code) => view.hand.includes(code));
  const owner = view.quartets.findIndex((keys) => keys.includes(key));
  const canAsk = (wanted) => asksFor(table, wanted).length > 0;
  const concernsMe =
    held.length > 0 || [key, ...codes].some(canAsk) || codes.some((code) => marks.has(code));
  let cards = h("div.slots");
  if (owner >= 0) {
    cards = fanned(table, key, "laid", codes);
    cards.append(h("span.unseen", {}, say("is_laid")), playerName(frame, owner));
  } else if (concernsMe && byFamily(view)) {
    cards = fanned(table, key, "family", held, marks);
    if (!held.length) cards.append(h("span.gap", {}, icon("ask")));
    if (codes.some((code) => marks.get(code) === "lost")) cards.append(markOf("lost"));
    if (canAsk(key)) legal(cards);
  } else if (concernsMe) {
    cards.append(...codes.map((code) => slot(table, key, code, marks.get(code))));
  }
  return h(
    "div.family",
    {
      role: "group",
      "aria-label": familyName(pack, key),
      "data-state": owner >= 0 ? "laid" : concernsMe ? "mine" : "elsewhere",
      "--colour": pack.colours[key],
    },
    h("h2", {}, familyName(pack, key)),
    cards,
  );
}

export function stage(table) {
  const { pack } = table;
  const { view } = table.frame;
  const marks = changes(table);
  const inPlay = [...view.families, ...view.quartets.flat()];
  const keys = pack.deck.cards.map(({ code }) => familyOf(pack, code)); // in the deck's order
  const families = [...new Set(keys)]
    .filter((key) => inPlay.includes(key))
    .map((key) => family(table, key, marks))
    .filter(({ dataset }) => inPlay.length <= MOST_FAMILIES || dataset.state !== "elsewhere");
  const size = byFamily(view) ? 2 : pack.families[inPlay[0]].length;
  return h(
    "section.hand",
    { "aria-label": say("your_cards"), "data-shape": `${0.6 * size} 1.7 ${2.2 * size}` },
    families,
  );
}

export const details = ({ frame: { view }, pack }, seat) =>
  h(
    "span.quartets",
    {},
    view.quartets[seat].map((key) => tag(familyName(pack, key))),
  );
