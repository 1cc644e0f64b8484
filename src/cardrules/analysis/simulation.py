"""Playing many games, in this process or on an executor."""

from __future__ import annotations

import os
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from contextlib import closing
from fractions import Fraction
from pickle import PicklingError
from typing import Final, Protocol, TypeAlias, TypeVar, cast

import attrs

from cardrules.analysis.results import Results
from cardrules.bots import Bot, BotError, play_out
from cardrules.bots.playing import (
    MAX_MOVES,
    StateOf,
    check_bot,
    checked_seed,
    derived_seed,
    name_of,
)
from cardrules.core import checks
from cardrules.core.errors import CardRulesError, SetupError
from cardrules.core.game import Game
from cardrules.core.protocols import State, View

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
