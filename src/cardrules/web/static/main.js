// The way in: it chooses a language, and shows the form or the table that the address names.
import * as connection from "./connection.js";
import { $, button, closeSheet, draw, h, notice, primary, show } from "./dom.js";
import { home } from "./home.js";
import { recall } from "./memory.js";
import { heading } from "./parts.js";
import { Table } from "./table.js";
import { refusal, say, speak } from "./words.js";

let table;
let progress = 0;

function go(address, arrival) {
  history.pushState(null, "", address);
  open(arrival);
}

const goHome = () => go(connection.homeLink());
const enter = (id, arrival) => go(connection.tableLink(id), arrival);
const resume = () => open({ resume: true });

function plainScreen(name, ...content) {
  draw($("header"), name, h("div", {}, h("h1", {}, say("title"))));
  show(name, h("div.panel", {}, content));
}

function showProblem(error) {
  if (!error.reason) throw error;
  const way = ["no_table", "needs_code"].includes(error.reason)
    ? button("home", goHome, say("new_table"))
    : button("retry", () => location.reload(), say("try_again"));
  clear();
  plainScreen("problem", heading(refusal(error)), primary(way));
}

function noteProgress(share) {
  progress = share;
  $("progress")?.setAttribute("value", share);
}

async function whenLoaded() {
  if (progress < 1) {
    plainScreen(
      "loading",
      heading(say("loading")),
      h("progress", { value: progress, "aria-label": say("loading") }),
      h("p", {}, say("loading_note")),
    );
  }
  await connection.ready(noteProgress);
}

function clear() {
  table?.close();
  table = null;
  closeSheet();
  notice("");
  document.title = say("title");
  for (const part of ["aside", "footer", "#connection", "#spoken"]) $(part).replaceChildren();
}

// Whoever has just made a table arrives with a `name`, to sit down at once. Whoever has asked to
// `resume` gets this browser's seat, even if another tab has it too.
async function open(arrival = {}) {
  const id = connection.tableId();
  clear();
  try {
    if (!id) return await home(enter, whenLoaded);
    await whenLoaded();
    if (id !== connection.tableId() || table) return;
    table = new Table(id, arrival, { goHome, resume, showProblem });
  } catch (error) {
    showProblem(error);
  }
}

async function firstLanguage() {
  const { lang: offered, first_lang } = await connection.choices();
  const wanted = [
    recall().lang,
    first_lang,
    ...navigator.languages.flatMap((lang) => [lang, lang.split("-")[0]]),
  ];
  return wanted.find((lang) => offered.includes(lang)) ?? "en";
}

// Without its words the page can say nothing, so it asks until it has them.
async function learnWords() {
  try {
    await speak(await firstLanguage());
  } catch {
    await new Promise((done) => setTimeout(done, 2000));
    await learnWords();
  }
}

await learnWords();

// A static site loads Python while its form is being filled in.
// If that fails, `whenLoaded` tries again and says so.
connection.ready(noteProgress).catch(() => {});
addEventListener("popstate", () => open());

// A page that the browser keeps for its Back button holds no seat and no cards, and begins afresh.
addEventListener("pagehide", () => {
  clear();
  $("main").replaceChildren();
});
addEventListener("pageshow", ({ persisted }) => persisted && open());
open();
