"""Ready-made `Ask` moves, since making each one anew would take most of a move's time.

The cards of a deck are taken eight at a time. The asks for any choice among eight are made once, as
a *run*, and a seat's legal moves are a few runs joined together.
"""

from typing import Final, final

from cardrules.core.fields import Seats
from cardrules.quartet.rules.card_sets import CardSet, first_place
from cardrules.quartet.rules.moves import Ask

_EIGHT_CARDS: Final = 0b1111_1111


@final
class Budget:
    """How much memory one deck's runs may take. When it is used up, they are all forgotten."""

    def __init__(self, words: int) -> None:
        self._most = self._left = words
        self.spent_on: list[ReadyAsks] = []

    def spend(self, words: int) -> None:
        self._left -= words
        if self._left < 0:
            for asks in self.spent_on:
                asks.runs = []
            self._left, self.spent_on = self._most, []


@final
class ReadyAsks:
    """The asks from one list of targets."""

    def __init__(self, names: list[str], targets: Seats, budget: Budget) -> None:
        self._names = names  # what is asked for in each card's place, or "" if nothing is
        self.targets = targets
        self._budget = budget
        self.runs: list[dict[CardSet, tuple[Ask, ...]]] = []

    def for_cards(self, cards: CardSet) -> tuple[Ask, ...]:
        """Each ask for some cards, by card or family in deck order, and then by target."""
        asks: list[Ask] = []
        start = 0
        for runs in self.runs or self._no_runs_yet():
            if choice := cards & _EIGHT_CARDS:
                run = runs.get(choice)
                asks += self._new_run(runs, start, choice) if run is None else run
            cards >>= 8
            start += 8
        return tuple(asks)

    def _no_runs_yet(self) -> list[dict[CardSet, tuple[Ask, ...]]]:
        self._budget.spend(len(self._names))
        self._budget.spent_on.append(self)
        runs: list[dict[CardSet, tuple[Ask, ...]]] = [{} for _ in range(0, len(self._names), 8)]
        self.runs = runs
        return runs

    def _new_run(
        self, runs: dict[CardSet, tuple[Ask, ...]], start: int, choice: CardSet
    ) -> tuple[Ask, ...]:
        place = first_place(choice)
        first, rest = 1 << place, choice & ~(1 << place)
        if first not in runs:
            name = self._names[start + place]
            runs[first] = tuple([Ask(target, name) for target in self.targets if name])
            self._budget.spend(12 + 9 * len(self.targets))
        if rest:
            later = runs[rest] if rest in runs else self._new_run(runs, start, rest)
            runs[choice] = runs[first] + later
            self._budget.spend(12 + len(runs[choice]))
        return runs[choice]
