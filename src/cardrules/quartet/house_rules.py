"""The house rules of Quartet."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

import attrs

from cardrules.core.dealing import check_deck, player_count
from cardrules.core.deck import Deck
from cardrules.core.fields import IfUsed, KnownToPydantic, Seats, also_a_dataclass, defaults_of
from cardrules.core.house_rules import AtLeast, check_values, open_to_variants
from cardrules.quartet.moves import Asked


@also_a_dataclass("quartet_rules")
@open_to_variants
@attrs.frozen(kw_only=True)
class Rules(KnownToPydantic):
    """The house rules of Quartet. The defaults are the standard game.

    A [`variant`][cardrules.variant] overrides the last three methods, which are the *decisions*.
    In each, `usual` is what the rules would have chosen.

    Attributes:
        any_family: Whether the mover may ask for a card without holding one of its family.
        bluff: Whether the mover may ask for a card in the mover's own hand, which always misses.
        after_miss: Who moves after a miss: the seat `"asked"`, or the `"next"` after the asker.
        hand_size: How many cards each seat is dealt. The rest is the stock. `None` deals them all.
        ask: Whether the mover asks for one `"card"`, or for a `"family"` and gets all that the
            target has of it, as in Go Fish.
        lucky_draw: Whether the asker, on drawing what it asked for, shows it and moves again.
        refill: How many cards a seat without any draws from the stock.
        end: Whether the game goes on to the `"last"` quartet, or ends with the `"first_out"`.

    Raises:
        SetupError: A rule has a value that does not exist.
    """

    any_family: bool = False
    bluff: bool = False
    after_miss: Literal["asked", "next"] = "asked"
    hand_size: Annotated[int, AtLeast(1)] | None = None
    ask: IfUsed[Literal["card", "family"]] = "card"
    lucky_draw: IfUsed[bool] = False
    refill: IfUsed[Annotated[int, AtLeast(1, rarely_over=5)]] = 1
    end: IfUsed[Literal["last", "first_out"]] = "last"

    def __attrs_post_init__(self) -> None:
        check_values(self)

    @classmethod
    def suggested(cls, deck: Deck, players: int) -> Self:
        """The rules unless others are given: the standard game, but with a stock for two.

        Without a stock the second of two players never moves. Each gets 7 cards of 32, or of a
        larger deck, and fewer of a smaller one.

        Raises:
            SetupError: The deck cannot be dealt to so many players.
        """
        check_deck(deck)
        if player_count(deck, players) > 2 or defaults_of(cls)["hand_size"]:  # as a variant may
            return cls()
        return cls(hand_size=max(1, min(7, len(deck) // 4)))

    def targets(self, usual: Seats, asker: int) -> Sequence[int]:
        """Which of the usual seats may be asked. With none, all of them may."""
        return usual

    def next_mover(self, usual: int, asked: Asked) -> int:
        """Which seat is due after a hit or a miss. If it has no cards, the next with some moves."""
        return usual

    def is_over(self, quartets: tuple[tuple[str, ...], ...]) -> bool:
        """Whether the game ends now, given the families that each seat has laid. Most wins."""
        return False


def go_fish(deck: Deck, players: int) -> dict[str, object]:
    """The preset `"go-fish"`."""
    hand_size = _leaving_a_stock(7 if players <= 3 else 5, deck, players)
    return {"ask": "family", "after_miss": "next", "lucky_draw": True, "hand_size": hand_size}


def sept_familles(deck: Deck, players: int) -> dict[str, object]:
    """The preset `"7-familles"`."""
    hand_size = _leaving_a_stock(7, deck, players)
    return {"after_miss": "next", "lucky_draw": True, "hand_size": hand_size}


def _leaving_a_stock(hand_size: int, deck: Deck, players: int) -> int:
    return min(hand_size, max(1, len(deck) // (players + 1)))
