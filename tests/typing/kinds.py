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


game = cardrules.Game(cardrules.deal("trumps", deck, rules="supertrumpf", first=1))
assert_type(game.opening, tuple[trumps.Event, ...])
assert_type(game.stop(forfeit=[0]), cardrules.Game[trumps.State])
assert_type(game.outcome, cardrules.Outcome | None)
assert_type(game.state.view(0).stack, tuple[str, ...])


def shown_card(thing: trumps.Event | quartet.Event | trumps.Move) -> str | None:
    match thing:
        case trumps.Pick(card) | trumps.Shown(card=card) | quartet.LuckyDraw(card=card):
            return card
        case quartet.Gave(cards=cards):
            return cards[0]
        case trumps.Called() | cardrules.GameOver(
            cardrules.Outcome(reason=cardrules.EarlyEnding())
        ):
            return None
        case _:
            return None


assert_type(cardrules.COMPILED, bool)
