"""The casual and the expert player."""

from collections import Counter
from functools import partial

import pytest
from hypothesis import given, settings

import cardrules
from benchmarks.quartet_bots import reference
from cardrules import bots, quartet
from cardrules.bots import casual, expert
from cardrules.quartet import Ask
from cardrules.quartet.bots import TELLS, Figures, family_odds, figures
from cardrules.testing import SEEDS
from tests import any_rules
from tests.quartet.histories import large_pack, watch
from tests.quartet.positions import mixes, pack, start

# --- The asks that they choose in small positions


def choices(bot, state, *asks):
    """How often a bot makes each ask in 40 tries, after some asks."""
    game = cardrules.Game(state)
    for target, card in asks:
        game = game.play(Ask(target, card))
    return Counter(bots.choose(bot, game, seed=seed) for seed in range(40))


def test_the_expert_takes_a_sure_quartet_before_it_guesses():
    state = start("A1 B1 B2", "A2 A3 B3 C1", "A4 B4 C2 C3 C4")
    made = choices(expert, state, (1, "A2"), (1, "A3"), (1, "A4"), (0, "B4"))
    assert set(made) == {Ask(2, "A4")}


@pytest.mark.parametrize("rules", [{}, {"hand_size": 3}])
def test_the_expert_does_not_hand_the_turn_to_a_seat_that_would_lay_a_quartet(rules):
    state = start("B1 B2", "A1 B3 C2 D1", "A2 A3 C3 D2 D3", "C1", to_move=1, rules=rules)
    asks = (2, "A2"), (3, "A3"), (0, "C2")  # so seat 2 has A3, and knows where the others are
    _, known = watch(state, 0, *asks)
    assert known.odds("B3")[1] == known.odds("B3")[2] > known.odds("B3")[3]
    assert set(choices(expert, state, *asks)) == {Ask(1, "B3")}


def test_the_expert_asks_for_the_card_that_completes_a_family():
    state = start("A1 A2 A3 B1", "A4 B2", "B3 B4")
    assert {ask.card for ask in choices(expert, state)} == {"A4"}


def test_the_expert_gives_away_least_when_all_that_it_needs_is_in_the_stock():
    state = start("A1 B1", "C1", stock="A2 A3 B2 B3 C2 C3", to_move=1)
    assert set(choices(expert, state, (0, "C2"), (1, "A2"))) == {Ask(1, "B2"), Ask(1, "B3")}


def test_the_casual_player_takes_back_a_card_that_it_has_just_seen_go():
    state = start("A1 B1", "A2 A3 B2", "A4 B3 B4")
    made = choices(casual, state, (1, "A2"), (1, "A4"))
    assert made[Ask(0, "A2")] > 30


def test_the_casual_player_forgets():
    state = start("A1 B1", "A2 A3 B2", "A4 B3 B4")
    made = choices(casual, state, (1, "A2"), (1, "A4"), *[(0, "B3"), (1, "B4")] * 3)
    assert made[Ask(0, "A2")] < 20


def test_the_casual_player_neither_bluffs_nor_strays_from_its_families():
    state = start("A1", "A2 B1", "B2", rules={"bluff": True, "any_family": True})
    assert {ask.card for ask in choices(casual, state)} == {"A2"}


@pytest.mark.parametrize("bot", [casual, expert])
def test_a_bot_asks_for_a_family_where_it_has_just_heard_it_asked_for(bot):
    rules = {"ask": "family", "after_miss": "next"}
    state = start("A1 B1", "A2 C1", "B2 B3 C2", "A3 C3", rules=rules)
    assert choices(bot, state, (2, "A"))[Ask(0, "A")] > 35


def test_the_casual_player_asks_for_a_card_that_it_saw_drawn_by_luck():
    state = start("A1 B1", "A2", "B2", stock="A3 B3 A4 B4", rules={"lucky_draw": True})
    assert choices(casual, state, (2, "A3"), (1, "B4"))[Ask(0, "A3")] > 35


@pytest.mark.parametrize(("lucky_draw", "cards"), [(False, {"B2", "B3"}), (True, {"A3"})])
def test_the_expert_fishes_for_the_last_card_of_a_family_if_a_draw_can_be_lucky(lucky_draw, cards):
    rules = {"lucky_draw": lucky_draw}
    state = start("A1 B1", "C1", stock="A2 A3 B2 B3 C2 C3", to_move=1, rules=rules)
    made = choices(expert, state, (0, "C2"), (1, "A2"))
    assert {ask.card for ask in made} == cards


@pytest.mark.parametrize(("quartets", "target"), [([["C", "D"], [], []], 1), ([[], [], ["C"]], 2)])
def test_the_expert_takes_a_seats_last_card_to_end_the_game_only_if_it_leads(quartets, target):
    rules = {"end": "first_out"}
    state = start("A1 B1", "A2", "A3 B2 B3", quartets=quartets, rules=rules)
    assert {ask.target for ask in choices(expert, state)} == {target}


# --- What both must do at any table

both = pytest.mark.parametrize("bot", [casual, expert])


@both
@settings(max_examples=30)
@given(state=any_rules.quartet_states(), seed=SEEDS)
def test_a_bot_finishes_a_game_from_any_position(bot, state, seed):
    assert cardrules.play_out(state, [bot] * state.players, seed=seed).state.outcome


@pytest.mark.heavy
@both
def test_a_bot_finishes_under_every_mix_of_rules(bot):
    for seed, rules in enumerate(mixes(hand_size=2) + mixes(lucky_draw=False, refill=1)):
        state = quartet.deal(pack("ABCD", 3), 2 + seed % 4, seed=seed, rules=rules)
        assert cardrules.play_out(state, [bot] * state.players, seed=seed).state.outcome


@both
def test_a_bot_moves_on_200_cards(bot):
    state = quartet.deal(large_pack(), 20, seed=1)
    assert cardrules.play_out(state, [bot] * 20, seed=1, max_moves=5).move_count == 5


@pytest.mark.parametrize(("bot", "rival"), [(expert, reference), (casual, bots.beginner)])
@pytest.mark.heavy
def test_a_bot_wins_far_more_than_its_share_against_three_lesser_players(bot, rival):
    results = cardrules.simulate(
        partial(quartet.deal, pack()), [bot, *[rival] * 3], games=60, seed=1
    )
    assert results.wins[0] > 0.45 * results.games


# --- The games in which the expert's weights are fitted must be the real game


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.heavy
def test_the_fitting_script_has_the_same_odds_and_figures_as_the_expert(seed):
    import numpy as np

    from benchmarks import fit_quartet

    deck, at = pack("ABCDEFG"), np.array([0])
    codes = np.array(list(deck.families.values()))
    tables = fit_quartet.Tables(1, len(codes), np.random.default_rng(seed))

    def compare_figures(turn, odds):
        odds = fit_quartet.leaned(odds, tables.tells, TELLS)
        asks, rows = fit_quartet.figures(tables, at, odds, *tables.clues(at))
        read = family_odds(turn)
        for _, family, card, target, row in zip(*asks, rows, strict=True):
            ask = quartet.Ask(int(target), str(codes[family, card]))
            real = figures({ask: read[ask.card[0]]}, list(read.values()), turn.view)[ask]
            # The script rules out a few more of the holders among which a rival must guess.
            fitted = Figures(*row)._replace(handed_over=real.handed_over)
            assert np.array(fitted) == pytest.approx(np.array(real), abs=1e-9)

    def in_step(turn):
        odds, real = tables.odds(at), [turn.knowledge.odds(str(code)) for code in codes.flat]
        assert odds.reshape(-1, 4) == pytest.approx(np.roll(real, -turn.seat, axis=1))
        if turn.seat == 0:
            compare_figures(turn, odds)
        ask = expert(turn)
        tables.play(at, *np.nonzero(codes == ask.card), (ask.target - turn.seat) % 4)
        return ask

    hands = [codes[tables.origin[0] == seat].tolist() for seat in range(4)]
    state = quartet.start(deck, hands, to_move=int(tables.mover[0]))
    game = cardrules.play_out(state, [in_step] * 4, seed=seed)
    assert game.state.outcome.scores == tuple(tables.scores(at)[0])
