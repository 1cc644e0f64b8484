// The first screen: the form that makes a table.
import * as connection from "./connection.js";
import { $, button, draw, h, notice, primary, show } from "./dom.js";
import { forgetTable, myTables, recall, remember } from "./memory.js";
import { forgetful, heading, nameField, nameIn, picture } from "./parts.js";
import { refusal, say, speak } from "./words.js";

const MOST_TO_RESUME = 3;
const FIRST_FORM = { players: 3, bot: "casual", preset: "standard" };

// A built-in game must suit the deck that is chosen. For a game of one's own, the deck gives way.
const suits = (choices, deck, game) =>
  !choices.own_games.includes(game) || choices.setups[deck][game];

// The last form, changed as little as it must be to be one that can be played.
function playable(choices, wanted) {
  const among = (field, values) =>
    values.find((value) => value === wanted[field]) ??
    values.find((value) => value === FIRST_FORM[field]) ??
    values[0];
  const decks = choices.deck.filter((deck) => suits(choices, deck, wanted.game));
  const deck = among("deck", decks.length ? decks : choices.deck);
  const game = among(
    "game",
    choices.game.filter((game) => choices.setups[deck][game]),
  );
  const players = among("players", Object.keys(choices.setups[deck][game]).map(Number));
  const preset = among("preset", Object.keys(choices.setups[deck][game][players]));
  // Each game keeps its own changes to the rules, whatever else is chosen meanwhile.
  const changes = wanted.changes ?? { [wanted.game]: wanted.rules };
  const offered = ([key]) => key in choices.setups[deck][game][players][preset];
  const rules = Object.fromEntries(Object.entries(changes[game] ?? {}).filter(offered));
  return {
    deck,
    game,
    players,
    preset,
    changes,
    rules,
    bot: among("bot", choices.bots[game]),
    lang: document.documentElement.lang,
  };
}

function select(key, options, chosen, choose) {
  return h(
    "select",
    { name: key, "data-key": key, onchange: ({ target }) => choose(target.value) },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

// Radio buttons, since a long label wraps there and is cut off in a <select>.
function radios(key, legend, options, chosen, choose) {
  const radio = ([value, label, disabled]) =>
    h(
      "label",
      {},
      h("span", {}, label),
      h("input", {
        type: "radio",
        name: key,
        value,
        checked: value === chosen,
        disabled,
        "data-key": `${key} ${value}`,
        onchange: () => choose(value),
      }),
    );
  return h("fieldset", {}, h("legend", {}, legend), h("div", {}, options.map(radio)));
}

// What is no whole number goes as it was typed, so that it is refused and not taken for "none".
const typed = (text) => (/^\d+$/.test(text) ? Number(text) : text || null);

// An empty field stands for the rule's `usual` value, which suits the deck and the players.
function ruleControl(key, rule, value, usual, choose) {
  if (rule.kind === "choice") {
    return radios(
      key,
      rule.label,
      rule.values.map((one) => [one, rule.labels[one]]),
      value,
      choose,
    );
  }
  const input =
    rule.kind === "switch"
      ? { type: "checkbox", checked: value, oninput: ({ target }) => choose(target.checked) }
      : {
          inputmode: "numeric",
          value,
          oninput: ({ target }) => choose(typed(target.value.trim())),
        };
  const none = rule.optional && (usual ?? rule.none);
  const hint = none && h("small", {}, say("if_empty", { none }));
  return h(
    "label.rule",
    { title: rule.help },
    h("span", {}, rule.label, " ", hint),
    h("input", { name: key, "data-key": key, ...input }),
  );
}

// The latest tables at which this browser has a seat, and a game is to come or under way.
async function unfinished() {
  const checked = myTables().map(async (table) => {
    const phase = await connection.phaseOf(table.id).catch(({ reason }) => {
      if (reason === "no_table") forgetTable(table.id);
    });
    return ["waiting", "playing"].includes(phase) && table;
  });
  return (await Promise.all(checked)).filter(Boolean).slice(0, MOST_TO_RESUME);
}

export async function home(enter, whenLoaded) {
  const toResume = await unfinished();
  let choices = await connection.choices(document.documentElement.lang);
  // What the command has loaded is chosen for whoever has not been offered it before.
  const offered = JSON.stringify(choices.first_form);
  const news = offered !== recall().offered && choices.first_form;
  let form = playable(choices, { ...recall(), ...news });
  let pack;
  let isSending;
  const presetOf = {}; // each game, so that a look at another game changes nothing

  function change(changes) {
    const { deck } = form;
    presetOf[form.game] = form.preset;
    form = playable(choices, { ...form, preset: presetOf[changes.game ?? form.game], ...changes });
    remember({ ...form, offered });
    redraw();
    if (changes.deck || form.deck !== deck) fetchCards();
    if (changes.preset) $(".variant")?.scrollIntoView({ block: "nearest" });
  }

  async function changeLanguage(lang) {
    try {
      [choices] = await Promise.all([connection.choices(lang), speak(lang)]);
      change({ deck: form.deck });
    } catch (error) {
      notice(refusal(error));
    }
  }

  async function fetchCards() {
    const { deck, lang } = form;
    const fetched = await connection.pack(deck, lang).catch(() => null);
    if (deck !== form.deck || lang !== form.lang) return;
    pack = fetched;
    $(".home .fan")?.replaceWith(fan());
  }

  function fan() {
    const codes = Object.values(pack?.families ?? {})
      .slice(0, 4)
      .map((family, place) => family[place % family.length]);
    return h("div.fan", {}, pack && [null, ...codes].map((code) => picture(pack, code)));
  }

  async function submit(event) {
    event.preventDefault();
    const name = nameIn(event.target);
    if (!name || isSending) return;
    isSending = true;
    remember({ ...form, offered });
    try {
      await whenLoaded();
      const { changes, ...wanted } = form;
      enter(await connection.makeTable(wanted), { name });
    } catch (error) {
      isSending = false; // and not otherwise, since the form stays until the table has opened
      if (!$(".home")) redraw();
      notice(refusal(error), 12);
    }
  }

  const resumeButton = ({ id, title }) =>
    primary(
      button(
        `resume ${id}`,
        () => enter(id, { resume: true }),
        say("continue"),
        h("small", {}, title),
      ),
    );

  // Only the rules that the player has changed are sent, so the others suit the deck and
  // the players. It gives the presets with a variant's own rules, and then the game's rules.
  function houseRules(setups) {
    const values = { ...setups[form.preset], ...form.rules };
    const set = (key) => (value) => {
      form.rules = { ...form.rules, [key]: value };
      form.changes = { ...form.changes, [form.game]: { ...form.changes[form.game], [key]: value } };
      remember(form);
    };
    const control = ([key, rule]) =>
      ruleControl(key, rule, values[key], setups.standard?.[key], set(key));
    const names = Object.keys(setups).map((key) => [key, choices.presets[form.game][key]]);
    const variant = choices.variants[form.game][form.preset];
    const unused = form.game === "trumps" ? choices.unused_rules[form.deck] : [];
    const rules = Object.entries(choices.rules[form.game]).filter(([key]) => !unused.includes(key));
    // A preset decides the rules that it is about. The player's other changes stay.
    function choose(preset) {
      const standard = setups.standard ?? {};
      const isLeftOpen = ([key]) => !(key in standard) || setups[preset][key] === standard[key];
      const kept = Object.entries(form.changes[form.game] ?? {}).filter(isLeftOpen);
      change({ preset, changes: { ...form.changes, [form.game]: Object.fromEntries(kept) } });
    }
    const presets = [
      rules.length > 0 && radios("preset", say("preset"), names, form.preset, choose),
      variant && h("p.note.variant", {}, variant.text),
      Object.entries(variant?.rules ?? {}).map(control),
    ];
    return [presets, rules.map(control)];
  }

  function redraw() {
    const games = choices.setups[form.deck];
    const setups = games[form.game];
    const titles = choices.titles[form.lang];
    const isOwn = (game) => choices.own_games.includes(game);
    const canPlay = (game) =>
      isOwn(game) ? choices.deck.some((deck) => suits(choices, deck, game)) : games[game];
    const unplayable = choices.game.find((game) => !canPlay(game));
    const about = isOwn(form.game) ? choices.games[form.game] : say(`about_${form.game}`);
    const [presets, rules] = houseRules(setups[form.players]);
    const hasVariants = Object.keys(choices.variants[form.game]).length > 0;
    const field = (key, options) =>
      radios(key, say(`choose_${key}`), options, form[key], (value) => change({ [key]: value }));
    document.title = say("title");
    draw(
      $("header"),
      "home",
      h(
        "div",
        {},
        h("h1", {}, say("title")),
        h(
          "label",
          {},
          h("span.unseen", {}, say("language")),
          select("lang", Object.entries(choices.languages), form.lang, changeLanguage),
        ),
      ),
    );
    show(
      "home",
      h(
        "div.home",
        {},
        h(
          "div.welcome",
          {},
          fan(),
          heading(about),
          toResume.length > 0 && h("div.choices", {}, toResume.map(resumeButton)),
        ),
        h(
          "form.panel",
          // A changed form is drawn anew, since a `checked` attribute does not move a used control.
          { onsubmit: submit, novalidate: true, "data-form": JSON.stringify(form) },
          nameField(say("name"), recall().name, ({ target }) => remember({ name: target.value })),
          field(
            "game",
            choices.game.map((game) => [game, choices.games[game], !canPlay(game)]),
          ),
          h(
            "p.note",
            { hidden: !unplayable },
            unplayable && say("not_for_game", { game: choices.games[unplayable] }),
          ),
          field(
            "deck",
            choices.deck.map((deck) => [deck, titles[deck], !suits(choices, deck, form.game)]),
          ),
          field(
            "players",
            choices.players.map((count) => [count, String(count), !setups[count]]),
          ),
          hasVariants && presets,
          h(
            "details",
            { open: $(".home details")?.open },
            h("summary", {}, say("more")),
            field(
              "bot",
              choices.bots[form.game].map((bot) => [bot, say(`command.${bot}`)]),
            ),
            !hasVariants && presets,
            rules,
          ),
          forgetful(),
          h("button.primary", { "data-key": "make" }, say("make")),
        ),
      ),
    );
  }

  if (connection.tableId()) return; // the address has changed meanwhile
  redraw();
  fetchCards();
}
