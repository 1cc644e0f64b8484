"""The question that a seat's clues leave open: which card came from which place?"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardrules.quartet import View
from cardrules.quartet.knowledge.clues import Clues, top_of
from cardrules.quartet.knowledge.family import Clause, Contradiction, Family, Places, members


class Group(NamedTuple):
    """The cards of one family whose origins are open, and the clauses about them."""

    codes: tuple[str, ...]
    origins: tuple[Places, ...]
    clauses: tuple[Clause, ...]


class Puzzle(NamedTuple):
    """A *deal* gives each open card one of its origins, fills each place and keeps each clause.

    The positions left in the stock are all alike, so they count as one place.
    """

    groups: tuple[Group, ...]
    room: tuple[int, ...]  # for each place, how many of the open cards came from it
    owners: tuple[int, ...]  # for each place, its seat; the stock is one past the last seat
    settled: dict[str, int]  # the origin of each card that is not open
    shown: dict[str, int]  # the seat of each card in play that is not hidden

    def flat(self) -> Group:
        """All the groups as one."""
        codes: list[str] = []
        origins: list[Places] = []
        clauses: list[Clause] = []
        for group in self.groups:
            for cards, places in group.clauses:
                clauses.append(Clause(tuple([len(codes) + card for card in cards]), places))
            codes += group.codes
            origins += group.origins
        return Group(tuple(codes), tuple(origins), tuple(clauses))


def pose(clues: Clues, view: View, hands: Sequence[Sequence[str]] = ()) -> Puzzle:
    """The puzzle for a view's seat, or what is left of it if every seat's cards are given.

    Raises:
        Contradiction: It is plain that no deal fits.
    """
    stock = top_of(clues.stock)
    places = sum(clues.hands) | stock
    room = [*clues.dealt, *[1] * (places.bit_length() - view.players)]
    owners = [view.players] * len(room)
    if stock:
        room[-1] = view.stock_size
    for seat, hand in enumerate(clues.hands):
        for place in members(hand):
            owners[place] = seat

    families, shown, in_play = [], {}, set(view.families)
    for key, family in zip(clues.keys, clues.families, strict=True):
        if key in in_play:
            if clues.stock:
                family = family.narrowed([origin & places for origin in family.origins])
            family = clues.with_hand(family, view.seat, view.hand)
            for seat, cards in enumerate(hands):
                family = clues.with_hand(family, seat, cards)
            seats = [seat for seat, n in enumerate(view.hand_sizes) if n >= len(family.codes)]
            family = family.incomplete([(seat, clues.hands[seat]) for seat in seats])  # Q6
            for code, holder in zip(family.codes, family.holders, strict=True):
                if holder is not None:
                    shown[code] = holder
        families.append(family)

    if view.seat is not None and (own := clues.hands[view.seat]) != 1 << view.seat:
        families = [_as_if_dealt(family, view.seat, own) for family in families]
        for place in members(own)[1:]:
            room[view.seat] += room[place]
            room[place] = 0
    settled = _settle(families, room)
    groups = tuple(group for family in families if (group := _open_cards(family, settled)).codes)
    return Puzzle(groups, tuple(room), tuple(owners), settled, shown)


def _as_if_dealt(family: Family, seat: int, own: Places) -> Family:
    """Forget when a seat drew its own cards, since that says nothing about anyone else's."""
    mine = [not origin & ~own for origin in family.origins]
    origins = [1 << seat if mine[card] else places for card, places in enumerate(family.origins)]
    clauses = [clause for clause in family.clauses if not any(mine[c] for c in clause.cards)]
    return Family(family.codes, tuple(origins), family.holders, tuple(clauses))


def _settle(families: list[Family], room: list[int]) -> dict[str, int]:
    """Put each card with one origin in its place, and rule out the full places for the rest."""
    settled: dict[str, int] = {}
    narrowing = True
    while narrowing:
        for family in families:
            for code, origin in zip(family.codes, family.origins, strict=True):
                if origin.bit_count() == 1 and code not in settled:
                    settled[code] = origin.bit_length() - 1
                    room[settled[code]] -= 1
        if min(room) < 0:
            raise Contradiction
        free = sum(1 << place for place, left in enumerate(room) if left)
        narrowing = False
        for at, family in enumerate(families):
            origins = tuple([o if o.bit_count() == 1 else o & free for o in family.origins])
            if origins != family.origins:
                families[at], narrowing = family.narrowed(origins), True
    return settled


def _open_cards(family: Family, settled: dict[str, int]) -> Group:
    cards = [card for card, code in enumerate(family.codes) if code not in settled]
    return Group(
        tuple([family.codes[card] for card in cards]),
        tuple([family.origins[card] for card in cards]),
        tuple([Clause(tuple(map(cards.index, some)), places) for some, places in family.clauses]),
    )
