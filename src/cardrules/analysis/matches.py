"""Many games among bots: `simulate` and `tournament`, and the tables that they give.

A `Match` plays any one game or deal by its number, and `_run` does that for all the numbers, in
this process or on an executor. The games are added up as they come, and none is kept.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from fractions import Fraction
from functools import partial
from importlib import import_module
from itertools import accumulate, islice
from random import Random
from typing import Any, Final, NamedTuple, Protocol, TypeAlias, TypeVar

import attrs

from cardrules.bots import (
    MAX_MOVES,
    Bot,
    Turn,
    check_bot,
    checked_seed,
    derived_seed,
    name_of,
    play_until_failure,
)
from cardrules.core import checks
from cardrules.core.checks import quote
from cardrules.core.dealing import shuffled
from cardrules.core.errors import CardRulesError, SetupError
from cardrules.core.game import Game
from cardrules.core.protocols import Event, Move, State, StateOf, View
from cardrules.core.text import clean_text

T = TypeVar("T")
V = TypeVar("V", bound=View, covariant=True)

Progress: TypeAlias = Callable[[int, int], object]

_BATCHES: Final = 64  # a small run is still cut up, so that every worker gets a part
_LARGEST_BATCH: Final = 100
_BATCHES_AT_ONCE: Final = 500  # `Executor.map` sends out all that it is given, which takes memory
_Z: Final = 1.959964  # the normal distribution's two-sided 95% point


class Deal(Protocol[V]):
    def __call__(self, *, seed: int) -> StateOf[State, V, Event]: ...


# --- Simulations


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
            be picklable: functions at the top of a module, or `partial`s of those. Each worker
            imports the module of a variant, or of a game of your own, by itself.
        progress: Called in this process with the games done and the games in all, after each batch.

    Raises:
        BotError: A bot failed. The message says how to play that game again.
        SetupError: The arguments do not make a game, or `deal` raised.
        VariantError: A variant is faulty.
    """
    seated = checks.sequence(bots, "bots")
    for place, bot in enumerate(seated):
        check_bot(bot, f"bots[{place}]")
    match = Match(deal, seated, checked_seed(seed), checks.integer(max_moves, "max_moves", 1))
    results, _ = tally(match, checks.integer(games, "games", 1), executor, progress)
    return results


def tally(
    match: Match, games: int, executor: Executor | None, progress: Progress | None
) -> tuple[Results, Counter[type]]:
    """Play a simulation. With the results come its events by class, if the match counts them."""
    wins, seat_wins = [Fraction()] * len(match.bots), [Fraction()] * len(match.bots)
    lengths, events = Counter[int](), Counter[type]()
    for game in _run(match, match.play_once, games, 1, executor, progress):
        events.update(game.events)
        if game.winners is not None:
            lengths[game.moves] += 1
            for seat in game.winners:
                wins[game.seating[seat]] += Fraction(1, len(game.winners))
                seat_wins[seat] += Fraction(1, len(game.winners))
    results = Results(
        bots=tuple(map(name_of, match.bots)),
        seed=match.seed,
        games=games,
        unfinished=games - lengths.total(),
        max_moves=match.max_moves,
        wins=tuple(map(float, wins)),
        seat_wins=tuple(map(float, seat_wins)),
        lengths=tuple(sorted(lengths.items())),
    )
    return results, events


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
        heading = f"{self.games:,} game{'s' * (self.games != 1)} with seed {self.seed}"
        if self.unfinished:
            heading += f", of which {self.unfinished:,} did not end within {self.max_moves:,} moves"
        if not self.finished:
            return f"{heading}."

        def row(name: str, wins: float) -> list[str]:
            won = share(wins, self.finished)
            return [name, f"{wins:9,.1f}", f"{won.value:6.1%}", f"{won.low:.1%} to {won.high:.1%}"]

        rows = [
            ["", "wins", "share", "95% interval"],
            *map(row, self.bots, self.wins),
            [""] * 4,
            *(row(f"seat {seat}", wins) for seat, wins in enumerate(self.seat_wins)),
        ]
        return (
            f"{heading}.\n\n{text_table(rows, left=(0, 3))}\n\n"
            f"Moves in a game: median {self.median_length:,}, mean {self.mean_length:,.1f}, "
            f"from {self.lengths[0][0]:,} to {self.lengths[-1][0]:,}."
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


# --- Tournaments


def tournament(
    deal: Deal[V],
    bots: Mapping[str, Bot[V]],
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
        VariantError: A variant is faulty, which is no bot's forfeit.
    """
    if not isinstance(bots, Mapping) or len(bots) < 2:
        raise SetupError(
            f'bots must be a dict of two or more bots by name, such as {{"mine": my_bot, '
            f'"expert": bots.expert}}, not {quote(bots)}'
        )
    named = [_NamedBot(name, bot) for name, bot in bots.items()]
    match = Match(deal, named, checked_seed(seed), checks.integer(max_moves, "max_moves", 1))
    deals = math.ceil(checks.integer(games, "games", 1) / len(named))

    # For each bot: how many deals gave it so many wins, out of so many finished games.
    by_deal = [Counter[tuple[float, int]]() for _ in named]
    played, unfinished, forfeits = Counter[int](), 0, list[Forfeit]()
    for on_deal in _run(match, match.play_from_every_seat, deals, len(named), executor, progress):
        unfinished += sum(game.winners is None for game in on_deal)
        forfeits += [game.forfeit for game in on_deal if game.forfeit]
        for bot, counts in enumerate(by_deal):
            own = [game for game in on_deal if bot in game.seating]
            finished = [game for game in own if game.winners is not None]
            played[bot] += len(own)
            counts[float(sum(game.won_by(bot) for game in finished)), len(finished)] += 1

    def standing(bot: int) -> Standing:
        name, counts = name_of(named[bot]), by_deal[bot]
        wins = math.fsum(won * times for (won, _), times in counts.items())
        cut_off = played[bot] - sum(ended * times for (_, ended), times in counts.items())
        lost = sum(forfeit.bot == name for forfeit in forfeits)
        won = share_by_deal(counts)
        return Standing(name, played[bot], wins, won.value, won.low, won.high, cut_off, lost)

    return Standings(
        rows=tuple(sorted(map(standing, range(len(named))), key=lambda row: -row.share)),
        seed=match.seed,
        deals=deals,
        games=deals * len(named),
        unfinished=unfinished,
        max_moves=match.max_moves,
        forfeits=tuple(forfeits),
    )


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
        raise KeyError(f"there is no bot {quote(bot)}: the bots are {names}")

    def __str__(self) -> str:
        return "\n".join([self._heading(), "", text_table(self._cells()), "", *self._remarks()])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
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
        deals = f"{self.deals:,} deal{'s' * (self.deals != 1)}"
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


class _NamedBot:
    """A bot that errors call by its name in the table.

    A `partial` would not do, since a process pool sends one without its `__name__`.
    """

    def __init__(self, name: str, bot: Bot[Any]) -> None:
        check_bot(bot, f"bots[{quote(name)}]")
        self.__name__, self._bot = str(name), bot

    def __call__(self, turn: Turn[View]) -> Move:
        return self._bot(turn)


# --- Playing the games


class _Played(NamedTuple):
    """What a worker reports of one game. A bot is known by its place in `Match.bots`."""

    seating: list[int]  # the bot in each seat
    winners: tuple[int, ...] | None  # seats, or None if the game was cut off
    moves: int
    forfeit: Forfeit | None
    events: Counter[type] | None

    def won_by(self, bot: int) -> Fraction:
        """The bot's part of the win, from all its seats."""
        winners = [self.seating[seat] for seat in self.winners or ()]
        return Fraction(winners.count(bot), len(winners) or 1)


@attrs.frozen
class Match:
    """All that a worker needs to play any game of a simulation or a tournament."""

    deal: Deal[View]
    bots: Sequence[Bot[Any]]
    seed: int
    max_moves: int
    count_events: bool = False
    look_every: int | None = None  # so many moves, to cut off a game that is sure not to end

    def play_once(self, number: int) -> _Played:
        """A game of a simulation. The bots sit one seat further on than in the game before."""
        seed, players = derived_seed(self.seed, f"game {number}"), len(self.bots)
        seating = [(seat - number) % players for seat in range(players)]
        return self._play(self.dealt(seed), seating, seed, may_forfeit=False)

    def play_from_every_seat(self, number: int) -> list[_Played]:
        """A deal of a tournament. The bots form a ring, which turns one step for each game.

        Bots A, B and C sit as AB, BC and CA at two seats, and as ABCA, BCAB and CABC at four.
        Each deal has a new ring, so that no bot always has the same neighbours.
        """
        seed, count = derived_seed(self.seed, f"deal {number}"), len(self.bots)
        start = self.dealt(seed)
        if (players := start.state.players) < 2:
            raise SetupError(f"a tournament needs a game of two or more seats, not {players}")
        by_name = sorted(range(count), key=lambda bot: name_of(self.bots[bot]))
        ring = shuffled(by_name, Random(derived_seed(seed, "ring")))
        seatings = [[ring[(step + s) % count] for s in range(players)] for step in range(count)]
        return [self._play(start, seating, seed, may_forfeit=True) for seating in seatings]

    def dealt(self, seed: int) -> Game[State]:
        try:
            start = self.deal(seed=seed)
        except CardRulesError as error:
            error.add_note(f"It came from deal(seed={seed}).")
            raise
        except Exception as error:  # a StopIteration let through would end the run in silence
            raise SetupError(
                f"deal(seed={seed}) raised {error!r}: deal must be a function that gives a state "
                f"for any seed=, such as partial(trumps.deal, deck, players=2)"
            ) from error
        return start if isinstance(start, Game) else Game(start)

    def _play(
        self, start: Game[State], seating: list[int], seed: int, *, may_forfeit: bool
    ) -> _Played:
        seated, forfeit = [self.bots[bot] for bot in seating], None
        game, stretch = start, self.look_every or self.max_moves
        for left in range(self.max_moves, 0, -stretch):
            game, error = play_until_failure(game, seated, seed, min(stretch, left))
            if error or game.outcome or _must_outlast(game.state, left - stretch):
                break
        if error is not None:
            names = tuple(map(name_of, seated))
            limit = f", max_moves={error.move_number}" if error.move_number > MAX_MOVES else ""
            again = f"play_out(deal(seed={seed}), [{', '.join(names)}], seed={seed}{limit})"
            error.args = (f"{error}\nTo see it again: {again}",)
            if not may_forfeit:
                raise error
            forfeit = Forfeit(error.bot, seed, names, str(error))
            game = game.stop(forfeit=[s for s, name in enumerate(names) if name == error.bot])
        winners = game.outcome.winners if game.outcome else None
        events = Counter[type](map(type, game.events)) if self.count_events else None
        return _Played(seating, winners, game.move_count, forfeit, events)


def _must_outlast(state: State, moves: int) -> bool:
    """Whether no choice makes a difference, while the game goes in a circle or past these moves."""
    seen: set[State] = set()
    while len(seen) < moves and state not in seen:
        seen.add(state)
        state, *others = map(state.play, state.legal_moves())
        if state.outcome or any(other != state for other in others):
            return False
    return True


def _run(
    match: Match,
    play: Callable[[int], T],
    deals: int,
    games_per_deal: int,
    executor: Executor | None,
    progress: Progress | None,
) -> Iterator[T]:
    """What `play` gives for each number below `deals`, in order. The work is done in batches."""
    size = min(max(1, deals // _BATCHES), _LARGEST_BATCH)
    batches = (range(first, min(first + size, deals)) for first in range(0, deals, size))
    each, done = map if executor is None else executor.map, 0
    modules = []
    if executor is not None:  # a worker knows a game or a variant by name once it has imported it
        state = match.dealt(match.seed).state
        modules = [type(state).__module__, type(state.rules).__module__]
    while some := list(islice(batches, _BATCHES_AT_ONCE)):
        for batch in each(partial(_play_batch, modules, play), some):
            yield from batch
            done += len(batch)
            if progress is not None:
                progress(done * games_per_deal, deals * games_per_deal)


def _play_batch(modules: list[str], play: Callable[[int], T], numbers: range) -> list[T]:
    for module in modules:
        import_module(module)
    return [play(number) for number in numbers]


# --- Shares and tables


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
    """A share of independent games."""
    return _wilson(count / total, total) if total else Share(0.0, 0.0, 1.0)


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


def _wilson(value: float, games: float) -> Share:
    centre = (value * games + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(value * (1 - value) * games + _Z**2 / 4) / (games + _Z**2)
    return Share(value, max(0.0, min(value, centre - reach)), min(1.0, max(value, centre + reach)))


def text_table(rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> str:
    """Rows as lines of text. A column is aligned on the right, unless `left` has its number."""
    columns = []
    for number, cells in enumerate(zip(*rows, strict=True)):
        pad, width = str.ljust if number in left else str.rjust, max(map(len, cells))
        columns.append([pad(cell, width) for cell in cells])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))
