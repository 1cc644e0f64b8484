"""Deals of Quartet that fit all that one seat has seen."""

import sys
from collections.abc import Callable, Sequence
from itertools import zip_longest
from random import Random
from typing import TypeAlias

from cardrules.core.chance import Answer, shuffled
from cardrules.core.events import Event
from cardrules.quartet import Drew, Laid, LuckyDraw, View
from cardrules.quartet.knowledge.family import members
from cardrules.quartet.knowledge.knowledge import begin, clues_of
from cardrules.quartet.knowledge.puzzle import pose
from cardrules.quartet.knowledge.solving import Solver

Seen: TypeAlias = Sequence[tuple[Sequence[Event], View]]  # after the deal, and after each move


def redeal(seen: Seen) -> Callable[[Random], list[Answer]]:
    """A function that draws answers for `deal_with`. Some may misorder the first refills."""
    first, seat = seen[0][1], seen[0][1].seat
    assert seat is not None
    known = begin(first)
    for events, view in seen[1:]:
        known = known.after(events, view)
    puzzle = pose(clues_of(known), known.view)
    places = tuple(range(len(puzzle.room)))  # each seat's first hand, and then the stock's cards
    # With each place as its own owner, the solver tells where a card was, and not where it is.
    by_place = puzzle._replace(owners=places, shown={})
    solver = Solver(by_place, first.players, sys.maxsize if known.exact else 0)
    own_draws = members(clues_of(known).hands[seat])[1:]
    deadlines = _deadlines(seen, seat)

    def draw(rng: Random) -> list[Answer]:
        cards: list[list[str]] = [[] for _ in places]
        for code, place in shuffled(solver.deal(rng).items(), rng):
            cards[place].append(code)
        cards[seat] = _in_order_taken(cards[seat], deadlines, rng)  # the puzzle has all as dealt
        for place in reversed(own_draws):
            cards[place].append(cards[seat].pop())
        stock = [code for drawn in cards[first.players :] for code in drawn]
        return [_pack(first, cards[: first.players], stock, rng)]

    return draw


def _deadlines(seen: Seen, seat: int) -> dict[str, int]:
    """How many cards the seat had been dealt or had drawn when it was first seen to have each."""
    first = seen[0][1]
    taken = len(first.hand)
    deadlines = dict.fromkeys(first.hand, taken)
    for events, view in seen[1:]:
        for event in events:
            if isinstance(event, Drew) and event.seat == seat:
                taken += 1
            elif isinstance(event, LuckyDraw) and event.seat == seat:
                deadlines[event.card] = taken
            elif isinstance(event, Laid) and event.seat == seat:
                deadlines = dict.fromkeys(view.deck.families[event.family], taken) | deadlines
        deadlines = dict.fromkeys(view.hand, taken) | deadlines
    return deadlines


def _in_order_taken(cards: list[str], deadlines: dict[str, int], rng: Random) -> list[str]:
    """A random order that keeps the deadlines. A view does not tell the order of a refill."""
    order: dict[int, str] = {}
    for code in sorted(cards, key=deadlines.__getitem__):
        order[rng.choice([at for at in range(deadlines[code]) if at not in order])] = code
    return [order[at] for at in range(len(cards))]


def _pack(first: View, hands: list[list[str]], stock: list[str], rng: Random) -> list[str]:
    """An order of the cards after which the first move finds these hands and this stock."""
    dealt, refills = [], []
    for hand, keys in zip(hands, first.quartets, strict=True):
        cards = [code for key in shuffled(keys, rng) for code in first.deck.families[key]] + hand
        size = first.rules.hand_size or len(cards)
        dealt.append(shuffled(cards[:size], rng))
        refills += shuffled(cards[size:], rng)  # if it was dealt nothing but quartets
    return [code for cards in zip_longest(*dealt) for code in cards if code] + refills + stock
