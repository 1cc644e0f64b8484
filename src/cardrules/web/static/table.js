// One table: frames come in, and are shown one after another at a pace that a child can follow.
import { board, fly } from "./board.js";
import * as connection from "./connection.js";
import { $, closeSheet, notice } from "./dom.js";
import * as general from "./general.js";
import { remember } from "./memory.js";
import { header, log } from "./menu.js";
import { sentences, spaced } from "./parts.js";
import * as quartet from "./quartet.js";
import { cover, result, waitingRoom } from "./room.js";
import * as trumps from "./trumps.js";
import { refusal, say, speak } from "./words.js";

const GAMES = { trumps, quartet };
const LONGEST_LOG = 200;

export class Table {
  frame = null; // the one on the screen, which the server may be ahead of
  pack = null;
  invitation = null;
  events = []; // of this game
  lines = []; // the log, which outlasts a rematch
  moment = null; // what the game shows just after a move, while it does
  hasBeenTold = false; // whether the latest news has had its moment
  isPaused = false;
  #queue = []; // frames that have come and are not yet shown
  #history = null; // the past events, which come just before a connection's first frame
  #isBusy = false;
  #isSkipping = false;
  #isClosed = false;
  #isOffline = false;
  #answered = null; // the frame in which I last moved
  #waiting = null; // the wait in progress: its `end`, its `seconds` and its `timer`
  #drawnAt = 0; // when the position came onto the screen
  #myDeal = 0; // the game that this player has gone on to, which may be behind the table's
  #photos = []; // kept, so that the browser does not fetch them again

  // With a `name`, the player sits down at once.
  constructor(id, name, { goHome, showProblem }) {
    Object.assign(this, { id, name, goHome, showProblem });
    this.link = connection.openTable(id, {
      onFrame: (frame) => this.#receive(frame),
      onStatus: (status, reason) => this.#connectionIs(status, reason),
    });
    document.onkeydown = ({ key }) => {
      if (key === "Escape" && !$("dialog").open) this.goOn();
    };
    document.onvisibilitychange = () => {
      if (document.hidden && !this.isPaused) this.skip();
    };
  }

  close() {
    this.#isClosed = true;
    this.link.close();
    document.onkeydown = document.onvisibilitychange = null;
    this.goOn();
  }

  get game() {
    return GAMES[this.frame.settings.game] ?? general;
  }

  send = (message) => this.link.send(message);

  play = (move) => {
    this.link.play(this.frame, move);
    this.#answered = this.frame;
    this.#tellOfConnection();
  };

  #connectionIs(status, reason) {
    if (status === "closed") return this.showProblem({ reason });
    this.#isOffline = status === "offline";
    this.#tellOfConnection();
  }

  #tellOfConnection() {
    const isKept = this.#answered !== null && this.#answered === this.frame;
    const offline = this.#isOffline && say(isKept ? "move_kept" : "offline");
    $("#connection").textContent = offline || this.frame?.fault || "";
  }

  // Pace

  get waitsForNext() {
    return this.isPaused && this.#waiting !== null;
  }

  get isBehind() {
    return this.#queue.some(({ count }) => count > this.frame.count + 2);
  }

  goOn = () => this.#waiting?.end();

  skip = () => {
    this.#isSkipping = this.#isBusy;
    this.goOn();
  };

  togglePause = () => {
    this.isPaused = !this.isPaused;
    this.draw();
    this.#startClock();
  };

  // Time to look. It does not run out during a pause, or while a sheet hides the table.
  #wait(seconds) {
    return new Promise((done) => {
      const end = () => {
        clearTimeout(this.#waiting.timer);
        this.#waiting = null;
        done();
      };
      this.#waiting = { end, seconds };
      this.#startClock();
      this.draw();
    });
  }

  #startClock() {
    const waiting = this.#waiting;
    if (!waiting) return;
    clearTimeout(waiting.timer);
    if (!this.isPaused) {
      waiting.timer = setTimeout(
        () => ($("dialog").open ? this.#startClock() : waiting.end()),
        1000 * waiting.seconds,
      );
    }
  }

  // Frames

  #receive(frame) {
    if (frame.reason === "needs_code") {
      this.showProblem({ ...frame, text: say("web_refusals.needs_code", frame) });
    } else if (frame.type === "refused") {
      // If two players press "Play again" at once, the second is refused and need not be told.
      if (frame.reason !== "not_over") notice(refusal(frame));
    } else if (frame.type === "history") {
      this.#history = frame.events;
    } else {
      this.#queue.push({ ...frame, history: this.#history });
      this.#history = null;
      if (this.#isBusy) this.draw();
      else this.#showQueue();
    }
  }

  async #showQueue() {
    this.#isBusy = true;
    try {
      if (!this.pack) await this.#prepare(this.#queue[0]);
      while (this.#queue.length && !this.#isClosed) await this.#showNextFrame();
    } catch (error) {
      this.showProblem(error);
    } finally {
      this.#isBusy = this.#isSkipping = false;
    }
  }

  async #prepare({ settings: { lang }, deal }) {
    const [pack, invitation] = await Promise.all([
      this.link.pack(),
      this.link.invitation(),
      speak(lang),
    ]);
    this.invitation = invitation;
    this.#use(pack);
    remember({ lang });
    this.#goOnTo(Number(sessionStorage.getItem(`deal ${this.id}`) ?? deal));
    if (this.name) this.send({ type: "sit", name: this.name });
  }

  // Every photo is fetched now, so that no later request shows which card has come up.
  #use(pack) {
    this.pack = pack;
    this.#photos = pack?.pictures.map((src) => Object.assign(new Image(), { src }));
  }

  get #showsEachMove() {
    return (
      !this.#isSkipping &&
      !this.#isClosed &&
      !(document.hidden && !this.isPaused) &&
      this.frame?.deal === this.#myDeal
    );
  }

  async #showNextFrame() {
    const before = this.frame;
    const next = this.#queue[0];
    const hasMoved =
      before?.phase === "playing" && next.deal === before.deal && next.count > before.count;
    const wasMine = hasMoved && before.to_move === before.you;
    if (hasMoved && !wasMine && this.#showsEachMove) {
      const seen = (performance.now() - this.#drawnAt) / 1000;
      await this.#wait(Math.max(0, this.game.secondsToLook(before.view) - seen));
    }
    // A deal that does not follow on from the one on the screen may be of an edited deck.
    if (before && next.deal !== before.deal && next.previous?.deal !== before.deal) {
      this.#use(await this.link.pack());
    }
    if (this.#isClosed) return;
    this.#take(this.#queue.shift());
    const hasChanged = ["phase", "you", "booked"].some((key) => before?.[key] !== next[key]);
    if (wasMine || hasChanged) closeSheet();
    this.#tellTheCode();
    if (before?.fault !== next.fault) this.#tellOfConnection();
    if (hasMoved && this.#showsEachMove) await this.#showMoment(next.events);
    if (!this.#isSkipping || !this.#queue.length) this.draw();
    if (hasMoved || before?.phase !== next.phase) this.#drawnAt = performance.now();
  }

  #take(frame) {
    const news = frame.history ?? frame.events;
    if (frame.history) this.lines = [];
    if (frame.history || frame.deal !== this.frame.deal) this.events = [];
    if (news.length) this.hasBeenTold = false;
    this.frame = frame;
    this.events = [...this.events, ...news].slice(-LONGEST_LOG);
    this.lines = [...this.lines, ...sentences(news)].slice(-LONGEST_LOG);
    const hasNoResult = frame.phase === "over" || !frame.previous; // of the game before, to read
    if (hasNoResult && frame.deal > this.#myDeal) this.#goOnTo(frame.deal);
  }

  // The waiting room shows the code. Whoever takes the last seat never sees that room.
  #tellTheCode() {
    const { code, phase } = this.frame;
    if (!code || sessionStorage.getItem(`code ${this.id}`) === code) return;
    sessionStorage.setItem(`code ${this.id}`, code);
    if (phase !== "waiting") notice(say("your_code", { code: spaced(code) }), 12);
  }

  async #showMoment(events) {
    this.moment = this.game.moment(this, events);
    if (!this.moment) return;
    const waited = this.#wait(this.moment.seconds);
    const flying = this.moment.flight && fly(this, this.moment.flight);
    await waited;
    flying?.remove();
    this.moment = null;
    this.hasBeenTold = true;
  }

  // Each player goes on to the next game when they have read the result, whoever dealt it.

  #goOnTo(deal) {
    this.#myDeal = deal;
    sessionStorage.setItem(`deal ${this.id}`, deal);
  }

  playAgain = () => {
    const { phase, deal } = this.frame;
    this.#goOnTo(phase === "over" ? deal + 1 : deal);
    if (phase === "over") this.send({ type: "again" });
    else this.draw();
  };

  draw() {
    const { frame } = this;
    if (!frame || this.#isClosed) return;
    header(this);
    log(this);
    if (frame.phase === "waiting") waitingRoom(this);
    else if (this.moment) board(this);
    else if (frame.phase === "over") result(this, frame);
    else if (frame.previous && frame.deal > this.#myDeal) {
      const wasMine = frame.previous.seats[frame.you]?.name === frame.seats[frame.you]?.name;
      result(this, { ...frame, ...frame.previous, you: wasMine ? frame.you : null });
    } else if (frame.cover !== null) cover(this);
    else board(this);
  }
}
