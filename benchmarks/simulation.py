"""How `simulate` scales with processes and with games, and `choose` with a game's length."""

import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.timing import hardware, in_turns, report
from cardrules import Game, bots, load_deck, quartet, simulate, trumps

CARS = load_deck("cars")
run = partial(simulate, partial(trumps.deal, CARS, players=2), [bots.casual] * 2, seed=1)


def seconds(processes):
    """Starting the pool is part of the time."""
    began = time.perf_counter()
    if processes == 1:
        run(games=1_000)
    else:
        with ProcessPoolExecutor(processes) as pool:
            run(games=1_000, executor=pool)
    return time.perf_counter() - began


def spin(count):
    return sum(len(str(number)) for number in range(count))


def spin_seconds(processes):
    """Plain Python with nothing to share, which shows what the machine's cores allow."""
    began = time.perf_counter()
    with ProcessPoolExecutor(processes) as pool:
        list(pool.map(spin, [500_000] * 32))
    return time.perf_counter() - began


def peak_bytes(games):
    tracemalloc.start()
    run(games=games, max_moves=5)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def choose_timer(moves):
    """Times a front end's next move, in a game of Quartet where two seats keep missing."""
    game = Game(quartet.start(CARS, [["A1", "B1"], ["A2", "B2"], ["A3", "A4"], ["B3", "B4"]]))
    misses = quartet.Ask(1, "A3"), quartet.Ask(0, "A3")
    for count in range(moves):
        game = game.play(misses[count % 2])
    bots.choose(bots.expert, game, seed=1)

    def timer():
        began = time.perf_counter()
        for _ in range(20):
            bots.choose(bots.expert, game.play(misses[0]).play(misses[1]), seed=1)
        return (time.perf_counter() - began) / 20

    return timer


def main():
    print(hardware())
    times = in_turns(partial(seconds, 1), partial(seconds, 2), turns=15)
    report("simulate: time in one process / in two", times)
    times = in_turns(partial(spin_seconds, 1), partial(spin_seconds, 2), turns=15)
    report("a plain loop: time in one process / in two", times)
    peak_bytes(7_000)  # to fill the caches
    few, many = peak_bytes(7_000), peak_bytes(35_000)  # both in batches of the full size
    print(f"simulate: peak memory for 35,000 games / 7,000: {many / few:.2f} ({many:,} bytes)")
    times = in_turns(choose_timer(10_000), choose_timer(100))
    report("choose at move 10,000 / at move 100", times)


if __name__ == "__main__":
    main()
