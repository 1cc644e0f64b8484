"""Quartet as numbers."""

from collections.abc import Iterable, Sequence

import numpy as np

from cardrules.core.deck import Deck
from cardrules.core.encoding import Observation, size_of, starts_of, steps_to
from cardrules.core.protocols import Event
from cardrules.core.seats import seats_from, seats_with_cards
from cardrules.quartet import Ask, Asked, Drew, Gave, Laid, LuckyDraw, Rules, View
from cardrules.quartet.lookups import CardSet, has_any, lookups_for, without
from cardrules.quartet.rules import askable, targets


class QuartetEncoder:
    """It remembers what the asks gave away about each hand."""

    out_has_lost = False  # its quartets may still be the most

    def __init__(self, deck: Deck, players: int, rules: Rules) -> None:
        self._players, self._lookups = players, lookups_for(deck, rules)
        self._names = tuple(self._lookups.wanted)  # the cards, or the families
        cards = len(deck)
        self.actions = (players - 1) * len(self._names)
        self.shapes: dict[str, tuple[int, ...]] = {
            "hand": (cards,),
            "in_play": (cards,),
            "holds": (players, cards),
            "lacks": (players, cards),
            "has_family": (players, cards),
            "to_move": (players,),
            "hand_sizes": (players,),
            "scores": (players,),
            "stock_size": (1,),
        }
        self._size, self._starts = size_of(self), starts_of(self)
        self._place = {name: place for place, name in enumerate(self._names)}
        self._rules = rules
        self._holds: list[CardSet] = []
        self._lacks: list[CardSet] = []
        self._has_family: list[CardSet] = []
        self._shown_if_drawn: CardSet = 0  # what would make the next draw a lucky one

    def move(self, action: int, seat: int) -> Ask:
        others, place = divmod(action, len(self._place))
        return Ask((seat + others + 1) % self._players, self._names[place])

    def action(self, move: object, seat: int) -> int | None:
        if type(move) is not Ask or not isinstance(move.card, str) or move.card not in self._place:
            return None
        steps = steps_to(move.target, seat, self._players)
        return (steps - 1) * len(self._place) + self._place[move.card] if steps else None

    def begin(self, view: View, events: Sequence[Event]) -> None:
        self._holds, self._lacks, self._has_family = ([0] * self._players for _ in range(3))
        self.see(events)

    def see(self, events: Iterable[Event]) -> None:
        for event in events:
            if type(event) is Asked:
                self._hear(event)
            elif type(event) is Drew:  # it may be any card that is not known to be in a hand
                self._lacks[event.seat] &= sum(self._holds) | self._shown_if_drawn
                self._shown_if_drawn = 0
            elif type(event) is Gave:
                for code in event.cards:
                    self._show(event.to, code)
            elif type(event) is LuckyDraw:
                self._show(event.seat, event.card)
            elif type(event) is Laid:
                others = ~self._lookups.families[event.family].cards
                for masks in (self._holds, self._lacks, self._has_family):
                    masks[:] = [mask & others for mask in masks]

    def _hear(self, ask: Asked) -> None:
        rules, named = self._rules, self._lookups.wanted[ask.card]
        wanted, family = named.cards, named.family.cards
        self._shown_if_drawn = wanted if rules.lucky_draw and not ask.hit else 0
        if not rules.any_family:
            self._has_family[ask.seat] |= family
        self._lacks[ask.target] |= wanted
        self._holds[ask.target] = without(self._holds[ask.target], wanted)
        may_have_none = ask.hit or rules.ask == "family"
        if may_have_none and not has_any(self._holds[ask.target], family):
            self._has_family[ask.target] = without(self._has_family[ask.target], family)
        if rules.ask == "card" and ask.hit:
            self._show(ask.seat, ask.card)
        elif rules.ask == "card" and not rules.bluff:
            self._lacks[ask.seat] |= wanted

    def _show(self, seat: int, code: str) -> None:
        """Everyone sees a card go into a seat's hand."""
        card = self._lookups.bit[code]
        self._lacks = [mask | card for mask in self._lacks]
        self._lacks[seat] = without(self._lacks[seat], card)
        self._holds[seat] |= card
        self._has_family[seat] |= self._lookups.family_of[code].cards

    def observe(self, view: View, seat: int) -> Observation:
        lookups, cards, size = self._lookups, len(self._lookups.codes), self._size
        seats = seats_from(seat, self._players)
        hand = lookups.card_set(view.hand)
        in_play = sum(lookups.families[key].cards for key in view.families)
        rows = [hand, in_play]
        for masks in (self._holds, self._lacks, self._has_family):
            rows += masks[seat:] + masks[:seat]

        # All that is 0 or 1 goes into one integer, the mask last, and NumPy unpacks it in one call.
        bits = 0 if view.to_move is None else 1 << seats.index(view.to_move)
        for row in reversed(rows):
            bits = bits << cards | row
        if view.to_move == seat:  # `view.legal_moves()` by the same two rules, without the moves
            families = [lookups.families[key].cards for key in view.families]
            wanted = sum([askable(view.rules, family, hand) for family in families])
            if view.rules.ask == "family":  # a bit for each family, and not for each card
                places = enumerate(lookups.families.values())
                wanted = sum(1 << place for place, family in places if wanted & family.cards)
            for target in targets(seat, seats_with_cards(view.hand_sizes)):
                bits |= wanted << size + (seats.index(target) - 1) * len(self._names)
        count = size + self.actions
        packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
        flags = np.unpackbits(packed, count=count, bitorder="little")

        values = flags[:size].astype(np.float32)
        values[self._starts["hand_sizes"] :] = (
            *[view.hand_sizes[other] / cards for other in seats],
            *[view.scores[other] / len(lookups.families) for other in seats],
            view.stock_size / cards,
        )
        return {"observation": values, "action_mask": flags[size:].astype(np.int8)}
