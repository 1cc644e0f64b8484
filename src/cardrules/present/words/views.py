"""What a seat sees, in words.

A game says it once, as a `Scene`: a row for each seat, some facts, and paragraphs with the seat's
own cards and its moves. `view_text` lays a scene out as short lines for a chat. The command lays
the same scene out with columns, frames and colours.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final

import attrs

from cardrules.core.deck import CARDS_STOLEN, PENALTIES, Deck, Stat, is_standard
from cardrules.core.errors import CardRulesError
from cardrules.core.kinds import GameKind, owner_of, unknown
from cardrules.core.protocols import (
    View,
)
from cardrules.core.text import clean_text
from cardrules.present.words.language import format_value
from cardrules.present.words.sentences import Narrator, card_in, describe, move_text

ARROWS: Final = {"high": "↑", "low": "↓"}


def view_text(view: View, *, names: Sequence[str | None] | None = None, lang: str = "en") -> str:
    """What a seat or a spectator sees, as a message.

    The first paragraph has a line for each seat, and then what else lies on the table. The seat's
    own cards follow. The seat to move gets its moves, with the numbers that
    [`read_move`][cardrules.present.read_move] takes. The last line says what to type, or else whose
    turn it is or who has won.

    Args:
        view: A view of any registered game. A seat's has its secrets, so send it privately.
        names: A name for each seat, as for [`describe`][cardrules.present.describe].
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        Lines of plain text, each cleaned by [`clean_text`][cardrules.present.clean_text].

    Raises:
        CardRulesError: It is no view, a name is missing, or there is no such language.
    """
    kind_of_view(view)  # which refuses anything but a view
    the = Narrator(view.deck, names=names, lang=lang)
    lines = list(scene_of(view, the))
    if view.outcome is not None:
        lines += ["", describe(view.outcome, view.deck, names=names, lang=lang)]
    elif view.to_move is not None and view.to_move != view.seat:
        lines += ["", the.say("events.turn_passed", seat=the.seat(view.to_move))]
    return "\n".join(map(clean_text, lines))


def card_text(deck: Deck, code: str, *, lang: str = "en") -> str:
    """A card as a few lines of plain text: its name, its family, and each stat with its arrow.

    Args:
        deck: The deck, loaded in the same language.
        code: A family card's code, `"yellow"` or `"red"`.
        lang: One of [`languages()`][cardrules.present.languages].

    Raises:
        CardRulesError: There is no such card or language.
    """
    the = Narrator(deck, lang=lang)
    if code in PENALTIES:
        return f"{the.say(f'cards.{code}')}\n{the.say('cards.steal', CARDS_STOLEN[code])}"
    return "\n".join(map(clean_text, Face.of(code, the).lines(the)))


def kind_of_view(view: object) -> GameKind:
    kind = owner_of(view)
    if kind is None or not isinstance(view, kind.view):
        raise unknown(view, "a view is needed, as state.view(seat) gives", CardRulesError)
    return kind


def scene_of(view: View, the: Narrator) -> Iterable[str]:
    """A `Scene`, unless a game of your own has a `view_text` that gives its lines directly."""
    return (kind_of_view(view).view_text or _scores_and_moves)(view, the)


def _scores_and_moves(view: View, the: Narrator) -> Scene:
    """All that every game's view has."""
    scene = Scene(
        the, seat_rows(view, [[the.say("view.score", score=n)] for n in view.scores], the)
    )
    if moves := view.legal_moves():
        rows = [Row([move_text(move, the)], number=n) for n, move in enumerate(moves, 1)]
        scene.paragraphs.append(Listing("", rows))
        scene.how = the.say("view.number_how")
    return scene


def seat_rows(view: View, holdings: Iterable[Sequence[str]], the: Narrator) -> list[Row]:
    """A row for each seat, from its number of cards and what lies beside them."""
    rows = []
    for seat, (size, *beside) in enumerate(holdings):
        is_out = seat in view.out and view.outcome is None
        rows.append(Row([the.say("view.out") if is_out else size, *beside], the.seat(seat)))
    return rows


# --- A scene and its parts. The `lines` of each are its layout for a chat.


@attrs.define
class Scene:
    """What a seat sees. Iterating gives its lines, as `GameKind.view_text` must."""

    the: Narrator
    seats: list[Row]
    facts: list[str] = attrs.Factory(list)  # what else lies on the table
    paragraphs: list[Listing | Face | ShortStack | Hand] = attrs.Factory(list)
    how: str = ""  # what to type, if the seat is to move
    aim: str = ""  # this and the next are for a player who asks for help
    tips: str = ""

    def __iter__(self) -> Iterator[str]:
        yield from (row.line(self.the) for row in self.seats)
        yield from self.facts
        for paragraph in self.paragraphs:
            yield ""
            if paragraph.heading:
                yield paragraph.heading
            yield from paragraph.lines(self.the)
        if self.how:
            yield from ("", self.how)


@attrs.frozen
class Row:
    """`Row(["900 kg"], "Weight", 2)` is the line `2. Weight: 900 kg`."""

    cells: Sequence[str]
    label: str = ""
    number: int | None = None  # to type

    def line(self, the: Narrator) -> str:
        text = ", ".join(self.cells)
        if self.label:
            text = the.say("view.labelled", label=self.label, text=text)
        return f"{self.number}. {text}" if self.number else text


@attrs.frozen
class Listing:
    heading: str
    rows: Sequence[Row]

    def lines(self, the: Narrator) -> Iterable[str]:
        return (row.line(the) for row in self.rows)


@attrs.frozen
class Face:
    """All that is on a family card. Its family and its star are empty if it shows none."""

    heading: str
    code: str
    family: str
    star: str
    info: Sequence[Row]
    stats: Sequence[Row]

    @staticmethod
    def of(code: str, the: Narrator, heading: str = "", *, numbered: bool = False) -> Face:
        deck, card = the.deck, card_in(the.deck, code)
        family = deck.family_names[card.family]
        star = f"★ {the.say('cards.super_trump')}" if card.super_trump else ""
        info = [Row([text], label) for label, text in card.info.items() if text]
        stats = [
            Row(
                [f"{value_of(code, stat, the)} {ARROWS[stat.better]}"],
                stat.name,
                n if numbered else None,
            )
            for n, stat in enumerate(deck.stats, 1)
        ]
        has_name = family != card.family and not is_standard(deck)
        return Face(heading, code, family if has_name else "", star, info, stats)

    def lines(self, the: Narrator) -> Iterator[str]:
        yield from filter(None, [the.card(self.code), self.family, self.star])
        yield from (row.line(the) for row in [*self.info, *self.stats])


@attrs.frozen
class ShortStack:
    """Several cards in brief: the name of each, and its stats."""

    heading: str
    cards: Sequence[tuple[str, Sequence[Row]]]

    def lines(self, the: Narrator) -> Iterator[str]:
        for name, stats in self.cards:
            yield name
            yield from (f"· {row.line(the)}" for row in stats)


@attrs.frozen
class Hand:
    """The cards of a hand, and the cards or the families that its owner can ask for now."""

    heading: str
    codes: Sequence[str]
    by_family: bool
    wanted: Mapping[str, str]  # each one's code or key, and the number that stands for it
    asks: Sequence[Row]  # the same with each player to ask, since a chat takes a move in one line

    def lines(self, the: Narrator) -> Iterator[str]:
        yield from map(the.card, self.codes)
        if self.asks:
            yield from ("", the.say("view.askable"), *(row.line(the) for row in self.asks))


def value_of(code: str, stat: Stat, the: Narrator) -> str:
    return format_value(the.deck[code].values[stat.key], stat, lang=the.lang)
