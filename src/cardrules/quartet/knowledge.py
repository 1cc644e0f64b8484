"""What one seat, or a spectator, knows about a game of Quartet."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import zip_longest
from random import Random
from typing import Final, TypeAlias, final

import attrs

from cardrules import quartet
from cardrules.core import checks
from cardrules.core.checks import quote
from cardrules.core.dealing import Answer, check_rng, shuffled
from cardrules.core.errors import CardRulesError
from cardrules.core.game import is_stop, stopped_view
from cardrules.core.protocols import Event, GameOver, SeatOut, TurnPassed
from cardrules.core.seats import seats_with_cards
from cardrules.quartet import Asked, Drew, Gave, Laid, LuckyDraw, View
from cardrules.quartet.lookups import lookups_for
from cardrules.quartet.rules import targets
from cardrules.quartet.solver import (
    Clues,
    Contradiction,
    Solver,
    handed_over,
    members,
    pose,
    search,
)

# --- Following one move: checking that its events lead from one view to the next.


def follow(clues: Clues, before: View, events: Sequence[object], view: View) -> Clues:
    """The clues one move later."""
    if view.seat != before.seat:
        raise _does_not_follow(f"the view is for seat {view.seat}, not for seat {before.seat}")
    if (view.deck, view.rules, view.players) != (before.deck, before.rules, before.players):
        raise _does_not_follow(
            "the view has another deck, other rules or another number of players"
        )
    ask, key = _the_ask(before, events)
    rest = events[1:]
    _check_table(before, ask, rest, view)

    drawn = {view.deck[code].family for code in set(view.hand).difference(before.hand)}
    try:
        as_the_seat_knew = clues.with_hand(clues.family(key), view.seat, before.hand)
        clues.asked(as_the_seat_knew, ask, rest, view.rules)
        clues = clues.after(ask, key, rest, view.rules)
        for changed in drawn.union([key]).intersection(view.families):
            family = clues.with_hand(clues.family(changed), view.seat, view.hand)
            family.incomplete([(ask.seat, clues.hands[ask.seat])])
    except Contradiction:
        raise _does_not_follow(
            f"no deal that was still possible gives {quote(ask)} and this view"
        ) from None
    return clues


def _the_ask(before: View, events: Sequence[object]) -> tuple[Asked, str]:
    """The first event of a move, and the key of the family that it is about."""
    if before.to_move is None:
        raise _does_not_follow("the game was over already")
    if not events or not isinstance(ask := events[0], Asked):
        raise _does_not_follow("the first event of a move of Quartet is an Asked")
    if ask.seat != before.to_move:
        raise _does_not_follow(
            f"seat {quote(ask.seat)} asks, but seat {before.to_move} was to move"
        )
    if ask.target not in targets(ask.seat, seats_with_cards(before.hand_sizes)):
        raise _does_not_follow(f"seat {quote(ask.target)} could not be asked")
    lookups = lookups_for(before.deck, before.rules.ask)
    named = isinstance(ask.card, str) and ask.card in lookups.wanted
    if not named or lookups.wanted[ask.card].family.key not in before.families:
        raise _does_not_follow(f"the {before.rules.ask} {quote(ask.card)} was not in play")
    return ask, lookups.wanted[ask.card].family.key


def _after_the_answer(before: View, ask: Asked, rest: Sequence[object]) -> Sequence[object]:
    """The events but for a `Gave` or a `LuckyDraw` that is in its place and fits the ask."""
    lookups = lookups_for(before.deck, before.rules.ask)
    wanted = lookups.cards(lookups.wanted[ask.card].cards)
    if ask.hit and before.rules.ask == "family":
        match rest:
            case [Gave(ask.target, ask.seat, tuple(cards)), *others] if cards:
                if cards == tuple([code for code in wanted if code in cards]):
                    return others
        raise _does_not_follow(f"{quote(ask)} needs a Gave next, with cards of that family")
    if not ask.hit and before.rules.lucky_draw:
        match rest:
            case [Drew(ask.seat) as drew, LuckyDraw(ask.seat, card), *others] if card in wanted:
                return [drew, *others]
    return rest


def _check_table(before: View, ask: Asked, rest: Sequence[object], view: View) -> None:
    """The events must account for every difference between two views."""
    others, given = _after_the_answer(before, ask, rest), handed_over(ask, rest)
    sizes, stock, mover = list(before.hand_sizes), before.stock_size, before.to_move
    families, quartets, kept = list(before.families), list(before.quartets), set(before.hand)
    for event in others:
        match event:
            case Drew(seat) if stock and seat in range(view.players):
                sizes[seat] += 1
                stock -= 1
            case Laid(seat, key) if key in families and seat in range(view.players):
                sizes[seat] -= len(view.deck.families[key])
                families.remove(key)
                quartets[seat] += (key,)
            case TurnPassed(seat):
                mover = seat
            case GameOver():
                mover = None
            case SeatOut():
                pass
            case _:
                raise _does_not_follow(f"{quote(event)} cannot be part of the move {quote(ask)}")
    sizes[ask.seat] += len(given)
    sizes[ask.target] -= len(given)
    kept = kept.union(given) if ask.seat == view.seat else kept.difference(given)
    if view.seat is not None:
        kept.difference_update(*[view.deck.families[key] for key in quartets[view.seat]])

    agreements = {
        "hand sizes": tuple(sizes) == view.hand_sizes,
        "stock": stock == view.stock_size,
        "families in play": tuple(families) == view.families,
        "quartets": list(map(set, quartets)) == list(map(set, view.quartets)),
        "seat to move": mover == view.to_move,
        "hand": kept.issubset(view.hand),
    }
    for what, agrees in agreements.items():
        if not agrees:
            raise _does_not_follow(f"the events do not lead to the view's {what}")


def _does_not_follow(problem: str) -> CardRulesError:
    return CardRulesError(
        f"this move does not follow from what was known, since {problem}: give `after` each move "
        f"once and in order, with all its events and the same seat's view after it"
    )


# --- What one seat, or a spectator, knows about a game of Quartet.

_MOST_WORK: Final = 150_000_000  # in rough nanoseconds: beyond it, odds are estimated


@final
@attrs.frozen
class QuartetKnowledge:
    """All that one seat, or a spectator, can know about the cards in a game of Quartet.

    It is a value: immutable, hashable and picklable. `deduction.start` makes the first one.

    It knows the seat's own hand, every hand's size, and that no hand holds a complete family. An
    ask shows that the asker holds a card of the family (unless `any_family`) and lacks that card
    (unless `bluff`). A miss shows that the target lacks it. After an ask for a family, the target
    has none of it. Under `lucky_draw`, a draw that is not shown is not what was asked for. A clue
    says nothing about cards drawn later, but still holds for those drawn before. It draws no
    conclusion from *why* a seat chose an ask: every deal that fits counts the same.

    Attributes:
        view: The latest view.
    """

    view: quartet.View
    _clues: Clues = attrs.field(repr=False)

    def after(self, events: Iterable[Event], view: quartet.View) -> QuartetKnowledge:
        """The knowledge one move later. This is quick: nothing is counted until it is needed.

        Args:
            events: All the events of that move.
            view: The same seat's view after it.

        Raises:
            CardRulesError: The events and the view do not follow from what was known. A false
                history that only a count can expose is refused later, by `odds` or `sample`.
        """
        _check_view(view)
        events = checks.sequence(events, "events", CardRulesError)
        if is_stop(view.outcome):  # knowledge is of a state, which knows of no stop
            passed = (event.seat for event in events if isinstance(event, TurnPassed))
            view = attrs.evolve(view, outcome=None, to_move=next(passed, self.view.to_move))
        return QuartetKnowledge(view, follow(self._clues, self.view, events, view))

    @property
    def exact(self) -> bool:
        """Whether the deals are few enough to count, so that `odds` and `sample` are exact.

        They are with up to 8 players and no stock, on 32 cards in families of four. On most other
        tables they become so as the game goes on.
        """
        return self._solver.exact

    def odds(self, code: str) -> tuple[float, ...]:
        """For each seat, the chance that it holds a card.

        What is missing from 1 is the chance that the card is in the stock. A card that is laid or
        out of play has 0 for every seat. Unless the knowledge is `exact` the odds are estimates,
        which may miss a certainty but never claim a false one: 0 and 1 are always right.

        Raises:
            CardRulesError: The deck has no family card with this code.
        """
        deck = self.view.deck
        if not isinstance(code, str) or code not in deck:
            codes = checks.listing((card.code for card in deck), 8)
            raise CardRulesError(
                f"the deck has no family card with the code {checks.quote(code)}: "
                f"give one of {codes}"
            )
        if deck[code].family not in self.view.families:
            return (0.0,) * self.view.players
        return self._solver.odds(code)

    def sample(self, rng: Random) -> quartet.State:
        """A random state that fits all that the seat has seen.

        If the knowledge is `exact`, every deal that fits is as likely as any other.
        """
        check_rng(rng)
        view, holders = self.view, self._solver.deal(rng)
        hands: list[list[str]] = [[] for _ in range(view.players + 1)]
        for key in view.families:
            for code in view.deck.families[key]:
                hands[holders[code]].append(code)
        stock = shuffled(hands.pop(), rng)
        return quartet.start(
            view.deck,
            hands,
            stock=stock,
            quartets=view.quartets,
            to_move=view.to_move or 0,  # in a finished game, any seat will do
            rules=view.rules,
        )

    def fits(self, state: object) -> bool:
        """Whether the game could be in this state, given all that the seat has seen."""
        if not isinstance(state, quartet.State) or state.players != self.view.players:
            return False
        seen, outcome = state.view(self.view.seat), self.view.outcome
        if (stopped_view(seen, outcome) if is_stop(outcome) else seen) != self.view:
            return False
        try:
            search(pose(self._clues, self.view, state.hands), Random(0))
        except Contradiction:
            return False
        return True

    @cached_property
    def _solver(self) -> Solver:
        view = self.view
        puzzle = pose(self._clues, view)
        promised = len(view.deck) <= 32 and len(puzzle.room) == view.players <= 8  # see `exact`
        return Solver(puzzle, view.players, _MOST_WORK * (30 if promised else 1))


def begin(view: quartet.View) -> QuartetKnowledge:
    """What a view tells by itself, at the deal or at any later point of a game."""
    _check_view(view)
    return QuartetKnowledge(view, Clues.at(view))


def clues_of(known: QuartetKnowledge) -> Clues:
    """The part of a seat's knowledge that the whole table shares."""
    return known._clues


def _check_view(view: object) -> None:
    if not isinstance(view, quartet.View):
        raise CardRulesError(
            f"view must be a quartet.View, such as state.view(0), not {checks.quote(view)}"
        )


__all__ = ["QuartetKnowledge", "begin"]


# --- Deals of Quartet that fit all that one seat has seen.

Seen: TypeAlias = Sequence[tuple[Sequence[Event], View]]  # after the deal, and after each move


def redeal(seen: Seen) -> Callable[[Random], list[Answer]]:
    """A function that draws answers for `deal_with`. Some may misorder the first refills."""
    first, seat = seen[0][1], seen[0][1].seat
    assert seat is not None
    known = begin(first)
    for events, view in seen[1:]:
        known = known.after(events, view)
    puzzle = pose(clues_of(known), known.view)
    places = tuple(range(len(puzzle.room)))  # each seat's first hand, and then the stock's cards
    # With each place as its own owner, the solver tells where a card was, and not where it is.
    by_place = puzzle._replace(owners=places, shown={})
    solver = Solver(by_place, first.players, sys.maxsize if known.exact else 0)
    own_draws = members(clues_of(known).hands[seat])[1:]
    deadlines = _deadlines(seen, seat)

    def draw(rng: Random) -> list[Answer]:
        cards: list[list[str]] = [[] for _ in places]
        for code, place in shuffled(solver.deal(rng).items(), rng):
            cards[place].append(code)
        cards[seat] = _in_order_taken(cards[seat], deadlines, rng)  # the puzzle has all as dealt
        for place in reversed(own_draws):
            cards[place].append(cards[seat].pop())
        stock = [code for drawn in cards[first.players :] for code in drawn]
        return [_pack(first, cards[: first.players], stock, rng)]

    return draw


def _deadlines(seen: Seen, seat: int) -> dict[str, int]:
    """How many cards the seat had been dealt or had drawn when it was first seen to have each."""
    first = seen[0][1]
    taken = len(first.hand)
    deadlines = dict.fromkeys(first.hand, taken)
    for events, view in seen[1:]:
        for event in events:
            if isinstance(event, Drew) and event.seat == seat:
                taken += 1
            elif isinstance(event, LuckyDraw) and event.seat == seat:
                deadlines[event.card] = taken
            elif isinstance(event, Laid) and event.seat == seat:
                deadlines = dict.fromkeys(view.deck.families[event.family], taken) | deadlines
        deadlines = dict.fromkeys(view.hand, taken) | deadlines
    return deadlines


def _in_order_taken(cards: list[str], deadlines: dict[str, int], rng: Random) -> list[str]:
    """A random order that keeps the deadlines. A view does not tell the order of a refill."""
    order: dict[int, str] = {}
    for code in sorted(cards, key=deadlines.__getitem__):
        order[rng.choice([at for at in range(deadlines[code]) if at not in order])] = code
    return [order[at] for at in range(len(cards))]


def _pack(first: View, hands: list[list[str]], stock: list[str], rng: Random) -> list[str]:
    """An order of the cards after which the first move finds these hands and this stock."""
    dealt, refills = [], []
    for hand, keys in zip(hands, first.quartets, strict=True):
        cards = [code for key in shuffled(keys, rng) for code in first.deck.families[key]] + hand
        size = first.rules.hand_size or len(cards)
        dealt.append(shuffled(cards[:size], rng))
        refills += shuffled(cards[size:], rng)  # if it was dealt nothing but quartets
    return [code for cards in zip_longest(*dealt) for code in cards if code] + refills + stock
