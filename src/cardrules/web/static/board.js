// What every game shows in play: the players, what has just happened, and what I can do.
import { $, announce, button, draw, h, iconButton, primary, show } from "./dom.js";
import { resignButton } from "./menu.js";
import { recount } from "./motion.js";
import { heading, heap, isAway, legal, picture, playerName, replaceButton, tags } from "./parts.js";
import { joinButton } from "./room.js";
import { say } from "./words.js";

function seats({ frame, game, moment, pack }) {
  const { view, you } = frame;
  const count = frame.seats.length;
  const seat = (_, place) => {
    const number = (place + (you ?? 0)) % count;
    const isDue = !moment && number === frame.to_move;
    return h(
      "li.seat",
      { "data-seat": number, "aria-current": isDue && "true" },
      playerName(frame, number),
      game.holding && heap(pack, `${game.holding} ${number}`, game.size(view, number)),
      h("span.standing", {}, game.standing(view, number), tags(frame, number)),
    );
  };
  return h(
    "ul.seats",
    { "data-count": count, "aria-label": say("choose_players") },
    frame.seats.map(seat),
  );
}

function news(table) {
  const { lines, illustration, fact } = table.game.news(table);
  const [first, ...rest] = table.frame.hurried ? [] : lines;
  return h(
    "div.news",
    { "data-long": lines.join(" ").length > 90 },
    illustration,
    h(
      "p",
      {},
      h(illustration ? "span" : "b", {}, first),
      " ",
      rest.join(" "),
      " ",
      h("span.facts", {}, fact),
    ),
    table.game.middle?.(table),
  );
}

// The words of a button that is meant for one of the people who share a device.
const saidBy = ({ seats }, seat, key) => [h("small", {}, seats[seat].name), say(key)];

// Whose turn it is and what I can do about it, as a text and some buttons.
function situation(table) {
  const { frame, moment, game } = table;
  const { you, to_move, view } = frame;
  const goOn = (label = say("go_on")) => legal(primary(button("go on", table.goOn, label)));
  const skip = table.isBehind && iconButton("skip", say("skip"), table.skip);
  if (moment) {
    const next = table.showsMyCardsNext ? goOn(saidBy(frame, you, "show_my_cards")) : goOn();
    return { text: moment.headline, tone: moment.tone, buttons: [next, skip] };
  }
  if (frame.hurried) return { text: say("finishing") };
  const wayOut = frame.fault && you !== null && primary(resignButton(table));
  const { name, bot } = frame.seats[to_move];
  if (view.legal_moves.length && !bot) {
    return { text: game.prompt(table), tone: "mine", buttons: [wayOut] };
  }

  const why = isAway(frame, to_move) ? "turn_away" : table.isOverdue && "turn_overdue";
  const text = why ? say(why, { name }) : game.othersTurn(view, name);
  if (table.waitsForNext) return { text: `${say("paused")} ${text}`, buttons: [goOn(), skip] };
  const offer = why && you !== null && primary(replaceButton(table));
  return { text, buttons: [wayOut || offer, skip] };
}

// On a shared device a press could be anyone's, so each absent player has a button.
function backButtons({ frame, send }) {
  const { seats, shared, gave_up, view } = frame;
  return seats.flatMap(({ person, bot }, seat) => {
    const isAbsent = shared && person && bot && !gave_up.includes(seat) && !view.out.includes(seat);
    const back = () => send({ type: "back", seat });
    return isAbsent ? button(`back ${seat}`, back, saidBy(frame, seat, "back")) : [];
  });
}

// What I am at this table if I make no moves, and the way on from there.
function role(table) {
  const { you, shared, booked, view, gave_up, only_bots, hurried } = table.frame;
  const finish = only_bots && !hurried && primary(button("finish", table.finish, say("finish")));
  const waysBack = backButtons(table);
  if (waysBack.length) return ["", [waysBack, finish]];
  if (you === null && shared) return finish ? [say("watching"), finish] : [];
  if (you === null) return [say(booked === null ? "watching" : "you_join_next"), joinButton(table)];
  if (gave_up.includes(you)) return [say("you_gave_up"), finish];
  if (view.outcome) return [];
  if (view.out.includes(you)) return [say(table.game.holding ? "you_are_out" : "watching"), finish];
  if (!table.hasAStandIn) return [];
  return [say("stood_in"), primary(button("back", table.comeBack, say("back")))];
}

// It lies outside the screen, so that it stays in view and under a finger while others move.
function footer(table) {
  const [text, way] = role(table);
  const status = text && h("p", { role: "status" }, text);
  if (text || way) draw($("footer"), "role", h("div", {}, status, way));
  else $("footer").replaceChildren();
}

export function board(table) {
  const { frame, moment, game, pack } = table;
  const { text, buttons = [], tone } = situation(table);
  const told = news(table);
  const spoken = told.querySelector("p").textContent;
  const hasNextButton = Boolean(moment) || table.waitsForNext;
  const endsOnAnyTap = moment && !table.showsMyCardsNext;
  footer(table);
  show(
    `${moment ? "moment" : "board"} ${frame.deal} ${frame.count} ${frame.you} ${hasNextButton}`,
    h(
      "div.board",
      {
        "data-turned": table.hasBeenTold,
        onclick: endsOnAnyTap && (({ target }) => target.closest("button") || table.goOn()),
      },
      seats(table),
      told,
      h("div.prompt", { "data-tone": tone }, heading(text), buttons),
      h(
        "div.stage",
        { inert: Boolean(moment && !moment.stage) },
        frame.hurried
          ? h("div.large", {}, picture(pack, null))
          : (moment?.stage ?? game.stage(table)),
      ),
    ),
    tone !== "mine",
  );
  recount();
  announce(table.hasBeenTold && !moment ? [] : (moment?.spoken ?? spoken), text);
}
