"""One table on the server: its visitors, their tokens, and its bots."""

import asyncio
import hashlib
import logging
import math
import os
import secrets
import sqlite3
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Final

import attrs

from cardrules.core.errors import CardRulesError, RecordError
from cardrules.decks.saving import OWNER_ONLY
from cardrules.rooms import BotTask, RoomRefusal, refused
from cardrules.web.menu import Menu
from cardrules.web.table import (
    UNDER_WAY,
    Data,
    Refused,
    Saved,
    Table,
    move_between,
    played_on,
    refusal,
    restored,
    saved,
)

# --- Tables in SQLite. Each method has committed by the time it returns. It runs on the event
# loop, so nothing can come between checking a move, saving it and announcing it.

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


class Store:
    """The file names every hand, so only its owner can read it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if path not in ("", ":memory:"):  # SQLite's names for no file
            os.close(os.open(path, os.O_CREAT, OWNER_ONLY))
        self.db = sqlite3.connect(path, timeout=1)
        self.db.text_factory = bytes  # or one bad byte would raise an error that quotes the row
        try:
            self.db.execute("PRAGMA locking_mode = EXCLUSIVE")  # two servers would play two games
            if self.db.execute("PRAGMA quick_check(1)").fetchone() != (b"ok",):
                error = sqlite3.DatabaseError("it is damaged")
                error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
                raise error
            with suppress(OSError):  # an earlier release made it, or the disk has no permissions
                os.chmod(path, OWNER_ONLY)
            self.db.executescript(_SCHEMA)
        except sqlite3.Error:
            self.db.close()
            raise

    def close(self) -> None:
        self.db.close()

    def save(self, id: str, table: Table, before: Table | None = None) -> None:
        """A move adds one short row. Any other change writes the whole table."""
        with self.db:
            if before and (move := move_between(before, table)):
                number = table.room.game.move_count
                self.db.execute("INSERT INTO moves VALUES (?, ?, ?)", (id, number, str(move)))
                self.db.execute("REPLACE INTO last_moves VALUES (?, ?)", (id, number))
                self.db.execute("UPDATE tables SET changed = ? WHERE id = ?", (time.time(), id))
            else:
                whole = id, *saved(table), time.time()
                self.db.execute("DELETE FROM tables WHERE id = ?", (id,))  # and so its moves
                self.db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", whole)

    def load(self, id: str) -> Table:
        def rows(query: str) -> list[Any]:
            return self.db.execute(query, (id,)).fetchall()

        (texts,) = rows("SELECT settings, seats, deal FROM tables WHERE id = ?")
        moves = dict(rows("SELECT number, move FROM moves WHERE id = ?"))
        last = [number for (number,) in rows("SELECT number FROM last_moves WHERE id = ?")]
        table = restored(Saved(*(text.decode() for text in texts)))
        numbers = range(table.room.game.move_count + 1, max([0, *moves, *last]) + 1)
        if lost := next((number for number in numbers if number not in moves), None):
            raise RecordError(f"it is damaged, and lacks move {lost}")
        return played_on(table, [moves[number].decode() for number in numbers])

    def delete(self, id: str) -> None:
        with self.db:
            self.db.execute("DELETE FROM tables WHERE id = ?", (id,))

    def idle(self) -> list[tuple[str, float]]:
        """Each table's id and the seconds since it last changed, the longest first."""
        query = "SELECT id, ifnull(? - changed, 0) FROM tables WHERE id NOT NULL ORDER BY changed"
        rows = self.db.execute(query, (time.time(),))
        return [(id.decode(errors="replace"), seconds) for id, seconds in rows]


# --- One table on the server: its visitors, their tokens, and its bots.

MAX_WATCHERS = 20
MAX_TABS = 4  # for each seat, apart from the watchers, so that a crowd cannot keep a player out
MAX_UNSENT = 100  # frames
MAX_GUESSES, GUESSES_COUNT_FOR = 10, 600  # wrong codes at one table, and seconds


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def code_of(key: str) -> str:
    """The six digits that give a person their seat on another device. No key leaves the server."""
    return f"{int(key_of(f'code {key}'), 16) % 10**6:06}"


@attrs.define(eq=False)
class Visitor:
    """One socket. Frames wait in its outbox, so the table never waits for a slow one.

    Attributes:
        token: That of its seat. A watcher's is new, and is sent to it when it sits down.
    """

    token: str = attrs.field(factory=lambda: secrets.token_urlsafe(32), repr=False)
    outbox: asyncio.Queue[Data] = attrs.field(factory=lambda: asyncio.Queue(MAX_UNSENT))
    too_slow: asyncio.Event = attrs.field(factory=asyncio.Event)

    def send(self, frame: Data) -> None:
        try:
            self.outbox.put_nowait(frame)
        except asyncio.QueueFull:
            self.too_slow.set()


class Host:
    """Every change is saved first, then made in memory, and then announced."""

    def __init__(self, store: Store, menu: Menu, id: str, table: Table) -> None:
        self.store, self.menu, self.id, self.table = store, menu, id, table
        self.visitors: set[Visitor] = set()
        self._changed = asyncio.Event()
        self._wrong_guesses = deque([-math.inf] * MAX_GUESSES, MAX_GUESSES)  # the latest times

    def enter(self, visitor: Visitor, token: str, spares: Sequence[str]) -> None:
        """Let a visitor in: to its tab's seat, or to one of its browser's, or to watch."""
        owned, here = token if self._has_a_place(token) else self._spare(spares), self._here()
        watchers = sum(not self.table.has_a_place(key) for key in here)
        if here.count(self._key(owned)) >= MAX_TABS if owned else watchers >= MAX_WATCHERS:
            raise Refused("crowded")
        seat = self.table.seat_of(self._key(owned)) if owned else None
        if seat is not None:
            self._change(self.table.with_room(self.table.room.come_back(seat)))
        visitor.token = owned or visitor.token
        self.visitors.add(visitor)
        if owned not in (None, token):
            visitor.send({"type": "token", "token": owned})
        visitor.send(self.table.history(seat))
        self._announce(self.table.room.version)

    def leave(self, visitor: Visitor) -> None:
        if visitor in self.visitors:
            self.visitors.remove(visitor)
            self._announce(self.table.room.version)

    def handle(self, visitor: Visitor, message: object) -> None:
        if message == {"type": "ping"}:
            return visitor.send({"type": "pong"})
        before, had_a_place = self.table, self._has_a_place(visitor.token)
        try:
            self._save(self._after(message, self._key(visitor.token)))
        except CardRulesError as error:
            return visitor.send(refusal(error, room=before.room))
        if self._has_a_place(visitor.token) and not had_a_place:
            visitor.send({"type": "token", "token": visitor.token})
        self._announce(before.room.version)

    def _after(self, message: object, key: str) -> Table:
        match message:
            case {"type": "reclaim", "code": str(code)}:
                return self._reclaimed("".join(code.split()), key)
            case {"type": "again"}:
                return self.table.after(
                    message, key, self._here(), self.menu.edited_deck(self.table)
                )
        return self.table.after(message, key, self._here())

    def _reclaimed(self, code: str, key: str) -> Table:
        """Guesses are counted for the table, since a guesser can open any number of sockets."""
        table = self.table
        if table.has_a_place(key):
            raise refused(RoomRefusal.SEATED)
        if (wait := self._wrong_guesses[0] + GUESSES_COUNT_FOR - time.monotonic()) > 0:
            raise Refused("too_many_guesses", minutes=math.ceil(wait / 60))
        owners = [one for one in table.room.keys if isinstance(one, str) and code_of(one) == code]
        if len(owners) != 1:
            self._wrong_guesses.append(time.monotonic())
            raise Refused("wrong_code")
        if owners[0] in self._here():  # so a code that a neighbour has glimpsed is of little use
            raise Refused("still_here")
        table = table.with_room(table.room.come_back(table.room.seat_of(owners[0])))
        return table.with_second_key(key, owners[0])

    async def run_bots(self, threads: Executor, delay: float) -> None:
        """Play the bots' turns for as long as the table stands."""
        while True:
            self._changed.clear()
            if (task := self.table.room.bot_task()) is None:
                await self._changed.wait()
                continue
            try:
                thinking = asyncio.get_running_loop().run_in_executor(threads, task.think)
                pause = asyncio.sleep(delay * self.table.share_of_delay)
                move, _ = await asyncio.gather(thinking, pause)
                if self._still_due(task):
                    self._change(self.table.with_room(self.table.room.play(task.seat, move)))
            except Exception:
                logging.exception("A bot could not move, and will try again")
                await asyncio.sleep(1)

    def _still_due(self, task: BotTask) -> bool:
        """The seat's owner may be back by now, or somebody may have resigned."""
        room = self.table.room
        return room.bot_task() is not None and room.version_before_move() < task.version

    def _spare(self, tokens: Sequence[str]) -> str | None:
        """Of the seats of a browser's other tabs, the one for a new tab.

        That is one whose tab was closed. A seat that is still open elsewhere is shared only once
        the game has begun, since until then the new tab may be meant for another player.
        """
        owned = list(filter(self._has_a_place, tokens))
        closed = [token for token in owned if self._key(token) not in self._here()]
        return next(iter(closed if self.table.room.phase == "waiting" else closed + owned), None)

    def _key(self, token: str) -> str:
        """The key of the person who has this token."""
        return self.table.second_keys.get(key := key_of(token), key)

    def _has_a_place(self, token: str) -> bool:
        return self.table.has_a_place(self._key(token))

    def _here(self) -> list[str]:
        return [self._key(visitor.token) for visitor in self.visitors]

    def _change(self, table: Table) -> None:
        since = self.table.room.version
        self._save(table)
        if table.room.version != since:
            self._announce(since)

    def _save(self, table: Table) -> None:
        if table is self.table:
            return
        try:
            self.store.save(self.id, table, self.table)
        except sqlite3.Error as error:
            logging.error("A change could not be saved, so it was not made: %s", error)
            raise Refused("not_saved") from error
        self.table = table
        self._changed.set()

    def _announce(self, since: int) -> None:
        table, here = self.table, self._here()
        frames = {seat: table.frame(seat, since, here) for seat in set(map(table.seat_of, here))}
        for visitor, key in zip(self.visitors, here, strict=True):
            seat = table.seat_of(key)
            own = {"booked": table.booked_by(key), "code": None if seat is None else code_of(key)}
            visitor.send(frames[seat] | own)


# --- All the tables: opening them, bringing them back after a restart, and making room.

MAX_TABLES = 100
ABANDONED = 3600  # seconds without a move
_WHAT = "was never used", "was finished", "never began its game", "had a game under way"  # by worth


class Lobby:
    def __init__(self, store: Store, menu: Menu, bot_delay: float) -> None:
        self._store, self._menu, self._bot_delay = store, menu, bot_delay
        self._threads = ThreadPoolExecutor(MAX_TABLES)  # no table waits for another's bot
        self._hosts: dict[str, Host] = {}
        self._bots: dict[str, asyncio.Task[None]] = {}

    def restore(self) -> None:
        for id, _ in self._store.idle():
            try:
                self._add(id, self._store.load(id))
            except Exception as error:  # damaged text can be anything
                why = "it is damaged" if not isinstance(error, CardRulesError) else error
                logging.error("Table %s cannot be opened, and stays in the file: %s", id, why)

    def host(self, id: str) -> Host:
        if id not in self._hosts:
            raise Refused("no_table")
        return self._hosts[id]

    def open(self, table: Table) -> str:
        id = secrets.token_urlsafe(9)
        try:
            if len(self._hosts) >= MAX_TABLES:
                self._make_room()
            self._store.save(id, table)
        except sqlite3.Error as error:
            logging.error("A new table could not be saved: %s", error)
            raise Refused("not_saved") from error
        self._add(id, table)
        return id

    def _add(self, id: str, table: Table) -> None:
        host = self._hosts[id] = Host(self._store, self._menu, id, table)
        self._bots[id] = asyncio.create_task(host.run_bots(self._threads, self._bot_delay))

    def _make_room(self) -> None:
        """Of the tables without a visitor, delete the longest idle of those of least worth."""
        hosts = ((self._hosts.get(id), idle) for id, idle in self._store.idle())
        empty = [(host, idle) for host, idle in hosts if host and not host.visitors]
        host, idle = min(empty, key=lambda one: one[0].table.worth, default=(None, 0))
        if host is None or (host.table.worth == UNDER_WAY and idle <= ABANDONED):
            raise Refused("no_room")
        self._store.delete(host.id)
        self._bots.pop(host.id).cancel()
        del self._hosts[host.id]
        told = "Table %s is deleted to make room. It %s, and last changed %d minutes ago"
        logging.warning(told, host.id, _WHAT[host.table.worth], idle // 60)
