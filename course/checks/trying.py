"""Calling a learner's function, and saying in a few lines what went wrong."""

import ast
import contextlib
import inspect
import io
import sys
import textwrap
import traceback

from checks.answers import fits, shown

MOST_LINES = 100_000  # of the learner's own that one call may run. More is taken for endless.

# A part of an error's message, and the slip that usually causes it.
_SLIPS = {
    "ellipsis": "An earlier exercise that this one uses is not done yet.",
    "is not defined": "Check the spelling, and that you ran the cells above. Text needs quotes.",
    "'method' object": "A method needs round brackets, as in legal_moves() or view(0).",
    "'function' object": "A function needs round brackets, as in legal_moves() or view(0).",
    "object is not callable": "That is a value and not a function, so it takes no round brackets.",
    "index out of range": "Counting starts at 0: two seats are seat 0 and seat 1.",
    "a view's seat": "Counting starts at 0: two seats are seat 0 and seat 1.",
    "'str' object has no attribute": "That is only text, such as a code. deck[code] is the card.",
    "'tuple' object has no attribute": "That is a tuple, which cannot change. list(...) copies it.",
    "'Card' object": "A card has a code, a name and values, as in card.values['power'].",
    "'State' object has no attribute 'top": "A view has a top card: state.view(seat).top_card.",
    "'NoneType' object": "Something is None. An outcome is None until the game is over, and so is "
    "the result of print, append, sort or a function without return.",
    "'Steal' object": "Not every legal move is a call. Go through deck.stats, and make a Call.",
    "Stat(key=": "That is a whole stat. Its key is stat.key.",
    "Call(stat=": "That is a whole move. Its stat's key is move.stat.",
    "Card(code=": "That is a whole card. Its code is card.code.",
    "no setter": "A state never changes. state.play(move) returns a new one.",
    "not writable": "A state never changes. state.play(move) returns a new one.",
    "FrozenInstanceError": "This value never changes. Make a new one.",
    "item assignment": "This value never changes. Make a new one.",
    "the game is over": "Look at state.outcome before you play a move.",
    "RecursionError": "A function that calls itself needs a case in which it stops.",
}


class NotYet(Exception):
    """What is wrong with an answer, as lines such as `Expected: 3`."""

    def __init__(self, **lines):
        super().__init__()
        self.lines = lines

    def __str__(self):
        return "\n".join(
            textwrap.fill(
                part,
                width=96,
                initial_indent=f"   {label.capitalize() + ':' if number == 0 else '':10}",
                subsequent_indent=" " * 15 if label == "tried" else " " * 13,
            )
            for label, text in self.lines.items()
            for number, part in enumerate(text.splitlines())
        )


class _Endless(BaseException):
    """Not an `Exception`, so that no `except Exception` on the way can swallow it."""


def compare(function, cases, right, hint, slips=None):
    """Raise `NotYet` unless a function agrees with `right` on each tuple of arguments.

    `slips` has a hint for each usual mistake, with a function that makes that mistake. Such a hint
    is given only if the mistake explains every result. Otherwise `hint` is.
    """
    for case in cases:
        got, printed = attempt(function, *case)
        if fits(got, expected := right(*case)):
            continue
        results = list(_results(function, cases))
        values = [value for _, value in results]
        known = (
            text
            for text, slip in (slips or {}).items()
            if all(fits(value, slip(*each)) for each, value in results)
        )
        advice = _no_value(got, printed, values) or next(known, None) or _always(values, hint)
        raise NotYet(
            tried=tried(function, case), got=shown(got), expected=shown(expected), hint=advice
        )


def _results(function, cases):
    """Each case with its result, as far as the first that has none."""
    with contextlib.suppress(NotYet):
        for case in cases:
            yield case, attempt(function, *case)[0]


def _no_value(got, printed, values):
    if got is None and all(value is None for value in values):
        if printed:
            return "Your function prints, but print only shows a value. Use return to hand it back."
        return "Your function returned nothing. End it with return and the answer."
    if got is ...:
        return _SLIPS["ellipsis"]
    if callable(got):
        return "That is a function. Add round brackets to call it."
    return None


def _always(values, hint):
    if len(values) > 1 and all(value == values[0] for value in values):
        return f"Every input gave the same result. Do you use your function's parameters? {hint}"
    return hint


def attempt(function, *arguments):
    """What a function returns, and what it printed. Anything else raises `NotYet`."""
    check_callable(function, len(arguments))
    copies = [_copied(argument) for argument in arguments]
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed), _line_limit(function):
            got = function(*copies)
    except _Endless:
        raise NotYet(
            tried=tried(function, arguments),
            got="no result: it ran for so long that the check stopped it",
            hint="Does your loop ever end? play returns a new state and leaves the old one as it "
            "was, so a loop needs state = state.play(move). And some games go on for ever.",
        ) from None
    except Exception as error:
        raise crash(function, error, tried(function, arguments)) from None
    for before, after in zip(arguments, copies, strict=True):
        if isinstance(before, list) and before != after:
            raise NotYet(
                tried=tried(function, arguments),
                got=f"a list that it was given has changed to {shown(after)}",
                hint="Leave the list as it is, and make a new one. Its owner may still need it.",
            )
    return got, printed.getvalue()


def check_callable(function, count):
    if not callable(function):
        raise NotYet(
            got=shown(function),
            expected="a function",
            hint="Give check the function's name alone, with no brackets or quotes.",
        )
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        raise NotYet(
            got=f"a function of {inspect.signature(function)}",
            expected=f"a function of {count} parameter{'s' * (count != 1)}",
            hint="Keep the def line as the exercise gave it.",
        ) from None


def crash(function, error, call):
    """An error, with the learner's own line in place of a traceback."""
    message = f"{type(error).__name__}: {error}"
    own = [step for step in traceback.walk_tb(error.__traceback__) if _is_own(step[0], function)]
    line = traceback.StackSummary.extract(own[-1:])
    where = "".join(f"line {at.lineno}, in {at.name}: {at.line}" for at in line)
    hint = next((hint for part, hint in _SLIPS.items() if part in message), "")
    return NotYet(tried=call, error=message, where=where, hint=hint)


def tried(function, arguments):
    bound = inspect.signature(function).bind(*arguments).arguments
    given = "".join(f"\n{name} = {shown(value)}" for name, value in bound.items())
    return f"{getattr(function, '__name__', 'your function')}({', '.join(bound)}) with{given}"


def has_a_blank(answer):
    """Whether an answer is `...`, or its source still has one."""
    blanks = (isinstance(node, ast.Constant) and node.value is ... for node in _syntax(answer))
    return answer is ... or any(blanks)


def unfinished_helpers(answer):
    """The names of the functions with a blank that an answer calls."""
    names = getattr(_as_written(answer), "__globals__", {})
    used = [node.id for node in _syntax(answer) if isinstance(node, ast.Name)]
    own = [name for name in used if getattr(names.get(name), "__globals__", None) is names]
    return [name for name in own if has_a_blank(names[name])]


def _syntax(answer):
    """The parts of a function's source, or of a class's methods. A plain value has none."""
    if isinstance(answer, type):  # a notebook does not keep the source of a class
        return [node for it in vars(answer).values() if callable(it) for node in _syntax(it)]
    try:
        return ast.walk(ast.parse(textwrap.dedent(inspect.getsource(_as_written(answer)))))
    except (OSError, TypeError, SyntaxError):
        return ()


def _as_written(function):
    """The function itself, or the one under its `@given`."""
    return function.hypothesis.inner_test if hasattr(function, "hypothesis") else function


def _is_own(frame, function):
    return frame.f_globals is getattr(_as_written(function), "__globals__", None)


def _copied(value):
    return [_copied(item) for item in value] if isinstance(value, list) else value


@contextlib.contextmanager
def _line_limit(function):
    """Lines are counted and not seconds, so that a slow computer gives the same verdict."""
    names, left = getattr(function, "__globals__", None), MOST_LINES

    def count(frame, event, argument):
        nonlocal left
        left -= 1
        if left < 0:
            raise _Endless
        return count

    before = sys.gettrace()
    sys.settrace(lambda frame, event, argument: count if frame.f_globals is names else None)
    try:
        yield
    finally:
        sys.settrace(before)
