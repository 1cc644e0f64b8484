"""All that one seat can know of the stacks in a game of Trumps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations
from math import comb
from random import Random
from typing import Final, NamedTuple, TypeAlias, final

import attrs

from cardrules.core import checks
from cardrules.core.checks import quote
from cardrules.core.dealing import Answer, below, check_rng, shuffled
from cardrules.core.deck import PENALTIES, RED, YELLOW
from cardrules.core.errors import CardRulesError
from cardrules.core.game import is_stop
from cardrules.core.protocols import Event, GameOver, SeatOut, TurnPassed
from cardrules.core.seats import seats_with_cards
from cardrules.trumps.kind import state_from_view
from cardrules.trumps.lookups import lookups_for
from cardrules.trumps.moves import (
    Called,
    CardsWon,
    PenaltyTurnedUp,
    RoundPlayed,
    Shown,
    Stole,
    Tied,
)
from cardrules.trumps.rules import Table, best_cards, contenders, picks, yellow_first
from cardrules.trumps.state import State
from cardrules.trumps.view import View

# --- The places in the stacks, and the cards that can be in those that a seat has not seen. A
# place holds a card's code, or else one of two marks, which no code can be.

Places: TypeAlias = tuple[tuple[str, ...], ...]

ANY_CARD: Final = "?"
FAMILY_CARD: Final = "+"  # it has been on top of a stack, where a penalty card is turned up
MARKS: Final = (ANY_CARD, FAMILY_CARD)


class Mismatch(Exception):
    """What a seat is told cannot be so. The message says which part."""


class Unseen(NamedTuple):
    """The cards in play whose places are not known. Each is at a mark, or was set aside."""

    family: list[str]
    penalties: list[str]


def unseen(places: Sequence[Sequence[str]], view: View) -> Unseen:
    placed = list(chain(*places, *view.held, view.pot, view.spent, view.out_of_play))
    codes, deck = set(placed), view.deck
    return Unseen(
        [code for code in lookups_for(deck).codes if code not in codes],
        [YELLOW] * (deck.yellow - placed.count(YELLOW)) + [RED] * (deck.red - placed.count(RED)),
    )


def reveal(stack: list[str], card: str, depth: int = 0) -> None:
    """The top card of a stack has been seen, or the one with so many cards above it."""
    possible = (card, ANY_CARD) if card in PENALTIES else (card, *MARKS)
    if type(depth) is not int or not 0 <= depth < len(stack) or stack[depth] not in possible:
        raise Mismatch(f"a card is {'in' if depth else 'on top of'} a stack where it cannot be")
    stack[depth] = card


def mark_tops(stacks: list[list[str]]) -> None:
    """T9: between moves, no stack has a penalty card on top."""
    for stack in stacks:
        if stack and stack[0] in PENALTIES:
            raise Mismatch("a penalty card is left on top of a stack")
        if stack and stack[0] == ANY_CARD:
            stack[0] = FAMILY_CARD


def seen_from(stacks: list[list[str]], view: View) -> Places:
    """The stacks, with all that a view shows of them and all that follows by elimination."""
    mark_tops(stacks)
    _reveal_all(stacks, view)

    family, penalties = unseen(stacks, view)
    cards = list(chain(*stacks, view.pot))
    unknown, spare = cards.count(ANY_CARD), len(family) - cards.count(FAMILY_CARD)
    known = len(cards) - sum(map(cards.count, MARKS + PENALTIES))
    absent = sum(card not in PENALTIES for card in view.out_of_play)
    if known + absent + len(family) != len(view.deck):
        raise Mismatch("a card is in two places, or is not in the deck")
    if spare < 0 or unknown > spare + len(penalties):
        raise Mismatch("the stacks hold more cards than there are")

    for seat, stack in enumerate(stacks):
        no_family_card, no_penalty_card = not spare, not penalties
        if view.outcome is not None:
            buried = _buried(stack, view.scores[seat])
            if not 0 <= buried <= stack.count(ANY_CARD):
                raise Mismatch("a final score does not fit its stack")
            no_family_card, no_penalty_card = buried == stack.count(ANY_CARD), not buried
        if no_penalty_card:
            _replace(stack, ANY_CARD, FAMILY_CARD)
        elif no_family_card and len(set(penalties)) == 1:
            _replace(stack, ANY_CARD, penalties[0])
        if len(family) == 1:
            _replace(stack, FAMILY_CARD, family[0])
    return tuple(map(tuple, stacks))


def _reveal_all(stacks: list[list[str]], view: View) -> None:
    """A seat sees its top card, its whole stack if that is short (C1), and what is shown (C3)."""
    if view.seat is not None and view.top is not None:
        reveal(stacks[view.seat], view.top)
        for depth, card in enumerate(view.stack):
            reveal(stacks[view.seat], card, depth)
    for stack, shown in zip(stacks, view.shown, strict=False):
        if shown is not None:
            reveal(stack, shown)


def _replace(stack: list[str], mark: str, card: str) -> None:
    if mark in stack:
        stack[:] = [card if place == mark else place for place in stack]


def _buried(stack: Sequence[str], final_score: int) -> int:
    """How many unseen penalty cards a stack has: a final score counts family cards only."""
    return len(stack) - final_score - sum(map(stack.count, PENALTIES))


def filled(places: Places, view: View, rng: Random) -> tuple[list[tuple[str, ...]], list[str]]:
    """The stacks with an unseen card at each mark, and the cards left over to be set aside."""
    family, penalties = (shuffled(cards, rng) for cards in unseen(places, view))
    stacks = [list(stack) for stack in places]
    free = [(s, n) for s, stack in enumerate(places) for n, p in enumerate(stack) if p == ANY_CARD]
    room = [
        len(stack) if view.outcome is None else _buried(stack, score)
        for stack, score in zip(places, view.scores, strict=True)
    ]
    for seat, depth in shuffled(free, rng):  # T2: a deal sets no penalty card aside
        if penalties and room[seat]:
            stacks[seat][depth] = penalties.pop()
            room[seat] -= 1
    full = [tuple([family.pop() if p in MARKS else p for p in stack]) for stack in stacks]
    return full, family + penalties


def can_hold(place: str, card: str) -> bool:
    return place in (card, ANY_CARD) or (place == FAMILY_CARD and card not in PENALTIES)


# --- Following the cards from place to place, by the public events alone.

_FIXED = ("seat", "deck", "rules", "players", "out_of_play")


def followed(places: Places, before: View, events: Iterable[object], after: View) -> Places:
    """The places after some events, which must lead from one view to the other."""
    for name in _FIXED:
        if getattr(before, name) != getattr(after, name):
            raise Mismatch(f"view.{name} has changed")
    watcher = _Watcher(places, before)
    for event in events:
        watcher.see(event)
    watcher.check(after)
    return seen_from(watcher.stacks, after)


class _Watcher:
    """Moves cards as the events say. It decides nothing, so it needs no rule."""

    def __init__(self, places: Places, view: View) -> None:
        self.stacks = [list(stack) for stack in places]
        self.held = [list(penalties) for penalties in view.held]
        self.spent = list(view.spent)
        self.pot = view.pot
        self.called = view.called
        self.shown = list(view.shown)
        self.played: tuple[str, ...] = ()  # a round's cards, until they are won or go to the pot
        self.rounds_left = view.rounds_left
        self.to_move = view.to_move
        self.outcome = view.outcome

    def see(self, event: object) -> None:
        match event:
            case RoundPlayed():
                self._play_round(event)
            case CardsWon():
                self._clear(event.cards, self.played + self.pot)
                self._stack(event.seat).extend(event.cards)
                self.pot = ()
            case TurnPassed():
                self.to_move = event.seat
            case Tied():
                self._clear(event.cards, self.played)
                self.pot = event.cards + self.pot
            case PenaltyTurnedUp():
                if event.penalty not in PENALTIES:
                    raise Mismatch(f"{quote(event.penalty)} is not a penalty card")
                self._draw(event.seat, event.penalty)
                self.held[event.seat].append(event.penalty)
            case Stole():
                self._begin_move(event.seat)
                self._steal(event)
            case Called():
                self._begin_move(event.seat)
                self.called, self.shown = event.stat, [None] * len(self.stacks)
            case Shown():
                self._show(event)
            case GameOver():
                self.to_move, self.outcome = None, event.outcome
            case SeatOut():
                pass
            case _:
                raise Mismatch(f"a {type(event).__name__!r} object is not an event of Trumps")

    def check(self, view: View) -> None:
        expected = {
            "stack_sizes": tuple(map(len, self.stacks)),
            "held": tuple([yellow_first(cards) if cards else () for cards in self.held]),
            "spent": yellow_first(self.spent),
            "pot": self.pot,
            "rounds_left": self.rounds_left,
            "to_move": self.to_move,
            "outcome": self.outcome,
            "called": self.called,
            "shown": tuple(self.shown),
        }
        for name, value in expected.items():
            if getattr(view, name) != value:
                raise Mismatch(f"view.{name} is {quote(getattr(view, name))}, not {quote(value)}")

    def _begin_move(self, seat: int) -> None:
        if seat != self.to_move or self.played or self.called is not None:
            raise Mismatch(f"seat {quote(seat)} moves out of turn")
        mark_tops(self.stacks)

    def _stack(self, seat: int) -> list[str]:
        if type(seat) is not int or not 0 <= seat < len(self.stacks):
            raise Mismatch(f"there is no seat {quote(seat)}")
        return self.stacks[seat]

    def _draw(self, seat: int, card: str) -> str:
        stack = self._stack(seat)
        reveal(stack, card)
        return stack.pop(0)

    def _show(self, event: Shown) -> None:
        stack = self._stack(event.seat)
        if self.called is None or self.shown[event.seat] is not None:
            raise Mismatch(f"seat {event.seat} shows a card out of turn")
        reveal(stack, event.card, event.depth)
        stack.insert(0, stack.pop(event.depth))
        self.shown[event.seat] = event.card

    def _play_round(self, event: RoundPlayed) -> None:
        cards = event.cards
        if self.called is None:
            self._begin_move(event.caller)
        elif (event.stat, cards) == (self.called, tuple(self.shown)):
            self.called, self.shown = None, []
        else:
            raise Mismatch("the round is not the one that was called and shown")
        self.played = tuple([self._draw(seat, card) for seat, card in enumerate(cards) if card])
        if self.rounds_left is not None:
            self.rounds_left -= 1

    def _clear(self, taken: tuple[str, ...], on_the_table: tuple[str, ...]) -> None:
        if sorted(taken) != sorted(on_the_table):
            raise Mismatch("the cards that are taken are not those on the table")
        self.played = ()

    def _steal(self, event: Stole) -> None:
        target = self._stack(event.target)
        if event.penalty not in self.held[event.seat]:
            raise Mismatch(f"seat {event.seat} plays a penalty card that it does not hold")
        self.held[event.seat].remove(event.penalty)
        self.spent.append(event.penalty)
        self.stacks[event.seat] += target[: event.count]
        del target[: event.count]


# --- The exact chance that a card wins a round against cards that are known and cards that are
# not.


def own_choices(view: View) -> list[str]:
    """What a seat can still play in the round: its top card, unless it has yet to pick."""
    if view.seat is None or view.top is None:
        return []
    has_shown = view.top in view.shown
    return [pick.card for pick in picks(view.stack)] if view.stack and not has_shown else [view.top]


def round_odds(
    view: View, stat: str, card: str, known: Sequence[str], pool: Sequence[str], drawn: int
) -> tuple[float, float]:
    """The chances that a card is alone the best, and that it ties for the best.

    It meets the `known` cards, and `drawn` more from the `pool`. Cards are of one kind if the
    super trump rule treats them alike and they compare alike with this card. Its fate depends only
    on which kinds turn up, so the draws are counted by that, and never listed.
    """
    lookups = lookups_for(view.deck)
    ranks, super_trumps = lookups.ranks[stat], lookups.super_trumps
    rivals = lookups.ordinary_rivals[view.rules.rivals]
    own = ranks[card]
    kinds: dict[tuple[bool, ...], list[str]] = {}
    for other in pool if drawn else ():
        kind = other in super_trumps, other in rivals, ranks[other] < own, ranks[other] > own
        kinds.setdefault(kind, []).append(other)
    sizes = {cards[0]: len(cards) for cards in kinds.values()}

    wins = ties = 0
    for count in range(min(drawn, len(sizes)) + 1):
        for examples in combinations(sizes, count):
            shown = [card, *known, *examples]
            best = best_cards(contenders(lookups, shown, view.rules), ranks)
            if card in best:
                ways = _draws_with_each([sizes[example] for example in examples], drawn)
                wins, ties = (wins + ways, ties) if len(best) == 1 else (wins, ties + ways)
    draws = comb(len(pool), drawn)
    return wins / draws, ties / draws


def _draws_with_each(sizes: list[int], drawn: int) -> int:
    """The ways to draw from heaps of these sizes and miss none, by inclusion and exclusion."""
    return sum(
        (-1 if (len(sizes) - count) % 2 else 1) * comb(sum(heaps), drawn)
        for count in range(len(sizes) + 1)
        for heaps in combinations(sizes, count)
    )


# --- All that one seat can know of the stacks in a game of Trumps.


@final
@attrs.frozen(repr=False)
class TrumpsKnowledge:
    """What a seat, or a spectator, with a perfect memory knows. `deduction.start` makes one.

    Won cards go under a stack in a known order, and a steal moves cards in a known way. So after
    one pass through the stacks, nearly every card has a known place. Under `choose_from` it also
    remembers its own short stack, wherever those cards go, and from what depth each pick came.

    It goes by the cards alone, and reads nothing into what players call or pick. Nor does it
    assume that the game began with a deal, so it holds from any position. It is a value:
    immutable, hashable and picklable, and it does not grow as the game goes on.

    Attributes:
        view: What the seat sees now.
    """

    view: View
    _places: Places

    @property
    def stacks(self) -> tuple[tuple[str | None, ...], ...]:
        """Each seat's stack, top first: a code where the card is certain, and `None` elsewhere."""
        return tuple(
            tuple([None if place in MARKS else place for place in stack]) for stack in self._places
        )

    @property
    def unseen(self) -> tuple[str, ...]:
        """The family cards in play whose places are not known, in deck order.

        Each is in a stack where `stacks` has `None`, or was set aside at the deal.
        """
        return tuple(unseen(self._places, self.view).family)

    def after(self, events: Iterable[Event], view: View) -> TrumpsKnowledge:
        """The knowledge one move later.

        Args:
            events: All the events of that move, in order.
            view: The same seat's view after it.

        Raises:
            CardRulesError: They do not follow from what was known, as when a move is left out.
        """
        view = _checked(view)
        events = checks.sequence(events, "events", CardRulesError)
        try:
            return TrumpsKnowledge(view, followed(self._places, self.view, events, view))
        except Mismatch as mismatch:
            raise CardRulesError(
                f"these events and this view do not follow from what was known: {mismatch}. Pass "
                f"each move's events once, in order, with the same seat's view after that move, "
                f"or begin again with deduction.start(view)"
            ) from None

    def win_chance(self, stat: str) -> float:
        """The exact chance that the seat wins the round outright, if this stat is called.

        A tie is not a win. The super trump rule and missing values count, and a top card that is
        not known is as likely to be one unseen card as another. During a last stand it is the
        chance with the top cards as they lie before the steal.

        Under `choose_from`, a seat that has yet to pick gets the chance of its best card. A rival's
        pick is a choice and has no odds, so a rival that has yet to pick counts with its top card,
        and may well do better. A card that has been shown counts as it is.

        It is 0 for a seat that is not in the round, and once the game is over. A spectator has no
        card, and gets the chance of the caller's top card.

        Raises:
            CardRulesError: The deck has no stat with this key.
        """
        view = self.view
        stat = checks.one_of(stat, "the stat", tuple(lookups_for(view.deck).ranks), CardRulesError)
        playing = view.playoff or range(view.players)
        tops = {seat: self._places[seat][0] for seat in playing if self._places[seat]}
        own = tops.pop(view.caller if view.seat is None else view.seat, None)
        if own is None or view.outcome is not None:
            return 0.0
        known = [card for card in tops.values() if card not in MARKS]
        unseen, drawn = self.unseen, len(tops) - len(known)

        def chance(card: str) -> float:
            return round_odds(view, stat, card, known, [c for c in unseen if c != card], drawn)[0]

        if own in MARKS:
            return sum(map(chance, unseen)) / len(unseen)
        return max(map(chance, own_choices(view) or [own]))

    def sample(self, rng: Random) -> State:
        """A full state that fits, with the unseen cards in random places.

        An unseen penalty card is as likely in one place that could hold it as in another. As in a
        deal, it is not set aside, unless no stack has room for it.

        Raises:
            CardRulesError: `rng` is not a `random.Random`.
        """
        check_rng(rng)
        view, lookups = self.view, lookups_for(self.view.deck)
        stacks, set_aside = filled(self._places, view, rng)
        table = Table(  # not `trumps.start`, which cannot build a finished game
            view.deck,
            view.rules,
            lookups,
            stacks=stacks,
            held=view.held,
            pot=view.pot,
            set_aside=lookups.in_deck_order(set_aside),
            spent=view.spent,
            caller=view.caller,
            playoff=view.playoff,
            rounds_left=view.rounds_left,
            with_stack=seats_with_cards(stacks),
            to_move=view.to_move,
            outcome=view.outcome,
            called=view.called,
        )
        return State(table)

    def fits(self, state: object) -> bool:
        """Whether a state gives the seat its view, and agrees with all that the seat has seen."""
        view = self.view
        return (
            isinstance(state, State)
            and state.players == view.players
            and state.view(view.seat) == view
            and all(
                all(map(can_hold, known, stack))
                for known, stack in zip(self._places, state.stacks, strict=True)
            )
        )

    def __repr__(self) -> str:
        return f"<TrumpsKnowledge seat={self.view.seat}, stacks={self.stacks}>"


def begin(view: View) -> TrumpsKnowledge:
    """What one view tells, at the deal or at any later point of a game."""
    view = _checked(view)
    stacks = [[ANY_CARD] * size for size in view.stack_sizes]
    try:
        return TrumpsKnowledge(view, seen_from(stacks, view))
    except Mismatch as mismatch:
        raise CardRulesError(
            f"no game has this view: {mismatch}. Pass one that state.view(seat) made"
        ) from None


def _checked(view: object) -> View:
    """Knowledge is of a state, which knows of no stop. So a stop is taken off the view."""
    if not isinstance(view, View):
        raise CardRulesError(
            f"the view must be a trumps.View, from state.view(seat), "
            f"not a {type(view).__name__!r} object"
        )
    return state_from_view(view).view(view.seat) if is_stop(view.outcome) else view


__all__ = ["TrumpsKnowledge", "begin"]


# --- Deals of Trumps that fit all that one seat has seen.


def redeal(seen: Sequence[tuple[Sequence[Event], View]]) -> Callable[[Random], list[Answer]]:
    """A function that draws answers for `deal_with`. Some may give other final scores."""
    opening, first_view = seen[0]
    known = begin(first_view)
    for events, view in seen[1:]:
        known = known.after(events, view)
    view, places = known.view, [list(stack) for stack in known._places]
    hidden = unseen(places, view)
    for events, _ in reversed(seen[1:]):
        for event in reversed(events):
            _take_back(event, places)

    def draw(rng: Random) -> list[Answer]:
        family, penalties = (shuffled(cards, rng) for cards in hidden)
        stacks = [list(stack) for stack in places]
        for event in shuffled(opening, rng):  # it does not tell which penalty card came up first
            _take_back(event, stacks)
        for stack in stacks:
            # The stacks got equally many family cards, so a height tells how many others it has.
            buried = len(stack) - len(view.deck) // view.players - len(_penalty_depths(stack))
            free = [depth for depth, place in enumerate(stack) if place == ANY_CARD]
            for depth in shuffled(free, rng)[:buried]:
                stack[depth] = penalties.pop()
            stack[:] = [family.pop() if place in MARKS else place for place in stack]
        slipped_in = _pull_out_penalty_cards(stacks, rng) if view.rules.penalty_cards else []
        pack = [card for cards in zip(*stacks, strict=True) for card in cards]
        return [pack + family, *slipped_in]

    return draw


def _take_back(event: Event, stacks: list[list[str]]) -> None:
    """Put the cards back where they lay before an event."""
    match event:
        case RoundPlayed(cards=cards):
            for stack, shown in zip(stacks, cards, strict=True):
                if shown is not None:
                    stack.insert(0, shown)
        case CardsWon(seat, cards):
            del stacks[seat][-len(cards) :]
        case PenaltyTurnedUp(seat, penalty):
            stacks[seat].insert(0, penalty)
        case Stole(seat, _, target, count):
            for _ in range(count):
                stacks[target].insert(0, stacks[seat].pop())
        case Shown(seat, _, depth):
            stacks[seat].insert(depth, stacks[seat].pop(0))


def _pull_out_penalty_cards(stacks: list[list[str]], rng: Random) -> list[Answer]:
    """Undo `slip_in_penalty_cards`, and give answers with which it would put them back."""
    players, heights = len(stacks), [len(stack) for stack in stacks]
    higher_than_the_last = [seat for seat in range(players) if heights[seat] > heights[seat - 1]]
    first = higher_than_the_last[0] if higher_than_the_last else below(players, rng)
    penalties: list[str] = []
    depths: list[int] = []
    for turn in reversed(range(sum(len(_penalty_depths(stack)) for stack in stacks))):
        stack = stacks[(first + turn) % players]
        depths.insert(0, rng.choice(_penalty_depths(stack)))
        penalties.insert(0, stack.pop(depths[0]))
    return [penalties, first, *depths]


def _penalty_depths(stack: list[str]) -> list[int]:
    return [depth for depth, card in enumerate(stack) if card in PENALTIES]
