"""Following the cards from place to place, by the public events alone."""

from collections.abc import Iterable

from cardrules.core.checks import quote
from cardrules.core.codes import PENALTIES
from cardrules.core.events import GameOver, SeatOut, TurnPassed
from cardrules.trumps.knowledge.places import Mismatch, Places, mark_tops, reveal, seen_from
from cardrules.trumps.rules.events import (
    Called,
    CardsWon,
    PenaltyTurnedUp,
    RoundPlayed,
    Shown,
    Stole,
    Tied,
)
from cardrules.trumps.rules.penalties import yellow_first
from cardrules.trumps.rules.view import View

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
