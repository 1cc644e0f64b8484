"""Counts, estimates and finds the deals that fit some clues. It knows no rule of Quartet.

Each card came from one *place*, such as a seat's first hand, and that place is its *origin*. A
*puzzle* says how many cards each place had, which origins each card may have, and some *clauses*
of the form "at least one of these cards came from one of these places". A *deal* gives each card
an origin, fills each place and fulfils each clause.

`Solver` settles the cards that have only one origin. If the deals of the rest can be counted
quickly, it counts them. Otherwise it estimates the chances, and searches for a deal.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from math import factorial, prod
from operator import add, mul, or_, sub, truediv
from random import Random
from typing import Final, NamedTuple, TypeAlias

from cardrules.core.dealing import below, shuffled
from cardrules.core.errors import CardRulesError
from cardrules.quartet.lookups import in_order

Places: TypeAlias = int  # a set with one bit for each place: 0b101 is the places 0 and 2
Origins: TypeAlias = dict[str, Places]  # the places that each card may have come from
Deal: TypeAlias = dict[str, int]  # each card's origin
Chances: TypeAlias = dict[int, float]  # for one card, the chance of each origin that it can have


class Contradiction(CardRulesError):
    """No deal fits the clues."""

    def __str__(self) -> str:
        cure = "give `after` the events and the view of every move of one game, in order"
        return f"no deal fits all that this knowledge was told: {cure}"


class Clause(NamedTuple):
    """At least one of these cards, which are of one family, came from one of these places."""

    cards: tuple[str, ...]
    places: Places

    def is_fulfilled(self, deal: Deal) -> bool:
        return any(self.places >> deal[card] & 1 for card in self.cards)

    def count_able(self, origins: Origins) -> int:
        return sum(origins[card] & self.places != 0 for card in self.cards)

    def implies(self, other: Clause) -> bool:
        return not self.places & ~other.places and set(self.cards) <= set(other.cards)


class Family(NamedTuple):
    """The origins that each card of a family may have, and the clauses that may yet fail."""

    origins: Origins
    clauses: tuple[Clause, ...] = ()

    def given(self, clauses: Sequence[Clause]) -> Family:
        """The family with more clauses, in its simplest form. It may raise `Contradiction`.

        Say that A1 or A2 came from place 0, and the new clause is that A1 came from 1 or 2. A
        clause about one card just narrows its origins. Then only A2 can fulfil the old clause, so
        A2 came from place 0, and no clause is left.
        """
        if not clauses:
            return self
        origins, clauses, narrowed = dict(self.origins), [*clauses, *self.clauses], True
        while narrowed:
            undecided, narrowed = [], False
            for cards, places in clauses:
                able, reached = [], 0
                for card in cards:
                    if not origins[card] & ~places:
                        break  # this card is sure to fulfil it
                    if origins[card] & places:
                        able.append(card)
                        reached |= origins[card] & places
                else:
                    if not able:
                        raise Contradiction
                    if len(able) == 1:
                        origins[able[0]], narrowed = reached, True
                    else:
                        undecided.append(Clause(tuple(able), reached))
            clauses = undecided
        # Without the clauses that others imply, their number stays bounded in a long game.
        distinct = sorted(set(clauses))
        kept = [c for c in distinct if not any(o is not c and o.implies(c) for o in distinct)]
        return Family(origins, tuple(kept))


class Puzzle(NamedTuple):
    families: Sequence[Family]
    room: Sequence[int]  # how many of their cards came from each place

    def as_one_family(self) -> Family:
        origins = {card: places for f in self.families for card, places in f.origins.items()}
        return Family(origins, tuple(clause for f in self.families for clause in f.clauses))


class Solver:
    """The answers to a puzzle. Wherever it finds that there is no deal, it raises `Contradiction`.

    They are exact if counting takes no more than `most_work`, in rough nanoseconds.
    """

    def __init__(self, puzzle: Puzzle, most_work: int) -> None:
        self._settled, self._rest = _settle(puzzle)
        self._count = _Count(self._rest)
        self.exact = self._count.takes_at_most(most_work)
        self._chances = {card: {place: 1.0} for card, place in self._settled.items()}

    def chances(self, card: str) -> Chances:
        if card not in self._chances:
            self._chances |= self._count.chances(card) if self.exact else _estimate(self._rest)
        return self._chances[card]

    def deal(self, rng: Random) -> Deal:
        """A random deal. All are equally likely if the solver is exact, and else nearly so."""
        if self.exact:
            return self._settled | self._count.draw(rng)
        return self._settled | _mixed(any_deal(self._rest, rng), self._rest, rng)


def _settle(puzzle: Puzzle) -> tuple[Deal, Puzzle]:
    """The cards with one origin, and the puzzle of the rest. A full place is no card's origin."""
    families, room = puzzle.families, list(puzzle.room)
    settled: Deal = {}
    while True:
        free = sum(1 << place for place, left in enumerate(room) if left)
        unsettled, before = [], len(settled)
        for family in families:
            crowded = [card for card, places in family.origins.items() if places & ~free]
            origins, clauses = family.given([Clause((card,), free) for card in crowded])
            for card, places in origins.items():
                if places.bit_count() == 1:
                    settled[card] = places.bit_length() - 1
                    room[settled[card]] -= 1
            if rest := {card: places for card, places in origins.items() if card not in settled}:
                unsettled.append(Family(rest, clauses))
        if min(room) < 0:
            raise Contradiction
        if len(settled) == before:
            return settled, Puzzle(unsettled, room)
        families = unsettled


# --- Counting the deals
#
# Families bear on each other only by the room that they take. So they are dealt one after another,
# with a *tally*: for each amount of room, the number of ways to deal so far that leave that much.
# The roomiest place is left out, since it gets whatever cards the others do not. With room for
# 1, 1 and 2 cards:
#
#     room left in places 0 and 1        1,1   0,1   1,0   0,0
#     nothing dealt                        1     0     0     0
#     after a card from any place          1     1     1     0
#     and then one from place 0 or 2       1     2     1     1
#
# A tally is one long integer with a field for each column, so that dealing a card to a place is
# one shift and one mask. An amount of room is known by the index of its field, from the right.
#
# For its chances or for a draw, one family is dealt card by card. That is a walk along *edges*,
# from one *point* to the next, and the tally of the other families tells what each end is worth.

_Tally: TypeAlias = int
_Unmet: TypeAlias = int  # one bit for each clause of a family that no card has fulfilled yet
_Steps: TypeAlias = dict[_Unmet, list[tuple[int, _Unmet]]]  # a card's origins, and what each leaves
_Point: TypeAlias = tuple[int, _Unmet, int]  # cards of a family dealt, clauses unmet, and room used
_Edge: TypeAlias = tuple[_Point, str, int, _Point]  # a card and its origin, between two points

_MOST_STEPS: Final = 4_000  # a family with more is not counted


@lru_cache(maxsize=64)  # a move changes few families
def _steps(origins: tuple[tuple[str, Places], ...], clauses: tuple[Clause, ...]) -> list[_Steps]:
    """For each card of a family in turn, the steps that can end with all its clauses fulfilled.

    The list is empty if there would be too many.
    """
    steps: list[_Steps] = []
    reached, size = [(1 << len(clauses)) - 1], 0
    for card, places in origins:
        size += len(reached) * places.bit_count()
        if size > _MOST_STEPS:
            return []
        about = [(1 << at, clause) for at, clause in enumerate(clauses) if card in clause.cards]
        meets = [(p, sum(bit for bit, c in about if c.places >> p & 1)) for p in in_order(places)]
        steps.append({unmet: [(p, unmet & ~met) for p, met in meets] for unmet in reached})
        reached = sorted({left for onward in steps[-1].values() for _, left in onward})
    can_end = {0}
    for at in reversed(range(len(steps))):
        kept = {unmet: [s for s in some if s[1] in can_end] for unmet, some in steps[at].items()}
        steps[at] = {unmet: onward for unmet, onward in kept.items() if onward}
        can_end = set(steps[at])
    return steps


class _Count:
    """The deals of a puzzle. Nothing is counted until it is needed."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._families, self._room = puzzle
        self._strides, self._fields = [0] * len(self._room), 1  # a card's worth of room, in fields
        for place in sorted(range(len(self._room)), key=self._room.__getitem__)[:-1]:
            self._strides[place] = self._fields
            self._fields *= self._room[place] + 1
        most_ways = factorial(sum(self._room)) // prod(map(factorial, self._room))
        self._width = most_ways.bit_length() // 8 + 1  # of a field, in bytes
        self._tallies: dict[int, _Tally] = {}  # by the families dealt, with a bit for each

    def takes_at_most(self, work: int) -> bool:
        """Whether the chances of all the cards take no more than this, in rough nanoseconds."""
        size, halvings = self._fields * self._width, max(len(self._families) - 1, 0).bit_length()
        if size > work // 100:
            return False
        for at, family in enumerate(self._families):
            if not self._steps(at):
                return False
            places, amounts = max(map(int.bit_count, family.origins.values())), 1
            for dealt, steps in enumerate(self._steps(at)):
                each = [step for onward in steps.values() for step in onward]
                work -= len(set(each)) * halvings * (size * 2 // 3 + 500)  # for `_dealt`
                work -= len(each) * min(amounts, self._fields) * 300  # for `_edges`
                amounts = amounts * (places + dealt) // (dealt + 1)  # of room that may be used
        return work >= 0

    def chances(self, card: str) -> dict[str, Chances]:
        """The chances of each card in this card's family.

        The deals that take an edge are the ways to get to it, times the ways to end after it.
        """
        at = next(at for at, family in enumerate(self._families) if card in family.origins)
        # The farthest come first, so that neighbouring families share most of their tallies.
        others = sorted(range(len(self._families)), key=lambda other: -(other ^ at).bit_length())
        start, edges, endings = self._edges(at, others[:-1], used=0)
        ways_to = defaultdict(int, {start: 1})
        deals: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for here, code, place, there in edges:
            if endings[there]:
                ways_to[there] += ways_to[here]
                deals[code][place] += ways_to[here] * endings[there]
        total = endings[start]
        return {code: {place: n / total for place, n in deals[code].items()} for code in deals}

    def draw(self, rng: Random) -> Deal:
        """A random deal, from the last family back. An edge is as likely as its ways to end."""
        deal, used = {}, 0
        for at in reversed(range(len(self._families))):
            point, edges, endings = self._edges(at, range(at), used)
            to_skip = rng.randrange(endings[point])
            for here, card, place, there in edges:
                if here == point and to_skip < endings[there]:
                    deal[card], point = place, there
                elif here == point:
                    to_skip -= endings[there]
            _, _, used = point
        return deal

    def _edges(
        self, at: int, others: Iterable[int], used: int
    ) -> tuple[_Point, list[_Edge], dict[_Point, int]]:
        """The first point of a family, its edges card by card, and the ways to end from each point.

        A way to end deals the rest of this family, and then fills the room left with the others.
        """
        (origins, clauses), room, width = self._families[at], self._room, self._width
        start = 0, (1 << len(clauses)) - 1, used
        edges: list[_Edge] = []
        points = [start]
        for card, steps in zip(origins, self._steps(at), strict=True):
            onward = [
                ((dealt, unmet, used), card, place, (dealt + 1, left, used + stride))
                for dealt, unmet, used in points
                for place, left in steps.get(unmet, ())
                if not (stride := self._strides[place]) or (used // stride + 1) % (room[place] + 1)
            ]
            edges += onward
            points = list({there for _, _, _, there in onward})

        fields = self._tally(others).to_bytes(self._fields * width, "little")
        endings: dict[_Point, int] = defaultdict(int)
        for point in points:
            offset = point[-1] * width
            endings[point] = int.from_bytes(fields[offset : offset + width], "little")
        for here, _, _, there in reversed(edges):
            endings[here] += endings[there]
        if not endings[start]:
            raise Contradiction
        return start, edges, endings

    def _tally(self, families: Iterable[int]) -> _Tally:
        """The tally of some families. Those on the way to it are kept."""
        tally, dealt = 1 << (8 * self._width * (self._fields - 1)), 0
        for at in families:
            dealt |= 1 << at
            if dealt not in self._tallies:
                self._tallies[dealt] = self._dealt(tally, at)
            tally = self._tallies[dealt]
        return tally

    def _dealt(self, tally: _Tally, at: int) -> _Tally:
        """The tally with one more family dealt. On the way, each set of unmet clauses has one."""
        tallies = dict.fromkeys(self._steps(at)[0], tally)
        for steps in self._steps(at):
            sources = defaultdict(set)
            for unmet, onward in steps.items():
                for step in onward:
                    sources[step].add(unmet)
            before, everything, tallies = tallies, reduce(add, tallies.values(), 0), {}
            for (place, left), some in sources.items():
                if 2 * len(some) > len(before):  # then it is quicker to subtract the others
                    source = reduce(sub, [before[u] for u in before.keys() - some], everything)
                else:
                    source = reduce(add, [before[unmet] for unmet in some])
                shift, mask = self._shifts[place]
                moved = source >> shift & mask if shift else source
                tallies[left] = tallies[left] + moved if left in tallies else moved
        return tallies.get(0, 0)

    @cached_property
    def _shifts(self) -> list[tuple[int, int]]:
        """For each place, the shift that takes a card's room, and a mask of where it may land."""
        shifts = []
        for room, stride in zip(self._room, self._strides, strict=True):
            run = stride * self._width
            repeats = self._fields // (stride * (room + 1)) if stride and room else 0
            mask = (b"\xff" * (run * room) + bytes(run)) * repeats
            shifts.append((8 * run, int.from_bytes(mask, "little")))
        return shifts

    def _steps(self, at: int) -> list[_Steps]:
        origins, clauses = self._families[at]
        return _steps(tuple(origins.items()), clauses)


# --- Estimating the chances, by belief propagation
#
# Each card has a weight in each place. Two corrections take turns: each clause boosts its cards'
# weights in its places, and each place is scaled so that it expects as many cards as it had.
# Say that A1 or A2 came from place 0, and that each has a chance of 1/4 without that clause:
#
#     with A1 from place 0, the clause is fulfilled for certain
#     with A1 from elsewhere, it is fulfilled only by A2, with a chance of 1/4
#     so A1's weight in place 0 gets a boost of 4, and its chance is 4 / (4 + 3)

_ROUNDS: Final = 16
_SLIGHT: Final = 0.02  # a clause that is less likely than this to fail is left out
_LEAST: Final = 1e-4  # keeps an estimate from 0 and 1, which mean certainty


def _estimate(puzzle: Puzzle) -> dict[str, Chances]:
    origins, clauses = puzzle.as_one_family()
    room = {place: cards for place, cards in enumerate(puzzle.room) if cards}
    if reduce(or_, origins.values()).bit_count() < len(room):
        raise Contradiction
    # A card's weights are a list, with a column for each place that has room.
    weights = {
        card: [float(cards) if places >> place & 1 else 0.0 for place, cards in room.items()]
        for card, places in origins.items()
    }
    columns = {
        places: [column for column, place in enumerate(room) if places >> place & 1]
        for places in {clause.places for clause in clauses}
    }

    def failures(clause: Clause, boosts: list[float]) -> list[float]:
        """For each card, the chance that it would not fulfil a clause, were it not boosted."""
        chances = []
        for card, boost in zip(clause.cards, boosts, strict=True):
            inside = sum(map(weights[card].__getitem__, columns[clause.places]))
            outside = max(sum(weights[card]) - inside, 0)
            chances.append(max(outside / (outside + inside / boost), _LEAST))
        return chances

    unboosted = [(clause, [1.0] * len(clause.cards)) for clause in clauses]
    at_risk = [pair for pair in unboosted if prod(failures(*pair)) > _SLIGHT]
    for _ in range(_ROUNDS):
        for clause, boosts in at_risk:
            fails = failures(clause, boosts)
            for at, card in enumerate(clause.cards):
                boost = 1 / max(1 - prod(fails) / fails[at], _LEAST)
                for column in columns[clause.places]:
                    weights[card][column] *= boost / boosts[at]
                boosts[at] = boost
        chances = {card: shares(row) for card, row in weights.items()}
        expected = map(sum, zip(*chances.values(), strict=True))
        scales = list(map(truediv, room.values(), expected))
        weights = {card: list(map(mul, row, scales)) for card, row in chances.items()}

    return {
        card: {
            place: share * (1 - _LEAST) + _LEAST / places.bit_count()
            for place, share in zip(room, shares(weights[card]), strict=True)
            if places >> place & 1
        }
        for card, places in origins.items()
    }


def shares(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


# --- Searching for one deal
#
# Without the clauses this is a matching of cards to places, which is quick. Where the matching
# breaks a clause, the search chooses a card that must fulfil it, and matches again:
#
#     "A1 or A2 from place 0" is broken: choose A1
#     "B1 or B2 from place 0" is broken: but place 0 is full, whichever is chosen
#     so go back, and choose A2
#
# An unlucky early choice can cost a very long time. So the search begins again after some dead
# ends, and then turns first to the clauses that have failed most.

_FIRST_DEAD_ENDS: Final = 50  # each new beginning is allowed more, so that the search must end
_SWAPS_PER_CARD: Final = 40


def any_deal(puzzle: Puzzle, rng: Random) -> Deal:
    """The first deal that is found. If there is none, it raises `Contradiction`."""
    origins, clauses = puzzle.as_one_family()
    slots = shuffled([place for place, cards in enumerate(puzzle.room) for _ in range(cards)], rng)
    deal, patience = dict(zip(origins, slots, strict=True)), _FIRST_DEAD_ENDS
    failures: Counter[Clause | None] = Counter()
    # A choice is a clause, the places allowed before it, and the card that is to fulfil it.
    choices: list[tuple[Clause | None, Origins, Origins]] = [(None, origins, {})]
    while choices:
        clause, before, chosen = choices.pop()
        allowed = before | chosen
        if not all(allowed[c] >> deal[c] & 1 or _move(c, deal, allowed, rng) for c in allowed):
            failures[clause] += 1
            if choices and failures.total() > patience:
                choices, patience = [(None, origins, {})], patience * 5 // 4 + _FIRST_DEAD_ENDS
        elif broken := [clause for clause in clauses if not clause.is_fulfilled(deal)]:
            clause = min(broken, key=lambda c: c.count_able(allowed) / (1 + failures[c]))
            for card in shuffled(clause.cards, rng):
                choices.append((clause, allowed, {card: allowed[card] & clause.places}))
        else:
            return deal
    raise Contradiction


def _move(card: str, deal: Deal, allowed: Origins, rng: Random) -> bool:
    """Try to move a card to an allowed place, by a chain of cards that each push the next."""
    cards_in = defaultdict(list)
    for other, place in deal.items():
        cards_in[place].append(other)
    vacant, pushed_by, seen, queue = deal[card], {}, 0, [card]
    for pusher in queue:
        new = allowed[pusher] & ~seen
        seen |= new
        for other in shuffled([other for place in in_order(new) for other in cards_in[place]], rng):
            pushed_by[other] = pusher
            # The last card takes the vacant place, if it may or if it is misplaced anyway.
            if allowed[other] >> vacant & 1 or not allowed[other] >> deal[other] & 1:
                while other != card:
                    deal[other], vacant, other = vacant, deal[other], pushed_by[other]
                deal[card] = vacant
                return True
            queue.append(other)
    return False


def _mixed(deal: Deal, puzzle: Puzzle, rng: Random) -> Deal:
    """Swap random pairs of cards where the puzzle allows it, to wear off the search's bias."""
    (origins, clauses), cards = puzzle.as_one_family(), list(deal)
    about = defaultdict(list)
    for clause in clauses:
        for card in clause.cards:
            about[card].append(clause)
    for _ in range(_SWAPS_PER_CARD * len(cards)):
        one, other = cards[below(len(cards), rng)], cards[below(len(cards), rng)]
        here, there = deal[one], deal[other]
        if here != there and origins[one] >> there & origins[other] >> here & 1:
            deal[one], deal[other] = there, here
            at_stake = [clause for clause in about[one] if clause.places >> here & 1]
            at_stake += [clause for clause in about[other] if clause.places >> there & 1]
            if not all(clause.is_fulfilled(deal) for clause in at_stake):
                deal[one], deal[other] = here, there
    return deal
