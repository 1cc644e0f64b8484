// A static site's twin of static/connection.js.
// The table runs in a worker, and is kept in localStorage.
import { browser } from "./memory.js";

const HOME = new URL("..", import.meta.url);
const KEY = `cardrules ${HOME.pathname}`; // one host may have several sites
const MOST_TABLES = 20;

export const shared = true;
export const homeLink = () => HOME.href;
export const tableLink = (id) => `${HOME}?t=${encodeURIComponent(id)}`;
export const tableId = () => new URLSearchParams(location.search).get("t");

const refusal = (reason, text = null) =>
  Object.assign(new Error(reason), { type: "refused", reason, text });

async function fetched(address, options) {
  try {
    const text = await (await fetch(new URL(address, HOME), options)).text();
    return { text, json: JSON.parse(text) };
  } catch {
    throw refusal("unreachable");
  }
}

let site; // the latest that is known of site.json

// The site may have been written anew while this tab was open. New decks are simply used.
// New scripts need a reload. Every table outlasts that, unless the browser keeps nothing.
async function lookAgain() {
  const options = { cache: "no-store", signal: site && AbortSignal.timeout(3000) };
  const latest = await fetched(`site.json?${Date.now()}`, options).then(
    ({ json }) => json,
    (error) => site ?? Promise.reject(error), // without a connection, the game goes on
  );
  if (import.meta.url.startsWith(HOME + latest.static)) return (site = latest);
  if (browser.isBlocked && tableId() && workersData) return site;
  location.reload();
  return new Promise(() => {});
}

async function file(name) {
  const from = async ({ data }) => (await fetched(`${data}${name}.json`)).json;
  return from(site ?? (await lookAgain())).catch(async () => from(await lookAgain()));
}

export const choices = (lang = "en") => file(`choices.${lang}`).catch(() => file("choices.en"));
export const words = (lang) => file(`words.${lang}`).catch(() => file("words.en"));
export const pack = (deck, lang) => file(`pack.${deck}.${lang}`);

let worker, started;
let workersData; // the folder that the worker's decks are from
let progress = 0;
const waiting = []; // for the worker's answers, which come in order
const listeners = new Set();

function ask(request) {
  worker.postMessage(request);
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

function report(now) {
  progress = Math.max(progress, now);
  for (const listener of listeners) listener(progress);
}

async function start() {
  const settings = await lookAgain();
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => waiting.shift()?.reject(refusal("not_loaded"));
  worker.onmessage = ({ data }) => {
    if (data.answer) return waiting.shift()?.resolve(data.answer);
    if (!data.failed) return report(data.progress);
    console.error(data.failed);
    waiting.shift()?.reject(refusal(progress < 1 ? "not_loaded" : "malformed"));
  };
  await ask(settings);
  workersData = settings.data;
  report(1);
}

async function bringDecksUpToDate() {
  const { data } = await lookAgain();
  const menu = data !== workersData && (await fetched(`${data}menu.json`).catch(() => null));
  if (!menu) return;
  await ask({ menu: menu.text });
  workersData = data;
}

export function ready(onProgress) {
  if (onProgress) listeners.add(onProgress);
  onProgress?.(progress);
  started ??= start().catch((error) => {
    worker?.terminate();
    started = null; // so that the next call tries again
    progress = 0;
    throw error;
  });
  return started.finally(() => listeners.delete(onProgress));
}

const PHASES = [null, "over", "waiting", "playing"]; // by a table's worth
const worthOf = (id) => JSON.parse(browser.get(`${KEY} ${id}`))?.worth ?? 3;

export async function phaseOf(id) {
  if (!browser.get(`${KEY} ${id}`)) throw refusal("no_table");
  return PHASES[worthOf(id)];
}

// When there are too many tables or the storage is full, others make room: of those that are worth
// least, such as unused ones, the oldest. If even that is not enough, they are put back.
function keep(id, table) {
  const list = browser.get(KEY) ?? "";
  const others = list.split(" ").filter((other) => other && other !== id);
  const putAside = new Map([[KEY, list]]);
  const fits = () =>
    others.length < MOST_TABLES &&
    browser.trySet(KEY, [id, ...others].join(" ")) &&
    browser.trySet(`${KEY} ${id}`, JSON.stringify(table));
  while (!fits()) {
    if (!others.length) {
      for (const [key, text] of putAside) if (text !== null) browser.trySet(key, text);
      throw refusal("storage_full");
    }
    const worths = others.map(worthOf);
    const old = `${KEY} ${others.splice(worths.lastIndexOf(Math.min(...worths)), 1)}`;
    putAside.set(old, browser.get(old));
    browser.remove(old);
  }
}

export async function makeTable(form) {
  await ready();
  await bringDecksUpToDate();
  const { saved, worth, reason, text } = await ask({ make: form });
  if (reason) throw refusal(reason, text);
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  keep(id, { saved, worth, moves: [] });
  return id;
}

export function openTable(id, { onFrame, onStatus }) {
  const key = `${KEY} ${id}`;
  let timer; // until a bot moves, or the cover has waited too long
  let kept; // the table's text in localStorage, as this tab last saw it
  let answered; // the position in which this tab last moved
  let closed = false;
  let queue = Promise.resolve();

  // One thing at a time, so that each change is kept before the next is made.
  function inTurn(job) {
    const done = queue.then(() => closed || job());
    queue = done.catch(({ reason = "malformed" }) => {
      if (!closed) onStatus("closed", reason);
      close();
    });
    return done;
  }

  async function open() {
    const first = kept === undefined;
    await ready();
    kept = browser.get(key);
    const reply = kept && (await ask({ open: JSON.parse(kept) }).catch(() => null));
    if (!reply?.frames) throw refusal("no_table");
    if (first && !closed) onStatus("online");
    show(reply);
  }

  async function change(request) {
    if (request.message?.type === "again") await bringDecksUpToDate();
    const reply = await ask(request);
    const { worth } = reply;
    const { saved, moves } = JSON.parse(kept);
    if (browser.get(key) !== kept) return open(); // another tab has played meanwhile
    try {
      if (reply.saved) keep(id, { saved: reply.saved, worth, moves: [] });
      if (reply.move) keep(id, { saved, worth, moves: [...moves, reply.move] });
    } catch ({ reason }) {
      await open();
      return onFrame({ type: "refused", reason, text: null });
    }
    kept = browser.get(key);
    show(reply);
  }

  function show({ frames, bot: shareOfDelay }) {
    clearTimeout(timer);
    if (closed) return;
    if (shareOfDelay !== null) {
      const letABotMove = () => inTurn(() => change({ bot: true }));
      timer = setTimeout(letABotMove, 1000 * site.bot_delay * shareOfDelay);
    } else if (frames.at(-1).type === "table" && frames.at(-1).cover !== null) {
      const overdue = { ...frames.at(-1), events: [], movements: [], overdue: true };
      timer = setTimeout(onFrame, 1000 * site.time_to_move, overdue);
    }
    if (frames[0].type !== "table" || frames[0].fault) answered = null; // refused, or a new start
    for (const frame of frames) onFrame(frame);
  }

  const send = (message) => void inTurn(() => change({ message }));

  function play({ deal, count }, move) {
    if (answered !== `${deal} ${count}`) send({ type: "move", deal, count, move });
    answered = `${deal} ${count}`;
  }

  const followOtherTabs = (event) => event.key === key && inTurn(open);

  function close() {
    closed = true;
    clearTimeout(timer);
    removeEventListener("storage", followOtherTabs);
  }

  addEventListener("storage", followOtherTabs);
  inTurn(open);
  return {
    send,
    play,
    close,
    answerTo: () => null,
    // The worker draws the table's own deck, so the faces always have the values that are played.
    async pack() {
      await bringDecksUpToDate();
      return (await inTurn(() => ask({ pack: true }))).pack;
    },
    invitation: async () => null,
  };
}
