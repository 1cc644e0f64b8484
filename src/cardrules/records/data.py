"""Views, moves, events, outcomes, rules and decks as plain JSON data."""

from __future__ import annotations

from types import UnionType
from typing import TYPE_CHECKING, TypeVar, get_args, overload

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import RecordError
from cardrules.core.events import Event, Outcome
from cardrules.core.game import Game
from cardrules.core.kinds import SHARED_EVENTS, classes_of
from cardrules.core.moves import Move
from cardrules.core.protocols import State, View
from cardrules.core.registry import all_kinds, owner_of_class, unknown
from cardrules.core.stopping import Overlay
from cardrules.decks.native import deck_to_native
from cardrules.records import layouts
from cardrules.records.decks import read_deck
from cardrules.records.nodes import Node
from cardrules.records.positions import read_view

if TYPE_CHECKING:
    from collections.abc import Hashable

    from typing_extensions import TypeForm

T = TypeVar("T")


def to_data(value: View | Move | Event | Outcome | Deck | Hashable) -> dict[str, object]:
    """A view, a move, an event, an outcome, house rules or a deck, as data for `json.dumps`.

    Its `"type"` says what it is. A view's data lists its legal moves and leaves out the deck:
    send `to_data(deck)` once.

    Raises:
        RecordError: The value is a state or a game, which hold secrets, or is of no known game.
    """
    if isinstance(value, Deck):
        return {"type": "deck", **deck_to_native(value)}
    if type(value) in _classes_with_data() or isinstance(value, Overlay):
        data: dict[str, object] = layouts.write(value)
        return data
    if isinstance(value, State | Game):
        raise RecordError(
            "a state or a game holds every secret, so it has no data to send: "
            "use to_data(state.view(seat)) for a player, or dumps(game) to save it"
        )
    wanted = "to_data takes a deck, or a game's view, move, event, outcome or rules"
    raise unknown(value, wanted, RecordError)


@overload
def from_data(data: object, kind: type[T], *, deck: Deck | None = None) -> T: ...
@overload
def from_data(data: object, kind: TypeForm[T], *, deck: Deck | None = None) -> T: ...
def from_data(data: object, kind: object, *, deck: Deck | None = None) -> object:
    """The value that `to_data` made this data from. The data may come from a stranger.

    Args:
        data: What `json.loads` gave.
        kind: What the data must be: a class such as `trumps.View` or `Deck`, a union such as
            `trumps.Event`, or `cardrules.View`, `cardrules.Move` or `cardrules.Event` for
            any game's.
        deck: The game's deck. A view needs it. With it, a move or an event must name the deck's
            own cards, stats and families.

    Raises:
        RecordError: The data is damaged or of another kind, or it is a view that no seat can have.
    """
    if not isinstance(deck, Deck | None):
        raise RecordError(
            f"deck must be a Deck, such as from_data(data, Deck) gives, "
            f"not a {type(deck).__name__!r} object"
        )
    if isinstance(data, str | bytes):
        raise RecordError("from_data takes data, not text: pass json.loads(text)")
    node = Node(data, deck)
    if kind is Deck:
        return read_deck(node)
    classes = _classes(kind)
    node.game = next(filter(None, map(owner_of_class, classes)), None)
    cls = layouts.class_of(node, classes)
    game = owner_of_class(cls)
    if game is None or cls is not game.view:
        return layouts.read(node, [cls])
    if deck is None:
        raise RecordError("a view's data leaves out the deck: pass it as deck=")
    return read_view(node, game, deck)


def _classes_with_data() -> list[type]:
    own = [c for k in all_kinds() for c in classes_of(k) if c is not k.state and c is not k.ending]
    return [*own, *SHARED_EVENTS, Outcome]


def _classes(kind: object) -> list[type]:
    if isinstance(kind, UnionType):
        return [cls for part in get_args(kind) for cls in _classes(part)]
    if kind is View:
        return [game.view for game in all_kinds()]
    if found := [cls for cls in _classes_with_data() if any(kind is b for b in cls.__mro__[:-1])]:
        return found
    raise RecordError(
        f"from_data reads a Deck, or a known game's views, moves, events, outcomes and rules, "
        f"so kind cannot be {checks.quote(kind)}: a saved game is read by loads"
    )
