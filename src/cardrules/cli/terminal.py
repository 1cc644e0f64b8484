"""The screen and the keyboard. All text goes out through `Terminal`, which cleans it."""

import io
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Final, NamedTuple, TextIO

from cardrules.core.text import columns, latin
from cardrules.present import clean_text

BOLD, DIM, GREEN, YELLOW = "1", "2", "32", "33"

_LONGEST_ANSWER: Final = 1_000  # enough for a hand that is typed by its names
_BAR: Final = 30
_RAISED: Final = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")


class Styled(NamedTuple):
    text: str
    style: str


class Terminal:
    """An output stream, and what it is able to show."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or io.StringIO()
        self._encoding = self._stream.encoding or "utf-8"
        self._last_written = ""
        self.live = self._stream.isatty()
        old_console = sys.platform == "win32" and "WT_SESSION" not in os.environ
        self.obeys_codes = self.live and os.environ.get("TERM") != "dumb" and not old_console
        self._coloured = self.obeys_codes and not os.environ.get("NO_COLOR")

    @property
    def width(self) -> int:
        return max(30, shutil.get_terminal_size().columns) if self.live else 100

    def shown(self, text: str) -> str:
        """Text as it will reach the screen."""
        return _spelt_for(self._encoding, clean_text(text))

    def measure(self, text: str) -> int:
        """How many columns some text takes."""
        return columns(self.shown(text))

    def fit(self, text: str, width: int, *, right: bool = False) -> str:
        """Text padded or cut to a number of columns."""
        text = self.shown(text)
        if self.measure(text) > width:
            text = text[:width]
            while text and self.measure(text) >= width:
                text = text[:-1]
            text += "…"
        gap = " " * (width - self.measure(text))
        return gap + text if right else text + gap

    def say(self, *parts: str | Styled, end: str = "\n") -> None:
        line = "".join(map(self._painted, parts))
        self._write((line.rstrip(" ") if end == "\n" else line) + end)

    def tell(self, sentences: str, style: str = "") -> None:
        """A paragraph, wrapped between words if a person is reading it."""
        text = self.shown(sentences)
        for line in textwrap.wrap(text, self.width - 1) if self.live else [text]:
            self.say(Styled(line, style))

    def gap(self) -> None:
        """A blank line, unless the last line was one."""
        if self._last_written != "\n":
            self.say()

    def lines(self, text: str) -> None:
        for line in text.rstrip("\n").split("\n"):
            self.say(line)

    def table(
        self,
        rows: Sequence[Sequence[str]],
        *,
        right: Collection[int] = (),
        styles: Sequence[str] = (),
    ) -> None:
        """Rows in columns. Those in `right` hold numbers, and are never cut short."""
        widths = [max(map(self.measure, column)) for column in zip(*rows, strict=True)]
        widths = [w if n in right else min(w, 40) for n, w in enumerate(widths)]
        for place, (*cells, last) in enumerate(rows):
            fitted = [self.fit(cell, widths[n], right=n in right) for n, cell in enumerate(cells)]
            fitted.append(self.fit(last, widths[-1], right=True) if len(cells) in right else last)
            self.say("  ", Styled("  ".join(fitted).rstrip(), styles[place] if styles else ""))

    def json(self, data: object) -> None:
        self._write(json.dumps(data, indent=2) + "\n")  # ASCII, with every control code escaped

    def ask(self, prompt: str) -> str:
        """A line from the keyboard. It raises `EOFError` at the end of input."""
        if sys.stdin is None:
            raise EOFError
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
            with suppress(io.UnsupportedOperation):  # something has been read already
                sys.stdin.reconfigure(errors="replace")
        self.say(Styled(f"{prompt} ", BOLD), end="")
        try:
            if not (line := sys.stdin.readline()):
                raise EOFError
        except (EOFError, KeyboardInterrupt):
            self.say()  # Ctrl-D and Ctrl-C leave the cursor after the prompt
            raise
        answer = clean_text(line[:_LONGEST_ANSWER]).strip()
        if not (self.live and sys.stdin.isatty()):
            self.say(answer)
        return answer

    def forget_keys(self) -> None:
        """Drop what was typed ahead, so that a spare Enter answers no question."""
        if sys.stdin is None or not sys.stdin.isatty():
            return
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            with suppress(termios.error):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def erase(self) -> None:
        """Empty the screen and the scrollback, or else push the text out of sight."""
        if self.obeys_codes:
            self._write("\x1b[H\x1b[2J\x1b[3J")  # the scrollback last: some move the screen into it
        else:
            self._write("\n" * (shutil.get_terminal_size().lines if self.live else 1))

    def _painted(self, part: str | Styled) -> str:
        text, style = (part, "") if isinstance(part, str) else part
        text = self.shown(text)
        return f"\x1b[{style}m{text}\x1b[0m" if style and self._coloured else text

    def _write(self, text: str) -> None:
        self._stream.write(text)
        self._stream.flush()
        self._last_written = text


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """A function of the games done and the games in all, which draws on standard error."""
    screen = Terminal(sys.stderr)

    def draw(text: str) -> None:
        if screen.live:
            screen.say(screen.fit(text, screen.width - 1), end="\r")

    def advance(done: int, total: int) -> None:
        draw(f"{'█' * (_BAR * done // total):░<{_BAR}} {done:,} of {total:,} games")

    try:
        draw("░" * _BAR)
        yield advance
    finally:
        draw("")


def _spelt_for(encoding: str, text: str) -> str:
    """Text with a stand-in for each character that the encoding lacks."""

    def fits(part: str) -> bool:
        return part.encode(encoding, "ignore").decode(encoding) == part

    def power(run: re.Match[str]) -> str:  # without the caret, 10²⁷ would read as 1027
        return run[0] if fits(run[0]) else f"^{latin(run[0])}"

    if fits(text):
        return text
    text = "".join(c if fits(c) else latin(c) for c in _RAISED.sub(power, text))
    return text.encode(encoding, "replace").decode(encoding)
