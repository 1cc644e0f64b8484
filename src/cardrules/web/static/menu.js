// The bar over a table, and what it opens: how to play, the log, the invitation and the ways out.
import { $, button, draw, h, iconButton, notice } from "./dom.js";
import { forgetTable, recall } from "./memory.js";
import { choice, confirm, isPassedRound, mySeat, newcomers, ownCode, sheet } from "./parts.js";
import { toggleSound } from "./sound.js";
import { say } from "./words.js";

function howToPlay(table) {
  const { frame, pack } = table;
  const rules = frame.how_to_play.length ? frame.how_to_play : frame.rule_changes;
  const steps = [...rules, table.game.advice?.(table)].filter(Boolean);
  sheet(
    "help",
    say("help"),
    h(
      "div.reading",
      { tabindex: 0, role: "group", "aria-labelledby": "sheet-title" },
      h(
        "ol",
        {},
        steps.map((step) => h("li", {}, step)),
      ),
      pack.deck.source && [h("h3", {}, say("source")), h("p.source", {}, pack.deck.source)],
    ),
  );
}

const logList = ({ lines }) =>
  h(
    "ol.log.reading",
    { tabindex: 0, "aria-label": say("log") },
    lines.map((line) => h("li", {}, line)).reverse(),
  );

export function log(table) {
  const { phase, watchers, shared } = table.frame;
  if (phase === "waiting") return;
  $("aside").ariaLabel = say("log");
  draw(
    $("aside"),
    "log",
    h(
      "div",
      {},
      h("h2", {}, say("log")),
      logList(table),
      h("p", {}, newcomers(table.frame)),
      h("p", {}, !shared && watchers > 0 && say("watchers", { count: watchers })),
    ),
  );
}

export function invitation({ invitation: { link, qr } }) {
  // The clipboard is there only under HTTPS and on this machine. Elsewhere the selection is copied.
  async function copy({ currentTarget }) {
    getSelection().selectAllChildren(currentTarget.parentElement.querySelector(".link"));
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      if (!document.execCommand("copy")) return;
    }
    notice(say("copied"), 3);
  }
  return h(
    "div.invitation",
    {},
    qr && h("img", { src: qr, alt: say("qr_code") }),
    h(
      "div",
      {},
      h("p", {}, say(qr ? "invite_by_code" : "invite_here")),
      h("p.link", {}, link),
      button("copy", copy, say("copy")),
    ),
  );
}

export function resignButton(table) {
  function resign() {
    const { frame, latest } = table;
    const whom = isPassedRound(frame) ? `${frame.seats[frame.you].name}: ` : "";
    confirm(
      whom + say(latest.goes_on ? "really_withdraw" : "really_resign"),
      say("resign"),
      table.giveUp,
    );
  }
  return button("resign", () => table.ask(resign), say("resign"));
}

function openMenu(table) {
  const { phase, you, booked, view } = table.frame;
  const isStillMine = you === table.latest.you; // a shared device may have moved on
  const isPlaying = phase === "playing" && isStillMine && mySeat(table.frame) !== null;
  const leave = () => {
    if ((phase === "waiting" && you !== null) || booked !== null) {
      table.send({ type: "leave" });
      forgetTable(table.id);
    }
    table.goHome();
  };
  sheet(
    "menu",
    say("menu"),
    h(
      "div.choices",
      {},
      button("log", () => sheet("log", say("log"), logList(table)), say("log")),
      table.invitation &&
        button("invite", () => sheet("invite", say("invite"), invitation(table)), say("invite")),
      choice("sound", toggleSound, say(recall().sound ? "sound_off" : "sound_on")),
      isPlaying && !view.out.includes(you) && resignButton(table),
      phase === "playing"
        ? button(
            "leave",
            () => confirm(say("really_leave"), say("new_table"), leave),
            say("new_table"),
          )
        : choice("leave", leave, say("new_table")),
    ),
    ownCode(table.frame),
  );
}

export function header(table) {
  const { pack, isPaused } = table;
  const { title: game, phase } = table.frame;
  const pause = iconButton(
    isPaused ? "play" : "pause",
    say(isPaused ? "resume" : "pause"),
    table.togglePause,
  );
  pause.dataset.key = "pause";
  draw(
    $("header"),
    `table ${table.id}`,
    h(
      "div",
      {},
      h("h1", {}, game, " ", h("small", {}, pack.deck.name)),
      (phase === "playing" || table.moment) && pause,
      iconButton("ask", say("help"), () => howToPlay(table)),
      iconButton("menu", say("menu"), () => openMenu(table)),
    ),
  );
}
