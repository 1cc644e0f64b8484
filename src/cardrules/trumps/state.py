"""A position in a game of Trumps."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn, Self, SupportsIndex, TypeAlias, final

import attrs

from cardrules.core import checks
from cardrules.core import protocols as core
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
from cardrules.core.deck import PENALTIES, RED, YELLOW, Card, Deck
from cardrules.core.errors import CardRulesError, SetupError, worded
from cardrules.core.fields import AnyCard, BySeat, Code, Count, Penalty, Seat, Seats, StatKey
from cardrules.core.protocols import Outcome, closing_events
from cardrules.core.seats import next_seat
from cardrules.trumps.house_rules import IfPicking, Rules
from cardrules.trumps.lookups import lookups_for
from cardrules.trumps.moves import Event, Move, PenaltyTurnedUp
from cardrules.trumps.rules import (
    Cards,
    Table,
    after_move,
    is_short,
    legal_moves,
    must_pick,
    objection,
    picks,
    seats_out,
    settle,
    shown_so_far,
    yellow_first,
)

# --- What one seat sees of a game of Trumps.

Secret: TypeAlias = tuple[str | None, tuple[str, ...]]  # what a seat alone sees: `top` and `stack`


@final
@attrs.frozen(kw_only=True)
class View:
    """What one seat, or a spectator, sees of a game of Trumps. `state.view(seat)` makes one.

    It is a [`cardrules.View`][], which describes the members that both games have.

    Attributes:
        top: The code of the seat's own top card. `None` without a stack, and for a spectator.
        stack_sizes: The height of each seat's stack, buried penalty cards included.
        held: The penalty cards that each seat holds face up.
        pot: The cards of tied rounds, front first.
        spent: The penalty cards that have been played.
        caller: The seat that calls. It is the seat to move, except during a last stand or a pick.
        playoff: The seats in a play-off. It is empty outside one.
        rounds_left: How many more calls may be made, or `None` if there is no limit.
        out_of_play: The cards that everyone knows were left out: family cards in deck order, and
            then penalty cards. The cards set aside at the deal are secret, so they are not here.
        called: The stat that was called, while a round waits for a pick. Otherwise `None`.
        picker: The seat that must pick a card, while a round waits for it. Otherwise `None`.
        shown: The card that each seat has shown, or `None`, while a round waits. Otherwise empty.
        stack: The seat's whole stack, top first, if it is short under `choose_from`, or else empty.
    """

    seat: Seat | None
    deck: Deck = attrs.field(repr=False)
    rules: Rules = attrs.field(repr=False)
    top: Code | None
    stack_sizes: BySeat[Count]
    held: BySeat[tuple[Penalty, ...]]
    pot: tuple[Code, ...]
    spent: tuple[Penalty, ...]
    caller: Seat
    playoff: Seats
    rounds_left: Count | None
    out_of_play: tuple[AnyCard, ...]
    to_move: Seat | None
    scores: BySeat[Count]
    out: Seats
    outcome: Outcome | None
    called: IfPicking[StatKey | None] = None
    picker: IfPicking[Seat | None] = None
    shown: IfPicking[tuple[Code | None, ...]] = ()
    stack: IfPicking[tuple[AnyCard, ...]] = ()

    @property
    def players(self) -> int:
        return len(self.stack_sizes)

    @property
    def top_card(self) -> Card:
        """The seat's own top card.

        Raises:
            CardRulesError: There is none.
        """
        if self.top is None:
            who = "a spectator" if self.seat is None else f"seat {self.seat}"
            raise CardRulesError(f"{who} has no top card: first check that view.top is not None")
        return self.deck[self.top]

    def legal_moves(self) -> tuple[Move, ...]:
        seat = self.seat
        if seat is None or seat != self.to_move:
            return ()
        if self.called is not None:
            return picks(tuple(self.stack))
        # A view that a user built may have lists and NumPy's integers, which compiled rules refuse.
        sizes, held = tuple(map(int, self.stack_sizes)), tuple(self.held[seat])
        return legal_moves(lookups_for(self.deck), int(seat), sizes, held)

    def _with_secret(self, seat: int, secret: Secret) -> View:
        return attrs.evolve(self, seat=seat, top=secret[0], stack=secret[1])

    if not TYPE_CHECKING:  # a type checker would take any name for a member

        def __getattr__(self, name: str) -> NoReturn:
            raise no_member(self, "a view of Trumps", name)

    def _repr_html_(self) -> str:
        from cardrules.trumps.words import view_html  # a higher layer, so only when called

        return view_html(self)


# --- A position in a game of Trumps.


@final
@mypyc_attr(free_list_len=1, weakrefs=True)
class State:
    """A position in a game of Trumps, secrets included. `deal` and `start` make one.

    It is a [`cardrules.State`][], which describes the members that both games have.
    """

    __slots__ = ("__weakref__", "_table")

    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def stacks(self) -> tuple[tuple[str, ...], ...]:
        """Each seat's face-down stack, top first. Secret."""
        return tuple(self._table.stacks)

    @property
    def held(self) -> tuple[tuple[str, ...], ...]:
        """The penalty cards that each seat holds face up, yellow before red."""
        return self._table.held

    @property
    def pot(self) -> tuple[str, ...]:
        """The cards of tied rounds, front first."""
        return self._table.pot

    @property
    def set_aside(self) -> tuple[str, ...]:
        """The cards that were never dealt, in deck order. Secret."""
        return self._table.set_aside

    @property
    def spent(self) -> tuple[str, ...]:
        """The penalty cards that have been played, yellow before red."""
        return self._table.spent

    @property
    def caller(self) -> int:
        """The seat that calls. It is the seat to move, except during a last stand or a pick."""
        return self._table.caller

    @property
    def playoff(self) -> tuple[int, ...]:
        """The seats in a play-off, ascending. It is empty outside one."""
        return self._table.playoff

    @property
    def rounds_left(self) -> int | None:
        """How many more calls may be made, or `None` if there is no limit."""
        return self._table.rounds_left

    @property
    def called(self) -> str | None:
        """The stat that was called, while a round waits for a pick. Otherwise `None`."""
        return self._table.called

    @property
    def picker(self) -> int | None:
        """The seat that must pick a card, while a round waits for it. Otherwise `None`."""
        return None if self._table.called is None else self._table.to_move

    @property
    def shown(self) -> tuple[str | None, ...]:
        """The card that each seat has shown, or `None`, while a round waits. Otherwise empty."""
        return shown_so_far(self._table)

    @property
    def deck(self) -> Deck:
        return self._table.deck

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def players(self) -> int:
        return len(self._table.stacks)

    @property
    def to_move(self) -> int | None:
        return self._table.to_move

    @property
    def scores(self) -> tuple[int, ...]:
        """The height of each stack, and at the end the number of family cards in it."""
        # Any earlier, a count of family cards would give away a buried penalty card.
        table = self._table
        return tuple(map(len, table.stacks)) if table.outcome is None else table.outcome.scores

    @property
    def out(self) -> tuple[int, ...]:
        return seats_out(self._table)

    @property
    def outcome(self) -> Outcome | None:
        return self._table.outcome

    def legal_moves(self) -> tuple[Move, ...]:
        """Each `Call` in deck order, and then each `Steal`: yellow before red, by target.

        While a round waits for a pick, each `Pick` in the order of the picker's stack.
        """
        table = self._table
        mover = table.to_move
        if mover is None:
            return ()
        if table.called is not None:
            return picks(table.stacks[mover])
        return legal_moves(table.lookups, mover, table.stacks, table.held[mover])

    def is_legal(self, move: object, *, seat: SupportsIndex | None = None) -> bool:
        return objection(self._table, move, seat) is None

    def play(self, move: core.Move, *, seat: SupportsIndex | None = None) -> State:
        if wrong := objection(self._table, move, seat):
            raise wrong.error(move)
        return State(after_move(self._table, move, None))

    def step(
        self, move: core.Move, *, seat: SupportsIndex | None = None
    ) -> tuple[State, tuple[Event, ...]]:
        if wrong := objection(self._table, move, seat):
            raise wrong.error(move)
        events: list[Event] = []
        after = State(after_move(self._table, move, events))
        return after, (*events, *closing_events(self, after))

    def view(self, seat: SupportsIndex | None) -> View:
        table = self._table
        viewer = None if seat is None else checks.viewer(seat, self.players)
        top, stack = _NO_SECRET if viewer is None else self._seen_of(table.stacks[viewer])
        return View(
            seat=viewer,
            deck=table.deck,
            rules=table.rules,
            top=top,
            stack_sizes=tuple(map(len, table.stacks)),
            held=table.held,
            pot=table.pot,
            spent=table.spent,
            caller=table.caller,
            playoff=table.playoff,
            rounds_left=table.rounds_left,
            out_of_play=table.out_of_play(),
            to_move=table.to_move,
            scores=self.scores,
            out=seats_out(table),
            outcome=table.outcome,
            called=table.called,
            picker=self.picker,
            shown=shown_so_far(table),
            stack=stack,
        )

    def _seen_of(self, stack: Cards) -> Secret:
        """A seat sees the top card of its own stack, and all of it if it is short."""
        if not stack:
            return _NO_SECRET
        return stack[0], stack if is_short(self._table.rules, len(stack)) else ()

    def _secrets(self) -> list[Secret]:
        return [self._seen_of(stack) for stack in self._table.stacks]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return _identity(self) == _identity(other)

    def __hash__(self) -> int:
        return hash(_identity(self))

    def __repr__(self) -> str:
        position = ", ".join(f"{name}={getattr(self, name)}" for name in _POSITION)
        if self.called is not None:
            position += f", called={self.called!r}, picker={self.picker}"
        return f"<trumps.State {position}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.deck, self.rules, *_ON_THE_TABLE(self._table))

    def __deepcopy__(self, memo: object) -> Self:
        return self


_NO_SECRET: Secret = None, ()
_POSITION = (
    "stacks", "held", "pot", "set_aside", "spent", "caller", "playoff", "rounds_left", "outcome",
)  # fmt: skip
_identity: Callable[[State], object] = attrgetter(*_POSITION, "called", "picker", "rules", "deck")
_ON_THE_TABLE: Callable[[Table], tuple[object, ...]] = attrgetter(
    *_POSITION[:-1], "with_stack", "to_move", "outcome", "called"
)


def _unpickled(deck: Deck, rules: Rules, *position: Any) -> State:
    return State(Table(deck, rules, lookups_for(deck), *position))


# --- The two ways to begin a game of Trumps: a random deal, and a chosen position.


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
    players = player_count(deck, players)
    first = first_seat(first, players)
    return deal_with(deck, players, rules, Seeded(seed), first)


def deal_with(deck: Deck, players: int, rules: Rules, chance: Chance, first: int = 0) -> State:
    """The deal itself, for arguments that `deal` accepts."""
    lookups = lookups_for(deck)
    stacks, left_over = deal_stacks(chance.shuffled(lookups.codes), players)
    if rules.penalty_cards:
        slip_in_penalty_cards(deck, stacks, chance)
    table = Table(
        deck,
        rules,
        lookups,
        stacks=[tuple(stack) for stack in stacks],
        held=((),) * players,
        pot=(),
        set_aside=lookups.in_deck_order(left_over),
        spent=(),
        caller=first,  # T3
        playoff=(),
        rounds_left=rules.max_rounds,
        with_stack=tuple(range(players)),
    )
    settle(table, (), None)
    return State(table)


def deal_stacks(cards: list[str], players: int) -> tuple[list[list[str]], list[str]]:
    """T1: the stacks are equal, and the cards left over are set aside."""
    dealt = len(cards) - len(cards) % players
    return [cards[seat:dealt:players] for seat in range(players)], cards[dealt:]


def slip_in_penalty_cards(deck: Deck, stacks: list[list[str]], chance: Chance) -> None:
    """T2: each goes in at a random depth, round the table from a random seat."""
    penalties = chance.shuffled([YELLOW] * deck.yellow + [RED] * deck.red)
    seat = chance.below(len(stacks))
    for penalty in penalties:
        depth = chance.below(len(stacks[seat]) + 1)
        stacks[seat].insert(depth, penalty)
        seat = next_seat(seat, len(stacks))


def opening(state: State) -> list[PenaltyTurnedUp]:
    """What the deal did, as events."""
    return [PenaltyTurnedUp(seat, card) for seat, held in enumerate(state.held) for card in held]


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
    players = player_count(deck, len(piles), "the number of stacks")
    holdings = by_seat(held, "held", players)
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
    if seat not in table.in_the_round():
        raise SetupError(f"the picker, seat {seat}, is not in the round")
    if not must_pick(table.rules, len(table.stacks[seat])):
        raise SetupError(
            f"the picker, seat {seat}, has no pick to make: that takes a stack from 2 cards "
            f"up to the house rule choose_from, which is {table.rules.choose_from}"
        )
    table.called, table.to_move = stat, seat


def _check_deck_and_rules(deck: Deck, rules: Rules) -> None:
    check_deck_and_rules(deck, rules, Rules, "trumps")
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
    check_family_cards(deck, [*pot, *(card for card in face_down if not _is_penalty(card))])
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
