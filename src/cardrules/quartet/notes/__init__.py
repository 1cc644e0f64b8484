"""Notes of a game of Quartet that is played with real cards.

`notes` is the public face. It hands the `reports` of each move to `following`, which asks two
others: `stand_in` for what the rules make of them, and `evidence` for whether any deal fits.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Final, NamedTuple, Self, final

import attrs

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import SetupError, worded
from cardrules.core.protocols import Outcome, TurnPassed
from cardrules.core.text import clean_text, columns
from cardrules.core.turn import Turn
from cardrules.decks.native import deck_to_native
from cardrules.present.words.language import language
from cardrules.present.words.sentences import Narrator, describe
from cardrules.quartet import Ask, Asked, Gave, Laid, Rules, View, deal
from cardrules.quartet.bots import expert
from cardrules.quartet.kind import KIND
from cardrules.quartet.knowledge import QuartetKnowledge
from cardrules.quartet.notes.following import OpenMove, Position
from cardrules.quartet.notes.reports import (
    Awaited,
    Drawn,
    Reader,
    Report,
    ReportError,
    Sentence,
    question,
    refusal,
)
from cardrules.quartet.rules import deal_hands
from cardrules.records import layouts
from cardrules.records.games import read_deck
from cardrules.records.json_text import MOST_SEATS, Node, at_most, lay_out, parse

# --- Notes as JSON: how the game began, and the reports, which are checked again on loading.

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
    return lay_out(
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
    root = parse(text)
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
    at_most(MOST_SEATS, len(names), "seats", "names")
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


# --- Who has what, as text: a row for each card, and a column for each seat and for the stock.

_WIDTH: Final = 79
_WIDEST_NAME: Final = 9
_NARROWEST_LABEL: Final = 22
_ROUNDING: Final = 1e-9


def grid(known: QuartetKnowledge, the: Narrator) -> str:
    view = known.view
    heads = [*map(the.seat, range(view.players))]
    sizes, quartets = [*map(str, view.hand_sizes)], [*map(str, view.scores)]
    if view.stock_size:
        heads.append(the.say("notes.stock"))
        sizes.append(str(view.stock_size))
        quartets.append("")
    rows = [
        ("", heads),
        (the.say("notes.hand_sizes"), sizes),
        (the.say("notes.quartets"), quartets),
    ]
    for key in view.families:
        cards = {code: _cells(known, code)[: len(heads)] for code in view.deck.families[key]}
        first = next(iter(cards.values()))
        if all(cells == first for cells in cards.values()):
            rows.append((the.say("notes.each_of", family=the.family(key)), first))
        else:
            rows += [(the.card(code), cells) for code, cells in cards.items()]
    legend = the.say("notes.legend" if known.exact else "notes.legend_estimated")
    return "\n".join([*_laid_out(rows), legend])


def _cells(known: QuartetKnowledge, code: str) -> list[str]:
    odds = known.odds(code)
    in_stock = 1 - sum(odds)
    return [*map(_cell, odds), _cell(in_stock if in_stock > _ROUNDING else 0)]


def _cell(chance: float) -> str:
    """Only a certainty looks like one."""
    if chance in (0, 1):
        return "●" if chance else "·"
    return f"{min(max(round(100 * chance), 1), 99)}%"


def _laid_out(rows: Sequence[tuple[str, list[str]]]) -> Iterator[str]:
    """The rows, once for each group of columns that fits the width."""
    heads, room = rows[0][1], _WIDTH - _NARROWEST_LABEL
    longest = min(max(4, *map(columns, heads)), _WIDEST_NAME)
    width = max(min(longest, room // len(heads) - 1), min(longest, 5))
    across = min(len(heads), room // (width + 1))
    margin = min(max(columns(label) for label, _ in rows), _WIDTH - across * (width + 1))
    for start in range(0, len(heads), across):
        for label, cells in rows:
            shown = [_cut(cell, width) for cell in cells[start : start + across]]
            line = "".join(" " * (width + 1 - columns(cell)) + cell for cell in shown)
            label = _cut(label, margin)
            yield (label + " " * (margin - columns(label)) + line).rstrip()
        yield ""


def _cut(text: str, width: int) -> str:
    text = clean_text(text)
    if columns(text) <= width:
        return text
    text = text[:width]
    while columns(text) >= width:
        text = text[:-1]
    return f"{text}…"


# --- Notes of a game that is played with real cards.


class _Start(NamedTuple):
    view: View  # before any quartet is laid
    names: tuple[str | None, ...]
    lang: str


@final
class Notes:
    """One player's notes of a game of Quartet or Go Fish that is played with real cards.

    Report what is said and shown, and the rest is worked out. It is a value: each report gives new
    notes. A card or a family may be given by its code, its name, or a part of its name that fits no
    other. A report that cannot be true raises [`ReportError`][cardrules.deduction.ReportError].

    `str(notes)` is a grid of who has what, for 80 columns.

    Args:
        deck: The cards on the table.
        players: How many play. Seat 0 is dealt to first, so the lowest seats get any extra cards.
        seat: One's own seat.
        hand: One's own cards as they were dealt, a quartet too: a list, or one typed line.
        rules: As in [`cardrules.deal`][]: `Rules`, a preset's name, or changes to the suggested
            rules.
        first: The seat that asks first.
        names: A name for each seat.
        lang: The language of the grid, of the sentences and of `read`.

    Raises:
        CardRulesError: No game begins like this.
    """

    __slots__ = ("_count", "_earlier", "_move", "_report", "_start", "_the")

    def __init__(
        self,
        deck: Deck,
        players: int,
        seat: int,
        hand: Iterable[str] | str,
        *,
        rules: Rules | str | Mapping[str, object] | None = None,
        first: int = 0,
        names: Sequence[str | None] | None = None,
        lang: str = "en",
    ) -> None:
        house: Any = KIND.rules_for(deck, players, rules)
        players = deal(deck, players, seed=0, rules=house, first=first).players  # for its checks
        names = (None,) * players if names is None else checks.sequence(names, "names")
        if len(names) != players:
            raise SetupError(f"names needs one for each of the {players} seats, not {len(names)}")
        self._the = the = Narrator(deck, names=names, lang=lang)
        seat = checks.seat_number(seat, "seat", players)
        cards = Reader(the, seat, players).cards(hand)
        view = _dealt(
            deck, house, players, seat, cards, checks.seat_number(first, "first", players)
        )
        self._start = _Start(view, tuple(names), lang)
        self._move = OpenMove(Position.dealt(view), {}, the)
        self._earlier: Notes | None = None
        self._report: Report | None = None
        self._count = 0

    def asked(self, seat: int, target: int, card: str, *, hit: bool) -> Notes:
        """A seat asked the target for a card, or under `ask="family"` for a family."""
        by_family = self.rules.ask == "family"
        wanted = self._reader.family(card) if by_family else self._reader.card(card)
        hit = checks.one_of(hit, "hit", (True, False))
        return self._with(Asked(self._seat(seat), self._seat(target, "target"), wanted, hit))

    def laid(self, seat: int, family: str) -> Notes:
        """A seat laid a quartet. Report every one: your own too, and those that were dealt."""
        return self._with(Laid(self._seat(seat), self._reader.family(family)))

    def drew(self, seat: int, *cards: str) -> Notes:
        """You drew these cards from the stock, or another seat showed a lucky draw."""
        return self._with(Drawn(self._seat(seat), self._some(cards)))

    def gave(self, *cards: str) -> Notes:
        """Under `ask="family"`, the last ask got these cards. Your own need no report."""
        ask, given = self._move.ask, self._some(cards)
        if ask is None or not ask.hit or self.rules.ask != "family":
            raise refusal(self._the, Sentence("nothing_given"))
        return self._with(Gave(ask.target, ask.seat, given))

    def read(self, text: str) -> Notes:
        """The notes after a typed report, such as `"ben me mustang yes"` or `"ben lays d"`."""
        return self._reader.report(text, self, self._move.ask)

    def undo(self) -> Notes:
        """The notes as they were before the last report."""
        if self._earlier is None:
            raise refusal(self._the, Sentence("nothing_to_undo"))
        return self._earlier

    @property
    def deck(self) -> Deck:
        return self._the.deck

    @property
    def rules(self) -> Rules:
        return self._start.view.rules

    @property
    def seat(self) -> int:
        """One's own seat."""
        return self._start.view.seat or 0

    @property
    def dealt(self) -> tuple[str, ...]:
        """The codes of one's own cards as they were dealt."""
        return self._start.view.hand

    @property
    def names(self) -> tuple[str, ...]:
        """What each seat is called."""
        return tuple(map(self._the.seat, range(self._start.view.players)))

    @property
    def lang(self) -> str:
        return self._the.lang

    @property
    def awaited(self) -> Awaited | None:
        """What has to be reported before the next ask, and before there are odds or advice."""
        return self._move.awaited

    @property
    def to_move(self) -> int | None:
        """The seat that asks next. It is `None` while a report is awaited, and at the end."""
        return None if self.awaited else self._move.after.view.to_move

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, if it has."""
        return None if self.awaited else self._move.after.view.outcome

    @property
    def status(self) -> str:
        """A sentence that asks for what is awaited, or says whose turn it is or who has won."""
        if self.awaited:
            return question(self.awaited, self.seat)(self._the)
        return self._described(self.outcome or TurnPassed(self.to_move or 0))

    @property
    def reports(self) -> tuple[str, ...]:
        """A sentence for each report so far. A refusal numbers them from 1."""
        return tuple(map(self._described, self._reports()))

    def knowledge(self) -> QuartetKnowledge:
        """All that the seat knows, as if it had followed a `Game`. Its `view` has the table."""
        known = self._move.after.known
        assert known is not None
        return known

    def odds(self, card: str) -> tuple[float, ...]:
        """For each seat, the chance that it holds a card. The rest is the stock's."""
        return self.knowledge().odds(self._reader.card(card))

    def advice(self, *, seed: int = 0) -> Ask:
        """The ask that the expert would make, on one's own turn. The seed chooses among equals."""
        known, rng = self.knowledge(), Random(checks.integer(seed, "seed", 0))
        if self.to_move != self.seat:
            raise refusal(self._the, Sentence("game_over" if self.outcome else "no_advice"))
        events = [event for position in self._move.after.history() for event in position.events]
        return expert(Turn(known.view, rng=rng, events=events, knowledge=known))

    def dumps(self) -> str:
        """The notes as JSON, with the deck. Save it as UTF-8."""
        return write(*self._start, self._reports())

    @staticmethod
    def loads(text: str | bytes | bytearray, *, lang: str | None = None) -> Notes:
        """The notes that `dumps` wrote, in their own language or in `lang`.

        Raises:
            RecordError: The text is damaged or of a newer format. The message says where.
        """
        return read(text, lang, Notes)

    @property
    def _reader(self) -> Reader:
        return Reader(self._the, self.seat, self._start.view.players)

    def _seat(self, seat: int, what: str = "seat") -> int:
        return checks.seat_number(seat, what, self._start.view.players)

    def _some(self, cards: Sequence[str]) -> tuple[str, ...]:
        if not cards:
            raise refusal(self._the, Sentence("which_card"))
        return self._reader.cards(cards)

    def _with(self, report: Report) -> Notes:
        if isinstance(report, Gave):
            cards = tuple(card.code for card in self.deck if card.code in report.cards)
            report = Gave(report.seat, report.to, cards)
        notes = object.__new__(Notes)
        notes._start, notes._the, notes._count = self._start, self._the, self._count + 1
        notes._earlier, notes._report = self, report
        notes._move = self._move.then(notes._count, report)
        return notes

    def _reports(self) -> tuple[Report, ...]:
        newest_first, notes = [], self
        while notes._earlier is not None and notes._report is not None:
            newest_first.append(notes._report)
            notes = notes._earlier
        return tuple(reversed(newest_first))

    def _described(self, thing: Report | Outcome | TurnPassed) -> str:
        if isinstance(thing, Drawn):
            return Sentence("draws", seat=thing.seat, cards=thing.cards)(self._the)
        return describe(thing, self.deck, names=self._start.names, lang=self.lang)

    def __str__(self) -> str:
        return (
            self.status if self.awaited else f"{grid(self.knowledge(), self._the)}\n{self.status}"
        )

    def __repr__(self) -> str:
        return f"<Notes of seat {self.seat}: {checks.counted(self._count, 'report')}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Notes):
            return NotImplemented
        return (self._start, self._reports()) == (other._start, other._reports())

    def __hash__(self) -> int:
        return hash((self._start, self._reports()))

    def __reduce__(self) -> tuple[object, ...]:
        return Notes.loads, (self.dumps(),)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _dealt(
    deck: Deck, rules: Rules, players: int, seat: int, hand: Sequence[str], first: int
) -> View:
    codes = [card.code for card in deck]
    hands, stock = deal_hands(codes, players, rules.hand_size)
    if len(hand) != (size := len(hands[seat])):
        error = SetupError(f"seat {seat} is dealt {checks.counted(size, 'card')}, not {len(hand)}")
        raise worded(error, "notes.hand_size", size, listed=len(hand))
    return View(
        seat=seat,
        deck=deck,
        rules=rules,
        hand=tuple(code for code in codes if code in hand),
        hand_sizes=tuple(map(len, hands)),
        stock_size=len(stock),
        quartets=((),) * players,
        families=tuple(deck.families),
        to_move=first,
        scores=(0,) * players,
        out=(),
        outcome=None,
    )


__all__ = ["Awaited", "Notes", "ReportError"]
