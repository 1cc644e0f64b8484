// What the browser keeps for a player: their name, their last form, and where they have a seat.

// A browser may block a storage, or have no room left in it. What it does not take is held here,
// and so lasts as long as the page.
function store(name) {
  const held = new Map();
  let storage = null;
  try {
    storage = window[name];
  } catch {
    // it is blocked
  }

  // Whether there was room. If not, the key has its old text.
  function trySet(key, text) {
    try {
      storage?.setItem(key, text);
    } catch {
      return false;
    }
    if (storage) held.delete(key);
    else held.set(key, text);
    return true;
  }

  return {
    isBlocked: !storage,
    trySet,
    get: (key) => held.get(key) ?? storage?.getItem(key) ?? null,
    set: (key, text) => trySet(key, text) || held.set(key, text),
    remove(key) {
      held.delete(key);
      storage?.removeItem(key);
    },
  };
}

export const browser = store("localStorage");
export const tab = store("sessionStorage");

export function recall() {
  try {
    return {
      name: browser.get("name") ?? "", // where version 0.1 kept it
      ...JSON.parse(browser.get("choices")),
    };
  } catch {
    return { name: "" };
  }
}

export function remember(changes) {
  browser.set("choices", JSON.stringify({ ...recall(), ...changes }));
}

const SEATS = `seats ${new URL("..", import.meta.url).pathname}`; // one host may have several sites
const MOST_SEATS = 20;

// The `id` and `title` of each table at which this browser has a seat, the latest first.
export const myTables = () => JSON.parse(browser.get(SEATS)) ?? [];
const otherThan = (id) => myTables().filter((table) => table.id !== id);

export function rememberTable(id, title) {
  browser.set(SEATS, JSON.stringify([{ id, title }, ...otherThan(id)].slice(0, MOST_SEATS)));
}

export const forgetTable = (id) => browser.set(SEATS, JSON.stringify(otherThan(id)));
