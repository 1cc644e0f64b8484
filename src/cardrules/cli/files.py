"""Reading a saved game, and writing a file so that nothing is lost."""

import os
import re
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Final, TypeVar

import cardrules
from cardrules import CardRulesError, Game, RecordError
from cardrules.cli.messages import mistake
from cardrules.decks.saving import write_in_one_step

T = TypeVar("T")

_MOST_READ: Final = 2**27  # more than `loads` accepts, so it is `loads` that refuses


class SaveFile:
    """The file of one game. It is never written over anything but what we last saw there."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._seen: bytes | None = None

    def is_at(self, path: str) -> bool:
        theirs, ours = os.path.realpath(path), os.path.realpath(self.path)
        with suppress(OSError):  # on a disk that ignores case, Game.json is game.json
            return theirs.casefold() == ours.casefold() and os.path.samefile(theirs, ours)
        return theirs == ours

    def load(self) -> Game:
        return self.read(cardrules.loads, "play")

    def save(self, game: Game) -> None:
        self.write(cardrules.dumps(game))

    def read(self, loads: Callable[[bytes], T], command: str) -> T:
        try:
            self._seen = _read(self.path)
            return loads(self._seen)
        except OSError as error:
            raise mistake(
                RecordError, "unreadable", path=self.path, why=error.strerror, command=command
            ) from None
        except RecordError as error:
            if b"{" not in (self._seen or b"")[:100]:
                raise mistake(RecordError, "not_a_game", path=self.path, command=command) from None
            raise mistake(RecordError, "damaged", path=self.path, why=str(error)) from None

    def write(self, text: str) -> None:
        self.check_free()
        replace(self.path, text.encode(), private=True)
        self._seen = text.encode()

    def check_free(self) -> None:
        if os.path.exists(self.path) and not self._is_ours():
            raise mistake(
                CardRulesError, "exists" if self._seen is None else "changed", path=self.path
            )

    def _is_ours(self) -> bool:
        with suppress(OSError):
            return os.path.isfile(self.path) and _read(self.path) == self._seen
        return False


def shell_quoted(text: str, *, always: bool = False) -> str:
    """A path or a flag's value as it must be typed in this system's shell."""
    if sys.platform == "win32":  # cmd.exe knows only double quotes
        plain = re.fullmatch(r"[\w.:/\\-]+", text) and not always
        return text if plain else '"' + text.replace('"', '""') + '"'
    if shlex.quote(text) == text and not always:
        return text
    return "'" + text.replace("'", "'\\''") + "'"


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(_MOST_READ)


def replace(path: str, content: bytes, *, private: bool = False) -> None:
    try:
        write_in_one_step(path, content, private=private)
    except OSError as error:
        raise mistake(CardRulesError, "unwritable", path=path, why=error.strerror) from error
