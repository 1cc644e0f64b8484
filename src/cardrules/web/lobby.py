"""All the tables: opening them, bringing them back after a restart, and making room."""

import asyncio
import logging
import secrets
import sqlite3
from concurrent.futures import ThreadPoolExecutor

from cardrules.core.errors import CardRulesError
from cardrules.web.hosting import Host
from cardrules.web.menu import Menu
from cardrules.web.refusals import Refused
from cardrules.web.store import Store
from cardrules.web.table import UNDER_WAY, Table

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
