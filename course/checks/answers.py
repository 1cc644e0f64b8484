"""When a result counts as right, and how a result or an input is written in a message."""

from dataclasses import dataclass
from numbers import Real
from random import Random

from cardrules import Card, Move, Stat, analysis, bots, deduction, quartet, trumps


@dataclass
class OneOf:
    """Several answers are right."""

    options: list


@dataclass
class AnyOrder:
    """These items, each once, in a list, a tuple or a set."""

    items: list


@dataclass
class About:
    """A number, give or take a margin."""

    value: float
    margin: float = 0.001


def fits(got, expected):
    """A tuple will do for a list, and 1 for `True`, but `None` will not for `False`."""
    match expected:
        case OneOf(options):
            return any(fits(got, option) for option in options)
        case AnyOrder(items):
            return (
                isinstance(got, list | tuple | set | frozenset)
                and len(got) == len(items)
                and all(any(fits(each, item) for each in got) for item in items)
            )
        case About(value, margin):
            return isinstance(got, Real) and abs(got - value) <= margin
        case list() | tuple():
            return (
                isinstance(got, list | tuple)
                and len(got) == len(expected)
                and all(map(fits, got, expected))
            )
    return got == expected


def shown(value):
    """A value in few words, and where it is short as code that a learner can paste."""
    match value:
        case OneOf(options):
            return _some(options, " or ")
        case AnyOrder(items):
            return f"{shown(items)}, in any order" if len(items) > 1 else shown(items)
        case About(number, margin):
            return f"{number:.3f}" if margin < 0.01 else f"{number:.2f}, give or take {margin:.2f}"
        case list():
            return f"[{_some(value, ', ')}]"
        case tuple():
            return f"({_some(value, ', ')}{',' * (len(value) == 1)})"
        case set() if value:
            return f"{{{_some(sorted(value, key=repr), ', ')}}}"
        case Card():
            return f"deck[{value.code!r}]"
        case Stat():
            return f"deck.stat({value.key!r})"
        case Move():
            return repr(value)
        case trumps.State():
            return _position(value)
        case trumps.View(top=None):
            return f"the view of seat {value.seat}, which has no top card"
        case trumps.View():
            return f"the view of seat {value.seat}, whose top card is {value.top!r}"
        case quartet.View():
            sizes = value.hand_sizes
            return f"the view of seat {value.seat}, with hand {value.hand} and hand_sizes {sizes}"
        case bots.Turn():
            return f"a turn with {shown(value.view)}"
        case deduction.QuartetKnowledge():
            return f"what is known from {shown(value.view)}"
        case analysis.Standings():
            rows = (f"{row.bot!r} from {row.low:.0%} to {row.high:.0%}" for row in value)
            return f"a table with {', '.join(rows)}"
        case Random():
            return "a random generator"
    text = repr(value)
    return text if len(text) < 200 else f"{text[:200]} and so on"


def _some(items, joint):
    """A long list is cut short, and then has its length."""
    parts = [shown(item) for item in items]
    count = 1
    while count < len(parts) and len(joint.join(parts[: count + 1])) < 300:
        count += 1
    more = f"{joint}and so on: {len(parts)} in all" if count < len(parts) else ""
    return joint.join(parts[:count]) + more


def _position(state):
    stacks = [list(stack) for stack in state.stacks]
    if state.outcome:
        return f"a finished game with the stacks {stacks}"
    caller = f", caller={state.caller}" if state.caller else ""
    pot = f", pot={list(state.pot)}" if state.pot else ""
    return f"trumps.start(deck, {stacks}{caller}{pot}, rules=rules)"
