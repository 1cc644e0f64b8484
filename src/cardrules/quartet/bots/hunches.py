"""What the rivals' choices of ask say about their hands.

A count of the deals takes each that fits as equally likely. But players have reasons for their
asks, so the expert leans the counted odds. An impossible holder stays impossible.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import prod
from typing import Final, NamedTuple, TypeAlias

from cardrules.core.events import Event
from cardrules.quartet import Asked, View

Odds: TypeAlias = dict[str, list[float]]  # for each card of a family, and each seat


class Tells(NamedTuple):
    """How much likelier a seat is to hold a family's hidden card, for each thing that it did."""

    asked: float  # it asked in the family
    opened: float  # it was the first to, and players begin where they hold most
    passed: float  # it missed elsewhere, when any holder could have taken a card of the family


TELLS: Final = Tells(asked=4, opened=2, passed=0.05)  # from tests/benchmarks/fit_quartet.py
_COLLECTOR_BIAS: Final = 2.5  # a rule of thumb, in place of the tells, for variants.py
_MEMORY: Final = 2_000  # events, so that a decision takes no longer as a game drags on


def toward_collectors(odds: Odds, collectors: set[int]) -> Odds:
    """A family's odds, leaned toward the seats that collect it."""
    leaned = {}
    for code, row in odds.items():
        weights = [p * _COLLECTOR_BIAS if seat in collectors else p for seat, p in enumerate(row)]
        total = sum(weights) + max(1 - sum(row), 0)  # the rest is the stock's
        leaned[code] = [weight / total for weight in weights]
    return leaned


def by_tells(counted: dict[str, Odds], view: View, events: Sequence[Event]) -> dict[str, Odds]:
    """Every family's odds, leaned by all the tells. There must be no stock."""
    tells = _tells(view, events[-_MEMORY:])
    hidden, leaned = [], {}
    for key, odds in counted.items():
        biases = [prod(tells.get((seat, key), {}).values()) for seat in range(view.players)]
        for code, row in odds.items():
            if max(row) < 1:
                hidden.append(row)
                leaned[code] = _scaled(row, biases)
    # A seat that is likelier to hold some cards has less room for the others.
    room = map(sum, zip(*hidden, strict=True))
    filled = map(sum, zip(*leaned.values(), strict=True))
    shares = [has / given if given else 1 for has, given in zip(room, filled, strict=True)]
    return {
        key: {
            code: _scaled(leaned[code], shares) if code in leaned else odds[code] for code in odds
        }
        for key, odds in counted.items()
    }


def _tells(view: View, events: Sequence[Event]) -> dict[tuple[int, str], dict[str, float]]:
    """For a seat and a family, the bias of each tell that it has given."""
    tells: dict[tuple[int, str], dict[str, float]] = defaultdict(dict)
    taken: dict[str, dict[str, int]] = {}  # for each family asked in, who took which card
    in_play = set(view.families)
    for ask in events:
        if not isinstance(ask, Asked):
            continue
        if not ask.hit:
            for key, takers in taken.items():
                if any(taker != ask.seat for taker in takers.values()):
                    tells[ask.seat, key]["passed"] = TELLS.passed
        if ask.card in view.deck and (key := view.deck[ask.card].family) in in_play:
            tells[ask.seat, key]["asked"] = TELLS.asked
            tells[ask.seat, key].pop("passed", None)
            if key not in taken:
                tells[ask.seat, key]["opened"] = TELLS.opened
                taken[key] = {}
            if ask.hit:
                taken[key][ask.card] = ask.seat
    return tells


def _scaled(row: list[float], factors: list[float]) -> list[float]:
    weights = [p * factor for p, factor in zip(row, factors, strict=True)]
    total = sum(weights)
    return [weight / total for weight in weights]
