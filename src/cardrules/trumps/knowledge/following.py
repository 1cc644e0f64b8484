"""Following the cards from place to place, by the public events alone."""

from collections.abc import Iterable

from cardrules.core.checks import quote
from cardrules.core.codes import PENALTIES
from cardrules.core.events import GameOver, SeatOut, TurnPassed
from cardrules.trumps.knowledge.places import Mismatch, Places, mark_tops, reveal, seen_from
from cardrules.trumps.rules.events import CardsWon, PenaltyTurnedUp, RoundPlayed, Stole, Tied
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
        self.shown: tuple[str, ...] = ()
        self.rounds_left = view.rounds_left
        self.to_move = view.to_move
        self.outcome = view.outcome

    def see(self, event: object) -> None:
        match event:
            case RoundPlayed():
                self._begin_move(event.caller)
                self._show(event.cards)
            case CardsWon():
                self._clear(event.cards, self.shown + self.pot)
                self._stack(event.seat).extend(event.cards)
                self.pot = ()
            case TurnPassed():
                self.to_move = event.seat
            case Tied():
                self._clear(event.cards, self.shown)
                self.pot = event.cards + self.pot
            case PenaltyTurnedUp():
                if event.penalty not in PENALTIES:
                    raise Mismatch(f"{quote(event.penalty)} is not a penalty card")
                self._draw(event.seat, event.penalty)
                self.held[event.seat].append(event.penalty)
            case Stole():
                self._begin_move(event.seat)
                self._steal(event)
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
        }
        for name, value in expected.items():
            if getattr(view, name) != value:
                raise Mismatch(f"view.{name} is {quote(getattr(view, name))}, not {quote(value)}")

    def _begin_move(self, seat: int) -> None:
        if seat != self.to_move or self.shown:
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

    def _show(self, cards: tuple[str | None, ...]) -> None:
        self.shown = tuple([self._draw(seat, card) for seat, card in enumerate(cards) if card])
        if self.rounds_left is not None:
            self.rounds_left -= 1

    def _clear(self, taken: tuple[str, ...], on_the_table: tuple[str, ...]) -> None:
        if sorted(taken) != sorted(on_the_table):
            raise Mismatch("the cards that are taken are not those on the table")
        self.shown = ()

    def _steal(self, event: Stole) -> None:
        target = self._stack(event.target)
        if event.penalty not in self.held[event.seat]:
            raise Mismatch(f"seat {event.seat} plays a penalty card that it does not hold")
        self.held[event.seat].remove(event.penalty)
        self.spent.append(event.penalty)
        self.stacks[event.seat] += target[: event.count]
        del target[: event.count]
