"""The table of a tournament, as data, as text and in a notebook."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from cardrules.analysis.results import Printer
from cardrules.core import checks
from cardrules.core.text import clean_text


class Standing(NamedTuple):
    """One bot's row in the table of a tournament.

    Attributes:
        bot: Its name.
        games: How many games it took part in.
        wins: How many it won, from any of its seats. A shared win is split evenly among the seats.
        share: Its wins as a share of its finished games, from 0 to 1. It is 0 if none finished.
        low: The lower end of the share's 95% confidence interval.
        high: The upper end.
        unfinished: How many of its games were cut off.
        forfeits: How many it lost by raising an error or returning an illegal move.
    """

    bot: str
    games: int
    wins: float
    share: float
    low: float
    high: float
    unfinished: int
    forfeits: int


class Forfeit(NamedTuple):
    """A game that a bot lost by raising an error or returning an illegal move.

    Attributes:
        bot: The bot's name.
        seed: The seed for both `deal` and `play_out` that plays the game again.
        seating: The name of the bot in each seat.
        message: What went wrong at which move, and the call that plays the game again.
    """

    bot: str
    seed: int
    seating: tuple[str, ...]
    message: str


@attrs.frozen(kw_only=True)
class Standings:
    """What `tournament` found. Print it, show it in a notebook, or give it to `pandas.DataFrame`.

    `table["mine"]` is one bot's row, and a loop over the table gives each row.

    Attributes:
        rows: A row for each bot, with the highest share first.
        seed: The seed that gives this table again.
        deals: How many deals were played.
        games: How many games were played on them.
        unfinished: How many of those were cut off at `max_moves`.
        max_moves: The limit on a game's moves.
        forfeits: Each game in which a bot failed, in the order of play.
    """

    rows: tuple[Standing, ...]
    seed: int
    deals: int
    games: int
    unfinished: int
    max_moves: int
    forfeits: tuple[Forfeit, ...] = attrs.field(repr=False)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self.rows)

    def __contains__(self, bot: object) -> bool:
        return any(bot in (row, row.bot) for row in self.rows)

    def __getitem__(self, bot: str) -> Standing:
        for row in self.rows:
            if row.bot == bot:
                return row
        names = checks.listing(row.bot for row in self.rows)
        raise KeyError(f"there is no bot {checks.quote(bot)}: the bots are {names}")

    def __str__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        table = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])])
            for name, *numbers in cells
        ]
        return "\n".join([self._heading(), "", *table, "", *self._remarks()])

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from cardrules.present.cards.lettering import markup
        from cardrules.present.notebook import html_output, html_row

        header, *rows = self._cells()
        body = "".join(html_row("td", row) for row in rows)
        return html_output(
            f"<p>{markup(self._heading())}</p>",
            f"<table>{html_row('th', header)}{body}</table>",
            *[f"<p>{markup(remark)}</p>" for remark in self._remarks()],
        )

    def _heading(self) -> str:
        deals = f"{self.deals:,} deal{'' if self.deals == 1 else 's'}"
        return f"{self.games:,} games on {deals} with seed {self.seed}."

    def _cells(self) -> list[list[str]]:
        """The header and the rows. A column that would be all 0 is left out."""
        rare = [column for column in ("unfinished", "forfeits") if getattr(self, column)]
        cells = [["bot", "games", "wins", "share", "95% interval", *rare]]
        for row in self.rows:
            share = f"{row.share:.1%}" if row.games > row.unfinished else "-"
            wins = [f"{row.wins:,.1f}", share, f"{row.low:.1%} to {row.high:.1%}"]
            mishaps = [f"{getattr(row, column):,}" for column in rare]
            cells.append([clean_text(row.bot), f"{row.games:,}", *wins, *mishaps])
        return cells

    def _remarks(self) -> list[str]:
        remarks = [self._verdict()]
        if self.unfinished:
            remarks.append(
                f"{self.unfinished:,} of the games did not end within {self.max_moves:,} moves. "
                f"The shares leave them out."
            )
        for row in self.rows:
            if first := next((one for one in self.forfeits if one.bot == row.bot), None):
                problem, _, replay = first.message.rpartition("\n")
                lost = f"{row.bot} forfeited {row.forfeits:,} of its games."
                remarks += [f"{lost} The first time, {problem}", replay]
        return [clean_text(remark) for remark in remarks]

    def _verdict(self) -> str:
        if self.unfinished == self.games:
            return "No game finished, so no bot is ahead."
        best, *others = self.rows
        close = [row.bot for row in others if row.high >= best.low]
        if close:
            return f"Too close to call: the interval of {best.bot} meets that of {close[0]}."
        where = " in the finished games" if self.unfinished else ""
        return f"{best.bot} is ahead{where}: its interval lies above every other."
