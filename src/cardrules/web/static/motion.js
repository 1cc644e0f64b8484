// Cards on their way, as a frame's `movements` tell. A screen marks where cards lie with
// `data-place`, and where one card lies face up with `data-slot` too. Nothing here knows a game.
import { $, $$, h } from "./dom.js";
import { picture, placeName } from "./parts.js";

const WIDTH = 200; // pixels, at which a flying card is drawn before it is scaled
const MOST_CARDS = 8; // that fly for one movement. Each may stand for several
const QUICK = 600; // milliseconds
const SLOW = 1300; // for a card that can be read only on its way

const wantsStillness = () => matchMedia("(prefers-reduced-motion)").matches;

let flights = []; // those that have not arrived. Each has `animations` once it has begun

// A heap shows the cards that have reached it and have not left it, so it lags behind the frame.
export function recount() {
  const sum = (some) => some.reduce((total, { count }) => total + count, 0);
  for (const heap of $$(".heap")) {
    const { place, count } = heap.dataset;
    const coming = flights.filter(({ to }) => to === place);
    const going = flights.filter(({ from, animations }) => from === place && !animations);
    const shown = Math.max(0, count - sum(coming) + sum(going));
    heap.querySelector("b").textContent = shown;
    heap.style.setProperty("--depth", Math.min(shown, 24));
    heap.toggleAttribute("data-empty", shown === 0);
  }
}

// Take note of some movements, which `fly` will show.
export function expect(movements) {
  land();
  if (wantsStillness()) return;
  flights = movements.flatMap(({ source, target, count, cards }, movement) => {
    const length = Math.min(count, MOST_CARDS);
    return Array.from({ length }, (_, n) => ({
      movement,
      from: placeName(source),
      to: placeName(target),
      code: cards[n] ?? null,
      count: Math.floor((count + n) / length),
    }));
  });
}

// The slot of that card, or else the largest heap of that place, or else its player.
const locate = (place, code) =>
  $(`[data-place="${place}"][data-slot="${code}"]`) ??
  $$(`[data-place="${place}"]:not([data-slot])`).at(-1) ??
  $(`[data-seat="${place.split(" ")[1]}"]`) ??
  $(".stage");

function poseOn(element, code) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return {
    x: x + width / 2,
    y: y + height / 2,
    width: Math.min(width, (height * 63) / 88, element.matches(".stage") ? WIDTH / 2 : Infinity),
    isFaceUp: code !== null && element.matches("[data-slot], [data-open]"),
  };
}

const keyframe = ({ x, y, width, isFaceUp }) => ({
  transform:
    `translate(${x}px, ${y}px) scale(${width / WIDTH}) ` + `rotateY(${isFaceUp ? 0 : 180}deg)`,
  easing: "ease-in-out",
});

// It gives the time at which the card arrives.
function launch(pack, flight, delay) {
  const { from, to, code } = flight;
  const target = locate(to, code);
  const poses = [poseOn(locate(from, code), code), poseOn(target, code)];
  const pauses = code !== null && !poses.some(({ isFaceUp }) => isFaceUp);
  const middle = { ...poseOn($(".stage"), code), width: 0.8 * WIDTH, isFaceUp: true };
  if (pauses) poses.splice(1, 0, middle, middle);
  const duration = pauses ? SLOW : QUICK;
  const card = h("div.flying", {}, code && picture(pack, code), picture(pack, null));
  document.body.append(card);
  const way = card.animate(poses.map(keyframe), { delay, duration, fill: "both" });
  Object.assign(flight, { card, animations: [way] });
  const slot = target.dataset.slot && (target.closest(".shown") ?? target); // with its value
  if (slot) flight.animations.push(slot.animate({ opacity: [0, 0] }, delay + duration));
  way.onfinish = () => land((other) => other === flight);
  return delay + duration;
}

// Send off the first so many of the expected movements, one card after another.
export function fly(pack, movements = Infinity) {
  land(({ animations }) => animations);
  const leaving = flights.filter(({ movement }) => movement < movements);
  const gap = Math.min(150, 800 / leaving.length);
  const arrivals = {}; // a card cannot leave a place before it has come there
  leaving.forEach((flight, n) => {
    arrivals[flight.to] = launch(pack, flight, Math.max(n * gap, arrivals[flight.from] ?? 0));
  });
  recount();
}

// End some flights, or all of them, where they were going.
export function land(isDone = () => true) {
  for (const { card, animations = [] } of flights.filter(isDone)) {
    card?.remove();
    for (const animation of animations) animation.cancel();
  }
  flights = flights.filter((flight) => !isDone(flight));
  recount();
}

// A deal fills each player's heap, in turn, from the stock or else from the middle of the table.
export function deal(pack) {
  const heaps = $$(".seat .heap").map(({ dataset }) => dataset);
  const rounds = Array.from({ length: MOST_CARDS }, (_, round) =>
    heaps.map(({ place, count }) => {
      const [kind, seat] = place.split(" ");
      const share = Math.floor((Number(count) + round) / MOST_CARDS);
      return { source: { kind: "stock" }, target: { kind, seat }, count: share, cards: [] };
    }),
  );
  expect(rounds.flat().reverse());
  fly(pack);
}

// Small cards in the families' colours rain on a win.
export function celebrate({ colours }) {
  if (wantsStillness()) return;
  const shades = ["var(--gold)", "white", ...Object.values(colours).filter(Boolean)];
  for (let n = 0; n < 48; n++) {
    const piece = h("div.confetti", { "--colour": shades[n % shades.length] });
    const at = (y) => ({
      translate: `${(n * 37) % 100}vw ${y}vh`,
      rotate: `${720 * Math.random()}deg`,
    });
    const timing = { delay: 25 * n, duration: 1600 + 900 * Math.random(), fill: "both" };
    document.body.append(piece);
    piece.animate([at(-10), at(110)], timing).onfinish = () => piece.remove();
  }
}
