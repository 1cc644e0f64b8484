"""Trumps as numbers, for the adapters. docs/research.md describes each action and each part."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

import numpy as np

from cardrules.core.deck import PENALTIES, RED, YELLOW, Deck
from cardrules.core.encoding import Features, Observation, size_of, starts_of, steps_to
from cardrules.core.protocols import Event
from cardrules.core.seats import seats_from
from cardrules.trumps import Call, Move, Pick, Rules, Steal, View
from cardrules.trumps.knowledge import ANY_CARD, follow, stacks_after
from cardrules.trumps.lookups import lookups_for


class TrumpsEncoder:
    """The `Encoder` of Trumps. Its memory is where each card that was shown lies now."""

    out_has_lost = True

    def __init__(self, deck: Deck, players: int, rules: Rules) -> None:
        cards, stats = len(deck), len(deck.stats)
        self._pack = cards + deck.yellow + deck.red
        self.actions = self._first_pick = stats + len(PENALTIES) * (players - 1)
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
        if rules.choose_from is not None:
            depths = min(rules.choose_from, self._pack)
            self.actions += cards
            self.shapes |= {
                "called": (stats,),
                "shown": (players,),
                "short_standing": (depths, stats),
                "short_kind": (depths, 3),
                "short_penalty": (depths, 2),
                "pick_standing": (cards,),
            }
        self._starts, self._blank = starts_of(self), array("f", [0]) * size_of(self)
        lookups = lookups_for(deck)
        self._players, self._calls, self._codes = players, lookups.calls, lookups.codes
        self._keys = [stat.key for stat in deck.stats]
        self._place = {code: place for place, code in enumerate(lookups.codes)}
        self._penalties = (YELLOW, deck.yellow or 1), (RED, deck.red or 1)
        # Each card's row of `standing` and of `top_kind`, ready to be copied.
        by_stat = [_standings(ranks) for ranks in lookups.ranks.values()]
        self._standing = {c: array("f", [stat[c] for stat in by_stat]) for c in lookups.codes}
        rivals = lookups.rivals[rules.rivals]
        self._kind = {c.code: array("f", [1, c.super_trump, c.code in rivals]) for c in deck}
        self._only_calls = (np.arange(self.actions) < stats).astype(np.int8)
        self._stacks: list[list[str]] = []

    def move(self, action: int, seat: int) -> Move:
        if action < len(self._calls):
            return self._calls[action]
        if action >= self._first_pick:
            return Pick(self._codes[action - self._first_pick])
        penalty, others = divmod(action - len(self._calls), self._players - 1)
        return Steal(PENALTIES[penalty], (seat + others + 1) % self._players)

    def action(self, move: object, seat: int) -> int | None:
        if type(move) is Call and move.stat in self._keys:
            return self._keys.index(move.stat)
        if type(move) is Steal and move.penalty in PENALTIES:
            first = len(self._calls) + PENALTIES.index(move.penalty) * (self._players - 1)
            if steps := steps_to(move.target, seat, self._players):
                return first + steps - 1
        if type(move) is Pick and "called" in self.shapes and move.card in self._codes:
            return self._first_pick + self._place[move.card]
        return None

    def begin(self, view: View, events: Sequence[Event]) -> None:
        self._stacks = stacks_after(events, view)

    def see(self, events: Iterable[Event]) -> None:
        follow(self._stacks, events)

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
        """The observation. Where a part has a row for each seat, the observer's comes first."""
        # An `array`, since NumPy is several times as slow at setting one number.
        values, at, place = self._blank[:], self._starts, self._place
        players, cards = self._players, len(place)
        for row, other in enumerate(seats_from(seat, players)):
            stack, first = self._stacks[other], at["stacks"] + row * cards
            if not stack:
                continue
            values[at["stack_sizes"] + row] = len(stack) / self._pack
            for depth, card in enumerate(stack, 1):
                if card != ANY_CARD:
                    values[first + place[card]] = 1 / depth
            top = stack[0] if row else view.top
            if view.shown:
                top = view.shown[other] or top
            if top and top != ANY_CARD:
                values[first + place[top]] = 1
                self._set_row(values, "standing", row, self._standing[top])
                self._set_row(values, "top_kind", row, self._kind[top])

        for card in view.pot:
            values[at["pot"] + place[card]] = 1
        for card in view.out_of_play:
            if card in place:
                values[at["out_of_play"] + place[card]] = 1
        for other, held in enumerate(view.held):
            if held:
                self._set_row(values, "held", (other - seat) % players, self._shares(held))
        if view.spent:
            self._set_row(values, "spent", 0, self._shares(view.spent))
        for other in view.playoff:
            values[at["playoff"] + (other - seat) % players] = 1
        if view.to_move is not None:
            values[at["to_move"] + (view.to_move - seat) % players] = 1
        values[at["caller"] + (view.caller - seat) % players] = 1
        if view.rounds_left is not None:
            values[at["last_round"]] = 1 / max(view.rounds_left, 1)
        if view.stack or view.called is not None:
            self._set_picking(values, view, seat)
        return np.frombuffer(values, np.float32)

    def _set_picking(self, values: array[float], view: View, seat: int) -> None:
        """What `choose_from` adds: the seat's short stack, and a round that waits for a pick."""
        at, stat = self._starts, None if view.called is None else self._keys.index(view.called)
        if stat is not None:
            values[at["called"] + stat] = 1
        for other, shown in enumerate(view.shown):
            values[at["shown"] + (other - seat) % self._players] = shown is not None
        for depth, card in enumerate(view.stack):
            if card in PENALTIES:
                values[at["short_penalty"] + depth * 2 + PENALTIES.index(card)] = 1
                continue
            values[at["stacks"] + self._place[card]] = 1 / (depth + 1)
            self._set_row(values, "short_standing", depth, self._standing[card])
            self._set_row(values, "short_kind", depth, self._kind[card])
            if stat is not None:
                values[at["pick_standing"] + self._place[card]] = self._standing[card][stat]

    def _set_row(self, values: array[float], part: str, row: int, numbers: array[float]) -> None:
        first = self._starts[part] + row * len(numbers)
        values[first : first + len(numbers)] = numbers

    def _shares(self, penalties: tuple[str, ...]) -> array[float]:
        return array("f", [penalties.count(card) / total for card, total in self._penalties])


def _standings(ranks: dict[str, int]) -> dict[str, float]:
    """For each card, the share of the others that have a worse value. An equal one counts half."""
    order = sorted(ranks.values())
    return {
        code: (bisect_left(order, rank) + bisect_right(order, rank) - 1) / 2 / (len(order) - 1)
        for code, rank in ranks.items()
    }
