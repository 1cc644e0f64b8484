from collections import Counter
from random import Random

import attrs
import pytest

import cardrules
from cardrules import CardRulesError, SetupError
from cardrules.adapters import openspiel
from cardrules.core import kinds as registry
from tests.adapters.openspiel.walking import MIXES, deals, random_game, seen_by, tiny

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(("name", "rules"), MIXES, ids=str)
def test_a_seat_cannot_tell_a_resampled_state_from_the_true_one(name, rules, players):
    states = random_game(openspiel.game(name, players=players, rules=rules, max_moves=80), 3)
    rng, differing = Random(0), 0
    for state in [*states[::9], states[-1]]:
        seat = rng.randrange(players)
        other = state.resample_from_infostate(seat, rng.random)
        assert seen_by(other, seat) == seen_by(state, seat)
        for look in ("information_state_string", "observation_tensor", "legal_actions"):
            assert getattr(other, look)(seat) == getattr(state, look)(seat)
        assert other.returns() == state.returns()
        differing += other.played.state != state.played.state

        # The true deal has no say: from a look-alike, the same number gives the same state.
        again = [each.resample_from_infostate(seat, lambda: 0.5) for each in (state, other)]
        assert again[0].history() == again[1].history()
    assert differing


def fitting_deals(state, seat, every_deal):
    """The chance of each deal, given what a seat has seen, by trying them all."""
    moves, fitting = state.history()[len(every_deal[0][0].history()) :], Counter()
    for dealt, share in every_deal:
        other = dealt
        for action in moves:
            if action not in other.legal_actions():
                break
            other = other.child(action)
        else:
            if seen_by(other, seat) == seen_by(state, seat):
                fitting[tuple(other.history())] = share
    return {history: share / fitting.total() for history, share in fitting.items()}


@pytest.mark.parametrize(
    ("name", "deck", "players", "rules"),
    [
        ("trumps", tiny("A1 A2 B1 B2", yellow=1, red=1), 2, None),
        ("trumps", tiny("A1 A2 B1", yellow=2, red=1), 2, {"choose_from": 2}),
        ("trumps", tiny("A1 A2 B1 B2", red=2), 3, None),
        ("quartet", tiny("A1 A2 B1 B2 C1 C2"), 2, {"hand_size": 2, "refill": 2}),
        ("quartet", tiny("A1 A2 A3 B1 B2 B3"), 2, {"hand_size": 1, "lucky_draw": True}),
        ("quartet", tiny("A1 A2 A3 B1 B2 B3"), 4, {"ask": "family"}),
    ],
)
def test_each_deal_that_fits_comes_as_often_as_it_should(name, deck, players, rules):
    game, rng = openspiel.game(name, deck, players, rules, max_moves=3), Random(0)
    every_deal, distance, freedom = list(deals(game.new_initial_state())), 0, 0
    for seed in range(6):
        state, seat = rng.choice(random_game(game, seed)), seed % players
        expected = fitting_deals(state, seat, every_deal)
        tries = 15 * len(expected)
        drawn = Counter(
            tuple(state.resample_from_infostate(seat, rng.random).history()) for _ in range(tries)
        )
        assert drawn.keys() == expected.keys()
        distance += sum((drawn[h] - tries * p) ** 2 / (tries * p) for h, p in expected.items())
        freedom += len(expected) - 1
    assert distance < freedom + 4 * (2 * freedom) ** 0.5  # chi-squared, to four deviations


def test_during_the_deal_the_cards_so_far_are_drawn_anew():
    state, rng = openspiel.game("quartet").new_initial_state().child(0).child(1), Random(0)
    histories = {tuple(state.resample_from_infostate(0, rng.random).history()) for _ in range(9)}
    assert len(histories) > 1 and {len(history) for history in histories} == {2}
    with pytest.raises(SetupError, match="player_id"):
        state.resample_from_infostate(4, rng.random)


def test_a_redeal_that_never_fits_is_an_error(monkeypatch):
    def redeal(seen):
        return lambda rng: [["A2", "A1"], [], 0]

    kinds = (attrs.evolve(cardrules.game_kind("trumps"), redeal=redeal),)
    monkeypatch.setattr(registry, "built_in_kinds", lambda: kinds)
    state, _ = next(deals(openspiel.game("trumps", tiny("A1 A2")).new_initial_state()))
    with pytest.raises(CardRulesError, match="the redeal of trumps"):
        state.resample_from_infostate(0, Random(0).random)
