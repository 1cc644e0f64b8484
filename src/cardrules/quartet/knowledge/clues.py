"""What the table has given away. The clues are public, so they are the same for every seat."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from cardrules.quartet import Asked, Drew, Gave, Laid, LuckyDraw, Rules, View
from cardrules.quartet.knowledge.family import Clause, Family, Places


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

    def after(self, ask: Asked, key: str, rest: Sequence[object], rules: Rules) -> Clues:
        """The clues after an ask in the family with this key, and the events that followed it."""
        families = dict(zip(self.keys, self.families, strict=True))
        families[key] = self.asked(families[key], ask, rest, rules)
        lucky = next((event.card for event in rest if isinstance(event, LuckyDraw)), None)
        if rules.lucky_draw and self.stock and not ask.hit:
            families[key] = self.drew_for(families[key], ask, lucky, rules)
        hands, stock = list(self.hands), self.stock
        for event in rest:
            if isinstance(event, Drew):
                hands[event.seat] |= top_of(stock)
                stock &= ~top_of(stock)
            elif isinstance(event, Laid):
                family, seat = families[event.family], event.seat
                if not ask.hit and not lucky:  # so a card that nobody saw completed the family
                    family = family.incomplete([(seat, self.hands[seat])])
                families[event.family] = laid_by(family, seat, hands[seat])
        return Clues(self.keys, tuple(families.values()), self.dealt, tuple(hands), stock)

    def asked(self, family: Family, ask: Asked, rest: Sequence[object], rules: Rules) -> Family:
        """What an ask and its answer show about the family."""
        family = self.asker_holds(self.asker_lacks(family, ask, rules), ask, rules)
        if ask.hit:  # Q6: had the target held the whole family, it would have laid it
            family = family.incomplete([(ask.target, self.hands[ask.target])])
        return self.answered(family, ask, handed_over(ask, rest), rules)

    def asker_lacks(self, family: Family, ask: Asked, rules: Rules) -> Family:
        """Q4: the asker lacks the card."""
        if rules.ask == "family" or rules.bluff:
            return family
        return family.lacked(family.codes.index(ask.card), ask.seat, self.hands[ask.seat])

    def asker_holds(self, family: Family, ask: Asked, rules: Rules) -> Family:
        """Q4: the asker holds a card of the family."""
        return family if rules.any_family else family.partly_held(ask.seat, self.hands[ask.seat])

    def answered(self, family: Family, ask: Asked, given: Sequence[str], rules: Rules) -> Family:
        """Q5: the target hands over all that it has of what was asked for."""
        target = ask.target, self.hands[ask.target]
        for card in _wanted(family, ask, rules):
            had = family.codes[card] in given
            family = family.held(card, *target) if had else family.lacked(card, *target)
        return family.shown(map(family.codes.index, given), ask.seat) if given else family

    def drew_for(self, family: Family, ask: Asked, lucky: str | None, rules: Rules) -> Family:
        """Under `lucky_draw` the stock's top card is shown, or else it is not what was wanted."""
        top = top_of(self.stock)
        if lucky is None:
            return family.given(*[Clause((card,), ~top) for card in _wanted(family, ask, rules)])
        card = family.codes.index(lucky)
        return family.given(Clause((card,), top)).shown([card], ask.seat)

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
        """The seats that are known to hold some card of a family, or to have asked in it."""
        return self._seats_with(family, family.clauses)

    def sure_holders(self, family: Family) -> set[int]:
        """The seats that are known to hold some card of a family now."""
        hidden = set(family.hidden())
        return self._seats_with(family, [c for c in family.clauses if hidden.issuperset(c.cards)])

    def _seats_with(self, family: Family, clauses: Iterable[Clause]) -> set[int]:
        """The seats that have a card of a family by its origin, by a clause, or in plain sight."""
        sources = {family.origins[card] for card in family.hidden()}
        sources.update(clause.places for clause in clauses)
        return {
            seat
            for seat, hand in enumerate(self.hands)
            if seat in family.holders or any(not places & ~hand for places in sources)
        }

    def suspects(self, family: Family, card: int, seats: Iterable[int]) -> set[int | None]:
        """Those of some seats that may hold a card, and `None` if it may be in the stock."""
        origins, holder = family.origins[card], family.holders[card]
        if holder is not None:
            return {holder}
        suspects: set[int | None] = {seat for seat in seats if origins & self.hands[seat]}
        return suspects | {None} if origins & self.stock else suspects


def top_of(stock: Places) -> Places:
    """The place that is drawn next, which is the lowest. An empty stock has none."""
    return stock & -stock


def handed_over(ask: Asked, rest: Sequence[object]) -> tuple[str, ...]:
    """The cards that an ask got from its target, given the events that followed it."""
    if rest and isinstance(rest[0], Gave):
        return rest[0].cards
    return (ask.card,) if ask.hit else ()


def _wanted(family: Family, ask: Asked, rules: Rules) -> Sequence[int]:
    return range(len(family.codes)) if rules.ask == "family" else [family.codes.index(ask.card)]


def laid_by(family: Family, seat: int, hand: Places) -> Family:
    """Q6: the seat, whose hidden cards came from the places in `hand`, lays the family."""
    cards = range(len(family.codes))
    for card in cards:
        family = family.held(card, seat, hand)
    return family.shown(cards, seat)
