from collections import Counter
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardrules
from benchmarks.trumps_bots import made_up_deck, reference, tracker
from cardrules import Card, Deck, Game, Stat, bots, deduction, trumps
from cardrules.bots import casual, expert
from tests.any_rules import trumps_states
from tests.trumps.positions import SPEED, WEIGHT, start, waiting

VERY_LONG = [trumps.Tied((0, 1), ())] * 2_000
STEAL = trumps.Steal("yellow", 1)


def choices(game):
    view = game.state.view(game.state.to_move)
    return Counter(casual(bots.Turn(view, rng=Random(n), events=game.events)) for n in range(300))


def test_casual_nearly_always_calls_its_best_stat_but_not_always():
    made = choices(Game(start("A2=9 B2=1", "A3=2 B3=3")))
    assert made[SPEED] > 250
    assert made[WEIGHT] > 0


def test_casual_plays_a_penalty_card_at_once_on_the_tallest_stack():
    game = Game(start("red A2", "A3", "A4 B4 C4", "B2 C2"))
    assert set(choices(game)) == {trumps.Steal("red", 2)}


def test_casual_recalls_a_card_that_was_won_a_moment_ago_unless_its_stack_is_tall():
    short = Game(start("A2=1 B2=9 C2=8 D2=2", "A3=10 B3=3")).play(SPEED).play(SPEED)
    tall = Game(start("A2=1 B2=2 C2=9 D2=8 E2=3", "A3=10 B3=4 C3=5")).play(SPEED).play(SPEED)
    tall = tall.play(SPEED)
    assert (short.state.stacks[1], tall.state.stacks[1]) == (("A3", "A2"), ("A3", "A2", "B3", "B2"))
    assert choices(short)[WEIGHT] > 250
    assert choices(Game(short.state))[SPEED] > 250 and choices(tall)[SPEED] > 250


@pytest.mark.parametrize(
    ("stacks", "rules", "card"),
    [
        (["A2=5", "A3=9 B3=6 C3=1"], {}, "B3"),  # the cheapest that wins, as the last to show
        (["A2=5", "B3=6 A3=9 C3=1", "A4=2"], {}, "A3"),  # the strongest, while others follow
        (["A2=9", "A3=5 B3=9"], {}, "B3"),  # a tie, if it cannot win
        (["A2*=1", "A3=9 B3=5 C3"], {}, "C3"),  # the cheapest, if the round is lost
        (["C2*=2", "B1=5 A3=5"], {}, "B1"),  # the one that can beat the super trump
        (["C2*=2", "B1=5 A3=5"], {"rivals": "first_family"}, "A3"),
    ],
)
def test_casual_picks_by_the_cards_that_were_shown(stacks, rules, card):
    assert set(choices(Game(waiting(*stacks, rules=rules)))) == {trumps.Pick(card)}


def test_casual_calls_for_the_best_card_of_a_short_stack():
    cards = "A2=7 B2=0", "A3=1 B3=2 C3=3 D3=8 E3=9"
    assert choices(Game(start(*cards)))[SPEED] > 200
    assert choices(Game(start(*cards, rules={"choose_from": 2})))[WEIGHT] > 250


def test_casual_ends_the_game_with_a_steal_only_if_it_is_then_ahead():
    rules = {"end": "first_out"}
    ahead = start("yellow A2 B2 C2", "A3", "A4 B4 C4", rules=rules)
    behind = start("yellow A2", "A3", "A4 B4 C4", rules=rules)
    assert set(choices(Game(ahead))) == {STEAL}
    assert set(choices(Game(behind))) == {trumps.Steal("yellow", 2)}


def move(state):
    return bots.choose(expert, state, seed=1)


def move_knowing_the_order(state, *, but_for="", events=(), seed=1):
    view = state.view(state.to_move)
    places = [tuple("+" if c in but_for.split() else c for c in stack) for stack in state.stacks]
    known = deduction.TrumpsKnowledge(view, tuple(places))
    return expert(bots.Turn(view, rng=Random(seed), events=events, knowledge=known))


def test_expert_goes_by_the_cards_that_are_still_unseen():
    game = Game(start("C2=3 C3=4 A2=7 B2=8", "D2=1 D3=2 A3=9 B3=8"))
    game = game.play(SPEED).play(SPEED)
    assert (move(game), move(game.state)) == (WEIGHT, SPEED)


def test_expert_calls_a_poor_stat_that_beats_the_card_that_it_remembers():
    state = start("A2=8 B2=1 C2=2", "A3=9 B3=3 C3=4")
    assert (move(state), move_knowing_the_order(state)) == (SPEED, WEIGHT)


def test_expert_keeps_a_penalty_card_for_the_super_trump():
    state = start("yellow A2=5 B2=6 C2=7", "A3=1 D3*=2 B3=3 C3=4")
    assert move(state) == move_knowing_the_order(state) == SPEED
    assert move_knowing_the_order(state.play(SPEED)) == STEAL


def test_expert_steals_so_that_its_super_trump_misses_the_card_that_would_beat_it(cars):
    def move_with(rivals):
        stacks = [["yellow", "D1", "D2", "D3", "H4", "B2"], rivals.split()]
        return move_knowing_the_order(trumps.start(cars, stacks), but_for="A2 A4 E3")

    assert move_with("A2 A4 E3 A1 F3 G2 C3 B4 C2 G3") == STEAL
    assert isinstance(move_with("A2 A4 E3 F3 A1 G2 C3 B4 C2 G3"), trumps.Call)


def test_expert_steals_a_rivals_last_cards():
    assert move(start("red A2=1 B2=2", "A3=3 B3=4")) == trumps.Steal("red", 1)


def test_expert_steals_when_no_call_can_win_though_another_card_is_unknown():
    state = start("yellow A2=5 B2=6", "D3*=2 B3=3 C3=4", "A4=1 B4=2 C4=3")
    assert move_knowing_the_order(state, but_for="A4 B4 C4") == STEAL


@pytest.mark.parametrize("rules", [{"max_rounds": 1}, {"last_stand": False}])
def test_expert_spends_a_penalty_card_that_it_may_have_no_other_chance_to_play(rules):
    stacks = "yellow A2=5 B2=6", "A3=1 B3=3 C3=4 D3=9"
    assert move(start(*stacks)) == SPEED
    assert move(start(*stacks, rules=rules)) == STEAL


def test_expert_counts_cards_in_the_last_round():
    state = start("red A2=5 B2=6", "A3=1 B3=2 C3=3 D3=4 E3=0 F3=0", rules={"max_rounds": 1})
    assert move_knowing_the_order(state) == trumps.Steal("red", 1)


def test_expert_puts_a_seat_out_under_first_out_only_if_it_is_then_ahead():
    rules = {"end": "first_out"}
    ahead = start("yellow A2=1 B2=2 C2=3", "A3*=4", "A4=5 B4=6 C4=7", rules=rules)
    behind = start("yellow A2=9", "A3=4", "A4=5 B4=6 C4=7", rules=rules)
    assert move(ahead) == move_knowing_the_order(ahead) == STEAL
    assert STEAL not in (move(behind), move_knowing_the_order(behind))


def test_expert_calls_with_the_super_trump_what_beats_its_rivals():
    cards = "C3*=5 A2=9", "A3=8 B1=1 C1=2"
    assert move(start(*cards)) == SPEED
    assert move(start(*cards, rules={"rivals": "first_family"})) == WEIGHT


def test_expert_calls_for_the_best_card_of_a_short_stack_and_then_picks_it():
    cards = "A2=7 B2=0", "A3=1 B3=2 C3=3 D3=8"
    state = start(*cards, rules={"choose_from": 2})
    assert (move(start(*cards)), move(state)) == (SPEED, WEIGHT)
    assert move(state.play(WEIGHT)) == trumps.Pick("B2")


def test_expert_expects_a_rival_to_pick_the_card_that_wins():
    cards = "A2=7 B2=1 C2=2", "A3 B3=9"
    assert move_knowing_the_order(start(*cards)) == SPEED
    assert move_knowing_the_order(start(*cards, rules={"choose_from": 2})) == WEIGHT


def test_expert_picks_a_card_that_wins_and_keeps_its_best_when_the_round_is_lost():
    assert move(waiting("A2=5 B2=2 C2=3 D2=4", "A3=1 B3=6 C3=4")) == trumps.Pick("B3")
    assert move(waiting("A2*=1", "A3=9 B3", "A4=2 B4=3 C4=4 D4=1")) == trumps.Pick("B3")


@pytest.mark.parametrize("bot", [casual, expert])
@settings(max_examples=settings().max_examples // 2)
@given(state=trumps_states(), seed=st.integers(0, 99))
def test_a_bot_plays_legally_under_any_rules_and_a_seed_repeats_its_game(bot, state, seed):
    play = partial(cardrules.play_out, state, [bot] * state.players, seed=seed, max_moves=12)
    game = play()
    assert game.state.outcome or game.move_count == 12
    assert play() == game


def stalemate():
    """Whoever calls can win the round, and the call goes round the table."""
    cards = [Card(f"A{n}", f"A{n}", {"up": n, "down": -n}) for n in range(2, 10)]
    deck = Deck("Even", cards, [Stat("up"), Stat("down")])
    return trumps.deal(deck, seed=1, rules=trumps.Rules(caller="rotate"))


@pytest.mark.parametrize("bot", [casual, expert])
def test_two_bots_end_a_game_that_best_play_would_keep_going(bot):
    assert cardrules.play_out(stalemate(), [bot, bot], seed=1, max_moves=200).state.outcome


def expert_told(events):
    return lambda turn: expert(
        bots.Turn(turn.view, rng=turn.rng, events=events, knowledge=turn.knowledge)
    )


def test_experts_that_are_not_told_how_long_that_game_has_been_keep_it_going():
    assert not cardrules.play_out(stalemate(), [expert_told(())] * 2, seed=1, max_moves=200).outcome


def moves_in_a_very_long_game(state):
    return {move_knowing_the_order(state, events=VERY_LONG, seed=seed) for seed in range(8)}


def test_in_a_very_long_game_expert_takes_risks_only_without_a_lead():
    rules = {"caller": "rotate", "super_trump": "wins"}
    ahead = start("A2=8 B2=7 C2=6 D2=5", "A3=1 B3*=2 C3=3", rules=rules)
    level = start("A2=8 B2=7 C2=6", "A3=1 B3*=2 C3=3", rules=rules)
    assert len(moves_in_a_very_long_game(ahead)) == 1
    assert moves_in_a_very_long_game(level) == {SPEED, WEIGHT}


def test_in_a_very_long_game_expert_does_not_risk_a_win_that_it_sees_from_behind():
    assert moves_in_a_very_long_game(start("A2=5", "A3=1 B3=9 C3=3")) == {SPEED}


def test_a_patient_rival_cannot_wait_for_expert_to_give_up_its_lead():
    even = stalemate()
    cards = [card.code for card in even.deck]
    state = trumps.start(even.deck, [cards[:6], cards[6:]], rules=even.rules)
    game = cardrules.play_out(state, [expert_told(VERY_LONG), tracker], seed=1, max_moves=80)
    assert game.move_count == 80
    assert min(len(position.stacks[0]) for position in game.states) == 6


@pytest.mark.heavy
def test_expert_beats_the_reference_player_and_a_perfect_memory_alone(cars):
    results = cardrules.simulate(partial(trumps.deal, cars), [expert, reference], games=60, seed=1)
    assert results.unfinished == 0 and results.shares[0].value > 0.75
    deal = partial(trumps.deal, made_up_deck(32))
    assert cardrules.simulate(deal, [expert, tracker], games=40, seed=1).shares[0].low > 0.5
