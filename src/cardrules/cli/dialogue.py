"""What `play` and `advise` share: a dialogue in one language, which is saved as it goes."""

import os
import re
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from typing import Final, TypeVar

import attrs

from cardrules import CardRulesError, RecordError
from cardrules.cli import flags
from cardrules.cli.flags import UsageError, mistake
from cardrules.cli.terminal import YELLOW, Terminal
from cardrules.core.text import folded
from cardrules.present import describe, phrase
from cardrules.present.words.reading import typed_words

T = TypeVar("T")

_MOST_READ: Final = 2**27  # more than `loads` accepts, so it is `loads` that refuses


@attrs.define
class Dialogue:
    """The screen, the language and the file of one run of a command."""

    out: Terminal
    command: str
    table: str  # where the language files have this command's messages
    load: Sequence[str]  # the files of `--load`, which going on needs again
    lang: str = "en"
    file: "SaveFile | None" = None
    problem: CardRulesError | None = None  # why the last save failed, if it did

    def words(self, key: str, count: int | None = None, /, **fields: object) -> str:
        """A message. A key that names no table is in the command's own."""
        key = key if "." in key else f"{self.table}.{key}"
        return phrase(key, count, lang=self.lang, **fields)

    def tell(self, key: str, style: str = "", /, **fields: object) -> None:
        self.out.tell(self.words(key, **fields), style)

    def means(self, text: str, key: str) -> bool:
        return folded(text) in typed_words(key, self.lang)

    def ask(self, question: str) -> str:
        """An answer. It raises `EOFError` at "quit", as it does at the end of input."""
        if self.means(answer := self.out.ask(question), "quit"):
            raise EOFError
        return answer

    def resume(self, args: Namespace, loads: Callable[[bytes], T]) -> T:
        """Read the file of `--resume`, which settles the deck, the players and the rules."""
        if given := flags.given(args, "deck", "players", "first", *flags.DECK_OPTIONS):
            raise mistake(UsageError, "settled", flag=given[0])
        self.file = SaveFile(args.resume)
        return self.file.read(loads, self.command)

    def file_at(self, path: str) -> "SaveFile":
        """The file that is in use, if the path names it, or else a new one."""
        return self.file if self.file and flags.same_file(path, self.file.path) else SaveFile(path)

    def save_as(self, typed: str, text: str, stem: str = "game") -> None:
        """Obey `save FILE`. With no name, use the present file, or a free one: `game-1.json`."""
        free = (it for n in count(1) if not os.path.lexists(it := f"{stem}-{n}.json"))
        path = os.path.expanduser(typed.strip(" \"'"))
        file = self.file_at(path) if path else self.file or SaveFile(next(free))
        try:
            if file is not self.file and os.path.lexists(path):
                raise mistake(CardRulesError, "taken", path=path)
            file.write(text)
            self.file, self.problem = file, None
            self.tell("saving", file=file.path)
        except CardRulesError as error:
            self.tell("not_saved", YELLOW, problem=describe(error, lang=self.lang))

    def keep(self, text: str) -> None:
        """Save, if there is a file. A failure ends nothing, since a later try may succeed."""
        try:
            if self.file:
                self.file.write(text)
            self.problem = None
        except CardRulesError as error:
            self.problem = error
            self.tell("not_saved", YELLOW, problem=describe(error, lang=self.lang))

    @contextmanager
    def until_stopped(self, can_go_on: Callable[[], bool] = lambda: True) -> Iterator[None]:
        """However the block ends, tell how to go on from the file."""
        try:
            with suppress(EOFError):
                yield
        finally:
            if self.file and not self.problem and can_go_on():
                command = f"cardrules {self.command} --resume {flags.shell_quoted(self.file.path)}"
                command += "".join(f" --load {flags.shell_quoted(file)}" for file in self.load)
                self.out.gap()
                self.out.say(self.words("saved", command=command))
        if self.problem:
            raise self.problem


@attrs.define
class SaveFile:
    """The file of a game or of notes. It never replaces anything but what it last saw there."""

    path: str
    _seen: bytes | None = None

    def read(self, loads: Callable[[bytes], T], command: str) -> T:
        flags.check_kind(self.path, "notes" if command == "advise" else "game")
        try:
            self._seen = self._content()
            return loads(self._seen)
        except OSError as error:
            key, why = "unreadable", error.strerror
        except RecordError as error:
            looks_like_json = re.match(rb"\W*\{", self._seen or b"")
            key, why = ("damaged" if looks_like_json else "not_a_game"), str(error)
        raise mistake(RecordError, key, path=self.path, why=why, command=command)

    def write(self, text: str) -> None:
        self.check_free()
        flags.write(self.path, text.encode(), private=True)
        self._seen = text.encode()

    def check_free(self) -> None:
        with suppress(OSError):
            if os.path.isfile(self.path) and self._content() == self._seen:
                return
        if os.path.exists(self.path):
            key = "exists" if self._seen is None else "changed"
            raise mistake(CardRulesError, key, path=self.path)

    def _content(self) -> bytes:
        with open(self.path, "rb") as file:
            return file.read(_MOST_READ)
