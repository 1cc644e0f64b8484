"""One table on the server: its visitors, their tokens, and its bots."""

import asyncio
import hashlib
import logging
import math
import secrets
import sqlite3
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Executor

import attrs

from cardrules.core.errors import CardRulesError
from cardrules.rooms import BotTask
from cardrules.rooms.errors import RoomRefusal, refused
from cardrules.web.menu import Menu
from cardrules.web.refusals import Data, Refused, refusal
from cardrules.web.store import Store
from cardrules.web.table import Table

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
