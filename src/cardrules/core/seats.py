"""Going round the table."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def seats_from(first: int, players: int) -> list[int]:
    """Every seat, going round the table from `first`."""
    return [*range(first, players), *range(first)]


def next_seat(seat: int, players: int) -> int:
    return (seat + 1) % players


def starting_with(place: int, items: list[T]) -> tuple[T, ...]:
    """Things that lie round the table, in order from one of them."""
    in_order = tuple(items)
    return in_order[place:] + in_order[:place] if place else in_order


def with_seat(by_seat: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    """What each seat has, with something else for one of them."""
    return (*by_seat[:seat], item, *by_seat[seat + 1 :])


def first_from(first: int, seats: Sequence[int]) -> int:
    """The first of some ascending seats that is met going round the table from `first`."""
    for seat in seats:
        if seat >= first:
            return seat
    return seats[0]


def seats_with_cards(piles: Sequence[object]) -> tuple[int, ...]:
    """The seats whose stack or hand is not empty. A view passes their sizes."""
    return tuple([seat for seat, pile in enumerate(piles) if pile])


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """The seats with the highest score."""
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)
