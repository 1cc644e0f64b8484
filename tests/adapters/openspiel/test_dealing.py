from collections import Counter
from itertools import product
from math import prod

import attrs
import pytest

import cardrules
from cardrules import IllegalMoveError, SetupError
from cardrules.adapters import openspiel
from cardrules.core import dealing as chance
from cardrules.core import kinds as registry
from tests.adapters.openspiel.walking import deals, tiny

pytestmark = pytest.mark.heavy


class Rigged:
    """A generator whose numbers pick given choices, each out of so many."""

    def __init__(self, choices, limits):
        self.numbers = [(choice + 0.5) / n for choice, n in zip(choices, limits, strict=True)]

    def random(self):
        return self.numbers.pop(0)


@pytest.mark.parametrize(
    ("name", "deck", "players", "rules", "limits"),
    [
        ("trumps", tiny("A1 A2 B1 B2"), 3, None, [4, 3, 2, 3]),
        ("trumps", tiny("A1 A2 B1", yellow=2, red=1), 2, None, [3, 2, 3, 2, 2, 2, 2, 3]),
        ("trumps", tiny("A1 A2 B1 B2 C1", red=1), 2, None, [5, 4, 3, 2, 2, 3]),
        ("trumps", tiny("A1 A2 B1", red=1), 2, {"penalty_cards": False}, [3, 2]),
        ("quartet", tiny("A1 A2 B1 B2 C1 C2"), 2, {"hand_size": 2}, [6, 5, 4, 3, 2]),
        ("quartet", tiny("A1 A2 B1 B2"), 3, None, [4, 3, 2]),
    ],
)
def test_each_position_is_as_likely_as_in_the_librarys_own_deal(
    name, deck, players, rules, limits, monkeypatch
):
    by_nodes, by_deal = Counter(), Counter()
    for state, share in deals(openspiel.game(name, deck, players, rules).new_initial_state()):
        by_nodes[state.played.state] += share
    for choices in product(*map(range, limits)):  # every way that `deal` can go
        rigged = Rigged(choices, limits)
        monkeypatch.setattr(chance, "generator", lambda seed, rigged=rigged: rigged)
        by_deal[cardrules.deal(name, deck, players, rules=rules)] += 1 / prod(limits)
        assert not rigged.numbers
    assert len(by_deal) > 1
    assert by_nodes == pytest.approx(by_deal, abs=1e-12)


def test_a_card_cannot_be_drawn_twice():
    state = openspiel.game("trumps").new_initial_state()
    assert state.action_to_string(0) == "draw A1"
    state.apply_action(0)
    for action in (0, 32, -2):
        with pytest.raises(IllegalMoveError, match="chance_outcomes"):
            state.apply_action(action)
    assert state.history() == [0]
    with pytest.raises(SetupError, match="the deal is not finished"):
        _ = state.played


def test_a_deal_whose_questions_depend_on_the_answers_is_refused(monkeypatch):
    trumps = cardrules.game_kind("trumps")

    def deal_with(deck, players, rules, chance):
        chance.below(chance.below(2) + 1)
        return trumps.deal_with(deck, players, rules, chance)

    kinds = (attrs.evolve(trumps, deal_with=deal_with),)
    monkeypatch.setattr(registry, "built_in_kinds", lambda: kinds)
    with pytest.raises(SetupError, match="deal_with must ask the same"):
        list(deals(openspiel.game("trumps", tiny("A1 A2")).new_initial_state()))
