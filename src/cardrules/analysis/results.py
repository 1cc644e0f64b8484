"""What a simulation found."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Final, Protocol

import attrs

_Z: Final = 1.959964  # the normal distribution's two-sided 95% point


class Printer(Protocol):
    """What IPython hands to `_repr_pretty_`."""

    def text(self, text: str) -> None: ...


@attrs.frozen
class Share:
    """A share from 0 to 1, with its 95% confidence interval by Wilson's method.

    Attributes:
        value: The share that was seen. It is 0 if nothing was counted.
        low: The interval's lower end.
        high: The interval's upper end.
    """

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"


def share(count: float, total: int) -> Share:
    return _wilson(count / total, total) if total else Share(0.0, 0.0, 1.0)


def _wilson(value: float, games: float) -> Share:
    centre = (value * games + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(value * (1 - value) * games + _Z**2 / 4) / (games + _Z**2)
    return Share(value, max(0.0, min(value, centre - reach)), min(1.0, max(value, centre + reach)))


def share_by_deal(deals: Mapping[tuple[float, int], int]) -> Share:
    """A share of games that came in deals, given how many deals had each (wins, games).

    Deals are independent, but the games on one deal are not. So the spread between the deals tells
    how many independent games they are worth, and the interval is Wilson's for that many.

    Take 100 deals of two games. If each was won twice or not at all, they are worth 100 games. If
    the wins fell as coins do, they are worth about 200. If most were won just once, the luck of
    the deal has cancelled out, and they are worth more.
    """
    seen = [(wins, games, times) for (wins, games), times in sorted(deals.items()) if games]
    if not seen:
        return share(0, 0)
    count = sum(times for *_, times in seen)
    won = sum(wins * times for wins, _, times in seen)
    played = sum(games * times for _, games, times in seen)
    # A few deals that happen to agree prove little, so the spread is taken with about two more that
    # were all won and two that were all lost, as Wilson's centre is.
    size, more = played / count, _Z**2 / 2
    padded = [*seen, (size, size, more), (0, size, more)]
    centre = (won + more * size) / (played + 2 * more * size)
    squares = sum(((wins - centre * games) / size) ** 2 * times for wins, games, times in padded)
    worth = count * centre * (1 - centre) / (squares / (count + 2 * more))
    return _wilson(won / played, worth)


@attrs.frozen(kw_only=True)
class Results:
    """What `simulate` found. Print it for a table, or use `attrs.asdict` for plain data.

    A game that was cut off counts in `games` and `unfinished`, and nowhere else.

    Attributes:
        bots: The bots' names, in the order given.
        seed: The seed that gives these results again.
        games: How many games were played.
        unfinished: How many of them were cut off at `max_moves`.
        max_moves: The limit on a game's moves.
        wins: Each bot's wins. A shared win is split evenly.
        seat_wins: The same for each seat.
        lengths: How long the finished games were, as ascending pairs of (moves, games).
    """

    bots: tuple[str, ...]
    seed: int
    games: int
    unfinished: int
    max_moves: int
    wins: tuple[float, ...]
    seat_wins: tuple[float, ...]
    lengths: tuple[tuple[int, int], ...] = attrs.field(repr=False)

    @property
    def finished(self) -> int:
        """How many games came to an end."""
        return self.games - self.unfinished

    @property
    def shares(self) -> tuple[Share, ...]:
        """Each bot's share of the finished games."""
        return tuple(share(wins, self.finished) for wins in self.wins)

    @property
    def seat_shares(self) -> tuple[Share, ...]:
        """Each seat's share of the finished games."""
        return tuple(share(wins, self.finished) for wins in self.seat_wins)

    @property
    def mean_length(self) -> float | None:
        """The mean number of moves in a finished game, or `None` if none finished."""
        moves = sum(length * games for length, games in self.lengths)
        return moves / self.finished if self.finished else None

    @property
    def median_length(self) -> int | None:
        """The number of moves within which half of the finished games ended, or `None`."""
        so_far = list(accumulate(games for _, games in self.lengths))
        return self.lengths[bisect_left(so_far, self.finished / 2)][0] if so_far else None

    def __str__(self) -> str:
        games = f"{self.games:,} game{'' if self.games == 1 else 's'} with seed {self.seed}"
        if self.unfinished:
            games += f", of which {self.unfinished:,} did not end within {self.max_moves:,} moves"
        if not self.finished:
            return f"{games}."
        seats = [f"seat {seat}" for seat in range(len(self.seat_wins))]
        width = max(map(len, (*self.bots, *seats)))
        return "\n".join(
            [
                f"{games}.",
                "",
                f"{'':<{width}}  {'wins':>9}  {'share':>6}  95% interval",
                *_rows(self.bots, self.wins, self.shares, width),
                "",
                *_rows(seats, self.seat_wins, self.seat_shares, width),
                "",
                f"Moves in a game: median {self.median_length:,}, mean {self.mean_length:,.1f}, "
                f"from {self.lengths[0][0]:,} to {self.lengths[-1][0]:,}.",
            ]
        )

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(str(self))


def _rows(
    names: Sequence[str], wins: Sequence[float], shares: Sequence[Share], width: int
) -> list[str]:
    return [
        f"{name:<{width}}  {won:>9,.1f}  {part.value:>6.1%}  {part.low:.1%} to {part.high:.1%}"
        for name, won, part in zip(names, wins, shares, strict=True)
    ]
