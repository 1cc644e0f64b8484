"""What one seat, or a spectator, knows about a game of Quartet.

Each clue is about a card's *origin*: the *place* where it lay when the knowledge began, which is a
seat's hand or one position in the stock. An origin never changes, so a clue stays true however the
cards move afterwards. A card is *shown* once everyone has seen it go to a seat. Until then it is
*hidden*: it is with the seat that was dealt its place or drew it, or else still in the stock.

With three seats, the places 0 to 2 are the hands, and 3 is the top of the stock. Seat 0 asks
seat 1 for A1, misses and draws:

    seat 0 holds some of A       A1, A2, A3 or A4 came from place 0
    seats 0 and 1 lack A1        A1 came from neither place 0 nor place 1
    seat 0 draws                 from now on, its hidden cards came from place 0 or 3

`Clues` turns events into such clauses, and `solver.py` works out which deals fit them.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import zip_longest
from random import Random
from typing import Final, NamedTuple, TypeAlias, final

import attrs

from cardrules import quartet
from cardrules.core.checks import listing, quote
from cardrules.core.dealing import Answer, shuffled
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError
from cardrules.core.game import is_stop, stopped_view
from cardrules.core.protocols import Event, TurnPassed
from cardrules.quartet import Asked, Drew, Gave, Laid, LuckyDraw, Rules, View
from cardrules.quartet.lookups import in_order
from cardrules.quartet.solver import Clause, Contradiction, Family, Places, Puzzle, Solver, any_deal

ANYWHERE: Final[Places] = -1  # a clause with these places is always true
NOWHERE: Final[Places] = 0  # and one with these is never true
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
        events = tuple(events)
        if is_stop(view.outcome):  # knowledge is of a state, which knows of no stop
            passed = (event.seat for event in events if isinstance(event, TurnPassed))
            view = attrs.evolve(view, outcome=None, to_move=next(passed, self.view.to_move))
        with suppress(Contradiction, LookupError):  # the latter, for an unknown seat or card
            return QuartetKnowledge(view, _follow(self._clues, self.view, events, view))
        raise CardRulesError(
            f"the move {quote(events)} does not follow from what was known: give `after` each "
            f"move once and in order, with all its events and the same seat's view after it"
        )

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
        if code not in deck or not isinstance(code, str):
            codes = listing((card.code for card in deck), 8)
            raise CardRulesError(
                f"the deck has no family card with the code {quote(code)}: give one of {codes}"
            )
        if deck[code].family not in self.view.families:
            return (0.0,) * self.view.players
        return tuple(self._clues.odds(code, self._solver))

    def sample(self, rng: Random) -> quartet.State:
        """A random state that fits all that the seat has seen.

        If the knowledge is `exact`, every deal that fits is as likely as any other.
        """
        view, clues, origins = self.view, self._clues, self._solver.deal(rng)
        piles: list[list[str]] = [[] for _ in range(view.players + 1)]
        for key in view.families:
            for code in view.deck.families[key]:
                piles[clues.shown.get(code, clues.owner(origins[code]))].append(code)
        return quartet.start(
            view.deck,
            piles[:-1],
            stock=shuffled(piles[-1], rng),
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
            clues = self._clues
            for seat, hand in enumerate(state.hands):
                for card in hand:
                    clues = clues.given(state.deck[card].family, [clues.holds_one(seat, [card])])
            any_deal(clues.puzzle(self.view), Random(0))
        except Contradiction:
            return False
        return True

    @cached_property
    def _solver(self) -> Solver:
        puzzle, view = self._clues.puzzle(self.view), self.view
        promised = len(view.deck) <= 32 and len(puzzle.room) == view.players <= 8  # see `exact`
        return Solver(puzzle, _MOST_WORK * (30 if promised else 1))


def begin(view: quartet.View) -> QuartetKnowledge:
    """What a view tells by itself, at the deal or at any later point of a game."""
    return QuartetKnowledge(view, Clues.at(view))


def family_key(deck: Deck, named: str) -> str:
    """The family that an ask is in, whether it names a card or the family itself."""
    return named if named in deck.families else deck[named].family


def cards_named(deck: Deck, named: str) -> tuple[str, ...]:
    """The cards that would answer an ask."""
    return deck.families.get(named, (named,))


# --- What the table has given away


class Clues(NamedTuple):
    """All that the events have told. It is public, and so the same for every seat."""

    deck: Deck
    rules: Rules
    families: dict[str, Family]  # those that were in play when the knowledge began
    shown: dict[str, int]  # the seat that each shown card went to last
    room: tuple[int, ...]  # how many cards each place had
    owners: tuple[int, ...]  # the seat of each place, apart from those left in the stock
    hands: tuple[Places, ...]  # the places of each seat

    @classmethod
    def at(cls, view: View) -> Clues:
        """No clues yet."""
        room, seats = (*view.hand_sizes, *[1] * view.stock_size), tuple(range(view.players))
        filled = sum(1 << place for place, cards in enumerate(room) if cards)
        families = {k: Family(dict.fromkeys(view.deck.families[k], filled)) for k in view.families}
        return cls(view.deck, view.rules, families, {}, room, seats, tuple(1 << s for s in seats))

    def __hash__(self) -> int:
        return hash(tuple((*f.origins.values(), f.clauses) for f in self.families.values()))

    # What a fact about the hands as they are now says about origins:

    def holds_one(self, seat: int, cards: Sequence[str]) -> Clause:
        """The seat holds at least one of some cards of a family."""
        if seat in map(self.shown.get, cards):
            return Clause(tuple(cards), ANYWHERE)
        return self._hidden_one(cards, self.hands[seat])

    def lacks_one(self, seat: int, cards: Sequence[str]) -> Clause:
        """The seat lacks at least one of them."""
        if any(self.shown.get(card, seat) != seat for card in cards):
            return Clause(tuple(cards), ANYWHERE)
        return self._hidden_one(cards, ~self.hands[seat])

    def _hidden_one(self, cards: Sequence[str], places: Places) -> Clause:
        hidden = tuple([card for card in cards if card not in self.shown])
        return Clause(hidden, places) if hidden else Clause(tuple(cards), NOWHERE)

    def holds_just(self, seat: int, cards: Sequence[str], held: Collection[str]) -> list[Clause]:
        """Of some cards of a family, the seat has those in `held` and no others."""
        return [(self.holds_one if c in held else self.lacks_one)(seat, [c]) for c in cards]

    def own_hand(self, view: View, key: str) -> list[Clause]:
        """What a seat sees of a family in its own hand."""
        cards = self.deck.families[key]
        return [] if view.seat is None else self.holds_just(view.seat, cards, view.hand)

    def asker_holds(self, ask: Asked) -> list[Clause]:
        """Q4: the asker holds a card of the family."""
        family = self.deck.families[family_key(self.deck, ask.card)]
        return [] if self.rules.any_family else [self.holds_one(ask.seat, family)]

    def asker_lacks(self, ask: Asked) -> list[Clause]:
        """Q4: the asker lacks the card."""
        may_hold_it = self.rules.bluff or self.rules.ask == "family"
        return [] if may_hold_it else [self.lacks_one(ask.seat, [ask.card])]

    def answer(self, ask: Asked, given: Sequence[str]) -> list[Clause]:
        """Q5: the target hands over all that it has of what was asked for."""
        return self.holds_just(ask.target, cards_named(self.deck, ask.card), given)

    def luck(self, ask: Asked, lucky: str | None) -> list[Clause]:
        """Under `lucky_draw` the stock's top card is shown, or else it was not asked for."""
        top = 1 << len(self.owners)
        if lucky:
            return [Clause((lucky,), top)]
        return [Clause((card,), ~top) for card in cards_named(self.deck, ask.card)]

    # Adding to the clues:

    def given(self, key: str, clauses: Sequence[Clause]) -> Clues:
        return self._replace(families=self.families | {key: self.families[key].given(clauses)})

    def showing(self, cards: Iterable[str], seat: int) -> Clues:
        return self._replace(shown=self.shown | dict.fromkeys(cards, seat))

    def after_draws(self, seats: Sequence[int]) -> Clues:
        hands = list(self.hands)
        for place, seat in enumerate(seats, len(self.owners)):
            hands[seat] |= 1 << place
        return self._replace(owners=(*self.owners, *seats), hands=tuple(hands))

    # What follows from them:

    def puzzle(self, view: View) -> Puzzle:
        """Which card came from which place, as far as a view's seat can tell."""
        families = dict(self.families)
        for key in view.families:
            cards = self.deck.families[key]
            clauses = self.own_hand(view, key)
            for seat, size in enumerate(view.hand_sizes):
                if size >= len(cards):  # Q6: no hand holds a whole family
                    clauses.append(self.lacks_one(seat, cards))
            families[key] = families[key].given(clauses)
        # Fewer places are quicker to count. The rest of the stock is one, since nothing tells its
        # cards apart. So are the seat's own places, since their order bears on no other hand.
        room = [*self.room[: len(self.owners)], *filter(None, [view.stock_size])]
        if view.seat is not None and (own := self.hands[view.seat]) != 1 << view.seat:
            families = {key: _as_if_dealt(families[key], view.seat, own) for key in families}
            for place in in_order(own)[1:]:
                room[view.seat], room[place] = room[view.seat] + 1, 0
        return Puzzle(list(families.values()), room)

    def owner(self, place: int) -> int:
        """The seat of a place. The stock counts as one past the last seat."""
        return self.owners[place] if place < len(self.owners) else len(self.hands)

    def odds(self, card: str, solver: Solver) -> list[float]:
        """For each seat, the chance that it holds a card that is in play."""
        if card in self.shown:
            return [float(seat == self.shown[card]) for seat in range(len(self.hands))]
        odds = [0.0] * (len(self.hands) + 1)
        for place, chance in solver.chances(card).items():
            odds[self.owner(place)] += chance
        if odds.count(0) == len(self.hands):  # the sum over one seat's places may be rounded
            odds = [float(chance > 0) for chance in odds]
        return odds[:-1]


def _as_if_dealt(family: Family, seat: int, own: Places) -> Family:
    """The family, as if the seat had been dealt each card that came from its own places."""
    mine = {card: 1 << seat for card, places in family.origins.items() if not places & ~own}
    clauses = [clause for clause in family.clauses if mine.keys().isdisjoint(clause.cards)]
    return Family(family.origins | mine, tuple(clauses))


# --- Following a move


def _follow(clues: Clues, before: View, events: Sequence[Event], view: View) -> Clues:
    """The clues one move later. A move that cannot have happened raises `Contradiction`."""
    asks, families = [event for event in events if isinstance(event, Asked)], view.deck.families
    if len(asks) != 1:
        raise Contradiction
    [ask], lucky = asks, None
    key, wanted = family_key(view.deck, ask.card), cards_named(view.deck, ask.card)
    handed = next((event.cards for event in events if isinstance(event, Gave)), wanted)
    given = [card for card in wanted if ask.hit and card in handed]
    if not _leads_to(view, before, ask, len(given), events):
        raise Contradiction

    told = [*clues.asker_lacks(ask), *clues.asker_holds(ask), *clues.answer(ask, given)]
    if ask.hit:  # Q6: had the target held the whole family, it would have laid it
        told.append(clues.lacks_one(ask.target, families[key]))
    elif view.rules.lucky_draw and before.stock_size:
        lucky = next((card for card in wanted if LuckyDraw(ask.seat, card) in events), None)
        told += clues.luck(ask, lucky)
    after = clues.given(key, told).showing([lucky] if lucky else given, ask.seat)
    for event in events:
        if isinstance(event, Drew):
            after = after.after_draws([event.seat])
        elif isinstance(event, Laid):
            cards = families[event.family]
            clauses = after.holds_just(event.seat, cards, cards)
            if not ask.hit and not lucky:  # so a card that nobody saw completed the family
                clauses.append(clues.lacks_one(event.seat, cards))
            after = after.given(event.family, clauses).showing(cards, event.seat)

    # These only check that the clues fit the seat's own hand, before the move and after it.
    clues.families[key].given(told + clues.own_hand(before, key))
    for card in set(view.hand).symmetric_difference(before.hand):
        if (key := view.deck[card].family) in view.families:
            after.families[key].given(after.own_hand(view, key))
        if card not in view.hand and card not in after.shown:
            raise Contradiction
    return after


def _leads_to(view: View, before: View, ask: Asked, given: int, events: Sequence[Event]) -> bool:
    """Whether a move, in which so many cards were given, leads from the view before to this one."""
    sizes, stock, mover = list(before.hand_sizes), before.stock_size, before.to_move
    quartets, in_play = list(map(set, before.quartets)), set(before.families)
    sizes[ask.seat] += given
    sizes[ask.target] -= given
    for event in events:
        if isinstance(event, Drew):
            sizes[event.seat] += 1
            stock -= 1
        elif isinstance(event, Laid):
            sizes[event.seat] -= len(view.deck.families[event.family])
            quartets[event.seat].add(event.family)
            in_play.remove(event.family)
        elif isinstance(event, TurnPassed):
            mover = event.seat
    return (
        ask.seat == before.to_move != ask.target
        and (view.seat, view.deck, view.rules) == (before.seat, before.deck, before.rules)
        and (view.hand_sizes, view.stock_size, set(view.families)) == (tuple(sizes), stock, in_play)
        and list(map(set, view.quartets)) == quartets
        and (view.to_move == mover or view.outcome is not None)
    )


# --- Shuffled packs that fit all that one seat has seen, for OpenSpiel

_Seen: TypeAlias = Sequence[tuple[Sequence[Event], View]]  # after the deal, and after each move


def redeal(seen: _Seen) -> Callable[[Random], list[Answer]]:
    """A function that draws answers for `deal_with`. Some may misorder the first refills."""
    first, seat = seen[0][1], seen[0][1].seat
    assert seat is not None
    known = begin(first)
    for events, view in seen[1:]:
        known = known.after(events, view)
    clues, arrivals = known._clues, _arrivals(seen, seat)

    def draw(rng: Random) -> list[Answer]:
        cards: list[list[str]] = [[] for _ in clues.room]
        for code, place in shuffled(known._solver.deal(rng).items(), rng):
            cards[place].append(code)
        cards[seat].sort(key=arrivals.__getitem__)  # the puzzle has its own draws as dealt
        for place in reversed(in_order(clues.hands[seat])[1:]):
            cards[place].append(cards[seat].pop())
        stock = [code for drawn in cards[first.players :] for code in drawn]
        return [_pack(first, cards[: first.players], stock, rng)]

    return draw


def _arrivals(seen: _Seen, seat: int) -> dict[str, int]:
    """How many cards the seat had drawn when it was first seen to have each card."""
    arrivals, drawn = dict.fromkeys(seen[0][1].hand, 0), 0
    for events, view in seen[1:]:
        for event in events:
            if isinstance(event, Drew) and event.seat == seat:
                drawn += 1
            elif isinstance(event, Laid) and event.seat == seat:
                arrivals = dict.fromkeys(view.deck.families[event.family], drawn) | arrivals
        arrivals = dict.fromkeys(view.hand, drawn) | arrivals
    return arrivals


def _pack(first: View, hands: list[list[str]], stock: list[str], rng: Random) -> list[str]:
    """An order of the cards after which the first move finds these hands and this stock."""
    dealt, refills = [], []
    for hand, keys in zip(hands, first.quartets, strict=True):
        cards = [code for key in shuffled(keys, rng) for code in first.deck.families[key]] + hand
        size = first.rules.hand_size or len(cards)
        dealt.append(shuffled(cards[:size], rng))
        refills += shuffled(cards[size:], rng)  # if it was dealt nothing but quartets
    return [code for cards in zip_longest(*dealt) for code in cards if code] + refills + stock
