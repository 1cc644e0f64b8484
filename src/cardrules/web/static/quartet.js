// Quartet: drawing a view, and acting out events. It offers the legal moves and knows no rule.
import { $, card, chooseTarget, fly, h, others, pause, plate, prompt } from "./parts.js";
import { say } from "./words.js";

const plateOf = (seat) => $(`[data-seat="${seat}"]`);

// The last card that was asked for, and the answer.
const question = (pack, event) => h("div.question", {},
  h("span.asked", {}, card(pack, event?.card), event && h(event.hit ? "b.hit" : "b", {}, event.hit ? "✓" : "✗")),
  h("p", {}, event?.text ?? say("about_quartet")));

export function draw(table) {
  const { frame, frame: { view }, pack } = table;
  const asksFor = (code) => view.legal_moves.filter((move) => move.card === code);
  const familyName = (key) => pack.family_names[key] ?? key;

  function slot(code) {
    const { name } = pack.deck.cards.find((card) => card.code === code), moves = asksFor(code);
    const face = view.hand.includes(code) ? card(pack, code)
      : h("span.card.missing", {}, h("b", {}, code), h("small", {}, name));
    const onclick = () => chooseTarget(table, code, say("whom"), moves, view.hand_sizes);
    return !moves.length ? face : h("button.pick",
      { onclick, "data-move": true, "data-key": code, "aria-label": say("ask_for", `${code} ${name}`) }, face);
  }

  // The cards in hand lie on top of the gaps.
  const gapsFirst = (a, b) => view.hand.includes(a) - view.hand.includes(b);
  const family = ([key, codes]) => codes.some((code) => view.hand.includes(code) || asksFor(code).length) &&
    h("section.family", {}, h("h2", {}, familyName(key)), h("div", {}, codes.toSorted(gapsFirst).map(slot)));

  const place = (seat) => h("section.place", {}, plate(table, seat, view.hand_sizes[seat]),
    h("div.laid", {}, view.quartets[seat].map((key) =>
      h("span", { role: "img", title: familyName(key) }, card(pack, pack.families[key][0])))));

  return h("div.quartet", {},
    h("div.rivals", {}, (view.seat === null ? [] : [view.seat]).concat(others(frame)).map(place)),
    h("div.stage", {},
      h("div.middle", {}, question(pack, table.happened.findLast((event) => event.type === "asked")),
        view.stock_size > 0 && h("div.pot", {}, card(pack, null), say("stock", view.stock_size))),
      prompt(frame)),
    h("div.hand", {}, Object.entries(pack.families).map(family)));
}

export async function animate({ pack }, event) {
  switch (event.type) {
    case "asked":
      $(".question").replaceWith(question(pack, event));
      $(".asked .card").classList.add("turning");
      $(".prompt").replaceWith(h("p.prompt", {}, say(event.hit ? "hit" : "miss")));
      await pause(600);
      return event.hit && fly(card(pack, event.card), plateOf(event.target), plateOf(event.seat));
    case "drew":
      return fly(card(pack, null), $(".pot .card"), plateOf(event.seat));
    case "laid":
      $(".question").replaceChildren(...pack.families[event.family].map((code) => card(pack, code)));
      $(".prompt").textContent = event.text;
      return pause(1200);
  }
}
