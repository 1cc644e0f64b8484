"""Crazy Eights, a game of your own. To play: cardrules play crazy_eights --load crazy_eights.py

Match the top card's rank or suit, or play an eight and name a suit. If you cannot, draw a card.
The game ends when a hand or the stock is empty, and the fewest cards win.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

import cardrules
from cardrules import Deck, Event, Move, present

Cards = tuple[str, ...]
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}  # a code ends in its suit


@dataclass(frozen=True)
class Play(Move):
    card: str
    suit: str


@dataclass(frozen=True)
class Draw(Move):
    pass


@dataclass(frozen=True)
class Played(Event):
    seat: int
    card: str
    suit: str


@dataclass(frozen=True)
class Drew(Event):
    seat: int


@dataclass(frozen=True)
class EightsView(cardrules.BaseView):
    top_card: str
    your_hand: Cards
    suit_to_follow: str
    cards_in_stock: int


@dataclass(frozen=True)
class Eights(cardrules.BaseState[EightsView]):
    deck: Deck
    hands: tuple[Cards, ...]
    stock: Cards
    pile: Cards  # face up, top first
    suit: str
    turn: int = 0

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(-len(hand) for hand in self.hands)

    def moves(self) -> list[Play | Draw]:
        return [*self._plays()] or [Draw()] if self.stock and all(self.hands) else []

    def _plays(self) -> Iterator[Play]:
        for card in self.hands[self.turn]:
            if card[:-1] == "8":
                yield from (Play(card, suit) for suit in SUITS.values())
            elif card[:-1] == self.pile[0][:-1] or SUITS[card[-1]] == self.suit:
                yield Play(card, SUITS[card[-1]])

    def after(self, move: Play | Draw) -> tuple[Self, list[Event]]:
        seat, hands = self.turn, list(self.hands)
        passed = replace(self, turn=(seat + 1) % self.players)
        if isinstance(move, Draw):
            hands[seat] += self.stock[:1]
            return replace(passed, hands=tuple(hands), stock=self.stock[1:]), [Drew(seat)]
        hands[seat] = tuple(card for card in hands[seat] if card != move.card)
        state = replace(passed, hands=tuple(hands), pile=(move.card, *self.pile), suit=move.suit)
        return state, [Played(seat, move.card, move.suit)]

    def seen_by(self, seat: int | None) -> EightsView:
        hand = () if seat is None else self.hands[seat]
        return EightsView(self.pile[0], hand, self.suit, len(self.stock))


def deal(deck: Deck, players: int, *, seed: int | None = None) -> Eights:
    if len(deck) < 32 or "8S" not in deck or players not in range(2, 7):
        raise cardrules.SetupError("Crazy Eights is for 2 to 6 players and the deck 'standard'")
    top, *cards = Random(seed).sample([card.code for card in deck], len(deck))
    hands = tuple(tuple(cards[5 * seat : 5 * seat + 5]) for seat in range(players))
    return Eights(deck, hands, tuple(cards[5 * players :]), (top,), SUITS[top[-1]])


def words(thing: object, the: present.Narrator) -> str | None:
    match thing:
        case Play(card, suit):
            return the.card(card) + (f", and name {suit}" if card[:-1] == "8" else "")
        case Played(seat, card, suit):
            return f"{the.seat(seat)} plays {words(Play(card, suit), the)}."
        case Drew(seat):
            return f"{the.seat(seat)} draws a card."
    return None


cardrules.register(
    cardrules.GameKind(
        "crazy_eights",
        deal=deal,
        state=Eights,
        view=EightsView,
        moves=[Play, Draw],
        events=[Played, Drew],
        words=words,
    )
)
