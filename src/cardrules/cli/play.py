"""play."""

from __future__ import annotations

import re
import secrets
from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import Any, ClassVar, Final, Generic, TypeVar, cast

import attrs

from cardrules import (
    CardRulesError,
    Event,
    Game,
    GameOver,
    IllegalMoveError,
    Move,
    Stat,
    TurnPassed,
    View,
    bots,
    game_kind,
    quartet,
    trumps,
)
from cardrules.bots import LEVELS
from cardrules.cli import flags
from cardrules.cli.flags import (
    LanguageFlag,
    SaveFile,
    UsageError,
    commas,
    mistake,
    shell_quoted,
    spoken,
    title_of,
    translated_errors,
)
from cardrules.cli.terminal import BOLD, DIM, GREEN, YELLOW, Part, Styled, Terminal
from cardrules.core.checks import echo
from cardrules.core.text import folded, matches
from cardrules.present import (
    Narrator,
    UnclearMoveError,
    clean_text,
    describe,
    format_value,
    languages,
    phrase,
    read_move,
    view_text,
)
from cardrules.present.words.reading import halves, numbered, plainer, seats_called, typed_words
from cardrules.rooms import Room, RoomError, RoomRefusal

# --- `cardrules play`.


def add_play_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s {trumps,quartet} [options]\n       %(prog)s --resume FILE [options]"
    add("game", nargs="?", choices=flags.GAMES, help="the game to play")
    flags.add_table(
        parser,
        f"who sits in each seat: a person's name, or a bot's level ({', '.join(LEVELS)}). "
        f"One name, or a number of seats, is one person against casual bots",
    )
    add("--save", metavar="FILE", help="save the game in this new file after every move")
    add("--resume", metavar="FILE", help="go on with a saved game, and keep saving it")
    limit = "stop when bots have made N moves in a row (default: %(default)s)"
    add("--max-moves", type=flags.number(1), default=2_000, metavar="N", help=limit)


def run_play(args: Namespace, out: Terminal) -> None:
    with translated_errors(args):
        _play(args, out)


def _play(args: Namespace, out: Terminal) -> None:
    file = None if args.resume is None else SaveFile(args.resume)
    game = _dealt(args) if file is None else _resumed(args, file)
    if args.save is not None and not (file and file.is_at(args.save)):
        file = SaveFile(args.save)
    args.lang = flags.spoken(args.lang) if args.resume and args.lang else language_of(game.tags)
    seed = secrets.randbits(64) if args.seed is None else args.seed  # so that a hint stays the same
    room, display = table_for(game, out, args.lang, seed)
    if file is not None and (args.save is not None or game.outcome is None):
        file.save(game)  # now, so that a bad path is found before anyone has played
    problem: CardRulesError | None = None

    def keep(game: Game) -> None:
        """A failure must not end the game: the next move may be saved, and all before with it."""
        nonlocal problem
        try:
            if file is not None:
                file.save(game)
            problem = None
        except CardRulesError as error:
            problem = error
            out.tell(display.words("not_saved", problem=describe(error, lang=room.lang)), YELLOW)

    session = Session(room, display, seed, keep)
    try:
        session.run(args.max_moves)
    finally:
        if file is not None and problem is None and session.room.outcome is None:
            with suppress(OSError):
                command = f"cardrules play --resume {shell_quoted(file.path)}"
                out.say(display.words("saved", command=command))
    if problem is not None:
        raise problem


def _dealt(args: Namespace) -> Game:
    if args.game is None:
        raise mistake(UsageError, "no_game")
    deck = flags.read_deck(args)
    listed, seats = entries(args.players, min(game_kind(args.game).usual_players, len(deck)))
    state = flags.dealer(args, deck, seats)(seed=args.seed)
    return tagged(Game(state), listed, flags.spoken(args.lang))


def _resumed(args: Namespace, file: SaveFile) -> Game:
    flags.check_none_given(args)
    game = file.load()
    if args.game not in (None, saved := game_kind(game).name):
        args.lang = args.lang or language_of(game.tags)
        raise mistake(CardRulesError, "other_game", title=title_of(saved), game=saved)
    return game


# --- `cardrules replay`.


def add_replay_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game")
    text = f"{', '.join(languages())} or a language file (default: as it was played)"
    parser.add_argument("--lang", action=LanguageFlag, help=text)


def run_replay(args: Namespace, out: Terminal) -> None:
    """It shows what a spectator saw, so an unfinished game keeps its secrets."""
    if args.lang not in (None, *languages()):
        raise UsageError(f"--lang takes {', '.join(languages())} or a language file's path")
    with translated_errors(args):
        game = SaveFile(args.file).load()
        _, display = table_for(game, out, args.lang or language_of(game.tags))
    state = game.initial
    display.title(state.view(None))
    display.narrate(game.opening)
    display.table(state.view(None))
    if state.outcome is not None:
        out.tell(display.sentence(state.outcome))
    if game.move_count and not display.spaces_its_moves:
        out.say()
    display.narrate(game.events[:-1] if game.forfeited else game.events)
    display.tell_of_forfeit(game)
    if game.move_count:
        display.table(game.view(None))
    if game.outcome is None:
        out.say()
        out.tell(display.words("unfinished"))


# --- Who sits where: from `--players`, and to and from a record's tags.

_LONGEST_NAME: Final = 24  # so that a row of the table fits the screen


def entries(given: Sequence[str] | None, usual: int) -> tuple[list[str], int]:
    """The names and levels in `--players`, and the number of seats, which may be larger."""
    listed = [entry for text in given or () for entry in commas(_tidy(text).strip(","))]
    if len(listed) == 1 and re.fullmatch("-?[0-9]{1,18}", listed[0]):
        return [], int(listed[0])
    listed = [entry.lower() if entry.lower() in LEVELS else entry for entry in listed]
    return listed, len(listed) if len(listed) > 1 else usual


def tagged(game: Game, listed: Sequence[str], lang: str) -> Game:
    """A new game with its players in its tags. Casual bots fill the seats that are left."""
    trial = Room.from_game(game)
    for name in (entry for entry in listed if entry not in LEVELS):
        fault = RoomRefusal.BAD_NAME if len(name) > _LONGEST_NAME else None
        try:
            trial = trial.sit(name, trial.version)
        except RoomError as error:
            fault = error.reason
        if fault is not None:
            raise mistake(UsageError, fault, name=echo(name), most=_LONGEST_NAME)
    named = dict(enumerate(listed or [phrase("command.player", lang=lang)]))
    seats = {f"seat {seat}": named.get(seat, "casual") for seat in range(game.state.players)}
    return Game(game.state, seats | {"lang": lang})


def language_of(tags: Mapping[str, str]) -> str:
    return spoken(tags.get("lang"))


def room_for(game: Game, lang: str, seed: int | None = None) -> Room:
    """A room with the players in a game's tags, which anyone may have written.

    Whatever is not one of our levels is a person's name, and one that will not do is replaced.
    """
    room = Room.from_game(game, seed=seed, lang=lang, max_moves=None)
    tags = [game.tags.get(f"seat {seat}", "") for seat in range(game.state.players)]
    texts = [_tidy(tag[:200])[:_LONGEST_NAME] for tag in tags]
    for seat, text in enumerate(texts):  # people first, so that a bot never takes their name
        spares = (f"{phrase('command.player', lang=lang)} {n}" for n in count(seat))
        names = chain([text, phrase("words.seat", lang=lang, seat=seat)], spares)
        while text not in LEVELS and room.players[seat] is None:
            with suppress(RoomError):
                room = room.sit(next(names)[-_LONGEST_NAME:], seat, seat=seat)
    for seat, text in enumerate(texts):
        if text in LEVELS:
            room = room.add_bot(text, seat=seat)
    return room


def _tidy(text: str) -> str:
    return " ".join(clean_text(text).split())


# --- What a game looks like. It is given views and events alone, so it cannot show a secret.

V = TypeVar("V", bound=View)

ARROWS: Final = {"high": "↑", "low": "↓"}

_COLOURS: Final = ("31", "34", "32", "33", "35", "36")


class Display(ABC, Generic[V]):
    """One table on one terminal, in one language. Each game has a subclass."""

    seconds_to_read: ClassVar[float]  # before each move of a bot
    spaces_its_moves: ClassVar[bool]  # whether a move's narration begins with a blank line

    def __init__(self, out: Terminal, room: Room) -> None:
        self.out, self.deck, self.lang = out, room.game.state.deck, room.lang
        self.names = [name or "" for name in room.names]
        self.narrator, self.sentence = Narrator(self.deck, lang=self.lang), room.describe
        self._levels = [player and player.bot for player in room.players]

    def words(self, key: str, count: int | None = None, /, **fields: object) -> str:
        """A message. A key without a table is one of the command's own."""
        return phrase(key if "." in key else f"command.{key}", count, lang=self.lang, **fields)

    def labelled(self, label: str, text: str) -> str:
        return self.words("view.labelled", label=label, text=text)

    def card_name(self, code: str) -> str:
        return self.narrator.card(code)

    def explanation(self, view: V, paragraph: str) -> str:
        """The game's `"aim"`, or `"more"` on how to play it."""
        return self.words(f"{game_kind(view).name}_{paragraph}")

    def title(self, view: V) -> None:
        self.out.tell(
            self.words("title", game=self.words(game_kind(view).name), deck=self.deck.name), BOLD
        )

    def narrate(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, GameOver):
                self.out.say()
                self.out.tell(self.sentence(event), f"{BOLD};{YELLOW}")
            elif not isinstance(event, TurnPassed):  # the next line names the mover anyway
                self.show_event(event)

    def tell_of_forfeit(self, game: Game) -> None:
        """Who resigned and who won, if anyone resigned."""
        for seat in game.forfeited:
            self.out.tell(self.words("notices.resigned", name=self.names[seat]))
        if game.forfeited and game.outcome:
            self.narrate([GameOver(game.outcome)])

    def table(self, view: V) -> None:
        """What everyone can see."""
        rows = []
        for seat, (name, level) in enumerate(zip(self.names, self._levels, strict=True)):
            size, beside = self.seat_summary(view, seat)
            gone = seat in view.out and view.outcome is None
            cards = self.words("view.out") if gone else self.words("words.cards", size)
            who = f"{name} ({self.words(level)})" if level else name
            rows.append([str(seat), who, cards, beside])
        self.out.say()
        styles = [BOLD if seat == view.to_move else "" for seat in range(view.players)]
        self.out.table(rows, right={0, 2}, styles=styles)
        on_the_table = self._as_text(view).partition("\n\n")[0].split("\n")
        if notes := " ".join(on_the_table[view.players :]):
            self.out.say("  ", notes)

    def colour(self, family: str) -> str:
        return _COLOURS[list(self.deck.families).index(family) % len(_COLOURS)]

    def how(self, view: V) -> str:
        """What to type, with an example."""
        return self._as_text(view).rpartition("\n")[2]

    def instructions(self, view: V) -> list[str]:
        """For a person's first turn."""
        return [self.how(view)]

    def without_own_numbers(self, text: str, view: V) -> str:
        """An answer as `read_move` takes it, or no text for a number that is not on the screen."""
        return text

    def _as_text(self, view: V) -> str:
        return view_text(view, names=self.names, lang=self.lang)

    @abstractmethod
    def show_event(self, event: Event) -> None: ...

    @abstractmethod
    def seat_summary(self, view: V, seat: int) -> tuple[int, str]:
        """How many cards a seat has, and what lies beside them."""

    @abstractmethod
    def show_own_cards(self, view: V) -> None: ...


# --- Trumps at the keyboard.

_WIDEST_CARD: Final = 56


def family_cards(view: trumps.View) -> list[str]:
    """The cards that can be picked, in the order of their numbers on the screen."""
    return [move.card for move in view.legal_moves() if isinstance(move, trumps.Pick)]


class TrumpsDisplay(Display[trumps.View]):
    seconds_to_read = 1.2
    spaces_its_moves = True

    _announced = False  # whether the call of this round has been shown

    def show_event(self, event: Event) -> None:
        match event:
            case trumps.Called(seat, stat):
                self._announce(seat, stat)
                self._announced = True
            case trumps.RoundPlayed(seat, stat):
                if not self._announced:
                    self._announce(seat, stat)
                self._announced = False
                self._round(event)
            case _:
                self.out.tell(self.sentence(event))

    def explanation(self, view: trumps.View, paragraph: str) -> str:
        rules, text = view.rules, super().explanation(view, paragraph)
        if paragraph == "aim" and rules.end == "first_out":
            return self.words("trumps_aim_first_out")
        if paragraph == "more" and rules.rivals == "first_family":
            family = self.narrator.family(self.deck.cards[0].family)
            return self.words("trumps_more_first_family", family=family)
        return text

    def seat_summary(self, view: trumps.View, seat: int) -> tuple[int, str]:
        held = ", ".join(self.words(f"words.{penalty}") for penalty in view.held[seat])
        return view.stack_sizes[seat], held

    def show_own_cards(self, view: trumps.View) -> None:
        if view.called is not None:
            self._choices(view, self.deck.stat(view.called))
            return
        if view.top is not None:
            self._card(view.top)
        if len(view.stack) > 1:
            self._whole_stack(view.stack)
        for place, move in enumerate(view.legal_moves(), 1):
            if isinstance(move, trumps.Steal):
                self.out.say(Styled(f"{place:>6}  ", BOLD), self.sentence(move))

    def _announce(self, caller: int, key: str) -> None:
        stat = self.deck.stat(key)
        self.out.say()
        called = self.words("round.called", seat=self.names[caller], stat=stat.name)
        self.out.tell(f"{called} {ARROWS[stat.better]}", BOLD)

    def _choices(self, view: trumps.View, stat: Stat) -> None:
        """The cards that have been shown, and those that the picker can play against them."""
        self.out.tell(self.words("view.pick", stat=f"{stat.name} {ARROWS[stat.better]}"), BOLD)
        shown = [(self.names[seat], code) for seat, code in enumerate(view.shown) if code]
        own = [(str(place), code) for place, code in enumerate(family_cards(view), 1)]
        rows = [
            [label, self._starred(code), self._value(code, stat)] for label, code in shown + own
        ]
        self.out.table(rows, right={2}, styles=[DIM] * len(shown) + [""] * len(own))

    def _whole_stack(self, stack: tuple[str, ...]) -> None:
        """A short stack, since its owner may call for any card of it."""
        self.out.tell(self.words("view.short_stack"))
        stats = self.deck.stats
        for code in stack:
            if code in self.deck:
                values = (f"{stat.name} {self._value(code, stat)}" for stat in stats)
                self.out.tell(self.labelled(self._starred(code), ", ".join(values)))
            else:
                self.out.tell(self.words(f"cards.{code}"))

    def _starred(self, code: str) -> str:
        return self.card_name(code) + (" ★" if self.deck[code].super_trump else "")

    def _round(self, event: trumps.RoundPlayed) -> None:
        stat = self.deck.stat(event.stat)
        rows, styles = [], []
        for seat, code in enumerate(event.cards):
            if code is not None:
                note = "" if seat in event.contenders else self.words("no_contender")
                if self.deck[code].super_trump:
                    note = f"★ {note or self.words('cards.super_trump')}"
                rows.append([self.names[seat], self.card_name(code), self._value(code, stat), note])
                styles.append(GREEN if seat in event.best else "")
        self.out.table(rows, right={2}, styles=styles)
        if len(event.best) == 1:  # a tie has an event of its own
            self.out.tell(self.words("round.won", seat=self.names[event.best[0]]))

    def _value(self, code: str, stat: Stat) -> str:
        return format_value(self.deck[code].values[stat.key], stat, lang=self.lang)

    def _card(self, code: str) -> None:
        out, card, stats = self.out, self.deck[code], self.deck.stats
        colour, family = self.colour(card.family), self.deck.family_names[card.family]
        headings = [(self.card_name(code), BOLD)]
        if family != card.family:
            headings.append((family, colour))
        if card.super_trump:
            headings.append((f"★ {self.words('cards.super_trump')}", YELLOW))
        headings += [
            (self.labelled(label, text), DIM) for label, text in card.info.items() if text
        ][:3]
        values = [f" {self._value(code, stat)} {ARROWS[stat.better]}" for stat in stats]
        rows = [(f"{n:>2}  {stat.name} ", values[n - 1]) for n, stat in enumerate(stats, 1)]
        texts = [text for text, _ in headings] + [name + value for name, value in rows]
        width = min(max(32, *map(out.measure, texts)), _WIDEST_CARD, out.width - 7)

        def framed(*parts: Part) -> None:
            out.say(Styled("  │ ", colour), *parts, Styled(" │", colour))

        out.say(Styled(f"  ╭{'─' * (width + 2)}╮", colour))
        for text, style in headings:
            framed(Styled(out.fit(text, width), style))
        framed(" " * width)
        for name, value in rows:
            framed(out.fit(name, max(8, width - out.measure(value))), Styled(value, BOLD))
        out.say(Styled(f"  ╰{'─' * (width + 2)}╯", colour))


# --- Quartet at the keyboard.


def menu(view: quartet.View) -> dict[str, str]:
    """The cards or the families that can be asked for, each with its number on the screen."""
    askable, families = {move.card for move in view.legal_moves()}, view.deck.families
    if view.rules.ask == "card":
        names = [code for codes in families.values() for code in codes if code in askable]
    else:
        names = [key for key in families if key in askable]
        if any(map(str.isdecimal, families)):  # two numbers for one family would be confused
            return {key: key for key in names}
    return {name: str(number) for number, name in enumerate(names, 1)}


class QuartetDisplay(Display[quartet.View]):
    seconds_to_read = 0.7
    spaces_its_moves = False

    def show_event(self, event: Event) -> None:
        match event:
            case quartet.Laid():
                self.out.tell(self.sentence(event), f"{BOLD};{GREEN}")
            case quartet.Asked(hit=True) | quartet.Gave() | quartet.LuckyDraw():
                self.out.tell(self.sentence(event), GREEN)
            case _:
                self.out.tell(self.sentence(event))

    def seat_summary(self, view: quartet.View, seat: int) -> tuple[int, str]:
        laid = view.quartets[seat]
        keys = " ".join(map(self._short_name, laid))
        beside = self.labelled(self.words("words.quartets", len(laid)), keys) if laid else ""
        return view.hand_sizes[seat], beside

    def instructions(self, view: quartet.View) -> list[str]:
        return (
            [self.words("hand"), self.how(view)] if view.rules.ask == "card" else [self.how(view)]
        )

    def without_own_numbers(self, text: str, view: quartet.View) -> str:
        """On this screen a number alone is a card, where in a chat it is a card and a player."""
        *_, bare = plainer(text, self.lang)
        if view.rules.ask == "family" and any(map(str.isdecimal, view.deck.families)):
            return text
        on_screen, in_a_chat = list(menu(view)), view.legal_moves()
        if found := numbered(bare, on_screen):
            return found[0]
        numbers = [bare] + [
            number
            for number, player in halves(bare.split())
            if matches(player, dict(enumerate(self.names))) and not player.isdecimal()
        ]
        off_screen = any(numbered(n, in_a_chat) and not numbered(n, on_screen) for n in numbers)
        return "" if off_screen else text

    def explanation(self, view: quartet.View, paragraph: str) -> str:
        return self.words(f"{'family' if view.rules.ask == 'family' else 'quartet'}_{paragraph}")

    def _short_name(self, key: str) -> str:
        """A family's key, unless it goes by its name alone, as a rank of the standard pack does."""
        name = self.narrator.family(key)
        return key if name.startswith(key) else name

    def show_own_cards(self, view: quartet.View) -> None:
        if view.rules.ask == "family":
            self._hand_by_family(view)
        else:
            self._hand_by_card(view)

    def _hand_by_family(self, view: quartet.View) -> None:
        rows, styles = [], []
        for key, number in menu(view).items():
            held = [self.card_name(code) for code in self.deck.families[key] if code in view.hand]
            rows.append([number, self.narrator.family(key), ", ".join(held)])
            styles.append(self.colour(key))
        self.out.table(rows, right={0}, styles=styles)

    def _hand_by_card(self, view: quartet.View) -> None:
        out, numbers = self.out, menu(view)
        families = {
            key: codes
            for key, codes in self.deck.families.items()
            if any(code in numbers or code in view.hand for code in codes)
        }
        labels = {key: self.deck.family_names[key] for key in families}
        cells = {
            code: f"{numbers.get(code, ''):>2} {'●' if code in view.hand else '·'} "
            f"{self.card_name(code)}"
            for codes in families.values()
            for code in codes
        }
        margin = min(max(map(out.measure, labels.values())), out.width // 5)
        room, widest = out.width - margin - 3, max(map(out.measure, cells.values())) + 2
        size = max(map(len, families.values()))
        across = size if size * widest <= room else 2 if room >= 48 else 1
        width = min(widest, room // across)
        for key, codes in families.items():
            colour = self.colour(key)
            for first in range(0, len(codes), across):
                row = [
                    Styled(
                        out.fit(cells[code], width - 1) + " ",
                        f"{BOLD};{colour}" if code in view.hand else "",
                    )
                    for code in codes[first : first + across]
                ]
                label = out.fit("" if first else labels[key], margin)
                row[-1] = Styled(row[-1].text.rstrip(), row[-1].style)
                out.say("  ", Styled(label, colour), " ", *row)


# --- The display for each game that the command can play.

_DISPLAYS: Final[dict[str, type[Display[Any]]]] = {
    "trumps": TrumpsDisplay,
    "quartet": QuartetDisplay,
}


def table_for(
    game: Game, out: Terminal, lang: str, seed: int | None = None
) -> tuple[Room, Display[Any]]:
    """A room with the game's players in it, and what shows it."""
    if (name := game_kind(game).name) not in _DISPLAYS:
        raise mistake(CardRulesError, "cannot_show", game=name)
    room = room_for(game, lang, seed)
    return room, _DISPLAYS[name](out, room)


# --- A game at the keyboard, from the first prompt to the last.


class Session:
    """People and bots take turns until the game ends or someone stops it."""

    def __init__(
        self, room: Room, display: Display[View], seed: int, keep: Callable[[Game], None]
    ) -> None:
        self.room, self._display, self._seed, self._keep = room, display, seed, keep
        self._out, self._words = display.out, display.words
        self._people = {seat for seat, key in enumerate(room.keys) if key is not None}
        self._shared = len(self._people) > 1
        self._on_screen: int | None = None  # whose secrets are showing, on a shared screen
        self._unseen: list[Event] = []  # what happened while the others looked away
        self._told = dict.fromkeys(self._people, room.version)  # of their draws, up to this version
        self._instructed: set[int] = set()

    def run(self, max_moves: int) -> None:
        self._welcome()
        try:
            self._take_turns(max_moves)
        except EOFError:
            self._out.say()
        except KeyboardInterrupt:
            with suppress(OSError):
                self._out.say()
            raise
        finally:
            self._hide()

    def _welcome(self) -> None:
        view, outcome = self.room.view(None), self.room.outcome
        self._display.title(view)
        if self._people and outcome is None:
            self._out.tell(self._display.explanation(view, "aim"))
        if self._shared and not self._out.obeys_codes:
            self._out.tell(self._words("cannot_hide"), YELLOW)
        if not self.room.game.move_count:
            self._display.narrate(self.room.game.opening)
        if outcome is not None:
            self._out.tell(self.room.describe(outcome))
        elif self._shared or view.to_move not in self._people:
            self._display.table(view)

    def _take_turns(self, max_moves: int) -> None:
        in_a_row = 0
        while (seat := self.room.to_move) is not None:
            if (task := self.room.bot_task()) is None:
                in_a_row = 0
                self._persons_turn(seat)
            elif in_a_row < max_moves:
                in_a_row += 1
                if self._people.difference(self.room.game.state.out):
                    self._out.pause(self._display.seconds_to_read)
                self._play(seat, task.think())
            else:
                self._out.say()
                self._out.tell(self._words("cut_off", max_moves), YELLOW)
                break
        self._display.table(self.room.view(None))

    def _go_on_with(self, room: Room) -> None:
        self.room = room
        self._keep(room.game)

    def _play(self, seat: int, move: Move) -> None:
        before = self.room.version
        self._go_on_with(self.room.play(seat, move))
        events = self.room.update(None, since=before).events
        if self._on_screen is not None:
            self._unseen += events
            if self.room.to_move != self._on_screen:
                self._hide()
                return
        self._display.narrate(events)
        if not self._shared and self._people:
            self._tell_of_draws(min(self._people))

    def _tell_of_draws(self, seat: int) -> None:
        for code in self.room.update(seat, since=self._told[seat]).drawn:
            self._out.tell(self._words("room.drawn", card=self._display.card_name(code)))
        self._told[seat] = self.room.version

    def _hide(self) -> None:
        if self._on_screen is not None:
            self._out.erase()
            self._on_screen = None
            self._display.narrate(self._unseen)
            self._unseen = []

    def _hand_over(self, seat: int) -> None:
        self._out.say()
        self._out.forget_keys()
        # Enter alone will do, since a move may come from someone who thinks it is still their turn.
        while answer := self._out.ask(self._words("hand_over", name=self._display.names[seat])):
            if self._command(answer) == "quit":
                raise EOFError
        self._on_screen = seat

    def _command(self, text: str) -> str | None:
        names = ("hint", "help", "undo", "resign", "quit")
        return next((n for n in names if folded(text) in typed_words(n, self.room.lang)), None)

    def _persons_turn(self, seat: int) -> None:
        room, view = self.room, self.room.view(seat)
        if self._shared and self._on_screen != seat:
            self._hand_over(seat)
        self._tell_of_draws(seat)
        self._display.table(view)
        self._out.say()
        self._display.show_own_cards(view)
        if seat not in self._instructed:
            self._instructed.add(seat)
            self._instruct(view)
        prompt = self._words("prompt", name=self._display.names[seat])
        choices: Sequence[Move] = ()  # a card has been named, but no player yet
        while self.room is room:
            text = self._out.ask(self._whom(choices) if choices else prompt)
            match self._command(text):
                case "quit":
                    raise EOFError
                case "resign":
                    self._go_on_with(room.resign(seat))
                    self._hide()
                    self._display.tell_of_forfeit(self.room.game)
                case "help":
                    self._help(view)
                case "hint":
                    move = bots.choose(bots.expert, room.game, seed=self._seed)
                    self._out.tell(self._words("hint", move=room.describe(move)))
                case "undo" if choices:
                    choices = ()
                case "undo":
                    self._undo(seat)
                case _:
                    choices = self._try(seat, text, choices)

    def _try(self, seat: int, text: str, choices: Sequence[Move]) -> Sequence[Move]:
        """Play what was typed, or say why not. If it names no player, give a move for each."""
        room, view = self.room, self.room.view(seat)
        targets = seats_called(text, self._display.names, _targets(choices)) if choices else []
        if len(targets) > 1:
            return choices
        try:
            if targets:
                self._play(seat, _against(choices[0], targets[0]))
            elif typed := self._display.without_own_numbers(text, view):
                choices = ()
                self._play(seat, read_move(typed, view, names=room.names, lang=room.lang))
            else:
                how = self._display.how(view)
                slip = self._words("reading.not_understood", text=echo(text), how=how)
                self._out.tell(slip if text else how, YELLOW)
            return ()
        except (UnclearMoveError, IllegalMoveError) as error:
            if isinstance(error, UnclearMoveError) and error.needs_player:
                return error.candidates
            self._out.tell(room.describe(error), YELLOW)
            return choices

    def _whom(self, choices: Sequence[Move]) -> str:
        seats = ", ".join(f"{seat} {self._display.names[seat]}" for seat in _targets(choices))
        return self._words("whom", seats=seats)

    def _undo(self, seat: int) -> None:
        try:
            self._go_on_with(self.room.undo(seat))
            self._out.tell(self._words("undone"))
        except RoomError as error:
            self._out.tell(self.room.describe(error), YELLOW)

    def _instruct(self, view: View) -> None:
        for line in self._display.instructions(view):
            self._out.tell(line, DIM)
        self._out.tell(self._words("welcome_together" if self._shared else "welcome"), DIM)

    def _help(self, view: View) -> None:
        for paragraph in ("aim", "more"):
            self._out.tell(self._display.explanation(view, paragraph))
        self._out.tell(self._display.how(view))
        for command in ("hint", "undo", "resign", "quit"):
            if command != "undo" or not self._shared:
                self._out.say("  ", self._words(f"help_{command}"))


def _targets(moves: Sequence[Any]) -> list[int]:
    return [move.target for move in moves]


def _against(move: Any, seat: int) -> Move:
    return cast("Move", attrs.evolve(move, target=seat))
