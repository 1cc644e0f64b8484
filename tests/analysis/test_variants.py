"""Many games under a variant, or of a registered game, in this process and in others."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_all_start_methods, get_context

import pytest

import cardrules
from cardrules import SetupError, VariantError, bots, simulate, tournament, trumps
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
    ]


@pytest.mark.parametrize("method", get_all_start_methods())
@pytest.mark.filterwarnings("ignore:.*use of fork")  # other tests have left threads
def test_a_worker_finds_a_variant_or_a_game_by_its_name(method):
    with ProcessPoolExecutor(1, mp_context=get_context(method)) as pool:
        assert some_runs(pool) == some_runs(None)
        with pytest.raises(VariantError, match=r"Faulty\.next_caller"):
            tournament(named("trumps", "forgets-to-return"), TWO, games=2, executor=pool)


def test_a_class_that_no_worker_can_import_is_named_and_threads_can_still_use_it():
    @cardrules.variant("made-in-a-function")
    class Local(trumps.Rules):
        max_rounds = 3

    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        for rules in ("made-in-a-function", Local()):
            with pytest.raises(SetupError, match=r"class .*Local: .*top level of a file"):
                simulate(named("trumps", rules), PAIR, games=2, executor=pool)
    with ThreadPoolExecutor(1) as pool:
        assert simulate(named("trumps", rules), PAIR, games=2, executor=pool).finished == 2


@pytest.mark.parametrize("bot", bots.LEVELS.values())
def test_a_faulty_variant_is_nobodys_forfeit(bot):
    with pytest.raises(VariantError, match=r"Faulty\.next_caller"):
        tournament(named("trumps", variants.Faulty()), {"a": bot, "b": bot}, games=2, seed=1)


@pytest.mark.parametrize("level", ["casual", "expert"])
def test_a_game_without_a_level_says_what_it_lacks(level):
    state = named("crazy_eights", deck=cardrules.load_deck("standard"))(seed=1)
    with pytest.raises(bots.BotError, match=f"bots.{level} needs a part that crazy_eights lacks"):
        bots.choose(bots.LEVELS[level], state)
