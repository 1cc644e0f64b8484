// All that the page says to the server. A static site has a twin of this module in its place,
// with the same exports. docs/web.md describes both.
import { browser, tab } from "./memory.js";

const HOME = new URL("..", import.meta.url);
const PING_EVERY = 2000; // milliseconds
const LONGEST_SILENCE = 4000;
const LONGEST_CONNECTING = 10000;
const FIRST_RETRY = 250;
const LONGEST_RETRY = 4000;
const MAY_NOT_ENTER = 4000; // the code with which the server then closes a socket

export const shared = false;
export const homeLink = () => HOME.href;
export const tableLink = (id) => `${HOME}?t=${encodeURIComponent(id)}`;
export const tableId = () => new URLSearchParams(location.search).get("t");

export async function ready(onProgress) {
  onProgress?.(1);
}

async function request(path, options) {
  let response, answer;
  try {
    response = await fetch(new URL(path, HOME), options);
    answer = await response.json();
  } catch {
    answer = { reason: "unreachable", text: null };
  }
  if (!response?.ok || answer.reason) throw Object.assign(new Error(answer.reason), answer);
  return answer;
}

export const choices = (lang = "en") => request(`api/choices?lang=${lang}`);
export const words = (lang) => request(`api/words/${lang}`);
export const pack = (deck, lang) => request(`api/packs/${deck}/${lang}`);
export const phaseOf = async (id) => (await request(`api/tables/${id}`)).phase;
export const makeTable = async (form) =>
  (await request("api/tables", { method: "POST", body: JSON.stringify(form) })).id;

// A tab keeps its own seat's token, which is empty while it watches. The browser keeps all of them,
// for when a tab is closed.
function tokens(id) {
  const key = `token ${id}`;
  const all = () => (browser.get(key) ?? "").split(" ").filter(Boolean);
  return {
    all,
    own: () => tab.get(key),
    keep(token) {
      tab.set(key, token);
      if (token) browser.set(key, [...new Set([token, ...all()])].slice(0, 12).join(" "));
    },
  };
}

export function openTable(id, { onFrame, onStatus, resume = false }) {
  const path = `api/tables/${encodeURIComponent(id)}`;
  const seat = tokens(id);
  let socket, status, timer, heardAt;
  let retryAfter = FIRST_RETRY;
  let hasEntered = false;
  // This tab's last move, unless it was refused. Until it is answered, it outlasts a reload.
  let { move = null, wasSent = false } = JSON.parse(tab.get(`move ${id}`)) ?? {};

  function setStatus(now, reason) {
    if (status === now) return;
    status = now;
    onStatus(status, reason);
  }

  const transmit = (message) => socket.send(JSON.stringify(message));

  function connect() {
    dropSocket();
    socket = new WebSocket(new URL(path, HOME).href.replace("http", "ws"));
    socket.onopen = () => {
      const needsASeat = !hasEntered && (resume || seat.own() === null);
      transmit({ token: seat.own() ?? "", spares: needsASeat ? seat.all() : [], share: resume });
    };
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      // A seat's own dead sockets can fill its places for a few seconds.
      if (code !== MAY_NOT_ENTER || (hasEntered && reason !== "no_table")) return retryLater();
      close();
      setStatus("closed", reason);
    };
    listenForSilence();
  }

  // A connection can go silent without closing, so a ping that gets no answer ends it.
  function listenForSilence() {
    const askedAt = Date.now();
    if (status === "online") transmit({ type: "ping" });
    timer = setTimeout(function check() {
      const patience = status === "online" ? LONGEST_SILENCE : LONGEST_CONNECTING;
      if (heardAt >= askedAt && status === "online") listenForSilence();
      else if (Date.now() - askedAt >= patience) retryLater();
      else timer = setTimeout(check, 500);
    }, PING_EVERY);
  }

  function receive(frame) {
    heardAt = Date.now();
    if (frame.type === "pong") return;
    if (frame.type === "token") return seat.keep(frame.token);
    if (frame.type === "refused" || frame.fault) move = null;
    if (frame.type === "table" && status !== "online") enter(frame);
    if (frame.type !== "history" && !answers(frame)) tab.remove(`move ${id}`);
    onFrame(frame);
  }

  // A move that may have been lost is sent again.
  // One that was never sent is refused if it is too late.
  function enter(frame) {
    const isStillDue = answers(frame) && frame.phase === "playing";
    if (move && (!wasSent || isStillDue)) offer(move, true);
    seat.keep(seat.own() ?? "");
    hasEntered = true;
    retryAfter = FIRST_RETRY;
    setStatus("online");
  }

  const answers = ({ deal, count }) => move !== null && move.deal === deal && move.count === count;

  function offer(message, canSend) {
    [move, wasSent] = [message, canSend];
    tab.set(`move ${id}`, JSON.stringify({ move, wasSent }));
    if (canSend) transmit(move);
  }

  function retryLater() {
    dropSocket();
    setStatus("offline");
    timer = setTimeout(connect, retryAfter);
    retryAfter = Math.min(2 * retryAfter, LONGEST_RETRY);
  }

  function dropSocket() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  const wake = () => status === "offline" && !document.hidden && connect();

  function close() {
    dropSocket();
    removeEventListener("online", wake);
    document.removeEventListener("visibilitychange", wake);
  }

  function send(message) {
    if (status === "online") transmit(message);
    else onFrame({ type: "refused", reason: "unreachable", text: null });
  }

  // A move says which position it answers, so one that is late or sent twice is never played.
  // Without a connection, the latest choice is the one that is kept.
  function play(frame, chosen) {
    if (answers(frame) && status === "online") return;
    const { deal, count } = frame;
    offer({ type: "move", deal, count, move: chosen }, status === "online");
  }

  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  connect();
  return {
    send,
    play,
    close,
    answerTo: (frame) => (answers(frame) ? move.move : null),
    pack: () => request(`${path}/pack`),
    invitation: () => request(`${path}/invitation?page=${encodeURIComponent(HOME)}`),
  };
}
