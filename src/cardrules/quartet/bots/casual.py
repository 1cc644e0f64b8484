"""A relaxed player of Quartet, who remembers only the last few asks."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Final, TypeAlias

from cardrules.bots.turn import Turn
from cardrules.core.events import Event
from cardrules.quartet import Ask, Asked, LuckyDraw, View

_MEMORY: Final = 6  # asks; at a larger table one for each seat, or its games would drag on
_SEEN_HOLDING: Final = 200.0
_SEEN_COLLECTING: Final = 4.0
_SEEN_LACKING: Final = 0.02

# Each ask, and whether it got a card, by a hit or by a lucky draw.
_Memory: TypeAlias = list[tuple[Asked, bool]]


def casual(turn: Turn[View]) -> Ask:
    """Ask in a well-filled family, by a hunch from the last few asks. Never bluff."""
    view, deck = turn.view, turn.view.deck
    recent = _recent_asks(turn.events, max(_MEMORY, view.players))
    held = Counter(deck[code].family for code in view.hand)
    if view.rules.ask == "family":
        wanted, hunch = dict(held), _hunch_for_families(recent, view)
    else:
        lacked = [code for key in held for code in deck.families[key] if code not in view.hand]
        wanted = {code: held[deck[code].family] for code in lacked}
        hunch = _hunch_for_cards(recent, view)
    asks = [ask for ask in turn.legal_moves() if ask.card in wanted]
    return turn.rng.choices(asks, [wanted[ask.card] ** 2 * hunch(ask) for ask in asks])[0]


def _hunch_for_cards(recent: _Memory, view: View) -> Callable[[Ask], float]:
    collecting = {(ask.seat, view.deck[ask.card].family) for ask, _ in recent}
    taken = {ask.card: ask.seat for ask, got in recent if got}
    lacking = {(seat, ask.card) for ask, _ in recent for seat in (ask.seat, ask.target)}

    def hunch(ask: Ask) -> float:
        if taken.get(ask.card) == ask.target:
            return _SEEN_HOLDING
        if ask.card in taken or (ask.target, ask.card) in lacking:
            return _SEEN_LACKING
        return _SEEN_COLLECTING if (ask.target, view.deck[ask.card].family) in collecting else 1

    return hunch


def _hunch_for_families(recent: _Memory, view: View) -> Callable[[Ask], float]:
    """Whoever asks for a family holds some of it, and whoever was asked has none left."""
    latest = {}
    for ask, got in recent:
        holds_some = got or not view.rules.any_family
        latest[ask.seat, ask.card] = _SEEN_HOLDING if holds_some else _SEEN_COLLECTING
        latest[ask.target, ask.card] = _SEEN_LACKING
    return lambda ask: latest.get((ask.target, ask.card), 1)


def _recent_asks(events: Sequence[Event], most: int) -> _Memory:
    """The asks that are still in mind, oldest first."""
    recent: _Memory = []
    lucky = False
    for event in reversed(events):
        if isinstance(event, LuckyDraw):
            lucky = True
        elif isinstance(event, Asked):
            recent.append((event, event.hit or lucky))
            lucky = False
            if len(recent) == most:
                break
    return recent[::-1]
