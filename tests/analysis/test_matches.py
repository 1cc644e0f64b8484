import re
from collections import Counter, defaultdict
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from pickle import PicklingError
from random import Random
from xml.etree import ElementTree

import attrs
import pytest

from cardrules import Card, Deck, SetupError, Stat, bots, load_deck, play_out, quartet, trumps
from cardrules.analysis import Forfeit, Standing, Standings, simulate, tournament
from cardrules.analysis.matches import share, share_by_deal

CARS = load_deck("cars")
TRUMPS = partial(trumps.deal, CARS, players=2)
PAIR = [bots.casual, bots.beginner]
TWO = {"casual": bots.casual, "beginner": bots.beginner}


def one_round(*values):
    """A deal that ignores its seed: each seat has one card, with this value of the one stat."""
    cards = [Card(f"A{seat + 2}", "Card", {"v": value}) for seat, value in enumerate(values)]
    deck = Deck("One each", cards, [Stat("v")])
    return lambda seed: trumps.start(deck, [[card.code] for card in cards])


def beginners(names):
    return dict.fromkeys(names, bots.beginner)


def broken(turn):
    raise ValueError("out of ideas")


def fragile(turn):
    return trumps.Call("colour") if turn.view.scores[turn.seat] == 20 else bots.casual(turn)


# --- Simulations


def test_bots_move_round_the_seats():
    results = simulate(one_round(2, 1), PAIR, games=11, seed=1)
    assert (results.wins, results.seat_wins) == ((6, 5), (11, 0))
    assert (results.bots, results.lengths) == (("casual", "beginner"), ((1, 11),))


def test_a_shared_win_is_split_evenly():
    assert simulate(one_round(1, 1), PAIR, games=3, seed=1).wins == (1.5, 1.5)


def test_a_win_goes_to_the_bot_that_sat_in_the_winning_seat():
    weak = Card("A2", "Weak", {"a": 1, "b": 3}), Card("A3", "x", {"a": 2, "b": 2})
    deck = Deck("Three", [*weak, Card("A4", "y", {"a": 0, "b": 0})], [Stat("a"), Stat("b")])
    wise, foolish = (lambda turn: trumps.Call("b")), (lambda turn: trumps.Call("a"))
    results = simulate(
        lambda seed: trumps.start(deck, [["A2"], ["A3"], ["A4"]]), [wise, foolish, foolish], games=3
    )
    # The wise bot wins from seat 0, and from seat 1 when a foolish one calls.
    assert (results.wins, results.seat_wins) == ((2, 0, 1), (1, 2, 0))


def test_a_game_that_is_cut_off_is_neither_a_win_nor_a_draw():
    results = simulate(TRUMPS, PAIR, games=10, seed=1, max_moves=3)
    assert (results.games, results.unfinished, results.wins) == (10, 10, (0, 0))
    assert (results.lengths, results.median_length, results.mean_length) == ((), None, None)
    assert str(results) == "10 games with seed 1, of which 10 did not end within 3 moves."


def test_a_failed_game_can_be_played_again_from_the_error():
    with pytest.raises(bots.BotError) as first:
        simulate(TRUMPS, [fragile, bots.casual], games=100, seed=1)
    recipe = re.search(r"To see it again: (.*)", str(first.value))[1]
    with pytest.raises(bots.BotError) as again:
        eval(recipe, {"play_out": play_out, "deal": TRUMPS, "fragile": fragile, **TWO})
    assert vars(again.value) == vars(first.value)


@pytest.mark.heavy
def test_the_call_that_plays_a_very_long_game_again_lets_it_go_that_far():
    misses = [quartet.Ask(1, "A3"), quartet.Ask(0, "A3")] * 5_005
    start = quartet.start(CARS, [["A1"], ["A2"], ["A3", "A4"]])
    with pytest.raises(bots.BotError, match=r"max_moves=10011\)$"):
        simulate(lambda seed: start, [lambda turn: misses.pop(0)] * 3, max_moves=20_000)


# --- Tournaments


def seatings(deal, names, games):
    """The names at the table in each game, by the deal. Every game ends in a forfeit."""
    by_seed = defaultdict(list)
    for forfeit in tournament(deal, dict.fromkeys(names, broken), games=games, seed=1).forfeits:
        by_seed[forfeit.seed].append(forfeit.seating)
    return list(by_seed.values())


@pytest.mark.parametrize("names", ["AB", "ABC", "ABCDE"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_bot_plays_every_deal_once_from_every_seat(names, players):
    deals = seatings(partial(trumps.deal, CARS, players), names, 4 * len(names))
    by_seat = [[sorted(seat) for seat in zip(*games, strict=True)] for games in deals]
    assert by_seat == [[list(names)] * players] * 4


def test_bots_meet_each_other_about_equally_often():
    meetings = Counter(game for games in seatings(TRUMPS, "ABCD", 600) for game in games)
    assert len(meetings) == 12 and all(35 < times < 65 for times in meetings.values())


@pytest.mark.parametrize(
    ("values", "names", "games", "wins"),
    [
        ((2, 1), "AB", 12, 6),
        ((2, 1), "ABC", 8, 4),
        ((1, 2, 3), "AB", 12, 6),
        ((3, 1, 3), "ABC", 12, 4),  # a shared win is split
    ],
)
def test_a_winning_seat_helps_no_bot(values, names, games, wins):
    table = tournament(one_round(*values), beginners(names), games=12)
    assert {row[1:4] for row in table} == {(games, wins, wins / games)}


def test_the_better_bot_is_ahead_whatever_the_order_of_the_bots():
    table = tournament(TRUMPS, dict(reversed(TWO.items())), games=20, seed=1)
    assert [row.bot for row in table] == ["casual", "beginner"]
    assert table["casual"].low > 0.5 > table["beginner"].high
    assert table == tournament(TRUMPS, TWO, games=20, seed=1)


def test_games_are_rounded_up_to_whole_deals():
    reports = []
    note = lambda done, total: reports.append((done, total))  # noqa: E731
    table = tournament(one_round(2, 1), beginners("ABC"), games=4, progress=note)
    assert (table.games, table.deals, reports) == (6, 2, [(3, 6), (6, 6)])


def test_a_game_that_is_cut_off_is_counted_but_is_in_no_share():
    table = tournament(TRUMPS, TWO, games=20, seed=1, max_moves=30)
    row = table["casual"]
    assert 0 < table.unfinished == row.unfinished < row.games == 20
    assert row.wins + table["beginner"].wins == 20 - table.unfinished
    assert row.share == row.wins / (20 - table.unfinished)
    assert "95% interval  unfinished\n" in str(table)
    assert f"{table.unfinished} of the games did not end within 30 moves" in str(table)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_bot_that_raises_loses_from_all_its_seats_and_the_games_go_on(players):
    deal = partial(quartet.deal, CARS, players, rules=quartet.Rules(hand_size=5))
    table = tournament(deal, {"mine": broken, "other": bots.beginner}, games=10, seed=1)
    assert [(row.bot, row.wins, row.forfeits) for row in table] == [
        ("other", 10, 0),
        ("mine", 0, 10),
    ]
    assert re.match(r"the bot 'mine'.*ValueError: out of ideas", table.forfeits[0].message)


def test_a_forfeit_for_an_illegal_move_can_be_played_again():
    entrants = {"mine": fragile, "other": bots.casual}
    table = tournament(TRUMPS, entrants, games=10, seed=1)
    assert 0 < len(table.forfeits) == table["mine"].forfeits < 10
    for forfeit in table.forfeits:
        problem, recipe = forfeit.message.split("\nTo see it again: ")
        with pytest.raises(bots.BotError, match="illegal move") as again:
            eval(recipe, {"play_out": play_out, "deal": TRUMPS, **entrants})
        assert str(again.value).replace("'fragile'", "'mine'") == problem
        assert again.value.seed == forfeit.seed
        assert f"in seat {forfeit.seating.index('mine')}," in problem


# --- Both


@pytest.mark.parametrize("run", [partial(simulate, TRUMPS, PAIR), partial(tournament, TRUMPS, TWO)])
def test_a_run_without_a_seed_names_one_that_repeats_it(run):
    found = run(games=6)
    assert found == run(games=6, seed=found.seed) and found.seed != run(games=1).seed


@pytest.mark.parametrize(("run", "players"), [(simulate, PAIR), (tournament, TWO)])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deal": TRUMPS(seed=1)}, "deal must be a function"),
        ({"deal": lambda seed: next(iter(()))}, "raised StopIteration"),  # and ends no run early
        ({"deal": partial(trumps.deal, CARS, 1)}, r"(?s)^players must be.*from deal\(seed=\d+"),
        ({"games": 0}, "games must be"),
        ({"seed": -1}, "seed must be"),
        ({"max_moves": 0}, "max_moves must be"),
        ({"bots": [bots.casual]}, "each of the 2 seats, not 1|a dict of two or more"),
        ({"bots": []}, "each of the 2 seats, not 0|a dict of two or more"),
    ],
)
def test_bad_arguments_say_what_would_be_right(run, players, options, message):
    with pytest.raises(SetupError, match=message):
        run(**{"deal": TRUMPS, "bots": players, "games": 2} | options)


def test_bots_that_cannot_play_or_have_no_rival_are_refused():
    with pytest.raises(SetupError, match=r"bots\[1\] must be a function"):
        simulate(TRUMPS, [bots.casual, None])
    with pytest.raises(SetupError, match=r"bots\['mine'\] must be a function"):
        tournament(TRUMPS, {**TWO, "mine": "expert"})
    with pytest.raises(SetupError, match="two or more bots"):
        tournament(TRUMPS, {"alone": bots.casual})


# --- Executors


def some_runs(executor):
    on, three = {"seed": 1, "executor": executor}, partial(quartet.deal, CARS, 3)
    four = {**TWO, "mine": fragile, "fragile": bots.casual}
    return [
        tournament(TRUMPS, four, games=400, max_moves=60, **on),
        tournament(three, {"casual": bots.casual, "expert": bots.expert}, games=4, **on),
        simulate(TRUMPS, PAIR, games=130, **on),
        simulate(three, [*PAIR, bots.expert], games=6, **on),
    ]


@pytest.fixture(scope="module")
def in_one_process():
    runs = some_runs(None)
    assert runs[0].unfinished and {forfeit.bot for forfeit in runs[0].forfeits} == {"mine"}
    return runs


@pytest.mark.heavy
def test_a_process_pool_gives_the_same_results_and_errors(in_one_process):
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        assert some_runs(pool) == in_one_process
        with pytest.raises((AttributeError, PicklingError), match="lambda"):
            tournament(TRUMPS, {**TWO, "local": lambda turn: None}, games=3, executor=pool)
        with pytest.raises(bots.BotError, match=r"'repr'.*illegal move") as caught:
            simulate(TRUMPS, [repr] * 2, games=2, executor=pool)
        assert caught.value.move_number == 1


@pytest.mark.heavy
def test_threads_give_the_same_results(in_one_process):
    with ThreadPoolExecutor(4) as pool:
        assert some_runs(pool) == in_one_process


@pytest.mark.filterwarnings("ignore")  # Dask's own, on start and on close
@pytest.mark.release
def test_a_dask_cluster_gives_the_same_results(in_one_process):
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        assert some_runs(client.get_executor()) == in_one_process


def test_only_some_work_waits_at_a_time_and_an_interruption_cancels_it():
    sent = []

    class Stalling(Executor):
        """It does the first batch, and leaves the others waiting."""

        def submit(self, work, batch):
            sent.append(Future())
            if len(sent) == 1:
                sent[0].set_result(work(batch))
            return sent[-1]

    def interrupt(done, total):
        raise InterruptedError(f"{done} of {total}")

    with pytest.raises(InterruptedError, match="100 of 1000000"):
        simulate(one_round(2, 1), PAIR, games=1_000_000, executor=Stalling(), progress=interrupt)
    assert 1 < len(sent) <= 500 and all(future.cancelled() for future in sent[1:])


# --- Intervals


@pytest.mark.parametrize(
    ("count", "total", "low", "high"),
    # As scipy.stats.binomtest(count, total).proportion_ci(method="wilson") gives them.
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)],
)
def test_an_interval_is_wilsons(count, total, low, high):
    found = share(count, total)
    assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)
    assert 0 <= found.low <= found.value == count / total <= found.high <= 1


def test_a_deal_is_worth_one_game_if_all_its_games_go_alike_and_more_if_they_fall_as_coins_do():
    alike, coins = {(3, 3): 70, (0, 3): 30}, {(0, 2): 250, (1, 2): 500, (2, 2): 250}
    for deals, worth in (alike, share(70, 100)), (coins, share(1_000, 2_000)):
        assert attrs.astuple(share_by_deal(deals)) == pytest.approx(attrs.astuple(worth), abs=1e-4)


def test_deals_that_were_all_won_once_narrow_the_interval_but_leave_some_doubt():
    even = share_by_deal({(1, 2): 100})
    assert share(100, 200).low < even.low < 0.485 and 0.515 < even.high < share(100, 200).high
    assert share_by_deal({(0, 0): 5, (1, 2): 100}) == even  # unfinished games tell nothing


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


# --- Tables

MINE = Standing("mine", 2_000, 1_200.5, 0.60025, 0.58, 0.62, 0, 0)
EXPERT = Standing("expert", 2_000, 799.5, 0.39975, 0.38, 0.42, 0, 0)
TABLE = Standings(
    rows=(MINE, EXPERT), seed=1, deals=1_000, games=2_000, unfinished=0, max_moves=50, forfeits=()
)


def test_results_print_as_a_table_of_the_finished_games():
    results = simulate(one_round(2, 1), PAIR, games=11, seed=1)
    results = attrs.evolve(results, games=13, unfinished=2, lengths=((10, 6), (20, 4), (420, 1)))
    assert str(results).splitlines() == [
        "13 games with seed 1, of which 2 did not end within 10,000 moves.",
        "",
        "               wins   share  95% interval",
        "casual          6.0   54.5%  28.0% to 78.7%",
        "beginner        5.0   45.5%  21.3% to 72.0%",
        "",
        "seat 0         11.0  100.0%  74.1% to 100.0%",
        "seat 1          0.0    0.0%  0.0% to 25.9%",
        "",
        "Moves in a game: median 10, mean 50.9, from 10 to 420.",
    ]


def with_failures(name, *problems):
    forfeits = [Forfeit(name, 7, (name, "mine"), f"{text}\nTo see it again.") for text in problems]
    rows = MINE, EXPERT._replace(bot=name, forfeits=len(forfeits))
    return attrs.evolve(TABLE, rows=rows, forfeits=tuple(forfeits))


def test_a_table_prints_in_columns_and_says_who_is_ahead():
    assert str(TABLE).splitlines() == [
        "2,000 games on 1,000 deals with seed 1.",
        "",
        "bot     games     wins  share    95% interval",
        "mine    2,000  1,200.5  60.0%  58.0% to 62.0%",
        "expert  2,000    799.5  40.0%  38.0% to 42.0%",
        "",
        "mine is ahead: its interval lies above every other.",
    ]


def test_no_bot_is_ahead_while_any_interval_reaches_its_own():
    table = attrs.evolve(TABLE, rows=(MINE, EXPERT, EXPERT._replace(bot="wild", high=0.59)))
    assert str(table).endswith("Too close to call: the interval of mine meets that of wild.")
    assert "mine is ahead in the finished games" in str(attrs.evolve(TABLE, unfinished=3))


def test_with_no_finished_game_there_is_no_share_and_no_leader():
    text = str(tournament(TRUMPS, TWO, games=2, max_moves=1))
    assert " -  0.0% to 100.0%" in text and "No game finished" in text


def test_a_bot_that_failed_is_named_with_its_first_failure():
    assert str(with_failures("new", "it fell\nover", "it sank")).splitlines()[-2:] == [
        "new forfeited 2 of its games. The first time, it fell over",
        "To see it again.",
    ]


def test_names_and_errors_stay_text_in_a_notebook_and_in_a_terminal():
    table = with_failures("<script>&\x1b[2J", "<img src=x>\x1b[2J")
    page = ElementTree.fromstring(table._repr_html_())
    assert {element.tag for element in page.iter()} == {"div", "p", "table", "tr", "th", "td"}
    assert [row[0].text for row in page.iter("tr")] == ["bot", "mine", "<script>&\ufffd[2J"]
    assert "<img src=x>" in "".join(page.itertext())
    assert "\x1b" not in str(table)


def test_a_row_is_found_by_the_name_of_its_bot():
    assert TABLE["expert"] == EXPERT and "expert" in TABLE and "casual" not in TABLE
    with pytest.raises(KeyError, match="the bots are 'mine', 'expert'"):
        TABLE["casual"]


@pytest.mark.heavy
def test_a_table_goes_into_pandas():
    import pandas

    assert pandas.DataFrame(TABLE).to_dict("records") == [MINE._asdict(), EXPERT._asdict()]
