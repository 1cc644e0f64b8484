// Plays a game of each kind against bots, with random moves. `npm start` generates api.d.ts first.
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Update = components["schemas"]["Update"];

const api = createClient<paths>({
  baseUrl: process.argv[2] ?? "http://127.0.0.1:8000",
  headers: { Authorization: `Bearer ${randomUUID()}` }, // the secret that this player is known by
});

async function answer<T>(request: Promise<{ data?: T; error?: unknown }>): Promise<T> {
  const { data, error } = await request;
  if (data === undefined) throw new Error(JSON.stringify(error));
  return data;
}

const deck = await answer(api.GET("/deck"));
const nameOf = (code: string) => deck.cards.find((card) => card.code === code)?.name;

function show({ events, view }: Update) {
  for (const event of events) {
    console.log(event.text);
    if (event.type === "cards_won") console.log(`  ${event.cards.map(nameOf).join(", ")}`);
  }
  if (view?.type === "trumps_view" && view.top) console.log(`Your card: ${nameOf(view.top)}`);
  if (view?.type === "quartet_view") console.log(`Your hand: ${view.hand.join(" ")}`);
}

async function play(game: string, rules: string) {
  const table = await answer(api.POST("/tables", { params: { query: { game, rules } } }));
  const path = { table };
  const seat = { path, query: { name: "Ann" } };
  let update = await answer(api.POST("/tables/{table}/seats", { params: seat }));
  show(update);
  while (update.view?.legal_moves.length) {
    const moves = update.view.legal_moves;
    const body = moves[Math.floor(Math.random() * moves.length)];
    const params = { path, query: { seen: update.version } };
    update = await answer(api.POST("/tables/{table}/moves", { params, body }));
    show(update);
  }
}

await play("trumps", "max_rounds=30");
await play("quartet", "go-fish");
