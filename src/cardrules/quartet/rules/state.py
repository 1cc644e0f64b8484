"""A position in a game of Quartet."""

from __future__ import annotations

from typing import Any, Self, SupportsIndex, final

from cardrules.core import checks
from cardrules.core import moves as core
from cardrules.core.compiling import mypyc_attr
from cardrules.core.deck import Deck
from cardrules.core.events import Outcome
from cardrules.core.protocols import closing_events
from cardrules.quartet.rules.events import Event
from cardrules.quartet.rules.house_rules import Rules
from cardrules.quartet.rules.legality import objection
from cardrules.quartet.rules.moves import Ask
from cardrules.quartet.rules.playing import after_move
from cardrules.quartet.rules.settling import outcome, scores
from cardrules.quartet.rules.table import Table
from cardrules.quartet.rules.view import View


@final
@mypyc_attr(free_list_len=1, weakrefs=True)
class State:
    """A position in a game of Quartet, secrets included. `deal` and `start` make one.

    It is a [`cardrules.State`][], which describes the members that both games have.
    """

    __slots__ = ("__weakref__", "_table")

    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def hands(self) -> tuple[tuple[str, ...], ...]:
        """Each seat's cards, in deck order. Secret."""
        return tuple([self._table.lookups.cards(hand) for hand in self._table.hands])

    @property
    def stock(self) -> tuple[str, ...]:
        """The face-down cards that were not dealt, top first. Secret."""
        return self._table.stock

    @property
    def quartets(self) -> tuple[tuple[str, ...], ...]:
        """The keys of the families that each seat has laid, in deck order."""
        return self._table.quartets

    @property
    def deck(self) -> Deck:
        return self._table.deck

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def players(self) -> int:
        return len(self._table.hands)

    @property
    def to_move(self) -> int | None:
        return self._table.to_move

    @property
    def scores(self) -> tuple[int, ...]:
        """How many quartets each seat has laid."""
        return scores(self._table)

    @property
    def out(self) -> tuple[int, ...]:
        """The seats without cards, ascending. Once all is laid that is every seat."""
        hands = self._table.hands
        return () if all(hands) else tuple([seat for seat, hand in enumerate(hands) if not hand])

    @property
    def outcome(self) -> Outcome | None:
        return outcome(self._table)

    def legal_moves(self) -> tuple[Ask, ...]:
        """Each `Ask`, by card or family in deck order, and then by target."""
        table = self._table
        return () if table.asks is None else table.asks.for_cards(table.askable)

    def is_legal(self, move: object, *, seat: SupportsIndex | None = None) -> bool:
        return objection(self._table, move, seat) is None

    def play(self, move: core.Move, *, seat: SupportsIndex | None = None) -> State:
        if wrong := objection(self._table, move, seat):
            raise wrong.error(move)
        return State(after_move(self._table, move, None))

    def step(
        self, move: core.Move, *, seat: SupportsIndex | None = None
    ) -> tuple[State, tuple[Event, ...]]:
        if wrong := objection(self._table, move, seat):
            raise wrong.error(move)
        events: list[Event] = []
        after = State(after_move(self._table, move, events))
        return after, (*events, *closing_events(self, after))

    def view(self, seat: SupportsIndex | None) -> View:
        table = self._table
        viewer = None if seat is None else checks.viewer(seat, self.players)
        return View(
            seat=viewer,
            deck=table.deck,
            rules=table.rules,
            hand=() if viewer is None else table.lookups.cards(table.hands[viewer]),
            hand_sizes=tuple([hand.bit_count() for hand in table.hands]),
            stock_size=len(table.stock),
            quartets=table.quartets,
            families=table.lookups.family_keys(table.in_play),
            to_move=table.to_move,
            scores=scores(table),
            out=self.out,
            outcome=outcome(table),
        )

    def _secrets(self) -> list[int]:
        return self._table.hands

    def _identity(self) -> object:
        table = self._table
        return *table.hands, table.stock, table.quartets, table.to_move, table.rules, table.deck

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        cards = f"hands={self.hands}, stock={self.stock}, quartets={self.quartets}"
        return f"<quartet.State {cards}, to_move={self.to_move}>"

    def __reduce__(self) -> tuple[object, ...]:
        position = self.hands, self.stock, self.quartets, self.to_move or 0
        return _unpickled, (self.deck, self.rules, *position)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _unpickled(*position: Any) -> State:
    from cardrules.quartet.rules.dealing import first_table  # which imports this module

    return State(first_table(*position))
