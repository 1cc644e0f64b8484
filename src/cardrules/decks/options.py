"""The arguments of `load_deck`, and what they do to a deck however it was read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import attrs

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.report import Report, argument

T = TypeVar("T")


@attrs.frozen
class Options:
    name: str | None = None
    lang: str | None = None
    lower_wins: tuple[str, ...] = ()
    columns: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    super_trump: tuple[str, ...] | None = None
    yellow: int | None = None
    red: int | None = None
    encoding: str | None = None
    decimal: str | None = None
    name_column: tuple[str, ...] = ()
    family_column: tuple[str, ...] = ()
    stat_columns: tuple[str, ...] = ()
    ranks: Mapping[str, tuple[str, ...]] = attrs.Factory(dict)

    @property
    def roles(self) -> dict[str, Iterable[str]]:
        """The columns that each option gives a role to."""
        return {
            "name_column": self.name_column,
            "family_column": self.family_column,
            "stat_columns": self.stat_columns,
            "ranks": self.ranks,
        }


def names(given: str | Iterable[str], what: str) -> tuple[str, ...]:
    """One name, or several."""
    several = (given,) if isinstance(given, str) else checks.collection(given, what, DeckError)
    return tuple(checks.text(name, f"a name in {what}", blank=True) for name in several)


def columns_named(
    wanted: Iterable[str], columns: Sequence[tuple[T, Sequence[str]]], option: str, report: Report
) -> list[T]:
    """The columns that an option names. Each column comes with its spellings, the usual one first.

    An exact spelling wins over one that differs in letter case, accents or spaces.
    """
    named: list[T] = []
    for name in wanted:
        exact = [column for column, spellings in columns if name in spellings]
        found = exact or [c for c, spellings in columns if fold(name) in map(fold, spellings)]
        if not found:
            report.fault(
                f"{option} names {checks.quote(name)}, and there is no such column: choose from "
                f"{checks.listing((spellings[0] for _, spellings in columns), 200) or 'none'}"
            )
        named += found
    return named


def with_columns_changed(deck: Deck, options: Options, report: Report) -> Deck:
    """Apply `lower_wins` and `ignore` to a deck in the library's own format."""
    for option, given in {"columns": options.columns is not None, **options.roles}.items():
        if given:
            report.stop(f"{option}= is for a table, and this deck is not one: leave it out")
    report.decide("format", "the library's own", "it says what everything is")
    stats = [(stat.key, (stat.key, stat.name)) for stat in deck.stats]
    labels = {label: (label,) for card in deck for label in card.info}
    low = columns_named(options.lower_wins, stats, "lower_wins", report)
    gone = columns_named(options.ignore, [*stats, *labels.items()], "ignore", report)
    report.raise_faults()
    for key in gone:
        report.decide("role", "left out", "ignore= says so", f"column {checks.quote(key)}")
    kept = [stat for stat in deck.stats if stat.key not in gone]
    kept = [attrs.evolve(stat, better="low") if stat.key in low else stat for stat in kept]
    for stat in kept:
        reason = "lower_wins= says so" if stat.key in low else "the file says so"
        change = argument("lower_wins", [stat.key]) if stat.better == "high" else ""
        report.decide("arrow", stat.better, reason, f"column {checks.quote(stat.key)}", change)
    if not (low or gone):
        return deck
    cards = []
    for card in deck:
        values = {key: value for key, value in card.values.items() if key not in gone}
        info = {label: text for label, text in card.info.items() if label not in gone}
        cards.append(attrs.evolve(card, values=values, info=info))
    return attrs.evolve(deck, cards=cards, stats=kept)


def with_pack_changed(deck: Deck, options: Options, report: Report) -> Deck:
    """Apply `name`, `super_trump`, `yellow` and `red`."""
    given = {"name": options.name, "yellow": options.yellow, "red": options.red}
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if options.super_trump is not None:
        codes = set()
        for text in options.super_trump:
            try:
                codes.add(deck.find(text).code)
            except DeckError as error:
                report.fault(str(error), "super_trump")
        report.raise_faults()
        changes["cards"] = [attrs.evolve(card, super_trump=card.code in codes) for card in deck]
    return attrs.evolve(deck, **changes) if changes else deck
