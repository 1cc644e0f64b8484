"""Variants for tests. Two answer at random, though always alike when they are asked the same."""

from random import Random

import attrs
from hypothesis import strategies as st

import cardrules
from cardrules import quartet, testing, trumps


def dice(rules, *facts):
    """A generator that depends on nothing but the variant's seed and what a decision is given."""
    return Random(repr((rules.seed, facts)))


def some(rng, options):
    """Any of the options, or none, in any order, with repeats, and as any kind of sequence."""
    chosen = rng.choices(list(options), k=rng.randrange(len(options) + 1))
    return rng.choice([list, tuple])(chosen)


@cardrules.variant("any-trumps")
class AnyTrumps(trumps.Rules):
    """Every decision is left to chance."""

    seed: int = 0

    def callable_stats(self, usual, pot):
        return some(dice(self, usual, pot), usual)

    def round_winners(self, usual, stat, cards, deck):
        in_the_round = [seat for seat, card in enumerate(cards) if card]
        return some(dice(self, usual, stat, cards), in_the_round)

    def next_caller(self, usual, played, deck):
        return dice(self, usual, played).randrange(len(played.cards))

    def is_over(self, heights):
        return dice(self, heights).random() < 0.04


@cardrules.variant("any-quartet")
class AnyQuartet(quartet.Rules):
    """Every decision is left to chance."""

    seed: int = 0

    def targets(self, usual, asker):
        return some(dice(self, usual, asker), usual)

    def next_mover(self, usual, asked):
        highest = max(usual, asked.seat, asked.target)  # it is not told how many seats there are
        return dice(self, usual, asked).randint(0, highest)

    def is_over(self, quartets):
        return dice(self, quartets).random() < (0.2 if any(quartets) else 0.02)


def deciding(game, name="ours", /, **members):
    """The class of a variant with these methods and defaults. A test needs `own_registry`."""
    return cardrules.variant(name)(type("Ours", (game.Rules,), members))


def answering(game, decision, answer, asked=None, **rules):
    """Rules whose decision always gives one answer, and notes in `asked` what it was given."""

    def method(self, *facts):
        ([] if asked is None else asked).append(facts)
        return answer

    return deciding(game, **{decision: method})(**rules)


def at_random(cls):
    """The variant with any seed, in any mix with the built-in house rules."""
    mixes, seeds = testing.house_rules(cls), st.integers(0, 2**32)
    return st.builds(lambda rules, seed: attrs.evolve(rules, seed=seed), mixes, seeds)
