"""A position in a game of Quartet as a value that never changes, and why it refuses a move."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Self, SupportsIndex, final

from cardrules.core import checks, decisions
from cardrules.core import protocols as core
from cardrules.core.checks import as_integer, listing, quote
from cardrules.core.deck import Deck
from cardrules.core.errors import Refusal
from cardrules.core.protocols import Objection, Outcome, closing_events, mypyc_attr
from cardrules.quartet import rules
from cardrules.quartet.house_rules import Rules
from cardrules.quartet.lookups import CardSet, Lookups, in_order
from cardrules.quartet.moves import Ask, Event
from cardrules.quartet.rules import Table, after_move, askable, legal_moves, outcome
from cardrules.quartet.view import View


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
        return rules.scores(self._table)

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
        mover = table.to_move
        if mover is None:
            return ()
        return legal_moves(table.lookups, table.hands[mover], table.families, table.targets)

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
        hand = () if viewer is None else _codes(table.lookups, table.hands[viewer])
        return View(seat=viewer, hand=hand, **_seen_by_all(table))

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


# Bots that deduce keep each seat's view of each move, so views share all that they can.
@lru_cache(maxsize=1)
def _seen_by_all(table: Table) -> dict[str, Any]:
    return {
        "deck": table.deck,
        "rules": table.rules,
        "hand_sizes": tuple([hand.bit_count() for hand in table.hands]),
        "stock_size": len(table.stock),
        "quartets": table.quartets,
        "families": tuple([family.key for family in table.families]),
        "to_move": table.to_move,
        "scores": rules.scores(table),
        "out": State(table).out,
        "outcome": outcome(table),
    }


@lru_cache(maxsize=256)
def _codes(lookups: Lookups, hand: CardSet) -> tuple[str, ...]:
    return lookups.cards(hand)


def _unpickled(*position: Any) -> State:
    return State(rules.first_table(*position))


# --- Why a move is refused. Nothing is read that the mover cannot see.


def objection(table: Table, move: Any, seat: object) -> Objection | None:
    """What is wrong with a move that a seat sent, or `None`. Its fields may hold anything."""
    mover, form = table.to_move, type(move)
    if mover is None or (seat is not None and as_integer(seat) != mover):
        return core.out_of_turn(seat, mover)
    if form is not Ask:
        return core.not_a_move(move, "Quartet", "a quartet.Ask(target, card)")
    target, name = move.target, move.card
    if type(target) is not int or target < 0 or not table.targets >> target & 1:
        return _wrong_target(table, mover, target)
    wanted = table.lookups.wanted.get(name) if isinstance(name, str) else None
    if wanted is not None and wanted.cards & table.in_play:
        family = wanted.family.cards
        if wanted.cards & askable(table.rules, family, table.hands[mover]):
            return None
    reason, problem = _wrong_card(table, mover, name)
    names = dict.fromkeys([ask.card for ask in State(table).legal_moves()])
    return Objection(reason, f"{problem}: ask for one of {listing(names, 8)}")


def _wrong_target(table: Table, mover: int, target: object) -> Objection:
    allowed = in_order(table.targets)
    if type(target) is int and target in in_order(rules.targets(mover, table.seats_in)):
        return decisions.forbidden(table.rules, f"seat {target}", core.choose_seat(allowed))
    return core.bad_target(target, mover, len(table.hands), allowed)


def _wrong_card(table: Table, mover: int, name: object) -> tuple[Refusal, str]:
    if not isinstance(name, str) or name not in table.lookups.wanted:
        if table.rules.ask == "family":
            return Refusal.NO_SUCH_FAMILY, f"the deck has no family with the key {quote(name)}"
        return Refusal.NO_SUCH_CARD, f"the deck has no family card {quote(name)}"
    wanted = table.lookups.wanted[name]
    key = wanted.family.key
    if not wanted.cards & table.in_play:
        return Refusal.FAMILY_NOT_IN_PLAY, f"family {key} is laid already, or was left out"
    if table.hands[mover] & wanted.cards:
        return Refusal.OWN_CARD, f"seat {mover} holds {name} already"
    return Refusal.FAMILY_NOT_HELD, f"seat {mover} holds no card of family {key}"
