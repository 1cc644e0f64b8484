"""The places in the stacks, and the cards that can be in those that a seat has not seen.

A place holds a card's code, or else one of two marks, which no code can be.
"""

from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Final, NamedTuple, TypeAlias

from cardrules.core import chance
from cardrules.core.codes import PENALTIES, RED, YELLOW
from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.view import View

Places: TypeAlias = tuple[tuple[str, ...], ...]

ANY_CARD: Final = "?"
FAMILY_CARD: Final = "+"  # it has been on top of a stack, where a penalty card is turned up
MARKS: Final = (ANY_CARD, FAMILY_CARD)


class Mismatch(Exception):
    """What a seat is told cannot be so. The message says which part."""


class Unseen(NamedTuple):
    """The cards in play whose places are not known. Each is at a mark, or was set aside."""

    family: list[str]
    penalties: list[str]


def unseen(places: Sequence[Sequence[str]], view: View) -> Unseen:
    placed = list(chain(*places, *view.held, view.pot, view.spent, view.out_of_play))
    codes, deck = set(placed), view.deck
    return Unseen(
        [code for code in lookups_for(deck).codes if code not in codes],
        [YELLOW] * (deck.yellow - placed.count(YELLOW)) + [RED] * (deck.red - placed.count(RED)),
    )


def reveal(stack: list[str], card: str, depth: int = 0) -> None:
    """The top card of a stack has been seen, or the one with so many cards above it."""
    possible = (card, ANY_CARD) if card in PENALTIES else (card, *MARKS)
    if type(depth) is not int or not 0 <= depth < len(stack) or stack[depth] not in possible:
        raise Mismatch(f"a card is {'in' if depth else 'on top of'} a stack where it cannot be")
    stack[depth] = card


def mark_tops(stacks: list[list[str]]) -> None:
    """T9: between moves, no stack has a penalty card on top."""
    for stack in stacks:
        if stack and stack[0] in PENALTIES:
            raise Mismatch("a penalty card is left on top of a stack")
        if stack and stack[0] == ANY_CARD:
            stack[0] = FAMILY_CARD


def seen_from(stacks: list[list[str]], view: View) -> Places:
    """The stacks, with all that a view shows of them and all that follows by elimination."""
    mark_tops(stacks)
    _reveal_all(stacks, view)

    family, penalties = unseen(stacks, view)
    cards = list(chain(*stacks, view.pot))
    unknown, spare = cards.count(ANY_CARD), len(family) - cards.count(FAMILY_CARD)
    known = len(cards) - sum(map(cards.count, MARKS + PENALTIES))
    absent = sum(card not in PENALTIES for card in view.out_of_play)
    if known + absent + len(family) != len(view.deck):
        raise Mismatch("a card is in two places, or is not in the deck")
    if spare < 0 or unknown > spare + len(penalties):
        raise Mismatch("the stacks hold more cards than there are")

    for seat, stack in enumerate(stacks):
        no_family_card, no_penalty_card = not spare, not penalties
        if view.outcome is not None:
            buried = _buried(stack, view.scores[seat])
            if not 0 <= buried <= stack.count(ANY_CARD):
                raise Mismatch("a final score does not fit its stack")
            no_family_card, no_penalty_card = buried == stack.count(ANY_CARD), not buried
        if no_penalty_card:
            _replace(stack, ANY_CARD, FAMILY_CARD)
        elif no_family_card and len(set(penalties)) == 1:
            _replace(stack, ANY_CARD, penalties[0])
        if len(family) == 1:
            _replace(stack, FAMILY_CARD, family[0])
    return tuple(map(tuple, stacks))


def _reveal_all(stacks: list[list[str]], view: View) -> None:
    """A seat sees its top card, its whole stack if that is short (C1), and what is shown (C3)."""
    if view.seat is not None and view.top is not None:
        reveal(stacks[view.seat], view.top)
        for depth, card in enumerate(view.stack):
            reveal(stacks[view.seat], card, depth)
    for stack, shown in zip(stacks, view.shown, strict=False):
        if shown is not None:
            reveal(stack, shown)


def _replace(stack: list[str], mark: str, card: str) -> None:
    if mark in stack:
        stack[:] = [card if place == mark else place for place in stack]


def _buried(stack: Sequence[str], final_score: int) -> int:
    """How many unseen penalty cards a stack has: a final score counts family cards only."""
    return len(stack) - final_score - sum(map(stack.count, PENALTIES))


def filled(places: Places, view: View, rng: Random) -> tuple[list[tuple[str, ...]], list[str]]:
    """The stacks with an unseen card at each mark, and the cards left over to be set aside."""
    family, penalties = (chance.shuffled(cards, rng) for cards in unseen(places, view))
    stacks = [list(stack) for stack in places]
    free = [(s, n) for s, stack in enumerate(places) for n, p in enumerate(stack) if p == ANY_CARD]
    room = [
        len(stack) if view.outcome is None else _buried(stack, score)
        for stack, score in zip(places, view.scores, strict=True)
    ]
    for seat, depth in chance.shuffled(free, rng):  # T2: a deal sets no penalty card aside
        if penalties and room[seat]:
            stacks[seat][depth] = penalties.pop()
            room[seat] -= 1
    full = [tuple([family.pop() if p in MARKS else p for p in stack]) for stack in stacks]
    return full, family + penalties


def can_hold(place: str, card: str) -> bool:
    return place in (card, ANY_CARD) or (place == FAMILY_CARD and card not in PENALTIES)
