"""What a user's type checker sees of a game by its name. It is checked, and it runs."""

from collections.abc import Hashable
from typing import assert_type

import cardrules
from cardrules import GameKind, HouseRule, bots, present, quartet, trumps

deck = cardrules.load_deck("cars")
assert_type(cardrules.deal("trumps", deck, rules={"ties": "tied"}), trumps.State)
assert_type(cardrules.deal("quartet", deck, 2, rules=quartet.Rules()), quartet.State)
for name in cardrules.game_names()[:2]:
    state = cardrules.deal(name, deck, seed=1)
    assert_type(state, cardrules.State)
    assert_type(cardrules.to_data(state.rules), dict[str, object])
    assert_type(bots.choose(bots.LEVELS["casual"], state), cardrules.Move)

kind = cardrules.game_kind("trumps")
assert_type(kind, GameKind)
assert_type(kind.house_rules, tuple[HouseRule, ...])
assert_type(kind.rules_for(deck, kind.usual_players), Hashable)
assert_type(present.Narrator(deck, names=["Ann", "Ben"]).seat(1), str)


def add(own: GameKind) -> GameKind:
    return cardrules.register(own)
