"""Where the cards lie in a game of Quartet.

A move is played on a fresh copy of the table. Once a `State` wraps it, it never changes again.
"""

from __future__ import annotations

from typing import TypeAlias

import attrs

from cardrules.core.deck import Deck
from cardrules.core.fields import Seats
from cardrules.quartet.rules.card_sets import CardSet
from cardrules.quartet.rules.events import Event
from cardrules.quartet.rules.house_rules import Rules
from cardrules.quartet.rules.lookups import Lookups

Log: TypeAlias = list[Event] | None  # `None` when nobody asked for the events


@attrs.define(eq=False, repr=False, weakref_slot=False)
class Table:
    deck: Deck
    rules: Rules
    lookups: Lookups
    hands: list[CardSet]
    stock: tuple[str, ...]
    quartets: tuple[tuple[str, ...], ...]
    # These follow from the fields above. They are kept up to date, since working them out for
    # every move would take a third of its time.
    families_held: list[CardSet]  # for each seat, every card of the families that it has a card of
    in_play: CardSet  # the cards in the hands and the stock
    holders: Seats  # the seats that have cards, or none once the game is over
    to_move: int | None = None
    askable: CardSet = 0  # the cards that the mover may ask for
    targets: Seats = ()  # the seats that the mover may ask

    def copy(self) -> Table:
        """The same cards, with nobody named to move yet."""
        return Table(  # by position, which is several times as quick as `attrs.evolve`
            self.deck,
            self.rules,
            self.lookups,
            self.hands.copy(),
            self.stock,
            self.quartets,
            self.families_held.copy(),
            self.in_play,
            self.holders,
        )
