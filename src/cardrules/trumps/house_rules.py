"""The house rules of Trumps."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self, TypeAlias, TypeVar

import attrs

from cardrules.core.dealing import check_deck, player_count
from cardrules.core.deck import Deck
from cardrules.core.fields import IfUsed, KnownToPydantic, OnlyIfUsed, Seats, also_a_dataclass
from cardrules.core.house_rules import AtLeast, check_values, open_to_variants
from cardrules.trumps.moves import RoundPlayed

T = TypeVar("T")

IfPicking: TypeAlias = Annotated[T, OnlyIfUsed("choose_from")]


@also_a_dataclass("trumps_rules")
@open_to_variants
@attrs.frozen(kw_only=True)
class Rules(KnownToPydantic):
    """The house rules of Trumps. The defaults are the standard game.

    A [`variant`][cardrules.variant] overrides the last four methods, which are the *decisions*.
    In each, `usual` is what the rules would have chosen.

    Attributes:
        super_trump: What a super trump does against a number-1 card: `"compare"` values, `"loses"`
            or `"wins"`. With `"off"` it is an ordinary card.
        ties: Who plays the round after a tie: `"everyone"`, or the `"tied"` seats in a play-off.
        caller: Who calls after a round is won: the `"winner"`, or with `"rotate"` the next seat.
        max_rounds: After so many calls the game ends, and most family cards wins.
        last_stand: Whether a seat without a stack gets to play a penalty card that it holds.
        penalty_cards: Whether `deal` puts the deck's yellow and red cards into the stacks.
        end: Whether the game goes on to the `"last"` seat with cards, or ends with the
            `"first_out"`, when most family cards wins.
        rivals: Which cards a super trump does not shut out: the `"ones"`, or the cards of the
            deck's `"first_family"`.
        choose_from: A seat whose stack is at most so high sees it, and picks the card to play.

    Raises:
        SetupError: A rule has a value that does not exist.
    """

    super_trump: Literal["compare", "loses", "wins", "off"] = "compare"
    ties: Literal["everyone", "tied"] = "everyone"
    caller: Literal["winner", "rotate"] = "winner"
    max_rounds: Annotated[int, AtLeast(1, rarely_over=30)] | None = None
    last_stand: bool = True
    penalty_cards: bool = True
    end: IfUsed[Literal["last", "first_out"]] = "last"
    rivals: IfUsed[Literal["ones", "first_family"]] = "ones"
    choose_from: IfUsed[Annotated[int, AtLeast(2, rarely_over=5)] | None] = None

    def __attrs_post_init__(self) -> None:
        check_values(self)

    @classmethod
    def suggested(cls, deck: Deck, players: int) -> Self:
        """The rules for a front end to offer: the standard game, which suits any table.

        Raises:
            SetupError: The deck cannot be dealt to so many players.
        """
        check_deck(deck)
        player_count(deck, players)
        return cls()

    def callable_stats(self, usual: tuple[str, ...], pot: tuple[str, ...]) -> Sequence[str]:
        """Which stats may be called, by their keys. With none, the usual ones may."""
        return usual

    def round_winners(
        self, usual: Seats, stat: str, cards: tuple[str | None, ...], deck: Deck
    ) -> Sequence[int]:
        """Which seats in the round have won it. Several tie, and none means the usual ones.

        `cards` has the code that each seat showed, or `None` for a seat that did not play.
        """
        return usual

    def next_caller(self, usual: int, played: RoundPlayed, deck: Deck) -> int:
        """Which seat calls after a round is won. If it cannot play, the next one that can does."""
        return usual

    def is_over(self, heights: tuple[int, ...]) -> bool:
        """Whether the game ends now, given the height of each stack. Most family cards wins."""
        return False
