// The first screen: the form that makes a table.
import { $, card, h, notice, show } from "./parts.js";
import { say } from "./words.js";

export const nameField = () => h("label.field", {}, say("name"), h("input",
  { name: "name", value: localStorage.getItem("name"), oninput: ({ target }) => localStorage.setItem("name", target.value),
    required: true, pattern: ".*\\S.*", maxlength: 16, "data-key": "name" }));

export async function home() {
  const choices = await (await fetch("/api/choices")).json();
  const lang = choices.lang.find((lang) => navigator.language.startsWith(lang)) ?? "en";
  const form = { lang, game: "trumps", deck: choices.deck[0], players: 3, bot: "casual", rules: {} };
  const fan = h("div.fan", { "aria-hidden": "true" });

  async function drawFan() {
    const pack = await (await fetch(`/api/packs/${form.deck}/${form.lang}`)).json();
    const codes = Object.values(pack.families).slice(0, 4).map((family, n) => family.at(n % family.length));
    fan.replaceChildren(...[null, ...codes].map((code) => card(pack, code)));
  }

  function choose(field, value) {
    form[field] = value;
    if (field === "game") form.rules = {};
    if (field === "deck" || field === "lang") drawFan();
    draw();
  }

  const radios = (field, label = say) => h("fieldset", {}, h("legend", {}, say(field)),
    choices[field].map((value) => h("label", {}, label(value), h("input", { type: "radio", name: field, value,
      checked: form[field] === value, "data-key": `${field} ${value}`, onchange: () => choose(field, value) }))));

  // Only the rules that the maker changes are sent, so the rest are the ones that the library suggests.
  function rule([name, { values, default: standard }]) {
    const now = form.rules[name] ?? standard;
    const set = (read) => ({ name, onchange: ({ target }) => { form.rules[name] = read(target); } });
    return h("label.rule", {}, say(name),
      values ? h("select", set((input) => input.value),
        values.map((value) => h("option", { value, selected: value === now }, say(value))))
      : typeof standard === "boolean" ? h("input", { type: "checkbox", checked: now, ...set((input) => input.checked) })
      : h("input", { type: "number", min: 1, value: now, placeholder: say(`null_${name}`),
        ...set((input) => input.valueAsNumber || undefined) }));
  }

  async function submit(event) {
    event.preventDefault();
    const answer = await fetch("/api/tables", { method: "POST", body: JSON.stringify(form) })
      .then((response) => response.json()).catch(() => ({ reason: "unreachable" }));
    if (!answer.id) return notice(`${say(answer.reason)} ${answer.text ?? ""}`, 8);
    sessionStorage.setItem("made", answer.id);
    location.assign(`/t/${answer.id}`);
  }

  function draw() {
    document.documentElement.lang = form.lang;
    document.title = say("title");
    show(h("div.home", {},
      h("div", {}, fan, h("h1", {}, say("title")), h("p", {}, say(`about_${form.game}`))),
      h("form.panel", { onsubmit: submit },
        nameField(),
        radios("lang"), radios("game"), radios("deck", (name) => choices.titles[form.lang][name]),
        radios("players"), radios("bot"),
        h("details", { open: $("details")?.open }, h("summary", {}, say("rules")),
          Object.entries(choices.rules[form.game]).map(rule)),
        h("button.primary", {}, say("open")))));
  }
  draw();
  drawFan();
}
