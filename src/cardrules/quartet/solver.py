"""The question that a seat's clues leave open: which card came from which place?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from math import factorial, prod
from operator import add, mul, or_, sub, truediv
from random import Random
from typing import Final, NamedTuple, TypeAlias

from cardrules.core.dealing import below, shuffled
from cardrules.core.errors import CardRulesError
from cardrules.quartet import Asked, Drew, Gave, Laid, LuckyDraw, Rules, View

# --- What is known about one family. Every clue is about a card's *origin*: the place where it
# lay when the knowledge began. A *place* is a seat's first hand, or one position in the stock. An
# origin never changes, so a clue stays true however the cards move afterwards. A card that nobody
# has seen move is *hidden*: it is with the seat that was dealt its place or drew it, or else it
# is still in the stock.

Places: TypeAlias = int  # one bit for each place


class Contradiction(CardRulesError):
    """No deal fits the clues."""

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or "no deal fits all that this knowledge was told: "
            "give `after` the events and the view of every move of one game, in order"
        )


class Clause(NamedTuple):
    """At least one of these cards, counted within their family, came from one of these places."""

    cards: tuple[int, ...]
    places: Places


class Family(NamedTuple):
    """The clues about a family. A method that adds one raises `Contradiction` if it cannot be."""

    codes: tuple[str, ...]
    origins: tuple[Places, ...]  # for each card, the places that it may have come from
    holders: tuple[int | None, ...]  # the seat last seen to have it, or `None` while it is hidden
    clauses: tuple[Clause, ...] = ()

    def hidden(self) -> tuple[int, ...]:
        return tuple([card for card, holder in enumerate(self.holders) if holder is None])

    def held(self, card: int, seat: int, hand: Places) -> Family:
        """The seat, whose hidden cards came from the places in `hand`, holds the card."""
        if self.holders[card] not in (None, seat):
            raise Contradiction
        return self if self.holders[card] == seat else self.given(Clause((card,), hand))

    def lacked(self, card: int, seat: int, hand: Places) -> Family:
        """The seat does not hold the card."""
        if self.holders[card] == seat:
            raise Contradiction
        return self.given(Clause((card,), ~hand)) if self.holders[card] is None else self

    def partly_held(self, seat: int, hand: Places) -> Family:
        """The seat holds some card of the family."""
        return self if seat in self.holders else self.given(Clause(self.hidden(), hand))

    def incomplete(self, hands: Iterable[tuple[int, Places]]) -> Family:
        """None of these seats holds the whole family."""
        seen, hidden = set(self.holders) - {None}, self.hidden()
        return self.given(*[Clause(hidden, ~hand) for seat, hand in hands if seen <= {seat}])

    def shown(self, cards: Iterable[int], seat: int) -> Family:
        """Everyone sees that the seat has these cards now."""
        holders = list(self.holders)
        for card in cards:
            holders[card] = seat
        return Family(self.codes, self.origins, tuple(holders), self.clauses)

    def given(self, *clauses: Clause) -> Family:
        return self.narrowed(self.origins, clauses) if clauses else self

    def narrowed(self, origins: Sequence[Places], clauses: Sequence[Clause] = ()) -> Family:
        """The family with fewer origins or more clauses, and with no clause that says nothing."""
        origins, clauses = list(origins), [*self.clauses, *clauses]
        while True:
            clauses = _undecided(origins, clauses)
            forced = [clause for clause in clauses if len(clause.cards) == 1]
            if not forced:
                return Family(self.codes, tuple(origins), self.holders, _strongest(clauses))
            for (card,), places in forced:
                origins[card] &= places


def _undecided(origins: Sequence[Places], clauses: Iterable[Clause]) -> list[Clause]:
    """The clauses that may yet fail, each cut down to the cards and places that can fulfil it."""
    if not all(origins):
        raise Contradiction
    undecided = []
    for cards, places in clauses:
        able, reached = [], 0
        for card in cards:
            if not origins[card] & ~places:
                break
            if origins[card] & places:
                able.append(card)
                reached |= origins[card]
        else:
            if not able:
                raise Contradiction
            undecided.append(Clause(tuple(able), places & reached))
    return undecided


def _strongest(clauses: Sequence[Clause]) -> tuple[Clause, ...]:
    """The clauses that no other implies, which keeps their number bounded in a long game."""
    kept: list[Clause] = []
    for clause in sorted(clauses):
        cards, places = clause
        if not any(not old.places & ~places and set(old.cards) <= set(cards) for old in kept):
            kept = [old for old in kept if places & ~old.places or set(cards) - set(old.cards)]
            kept.append(clause)
    return tuple(kept)


def members(places: Places) -> list[int]:
    """The places in a mask, ascending."""
    found = []
    while places:
        lowest = places & -places
        found.append(lowest.bit_length() - 1)
        places ^= lowest
    return found


# --- What the table has given away. The clues are public, so they are the same for every seat.


class Clues(NamedTuple):
    """The clues about every family. Places are numbered: the seats, and then the stock's cards."""

    keys: tuple[str, ...]  # the families that were in play when the knowledge began
    families: tuple[Family, ...]
    dealt: tuple[int, ...]  # how many cards each seat had then
    hands: tuple[Places, ...]  # for each seat, its first hand and the places that it has drawn
    stock: Places  # the places that are not drawn yet

    @classmethod
    def at(cls, view: View) -> Clues:
        """No clues yet."""
        hands = tuple(1 << seat for seat in range(view.players))
        stock = ((1 << view.stock_size) - 1) << view.players
        anywhere = stock + sum(hand for hand, n in zip(hands, view.hand_sizes, strict=True) if n)
        families = tuple(
            Family(codes, (anywhere,) * len(codes), (None,) * len(codes))
            for codes in map(view.deck.families.__getitem__, view.families)
        )
        return cls(view.families, families, view.hand_sizes, hands, stock)

    def family(self, key: str) -> Family:
        return self.families[self.keys.index(key)]

    def after(self, ask: Asked, key: str, rest: Sequence[object], rules: Rules) -> Clues:
        """The clues after an ask in the family with this key, and the events that followed it."""
        families = dict(zip(self.keys, self.families, strict=True))
        families[key] = self.asked(families[key], ask, rest, rules)
        lucky = next((event.card for event in rest if isinstance(event, LuckyDraw)), None)
        if rules.lucky_draw and self.stock and not ask.hit:
            families[key] = self.drew_for(families[key], ask, lucky, rules)
        hands, stock = list(self.hands), self.stock
        for event in rest:
            if isinstance(event, Drew):
                hands[event.seat] |= top_of(stock)
                stock &= ~top_of(stock)
            elif isinstance(event, Laid):
                family, seat = families[event.family], event.seat
                if not ask.hit and not lucky:  # so a card that nobody saw completed the family
                    family = family.incomplete([(seat, self.hands[seat])])
                families[event.family] = laid_by(family, seat, hands[seat])
        return Clues(self.keys, tuple(families.values()), self.dealt, tuple(hands), stock)

    def asked(self, family: Family, ask: Asked, rest: Sequence[object], rules: Rules) -> Family:
        """What an ask and its answer show about the family."""
        family = self.asker_holds(self.asker_lacks(family, ask, rules), ask, rules)
        if ask.hit:  # Q6: had the target held the whole family, it would have laid it
            family = family.incomplete([(ask.target, self.hands[ask.target])])
        return self.answered(family, ask, handed_over(ask, rest), rules)

    def asker_lacks(self, family: Family, ask: Asked, rules: Rules) -> Family:
        """Q4: the asker lacks the card."""
        if rules.ask == "family" or rules.bluff:
            return family
        return family.lacked(family.codes.index(ask.card), ask.seat, self.hands[ask.seat])

    def asker_holds(self, family: Family, ask: Asked, rules: Rules) -> Family:
        """Q4: the asker holds a card of the family."""
        return family if rules.any_family else family.partly_held(ask.seat, self.hands[ask.seat])

    def answered(self, family: Family, ask: Asked, given: Sequence[str], rules: Rules) -> Family:
        """Q5: the target hands over all that it has of what was asked for."""
        target = ask.target, self.hands[ask.target]
        for card in _wanted(family, ask, rules):
            had = family.codes[card] in given
            family = family.held(card, *target) if had else family.lacked(card, *target)
        return family.shown(map(family.codes.index, given), ask.seat) if given else family

    def drew_for(self, family: Family, ask: Asked, lucky: str | None, rules: Rules) -> Family:
        """Under `lucky_draw` the stock's top card is shown, or else it is not what was wanted."""
        top = top_of(self.stock)
        if lucky is None:
            return family.given(*[Clause((card,), ~top) for card in _wanted(family, ask, rules)])
        card = family.codes.index(lucky)
        return family.given(Clause((card,), top)).shown([card], ask.seat)

    def with_hand(self, family: Family, seat: int | None, hand: Collection[str]) -> Family:
        """What a seat knows about a family that is in play, given its own cards too."""
        if seat is None:
            return family
        own, origins = self.hands[seat], list(family.origins)
        for card, (code, holder) in enumerate(zip(family.codes, family.holders, strict=True)):
            if holder is None:
                origins[card] &= own if code in hand else ~own
            elif (holder == seat) != (code in hand):
                origins[card] = 0
        return family.narrowed(origins)

    def collectors(self, family: Family) -> set[int]:
        """The seats that are known to hold some card of a family, or to have asked in it."""
        return self._seats_with(family, family.clauses)

    def sure_holders(self, family: Family) -> set[int]:
        """The seats that are known to hold some card of a family now."""
        hidden = set(family.hidden())
        return self._seats_with(family, [c for c in family.clauses if hidden.issuperset(c.cards)])

    def _seats_with(self, family: Family, clauses: Iterable[Clause]) -> set[int]:
        """The seats that have a card of a family by its origin, by a clause, or in plain sight."""
        sources = {family.origins[card] for card in family.hidden()}
        sources.update(clause.places for clause in clauses)
        return {
            seat
            for seat, hand in enumerate(self.hands)
            if seat in family.holders or any(not places & ~hand for places in sources)
        }

    def suspects(self, family: Family, card: int, seats: Iterable[int]) -> set[int | None]:
        """Those of some seats that may hold a card, and `None` if it may be in the stock."""
        origins, holder = family.origins[card], family.holders[card]
        if holder is not None:
            return {holder}
        suspects: set[int | None] = {seat for seat in seats if origins & self.hands[seat]}
        return suspects | {None} if origins & self.stock else suspects


def top_of(stock: Places) -> Places:
    """The place that is drawn next, which is the lowest. An empty stock has none."""
    return stock & -stock


def handed_over(ask: Asked, rest: Sequence[object]) -> tuple[str, ...]:
    """The cards that an ask got from its target, given the events that followed it."""
    if rest and isinstance(rest[0], Gave):
        return rest[0].cards
    return (ask.card,) if ask.hit else ()


def _wanted(family: Family, ask: Asked, rules: Rules) -> Sequence[int]:
    return range(len(family.codes)) if rules.ask == "family" else [family.codes.index(ask.card)]


def laid_by(family: Family, seat: int, hand: Places) -> Family:
    """Q6: the seat, whose hidden cards came from the places in `hand`, lays the family."""
    cards = range(len(family.codes))
    for card in cards:
        family = family.held(card, seat, hand)
    return family.shown(cards, seat)


# --- The question that a seat's clues leave open: which card came from which place?


class Group(NamedTuple):
    """The cards of one family whose origins are open, and the clauses about them."""

    codes: tuple[str, ...]
    origins: tuple[Places, ...]
    clauses: tuple[Clause, ...]


class Puzzle(NamedTuple):
    """A *deal* gives each open card one of its origins, fills each place and keeps each clause.

    The positions left in the stock are all alike, so they count as one place.
    """

    groups: tuple[Group, ...]
    room: tuple[int, ...]  # for each place, how many of the open cards came from it
    owners: tuple[int, ...]  # for each place, its seat; the stock is one past the last seat
    settled: dict[str, int]  # the origin of each card that is not open
    shown: dict[str, int]  # the seat of each card in play that is not hidden

    def flat(self) -> Group:
        """All the groups as one."""
        codes: list[str] = []
        origins: list[Places] = []
        clauses: list[Clause] = []
        for group in self.groups:
            for cards, places in group.clauses:
                clauses.append(Clause(tuple([len(codes) + card for card in cards]), places))
            codes += group.codes
            origins += group.origins
        return Group(tuple(codes), tuple(origins), tuple(clauses))


def pose(clues: Clues, view: View, hands: Sequence[Sequence[str]] = ()) -> Puzzle:
    """The puzzle for a view's seat, or what is left of it if every seat's cards are given.

    Raises:
        Contradiction: It is plain that no deal fits.
    """
    stock = top_of(clues.stock)
    places = sum(clues.hands) | stock
    room = [*clues.dealt, *[1] * (places.bit_length() - view.players)]
    owners = [view.players] * len(room)
    if stock:
        room[-1] = view.stock_size
    for seat, hand in enumerate(clues.hands):
        for place in members(hand):
            owners[place] = seat

    families, shown, in_play = [], {}, set(view.families)
    for key, family in zip(clues.keys, clues.families, strict=True):
        if key in in_play:
            if clues.stock:
                family = family.narrowed([origin & places for origin in family.origins])
            family = clues.with_hand(family, view.seat, view.hand)
            for seat, cards in enumerate(hands):
                family = clues.with_hand(family, seat, cards)
            seats = [seat for seat, n in enumerate(view.hand_sizes) if n >= len(family.codes)]
            family = family.incomplete([(seat, clues.hands[seat]) for seat in seats])  # Q6
            for code, holder in zip(family.codes, family.holders, strict=True):
                if holder is not None:
                    shown[code] = holder
        families.append(family)

    if view.seat is not None and (own := clues.hands[view.seat]) != 1 << view.seat:
        families = [_as_if_dealt(family, view.seat, own) for family in families]
        for place in members(own)[1:]:
            room[view.seat] += room[place]
            room[place] = 0
    settled = _settle(families, room)
    groups = tuple(group for family in families if (group := _open_cards(family, settled)).codes)
    return Puzzle(groups, tuple(room), tuple(owners), settled, shown)


def _as_if_dealt(family: Family, seat: int, own: Places) -> Family:
    """Forget when a seat drew its own cards, since that says nothing about anyone else's."""
    mine = [not origin & ~own for origin in family.origins]
    origins = [1 << seat if mine[card] else places for card, places in enumerate(family.origins)]
    clauses = [clause for clause in family.clauses if not any(mine[c] for c in clause.cards)]
    return Family(family.codes, tuple(origins), family.holders, tuple(clauses))


def _settle(families: list[Family], room: list[int]) -> dict[str, int]:
    """Put each card with one origin in its place, and rule out the full places for the rest."""
    settled: dict[str, int] = {}
    narrowing = True
    while narrowing:
        for family in families:
            for code, origin in zip(family.codes, family.origins, strict=True):
                if origin.bit_count() == 1 and code not in settled:
                    settled[code] = origin.bit_length() - 1
                    room[settled[code]] -= 1
        if min(room) < 0:
            raise Contradiction
        free = sum(1 << place for place, left in enumerate(room) if left)
        narrowing = False
        for at, family in enumerate(families):
            origins = tuple([o if o.bit_count() == 1 else o & free for o in family.origins])
            if origins != family.origins:
                families[at], narrowing = family.narrowed(origins), True
    return settled


def _open_cards(family: Family, settled: dict[str, int]) -> Group:
    cards = [card for card, code in enumerate(family.codes) if code not in settled]
    return Group(
        tuple([family.codes[card] for card in cards]),
        tuple([family.origins[card] for card in cards]),
        tuple([Clause(tuple(map(cards.index, some)), places) for some, places in family.clauses]),
    )


# --- Exact odds and evenly drawn deals, by counting the deals family by family. A *tally* says,
# for each amount of room that may be left in the places, in how many ways some families can be
# dealt so as to leave it. It is one long integer with a field for each amount, so that dealing a
# card to a place is a shift and a mask for all of them at once. The roomiest place needs no digit
# in a field's index: it gets the cards that are left over.

Tally: TypeAlias = int
Unmet: TypeAlias = int  # one bit for each clause of a family that no card has fulfilled yet
Steps: TypeAlias = dict[Unmet, list[tuple[int, Unmet]]]  # where a card may go, and what that leaves
Ways: TypeAlias = dict[
    tuple[Unmet, int], int
]  # by the unmet clauses and the index of the room used

_MOST_STEPS: Final = 4_000


@lru_cache(maxsize=64)
def _steps(origins: tuple[Places, ...], clauses: tuple[Clause, ...]) -> list[Steps] | None:
    """For each card of a family in turn, the steps that can lead to all its clauses being met."""
    layers: list[Steps] = []
    reached, size = [(1 << len(clauses)) - 1], 0
    for card, origin in enumerate(origins):
        size += len(reached) * origin.bit_count()
        if size > _MOST_STEPS:
            return None
        about = [(1 << at, clause) for at, clause in enumerate(clauses) if card in clause.cards]
        meets = [(p, sum(bit for bit, c in about if c.places >> p & 1)) for p in members(origin)]
        layers.append({unmet: [(p, unmet & ~met) for p, met in meets] for unmet in reached})
        reached = sorted({left for steps in layers[-1].values() for _, left in steps})
    alive = {0}
    for layer in reversed(layers):
        for unmet, steps in list(layer.items()):
            layer[unmet] = [step for step in steps if step[1] in alive]
            if not layer[unmet]:
                del layer[unmet]
        alive = set(layer)
    return layers


class Count:
    """The deals of a puzzle, counted when they are first needed."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._groups, self._room = puzzle.groups, puzzle.room
        self._strides, self._fields = [0] * len(self._room), 1
        for place in sorted(range(len(self._room)), key=self._room.__getitem__)[:-1]:
            self._strides[place] = self._fields
            self._fields *= self._room[place] + 1
        most_ways = factorial(sum(self._room)) // prod(map(factorial, self._room))
        self._width = most_ways.bit_length() // 8 + 1  # of a field, in bytes
        self._tallies: dict[tuple[int, int], Tally] = {}

    def takes_at_most(self, work: int) -> bool:
        """Whether counting for every family is within a limit, in rough nanoseconds."""
        size, rounds = self._fields * self._width, max(len(self._groups) - 1, 0).bit_length()
        if size > work // 100:
            return False
        for group in self._groups:
            layers = _steps(group.origins, group.clauses)
            if layers is None:
                return False
            places, spreads = max(map(int.bit_count, group.origins)), 1
            for card, layer in enumerate(layers):
                steps = [step for onward in layer.values() for step in onward]
                work -= len(set(steps)) * rounds * (size * 2 // 3 + 500)
                work -= len(steps) * min(spreads, self._fields) * 300
                spreads = spreads * (places + card) // (card + 1)
        return work >= 0

    def chances(self, at: int) -> list[dict[int, float]]:
        """For each card of a group, the chance of each origin that it can have."""
        layers, endings = self._layers[at], self._endings(at, self._others(at), 0)
        [(start, total)] = endings[0].items()
        chances, ways = [], {start: 1}
        for layer, ending in zip(layers, endings[1:], strict=True):
            deals: dict[int, int] = defaultdict(int)
            further: Ways = defaultdict(int)
            for (unmet, used), count in ways.items():
                for place, step in self._onward(layer, unmet, used):
                    if step in ending:
                        deals[place] += count * ending[step]
                        further[step] += count
            chances.append({place: count / total for place, count in deals.items()})
            ways = further
        return chances

    def draw(self, rng: Random) -> dict[str, int]:
        """An origin for each open card. Every deal is as likely as any other."""
        deal, used = {}, 0
        for at in reversed(range(len(self._groups))):
            endings = self._endings(at, self._earlier[at], used)
            [(unmet, _)] = endings[0]
            for card, code in enumerate(self._groups[at].codes):
                steps = self._onward(self._layers[at][card], unmet, used)
                total = endings[card][unmet, used]
                weights = [endings[card + 1].get(step, 0) / total for _, step in steps]
                [(deal[code], (unmet, used))] = rng.choices(steps, weights)
        return deal

    @cached_property
    def _layers(self) -> list[list[Steps]]:
        return [_steps(group.origins, group.clauses) or [] for group in self._groups]

    @cached_property
    def _shifts(self) -> list[tuple[int, Tally]]:
        """For each place, the shift that takes a card's room, and the fields that can result."""
        shifts = []
        for room, stride in zip(self._room, self._strides, strict=True):
            run = stride * self._width
            repeats = self._fields // (stride * (room + 1)) if stride and room else 0
            mask = (b"\xff" * (run * room) + bytes(run)) * repeats
            shifts.append((8 * run, int.from_bytes(mask, "little")))
        return shifts

    @cached_property
    def _earlier(self) -> list[Tally]:
        """For each group, the tally of the groups before it."""
        tallies = [self._nothing_dealt()]
        for layers in self._layers[:-1]:
            tallies.append(self._dealt(tallies[-1], layers))
        return tallies

    def _nothing_dealt(self) -> Tally:
        return 1 << (8 * self._width * (self._fields - 1))

    def _others(self, at: int) -> Tally:
        """The tally of every group but one. Halving lets the groups share most of the work."""
        tally, groups = self._nothing_dealt(), range(len(self._groups))
        while len(groups) > 1:
            first, second = groups[: len(groups) // 2], groups[len(groups) // 2 :]
            groups, others = (first, second) if at in first else (second, first)
            if (groups.start, groups.stop) not in self._tallies:
                for other in others:
                    tally = self._dealt(tally, self._layers[other])
                self._tallies[groups.start, groups.stop] = tally
            tally = self._tallies[groups.start, groups.stop]
        return tally

    def _dealt(self, tally: Tally, layers: Sequence[Steps]) -> Tally:
        """The tally with one more family dealt."""
        if not layers[0]:
            raise Contradiction
        tallies = dict.fromkeys(layers[0], tally)
        for layer in layers:
            sources: dict[tuple[int, Unmet], set[Unmet]] = defaultdict(set)
            for unmet, steps in layer.items():
                for step in steps:
                    sources[step].add(unmet)
            before, tallies = tallies, {}
            everything = reduce(add, before.values())
            for (place, left), some in sources.items():
                if 2 * len(some) > len(before):
                    source = reduce(sub, map(before.__getitem__, before.keys() - some), everything)
                else:
                    source = reduce(add, map(before.__getitem__, some))
                shift, mask = self._shifts[place]
                moved = source >> shift & mask if shift else source
                tallies[left] = tallies[left] + moved if left in tallies else moved
        return tallies[0]

    def _onward(self, layer: Steps, unmet: Unmet, used: int) -> list[tuple[int, tuple[Unmet, int]]]:
        """The places that have room for a card, and where each leads."""
        room, strides = self._room, self._strides
        return [
            (place, (left, used + stride))
            for place, left in layer[unmet]
            if not (stride := strides[place]) or (used // stride + 1) % (room[place] + 1)
        ]

    def _endings(self, at: int, others: Tally, used: int) -> list[Ways]:
        """Before each card of a group and after its last, the ways to finish the deal."""
        reached = dict.fromkeys((unmet, used) for unmet in self._layers[at][0])
        paths = []
        for layer in self._layers[at]:
            paths.append({here: [to for _, to in self._onward(layer, *here)] for here in reached})
            reached = dict.fromkeys(to for steps in paths[-1].values() for to in steps)
        width = self._width
        fields = others.to_bytes(self._fields * width, "little")
        ways = {
            (0, index): int.from_bytes(fields[index * width : (index + 1) * width], "little")
            for _, index in reached
        }
        endings = [ways]
        for path in reversed(paths):
            ways = {here: sum(map(ways.__getitem__, steps)) for here, steps in path.items()}
            endings.append(ways)
        if not any(ways.values()):
            raise Contradiction
        return [{here: n for here, n in ways.items() if n} for ways in reversed(endings)]


# --- Estimated odds, for a puzzle with too many deals to count. Each card has a weight for each
# of its origins. In turns, the places are scaled so that each expects as many cards as it has
# room for, and each clause pulls a card towards its places by as much as the clause's other cards
# are likely to fail it (belief propagation).

_ROUNDS: Final = 16
_SLIGHT: Final = 0.02  # a clause that is less likely than this to fail is left out
_LEAST: Final = 1e-4  # keeps an estimate from 0 and 1, which mean certainty


def estimate(puzzle: Puzzle) -> dict[str, dict[int, float]]:
    """For each open card, the chance of each of its origins."""
    codes, origins, clauses = puzzle.flat()
    places = [place for place, room in enumerate(puzzle.room) if room]
    room = [puzzle.room[place] for place in places]
    column = {place: at for at, place in enumerate(places)}
    if reduce(or_, origins).bit_count() < len(places):
        raise Contradiction
    beliefs = [_Belief([float(origin >> place & 1) for place in places]) for origin in origins]
    for belief in beliefs:
        belief.scale(room)

    pulls = []
    for cards, wanted in clauses:
        # A clause names one seat's places or all but those: the shorter list is the one to visit.
        inside = 2 * wanted.bit_count() <= len(places)
        listed = wanted if inside else ~wanted
        columns = [[column[place] for place in members(origins[card] & listed)] for card in cards]
        pull = _Pull([beliefs[card] for card in cards], columns, inside)
        if prod(pull.failures()) > _SLIGHT:
            pulls.append(pull)

    for _ in range(_ROUNDS):
        for pull in pulls:
            pull.update()
        expected = map(sum, zip(*[belief.chances() for belief in beliefs], strict=True))
        factors = list(map(truediv, room, expected))
        for belief in beliefs:
            belief.scale(factors)

    estimates = {}
    for code, origin, belief in zip(codes, origins, beliefs, strict=True):
        chances, floor = belief.chances(), _LEAST / origin.bit_count()
        estimates[code] = {p: chances[column[p]] * (1 - _LEAST) + floor for p in members(origin)}
    return estimates


class _Belief:
    """A card's weight in each place, and the sum of those weights."""

    def __init__(self, weights: list[float]) -> None:
        self.weights, self.total = weights, sum(weights)

    def chances(self) -> list[float]:
        total = sum(self.weights)
        return [weight / total for weight in self.weights]

    def scale(self, factors: Sequence[float]) -> None:
        self.weights = list(map(mul, self.chances(), factors))
        self.total = sum(self.weights)

    def scale_some(self, columns: Sequence[int], factor: float) -> None:
        for at in columns:
            self.weights[at] *= factor
        self.total = sum(self.weights)


class _Pull:
    """A clause, and the factor by which it has raised each of its cards' weights in its places."""

    def __init__(self, beliefs: list[_Belief], columns: list[list[int]], inside: bool) -> None:
        self._cards = list(zip(beliefs, columns, strict=True))
        self._factors, self._inside = [1.0] * len(beliefs), inside

    def failures(self) -> list[float]:
        """For each card, the chance that it would not fulfil the clause without this pull."""
        failures = []
        for (belief, columns), factor in zip(self._cards, self._factors, strict=True):
            listed = min(sum(map(belief.weights.__getitem__, columns)) / belief.total, 1.0)
            meets = listed if self._inside else 1 - listed
            failures.append(max((1 - meets) / (1 - meets + meets / factor), _LEAST))
        return failures

    def update(self) -> None:
        failures = self.failures()
        all_fail = prod(failures)
        for card, (belief, columns) in enumerate(self._cards):
            factor = 1 / max(1 - all_fail / failures[card], _LEAST)
            change, self._factors[card] = factor / self._factors[card], factor
            belief.scale_some(columns, change if self._inside else 1 / change)


# --- Finding one deal of a puzzle that has too many to count. Origins and room make a matching
# problem. Where the matching breaks a clause, the search tries each of its cards as the one that
# fulfils it, and from a dead end it jumps back to a choice that caused it. It begins again when
# that goes badly, and then takes the clauses that failed most first.

_SWAPS_PER_CARD: Final = 40


def search(puzzle: Puzzle, rng: Random) -> dict[str, int]:
    """An origin for each open card. Deals are about equally likely.

    Raises:
        Contradiction: There is no deal.
    """
    codes, origins, clauses = puzzle.flat()
    deal = any_deal(puzzle, rng)
    _swap_at_random(deal, origins, clauses, rng)
    return dict(zip(codes, deal, strict=True))


def any_deal(puzzle: Puzzle, rng: Random) -> list[int]:
    """The origins in the first deal that is found.

    Raises:
        Contradiction: There is no deal.
    """
    _, origins, clauses = puzzle.flat()
    failures, dead_ends_allowed = dict.fromkeys(clauses, 0), 100
    while (deal := _attempt(origins, puzzle.room, failures, dead_ends_allowed, rng)) is None:
        dead_ends_allowed += dead_ends_allowed // 4
    return deal


class _Choice(NamedTuple):
    """Which card is to fulfil a clause."""

    clause: Clause
    allowed: list[Places]  # for each card, before this choice
    candidates: list[int]  # the last is being tried
    culprits: set[int]  # the cards that made earlier candidates fail


def _attempt(
    origins: Sequence[Places],
    room: Sequence[int],
    failures: dict[Clause, int],
    dead_ends_allowed: int,
    rng: Random,
) -> list[int] | None:
    """A deal, or `None` after too many dead ends."""
    deal = shuffled([place for place, cards in enumerate(room) for _ in range(cards)], rng)
    clauses = sorted(shuffled(failures, rng), key=lambda c: (-failures[c], len(c.cards)))
    allowed = list(origins)
    choices: list[_Choice] = []
    while dead_ends_allowed:
        if culprits := _match(deal, allowed, rng):
            _back_up(choices, culprits, failures)
            dead_ends_allowed -= 1
        elif broken := next((clause for clause in clauses if not _kept(clause, deal)), None):
            able = [card for card in broken.cards if allowed[card] & broken.places]
            unable = set(broken.cards).difference(able)
            choices.append(_Choice(broken, allowed, shuffled(able or unable, rng), unable))
        else:
            return deal
        clause, before, candidates, _ = choices[-1]
        allowed = before.copy()
        allowed[candidates[-1]] &= clause.places
    return None


def _back_up(choices: list[_Choice], culprits: set[int], failures: dict[Clause, int]) -> None:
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


def _kept(clause: Clause, deal: Sequence[int]) -> bool:
    return any(clause.places >> deal[card] & 1 for card in clause.cards)


def _match(deal: list[int], allowed: Sequence[Places], rng: Random) -> set[int]:
    """Move each card to a place allowed to it, or else return cards that cannot all have one."""
    for card, places in enumerate(allowed):
        if not places >> deal[card] & 1 and (crowd := _make_room_for(card, deal, allowed, rng)):
            return crowd
    return set()


def _make_room_for(card: int, deal: list[int], allowed: Sequence[Places], rng: Random) -> set[int]:
    """Move a chain of cards, each to the next one's place, and the last to the first's.

    If there is no such chain, return the cards that were tried: they are too many for their places.
    """
    cards_in: dict[int, list[int]] = {}
    for other, place in enumerate(deal):
        cards_in.setdefault(place, []).append(other)
    vacant, pushed_by, seen, queue = deal[card], {}, 0, [card]
    for mover in queue:
        new = allowed[mover] & ~seen
        seen |= new
        for other in shuffled([other for place in members(new) for other in cards_in[place]], rng):
            pushed_by[other] = mover
            if allowed[other] >> vacant & 1 or not allowed[other] >> deal[other] & 1:
                while other != card:
                    deal[other], vacant, other = vacant, deal[other], pushed_by[other]
                deal[card] = vacant
                return set()
            queue.append(other)
    return set(queue)


def _swap_at_random(
    deal: list[int], origins: Sequence[Places], clauses: Sequence[Clause], rng: Random
) -> None:
    """Swap random pairs of cards where the clues allow it, to wear off the search's bias."""
    about: list[list[Clause]] = [[] for _ in deal]
    for clause in clauses:
        for card in clause.cards:
            about[card].append(clause)
    for _ in range(_SWAPS_PER_CARD * len(deal)):
        one, other = below(len(deal), rng), below(len(deal), rng)
        here, there = deal[one], deal[other]
        if here != there and origins[one] >> there & origins[other] >> here & 1:
            deal[one], deal[other] = there, here
            at_stake = [clause for clause in about[one] if clause.places >> here & 1]
            at_stake += [clause for clause in about[other] if clause.places >> there & 1]
            if not all(_kept(clause, deal) for clause in at_stake):
                deal[one], deal[other] = here, there


# --- Answers to a puzzle: counted where that is quick enough, and estimated where it is not.


class Solver:
    """Says where the cards in play are: at a seat, or in the stock, one past the last seat."""

    def __init__(self, puzzle: Puzzle, players: int, most_work: int) -> None:
        self._puzzle, self._players = puzzle, players
        count = Count(puzzle)
        self._count = count if count.takes_at_most(most_work) else None
        self._group_of = {
            code: at for at, group in enumerate(puzzle.groups) for code in group.codes
        }
        self._chances: dict[str, dict[int, float]] = {}

    @property
    def exact(self) -> bool:
        return self._count is not None

    def odds(self, code: str) -> tuple[float, ...]:
        """For each seat, the chance that it holds a card that is in play."""
        puzzle, odds = self._puzzle, [0.0] * (self._players + 1)
        if code in puzzle.shown:
            odds[puzzle.shown[code]] = 1.0
        elif code in puzzle.settled:
            odds[puzzle.owners[puzzle.settled[code]]] = 1.0
        else:
            for place, chance in self._origins(code).items():
                odds[puzzle.owners[place]] += chance
            if odds.count(0) == self._players:  # the sum over one seat's places may be rounded
                odds = [float(chance > 0) for chance in odds]
        return tuple(odds[:-1])

    def deal(self, rng: Random) -> dict[str, int]:
        """Where each card in play is, in a random deal."""
        puzzle = self._puzzle
        origins = self._count.draw(rng) if self._count else search(puzzle, rng)
        hidden = {code: puzzle.owners[place] for code, place in (puzzle.settled | origins).items()}
        return hidden | puzzle.shown

    def _origins(self, code: str) -> dict[int, float]:
        if code not in self._chances:
            if self._count:
                at = self._group_of[code]
                codes = self._puzzle.groups[at].codes
                self._chances.update(zip(codes, self._count.chances(at), strict=True))
            else:
                self._chances = estimate(self._puzzle)
        return self._chances[code]
