"""A relaxed player of Quartet, who remembers only the last few asks."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Final

from cardrules.bots.turn import Turn
from cardrules.core.events import Event
from cardrules.quartet import Ask, Asked, View

_MEMORY: Final = 6  # asks; at a larger table one for each seat, or its games would drag on
_SEEN_TAKING: Final = 200.0
_SEEN_COLLECTING: Final = 4.0
_SEEN_LACKING: Final = 0.02


def casual(turn: Turn[View]) -> Ask:
    """Ask for a card of a well-filled family, by a hunch from the last few asks. Never bluff."""
    view, deck = turn.view, turn.view.deck
    recent = _recent_asks(turn.events, max(_MEMORY, view.players))
    held = Counter(deck[code].family for code in view.hand)
    wanted = {
        code: (key, count)
        for key, count in held.items()
        for code in deck.families[key]
        if code not in view.hand
    }
    collecting = {(ask.seat, deck[ask.card].family) for ask in recent}
    taken = {ask.card: ask.seat for ask in recent if ask.hit}
    lacking = {(seat, ask.card) for ask in recent for seat in (ask.seat, ask.target)}

    def hunch(ask: Ask) -> float:
        key, count = wanted[ask.card]
        if taken.get(ask.card) == ask.target:
            return count**2 * _SEEN_TAKING
        if ask.card in taken or (ask.target, ask.card) in lacking:
            return count**2 * _SEEN_LACKING
        return count**2 * (_SEEN_COLLECTING if (ask.target, key) in collecting else 1)

    asks = [ask for ask in turn.legal_moves() if ask.card in wanted]
    return turn.rng.choices(asks, [hunch(ask) for ask in asks])[0]


def _recent_asks(events: Sequence[Event], most: int) -> list[Asked]:
    """The asks that are still in mind, oldest first."""
    newest_first = (event for event in reversed(events) if isinstance(event, Asked))
    return list(islice(newest_first, most))[::-1]
