"""What a header says: a stat's key, unit and arrow, or a role."""

import re
from typing import Final, Literal, NamedTuple

import attrs

from cardrules.decks.importing import words
from cardrules.decks.importing.numerals import is_usual_unit, unit_key
from cardrules.decks.spelling import squash, words_in

Direction = Literal["high", "low", "unclear"]

_DOWN: Final = "↓⬇▼▽▾⇩⇓🔽🔻"
_UP: Final = "↑⬆▲△▴⇧⇑🔼🔺"
_SIDEWAYS: Final = "↔↕⇅⇵→←↗↘↙↖"
_ARROW: Final = re.compile(rf"[(\[][{_DOWN}{_UP}][)\]]|[{_DOWN}{_UP}]")
_LAST_BRACKETS: Final = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)$|\[([^\[\]]*)\]$")
_LAST_CLAUSE: Final = re.compile(r"(?:[,;:]|\s[-–—])([^,;:()\[\]–—-]+)$")
_PLAIN_BRACKETS: Final = str.maketrans("（）［］", "()[]", "\ufe0f")
_MISREAD_ARROWS: Final = {arrow.encode().decode("cp1252"): arrow for arrow in "↓↑"}
_LOST_ARROW: Final = re.compile(
    r"[(\[][?\ufffd]{1,2}[)\]]|(?<![?\ufffd])[?\ufffd]{1,2}(?=$|[\s()\[\]])|^\?{1,2}(?=\w)"
)
_COMMENT: Final = re.compile(r"(?:^|\s)(?:#+|//)|#+(?=\s|[^\W\d])")
_MIN_OR_MAX: Final = frozenset({"min", "max", "minimum", "maximum"})
_LONGEST: Final = 500  # a longer header is not taken apart


@attrs.frozen
class Header:
    """`Weight (kg) ↓`, taken apart. `better` is `None` where the header does not say."""

    key: str
    unit: str = ""
    better: Direction | None = None
    lost_arrow: bool = False

    @property
    def looks_like_a_stat(self) -> bool:
        """Whether it has an arrow or a usual unit. `Name (Latin)` has neither."""
        return self.better in ("high", "low") or is_usual_unit(unit_key(self.unit))


class RoleHint(NamedTuple):
    """The role whose word is in a header. It is exact in `Name`, but not in `Name of ship`."""

    role: words.Role | None
    exact: bool

    def is_exactly(self, role: words.Role) -> bool:
        return self.exact and self.role == role


def parse_header(text: str) -> Header:
    """Take the arrows out of a header, and then the remarks off its end, one at a time.

    `Weight (dry) (kg) - lower wins` loses the direction `lower wins`, and then the unit `kg`.
    A stat has one unit, so `(dry)` stays in the key.
    """
    if len(text) > _LONGEST:
        return Header(text)
    key = text.translate(_PLAIN_BRACKETS)
    for misread, arrow in _MISREAD_ARROWS.items():
        key = key.replace(misread, arrow)
    directions = [direction(arrow) for arrow in _ARROW.findall(key)]
    key = " ".join(_ARROW.sub(" ", key).split())
    if key != key.strip(_SIDEWAYS):
        directions.append("unclear")
    unit: str | None = None
    while True:
        if (brackets := _LAST_BRACKETS.search(key)) and brackets.start() > 0:
            rest, found = _split_remarks(brackets[1] or brackets[2] or "")
            if rest or not found:
                if unit is not None:
                    break
                unit = rest
            directions += found
            key = key[: brackets.start()].rstrip()
        elif ending := _closing_phrase(key):
            key, better = ending
            directions.append(better)
        else:
            break
    return Header(key or text, unit or "", agreed(directions))


def parse_saved_header(text: str) -> Header:
    """Like `parse_header`, but a `?` may be an arrow that the file's encoding could not hold."""
    header = parse_header(text)
    rest = _LOST_ARROW.sub("", text).strip()
    is_a_question = "¿" in text or words.QUESTION.intersection(words_in(text)[:1])
    if header.better or rest == text or is_a_question or not words_in(rest):
        return header
    return attrs.evolve(parse_header(rest), lost_arrow=True)


def split_comment(text: str, *, may_be_short: bool) -> tuple[str, str]:
    """The title and the comment in `berths # at most`. In `Total # of legs`, `#` is a word."""
    if len(text) > _LONGEST or not (mark := _COMMENT.search(text)):
        return text, ""
    title, comment = text[: mark.start()].rstrip(), text[mark.end() :].strip()
    before, after = words_in(title), words_in(comment)
    after_an_amount = not (words.TOTALS | words.DIRECTION_OR_UNIT).isdisjoint(before[-1:])
    before_of = not words.OF.isdisjoint(after[:1])
    if len(comment.split()) > 2:
        is_comment = after[:1] != ("of",) and not (after_an_amount and before_of)
    else:
        stands_alone = mark.start() == 0 or mark[0][0].isspace()  # unlike the one in `C# files`
        is_plain = comment[:1].isalpha() and not (after_an_amount or before_of)
        is_comment = may_be_short and stands_alone and is_plain
    return (title, comment) if is_comment else (text, "")


def agreed(directions: list[Direction | None]) -> Direction | None:
    """The direction that several remarks give. It is unclear if they differ."""
    different: set[Direction] = {better for better in directions if better}
    return "unclear" if len(different) > 1 else next(iter(different), None)


def direction(text: str) -> Direction | None:
    """The direction in an arrow, or in a phrase such as `lower wins` or `higherIsBetter`."""
    if arrows := set(text) & set(_DOWN + _UP):
        return agreed(["low" if arrow in _DOWN else "high" for arrow in arrows])
    rest = set(phrase_words(text)) - words.WINS - words.LINKS
    rest = rest - words.MORE or rest
    if rest and rest <= words.LOW:
        return "low"
    return "high" if rest and rest <= words.HIGH else None


def phrase_words(text: str) -> tuple[str, ...]:
    """The words of a remark, even if they are run together as in `HIGHERWINS`."""
    found = words_in(text)
    joined = len(found) == 1 and re.fullmatch("(?:is)?(.+?)(?:is)?(wins|better)", found[0])
    return joined.groups() if joined else found


def _split_remarks(text: str) -> tuple[str, list[Direction]]:
    """`kg, lower wins` as its unit and its directions."""
    parts = re.split("([,;])", text)
    directions = {part: better for part in parts if (better := _direction_in_remark(part))}
    unit = "".join(part for part in parts if part not in directions).strip(" ,;")
    return unit, list(directions.values())


def _direction_in_remark(text: str) -> Direction | None:
    """The direction in a remark after a key, where `min` alone is minutes and `wins` a unit."""
    found = words_in(text)
    telling = set(found) - words.LINKS
    is_a_phrase = len(found) > 1 and telling <= _MIN_OR_MAX  # stored decks have "min value"
    if len(telling) == 1 and telling <= words.DIRECTION_OR_UNIT and not is_a_phrase:
        return None
    if better := direction(text):
        return better
    of_winning = words.WINS if "is" in found else words.WINS - {"best"}  # not "personal best"
    names_a_winner = len(found) > 1 and of_winning.intersection(found)  # "closest wins"
    others = set(found) - words.DIRECTION_OR_UNIT
    both_ways = others & words.LOW and others & words.HIGH  # "less is more", "low to high"
    sideways = text.strip() in set(_SIDEWAYS)
    return "unclear" if names_a_winner or both_ways or others & words.UNCLEAR or sideways else None


def _closing_phrase(key: str) -> tuple[str, Direction] | None:
    """The key and the direction in `Price - lower wins` or `Price lower is better`."""
    clause = _LAST_CLAUSE.search(key)
    if clause and clause.start() > 0 and (better := _direction_in_remark(clause[1])):
        return key[: clause.start()].rstrip(), better
    for size in (3, 2):
        rest, *end = key.rsplit(" " if " " in key else "_", size)
        ends_in_wins = len(end) == size and squash(end[-1]) in words.WINS
        if ends_in_wins and direction(end[0]) and (better := direction(" ".join(end))):
            return rest, better
    return None


def role_hint(header: str) -> RoleHint:
    found = [word for word in words_in(header) if word not in words.FILLERS]
    whole = "".join(found).removeprefix("#") or "".join(found)  # some programs write "# name"
    for role, known in words.ROLES.items():
        # German joins its fillers on: "Kartenname", "Bildpfad".
        if whole in known or whole.removeprefix("karten").removesuffix("pfad") in known:
            return RoleHint(role, exact=True)
    if "in" in words_in(header) and found and found[0] in words.ROLES["number"]:
        return RoleHint("number", exact=False)  # "No. in family"
    for role, known in words.ROLES.items():
        if role == "super trump":  # only its long words count here, so "Super power" is a stat
            if any(len(word) > 7 and word in whole for word in known):
                return RoleHint(role, exact=False)
        elif known.intersection(found):
            return RoleHint(role, exact=words.ANY_ROLE.issuperset(found))  # as in "Family name"
    # German, Dutch and Japanese write "ship name" as one word.
    ends_in_name = whole.endswith(("name", "naam", "navn", "namn", "名", "名称"))
    return RoleHint("name" if ends_in_name else None, exact=False)
