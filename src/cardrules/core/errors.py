"""The errors. Each says what was wrong and what would be right."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar


class CardRulesError(ValueError):
    """The base of every error that cardrules raises for bad input."""

    _wording: tuple[str, int | None, Mapping[str, object]] | None = None


E = TypeVar("E", bound=CardRulesError)


def worded(error: E, key: str, count: int | None = None, /, **fields: object) -> E:
    """Give an error that a player can cause a message of the language files, for `describe`."""
    error._wording = key, count, fields
    return error


class DeckError(CardRulesError):
    """A deck, a card or a deck file is faulty, or a card cannot be found."""


class SetupError(CardRulesError):
    """A game cannot be set up, or looked at, with these arguments."""


class RecordError(CardRulesError):
    """A saved game, or other stored or sent data, cannot be read."""


class VariantError(CardRulesError):
    """A decision of a [`variant`][cardrules.variant] gave an answer that makes no sense.

    Or it raised an error. The move is not played, and the game can still be stopped. The message
    names the method, and anyone may see it. Its `__cause__` has the answer or the error, which may
    name a hidden card.
    """


class Refusal(StrEnum):
    """Why a move was refused, as a code that a front end can translate."""

    NOT_YOUR_TURN = "not_your_turn"
    """The seat that sent the move is not the seat to move."""
    GAME_OVER = "game_over"
    """The game has ended."""
    NOT_A_MOVE = "not_a_move"
    """It is no move of this game."""
    NO_SUCH_SEAT = "no_such_seat"
    """The target is not a seat at this table."""
    OWN_SEAT = "own_seat"
    """The target is the mover."""
    TARGET_EMPTY = "target_empty"
    """The target has no cards."""
    NO_SUCH_STAT = "no_such_stat"
    """Trumps: the deck has no such stat."""
    MUST_STEAL = "must_steal"
    """Trumps: a seat in its last stand cannot call."""
    PENALTY_NOT_HELD = "penalty_not_held"
    """Trumps: the mover does not hold that penalty card."""
    MUST_PICK = "must_pick"
    """Trumps: the round waits for the mover to pick a card."""
    NO_PICK_DUE = "no_pick_due"
    """Trumps: no round waits for a pick."""
    NOT_IN_STACK = "not_in_stack"
    """Trumps: that is not a family card of the picker's stack."""
    NO_SUCH_CARD = "no_such_card"
    """Quartet: the deck has no such family card."""
    NO_SUCH_FAMILY = "no_such_family"
    """Quartet: the deck has no family with that key, under `ask="family"`."""
    FAMILY_NOT_IN_PLAY = "family_not_in_play"
    """Quartet: the card's family is on the table, or was left out."""
    FAMILY_NOT_HELD = "family_not_held"
    """Quartet: the mover holds no card of that family."""
    OWN_CARD = "own_card"
    """Quartet: the mover holds that card already."""
    HOUSE_RULE = "house_rule"
    """A variant does not allow that stat or that target."""
    NOT_ALLOWED = "not_allowed"
    """In a game of your own: it is not one of the legal moves."""


class IllegalMoveError(CardRulesError):
    """A move was refused. The message tells nothing that the mover could not see.

    Attributes:
        move: What was played, which may be no move at all.
        reason: A [`Refusal`][cardrules.Refusal], or a third game's own code.
    """

    def __init__(self, message: str, move: object, reason: StrEnum) -> None:
        super().__init__(message)
        self.move = move
        self.reason: Refusal | StrEnum = reason  # or pyright holds that no `Refusal` can equal it

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.move, self.reason), self.__dict__
