"""Playing many games, in this process or on an executor."""

from __future__ import annotations

import math
import os
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from fractions import Fraction
from itertools import accumulate
from pickle import PicklingError
from random import Random
from typing import Final, NamedTuple, Protocol, TypeAlias, TypeVar, cast

import attrs

from cardrules.bots import (
    MAX_MOVES,
    Bot,
    BotError,
    StateOf,
    Turn,
    check_bot,
    checked_seed,
    derived_seed,
    name_of,
    play_out,
    play_until_failure,
)
from cardrules.core import checks
from cardrules.core.dealing import shuffled
from cardrules.core.errors import CardRulesError, SetupError
from cardrules.core.game import Game
from cardrules.core.protocols import Move, State, View
from cardrules.core.text import clean_text

# --- What a simulation found.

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


# --- Playing many games, in this process or on an executor.

T = TypeVar("T")
V = TypeVar("V", bound=View, covariant=True)

Progress: TypeAlias = Callable[[int, int], object]

_LARGEST_BATCH: Final = 100
_BATCHES: Final = 64  # a small run is still cut up, so that every worker gets a part


class Deal(Protocol[V]):
    def __call__(self, *, seed: int) -> StateOf[State, V]: ...


@attrs.define
class Tally:
    """Whole numbers only, so that the sum does not depend on how the games were batched."""

    games: int = 0
    wins: Counter[tuple[int, int, int]] = attrs.Factory(Counter)  # by bot, seat, and winners
    lengths: Counter[int] = attrs.Factory(Counter)
    observed: Counter[str] = attrs.Factory(Counter)

    def add(self, other: Tally) -> None:
        self.games += other.games
        self.wins.update(other.wins)
        self.lengths.update(other.lengths)
        self.observed.update(other.observed)


@attrs.frozen
class Match:
    """All that a worker needs to play any game of a simulation, by the game's number."""

    deal: Deal[View]
    bots: tuple[Bot[View], ...]
    seed: int
    max_moves: int
    observe: Callable[[Game[State]], Counter[str]] | None = None

    def play(self, numbers: range) -> Tally:
        tally, players = Tally(len(numbers)), len(self.bots)
        for number in numbers:
            seating = [(seat - number) % players for seat in range(players)]
            game = self._play_one(derived_seed(self.seed, f"game {number}"), seating)
            if outcome := game.state.outcome:
                tally.wins.update((seating[s], s, len(outcome.winners)) for s in outcome.winners)
                tally.lengths[game.move_count] += 1
            if self.observe:
                tally.observed.update(self.observe(game))
        return tally

    def _play_one(self, seed: int, seating: list[int]) -> Game[State]:
        seated = [self.bots[place] for place in seating]
        try:
            return play_out(dealt(self.deal, seed), seated, seed=seed, max_moves=self.max_moves)
        except BotError as error:
            error.args = (with_replay(error, seated),)
            raise

    def results(self, tally: Tally) -> Results:
        by_bot, by_seat = [Fraction()] * len(self.bots), [Fraction()] * len(self.bots)
        for (bot, seat, winners), games in tally.wins.items():
            by_bot[bot] += Fraction(games, winners)
            by_seat[seat] += Fraction(games, winners)
        return Results(
            bots=tuple(map(name_of, self.bots)),
            seed=self.seed,
            games=tally.games,
            unfinished=tally.games - tally.lengths.total(),
            max_moves=self.max_moves,
            wins=tuple(map(float, by_bot)),
            seat_wins=tuple(map(float, by_seat)),
            lengths=tuple(sorted(tally.lengths.items())),
        )


def simulate(
    deal: Deal[V],
    bots: Iterable[Bot[V]],
    *,
    games: int = 1_000,
    seed: int | None = None,
    max_moves: int = MAX_MOVES,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Results:
    """Let bots play many games, and move them one seat on after each.

    The results for a seed are the same on any executor, as long as each bot depends on its turn
    alone. Memory does not grow with the number of games.

    Args:
        deal: Called with `seed=` for each game, such as `partial(trumps.deal, deck, players=2)`.
        bots: One bot for each seat.
        games: How many games to play.
        seed: The same seed gives the same results. `None` picks one, which the results name.
        max_moves: A game is cut off after so many moves, and reported as unfinished.
        executor: Any `concurrent.futures.Executor`. For a process pool, `deal` and the bots must
            be picklable: functions at the top of a module, or `partial`s of those.
        progress: Called in this process with the games done and the games in all, after each batch.

    Raises:
        BotError: A bot failed. The message says how to play that game again.
        SetupError: The arguments do not make a game, or `deal` raised.
    """
    check_deal(deal)
    seated = cast("tuple[Bot[View], ...]", checks.sequence(bots, "bots"))
    for place, bot in enumerate(seated):
        check_bot(bot, f"bots[{place}]")
    match = Match(deal, seated, checked_seed(seed), checks.integer(max_moves, "max_moves", 1))
    games = checks.integer(games, "games", 1)
    return match.results(run(match, games, executor, check_progress(progress)))


def check_deal(deal: object) -> None:
    if not callable(deal):
        raise SetupError(
            f"deal must be a function that takes seed=, such as partial(trumps.deal, deck, "
            f"players=2), not a {type(deal).__name__!r} object"
        )


def dealt(deal: Deal[View], seed: int) -> StateOf[State, View]:
    """The deal for a seed, or an error that names the seed."""
    try:
        return deal(seed=seed)
    except CardRulesError as error:
        error.add_note(f"It came from deal(seed={seed}).")
        raise
    except Exception as error:  # a StopIteration let through would end the run in silence
        raise SetupError(
            f"deal(seed={seed}) raised {error!r}: deal must give a state for any seed=, as "
            f"partial(trumps.deal, deck, players=2) does"
        ) from error


def with_replay(error: BotError, seated: Iterable[Bot[View]]) -> str:
    """The error's message, and the call that plays its game again."""
    names, seed = ", ".join(map(name_of, seated)), f"seed={error.seed}"
    limit = f", max_moves={error.move_number}" if error.move_number > MAX_MOVES else ""
    return f"{error}\nTo see it again: play_out(deal({seed}), [{names}], {seed}{limit})"


def check_progress(progress: Progress | None) -> Progress:
    """The callback, or one that does nothing."""
    if progress is not None and not callable(progress):
        raise SetupError(
            f"progress must be a function of (done, total), not {checks.quote(progress)}"
        )
    return (lambda done, total: None) if progress is None else progress


def run(match: Match, games: int, executor: Executor | None, progress: Progress) -> Tally:
    """Play a match's games in batches, and add them up."""
    total = Tally()
    with closing(in_batches(match.play, games, executor)) as tallies:
        for tally in tallies:
            total.add(tally)
            progress(total.games, games)
    return total


def in_batches(
    play: Callable[[range], T], count: int, executor: Executor | None
) -> Generator[T, None, None]:
    """What `play` gives for each batch of the numbers below `count`, in order.

    Only some batches wait at a time, where `executor.map` would send them all out at once.
    Closing the generator cancels those.
    """
    if executor is not None and not isinstance(executor, Executor):
        raise SetupError(
            f"executor must be a concurrent.futures.Executor, such as ProcessPoolExecutor() or "
            f"Dask's client.get_executor(), not {checks.quote(executor)}"
        )
    size = min(max(1, count // _BATCHES), _LARGEST_BATCH)
    batches = (range(first, min(first + size, count)) for first in range(0, count, size))
    if executor is None:
        yield from map(play, batches)
        return
    most_waiting = max(_BATCHES, 4 * (os.cpu_count() or 1))
    waiting: deque[Future[T]] = deque()
    try:
        for batch in batches:
            waiting.append(executor.submit(play, batch))
            if len(waiting) >= most_waiting:
                yield _result(waiting.popleft())
        while waiting:
            yield _result(waiting.popleft())
    finally:
        for future in waiting:
            future.cancel()


def _result(future: Future[T]) -> T:
    try:
        return future.result()
    except (PicklingError, AttributeError, TypeError) as error:
        if "pickle" not in str(error) and "local object" not in str(error):
            raise
        raise SetupError(
            f"the deal and the bots cannot be sent to another process ({error}): use functions "
            f"defined at the top of a module, or partials of those"
        ) from error


# --- The table of a tournament, as data, as text and in a notebook.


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
        from cardrules.present.cards.artwork import markup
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


# --- Comparing bots on the same deals, with each bot in every seat.

W = TypeVar("W", bound=View, covariant=True)


def tournament(
    deal: Deal[W],
    bots: Mapping[str, Bot[W]],
    *,
    games: int = 1_000,
    seed: int | None = None,
    max_moves: int = MAX_MOVES,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Standings:
    """Find out which bot is better. Each plays every deal once from every seat.

    A bot that raises an error or returns an illegal move forfeits that game, and the other games
    go on. The table for a seed is the same on any executor, as long as each bot depends on its
    turn alone.

    Args:
        deal: As for [`simulate`][cardrules.simulate].
        bots: Two or more bots by name. With more bots than seats, some sit out each game. With
            fewer, a bot takes several seats.
        games: How many games to play in all. A deal takes as many games as there are bots, and
            this is rounded up to whole deals.
        seed: The same seed gives the same table. `None` picks one, which the table names.
        max_moves: A game is cut off after so many moves, and reported as unfinished.
        executor: As for [`simulate`][cardrules.simulate].
        progress: As for [`simulate`][cardrules.simulate].

    Raises:
        SetupError: The arguments do not make a tournament, or `deal` raised.
    """
    check_deal(deal)
    named, seed, tell = _entrants(bots), checked_seed(seed), check_progress(progress)
    deals = math.ceil(checks.integer(games, "games", 1) / len(named))
    schedule = _Schedule(deal, named, seed, checks.integer(max_moves, "max_moves", 1))
    total, games = _Tally(), deals * len(named)
    with closing(in_batches(schedule.play, deals, executor)) as tallies:
        for tally in tallies:
            total.add(tally)
            tell(total.games, games)
    rows = sorted(map(total.standing, named), key=lambda row: -row.share)
    return Standings(
        rows=tuple(rows),
        seed=seed,
        deals=deals,
        games=games,
        unfinished=total.unfinished,
        max_moves=schedule.max_moves,
        forfeits=tuple(total.forfeits),
    )


def _entrants(bots: Mapping[str, Bot[W]]) -> dict[str, Bot[View]]:
    if not isinstance(bots, Mapping) or len(bots) < 2:
        raise SetupError(
            f'bots must be a dict of two or more bots by name, such as {{"mine": my_bot, '
            f'"expert": bots.expert}}, not {checks.quote(bots)}'
        )
    entrants: dict[str, Bot[View]] = {}
    for name, bot in checks.mapping(bots, "bots", SetupError).items():
        check_bot(bot, f"bots[{checks.quote(name)}]")
        entrants[name] = _Entrant(name, cast("Bot[View]", bot))
    return entrants


class _Entrant:
    """A bot that errors call by its name in the table.

    A `partial` would not do, since a process pool sends one without its `__name__`.
    """

    def __init__(self, name: str, bot: Bot[View]) -> None:
        self.__name__, self._bot = name, bot

    def __call__(self, turn: Turn[View]) -> Move:
        return self._bot(turn)


@attrs.define
class _Tally:
    """Counts only, so that the sum does not depend on how the deals were batched."""

    games: int = 0
    unfinished: int = 0
    played: Counter[str] = attrs.Factory(Counter)
    deals: Counter[tuple[str, float, int]] = attrs.Factory(Counter)  # by bot, wins, games finished
    forfeits: list[Forfeit] = attrs.Factory(list)

    def add(self, other: _Tally) -> None:
        self.games += other.games
        self.unfinished += other.unfinished
        self.played.update(other.played)
        self.deals.update(other.deals)
        self.forfeits += other.forfeits

    def standing(self, name: str) -> Standing:
        deals = {(wins, games): n for (bot, wins, games), n in self.deals.items() if bot == name}
        share = share_by_deal(deals)
        return Standing(
            bot=name,
            games=self.played[name],
            wins=math.fsum(wins * n for (wins, _), n in deals.items()),
            share=share.value,
            low=share.low,
            high=share.high,
            unfinished=self.played[name] - sum(games * n for (_, games), n in deals.items()),
            forfeits=sum(forfeit.bot == name for forfeit in self.forfeits),
        )


@attrs.frozen
class _Schedule:
    """All that a worker needs to play any deal of a tournament, by the deal's number."""

    deal: Deal[View]
    bots: Mapping[str, Bot[View]]
    seed: int
    max_moves: int

    def play(self, numbers: range) -> _Tally:
        tally = _Tally()
        for number in numbers:
            self._play_deal(derived_seed(self.seed, f"deal {number}"), tally)
        return tally

    def _play_deal(self, seed: int, tally: _Tally) -> None:
        start = dealt(self.deal, seed)
        game = start if isinstance(start, Game) else Game(cast("State", start))
        wins = dict.fromkeys(self.bots, Fraction())
        finished: Counter[str] = Counter()
        for seating in self._seatings(game.state.players, seed):
            outcome = self._play_game(game, seating, seed, tally.forfeits).outcome
            tally.games += 1
            tally.played.update(set(seating))
            if outcome is None:
                tally.unfinished += 1
                continue
            finished.update(set(seating))
            for seat in outcome.winners:
                wins[seating[seat]] += Fraction(1, len(outcome.winners))
        tally.deals.update((name, float(wins[name]), finished[name]) for name in self.bots)

    def _seatings(self, players: int, seed: int) -> Iterator[tuple[str, ...]]:
        """The bots stand in a ring, which turns past the seats one step for each game.

        Bots A, B and C sit as AB, BC and CA at two seats, and as ABCA, BCAB and CABC at four.
        Each deal has a new ring, so that no bot always has the same neighbours.
        """
        if players < 2:
            raise SetupError(f"a tournament needs a game of two or more seats, not {players}")
        ring = shuffled(sorted(self.bots), Random(derived_seed(seed, "ring")))
        for step in range(len(ring)):
            yield tuple(ring[(step + seat) % len(ring)] for seat in range(players))

    def _play_game(
        self, start: Game[State], seating: tuple[str, ...], seed: int, forfeits: list[Forfeit]
    ) -> Game[State]:
        seated = [self.bots[name] for name in seating]
        game, error = play_until_failure(start, seated, seed, self.max_moves)
        if error is None:
            return game
        forfeits.append(Forfeit(error.bot, seed, seating, with_replay(error, seated)))
        return game.stop(forfeit=[seat for seat, name in enumerate(seating) if name == error.bot])
