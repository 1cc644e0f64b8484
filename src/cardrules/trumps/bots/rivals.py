"""What can be called in a round whose cards are known, and how well the rivals call."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from cardrules.core.events import Event
from cardrules.trumps import Call, RoundPlayed, Shown, View
from cardrules.trumps.bots.ratings import calls_by_looks, shares_beaten
from cardrules.trumps.bots.tactics import Picker
from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.round import best_cards, contenders

EVENTS_STUDIED: Final = 300


class Options(NamedTuple):
    """A caller's choice in one round.

    Attributes:
        calls: One call for each way in which the round can end. The first is the obvious one, on
            the stat that beats most of the deck.
        best: The call that wins, or else one that ties, or else the obvious one.
        wins: Whether that call wins outright.
    """

    calls: list[Call]
    best: Call
    wins: bool


class Rounds:
    """The options in any round of one game. It lives for one decision, which bounds its memory."""

    def __init__(self, view: View) -> None:
        self._lookups, self._calls = lookups_for(view.deck), calls_by_looks(view.deck)
        self._rules, self._picker = view.rules, Picker(view)
        self._shares = shares_beaten(view.deck)
        self._found: dict[tuple[object, ...], Options] = {}

    def options(self, card: str, shown: list[str]) -> Options:
        """The choice of a caller with this card, which is among those that will be shown."""
        key = (card, *shown)
        if key not in self._found:
            rivals = contenders(self._lookups, shown, self._rules)
            results: dict[tuple[str, ...], Call] = {}
            for call in self._calls[card]:
                results.setdefault(tuple(best_cards(rivals, self._lookups.ranks[call.stat])), call)
            calls, win = list(results.values()), results.get((card,))
            tie = next((call for best, call in results.items() if card in best), None)
            self._found[key] = Options(calls, win or tie or calls[0], win is not None)
        return self._found[key]

    def options_with_picks(self, choices: tuple[tuple[str, ...], ...]) -> Options:
        """The same, given what each seat can play, from the caller on. All pick with sense."""
        if choices not in self._found:
            finest = max(choices[0], key=lambda card: max(self._shares[card]))
            results: dict[tuple[str, ...], Call] = {}
            win = tie = None
            for call in self._calls[finest]:
                shown: list[str] = []
                for place, cards in enumerate(choices, 1):
                    last = place == len(choices)
                    shown.append(self._picker.pick(cards, call.stat, shown, last=last))
                best = self._picker.best(shown, call.stat)
                results.setdefault((*shown, *best), call)
                if best == shown[:1]:
                    win = win or call
                elif shown[0] in best:
                    tie = tie or call
            calls = list(results.values())
            self._found[choices] = Options(calls, win or tie or calls[0], win is not None)
        return self._found[choices]


def sharpness(view: View, events: Sequence[Event]) -> list[float]:
    """For each seat, the chance that it finds a better call than the obvious one, if there is one.

    The evidence is its recent rounds that only a memory of the cards could have won. Without any,
    the chance is a half. A round with a pick is none, since its cards were chosen after the call.
    """
    found, chances = [0.5] * view.players, [1.0] * view.players
    rounds = Rounds(view)
    seen: set[str] = set()
    picked = False
    for event in events[-EVENTS_STUDIED:]:
        after_a_pick, picked = picked, isinstance(event, Shown)
        if not isinstance(event, RoundPlayed):
            continue
        seat, shown = event.caller, [card for card in event.cards if card]
        telling = seat != view.seat and not after_a_pick and seen.issuperset(shown)
        if telling and (card := event.cards[seat]):
            calls, best, wins = rounds.options(card, shown)
            if wins and best != calls[0]:
                chances[seat] += 1
                found[seat] += event.best == (seat,)
        seen.update(shown)
    return [hits / total for hits, total in zip(found, chances, strict=True)]
