"""Playing one move by the real rules, with blanks in place of the cards that were not seen.

The blanks are one family, which is too large to be completed. So the rules move them about, pass
the turn and end the game just as they would at the real table, as long as nobody lays a quartet.
To report one is to write its cards on some of that seat's blanks, and to play the move again.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import count, islice, product
from string import ascii_uppercase

import attrs

from cardrules.core.card import Card
from cardrules.core.deck import Deck
from cardrules.core.protocols import closing_events
from cardrules.quartet import Ask, Event, State, View
from cardrules.quartet.rules.dealing import first_table
from cardrules.quartet.rules.playing import after_move


@lru_cache(maxsize=8)
def _with_blanks(deck: Deck) -> Deck:
    """The deck's codes, and after them one blank more than it has cards."""
    keys = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
    key = next(key for key in keys if key not in deck.families)
    codes = [card.code for card in deck] + [f"{key}{n + 1}" for n in range(len(deck) + 1)]
    return Deck(deck.name, [Card(code, code) for code in codes])


@attrs.frozen
class StandIn:
    """The cards before a move, or before the deal is settled if there is no `ask`."""

    before: View
    ask: Ask | None
    hands: Sequence[Sequence[str]]
    stock: Sequence[str]

    @classmethod
    def at(cls, view: View, ask: Ask | None) -> StandIn:
        blanks = (card.code for card in _with_blanks(view.deck).cards[len(view.deck) :])
        hands = [
            view.hand if seat == view.seat else [*islice(blanks, size)]
            for seat, size in enumerate(view.hand_sizes)
        ]
        return cls(view, ask, hands, [*islice(blanks, view.stock_size)])

    def blanks(self, cards: Iterable[str]) -> list[str]:
        return [code for code in cards if code not in self.before.deck]

    def with_cards(self, blanks: Iterable[str], cards: Iterable[str]) -> StandIn:
        """With cards written on the first of some blanks."""
        written = dict(zip(blanks, cards, strict=False))
        *hands, stock = [[written.get(c, c) for c in pile] for pile in (*self.hands, self.stock)]
        return StandIn(self.before, self.ask, hands, stock)

    @cached_property
    def _played(self) -> tuple[State, tuple[Event, ...]]:
        was, deck = self.before, _with_blanks(self.before.deck)
        table = first_table(deck, was.rules, self.hands, self.stock, was.quartets, was.to_move or 0)
        if self.ask is None:
            return State(table), ()
        events: list[Event] = []
        after = State(after_move(table, self.ask, events))
        return after, (*events, *closing_events(State(table), after))

    @property
    def after(self) -> State:
        return self._played[0]

    @property
    def events(self) -> tuple[Event, ...]:
        return self._played[1]

    def laid(self, seat: int) -> list[str]:
        """The families that a seat lays in this move."""
        return [key for key in self.after.quartets[seat] if key in self.before.families]

    def drawn(self, seat: int) -> list[int]:
        """How deep in the stock each card lay that a seat draws in this move."""
        families = self.before.deck.families
        got = set(self.after.hands[seat]).union(*[families[key] for key in self.laid(seat)])
        return [depth for depth, code in enumerate(self.stock) if code in got]

    def view(self) -> View:
        """The view after the move. Its hand must have no blanks."""
        view, deck = self.after.view(self.before.seat), self.before.deck
        laid = {key for keys in view.quartets for key in keys}
        families = tuple(key for key in deck.families if key not in laid)
        return attrs.evolve(view, deck=deck, families=families)
