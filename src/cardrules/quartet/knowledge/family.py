"""What is known about one family.

Every clue is about a card's *origin*: the place where it lay when the knowledge began. A *place*
is a seat's first hand, or one position in the stock. An origin never changes, so a clue stays true
however the cards move afterwards. A card that nobody has seen move is *hidden*: it is with the
seat that was dealt its place or drew it, or else it is still in the stock.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from cardrules.core.errors import CardRulesError

Places: TypeAlias = int  # one bit for each place


class Contradiction(CardRulesError):
    """No deal fits the clues."""

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or "no deal fits all that this knowledge was told: "
            "give `after` the events and the view of every move of one game, in order"
        )


class Clause(NamedTuple):
    """At least one of these cards, counted within their family, came from one of these places."""

    cards: tuple[int, ...]
    places: Places


class Family(NamedTuple):
    """The clues about a family. A method that adds one raises `Contradiction` if it cannot be."""

    codes: tuple[str, ...]
    origins: tuple[Places, ...]  # for each card, the places that it may have come from
    holders: tuple[int | None, ...]  # the seat last seen to have it, or `None` while it is hidden
    clauses: tuple[Clause, ...] = ()

    def hidden(self) -> tuple[int, ...]:
        return tuple([card for card, holder in enumerate(self.holders) if holder is None])

    def held(self, card: int, seat: int, hand: Places) -> Family:
        """The seat, whose hidden cards came from the places in `hand`, holds the card."""
        if self.holders[card] not in (None, seat):
            raise Contradiction
        return self if self.holders[card] == seat else self.given(Clause((card,), hand))

    def lacked(self, card: int, seat: int, hand: Places) -> Family:
        """The seat does not hold the card."""
        if self.holders[card] == seat:
            raise Contradiction
        return self.given(Clause((card,), ~hand)) if self.holders[card] is None else self

    def partly_held(self, seat: int, hand: Places) -> Family:
        """The seat holds some card of the family."""
        return self if seat in self.holders else self.given(Clause(self.hidden(), hand))

    def incomplete(self, hands: Iterable[tuple[int, Places]]) -> Family:
        """None of these seats holds the whole family."""
        seen, hidden = set(self.holders) - {None}, self.hidden()
        return self.given(*[Clause(hidden, ~hand) for seat, hand in hands if seen <= {seat}])

    def shown(self, cards: Iterable[int], seat: int) -> Family:
        """Everyone sees that the seat has these cards now."""
        holders = list(self.holders)
        for card in cards:
            holders[card] = seat
        return Family(self.codes, self.origins, tuple(holders), self.clauses)

    def given(self, *clauses: Clause) -> Family:
        return self.narrowed(self.origins, clauses) if clauses else self

    def narrowed(self, origins: Sequence[Places], clauses: Sequence[Clause] = ()) -> Family:
        """The family with fewer origins or more clauses, and with no clause that says nothing."""
        origins, clauses = list(origins), [*self.clauses, *clauses]
        while True:
            clauses = _undecided(origins, clauses)
            forced = [clause for clause in clauses if len(clause.cards) == 1]
            if not forced:
                return Family(self.codes, tuple(origins), self.holders, _strongest(clauses))
            for (card,), places in forced:
                origins[card] &= places


def _undecided(origins: Sequence[Places], clauses: Iterable[Clause]) -> list[Clause]:
    """The clauses that may yet fail, each cut down to the cards and places that can fulfil it."""
    if not all(origins):
        raise Contradiction
    undecided = []
    for cards, places in clauses:
        able, reached = [], 0
        for card in cards:
            if not origins[card] & ~places:
                break
            if origins[card] & places:
                able.append(card)
                reached |= origins[card]
        else:
            if not able:
                raise Contradiction
            undecided.append(Clause(tuple(able), places & reached))
    return undecided


def _strongest(clauses: Sequence[Clause]) -> tuple[Clause, ...]:
    """The clauses that no other implies, which keeps their number bounded in a long game."""
    kept: list[Clause] = []
    for clause in sorted(clauses):
        cards, places = clause
        if not any(not old.places & ~places and set(old.cards) <= set(cards) for old in kept):
            kept = [old for old in kept if places & ~old.places or set(cards) - set(old.cards)]
            kept.append(clause)
    return tuple(kept)


def members(places: Places) -> list[int]:
    """The places in a mask, ascending."""
    found = []
    while places:
        lowest = places & -places
        found.append(lowest.bit_length() - 1)
        places ^= lowest
    return found
