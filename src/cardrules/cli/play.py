"""`cardrules play` and `cardrules replay`: a game at the keyboard."""

import secrets
import time
import traceback
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, count
from typing import Any, Final

import cardrules
from cardrules import CardRulesError, Game, GameOver, Move, View, bots, game_kind, quartet, trumps
from cardrules.bots import LEVELS, levels_of
from cardrules.cli import flags
from cardrules.cli.dialogue import Dialogue, SaveFile
from cardrules.cli.flags import UsageError, mistake
from cardrules.cli.terminal import BOLD, DIM, GREEN, YELLOW, Styled, Terminal
from cardrules.core.checks import echo
from cardrules.core.decisions import name_of
from cardrules.core.deck import is_standard
from cardrules.core.errors import VariantError
from cardrules.core.fields import changed
from cardrules.core.text import folded, matches
from cardrules.present import Narrator, UnclearMoveError, languages, phrase, read_move, rules_text
from cardrules.present.words import sentences
from cardrules.present.words.reading import halves, plainer, seats_called
from cardrules.present.words.sentences import Cards, Face, Hand, Listing, Row, Scene, ShortStack
from cardrules.rooms import Notice, Room, RoomError
from cardrules.rooms.room import LONGEST_NAME

_WIDEST_CARD: Final = 56
_SUITS: Final = {"C": ("♣", BOLD), "D": ("♦", "1;31"), "H": ("♥", "1;31"), "S": ("♠", BOLD)}
_FAMILY_COLOURS: Final = ("31", "34", "32", "33", "35", "36")


@contextmanager
def _secrets_kept() -> Iterator[None]:
    """Tell of a bug in the user's code without its message, which might name a hidden card."""
    try:
        yield
    except Exception as error:
        is_safe = isinstance(error, CardRulesError | OSError)
        if is_safe and not isinstance(error, cardrules.IllegalMoveError):
            raise
        message = "its message might name a hidden card, so only cardrules simulate shows it"
        if isinstance(error, NameError | AttributeError | TypeError):  # which name code, not values
            message = str(error)
        lines = "".join(traceback.format_tb(error.__traceback__))
        told = f"the game has failed:\n{lines}{type(error).__name__}: {message}"
        raise CardRulesError(told) from None


def add_play_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    flags.add_table(
        parser,
        f"who sits in each seat: a person's name, or a bot's level ({', '.join(LEVELS)}). "
        f"One name, or a number of seats, is one person against casual bots",
        required=False,
    )
    parser.usage = f"{parser.usage}\n       %(prog)s --resume FILE [options]"
    add("--save", metavar="FILE", help="save the game in this new file after every move")
    add("--resume", metavar="FILE", help="go on with a saved game, and keep saving it")
    limit = "stop when bots have made N moves in a row (default: %(default)s)"
    add("--max-moves", type=flags.number(1), default=2_000, metavar="N", help=limit)


@_secrets_kept()
def run_play(args: Namespace, out: Terminal) -> None:
    talk = Dialogue(out, "play", "command", args.load)
    game = _dealt(args) if args.resume is None else talk.resume(args, cardrules.loads)
    lang = args.lang if args.resume and args.lang else game.tags.get("lang")
    talk.lang = args.lang = flags.spoken(lang)
    if flags.games_by_name().get(args.game) not in (None, saved := game_kind(game).name):
        raise mistake(CardRulesError, "other_game", title=flags.title_field(saved), game=saved)
    seed = secrets.randbits(64) if args.seed is None else args.seed  # a hint must not change
    room = _room(game, talk.lang, seed)
    if args.save is not None:
        talk.file = talk.file_at(args.save)
    if talk.file and (args.save is not None or game.outcome is None):
        talk.file.write(cardrules.dumps(game))  # so that a bad path is found before anyone plays
    _Session(room, talk, seed).run(args.max_moves)


def _dealt(args: Namespace) -> Game:
    """A new game with its players in its tags. Bots fill the seats that are left."""
    if args.game is None:
        raise mistake(UsageError, "no_game")
    listed, deal = flags.read_table(args)
    state, level = deal(seed=args.seed), flags.usual_level(args.game)
    room, lang = Room.from_game(state), flags.spoken(args.lang)
    for name in (entry for entry in listed if entry not in LEVELS):
        try:
            room = room.sit(name, room.version)
        except RoomError as error:
            raise mistake(UsageError, error.reason, name=echo(name), most=LONGEST_NAME) from None
    named = dict(enumerate(listed or [phrase("command.player", lang=lang)]))
    seats = {f"seat {seat}": named.get(seat, level) for seat in range(state.players)}
    return Game(state, seats | {"lang": lang})


def _room(game: Game, lang: str, seed: int | None = None) -> Room:
    """A room with the players in a game's tags, which anyone may have written.

    Whatever is not one of our levels is a person's name, and one that will not do is replaced.
    """
    room = Room.from_game(game, seed=seed, lang=lang, max_moves=None)
    tags = [game.tags.get(f"seat {seat}", "") for seat in range(game.state.players)]
    texts = [flags.tidy(tag[:200])[:LONGEST_NAME] for tag in tags]
    for seat, text in enumerate(texts):  # people first, so that a bot never takes their name
        spares = (f"{phrase('command.player', lang=lang)} {n}" for n in count(seat))
        names = chain([text, phrase("words.seat", lang=lang, seat=seat)], spares)
        while text not in LEVELS and room.players[seat] is None:
            with suppress(RoomError):
                room = room.sit(next(names)[-LONGEST_NAME:], seat, seat=seat)
    for seat, text in enumerate(texts):
        if text in LEVELS:
            room = room.add_bot(text if text in levels_of(game) else None, seat=seat)
    return room


def add_replay_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game")
    text = f"{', '.join(languages())} or a language file (default: as it was played)"
    parser.add_argument("--lang", help=text)


@_secrets_kept()
def run_replay(args: Namespace, out: Terminal) -> None:
    """It shows what a spectator saw, so an unfinished game keeps its secrets."""
    if args.lang not in (None, *languages()):
        raise UsageError(f"--lang takes {', '.join(languages())} or a language file's path")
    game = SaveFile(args.file).read(cardrules.loads, "play")
    room = _room(game, args.lang or flags.spoken(game.tags.get("lang")))
    display = _Display(out, room)
    display.title()
    display.table(game.initial.view(None))
    out.gap()
    display.narrate(room.update(None).events)
    if game.move_count:
        display.table(game.view(None))
    if game.outcome is None:
        out.gap()
        out.tell(phrase("command.unfinished", lang=room.lang))


# --- Taking turns


class _Session:
    """People and bots take turns until the game ends or someone stops it."""

    def __init__(self, room: Room, talk: Dialogue, seed: int) -> None:
        self._room, self._talk, self._out, self._seed = room, talk, talk.out, seed
        self._display = _Display(talk.out, room)
        self._people = {seat for seat, key in enumerate(room.keys) if key is not None}
        self._shared = len(self._people) > 1
        self._on_screen: int | None = None  # whose secrets are showing, on a shared screen
        self._seen_by_all = room.version  # the others looked away at this version
        self._told = dict.fromkeys(self._people, room.version)  # of their draws, up to this version
        self._instructed: set[int] = set()
        self._adviser = levels_of(room.game)[-1]

    def run(self, max_moves: int) -> None:
        with self._talk.until_stopped(can_go_on=lambda: self._room.outcome is None):
            try:
                self._welcome()
                self._take_turns(max_moves)
            finally:
                self._hide()

    def _welcome(self) -> None:
        room, view = self._room, self._room.view(None)
        self._display.title()
        if self._people and room.outcome is None and (aim := self._display.scene(view).aim):
            self._out.tell(aim)
        if self._shared and not self._out.obeys_codes:
            self._talk.tell("cannot_hide", YELLOW)
        if not room.game.move_count:
            self._display.narrate(room.game.opening)
        if room.outcome is not None:
            self._out.tell(room.describe(room.outcome))
        elif self._shared or view.to_move not in self._people:
            self._display.table(view)

    def _take_turns(self, max_moves: int) -> None:
        # A round of Trumps takes longer to read than a sentence.
        seconds_to_read = 1.2 if self._display.game == "trumps" else 0.7
        in_a_row = 0
        while (seat := self._room.to_move) is not None:
            if (task := self._room.bot_task()) is None:
                in_a_row = 0
                self._persons_turn(seat)
            elif in_a_row < max_moves:
                in_a_row += 1
                if self._out.live and self._people.difference(self._room.game.state.out):
                    time.sleep(seconds_to_read)
                self._go_on_with(self._room.play(seat, task.think()))
            else:
                self._out.gap()
                self._out.tell(self._talk.words("cut_off", max_moves), YELLOW)
                break
        self._display.table(self._room.view(None))

    def _persons_turn(self, seat: int) -> None:
        room, talk, view = self._room, self._talk, self._room.view(seat)
        if self._shared and self._on_screen != seat:
            self._hand_over(seat)
        self._tell_of_draws(seat)
        scene = self._display.scene(view)
        self._display.table(view)
        self._display.own_cards(scene)
        if seat not in self._instructed:
            self._instruct(seat, scene)
        prompt = talk.words("prompt", name=room.names[seat])
        choices: Sequence[Any] = ()  # once a card is named but no player: a move for each target
        while self._room is room:
            seats = ", ".join(f"{move.target} {room.names[move.target]}" for move in choices)
            text = self._ask(talk.words("whom", seats=seats) if choices else prompt)
            if talk.means(text, "resign"):
                self._go_on_with(room.resign(seat))
            elif talk.means(text, "help"):
                self._help(scene)
            elif talk.means(text, "hint"):
                self._hint()
            elif talk.means(text, "undo") and choices:
                choices = ()
            elif talk.means(text, "undo"):
                self._undo(seat)
            else:
                choices = self._try(seat, text, scene, choices)

    def _ask(self, question: str) -> str:
        """Ask, and obey `save`. If a stat or a card has that word, only `save FILE.json` saves."""
        deck = self._display.the.deck
        names = " ".join([it.name for it in deck.stats] + [it.name for it in deck.cards]).split()
        while True:
            word, _, path = (text := self._talk.ask(question)).partition(" ")
            says_save = self._talk.means(word, "notes_typed.save")
            if not says_save or ("." not in path and folded(word) in map(folded, names)):
                return text
            self._talk.save_as(path, cardrules.dumps(self._room.game))

    def _hint(self) -> None:
        room, level = self._room, self._adviser
        try:
            move = room.describe(bots.choose(LEVELS[level], room.game, seed=self._seed))
            whose = "" if level == "expert" else f" ({self._talk.words(level)})"
            self._talk.tell("hint", move=move + whose)
        except CardRulesError as error:  # told here, since it may name this person's cards
            self._out.tell(room.describe(error), YELLOW)

    def _try(self, seat: int, text: str, scene: Scene, choices: Sequence[Any]) -> Sequence[Move]:
        """Play what was typed, or say why not. If it names no player, give a move for each."""
        room, names = self._room, self._display.names
        targets = seats_called(text, names, [move.target for move in choices]) if choices else []
        if len(targets) > 1:
            return choices
        try:
            if targets:
                self._go_on_with(room.play(seat, changed(choices[0], target=targets[0])))
            elif typed := self._for_read_move(text, _hand_in(scene)):
                choices = ()
                move = read_move(typed, room.view(seat), names=names, lang=room.lang)
                self._go_on_with(room.play(seat, move))
            else:
                slip = self._talk.words("reading.not_understood", text=echo(text), how=scene.how)
                self._out.tell(slip if text else scene.how, YELLOW)
            return ()
        except (UnclearMoveError, cardrules.IllegalMoveError, VariantError) as error:
            if isinstance(error, UnclearMoveError) and error.needs_player:
                return error.candidates
            self._out.tell(room.describe(error), YELLOW)
            return choices

    def _for_read_move(self, text: str, hand: Hand | None) -> str:
        """The text, with a card for its number, or no text if that number is not on the screen.

        Beside a hand a number is only a card, but `read_move` takes it for a card and a player.
        """
        if not hand or not (cards := {n: it for it, n in hand.wanted.items() if n != it}):
            return text
        *_, bare = plainer(text, self._room.lang)
        if bare.isdecimal():
            return cards.get(bare, "")
        names = dict(enumerate(self._display.names))
        for number, name in halves(bare.split()):
            if number.isdecimal() and not name.isdecimal() and matches(name, names):
                return text if number in cards else ""
        return text

    def _instruct(self, seat: int, scene: Scene) -> None:
        self._instructed.add(seat)
        if (hand := _hand_in(scene)) and not hand.by_family:
            self._talk.tell("hand", DIM)
        if scene.how not in scene.facts:
            self._out.tell(scene.how, DIM)
        self._talk.tell("welcome_together" if self._shared else "welcome", DIM)
        self._talk.tell("can_save", DIM)

    def _help(self, scene: Scene) -> None:
        for paragraph in filter(None, (scene.aim, scene.tips, *self._display.variant, scene.how)):
            self._out.tell(paragraph)
        hint = ["hint"] if self._adviser == "expert" else []  # its line promises an expert
        for command in (*hint, "undo", "save", "resign", "quit"):
            if command != "undo" or not self._shared:
                self._out.say("  ", self._talk.words(f"help_{command}"))

    def _undo(self, seat: int) -> None:
        try:
            self._go_on_with(self._room.undo(seat))
            self._talk.tell("undone")
        except RoomError as error:
            self._out.tell(self._room.describe(error), YELLOW)

    def _go_on_with(self, room: Room) -> None:
        """Save the game, and tell what has happened."""
        before, self._room = self._room, room
        if self._talk.file:
            self._talk.keep(cardrules.dumps(room.game))
        if self._on_screen in (None, room.to_move):
            self._display.narrate(room.update(None, since=before.version).events)
        else:
            self._hide()
        if len(self._people) == 1:
            self._tell_of_draws(*self._people)

    def _tell_of_draws(self, seat: int) -> None:
        for code in self._room.update(seat, since=self._told[seat]).drawn:
            self._talk.tell("room.drawn", card=self._display.the.card(code))
        self._told[seat] = self._room.version

    def _hand_over(self, seat: int) -> None:
        self._out.say()
        self._out.forget_keys()
        while self._ask(self._talk.words("hand_over", name=self._display.names[seat])):
            pass  # only a bare Enter shows the cards, since a move may come from the person before
        self._on_screen, self._seen_by_all = seat, self._room.version

    def _hide(self) -> None:
        """Take a person's cards off a shared screen, and tell the others what they missed."""
        if self._on_screen is not None:
            self._out.erase()
            self._on_screen = None
            self._display.narrate(self._room.update(None, since=self._seen_by_all).events)


def _hand_in(scene: Scene) -> Hand | None:
    return next((each for each in scene.paragraphs if isinstance(each, Hand)), None)


# --- Showing a game


class _Display:
    """Lays out views and events. It is given nothing else, so it cannot show a secret."""

    def __init__(self, out: Terminal, room: Room) -> None:
        self.game, self.names = game_kind(room.game).name, [name or "" for name in room.names]
        self.the = Narrator(room.game.state.deck, names=room.names, lang=room.lang)
        self._out, self._deck, self._sentence = out, self.the.deck, room.describe
        self._levels = [player and player.bot for player in room.players]
        self._announced = False  # whether the call of this round of Trumps has been shown
        self.variant: list[str] = []  # its sentence, and the house rules that go with it
        if name_of(rules := room.game.state.rules):
            sentence, *others = rules_text(rules, lang=room.lang).split("\n")
            self.variant = [self.the.say("house_rules.variant", rule=sentence), *others]

    def title(self) -> None:
        game = sentences.title_of(self.game, self.the.lang)
        self._out.tell(self.the.say("command.title", game=game, deck=self._deck.name), BOLD)
        for sentence in self.variant:
            self._out.tell(sentence, YELLOW)

    def narrate(self, events: Iterable[cardrules.Event]) -> None:
        for event in events:
            match event:
                case Notice(what=what) if what != "resigned":
                    pass  # such as who sat down, which the table shows
                case cardrules.TurnPassed():
                    pass  # the next line names the mover anyway
                case GameOver():
                    self._out.gap()
                    self._out.tell(self._sentence(event), f"{BOLD};{YELLOW}")
                case trumps.Called():
                    self._announce(event.seat, event.stat)
                case trumps.RoundPlayed():
                    self._round(event)
                case quartet.Laid():
                    self._out.tell(self._sentence(event), f"{BOLD};{GREEN}")
                case quartet.Asked(hit=True) | quartet.Gave() | quartet.LuckyDraw():
                    self._out.tell(self._sentence(event), GREEN)
                case _:
                    self._out.tell(self._sentence(event))

    def _announce(self, caller: int, key: str) -> None:
        stat, self._announced = self._deck.stat(key), True
        called = self.the.say("round.called", seat=self.names[caller], stat=stat.name)
        self._out.gap()
        self._out.tell(f"{called} {sentences.ARROWS[stat.better]}", BOLD)

    def _round(self, event: trumps.RoundPlayed) -> None:
        """As a table, since values are hard to compare in a sentence."""
        out, the, stat = self._out, self.the, self._deck.stat(event.stat)
        rows, styles = [], []
        for seat, code in enumerate(event.cards):
            if code is not None:
                note = "" if seat in event.contenders else the.say("command.no_contender")
                if self._deck[code].super_trump:
                    note = f"★ {note or the.say('cards.super_trump')}"
                value = sentences.value_of(code, stat, the)
                rows.append([the.seat(seat), the.card(code), value, note])
                styles.append(GREEN if seat in event.best else "")
        if not self._announced:
            self._announce(event.caller, event.stat)
        self._announced = False
        out.table(rows, right={2}, styles=styles)
        if len(event.best) == 1:  # a tie has an event of its own
            out.tell(the.say("round.won", seat=the.seat(event.best[0])))

    def scene(self, view: View) -> Scene:
        kind, scene = game_kind(view), sentences.scene_of(view, self.the)
        if not isinstance(scene, Scene):  # a game's own lines, of which the last says what to type
            lines = list(scene)
            scene = Scene(self.the, [], facts=lines, how="".join(lines[-1:]))
        if kind.how_to_play and not scene.tips:
            scene.tips = " ".join(kind.how_to_play(view.rules, self.the))
        return scene

    def table(self, view: View) -> None:
        """The players, and what lies on the table in this view."""
        scene, rows = self.scene(view), []
        for seat, (row, level) in enumerate(zip(scene.seats, self._levels, strict=False)):
            who = f"{row.label} ({self.the.say(f'command.{level}')})" if level else row.label
            rows.append([str(seat), who, row.cells[0], ", ".join(row.cells[1:])])
        styles = [BOLD if seat == view.to_move else "" for seat in range(view.players)]
        self._out.gap()
        self._out.table(rows, right={0, 2}, styles=styles)
        are_sentences = scene.facts and self.game in flags.GAMES
        for line in [" ".join(scene.facts)] if are_sentences else scene.facts:
            self._out.say("  ", line)
        for cards in (each for each in scene.paragraphs if isinstance(each, Cards)):
            self._cards(cards)

    def own_cards(self, scene: Scene) -> None:
        self._out.gap()
        for paragraph in scene.paragraphs:
            match paragraph:
                case Face():
                    self._framed(paragraph)
                case Hand(by_family=True):
                    self._hand_by_family(paragraph)
                case Hand():
                    self._hand_by_card(paragraph)
                case ShortStack(heading, cards):  # a line for each card, and not for each stat
                    self._out.tell(heading)
                    for name, stats in cards:
                        values = [f"{stat.label} {stat.cells[0]}" for stat in stats]
                        self._out.tell(Row(values, name).line(self.the) if stats else name)
        # Cards to pick share a table with those already shown, so that their values line up.
        if listings := [each for each in scene.paragraphs if isinstance(each, Listing)]:
            rows = [row for listing in listings for row in listing.rows]
            if listings[-1].heading:
                self._out.tell(listings[-1].heading, BOLD)
            cells = [[row.label or f"{row.number:>2}", *row.cells] for row in rows]
            self._out.table(cells, right={2}, styles=["" if row.number else DIM for row in rows])

    def _cards(self, cards: Cards) -> None:
        """A single card is shown whole, and others in rows, each in its colour."""
        out, deck = self._out, self._deck
        out.say("  ", Row([""], cards.heading).line(self.the))
        if len(cards.codes) == 1 and not is_standard(deck):
            return self._framed(Face.of(cards.codes[0], self.the))
        faces = [self._small_face(code) for code in cards.codes]
        width = min(max(out.measure(face.text) for face in faces), out.width - 6)
        across = (out.width - 4) // (width + 2)
        for first in range(0, len(faces), across):
            row = faces[first : first + across]
            out.say("  ", *(Styled(f"  {out.fit(text, width)}", style) for text, style in row))

    def _small_face(self, code: str) -> Styled:
        family = self._deck[code].family
        if not is_standard(self._deck):
            return Styled(self.the.card(code), self._colour(family))
        ranks = [*map(str, range(11)), *self.the.say("cards.indices").split()]
        sign, colour = _SUITS[code[-1]]
        sign = sign if self._out.shown(sign) == sign else code[-1]
        return Styled(f"[{ranks[int(family)]}{sign}]", colour)

    def _framed(self, face: Face) -> None:
        out, colour = self._out, self._colour(self._deck[face.code].family)
        headings = [(self.the.card(face.code), BOLD), (face.family, colour), (face.star, YELLOW)]
        headings += [(row.line(self.the), DIM) for row in face.info[:3]]
        rows = [(f"{row.number or '':>2}  {row.label} ", f" {row.cells[0]}") for row in face.stats]
        texts = [text for text, _ in headings] + [name + value for name, value in rows]
        width = min(max(32, *map(out.measure, texts)), _WIDEST_CARD, out.width - 7)
        left, right = Styled("  │ ", colour), Styled(" │", colour)
        out.say(Styled(f"  ╭{'─' * (width + 2)}╮", colour))
        for text, style in headings:
            if text:
                out.say(left, Styled(out.fit(text, width), style), right)
        out.say(left, " " * width, right)
        for name, value in rows:
            rest = max(8, width - out.measure(value))
            out.say(left, out.fit(name, rest), Styled(value, BOLD), right)
        out.say(Styled(f"  ╰{'─' * (width + 2)}╯", colour))

    def _hand_by_family(self, hand: Hand) -> None:
        rows = []
        for key, number in hand.wanted.items():
            held = [self.the.card(code) for code in self._deck.families[key] if code in hand.codes]
            rows.append([number, self.the.family(key), ", ".join(held)])
        self._out.table(rows, right={0}, styles=[self._colour(key) for key in hand.wanted])

    def _hand_by_card(self, hand: Hand) -> None:
        """A grid with a family in each row, or in several rows if the screen is narrow."""
        out, deck = self._out, self._deck
        present = {deck[code].family for code in (*hand.codes, *hand.wanted)}
        families = {key: codes for key, codes in deck.families.items() if key in present}
        cells = {
            code: f"{hand.wanted.get(code, ''):>2} {'●' if code in hand.codes else '·'} "
            f"{self.the.card(code)}"
            for code in chain(*families.values())
        }
        margin = min(max(out.measure(deck.family_names[key]) for key in families), out.width // 5)
        room, widest = out.width - margin - 3, max(map(out.measure, cells.values())) + 2
        size = max(map(len, families.values()))
        across = size if size * widest <= room else min(2, max(1, room // 24))
        width = min(widest, room // across) - 1
        for key, codes in families.items():
            colour = self._colour(key)
            for first in range(0, len(codes), across):
                row = [Styled(out.fit("" if first else deck.family_names[key], margin), colour)]
                for code in codes[first : first + across]:
                    style = f"{BOLD};{colour}" if code in hand.codes else ""
                    row.append(Styled(f" {out.fit(cells[code], width)}", style))
                out.say("  ", *row)

    def _colour(self, family: str) -> str:
        return _FAMILY_COLOURS[list(self._deck.families).index(family) % len(_FAMILY_COLOURS)]
