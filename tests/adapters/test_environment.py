import copy
import pickle
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Card, Deck, IllegalMoveError, SetupError, Stat, quartet, trumps
from cardrules.adapters.pettingzoo import env
from tests import any_rules
from tests.adapters.episodes import env_at, plain, random_turns

pytestmark = pytest.mark.heavy

GAMES = ["trumps", "quartet"]
SIZES = {"A1": 1, "A2": 2, "B1": 3, "B2": 4, "C1": 5, "C2": 5}
DECK = Deck("Six", [Card(code, code, {"size": n}) for code, n in SIZES.items()], [Stat("size")])
VIEW = trumps.deal(DECK, seed=1).view(0)


def endings(table):
    """Each reward or ending that an agent is told of, with the number of moves until then."""
    return [
        (agent, reward, "terminated" * terminated + "truncated" * truncated, table.game.move_count)
        for agent, _, reward, terminated, truncated, _ in random_turns(table)
        if reward or terminated or truncated
    ]


def test_a_seat_that_does_not_wait_gets_its_loss_at_once_and_only_once():
    table = env_at(trumps.start(DECK, [["C1", "C2"], ["A1"], ["A2", "B1"]]), wait_when_out=False)
    assert endings(table) == [
        ("player_1", -0.5, "terminated", 1),
        ("player_0", 1, "terminated", 2),
        ("player_2", -0.5, "terminated", 2),
    ]


def test_a_seat_that_waits_gets_its_loss_with_the_others():
    table = env_at(trumps.start(DECK, [["C1", "C2"], ["A1"], ["A2", "B1"]]))
    assert endings(table) == [
        ("player_0", 1, "terminated", 2),
        ("player_1", -0.5, "terminated", 2),
        ("player_2", -0.5, "terminated", 2),
    ]


def test_a_seat_that_waits_does_not_escape_its_loss_at_the_move_limit():
    state = trumps.start(DECK, [["C1", "C2"], [], ["A2", "B1"]])
    assert endings(env_at(state, max_moves=1, wait_when_out=True)) == [
        ("player_0", 0, "truncated", 1),
        ("player_1", -0.5, "terminatedtruncated", 1),
        ("player_2", 0, "truncated", 1),
    ]


@given(any_rules.trumps_states() | any_rules.quartet_states(), st.integers(1, 40))
def test_waiting_changes_when_an_agent_ends_but_not_its_reward(state, max_moves):
    at_once = endings(env_at(state, max_moves=max_moves))
    waiting = endings(env_at(state, max_moves=max_moves, wait_when_out=True))
    assert sorted(end[:2] for end in waiting) == sorted(end[:2] for end in at_once)
    assert len({moves for *_, moves in waiting}) == 1


def test_a_seat_that_is_out_of_quartet_waits_for_the_end_since_it_may_win():
    table = env_at(quartet.start(DECK, [["C1"], [], ["C2"]], quartets=[[], ["A", "B"], []]))
    assert endings(table) == [
        ("player_0", -0.5, "terminated", 1),
        ("player_1", 1, "terminated", 1),
        ("player_2", -0.5, "terminated", 1),
    ]


def test_a_shared_win_is_split():
    table = env_at(trumps.start(DECK, [["C1"], ["C2"], ["A1"]]))
    assert [reward for _, reward, *_ in endings(table)] == [0.25, 0.25, -0.5]


def test_the_move_limit_does_not_truncate_a_seat_that_ended_before_it():
    state = trumps.start(DECK, [["C1", "C2"], [], ["A2", "B1"]])
    table = env_at(state, max_moves=1, wait_when_out=False)
    assert endings(table) == [
        ("player_1", -0.5, "terminated", 0),
        ("player_0", 0, "truncated", 1),
        ("player_2", 0, "truncated", 1),
    ]


@pytest.mark.parametrize("wait", [False, True])
def test_a_seat_that_goes_out_on_the_move_limit_is_terminated_and_truncated(wait):
    state = trumps.start(DECK, [["C1", "C2"], ["A1"], ["A2", "B1"]])
    assert endings(env_at(state, max_moves=1, wait_when_out=wait)) == [
        ("player_0", 0, "truncated", 1),
        ("player_1", -0.5, "terminatedtruncated", 1),
        ("player_2", 0, "truncated", 1),
    ]


def test_a_game_that_ends_on_the_last_move_allowed_is_not_truncated():
    table = env_at(trumps.start(DECK, [["C1"], ["A1"]]), max_moves=1)
    assert endings(table) == [("player_0", 1, "terminated", 1), ("player_1", -1, "terminated", 1)]


@given(any_rules.trumps_states() | any_rules.quartet_states())
def test_each_agent_ends_once_and_is_rewarded_by_the_outcome(state):
    table = env_at(state, max_moves=60)
    ends = endings(table)
    assert sorted(agent for agent, *_ in ends) == sorted(table.possible_agents)
    if outcome := table.game.state.outcome:
        rewards = {int(agent.removeprefix("player_")): reward for agent, reward, *_ in ends}
        best = [seat for seat in sorted(rewards) if rewards[seat] == max(rewards.values())]
        assert tuple(best) == outcome.winners
        assert sum(rewards.values()) == pytest.approx(0)


def test_a_seed_gives_the_deal_of_that_seed_and_fixes_the_next_ones(cars):
    def deals(table):
        for seed in (np.int64(7), None, None):
            table.reset(seed=seed)
            yield table.game.state

    first = list(deals(env("trumps", players=3)))
    assert first[0] == trumps.deal(cars, 3, seed=7)
    assert first == list(deals(env("trumps", players=3))) and len(set(first)) == 3


def test_a_game_that_is_over_at_the_deal_is_dealt_again():
    deck = Deck("Four", DECK.cards[:4], DECK.stats)
    rules = quartet.Rules()
    seed = next(n for n in range(50) if quartet.deal(deck, 2, seed=n, rules=rules).outcome)
    table = env("quartet", deck, 2, rules)
    table.reset(seed=seed)
    assert table.game.state.outcome is None and not any(table.terminations.values())


def test_a_chosen_state_that_is_over_gives_its_rewards_at_once():
    table = env_at(trumps.start(DECK, [[], ["A1"]]))
    assert endings(table) == [("player_0", -1, "terminated", 0), ("player_1", 1, "terminated", 0)]


def test_two_players_of_quartet_get_a_stock_unless_the_rules_say_otherwise():
    for rules, stock in ((None, 18), (quartet.Rules(), 0)):
        table = env("quartet", players=2, rules=rules)
        table.reset(seed=1)
        assert len(table.game.state.stock) == stock


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_plays_on_from_mid_game_by_itself(game, clone):
    def rest(table):
        turns = [(agent, plain(seen), *more) for agent, seen, *more in random_turns(table)]
        table.reset()
        return turns, table.game

    table = env(game, players=3, max_moves=60)
    table.reset(seed=1)
    list(islice(random_turns(table), 25))
    twin = clone(table)
    assert twin.game.move_count == 24
    assert rest(twin) == rest(table)


@pytest.mark.parametrize("game", GAMES)
def test_a_reset_to_a_game_keeps_its_memory_and_counts_moves_from_there(game):
    table, other = env(game, max_moves=20), env(game, max_moves=5)
    table.reset(seed=1)
    endings(table)
    other.reset(options={"state": table.game})
    assert plain(other.observe("player_1")) == plain(table.observe("player_1"))
    assert {moves for *_, moves in endings(other)} == {25}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda cars: trumps.deal(cars, 3), r"players=3, which differs .* players=2"),
        (lambda cars: trumps.deal(DECK), r"deck=<Deck 'Six'.*env\(..., deck=state.deck\)"),
        (lambda cars: trumps.deal(cars, rules=trumps.Rules(ties="tied")), "rules=state.rules"),
        (lambda cars: quartet.deal(cars, 2), "must be a trumps.State, not another game's"),
        (lambda cars: trumps.deal(cars).view(0), "not a 'View' object"),
    ],
)
def test_a_state_that_does_not_fit_is_refused_and_the_episode_goes_on(cars, make, message):
    table = env("trumps")
    table.reset(seed=1)
    before = table.game
    with pytest.raises(SetupError, match=message):
        table.reset(options={"state": make(cars)})
    assert table.game is before


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (0, "own_card"),
        (2, "family_not_held"),
        *[(bad, "not_a_move") for bad in (-1, 6, None, True, 1.0, "1", quartet.Ask(1, "A2"))],
    ],
)
def test_an_illegal_action_raises_and_changes_nothing(action, reason):
    table = env_at(quartet.start(DECK, [["A1"], ["A2", "B1"]], stock=["B2"]))
    before = plain(table.last()[0])
    with pytest.raises(IllegalMoveError) as refused:
        table.step(action)
    assert refused.value.reason == reason
    assert plain(table.last()[0]) == before
    table.step(np.array(1))
    assert table.game.moves == (quartet.Ask(1, "A2"),)


def test_an_agent_that_is_done_passes_none_and_then_nobody_steps():
    table = env_at(trumps.start(DECK, [[], ["A1"]]))
    with pytest.raises(IllegalMoveError, match="its action must be None"):
        table.step(0)
    endings(table)
    with pytest.raises(IllegalMoveError, match="call reset"):
        table.step(None)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: env("snap"), "'quartet', 'trumps'"),
        (lambda: env("trumps", players=1), "players must be"),
        (lambda: env("trumps", rules=quartet.Rules()), "must be a trumps.Rules"),
        (lambda: env("trumps", max_moves=0), "max_moves"),
        (lambda: env("trumps", render_mode="rgb_array"), "'ansi', 'human'"),
        (lambda: env("trumps", wait_when_out="yes"), "wait_when_out must be"),
        (lambda: env("trumps").reset(seed=-1), "seed"),
        (lambda: env("trumps").observe("player_2"), "the agents are"),
        (lambda: env("trumps").action_space(0), "the agents are"),
        (lambda: env("trumps").move_for(0, seat=2), "from 0 to 1"),
        (lambda: env("trumps").step(0), "call reset"),
        (lambda: env("trumps").last(), "call reset"),
        (lambda: env("trumps").agent_iter(), "call reset"),
        (lambda: env("trumps").move_for(0), "call reset"),
        (lambda: env("trumps", DECK).encode(trumps.deal(DECK).view(None)), "spectator"),
        (lambda: env("trumps", DECK).encode(trumps.deal(DECK)), "must be a trumps.View"),
        (lambda: env("trumps", DECK).encode(VIEW, [trumps.Call("size")]), "events must be"),
        (lambda: env("trumps", DECK).encode(VIEW, [trumps.CardsWon(5, ())]), "events must be"),
        (lambda: env("trumps").unpack({"observation": np.zeros(3)}), "has 3 numbers"),
        (lambda: env("trumps").unpack(np.zeros(157)), "the dict that observe gives"),
    ],
)
def test_a_misuse_is_explained(call, message):
    with pytest.raises(SetupError, match=message):
        call()


@given(st.sampled_from(GAMES), st.integers(2, 5), st.data())
def test_each_action_is_one_move_and_back(game, players, data):
    table, seat = env(game, DECK, players), data.draw(st.integers(0, players - 1))
    actions = list(range(table.action_space("player_0").n))
    assert [table.action_for(table.move_for(a, seat=seat), seat=seat) for a in actions] == actions


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "move",
    [
        trumps.Call("height"),
        trumps.Steal("red", 0),
        trumps.Steal("blue", 1),
        quartet.Ask(0, "A1"),
        quartet.Ask(9, "A1"),
        quartet.Ask(1, "Z9"),
        "call weight",
    ],
)
def test_a_move_that_a_seat_can_never_make_has_no_action(game, move):
    with pytest.raises(IllegalMoveError, match="seat 0 has no action"):
        env(game).action_for(move, seat=0)


def test_rendering_tells_the_last_move_and_no_hidden_card(capsys):
    state = trumps.start(DECK, [["C1", "B1"], ["A1", "B2"]])
    table = env_at(state, render_mode="ansi", max_moves=1)
    assert table.render() == "Scores: player_0 2, player_1 2. To move: player_0."
    table.step(0)
    text = table.render()
    assert "C1" in text and "B1" not in text and "B2" not in text
    assert text.endswith("Scores: player_0 3, player_1 1. Cut off at the move limit.")
    env_at(state, render_mode="human", max_moves=1).step(0)
    assert capsys.readouterr().out.endswith(f"To move: player_0.\n{text}\n")
    with pytest.warns(UserWarning, match="render_mode"):
        env_at(state).render()


def test_importing_without_the_extra_says_what_to_install():
    program = "import sys; sys.modules['pettingzoo'] = None; import cardrules.adapters.pettingzoo"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "pip install pettingzoo" in run.stderr.splitlines()[-1]
