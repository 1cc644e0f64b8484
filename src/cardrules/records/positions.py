"""A state or a view as plain fields, and the one that has exactly those.

A game's own rules build it again, and it must come out as it was written. So the game checks every
field, and no rule is written again here.
"""

import inspect
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, get_args

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import RecordError
from cardrules.core.events import EarlyEnding
from cardrules.core.fields import annotations_of, fields_of, marks_of
from cardrules.core.game import Game
from cardrules.core.kinds import GameKind, part_of
from cardrules.core.protocols import State, View
from cardrules.core.stopping import is_stop, stopped_view
from cardrules.records import layouts
from cardrules.records.layouts import Layout
from cardrules.records.nodes import Node, excerpt


@lru_cache(maxsize=16)
def position_layout(kind: GameKind) -> Layout:
    """The members of a state that are saved, which are the arguments of the game's `start`."""
    start = part_of(kind, "start", "saving a game", RecordError)
    declared = fields_of(start) if isinstance(start, type) else None
    found = (
        annotations_of(start)
        if declared is None
        else {name: field.hint for name, field in declared.items()}
    )
    names = [name for name in inspect.signature(start).parameters if name not in ("deck", "rules")]
    if unannotated := [name for name in names if name not in found]:
        raise RecordError(f"the start of {kind.name} needs a type annotation for {unannotated[0]}")
    hints = {name: found[name] for name in names}
    name, about = f"{layouts.title(kind)}Position", "The position before the first move."
    return Layout(
        name,
        None,
        hints,
        layouts.shapes_for(hints, f"the start of {kind.name}"),
        kind.view,
        about=about,
    )


def read_state(node: Node, kind: GameKind, deck: Deck, rules: Hashable) -> State:
    layout = position_layout(kind)
    given = layout.read(node)
    options = {} if kind.rules is None else {"rules": rules}
    with node.blamed():
        state: State = part_of(kind, "start", "loading a game")(deck=deck, **given, **options)
    for name in dict.fromkeys([*given, *layout.in_use(state)]):
        hint, field = layout.hints[name], node[name]
        _check_same(field, _in_order(given[name], hint), _in_order(getattr(state, name), hint))
    return state


def read_view(node: Node, kind: GameKind, deck: Deck) -> View:
    layout = layouts.layout_of(kind.view)
    with node.blamed():
        seen = layout.read(node)
    for name, hint in layout.hints.items():
        if "one for each seat" in marks_of(hint) and len(seen[name]) != seen["players"]:
            players = checks.quote(seen["players"])
            raise node[name].error(f"expected one for each of the {players} players")
    if seen["seat"] is not None and seen["seat"] >= seen["players"]:
        raise node["seat"].expected(f"null or a seat below {seen['players']}")
    with node.blamed():
        members = seen | {"deck": deck}
        view = kind.view(
            **{name: members[name] for name in fields_of(kind.view) if name in members}
        )
        outcome = seen["outcome"]
        if kind.state_from_view is not None:
            game = Game(part_of(kind, "state_from_view", "checking a view")(view))
            if is_stop(outcome):  # any of the losers may have forfeited, so all of them will do
                losers = [seat for seat in range(view.players) if seat not in outcome.winners]
                game = game.stop(losers if outcome.reason is EarlyEnding.FORFEIT else ())
            view = game.view(view.seat)
        elif is_stop(outcome):
            view = stopped_view(view, outcome)
    for name in dict.fromkeys([*seen, *layout.in_use(view)]):
        _check_same(node[name], seen[name], layouts.member(view, name))
    return view


def _in_order(value: Any, hint: object) -> object:
    """A field with its cards sorted, if their order does not count."""
    if "in any order" in marks_of(hint):
        return sorted(value)
    if "one for each seat" in marks_of(hint):
        of_one_seat = get_args(get_args(hint)[0])[0]
        return [_in_order(own, of_one_seat) for own in value]
    return value


def _check_same(node: Node, given: Any, right: Any) -> None:
    """Refuse a field that the rules would not leave as it is."""
    if given == right:
        return
    by_seats = isinstance(right, list | tuple) and right and isinstance(right[0], list | tuple)
    if by_seats and len(given) == len(right):
        for item, one, other in zip(node.items(), given, right, strict=True):
            _check_same(item, one, other)
    raise node.error(
        f"no game can be in this position: by the rules, and the other fields, "
        f"this would be {excerpt(layouts.write(right))}"
    )


def fill_piles(piles: list[list[str]], sizes: Sequence[int], spare: list[str], field: str) -> None:
    """For a game's `state_from_view`: bring each pile up to its size, from the spare cards."""
    for pile, size in zip(piles, sizes, strict=True):
        if size - len(pile) > len(spare):
            problem = "the deck does not have so many cards left: is it the game's deck?"
            raise RecordError(f"{field}: {problem}")
        pile += [spare.pop() for _ in range(size - len(pile))]
