"""A house rule is a field of a game's `Rules`. All else that is known of it is read from there."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Final, Literal, TypeVar, Union, dataclass_transform, get_args, get_origin

import attrs

from cardrules.core import checks
from cardrules.core.decisions import is_variant
from cardrules.core.errors import SetupError, worded
from cardrules.core.fields import KnownToPydantic, defaults_of, fields_of, marks_of, unmarked
from cardrules.core.text import fold

T = TypeVar("T")


@attrs.frozen
class AtLeast:
    """Marks a rule that is a number, as in `Annotated[int, AtLeast(1)]`."""

    least: int
    rarely_over: int = 7  # generated tests stay within this


@attrs.frozen
class HouseRule:
    """One house rule, with all that a flag or a form control needs. `kind.house_rules` has them.

    Attributes:
        key: The name of its field in the game's `Rules`.
        default: Its value in the standard game.
        choices: The values that it can have: texts, or `(True, False)`. A number has none.
        least: The lowest value, if the rule is a whole number.
        optional: Whether it can also be `None`.
    """

    key: str
    default: str | int | None
    choices: tuple[str | int, ...] = ()
    least: int = 0
    optional: bool = False
    _rarely_over: int = attrs.field(default=7, repr=False)


@cache
def house_rules_of(rules: type) -> tuple[HouseRule, ...]:
    hints, defaults = fields_of(rules), defaults_of(rules)
    if is_variant(rules):  # it may give a built-in rule another default, but not type
        built_in = fields_of([cls for cls in rules.__mro__ if "suggested" in vars(cls)][-1])
        hints = built_in | hints | built_in
    return tuple(_house_rule(key, hints[key], defaults[key]) for key in hints)


def _house_rule(key: str, declared: object, default: object) -> HouseRule:
    hint = unmarked(declared)
    parts = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    hint, *others = [part for part in parts if part is not NoneType] or [None]
    hint, marks = unmarked(hint), marks_of(declared) + marks_of(hint)
    if others or not (hint in (bool, int) or get_origin(hint) is Literal):
        raise SetupError(f"the house rule {key!r} must be a Literal, a bool, an int or int | None")
    if not isinstance(default, str | int | None):
        raise SetupError(f"the house rule {key!r} needs a default: its value in the standard game")
    limits = next((mark for mark in marks if isinstance(mark, AtLeast)), AtLeast(0))
    choices = (True, False) if hint is bool else get_args(hint)
    rule = HouseRule(key, default, choices, limits.least, NoneType in parts, limits.rarely_over)
    checked_value(rule, default)
    return rule


def checked_value(rule: HouseRule, value: object) -> str | int | None:
    """A value that the rule can have, as plain text or a plain number."""
    if value is None and rule.optional:
        return None
    try:
        if rule.choices:
            return checks.one_of(value, rule.key, rule.choices)
        return checks.integer(value, rule.key, rule.least)
    except SetupError as error:
        if rule.choices:
            known = "yes, no" if rule.choices[0] is True else ", ".join(map(str, rule.choices))
            raise worded(error, "setup.bad_choice", rule=rule.key, known=known) from None
        key = "setup.bad_number_or_none" if rule.optional else "setup.bad_number"
        raise worded(error, key, rule=rule.key, least=rule.least) from None


def checked_changes(
    changes: Mapping[str, object], game: str, rules: Sequence[HouseRule]
) -> dict[str, object]:
    by_key = {rule.key: rule for rule in rules}
    for key in changes:
        if key not in by_key:
            raise _no_such_rule(game, key, by_key)
    return {key: checked_value(by_key[key], value) for key, value in changes.items()}


def check_values(rules: object) -> None:
    """For a `Rules` to call on itself once it is made."""
    declared: type = type(rules)
    if declared.__base__ is not KnownToPydantic and not is_variant(declared):
        cure = 'put @cardrules.variant("a-name") above the class'
        raise SetupError(f"{declared.__name__} is a subclass of Rules and no variant: {cure}")
    for rule in house_rules_of(declared):
        object.__setattr__(rules, rule.key, checked_value(rule, getattr(rules, rule.key)))


@dataclass_transform(kw_only_default=True, frozen_default=True)
def open_to_variants(rules: type[T]) -> type[T]:
    """This does nothing, but without it mypy would not let a variant take the inherited fields."""
    return rules


# --- House rules as a player types them: `go-fish refill=2`, or `bluff, hand_size=all`

_YES: Final = ("yes", "on", "true", "1")
_NO: Final = ("no", "off", "false", "0")
_NO_NUMBER: Final = ("all", "none", "no", "off")  # each stands for `None`


def named_in(text: str, names: Collection[str]) -> str | None:
    """The one of these presets that the text names, if any."""
    found = [text] if text in names else [_find(item, names) for item in _items(text, names)]
    match list(dict.fromkeys(filter(None, found))):
        case [first, second, *_]:
            error = SetupError(f"give one preset, not both {first!r} and {second!r}")
            raise worded(error, "setup.two_presets", first=first, second=second)
        case one_or_none:
            return next(iter(one_or_none), None)


def read_changes(
    text: str, game: str, rules: Sequence[HouseRule], presets: Collection[str]
) -> dict[str, object]:
    """The changes that the text makes beside its presets. The values are not checked yet."""
    if text in presets:
        return {}
    by_key = {rule.key: rule for rule in rules}
    switches = [rule.key for rule in rules if isinstance(rule.default, bool)]
    negations = {f"no_{key}": key for key in switches}
    choices = [choice for rule in rules for choice in rule.choices if isinstance(choice, str)]
    changes: dict[str, object] = {}
    for item in _items(text, [*presets, *by_key, *negations, *choices]):
        name, equals, typed = item.partition("=")
        value: object
        if not equals and _find(name, presets):
            continue
        if key := _find(name, by_key):
            value = True if key in switches and not equals else _value(by_key[key], typed)
        elif not equals and (negation := _find(name, negations)):
            key, value = negations[negation], False
        else:
            raise _no_such_rule(game, name, by_key, () if equals else presets)
        if changes.setdefault(key, value) != value:
            error = SetupError(f"the house rule {key!r} is given twice: give it one value")
            raise worded(error, "setup.rule_twice", rule=key)
    return changes


def _no_such_rule(
    game: str, name: object, keys: Collection[str], presets: Collection[str] = ()
) -> SetupError:
    known = checks.listing(keys) or "none"
    if presets:
        problem = f"preset {checks.quote(name)}: it has {checks.listing(presets)}"
        problem += f". Nor is it one of the house rules, which are {known}"
        problem += ". If it is a variant, first import the file that defines it"
    else:
        problem = f"house rule {checks.quote(name)}: it has {known}"
    key = "setup.no_such_rule" if keys or presets else "setup.no_rules"
    error = SetupError(f"{game} has no {problem}")
    return worded(error, key, text=checks.echo(name), known=", ".join([*presets, *keys]))


def _items(text: str, names: Iterable[str]) -> list[str]:
    """The text cut at spaces and commas, but not inside `go fish` or `ties = tied`."""
    text = re.sub(" ?[=:] ?", "=", " ".join(text.split()))
    for name in sorted(names, key=len, reverse=True):
        spaced = "[-_ ]".join(map(re.escape, re.split("[-_ ]", name)))
        # In `max_rounds=no last_stand`, the "no" is a value.
        start = r"(?<![\w=])" if name.startswith("no_") else r"\b"
        text = re.sub(
            rf"{start}{spaced}\b", lambda found: found[0].replace(" ", "_"), text, flags=re.I
        )
    return re.findall("[^ ,;]+", text)


def _find(typed: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if _plain(name) == _plain(typed)), None)


def _plain(text: str) -> str:
    return re.sub("[-_]", "", fold(text))


def _value(rule: HouseRule, typed: str) -> object:
    """What some text means for a rule. Text that means nothing stays text, to be refused."""
    word = fold(typed)
    if isinstance(rule.default, bool) and word in _YES + _NO:
        return word in _YES
    by_name = {str(choice): choice for choice in rule.choices}
    if choice := _find(typed, by_name):
        return by_name[choice]
    if rule.optional and word in _NO_NUMBER:
        return None
    return int(word) if re.fullmatch("[0-9]{1,100}", word) else typed
