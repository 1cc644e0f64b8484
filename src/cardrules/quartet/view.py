"""What one seat sees of a game of Quartet."""

from typing import TYPE_CHECKING, NoReturn, final

import attrs

from cardrules.core.checks import no_member
from cardrules.core.deck import Deck
from cardrules.core.fields import BySeat, Code, Count, FamilyKey, KnownToPydantic, Seat, Seats
from cardrules.core.protocols import Outcome
from cardrules.quartet.house_rules import Rules
from cardrules.quartet.lookups import lookups_for, with_cards
from cardrules.quartet.moves import Ask
from cardrules.quartet.rules import legal_moves, targets, targets_by_variant


@final
@attrs.frozen(kw_only=True)
class View(KnownToPydantic):
    """What one seat, or a spectator, sees of a game of Quartet. `state.view(seat)` makes one.

    It is a [`cardrules.View`][], which describes the members that both games have.

    Attributes:
        hand: The seat's own cards, in deck order. A spectator has none.
        hand_sizes: How many cards each seat has.
        stock_size: How many cards are left in the stock.
        quartets: The keys of the families that each seat has laid.
        families: The keys of the families that are in play and not yet laid, in deck order.
    """

    seat: Seat | None
    deck: Deck = attrs.field(repr=False)
    rules: Rules = attrs.field(repr=False)
    hand: tuple[Code, ...]
    hand_sizes: BySeat[Count]
    stock_size: Count
    quartets: BySeat[tuple[FamilyKey, ...]]
    families: tuple[FamilyKey, ...]
    to_move: Seat | None
    scores: BySeat[Count]
    out: Seats
    outcome: Outcome | None

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    def legal_moves(self) -> tuple[Ask, ...]:
        if self.seat is None or self.seat != self.to_move:
            return ()
        lookups = lookups_for(self.deck, self.rules)
        families = tuple([lookups.families[key] for key in self.families])
        # A view that a user built may have lists and NumPy's integers, which compiled rules refuse.
        seat, seats_in = int(self.seat), with_cards(tuple(map(int, self.hand_sizes)))
        seats = targets(seat, seats_in)
        if type(self.rules) is not Rules:
            seats = targets_by_variant(self.rules, seat, seats)
        return legal_moves(lookups, lookups.card_set(self.hand), families, seats)

    if not TYPE_CHECKING:  # a type checker would take any name for a member

        def __getattr__(self, name: str) -> NoReturn:
            raise no_member(self, "a view of Quartet", name)

    def _repr_html_(self) -> str:
        from cardrules.quartet.words import view_html  # a higher layer, so only when called

        return view_html(self)
