// Trumps on the screen. It offers the legal moves that it is sent, and knows no rule.
import { button, h, icon } from "./dom.js";
import {
  barred,
  card,
  cardCount,
  cardIn,
  cardName,
  cardTally,
  detail,
  drawing,
  enlarge,
  familyOf,
  heap,
  isPassedRound,
  lastMove,
  legal,
  mySeat,
  picture,
  playerName,
  sentences,
  sheet,
  spread,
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

export const holding = "stack";
export const size = (view, seat) => view.stack_sizes[seat];

export const standing = (view, seat) => [
  view.held[seat].map((code) =>
    h("span.penalty", { role: "img", "data-penalty": code, "aria-label": say(`cards.${code}`) }),
  ),
  view.playoff.includes(seat) && tag(say("playoff")),
  view.out.includes(seat) && tag(say("view.out")),
];

// The pot lies in the middle of the table, also for the moment in which somebody wins it.
export function middle({ frame: { view, movements }, pack, moment }) {
  const won = moment && movements.find(({ source }) => source.kind === "pot");
  const top = view.pot[0] ?? won?.cards[0];
  const label = say("view.pot", { cards: cardCount(view.pot.length) });
  return (
    top && h("div.middle", {}, heap(pack, "pot", view.pot.length, { label, top }), tag(say("pot")))
  );
}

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
  const count = table.frame.view.rounds_left;
  return {
    lines: lines.filter(Boolean),
    fact: count !== null && say("view.rounds_left", { count }),
  };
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

// The moment after a round or a steal, in which everyone looks at the cards.
export function moment(table, events) {
  const { frame } = table;
  const me = isPassedRound(frame) ? null : mySeat(frame); // "you" would not say which of them
  const round = events.find(({ type }) => type === "round_played");
  const steal = events.find(({ type }) => type === "stole");
  const named = (seat) => frame.seats[seat].name;
  if (steal) {
    const { seat, target, count } = steal;
    const other = { name: named(seat === me ? target : seat), count };
    return {
      headline: say(seat === me ? "you_take" : target === me ? "you_lost" : "they_got", other),
      spoken: sentences(events),
      tone: seat === me ? "good" : target === me && "bad",
      stage: theft(table, steal),
      seconds: 3.5,
    };
  }
  if (!round) return null;
  const [winner, ...tied] = round.best;
  const won = winner === me ? say("round_won") : say("round.won", { seat: named(winner) });
  return {
    headline: tied.length ? say("round.tied") : won,
    spoken: sentences(events),
    tone: !tied.length && winner === me && "good",
    stage: showdown(table, round),
    seconds: round.why && !round.by_house_rule ? 6 : 4,
  };
}

// The penalty card, between the stack that loses and the one that gains.
function theft({ frame, pack }, { seat, target, penalty, count }) {
  const stack = (owner, change) =>
    h(
      "div.shown",
      {},
      playerName(frame, owner),
      h("span.face", {}, heap(pack, `stack ${owner}`, size(frame.view, owner))),
      h("b.value", {}, change),
    );
  const played = h(
    "span.face",
    { "data-place": "spent", "data-slot": penalty },
    card(pack, penalty),
  );
  return spread([stack(target, `−${count}`), h("div.shown", {}, played), stack(seat, `+${count}`)]);
}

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
        h(
          "span.face",
          { "data-place": `table ${seat}`, "data-slot": code },
          highlighted(pack, code, stat),
          result === "best" && icon("star"),
        ),
        result === "shut-out" && tag(say("command.no_contender")),
        value(pack, code, stat, !by_house_rule),
      );
    }),
  );
}

// What may count for more than a card's value: its code, and that it is the super trump.
const rankOf = (pack, code) =>
  cardName(pack, code) !== cardIn(pack, code).name &&
  h("small.rank", {}, code, cardIn(pack, code).super_trump && ` ${say("cards.super_trump")}`);

// A card of a round that waits for a pick, with its value for the stat that was called.
const roundCard = ({ frame: { view }, pack }, code, key, onclick, owner) =>
  h(
    "button.shown",
    { type: "button", onclick, "data-key": `${key} ${code}` },
    owner,
    h("span.unseen", {}, drawing(pack, code).querySelector("title").textContent),
    h("span.face", {}, highlighted(pack, code, view.called), rankOf(pack, code)),
    value(pack, code, view.called),
  );

// The cards that already lie on the table in such a round.
function shownSoFar(table) {
  const { frame, pack } = table;
  const { shown } = frame.view;
  const one = (code, seat) =>
    roundCard(table, code, "shown", () => enlarge(pack, code), playerName(frame, seat));
  const cards = shown.flatMap((code, seat) => (code ? [one(code, seat)] : []));
  const isCrowded = cards.length > 3 && frame.view.legal_moves.length > 0; // my cards need room too
  return cards.length > 0 && spread(cards, 3.2, isCrowded);
}

function picking(table) {
  const option = (move) => legal(roundCard(table, move.card, "pick", () => table.play(move)));
  return h("div.picking", {}, shownSoFar(table), spread(movesOf(table, "pick").map(option)));
}

// One row for each stat, with its value on each of these cards. On my turn it is a button.
function statRows(table, codes) {
  const { pack, play } = table;
  const calls = movesOf(table, "call");
  function row({ key, name, better }) {
    const values = codes.map((code) => valueOf(pack, code, key));
    const content = [
      h("span", {}, name, " ", icon(better)),
      codes.map((code) => value(pack, code, key, false)),
    ];
    if (!calls.length) return h("div.stat", {}, content);
    const move = calls.find(({ stat }) => stat === key);
    const element = h(
      "button.stat",
      {
        type: "button",
        onclick: () => play(move),
        "data-key": `${move ? "call" : "barred"} ${key}`,
        "aria-label": say(`cards.${better}`, { stat: name, value: values.join("; ") }),
        "--top": pack.stat_boxes[key][1],
      },
      content,
    );
    return move ? legal(element) : barred(table, element);
  }
  return h("div.stats", { "data-many": pack.deck.stats.length > 6 }, pack.deck.stats.map(row));
}

// A card down to its first stat and without its border, or the whole of a playing card.
function head(pack, code) {
  if (!hasRows(pack)) return picture(pack, code);
  const [, top] = pack.stat_boxes[pack.deck.stats[0].key];
  return detail(pack, code, [34, 34, 562, 880 * top - 38], false);
}

// On my turn its rows are the buttons. Where a finger could not hit them, they are drawn larger.
function topCard(table) {
  const { pack } = table;
  const { top } = table.frame.view;
  const [, , , row] = pack.stat_boxes[pack.deck.stats[0].key];
  const isMyCall = movesOf(table, "call").length > 0;
  return h(
    "div.top-card",
    {
      "data-plain": !hasRows(pack),
      "--row": row,
      "--colour": pack.colours[familyOf(pack, top)],
    },
    card(pack, top, [picture(pack, top), isMyCall && hasRows(pack) && head(pack, top)]),
    isMyCall && statRows(table, [top]),
  );
}

// Under picking, a short stack lies open, so that its owner can call for any card of it.
function shortStack(table, codes) {
  const { pack } = table;
  const one = (code) => {
    const element = button(
      `stack ${code}`,
      () => enlarge(pack, code),
      card(pack, code, head(pack, code)),
    );
    element.style.setProperty("--colour", pack.colours[familyOf(pack, code)]);
    return element;
  };
  return h(
    "div.short-stack",
    { "--cards": codes.length },
    h("p", {}, say("pick_next")),
    h("div.heads", {}, codes.map(one)),
    statRows(table, codes),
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

function ownCards(table) {
  const { view, you } = table.frame;
  const open = (view.stack ?? []).filter((code) => !isPenalty(code));
  const beside = view.held[you].map((code, place) => penaltyButton(table, code, place));
  const hasALook = open.length < 2 && hasRows(table.pack) && movesOf(table, "call").length > 0;
  return h(
    "section.own",
    {
      "aria-label": say("your_cards"),
      "data-beside": beside.length > 0,
      "data-fit": hasALook && "rows listed",
    },
    open.length > 1 ? shortStack(table, open) : view.top && topCard(table),
    beside.length > 0 && h("div.beside", {}, beside),
  );
}

function stacks({ frame, pack }) {
  const stack = (_, seat) =>
    h(
      "div.shown",
      {},
      playerName(frame, seat),
      h("span.face", {}, heap(pack, `stack ${seat}`, size(frame.view, seat))),
    );
  return spread(frame.seats.map(stack), 2.6);
}

export function stage(table) {
  const { view, you } = table.frame;
  const round = table.events.findLast((event) => event.type === "round_played");
  if (movesOf(table, "pick").length) return picking(table);
  const hasCards = you !== null && (view.top || movesOf(table, "steal").length);
  const hasPlayed = view.shown?.[you] || !hasCards;
  if (hasPlayed && view.shown?.some(Boolean)) return shownSoFar(table);
  if (hasCards) return ownCards(table);
  if (!round) return stacks(table);
  return h("section.last-round", {}, h("h2", {}, say("last_round")), showdown(table, round));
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
