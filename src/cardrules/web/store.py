"""Tables in SQLite. Each method has committed by the time it returns.

It runs on the event loop, so nothing can come between checking a move, saving it and announcing it.
"""

import os
import sqlite3
import time
from contextlib import suppress
from typing import Any, Final

from cardrules.core.errors import RecordError
from cardrules.core.files import OWNER_ONLY
from cardrules.web import saving
from cardrules.web.table import Table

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
            if before and (move := saving.move_between(before, table)):
                number = table.room.game.move_count
                self.db.execute("INSERT INTO moves VALUES (?, ?, ?)", (id, number, str(move)))
                self.db.execute("REPLACE INTO last_moves VALUES (?, ?)", (id, number))
                self.db.execute("UPDATE tables SET changed = ? WHERE id = ?", (time.time(), id))
            else:
                whole = id, *saving.saved(table), time.time()
                self.db.execute("DELETE FROM tables WHERE id = ?", (id,))  # and so its moves
                self.db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", whole)

    def load(self, id: str) -> Table:
        def rows(query: str) -> list[Any]:
            return self.db.execute(query, (id,)).fetchall()

        (texts,) = rows("SELECT settings, seats, deal FROM tables WHERE id = ?")
        moves = dict(rows("SELECT number, move FROM moves WHERE id = ?"))
        last = [number for (number,) in rows("SELECT number FROM last_moves WHERE id = ?")]
        table = saving.restored(saving.Saved(*(text.decode() for text in texts)))
        numbers = range(table.room.game.move_count + 1, max([0, *moves, *last]) + 1)
        if lost := next((number for number in numbers if number not in moves), None):
            raise RecordError(f"it is damaged, and lacks move {lost}")
        return saving.played_on(table, [moves[number].decode() for number in numbers])

    def delete(self, id: str) -> None:
        with self.db:
            self.db.execute("DELETE FROM tables WHERE id = ?", (id,))

    def idle(self) -> list[tuple[str, float]]:
        """Each table's id and the seconds since it last changed, the longest first."""
        query = "SELECT id, ifnull(? - changed, 0) FROM tables WHERE id NOT NULL ORDER BY changed"
        rows = self.db.execute(query, (time.time(),))
        return [(id.decode(errors="replace"), seconds) for id, seconds in rows]
