"""A position in a game of Quartet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn, Self, SupportsIndex, final

import attrs

from cardrules.core import checks
from cardrules.core.checks import no_member
from cardrules.core.compiling import mypyc_attr
from cardrules.core.dealing import (
    Chance,
    Seeded,
    by_seat,
    check_deck_and_rules,
    check_family_cards,
    first_seat,
    player_count,
)
from cardrules.core.deck import PENALTIES, Deck
from cardrules.core.errors import SetupError, worded
from cardrules.core.fields import BySeat, Code, Count, FamilyKey, Seat, Seats
from cardrules.core.protocols import Move, Outcome, closing_events
from cardrules.core.seats import seats_with_cards
from cardrules.quartet.house_rules import Rules
from cardrules.quartet.lookups import lookups_for
from cardrules.quartet.moves import Ask, Event, Laid
from cardrules.quartet.rules import (
    Table,
    after_move,
    askable,
    asks_of,
    lay_complete_families,
    objection,
    outcome,
    pass_turn,
    scores,
    settle_empty_hands,
)

# --- What one seat sees of a game of Quartet.


@final
@attrs.frozen(kw_only=True)
class View:
    """What one seat, or a spectator, sees of a game of Quartet. `state.view(seat)` makes one.

    It is a [`cardrules.View`][], which describes the members that both games have.

    Attributes:
        hand: The seat's own cards, in deck order. A spectator has none.
        hand_sizes: How many cards each seat has.
        stock_size: How many cards are left in the stock.
        quartets: The keys of the families that each seat has laid.
        families: The keys of the families that are in play and not yet laid, in deck order.
    """

    seat: Seat | None
    deck: Deck = attrs.field(repr=False)
    rules: Rules = attrs.field(repr=False)
    hand: tuple[Code, ...]
    hand_sizes: BySeat[Count]
    stock_size: Count
    quartets: BySeat[tuple[FamilyKey, ...]]
    families: tuple[FamilyKey, ...]
    to_move: Seat | None
    scores: BySeat[Count]
    out: Seats
    outcome: Outcome | None

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    def legal_moves(self) -> tuple[Ask, ...]:
        if self.seat is None or self.seat != self.to_move:
            return ()
        lookups = lookups_for(self.deck, self.rules.ask)
        in_play = sum(lookups.families[key].cards for key in self.families)
        hand, families_held = lookups.card_set(self.hand), lookups.whole_families(self.hand)
        cards = askable(self.rules, hand, families_held, in_play)
        # A view that a user built may have lists and NumPy's integers, which compiled rules refuse.
        seat, sizes = int(self.seat), tuple(map(int, self.hand_sizes))
        return asks_of(lookups, seat, seats_with_cards(sizes)).for_cards(cards)

    def _with_secret(self, seat: int, hand: int) -> View:
        return attrs.evolve(
            self, seat=seat, hand=lookups_for(self.deck, self.rules.ask).cards(hand)
        )

    if not TYPE_CHECKING:  # a type checker would take any name for a member

        def __getattr__(self, name: str) -> NoReturn:
            raise no_member(self, "a view of Quartet", name)

    def _repr_html_(self) -> str:
        from cardrules.quartet.words import view_html  # a higher layer, so only when called

        return view_html(self)


# --- A position in a game of Quartet.


@final
@mypyc_attr(free_list_len=1, weakrefs=True)
class State:
    """A position in a game of Quartet, secrets included. `deal` and `start` make one.

    It is a [`cardrules.State`][], which describes the members that both games have.
    """

    __slots__ = ("__weakref__", "_table")

    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def hands(self) -> tuple[tuple[str, ...], ...]:
        """Each seat's cards, in deck order. Secret."""
        return tuple([self._table.lookups.cards(hand) for hand in self._table.hands])

    @property
    def stock(self) -> tuple[str, ...]:
        """The face-down cards that were not dealt, top first. Secret."""
        return self._table.stock

    @property
    def quartets(self) -> tuple[tuple[str, ...], ...]:
        """The keys of the families that each seat has laid, in deck order."""
        return self._table.quartets

    @property
    def deck(self) -> Deck:
        return self._table.deck

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def players(self) -> int:
        return len(self._table.hands)

    @property
    def to_move(self) -> int | None:
        return self._table.to_move

    @property
    def scores(self) -> tuple[int, ...]:
        """How many quartets each seat has laid."""
        return scores(self._table)

    @property
    def out(self) -> tuple[int, ...]:
        """The seats without cards, ascending. Once all is laid that is every seat."""
        hands = self._table.hands
        return () if all(hands) else tuple([seat for seat, hand in enumerate(hands) if not hand])

    @property
    def outcome(self) -> Outcome | None:
        return outcome(self._table)

    def legal_moves(self) -> tuple[Ask, ...]:
        """Each `Ask`, by card or family in deck order, and then by target."""
        table = self._table
        return () if table.asks is None else table.asks.for_cards(table.askable)

    def is_legal(self, move: object, *, seat: SupportsIndex | None = None) -> bool:
        return objection(self._table, move, seat) is None

    def play(self, move: Move, *, seat: SupportsIndex | None = None) -> State:
        if wrong := objection(self._table, move, seat):
            raise wrong.error(move)
        return State(after_move(self._table, move, None))

    def step(
        self, move: Move, *, seat: SupportsIndex | None = None
    ) -> tuple[State, tuple[Event, ...]]:
        if wrong := objection(self._table, move, seat):
            raise wrong.error(move)
        events: list[Event] = []
        after = State(after_move(self._table, move, events))
        return after, (*events, *closing_events(self, after))

    def view(self, seat: SupportsIndex | None) -> View:
        table = self._table
        viewer = None if seat is None else checks.viewer(seat, self.players)
        return View(
            seat=viewer,
            deck=table.deck,
            rules=table.rules,
            hand=() if viewer is None else table.lookups.cards(table.hands[viewer]),
            hand_sizes=tuple([hand.bit_count() for hand in table.hands]),
            stock_size=len(table.stock),
            quartets=table.quartets,
            families=table.lookups.family_keys(table.in_play),
            to_move=table.to_move,
            scores=scores(table),
            out=self.out,
            outcome=outcome(table),
        )

    def _secrets(self) -> list[int]:
        return self._table.hands

    def _identity(self) -> object:
        table = self._table
        return *table.hands, table.stock, table.quartets, table.to_move, table.rules, table.deck

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        cards = f"hands={self.hands}, stock={self.stock}, quartets={self.quartets}"
        return f"<quartet.State {cards}, to_move={self.to_move}>"

    def __reduce__(self) -> tuple[object, ...]:
        position = self.hands, self.stock, self.quartets, self.to_move or 0
        return _unpickled, (self.deck, self.rules, *position)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _unpickled(*position: Any) -> State:
    # which imports this module

    return State(first_table(*position))


# --- The two ways to begin a game of Quartet: a random deal, and a chosen position.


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
    check_deck_and_rules(deck, Rules() if rules is None else rules, Rules, "quartet")
    _check_families(deck)
    players = player_count(deck, players)
    rules = Rules.suggested(deck, players) if rules is None else rules
    first = first_seat(first, players)
    return deal_with(deck, players, rules, Seeded(seed), first)


def deal_with(deck: Deck, players: int, rules: Rules, chance: Chance, first: int = 0) -> State:
    """The deal itself, for arguments that `deal` accepts."""
    cards = chance.shuffled(lookups_for(deck, rules.ask).codes)
    hands, stock = deal_hands(cards, players, rules.hand_size)
    return State(first_table(deck, rules, hands, stock, [()] * players, first))  # Q3


def deal_hands(
    cards: list[str], players: int, hand_size: int | None
) -> tuple[list[list[str]], list[str]]:
    """Q1: the cards go round the table, so the lowest seats may get one more. Any rest is stock."""
    dealt = len(cards) if hand_size is None else hand_size * players
    if dealt > len(cards):
        error = SetupError(
            f"hand_size={checks.quote(hand_size)} is too large for {players} players and "
            f"{len(cards)} cards: it can be at most {len(cards) // players}"
        )
        raise worded(error, "setup.hand_size", len(cards) // players)
    return [cards[seat:dealt:players] for seat in range(players)], cards[dealt:]


def first_table(
    deck: Deck,
    rules: Rules,
    hands: Sequence[Sequence[str]],
    stock: Sequence[str],
    quartets: Sequence[Sequence[str]],
    first: int,
) -> Table:
    """A table with these cards on it, made ready for its first move."""
    lookups = lookups_for(deck, rules.ask)
    sets = [lookups.card_set(hand) for hand in hands]
    table = Table(
        deck,
        rules,
        lookups,
        hands=sets,
        stock=tuple(stock),
        quartets=tuple(lookups.in_deck_order(keys) if keys else () for keys in quartets),
        families_held=[lookups.whole_families(hand) for hand in hands],
        in_play=sum(sets) | lookups.card_set(stock),
        holders=(),
        asks_by_mover={},
    )
    for seat in range(len(hands)):
        lay_complete_families(table, seat, None)
    settle_empty_hands(table, first, None)
    pass_turn(table, first)
    return table


def opening(state: State) -> list[Laid]:
    """What the deal did, as events."""
    return [Laid(seat, key) for seat, keys in enumerate(state.quartets) for key in keys]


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
    check_deck_and_rules(deck, rules, Rules, "quartet")
    _check_families(deck)
    hands = checks.sequence(hands, "hands")
    players = player_count(deck, len(hands), "the number of hands")
    held = by_seat(hands, "hands", players)
    stock = checks.sequence(stock, "stock")
    laid = by_seat(quartets, "quartets", players)
    in_play = [card for cards in (*held, stock) for card in cards]
    _check_cards(deck, in_play, [key for keys in laid for key in keys])
    first = checks.seat_number(to_move, "to_move", players)
    return State(first_table(deck, rules, held, stock, laid, first))


@lru_cache(maxsize=16)
def _check_families(deck: Deck) -> None:
    """Q2: all families have one size, two or more."""
    sizes = Counter(len(codes) for codes in deck.families.values())
    usual = max(sizes, key=lambda size: (size > 1, sizes[size], size))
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
    check_family_cards(deck, in_play)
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
