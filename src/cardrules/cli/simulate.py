"""`cardrules simulate`, and the pool of processes that it plays in."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from importlib import import_module
from multiprocessing import connection
from typing import Any, Final

import attrs

import cardrules
from cardrules import CardRulesError, VariantError
from cardrules.bots import LEVELS, BotError, levels_of
from cardrules.cli import flags
from cardrules.cli.flags import UsageError, number
from cardrules.cli.terminal import Terminal, progress_bar
from cardrules.core.checks import echo

_MOST_JOBS: Final = 61 if sys.platform == "win32" else 256  # Windows allows no more


def add_simulate_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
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
    (listed, deal), offered = flags.read_table(args), levels_of(args.game)
    if unknown := [echo(entry) for entry in listed if entry not in LEVELS]:
        raise UsageError(f"--players: {unknown[0]!r} is no bot: choose from {', '.join(offered)}")
    levels = listed or offered[-1:]
    levels += [flags.usual_level(args.game)] * (deal(seed=0).players - len(levels))
    try:
        with _Workers(args) if args.jobs > 1 else nullcontext() as pool, progress_bar() as bar:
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
    except (BotError, VariantError) as error:  # no card is secret here, so its cause can be shown
        raise CardRulesError(f"a game has failed:\n{traceback.format_exc()}") from error
    if args.json:
        data = attrs.asdict(results)
        data["shares"] = [attrs.asdict(share) for share in results.shares]
        data["seat_shares"] = [attrs.asdict(share) for share in results.seat_shares]
        out.json(data | {name: getattr(results, name) for name in ("mean_length", "median_length")})
    else:
        out.lines(str(results))


class _Workers(ProcessPoolExecutor):
    """A pool that stops at once on Ctrl-C, and leaves no process behind.

    Each worker watches a pipe, and ends when this process closes its end or is killed.
    """

    def __init__(self, args: Namespace) -> None:
        spawn = multiprocessing.get_context("spawn")  # the one way that every platform has
        their_end, self._our_end = spawn.Pipe(duplex=False)
        modules = [module.__name__ for module in args.loaded]
        super().__init__(min(args.jobs, _MOST_JOBS), spawn, _start_worker, (their_end, modules))

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with _interrupts_held():  # a worker inherits this, so Ctrl-C cannot catch it starting up
            future = super().submit(fn, *args, **kwargs)
        # Python 3.11's pool trips over cancelled work when a worker ends.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._our_end.close()
        super().shutdown()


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


def _start_worker(pipe: Any, modules: list[str]) -> None:
    def end_with_the_pipe() -> None:
        connection.wait([pipe])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_pipe, daemon=True).start()
    for module in modules:  # the file that registers a game need not be the one with its classes
        import_module(module)
