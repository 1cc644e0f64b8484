"""`variant`, which turns a subclass of a game's `Rules` into a house rule that works everywhere."""

import inspect
import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, ClassVar, TypeVar, dataclass_transform, get_origin

import attrs

from cardrules.core import checks
from cardrules.core.errors import SetupError
from cardrules.core.fields import annotations_of
from cardrules.core.house_rules import house_rules_of, named_in
from cardrules.core.kinds import GameKind, built_in_kinds, owner_of_class, variants_of

R = TypeVar("R")


@dataclass_transform(kw_only_default=True, frozen_default=True)
def variant(name: str) -> Callable[[type[R]], type[R]]:
    """Make a subclass of `trumps.Rules` or `quartet.Rules` into a house rule of your own.

    The class becomes frozen, and a preset of its game. Its annotated attributes become house rules
    like any other, and its docstring is its sentence for the players. It overrides the game's
    *decisions*, each of which must give the same answer whenever it is asked the same.
    [House rules](../house-rules.md#a-rule-of-your-own) has examples.

    Args:
        name: Letters and digits, with hyphens between the words. Saved games hold it. A later
            variant of the same name takes its place, so a notebook's cell can be run again.

    Raises:
        SetupError: The name, the class, one of its fields or one of its methods will not do.
    """
    if not (isinstance(name, str) and re.fullmatch(r"\w+(-\w+)*", name)):
        wanted = 'a name of letters, digits and hyphens, as in @cardrules.variant("loser-calls")'
        raise SetupError(f"a variant needs {wanted}, not {checks.quote(name)}")

    def register(cls: Any) -> Any:
        kind = owner_of_class(cls) if isinstance(cls, type) else None
        if kind not in built_in_kinds() or kind is None or kind.rules not in cls.__mro__[1:]:
            wanted = "a subclass of trumps.Rules or quartet.Rules"
            raise SetupError(f"a variant is {wanted}, not {checks.quote(cls)}")
        _check_name(name, kind)
        _check_methods(cls, kind)
        cls._variant = name
        if "__attrs_attrs__" not in vars(cls):
            # Without slots, a variant can inherit from several others.
            fields = _own_fields(cls)
            attrs.frozen(cls, these=fields, kw_only=True, slots=False, getstate_setstate=True)
        house_rules_of(cls)  # which refuses a field that can be no house rule
        variants_of(kind)[name] = cls
        return cls

    return register


def _own_fields(cls: type) -> dict[str, Any]:
    """Those that the class declares, and the inherited ones that it gives another default."""
    hints = annotations_of(cls)
    names = [*inspect.get_annotations(cls), *(name for name in vars(cls) if name in hints)]
    fields = [name for name in names if ClassVar not in (hints[name], get_origin(hints[name]))]
    return {name: attrs.field(default=getattr(cls, name, attrs.NOTHING)) for name in fields}


def _check_name(name: str, kind: GameKind) -> None:
    """In text such as `"go-fish no-bluff"`, no name may stand for two things."""
    keys = [prefix + rule.key for rule in kind.house_rules for prefix in ("", "no_")]
    taken = {"standard", *kind.presets, *keys} - (variants_of(kind).keys() & {name})
    if other := named_in(name, taken):
        raise SetupError(f"{kind.name} has {other!r} already: give the variant another name")


def _check_methods(cls: type, kind: GameKind) -> None:
    """A misspelt decision would never be asked, and nobody would know why."""
    own = _decisions(kind)
    foreign = {name for other in built_in_kinds() for name in _decisions(other)} - own.keys()
    for name, method in vars(cls).items():
        if name in own:
            wanted = list(inspect.signature(own[name]).parameters)
            try:
                inspect.signature(method).bind(*wanted[isinstance(method, staticmethod) :])
            except TypeError:
                cure = f"def {name}({', '.join(wanted)})"
                raise SetupError(f"{cls.__name__}.{name} must be written {cure}") from None
        elif callable(method) and name[0] != "_" and (name in foreign or _is_like(name, own)):
            raise SetupError(
                f"{cls.__name__}.{name} is no decision of {kind.name}, which has "
                f"{checks.listing(own)}. If it is a helper, begin its name with _"
            )


def _is_like(name: str, decisions: dict[str, Any]) -> bool:
    return bool(get_close_matches(name.lower(), decisions, cutoff=0.75))


def _decisions(kind: GameKind) -> dict[str, Any]:
    methods = vars(kind.rules).items()
    return {name: it for name, it in methods if inspect.isfunction(it) and name[0] != "_"}
