"""One table on the server: its visitors, their tokens, and its bots."""

import asyncio
import hashlib
import logging
import secrets
import sqlite3
from collections.abc import Sequence
from concurrent.futures import Executor

import attrs

from cardrules.core.errors import CardRulesError
from cardrules.rooms import BotTask
from cardrules.web.refusals import Data, Refused, refusal
from cardrules.web.store import Store
from cardrules.web.table import Table

MAX_WATCHERS = 20
MAX_TABS = 4  # for each seat, apart from the watchers, so that a crowd cannot keep a player out
MAX_UNSENT = 100  # frames


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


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

    def __init__(self, store: Store, id: str, table: Table) -> None:
        self.store, self.id, self.table = store, id, table
        self.visitors: set[Visitor] = set()
        self._changed = asyncio.Event()

    def enter(self, visitor: Visitor, token: str, spares: Sequence[str]) -> None:
        """Let a visitor in: to its tab's seat, or to one of its browser's, or to watch."""
        owned = token if self._seat(token) is not None else self._spare(spares)
        seat = None if owned is None else self._seat(owned)
        if self._here().count(seat) >= (MAX_WATCHERS if seat is None else MAX_TABS):
            raise Refused("crowded")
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
        before = self.table
        try:
            self._save(before.after(message, key_of(visitor.token), self._here()))
        except CardRulesError as error:
            return visitor.send(refusal(error, room=before.room))
        if before.seat_of(key_of(visitor.token)) is None and self._seat(visitor.token) is not None:
            visitor.send({"type": "token", "token": visitor.token})
        self._announce(before.room.version)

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
        owned = [token for token in tokens if self._seat(token) is not None]
        closed = [token for token in owned if self._seat(token) not in self._here()]
        return next(iter(closed if self.table.room.phase == "waiting" else closed + owned), None)

    def _seat(self, token: str) -> int | None:
        return self.table.seat_of(key_of(token))

    def _here(self) -> list[int | None]:
        return [self._seat(visitor.token) for visitor in self.visitors]

    def _change(self, table: Table) -> None:
        since = self.table.room.version
        self._save(table)
        if table.room.version != since:
            self._announce(since)

    def _save(self, table: Table) -> None:
        if table.room.version == self.table.room.version:
            return
        try:
            self.store.save(self.id, table, self.table)
        except sqlite3.Error as error:
            logging.error("A change could not be saved, so it was not made: %s", error)
            raise Refused("not_saved") from error
        self.table = table
        self._changed.set()

    def _announce(self, since: int) -> None:
        here = self._here()
        frames = {seat: self.table.frame(seat, since, here) for seat in set(here)}
        for visitor, seat in zip(self.visitors, here, strict=True):
            visitor.send(frames[seat])
