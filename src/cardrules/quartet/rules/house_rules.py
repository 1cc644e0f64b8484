"""The house rules of Quartet."""

from typing import Annotated, Literal, Self

import attrs

from cardrules.core import setup
from cardrules.core.deck import Deck
from cardrules.core.house_rules import AtLeast, check_values


@attrs.frozen(kw_only=True)
class Rules:
    """The house rules of Quartet. The defaults are the standard game.

    Attributes:
        any_family: Whether the mover may ask for a card without holding one of its family.
        bluff: Whether the mover may ask for a card in the mover's own hand, which always misses.
        after_miss: Who moves after a miss: the seat `"asked"`, or the `"next"` after the asker.
        hand_size: How many cards each seat is dealt. The rest is the stock. `None` deals them all.

    Raises:
        SetupError: A rule has a value that does not exist.
    """

    any_family: bool = False
    bluff: bool = False
    after_miss: Literal["asked", "next"] = "asked"
    hand_size: Annotated[int, AtLeast(1)] | None = None

    def __attrs_post_init__(self) -> None:
        check_values(self)

    @classmethod
    def suggested(cls, deck: Deck, players: int) -> Self:
        """The rules for a front end to offer: the standard game, but with a stock for two players.

        Without a stock the second of two players never moves. Each gets 7 cards of 32, or of a
        larger deck, and fewer of a smaller one.

        Raises:
            SetupError: The deck cannot be dealt to so many players.
        """
        setup.check_deck_and_rules(deck, cls(), cls, "quartet")
        if setup.player_count(deck, players) > 2:
            return cls()
        return cls(hand_size=max(1, min(7, len(deck) // 4)))
