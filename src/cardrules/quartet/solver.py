"""Counts, estimates and finds the deals that fit some clues. It knows no rule of Quartet.

Each card came from one *place*, such as a seat's first hand, and that place is its *origin*. A
*puzzle* says how many cards each place had, which origins each card may have, and some *clauses*
of the form "at least one of these cards came from one of these places". A *deal* gives each card
an origin, fills each place and fulfils each clause.

`Solver` settles the cards that have only one origin. If the deals of the rest can be counted
quickly, it counts them. Otherwise it estimates the chances, and searches for a deal.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from itertools import accumulate
from math import factorial, prod
from operator import add, mul, or_, sub, truediv
from random import Random
from typing import Final, NamedTuple, TypeAlias

from cardrules.core.dealing import below, shuffled
from cardrules.core.errors import CardRulesError

Places: TypeAlias = int  # a set with one bit for each place: 0b101 is the places 0 and 2
Deal: TypeAlias = dict[str, int]  # each card's origin
Chances: TypeAlias = dict[int, float]  # for one card, the chance of each origin that it can have


class Contradiction(CardRulesError):
    """No deal fits the clues."""

    def __init__(self, message: str = "") -> None:
        cure = "give `after` the events and the view of every move of one game, in order"
        super().__init__(message or f"no deal fits all that this knowledge was told: {cure}")


class Clause(NamedTuple):
    """At least one of these cards, which are of one family, came from one of these places."""

    cards: tuple[str, ...]
    places: Places

    def is_fulfilled(self, deal: Deal) -> bool:
        return any(self.places >> deal[card] & 1 for card in self.cards)

    def implies(self, other: Clause) -> bool:
        return not self.places & ~other.places and set(self.cards) <= set(other.cards)


class Family(NamedTuple):
    """The origins that each card of a family may have, and the clauses that may yet fail."""

    origins: dict[str, Places]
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


def members(places: Places) -> list[int]:
    """The places in a set, ascending."""
    return [place for place in range(places.bit_length()) if places >> place & 1]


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

_Tally: TypeAlias = int
_Unmet: TypeAlias = int  # one bit for each clause of a family that no card has fulfilled yet
_Steps: TypeAlias = dict[_Unmet, list[tuple[int, _Unmet]]]  # a card's origins, and what each leaves
_Point: TypeAlias = tuple[_Unmet, int]  # in dealing a family: the unmet clauses and the room used
_Paths: TypeAlias = dict[_Point, list[tuple[int, _Point, int]]]  # origin, next point, ways to end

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
        meets = [(p, sum(bit for bit, c in about if c.places >> p & 1)) for p in members(places)]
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
        self._tallies: dict[range, _Tally] = {}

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
                work -= len(each) * min(amounts, self._fields) * 300  # for `_paths`
                amounts = amounts * (places + dealt) // (dealt + 1)  # of room that may be used
        return work >= 0

    def chances(self, card: str) -> dict[str, Chances]:
        """The chances of each card in this card's family.

        The deals that take a step are the ways to get to it, times the ways to end after it.
        """
        at = next(at for at, family in enumerate(self._families) if card in family.origins)
        paths, chances = self._paths(at, self._all_but(at), 0), {}
        ways_to = dict.fromkeys(paths[0], 1)
        for code, onward in zip(self._families[at].origins, paths, strict=True):
            deals: dict[int, int] = defaultdict(int)
            reached, ways_to = ways_to, defaultdict(int)
            for here, ways in reached.items():
                for place, there, endings in onward[here]:
                    deals[place] += ways * endings
                    ways_to[there] += ways
            total = sum(deals.values())
            chances[code] = {place: count / total for place, count in deals.items()}
        return chances

    def draw(self, rng: Random) -> Deal:
        """A random deal, from the last family back. A step is as likely as its ways to end."""
        deal, used = {}, 0
        for at in reversed(range(len(self._families))):
            paths = self._paths(at, self._tallies_before[at], used)
            [here] = paths[0]
            for card, onward in zip(self._families[at].origins, paths, strict=True):
                total = sum(endings for _, _, endings in onward[here])
                shares = [endings / total for _, _, endings in onward[here]]
                [(deal[card], here, _)] = rng.choices(onward[here], shares)
            _, used = here
        return deal

    def _paths(self, at: int, others: _Tally, used: int) -> list[_Paths]:
        """For each card of a family, the steps after which the others can fill the room left."""
        room, strides, width = self._room, self._strides, self._width
        points, forward = {(unmet, used) for unmet in self._steps(at)[0]}, []
        for steps in self._steps(at):
            onward = {
                (unmet, used): [
                    (place, (left, used + stride))
                    for place, left in steps[unmet]
                    if not (stride := strides[place]) or (used // stride + 1) % (room[place] + 1)
                ]
                for unmet, used in points
            }
            forward.append(onward)
            points = {there for some in onward.values() for _, there in some}

        fields = others.to_bytes(self._fields * width, "little")
        endings = {
            (unmet, used): int.from_bytes(fields[used * width : (used + 1) * width], "little")
            for unmet, used in points
        }
        paths: list[_Paths] = []
        for onward in reversed(forward):
            paths.insert(0, {})
            for here, some in onward.items():
                paths[0][here] = [(p, there, n) for p, there in some if (n := endings[there])]
            endings = {here: sum([n for _, _, n in some]) for here, some in paths[0].items()}
        if not any(endings.values()):
            raise Contradiction
        return paths

    def _all_but(self, at: int) -> _Tally:
        """The tally of every family but one. By halving, the families share most of the work."""
        tally, families = self._nothing_dealt(), range(len(self._families))
        while len(families) > 1:
            first, second = families[: len(families) // 2], families[len(families) // 2 :]
            families, others = (first, second) if at in first else (second, first)
            if families not in self._tallies:
                self._tallies[families] = reduce(self._dealt, others, tally)
            tally = self._tallies[families]
        return tally

    @cached_property
    def _tallies_before(self) -> list[_Tally]:
        """For each family, the tally of those before it."""
        earlier = range(len(self._families) - 1)
        return list(accumulate(earlier, self._dealt, initial=self._nothing_dealt()))

    def _nothing_dealt(self) -> _Tally:
        return 1 << (8 * self._width * (self._fields - 1))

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
        shares = {card: _shares(row) for card, row in weights.items()}
        expected = map(sum, zip(*shares.values(), strict=True))
        scales = list(map(truediv, room.values(), expected))
        weights = {card: list(map(mul, row, scales)) for card, row in shares.items()}

    return {
        card: {
            place: share * (1 - _LEAST) + _LEAST / places.bit_count()
            for place, share in zip(room, _shares(weights[card]), strict=True)
            if places >> place & 1
        }
        for card, places in origins.items()
    }


def _shares(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


# --- Searching for one deal
#
# Without the clauses this is a matching of cards to places, which is quick. Where the matching
# breaks a clause, the search chooses a card that must fulfil it, and matches again:
#
#     "A1 or A2 from place 0" is broken: choose A1
#     "B1 or B2 from place 1" is broken: choose B2
#     "C1 or C2 from place 0" is broken: but place 0 is full, whichever is chosen
#     the culprits are A1, C1 and C2: so go back past B2, which had no part in it, and choose A2

_FIRST_DEAD_ENDS: Final = 100  # then the search begins again, and allows a quarter more
_SWAPS_PER_CARD: Final = 40


class _Choice(NamedTuple):
    """Which card is to fulfil a clause."""

    clause: Clause
    allowed: dict[str, Places]  # for each card, before this choice
    candidates: list[str]  # the last is being tried
    culprits: set[str]  # the cards that made earlier candidates fail


def any_deal(puzzle: Puzzle, rng: Random) -> Deal:
    """The first deal that is found. If there is none, it raises `Contradiction`."""
    origins, clauses = puzzle.as_one_family()
    failures, dead_ends = dict.fromkeys(clauses, 0), _FIRST_DEAD_ENDS
    while (deal := _search(origins, puzzle.room, failures, dead_ends, rng)) is None:
        dead_ends += dead_ends // 4
    return deal


def _search(
    allowed: dict[str, Places],
    room: Sequence[int],
    failures: dict[Clause, int],
    dead_ends: int,
    rng: Random,
) -> Deal | None:
    """A deal, or `None` after so many dead ends. The clauses that have failed most come first."""
    slots = shuffled([place for place, cards in enumerate(room) for _ in range(cards)], rng)
    deal = dict(zip(allowed, slots, strict=True))
    clauses = sorted(shuffled(failures, rng), key=lambda c: (-failures[c], len(c.cards)))
    choices: list[_Choice] = []
    while dead_ends:
        if culprits := _match(deal, allowed, rng):
            _go_back(choices, culprits, failures)
            dead_ends -= 1
        elif broken := next((clause for clause in clauses if not clause.is_fulfilled(deal)), None):
            able = [card for card in broken.cards if allowed[card] & broken.places]
            unable = set(broken.cards).difference(able)
            choices.append(_Choice(broken, allowed, shuffled(able or broken.cards, rng), unable))
        else:
            return deal
        clause, before, (*_, card), _ = choices[-1]
        allowed = before | {card: before[card] & clause.places}
    return None


def _go_back(choices: list[_Choice], culprits: set[str], failures: dict[Clause, int]) -> None:
    """Go on to the next candidate of the latest choice that had a part in a dead end."""
    while choices:
        choice = choices[-1]
        if choice.candidates[-1] in culprits:
            choice.candidates.pop()
            choice.culprits.update(culprits)
            if choice.candidates:
                return
            failures[choice.clause] += 1
            culprits = choice.culprits
        choices.pop()
    raise Contradiction


def _match(deal: Deal, allowed: dict[str, Places], rng: Random) -> set[str]:
    """Move each card to a place allowed to it, or else return cards that cannot all have one."""
    for card, places in allowed.items():
        if not places >> deal[card] & 1 and (culprits := _move(card, deal, allowed, rng)):
            return culprits
    return set()


def _move(card: str, deal: Deal, allowed: dict[str, Places], rng: Random) -> set[str]:
    """Move a card to a place that is allowed to it, by a chain of cards that each push the next.

    If there is no such chain, return the cards that were tried: they are too many for their places.
    """
    cards_in = defaultdict(list)
    for other, place in deal.items():
        cards_in[place].append(other)
    vacant, pushed_by, seen, queue = deal[card], {}, 0, [card]
    for pusher in queue:
        new = allowed[pusher] & ~seen
        seen |= new
        for other in shuffled([other for place in members(new) for other in cards_in[place]], rng):
            pushed_by[other] = pusher
            # The last card takes the vacant place, if it may or if it is misplaced anyway.
            if allowed[other] >> vacant & 1 or not allowed[other] >> deal[other] & 1:
                while other != card:
                    deal[other], vacant, other = vacant, deal[other], pushed_by[other]
                deal[card] = vacant
                return set()
            queue.append(other)
    return set(queue)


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
