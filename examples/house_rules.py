"""Five house rules that families play, each as a variant.

Play one with: cardrules play trumps --load examples/house_rules.py --preset loser-calls
Measure them all with: python examples/house_rules.py
"""

from functools import partial

import cardrules
from cardrules import Deck, bots, quartet, trumps

Seats = tuple[int, ...]
Keys = tuple[str, ...]
Shown = tuple[str | None, ...]


@cardrules.variant("loser-calls")
class LoserCalls(trumps.Rules):
    """The loser of a round calls next. Of several losers, it is the one after the winner."""

    def next_caller(self, usual: int, played: trumps.RoundPlayed, deck: Deck) -> int:
        return (played.best[0] + 1) % len(played.cards)


@cardrules.variant("first-stat-after-a-tie")
class FirstStatAfterATie(trumps.Rules):
    """After a tie, the first stat on the card must be called."""

    def callable_stats(self, usual: Keys, pot: Keys) -> Keys:
        return usual[:1] if pot else usual


@cardrules.variant("lowest-wins")
class LowestWins(trumps.Rules):
    """The lowest value wins, whatever the arrow says. A super trump is an ordinary card."""

    def round_winners(self, usual: Seats, stat: str, cards: Shown, deck: Deck) -> list[int]:
        values = {seat: deck[code].values[stat] for seat, code in enumerate(cards) if code}
        known = [value for value in values.values() if value is not None]
        return [seat for seat, value in values.items() if known and value == min(known)]


@cardrules.variant("one-ask-each")
class OneAskEach(quartet.Rules):
    """A hit passes the turn too: the player who was asked always goes next."""

    # Two who are left alone can take one card back and forth for ever. Play it with three or more.
    end = "first_out"

    def next_mover(self, usual: int, asked: quartet.Asked) -> int:
        return asked.target


@cardrules.variant("first-to-three")
class FirstToThree(quartet.Rules):
    """The first player with three quartets wins."""

    target: int = 3

    def is_over(self, quartets: tuple[Keys, ...]) -> bool:
        return max(map(len, quartets)) >= self.target


def main() -> None:
    """How much does each rule change the length of a game, and the worth of skill?"""
    deck = cardrules.load_deck("cars")
    for game in ("trumps", "quartet"):
        kind = cardrules.game_kind(game)
        variants = [name for name, preset in kind.presets.items() if isinstance(preset, type)]
        players = [bots.casual] + [bots.beginner] * (kind.usual_players - 1)
        for rules in (None, *variants):
            deal = partial(cardrules.deal, game, deck, rules=rules)
            results = cardrules.simulate(deal, players, games=200, seed=1)
            skill = f"casual wins {results.shares[0].value:.0%} against beginners"
            print(f"{rules or game:24} {results.median_length:4.0f} moves, {skill}")


if __name__ == "__main__":
    main()
