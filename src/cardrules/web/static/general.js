// Any other game on the screen. It shows the frame's `scene`, and knows no rule.
import { button, h } from "./dom.js";
import { card, enlarge, legal, sentences, tag, tally } from "./parts.js";
import { say } from "./words.js";

export const score = (points) => tally("star", points, say("view.score", { score: points }));
export const standing = (view, seat) => [
  score(view.scores[seat]),
  view.out.includes(seat) && tag(say("view.out")),
];
export const prompt = () => say("your_turn");
export const othersTurn = (view, name) => say("turn", { name });
export const secondsToLook = () => 1;

export const news = ({ frame: { last, drawn } }) => ({
  lines: sentences([...last, ...drawn].filter(({ type }) => type !== "game_over")),
});

// Before the result or the cover takes the cards away, I see what came of the move.
export function moment({ frame: { outcome, shared, seats, you, to_move } }) {
  if (outcome) return { headline: outcome.text, seconds: 4 };
  const isPassedOn = shared && you !== null && to_move !== you && seats[to_move].person;
  return isPassedOn && { headline: othersTurn(null, seats[to_move].name), seconds: 3 };
}

function pile(pack, { label, codes }) {
  const face = (code) => button(`card ${code}`, () => enlarge(pack, code), card(pack, code));
  const covered = codes.length - 1;
  const corner = Math.min(0.27, 5.2 / covered); // so that a long pile does not shrink every card
  const row = h("div", { "--covered": covered, "--corner": corner }, codes.map(face));
  return h("div.pile", { role: "group", "aria-label": label }, h("h2", {}, label), row);
}

export function stage({ frame: { scene, view, moves }, pack, play }) {
  const move = (text, place) =>
    legal(button(`move ${place}`, () => play(view.legal_moves[place]), text));
  return h(
    "section.general",
    {},
    h(
      "ul.facts",
      {},
      scene.facts.map((fact) => h("li", {}, fact)),
    ),
    h(
      "div.piles",
      { "data-fit": "huge large medium small tiny" },
      scene.cards.map((cards) => pile(pack, cards)),
    ),
    h("div.moves", {}, moves.map(move)),
  );
}
