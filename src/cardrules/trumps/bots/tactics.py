"""Rules of thumb that both bots follow, and that the expert expects of its rivals."""

from collections.abc import Sequence

from cardrules.core.codes import CARDS_STOLEN
from cardrules.trumps import Steal, View
from cardrules.trumps.bots.ratings import worths
from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.round import best_cards, contenders


class Picker:
    """Plain good sense about which card of a short stack to play."""

    def __init__(self, view: View) -> None:
        self._lookups, self._rules = lookups_for(view.deck), view.rules
        self._worth = worths(view.deck, view.rules).__getitem__

    def best(self, cards: list[str], stat: str) -> list[str]:
        """The card that wins a round of these cards, or those that tie."""
        return best_cards(contenders(self._lookups, cards, self._rules), self._lookups.ranks[stat])

    def pick(self, cards: Sequence[str], stat: str, shown: list[str], *, last: bool) -> str:
        """The cheapest card that beats those shown, or the strongest if more are still to come.

        Without such a card it ties if it can, and otherwise gives up its cheapest.
        """
        if len(cards) == 1:
            return cards[0]
        results = {card: self.best([card, *shown], stat) for card in cards}
        winning = [card for card in cards if results[card] == [card]]
        if winning and not last:
            return self.best(winning, stat)[0]
        tying = [card for card in cards if card in results[card]]
        return min(winning or tying or cards, key=self._worth)


def _takes_last_cards(steal: Steal, view: View) -> bool:
    return view.stack_sizes[steal.target] <= CARDS_STOLEN[steal.penalty]


def _leads_after(steal: Steal, view: View) -> bool:
    """Whether a steal leaves the thief with the one tallest stack."""
    assert view.seat is not None
    sizes = list(view.stack_sizes)
    stolen = min(sizes[steal.target], CARDS_STOLEN[steal.penalty])
    sizes[steal.target] -= stolen
    return sizes.pop(view.seat) + stolen > max(sizes)


def knockout(steals: Sequence[Steal], view: View) -> Steal | None:
    """A steal of a rival's last cards. Under `first_out` that ends the game, so it must win too."""
    for steal in steals:
        if _takes_last_cards(steal, view) and (
            view.rules.end == "last" or _leads_after(steal, view)
        ):
            return steal
    return None
