"""Finding the name that a person meant, whatever the case and accents, from a part of it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import Final, TypeVar

from cardrules.core.errors import CardRulesError, worded
from cardrules.core.text import GREEK_SOUNDS, fold, without_accents
from cardrules.present.words.language import phrase

T = TypeVar("T")

_MOST_OPTIONS: Final = 6
_ELIDED: Final = re.compile(r"\b\w['’](?=\w)")  # the article of "l’Italie"
_UMLAUTS: Final = str.maketrans({u: f"{without_accents(u)}e" for u in "äöüÄÖÜ"})  # as in "Koenig"
_STAND_INS: Final = str.maketrans(
    GREEK_SOUNDS
    | {greek.upper(): latin.capitalize() for greek, latin in GREEK_SOUNDS.items()}
    | dict(zip("↑↓★●·─│╭╮╰╯█░–—−×«»‘’“”", '^v**.-|++++#.---x""\'\'""', strict=True))
    | {"…": "~", "°": "deg", "€": "EUR", "£": "GBP", "ß": "ss", "⁄": "/"}
    | {"„": '"', "¿": "", "¡": "", "œ": "oe", "Œ": "Oe"}
)


class AmbiguousError(CardRulesError):
    """Some text fits several names. `describe` words it."""

    things: Sequence[object] = ()


def latin(text: str) -> str:
    """Text without accents, and with a plain stand-in for each Greek letter and each symbol."""
    return without_accents(text).translate(_STAND_INS)


def folded(text: str) -> str:
    """What a person typed, so that it equals a name however a screen may have shown it."""
    return fold(latin(text))


def halves(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each way to cut the words in two: in the order typed, and then the other way round."""
    cuts = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    yield from cuts
    yield from ((second, first) for first, second in cuts)


def matches(text: str, names: Mapping[T, str]) -> list[T]:
    """The things that the text names. It tries four ways, and stops at the first that finds any.

    For "Ford Mustang GT" they are: the whole name, its start ("ford m"), the start of a later word
    ("must"), and the starts of several words ("fo gt").
    """
    if not (typed := folded(text)):
        return []
    parts = [folded(part) for part in text.split()]

    def whole(name: str) -> bool:
        return folded(name) == typed

    def from_the_start(name: str) -> bool:
        return folded(name).startswith(typed)

    def from_a_later_word(name: str) -> bool:
        words = name.split()
        return any(from_the_start("".join(words[n:])) for n in range(1, len(words)))

    def word_by_word(name: str) -> bool:
        words = map(folded, name.split())  # each part goes on from where the last one was found
        return all(len(part) > 1 and any(w.startswith(part) for w in words) for part in parts)

    spellings = {thing: {name, name.translate(_UMLAUTS)} for thing, name in names.items()}
    for fits in (whole, from_the_start, from_a_later_word, word_by_word):
        if found := [thing for thing, spelt in spellings.items() if any(map(fits, spelt))]:
            return found
    return []


def only_match(text: str, names: Mapping[T, str]) -> T | None:
    """The one thing that the text names, or `None` if it names none.

    Raises:
        AmbiguousError: It names several.
    """
    found = matches(text, names)
    if len(found) > 1:
        options = options_text([names[thing] for thing in found])
        error = AmbiguousError(f"{text!r} could be: {options}")
        error.things = found
        raise worded(error, "reading.ambiguous", text=text, options=options)
    return found[0] if found else None


def nearest(text: str, names: Iterable[str]) -> list[str]:
    """The names that have the words which those of a mistyped text are most like."""
    words = {name: set(map(folded, name.split())) for name in names}
    known = set().union(*words.values())
    meant = {w for typed in text.split() for w in get_close_matches(folded(typed), known, 1, 0.65)}
    return [name for name in words if meant and meant <= words[name]]


def options_text(names: Sequence[str]) -> str:
    return ", ".join([*names[:_MOST_OPTIONS], "…"] if names[_MOST_OPTIONS:] else names)


def numbered(text: str, entries: Sequence[T]) -> list[T]:
    """The entry that has this number, counting from 1, if there is one."""
    return [entries[int(text) - 1]] if text.isdecimal() and 0 < int(text) <= len(entries) else []


def seats_called(text: str, names: Sequence[str], targets: Sequence[int]) -> list[int]:
    """Any seat by its whole name or its number, or else the targets that a part of a name fits."""
    named = [seat for seat, name in enumerate(names) if folded(name) == folded(text)]
    if named or text.isdecimal():
        return named or [int(text)]
    return matches(text, {seat: names[seat] for seat in targets})


def typed_words(key: str, lang: str) -> set[str]:
    """The words for something, in a language and in English. The table defaults to `typed`."""
    key = key if "." in key else f"typed.{key}"
    return set(map(folded, f"{phrase(key, lang=lang)} {phrase(key)}".split()))


def plainer(text: str, lang: str) -> Iterator[str]:
    """The text with more and more left out. The whole is first, since a name may hold anything."""
    yield " ".join(text.split())
    words = text.replace(",", " ").split()
    for spare in (set(), typed_words("fillers", lang), typed_words("chatter", lang)):
        words = _without(spare, words)
        yield " ".join(words)
        unmarked = (word.lstrip("@¿¡").rstrip("?!.:;") for word in words)
        bare = " ".join(word for word in unmarked if word and folded(word) not in spare)
        yield bare
    yield _ELIDED.sub("", bare)


def _without(spare: set[str], words: list[str]) -> list[str]:
    """A spare word with a hyphen, such as "tu-as", is also left out when it is typed as two."""
    pairs = [at for at, pair in enumerate(pairwise(words)) if folded("-".join(pair)) in spare]
    paired = {*pairs, *(at + 1 for at in pairs)}
    return [word for at, word in enumerate(words) if at not in paired and folded(word) not in spare]
