// What stands around either game: the header, the wait for players, and the result.
import { nameField } from "./home.js";
import { $, avatar, h, notice, plate } from "./parts.js";
import { say } from "./words.js";

// The clipboard is there only on HTTPS and on this machine.
const copyLink = () => navigator.clipboard?.writeText(location.href).then(() => notice(say("copied")))
  ?? window.prompt(say("invite"), location.href);

export function header({ frame: { settings }, pack }) {
  document.documentElement.lang = settings.lang;
  document.title = `${say(settings.game)} · ${pack.deck.name}`;
  $("header").replaceChildren(h("h1", {}, say(settings.game), " ", h("small", {}, pack.deck.name)),
    h("button", { onclick: copyLink }, say("copy")), h("a.button", { href: "/" }, say("new_table")));
  $("aside h2").textContent = $("aside ol").ariaLabel = say("log");
}

export function waiting(table) {
  const { frame, pack, send } = table;
  function sit(event) {
    event.preventDefault();
    send({ type: "sit", name: new FormData(event.target).get("name") });
  }
  const rule = ([name, value]) => name !== "type" && value !== null &&
    h("p.rule", {}, say(name), h("b", {}, say(value)));
  return h("div.panel", {}, h("h2", {}, say("waiting")),
    h("div.options", {}, Array.from({ length: frame.players }, (_, seat) =>
      frame.seats[seat] ? plate(table, seat) : h("div.plate.empty", {}, say("empty")))),
    h("label.field", {}, say("invite"),
      h("input", { readonly: true, value: location.href, "data-key": "link", onfocus: ({ target }) => target.select() })),
    h("details", { open: $("details")?.open }, h("summary", {}, say("rules")), Object.entries(frame.rules).map(rule)),
    pack.deck.source && h("details", {}, h("summary", {}, say("source")), h("small", {}, pack.deck.source)),
    frame.you === null
      ? h("form.options", { onsubmit: sit }, nameField(), h("button.primary", { "data-key": "sit" }, say("sit")))
      : h("button.primary", { onclick: () => send({ type: "fill" }), "data-key": "fill" }, say("fill")));
}

export function result({ frame: { view, seats, you, result }, send }) {
  const won = (seat) => view.outcome?.winners.includes(seat);
  const ranking = [...seats.keys()].sort((a, b) => view.scores[b] - view.scores[a]);
  return h("div.panel.result", {}, h("h1", {}, say(won(you) ? "you_win" : "over")), h("p", {}, result ?? say("too_long")),
    h("div.options", {}, ranking.map((seat) => h("div.plate", { "aria-current": won(seat) && "true" },
      avatar(seats[seat], seat), h("b.who", {}, won(seat) && "★ ", seats[seat].name), h("span.count", {}, view.scores[seat])))),
    you !== null && h("button.primary", { onclick: () => send({ type: "again" }), "data-key": "again" }, say("again")));
}
