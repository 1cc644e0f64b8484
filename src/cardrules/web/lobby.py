"""All the tables: opening them, bringing them back after a restart, and making room."""

import asyncio
import logging
import secrets
import sqlite3
from concurrent.futures import ThreadPoolExecutor

from cardrules.web.hosting import Host
from cardrules.web.refusals import Refused
from cardrules.web.store import Store
from cardrules.web.table import Table

MAX_TABLES = 100
ABANDONED = 3600  # seconds without a move


class Lobby:
    def __init__(self, store: Store, bot_delay: float) -> None:
        self._store, self._bot_delay = store, bot_delay
        self._threads = ThreadPoolExecutor(MAX_TABLES)  # no table waits for another's bot
        self._hosts: dict[str, Host] = {}
        self._bots: dict[str, asyncio.Task[None]] = {}

    def restore(self) -> None:
        for id, _ in self._store.idle():
            try:
                self._add(id, self._store.load(id))
            except (ValueError, LookupError, TypeError) as error:
                logging.error("Table %s cannot be opened, and stays in the file: %s", id, error)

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
        host = self._hosts[id] = Host(self._store, id, table)
        self._bots[id] = asyncio.create_task(host.run_bots(self._threads, self._bot_delay))

    def _make_room(self) -> None:
        """Delete the longest idle of the empty tables that are finished or abandoned."""
        for id, idle in self._store.idle():
            host = self._hosts.get(id)
            if host and not host.visitors and (host.table.room.phase == "over" or idle > ABANDONED):
                self._store.delete(id)
                self._bots.pop(id).cancel()
                del self._hosts[id]
                return
        raise Refused("no_room")
