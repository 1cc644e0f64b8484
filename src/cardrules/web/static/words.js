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
  return text.replace(/\{\{|\}\}|\{(\w+)\}/g, (braces, field) =>
    field ? fields[field] : braces[0],
  );
}

export const refusal = ({ text, reason }) => text ?? say(`web_refusals.${reason}`);
