"""Quartet: collect families by asking the other seats for cards."""

# Here are the two ways to begin a game, with their checks. The game itself is in rules.py.

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from cardrules.core import checks, dealing
from cardrules.core.deck import PENALTIES, Deck
from cardrules.core.errors import SetupError, worded
from cardrules.quartet.house_rules import Rules
from cardrules.quartet.moves import Ask, Asked, Drew, Ending, Event, Gave, Laid, LuckyDraw, Move
from cardrules.quartet.rules import deal_table, first_table, usual_family_size
from cardrules.quartet.state import State
from cardrules.quartet.view import View

__all__ = [
    "Ask",
    "Asked",
    "Drew",
    "Ending",
    "Event",
    "Gave",
    "Laid",
    "LuckyDraw",
    "Move",
    "Rules",
    "State",
    "View",
    "deal",
    "start",
]


def deal(
    deck: Deck,
    players: int = 4,
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    first: int = 0,
) -> State:
    """Shuffle a deck and deal a game of Quartet.

    Args:
        deck: A deck whose families all have the same size, two or more.
        players: From 2 up to one for each family card.
        seed: An integer from 0 up, which gives the same deal everywhere and in every release.
            `None` takes the system's randomness: use that between people, because a player could
            find a small seed by trying seeds against their own hand.
        rules: The house rules. They default to `Rules.suggested(deck, players)`, which gives two
            players a stock. `Rules()` is the leaflet's game, which deals every card.
        first: The seat that moves first. Each seat is dealt the same cards, whichever it is.

    Raises:
        SetupError: The game cannot be played so.
    """
    rules = Rules.suggested(deck, players) if rules is None else rules
    dealing.check_deck_and_rules(deck, rules, Rules, "quartet")
    _check_families(deck)
    players = dealing.player_count(deck, players)
    first = dealing.first_seat(first, players)
    if rules.hand_size is not None and rules.hand_size > (most := len(deck) // players):
        error = SetupError(
            f"hand_size={checks.quote(rules.hand_size)} is too large for {players} players and "
            f"{len(deck)} cards: it can be at most {most}"
        )
        raise worded(error, "setup.hand_size", most)
    return State(deal_table(deck, players, rules, dealing.Seeded(seed), first))


def start(
    deck: Deck,
    hands: Iterable[Iterable[str]],
    *,
    stock: Iterable[str] = (),
    quartets: Iterable[Iterable[str]] = (),
    to_move: int = 0,
    rules: Rules = Rules(),
) -> State:
    """Set up a chosen position, for a puzzle, a lesson or a test, and settle it as after a deal.

    The arguments are the [`State`][cardrules.quartet.State] members of the same names, so any
    unfinished state can be rebuilt. A family is listed whole or not at all. Those that are not
    listed are out of play, and everyone knows.

    Args:
        deck: A deck whose families all have the same size, two or more.
        hands: The codes in each seat's hand, in any order.
        stock: Face-down cards to draw from, top first.
        quartets: The keys of the families that each seat has laid.
        to_move: The seat that is due to move.
        rules: The house rules.

    Raises:
        SetupError: No game can be in this position.
    """
    dealing.check_deck_and_rules(deck, rules, Rules, "quartet")
    _check_families(deck)
    hands = checks.sequence(hands, "hands")
    players = dealing.player_count(deck, len(hands), "the number of hands")
    held = dealing.by_seat(hands, "hands", players)
    stock = checks.sequence(stock, "stock")
    laid = dealing.by_seat(quartets, "quartets", players)
    in_play = [card for cards in (*held, stock) for card in cards]
    _check_cards(deck, in_play, [key for keys in laid for key in keys])
    first = checks.seat_number(to_move, "to_move", players)
    return State(first_table(deck, rules, held, stock, laid, first))


@lru_cache(maxsize=16)
def _check_families(deck: Deck) -> None:
    usual = usual_family_size(deck)
    if usual < 2:
        error = SetupError(
            f"each family in the deck {checks.quote(deck.name)} has 1 card, and Quartet needs "
            f"families of two or more, with codes such as A1, A2, A3 and A4"
        )
        raise worded(error, "setup.families")
    faults = [
        f"family {key} lacks {checks.counted(usual - len(codes), 'card')}"
        if len(codes) < usual
        else f"family {key} has {checks.counted(len(codes) - usual, 'card')} too many"
        for key, codes in deck.families.items()
        if len(codes) != usual
    ]
    if faults:
        error = SetupError(
            f"Quartet needs families of one size, which in the deck {checks.quote(deck.name)} "
            f"would be {usual}: {', '.join(faults[:20])}{' and more' if faults[20:] else ''}"
        )
        raise worded(error, "setup.families")


def _check_cards(deck: Deck, in_play: list[str], laid: list[str]) -> None:
    for card in in_play:
        if isinstance(card, str) and card in PENALTIES:
            raise SetupError(f"Quartet is played without the penalty cards: leave out {card!r}")
    dealing.check_family_cards(deck, in_play)
    listed = set(in_play)
    for key in laid:
        if not isinstance(key, str) or key not in deck.families:
            raise SetupError(
                f"quartets lists {checks.quote(key)}, which is not the key of a family: "
                f"the keys are {checks.listing(deck.families)}"
            )
        if unlaid := [code for code in deck.families[key] if code in listed]:
            raise SetupError(
                f"quartets lists family {key}, but {unlaid[0]} is in a hand or the stock: "
                f"a card can be in one place only"
            )
    for key, count in Counter(laid).items():
        if count > 1:
            raise SetupError(f"quartets lists family {key} twice: only one seat can lay it, once")
    if not in_play and not laid:
        raise SetupError("the position has no family card: put a whole family in the hands")
    for key, codes in deck.families.items():
        if not listed.isdisjoint(codes) and not listed.issuperset(codes):
            missing = ", ".join(code for code in codes if code not in listed)
            raise SetupError(f"family {key} lacks {missing}: list all of a family, or none of it")
