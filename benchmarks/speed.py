"""Speed and memory, each as a ratio to a peer measured in the same run. `make bench` runs it."""

import compileall
import gc
import random
import subprocess
import sys
import time
import tracemalloc
from functools import partial

import pyspiel

import cardrules
from benchmarks.timing import hardware, in_turns, report
from cardrules import Card, Deck, quartet, trumps

CARS = cardrules.load_deck("cars")
GO_FISH = pyspiel.load_game("go_fish(players=4,ranks=8,suits=4,initial_cards=8)")
STANDARD = cardrules.load_deck("standard")
GO_FISH_52 = pyspiel.load_game("go_fish(players=4,ranks=13,suits=4,initial_cards=5)")
MOVES = 20_000  # in one turn of one side
DEALS = 1_000


def deal_go_fish(rng, peer=GO_FISH):
    """A dealt game, or `None` where the deal ran out of cards."""
    state = peer.new_initial_state()
    while state.is_chance_node():
        actions = state.legal_actions()
        if not actions:
            return None
        state.apply_action(rng.choice(actions))
    return state


def go_fish_move_time(rng, peer=GO_FISH):
    """Seconds a move."""
    moves = seconds = 0
    choice = rng.choice
    while moves < MOVES:
        if (state := deal_go_fish(rng, peer)) is None:
            continue
        began = time.perf_counter()
        while legal := state.legal_actions():
            state = state.child(choice(legal))
            moves += 1
        seconds += time.perf_counter() - began
    return seconds / moves


def move_time(game, deck, rng, **options):
    """Seconds a move. A game is left after 2,000 moves, since it need not end."""
    moves = seconds = 0
    choice = rng.choice
    while moves < MOVES:
        state = game.deal(deck, 4, seed=rng.randrange(2**32), **options)
        limit = moves + 2_000
        began = time.perf_counter()
        while (legal := state.legal_moves()) and moves < limit:
            state = state.play(choice(legal))
            moves += 1
        seconds += time.perf_counter() - began
    return seconds / moves


def deal_time(deal):
    began = time.perf_counter()
    for _ in range(DEALS):
        deal()
    return (time.perf_counter() - began) / DEALS


def import_time(statement):
    code = f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def bytes_a_state(game):
    """What keeping every state of some games adds, once the caches are warm."""

    def play_games():
        rng, kept = random.Random(1), []
        for seed in range(40):
            state = game.deal(CARS, 4, seed=seed)
            while state.outcome is None:
                kept.append(state := state.play(rng.choice(state.legal_moves())))
        return kept

    play_games()
    gc.collect()
    tracemalloc.start()
    kept = play_games()
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def large_deck():
    """Ten copies of the cars: 80 families of four."""
    cards = [
        Card(f"{copy}{car.code}", car.name, car.values, super_trump=car.super_trump and copy == "A")
        for copy in "ABCDEFGHIJ"
        for car in CARS
    ]
    return Deck("320 cars", cards, CARS.stats, yellow=1, red=1)


def endless_game(moves):
    """Two seats that keep missing each other, and the miss that comes next."""
    misses = quartet.Ask(1, "A3"), quartet.Ask(0, "A3")
    game = cardrules.Game(quartet.start(CARS, [["A1"], ["A2"], ["A3", "A4"]]))
    for count in range(moves):
        game = game.play(misses[count % 2])
    return game, misses[moves % 2]


def game_play_time(game, move):
    began = time.perf_counter()
    for _ in range(10_000):
        game.play(move)
    return (time.perf_counter() - began) / 10_000


def main():
    print(hardware(), "compiled" if cardrules.COMPILED else "plain")
    rng = random.Random(0)
    games = {"Trumps": trumps, "Quartet": quartet}

    for name, game in games.items():
        times = in_turns(partial(go_fish_move_time, rng), partial(move_time, game, CARS, rng))
        report(f"{name}: time of a go_fish move / ours", times)
    rules = cardrules.game_kind("quartet").rules_for(STANDARD, 4, "go-fish")
    ours = partial(move_time, quartet, STANDARD, rng, rules=rules)
    times = in_turns(partial(go_fish_move_time, rng, GO_FISH_52), ours)
    report("Go Fish with 52 cards: time of a go_fish move / ours", times)
    for name, game in games.items():
        times = in_turns(
            lambda: deal_time(lambda: deal_go_fish(rng)),
            lambda game=game: deal_time(lambda: game.deal(CARS, 4, seed=rng.randrange(2**32))),
        )
        report(f"{name}: time of a go_fish deal / ours", times)

    compileall.compile_dir(cardrules.__path__[0], quiet=1)  # as pip does when it installs
    attrs_time = partial(import_time, "import attrs")
    times = in_turns(partial(import_time, "import cardrules"), attrs_time)
    report("import cardrules / import attrs", times)
    first_deck = partial(import_time, "import cardrules; cardrules.load_deck('cars')")
    report("the same with the first load_deck", in_turns(first_deck, attrs_time))

    for name, game in games.items():
        print(f"{name}: a kept state adds {bytes_a_state(game):.0f} bytes")

    large = large_deck()
    for name, game in games.items():
        times = in_turns(partial(move_time, game, large, rng), partial(move_time, game, CARS, rng))
        report(f"{name}: a move with 320 cards / with 32", times)

    for name, game in games.items():
        idle = cardrules.variant("idle")(type("Idle", (game.Rules,), {}))
        usual = partial(move_time, game, CARS, rng)
        times = in_turns(partial(usual, rules=idle()), usual)
        report(f"{name}: a move under a variant that changes nothing / under none", times)

    late, early = endless_game(100_000), endless_game(100)
    times = in_turns(partial(game_play_time, *late), partial(game_play_time, *early))
    report("Game.play at move 100,000 / at move 100", times)


if __name__ == "__main__":
    main()
