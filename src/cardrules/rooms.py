"""A table of people and bots, for any game. It does no input or output of its own.

A `Room` is a game, the players in its seats, and a log of what has happened since the last rematch.
Each entry of the log is a move or a `Notice`, and takes the room's next version. An `Update` is one
seat's view and the entries after some version, so a front end need only remember that number.
"""

from __future__ import annotations

import sys
import unicodedata
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Mapping
from copy import copy
from enum import StrEnum
from itertools import chain, count, pairwise
from typing import Any, Final, Literal, NamedTuple, TypeAlias, cast, final, get_args

import attrs

from cardrules import CardRulesError, Deck, RecordError, Refusal, SetupError
from cardrules.bots import LEVELS, choose, derived_seed, levels_of, turn_in
from cardrules.core import checks
from cardrules.core.fields import Count, FrozenMap
from cardrules.core.game import Game, was_stopped
from cardrules.core.kinds import Changes, deal, game_kind, takes_first
from cardrules.core.protocols import Event, GameOver, Move, Outcome, State, TurnPassed, View
from cardrules.core.seats import next_seat, with_seat
from cardrules.core.text import clean_text, folded
from cardrules.core.turn import Bot, Turn, turn_of
from cardrules.present import Narrator, describe, phrase
from cardrules.present.words.language import language
from cardrules.present.words.sentences import with_message
from cardrules.records import layouts
from cardrules.records.games import read_record, record_of, to_data
from cardrules.records.json_text import Node, check_heading, lay_out, parse

__all__ = [
    "BotTask",
    "Notice",
    "Player",
    "Room",
    "RoomError",
    "RoomRefusal",
    "Update",
    "dumps",
    "loads",
]

Key: TypeAlias = str | int
Names: TypeAlias = tuple[str | None, ...]
Phase: TypeAlias = Literal["waiting", "playing", "over"]
Sayable: TypeAlias = Event | Move | Outcome | CardRulesError | Refusal
SeatChange: TypeAlias = Literal["sat", "left", "stood_in", "came_back"]
EarlyEnd: TypeAlias = Literal["resigned", "timed_out", "stopped", "move_limit"]
What: TypeAlias = Literal[SeatChange, "dealt", "undone", EarlyEnd]

_MAX_MOVES: Final = 5_000
LONGEST_NAME: Final = 32
_MOST_SEAT_CHANGES: Final = 200


@final
@attrs.frozen(init=False, repr=False)
class Room:
    """A table of people and bots. It cannot be changed: each action gives a new room.

    The game begins when the last seat is taken. A room holds every secret, as a `Game` does, so
    send each player their own [`update`][cardrules.rooms.Room.update].

    What a player may get wrong raises a [`RoomError`][cardrules.rooms.RoomError], or for a move an
    `IllegalMoveError`. The arguments up to `first` are those of [`deal`][cardrules.deal].

    Args:
        seed: It gives the deal, the bots' moves and every rematch. Leave it out among strangers,
            since a player could find it by trying seeds against their own cards.
        lang: The language of the sentences and of the bots' names.
        max_moves: A game is stopped after so many, and the highest score wins. With `None`, a game
            among bots may never end.
        bots: Your own bots by name, which are offered beside `bots.LEVELS`.

    Attributes:
        game: The present game, which is dealt already while the room waits.
        players: Who has each seat, or `None` where it is free.
        keys: What each seat's person is known by, or `None` where there is no person.
        version: A number that rises with everything that happens, over all games.
    """

    game: Game[State]
    players: tuple[Player | None, ...]
    keys: tuple[Key | None, ...]
    version: int
    lang: str
    max_moves: int | None
    _seed: int | None
    _bots: Mapping[str, Bot[Any]]
    _first: int  # the seat that was to begin this game
    _earlier: tuple[Outcome, ...] = ()  # how the games before this one ended
    _log: tuple[_Entry, ...] = ()
    _due_since: int = 0  # the version at which the move that is now due became due

    def __init__(
        self,
        game: str,
        deck: Deck,
        players: int | None = None,
        *,
        rules: Hashable | Changes = None,
        first: int = 0,
        seed: int | None = None,
        lang: str = "en",
        max_moves: int | None = _MAX_MOVES,
        bots: Mapping[str, Bot[Any]] | None = None,
    ) -> None:
        dealt = Game(deal(game, deck, players, seed=seed, rules=rules, first=first))
        room = Room.from_game(dealt, seed=seed, lang=lang, max_moves=max_moves, bots=bots)
        self._become(room, _first=int(first))

    @classmethod
    def from_game(
        cls,
        game: Game[State] | State,
        *,
        seed: int | None = None,
        lang: str = "en",
        max_moves: int | None = _MAX_MOVES,
        bots: Mapping[str, Bot[Any]] | None = None,
    ) -> Room:
        """An empty room for a game that you have dealt or loaded. It goes on where it stands."""
        game = game if isinstance(game, Game) else Game(game)
        levels = {name: LEVELS[name] for name in levels_of(game)}
        room, nobody = object.__new__(cls), (None,) * game.state.players
        room.__attrs_init__(
            game=game,
            players=nobody,
            keys=nobody,
            version=0,
            lang=language(lang).code,
            max_moves=None if max_moves is None else checks.integer(max_moves, "max_moves", 1),
            seed=None if seed is None else checks.integer(seed, "seed", 0),
            bots=FrozenMap(levels | dict(bots or {})),
            first=game.initial.to_move or 0,
        )
        return room

    # How things stand

    @property
    def phase(self) -> Phase:
        """`"waiting"` until every seat is taken, then `"playing"`, and then `"over"`."""
        if None in self.players:
            return "waiting"
        return "playing" if self.game.outcome is None else "over"

    @property
    def names(self) -> Names:
        """Each seat's name, as `present` takes them. A free seat has `None`."""
        return tuple(player and player.name for player in self.players)

    @property
    def to_move(self) -> int | None:
        """The seat that is to move, or `None` while no game is being played."""
        return self.game.state.to_move if self.phase == "playing" else None

    @property
    def outcome(self) -> Outcome | None:
        """How the present game ended, if it has."""
        return self.game.outcome if self.phase == "over" else None

    @property
    def results(self) -> tuple[Outcome, ...]:
        """How each finished game ended, the oldest first."""
        return self._earlier if self.outcome is None else (*self._earlier, self.outcome)

    @property
    def wins(self) -> tuple[int, ...]:
        """How many games each seat has won or shared."""
        seats = range(len(self.players))
        return tuple(sum(seat in result.winners for result in self.results) for seat in seats)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's scores in the finished games, added up."""
        seats = range(len(self.players))
        return tuple(sum(result.scores[seat] for result in self.results) for seat in seats)

    def seat_of(self, key: str | int) -> int:
        """The seat of the person who sat down with this key. Without one, it is a `RoomError`."""
        if _checked_key(key) not in self.keys:
            raise refused(RoomRefusal.NOT_SEATED)
        return self.keys.index(key)

    def view(self, seat: int | None) -> View:
        """What a seat sees, or for `None` a watcher. While the room waits, it is a `RoomError`."""
        if self.phase == "waiting":
            raise refused(RoomRefusal.NOT_STARTED)
        return self.game.view(seat)

    def update(self, seat: int | None, *, since: int = 0) -> Update:
        """All that a seat may be told, or for `None` a watcher.

        Args:
            seat: Whom it is for.
            since: The `version` that they were last told of. The events are those that came after
                it, and go back no further than the last rematch.
        """
        seat = None if seat is None else checks.viewer(seat, len(self.players))
        since = checks.integer(since, "since, a version of this room,", 0, self.version)
        news = self._log[bisect_right(self._log, since, key=lambda entry: entry.version) :]
        return Update(
            seat=seat,
            version=self.version,
            phase=self.phase,
            players=self.players,
            view=None if self.phase == "waiting" else self.view(seat),
            to_move=self.to_move,
            outcome=self.outcome,
            wins=self.wins,
            totals=self.totals,
            deck=self.game.state.deck,
            lang=self.lang,
            news=tuple((entry.events, entry.drawn_by(seat)) for entry in news),
        )

    def version_before_move(self, seat: int | None = None) -> int:
        """The version just before the last move, or before a seat's own last move.

        An `update` since then tells what has just happened, as a page must after a reload. Until
        there is such a move, it is the version before the deal.
        """
        seat = None if seat is None else self._checked_seat(seat)
        for entry in reversed(self._log):
            is_the_move = not entry.notice and seat in (None, entry.mover)
            if is_the_move or (entry.notice and entry.notice.what == "dealt"):
                return entry.version - 1
        return self.version

    def describe(self, thing: Sayable) -> str:
        """As `present.describe`, with this room's names and language. It takes a `Notice` too."""
        return _sentence(thing, self.game.state.deck, self.names, self.lang)

    # Seats

    def sit(self, name: str, key: str | int | None = None, *, seat: int | None = None) -> Room:
        """Seat a person.

        Args:
            name: What the others call them. It must differ from the other players' names.
            key: What you know them by, such as a chat's user id. It defaults to the name.
            seat: It defaults to the first free seat. A bot gives its seat up to a person who
                names it, in mid-game too. That person sees its cards, so among strangers wait
                until just before a `rematch`.
        """
        key = _checked_name(name, ()) if key is None else _checked_key(key)
        if key in self.keys:
            raise refused(RoomRefusal.SEATED)
        seat = self._free_seat(seat, from_a_bot=True)
        name = _checked_name(name, with_seat(self.names, seat, None))
        return self._seated(seat, Player(name), key)

    def add_bot(
        self, bot: str | None = None, *, name: str | None = None, seat: int | None = None
    ) -> Room:
        """Seat a bot, by default in the first free seat and under a name of the room's language.

        Args:
            bot: A level, or one of the room's own `bots`. It defaults to `"casual"`, or in a game
                that has none to `"beginner"`.
        """
        bot, seat = self._checked_bot(bot), self._free_seat(seat)
        if name is None:
            numbered = (phrase("room.bot", lang=self.lang, seat=number) for number in count(seat))
            names = chain(phrase("room.bot_names", lang=self.lang).split(), numbered)
            name = next(name for name in names if not _is_taken(name, self.names))
        return self._seated(seat, Player(_checked_name(name, self.names), False, bot), None)

    def fill(self, bot: str | None = None) -> Room:
        """Give every free seat to a bot, so that the game begins."""
        room, bot = self, self._checked_bot(bot)
        while room.phase == "waiting":
            room = room.add_bot(bot)
        return room

    def leave(self, seat: int) -> Room:
        """Free a seat while the room waits. Later, a person can `resign` or have a `stand_in`."""
        seat = self._checked_seat(seat)
        if self.phase != "waiting":
            raise refused(RoomRefusal.STARTED)
        if self.players[seat] is None:
            raise refused(RoomRefusal.NOT_SEATED)
        players, keys = with_seat(self.players, seat, None), with_seat(self.keys, seat, None)
        return self._noted("left", seat)._with(players=players, keys=keys)

    def stand_in(self, seat: int, bot: str | None = None) -> Room:
        """Let a bot move for a person, in later games too, until they `come_back`."""
        return self._handed_to(seat, self._checked_bot(bot), "stood_in")

    def come_back(self, seat: int) -> Room:
        """Give a seat back to its person. If no bot stands in, nothing changes."""
        return self._handed_to(seat, None, "came_back")

    # Moves

    def play(self, seat: int, move: Move, *, seen: int | None = None) -> Room:
        """Play one move. The bots do not move by themselves: see `run_bots` and `bot_task`.

        Args:
            seat: Who moves. Take it from the connection or from `seat_of`, never from a message.
            move: The move.
            seen: The `version` of the update that the move answers. If the game has moved on since,
                the move is refused, so one that is sent twice is played once.
        """
        self._check_playing(seen)
        game, entries = _played(self.game, [move], self.version, self._checked_seat(seat))
        return self._moved(game, entries)

    def run_bots(self) -> Room:
        """Let the bots move until a person is due or the game is over.

        Raises:
            BotError: A bot failed.
        """
        room = self
        while (seat := room.to_move) is not None and (bot := room._bot_in(seat)) is not None:
            room = room.play(seat, choose(bot, room.game, seed=self._seed))
        return room

    def bot_task(self) -> BotTask | None:
        """The one move that a bot has to make now, if any, to pace it or to run it elsewhere."""
        if (seat := self.to_move) is None or (bot := self._bot_in(seat)) is None:
            return None
        return BotTask(seat, self.version, bot, turn_in(self.game, bot, self._seed))

    def undo(self, seat: int) -> Room:
        """Take back a seat's last move and all since, in a room with just one person."""
        self._check_playing()
        seat = self._checked_seat(seat)
        if sum(key is not None for key in self.keys) > 1:
            raise refused(RoomRefusal.NO_UNDO)
        own_moves = [entry.version for entry in self._log if entry.mover == seat]
        if not own_moves:
            raise refused(RoomRefusal.NOTHING_TO_UNDO)
        kept = tuple(entry for entry in self._log if entry.notice or entry.version < own_moves[-1])
        game = self.game
        for _ in range(len(self._log) - len(kept)):
            game = game.undo()
        return self._with(game=game, _log=kept)._noted("undone", seat)

    # Endings

    def resign(self, seat: int) -> Room:
        """A seat gives up. That ends the game, and of the others the highest score wins."""
        self._check_playing()
        if (seat := self._checked_seat(seat)) in self.game.state.out:
            raise refused(RoomRefusal.OUT)
        return self._stopped("resigned", seat)

    def time_out(self, *, seen: int | None = None) -> Room:
        """The seat to move has run out of time by your clock, and loses as if it had resigned.

        Args:
            seen: The `version` at which you started the clock. If the move has come since, the
                time-out is refused, so that it cannot fall on the next player.
        """
        self._check_playing(seen)
        return self._stopped("timed_out", self.to_move)

    def stop(self) -> Room:
        """Time is up for everyone, and the highest score wins."""
        self._check_playing()
        return self._stopped("stopped", None)

    def rematch(self, *, deck: Deck | None = None) -> Room:
        """Deal again for the same players. The next seat begins, and the totals are kept.

        Args:
            deck: Another deck to play with from now on, under the same rules.

        Raises:
            SetupError: That deck does not suit the game, the players or the rules.
        """
        if self.phase != "over":
            raise refused(RoomRefusal.NOT_OVER)
        kind, last, results = game_kind(self.game), self.game.state, self.results
        first = next_seat(self._first, last.players) if takes_first(kind) else 0
        seed = None if self._seed is None else derived_seed(self._seed, f"game {len(results)}")
        deck = last.deck if deck is None else deck
        state = deal(kind.name, deck, last.players, seed=seed, rules=last.rules, first=first)
        game = Game(state, self.game.tags)
        return self._with(game=game, _first=first, _earlier=results, _log=())._begun()

    def __repr__(self) -> str:
        return f"<Room for {game_kind(self.game).name}, {self.phase}: {list(self.names)}>"

    # Checks

    def _checked_seat(self, seat: int) -> int:
        return checks.seat_number(seat, "seat", len(self.players))

    def _free_seat(self, seat: int | None, *, from_a_bot: bool = False) -> int:
        if seat is None and None in self.players:
            return self.players.index(None)
        if seat is not None:
            player = self.players[seat := self._checked_seat(seat)]
            if player is None or (from_a_bot and not player.person):
                return seat
        raise refused(RoomRefusal.NO_SEAT)

    def _checked_bot(self, bot: str | None) -> str:
        if bot is None:
            return "casual" if "casual" in self._bots else "beginner"
        if bot not in self._bots:
            known = ", ".join(self._bots)
            raise refused(RoomRefusal.NO_SUCH_BOT, text=checks.echo(bot), bots=known)
        return bot

    def _check_playing(self, seen: int | None = None) -> None:
        if self.phase == "waiting":
            raise refused(RoomRefusal.NOT_STARTED)
        if self.phase == "over":
            raise refused(RoomRefusal.GAME_OVER)
        seen = self.version if seen is None else checks.integer(seen, "seen, a version,", 0)
        if not self._due_since <= seen <= self.version:
            raise refused(RoomRefusal.STALE)

    def _bot_in(self, seat: int) -> Bot[View] | None:
        player = self.players[seat]
        return None if player is None or player.bot is None else self._bots[player.bot]

    # Changes

    def _seated(self, seat: int, player: Player, key: Key | None) -> Room:
        players, keys = with_seat(self.players, seat, player), with_seat(self.keys, seat, key)
        room = self._with(players=players, keys=keys)._noted("sat", seat)
        return room._begun() if self.phase == "waiting" and room.phase != "waiting" else room

    def _handed_to(self, seat: int, bot: str | None, what: SeatChange) -> Room:
        player = self.players[seat := self._checked_seat(seat)]
        if player is None or not player.person:
            raise refused(RoomRefusal.NOT_SEATED)
        if player.bot == bot:
            return self
        players = with_seat(self.players, seat, attrs.evolve(player, bot=bot))
        return self._with(players=players)._noted(what, seat)

    def _begun(self) -> Room:
        """Log the deal, and whatever has been played already in a game from `from_game`."""
        game = self.game
        room = self._noted("dealt", game.initial.to_move or 0)
        _, entries = _played(Game(game.initial), game.moves, room.version)
        room = room._moved(game, entries)
        if len(game.forfeited) == 1:
            return room._noted("resigned", game.forfeited[0])
        return room._noted("stopped", None) if was_stopped(game) else room

    def _moved(self, game: Game[State], entries: list[_Entry]) -> Room:
        version, log = self.version + len(entries), (*self._log, *entries)
        room = self._with(game=game, _log=log, version=version, _due_since=version)
        if game.outcome is None and self.max_moves and game.move_count >= self.max_moves:
            return room._stopped("move_limit", None)
        return room

    def _stopped(self, what: EarlyEnd, loser: int | None) -> Room:
        return self._with(game=self.game.stop([] if loser is None else [loser]))._noted(what, loser)

    def _noted(self, what: What, seat: int | None) -> Room:
        """Log a notice. If it is about the seat to move, a move that is on its way is now stale."""
        notice = Notice(what, seat, None if seat is None else self.names[seat])
        version = self.version + 1
        log = _shortened((*self._log, _notice_entry(version, notice, self.game)))
        due_since = version if seat is not None and seat == self.to_move else self._due_since
        return self._with(_log=log, version=version, _due_since=due_since)

    def _with(self, **changes: object) -> Room:
        """A changed copy. `attrs.evolve` would call `__init__`, which deals."""
        return object.__new__(Room)._become(self, **changes)

    def _become(self, other: Room, **changes: object) -> Room:
        """Fill in a room that is still empty, with another's members and some changes."""
        for name, value in (attrs.asdict(other, recurse=False) | changes).items():
            object.__setattr__(self, name, value)
        return self


# --- Players


@final
@attrs.frozen
class Player:
    """Who has a seat.

    Attributes:
        name: One line of text.
        person: Whether the seat is a person's.
        bot: The name of the bot that moves for it, if one does. For a person, that is a stand-in.
    """

    name: str
    person: bool = True
    bot: str | None = None


def _checked_name(given: str, taken: Names) -> str:
    """A name by which the others can tell this player, in a typed move too."""
    name = " ".join(clean_text(given).split())
    visible = any(unicodedata.category(letter)[0] not in "CMZ" for letter in name)
    if not visible or folded(name).isdecimal() or len(name) > LONGEST_NAME:
        raise refused(RoomRefusal.BAD_NAME, most=LONGEST_NAME)
    if _is_taken(name, taken):
        raise refused(RoomRefusal.NAME_TAKEN, name=name)
    return name


def _is_taken(name: str, taken: Names) -> bool:
    return any(other is not None and folded(other) == folded(name) for other in taken)


def _checked_key(key: object) -> Key:
    if (number := checks.as_integer(key)) is not None:
        return number
    return checks.text(key, "a key, unless it is a whole number,", error=SetupError)


@final
@attrs.frozen(eq=False)
class BotTask:
    """A move that a bot has to make. It holds only what that seat knows, and can be pickled.

    Give the result back with `room.play(task.seat, task.think(), seen=task.version)`.

    Attributes:
        seat: The seat that is to move.
        version: The room's version when the task was made.
    """

    seat: int
    version: int
    _bot: Bot[View] = attrs.field(repr=False)
    _turn: Turn[View] = attrs.field(repr=False)

    def think(self) -> Move:
        """The bot's move. Any thread or process may call this, and each gets the same."""
        return self._bot(turn_of(self._turn._seen, copy(self._turn.rng)))


# --- What a seat is told


@final
@attrs.frozen(kw_only=True)
class Update:
    """What one seat, or a watcher, may be told. It holds no other seat's secret, and no key.

    [`Room.update`][cardrules.rooms.Room.update] makes one. The members that are not listed here
    are as the room's.

    Attributes:
        seat: Whom it is for. `None` is a watcher.
        view: What that seat sees now, or `None` until every seat is taken.
    """

    seat: int | None
    version: int
    phase: Phase
    players: tuple[Player | None, ...]
    view: View | None
    to_move: int | None
    outcome: Outcome | None
    wins: tuple[int, ...]
    totals: tuple[int, ...]
    deck: Deck = attrs.field(repr=False)
    lang: str
    # For each move or notice: its events, and the cards that this seat drew.
    _news: tuple[tuple[tuple[Event, ...], tuple[str, ...]], ...]

    @property
    def names(self) -> Names:
        """Each seat's name, as `present` takes them. A free seat has `None`."""
        return tuple(player and player.name for player in self.players)

    @property
    def events(self) -> tuple[Event, ...]:
        """What has happened, the opening and each `Notice` too. They are the same for everyone."""
        return tuple(event for events, _ in self._news for event in events)

    @property
    def drawn(self) -> tuple[str, ...]:
        """The cards that this seat has drawn, which the events do not name."""
        return tuple(code for _, drawn in self._news for code in drawn)

    @property
    def lines(self) -> tuple[str, ...]:
        """The events and the drawn cards as sentences. Of the turns, only the latest is told."""
        narrator, lines = Narrator(self.deck, lang=self.lang), list[str]()
        for events, drawn in self._news:
            lines += [self._say(event) for event in events if not isinstance(event, TurnPassed)]
            lines += [narrator.say("room.drawn", card=narrator.card(code)) for code in drawn]
        if self.to_move is not None and TurnPassed(self.to_move) in self.events:
            lines.append(self._say(TurnPassed(self.to_move)))
        return tuple(lines)

    def to_data(self) -> dict[str, object]:
        """The update as data for `json.dumps`, without the deck. Each event has its `"text"`."""
        return {
            "seat": self.seat,
            "version": self.version,
            "phase": self.phase,
            "players": [player and attrs.asdict(player) for player in self.players],
            "view": None if self.view is None else to_data(self.view),
            "events": [self._data_with_text(event) for event in self.events],
            "drawn": list(self.drawn),
            "to_move": self.to_move,
            "outcome": self.outcome and self._data_with_text(self.outcome),
            "wins": list(self.wins),
            "totals": list(self.totals),
        }

    def _data_with_text(self, thing: Event | Outcome) -> dict[str, object]:
        if isinstance(thing, Notice):
            return {"type": "notice", **attrs.asdict(thing), "text": self._say(thing)}
        return {**to_data(thing), "text": self._say(thing)}

    def _say(self, thing: Event | Outcome) -> str:
        return _sentence(thing, self.deck, self.names, self.lang)


@final
@attrs.frozen
class Notice(Event):
    """An event of the room and not of the game. Everyone may see it.

    Attributes:
        what: `"sat"`, `"left"`, `"dealt"`, `"stood_in"`, `"came_back"` or `"undone"`. Or, just
            before a `GameOver`: `"resigned"`, `"timed_out"`, `"stopped"` or `"move_limit"`.
        seat: Whom it is about, if anyone. For `"dealt"` it is the seat that moves first.
        name: That player's name at the time.
    """

    what: What
    seat: int | None = None
    name: str | None = None


def _sentence(thing: Sayable, deck: Deck, names: Names, lang: str) -> str:
    if isinstance(thing, Notice):
        return phrase(f"notices.{thing.what}", lang=lang, name=thing.name)
    return describe(thing, deck, names=names, lang=lang)


# --- What a room refuses


class RoomRefusal(StrEnum):
    """Why a room refused something, as a code."""

    NOT_STARTED = "not_started"
    """Some seats are still free."""
    STARTED = "started"
    """The cards have been dealt, so a seat can no longer be freed."""
    GAME_OVER = "game_over"
    """The game has ended."""
    NOT_OVER = "not_over"
    """The game goes on, so there is no rematch yet."""
    STALE = "stale"
    """The game has moved on since the update that this answers. It may have been sent twice."""
    NO_SEAT = "no_seat"
    """No seat is free, or the one that was asked for is taken."""
    SEATED = "seated"
    """That person has a seat already."""
    NOT_SEATED = "not_seated"
    """That person has no seat, or no person has that seat."""
    BAD_NAME = "bad_name"
    """The name is empty, a number, or too long."""
    NAME_TAKEN = "name_taken"
    """Another player has that name, or one that differs only in case and accents."""
    NO_SUCH_BOT = "no_such_bot"
    """The room has no bot of that name for this game."""
    OUT = "out"
    """A seat that is out cannot resign, since that would end the game for the others."""
    NOTHING_TO_UNDO = "nothing_to_undo"
    """That seat has not moved yet."""
    NO_UNDO = "no_undo"
    """Several people play, and a move that is taken back has shown them cards."""


class RoomError(CardRulesError):
    """A room refused something that a player asked for. `room.describe` translates it.

    Attributes:
        reason: A [`RoomRefusal`][cardrules.rooms.RoomRefusal].
    """

    def __init__(self, message: str, reason: RoomRefusal) -> None:
        super().__init__(message)
        self.reason = reason

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.reason), self.__dict__


def refused(reason: RoomRefusal, **fields: object) -> RoomError:
    return with_message(RoomError("", reason), f"room_refusals.{reason}", **fields)


# --- The log


class _Entry(NamedTuple):
    """One move, which has a mover, or one notice."""

    version: int
    events: tuple[Event, ...]
    drawn: tuple[tuple[str, ...], ...] = ()  # by seat, and secret; empty if nobody drew
    mover: int | None = None
    notice: Notice | None = None

    def drawn_by(self, seat: int | None) -> tuple[str, ...]:
        return self.drawn[seat] if self.drawn and seat is not None else ()


def _played(
    game: Game[State], moves: Iterable[Move], version: int, seat: int | None = None
) -> tuple[Game[State], list[_Entry]]:
    """The game after some moves, and their entries, which take the versions after `version`."""
    kind, entries = game_kind(game), []
    for number, move in enumerate(moves, version + 1):
        before = game.state
        game, events = game.step(move, seat=seat)
        drawn = kind.drawn(before, events) if kind.drawn else ()
        entries.append(_Entry(number, events, tuple(drawn), mover=before.to_move))
    return game, entries


def _notice_entry(version: int, notice: Notice, game: Game[State]) -> _Entry:
    """A notice, and the game's events that come with it: its opening, or its early end."""
    events: tuple[Event, ...] = (notice, *game.opening) if notice.what == "dealt" else (notice,)
    is_over_at_the_deal = notice.what == "dealt" and game.initial.outcome
    if game.outcome and (is_over_at_the_deal or notice.what in get_args(EarlyEnd)):
        events += (GameOver(game.outcome),)
    return _Entry(version, events, notice=notice)


def _shortened(log: tuple[_Entry, ...]) -> tuple[_Entry, ...]:
    """Drop the oldest change of seat if there are many, so that visitors cannot fill the log.

    A notice just before a move stays, since a saved room numbers its moves on from there.
    """
    spare = [
        index
        for index, (entry, following) in enumerate(pairwise(log))
        if entry.notice and following.notice and entry.notice.what in get_args(SeatChange)
    ]
    return log[: spare[0]] + log[spare[0] + 1 :] if len(spare) > _MOST_SEAT_CHANGES else log


# --- Saving. The moves' events are not written, since a replay gives them again.

_FORMAT: Final = 1
_FIELDS: Final = (
    "type", "format", "lang", "seed", "max_moves", "first", "due_since",
    "players", "earlier", "notices", "game",
)  # fmt: skip


def dumps(room: Room) -> str:
    """A room as JSON that holds all of it. It has every secret and key, so keep it from players.

    Raises:
        RecordError: It is no room, or `cardrules.dumps` cannot save its game.
    """
    if not isinstance(room, Room):
        raise RecordError(f"rooms.dumps saves a Room, not a {type(room).__name__!r} object")
    notices: list[dict[str, object]] = []
    for index, entry in enumerate(room._log):
        if entry.notice:
            moves = index - len(notices)
            notices.append({"version": entry.version, "moves": moves, **attrs.asdict(entry.notice)})
    return lay_out(
        {
            "type": "room",
            "format": _FORMAT,
            "lang": room.lang,
            "seed": room._seed,
            "max_moves": room.max_moves,
            "first": room._first,
            "due_since": room._due_since,
            "players": [
                player and {"name": player.name, "key": key, "bot": player.bot}
                for player, key in zip(room.players, room.keys, strict=True)
            ],
            "earlier": layouts.write(room._earlier),
            "notices": notices,
            "game": record_of(room.game),
        }
    )


def loads(text: str | bytes | bytearray, *, bots: Mapping[str, Bot[Any]] | None = None) -> Room:
    """The room that `rooms.dumps` saved. Everything is checked, and the game is replayed.

    Args:
        text: What `rooms.dumps` gave, or its bytes.
        bots: The room's own bots, if it had any. Only their names are saved.

    Raises:
        RecordError: The text is damaged or of a newer format, or it names a game, a language or a
            bot that is not known here. The message says where.
    """
    saved = parse(text)
    check_heading(saved, "room", _FORMAT, _FIELDS, "a saved room", "cardrules.loads reads a game")
    game = read_record(saved["game"])
    number = layouts.shape(Count | None)
    seed, most = number.read(saved["seed"]), number.read(saved["max_moves"])
    with saved.blamed():
        room = Room.from_game(game, seed=seed, lang=saved["lang"].text(), max_moves=most, bots=bots)
    seats = [_read_seat(node, room) for node in saved["players"].items()]
    people = [key for _, key in seats if key is not None]
    if len(seats) != game.state.players or len(set(people)) < len(people):
        raise saved["players"].error(f"expected {game.state.players} seats, and no key twice")
    players, keys = zip(*seats, strict=True)
    log = _read_log(saved["notices"], game, dealt=None not in players)
    version = log[-1].version if log else 0
    return room._with(
        players=players,
        keys=keys,
        version=version,
        _log=log,
        _first=saved["first"].between(0, len(seats) - 1),
        _due_since=saved["due_since"].between(0, version),
        _earlier=tuple(_read_outcome(node, game) for node in saved["earlier"].items()),
    )


def _read_seat(node: Node, room: Room) -> tuple[Player | None, Key | None]:
    if node.value is None:
        return None, None
    node.only(["name", "key", "bot"])
    with node["key"].blamed():
        key = None if node["key"].value is None else _checked_key(node["key"].value)
    bot = None if key is not None and node["bot"].value is None else node["bot"].text()
    if bot is not None and bot not in room._bots:
        raise node["bot"].error(f"there is no bot {checks.quote(bot)}: pass yours in bots=")
    return Player(clean_text(node["name"].text()), key is not None, bot), key


def _read_outcome(node: Node, game: Game[State]) -> Outcome:
    node.game = game_kind(game)
    outcome: Outcome = layouts.read(node, [Outcome])
    if len(outcome.scores) != game.state.players:
        raise node["scores"].error(f"expected a score for each of {game.state.players} seats")
    return outcome


def _read_log(notices: Node, game: Game[State], *, dealt: bool) -> tuple[_Entry, ...]:
    """Each saved notice says how many moves came before it. Those take the next versions."""
    replay, moves, version = Game(game.initial), game.moves if dealt else (), 0
    log: list[_Entry] = []
    for node in notices.items():
        node.only(["version", "moves", "what", "seat", "name"])
        before = node["moves"].between(replay.move_count, len(moves))
        replay, entries = _played(replay, moves[replay.move_count : before], version)
        version = node["version"].between(version + len(entries) + 1, sys.maxsize)
        what = cast("What", node["what"].one_of(get_args(What)))
        seat = name = None
        if what not in ("stopped", "move_limit"):
            seat = node["seat"].between(0, game.state.players - 1)
            name = clean_text(node["name"].text())
        log += *entries, _notice_entry(version, Notice(what, seat, name), game)
    told = [node["what"].value for node in notices.items()]
    ends = sum(what in get_args(EarlyEnd) for what in told)
    if (told.count("dealt"), ends) != (dealt, dealt and was_stopped(game)):
        raise notices.error("these do not tell of the deal and the end as the game has them")
    _, entries = _played(replay, moves[replay.move_count :], version)
    return (*log, *entries)
