"""What one seat sees of a game of Trumps."""

from typing import final

import attrs

from cardrules.core.card import Card
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError
from cardrules.core.events import Outcome
from cardrules.core.fields import AnyCard, BySeat, Code, Count, Penalty, Seat, Seats
from cardrules.trumps.rules import legality
from cardrules.trumps.rules.house_rules import Rules
from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.moves import Move


@final
@attrs.frozen(kw_only=True)
class View:
    """What one seat, or a spectator, sees of a game of Trumps. `state.view(seat)` makes one.

    It is a [`cardrules.View`][], which describes the members that both games have.

    Attributes:
        top: The code of the seat's own top card. `None` without a stack, and for a spectator.
        stack_sizes: The height of each seat's stack, buried penalty cards included.
        held: The penalty cards that each seat holds face up.
        pot: The cards of tied rounds, front first.
        spent: The penalty cards that have been played.
        caller: The seat that calls. It is the seat to move, except during a last stand.
        playoff: The seats in a play-off. It is empty outside one.
        rounds_left: How many more calls may be made, or `None` if there is no limit.
        out_of_play: The cards that everyone knows were left out: family cards in deck order, and
            then penalty cards. The cards set aside at the deal are secret, so they are not here.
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
        return legality.legal_moves(lookups_for(self.deck), seat, self.stack_sizes, self.held[seat])

    def _with_secret(self, seat: int, top: str | None) -> "View":
        return attrs.evolve(self, seat=seat, top=top)

    def _repr_html_(self) -> str:
        from cardrules.trumps.words import view_html  # a higher layer, so only when called

        return view_html(self)
