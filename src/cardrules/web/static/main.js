// The connection. Frames come in, are acted out one after another, and are then drawn.
import { home } from "./home.js";
import { $, h, notice, show } from "./parts.js";
import * as quartet from "./quartet.js";
import * as room from "./room.js";
import * as trumps from "./trumps.js";
import { say } from "./words.js";

const GAMES = { trumps, quartet };
const id = location.pathname.split("/")[2];
const table = { frame: null, pack: null, happened: [], send, play };
let socket, answered, backlog = 0, queue = Promise.resolve();

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

// A move says which position it answers, so the server refuses one that is late or sent twice.
function play(move) {
  if (answered !== table.frame) send({ type: "move", count: table.frame.count, move });
  answered = table.frame;
}

function connect(wait = 250) {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${id}`);
  socket.onopen = () => send({ token: localStorage.getItem(`token ${id}`) ?? "" });
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    wait = 250;
    if (frame.type === "token") return localStorage.setItem(`token ${id}`, frame.token);
    backlog++;
    queue = queue.then(() => receive(frame)).catch((error) => {
      reportError(error);
      socket.close(); // a new connection brings the whole table again
    }).finally(() => backlog--);
  };
  socket.onclose = ({ code, reason }) => {
    if (code === 4000) {
      return show(h("div.panel", {}, h("h2", {}, say(reason)), h("a.button.primary", { href: "/" }, say("new_table"))));
    }
    notice(say("offline"), 60);
    setTimeout(connect, wait, Math.min(2 * wait, 5000));
  };
}

function log(lines) {
  $("aside ol").prepend(...lines.map((line) => h("li", {}, line)).reverse());
  while ($("aside ol").children.length > 40) $("aside ol").lastChild.remove();
}

async function receive(frame) {
  if (frame.type === "refused") {
    answered = null;
    return notice(frame.text ?? say(frame.reason));
  }
  if (frame.type === "history") { // the first frame of every connection
    notice("");
    table.happened = [];
    $("aside ol").replaceChildren();
    return log(frame.lines);
  }
  const { settings, count, phase } = frame, game = GAMES[settings.game];
  if (!table.pack) {
    table.pack = await (await fetch(`/api/packs/${settings.deck}/${settings.lang}`)).json();
    room.header({ ...table, frame });
  }
  if (sessionStorage.getItem("made") === id) { // whoever made the table sits down at once
    sessionStorage.removeItem("made");
    send({ type: "sit", name: localStorage.getItem("name") });
  }
  if (count !== table.frame?.count) $("dialog").close();
  if (count === 0) $("aside ol").replaceChildren();
  if (count === 0 || frame.events.length) table.happened = frame.events;
  log(frame.events.map((event) => event.text));
  for (const event of frame.events) {
    if (backlog < 4 && !document.hidden) await game.animate(table, event); // or else catch up
  }
  table.frame = frame;
  $("aside").hidden = phase === "waiting";
  $(".watchers").textContent = frame.watchers ? say("watchers", frame.watchers) : "";
  show({ waiting: room.waiting, playing: game.draw, over: room.result }[phase](table));
  $("main").dataset.count = count;
}

// The arrow keys go from one legal move to the next.
document.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const moves = [...($("dialog[open]") ?? $("main")).querySelectorAll("[data-move]")];
  if (!step || event.altKey || !moves.length || document.activeElement.matches("[role=log]")) return;
  event.preventDefault();
  moves.at((moves.indexOf(document.activeElement) + step) % moves.length).focus();
};

document.documentElement.lang = navigator.language.split("-")[0];
if (id) connect();
else home();
