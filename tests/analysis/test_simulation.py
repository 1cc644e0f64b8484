import re
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

from cardrules import (
    Card,
    Deck,
    SetupError,
    Stat,
    bots,
    load_deck,
    play_out,
    quartet,
    simulate,
    trumps,
)

CARS = load_deck("cars")
TRUMPS = partial(trumps.deal, CARS, players=2)
QUARTET = partial(quartet.deal, CARS, players=3)
TWO = [bots.casual, bots.beginner]


def war(*stacks):
    """A deal that ignores its seed: one stat, and these values in the stacks."""
    codes = [
        [f"{'AB'[seat]}{n + 2}" for n in range(len(stack))] for seat, stack in enumerate(stacks)
    ]
    pairs = zip(sum(codes, []), sum(stacks, []), strict=True)  # noqa: RUF017
    deck = Deck("War", [Card(code, code, {"v": value}) for code, value in pairs], [Stat("v")])
    return lambda seed: trumps.start(deck, codes)


def test_bots_move_round_the_seats():
    results = simulate(war([2], [1]), TWO, games=11, seed=1)
    assert (results.wins, results.seat_wins) == ((6, 5), (11, 0))
    assert (results.bots, results.lengths) == (("casual", "beginner"), ((1, 11),))


def test_a_win_goes_to_the_bot_that_sat_in_the_winning_seat():
    weak = Card("A2", "Weak", {"a": 1, "b": 3}), Card("A3", "x", {"a": 2, "b": 2})
    deck = Deck("Three", [*weak, Card("A4", "y", {"a": 0, "b": 0})], [Stat("a"), Stat("b")])
    wise, foolish = (lambda turn: trumps.Call("b")), (lambda turn: trumps.Call("a"))
    results = simulate(
        lambda seed: trumps.start(deck, [["A2"], ["A3"], ["A4"]]), [wise, foolish, foolish], games=3
    )
    # The wise bot wins from seat 0, and from seat 1 when a foolish one calls.
    assert (results.wins, results.seat_wins) == ((2, 0, 1), (1, 2, 0))


def test_a_shared_win_is_split_evenly():
    assert simulate(war([1], [1]), TWO, games=3, seed=1).wins == (1.5, 1.5)


def test_a_game_that_is_cut_off_is_neither_a_win_nor_a_draw():
    results = simulate(TRUMPS, TWO, games=10, seed=1, max_moves=3)
    assert (results.games, results.unfinished, results.wins) == (10, 10, (0, 0))
    assert (results.lengths, results.median_length, results.mean_length) == ((), None, None)
    assert str(results) == "10 games with seed 1, of which 10 did not end within 3 moves."


def test_a_run_without_a_seed_names_one_that_repeats_it():
    results = simulate(TRUMPS, TWO, games=5)
    assert results == simulate(TRUMPS, TWO, games=5, seed=results.seed)
    assert results.seed != simulate(TRUMPS, TWO, games=1).seed


def both_games(executor):
    return [
        simulate(TRUMPS, TWO, games=130, seed=1, executor=executor),
        simulate(QUARTET, [*TWO, bots.expert], games=6, seed=1, executor=executor),
    ]


@pytest.fixture(scope="module")
def in_one_process():
    return both_games(None)


def test_a_process_pool_gives_the_same_results(in_one_process):
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        assert both_games(pool) == in_one_process
        with pytest.raises(SetupError, match="cannot be sent to another process"):
            simulate(TRUMPS, [lambda turn: None] * 2, games=2, executor=pool)
        with pytest.raises(bots.BotError, match=r"'repr'.*illegal move") as caught:
            simulate(TRUMPS, [repr] * 2, games=2, executor=pool)
        assert caught.value.move_number == 1


def test_threads_give_the_same_results(in_one_process):
    with ThreadPoolExecutor(4) as pool:
        assert both_games(pool) == in_one_process


@pytest.mark.filterwarnings("ignore")  # Dask's own, on start and on close
@pytest.mark.release
def test_a_dask_cluster_gives_the_same_results(in_one_process):
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        assert both_games(client.get_executor()) == in_one_process


@pytest.mark.heavy
def test_work_goes_out_in_batches_of_which_only_some_wait_at_a_time(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    sent, ahead, reports = [], [], []

    class AtOnce(ThreadPoolExecutor):
        def submit(self, function, batch):
            sent.append(len(batch))
            ahead.append(len(sent) - len(reports))
            future = Future()
            future.set_result(function(batch))
            return future

    note = lambda done, total: reports.append((done, total))  # noqa: E731
    simulate(war([2], [1]), [bots.beginner] * 2, games=8_050, executor=AtOnce(), progress=note)
    assert (sent, max(ahead)) == ([100] * 80 + [50], 64)
    assert reports == [(done, 8_050) for done in (*range(100, 8_001, 100), 8_050)]


def test_a_failed_game_can_be_played_again_from_the_error():
    def fragile(turn):
        return 1 / (turn.view.scores[turn.seat] != 25) and bots.beginner(turn)

    with pytest.raises(bots.BotError) as first:
        simulate(TRUMPS, [fragile, bots.casual], games=100, seed=1)
    recipe = re.search(r"To see it again: (.*)", str(first.value))[1]
    names = {"play_out": play_out, "deal": TRUMPS, "fragile": fragile, "casual": bots.casual}
    with pytest.raises(bots.BotError) as again:
        eval(recipe, names)
    assert vars(again.value) == vars(first.value)


def test_a_deal_that_runs_out_is_an_error_and_not_a_shorter_run():
    deals = iter([TRUMPS(seed=1)])
    with pytest.raises(SetupError, match=r"deal\(seed=\d+\) raised StopIteration") as caught:
        simulate(lambda seed: next(deals), TWO, games=3)
    assert isinstance(caught.value.__cause__, StopIteration)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deal": TRUMPS(seed=1)}, "deal must be a function"),
        ({"deal": lambda: None}, r"deal\(seed=\d+\) raised TypeError"),
        ({"deal": partial(trumps.deal, CARS, 1)}, r"(?s)^players must be.*from deal\(seed=\d+"),
        ({"bots": [bots.casual]}, "each of the 2 seats, not 1"),
        ({"bots": []}, "each of the 2 seats, not 0"),
        ({"bots": [bots.casual, None]}, r"bots\[1\] must be a function"),
        ({"games": 0}, "games must be"),
        ({"executor": 2}, "executor must be"),
        ({"progress": True}, "progress must be"),
    ],
)
def test_bad_arguments_say_what_would_be_right(options, message):
    with pytest.raises(SetupError, match=message):
        simulate(**{"deal": TRUMPS, "bots": TWO, "games": 2} | options)
