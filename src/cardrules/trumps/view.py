"""What one seat sees of a game of Trumps."""

from typing import TYPE_CHECKING, NoReturn, final

import attrs

from cardrules.core.checks import no_member
from cardrules.core.deck import Card, Deck
from cardrules.core.errors import CardRulesError
from cardrules.core.fields import (
    AnyCard,
    BySeat,
    Code,
    Count,
    KnownToPydantic,
    Penalty,
    Seat,
    Seats,
    StatKey,
)
from cardrules.core.protocols import Outcome
from cardrules.trumps.house_rules import IfPicking, Rules
from cardrules.trumps.lookups import lookups_for
from cardrules.trumps.moves import Move
from cardrules.trumps.rules import calls_by_variant, legal_moves, picks


@final
@attrs.frozen(kw_only=True)
class View(KnownToPydantic):
    """What one seat, or a spectator, sees of a game of Trumps. `state.view(seat)` makes one.

    It is a [`cardrules.View`][], which describes the members that both games have.

    Attributes:
        top: The code of the seat's own top card. `None` without a stack, and for a spectator.
        stack_sizes: The height of each seat's stack, buried penalty cards included.
        held: The penalty cards that each seat holds face up.
        pot: The cards of tied rounds, front first.
        spent: The penalty cards that have been played.
        caller: The seat that calls. It is the seat to move, except during a last stand or a pick.
        playoff: The seats in a play-off. It is empty outside one.
        rounds_left: How many more calls may be made, or `None` if there is no limit.
        out_of_play: The cards that everyone knows were left out: family cards in deck order, and
            then penalty cards. The cards set aside at the deal are secret, so they are not here.
        called: The stat that was called, while a round waits for a pick. Otherwise `None`.
        picker: The seat that must pick a card, while a round waits for it. Otherwise `None`.
        shown: The card that each seat has shown, or `None`, while a round waits. Otherwise empty.
        stack: The seat's whole stack, top first, if it is short under `choose_from`, or else empty.
    """

    seat: Seat | None
    deck: Deck = attrs.field(repr=False)
    rules: Rules = attrs.field(repr=False)
    top: Code | None
    stack_sizes: BySeat[Count]
    held: BySeat[tuple[Penalty, ...]]
    pot: tuple[Code, ...]
    spent: tuple[Penalty, ...]
    caller: Seat
    playoff: Seats
    rounds_left: Count | None
    out_of_play: tuple[AnyCard, ...]
    to_move: Seat | None
    scores: BySeat[Count]
    out: Seats
    outcome: Outcome | None
    called: IfPicking[StatKey | None] = None
    picker: IfPicking[Seat | None] = None
    shown: IfPicking[tuple[Code | None, ...]] = ()
    stack: IfPicking[tuple[AnyCard, ...]] = ()

    @property
    def players(self) -> int:
        return len(self.stack_sizes)

    @property
    def top_card(self) -> Card:
        """The seat's own top card.

        Raises:
            CardRulesError: There is none.
        """
        if self.top is None:
            who = "a spectator" if self.seat is None else f"seat {self.seat}"
            raise CardRulesError(f"{who} has no top card: first check that view.top is not None")
        return self.deck[self.top]

    def legal_moves(self) -> tuple[Move, ...]:
        seat = self.seat
        if seat is None or seat != self.to_move:
            return ()
        if self.called is not None:
            return picks(tuple(self.stack))
        # A view that a user built may have lists and NumPy's integers, which compiled rules refuse.
        sizes, held = tuple(map(int, self.stack_sizes)), tuple(self.held[seat])
        lookups = lookups_for(self.deck)
        calls = lookups.calls
        if type(self.rules) is not Rules and sizes[seat]:
            calls = calls_by_variant(lookups, self.rules, tuple(self.pot))
        return legal_moves(calls, int(seat), sizes, held)

    if not TYPE_CHECKING:  # a type checker would take any name for a member

        def __getattr__(self, name: str) -> NoReturn:
            raise no_member(self, "a view of Trumps", name)

    def _repr_html_(self) -> str:
        from cardrules.trumps.words import view_html  # a higher layer, so only when called

        return view_html(self)
