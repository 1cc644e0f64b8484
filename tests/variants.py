"""Variants that defeat what a bot or a report might take for granted, beside the examples' five."""

import cardrules
from cardrules import quartet, trumps
from examples import house_rules  # noqa: F401
from tests.any_variant import AnyQuartet, AnyTrumps


@cardrules.variant("worst-by-the-arrow")
class WorstWins(trumps.Rules):
    """The worst value by the arrow wins, and a missing one is the worst of all."""

    def round_winners(self, usual, stat, cards, deck):
        [sign] = [1 if each.better == "high" else -1 for each in deck.stats if each.key == stat]
        values = {seat: deck[code].values[stat] for seat, code in enumerate(cards) if code}
        scores = {seat: -1e99 if value is None else sign * value for seat, value in values.items()}
        return [seat for seat in scores if scores[seat] == min(scores.values())]


@cardrules.variant("last-seat-wins-ties")
class LastSeatWinsTies(trumps.Rules):
    """Of seats that tie, the last wins."""

    def round_winners(self, usual, stat, cards, deck):
        return usual[-1:]


@cardrules.variant("only-the-last-stats")
class LastStats(trumps.Rules):
    """Only the last stats on the card may be called."""

    stats: int = 2

    def callable_stats(self, usual, pot):
        return usual[-self.stats :]


@cardrules.variant("ask-the-next-seat")
class AskTheNextSeat(quartet.Rules):
    """Only the next player with cards may be asked."""

    def targets(self, usual, asker):
        return [min(usual, key=lambda seat: (seat < asker, seat))]


@cardrules.variant("fussy-trumps")
class FussyTrumps(AnyTrumps):
    """It answers at random, and fails if it is asked about a round that cannot be."""

    players: int = 2

    def round_winners(self, usual, stat, cards, deck):
        shown = [card for card in cards if card is not None]
        assert type(cards) is tuple and len(cards) == self.players
        assert 2 <= len(shown) == len(set(shown)) and all(card in deck for card in shown)
        assert usual and all(cards[seat] for seat in usual)
        return super().round_winners(usual, stat, cards, deck)


@cardrules.variant("fussy-quartet")
class FussyQuartet(AnyQuartet):
    """It answers at random, and fails if it is shown a family that is not one of the first few."""

    families: int = 3

    def next_mover(self, usual, asked):
        assert ord(asked.card[0]) - ord("A") < self.families and asked.seat != asked.target
        return super().next_mover(usual, asked)

    def is_over(self, quartets):
        assert all(ord(key) - ord("A") < self.families for keys in quartets for key in keys)
        return super().is_over(quartets)


@cardrules.variant("forgets-to-return")
class Faulty(trumps.Rules):
    """It names no caller."""

    def next_caller(self, usual, played, deck):
        pass
