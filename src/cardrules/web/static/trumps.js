// Trumps: drawing a view, and acting out events. It offers the legal moves and knows no rule.
import { $, card, chooseTarget, fly, h, others, pause, plate, prompt } from "./parts.js";
import { say } from "./words.js";

const stackOf = (seat) => $(`[data-stack="${seat}"]`);

export function draw(table) {
  const { frame, frame: { view }, pack, play } = table;

  function topCard() {
    const top = card(pack, view.top);
    for (const row of top.querySelectorAll("[data-stat]")) {
      const stat = pack.deck.stats[row.dataset.stat].key;
      const move = view.legal_moves.find((move) => move.stat === stat);
      if (!move) continue;
      Object.assign(row, { role: "button", tabIndex: 0, onclick: () => play(move) });
      Object.assign(row.dataset, { move: "", key: stat });
      row.onkeydown = (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        play(move);
      };
    }
    return top;
  }

  function penalty(seat, code) {
    const moves = view.legal_moves.filter((move) => seat === view.seat && move.penalty === code);
    const onclick = () => chooseTarget(table, code, say("rob"), moves, view.stack_sizes);
    return moves.length ? h("button.pick", { onclick, "data-move": true, "data-key": code }, card(pack, code))
      : card(pack, code);
  }

  function place(seat) {
    const size = view.stack_sizes[seat], mine = seat === view.seat;
    return h(mine ? "section.place.mine" : "section.place", {}, plate(table, seat, size),
      h("div.stack", { "data-stack": seat, "data-depth": Math.min(3, Math.ceil((size - 1) / 5)) },
        size > 0 && (mine ? topCard() : card(pack, null))),
      h("div.held", {}, view.held[seat].map((code) => penalty(seat, code))));
  }

  return h("div.trumps", { "data-players": view.players },
    h("div.rivals", {}, others(frame).map(place)),
    h("div.middle", {}, prompt(frame),
      h("div.pot", {}, view.pot.length > 0 && [card(pack, view.pot[0]), say("pot", view.pot.length)]),
      view.rounds_left !== null && h("small", {}, say("rounds_left", view.rounds_left))),
    view.seat !== null && place(view.seat));
}

export async function animate({ frame, pack }, event) {
  const caption = (text) => $(".prompt").replaceWith(h("p.prompt", {}, text));
  switch (event.type) {
    case "round_played": {
      const stat = pack.deck.stats.findIndex(({ key }) => key === event.stat);
      event.cards.forEach((code, seat) => {
        if (!code) return;
        const face = card(pack, code), best = event.best.includes(seat);
        face.querySelector(`[data-stat="${stat}"]`).classList.add("called");
        face.classList.toggle("turning", seat !== frame.you);
        stackOf(seat).dataset.result = best ? "best" : event.contenders.includes(seat) ? "beaten" : "trumped";
        stackOf(seat).replaceChildren(face, h("b.value", {}, best && "★ ", pack.values[code][stat]));
      });
      const result = event.best.length > 1 ? say("round_tied") : say("round_won", frame.seats[event.best[0]].name);
      caption(`${pack.deck.stats[stat].name} — ${result}`);
      return pause(2100);
    }
    case "cards_won":
    case "tied": {
      const to = event.type === "tied" ? $(".pot") : $(`[data-seat="${event.seat}"]`);
      return Promise.all([...document.querySelectorAll("[data-result] .card, .pot .card")].map((shown) => {
        const flight = fly(shown.cloneNode(true), shown, to);
        shown.parentElement.replaceChildren();
        return flight;
      }));
    }
    case "stole":
      caption(event.text);
      await fly(card(pack, null), stackOf(event.target), stackOf(event.seat));
      return pause(1200);
  }
}
