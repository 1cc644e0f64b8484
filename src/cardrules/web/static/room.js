// The screens before, between and after turns: the waiting room, the cover and the result.
import { $, announce, button, h, icon, iconButton, primary, show } from "./dom.js";
import { myTables, recall, remember } from "./memory.js";
import { invitation } from "./menu.js";
import { celebrate } from "./motion.js";
import {
  choice,
  forgetful,
  heading,
  isAway,
  legal,
  nameField,
  nameIn,
  newcomers,
  onlyWatches,
  ownCode,
  picture,
  playerName,
  replaceButton,
  sheet,
  tag,
  tags,
} from "./parts.js";
import { listing, say } from "./words.js";

// Whoever comes back on another device finds their own name away, and is offered that seat.
// It may also be somebody else of that name.
function sitDown(table, name) {
  const { frame, send } = table;
  const seat = frame.seats.findIndex((one) => one?.name.toLowerCase() === name.toLowerCase());
  if (seat < 0 || !isAway(frame, seat) || $("dialog").open) return send({ type: "sit", name });
  function takeOver() {
    send({ type: "free", seat });
    send({ type: "sit", name, seat });
  }
  sheet(
    "back",
    say("turn_away", { name }),
    primary(choice("take over", takeOver, say("take_over", { name }))),
    seatForm(table, say("other_name"), h("button", { "data-key": "sit" }, say("sit"))),
  );
}

// A form that seats its player. Each of its buttons may name a seat.
function seatForm(table, label, ...buttons) {
  const { frame, send } = table;
  const { shared } = frame;
  function onsubmit(event) {
    event.preventDefault();
    const name = nameIn(event.target);
    const seat = event.submitter?.value;
    if (!name) return;
    if (shared) event.target.elements.name.value = "";
    else remember({ name });
    if (seat) send({ type: "sit", name, seat: Number(seat) });
    else sitDown(table, name);
  }
  return h(
    "form.choices",
    { onsubmit, novalidate: true },
    nameField(label, shared ? "" : recall().name),
    buttons,
  );
}

// Whether a player is away, though a bot may be standing in.
const isSomeoneAway = ({ seats }) => seats.some((seat) => seat?.person && !seat.here);

// The button for a watcher whose browser has a seat here, in another tab.
function resumeButton({ frame, id, resume }) {
  const hasASeat = myTables().some((table) => table.id === id);
  return onlyWatches(frame) && hasASeat && button("resume", resume, say("continue"));
}

// The button for a watcher who could have a bot's seat, or their own again.
export function joinButton(table) {
  const { frame } = table;
  const hasAWay = frame.open_seats.length > 0 || isSomeoneAway(frame);
  const offer = () => table.ask(() => offerSeats(table));
  const join = onlyWatches(frame) && hasAWay && primary(button("join", offer, say("sit")));
  return [resumeButton(table), join];
}

function offerSeats(table) {
  const take = (seat) =>
    h(
      "button.primary",
      { value: seat, "data-key": `seat ${seat}` },
      say("take_over", { name: table.latest.seats[seat].name }),
    );
  const { open_seats } = table.latest;
  sheet(
    "join",
    say("sit"),
    open_seats.length > 0 && [
      h("p.note", {}, say("from_next_game")),
      seatForm(table, say("name"), open_seats.map(take)),
    ],
    isSomeoneAway(table.latest) && codeForm(table),
  );
}

// A player who is away comes back on another device with the code that they were shown.
function codeForm({ send }) {
  function onsubmit(event) {
    event.preventDefault();
    send({ type: "reclaim", code: event.target.elements.code.value });
  }
  const field = { name: "code", inputmode: "numeric", maxlength: 8, autocomplete: "off" };
  return h(
    "form.choices",
    { onsubmit },
    h(
      "label.field",
      {},
      h("span", {}, say("have_code")),
      h("input", { ...field, required: true, "data-key": "code" }),
    ),
    h("button", { "data-key": "reclaim" }, say("reclaim")),
  );
}

export function waitingRoom(table) {
  const { frame, send } = table;
  const { you, shared } = frame;
  const canSit = shared || you === null;
  function seat(_, number) {
    if (!frame.seats[number]) return h("li.seat.empty", {}, say("empty"));
    const { name } = frame.seats[number];
    const free =
      number === you && !shared
        ? iconButton("close", say("stand_up"), () => send({ type: "leave" }))
        : (shared || isAway(frame, number)) &&
          iconButton("close", say("free", { name }), () => send({ type: "free", seat: number }));
    if (free) free.dataset.key = `free ${number}`;
    return h(
      "li.seat",
      {},
      h("div", {}, playerName(frame, number), h("span.standing", {}, tags(frame, number))),
      free,
    );
  }
  // A name that is typed but not yet added would lose its seat to a bot.
  const fill = () =>
    $("main input")?.value.trim() ? $("main form").requestSubmit() : send({ type: "fill" });
  const start = primary(button("fill", fill, say("fill")));
  const title = say(shared ? "who_plays" : "waiting");
  show(
    `waiting ${canSit}`,
    h(
      "div.panel.waiting",
      {},
      heading(title),
      h(
        "ul.seats",
        { "aria-label": say("choose_players") },
        Array.from({ length: frame.players }, seat),
      ),
      canSit &&
        seatForm(
          table,
          say(shared && frame.seats.some(Boolean) ? "next_name" : "name"),
          h(
            shared ? "button" : "button.primary",
            { "data-key": "sit" },
            say(shared ? "add_player" : "sit"),
          ),
        ),
      resumeButton(table),
      table.invitation && invitation(table),
      (shared ? frame.seats.some(Boolean) : you !== null) && legal(start),
      ownCode(frame),
      forgetful(),
      h("p.note", {}, frame.rule_changes.join(" ")),
    ),
  );
  announce(table.events.at(-1)?.text);
}

// On one device, nobody's cards are on the screen until the next player has it.
export function cover(table) {
  const { frame, pack } = table;
  const { name } = frame.seats[frame.cover];
  const told = table.game.news(table).lines.join(" ");
  const title = say("pass_to", { name });
  show(
    `cover ${frame.deal} ${frame.count}`,
    h(
      "div.panel.cover",
      {},
      h("p", {}, told),
      picture(pack, null),
      heading(title),
      legal(primary(button("ready", () => table.send({ type: "ready" }), say("show_my_cards")))),
      table.isOverdue && !frame.fault && replaceButton(table),
    ),
  );
  announce(told, title);
}

// Whoever has given up has not won, whatever a bot has made of their cards.
function verdict({ outcome: { winners }, you, seats, gave_up }) {
  const [first, ...others] = winners;
  if (first === undefined || (others.length && winners.length === seats.length)) return say("draw");
  const named = (seat) =>
    gave_up.includes(seat) ? say("stand_in", seats[seat]) : seats[seat].name;
  if (others.length) return say("shared_win", { names: listing(winners.map(named)) });
  if (gave_up.includes(first)) return say("stand_in_wins", seats[first]);
  return first === you ? say("you_win") : say("winner", seats[first]);
}

// A crown on a fan of cards.
const trophy = (pack) =>
  h(
    "div.trophy",
    {},
    h(
      "div.fan",
      {},
      Array.from({ length: 5 }, () => picture(pack, null)),
    ),
    icon("crown"),
  );

// `ended` is the table's frame, or is made from its `previous` if another game has been dealt.
export function result(table, ended) {
  const { outcome, wins, totals, deal, seats, you, shared, gave_up } = ended;
  const { game } = table;
  const won = (seat) => outcome.winners.includes(seat);
  const asItEnded = { frame: ended, pack: table.pack };
  const ranking = [...seats.keys()].sort(
    (a, b) => won(b) - won(a) || outcome.scores[b] - outcome.scores[a],
  );
  const row = (seat) =>
    h(
      "li.seat",
      { "data-seat": seat, "data-won": won(seat) },
      h(
        "div",
        {},
        won(seat) && [icon("crown"), h("span.unseen", {}, say("has_won"))],
        gave_up.includes(seat)
          ? h("span", {}, say("stand_in", seats[seat]))
          : [playerName(ended, seat), seat === you && tag(say("you"))],
        deal > 1 && h("small.totals", {}, say("totals", { wins: wins[seat], total: totals[seat] })),
        game.score(outcome.scores[seat]),
      ),
      game.details?.(asItEnded, seat),
    );
  const why = ended.last
    .filter(({ what }) => ["resigned", "move_limit"].includes(what))
    .map(({ text }) => text);
  const isDealt = table.frame.phase !== "over";
  const isMyTurn = isDealt && table.frame.view.legal_moves.length > 0 && !shared;
  const mine = table.hasAStandIn ? say("stood_in") : isMyTurn ? say("your_turn") : "";
  const next = isDealt ? `${say("is_dealt")} ${mine}`.trim() : newcomers(table.frame);
  const told = [...why, gave_up.some(won) ? "" : outcome.text].join(" ").trim(); // see `verdict`
  const again =
    (isDealt || you !== null || ended.booked !== null || shared) &&
    legal(primary(button("again", table.playAgain, say(isDealt ? "next_game" : "again"))));
  const isAWin = outcome.winners.length > 0 && verdict(ended) !== say("draw");
  const isNew = show(
    `result ${deal}`,
    h(
      "div.panel.result",
      {},
      isAWin && trophy(table.pack),
      heading(verdict(ended)),
      h("p", {}, told),
      h("ol.ranking", { "data-fit": "large tiny" }, ranking.map(row)),
      game.leftOver?.(asItEnded),
      h("p", { hidden: !next }, h("b", {}, next)),
      h("div.row", {}, again || joinButton(table), button("home", table.goHome, say("new_table"))),
    ),
  );
  const isOurs = you === null || (won(you) && !gave_up.includes(you));
  if (isNew && isAWin && isOurs) celebrate(table.pack);
  announce(verdict(ended), told, next);
}
