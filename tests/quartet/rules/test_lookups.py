import random

from cardrules import quartet
from cardrules.quartet.rules import lookups


def test_the_cache_of_asks_stays_in_its_bound_and_emptying_it_changes_no_move(cars, monkeypatch):
    state, rng, played = quartet.deal(cars, 5, seed=1), random.Random(1), []
    while moves := state.legal_moves():
        played.append((state, moves))
        state = state.play(rng.choice(moves))

    monkeypatch.setattr(lookups, "_MOST_KEPT", 1_000)
    cache = lookups.lookups_for(cars, "card")
    cache._runs.clear()
    for state, moves in played:
        assert state.legal_moves() == moves
        assert (
            sum(len(run) for runs in cache._runs.values() for r in runs for run in r.values())
            < 1_000
        )


def test_an_ask_is_made_once_and_then_comes_from_the_cache(cars):
    lookups.lookups_for.cache_clear()
    state = quartet.deal(cars, seed=1)
    assert state.legal_moves()[0] is state.legal_moves()[0]
