"""Variants and a game for `--load`, some of them faulty on purpose."""

from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Literal

import cardrules
from cardrules import quartet, trumps


@cardrules.variant("one-stat")
class OneStat(trumps.Rules):
    """Only <b>one</b> stat may be called, and seat 0 wins."""

    place: Literal[1, 2] = 1

    def callable_stats(self, usual, pot):
        return [usual[self.place]]

    def round_winners(self, usual, stat, cards, deck):
        return [0]


@cardrules.variant("neighbour")
class Neighbour(quartet.Rules):
    """Ask only the next player."""

    def targets(self, usual, asker):
        return [min(usual, key=lambda seat: (seat - asker) % 10)]


@cardrules.variant("race")
class Race(trumps.Rules):
    """Whoever has enough cards wins."""

    enough_cards: int = 20

    def is_over(self, heights):
        return max(heights) >= self.enough_cards


@cardrules.variant("broken")
class Broken(trumps.Rules):
    """It fails when a certain seat has called, or for seat 9 at the deal."""

    seat: int = 0

    def round_winners(self, usual, stat, cards, deck):
        return [0]

    def next_caller(self, usual, played, deck):
        return {}[played.cards] if played.caller == self.seat else 1

    def is_over(self, heights):
        return "never" if self.seat == 9 else False


class Pile(StrEnum):
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True)
class Rules:
    hand_size: int = 20
    fails_in: Literal["nothing", "deal", "move", "view", "words"] = "nothing"
    fails_for: int = 0


@dataclass(frozen=True)
class Shed(cardrules.Move):
    card: str
    pile: str


@dataclass(frozen=True)
class Laid(cardrules.Event):
    seat: int
    card: str


@dataclass(frozen=True)
class SheddingView(cardrules.BaseView):
    laid: tuple[str, ...]
    your_hand: tuple[str, ...]
    cards_laid: int


@dataclass(frozen=True)
class Shedding(cardrules.BaseState[SheddingView]):
    """Each in turn lays one of their first 15 cards. Its errors name the hidden cards."""

    deck: cardrules.Deck
    rules: Rules
    hands: tuple[tuple[str, ...], ...]
    laid: tuple[str, ...] = ()
    turn: int = 0

    @property
    def scores(self):
        return tuple(-len(hand) for hand in self.hands)

    def moves(self):
        return [Shed(card, pile) for card in self.hands[self.turn][:15] for pile in Pile]

    def after(self, move):
        self.fail("move", self.turn)
        hands = tuple(tuple(card for card in hand if card != move.card) for hand in self.hands)
        turn = (self.turn + 1) % self.players
        state = replace(self, hands=hands, laid=(move.card, *self.laid), turn=turn)
        is_garbled = (self.rules.fails_in, self.rules.fails_for) == ("words", self.turn)
        return state, [Laid(self.turn, str(hands) if is_garbled else move.card)]

    def seen_by(self, seat):
        self.fail("view", len(self.laid) - 1)
        return SheddingView(self.laid[:2], () if seat is None else self.hands[seat], len(self.laid))

    def fail(self, where, seat):
        if (self.rules.fails_in, self.rules.fails_for) == (where, seat):
            raise cardrules.DeckError(f"the hands are {self.hands}")


def deal(deck, players, *, seed=None, rules):
    size, codes = rules.hand_size, [card.code for card in deck]
    codes = Random(seed).sample(codes, players * size)  # a ValueError, if they are too few
    hands = tuple(tuple(codes[size * seat :][:size]) for seat in range(players))
    (state := Shedding(deck, rules, hands)).fail("deal", 0)
    return state


def words(thing, the):
    return f"{the.seat(thing.seat)} lays {the.card(thing.card)}." if type(thing) is Laid else None


cardrules.register(
    cardrules.GameKind(
        "shedding",
        deal=deal,
        state=Shedding,
        view=SheddingView,
        rules=Rules,
        presets={"small_hands": {"hand_size": 3}},
        moves=[Shed],
        events=[Laid],
        words=words,
    )
)
