"""How the expert reads a family: where its cards are, and who may run away with it."""

from math import prod
from typing import Final, NamedTuple

from cardrules.bots.turn import Turn
from cardrules.core.seats import seats_with_cards
from cardrules.quartet import Ask, Rules, View
from cardrules.quartet.bots.hunches import Odds, by_tells, toward_collectors
from cardrules.quartet.knowledge.clues import Clues
from cardrules.quartet.knowledge.family import Family
from cardrules.quartet.knowledge.knowledge import clues_of
from cardrules.quartet.knowledge.puzzle import pose
from cardrules.quartet.knowledge.solving import Solver

_MOST_WORK: Final = 20_000_000  # in rough nanoseconds: beyond it, odds are estimated


class Prospect(NamedTuple):
    """A family, as the seat to move sees it. Its methods take an ask for it or for a card of it."""

    odds: Odds
    held: float  # the share of the family that is in the mover's hand
    exposed: float  # the share that everyone has seen go there
    threats: list[float]  # for each other seat, its chance to lay the family in one turn
    sure_holders: set[int]  # the seats that are known to hold some of it

    def names_a_card(self, ask: Ask) -> bool:
        return ask.card in self.odds

    def wanted(self, ask: Ask) -> list[list[float]]:
        """The odds of each card that would answer an ask."""
        return [self.odds[ask.card]] if self.names_a_card(ask) else list(self.odds.values())

    def hit_chance(self, ask: Ask) -> float:
        if self.names_a_card(ask):
            return self.odds[ask.card][ask.target]
        if ask.target in self.sure_holders:
            return 1.0
        # This takes the cards' places for independent, which is near enough to choose by.
        return 1 - prod([1 - odds[ask.target] for odds in self.odds.values()])

    def lucky_chance(self, ask: Ask, stock_size: int) -> float:
        """The chance that an ask misses, and that the card drawn then is what was asked for."""
        on_top = sum(max(1 - sum(odds), 0) for odds in self.wanted(ask)) / stock_size
        return on_top if self.names_a_card(ask) else on_top * (1 - self.hit_chance(ask))

    def chance(self, ask: Ask, view: View) -> float:
        """The chance that an ask gets what it names, and so keeps the turn."""
        if view.rules.lucky_draw and view.stock_size:
            return self.hit_chance(ask) + self.lucky_chance(ask, view.stock_size)
        return self.hit_chance(ask)

    def rest_chance(self, ask: Ask) -> float:
        """After a hit, the chance of getting all the other cards, each at the first ask."""
        if self.names_a_card(ask):
            return prod([max(odds) for code, odds in self.odds.items() if code != ask.card])
        hit = self.hit_chance(ask)
        return min(prod(map(max, self.odds.values())) / hit, 1) if hit else 0

    def cards_won(self, ask: Ask) -> int:
        """How many cards a hit is likely to bring."""
        expected = sum(odds[ask.target] for odds in self.wanted(ask))
        return max(round(expected / self.hit_chance(ask)), 1)


def read(turn: Turn[View]) -> dict[str, Prospect]:
    """The prospect of each family in play."""
    view, clues = turn.view, clues_of(turn.knowledge)
    solver = Solver(pose(clues, view), view.players, _MOST_WORK)
    families = {key: clues.family(key) for key in view.families}
    odds = {
        key: {code: list(solver.odds(code)) for code in family.codes}
        for key, family in families.items()
    }
    if is_standard(view):
        odds = by_tells(odds, view, turn.events)
    else:
        collectors = clues.sure_holders if view.rules.ask == "family" else clues.collectors
        odds = {key: toward_collectors(odds[key], collectors(families[key])) for key in odds}
    return {key: _prospect(families[key], odds[key], view, clues) for key in odds}


def is_standard(view: View) -> bool:
    """Whether the game has no stock, and no house rule but `bluff`."""
    return not view.stock_size and view.rules in (Rules(), Rules(bluff=True))


def _prospect(family: Family, odds: Odds, view: View, clues: Clues) -> Prospect:
    return Prospect(
        odds,
        held=sum(code in view.hand for code in odds) / len(odds),
        exposed=family.holders.count(view.seat) / len(odds),
        threats=_threats(family, list(odds.values()), view, clues),
        sure_holders=clues.sure_holders(family),
    )


def _threats(family: Family, odds: list[list[float]], view: View, clues: Clues) -> list[float]:
    """A rival needs each card to be its own already, or to guess its holder from the clues."""
    seats = seats_with_cards(view.hand_sizes)
    cards = [(row, sum(row), clues.suspects(family, card, seats)) for card, row in enumerate(odds)]
    threats = [0.0] * view.players
    for rival in seats:
        if rival == view.seat:
            continue
        gets_all = holds_none = 1.0
        for row, in_a_hand, suspects in cards:
            guesses = len(suspects) - (rival in suspects)
            takes = (in_a_hand - row[rival]) / guesses if guesses else 0
            gets_all *= row[rival] + takes
            holds_none *= takes
        threats[rival] = gets_all if view.rules.any_family else gets_all - holds_none  # Q4
    return threats
