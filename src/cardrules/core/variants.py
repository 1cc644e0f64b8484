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
        _check_members(cls, kind)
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
    constants = [name for name in names if ClassVar in (hints[name], get_origin(hints[name]))]
    fields = [name for name in names if name not in constants and name[0] != "_"]
    return {name: attrs.field(default=getattr(cls, name, attrs.NOTHING)) for name in fields}


def _check_name(name: str, kind: GameKind) -> None:
    """In text such as `"go-fish no-bluff"`, no name may stand for two things."""
    keys = [prefix + rule.key for rule in kind.house_rules for prefix in ("", "no_")]
    taken = {"standard", *kind.presets, *keys} - (variants_of(kind).keys() & {name})
    if other := named_in(name, taken):
        raise SetupError(f"{kind.name} has {other!r} already: give the variant another name")


def _check_members(cls: type, kind: GameKind) -> None:
    """A misnamed decision or house rule would have no effect, and nobody would know why."""
    own, fields = _decisions(kind), annotations_of(cls)
    keys = [rule.key for rule in kind.house_rules]
    # Another method is taken for a decision if it has the parameters of one that is left alone.
    unused = [it for name, it in own.items() if getattr(cls, name) is getattr(kind.rules, name)]
    foreign = {name for other in built_in_kinds() for name in _decisions(other)}
    for name, member in vars(cls).items():
        if name in own:
            try:
                inspect.signature(member).bind(*own[name][isinstance(member, staticmethod) :])
            except TypeError:
                cure = f"def {name}({', '.join(own[name])})"
                raise SetupError(f"{cls.__name__}.{name} must be written {cure}") from None
        elif name[0] != "_" and name not in fields:
            is_method = inspect.isfunction(member)
            by_use = is_method and (name in foreign or _parameters(member) in unused)
            if by_use or get_close_matches(name, own if is_method else keys, cutoff=0.8):
                raise SetupError(
                    f"{cls.__name__}.{name} is no decision or house rule of {kind.name}, which has "
                    f"{checks.listing([*own, *keys])}. If it is your own, begin its name with _"
                )


def _decisions(kind: GameKind) -> dict[str, list[str]]:
    """The parameters of each."""
    methods = {name: it for name, it in vars(kind.rules).items() if inspect.isfunction(it)}
    return {name: _parameters(method) for name, method in methods.items() if name[0] != "_"}


def _parameters(method: Callable[..., object]) -> list[str]:
    return list(inspect.signature(method).parameters)
