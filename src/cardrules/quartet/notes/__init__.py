"""Notes of a game of Quartet that is played with real cards.

`Notes` is here, with its JSON and its grid. It turns what is typed into reports with `reports.py`,
and works out what they mean with `following.py`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Final, Self, final

import attrs

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, SetupError, worded
from cardrules.core.protocols import Outcome, TurnPassed
from cardrules.core.text import clean_text, columns
from cardrules.core.turn import Turn
from cardrules.decks.native import deck_to_native
from cardrules.present.words.language import language
from cardrules.present.words.sentences import Narrator, describe
from cardrules.quartet import Ask, Asked, Gave, Laid, Rules, deal
from cardrules.quartet.bots import expert
from cardrules.quartet.kind import KIND
from cardrules.quartet.knowledge import QuartetKnowledge
from cardrules.quartet.notes.following import OpenMove, Position, Report, as_dealt
from cardrules.quartet.notes.reports import Awaited, Drawn, Reader, ReportError, Sentence, refusal
from cardrules.records import layouts
from cardrules.records.games import read_deck
from cardrules.records.json_text import MOST_SEATS, Node, at_most, check_heading, lay_out, parse

__all__ = ["Awaited", "Notes", "ReportError"]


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

    __slots__ = ("_dealt", "_earlier", "_move", "_names", "_reader", "_the")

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
        self._names, self._the = tuple(names), Narrator(deck, names=names, lang=lang)
        seat = checks.seat_number(seat, "seat", players)
        self._reader = Reader(self._the, seat, players)
        view, own = as_dealt(deck, house, players, int(first), seat), self._reader.cards(hand)
        if len(own) != (size := len(view.hand)):
            problem = f"seat {seat} is dealt {checks.counted(size, 'card')}, not {len(own)}"
            raise worded(SetupError(problem), "notes.hand_size", size, listed=len(own))
        self._dealt = attrs.evolve(view, hand=self._in_deck_order(own))
        self._move = OpenMove(Position.dealt(self._dealt), {}, self._the)
        self._earlier: Notes | None = None

    def asked(self, seat: int, target: int, card: str, *, hit: bool) -> Notes:
        """A seat asked the target for a card, or under `ask="family"` for a family."""
        wanted = self._reader.one(self.rules.ask, card)
        hit = checks.one_of(hit, "hit", (True, False))
        return self._with(Asked(self._seat(seat), self._seat(target, "target"), wanted, hit))

    def laid(self, seat: int, family: str) -> Notes:
        """A seat laid a quartet. Report every one: your own too, and those that were dealt."""
        return self._with(Laid(self._seat(seat), self._reader.one("family", family)))

    def drew(self, seat: int, *cards: str) -> Notes:
        """You drew these cards from the stock, or another seat showed a lucky draw."""
        return self._with(Drawn(self._seat(seat), self._some(cards)))

    def gave(self, *cards: str) -> Notes:
        """Under `ask="family"`, the last ask got these cards. Your own need no report."""
        ask, given = self._move.ask, self._some(cards)
        if ask is None or not ask.hit or self.rules.ask != "family":
            raise refusal(self._the, Sentence("nothing_given"))
        return self._with(Gave(ask.target, ask.seat, self._in_deck_order(given)))

    def read(self, text: str) -> Notes:
        """The notes after a typed report, such as `"ben me mustang yes"` or `"ben lays d"`."""
        return self._reader.report(text, self, self._move.ask)

    def undo(self) -> Notes:
        """The notes as they were before the last report."""
        if self._earlier is None:
            raise refusal(self._the, Sentence("nothing_to_undo"))
        return self._earlier

    def revised(self, reports: Iterable[int | str]) -> Notes:
        """The same deal with these reports: each is the number of one to keep, or a line to `read`.

        So `[1, "ben b3 no", 3]` replaces the second of three. If one of them is refused, the
        `ReportError` gives its number in the new list.
        """
        old, notes = dict(enumerate(self._reports(), 1)), self
        while notes._earlier is not None:
            notes = notes._earlier
        for number, it in enumerate(checks.sequence(reports, "reports"), 1):
            new = it if isinstance(it, str) else old[checks.integer(it, "a report", 1, len(old))]
            try:
                if isinstance(new, Gave):  # who gave to whom follows from the ask, which may be new
                    notes = notes.gave(*new.cards)
                else:
                    notes = notes.read(new) if isinstance(new, str) else notes._with(new)
            except CardRulesError as error:
                quoted = new if isinstance(new, str) else self._described(new)
                said = Sentence("refused_at", number=number, report=quoted, problem=error)
                blamed = error.contradicts if isinstance(error, ReportError) else ()
                raise refusal(self._the, said, contradicts=blamed) from None
        return notes

    @property
    def deck(self) -> Deck:
        return self._the.deck

    @property
    def rules(self) -> Rules:
        return self._dealt.rules

    @property
    def seat(self) -> int:
        """One's own seat."""
        return self._dealt.seat or 0

    @property
    def dealt(self) -> tuple[str, ...]:
        """The codes of one's own cards as they were dealt."""
        return self._dealt.hand

    @property
    def names(self) -> tuple[str, ...]:
        """What each seat is called."""
        return tuple(map(self._the.seat, range(self._dealt.players)))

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
            return self.awaited._question(self.seat)(self._the)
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
        return self.knowledge().odds(self._reader.one("card", card))

    def advice(self, *, seed: int = 0) -> Ask:
        """The ask that the expert would make, on one's own turn. The seed chooses among equals."""
        known, rng = self.knowledge(), Random(checks.integer(seed, "seed", 0))
        if self.to_move != self.seat:
            raise refusal(self._the, Sentence("game_over" if self.outcome else "no_advice"))
        events = [event for position in self._move.after.history() for event in position.events]
        return expert(Turn(known.view, rng=rng, events=events, knowledge=known))

    def dumps(self) -> str:
        """The notes as JSON, with the deck. Save it as UTF-8."""
        saved: dict[str, object] = {
            "type": "notes",
            "format": _FORMAT,
            "names": [*self._names],
            "seat": self.seat,
            "first": self._dealt.to_move,
            "lang": self.lang,
            "rules": layouts.write(self.rules),
            "hand": self.dealt,
            "reports": [*map(_report_data, self._reports())],
            "deck": deck_to_native(self.deck),
        }
        return lay_out(saved)

    @staticmethod
    def loads(text: str | bytes | bytearray, *, lang: str | None = None) -> Notes:
        """The notes that `dumps` wrote, in their own language or in `lang`.

        Raises:
            RecordError: The text is damaged or of a newer format. The message says where.
        """
        if lang is not None:
            language(lang)  # so that an unknown one is not blamed on the text
        return _load(parse(text), lang)

    def _seat(self, seat: int, what: str = "seat") -> int:
        return checks.seat_number(seat, what, self._dealt.players)

    def _some(self, cards: Sequence[str]) -> tuple[str, ...]:
        if not cards:
            raise refusal(self._the, Sentence("which_card"))
        return self._reader.cards(cards)

    def _in_deck_order(self, codes: Sequence[str]) -> tuple[str, ...]:
        return tuple(card.code for card in self.deck if card.code in codes)

    def _with(self, report: Report) -> Notes:
        notes = object.__new__(Notes)
        notes._dealt, notes._the, notes._reader = self._dealt, self._the, self._reader
        notes._names, notes._earlier, notes._move = self._names, self, self._move.then(report)
        return notes

    def _reports(self) -> list[Report]:
        newest_first, notes = [], self
        while notes._earlier is not None:
            newest_first.append(notes._move.reports[notes._move.newest])
            notes = notes._earlier
        return newest_first[::-1]

    def _described(self, thing: Report | Outcome | TurnPassed) -> str:
        if isinstance(thing, Drawn):
            return Sentence("draws", seat=thing.seat, cards=thing.cards)(self._the)
        return describe(thing, self.deck, names=self._names, lang=self.lang)

    def __str__(self) -> str:
        grid = [] if self.awaited else _grid(self.knowledge(), self._the)
        return "\n".join([*grid, self.status])

    def __repr__(self) -> str:
        return f"<Notes of seat {self.seat}: {checks.counted(len(self._reports()), 'report')}>"

    def _identity(self) -> object:
        return self._dealt, self._names, self.lang, *self._reports()

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Notes) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[object, ...]:
        return Notes.loads, (self.dumps(),)

    def __deepcopy__(self, memo: object) -> Self:
        return self


# --- Notes as JSON: how the game began, and the reports, which are checked again on loading

_FORMAT: Final = 1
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


def _report_data(report: Report) -> dict[str, object]:
    kind = _TYPES[type(report)]
    return {"type": kind, **{name: getattr(report, name) for name in _REPORT_FIELDS[kind]}}


def _load(root: Node, lang: str | None) -> Notes:
    others = "games and rooms have a `loads` of their own"
    check_heading(root, "notes", _FORMAT, _FIELDS, "a file of notes", others)
    deck, rules = read_deck(root["deck"]), layouts.shape(Rules).read(root["rules"])
    names = [None if name.value is None else name.text() for name in root["names"].items()]
    at_most(MOST_SEATS, players := len(names), "seats", "names")
    # A file has codes and keys alone. A part of a name would be a guess at what was damaged.
    codes = [card.code for card in deck]
    hand = [card.one_of(codes) for card in root["hand"].items()]
    seat, first, lang = root["seat"].whole(), root["first"].whole(), lang or root["lang"].text()
    with root.blamed():
        notes = Notes(deck, players, seat, hand, rules=rules, first=first, names=names, lang=lang)
    for node in root["reports"].items():
        with node.blamed():
            notes = _after_saved_report(notes, node, codes)
    return notes


def _after_saved_report(notes: Notes, node: Node, codes: Sequence[str]) -> Notes:
    kind, keys = node["type"].one_of(_REPORT_FIELDS), notes.deck.families
    node.only(["type", *_REPORT_FIELDS[kind]])
    if kind == "asked":
        wanted = node["card"].one_of(keys if notes.rules.ask == "family" else codes)
        seat, target = node["seat"].whole(), node["target"].whole()
        return notes.asked(seat, target, wanted, hit=node["hit"].flag())
    if kind == "laid":
        return notes.laid(node["seat"].whole(), node["family"].one_of(keys))
    cards = [card.one_of(codes) for card in node["cards"].items()]
    return notes.gave(*cards) if kind == "gave" else notes.drew(node["seat"].whole(), *cards)


# --- Who has what, as text: a row for each card, and a column for each seat and for the stock

_WIDTH: Final = 79
_WIDEST_NAME: Final = 9
_NARROWEST_LABEL: Final = 22
_ROUNDING: Final = 1e-9


def _grid(known: QuartetKnowledge, the: Narrator) -> list[str]:
    view = known.view
    heads = [*map(the.seat, range(view.players))]
    sizes, laid = [*map(str, view.hand_sizes)], [*map(str, view.scores)]
    if view.stock_size:
        heads.append(the.say("notes.stock"))
        sizes.append(str(view.stock_size))
        laid.append("")
    rows = [("", heads), (the.say("notes.hand_sizes"), sizes), (the.say("notes.quartets"), laid)]
    for key in view.families:
        cards = {code: _cells(known.odds(code))[: len(heads)] for code in view.deck.families[key]}
        first = next(iter(cards.values()))
        if all(cells == first for cells in cards.values()):
            rows.append((the.say("notes.each_of", family=the.family(key)), first))
        else:
            rows += [(the.card(code), cells) for code, cells in cards.items()]
    legend = the.say("notes.legend" if known.exact else "notes.legend_estimated")
    return [*_laid_out(rows), legend]


def _cells(odds: Sequence[float]) -> list[str]:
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
