"""All that one seat can know of the stacks in a game of Trumps.

Events are public, and tell how every card moves. So a seat keeps a list of *places* for each stack,
and moves them about as the events say. A place holds the card's code once the seat has seen it, and
until then one of two marks. This is what seat 0 knows as it wins a round with A2 against A3:

    before   A2 ? ?         + ? ?
    after    B2 ? A2 A3     + ?

The odds of a round, and guesses at the whole position, come from the cards that have no place yet.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, permutations
from math import comb, perm
from operator import attrgetter
from random import Random
from typing import Final, TypeAlias, TypeVar, final

import attrs

from cardrules.core import checks
from cardrules.core.dealing import Answer, below, check_rng, shuffled
from cardrules.core.decisions import decides
from cardrules.core.deck import PENALTIES, RED, YELLOW, Deck
from cardrules.core.errors import CardRulesError
from cardrules.core.fields import Seats
from cardrules.core.game import is_stop
from cardrules.core.protocols import Event, TurnPassed
from cardrules.core.seats import seats_with_cards
from cardrules.trumps import Rules, State, View
from cardrules.trumps.kind import state_from_view
from cardrules.trumps.lookups import lookups_for
from cardrules.trumps.moves import CardsWon, PenaltyTurnedUp, RoundPlayed, Shown, Stole
from cardrules.trumps.rules import (
    Cards,
    Table,
    best_cards,
    contenders,
    must_pick,
    winners_by_variant,
)

T = TypeVar("T")

ANY_CARD: Final = "?"
_FAMILY_CARD: Final = "+"  # it has been on top of a stack, where a penalty card is turned up
_MARKS: Final = (ANY_CARD, _FAMILY_CARD)
_MOST_ROUNDS: Final = 5_000  # that a variant is asked about for one chance

_Stacks: TypeAlias = Sequence[Sequence[str]]
_unchanging: Final = attrgetter("seat", "deck", "rules", "players", "out_of_play")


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
    _places: tuple[tuple[str, ...], ...]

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
        view, events = _without_stop(view), checks.sequence(events, "events", CardRulesError)
        if _unchanging(view) != _unchanging(self.view):
            raise _mismatch("the view is of another seat or another game")
        if not _passes_the_turn(self.view, events, view):
            raise _mismatch("the events do not lead from the seat that was to move to this view")
        stacks = [list(stack) for stack in self._places]
        try:
            follow(stacks, events)
            before = _taken_back(stacks, events)  # as they were, with the cards since shown
        except IndexError:
            raise _mismatch("an event names a seat that is not at the table") from None
        if tuple(map(len, stacks)) != view.stack_sizes or not _agree(self._places, before):
            raise _mismatch("the events do not lead from the stacks as they were to this view")
        if not _counts_follow(self.view, events, view):
            raise _mismatch("the events do not lead to this view's face-up cards and rounds left")
        return _deduced(stacks, view)

    @property
    def exact(self) -> bool:
        """Whether `win_chance` is exact. It always is, unless a variant decides who wins a round.

        The variant is then asked about each way in which the unknown top cards can lie. If there
        are more than 5,000, it is asked about a sample of that size, which is always the same.
        """
        unknown = sum(card in _MARKS for card in self._tops())
        few = perm(len(self.unseen), unknown) <= _MOST_ROUNDS
        return few or not decides(self.view.rules, "round_winners")

    def win_chance(self, stat: str) -> float:
        """The chance that the seat wins the round outright, if this stat is called.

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
        seat, tops = view.caller if view.seat is None else view.seat, self._tops()
        if (own := tops[seat]) is None or view.outcome is not None:
            return 0.0
        cards = playable_cards(view) or [own]
        if decides(view.rules, "round_winners"):
            return max(self._odds_by_variant(stat, seat, card, _MOST_ROUNDS)[0] for card in cards)
        others = [card for other, card in enumerate(tops) if card and other != seat]
        known = [card for card in others if card not in _MARKS]
        unseen, drawn = self.unseen, len(others) - len(known)

        def chance(card: str) -> float:
            return round_odds(view, stat, card, known, [c for c in unseen if c != card], drawn)[0]

        if own in _MARKS:
            return sum(map(chance, unseen)) / len(unseen)
        return max(map(chance, cards))

    def _tops(self) -> list[str | None]:
        """The place on top of each stack in the round, and `None` for the other seats."""
        stacks, playing = enumerate(self._places), self.view.playoff or range(self.view.players)
        return [stack[0] if stack and seat in playing else None for seat, stack in stacks]

    def _odds_by_variant(self, stat: str, seat: int, card: str, most: int) -> tuple[float, float]:
        """As `round_odds`, for a seat's card, from at most so many possible rounds."""
        deck, rules, tops = self.view.deck, self.view.rules, self._tops()
        tops[seat], results = card, []
        for drawn in draws(self.unseen, sum(top in _MARKS for top in tops), most):
            cards = tuple([next(drawn) if top in _MARKS else top for top in tops])
            results.append(round_winners(deck, rules, stat, cards))
        wins, best = results.count((seat,)), sum(seat in winners for winners in results)
        return wins / len(results), (best - wins) / len(results)

    def sample(self, rng: Random) -> State:
        """A full state that fits, with the unseen cards in random places.

        An unseen penalty card is as likely in one place that could hold it as in another. As in a
        deal, it is not set aside, unless no stack has room for it.

        Raises:
            CardRulesError: `rng` is not a `random.Random`.
        """
        check_rng(rng)
        view, lookups = self.view, lookups_for(self.view.deck)
        family_cards = None if view.outcome is None else view.scores
        filled, set_aside = _filled(self._places, _unseen(self._places, view), family_cards, rng)
        table = Table(  # not `trumps.start`, which cannot build a finished game
            view.deck,
            view.rules,
            lookups,
            stacks=[tuple(stack) for stack in filled],
            held=view.held,
            pot=view.pot,
            set_aside=lookups.in_deck_order(set_aside),
            spent=view.spent,
            caller=view.caller,
            playoff=view.playoff,
            rounds_left=view.rounds_left,
            with_stack=seats_with_cards(filled),
            to_move=view.to_move,
            outcome=view.outcome,
            called=view.called,
        )
        return State(table)

    def fits(self, state: object) -> bool:
        """Whether a state gives the seat its view, and agrees with all that the seat has seen."""
        if not isinstance(state, State) or not _agree(self._places, state.stacks):
            return False
        return state.view(self.view.seat) == self.view

    def __repr__(self) -> str:
        return f"<TrumpsKnowledge seat={self.view.seat}, stacks={self.stacks}>"


def begin(view: View) -> TrumpsKnowledge:
    """What one view tells, at the deal or at any later point of a game."""
    view = _without_stop(view)
    return _deduced([[ANY_CARD] * size for size in view.stack_sizes], view)


def _without_stop(view: object) -> View:
    """The view as the state gives it. Knowledge is of a state, and a stop is no part of one."""
    if not isinstance(view, View):
        raise CardRulesError(f"pass a view of Trumps, not a {type(view).__name__!r} object")
    return state_from_view(view).view(view.seat) if is_stop(view.outcome) else view


def _passes_the_turn(before: View, events: Sequence[Event], after: View) -> bool:
    """Whether the events begin with one view's mover and end with the other's."""
    if not events:
        return before == after
    first = events[0]
    mover = first.caller if type(first) is RoundPlayed else getattr(first, "seat", None)
    movers = [mover, *(event.seat for event in events if type(event) is TurnPassed)]
    return movers[0] == before.to_move and after.to_move in (movers[-1], None)


def _counts_follow(before: View, events: Sequence[Event], after: View) -> bool:
    """Whether the events account for the cards that are held, spent and shown, and the rounds."""
    held = [len(cards) for cards in before.held]
    for event in events:
        if isinstance(event, PenaltyTurnedUp | Stole) and 0 <= event.seat < len(held):
            held[event.seat] += 1 if isinstance(event, PenaltyTurnedUp) else -1
    kinds = [type(event) for event in events]
    shown = sum(map(bool, before.shown)) + kinds.count(Shown)
    return (
        held == [len(cards) for cards in after.held]
        and len(before.spent) + kinds.count(Stole) == len(after.spent)
        and (RoundPlayed in kinds or shown == sum(map(bool, after.shown)))
        and after.rounds_left in (None, (before.rounds_left or 0) - kinds.count(RoundPlayed))
    )


def _mismatch(cause: str) -> CardRulesError:
    return CardRulesError(
        f"no game fits what this seat was told: {cause}. Pass each move's events once, in order, "
        f"with the same seat's view after that move, or begin again with deduction.start(view)"
    )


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


def _taken_back(after: _Stacks, events: Sequence[Event]) -> list[list[str]]:
    """The stacks as they lay before the events."""
    stacks = [list(stack) for stack in after]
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
    return stacks


def stacks_after(events: Sequence[Event], view: View) -> list[list[str]]:
    """A view's stacks, with the cards that the events before it showed. The rest are `ANY_CARD`."""
    stacks = _taken_back([[ANY_CARD] * size for size in view.stack_sizes], events)
    follow(stacks, events)
    return stacks


def _agree(places: _Stacks, stacks: _Stacks) -> bool:
    """Whether the stacks are as high as the places, and each card can be where it is."""
    same_heights = list(map(len, places)) == list(map(len, stacks))
    return same_heights and all(map(_can_hold, chain(*places), chain(*stacks)))


def _can_hold(place: str, card: str) -> bool:
    return place in (card, ANY_CARD) or (place == _FAMILY_CARD and card not in PENALTIES)


# --- What a view adds


def _deduced(stacks: list[list[str]], view: View) -> TrumpsKnowledge:
    """The stacks, with all that a view shows of them and all that follows by elimination."""
    for seat, stack in enumerate(stacks):
        if stack[:1] == [ANY_CARD]:
            stack[0] = _FAMILY_CARD  # T9
        if seen := _in_sight(view, seat):
            if not _agree([stack[: len(seen)]], [seen]):
                raise _mismatch("the view shows a card where it cannot be")
            stack[: len(seen)] = seen

    family, penalties = _unseen(stacks, view)
    cards = list(chain(*stacks, view.pot))
    spare = len(family) - cards.count(_FAMILY_CARD)  # the family cards that can be at an ANY_CARD
    placed = len(cards) - sum(map(cards.count, _MARKS + PENALTIES))
    absent = sum(card not in PENALTIES for card in view.out_of_play)
    if placed + absent + len(family) != len(view.deck):
        raise _mismatch("a card is in two places, or is not in the deck")
    if spare < 0 or cards.count(ANY_CARD) > spare + len(penalties):
        raise _mismatch("the stacks hold more cards than there are")

    for stack, score in zip(stacks, view.scores, strict=False):
        no_family_card, no_penalty_card = not spare, not penalties
        if view.outcome is not None:
            buried = _buried(stack, score)
            if not 0 <= buried <= stack.count(ANY_CARD):
                raise _mismatch("a final score does not fit its stack")
            no_family_card, no_penalty_card = buried == stack.count(ANY_CARD), not buried
        if no_penalty_card:
            _replace(stack, ANY_CARD, _FAMILY_CARD)
        elif no_family_card and len(set(penalties)) == 1:
            _replace(stack, ANY_CARD, penalties[0])
        if len(family) == 1:
            _replace(stack, _FAMILY_CARD, family[0])
    return TrumpsKnowledge(view, tuple(map(tuple, stacks)))


def _in_sight(view: View, seat: int) -> Sequence[str]:
    """The cards at the top of a seat's stack that the view shows."""
    if seat == view.seat and view.top is not None:
        return view.stack or [view.top]
    return [card for card in view.shown[seat : seat + 1] if card is not None]


def _unseen(places: _Stacks, view: View) -> tuple[list[str], list[str]]:
    """The family cards, and the penalty cards, that are at some mark or were set aside."""
    placed = list(chain(*places, *view.held, view.pot, view.spent, view.out_of_play))
    codes, deck = set(placed), view.deck
    return (
        [code for code in lookups_for(deck).codes if code not in codes],
        [YELLOW] * (deck.yellow - placed.count(YELLOW)) + [RED] * (deck.red - placed.count(RED)),
    )


def _replace(stack: list[str], mark: str, card: str) -> None:
    if mark in stack:
        stack[:] = [card if place == mark else place for place in stack]


def _buried(stack: Sequence[str], family_cards: int) -> int:
    """How many unseen penalty cards a stack has, if it has so many family cards."""
    return len(stack) - family_cards - sum(map(stack.count, PENALTIES))


# --- The odds of a round


def playable(stack: Cards, rules: Rules) -> Cards:
    """The cards of a stack that its seat can play in a round."""
    if not must_pick(rules, len(stack)):
        return stack[:1]
    return tuple([card for card in stack if card not in PENALTIES])


def playable_cards(view: View) -> Cards:
    """What a seat can still play in the round: its top card, unless it has yet to pick."""
    if view.top is None:
        return ()
    may_pick = view.stack and view.top not in view.shown
    return playable(tuple(view.stack), view.rules) if may_pick else (view.top,)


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
    total = comb(len(pool), drawn)
    return wins / total, ties / total


def _draws_with_each(sizes: list[int], drawn: int) -> int:
    """The ways to draw from heaps of these sizes and miss none, by inclusion and exclusion."""
    return sum(
        (-1 if (len(sizes) - count) % 2 else 1) * comb(sum(heaps), drawn)
        for count in range(len(sizes) + 1)
        for heaps in combinations(sizes, count)
    )


# --- Rounds that a variant decides. Nothing can be assumed of it, so it is asked about each one.


def round_winners(deck: Deck, rules: Rules, stat: str, cards: tuple[str | None, ...]) -> Seats:
    """The best seats in a round, given each seat's card or `None`."""
    lookups, shown = lookups_for(deck), [card for card in cards if card]
    best = best_cards(contenders(lookups, shown, rules), lookups.ranks[stat])
    usual = tuple(map(cards.index, best))
    return winners_by_variant(deck, rules, usual, stat, cards) if len(shown) > 1 else usual


def draws(pool: Sequence[T], count: int, most: int) -> Iterator[Iterator[T]]:
    """Each way to draw so many from a pool, in order. Of more than `most`, a fixed sample."""
    if perm(len(pool), count) <= most:
        return map(iter, permutations(pool, count))
    rng = Random(0)
    return (iter(rng.sample(pool, count)) for _ in range(most))


def wins_and_losses(
    deck: Deck, rules: Rules, stat: str, playing: int, players: int, meetings: int
) -> dict[str, tuple[float, float]]:
    """How often each card wins outright and loses, when the first few seats play.

    The counts are scaled to one round for each other card of the deck.
    The rivals of a card are those that lie some steps after it in the deck, so that each card plays
    as often from each seat. Two cards all meet if `meetings` is as many as the deck has cards.
    """
    codes, empty = lookups_for(deck).codes, (None,) * (players - playing)
    wins, losses, rounds = Counter[str](), Counter[str](), 0
    for steps in draws(range(1, len(codes)), playing - 1, meetings):
        rounds += playing
        for cards in zip(codes, *[codes[step:] + codes[:step] for step in steps], strict=True):
            best = round_winners(deck, rules, stat, cards + empty)
            wins[cards[best[0]]] += len(best) == 1
            losses.update([card for seat, card in enumerate(cards) if seat not in best])
    others = len(codes) - 1
    return {code: (wins[code] * others / rounds, losses[code] * others / rounds) for code in codes}


def ranks_by(results: dict[str, tuple[float, float]]) -> dict[str, int]:
    """The further a card's wins exceed its losses, the higher its rank."""
    return {c: round(1e3 * (len(results) + won - lost)) for c, (won, lost) in results.items()}


# --- Guessing the unseen cards: as they lie now, and as they were dealt


def _filled(
    places: _Stacks, unseen: _Stacks, family_cards: Sequence[int] | None, rng: Random
) -> tuple[list[list[str]], list[str]]:
    """The stacks with an unseen card at each mark, and the cards left over to be set aside.

    `family_cards` says how many of those each stack must have, if that is known.
    """
    family, penalties = (shuffled(cards, rng) for cards in unseen)
    stacks = [list(stack) for stack in places]
    free = [(s, n) for s, stack in enumerate(places) for n, p in enumerate(stack) if p == ANY_CARD]
    for seat, depth in shuffled(free, rng):  # T2: a deal sets no penalty card aside
        if penalties and (family_cards is None or _buried(stacks[seat], family_cards[seat])):
            stacks[seat][depth] = penalties.pop()
    full = [[family.pop() if place in _MARKS else place for place in stack] for stack in stacks]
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
    view, unseen = known.view, _unseen(known._places, known.view)
    opened = _taken_back(known._places, [event for events, _ in moves for event in events])
    family_cards = [len(view.deck) // view.players] * view.players  # T1

    def draw(rng: Random) -> list[Answer]:
        # The opening does not tell which of a seat's penalty cards came up first.
        dealt = _taken_back(opened, shuffled(opening, rng))
        stacks, set_aside = _filled(dealt, unseen, family_cards, rng)
        slipped_in = _pull_out_penalty_cards(stacks, rng) if view.rules.penalty_cards else []
        pack = [card for cards in zip(*stacks, strict=True) for card in cards]
        return [pack + set_aside, *slipped_in]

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
