// The page's words. They come from the library's language files, most of them from the table [web].
import * as connection from "./connection.js";

let words;

export async function speak(lang) {
  words = await connection.words(lang);
  document.documentElement.lang = words.lang;
}

// A message, such as say("close") or say("words.cards", { count: 3 }), with its fields filled in.
export function say(key, fields = {}) {
  const [table, name] = key.includes(".") ? key.split(".") : ["web", key];
  const message = words[table][name];
  const { count } = fields;
  if (message === undefined) throw new Error(`there is no message ${key}`);
  const text =
    typeof message === "string"
      ? message
      : (message[words.forms[count < 200 ? count : 100 + (count % 100)]] ?? message.other);
  // A name or a unit may have a full stop of its own, which then ends the sentence too.
  const filled = (value, stop) => (value.endsWith(".") ? value : value + stop);
  return text.replace(/\{\{|\}\}|\{(\w+)\}(\.?)/g, (braces, field, stop) =>
    field ? filled(String(fields[field]), stop) : braces[0],
  );
}

// "Ann, Ben and Cleo", of two or more.
export const listing = (items) =>
  say("words.and", { most: items.slice(0, -1).join(", "), last: items.at(-1) });

export const refusal = ({ text, reason }) => text ?? say(`web_refusals.${reason}`);
