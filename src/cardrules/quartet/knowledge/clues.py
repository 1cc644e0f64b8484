"""What the table has given away. The clues are public, so they are the same for every seat."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from cardrules.quartet import Asked, Drew, Laid, Rules, View
from cardrules.quartet.knowledge.family import Family, Places


class Clues(NamedTuple):
    """The clues about every family. Places are numbered: the seats, and then the stock's cards."""

    keys: tuple[str, ...]  # the families that were in play when the knowledge began
    families: tuple[Family, ...]
    dealt: tuple[int, ...]  # how many cards each seat had then
    hands: tuple[Places, ...]  # for each seat, its first hand and the places that it has drawn
    stock: Places  # the places that are not drawn yet

    @classmethod
    def at(cls, view: View) -> Clues:
        """No clues yet."""
        hands = tuple(1 << seat for seat in range(view.players))
        stock = ((1 << view.stock_size) - 1) << view.players
        anywhere = stock + sum(hand for hand, n in zip(hands, view.hand_sizes, strict=True) if n)
        families = tuple(
            Family(codes, (anywhere,) * len(codes), (None,) * len(codes))
            for codes in map(view.deck.families.__getitem__, view.families)
        )
        return cls(view.families, families, view.hand_sizes, hands, stock)

    def family(self, key: str) -> Family:
        return self.families[self.keys.index(key)]

    def after(self, ask: Asked, key: str, rest: Iterable[object], rules: Rules) -> Clues:
        """The clues after an ask in the family with this key, and the events that followed it."""
        families, hands, stock = list(self.families), list(self.hands), self.stock
        families[self.keys.index(key)] = self.asked(self.family(key), ask, rules)
        for event in rest:
            if isinstance(event, Drew):
                top = stock & -stock
                hands[event.seat] |= top
                stock ^= top
            elif isinstance(event, Laid):
                at, seat = self.keys.index(event.family), event.seat
                if not ask.hit:  # so it was the card just drawn that completed the family
                    families[at] = families[at].incomplete([(seat, self.hands[seat])])
                families[at] = _laid(families[at], seat, hands[seat])
        return Clues(self.keys, tuple(families), self.dealt, tuple(hands), stock)

    def asked(self, family: Family, ask: Asked, rules: Rules) -> Family:
        """Q4 and Q5: what an ask and its answer show about the card's family."""
        card = family.codes.index(ask.card)
        asker, target = (ask.seat, self.hands[ask.seat]), (ask.target, self.hands[ask.target])
        if not rules.bluff:
            family = family.lacked(card, *asker)
        if not rules.any_family:
            family = family.partly_held(*asker)
        if not ask.hit:
            return family.lacked(card, *target)
        # Q6: had the target held the whole family, it would have laid it.
        return family.held(card, *target).incomplete([target]).shown([card], ask.seat)

    def with_hand(self, family: Family, seat: int | None, hand: Collection[str]) -> Family:
        """What a seat knows about a family that is in play, given its own cards too."""
        if seat is None:
            return family
        own, origins = self.hands[seat], list(family.origins)
        for card, (code, holder) in enumerate(zip(family.codes, family.holders, strict=True)):
            if holder is None:
                origins[card] &= own if code in hand else ~own
            elif (holder == seat) != (code in hand):
                origins[card] = 0
        return family.narrowed(origins)

    def collectors(self, family: Family) -> set[int]:
        """The seats that are known to hold some card of a family."""
        wanted = {family.origins[card] for card in family.hidden()}
        wanted.update(clause.places for clause in family.clauses)
        return {
            seat
            for seat, hand in enumerate(self.hands)
            if seat in family.holders or any(not places & ~hand for places in wanted)
        }

    def suspects(self, family: Family, card: int, seats: Iterable[int]) -> set[int | None]:
        """Those of some seats that may hold a card, and `None` if it may be in the stock."""
        origins, holder = family.origins[card], family.holders[card]
        if holder is not None:
            return {holder}
        suspects: set[int | None] = {seat for seat in seats if origins & self.hands[seat]}
        return suspects | {None} if origins & self.stock else suspects


def _laid(family: Family, seat: int, hand: Places) -> Family:
    cards = range(len(family.codes))
    for card in cards:
        family = family.held(card, seat, hand)
    return family.shown(cards, seat)
