"""The exact chance that a card wins a round against cards that are known and cards that are not."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.picking import picks
from cardrules.trumps.rules.round import best_cards, contenders
from cardrules.trumps.rules.view import View


def own_choices(view: View) -> list[str]:
    """What a seat can still play in the round: its top card, unless it has yet to pick."""
    if view.seat is None or view.top is None:
        return []
    has_shown = view.top in view.shown
    return [pick.card for pick in picks(view.stack)] if view.stack and not has_shown else [view.top]


def round_odds(
    view: View, stat: str, card: str, known: Sequence[str], pool: Sequence[str], drawn: int
) -> tuple[float, float]:
    """The chances that a card is alone the best, and that it ties for the best.

    It meets the `known` cards, and `drawn` more from the `pool`. Cards are of one kind if the
    super trump rule treats them alike and they compare alike with this card. Its fate depends only
    on which kinds turn up, so the draws are counted by that, and never listed.
    """
    lookups = lookups_for(view.deck)
    ranks, super_trumps = lookups.ranks[stat], lookups.super_trumps
    rivals = lookups.ordinary_rivals[view.rules.rivals]
    own = ranks[card]
    kinds: dict[tuple[bool, ...], list[str]] = {}
    for other in pool if drawn else ():
        kind = other in super_trumps, other in rivals, ranks[other] < own, ranks[other] > own
        kinds.setdefault(kind, []).append(other)
    sizes = {cards[0]: len(cards) for cards in kinds.values()}

    wins = ties = 0
    for count in range(min(drawn, len(sizes)) + 1):
        for examples in combinations(sizes, count):
            shown = [card, *known, *examples]
            best = best_cards(contenders(lookups, shown, view.rules), ranks)
            if card in best:
                ways = _draws_with_each([sizes[example] for example in examples], drawn)
                wins, ties = (wins + ways, ties) if len(best) == 1 else (wins, ties + ways)
    draws = comb(len(pool), drawn)
    return wins / draws, ties / draws


def _draws_with_each(sizes: list[int], drawn: int) -> int:
    """The ways to draw from heaps of these sizes and miss none, by inclusion and exclusion."""
    return sum(
        (-1 if (len(sizes) - count) % 2 else 1) * comb(sum(heaps), drawn)
        for count in range(len(sizes) + 1)
        for heaps in combinations(sizes, count)
    )
