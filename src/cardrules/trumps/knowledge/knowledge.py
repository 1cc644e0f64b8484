"""All that one seat can know of the stacks in a game of Trumps."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import final

import attrs

from cardrules.core import checks
from cardrules.core import events as core
from cardrules.core.chance import check_rng
from cardrules.core.errors import CardRulesError
from cardrules.core.seats import seats_with_cards
from cardrules.core.stopping import is_stop
from cardrules.trumps.knowledge import places
from cardrules.trumps.knowledge.following import followed
from cardrules.trumps.knowledge.odds import own_choices, round_odds
from cardrules.trumps.knowledge.places import ANY_CARD, MARKS, Mismatch, Places
from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.state import State
from cardrules.trumps.rules.table import Table
from cardrules.trumps.rules.view import View
from cardrules.trumps.saving import state_from_view


@final
@attrs.frozen(repr=False)
class TrumpsKnowledge:
    """What a seat, or a spectator, with a perfect memory knows. `deduction.start` makes one.

    Won cards go under a stack in a known order, and a steal moves cards in a known way. So after
    one pass through the stacks, nearly every card has a known place. Under `choose_from` it also
    remembers its own short stack, wherever those cards go, and from what depth each pick came.

    It goes by the cards alone, and reads nothing into what players call or pick. Nor does it
    assume that the game began with a deal, so it holds from any position. It is a value:
    immutable, hashable and picklable, and it does not grow as the game goes on.

    Attributes:
        view: What the seat sees now.
    """

    view: View
    _places: Places

    @property
    def stacks(self) -> tuple[tuple[str | None, ...], ...]:
        """Each seat's stack, top first: a code where the card is certain, and `None` elsewhere."""
        return tuple(
            tuple([None if place in MARKS else place for place in stack]) for stack in self._places
        )

    @property
    def unseen(self) -> tuple[str, ...]:
        """The family cards in play whose places are not known, in deck order.

        Each is in a stack where `stacks` has `None`, or was set aside at the deal.
        """
        return tuple(places.unseen(self._places, self.view).family)

    def after(self, events: Iterable[core.Event], view: View) -> TrumpsKnowledge:
        """The knowledge one move later.

        Args:
            events: All the events of that move, in order.
            view: The same seat's view after it.

        Raises:
            CardRulesError: They do not follow from what was known, as when a move is left out.
        """
        view = _checked(view)
        events = checks.sequence(events, "events", CardRulesError)
        try:
            return TrumpsKnowledge(view, followed(self._places, self.view, events, view))
        except Mismatch as mismatch:
            raise CardRulesError(
                f"these events and this view do not follow from what was known: {mismatch}. Pass "
                f"each move's events once, in order, with the same seat's view after that move, "
                f"or begin again with deduction.start(view)"
            ) from None

    def win_chance(self, stat: str) -> float:
        """The exact chance that the seat wins the round outright, if this stat is called.

        A tie is not a win. The super trump rule and missing values count, and a top card that is
        not known is as likely to be one unseen card as another. During a last stand it is the
        chance with the top cards as they lie before the steal.

        Under `choose_from`, a seat that has yet to pick gets the chance of its best card. A rival's
        pick is a choice and has no odds, so a rival that has yet to pick counts with its top card,
        and may well do better. A card that has been shown counts as it is.

        It is 0 for a seat that is not in the round, and once the game is over. A spectator has no
        card, and gets the chance of the caller's top card.

        Raises:
            CardRulesError: The deck has no stat with this key.
        """
        view = self.view
        stat = checks.one_of(stat, "the stat", tuple(lookups_for(view.deck).ranks), CardRulesError)
        playing = view.playoff or range(view.players)
        tops = {seat: self._places[seat][0] for seat in playing if self._places[seat]}
        own = tops.pop(view.caller if view.seat is None else view.seat, None)
        if own is None or view.outcome is not None:
            return 0.0
        known = [card for card in tops.values() if card not in MARKS]
        unseen, drawn = self.unseen, len(tops) - len(known)

        def chance(card: str) -> float:
            return round_odds(view, stat, card, known, [c for c in unseen if c != card], drawn)[0]

        if own in MARKS:
            return sum(map(chance, unseen)) / len(unseen)
        return max(map(chance, own_choices(view) or [own]))

    def sample(self, rng: Random) -> State:
        """A full state that fits, with the unseen cards in random places.

        An unseen penalty card is as likely in one place that could hold it as in another. As in a
        deal, it is not set aside, unless no stack has room for it.

        Raises:
            CardRulesError: `rng` is not a `random.Random`.
        """
        check_rng(rng)
        view, lookups = self.view, lookups_for(self.view.deck)
        stacks, set_aside = places.filled(self._places, view, rng)
        table = Table(  # not `trumps.start`, which cannot build a finished game
            view.deck,
            view.rules,
            lookups,
            stacks=stacks,
            held=view.held,
            pot=view.pot,
            set_aside=lookups.in_deck_order(set_aside),
            spent=view.spent,
            caller=view.caller,
            playoff=view.playoff,
            rounds_left=view.rounds_left,
            with_stack=seats_with_cards(stacks),
            to_move=view.to_move,
            outcome=view.outcome,
            called=view.called,
        )
        return State(table)

    def fits(self, state: object) -> bool:
        """Whether a state gives the seat its view, and agrees with all that the seat has seen."""
        view = self.view
        return (
            isinstance(state, State)
            and state.players == view.players
            and state.view(view.seat) == view
            and all(
                all(map(places.can_hold, known, stack))
                for known, stack in zip(self._places, state.stacks, strict=True)
            )
        )

    def __repr__(self) -> str:
        return f"<TrumpsKnowledge seat={self.view.seat}, stacks={self.stacks}>"


def begin(view: View) -> TrumpsKnowledge:
    """What one view tells, at the deal or at any later point of a game."""
    view = _checked(view)
    stacks = [[ANY_CARD] * size for size in view.stack_sizes]
    try:
        return TrumpsKnowledge(view, places.seen_from(stacks, view))
    except Mismatch as mismatch:
        raise CardRulesError(
            f"no game has this view: {mismatch}. Pass one that state.view(seat) made"
        ) from None


def _checked(view: object) -> View:
    """Knowledge is of a state, which knows of no stop. So a stop is taken off the view."""
    if not isinstance(view, View):
        raise CardRulesError(
            f"the view must be a trumps.View, from state.view(seat), "
            f"not a {type(view).__name__!r} object"
        )
    return state_from_view(view).view(view.seat) if is_stop(view.outcome) else view
