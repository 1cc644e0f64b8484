"""What one seat, or a spectator, knows about a game of Quartet."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import Final, final

import attrs

from cardrules import quartet
from cardrules.core import checks
from cardrules.core.chance import check_rng, shuffled
from cardrules.core.errors import CardRulesError
from cardrules.core.events import Event, TurnPassed
from cardrules.core.stopping import is_stop, stopped_view
from cardrules.quartet.knowledge.clues import Clues
from cardrules.quartet.knowledge.family import Contradiction
from cardrules.quartet.knowledge.following import follow
from cardrules.quartet.knowledge.puzzle import pose
from cardrules.quartet.knowledge.searching import search
from cardrules.quartet.knowledge.solving import Solver

_MOST_WORK: Final = 150_000_000  # in rough nanoseconds: beyond it, odds are estimated


@final
@attrs.frozen
class QuartetKnowledge:
    """All that one seat, or a spectator, can know about the cards in a game of Quartet.

    It is a value: immutable, hashable and picklable. `deduction.start` makes the first one.

    It knows the seat's own hand, every hand's size, and that no hand holds a complete family. An
    ask shows that the asker holds a card of the family (unless `any_family`) and lacks that card
    (unless `bluff`). A miss shows that the target lacks it. After an ask for a family, the target
    has none of it. Under `lucky_draw`, a draw that is not shown is not what was asked for. A clue
    says nothing about cards drawn later, but still holds for those drawn before. It draws no
    conclusion from *why* a seat chose an ask: every deal that fits counts the same.

    Attributes:
        view: The latest view.
    """

    view: quartet.View
    _clues: Clues = attrs.field(repr=False)

    def after(self, events: Iterable[Event], view: quartet.View) -> QuartetKnowledge:
        """The knowledge one move later. This is quick: nothing is counted until it is needed.

        Args:
            events: All the events of that move.
            view: The same seat's view after it.

        Raises:
            CardRulesError: The events and the view do not follow from what was known. A false
                history that only a count can expose is refused later, by `odds` or `sample`.
        """
        _check_view(view)
        events = checks.sequence(events, "events", CardRulesError)
        if is_stop(view.outcome):  # knowledge is of a state, which knows of no stop
            passed = (event.seat for event in events if isinstance(event, TurnPassed))
            view = attrs.evolve(view, outcome=None, to_move=next(passed, self.view.to_move))
        return QuartetKnowledge(view, follow(self._clues, self.view, events, view))

    @property
    def exact(self) -> bool:
        """Whether the deals are few enough to count, so that `odds` and `sample` are exact.

        They are with up to 8 players and no stock, on 32 cards in families of four. On most other
        tables they become so as the game goes on.
        """
        return self._solver.exact

    def odds(self, code: str) -> tuple[float, ...]:
        """For each seat, the chance that it holds a card.

        What is missing from 1 is the chance that the card is in the stock. A card that is laid or
        out of play has 0 for every seat. Unless the knowledge is `exact` the odds are estimates,
        which may miss a certainty but never claim a false one: 0 and 1 are always right.

        Raises:
            CardRulesError: The deck has no family card with this code.
        """
        deck = self.view.deck
        if not isinstance(code, str) or code not in deck:
            codes = checks.listing((card.code for card in deck), 8)
            raise CardRulesError(
                f"the deck has no family card with the code {checks.quote(code)}: "
                f"give one of {codes}"
            )
        if deck[code].family not in self.view.families:
            return (0.0,) * self.view.players
        return self._solver.odds(code)

    def sample(self, rng: Random) -> quartet.State:
        """A random state that fits all that the seat has seen.

        If the knowledge is `exact`, every deal that fits is as likely as any other.
        """
        check_rng(rng)
        view, holders = self.view, self._solver.deal(rng)
        hands: list[list[str]] = [[] for _ in range(view.players + 1)]
        for key in view.families:
            for code in view.deck.families[key]:
                hands[holders[code]].append(code)
        stock = shuffled(hands.pop(), rng)
        return quartet.start(
            view.deck,
            hands,
            stock=stock,
            quartets=view.quartets,
            to_move=view.to_move or 0,  # in a finished game, any seat will do
            rules=view.rules,
        )

    def fits(self, state: object) -> bool:
        """Whether the game could be in this state, given all that the seat has seen."""
        if not isinstance(state, quartet.State) or state.players != self.view.players:
            return False
        seen, outcome = state.view(self.view.seat), self.view.outcome
        if (stopped_view(seen, outcome) if is_stop(outcome) else seen) != self.view:
            return False
        try:
            search(pose(self._clues, self.view, state.hands), Random(0))
        except Contradiction:
            return False
        return True

    @cached_property
    def _solver(self) -> Solver:
        view = self.view
        puzzle = pose(self._clues, view)
        promised = len(view.deck) <= 32 and len(puzzle.room) == view.players <= 8  # see `exact`
        return Solver(puzzle, view.players, _MOST_WORK * (30 if promised else 1))


def begin(view: quartet.View) -> QuartetKnowledge:
    """What a view tells by itself, at the deal or at any later point of a game."""
    _check_view(view)
    return QuartetKnowledge(view, Clues.at(view))


def clues_of(known: QuartetKnowledge) -> Clues:
    """The part of a seat's knowledge that the whole table shares."""
    return known._clues


def _check_view(view: object) -> None:
    if not isinstance(view, quartet.View):
        raise CardRulesError(
            f"view must be a quartet.View, such as state.view(0), not {checks.quote(view)}"
        )
