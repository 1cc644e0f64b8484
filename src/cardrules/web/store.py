"""Tables in SQLite. Each method has committed by the time it returns.

It runs on the event loop, so nothing can come between checking a move, saving it and announcing it.
"""

import sqlite3
import time
from typing import Final

from cardrules.web import saving
from cardrules.web.table import Table

_SCHEMA: Final = """
PRAGMA locking_mode = EXCLUSIVE;  -- a second server on this file would play different games
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY, settings TEXT, seats TEXT, deal TEXT, changed REAL);
CREATE TABLE IF NOT EXISTS moves (
    id TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER, move TEXT,
    PRIMARY KEY (id, number));
"""


class Store:
    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path, timeout=1)
        try:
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
                row = id, table.room.game.move_count, str(move)
                self.db.execute("INSERT INTO moves VALUES (?, ?, ?)", row)
                self.db.execute("UPDATE tables SET changed = ? WHERE id = ?", (time.time(), id))
            else:
                whole = id, *saving.saved(table), time.time()
                self.db.execute("DELETE FROM tables WHERE id = ?", (id,))  # and so its moves
                self.db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", whole)

    def load(self, id: str) -> Table:
        texts = self.db.execute("SELECT settings, seats, deal FROM tables WHERE id = ?", (id,))
        moves = self.db.execute("SELECT move FROM moves WHERE id = ? ORDER BY number", (id,))
        return saving.restored(saving.Saved(*texts.fetchone()), [move for (move,) in moves])

    def delete(self, id: str) -> None:
        with self.db:
            self.db.execute("DELETE FROM tables WHERE id = ?", (id,))

    def idle(self) -> list[tuple[str, float]]:
        """Each table's id and the seconds since it last changed, the longest first."""
        query = "SELECT id, ? - changed FROM tables ORDER BY changed"
        return self.db.execute(query, (time.time(),)).fetchall()
