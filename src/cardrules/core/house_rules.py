"""A house rule is a field of a game's `Rules`. All else that is known of it is read from there."""

from functools import cache
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

import attrs

from cardrules.core import checks
from cardrules.core.errors import SetupError, worded
from cardrules.core.fields import Field, fields_of, marks_of, unmarked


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
    return tuple(_house_rule(key, field) for key, field in fields_of(rules).items())


def _house_rule(key: str, field: Field) -> HouseRule:
    hint, marks = unmarked(field.hint), marks_of(field.hint)
    parts = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    optional, default = NoneType in parts, field.default
    hint, *others = [part for part in parts if part is not NoneType] or [None]
    hint, marks = unmarked(hint), marks + marks_of(hint)
    if others or not (hint in (bool, int) or get_origin(hint) is Literal):
        raise SetupError(f"the house rule {key!r} must be a Literal, a bool, an int or int | None")
    if not isinstance(default, str | int | None):
        raise SetupError(f"the house rule {key!r} needs a default: its value in the standard game")
    limits = next((mark for mark in marks if isinstance(mark, AtLeast)), AtLeast(0))
    choices = (True, False) if hint is bool else get_args(hint)
    return HouseRule(key, default, choices, limits.least, optional, limits.rarely_over)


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


def check_values(rules: object) -> None:
    """For a `Rules` to call on itself once it is made."""
    declared: type = type(rules)
    for rule in house_rules_of(declared):
        object.__setattr__(rules, rule.key, checked_value(rule, getattr(rules, rule.key)))
