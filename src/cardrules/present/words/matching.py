"""Finding the name that a person meant, whatever the case and accents, from a part of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final, TypeVar

from cardrules.core.errors import CardRulesError, worded
from cardrules.core.text import GREEK_SOUNDS, fold, without_accents

T = TypeVar("T")

_MOST_OPTIONS: Final = 6
_STAND_INS: Final = str.maketrans(
    GREEK_SOUNDS
    | {greek.upper(): latin.capitalize() for greek, latin in GREEK_SOUNDS.items()}
    | dict(zip("↑↓★●·─│╭╮╰╯█░–—−×«»‘’“”", '^v**.-|++++#.---x""\'\'""', strict=True))
    | {"…": "~", "°": "deg", "€": "EUR", "£": "GBP", "ß": "ss", "⁄": "/"}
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
    ("must"), and the starts of several words in any order ("gt fo").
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
        words = [folded(word) for word in name.split()]
        return all(len(part) > 1 and any(w.startswith(part) for w in words) for part in parts)

    for fits in (whole, from_the_start, from_a_later_word, word_by_word):
        if found := [thing for thing, name in names.items() if fits(name)]:
            return found
    return []


def only_match(text: str, names: Mapping[T, str]) -> T | None:
    """The one thing that the text names, or `None` if it names none.

    Raises:
        AmbiguousError: It names several.
    """
    found = matches(text, names)
    if len(found) > 1:
        shown = [names[thing] for thing in found[:_MOST_OPTIONS]]
        options = ", ".join([*shown, "…"] if found[_MOST_OPTIONS:] else shown)
        error = AmbiguousError(f"{text!r} could be: {options}")
        error.things = found
        raise worded(error, "reading.ambiguous", text=text, options=options)
    return found[0] if found else None
