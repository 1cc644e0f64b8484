"""A room: its seats, its game, and all that can be done in it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from copy import copy
from typing import Any, Final, cast, final

import attrs

from cardrules.bots.levels import LEVELS
from cardrules.bots.playing import check_bot, choose, derived_seed, turn_in
from cardrules.bots.turn import Bot
from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import SetupError
from cardrules.core.events import Outcome
from cardrules.core.frozenmap import FrozenMap
from cardrules.core.game import Game, was_stopped
from cardrules.core.kinds import Changes
from cardrules.core.moves import Move
from cardrules.core.protocols import State, View
from cardrules.core.registry import deal, game_kind, takes_first
from cardrules.core.seats import next_seat, with_seat
from cardrules.present.words.language import language
from cardrules.rooms import log, seating
from cardrules.rooms.bot_tasks import BotTask
from cardrules.rooms.errors import RoomRefusal, refused
from cardrules.rooms.notices import Notice, Sayable, What, sentence
from cardrules.rooms.seating import Key, Names, Player
from cardrules.rooms.updates import Phase, Update

MAX_MOVES: Final = 5_000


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
    _earlier: tuple[Outcome, ...]
    _log: log.Log
    _due_since: int  # the version at which the move that is now due became due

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
        max_moves: int | None = MAX_MOVES,
        bots: Mapping[str, Bot[Any]] | None = None,
    ) -> None:
        dealt = Game(deal(game, deck, players, seed=seed, rules=rules, first=first))
        self._open(dealt, int(first), seed, lang, max_moves, bots)

    @classmethod
    def from_game(
        cls,
        game: Game[State] | State,
        *,
        seed: int | None = None,
        lang: str = "en",
        max_moves: int | None = MAX_MOVES,
        bots: Mapping[str, Bot[Any]] | None = None,
    ) -> Room:
        """An empty room for a game that you have dealt or loaded. It goes on where it stands."""
        game = game if isinstance(game, Game) else Game(game)
        game_kind(game)
        room = object.__new__(cls)
        room._open(game, game.initial.to_move or 0, seed, lang, max_moves, bots)
        return room

    def _open(
        self,
        game: Game[State],
        first: int,
        seed: int | None,
        lang: str,
        max_moves: int | None,
        bots: Mapping[str, Bot[Any]] | None,
    ) -> None:
        own = checks.mapping(bots, "bots", SetupError)
        for name, bot in own.items():
            check_bot(bot, f"bots[{name!r}]")
        levels = {n: b for n, b in LEVELS.items() if n == "beginner" or n in game_kind(game).bots}
        nobody = (None,) * game.state.players
        self._set(
            game=game,
            players=nobody,
            keys=nobody,
            version=0,
            lang=language(lang).code,
            max_moves=None if max_moves is None else checks.integer(max_moves, "max_moves", 1),
            _seed=None if seed is None else checks.integer(seed, "seed", 0),
            _bots=FrozenMap(levels | own),
            _first=first,
            _earlier=(),
            _log=(),
            _due_since=0,
        )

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
        if seating.checked_key(key) not in self.keys:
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
            news=tuple(
                (entry.events, entry.drawn[seat] if entry.drawn and seat is not None else ())
                for entry in log.after(self._log, since)
            ),
        )

    def version_before_move(self, seat: int | None = None) -> int:
        """The version just before the last move, or before a seat's own last move.

        An `update` since then tells what has just happened, as a page must after a reload. Until
        there is such a move, it is the version before the deal.
        """
        seat = None if seat is None else self._checked_seat(seat)
        for entry in reversed(self._log):
            notice = entry.notice
            if notice.what == "dealt" if notice else seat in (None, entry.mover):
                return entry.version - 1
        return self.version

    def describe(self, thing: Sayable) -> str:
        """As `present.describe`, with this room's names and language. It takes a `Notice` too."""
        return sentence(thing, self.game.state.deck, self.names, self.lang)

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
        key = seating.checked_name(name, ()) if key is None else seating.checked_key(key)
        if key in self.keys:
            raise refused(RoomRefusal.SEATED)
        seat = self._free_seat(seat, or_a_bots=True)
        name = seating.checked_name(name, with_seat(self.names, seat, None))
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
            name = seating.name_for_a_bot(seat, self.names, self.lang)
        return self._seated(seat, Player(seating.checked_name(name, self.names), False, bot), None)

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
        return self._noted("left", seat)._with_player(seat, None, None)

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
        game, entries = log.played(self.game, [move], self.version, self._checked_seat(seat))
        return self._with(game=game)._logged(entries)._now_due()._within_the_limit()

    def run_bots(self) -> Room:
        """Let the bots move until a person is due or the game is over.

        Raises:
            BotError: A bot failed.
        """
        room = self
        while (due := room._bot_due()) is not None:
            seat, bot = due
            room = room.play(seat, choose(bot, room.game, seed=self._seed))
        return room

    def bot_task(self) -> BotTask | None:
        """The one move that a bot has to make now, if any, to pace it or to run it elsewhere."""
        if (due := self._bot_due()) is None:
            return None
        seat, bot = due
        return BotTask(seat, self.version, bot, turn_in(self.game, self._seed))

    def undo(self, seat: int) -> Room:
        """Take back a seat's last move and all since, in a room with just one person."""
        self._check_playing()
        seat, game = self._checked_seat(seat), self.game
        if sum(key is not None for key in self.keys) > 1:
            raise refused(RoomRefusal.NO_UNDO)
        while game.move_count:
            game = game.undo()
            if game.state.to_move == seat:
                room = self._with(game=game, _log=log.taken_back(self._log, game.move_count))
                return room._noted("undone", seat)._now_due()
        raise refused(RoomRefusal.NOTHING_TO_UNDO)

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

    def _free_seat(self, seat: int | None, *, or_a_bots: bool = False) -> int:
        if seat is None and None in self.players:
            return self.players.index(None)
        if seat is not None:
            player = self.players[seat := self._checked_seat(seat)]
            if player is None or (or_a_bots and not player.person):
                return seat
        raise refused(RoomRefusal.NO_SEAT)

    def _checked_bot(self, bot: str | None) -> str:
        if bot is None:
            return "casual" if "casual" in self._bots else "beginner"
        if not isinstance(bot, str):
            raise SetupError(
                f"a room saves a bot by its name, so give a level such as 'expert', or a name "
                f"from Room(..., bots={{'mine': my_bot}}), not {checks.quote(bot)}"
            )
        if bot not in self._bots:
            known = ", ".join(self._bots)
            raise refused(RoomRefusal.NO_SUCH_BOT, text=checks.echo(bot), bots=known)
        return bot

    def _check_playing(self, seen: int | None = None) -> None:
        if self.phase == "waiting":
            raise refused(RoomRefusal.NOT_STARTED)
        if self.phase == "over":
            raise refused(RoomRefusal.GAME_OVER)
        if seen is None:
            return
        if not self._due_since <= checks.integer(seen, "seen, a version,", 0) <= self.version:
            raise refused(RoomRefusal.STALE)

    def _bot_due(self) -> tuple[int, Bot[View]] | None:
        seat = self.to_move
        if seat is None or (bot := cast("Player", self.players[seat]).bot) is None:
            return None
        return seat, self._bots[bot]

    # Changes

    def _seated(self, seat: int, player: Player, key: Key | None) -> Room:
        room = self._with_player(seat, player, key)._noted("sat", seat)
        if self.phase == "waiting" and room.phase != "waiting":
            return room._begun()
        return room._now_due() if seat == self.to_move else room

    def _handed_to(self, seat: int, bot: str | None, what: What) -> Room:
        player = self.players[seat := self._checked_seat(seat)]
        if player is None or not player.person:
            raise refused(RoomRefusal.NOT_SEATED)
        if player.bot == bot:
            return self
        room = self._with_player(seat, attrs.evolve(player, bot=bot), self.keys[seat])
        room = room._noted(what, seat)
        return room._now_due() if seat == self.to_move else room

    def _begun(self) -> Room:
        """Log the deal, and whatever has been played already in a game from `from_game`."""
        whole, start = self.game, Game(self.game.initial, self.game.tags)
        room = self._with(game=start)._noted("dealt", start.state.to_move or 0)
        _, entries = log.played(start, whole.moves, room.version)
        room = room._with(game=whole)._logged(entries)._now_due()
        if not was_stopped(whole):
            return room._within_the_limit()
        if len(whole.forfeited) == 1:
            return room._noted("resigned", whole.forfeited[0])
        return room._noted("stopped", None)

    def _within_the_limit(self) -> Room:
        if self.phase == "playing" and self.max_moves and self.game.move_count >= self.max_moves:
            return self._stopped("move_limit", None)
        return self

    def _stopped(self, what: What, loser: int | None) -> Room:
        return self._with(game=self.game.stop([] if loser is None else [loser]))._noted(what, loser)

    def _noted(self, what: What, seat: int | None) -> Room:
        notice = Notice(what, seat, None if seat is None else self.names[seat])
        moves_told = self._log[-1].move_count if self._log else 0
        room = self._logged((log.notice_entry(self.version + 1, moves_told, notice, self.game),))
        return room._with(_log=log.shortened(room._log))

    def _logged(self, entries: log.Log) -> Room:
        return self._with(_log=self._log + entries, version=self.version + len(entries))

    def _now_due(self) -> Room:
        return self._with(_due_since=self.version)

    def _with_player(self, seat: int, player: Player | None, key: Key | None) -> Room:
        players, keys = with_seat(self.players, seat, player), with_seat(self.keys, seat, key)
        return self._with(players=players, keys=keys)

    def _with(self, **changes: object) -> Room:
        return copy(self)._set(**changes)

    def _set(self, **members: object) -> Room:
        for name, value in members.items():
            object.__setattr__(self, name, value)
        return self
