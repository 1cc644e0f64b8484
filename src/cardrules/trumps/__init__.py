"""Trumps: call a stat, and the best card wins the round."""

# Here are the two ways to begin a game, with their checks. The game itself is in rules.py.

from collections.abc import Iterable
from operator import attrgetter

from cardrules.core import checks, dealing
from cardrules.core.deck import PENALTIES, RED, YELLOW, Deck
from cardrules.core.errors import SetupError, worded
from cardrules.trumps.house_rules import Rules
from cardrules.trumps.lookups import lookups_for
from cardrules.trumps.moves import (
    Call,
    Called,
    CardsWon,
    Ending,
    Event,
    Move,
    PenaltyTurnedUp,
    Pick,
    RoundPlayed,
    Shown,
    Steal,
    Stole,
    Tied,
)
from cardrules.trumps.rules import Cards, Table, deal_table, must_pick, settle, yellow_first
from cardrules.trumps.state import State
from cardrules.trumps.view import View

__all__ = [
    "Call",
    "Called",
    "CardsWon",
    "Ending",
    "Event",
    "Move",
    "PenaltyTurnedUp",
    "Pick",
    "RoundPlayed",
    "Rules",
    "Shown",
    "State",
    "Steal",
    "Stole",
    "Tied",
    "View",
    "deal",
    "start",
]


def deal(
    deck: Deck, players: int = 2, *, seed: int | None = None, rules: Rules = Rules(), first: int = 0
) -> State:
    """Shuffle a deck and deal a game of Trumps.

    Args:
        deck: A deck with at least one stat.
        players: From 2 up to one for each family card.
        seed: An integer from 0 up, which gives the same deal everywhere and in every release.
            `None` takes the system's randomness: use that between people, because a player could
            find a small seed by trying seeds against their own cards.
        rules: The house rules.
        first: The seat that moves first. Each seat is dealt the same cards, whichever it is.

    Raises:
        SetupError: The game cannot be played so.
    """
    _check_deck_and_rules(deck, rules)
    players = dealing.player_count(deck, players)
    first = dealing.first_seat(first, players)
    return State(deal_table(deck, players, rules, dealing.Seeded(seed), first))


def start(
    deck: Deck,
    stacks: Iterable[Iterable[str]],
    *,
    caller: int = 0,
    held: Iterable[Iterable[str]] = (),
    pot: Iterable[str] = (),
    playoff: Iterable[int] = (),
    set_aside: Iterable[str] = (),
    spent: Iterable[str] = (),
    rounds_left: int | None = None,
    rules: Rules = Rules(),
    called: str | None = None,
    picker: int | None = None,
) -> State:
    """Set up a chosen position, for a puzzle, a lesson or a test, and settle it as after a deal.

    The arguments are the [`State`][cardrules.trumps.State] members of the same names, so any
    unfinished state can be rebuilt. Cards that are not listed are out of play, and everyone knows.

    Args:
        deck: A deck with at least one stat.
        stacks: The codes in each seat's stack, top first. Some stack must have a family card.
        caller: The seat that calls.
        held: The penalty cards that each seat holds.
        pot: Family cards from tied rounds, front first.
        playoff: The seats in a play-off, which needs `Rules(ties="tied")`.
        set_aside: Cards that are in no stack, but that no seat knows to be missing.
        spent: Penalty cards that have been played.
        rounds_left: How many more calls may be made. It defaults to `rules.max_rounds`.
        rules: The house rules.
        called: The stat of a round that waits for a pick, which needs `Rules(choose_from=n)`.
        picker: The seat that such a round waits for. Those before it have shown their top cards.

    Raises:
        SetupError: No game can be in this position.
    """
    _check_deck_and_rules(deck, rules)
    lookups = lookups_for(deck)
    piles = [
        checks.sequence(stack, f"stacks[{seat}]")
        for seat, stack in enumerate(checks.sequence(stacks, "stacks"))
    ]
    players = dealing.player_count(deck, len(piles), "the number of stacks")
    holdings = dealing.by_seat(held, "held", players)
    pot = checks.sequence(pot, "pot")
    set_aside = checks.collection(set_aside, "set_aside")
    spent = checks.collection(spent, "spent")
    _check_cards(deck, piles, holdings, pot, set_aside, spent)
    if rounds_left is not None:
        rounds_left = checks.integer(rounds_left, "rounds_left", 0, rules.max_rounds)

    table = Table(
        deck,
        rules,
        lookups,
        stacks=piles,
        held=tuple(yellow_first(penalties) for penalties in holdings),
        pot=pot,
        set_aside=lookups.in_deck_order(set_aside),
        spent=yellow_first(spent),
        caller=checks.seat_number(caller, "caller", players),
        playoff=_checked_playoff(playoff, players, rules),
        rounds_left=rules.max_rounds if rounds_left is None else rounds_left,
        with_stack=tuple(range(players)),
    )
    if called is None and picker is None:
        settle(table, (), None)
    else:
        _make_wait(table, called, picker)
    return State(table)


def _make_wait(table: Table, called: object, picker: object) -> None:
    """Set up a round that waits for a pick, which can only follow a settled position."""
    if called is None or picker is None:
        raise SetupError("called and picker come together: give both, or neither")
    stat = checks.one_of(called, "called, a stat's key,", tuple(table.lookups.ranks))
    seat = checks.seat_number(picker, "picker", len(table.stacks))
    unsettled = table.copy()
    settle(table, (), None)
    unchanged = attrgetter("stacks", "held", "pot", "playoff", "caller")
    caller_moves = table.to_move == table.caller and bool(table.stacks[table.caller])
    if unchanged(table) != unchanged(unsettled) or not caller_moves:
        raise SetupError(
            "called needs a position in which the caller could have called: start the same "
            "position without called and picker to see what the rules make of it"
        )
    if not State(table).is_legal(Call(stat)):
        raise SetupError(f"called is {checks.quote(stat)}, which the variant does not allow here")
    if seat not in table.in_the_round():
        raise SetupError(f"the picker, seat {seat}, is not in the round")
    if not must_pick(table.rules, len(table.stacks[seat])):
        raise SetupError(
            f"the picker, seat {seat}, has no pick to make: that takes a stack from 2 cards "
            f"up to the house rule choose_from, which is {table.rules.choose_from}"
        )
    table.called, table.to_move = stat, seat


def _check_deck_and_rules(deck: Deck, rules: Rules) -> None:
    dealing.check_deck_and_rules(deck, rules, Rules, "trumps")
    if not deck.stats:
        error = SetupError(
            f"the deck {checks.quote(deck.name)} has no stats, and Trumps needs at least one to "
            f"call: give its cards values, or play Quartet with it"
        )
        raise worded(error, "setup.no_stats")


def _check_cards(
    deck: Deck, stacks: list[Cards], held: list[Cards], pot: Cards, set_aside: Cards, spent: Cards
) -> None:
    face_up = [card for cards in (*held, spent) for card in cards]
    face_down = [card for cards in (*stacks, set_aside) for card in cards]
    for card in face_up:
        checks.one_of(card, "a card that is held or spent", PENALTIES)
    if any(_is_penalty(card) for card in pot):
        raise SetupError("a penalty card never gets into the pot: put it in a stack, or in held")
    dealing.check_family_cards(deck, [*pot, *(card for card in face_down if not _is_penalty(card))])
    for penalty, most in ((YELLOW, deck.yellow), (RED, deck.red)):
        if (count := (face_up + face_down).count(penalty)) > most:
            has = checks.counted(most, f"{penalty} card")
            raise SetupError(f"the deck has {has}, but the position lists {count}")
    if all(_is_penalty(card) for stack in stacks for card in stack):
        raise SetupError("no stack has a family card: give at least one seat a card to play")


def _is_penalty(card: object) -> bool:
    return isinstance(card, str) and card in PENALTIES


def _checked_playoff(playoff: Iterable[int], players: int, rules: Rules) -> tuple[int, ...]:
    given = checks.collection(playoff, "playoff")
    seats = sorted(
        checks.seat_number(seat, f"playoff[{index}]", players) for index, seat in enumerate(given)
    )
    if seats and rules.ties != "tied":
        raise SetupError("a play-off needs rules=trumps.Rules(ties='tied')")
    if len(set(seats)) < len(seats):
        raise SetupError(f"playoff lists a seat twice, in {seats}: list each once")
    return tuple(seats)
