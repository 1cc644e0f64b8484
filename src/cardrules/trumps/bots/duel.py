"""The fight for the super trump between two seats, while the rival's top card is unknown.

Once the order of the stacks is known, a caller nearly always has a stat that wins, and keeps the
call until it meets the super trump. So that card decides most games, and a penalty card is best
spent to take it or to save it.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from cardrules.bots.turn import Turn
from cardrules.core.codes import CARDS_STOLEN, PENALTIES, RED, YELLOW
from cardrules.core.seats import seats_with_cards
from cardrules.trumps import Steal, View
from cardrules.trumps.bots.tactics import Picker
from cardrules.trumps.rules.lookups import lookups_for

# From tests/benchmarks/fit_trumps.py. Each is what a super trump is worth, in rounds won.
WON_IN_A_ROUND: Final = 8.0
STOLEN_UNSEEN: Final = 2.0  # less, because a penalty card that is kept may yet take it for certain


class Duel:
    """What the super trumps add to a call or a steal. With more seats left, they add nothing."""

    def __init__(self, turn: Turn[View], unseen: Sequence[str]) -> None:
        self._view = view = turn.view
        self._seat, self._stacks = turn.seat, turn.knowledge.stacks
        self._picker, self._lookups = Picker(view), lookups_for(view.deck)
        at_stake = view.rules.super_trump != "off" and len(seats_with_cards(view.stack_sizes)) == 2
        self._super_trumps = self._lookups.super_trumps if at_stake else frozenset()
        self._hidden = self._super_trumps.intersection(unseen)
        self._chance_of_each = 1 / len(unseen) if unseen else 0.0  # to be in a place not known

    def bonus(self, card: str, stat: str) -> float:
        """What a call gains by beating a super trump, in case the rival's card is one."""
        beaten = sum(self._beats(card, other, stat) for other in self._hidden)
        return WON_IN_A_ROUND * beaten * self._chance_of_each

    def steal(self, steals: Sequence[Steal], prospect: float) -> Steal | None:
        """A steal that is better than a call with this prospect, if there is one."""
        for steal in steals:
            if STOLEN_UNSEEN * self._chance_to_take_one(steal) > prospect or self._saves_one(steal):
                return steal
        return None

    def _chance_to_take_one(self, steal: Steal) -> float:
        taken = self._stacks[steal.target][: CARDS_STOLEN[steal.penalty]]
        return taken.count(None) * len(self._hidden) * self._chance_of_each

    def _saves_one(self, steal: Steal) -> bool:
        """Whether the seat's super trump is due to meet a card that can beat it, and then is not.

        A round takes one card off each stack, so cards at the same depth meet, whoever wins:

            own     B2  C3  H4*          own     B2  C3  H4*  ?
            rival   ?   D2  A1  E3       rival   D2  A1  E3        after a yellow card
        """
        own, rivals = self._stacks[self._seat], self._stacks[steal.target]
        shift = self._shift_to_come(steal.target)
        stats = self._lookups.ranks

        def in_danger(card: str, depth: int) -> bool:
            other = rivals[depth] if 0 <= depth < len(rivals) else None
            if other is None or other in PENALTIES:
                return False
            return any(self._beats(other, card, stat) for stat in stats)

        return any(
            in_danger(card, depth) and not in_danger(card, depth + CARDS_STOLEN[steal.penalty])
            for depth, card in enumerate(own, shift)
            if card is not None and card in self._super_trumps
        )

    def _shift_to_come(self, rival: int) -> int:
        """How much deeper in the rival's stack the card lies that one of the seat's will meet.

        A penalty card that is still buried is taken to be the rival's, where it fills a place and
        meets no card. The rival is expected to play all that it has at its first chance.
        """
        view = self._view
        buried = Counter({YELLOW: view.deck.yellow, RED: view.deck.red})
        for face_up in (*view.held, view.spent, view.out_of_play):
            buried -= Counter(face_up)
        stolen = sum(CARDS_STOLEN[card] for card in (*buried.elements(), *view.held[rival]))
        return buried.total() - stolen

    def _beats(self, card: str, other: str, stat: str) -> bool:
        return self._picker.best([card, other], stat) == [card]
