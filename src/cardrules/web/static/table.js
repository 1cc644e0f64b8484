// One table: frames come in, and are shown one after another at a pace that a child can follow.
import { board } from "./board.js";
import * as connection from "./connection.js";
import { $, button, closeSheet, notice, primary } from "./dom.js";
import * as general from "./general.js";
import { forgetTable, remember, rememberTable, tab } from "./memory.js";
import { header, log } from "./menu.js";
import * as motion from "./motion.js";
import { isPassedRound, onlyWatches, sentences, spaced } from "./parts.js";
import * as quartet from "./quartet.js";
import { cover, result, waitingRoom } from "./room.js";
import { chime } from "./sound.js";
import * as trumps from "./trumps.js";
import { refusal, say, speak } from "./words.js";

const GAMES = { trumps, quartet };
const LONGEST_LOG = 200;
const SECONDS_FOR_A_RESULT = 5; // on a watcher's screen, such as a projector, which nobody taps

export class Table {
  frame = null; // the one on the screen, which the server may be ahead of
  latest = null; // the one that came last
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
  #isGivingUp = false; // until the answer comes, which is then shown at once
  #isClosed = false;
  #isOffline = false;
  #knowsOfTurn = false; // whether I have been told that the move is mine
  #waiting = null; // the wait in progress: its `end`, its `seconds` and its `timer`
  #drawnAt = 0; // when the position came onto the screen
  #lag = 0; // and how many milliseconds that was after it had come
  #myDeal = 0; // the game that this player has gone on to, which may be behind the table's
  #question = null; // a `sheet` that asks about the table, and the function to `open` it again
  #photos = []; // kept, so that the browser does not fetch them again

  constructor(id, arrival, { goHome, resume, showProblem }) {
    Object.assign(this, { id, arrival, goHome, resume, showProblem });
    this.link = connection.openTable(id, {
      resume: arrival.resume,
      onFrame: (frame) => this.#receive(frame),
      onStatus: (status, reason) => this.#connectionIs(status, reason),
    });
    document.onclick = this.comeBack;
    document.onkeydown = ({ key }) => {
      this.comeBack();
      if (key === "Escape" && !$("dialog").open) this.goOn();
    };
    document.onvisibilitychange = () => {
      if (this.#isUnseen) this.skip();
    };
  }

  close() {
    this.#isClosed = true;
    this.link.close();
    document.onclick = document.onkeydown = document.onvisibilitychange = null;
    this.goOn();
    motion.land();
  }

  get game() {
    return GAMES[this.frame.settings.game] ?? general;
  }

  get title() {
    return say("command.title", { game: this.frame.title, deck: this.pack.deck.name });
  }

  send = (message) => this.link.send(message);

  play = (move) => {
    this.link.play(this.frame, move);
    this.#tellOfConnection();
  };

  ask(open) {
    open();
    this.#question = { open, sheet: $("dialog").firstChild };
  }

  // An open sheet holds the screen still, so it must not hide or outlast a change in my place.
  #updateSheet(before, hadAStandIn) {
    const differs = (key) => String(before[key]) !== String(this.latest[key]);
    const isSeated = !before.shared && ["you", "booked"].some(differs);
    if (isSeated || (this.hasAStandIn && !hadAStandIn)) closeSheet();
    if (isSeated && before.deal === this.latest.deal) this.skip();
    const { open, sheet } = this.#question ?? {};
    if (sheet?.isConnected && ["goes_on", "open_seats"].some(differs)) open();
  }

  get hasAStandIn() {
    const { you, seats, gave_up, phase } = this.latest ?? {};
    return Boolean(seats?.[you]?.bot) && !gave_up.includes(you) && phase !== "waiting";
  }

  // Any press shows that I am here again.
  comeBack = () => {
    if (!this.hasAStandIn) return;
    this.send({ type: "back" });
    this.skip();
  };

  giveUp = () => {
    this.#isGivingUp = true;
    this.send({ type: "withdraw" });
  };

  finish = () => {
    if (this.latest.only_bots) this.send({ type: "finish" });
    this.skip();
  };

  // The other pages have run late as this one has, so that time does not count against a player.
  get isOverdue() {
    return this.frame.overdue && performance.now() >= this.frame.cameAt + this.#lag;
  }

  // The title says when the move is mine. So does a sound, and a sheet that hides the table.
  #tellOfTurn() {
    const { view, you, seats } = this.latest;
    const isMine = view?.legal_moves.length > 0 && !seats[you].bot;
    const isCaughtUp = !this.moment && !this.#queue.length;
    const isTime = isMine && (isCaughtUp || document.hidden || $("dialog").open);
    if (isTime && !this.#knowsOfTurn) {
      const toTheTable = () => {
        closeSheet();
        this.skip();
      };
      $(".due")?.replaceChildren(primary(button("due", toTheTable, say("your_turn"))));
      chime();
    }
    if (!isMine) $(".due")?.replaceChildren();
    this.#knowsOfTurn = isMine && (isTime || this.#knowsOfTurn);
    document.title = this.#knowsOfTurn ? `${say("your_turn")} ${this.title}` : this.title;
  }

  #connectionIs(status, reason) {
    if (status === "closed") return this.showProblem({ reason });
    this.#isOffline = status === "offline";
    this.#tellOfConnection();
  }

  #tellOfConnection() {
    const { frame } = this;
    const kept = JSON.stringify(frame && this.link.answerTo(frame));
    const move = frame?.moves.find((_, n) => JSON.stringify(frame.view.legal_moves[n]) === kept);
    const offline = move ? `${say("move_kept")} ${say("kept", { move })}` : say("offline");
    $("#connection").textContent = this.#isOffline ? offline : (frame?.fault ?? "");
  }

  // Pace

  get waitsForNext() {
    return this.isPaused && this.#waiting !== null;
  }

  // On a device that is passed round, everyone looks at a round. So my cards wait for a tap.
  get #waitsForATap() {
    return Boolean(this.moment?.stage) && isPassedRound(this.frame) && this.frame.you !== null;
  }

  get showsMyCardsNext() {
    return this.#waitsForATap && this.#queue[0]?.you !== null;
  }

  get #isUnseen() {
    return document.hidden && !this.isPaused && !this.#waitsForATap;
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
    if (this.isPaused || this.#waitsForATap) return;
    waiting.timer = setTimeout(() => {
      if (!$("dialog").open) return waiting.end();
      this.#tellOfTurn();
      this.#startClock();
    }, 1000 * waiting.seconds);
  }

  // Frames

  #receive(frame) {
    const isAnswer = this.#isGivingUp;
    this.#isGivingUp = false;
    if (frame.reason === "needs_code") {
      this.showProblem({ ...frame, text: say("web_refusals.needs_code", frame) });
    } else if (frame.type === "refused") {
      notice(refusal(frame));
    } else if (frame.type === "history") {
      this.#history = frame.events;
    } else {
      const { latest: before, hasAStandIn } = this;
      this.latest = { ...frame, history: this.#history, cameAt: performance.now() };
      this.#queue.push(this.latest);
      this.#history = null;
      if (before) this.#updateSheet(before, hasAStandIn);
      if (frame.hurried || before?.hurried || isAnswer) {
        this.#isSkipping = true;
        this.goOn();
      }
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
    this.#goOnTo(Number(tab.get(`deal ${this.id}`) ?? deal));
    if (this.arrival.name) this.send({ type: "sit", name: this.arrival.name });
  }

  // Every photo is fetched now, so that no later request shows which card has come up.
  #use(pack) {
    this.pack = pack;
    this.#photos = pack?.pictures.map((src) => Object.assign(new Image(), { src }));
  }

  get #showsEachMove() {
    const isMyGame = this.frame?.deal === this.#myDeal;
    return isMyGame && !this.#isSkipping && !this.#isClosed && !this.#isUnseen;
  }

  async #showNextFrame() {
    const before = this.frame;
    const next = this.#queue[0];
    const hasMoved =
      before?.phase === "playing" && next.deal === before.deal && next.count > before.count;
    const wasMine = hasMoved && before.to_move === before.you;
    const endsAResult = before?.phase === "over" && next.deal > before.deal && onlyWatches(next);
    if ((endsAResult || (hasMoved && !wasMine)) && this.#showsEachMove) {
      const seconds = endsAResult ? SECONDS_FOR_A_RESULT : this.game.secondsToLook(before.view);
      await this.#wait(Math.max(0, seconds - (performance.now() - this.#drawnAt) / 1000));
    }
    // A deal that does not follow on from the one on the screen may be of an edited deck.
    if (before && next.deal !== before.deal && next.previous?.deal !== before.deal) {
      this.#use(await this.link.pack());
    }
    if (this.#isClosed) return;
    this.#take(this.#queue.shift());
    const hasChanged = ["phase", "you", "booked"].some((key) => before?.[key] !== next[key]);
    if (wasMine || hasChanged) closeSheet();
    if (hasChanged) this.#rememberSeat(before);
    this.#tellTheCode();
    if (before?.fault !== next.fault) this.#tellOfConnection();
    if (hasMoved) motion.land();
    if (hasMoved && this.#showsEachMove) await this.#showMoment(next);
    if (!this.#isSkipping || !this.#queue.length) this.draw();
    if (hasMoved || before?.phase !== next.phase) {
      this.#drawnAt = performance.now();
      this.#lag = this.#drawnAt - next.cameAt;
    }
    if (next.overdue && !this.isOverdue) setTimeout(() => this.draw(), this.#lag + 1);
  }

  // A tab that only watches says nothing about the browser's other tabs, unless it asked to resume.
  #rememberSeat(before) {
    const people = this.frame.seats.filter((seat) => seat?.person).map(({ name }) => name);
    if (!onlyWatches(this.frame)) rememberTable(this.id, `${this.title} · ${people.join(", ")}`);
    else if (before ? !onlyWatches(before) : this.arrival.resume) forgetTable(this.id);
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
    if ((hasNoResult || onlyWatches(frame)) && frame.deal > this.#myDeal) this.#goOnTo(frame.deal);
  }

  // The waiting room shows the code. Whoever takes the last seat never sees that room.
  #tellTheCode() {
    const { code, phase } = this.frame;
    if (!code || tab.get(`code ${this.id}`) === code) return;
    tab.set(`code ${this.id}`, code);
    if (phase !== "waiting") notice(say("your_code", { code: spaced(code) }), 12);
  }

  // Cards that are put on the table lie there for the moment, and what follows flies at its end.
  async #showMoment({ events, movements }) {
    this.moment = this.game.moment(this, events);
    if (!this.moment) return;
    const putDown = movements.findLastIndex(({ target }) => target.kind === "table") + 1;
    motion.expect(movements);
    const waited = this.#wait(this.moment.seconds);
    motion.fly(this.pack, putDown || movements.length);
    await waited;
    if (this.#showsEachMove) motion.fly(this.pack);
    else motion.land();
    this.moment = null;
    this.hasBeenTold = true;
  }

  // Each player goes on to the next game when they have read the result, whoever dealt it.

  #goOnTo(deal) {
    this.#myDeal = deal;
    tab.set(`deal ${this.id}`, deal);
  }

  playAgain = () => {
    const { phase, deal } = this.frame;
    this.#goOnTo(phase === "over" ? deal + 1 : deal);
    if (phase === "over") this.send({ type: "again", deal });
    else this.draw();
  };

  draw() {
    const { frame } = this;
    if (!frame || this.#isClosed) return;
    header(this);
    log(this);
    this.#tellOfTurn();
    const readsResult = frame.previous && frame.deal > this.#myDeal;
    if (this.moment || (frame.phase === "playing" && !readsResult && frame.cover === null)) {
      const isDealt = frame.count === 0 && !frame.history && !$(".board");
      board(this);
      if (isDealt) motion.deal(this.pack);
      return;
    }
    motion.land();
    $("footer").replaceChildren();
    if (frame.phase === "waiting") waitingRoom(this);
    else if (frame.phase === "over") result(this, frame);
    else if (readsResult) {
      const wasMine = frame.previous.seats[frame.you]?.name === frame.seats[frame.you]?.name;
      result(this, { ...frame, ...frame.previous, you: wasMine ? frame.you : null });
    } else cover(this);
  }
}
