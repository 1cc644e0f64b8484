"""`cardrules simulate`, and the pool of processes that it plays in."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from queue import SimpleQueue
from typing import Final, ParamSpec, TypeVar

import attrs

import cardrules
from cardrules import CardRulesError
from cardrules.bots import LEVELS
from cardrules.cli import flags
from cardrules.cli.flags import UsageError, number
from cardrules.cli.terminal import Terminal, progress_bar
from cardrules.core.checks import echo

P = ParamSpec("P")
T = TypeVar("T")

_MOST_JOBS: Final = 61 if sys.platform == "win32" else 256  # Windows allows no more


def add_simulate_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s {trumps,quartet} [options]"
    add("game", choices=flags.GAMES, help="the game to play")
    flags.add_table(
        parser,
        f"each bot's level ({', '.join(LEVELS)}). "
        f"A number of seats is one expert against casual bots",
    )
    add("--games", type=number(1), default=1_000, metavar="N", help="(default: %(default)s)")
    add("--jobs", type=number(1), default=1, metavar="N", help="how many processes (default: 1)")
    limit = "cut a game off after N moves (default: %(default)s)"
    add("--max-moves", type=number(1), default=10_000, metavar="N", help=limit)
    flags.add_json(parser)


def run_simulate(args: Namespace, out: Terminal) -> None:

    deck = flags.read_deck(args)
    listed, seats = flags.players_listed(args, deck)
    if unknown := [entry for entry in listed if entry not in LEVELS]:
        raise UsageError(
            f"--players: {echo(unknown[0])!r} is no bot: choose from {', '.join(LEVELS)}"
        )
    deal = flags.dealer(args, deck, seats)
    deal(seed=0)  # a game that cannot be dealt fails here, before any worker starts
    levels = listed or ["expert"]
    levels += ["casual"] * (seats - len(levels))
    try:
        with _Workers(args.jobs) if args.jobs > 1 else nullcontext() as pool, progress_bar() as bar:
            results = cardrules.simulate(
                deal,
                [LEVELS[level] for level in levels],
                games=args.games,
                seed=args.seed,
                max_moves=args.max_moves,
                executor=pool,
                progress=bar,
            )
    except BrokenExecutor as error:
        raise CardRulesError("a worker process died: try again with fewer --jobs") from error
    if not args.json:
        out.lines(str(results))
        return
    out.json(
        attrs.asdict(results)
        | {
            "shares": [attrs.asdict(share) for share in results.shares],
            "seat_shares": [attrs.asdict(share) for share in results.seat_shares],
            "mean_length": results.mean_length,
            "median_length": results.median_length,
        }
    )


# --- A pool of processes that stops at once on Ctrl-C, and leaves none behind


class _Workers(Executor):
    """Unlike a plain process pool, it does not wait for the work in hand when it shuts down."""

    def __init__(self, jobs: int) -> None:
        self._others = set(multiprocessing.active_children())
        # Spawn is the one start method that every platform has.
        spawn = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(min(jobs, _MOST_JOBS), spawn, initializer=_start_worker)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with _interrupts_held():  # a worker inherits this, so Ctrl-C cannot catch it starting up
            return _Pending(self._pool.submit(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with _interrupts_held():
            for worker in set(multiprocessing.active_children()) - self._others:
                worker.terminate()
            self._pool.shutdown()


class _Pending(Future[T]):
    """As much of a future as `simulate` uses, and safe to interrupt.

    A plain one waits on a `threading.Condition`, whose lock Ctrl-C can leave half released.
    """

    def __init__(self, work: Future[T]) -> None:
        super().__init__()
        self._done: SimpleQueue[Future[T]] = SimpleQueue()
        work.add_done_callback(self._done.put)

    def result(self, timeout: float | None = None) -> T:
        work = self._done.get(timeout=timeout)
        with _interrupts_held():
            return work.result()

    def cancel(self) -> bool:
        return False  # Python 3.11's pool trips over cancelled work if a worker is killed


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put Ctrl-C off until the end of the block."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    """A worker leaves Ctrl-C to the command, and ends with it even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
