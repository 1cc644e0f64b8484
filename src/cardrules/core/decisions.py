"""Asking a variant for a decision, and checking its answer.

A decision is given public facts, and answers with one of some options. It never touches a card, so
no variant can lose one or leak one.

An error's message never quotes an answer, or what the variant raised: those are its `__cause__`.
The move has then not been played, so the cards that the decision was shown are still secret.
"""

import inspect
import os
import traceback
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NoReturn, TypeGuard, TypeVar

from cardrules.core.checks import as_integer, listing, quote
from cardrules.core.errors import Refusal, VariantError
from cardrules.core.protocols import Objection

T = TypeVar("T", str, int)


def is_variant(cls: object) -> TypeGuard[type]:
    """Whether this is a class that `variant` has registered. A subclass of one need not be."""
    return isinstance(cls, type) and "_variant" in vars(cls)


def name_of(rules: object) -> str | None:
    """The name of a variant, or `None` for a game's ordinary rules."""
    return vars(type(rules)).get("_variant")


def sentence_of(rules: object) -> str:
    """The first paragraph of a variant's docstring, or else those of the variants that it joins."""

    def words(cls: type) -> list[str]:
        own = inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0].split()
        bases = [base for base in cls.__bases__ if is_variant(base)]
        return own or [word for base in bases for word in words(base)]

    return " ".join(words(type(rules)))


def decides(rules: object, decision: str) -> bool:
    """Whether these rules are a variant that has its own way to make a decision."""
    return sum(decision in vars(cls) for cls in type(rules).__mro__) > 1


def some_of(
    options: Collection[T], rules: object, decision: str, usual: tuple[T, ...], *facts: object
) -> tuple[T, ...]:
    """The options that a decision chooses, in their own order. None at all means the usual ones."""
    answer = _answer(rules, decision, usual, *facts)
    if answer is usual:
        return usual
    if isinstance(answer, Collection) and not isinstance(answer, str | bytes | Mapping):
        chosen = {item if isinstance(item, str) else as_integer(item) for item in answer}
        if chosen.issubset(options):
            return tuple([option for option in options if option in chosen]) or usual
    _refuse(rules, decision, f"a list that has nothing but {listing(options)} here", answer)


def a_seat(players: int, rules: object, decision: str, *facts: object) -> int:
    """The seat that a decision chooses."""
    answer = _answer(rules, decision, *facts)
    if (seat := as_integer(answer)) is None or not 0 <= seat < players:
        _refuse(rules, decision, f"a seat from 0 to {players - 1}", answer)
    return seat


def is_over(rules: object, facts: object) -> bool:
    """Whether a variant ends the game now."""
    answer = _answer(rules, "is_over", facts)
    if isinstance(answer, Iterable) or answer not in (True, False):
        _refuse(rules, "is_over", "True or False", answer)
    return bool(answer)


def forbidden(rules: object, what: str, advice: str) -> Objection:
    """Say that a variant does not allow a move."""
    sentence = sentence_of(rules)
    problem = f"the house rule {name_of(rules)!r} does not allow {what}: {advice}. {sentence}"
    return Objection(Refusal.HOUSE_RULE, problem.rstrip(), sentence)


def _answer(rules: object, decision: str, *facts: object) -> object:
    try:
        answer = getattr(rules, decision)(*facts)
        return tuple(answer) if isinstance(answer, Iterator) else answer
    except Exception as error:
        *_, last = own = traceback.extract_tb(error.__traceback__)[:2]
        place = f" in line {last.lineno} of {os.path.basename(last.filename)}" if own[1:] else ""
        raise _fault(rules, decision, f"raised {type(error).__name__}{place}") from error


def _refuse(rules: object, decision: str, wanted: str, answer: object) -> NoReturn:
    slip = ": does it end in `return`?" if answer is None else ""
    problem = f"must answer with {wanted}, and its answer ({type(answer).__name__}) is not{slip}"
    raise _fault(rules, decision, problem) from ValueError(f"it answered {quote(answer)}")


def _fault(rules: object, decision: str, problem: str) -> VariantError:
    method = f"{type(rules).__name__}.{decision}"
    return VariantError(f"the house rule {name_of(rules)!r} is faulty: {method} {problem}")
