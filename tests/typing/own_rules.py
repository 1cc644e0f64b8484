"""What a user's type checker sees of a variant, and of a game that is built on the base classes."""

from dataclasses import dataclass, replace
from typing import Self, assert_type

import attrs

import cardrules
from cardrules import BaseState, BaseView, Deck, Event, HouseRule, Move, quartet

deck = cardrules.load_deck("cars")


@cardrules.variant("typed-race")
class Race(quartet.Rules):
    """The first player with enough quartets wins."""

    target: int = 3

    def is_over(self, quartets: tuple[tuple[str, ...], ...]) -> bool:
        return max(len(laid) for laid in quartets) >= self.target


race = Race(target=2, bluff=True)
assert_type(race.target, int)
assert_type(attrs.evolve(quartet.Rules(), bluff=True), quartet.Rules)
assert_type(cardrules.game_kind("quartet").house_rules_of(race), tuple[HouseRule, ...])
try:
    assert_type(quartet.deal(deck, rules=race), quartet.State)
except cardrules.VariantError as error:
    assert_type(error, cardrules.VariantError)


@dataclass(frozen=True)
class Take(Move):
    count: int


@dataclass(frozen=True)
class NimView(BaseView):
    left: int


@dataclass(frozen=True)
class Nim(BaseState[NimView]):
    deck: Deck
    left: int
    turn: int = 0
    scores: tuple[int, ...] = (0, 0)

    def moves(self) -> list[Take]:
        return [Take(count) for count in (1, 2) if count <= self.left]

    def after(self, move: Take) -> tuple[Self, list[Event]]:
        return replace(self, left=self.left - move.count, turn=1 - self.turn), []

    def seen_by(self, seat: int | None) -> NimView:
        return NimView(self.left)


state: cardrules.State = Nim(deck, 5)
view: cardrules.View = Nim(deck, 5).view(0)
assert_type(cardrules.Game(Nim(deck, 5)).play(Take(1)).view(0).left, int)
