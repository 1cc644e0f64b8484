// What both games show in play: the players, what has just happened, and what I can do.
import { $, announce, button, h, iconButton, primary, show } from "./dom.js";
import { resignButton } from "./menu.js";
import { cardTally, heading, isAway, legal, picture, playerName, tags } from "./parts.js";
import { joinButton } from "./room.js";
import { say } from "./words.js";

function seats({ frame, game, moment }) {
  const { view, you } = frame;
  const count = frame.seats.length;
  const seat = (_, place) => {
    const number = (place + (you ?? 0)) % count;
    const isDue = !moment && number === frame.to_move;
    return h(
      "li.seat",
      { "data-seat": number, "aria-current": isDue && "true" },
      playerName(frame, number),
      h(
        "span.standing",
        {},
        game.size && cardTally(game.size(view, number)),
        game.standing(view, number),
        tags(frame, number),
      ),
    );
  };
  return h(
    "ul.seats",
    { "data-count": count, "aria-label": say("choose_players") },
    frame.seats.map(seat),
  );
}

function news(table) {
  const { lines, illustration } = table.game.news(table);
  const [first, ...rest] = lines;
  const facts = table.game.facts(table.frame.view).filter(Boolean);
  return h(
    "div.news",
    {},
    illustration,
    h(
      "p",
      {},
      h(illustration ? "span" : "b", {}, first),
      " ",
      rest.join(" "),
      " ",
      h("span.facts", {}, facts.join(" ")),
    ),
  );
}

// Whose turn it is and what I can do about it, as a text and some buttons.
function situation(table) {
  const { frame, moment, game } = table;
  const { you, to_move, view } = frame;
  const goOn = legal(primary(button("go on", table.goOn, say("go_on"))));
  const skip = table.isBehind && iconButton("skip", say("skip"), table.skip);
  if (moment) return { text: moment.headline, tone: moment.tone, buttons: [goOn, skip] };
  const wayOut = frame.fault && you !== null && primary(resignButton(table));
  if (view.legal_moves.length) return { text: game.prompt(table), tone: "mine", buttons: [wayOut] };

  const { name } = frame.seats[to_move];
  const isWatching = you === null && !frame.shared;
  const watching = say(frame.booked === null ? "watching" : "you_join_next");
  const hasNoCards = game.size && view.out.includes(you);
  const about = isWatching ? watching : hasNoCards ? say("you_are_out") : "";
  const turn = isAway(frame, to_move) ? say("turn_away", { name }) : game.othersTurn(view, name);
  const text = `${about} ${turn}`.trim();
  if (table.waitsForNext) return { text: `${say("paused")} ${text}`, buttons: [goOn, skip] };
  if (isWatching) return { text, buttons: [joinButton(table), skip] };
  if (wayOut) return { text, buttons: [wayOut] };
  const replace = () => table.send({ type: "replace", seat: to_move });
  return {
    text,
    buttons: [
      you !== null && isAway(frame, to_move) && primary(button("replace", replace, say("replace"))),
      skip,
    ],
  };
}

export function board(table) {
  const { frame, moment, game } = table;
  const { text, buttons = [], tone } = situation(table);
  const told = news(table);
  const hasNextButton = Boolean(moment) || table.waitsForNext;
  show(
    `${moment ? "moment" : "board"} ${frame.deal} ${frame.count} ${frame.you} ${hasNextButton}`,
    h(
      "div.board",
      {
        onclick: moment && (({ target }) => target.closest("button") || table.goOn()),
      },
      seats(table),
      told,
      h("div.prompt", { "data-tone": tone }, heading(text), buttons),
      h(
        "div.stage",
        { inert: Boolean(moment && !moment.stage) },
        moment?.stage ?? game.stage(table),
      ),
    ),
    tone !== "mine",
  );
  announce(table.hasBeenTold && !moment ? [] : (moment?.spoken ?? told.textContent), text);
}

// Send a card from one player to another. It gives the element, for whoever ends the flight early.
export function fly({ pack }, { card, from, to }) {
  if (matchMedia("(prefers-reduced-motion)").matches) return null;
  const place = (seat) => {
    const { x, y, width, height } = $(`[data-seat="${seat}"]`).getBoundingClientRect();
    return { left: `${x + width / 2}px`, top: `${y + height / 2}px` };
  };
  const flying = h("div.flying", {}, picture(pack, card));
  document.body.append(flying);
  const timing = { duration: 800, easing: "ease-in-out", fill: "both" };
  flying.animate([place(from), place(to)], timing).onfinish = () => flying.remove();
  return flying;
}
