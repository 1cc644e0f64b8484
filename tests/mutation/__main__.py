"""Mutation testing of the engine: `python -m tests.mutation [trumps.rules ...]`.

mutmut's operators make the mutants. Its own runner starts pytest anew for each, and leaves out
properties and cached functions. Here the tests are collected once, and each mutant lives in a fork,
where it meets the fast tests that call its function. No source file is ever changed.

It fails unless the survivors are just those in `survivors.txt`.
"""

import gc
import os
import pkgutil
import signal
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

from cardrules import core
from tests.mutation.mutants import mutants_of

GAMES = "quartet", "trumps"
PARTS = "rules", "house_rules", "lookups", "moves", "state", "view"
MODULES = [
    *(found.name for found in pkgutil.iter_modules(core.__path__, "cardrules.core.")),
    *(f"cardrules.{game}" for game in GAMES),
    *(f"cardrules.{game}.{part}" for game in GAMES for part in PARTS),
]
MODULES.remove("cardrules.core.encoding")  # the adapters' tests have it
TESTED = *PARTS, "start", "decisions"
GAME_TESTS = [Path(f"tests/{game}/test_{part}.py") for game in GAMES for part in TESTED]
SLOW_TESTS = "a_games_history_is", "of_war", "is_as_likely", "is_favoured", "in_that_process"
SURVIVED, KILLED, BROKEN = range(3)


def passes(test, usual_seconds=None):
    if usual_seconds is not None:
        signal.setitimer(signal.ITIMER_PROF, 1 + 10 * usual_seconds)  # ends an endless loop
    return not any(report.failed for report in runtestprotocol(test, log=False))


def empty_caches():
    for name in MODULES:
        for value in vars(sys.modules.get(name, core)).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


def callers(tests):
    """The tests that call each function, by its code, with the seconds that each takes."""
    found, called = defaultdict(list), set()
    for test in tests:
        empty_caches()
        began = time.process_time()
        sys.settrace(lambda frame, *_: called.add(frame.f_code))
        passed = passes(test)
        sys.settrace(None)
        if not passed:
            pytest.exit(f"{test.nodeid} fails without any mutant", 1)
        seconds = time.process_time() - began
        while called:
            found[called.pop()].append((test, seconds))
    return found


def survives(mutant, tests):
    """Whether the tests pass, in a fork of this process with the mutant switched on."""
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        if status == BROKEN:
            pytest.exit(f"could not try {mutant.name}", 1)
        return status == SURVIVED
    status = BROKEN
    try:
        mutant.switch_on()
        empty_caches()
        status = SURVIVED if all(passes(*test) for test in tests) else KILLED
    finally:
        os._exit(status)


def survivors_in(module, tests_of):
    """The names of a module's mutants that survive, and the number that were tried."""
    mutants, survivors = list(mutants_of(module)), []
    *folders, name = module.split(".")[1:]
    own_file = f"tests/{'/'.join(folders)}/test_{name}.py"
    gc.freeze()  # or each fork would copy the whole heap to collect it
    for mutant in mutants:
        tests = sorted(
            tests_of[mutant.function.__code__],
            key=lambda test: (not test[0].nodeid.startswith(own_file), test[1]),
        )
        if survives(mutant, tests):
            survivors.append(mutant.name)
    return survivors, len(mutants)


def accepted_in(module):
    lines = Path(__file__).with_name("survivors.txt").read_text(encoding="utf-8").splitlines()
    start = f"    {module.removeprefix('cardrules.')}:"
    return [line.strip() for line in lines if line.startswith(start)]


class Mutate:
    """A pytest plugin that takes the place of running each test once."""

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            pytest.exit("the tests cannot be collected", 1)
        chosen = tuple(f"cardrules.{name}" for name in sys.argv[1:] or [""])
        tests_of, tried, survived = callers(session.items), 0, 0
        for module in (name for name in MODULES if name.startswith(chosen)):
            survivors, count = survivors_in(module, tests_of)
            tried, survived = tried + count, survived + len(survivors)
            print(f"{module}: {len(survivors)} of {count} survive", flush=True)
            found, known = Counter(survivors), Counter(accepted_in(module))
            for news, names in (("survives", found - known), ("is gone", known - found)):
                for name in names.elements():
                    print(f"  {news}: {name}", flush=True)
                    session.testsfailed += 1
        print(f"{tried} mutants: {tried - survived} killed, {survived} survive")
        if not tried:
            pytest.exit("no module has such a name: try core, or trumps.rules", 1)
        return True


if __name__ == "__main__":
    files = [str(path) for path in GAME_TESTS if path.exists()]
    fast = f"not ({' or '.join(SLOW_TESTS)})"
    options = ["-qq", "-s", "--tb=native", "--assert=plain", "-m", "not heavy", "-k", fast]
    sys.exit(pytest.main(["tests/core", *files, *options], plugins=[Mutate()]))
