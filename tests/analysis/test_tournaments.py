import re
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

import cardrules
from cardrules import Card, Deck, SetupError, Stat, bots, load_deck, play_out, quartet, trumps
from cardrules.analysis import matches as tournaments
from cardrules.analysis import tournament
from cardrules.analysis.matches import with_replay

CARS = load_deck("cars")
TRUMPS = partial(trumps.deal, CARS, players=2)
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


@pytest.fixture
def seatings(monkeypatch):
    """The names at the table in each game that is played, by the game's first state."""
    seen, play = defaultdict(list), tournaments.play_until_failure

    def watch(start, seated, *rest):
        seen[start.state].append("".join(bot.__name__ for bot in seated))
        return play(start, seated, *rest)

    monkeypatch.setattr(tournaments, "play_until_failure", watch)
    return seen


@pytest.mark.parametrize("names", ["AB", "ABC", "ABCDE"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_bot_plays_every_deal_once_from_every_seat(seatings, names, players):
    deal = partial(trumps.deal, CARS, players)
    table = tournament(deal, beginners(names), games=4 * len(names), max_moves=1)
    assert len(seatings) == table.deals == 4
    for games in seatings.values():
        assert [sorted(seat) for seat in zip(*games, strict=True)] == [list(names)] * players
    assert {row.games for row in table} == {4 * min(players, len(names))}


def test_bots_meet_each_other_about_equally_often(seatings):
    tournament(TRUMPS, beginners("ABCD"), games=600, seed=1, max_moves=1)
    meetings = Counter(game for games in seatings.values() for game in games)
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


def test_a_run_without_a_seed_names_one_that_repeats_it(seatings):
    table = tournament(TRUMPS, TWO, games=4)
    assert table == tournament(TRUMPS, TWO, games=4, seed=table.seed) and len(seatings) == 2


def test_a_game_that_is_cut_off_is_counted_but_is_in_no_share():
    table = tournament(TRUMPS, TWO, games=20, seed=1, max_moves=30)
    row = table["casual"]
    assert 0 < table.unfinished == row.unfinished < row.games == 20
    assert row.wins + table["beginner"].wins == 20 - table.unfinished
    assert row.share == row.wins / (20 - table.unfinished)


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


def test_the_call_that_plays_a_very_long_game_again_lets_it_go_that_far():
    late = bots.BotError("It failed.", "broken", 7, 12_000)
    assert with_replay(late, [broken] * 2).endswith("seed=7, max_moves=12000)")


def test_a_bot_is_not_renamed_by_taking_part():
    bot = partial(bots.beginner)
    tournament(one_round(2, 1), {"one": bot, "two": bot}, games=2)
    assert not hasattr(bot, "__name__")


def three_tables(executor):
    run = partial(tournament, seed=1, executor=executor)
    return [
        run(TRUMPS, {**TWO, "mine": fragile, "fragile": bots.casual}, games=400, max_moves=60),
        run(
            partial(quartet.deal, CARS, 3), {"casual": bots.casual, "expert": bots.expert}, games=4
        ),
        run(partial(trumps.deal, CARS, 5, rules=trumps.Rules(max_rounds=2)), TWO, games=300),
    ]


@pytest.mark.heavy
@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, partial(ProcessPoolExecutor, mp_context=get_context("spawn"))]
)
def test_an_executor_gives_the_same_table(pool):
    with pool(2) as executor:
        tables = three_tables(executor)
    assert tables == three_tables(None)
    assert {forfeit.bot for forfeit in tables[0].forfeits} == {"mine"}
    assert tables[0].unfinished


@pytest.mark.heavy
def test_a_bot_that_cannot_be_sent_to_a_process_is_an_error_and_no_forfeit():
    with (
        ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool,
        pytest.raises(SetupError, match="cannot be sent to another process"),
    ):
        tournament(TRUMPS, {**TWO, "local": lambda turn: None}, games=3, executor=pool)


def test_a_game_from_outside_has_tournaments_too(own_registry):
    from examples import war  # here, since importing it registers the game

    deal = partial(cardrules.deal, "war", war.DECK, rules="quick")
    entrants = {**beginners("AB"), "broken": broken}
    table = tournament(deal, entrants, games=30, seed=1, max_moves=100)
    assert table["broken"][1:3] == (20, 0) and table["broken"].forfeits == 20
    assert table["A"].wins + table["B"].wins == 30 - table.unfinished > 20


@pytest.mark.heavy
def test_a_table_is_made_and_shown_without_pandas():
    program = """
import sys
from cardrules import analysis, bots, load_deck, trumps
deal = lambda seed: trumps.deal(load_deck("cars"), seed=seed)
analysis.tournament(deal, {"a": bots.casual, "b": bots.casual}, games=2)._repr_html_()
assert "pandas" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deal": TRUMPS(seed=1)}, "deal must be a function"),
        ({"deal": lambda: None}, r"deal\(seed=\d+\) raised TypeError"),
        ({"deal": lambda seed: None}, "not from a 'NoneType' object"),
        ({"bots": [bots.casual, bots.expert]}, "a dict of two or more bots by name"),
        ({"bots": {"alone": bots.casual}}, "a dict of two or more bots by name"),
        ({"bots": {**TWO, 3: bots.casual}}, "a key in bots must be text"),
        ({"bots": {**TWO, "mine": "expert"}}, r"bots\['mine'\] must be a function"),
        ({"games": 0}, "games must be"),
        ({"seed": -1}, "seed must be"),
        ({"max_moves": 0}, "max_moves must be"),
        ({"executor": 2}, "executor must be"),
        ({"progress": True}, "progress must be"),
    ],
)
def test_bad_arguments_say_what_would_be_right(options, message):
    with pytest.raises(SetupError, match=message):
        tournament(**{"deal": TRUMPS, "bots": TWO, "games": 2} | options)
