"""Each flaw is found in a deck that was built to have it, and none in the built-in decks."""

import json
import statistics
from functools import partial

import attrs
import pytest
from hypothesis import given

from cardrules import (
    Card,
    Deck,
    SetupError,
    Stat,
    balance,
    bots,
    deck_names,
    load_deck,
    simulate,
    testing,
    trumps,
)

pytestmark = pytest.mark.heavy

CARS = load_deck("cars")


def table(*rows, keys="abcdef"):
    """Ordinary cards with these values."""
    cards = [
        Card(f"A{n}", f"Card {n}", dict(zip(keys, row, strict=False)))
        for n, row in enumerate(rows, 2)
    ]
    return Deck("Test", cards, [Stat(key) for key in keys[: len(rows[0])]])


def cars_with(code, **changes):
    cards = [attrs.evolve(card, **changes) if card.code == code else card for card in CARS]
    return attrs.evolve(CARS, cards=cards)


def cars_with_stat(stat, value):
    cards = [attrs.evolve(card, values={**card.values, stat.key: value(card)}) for card in CARS]
    return attrs.evolve(CARS, cards=cards, stats=[*CARS.stats, stat])


def said(report):
    return " ".join(report.flaws)


@given(testing.trumps_decks(), testing.trumps_rules())
def test_the_cards_strengths_are_what_playing_every_pair_of_cards_gives(deck, rules):
    def winners(code, key):
        others = (card.code for card in deck if card.code != code)
        duels = (trumps.start(deck, [[code], [other]], rules=rules) for other in others)
        return [duel.step(trumps.Call(key))[1][0].best for duel in duels]

    report = balance(deck, rules=rules, games=1, max_moves=1)
    for card in report.cards:
        rounds = {stat.key: winners(card.code, stat.key) for stat in deck.stats}
        shares = {key: won.count((0,)) / len(won) for key, won in rounds.items()}
        assert card.strength == shares[card.best_stat] == max(shares.values())
        assert card.average == pytest.approx(statistics.mean(shares.values()))
        assert (card.code in report.cannot_win) == (card.strength == 0)
        assert (card.code in report.cannot_lose) == all((1,) not in won for won in rounds.values())


def test_a_super_trump_that_no_number_1_card_beats_cannot_lose():
    best = {"power": 999, "engine": 9999, "acceleration": 1, "fuel": 1, "weight": 1}
    report = balance(cars_with("H4", values=best), games=4)
    assert report.cannot_lose == ("H4",)
    assert "H4 'Mazda RX-7 GS (1980)' cannot lose" in said(report)
    assert balance(cars_with("A2", values=best), games=4).cannot_lose == ()


def test_a_card_without_values_cannot_win():
    report = balance(cars_with("B2", values={}), games=4)
    assert report.cannot_win == ("B2",)
    assert "B2 'Ford Granada Ghia (1976)' cannot win" in said(report)


def test_cards_that_always_tie_are_not_called_both_too_strong_and_too_weak():
    report = balance(table([None], [None], [None]), games=4)
    assert "can only tie" in said(report) and "cannot" not in said(report)


def test_a_report_from_few_games_says_so():
    deck = table([1, 2], [2, 1])
    assert "So few games can miss a flaw" in str(balance(deck, games=1))
    enough = str(balance(deck, games=100))
    assert "So few games" not in enough and "at most 1 move," in enough


def test_a_large_deck_gets_a_quick_look_that_says_what_it_left_out():
    deck = table([999, 999], *([n, -n] for n in range(320)))
    report = balance(deck, max_moves=20)
    assert (report.casual.games, report.skill.games, report.cannot_lose) == (4, 0, ("A2",))
    assert "4 of 4 games go on and on, past 20 moves" in said(report)
    assert "cardrules trim" in said(report)
    assert "Skill" not in said(report) and "first player" not in said(report)
    assert "skill matters was not tried" in str(report) and "So few games" in str(report)


def test_a_large_deck_gets_a_full_report_when_games_are_asked_for():
    deck, rules = table(*([n, -n] for n in range(321))), trumps.Rules(max_rounds=2)
    quick, full = balance(deck, rules=rules), balance(deck, rules=rules, games=4)
    assert (quick.casual.max_moves, full.casual.max_moves) == (4_000, 50 * 321)
    assert full.skill.games == 1 and "not tried" not in str(full)


def test_stats_that_mirror_each_other_are_no_flaw():
    report = str(balance(table([3, 1], [2, 2], [1, 3]), games=4))
    assert "mirror each other" in report and "say the same" not in report


def test_a_stat_that_is_no_cards_best_is_never_worth_calling():
    report = balance(cars_with_stat(Stat("wheels"), lambda card: 4), games=4)
    assert (report.idle_stats, report.alike_stats) == (("wheels",), ())
    assert "never worth calling 'wheels'" in said(report) and "ignore=['wheels']" in said(report)


def test_a_stat_in_other_units_says_the_same():
    deck = cars_with_stat(Stat("mpg"), lambda card: 235 / card.values["fuel"])
    report = balance(deck, games=4)
    assert [attrs.astuple(pair) for pair in report.alike_stats] == [("fuel", "mpg", 1)]
    assert "'fuel' with 'mpg' (1.00)" in said(report)
    assert "ignore=['mpg']" in said(report) and "turn" not in said(report)


def test_of_three_units_for_one_height_two_are_left_out_though_they_are_rounded():
    heights = [1 + n / 3 for n in range(40)]
    report = balance(table(*([round(m), round(m * 3.281), m * 100] for m in heights)), games=1)
    assert "ignore=['b', 'c']" in said(report) and "turn" not in said(report)


def test_stats_that_only_grow_together_may_also_be_turned_round():
    report = balance(table(*([n, n ^ 3] for n in range(24))), games=1)
    assert "ignore=['b']" in said(report) and "lower_wins=" in said(report)


def test_cards_that_share_a_name_are_a_flaw():
    (flaw,) = balance(cars_with("A1", name=CARS["B1"].name), games=4).flaws
    assert f"2 are {CARS['B1'].name!r}" in flaw and "name_column=" in flaw


def test_the_correlation_gives_tied_values_their_middle_rank():
    (pair,) = balance(table([1, 10], [2, 20], [2, 30], [5, 40], [9, 50]), games=1).alike_stats
    assert pair.correlation == pytest.approx(statistics.correlation([1, 2.5, 2.5, 4, 5], range(5)))


def test_few_values_make_many_ties():
    report = balance(table(*([n % 2, n // 2 % 2] for n in range(16))), games=20, max_moves=200)
    assert report.tie_rate > 0.3
    assert "of rounds tie" in said(report)


def test_the_first_player_rules_a_deck_where_the_caller_always_wins():
    deck = table(*([int(n == m) for m in range(4)] for n in range(4)))
    report = balance(deck, games=40)
    assert report.first_player.value > 0.8
    assert "The first player wins" in said(report)


def test_games_that_never_end_are_counted():
    deck = table(*([n] for n in range(10)))
    report = balance(deck, games=400, max_moves=300)
    assert report.casual.unfinished > 30
    assert "go on and on" in said(report)


@pytest.mark.parametrize(("cards", "players", "stats"), [(11, 2, 1), (11, 3, 2), (15, 5, 1)])
def test_a_game_that_goes_in_a_circle_is_counted_without_being_played_out(
    monkeypatch, cards, players, stats
):
    deck, turns, casual = table(*([n] * stats for n in range(cards))), [], bots.casual
    deal = partial(trumps.deal, deck, players)
    played_out = simulate(deal, [casual] * players, games=40, seed=0, max_moves=1_000)
    monkeypatch.setattr(bots, "casual", lambda turn: turns.append(turn.seat) or casual(turn))
    report = balance(deck, players, games=40, max_moves=1_000)
    assert attrs.evolve(report.casual, bots=played_out.bots) == played_out
    assert played_out.unfinished and len(turns) < 1_000 * played_out.unfinished


def test_a_circle_that_the_round_limit_ends_is_played_to_that_end():
    report = balance(table(*([n] for n in range(11))), rules={"max_rounds": 200}, games=40)
    assert (report.casual.unfinished, report.casual.lengths[-1][0]) == (0, 200)


@pytest.mark.parametrize(("cards", "moves"), [(4, 300), (11, 363), (32, 2_000)])
def test_a_small_decks_games_are_cut_off_sooner(cards, moves):
    assert balance(table(*([n] for n in range(cards))), games=1).casual.max_moves == moves


@pytest.mark.parametrize("stats", [1, 2])
def test_a_deck_with_nothing_to_choose_needs_few_games_to_show_that_skill_does_not_matter(stats):
    assert "Skill hardly matters" in said(balance(table(*([n] * stats for n in range(6))), games=4))


def test_skill_does_not_matter_where_one_card_decides_the_game():
    report = balance(table([9, 9], [1, 2], [2, 1], [3, 3]), games=1_200)
    assert report.expert.low < 0.5 < report.expert.high
    assert "Skill hardly matters" in said(report)


@pytest.mark.parametrize("name", [name for name in deck_names() if name != "standard"])
def test_a_built_in_deck_has_no_flaw(name):
    report = balance(load_deck(name), games=100)
    assert report.flaws == ()
    assert "No flaw was found." in str(report)
    assert report.expert.low > 0.5


def test_a_report_repeats_tells_its_progress_and_is_plain_data():
    told = []
    report = balance(CARS, 3, games=8, progress=lambda *counts: told.append(counts))
    assert report == balance(CARS, 3, games=8)
    assert told == [(done, 10) for done in range(1, 11)]
    assert json.loads(json.dumps(attrs.asdict(report)))["casual"]["games"] == 8


def test_a_decks_text_cannot_steer_a_terminal():
    deck = attrs.evolve(cars_with("B2", name="\x1b[2J\n", values={}), name="\x1b[31m")
    assert "\x1b" not in str(balance(deck, games=4))


def test_a_deck_without_stats_has_no_report():
    with pytest.raises(SetupError, match="has no stats"):
        balance(Deck("Words", [Card("A1", "a"), Card("A2", "b")]))
