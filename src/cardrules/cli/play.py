"""`cardrules play` and `cardrules replay`: a game at the keyboard."""

from __future__ import annotations

import secrets
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import Any, Final, cast

import attrs

import cardrules
from cardrules import (
    CardRulesError,
    Event,
    Game,
    GameOver,
    IllegalMoveError,
    Move,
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
    SaveFile,
    UsageError,
    mistake,
    shell_quoted,
    tidy,
    title_of,
    translated_errors,
)
from cardrules.cli.terminal import BOLD, DIM, GREEN, YELLOW, Part, Styled, Terminal, Voice
from cardrules.core.checks import echo
from cardrules.core.text import matches
from cardrules.present import (
    Narrator,
    UnclearMoveError,
    languages,
    phrase,
    read_move,
)
from cardrules.present.words.reading import halves, numbered, plainer, seats_called
from cardrules.present.words.sentences import (
    ARROWS,
    Face,
    Hand,
    Listing,
    Row,
    Scene,
    ShortStack,
    scene_of,
    value_of,
)
from cardrules.rooms import Room, RoomError, RoomRefusal

_LONGEST_NAME: Final = 24  # so that a row of the table fits the screen
_WIDEST_CARD: Final = 56
_FAMILY_COLOURS: Final = ("31", "34", "32", "33", "35", "36")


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
        file = None if args.resume is None else SaveFile(args.resume)
        game = _dealt(args) if file is None else _resumed(args, file)
        if args.save is not None and not (file and file.is_at(args.save)):
            file = SaveFile(args.save)
        args.lang = flags.spoken(args.lang if args.resume and args.lang else game.tags.get("lang"))
        seed = secrets.randbits(64) if args.seed is None else args.seed  # a hint must not change
        room = _room(game, args.lang, seed)
        if file is not None and (args.save is not None or game.outcome is None):
            file.write(cardrules.dumps(game))  # so that a bad path is found before anyone plays
        _Session(room, out, seed, file).run(args.max_moves)


def _dealt(args: Namespace) -> Game:
    """A new game with its players in its tags. Casual bots fill the seats that are left."""
    if args.game is None:
        raise mistake(UsageError, "no_game")
    deck = flags.read_deck(args)
    listed, players = flags.players_listed(args, deck)
    state = flags.dealer(args, deck, players)(seed=args.seed)
    lang = flags.spoken(args.lang)
    _check_names([entry for entry in listed if entry not in LEVELS], Room.from_game(Game(state)))
    named = dict(enumerate(listed or [phrase("command.player", lang=lang)]))
    seats = {f"seat {seat}": named.get(seat, "casual") for seat in range(players)}
    return Game(state, seats | {"lang": lang})


def _check_names(names: Sequence[str], room: Room) -> None:
    for name in names:
        fault = RoomRefusal.BAD_NAME if len(name) > _LONGEST_NAME else None
        try:
            room = room.sit(name, room.version)
        except RoomError as error:
            fault = error.reason
        if fault is not None:
            raise mistake(UsageError, fault, name=echo(name), most=_LONGEST_NAME)


def _resumed(args: Namespace, file: SaveFile) -> Game:
    flags.refuse_table_flags(args)
    game = file.read(cardrules.loads, "play")
    if args.game not in (None, saved := game_kind(game).name):
        args.lang = args.lang or flags.spoken(game.tags.get("lang"))
        raise mistake(CardRulesError, "other_game", title=title_of(saved), game=saved)
    return game


def _room(game: Game, lang: str, seed: int | None = None) -> Room:
    """A room with the players in a game's tags, which anyone may have written.

    Whatever is not one of our levels is a person's name, and one that will not do is replaced.
    """
    if (name := game_kind(game).name) not in flags.GAMES:
        raise mistake(CardRulesError, "cannot_show", game=name)
    room = Room.from_game(game, seed=seed, lang=lang, max_moves=None)
    tags = [game.tags.get(f"seat {seat}", "") for seat in range(game.state.players)]
    texts = [tidy(tag[:200])[:_LONGEST_NAME] for tag in tags]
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


def add_replay_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game")
    text = f"{', '.join(languages())} or a language file (default: as it was played)"
    parser.add_argument("--lang", help=text)


def run_replay(args: Namespace, out: Terminal) -> None:
    """It shows what a spectator saw, so an unfinished game keeps its secrets."""
    if args.lang not in (None, *languages()):
        raise UsageError(f"--lang takes {', '.join(languages())} or a language file's path")
    with translated_errors(args):
        game = SaveFile(args.file).read(cardrules.loads, "play")
        room = _room(game, args.lang or flags.spoken(game.tags.get("lang")))
    display = _Display(out, room)
    display.title()
    display.narrate(game.opening)
    display.table(game.initial.view(None))
    if game.initial.outcome is not None:
        out.tell(room.describe(game.initial.outcome))
    if game.move_count:
        out.gap()
    display.narrate(game.events[:-1] if game.forfeited else game.events)
    display.tell_of_forfeit(game)
    if game.move_count:
        display.table(game.view(None))
    if game.outcome is None:
        out.say()
        out.tell(display.words("unfinished"))


# --- Taking turns


class _Session:
    """People and bots take turns until the game ends or someone stops it."""

    def __init__(self, room: Room, out: Terminal, seed: int, file: SaveFile | None) -> None:
        self._room, self._out, self._seed, self._file = room, out, seed, file
        self._display = _Display(out, room)
        self._words = self._display.words
        self._people = {seat for seat, key in enumerate(room.keys) if key is not None}
        self._shared = len(self._people) > 1
        self._on_screen: int | None = None  # whose secrets are showing, on a shared screen
        self._unseen: list[Event] = []  # what happened while the others looked away
        self._told = dict.fromkeys(self._people, room.version)  # of their draws, up to this version
        self._instructed: set[int] = set()

    def run(self, max_moves: int) -> None:
        file = self._file
        try:
            with self._out.until_stopped():
                self._welcome()
                self._take_turns(max_moves)
        finally:
            self._hide()
            if file and not file.problem and self._room.outcome is None:
                command = f"cardrules play --resume {shell_quoted(file.path)}"
                with suppress(OSError):
                    self._out.say(self._words("saved", command=command))
        if file and file.problem:
            raise file.problem

    def _welcome(self) -> None:
        room, view = self._room, self._room.view(None)
        self._display.title()
        if self._people and room.outcome is None:
            self._out.tell(self._display.scene(view).aim)
        if self._shared and not self._out.obeys_codes:
            self._out.tell(self._words("cannot_hide"), YELLOW)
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
                if self._people.difference(self._room.game.state.out):
                    self._out.pause(seconds_to_read)
                self._play(seat, task.think())
            else:
                self._out.say()
                self._out.tell(self._words("cut_off", max_moves), YELLOW)
                break
        self._display.table(self._room.view(None))

    def _persons_turn(self, seat: int) -> None:
        room, view = self._room, self._room.view(seat)
        if self._shared and self._on_screen != seat:
            self._hand_over(seat)
        self._tell_of_draws(seat)
        scene = self._display.scene(view)
        self._display.table(view)
        self._display.own_cards(scene)
        if seat not in self._instructed:
            self._instruct(seat, scene)
        prompt = self._words("prompt", name=self._display.names[seat])
        choices: Sequence[Any] = ()  # once a card is named but no player: a move for each target
        while self._room is room:
            text = self._out.ask(self._whom(choices) if choices else prompt)
            match self._command(text):
                case "quit":
                    raise EOFError
                case "resign":
                    self._go_on_with(room.resign(seat))
                    self._hide()
                    self._display.tell_of_forfeit(self._room.game)
                case "help":
                    self._help(scene)
                case "hint":
                    move = bots.choose(bots.expert, room.game, seed=self._seed)
                    self._out.tell(self._words("hint", move=room.describe(move)))
                case "undo" if choices:
                    choices = ()
                case "undo":
                    self._undo(seat)
                case _:
                    choices = self._try(seat, text, scene, choices)

    def _command(self, text: str) -> str | None:
        names = ("hint", "help", "undo", "resign", "quit")
        return next((name for name in names if self._display.means(text, name)), None)

    def _try(self, seat: int, text: str, scene: Scene, choices: Sequence[Any]) -> Sequence[Move]:
        """Play what was typed, or say why not. If it names no player, give a move for each."""
        room, view, names = self._room, self._room.view(seat), self._display.names
        targets = seats_called(text, names, [move.target for move in choices]) if choices else []
        if len(targets) > 1:
            return choices
        try:
            if targets:
                self._play(seat, attrs.evolve(choices[0], target=targets[0]))
            elif typed := self._as_in_a_chat(text, scene, view):
                choices = ()
                self._play(seat, read_move(typed, view, names=names, lang=room.lang))
            else:
                slip = self._words("reading.not_understood", text=echo(text), how=scene.how)
                self._out.tell(slip if text else scene.how, YELLOW)
            return ()
        except (UnclearMoveError, IllegalMoveError) as error:
            if isinstance(error, UnclearMoveError) and error.needs_player:
                return error.candidates
            self._out.tell(room.describe(error), YELLOW)
            return choices

    def _as_in_a_chat(self, text: str, scene: Scene, view: View) -> str:
        """An answer as `read_move` takes it, or no text if its number is not on the screen.

        Beside a hand a number is only a card, where in a chat it is a card and a player.
        """
        if (hand := _hand_in(scene)) is None:
            return text
        *_, bare = plainer(text, self._room.lang)
        if found := [each for each, number in hand.wanted.items() if number == bare]:
            return found[0]
        names = dict(enumerate(self._display.names))
        cuts = halves(bare.split())
        beside_a_name = [it for it, name in cuts if matches(name, names) and not name.isdecimal()]
        known = {*hand.wanted.values(), *(view.deck.families if hand.by_family else ())}
        others = {bare, *beside_a_name} - known
        return "" if any(numbered(number, view.legal_moves()) for number in others) else text

    def _whom(self, choices: Sequence[Any]) -> str:
        seats = (f"{move.target} {self._display.names[move.target]}" for move in choices)
        return self._words("whom", seats=", ".join(seats))

    def _instruct(self, seat: int, scene: Scene) -> None:
        self._instructed.add(seat)
        if (hand := _hand_in(scene)) and not hand.by_family:
            self._out.tell(self._words("hand"), DIM)
        self._out.tell(scene.how, DIM)
        self._out.tell(self._words("welcome_together" if self._shared else "welcome"), DIM)

    def _help(self, scene: Scene) -> None:
        for paragraph in (scene.aim, scene.tips, scene.how):
            self._out.tell(paragraph)
        for command in ("hint", "undo", "resign", "quit"):
            if command != "undo" or not self._shared:
                self._out.say("  ", self._words(f"help_{command}"))

    def _undo(self, seat: int) -> None:
        try:
            self._go_on_with(self._room.undo(seat))
            self._out.tell(self._words("undone"))
        except RoomError as error:
            self._out.tell(self._room.describe(error), YELLOW)

    def _play(self, seat: int, move: Move) -> None:
        before = self._room.version
        self._go_on_with(self._room.play(seat, move))
        events = self._room.update(None, since=before).events
        if self._on_screen is not None:
            self._unseen += events
            if self._room.to_move != self._on_screen:
                self._hide()
                return
        self._display.narrate(events)
        if not self._shared and self._people:
            self._tell_of_draws(min(self._people))

    def _go_on_with(self, room: Room) -> None:
        self._room = room
        if self._file and (problem := self._file.try_to_write(cardrules.dumps(room.game))):
            self._out.tell(self._words("not_saved", problem=room.describe(problem)), YELLOW)

    def _tell_of_draws(self, seat: int) -> None:
        for code in self._room.update(seat, since=self._told[seat]).drawn:
            self._out.tell(self._words("room.drawn", card=self._display.the.card(code)))
        self._told[seat] = self._room.version

    def _hand_over(self, seat: int) -> None:
        self._out.say()
        self._out.forget_keys()
        # Only Enter shows the cards, since a move may come from the person before.
        while answer := self._out.ask(self._words("hand_over", name=self._display.names[seat])):
            if self._command(answer) == "quit":
                raise EOFError
        self._on_screen = seat

    def _hide(self) -> None:
        """Take a person's cards off a shared screen, and tell the others what they missed."""
        if self._on_screen is not None:
            self._out.erase()
            self._on_screen = None
            self._display.narrate(self._unseen)
            self._unseen = []


def _hand_in(scene: Scene) -> Hand | None:
    return next((each for each in scene.paragraphs if isinstance(each, Hand)), None)


# --- Showing a game


class _Display(Voice):
    """Lays out views and events. It is given nothing else, so it cannot show a secret."""

    def __init__(self, out: Terminal, room: Room) -> None:
        super().__init__("command", room.lang)
        self.game, self.names = game_kind(room.game).name, [name or "" for name in room.names]
        self.the = Narrator(room.game.state.deck, names=room.names, lang=room.lang)
        self._out, self._deck, self._sentence = out, self.the.deck, room.describe
        self._levels = [player and player.bot for player in room.players]
        self._announced = False  # whether the call of this round of Trumps has been shown

    def title(self) -> None:
        self._out.tell(self.words("title", game=self.words(self.game), deck=self._deck.name), BOLD)

    def narrate(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case TurnPassed():
                    pass  # the next line names the mover anyway
                case GameOver():
                    self._out.gap()
                    self._out.tell(self._sentence(event), f"{BOLD};{YELLOW}")
                case trumps.Called(caller, stat):
                    self._announce(caller, stat)
                case trumps.RoundPlayed():
                    self._round(event)
                case quartet.Laid():
                    self._out.tell(self._sentence(event), f"{BOLD};{GREEN}")
                case quartet.Asked(hit=True) | quartet.Gave() | quartet.LuckyDraw():
                    self._out.tell(self._sentence(event), GREEN)
                case _:
                    self._out.tell(self._sentence(event))

    def tell_of_forfeit(self, game: Game) -> None:
        """Who resigned and who won, if anyone resigned."""
        for seat in game.forfeited:
            self._out.tell(self.words("notices.resigned", name=self.names[seat]))
        if game.forfeited and game.outcome:
            self.narrate([GameOver(game.outcome)])

    def _announce(self, caller: int, key: str) -> None:
        stat = self._deck.stat(key)
        called = self.words("round.called", seat=self.names[caller], stat=stat.name)
        self._out.gap()
        self._out.tell(f"{called} {ARROWS[stat.better]}", BOLD)
        self._announced = True

    def _round(self, event: trumps.RoundPlayed) -> None:
        if not self._announced:
            self._announce(event.caller, event.stat)
        self._announced = False
        rows, styles = [], []
        for seat, code in enumerate(event.cards):
            if code is not None:
                note = "" if seat in event.contenders else self.words("no_contender")
                if self._deck[code].super_trump:
                    note = f"★ {note or self.words('cards.super_trump')}"
                value = value_of(code, self._deck.stat(event.stat), self.the)
                rows.append([self.names[seat], self.the.card(code), value, note])
                styles.append(GREEN if seat in event.best else "")
        self._out.table(rows, right={2}, styles=styles)
        if len(event.best) == 1:  # a tie has an event of its own
            self._out.tell(self.words("round.won", seat=self.names[event.best[0]]))

    def scene(self, view: View) -> Scene:
        return cast("Scene", scene_of(view, self.the))

    def table(self, view: View) -> None:
        """What everyone can see."""
        scene, rows = self.scene(view), []
        for seat, (row, level) in enumerate(zip(scene.seats, self._levels, strict=True)):
            who = f"{row.label} ({self.words(level)})" if level else row.label
            rows.append([str(seat), who, row.cells[0], ", ".join(row.cells[1:])])
        styles = [BOLD if seat == view.to_move else "" for seat in range(view.players)]
        self._out.gap()
        self._out.table(rows, right={0, 2}, styles=styles)
        if scene.facts:
            self._out.say("  ", " ".join(scene.facts))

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
                case ShortStack(heading, cards):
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

    def _framed(self, face: Face) -> None:
        out, colour = self._out, self._colour(self._deck[face.code].family)
        headings = [(self.the.card(face.code), BOLD), (face.family, colour), (face.star, YELLOW)]
        headings += [(row.line(self.the), DIM) for row in face.info[:3]]
        rows = [(f"{row.number:>2}  {row.label} ", f" {row.cells[0]}") for row in face.stats]
        texts = [text for text, _ in headings] + [name + value for name, value in rows]
        width = min(max(32, *map(out.measure, texts)), _WIDEST_CARD, out.width - 7)

        def framed(*parts: Part) -> None:
            out.say(Styled("  │ ", colour), *parts, Styled(" │", colour))

        out.say(Styled(f"  ╭{'─' * (width + 2)}╮", colour))
        for text, style in headings:
            if text:
                framed(Styled(out.fit(text, width), style))
        framed(" " * width)
        for name, value in rows:
            framed(out.fit(name, max(8, width - out.measure(value))), Styled(value, BOLD))
        out.say(Styled(f"  ╰{'─' * (width + 2)}╯", colour))

    def _hand_by_family(self, hand: Hand) -> None:
        rows = []
        for key, number in hand.wanted.items():
            held = [self.the.card(code) for code in self._deck.families[key] if code in hand.codes]
            rows.append([number, self.the.family(key), ", ".join(held)])
        self._out.table(rows, right={0}, styles=[self._colour(key) for key in hand.wanted])

    def _hand_by_card(self, hand: Hand) -> None:
        """A grid with a family in each row, or in several rows if the screen is narrow."""
        out, labels = self._out, self._deck.family_names
        families = {
            key: codes
            for key, codes in self._deck.families.items()
            if any(code in hand.wanted or code in hand.codes for code in codes)
        }
        cells = {
            code: f"{hand.wanted.get(code, ''):>2} {'●' if code in hand.codes else '·'} "
            f"{self.the.card(code)}"
            for code in chain(*families.values())
        }
        margin = min(max(out.measure(labels[key]) for key in families), out.width // 5)
        room, widest = out.width - margin - 3, max(map(out.measure, cells.values())) + 2
        size = max(map(len, families.values()))
        across = size if size * widest <= room else 2 if room >= 48 else 1
        width = min(widest, room // across)
        for key, codes in families.items():
            colour = self._colour(key)
            for first in range(0, len(codes), across):
                row = [Styled(f"  {out.fit('' if first else labels[key], margin)}", colour)]
                for code in codes[first : first + across]:
                    style = f"{BOLD};{colour}" if code in hand.codes else ""
                    row.append(Styled(f" {out.fit(cells[code], width - 1)}", style))
                out.say(*row[:-1], Styled(row[-1].text.rstrip(), row[-1].style))

    def _colour(self, family: str) -> str:
        return _FAMILY_COLOURS[list(self._deck.families).index(family) % len(_FAMILY_COLOURS)]
