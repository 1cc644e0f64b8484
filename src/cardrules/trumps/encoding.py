"""Trumps as numbers."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

import numpy as np

from cardrules.core.codes import PENALTIES
from cardrules.core.deck import Deck
from cardrules.core.events import Event
from cardrules.core.seats import seats_from
from cardrules.parts.encoding import Features, Observation, size_of, starts_of, steps_to
from cardrules.trumps import (
    Call,
    CardsWon,
    Move,
    PenaltyTurnedUp,
    RoundPlayed,
    Rules,
    Steal,
    Stole,
    View,
)
from cardrules.trumps.rules.lookups import lookups_for


class TrumpsEncoder:
    """It remembers where each card that was shown lies now."""

    out_has_lost = True

    def __init__(self, deck: Deck, players: int, rules: Rules) -> None:
        cards, stats = len(deck), len(deck.stats)
        self.actions = stats + len(PENALTIES) * (players - 1)
        self.shapes: dict[str, tuple[int, ...]] = {
            "standing": (players, stats),
            "top_kind": (players, 3),
            "stacks": (players, cards),
            "pot": (cards,),
            "out_of_play": (cards,),
            "stack_sizes": (players,),
            "held": (players, 2),
            "spent": (2,),
            "to_move": (players,),
            "caller": (players,),
            "playoff": (players,),
            "last_round": (1,),
        }
        self._size, self._starts = size_of(self), starts_of(self)
        lookups = lookups_for(deck)
        self._players, self._calls = players, lookups.calls
        self._keys = [stat.key for stat in deck.stats]
        self._place = {code: place for place, code in enumerate(lookups.codes)}
        self._penalties = deck.yellow, deck.red
        self._pack = cards + deck.yellow + deck.red
        by_stat = [_standings(ranks) for ranks in lookups.ranks.values()]
        self._standing = {c: array("f", [stat[c] for stat in by_stat]) for c in lookups.codes}
        self._kind = {c.code: array("f", [1, c.super_trump, c.number == 1]) for c in deck}
        self._only_calls = (np.arange(self.actions) < stats).astype(np.int8)
        self._blank = array("f", [0]) * self._size
        self._stacks: list[list[str | None]] = []  # `None` is a card that nobody has been shown

    def move(self, action: int, seat: int) -> Move:
        if action < len(self._calls):
            return self._calls[action]
        penalty, others = divmod(action - len(self._calls), self._players - 1)
        return Steal(PENALTIES[penalty], (seat + others + 1) % self._players)

    def action(self, move: object, seat: int) -> int | None:
        if type(move) is Call and move.stat in self._keys:
            return self._keys.index(move.stat)
        if type(move) is Steal and move.penalty in PENALTIES:
            first = len(self._calls) + PENALTIES.index(move.penalty) * (self._players - 1)
            if steps := steps_to(move.target, seat, self._players):
                return first + steps - 1
        return None

    def begin(self, view: View, events: Sequence[Event]) -> None:
        self._stacks = [[None] * size for size in _sizes_before(view, events)]
        self.see(events)

    def see(self, events: Iterable[Event]) -> None:
        stacks = self._stacks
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

    def observe(self, view: View, seat: int) -> Observation:
        moves = view.legal_moves()
        if moves == self._calls:  # as on most turns
            mask = self._only_calls.copy()
        else:
            mask = np.zeros(self.actions, np.int8)
            for move in moves:
                mask[self.action(move, seat)] = 1
        return {"observation": self._features(view, seat), "action_mask": mask}

    def _features(self, view: View, seat: int) -> Features:
        # An `array`, since NumPy is several times as slow at setting one number.
        values, at, place = self._blank[:], self._starts, self._place
        players, cards, stats = self._players, len(place), len(self._keys)
        for row, other in enumerate(seats_from(seat, players)):
            stack, first = self._stacks[other], at["stacks"] + row * cards
            if not stack:
                continue
            values[at["stack_sizes"] + row] = len(stack) / self._pack
            for depth, card in enumerate(stack, 1):
                if card is not None:
                    values[first + place[card]] = 1 / depth
            if (top := stack[0] if row else view.top) is not None:
                values[first + place[top]] = 1
                first = at["standing"] + row * stats
                values[first : first + stats] = self._standing[top]
                first = at["top_kind"] + row * 3
                values[first : first + 3] = self._kind[top]

        for card in view.pot:
            values[at["pot"] + place[card]] = 1
        for card in view.out_of_play:
            if card in place:
                values[at["out_of_play"] + place[card]] = 1
        for other, held in enumerate(view.held):
            if held:
                self._count(held, values, at["held"] + 2 * ((other - seat) % players))
        self._count(view.spent, values, at["spent"])
        for other in view.playoff:
            values[at["playoff"] + (other - seat) % players] = 1
        if view.to_move is not None:
            values[at["to_move"] + (view.to_move - seat) % players] = 1
        values[at["caller"] + (view.caller - seat) % players] = 1
        if view.rounds_left is not None:
            values[at["last_round"]] = 1 / max(view.rounds_left, 1)
        return np.frombuffer(values, np.float32)

    def _count(self, penalties: tuple[str, ...], values: "array[float]", first: int) -> None:
        for colour, penalty in enumerate(PENALTIES):
            if count := penalties.count(penalty):
                values[first + colour] = count / self._penalties[colour]


def _standings(ranks: dict[str, int]) -> dict[str, float]:
    """For each card, the share of the others that have a worse value. An equal one counts half."""
    order = sorted(ranks.values())
    return {
        code: (bisect_left(order, rank) + bisect_right(order, rank) - 1) / 2 / (len(order) - 1)
        for code, rank in ranks.items()
    }


def _sizes_before(view: View, events: Iterable[Event]) -> list[int]:
    """How high the stacks were before the events that led to a view."""
    sizes = list(view.stack_sizes)
    for event in events:
        match event:
            case RoundPlayed(cards=shown):
                for seat, card in enumerate(shown):
                    sizes[seat] += card is not None
            case CardsWon(seat, cards):
                sizes[seat] -= len(cards)
            case PenaltyTurnedUp(seat):
                sizes[seat] += 1
            case Stole(seat, _, target, count):
                sizes[seat] -= count
                sizes[target] += count
    return sizes
