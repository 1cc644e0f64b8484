"""Deduction and the bots, under variants of Trumps."""

from itertools import permutations
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardrules
from cardrules import Card, Deck, Game, Stat, bots, deduction, testing, trumps
from examples.house_rules import LowestWins
from tests.any_variant import at_random
from tests.variants import FussyTrumps, LastSeatWinsTies, LastStats, WorstWins

pytestmark = pytest.mark.usefixtures("own_registry")

CARS = cardrules.load_deck("cars")
LEVELS = [bots.casual, bots.expert]


@st.composite
def deals(draw):
    deck = draw(testing.trumps_decks())
    players = draw(st.integers(2, min(4, len(deck))))
    rules = attrs.evolve(draw(at_random(FussyTrumps)), players=players)
    return trumps.deal(deck, players, seed=draw(testing.SEEDS), rules=rules)


def deck_of(*rows):
    """A2, A3 and so on, with these values of the stats a and b."""
    cards = [Card(f"A{n}", "Card", {"a": a, "b": b}) for n, (a, b) in enumerate(rows, 2)]
    return Deck("Small", cards, [Stat("a"), Stat("b")])


@given(testing.games(deals(), max_moves=15), st.integers(0, 4), testing.SEEDS)
def test_the_true_state_fits_and_a_sample_looks_the_same(game, viewer, seed):
    seat = viewer if viewer < game.state.players else None
    known = deduction.start(game.initial.view(seat))
    for state, (_, _, events) in zip(game.states, [(0, 0, ()), *game.steps], strict=True):
        known = known.after(events, state.view(seat))
        sample = known.sample(Random(seed))
        assert known.fits(state) and known.fits(sample)
        assert sample.view(seat) == state.view(seat)


@given(testing.games(deals(), max_moves=6), st.integers(0, 4))
def test_the_chance_is_that_of_playing_every_possible_round(game, viewer):
    state, viewer = game.state, viewer if viewer < game.state.players else None
    known, stat = deduction.knowledge(game, viewer), state.deck.stats[0].key
    seat = state.caller if viewer is None else viewer
    playing = [s for s in state.playoff or range(state.players) if state.stacks[s]]
    tops = {s: known.stacks[s][0] for s in playing}
    chance, unknown = known.win_chance(stat), [*tops.values()].count(None)
    if state.outcome or seat not in playing:
        assert chance == 0
    elif len(playing) > 1 and len(known.unseen) ** unknown < 300:

        def wins(tops, drawn):
            stacks = [[tops[s] or drawn.pop()] if s in tops else [] for s in range(state.players)]
            table = trumps.start(state.deck, stacks, rules=only_its_rounds(state.rules))
            return table.step(trumps.Call(stat))[1][0].best == (seat,)

        picks = viewer is not None and not (state.shown and state.shown[seat])
        own = [card for card in known.view.stack if card in state.deck] if picks else []
        orders = list(permutations(known.unseen, unknown))
        won = [sum(wins(tops | {seat: c}, list(o)) for o in orders) for c in own or [tops[seat]]]
        assert known.exact and chance == pytest.approx(max(won) / len(orders))


@cardrules.variant("fussy-rounds")
class OnlyRounds(FussyTrumps):
    """It leaves the stats and the end alone, so that any round can be set up and played."""

    callable_stats, is_over = trumps.Rules.callable_stats, trumps.Rules.is_over


def only_its_rounds(rules):
    return OnlyRounds(**attrs.asdict(rules) | {"end": "last"})


def test_the_chance_follows_the_variant_and_the_seat():
    deck = deck_of((1, 1), (2, 1), (3, 1))

    def chances(rules, stat):
        state = trumps.start(deck, [["A2"], ["A3", "A4"]], rules=rules)
        return [deduction.start(state.view(seat)).win_chance(stat) for seat in (0, 1)]

    assert chances(LowestWins(), "a") == [1, 0.5]
    assert chances(LastSeatWinsTies(), "b") == [0, 1]


def test_too_many_rounds_give_a_repeatable_estimate_that_is_not_exact():
    usual, varied = (
        deduction.start(trumps.deal(CARS, 5, seed=1, rules=rules).view(0))
        for rules in (trumps.Rules(), LastSeatWinsTies())  # seat 0 still wins only outright
    )
    stat = max((stat.key for stat in CARS.stats), key=usual.win_chance)
    assert usual.exact and not varied.exact
    assert varied.win_chance(stat) == varied.win_chance(stat)
    assert varied.win_chance(stat) == pytest.approx(usual.win_chance(stat), abs=0.02)
    assert deduction.start(trumps.deal(CARS, 5, seed=1, rules=LastStats()).view(0)).exact


@settings(max_examples=settings().max_examples // 3)
@given(deals(), testing.SEEDS)
def test_the_bots_move_legally_and_ask_only_about_rounds_that_can_be(state, seed):
    seated = [LEVELS[(seed + seat) % 2] for seat in range(state.players)]
    game = cardrules.play_out(state, seated, seed=seed, max_moves=6)
    assert game.outcome or game.move_count == 6


@pytest.mark.parametrize("bot", LEVELS)
@pytest.mark.parametrize("rules", [LowestWins(), WorstWins()])
def test_a_bot_calls_the_stat_that_wins_under_the_variant(bot, rules):
    deck = deck_of((9, 1), (5, 5), (4, 6), (6, 4), (3, 3))
    state = trumps.start(deck, [["A2"], ["A3", "A4", "A5", "A6"]], rules=rules)
    calls = [bots.choose(bot, state, seed=seed).stat for seed in range(20)]
    assert calls.count("b") >= 18


@pytest.mark.parametrize("bot", LEVELS)
def test_a_bot_calls_the_best_of_the_stats_that_are_allowed(bot):
    rows = [(9, 1, 8), (1, 5, 5), (2, 6, 4), (3, 4, 6)]
    cards = [Card(f"A{n}", "x", dict(zip("abc", r, strict=True))) for n, r in enumerate(rows, 2)]
    deck = Deck("Three", cards, [Stat(key) for key in "abc"])
    state = trumps.start(deck, [["A2"], ["A3", "A4", "A5"]], rules=LastStats())
    assert [bots.choose(bot, state, seed=seed).stat for seed in range(20)].count("c") >= 18


@pytest.mark.parametrize("bot", LEVELS)
def test_a_bot_asks_about_no_stat_that_may_not_be_called(bot):
    @cardrules.variant("knows-one-stat")
    class KnowsOneStat(LastStats):
        def round_winners(self, usual, stat, cards, deck):
            return {deck.stats[-1].key: usual}[stat]

    state = trumps.deal(CARS, seed=1, rules=KnowsOneStat(stats=1))
    assert cardrules.play_out(state, [bot, bot], seed=1, max_moves=12).move_count == 12


def test_on_a_large_deck_a_variant_is_asked_about_few_rounds_for_each_card():
    asked = []

    @cardrules.variant("counts-its-rounds")
    class Counts(trumps.Rules):
        def round_winners(self, usual, stat, cards, deck):
            asked.append(cards)
            return usual

    deck = deck_of(*[(n, -n) for n in range(600)])
    bots.choose(bots.expert, Game(trumps.deal(deck, 4, seed=1, rules=Counts())))
    bots.choose(bots.casual, Game(trumps.deal(deck, 4, seed=1, rules=Counts())))
    assert 0 < len(asked) < 10 * len(deck)
