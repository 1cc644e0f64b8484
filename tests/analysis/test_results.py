from collections import Counter
from functools import partial
from random import Random

import attrs
import pytest

from cardrules.analysis import Results, Share
from cardrules.analysis.matches import share, share_by_deal

RESULTS = Results(
    bots=("expert", "my_bot"),
    seed=1,
    games=102,
    unfinished=2,
    max_moves=500,
    wins=(80.5, 19.5),
    seat_wins=(50.0, 50.0),
    lengths=((10, 50), (20, 49), (420, 1)),
)


@pytest.mark.parametrize(
    ("count", "total", "low", "high"),
    # As scipy.stats.binomtest(count, total).proportion_ci(method="wilson") gives them.
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)],
)
def test_an_interval_is_wilsons(count, total, low, high):
    found = share(count, total)
    assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)
    assert 0 <= found.low <= found.value == count / total <= found.high <= 1


def test_results_print_as_a_table_of_the_finished_games():
    assert str(RESULTS).splitlines() == [
        "102 games with seed 1, of which 2 did not end within 500 moves.",
        "",
        "             wins   share  95% interval",
        "expert       80.5   80.5%  71.7% to 87.1%",
        "my_bot       19.5   19.5%  12.9% to 28.3%",
        "",
        "seat 0       50.0   50.0%  40.4% to 59.6%",
        "seat 1       50.0   50.0%  40.4% to 59.6%",
        "",
        "Moves in a game: median 10, mean 19.0, from 10 to 420.",
    ]


def test_games_that_always_go_the_same_way_on_a_deal_are_worth_one_game():
    by_deal, wilson = share_by_deal({(3, 3): 70, (0, 3): 30}), share(70, 100)
    assert attrs.astuple(by_deal) == pytest.approx(attrs.astuple(wilson))


def test_games_that_fall_as_coins_do_are_worth_about_their_number():
    by_deal, wilson = share_by_deal({(0, 2): 250, (1, 2): 500, (2, 2): 250}), share(1_000, 2_000)
    assert attrs.astuple(by_deal) == pytest.approx(attrs.astuple(wilson), abs=1e-4)


def test_deals_that_were_all_won_once_narrow_the_interval_but_leave_some_doubt():
    even = share_by_deal({(1, 2): 100})
    assert share(100, 200).low < even.low < 0.485 and 0.515 < even.high < share(100, 200).high


def test_a_deal_with_no_finished_game_tells_nothing():
    assert share_by_deal({(0, 0): 5, (1, 2): 9}) == share_by_deal({(1, 2): 9})
    assert share_by_deal({(0, 0): 5}) == Share(0, 0, 1)


@pytest.mark.parametrize("deals", [5, 20, 100])
@pytest.mark.parametrize(
    "chances",
    [
        {(0, 2): 0.45, (1, 2): 0.1, (2, 2): 0.45},  # a deal suits one bot, from either seat
        {(1, 2): 0.9, (2, 2): 0.1},  # the seat decides nearly all
        {(0, 4): 0.7, (0.5, 4): 0.1, (4, 4): 0.2},
        {(0, 0): 0.2, (1, 1): 0.3, (0, 2): 0.3, (2, 2): 0.2},  # some games are cut off
    ],
)
def test_the_interval_by_deal_holds_the_true_share_about_19_times_in_20(chances, deals):
    wins, games = (sum(deal[i] * chance for deal, chance in chances.items()) for i in (0, 1))
    draw = partial(Random(1).choices, list(chances), list(chances.values()), k=deals)
    shares = [share_by_deal(Counter(draw())) for _ in range(1_000)]
    assert sum(one.low <= wins / games <= one.high for one in shares) >= 930
