"""`Room` and its actions, and what it refuses."""

from __future__ import annotations

import unicodedata
from collections.abc import Hashable, Mapping
from copy import copy
from enum import StrEnum
from itertools import chain, count, takewhile
from typing import (
    TYPE_CHECKING,
    Any,
    Final,
    Generic,
    Literal,
    TypeAlias,
    TypeVar,
    final,
    overload,
)

import attrs

from cardrules import CardRulesError, Deck, Refusal, SetupError
from cardrules.bots import LEVELS, choose, derived_seed, levels_of, turn_in
from cardrules.core import checks
from cardrules.core.fields import FrozenMap
from cardrules.core.game import Game, was_stopped
from cardrules.core.kinds import Changes, deal, game_kind, takes_first
from cardrules.core.protocols import (
    EarlyEnd,
    Event,
    Move,
    Notice,
    Outcome,
    S,
    SeatChange,
    State,
    StateOf,
    V,
    View,
    What,
)
from cardrules.core.seats import next_seat, with_seat
from cardrules.core.text import clean_text, folded
from cardrules.core.turn import Bot, Turn, turn_of
from cardrules.present import describe, phrase
from cardrules.present.words.language import language
from cardrules.present.words.sentences import with_message
from cardrules.rooms.log import (
    Entry,
    back_through,
    names_at_the_end,
    notice_entry,
    played,
    shortened,
)
from cardrules.rooms.updates import Names, News, Phase, Player, Update

if TYPE_CHECKING:
    from cardrules import quartet, trumps

T = TypeVar("T", bound=State)

Key: TypeAlias = str | int
Sayable: TypeAlias = Event | Move | Outcome | CardRulesError | Refusal

_MAX_MOVES: Final = 5_000
LONGEST_NAME: Final = 32


@final
@attrs.frozen(init=False, repr=False)
class Room(Generic[S]):
    """A table of people and bots. It cannot be changed: each action gives a new room.

    The game begins when the last seat is taken. A room holds every secret, as a `Game` does, so
    send each player their own [`update`][cardrules.rooms.Room.update]. To a type checker,
    `Room("trumps", deck)` is a `Room[trumps.State]`, whose views and events are those of Trumps.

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

    game: Game[S]
    players: tuple[Player | None, ...]
    keys: tuple[Key | None, ...]
    version: int
    lang: str
    max_moves: int | None
    _seed: int | None
    _bots: Mapping[str, Bot[Any]]
    _first: int  # the seat that was to begin this game
    _earlier: tuple[Outcome, ...] = ()  # how the games before this one ended
    _log: tuple[Entry, ...] = ()
    _due_since: int = 0  # the version at which the move that is now due became due

    @overload
    def __init__(
        self: Room[trumps.State],
        game: Literal["trumps"],
        deck: Deck,
        players: int | None = None,
        *,
        rules: trumps.Rules | str | Changes | None = None,
        first: int = 0,
        seed: int | None = None,
        lang: str = "en",
        max_moves: int | None = _MAX_MOVES,
        bots: Mapping[str, Bot[Any]] | None = None,
    ) -> None: ...
    @overload
    def __init__(
        self: Room[quartet.State],
        game: Literal["quartet"],
        deck: Deck,
        players: int | None = None,
        *,
        rules: quartet.Rules | str | Changes | None = None,
        first: int = 0,
        seed: int | None = None,
        lang: str = "en",
        max_moves: int | None = _MAX_MOVES,
        bots: Mapping[str, Bot[Any]] | None = None,
    ) -> None: ...
    @overload
    def __init__(
        self: Room[State],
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
    ) -> None: ...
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
        game: Game[T] | T,
        *,
        seed: int | None = None,
        lang: str = "en",
        max_moves: int | None = _MAX_MOVES,
        bots: Mapping[str, Bot[Any]] | None = None,
    ) -> Room[T]:
        """An empty room for a game that you have dealt or loaded. It goes on where it stands."""
        game = game if isinstance(game, Game) else Game(game)
        levels = {name: LEVELS[name] for name in levels_of(game)}
        room: Room[Any] = object.__new__(cls)
        nobody = (None,) * game.state.players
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
        if checked_key(key) not in self.keys:
            raise refused(RoomRefusal.NOT_SEATED)
        return self.keys.index(key)

    def view(self: Room[StateOf[State, V, Event]], seat: int | None) -> V:
        """What a seat sees, or for `None` a watcher. While the room waits, it is a `RoomError`."""
        if self.phase == "waiting":
            raise refused(RoomRefusal.NOT_STARTED)
        return self.game.view(seat)

    def update(self, seat: int | None, *, since: int = 0) -> Update[S]:
        """All that a seat may be told, or for `None` a watcher.

        Args:
            seat: Whom it is for.
            since: The `version` that they were last told of. The events are those that came after
                it, and go back no further than the last rematch.
        """
        seat = None if seat is None else checks.viewer(seat, len(self.players))
        since = checks.integer(since, "since, a version of this room,", 0, self.version)
        new = takewhile(lambda one: one[0].version > since, back_through(self._log, self.names))
        news = [News(entry.events, entry.drawn_by(seat), names) for entry, names in new]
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
            news=tuple(reversed(news)),
            final_names=names_at_the_end(self._log, self.names) if self.outcome else self.names,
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
        """As `present.describe`, with this room's language and the names that it has now."""
        return describe(thing, self.game.state.deck, names=self.names, lang=self.lang)

    # Seats

    def sit(self, name: str, key: str | int | None = None, *, seat: int | None = None) -> Room[S]:
        """Seat a person.

        Args:
            name: What the others call them. It must differ from the other players' names.
            key: What you know them by, such as a chat's user id. It defaults to the name.
            seat: It defaults to the first free seat. A bot gives its seat up to a person who
                names it, in mid-game too. That person sees its cards, so among strangers wait
                until just before a `rematch`.
        """
        key = checked_name(name, ()) if key is None else checked_key(key)
        if key in self.keys:
            raise refused(RoomRefusal.SEATED)
        seat = self._free_seat(seat, from_a_bot=True)
        name = checked_name(name, with_seat(self.names, seat, None))
        room = self if self.players[seat] is None else self._noted("left", seat)
        return room._seated(seat, Player(name), key)

    def add_bot(
        self, bot: str | None = None, *, name: str | None = None, seat: int | None = None
    ) -> Room[S]:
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
        return self._seated(seat, Player(checked_name(name, self.names), False, bot), None)

    def fill(self, bot: str | None = None) -> Room[S]:
        """Give every free seat to a bot, so that the game begins."""
        room, bot = self, self._checked_bot(bot)
        while room.phase == "waiting":
            room = room.add_bot(bot)
        return room

    def leave(self, seat: int) -> Room[S]:
        """Free a seat while the room waits. Later, a person can `resign` or have a `stand_in`."""
        seat = self._checked_seat(seat)
        if self.phase != "waiting":
            raise refused(RoomRefusal.STARTED)
        if self.players[seat] is None:
            raise refused(RoomRefusal.NOT_SEATED)
        players, keys = with_seat(self.players, seat, None), with_seat(self.keys, seat, None)
        return self._noted("left", seat)._with(players=players, keys=keys)

    def stand_in(self, seat: int, bot: str | None = None) -> Room[S]:
        """Let a bot move for a person, in later games too, until they `come_back`."""
        return self._handed_to(seat, self._checked_bot(bot), "stood_in")

    def come_back(self, seat: int) -> Room[S]:
        """Give a seat back to its person. If no bot stands in, nothing changes."""
        return self._handed_to(seat, None, "came_back")

    # Moves

    def play(self, seat: int, move: Move, *, seen: int | None = None) -> Room[S]:
        """Play one move. The bots do not move by themselves: see `run_bots` and `bot_task`.

        Args:
            seat: Who moves. Take it from the connection or from `seat_of`, never from a message.
            move: The move.
            seen: The `version` of the update that the move answers. If the game has moved on since,
                the move is refused, so one that is sent twice is played once.
        """
        self._check_playing(seen)
        game, entries = played(self.game, [move], self.version, self._checked_seat(seat))
        return self._moved(game, entries)

    def run_bots(self) -> Room[S]:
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

    def undo(self, seat: int) -> Room[S]:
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

    def resign(self, seat: int) -> Room[S]:
        """A seat gives up. That ends the game, and of the others the highest score wins."""
        self._check_playing()
        if (seat := self._checked_seat(seat)) in self.game.state.out:
            raise refused(RoomRefusal.OUT)
        return self._stopped("resigned", seat)

    def time_out(self, *, seen: int | None = None) -> Room[S]:
        """The seat to move has run out of time by your clock, and loses as if it had resigned.

        Args:
            seen: The `version` at which you started the clock. If the move has come since, the
                time-out is refused, so that it cannot fall on the next player.
        """
        self._check_playing(seen)
        return self._stopped("timed_out", self.to_move)

    def stop(self) -> Room[S]:
        """Time is up for everyone, and the highest score wins."""
        self._check_playing()
        return self._stopped("stopped", None)

    def rematch(self, *, deck: Deck | None = None) -> Room[S]:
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

    def _seated(self, seat: int, player: Player, key: Key | None) -> Room[S]:
        players, keys = with_seat(self.players, seat, player), with_seat(self.keys, seat, key)
        room = self._with(players=players, keys=keys)._noted("sat", seat)
        return room._begun() if self.phase == "waiting" and room.phase != "waiting" else room

    def _handed_to(self, seat: int, bot: str | None, what: SeatChange) -> Room[S]:
        player = self.players[seat := self._checked_seat(seat)]
        if player is None or not player.person:
            raise refused(RoomRefusal.NOT_SEATED)
        if player.bot == bot:
            return self
        players = with_seat(self.players, seat, attrs.evolve(player, bot=bot))
        return self._with(players=players)._noted(what, seat)

    def _begun(self) -> Room[S]:
        """Log the deal, and whatever has been played already in a game from `from_game`."""
        game = self.game
        room = self._noted("dealt", game.initial.to_move or 0)
        _, entries = played(Game(game.initial), game.moves, room.version)
        room = room._moved(game, entries)
        if len(game.forfeited) == 1:
            return room._noted("resigned", game.forfeited[0])
        return room._noted("stopped", None) if was_stopped(game) else room

    def _moved(self, game: Game[State], entries: list[Entry]) -> Room[S]:
        version, log = self.version + len(entries), (*self._log, *entries)
        room = self._with(game=game, _log=log, version=version, _due_since=version)
        if game.outcome is None and self.max_moves and game.move_count >= self.max_moves:
            return room._stopped("move_limit", None)
        return room

    def _stopped(self, what: EarlyEnd, loser: int | None) -> Room[S]:
        return self._with(game=self.game.stop([] if loser is None else [loser]))._noted(what, loser)

    def _noted(self, what: What, seat: int | None) -> Room[S]:
        """Log a notice. If it is about the seat to move, a move that is on its way is now stale."""
        notice = Notice(what, seat, None if seat is None else self.names[seat])
        version = self.version + 1
        log = shortened((*self._log, notice_entry(version, notice, self.game)))
        due_since = version if seat is not None and seat == self.to_move else self._due_since
        return self._with(_log=log, version=version, _due_since=due_since)

    def _with(self, **changes: object) -> Room[S]:
        """A changed copy. `attrs.evolve` would call `__init__`, which deals."""
        return object.__new__(Room)._become(self, **changes)

    def _become(self, other: Room, **changes: object) -> Room[Any]:
        """Fill in a room that is still empty, with another's members and some changes."""
        for name, value in (attrs.asdict(other, recurse=False) | changes).items():
            object.__setattr__(self, name, value)
        return self


# --- Players


def checked_name(given: str, taken: Names, most: int = LONGEST_NAME) -> str:
    """A name by which the others can tell this player, in a typed move too."""
    name = " ".join(clean_text(given).split())
    visible = any(unicodedata.category(letter)[0] not in "CMZ" for letter in name)
    if not visible or folded(name).isdecimal() or len(name) > most:
        raise refused(RoomRefusal.BAD_NAME, most=most)
    if _is_taken(name, taken):
        raise refused(RoomRefusal.NAME_TAKEN, name=name)
    return name


def _is_taken(name: str, taken: Names) -> bool:
    return any(other is not None and folded(other) == folded(name) for other in taken)


def checked_key(key: object) -> Key:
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
