"""Notes as JSON: how the game began, and the reports, which are checked again on loading."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

import attrs

from cardrules.core import checks
from cardrules.decks.native import deck_to_native
from cardrules.present.words.language import language
from cardrules.quartet import Asked, Gave, Laid, Rules, View
from cardrules.quartet.notes.reports import Drawn, Report
from cardrules.records import jsontext, layouts, limits
from cardrules.records.decks import read_deck
from cardrules.records.nodes import Node

if TYPE_CHECKING:
    from cardrules.quartet.notes.notes import Notes

FORMAT: Final = 1
_FIELDS: Final = (
    "type", "format", "names", "seat", "first", "lang", "rules", "hand", "reports", "deck",
)  # fmt: skip
_TYPES: Final[dict[type, str]] = {Asked: "asked", Gave: "gave", Drawn: "drew", Laid: "laid"}
_REPORT_FIELDS: Final = {
    "asked": ("seat", "target", "card", "hit"),
    "gave": ("cards",),
    "drew": ("seat", "cards"),
    "laid": ("seat", "family"),
}


def write(view: View, names: Sequence[str | None], lang: str, reports: Sequence[Report]) -> str:
    return jsontext.lay_out(
        {
            "type": "notes",
            "format": FORMAT,
            "names": [*names],
            "seat": view.seat,
            "first": view.to_move,
            "lang": lang,
            "rules": layouts.write(view.rules),
            "hand": view.hand,
            "reports": [*map(_data, reports)],
            "deck": deck_to_native(view.deck),
        }
    )


def _data(report: Report) -> dict[str, object]:
    kind, fields = _TYPES[type(report)], attrs.asdict(report)
    return {"type": kind, **{name: fields[name] for name in _REPORT_FIELDS[kind]}}


def read(text: object, lang: str | None, begin: type[Notes]) -> Notes:
    if lang is not None:
        language(lang)  # a fault of the caller's, and not of the text
    root = jsontext.parse(text)
    if root.mapping().get("type") != "notes":
        raise root.error('these are not saved notes, which have "type": "notes"')
    if (version := root["format"].whole()) != FORMAT:
        raise root["format"].error(
            f"the notes have format {checks.quote(version)}, and this release reads format "
            f"{FORMAT}{': upgrade cardrules' if version else ''}"
        )
    root.only(_FIELDS)
    deck, rules = read_deck(root["deck"]), layouts.shape(Rules).read(root["rules"])
    names = [None if name.value is None else name.text() for name in root["names"].items()]
    limits.at_most(limits.MOST_SEATS, len(names), "seats", "names")
    hand = [card.one_of([card.code for card in deck]) for card in root["hand"].items()]
    seat, first, lang = root["seat"].whole(), root["first"].whole(), lang or root["lang"].text()
    with root.blamed():
        notes = begin(
            deck, len(names), seat, hand, rules=rules, first=first, names=names, lang=lang
        )
    for node in root["reports"].items():
        with node.blamed():
            notes = _after(notes, node, rules)
    return notes


def _after(notes: Notes, node: Node, rules: Rules) -> Notes:
    """A file has codes and keys alone. A part of a name would be a guess at what was damaged."""
    kind = node["type"].one_of(_REPORT_FIELDS)
    node.only(["type", *_REPORT_FIELDS[kind]])
    codes, keys = [card.code for card in notes.deck], notes.deck.families
    if kind == "asked":
        wanted = node["card"].one_of(keys if rules.ask == "family" else codes)
        seat, target = node["seat"].whole(), node["target"].whole()
        return notes.asked(seat, target, wanted, hit=node["hit"].flag())
    if kind == "laid":
        return notes.laid(node["seat"].whole(), node["family"].one_of(keys))
    cards = [card.one_of(codes) for card in node["cards"].items()]
    return notes.gave(*cards) if kind == "gave" else notes.drew(node["seat"].whole(), *cards)
