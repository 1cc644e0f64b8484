"""Quartet as numbers, for the adapters. docs/research.md describes each of them."""

from collections.abc import Iterable, Sequence

import numpy as np

from cardrules.core.deck import Deck
from cardrules.core.encoding import Observation, size_of, starts_of, steps_to
from cardrules.core.protocols import Event
from cardrules.core.seats import seats_from
from cardrules.quartet import Ask, Asked, Drew, Gave, Laid, LuckyDraw, Rules, View
from cardrules.quartet.lookups import with_cards
from cardrules.quartet.rules import askable, targets, targets_by_variant


class QuartetEncoder:
    """It remembers what each event says outright about a hand, and leaves deduction to the agent.

    A set of cards is an integer with a bit for each card, in deck order.
    """

    out_has_lost = False  # its quartets may still be the most

    def __init__(self, deck: Deck, players: int, rules: Rules) -> None:
        self._players, self._rules, self._cards = players, rules, len(deck)
        bit = {card.code: 1 << place for place, card in enumerate(deck)}
        families = {key: sum(map(bit.__getitem__, codes)) for key, codes in deck.families.items()}
        self._named = bit | families  # the set that a code or a key stands for
        self._family = families | {card.code: families[card.family] for card in deck}
        self._names = tuple(families if rules.ask == "family" else bit)  # what may be asked for
        self._place = {name: place for place, name in enumerate(self._names)}
        self.actions = (players - 1) * len(self._names)
        self.shapes: dict[str, tuple[int, ...]] = {
            "hand": (len(deck),),
            "in_play": (len(deck),),
            "holds": (players, len(deck)),
            "lacks": (players, len(deck)),
            "has_family": (players, len(deck)),
            "to_move": (players,),
            "hand_sizes": (players,),
            "scores": (players,),
            "stock_size": (1,),
        }
        self._size, self._counts_start = size_of(self), starts_of(self)["hand_sizes"]
        self._holds, self._lacks, self._has_family = ([0] * players for _ in range(3))
        self._shown_if_drawn = 0  # what would make the next draw a lucky one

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
                others = ~self._named[event.family]
                for sets in (self._holds, self._lacks, self._has_family):
                    sets[:] = [cards & others for cards in sets]

    def _hear(self, ask: Asked) -> None:
        rules, wanted, family = self._rules, self._named[ask.card], self._family[ask.card]
        self._shown_if_drawn = wanted if rules.lucky_draw and not ask.hit else 0
        if not rules.any_family:
            self._has_family[ask.seat] |= family
        self._lacks[ask.target] |= wanted
        self._holds[ask.target] &= ~wanted
        may_have_none = ask.hit or rules.ask == "family"
        if may_have_none and not self._holds[ask.target] & family:
            self._has_family[ask.target] &= ~family
        if rules.ask == "card" and ask.hit:
            self._show(ask.seat, ask.card)
        elif rules.ask == "card" and not rules.bluff:
            self._lacks[ask.seat] |= wanted

    def _show(self, seat: int, code: str) -> None:
        """Everyone sees a card go into a seat's hand."""
        card = self._named[code]
        self._lacks = [cards | card for cards in self._lacks]
        self._lacks[seat] &= ~card
        self._holds[seat] |= card
        self._has_family[seat] |= self._family[code]

    def observe(self, view: View, seat: int) -> Observation:
        seats, cards, size = seats_from(seat, self._players), self._cards, self._size
        rows = [sum(map(self._named.__getitem__, names)) for names in (view.hand, view.families)]
        for sets in (self._holds, self._lacks, self._has_family):
            rows += sets[seat:] + sets[:seat]

        # All that is 0 or 1 goes into one integer, and NumPy unpacks it in one call.
        bits = 0 if view.to_move is None else 1 << seats.index(view.to_move)
        for row in reversed(rows):
            bits = bits << cards | row
        if view.to_move == seat == view.seat:
            bits |= self._legal_actions(view, rows[0], seats) << size
        packed = np.frombuffer(bits.to_bytes((size + self.actions) // 8 + 1, "little"), np.uint8)
        flags = np.unpackbits(packed, count=size + self.actions, bitorder="little")
        values = flags[:size].astype(np.float32)
        values[self._counts_start :] = (
            *[view.hand_sizes[other] / cards for other in seats],
            *[view.scores[other] / len(view.deck.families) for other in seats],
            view.stock_size / cards,
        )
        return {"observation": values, "action_mask": flags[size:].astype(np.int8)}

    def _legal_actions(self, view: View, hand: int, seats: list[int]) -> int:
        """A bit for each action that is legal for the first of the seats."""
        names = sum([askable(self._rules, self._named[key], hand) for key in view.families])
        if self._rules.ask == "family":
            names = sum([1 << at for key, at in self._place.items() if names & self._named[key]])
        rivals, width = targets(seats[0], with_cards(view.hand_sizes)), len(self._names)
        if type(self._rules) is not Rules:
            rivals = targets_by_variant(self._rules, seats[0], rivals)
        return sum([names << at * width for at, seat in enumerate(seats[1:]) if rivals >> seat & 1])
