"""Where the cards lie in a game of Quartet.

A move is played on a fresh copy of the table. Once a `State` wraps it, it never changes again.
"""

from __future__ import annotations

from typing import TypeAlias, final

from cardrules.core.compiling import mypyc_attr
from cardrules.core.deck import Deck
from cardrules.core.fields import Seats
from cardrules.quartet.rules.card_sets import CardSet
from cardrules.quartet.rules.events import Event
from cardrules.quartet.rules.house_rules import Rules
from cardrules.quartet.rules.lookups import Lookups
from cardrules.quartet.rules.ready_asks import ReadyAsks

Log: TypeAlias = list[Event] | None  # `None` when nobody asked for the events


@final
@mypyc_attr(free_list_len=1)
class Table:
    __slots__ = (
        "askable", "asks", "asks_by_mover", "deck", "families_held", "hands", "holders", "in_play",
        "lookups", "quartets", "rules", "stock", "to_move",
    )  # fmt: skip

    def __init__(
        self,
        deck: Deck,
        rules: Rules,
        lookups: Lookups,
        hands: list[CardSet],
        stock: tuple[str, ...],
        quartets: tuple[tuple[str, ...], ...],
        families_held: list[CardSet],
        in_play: CardSet,
        holders: Seats,
        asks_by_mover: dict[int, ReadyAsks],
    ) -> None:
        self.deck = deck
        self.rules = rules
        self.lookups = lookups
        self.hands = hands
        self.stock = stock
        self.quartets = quartets
        self.to_move: int | None = None
        # The rest follows from the above. It is kept up to date, since working it out for every
        # move would take a third of the move's time.
        self.families_held = families_held  # by seat, all cards of the families that it has one of
        self.in_play = in_play  # the cards in the hands and the stock
        self.holders = holders  # the seats that have cards, or none once the game is over
        self.askable: CardSet = 0  # the cards that the mover may ask for
        self.asks_by_mover = asks_by_mover
        self.asks: ReadyAsks | None = None  # the mover's, which also has the seats that it may ask

    def copy(self) -> Table:
        """The same cards, with nobody named to move yet."""
        return Table(
            self.deck,
            self.rules,
            self.lookups,
            self.hands.copy(),
            self.stock,
            self.quartets,
            self.families_held.copy(),
            self.in_play,
            self.holders,
            self.asks_by_mover,
        )
