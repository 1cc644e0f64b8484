"""What the moves of both games share: a base class, and the checks of whose turn it is."""

from typing import NamedTuple, Protocol

from cardrules.core.checks import as_integer, quote
from cardrules.core.errors import IllegalMoveError, Refusal


class Move:
    """The base class of every move. A move is a value, and `str(move)` is its text form."""

    __slots__ = ()


class AsSent(Protocol):
    """A move whose fields may hold anything at all.

    Compiled code trusts an annotation, and raises `TypeError` at a field that breaks it.
    """

    def __getattr__(self, name: str) -> object: ...


class Objection(NamedTuple):
    """What is wrong with a move. `is_legal` and `play` both go by it."""

    reason: Refusal
    message: str

    def error(self, move: object) -> IllegalMoveError:
        return IllegalMoveError(self.message, move, self.reason)


def plain_seat(seat: int) -> int:
    """A NumPy integer as a plain one. Anything else stays, for `play` to refuse with a reason."""
    number = as_integer(seat)
    return seat if number is None else number


def exact_seat(seat: int) -> tuple[bool, int]:
    """The key that compares a move's seat. Python has `True == 1`, but `True` is not seat 1."""
    return type(seat) is int, seat


def out_of_turn(seat: object, to_move: int | None) -> Objection:
    """Say why no move at all can come from a seat, or with `None` from anyone."""
    if seat is None:
        return Objection(Refusal.GAME_OVER, "the game is over: deal again for another")
    why = "the game is over" if to_move is None else f"seat {to_move} is to move"
    return Objection(Refusal.NOT_YOUR_TURN, f"it is not the turn of seat {quote(seat)}: {why}")


def bad_target(target: object, mover: int, players: int, targets: tuple[int, ...]) -> Objection:
    """Say why a seat is not among those that the mover may take a card from."""
    advice = f"choose seat {' or '.join(map(str, targets))}"
    if type(target) is not int or not 0 <= target < players:
        return Objection(Refusal.NO_SUCH_SEAT, f"there is no seat {quote(target)}: {advice}")
    if target == mover:
        return Objection(Refusal.OWN_SEAT, f"seat {target} is the mover's own: {advice}")
    return Objection(Refusal.TARGET_EMPTY, f"seat {target} has no cards: {advice}")


def not_a_move(thing: object, game: str, forms: str) -> Objection:
    """Say that something is no move of a game."""
    # Only the type of an unknown object is named: it might be a state, full of secrets.
    plain = isinstance(thing, Move | str | int | None)
    shown = quote(thing) if plain else f"a {type(thing).__name__!r} object"
    advice = f"play {forms}"
    if callable(thing):
        advice = f"add the brackets that call it, and {advice}"
    elif isinstance(thing, list | tuple):
        advice = "choose one move, such as legal_moves()[0]"
    return Objection(Refusal.NOT_A_MOVE, f"{shown} is not a move of {game}: {advice}")
