// Trumps on the screen. It offers the legal moves that it is sent, and knows no rule.
import { button, h, icon } from "./dom.js";
import {
  barred,
  card,
  cardCount,
  cardName,
  cardTally,
  drawing,
  lastMove,
  legal,
  picture,
  playerName,
  sentences,
  sheet,
  tag,
  targets,
} from "./parts.js";
import { say } from "./words.js";

const isPenalty = (code) => code === "yellow" || code === "red";
const placeOf = (pack, stat) => pack.deck.stats.findIndex(({ key }) => key === stat);
const statOf = (pack, stat) => pack.deck.stats[placeOf(pack, stat)];
const valueOf = (pack, code, stat) => pack.values[code][placeOf(pack, stat)];
const hasRows = (pack) => pack.deck.stats.length > 1; // a playing card's one stat is its whole face
const movesOf = ({ frame }, type) => frame.view.legal_moves.filter((move) => move.type === type);

export const size = (view, seat) => view.stack_sizes[seat];

export const standing = (view, seat) => [
  view.held[seat].map((code) =>
    h("span.penalty", { role: "img", "data-penalty": code, "aria-label": say(`cards.${code}`) }),
  ),
  view.playoff.includes(seat) && tag(say("playoff")),
  view.out.includes(seat) && tag(say("view.out")),
];

export const facts = (view) => [
  view.pot.length > 0 && say("view.pot", { cards: cardCount(view.pot.length) }),
  view.rounds_left !== null && say("view.rounds_left", { count: view.rounds_left }),
];

// Who called, and why the best card was the best.
function reasons({ frame, pack }, { caller, stat, why, comparison }) {
  const called = { seat: frame.seats[caller].name, stat: statOf(pack, stat).name };
  return [say("round.called", called), why, ...comparison];
}

export function news(table) {
  const lines = lastMove(table.events, ["round_played", "called", "stole"]).flatMap((event) => {
    if (event.type === "round_played") return reasons(table, event);
    if (event.type === "penalty_turned_up") return `${event.text} ${say("penalty_aside")}`;
    return event.type === "shown" ? [] : event.text;
  });
  return { lines: lines.filter(Boolean) };
}

export function prompt(table) {
  const { pack } = table;
  const { view, you } = table.frame;
  const [calls, steals, picks] = ["call", "steal", "pick"].map(
    (type) => movesOf(table, type).length,
  );
  if (picks) return say("pick", { stat: statOf(pack, view.called).name });
  if (!steals && calls > 1) return say("call");
  if (!steals) return say("call_only", { stat: statOf(pack, view.legal_moves[0].stat).name });
  return say(calls ? "call_or_steal" : "steal", { penalty: say(`words.${view.held[you][0]}`) });
}

export const othersTurn = (view, name) => say(view.called ? "picking" : "turn", { name });

// How long a position stays before another player's move. Before a call, I look at my next card.
export const secondsToLook = (view) => (view.called ? 0.5 : 2);

// The moment after a round, in which everyone looks at the cards.
export function moment(table, events) {
  const round = events.find((event) => event.type === "round_played");
  if (!round) return null;
  const [winner] = round.best;
  const isTie = round.best.length > 1;
  const { seats, you } = table.frame;
  const headline = isTie
    ? say("round.tied")
    : winner === you
      ? say("round_won")
      : say("round.won", { seat: seats[winner].name });
  return {
    headline,
    spoken: sentences(events),
    tone: !isTie && winner === you && "good",
    stage: area(showdown(table, round), true),
    seconds: round.why && !round.by_house_rule ? 6 : 4,
  };
}

// Cards side by side, each as large as the room allows.
const spread = (items) =>
  h("div.spread", { "data-count": Math.min(items.length, 6), "--count": items.length }, items);

// Where a spread lies. If it is all that there is to see and does not fit, it becomes a list.
const area = (content, isAlone) => h("div.area", { "data-fit": isAlone && "cards list" }, content);

function highlighted(pack, code, stat) {
  const face = picture(pack, code);
  if (hasRows(pack)) {
    face.querySelector(`[data-stat="${placeOf(pack, stat)}"]`).classList.add("called");
  }
  return face;
}

function value(pack, code, stat, hasArrow = true) {
  return h("b.value", {}, valueOf(pack, code, stat), hasArrow && icon(statOf(pack, stat).better));
}

function showdown({ frame, pack }, { cards, stat, best, contenders, by_house_rule }) {
  return spread(
    cards.flatMap((code, seat) => {
      if (!code) return [];
      const result = best.includes(seat)
        ? "best"
        : by_house_rule || contenders.includes(seat)
          ? "beaten"
          : "shut-out";
      return h(
        "div.shown",
        { "data-result": result },
        playerName(frame, seat),
        h("span.unseen", {}, cardName(pack, code)),
        h("span.face", {}, highlighted(pack, code, stat), result === "best" && icon("star")),
        result === "shut-out" && tag(say("command.no_contender")),
        value(pack, code, stat, !by_house_rule),
      );
    }),
  );
}

// Where a stat's row lies, in parts of the card's height.
function rowOf(pack, code, place) {
  if (!hasRows(pack)) return {};
  const svg = drawing(pack, code);
  const row = svg.querySelector(`[data-stat="${place}"] > rect`);
  const share = (length) => row.getAttribute(length) / svg.getAttribute("viewBox").split(" ")[3];
  return { top: share("y"), height: share("height") };
}

function topCard({ frame, pack, play }, calls) {
  const { top } = frame.view;
  function statButton({ key, name, better }, place) {
    const move = calls.find(({ stat }) => stat === key);
    const element = h(
      "button.stat",
      {
        type: "button",
        onclick: () => play(move),
        "data-key": `${move ? "call" : "barred"} ${key}`,
        "aria-label": say(`cards.${better}`, { stat: name, value: valueOf(pack, top, key) }),
        "--top": rowOf(pack, top, place).top,
      },
      h("span", {}, name),
      value(pack, top, key),
    );
    return move ? legal(element) : barred({ frame }, element);
  }
  return h(
    "div.top-card",
    { "--row": rowOf(pack, top, 0).height },
    card(pack, top),
    h("div.stats", {}, calls.length > 0 && pack.deck.stats.map(statButton)),
  );
}

function penaltyButton(table, code, place) {
  const { pack } = table;
  const { view } = table.frame;
  const moves = movesOf(table, "steal").filter((move) => move.penalty === code);
  const open = () =>
    sheet(
      "penalty",
      say(`cards.${code}`),
      h("div.large", {}, card(pack, code)),
      moves.length
        ? [h("p.question", {}, say("whose_stack")), targets(table, moves, view.stack_sizes)]
        : h("p", {}, say("penalty_later")),
    );
  const element = button(`penalty ${place}`, open, card(pack, code));
  return moves.length ? legal(element) : element;
}

// Under picking, a short stack lies open. Any of its cards can be looked at before the call.
function stackButton({ pack }, code, place) {
  const title = isPenalty(code) ? say(`cards.${code}`) : cardName(pack, code);
  return button(
    `stack ${place}`,
    () => sheet("card", title, h("div.large", {}, card(pack, code))),
    card(pack, code),
  );
}

function ownCards(table) {
  const { view, you } = table.frame;
  const calls = movesOf(table, "call");
  const beside = [
    ...view.held[you].map((code, place) => penaltyButton(table, code, place)),
    ...(view.stack ?? []).slice(1).map((code, place) => stackButton(table, code, place)),
  ];
  const looks = hasRows(table.pack) ? "rows listed" : "listed";
  return h(
    "section.own",
    {
      "aria-label": say("your_cards"),
      "data-beside": beside.length > 0,
      "data-fit": calls.length > 0 && looks,
    },
    view.top && topCard(table, calls),
    beside.length > 0 && h("div.beside", {}, beside),
  );
}

function picking(table) {
  const { pack, play } = table;
  const { view } = table.frame;
  const shown = view.shown.map(
    (code, seat) =>
      code &&
      h(
        "li",
        {},
        playerName(table.frame, seat),
        h("span.unseen", {}, cardName(pack, code)),
        value(pack, code, view.called),
      ),
  );
  const option = (move) =>
    legal(
      h(
        "button.shown",
        { type: "button", onclick: () => play(move), "data-key": `pick ${move.card}` },
        h("span.unseen", {}, drawing(pack, move.card).querySelector("title").textContent),
        h("span.face", {}, highlighted(pack, move.card, view.called)),
        value(pack, move.card, view.called),
      ),
    );
  return h(
    "div.picking",
    {},
    shown.some(Boolean) && h("ul", {}, shown),
    area(spread(movesOf(table, "pick").map(option)), true),
  );
}

function backs({ frame, pack }) {
  const others = frame.seats.map(
    (_, seat) =>
      seat !== frame.you && h("div.shown", {}, playerName(frame, seat), picture(pack, null)),
  );
  return spread(others.filter(Boolean));
}

export function stage(table) {
  const { view, you } = table.frame;
  const round = table.events.findLast((event) => event.type === "round_played");
  if (movesOf(table, "pick").length) return picking(table);
  const hasCards = you !== null && (view.top || movesOf(table, "steal").length);
  return [
    hasCards && ownCards(table),
    h(
      "section.last-round",
      {},
      round && h("h2", {}, say("last_round")),
      area(round ? showdown(table, round) : backs(table), !hasCards),
    ),
  ];
}

export const score = cardTally;

// A stack's height counts its hidden penalty cards and a final score does not.
// The result explains the difference.
export function details({ frame: { view, outcome } }, seat) {
  const count = view.stack_sizes[seat] - outcome.scores[seat];
  return count > 0 && h("small", {}, say("uncounted", { count }));
}

export const leftOver = ({ frame: { view }, pack }) =>
  view.pot.length > 0 &&
  h(
    "p.pot",
    {},
    view.pot.slice(0, 4).map((code) => picture(pack, code)),
    h("span", {}, say("pot_left", { cards: cardCount(view.pot.length) })),
  );

export const advice = ({ frame: { rules }, pack }) =>
  rules.penalty_cards && pack.deck.yellow + pack.deck.red > 0 && say("heights");
