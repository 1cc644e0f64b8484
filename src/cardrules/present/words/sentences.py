"""Events, moves, outcomes, errors, rules and views in words. Each game has the words for its own.

A game says what a seat sees once, as a `Scene`: a row for each seat, some facts, and paragraphs
with the seat's own cards and its moves. `view_text` lays a scene out as short lines for a chat.
The command lays the same scene out with columns, frames and colours.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from enum import Enum
from typing import Any, Final, TypeVar, cast

import attrs

from cardrules.core import checks, protocols
from cardrules.core.decisions import name_of, sentence_of
from cardrules.core.deck import CARDS_STOLEN, PENALTIES, Card, Deck, Stat, is_standard
from cardrules.core.errors import (
    CardRulesError,
    DeckError,
    IllegalMoveError,
    Refusal,
    VariantError,
    worded,
)
from cardrules.core.fields import defaults_of, has_fields
from cardrules.core.house_rules import HouseRule
from cardrules.core.kinds import BUILT_IN, GameKind, lacks, own_rules, owner_of, unknown
from cardrules.core.protocols import EarlyEnding, Event, Move, Outcome, View
from cardrules.core.text import clean_text
from cardrules.decks.parsing import as_words
from cardrules.present.words.language import format_value, language, phrase

E = TypeVar("E", bound=CardRulesError)

ARROWS: Final = {"high": "↑", "low": "↓"}
_SEAT_FIELD: Final = re.compile(r"(\w+_)?seats?|target|source|player|(winner|loser|dealer)s?")
_TWO_STOPS: Final = re.compile(r"(?<!\.)\.\.(?= |$)")  # after a name or a unit with its own

# --- What happens in a game


def describe(
    thing: Event | Move | Outcome | CardRulesError | Refusal,
    deck: Deck | None = None,
    *,
    names: Sequence[str | None] | None = None,
    lang: str = "en",
) -> str:
    """Put an event, a move, an outcome or an error into words.

    An event or an outcome is narrated. A move is worded as advice, which suits a menu or a hint.
    An error speaks to the player who caused it. One that only a programmer can cause stays English.

    Args:
        thing: What to describe.
        deck: The game's deck. Load it in the same language, for the names of its cards and stats.
            An error that is not about a move, such as a `SetupError`, needs none.
        names: A name for each seat. Without one, or with `None` in its place, it is `"Seat 0"`.
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        One line of plain text, cleaned by [`clean_text`][cardrules.present.clean_text].

    Raises:
        CardRulesError: The thing is of no known game, or it names a card or a stat that the deck
            lacks, or a seat that `names` lacks.
    """
    if isinstance(thing, CardRulesError) and (
        thing._wording or not isinstance(thing, IllegalMoveError)
    ):
        return _tidied(_error(thing, names, language(lang).code))
    the = Narrator(cast("Deck", deck), names=names, lang=lang)  # which checks that it is one
    match thing:
        case protocols.SeatOut(seat):
            text = the.say("events.seat_out", seat=the.seat(seat))
        case protocols.TurnPassed(seat):
            text = the.say("events.turn_passed", seat=the.seat(seat))
        case protocols.Notice(what, _, name):
            text = the.say(f"notices.{what}", name=name)
        case protocols.GameOver(outcome) | (Outcome() as outcome):
            text = _outcome(outcome, the)
        case IllegalMoveError():
            text = _own_words(thing, thing.move, the) or _refusal(thing.reason, the)
        case Refusal():
            text = _refusal(thing, the)
        case _:
            text = _move_or_event(thing, the)
    return _tidied(text)


def with_message(error: E, key: str, /, **fields: object) -> E:
    """Give an error a message of the language files: in English, until `describe` translates it."""
    error.args = (describe(worded(error, key, None, **fields)),)
    return error


def move_text(move: Move, the: Narrator) -> str:
    return _tidied(_move_or_event(move, the))


def _tidied(text: str) -> str:
    return _TWO_STOPS.sub(".", clean_text(text))


def _move_or_event(thing: Move | Event, the: Narrator) -> str:
    kind = owner_of(thing)
    if kind is None or not isinstance(thing, Move | Event):
        raise unknown(thing, "describe takes one event, move, outcome or refusal", CardRulesError)
    return _own_words(thing, thing, the) or _by_its_fields(thing, the)


def _own_words(thing: object, move_or_ending: object, the: Narrator) -> str | None:
    """What the game of a move or an ending says, if it is known and has something to say."""
    kind = owner_of(move_or_ending)
    return kind.words(thing, the) if kind and kind.words else None


def _outcome(outcome: Outcome, the: Narrator) -> str:
    if not outcome.winners:
        return the.say("outcomes.no_winner")
    key = outcome.reason if isinstance(outcome.reason, EarlyEnding) else "unknown"
    return _own_words(outcome, outcome.reason, the) or the.say(
        f"outcomes.{key}", len(outcome.winners), seats=the.seats(outcome.winners)
    )


def _error(error: CardRulesError, names: Sequence[str | None] | None, lang: str) -> str:
    if error._wording is None:
        return str(error)
    key, count, fields = error._wording
    # A field that is a sentence itself is a function, since the language was not known before.
    filled = {name: it(names, lang) if callable(it) else it for name, it in fields.items()}
    return phrase(key, count, lang=lang, **filled)


def _refusal(reason: object, the: Narrator) -> str:
    is_worded = isinstance(reason, Refusal) and reason is not Refusal.NOT_ALLOWED
    return the.say(f"refusals.{reason if is_worded else 'unknown'}")


# --- A game that has no words of its own is told by the names of its classes and fields


def label_of(name: str) -> str:
    """`"Stock size"` for `stock_size`, `stock-size` or `StockSize`."""
    return re.sub("[-_]|(?<=[a-z])(?=[A-Z])", " ", name).capitalize()


def title_of(game: str, lang: str = "en") -> str:
    """`"Crazy Eights"` for `crazy_eights`."""
    return phrase(f"command.{game}", lang=lang) if game in BUILT_IN else label_of(game).title()


def message_or_label(key: str, name: object, lang: str = "en") -> str:
    """A message of the language files, or else a label that is made from a user's name for it."""
    return phrase(key, lang=lang) if key in language(lang).messages else label_of(str(name))


def _by_its_fields(thing: object, the: Narrator) -> str:
    """`"Flipped: Ann, C1 AMC Gremlin."`, or `"Take 2."` A move's own text form comes first."""
    if type(thing).__str__ is not object.__str__:
        return str(thing)
    name, cells = label_of(type(thing).__name__), _cells(_items(thing), the)
    if cells and isinstance(thing, Event):
        return f"{Row(cells, name).line(the)}."
    return f"{name} {', '.join(cells)}".strip() + "."


def _fields(thing: object) -> dict[str, object]:
    names = defaults_of(type(thing)) or getattr(thing, "__dict__", {})
    return {name: getattr(thing, name) for name in names if not name.startswith("_")}


def _items(value: object, name: str = "") -> list[tuple[str, Any]]:
    """The plain values inside a value, each with the name of the field that holds it."""
    if has_fields(type(value)) or isinstance(value, Move | Event):
        return [item for key, part in _fields(value).items() for item in _items(part, key)]
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [(name, value)]
    parts = value.items() if isinstance(value, Mapping) else value
    items = [item for part in parts for item in _items(part, name)]
    return sorted(items, key=str) if isinstance(value, Set) else items


def _cells(items: Iterable[tuple[str, Any]], the: Narrator) -> list[str]:
    def cell(name: str, item: Any) -> str:
        if type(item) is int and item >= 0 and _SEAT_FIELD.fullmatch(name):
            return the.seat(item)
        if isinstance(item, bool | None):
            return label_of(name) if item else the.say("numbers.missing")
        if isinstance(item, Enum):
            return label_of(item.name).lower()
        return the.card(item) if isinstance(item, str) and item in the.deck else str(item)

    return [cell(*item) for item in items]


# --- Naming the seats and the cards


class Narrator:
    """Names the seats and the cards of one table in one language. A game's `words` is given one.

    It takes the same arguments as [`describe`][cardrules.present.describe].

    Attributes:
        deck: The game's deck.
        lang: The language's code.
    """

    def __init__(
        self, deck: Deck, *, names: Sequence[str | None] | None = None, lang: str = "en"
    ) -> None:
        if not isinstance(deck, Deck):
            raise DeckError(f"deck must be a Deck, as load_deck gives, not {checks.quote(deck)}")
        self.deck, self.lang = deck, language(lang).code
        self._names = None if names is None else checks.sequence(names, "names", CardRulesError)

    def say(self, key: str, count: int | None = None, /, **fields: object) -> str:
        """A message of the language's file, as [`phrase`][cardrules.present.phrase] gives it."""
        return phrase(key, count, lang=self.lang, **fields)

    def listing(self, items: Iterable[str]) -> str:
        """`"A, B and C"`."""
        *most, last = list(items) or [""]
        return self.say("words.and", most=", ".join(most), last=last) if most else last

    def seat(self, seat: int) -> str:
        """The player's name, or else `"Seat 0"`."""
        seat = checks.integer(seat, "a seat", 0, error=CardRulesError)
        if self._names is not None and seat >= len(self._names):
            raise CardRulesError(f"names has nothing for seat {seat}: give a name for each seat")
        name = self._names and self._names[seat]
        return clean_text(name or "").strip() or self.say("words.seat", seat=seat)

    def seats(self, seats: Iterable[int]) -> str:
        """`"Ann, Ben and Cleo"`."""
        return self.listing(map(self.seat, seats))

    def card(self, code: str) -> str:
        """A card's code and its name. One of the standard pack goes by its name alone."""
        name = card_in(self.deck, code).name
        return name if is_standard(self.deck) else self.say("words.card", code=code, name=name)

    def cards(self, count: int) -> str:
        """`"1 card"` or `"2 cards"`."""
        return self.say("words.cards", count)

    def family(self, key: str) -> str:
        """A family's key, and its name if it has one. A rank of the standard pack has no key."""
        names = self.deck.family_names
        name = names[checks.one_of(key, "a family of this deck", tuple(names), DeckError)]
        if name == key or is_standard(self.deck):
            return name
        return self.say("words.family", key=key, name=name)


def card_in(deck: Deck, code: object) -> Card:
    if isinstance(code, str) and code in deck:
        return deck[code]
    if isinstance(code, Card):
        raise DeckError(f"give the card's code, {code.code!r}, and not the card itself")
    codes = checks.listing((card.code for card in deck), 8)
    raise DeckError(f"the deck has no card with the code {checks.quote(code)}: it has {codes}")


def stat_in(deck: Deck, key: str) -> Stat:
    try:
        return deck.stat(key)
    except KeyError as error:
        raise DeckError(str(error)) from None


# --- The rules


def how_to_play(rules: Hashable, deck: Deck, *, lang: str = "en") -> tuple[str, ...]:
    """Tell how a game is played under some house rules, for people who hold real cards.

    It leaves out what does not concern the deck, such as a super trump where there is none.

    Args:
        rules: A game's `Rules`, such as `state.rules`.
        deck: The deck to play with.
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        Short steps in plain text, from the deal to the end of the game. A variant comes last.

    Raises:
        CardRulesError: The game has no such words, or the deck cannot play it.
    """
    kind, the = game_of(rules), Narrator(deck, lang=lang)
    with suppress(VariantError):  # dealing says why, if the deck cannot play the game
        kind.deal(deck, 2 if kind.name in BUILT_IN else kind.usual_players, seed=0, rules=rules)
    return steps_of(kind, rules, the)


def steps_of(kind: GameKind, rules: Hashable, the: Narrator) -> tuple[str, ...]:
    steps = kind.how_to_play or lacks(kind, "how_to_play=", "telling the rules", CardRulesError)
    if variant := " ".join(_variant(rules, the.lang)):
        return *steps(rules, the), the.say("house_rules.variant", rule=variant)
    return tuple(steps(rules, the))


def rules_text(rules: Hashable, *, lang: str = "en") -> str:
    """Tell the players how some house rules differ from the standard game.

    Args:
        rules: A game's `Rules`, such as `view.rules`. It is `None` in a game without house rules.
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        Plain text with a sentence on each line. If nothing differs, it says so.

    Raises:
        CardRulesError: The rules are not those of a known game, or there is no such language.
    """
    lines = []
    if rules is not None:
        lines = [*_variant(rules, lang), *_changes(rules, game_of(rules).house_rules, lang)]
    return "\n".join(lines) or phrase("house_rules.standard", lang=lang)


def _variant(rules: Hashable, lang: str) -> list[str]:
    """A variant's sentence, and those of its own house rules that have been changed."""
    if (name := name_of(rules)) is None:
        return []
    sentence = clean_text(sentence_of(rules)) or phrase("house_rules.on", lang=lang, rule=name)
    return [sentence, *_changes(rules, own_rules(game_of(rules), rules), lang)]


def _changes(rules: Hashable, some: Iterable[HouseRule], lang: str) -> Iterator[str]:
    for rule in some:
        if (value := getattr(rules, rule.key)) != rule.default:
            yield _house_rule(game_of(rules).name, rule, value, lang)


def _house_rule(game: str, rule: HouseRule, value: str | int | None, lang: str) -> str:
    key = f"{game}_changes.{rule.key}" + (f"_{value}" if isinstance(value, str) else "")
    if key in language(lang).messages:
        return phrase(key, value if type(value) is int else None, lang=lang)
    if isinstance(value, bool | None):
        return phrase("house_rules.on" if value else "house_rules.off", lang=lang, rule=rule.key)
    return phrase("house_rules.value", lang=lang, rule=rule.key, value=value)


def game_of(rules: object) -> GameKind:
    kind = owner_of(rules)
    if kind is None or not isinstance(rules, kind.rules or ()):
        wanted = "rules must be a trumps.Rules or a quartet.Rules, as GameKind.rules_for gives"
        raise unknown(rules, wanted, CardRulesError)
    return kind


# --- What a seat sees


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
    return (kind_of_view(view).view_text or general_scene)(view, the)


def general_scene(view: View, the: Narrator) -> Scene:
    """Any game's view: the scores, each field that the game has added, and the legal moves."""
    scores = [[the.say("view.score", score=score)] for score in view.scores]
    scene = Scene(the, seat_rows(view, scores, the))
    for name, value in _fields(view).items():
        if name not in ("seat", *protocols.PUBLIC):
            _show(scene, name, value)
    if moves := view.legal_moves():
        rows = [Row([move_text(move, the)], number=n) for n, move in enumerate(moves, 1)]
        scene.paragraphs.append(Listing("", rows))
        scene.how = the.say("view.number_how")
    return scene


def _show(scene: Scene, name: str, value: Any, whose: str = "") -> None:
    """Add a field to a scene: its cards as cards, and if it holds anything else, all as a fact."""
    the, label = scene.the, label_of(name) + (whose and f" ({whose})")
    held = [item for _, item in _items(value) if item not in (None, "") and item is not False]
    codes = [item for item in held if isinstance(item, str) and item in the.deck]
    piles = value if isinstance(value, tuple) and codes == held else ()
    if isinstance(value, Mapping):
        for key, part in value.items():
            _show(scene, name, part, str(key))
    elif len(piles) == len(scene.seats) and all(isinstance(pile, tuple) for pile in piles):
        for row, pile in zip(scene.seats, piles, strict=True):
            _show(scene, name, list(pile), row.label)
    else:
        if codes:
            scene.paragraphs.append(Cards(label, codes))
        if codes != held:
            cells = _cells(_items(value, name), the)
            scene.facts.append(label if value is True else Row(cells, label).line(the))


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
    paragraphs: list[Listing | Face | ShortStack | Hand | Cards] = attrs.Factory(list)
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
    def of(code: str, the: Narrator, heading: str = "", numbered: Sequence[str] = ()) -> Face:
        """The stats whose keys are `numbered` get their places in that list, to be typed."""
        deck, card = the.deck, card_in(the.deck, code)
        family = deck.family_names[card.family]
        star = f"★ {the.say('cards.super_trump')}" if card.super_trump else ""
        info = [Row([text], as_words(label)) for label, text in card.info.items() if text]
        stats = []
        for stat in deck.stats:
            number = numbered.index(stat.key) + 1 if stat.key in numbered else None
            value = f"{value_of(code, stat, the)} {ARROWS[stat.better]}"
            stats.append(Row([value], stat.name, number))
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


@attrs.frozen
class Cards:
    """A field of a view that holds cards, in a game that has no `view_text` of its own."""

    heading: str
    codes: Sequence[str]

    def lines(self, the: Narrator) -> Iterable[str]:
        return map(the.card, self.codes)


def value_of(code: str, stat: Stat, the: Narrator) -> str:
    return format_value(the.deck[code].values[stat.key], stat, lang=the.lang)
