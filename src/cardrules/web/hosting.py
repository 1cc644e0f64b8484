"""The server's tables: who visits them, their bots, and the database that keeps them.

All of it runs on one event loop, apart from the bots' thinking. So nothing can come between
checking a change, saving it and announcing it.
"""

from __future__ import annotations

import asyncio
import hashlib
import logging
import math
import os
import secrets
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, partial
from typing import Any, Final

import attrs

from cardrules.core.errors import CardRulesError, RecordError
from cardrules.core.text import clean_text
from cardrules.decks.saving import OWNER_ONLY
from cardrules.rooms import BotTask, RoomRefusal
from cardrules.rooms.room import refused
from cardrules.web.menu import Menu
from cardrules.web.table import TIME_TO_MOVE, Data, Refused, Table, refusal

MAX_TABLES = 100
_ABANDONED: Final = 3600  # seconds without a move
_MAX_WATCHERS: Final = 20
_MAX_TABS: Final = 4  # for each seat. Watchers do not count, so they cannot keep a player out
_MAX_UNSENT: Final = 100  # frames
_MAX_GUESSES, _GUESSES_COUNT_FOR = 10, 600  # wrong codes at one table, and seconds
_BY_WORTH: Final = "was never used", "was finished", "never began its game", "had a game under way"


class Lobby:
    """All the tables. It needs a running event loop, on which their bots play."""

    def __init__(self, store: Store, menu: Menu) -> None:
        self.store, self.menu = store, menu
        self._hosts: dict[str, Host] = {}
        self._unopened: dict[str, Refused] = {}  # those that wait for a user's code
        for id, _ in store.idle():
            try:
                self._hosts[id] = Host(self, id, store.load(id))
            except Refused as error:
                self._unopened[id] = error
                logging.error("Table %s cannot be opened. %s (%s)", id, error, error.__cause__)
            except Exception as error:  # damaged text can raise anything
                why = error if isinstance(error, CardRulesError) else "it is damaged"
                logging.error("Table %s cannot be opened, and stays in the file: %s", id, why)

    def host(self, id: str) -> Host:
        if id not in self._hosts:
            raise self._unopened.get(id, Refused("no_table", 404)).with_traceback(None)
        return self._hosts[id]

    def open(self, table: Table) -> str:
        """Add a new table, and give its id."""
        if len(self._hosts) >= MAX_TABLES:
            self._make_room()
        id = secrets.token_urlsafe(9)
        self.store.save(id, table)
        self._hosts[id] = Host(self, id, table)
        return id

    def _make_room(self) -> None:
        """Delete the table of least worth that has no visitor, and of equals the longest idle."""
        hosts = ((self._hosts.get(id), idle) for id, idle in self.store.idle())
        empty = [(host, idle) for host, idle in hosts if host and not host.visitors]
        host, idle = min(empty, key=lambda one: one[0].table.worth, default=(None, 0))
        if host is None or (host.table.room.phase == "playing" and idle <= _ABANDONED):
            raise Refused("no_room", 503)
        self.store.delete(host.id)
        self._hosts.pop(host.id).bots.cancel()
        told = "Table %s is deleted to make room. It %s, and last changed %d minutes ago"
        logging.warning(told, host.id, _BY_WORTH[host.table.worth], idle // 60)


# --- One table. A browser proves its seat with a token, and the table keeps only its hash, the key.


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _code_of(key: str) -> str:
    """The six digits that give a person their seat on another device."""
    return f"{int(key_of(f'code {key}'), 16) % 10**6:06}"


@attrs.define(eq=False)
class Visitor:
    """One socket. Frames wait in its outbox, so the table never waits for a slow one.

    Attributes:
        token: That of its seat. A watcher's is new, and is sent to it when it sits down.
        version: The room's version in the last frame that it was sent.
    """

    token: str = attrs.field(repr=False)
    version: int
    outbox: asyncio.Queue[Data] = attrs.field(factory=lambda: asyncio.Queue(_MAX_UNSENT))
    too_slow: asyncio.Event = attrs.field(factory=asyncio.Event)

    def send(self, frame: Data) -> None:
        try:
            self.outbox.put_nowait(frame)
        except asyncio.QueueFull:
            self.too_slow.set()


class Host:
    """A table and its visitors. A change is saved first, then made in memory, then announced."""

    def __init__(self, lobby: Lobby, id: str, table: Table) -> None:
        self._lobby, self.id, self.table = lobby, id, table
        self.visitors: list[Visitor] = []
        self.bots = asyncio.create_task(self._run_bots())
        self._changed = asyncio.Event()
        self._wrong_guesses = deque([-math.inf] * _MAX_GUESSES, _MAX_GUESSES)  # the latest times
        self._turn, self._is_overdue = self._present_turn(), False
        self._clock = asyncio.get_running_loop().call_later(TIME_TO_MOVE, self._run_out)

    def enter(self, token: str, spares: Sequence[str], *, share: bool = False) -> Visitor:
        """Let a visitor in: to its tab's seat, or to one of its browser's, or to watch."""
        owned = token if self._has_a_place(token) else self._spare(spares, share)
        secret = owned or secrets.token_urlsafe(32)
        key, here = self._key(secret), self._here()
        watchers = sum(not self.table.has_a_place(other) for other in here)
        if here.count(key) >= _MAX_TABS or (not owned and watchers >= _MAX_WATCHERS):
            raise Refused("crowded")
        if (seat := self.table.seat_of(key)) is not None:
            self._change(lambda: self.table.with_back(seat))
        self.visitors.append(visitor := Visitor(secret, self.table.room.version))
        if owned not in (None, token):
            visitor.send({"type": "token", "token": owned})
        visitor.send(self.table.history(seat))
        self._announce()
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self._announce()

    def handle(self, visitor: Visitor, message: object) -> None:
        key, had_a_place = self._key(visitor.token), self._has_a_place(visitor.token)
        try:
            match message:
                case {"type": "ping"}:
                    return visitor.send({"type": "pong"})
                case {"type": "reclaim", "code": str(code)}:
                    self._change(lambda: self._reclaimed("".join(code.split()), key))
                case {"type": "replace"} if self._is_overdue:
                    due = self.table.room.keys[self.table.room.to_move or 0]
                    awake = [other for other in self._here() if other != due]
                    self._change(lambda: self.table.after(message, key, awake))
                case _:
                    edited = self._lobby.menu.edited_deck(self.table)
                    self._change(lambda: self.table.after(message, key, self._here(), edited))
        except CardRulesError as error:
            return visitor.send(refusal(error, room=self.table.room))
        if self._has_a_place(visitor.token) and not had_a_place:
            visitor.send({"type": "token", "token": visitor.token})
        self._announce()

    async def _run_bots(self) -> None:
        """Play the bots' turns for as long as the table stands."""
        thread = ThreadPoolExecutor(1)  # its own, so that no table waits for another's bot
        while True:
            self._changed.clear()
            if self.table.fault or (task := self.table.room.bot_task()) is None:
                await self._changed.wait()
                continue
            try:
                await self._move_for(task, thread)
            except Exception:
                logging.exception("A bot could not move, and will try again")
                await asyncio.sleep(1)

    async def _move_for(self, task: BotTask, thread: ThreadPoolExecutor) -> None:
        room, thought = self.table.room, thread.submit(task.think)
        with suppress(TimeoutError):
            async with asyncio.timeout(self._lobby.menu.bot_delay * self.table.share_of_delay):
                while not self.table.is_hurried:
                    await self._changed.wait()
                    self._changed.clear()
        await asyncio.gather(asyncio.wrap_future(thought), return_exceptions=True)
        if self.table.room is room:  # or else the seat's owner may be back, or the game over
            self._change(lambda: self.table.with_room(room.play(task.seat, thought.result())), True)
            self._announce()

    def _reclaimed(self, code: str, key: str) -> Table:
        """The table with `key` as a second key of the person whose code this is."""
        table = self.table
        if table.has_a_place(key):
            raise refused(RoomRefusal.SEATED)
        # Guesses are counted for the whole table, since a guesser can open any number of sockets.
        if (wait := self._wrong_guesses[0] + _GUESSES_COUNT_FOR - time.monotonic()) > 0:
            raise Refused("too_many_guesses", minutes=math.ceil(wait / 60))
        owners = [one for one in table.room.keys if isinstance(one, str) and _code_of(one) == code]
        if len(owners) != 1:
            self._wrong_guesses.append(time.monotonic())
            raise Refused("wrong_code")
        if (owner := owners[0]) in self._here():  # so a code that was glimpsed is of little use
            raise Refused("still_here")
        others = {second: first for second, first in table.second_keys.items() if first != owner}
        table = table.with_back(table.room.seat_of(owner))
        return attrs.evolve(table, second_keys=others | {key: owner})

    def _spare(self, tokens: Sequence[str], share: bool) -> str | None:
        """Of the seats of a browser's other tabs, the one for a new tab.

        That is one whose tab was closed. A seat that is still open elsewhere is shared only on
        request, since the new tab may be meant for another player, or for a projector.
        """
        owned = list(filter(self._has_a_place, tokens))
        closed = [token for token in owned if self._key(token) not in self._here()]
        return next(iter(closed + owned if share else closed), None)

    def _key(self, token: str) -> str:
        """The key of the person who has this token."""
        return self.table.second_keys.get(key := key_of(token), key)

    def _has_a_place(self, token: str) -> bool:
        return self.table.has_a_place(self._key(token))

    def _here(self) -> list[str]:
        return [self._key(visitor.token) for visitor in self.visitors]

    def _change(self, change: Callable[[], Table], by_a_bot: bool = False) -> None:
        save = partial(self._lobby.store.save, self.id, before=self.table)
        if (table := self.table.tried(change, save, by_a_bot=by_a_bot)) is not self.table:
            self.table = table
            self._changed.set()
        if self._turn != self._present_turn():
            self._turn, self._is_overdue = self._present_turn(), False
            self._clock.cancel()
            self._clock = asyncio.get_running_loop().call_later(TIME_TO_MOVE, self._run_out)

    def _present_turn(self) -> tuple[int, int] | None:
        """Which move of which game a person has to make, if one has."""
        room = self.table.room
        player = None if room.to_move is None else room.players[room.to_move]
        return (self.table.deal_number, room.game.move_count) if player and not player.bot else None

    def _run_out(self) -> None:
        if self._turn:
            self._is_overdue = True
            self._announce()

    def _announce(self) -> None:
        table, here = self.table, self._here()
        frame = cache(lambda seat, since: table.frame(seat, since, here))  # watchers share theirs
        for visitor, key in zip(self.visitors, here, strict=True):
            seat = table.seat_of(key)
            own = {"booked": table.booked_by(key), "code": None if seat is None else _code_of(key)}
            visitor.send(frame(seat, visitor.version) | own | {"overdue": self._is_overdue})
            visitor.version = table.room.version


# --- The database

# There is no write-ahead log, so the one file has every game however the server has stopped.
_SCHEMA: Final = """
PRAGMA journal_mode = DELETE;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY, settings TEXT, seats TEXT, deal TEXT, changed REAL);
CREATE TABLE IF NOT EXISTS moves (
    id TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER, move TEXT,
    PRIMARY KEY (id, number));
CREATE TABLE IF NOT EXISTS last_moves (  -- so that the loss of a table's last move is noticed
    id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE, number INTEGER);
COMMIT;
"""


@contextmanager
def open_store(path: str) -> Iterator[Store]:
    """The file names every hand, so only its owner can read it. It is locked while it is open."""
    with ExitStack() as stack:
        try:
            if path not in ("", ":memory:"):  # SQLite's names for no file
                os.close(os.open(path, os.O_CREAT, OWNER_ONLY))
            db = stack.enter_context(closing(sqlite3.connect(path, timeout=1)))
            db.text_factory = bytes  # or one bad byte would raise an error that quotes the row
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            if db.execute("PRAGMA quick_check(1)").fetchone() != (b"ok",):
                raise sqlite3.DatabaseError("it is damaged")
            with suppress(OSError):  # an earlier release left its file open to others
                os.chmod(path, OWNER_ONLY)
            db.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise CardRulesError(
                f"cannot use {clean_text(path)}: {getattr(error, 'strerror', error)}. Stop any "
                f"other server that uses it, or try another --db. If it is damaged, the command "
                f".clone of the program sqlite3 copies the games that are whole"
            ) from None
        yield Store(db)


@attrs.frozen
class Store:
    """Tables in SQLite. Each method has committed by the time it returns."""

    db: sqlite3.Connection

    def save(self, id: str, table: Table, before: Table | None = None) -> None:
        """A move adds one short row. Any other change writes the whole table."""
        with self._writing() as db:
            if before and (move := table.move_since(before)):
                number = table.room.game.move_count
                db.execute("INSERT INTO moves VALUES (?, ?, ?)", (id, number, move))
                db.execute("REPLACE INTO last_moves VALUES (?, ?)", (id, number))
                db.execute("UPDATE tables SET changed = ? WHERE id = ?", (time.time(), id))
            else:
                whole = id, *table.saved(), time.time()
                db.execute("DELETE FROM tables WHERE id = ?", (id,))  # and so its moves
                db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", whole)

    def load(self, id: str) -> Table:
        def rows(query: str) -> list[Any]:
            return self.db.execute(query, (id,)).fetchall()

        (texts,) = rows("SELECT settings, seats, deal FROM tables WHERE id = ?")
        moves = dict(rows("SELECT number, move FROM moves WHERE id = ?"))
        last = [number for (number,) in rows("SELECT number FROM last_moves WHERE id = ?")]
        table = Table.restored([text.decode() for text in texts])
        numbers = range(table.room.game.move_count + 1, max([0, *moves, *last]) + 1)
        if lost := next((number for number in numbers if number not in moves), None):
            raise RecordError(f"it is damaged, and lacks move {lost}")
        return table.played_on(moves[number].decode() for number in numbers)

    def delete(self, id: str) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM tables WHERE id = ?", (id,))

    def idle(self) -> list[tuple[str, float]]:
        """Each table's id and the seconds since it last changed, the longest first."""
        query = "SELECT id, ifnull(? - changed, 0) FROM tables WHERE id NOT NULL ORDER BY changed"
        rows = self.db.execute(query, (time.time(),))
        return [(id.decode(errors="replace"), seconds) for id, seconds in rows]

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self.db:
                yield self.db
        except sqlite3.Error as error:
            logging.error("A change could not be saved, so it was not made: %s", error)
            raise Refused("not_saved", 503) from error
