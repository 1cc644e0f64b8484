"""How saving and loading grow with a game's length. Run: python -m benchmarks.records"""

import gc
import time
import tracemalloc

from benchmarks.timing import hardware, in_turns, report
from cardrules import Card, Deck, Game, Stat, dumps, loads, trumps

SHORT, LONG, TURNS = 10_000, 100_000, 5


def played(moves):
    """A deal of War that never ends."""
    deck = Deck("War", [Card(f"A{n}", "card", {"v": n}) for n in range(1, 6)], [Stat("v")])
    game, call = Game(trumps.start(deck, [["A5", "A3"], ["A2", "A4", "A1"]])), trumps.Call("v")
    for _ in range(moves):
        game = game.play(call)
    return game


def timed(work, argument):
    def run():
        began = time.process_time()
        _kept = work(argument)  # so that freeing it is not timed
        return time.process_time() - began

    return run


def peak(work, argument):
    tracemalloc.start()
    work(argument)
    size = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return size


def main():
    print(hardware())
    short, long = played(SHORT), played(LONG)
    growth = f"{LONG:,} moves / {SHORT:,}"
    report(f"dumps, {growth}", in_turns(timed(dumps, long), timed(dumps, short), TURNS))
    short, long = dumps(short), dumps(long)
    report(f"loads, {growth}", in_turns(timed(loads, long), timed(loads, short), TURNS))
    gc.disable()  # a short game is loaded before the collector's first full pass is due
    times = in_turns(timed(loads, long), timed(loads, short), TURNS)
    gc.enable()
    report(f"loads without the garbage collector, {growth}", times)
    times = in_turns(timed(loads, long), timed(played, LONG), TURNS)
    report(f"loads / playing the same {LONG:,} moves", times)
    most, least = peak(loads, long), peak(loads, short)
    print(f"peak memory of loads, {growth}: {most / least:.2f} ({most / 1e6:.1f} MB at most)")


if __name__ == "__main__":
    main()
