"""Many games under a variant, or of a registered game, in this process and in others."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import permutations, product
from multiprocessing import get_all_start_methods, get_context

import attrs
import pytest
from hypothesis import given, settings

import cardrules
from cardrules import (
    Card,
    Deck,
    SetupError,
    Stat,
    VariantError,
    balance,
    bots,
    simulate,
    testing,
    tournament,
    trumps,
)
from examples import crazy_eights  # noqa: F401
from tests import variants

pytestmark = pytest.mark.usefixtures("own_registry")

CARS = cardrules.load_deck("cars")
PAIR = [bots.casual, bots.beginner]
TWO = {"expert": bots.expert, "beginner": bots.beginner}


def named(game, rules=None, deck=CARS):
    return partial(cardrules.deal, game, deck, 2, rules=rules)


def some_runs(executor):
    options = {"games": 2, "seed": 1, "max_moves": 40, "executor": executor}
    eights = named("crazy_eights", deck=cardrules.load_deck("standard"))
    return [
        simulate(named("trumps", "loser-calls max_rounds=9"), PAIR, **options),
        tournament(named("trumps", "only-the-last-stats stats=1 max_rounds=3"), TWO, **options),
        simulate(eights, [bots.beginner] * 2, **options),
        balance(LADDER, rules="lowest-wins", **options),
    ]


@pytest.mark.parametrize("method", get_all_start_methods())
@pytest.mark.filterwarnings("ignore:.*use of fork")  # other tests have left threads
def test_a_worker_finds_a_variant_or_a_game_by_its_name(method):
    with ProcessPoolExecutor(1, mp_context=get_context(method)) as pool:
        assert some_runs(pool) == some_runs(None)
        with pytest.raises(VariantError, match=r"Faulty\.next_caller"):
            tournament(named("trumps", "forgets-to-return"), TWO, games=2, executor=pool)


def test_a_variant_that_no_worker_can_import_is_named_and_threads_can_still_use_it():
    @cardrules.variant("made-in-a-function")
    class Local(trumps.Rules):
        max_rounds = 3

    deal = named("trumps", "made-in-a-function")
    pool = ProcessPoolExecutor(1, mp_context=get_context("spawn"))
    with pool, pytest.raises(SetupError, match=r"made-in-a-function.*import the file"):
        simulate(deal, PAIR, games=2, executor=pool)
    with ThreadPoolExecutor(1) as pool:
        assert simulate(deal, PAIR, games=2, executor=pool).finished == 2


@pytest.mark.parametrize("bot", bots.LEVELS.values())
def test_a_faulty_variant_is_nobodys_forfeit(bot):
    with pytest.raises(VariantError, match=r"Faulty\.next_caller"):
        tournament(named("trumps", variants.Faulty()), {"a": bot, "b": bot}, games=2, seed=1)


@pytest.mark.parametrize("level", ["casual", "expert"])
def test_a_game_without_a_level_says_what_it_lacks(level):
    state = named("crazy_eights", deck=cardrules.load_deck("standard"))(seed=1)
    with pytest.raises(bots.BotError, match=f"bots.{level} needs a part that crazy_eights lacks"):
        bots.choose(bots.LEVELS[level], state)


# --- Balance


def deck_of(*rows):
    cards = [Card(f"A{n}", "x", dict(zip("abc", r, strict=True))) for n, r in enumerate(rows, 2)]
    return Deck("Small", cards, [Stat(key) for key in "abc"])


LADDER = deck_of((1, 1, 4), (2, 2, 3), (3, 3, 1), (4, 4, 2))


def quick(deck, rules, players=2):
    return balance(deck, players, rules=rules, games=1, max_moves=1)


@settings(max_examples=settings().max_examples // 4)
@given(testing.trumps_decks(), testing.trumps_rules(), testing.SEEDS)
def test_the_strengths_are_what_playing_every_pair_from_both_seats_gives(deck, usual, seed):
    @cardrules.variant("any-rounds")
    class AnyRounds(variants.FussyTrumps):
        callable_stats, is_over = trumps.Rules.callable_stats, trumps.Rules.is_over

    rules, wins = AnyRounds(**attrs.asdict(usual), seed=seed), Counter()
    for pair, stat in product(permutations([card.code for card in deck], 2), deck.stats):
        duel = trumps.start(deck, [[code] for code in pair], rules=rules)
        best = duel.step(trumps.Call(stat.key))[1][0].best
        wins[pair[best[0]], stat.key] += (len(best) == 1) / 2 / (len(deck) - 1)
    for card in quick(deck, rules).cards:
        assert card.strength == pytest.approx(max(wins[card.code, s.key] for s in deck.stats))


def test_a_report_goes_by_the_variants_winners():
    deck = deck_of((1, 1, 1), (2, 2, 3), (3, 3, 2), (4, 4, 4))
    usual, lowest = quick(deck, trumps.Rules()), quick(deck, "lowest-wins", players=3)
    assert (usual.cannot_lose, usual.cannot_win) == (("A5",), ("A2",))
    assert (lowest.cannot_lose, lowest.cannot_win) == (("A2",), ("A5",))


def test_a_report_leaves_out_the_stats_that_may_never_be_called():
    report = quick(LADDER, "only-the-last-stats stats=1")
    assert {card.best_stat for card in report.cards} == {"c"}
    assert (report.cannot_lose, report.cannot_win) == (("A2",), ("A4",))
    assert report.idle_stats == report.alike_stats == ()


def test_a_large_deck_is_sampled_and_no_card_is_called_unbeatable_on_a_sample():
    report = quick(deck_of(*[(n, n, n) for n in range(321)]), "lowest-wins")
    assert (report.cards[0].strength, report.cards[-1].strength) == (1, 0)
    assert report.cannot_lose == report.cannot_win == ()
