// All that the page says to the server. A static site has a twin of this module in its place,
// with the same exports. docs/web-protocol.md describes both.

const HOME = new URL("..", import.meta.url);
const PING = 2000, SILENCE = 4000, CONNECTING = 10000; // milliseconds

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
export const makeTable = async (form) => (await request("api/tables", { method: "POST", body: JSON.stringify(form) })).id;

// A tab keeps its own seat's token. The browser keeps all of them, for when a tab is closed.
function tokens(id) {
  const key = `token ${id}`;
  const all = () => (localStorage.getItem(key) ?? "").split(" ").filter(Boolean);
  return {
    all,
    own: () => sessionStorage.getItem(key) ?? "",
    keep(token) {
      sessionStorage.setItem(key, token);
      localStorage.setItem(key, [...new Set([token, ...all()])].slice(0, 12).join(" "));
    },
  };
}

export function openTable(id, { onFrame, onStatus }) {
  const path = `api/tables/${encodeURIComponent(id)}`, seat = tokens(id);
  let socket, status, timer, heard, wait = 250, entered = false;
  let move = null, sent = false; // this tab's last move, unless it was refused

  function setStatus(now, reason) {
    if (status !== now) onStatus(status = now, reason);
  }

  function connect() {
    drop();
    socket = new WebSocket(new URL(path, HOME).href.replace("http", "ws"));
    socket.onopen = () => socket.send(JSON.stringify({ token: seat.own(), spares: entered ? [] : seat.all() }));
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      // A seat's own dead sockets can fill its places for a few seconds.
      if (code !== 4000 || (entered && reason !== "no_table")) return lost();
      close();
      setStatus("closed", reason);
    };
    watch();
  }

  // A connection can go silent without closing, so a ping that gets no answer ends it.
  function watch() {
    const asked = Date.now();
    if (status === "online") socket.send('{"type": "ping"}');
    timer = setTimeout(function check() {
      if (heard >= asked && status === "online") watch();
      else if (Date.now() - asked >= (status === "online" ? SILENCE : CONNECTING)) lost();
      else timer = setTimeout(check, 500);
    }, PING);
  }

  function receive(frame) {
    heard = Date.now();
    if (frame.type === "pong") return;
    if (frame.type === "token") return seat.keep(frame.token);
    if (frame.type === "refused") move = null;
    if (frame.type === "table") {
      if (status !== "online") resume(frame);
    }
    onFrame(frame);
  }

  // A move that may have been lost is sent again. One that was never sent is refused if it is too late.
  function resume(frame) {
    if (move && (!sent || (answers(frame) && frame.phase === "playing"))) socket.send(JSON.stringify(move));
    sent = entered = true;
    wait = 250;
    setStatus("online");
  }

  const answers = ({ deal, count }) => move?.deal === deal && move.count === count;

  function lost() {
    drop();
    setStatus("offline");
    timer = setTimeout(connect, wait);
    wait = Math.min(2 * wait, 4000);
  }

  function drop() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  const wake = () => status === "offline" && !document.hidden && connect();

  function close() {
    drop();
    removeEventListener("online", wake);
    document.removeEventListener("visibilitychange", wake);
  }

  function send(message) {
    if (status === "online") socket.send(JSON.stringify(message));
    else onFrame({ type: "refused", reason: "unreachable", text: null });
  }

  // A move says which position it answers, so one that is late or sent twice is never played.
  function play(frame, chosen) {
    if (answers(frame)) return;
    move = { type: "move", deal: frame.deal, count: frame.count, move: chosen };
    sent = status === "online";
    if (sent) socket.send(JSON.stringify(move));
  }

  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  connect();
  return {
    send,
    play,
    close,
    pack: () => request(`${path}/pack`),
    invitation: () => request(`${path}/invitation?page=${encodeURIComponent(HOME)}`),
  };
}
