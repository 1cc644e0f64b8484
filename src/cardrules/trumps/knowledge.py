"""All that one seat can know of the stacks in a game of Trumps.

Events are public, and tell how every card moves. So a seat keeps a list of *places* for each stack,
and moves them about as the events say. A place holds the card's code once the seat has seen it, and
until then one of two marks. This is what seat 0 knows as it wins a round with A2 against A3:

    before   A2 ? ?         + ? ?
    after    B2 ? A2 A3     + ?

The odds of a round, and guesses at the whole position, come from the cards that have no place yet.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations
from math import comb
from random import Random
from typing import Final, TypeAlias, final

import attrs

from cardrules.core import checks
from cardrules.core.dealing import Answer, below, check_rng, shuffled
from cardrules.core.deck import PENALTIES, RED, YELLOW
from cardrules.core.errors import CardRulesError
from cardrules.core.game import is_stop
from cardrules.core.protocols import Event, GameOver, SeatOut, TurnPassed
from cardrules.core.seats import seats_with_cards
from cardrules.trumps import State, View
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

ANY_CARD: Final = "?"
_FAMILY_CARD: Final = "+"  # it has been on top of a stack, where a penalty card is turned up
_MARKS: Final = (ANY_CARD, _FAMILY_CARD)

_Places: TypeAlias = tuple[tuple[str, ...], ...]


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
    _places: _Places

    @property
    def stacks(self) -> tuple[tuple[str | None, ...], ...]:
        """Each seat's stack, top first: a code where the card is certain, and `None` elsewhere."""
        return tuple(
            tuple([None if place in _MARKS else place for place in stack]) for stack in self._places
        )

    @property
    def unseen(self) -> tuple[str, ...]:
        """The family cards in play whose places are not known, in deck order.

        Each is in a stack where `stacks` has `None`, or was set aside at the deal.
        """
        return tuple(_unseen(self._places, self.view)[0])

    def after(self, events: Iterable[Event], view: View) -> TrumpsKnowledge:
        """The knowledge one move later.

        Args:
            events: All the events of that move, in order.
            view: The same seat's view after it.

        Raises:
            CardRulesError: They do not follow from what was known, as when a move is left out.
        """
        view = _without_stop(view)
        events = checks.sequence(events, "events", CardRulesError)
        try:
            return TrumpsKnowledge(view, _followed(self._places, self.view, events, view))
        except _Mismatch as mismatch:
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
        known = [card for card in tops.values() if card not in _MARKS]
        unseen, drawn = self.unseen, len(tops) - len(known)

        def chance(card: str) -> float:
            return round_odds(view, stat, card, known, [c for c in unseen if c != card], drawn)[0]

        if own in _MARKS:
            return sum(map(chance, unseen)) / len(unseen)
        return max(map(chance, playable_cards(view) or [own]))

    def sample(self, rng: Random) -> State:
        """A full state that fits, with the unseen cards in random places.

        An unseen penalty card is as likely in one place that could hold it as in another. As in a
        deal, it is not set aside, unless no stack has room for it.

        Raises:
            CardRulesError: `rng` is not a `random.Random`.
        """
        check_rng(rng)
        view, lookups = self.view, lookups_for(self.view.deck)
        stacks, set_aside = _filled(self._places, view, rng)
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
                all(map(_can_hold, known, stack))
                for known, stack in zip(self._places, state.stacks, strict=True)
            )
        )

    def __repr__(self) -> str:
        return f"<TrumpsKnowledge seat={self.view.seat}, stacks={self.stacks}>"


def begin(view: View) -> TrumpsKnowledge:
    """What one view tells, at the deal or at any later point of a game."""
    view = _without_stop(view)
    try:
        return TrumpsKnowledge(view, _deduced([[ANY_CARD] * n for n in view.stack_sizes], view))
    except _Mismatch as mismatch:
        raise CardRulesError(
            f"no game has this view: {mismatch}. Pass one that state.view(seat) made"
        ) from None


def _without_stop(view: object) -> View:
    """The view as the state gives it. Knowledge is of a state, and a stop is no part of one."""
    if not isinstance(view, View):
        raise CardRulesError(
            f"the view must be a trumps.View, from state.view(seat), "
            f"not a {type(view).__name__!r} object"
        )
    return state_from_view(view).view(view.seat) if is_stop(view.outcome) else view


class _Mismatch(Exception):
    """What a seat is told cannot be so. The message says which part."""


# --- Following the cards, forwards and backwards


def follow(stacks: list[list[str]], events: Iterable[Event]) -> None:
    """Move the cards of the stacks as the events say."""
    for event in events:
        if type(event) is RoundPlayed:
            for seat, card in enumerate(event.cards):
                if card is not None:
                    del stacks[seat][:1]
        elif type(event) is CardsWon:
            stacks[event.seat] += event.cards
        elif type(event) is PenaltyTurnedUp:
            del stacks[event.seat][:1]
        elif type(event) is Stole:
            stacks[event.seat] += stacks[event.target][: event.count]
            del stacks[event.target][: event.count]
        elif type(event) is Shown:
            del stacks[event.seat][event.depth : event.depth + 1]
            stacks[event.seat].insert(0, event.card)


def _take_back(stacks: list[list[str]], events: Sequence[Event]) -> None:
    """Put the cards back where they lay before the events."""
    for event in reversed(events):
        if type(event) is RoundPlayed:
            for seat, card in enumerate(event.cards):
                if card is not None:
                    stacks[seat].insert(0, card)
        elif type(event) is CardsWon:
            del stacks[event.seat][-len(event.cards) :]
        elif type(event) is PenaltyTurnedUp:
            stacks[event.seat].insert(0, event.penalty)
        elif type(event) is Stole:
            stacks[event.target][:0] = stacks[event.seat][-event.count :]
            del stacks[event.seat][-event.count :]
        elif type(event) is Shown:
            del stacks[event.seat][:1]
            stacks[event.seat].insert(event.depth, event.card)


def stacks_after(events: Sequence[Event], view: View) -> list[list[str]]:
    """A view's stacks, with the cards that the events before it showed. The rest are `ANY_CARD`."""
    stacks = [[ANY_CARD] * size for size in view.stack_sizes]
    _take_back(stacks, events)  # which gives the heights to begin with
    follow(stacks, events)
    return stacks


def _followed(places: _Places, before: View, events: Iterable[Event], after: View) -> _Places:
    """The places after some events, which must lead from one view to the other."""
    for name in ("seat", "deck", "rules", "players", "out_of_play"):
        if getattr(before, name) != getattr(after, name):
            raise _Mismatch(f"view.{name} has changed")
    stacks, held = [list(stack) for stack in places], [list(cards) for cards in before.held]
    on_table, shown = list(before.pot), list(before.shown)
    to_move, rounds_left = before.to_move, before.rounds_left

    def begin_move(seat: int) -> None:
        if seat != to_move or shown:
            raise _Mismatch(f"seat {checks.quote(seat)} moves out of turn")
        _mark_tops(stacks)

    for event in events:
        for seat in getattr(event, "seat", 0), getattr(event, "target", 0):
            if type(seat) is not int or not 0 <= seat < len(stacks):
                raise _Mismatch(f"there is no seat {checks.quote(seat)}")
        match event:
            case RoundPlayed():
                if not shown:
                    begin_move(event.caller)
                if len(event.cards) != len(stacks) or shown not in ([], list(event.cards)):
                    raise _Mismatch("the round is not the one that was called and shown")
                for stack, card in zip(stacks, event.cards, strict=True):
                    if card is not None:
                        _reveal(stack, card)
                        on_table.append(card)
                shown, rounds_left = [], None if rounds_left is None else rounds_left - 1
            case CardsWon():
                if sorted(event.cards) != sorted(on_table):
                    raise _Mismatch("the cards that are taken are not those on the table")
                on_table = []
            case TurnPassed():
                to_move = event.seat
            case PenaltyTurnedUp():
                if event.penalty not in PENALTIES:
                    raise _Mismatch(f"{checks.quote(event.penalty)} is not a penalty card")
                _reveal(stacks[event.seat], event.penalty)
                held[event.seat].append(event.penalty)
            case Stole():
                begin_move(event.seat)
                if event.penalty not in held[event.seat]:
                    raise _Mismatch(f"seat {event.seat} plays a card that it does not hold")
                held[event.seat].remove(event.penalty)
            case Called():
                begin_move(event.seat)
                shown = [None] * len(stacks)
            case Shown():
                if not shown or shown[event.seat] is not None:
                    raise _Mismatch(f"seat {event.seat} shows a card out of turn")
                _reveal(stacks[event.seat], event.card, event.depth)
                shown[event.seat] = event.card
            case GameOver():
                to_move = None
            case Tied() | SeatOut():
                pass
            case _:
                raise _Mismatch(f"a {type(event).__name__!r} object is not an event of Trumps")
        follow(stacks, (event,))

    told = {
        "stack_sizes": tuple(map(len, stacks)),
        "held": tuple([yellow_first(cards) if cards else () for cards in held]),
        "rounds_left": rounds_left,
        "to_move": to_move,
        "shown": tuple(shown),
    }
    for name, value in told.items():
        if (seen := getattr(after, name)) != value:
            raise _Mismatch(f"view.{name} is {checks.quote(seen)}, not {checks.quote(value)}")
    return _deduced(stacks, after)


# --- What a view adds


def _deduced(stacks: list[list[str]], view: View) -> _Places:
    """The stacks, with all that a view shows of them and all that follows by elimination."""
    _mark_tops(stacks)
    if view.seat is not None and view.top is not None:
        for depth, card in enumerate(view.stack or [view.top]):
            _reveal(stacks[view.seat], card, depth)
    for stack, shown in zip(stacks, view.shown, strict=False):
        if shown is not None:
            _reveal(stack, shown)

    family, penalties = _unseen(stacks, view)
    cards = list(chain(*stacks, view.pot))
    spare = len(family) - cards.count(_FAMILY_CARD)  # the family cards that can be at an ANY_CARD
    placed = len(cards) - sum(map(cards.count, _MARKS + PENALTIES))
    absent = sum(card not in PENALTIES for card in view.out_of_play)
    if placed + absent + len(family) != len(view.deck):
        raise _Mismatch("a card is in two places, or is not in the deck")
    if spare < 0 or cards.count(ANY_CARD) > spare + len(penalties):
        raise _Mismatch("the stacks hold more cards than there are")

    for stack, score in zip(stacks, view.scores, strict=False):
        no_family_card, no_penalty_card = not spare, not penalties
        if view.outcome is not None:
            buried = _buried(stack, score)
            if not 0 <= buried <= stack.count(ANY_CARD):
                raise _Mismatch("a final score does not fit its stack")
            no_family_card, no_penalty_card = buried == stack.count(ANY_CARD), not buried
        if no_penalty_card:
            _replace(stack, ANY_CARD, _FAMILY_CARD)
        elif no_family_card and len(set(penalties)) == 1:
            _replace(stack, ANY_CARD, penalties[0])
        if len(family) == 1:
            _replace(stack, _FAMILY_CARD, family[0])
    return tuple(map(tuple, stacks))


def _unseen(places: Sequence[Sequence[str]], view: View) -> tuple[list[str], list[str]]:
    """The family cards, and the penalty cards, that are at some mark or were set aside."""
    placed = list(chain(*places, *view.held, view.pot, view.spent, view.out_of_play))
    codes, deck = set(placed), view.deck
    return (
        [code for code in lookups_for(deck).codes if code not in codes],
        [YELLOW] * (deck.yellow - placed.count(YELLOW)) + [RED] * (deck.red - placed.count(RED)),
    )


def _can_hold(place: str, card: str) -> bool:
    return place in (card, ANY_CARD) or (place == _FAMILY_CARD and card not in PENALTIES)


def _reveal(stack: list[str], card: str, depth: int = 0) -> None:
    """Note a card that has been seen in a stack, with so many cards above it."""
    if type(depth) is not int or not (0 <= depth < len(stack) and _can_hold(stack[depth], card)):
        raise _Mismatch(f"a card is {'in' if depth else 'on top of'} a stack where it cannot be")
    stack[depth] = card


def _mark_tops(stacks: list[list[str]]) -> None:
    """T9: between moves, no stack has a penalty card on top."""
    for stack in stacks:
        if stack and stack[0] in PENALTIES:
            raise _Mismatch("a penalty card is left on top of a stack")
        if stack and stack[0] == ANY_CARD:
            stack[0] = _FAMILY_CARD


def _replace(stack: list[str], mark: str, card: str) -> None:
    if mark in stack:
        stack[:] = [card if place == mark else place for place in stack]


def _buried(stack: Sequence[str], family_cards: int) -> int:
    """How many unseen penalty cards a stack has, if it has so many family cards."""
    return len(stack) - family_cards - sum(map(stack.count, PENALTIES))


# --- The odds of a round


def playable_cards(view: View) -> list[str]:
    """What a seat can still play in the round: its top card, unless it has yet to pick."""
    if view.seat is None or view.top is None:
        return []
    has_shown = view.top in view.shown
    return [pick.card for pick in picks(view.stack)] if view.stack and not has_shown else [view.top]


def round_odds(
    view: View, stat: str, card: str, known: Sequence[str], pool: Sequence[str], drawn: int
) -> tuple[float, float]:
    """The chances that a card is alone the best, and that it ties for the best.

    It meets the `known` cards, and `drawn` more from the `pool`. There are too many draws to list,
    so they are counted by the kinds of card in them. Two cards are of one kind if the super trump
    rule treats them alike, and they compare alike with this card.

    Say that a 5 meets two cards from 1, 2, 5 and 9. The kinds are worse (1, 2), equal (5) and
    better (9). Of the six draws, one has worse cards alone, and wins. Two have a worse card and an
    equal one, and tie. The rules decide that from one example of each kind.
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


# --- Guessing the unseen cards: as they lie now, and as they were dealt


def _filled(places: _Places, view: View, rng: Random) -> tuple[list[tuple[str, ...]], list[str]]:
    """The stacks with an unseen card at each mark, and the cards left over to be set aside."""
    family, penalties = (shuffled(cards, rng) for cards in _unseen(places, view))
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
    full = [tuple([family.pop() if p in _MARKS else p for p in stack]) for stack in stacks]
    return full, family + penalties


def redeal(seen: Sequence[tuple[Sequence[Event], View]]) -> Callable[[Random], list[Answer]]:
    """A function that gives answers for `deal_with`, of a deal that fits all that a seat has seen.

    It takes back every move, and fills the places that are still unseen. Final scores are not
    heeded, so the caller has to play the moves again and compare.
    """
    (opening, first_view), *moves = seen
    known = begin(first_view)
    for events, view in moves:
        known = known.after(events, view)
    view, places = known.view, [list(stack) for stack in known._places]
    hidden = _unseen(places, view)
    _take_back(places, [event for events, _ in moves for event in events])

    def draw(rng: Random) -> list[Answer]:
        family, penalties = (shuffled(cards, rng) for cards in hidden)
        stacks = [list(stack) for stack in places]
        # The opening does not tell which of a seat's penalty cards came up first.
        _take_back(stacks, shuffled(opening, rng)[::-1])
        for stack in stacks:
            buried = _buried(stack, len(view.deck) // view.players)  # T1: each got so many
            free = [depth for depth, place in enumerate(stack) if place == ANY_CARD]
            for depth in shuffled(free, rng)[:buried]:
                stack[depth] = penalties.pop()
            stack[:] = [family.pop() if place in _MARKS else place for place in stack]
        slipped_in = _pull_out_penalty_cards(stacks, rng) if view.rules.penalty_cards else []
        pack = [card for cards in zip(*stacks, strict=True) for card in cards]
        return [pack + family, *slipped_in]

    return draw


def _pull_out_penalty_cards(stacks: list[list[str]], rng: Random) -> list[Answer]:
    """Undo `slip_in_penalty_cards`, and give answers with which it would put them back."""
    players, heights = len(stacks), [len(stack) for stack in stacks]
    # They went in round the table, so the first went where the higher stacks begin.
    steps_up = [seat for seat in range(players) if heights[seat] > heights[seat - 1]]
    first = steps_up[0] if steps_up else below(players, rng)
    penalties: list[str] = []
    depths: list[int] = []
    for turn in reversed(range(sum(len(_penalty_depths(stack)) for stack in stacks))):
        stack = stacks[(first + turn) % players]
        depths.insert(0, rng.choice(_penalty_depths(stack)))
        penalties.insert(0, stack.pop(depths[0]))
    return [penalties, first, *depths]


def _penalty_depths(stack: list[str]) -> list[int]:
    return [depth for depth, card in enumerate(stack) if card in PENALTIES]
