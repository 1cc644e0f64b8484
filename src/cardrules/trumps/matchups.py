"""How each card does against each other card, one against one, for the balance report."""

from bisect import bisect_left, bisect_right
from collections import defaultdict

from cardrules.core.deck import Deck
from cardrules.trumps.rules.house_rules import Rules
from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.round import contenders


def matchups(deck: Deck, rules: Rules) -> dict[str, dict[str, tuple[int, int, int]]]:
    """By code and then by stat: the wins, the losses, and the wins that came from comparing values.

    Cards that the super trump rule treats alike are counted together, since there are many pairs.
    """
    lookups = lookups_for(deck)
    by_kind: defaultdict[tuple[bool, bool], list[str]] = defaultdict(list)
    rivals = lookups.ordinary_rivals[rules.rivals]
    for card in deck:
        by_kind[card.super_trump, card.code in rivals].append(card.code)
    kinds = list(by_kind.values())

    found: dict[str, dict[str, tuple[int, int, int]]] = {card.code: {} for card in deck}
    for kind in kinds:
        compared: list[str] = []
        shuts_out = shut_out_by = 0
        for other in kinds:
            contending = contenders(lookups, [kind[0], other[0]], rules)
            if len(contending) == 2:
                compared += other
            elif contending[0] == kind[0]:
                shuts_out += len(other)
            else:
                shut_out_by += len(other)
        for key, ranks in lookups.ranks.items():
            ladder = sorted(ranks[code] for code in compared)
            for code in kind:
                worse = bisect_left(ladder, ranks[code])
                better = len(ladder) - bisect_right(ladder, ranks[code])
                found[code][key] = shuts_out + worse, shut_out_by + better, worse
    return found
