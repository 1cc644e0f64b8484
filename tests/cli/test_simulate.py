import json
from functools import partial

import cardrules
from cardrules import bots, quartet, trumps


def test_simulate_prints_the_librarys_results(run, cars):
    deal = partial(quartet.deal, cars, 2, rules=quartet.Rules(hand_size=7))
    results = cardrules.simulate(deal, [bots.casual, bots.beginner], games=6, seed=1)
    ran = run("simulate quartet --players casual beginner --games 6 --seed 1")
    assert (ran.out, ran.err) == (f"{results}\n", "")


def test_jobs_do_not_change_the_results(run, cars):
    deal = partial(trumps.deal, cars, 2)
    results = cardrules.simulate(deal, [bots.casual] * 2, games=10, seed=1, max_moves=60)
    flags = "--players casual,casual --games 10 --seed 1 --max-moves 60 --jobs 2 --json"
    data = json.loads(run(f"simulate trumps {flags}").out)
    assert (tuple(data["wins"]), data["unfinished"]) == (results.wins, results.unfinished)
    assert data["shares"][0]["low"] == results.shares[0].low


def test_the_progress_bar_goes_to_a_terminal_and_spares_the_json(run):
    ran = run("simulate trumps --players 3 --games 2 --max-moves 3 --json", live=True)
    assert "1 of 2 games" in ran.err and ran.err.endswith(" " * 79 + "\r")  # which wipes it
    assert json.loads(ran.out)["bots"] == ["expert", "casual", "casual"]
