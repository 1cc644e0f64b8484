"""Odds and samples against every deal of a small deck, each replayed through the game's history."""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from cardrules import deduction, quartet
from cardrules.quartet import knowledge
from tests.quartet.histories import every_deal, play
from tests.quartet.positions import mixes, pack

pytestmark = pytest.mark.heavy

# families, their size, players, hand size
TABLES = [
    ("AB", 4, 3, None),
    ("AB", 3, 4, None),
    ("ABC", 3, 3, None),
    ("ABCD", 2, 3, None),
    ("AB", 4, 2, None),
    ("A", 5, 4, None),
    ("AB", 3, 2, 1),
    ("AB", 3, 3, 1),
    ("ABC", 2, 2, 2),
    ("AB", 4, 2, 3),
]


def histories(table, games):
    """Some games in which the mover asks for a card, and no draw is lucky."""
    for seed in range(games):
        rules = quartet.Rules(any_family=bool(seed & 1), bluff=bool(seed & 2), hand_size=table[3])
        yield from history(table, rules, seed)


def history(table, rules, seed):
    """After each move of a game: what a seat knows, and every state that it could be in."""
    (families, size, players, _), rng = table, Random(seed)
    state = quartet.deal(pack(families, size), players, seed=seed, rules=rules)
    for later, _, _ in play(state, rng, rng.choice([0, 0, 2])):
        state = later
    seat = rng.choice([None, *range(players)])
    known, worlds = deduction.start(state.view(seat)), list(look_alikes(state, seat))
    yield known, worlds
    for later, events, move in play(state, rng, 12):
        known = known.after(events, later.view(seat))
        worlds = survivors(worlds, move, events, later.view(seat))
        yield known, worlds


def look_alikes(state, seat):
    """Every state that gives a seat the same view."""
    view = state.view(seat)
    cards = [code for key in view.families for code in state.deck.families[key]]
    position = {"quartets": view.quartets, "to_move": view.to_move or 0, "rules": view.rules}
    for hands, stock in every_deal(cards, view.hand, seat, view.hand_sizes):
        other = quartet.start(state.deck, hands, stock=stock, **position)
        if other.view(seat) == view:
            yield other


def survivors(worlds, move, events, view):
    """The states that follow from those in which a move would have looked the same."""
    stepped = [world.step(move) for world in worlds if world.is_legal(move)]
    return [world for world, seen in stepped if seen == events and world.view(view.seat) == view]


def shares(worlds):
    """For each card and seat, the share of the states in which the seat holds the card."""
    held = Counter(
        (code, seat) for world in worlds for seat, hand in enumerate(world.hands) for code in hand
    )
    seats = range(worlds[0].players)
    return {c.code: tuple(held[c.code, s] / len(worlds) for s in seats) for c in worlds[0].deck}


def assert_exact(known, worlds):
    assert known.exact
    for code, odds in shares(worlds).items():
        assert known.odds(code) == pytest.approx(odds, abs=1e-12)
        assert [p for p in known.odds(code) if p in (0, 1)] == [p for p in odds if p in (0, 1)]
    rng = Random(len(worlds))
    assert known.sample(rng) in worlds and known.fits(rng.choice(worlds))
    guess = deduction.start(known.view).sample(rng)
    assert known.fits(guess) == (guess in worlds)


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_odds_are_the_shares_of_the_deals_that_fit(table):
    for known, worlds in histories(table, games=12):
        assert_exact(known, worlds)


@pytest.mark.parametrize(
    "table", [("AB", 3, 3, None), ("AB", 3, 2, 1), ("ABC", 2, 2, 1), ("ABC", 2, 3, 1)], ids=str
)
def test_the_odds_and_what_fits_are_exact_under_every_mix_of_rules(table):
    for seed, rules in enumerate(mixes(hand_size=table[3])):
        for known, worlds in history(table, rules, seed):
            assert_exact(known, worlds)


@pytest.mark.parametrize("table", [*TABLES, "every mix of rules"], ids=str)
def test_estimates_are_close_and_claim_no_false_certainty_and_their_samples_fit(table, monkeypatch):
    monkeypatch.setattr(knowledge, "_MOST_WORK", -1)  # no table this small is estimated otherwise
    games = enumerate(mixes(hand_size=1, bluff=False, after_miss="next"))
    mixed = chain(*[history(("AB", 3, 2, 1), rules, seed) for seed, rules in games])
    errors = []
    for known, worlds in histories(table, games=6) if table in TABLES else mixed:
        assert not known.exact
        for code, odds in shares(worlds).items():
            for estimate, share in zip(known.odds(code), odds, strict=True):
                assert 0 < estimate < 1 or estimate == share
                errors.append(abs(estimate - share))
        assert known.sample(Random(len(worlds))) in worlds
    assert sum(errors) / len(errors) < 0.02


@pytest.mark.parametrize("most_work", [10**9, -1], ids=["counted", "searched"])
@pytest.mark.parametrize("table", [("AB", 4, 3, None), ("AB", 3, 2, 1)], ids=str)
def test_samples_fall_evenly_on_the_deals_that_fit(table, most_work, monkeypatch):
    monkeypatch.setattr(knowledge, "_MOST_WORK", most_work)
    known, worlds = next(case for case in histories(table, games=9) if 8 <= len(case[1]) <= 16)
    rng = Random(1)
    drawn = Counter(known.sample(rng) for _ in range(60 * len(worlds)))
    expected = {world: 60 * times for world, times in Counter(worlds).items()}
    assert drawn.keys() == expected.keys()
    assert sum((drawn[world] - n) ** 2 / n for world, n in expected.items()) < 40  # chi squared
