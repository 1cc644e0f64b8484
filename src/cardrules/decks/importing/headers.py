"""What a header says: a stat's key, unit and arrow, or a role."""

import re
from typing import Final, Literal

import attrs

from cardrules.decks.importing import words

Direction = Literal["high", "low", "unclear"]

_DOWN: Final = "↓⬇▼▽▾⇩⇓🔽🔻"
_UP: Final = "↑⬆▲△▴⇧⇑🔼🔺"
_SIDEWAYS: Final = "↔↕⇅⇵→←↗↘↙↖"
_BRACKETS: Final = re.compile(r"\(((?:[^()]|\([^()]*\))*+)\)$|\[([^\[\]]*)\]$")
_CLAUSE: Final = re.compile(r"(?:[,;:]|\s[-–—])([^,;:()\[\]–—-]+)$")
_PLAIN: Final = str.maketrans("（）［］", "()[]", "\ufe0f")
_LIMITS: Final = frozenset({"min", "max", "minimum", "maximum"})
_LONGEST: Final = 500  # past which a header is only a key


@attrs.frozen
class Header:
    """`Weight (kg) ↓`, taken apart. `better` is `None` where the header does not say."""

    key: str
    unit: str = ""
    better: Direction | None = None


def parse_header(text: str) -> Header:
    if len(text) > _LONGEST:
        return Header(text)
    key = text.translate(_PLAIN)
    said = [direction(arrow) for arrow in key if arrow in _DOWN + _UP]
    key = " ".join(re.sub(rf"[(\[][{_DOWN}{_UP}][)\]]|[{_DOWN}{_UP}]", " ", key).split())
    if key != key.strip(_SIDEWAYS):
        said.append("unclear")
    unit: str | None = None
    while True:
        if (last := _BRACKETS.search(key)) and last.start():
            parts = re.split("([,;])", last[1] or last[2] or "")
            notes = {part: way for part in parts if (way := _noted(part))}
            rest = "".join(part for part in parts if part not in notes).strip(" ,;")
            if unit is not None and (rest or not notes):
                break
            said += notes.values()
            unit = rest if rest or not notes else unit
            key = key[: last.start()].rstrip()
        elif ending := _closing_phrase(key):
            key, way = ending
            said.append(way)
        else:
            break
    return Header(key or text, unit or "", agreed(said))


def agreed(said: list[Direction | None]) -> Direction | None:
    """The one direction that several remarks give."""
    ways: set[Direction] = {way for way in said if way}
    return "unclear" if len(ways) > 1 else next(iter(ways), None)


def direction(text: str) -> Direction | None:
    """The direction in an arrow, or in a phrase such as `lower wins` or `higherIsBetter`."""
    if arrows := set(text) & set(_DOWN + _UP):
        return agreed(["low" if arrow in _DOWN else "high" for arrow in arrows])
    rest = set(phrase(text)) - words.WINS - words.LINKS
    rest = rest - words.MORE or rest
    if rest and rest <= words.LOW:
        return "low"
    return "high" if rest and rest <= words.HIGH else None


def phrase(text: str) -> list[str]:
    """The words of a remark, even of `HIGHERWINS`, which has no humps to part them."""
    said = words.split(text)
    glued = len(said) == 1 and re.fullmatch("(?:is)?(.+?)(?:is)?(wins|better)", said[0])
    return list(glued.groups()) if glued else said


def _noted(text: str) -> Direction | None:
    """The direction in a remark after a key, where `min` alone is minutes and `wins` a unit."""
    said = words.split(text)
    if len(said) == 1 and said[0] in _LIMITS:
        return None
    if way := direction(text):
        return way
    of_winning = len(said) > 1 and words.WINS.intersection(said) - (
        set() if "is" in said else {"best"}
    )
    plain = set(said) - _LIMITS
    both_ways = plain & words.LOW and plain & words.HIGH  # "less is more", "low to high"
    unclear = of_winning or both_ways or plain & words.UNCLEAR or text.strip() in tuple(_SIDEWAYS)
    return "unclear" if unclear else None


def _closing_phrase(key: str) -> tuple[str, Direction] | None:
    """The key and the direction in `Price - lower wins` or `Price lower is better`."""
    clause = _CLAUSE.search(key)
    if clause and clause.start() and (way := _noted(clause[1])):
        return key[: clause.start()].rstrip(), way
    for size in (3, 2):
        rest, *end = key.rsplit(" " if " " in key else "_", size)
        closes = len(end) == size and words.squash(end[-1]) in words.WINS
        if closes and direction(end[0]) and (way := direction(" ".join(end))):
            return rest, way
    return None


def role_of(header: str) -> tuple[words.Role | None, bool]:
    """The role whose word is in a header, and whether the header says nothing else."""
    said = [word for word in words.split(header) if word not in words.FILLERS]
    whole = "".join(said)
    for role, known in words.ROLES.items():
        if whole in known or whole.removeprefix("karten").removesuffix("pfad") in known:
            return role, True
    if "in" in words.split(header) and said and said[0] in words.ROLES["number"]:
        return "number", False  # "No. in family"
    for role, known in words.ROLES.items():
        if role == "super trump":
            if any(len(word) > 7 and word in whole for word in known):
                return role, False
        elif not known.isdisjoint(said):
            return role, all(any(word in other for other in words.ROLES.values()) for word in said)
    # German, Dutch and Japanese write "ship name" as one word.
    return (
        "name" if whole.endswith(("name", "naam", "navn", "namn", "名", "名称")) else None
    ), False
