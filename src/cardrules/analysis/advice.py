"""What would rid a pack of the flaws that choosing other cards did not."""

from collections.abc import Iterator
from typing import Final

import attrs

from cardrules.analysis.balancing import merits_of
from cardrules.core.card import Stat
from cardrules.core.checks import quote
from cardrules.core.deck import Deck
from cardrules.decks.options import Options, with_columns_changed
from cardrules.decks.report import Report

_MOST_CHANGES: Final = 4
_MOST_STATS_TRIED: Final = 20


def what_would_help(pack: Deck, some_kept: bool) -> str:
    """Changes to the stats, each of which was tried on this pack, or else more to choose from."""
    steps: list[str] = []
    flaws = _flaw_count(pack)
    untouched = {stat.key for stat in pack.stats[:_MOST_STATS_TRIED]}
    while flaws and untouched and len(steps) < _MOST_CHANGES:
        stats = [stat for stat in pack.stats if stat.key in untouched]
        key, step, changed = min(_changes(pack, stats), key=lambda change: _flaw_count(change[2]))
        if (left := _flaw_count(changed)) >= flaws:
            break
        steps.append(step)
        untouched.remove(key)
        pack, flaws = changed, left
    if steps:
        result = "fewer flaws" if flaws else "no flaw"
        return f"these cards would have {result} in their values if you {', and '.join(steps)}"
    fewer = "fewer cards that must stay, " if some_kept else ""
    return (
        f"what may help is {fewer}another seed, another stat, or more rows that have all their "
        f"values and any picture"
    )


def _changes(pack: Deck, stats: list[Stat]) -> Iterator[tuple[str, str, Deck]]:
    """A stat's key, a change to it in words, and the changed pack. The gentler ones come first."""
    for stat in stats:
        turned = attrs.evolve(stat, better="low" if stat.better == "high" else "high")
        words = f"let the {turned.better}est {quote(stat.name)} win"
        if turned.better == "low":
            words += f" (lower_wins=[{quote(stat.key)}])"
        others = [turned if other is stat else other for other in pack.stats]
        yield stat.key, words, attrs.evolve(pack, stats=others)
    for stat in stats if len(pack.stats) > 2 else ():  # with one stat there is nothing to choose
        without = with_columns_changed(pack, Options(ignore=(stat.key,)), Report())
        yield stat.key, f"left out {quote(stat.name)} (ignore=[{quote(stat.key)}])", without


def _flaw_count(pack: Deck) -> int:
    return merits_of(pack).flaw_count
