import copy
import pickle
import warnings
from functools import partial
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.utils import turn_based_aec_to_parallel, wrappers

from cardrules import Card, Deck, Game, IllegalMoveError, SetupError, Stat, quartet, trumps
from cardrules.adapters.pettingzoo import env
from tests import any_rules
from tests.adapters.episodes import env_at, plain, random_turns

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # its tests import one of its games in a deprecated way
    from pettingzoo import test as suite

pytestmark = pytest.mark.heavy

GAMES = ["trumps", "quartet"]
SIZES = {"A1": 1, "A2": 2, "B1": 3, "B2": 4, "C1": 5, "C2": 5}
DECK = Deck("Six", [Card(code, code, {"size": n}) for code, n in SIZES.items()], [Stat("size")])
FOUR = Deck("Four", DECK.cards[:4], DECK.stats)
VIEW = trumps.deal(DECK, seed=1).view(0)
ENDED, CUT_OFF, BOTH = "terminated", "truncated", "terminatedtruncated"


def endings(table):
    """Each reward or ending that an agent is told of, by seat, with the moves until then."""
    told = [
        (agent, reward, ENDED * terminated + CUT_OFF * truncated, table.game.move_count)
        for agent, _, reward, terminated, truncated, _ in random_turns(table)
        if reward or terminated or truncated
    ]
    told.sort(key=lambda ending: table.possible_agents.index(ending[0]))
    assert [agent for agent, *_ in told] == table.possible_agents
    return [ending[1:] for ending in told]


@pytest.mark.parametrize(
    ("stacks", "max_moves", "wait", "expected"),
    [
        # A seat that is out gets its loss with the others, or else at once and only once.
        ("C1 C2, A1, A2 B1", 9, True, [(1, ENDED, 2), (-0.5, ENDED, 2), (-0.5, ENDED, 2)]),
        ("C1 C2, A1, A2 B1", 9, False, [(1, ENDED, 2), (-0.5, ENDED, 1), (-0.5, ENDED, 2)]),
        # It does not escape its loss at the move limit, which cuts off all that are still there.
        ("C1 C2, , A2 B1", 1, True, [(0, CUT_OFF, 1), (-0.5, BOTH, 1), (0, CUT_OFF, 1)]),
        ("C1 C2, , A2 B1", 1, False, [(0, CUT_OFF, 1), (-0.5, ENDED, 0), (0, CUT_OFF, 1)]),
        ("C1 C2, A1, A2 B1", 1, True, [(0, CUT_OFF, 1), (-0.5, BOTH, 1), (0, CUT_OFF, 1)]),
        ("C1 C2, A1, A2 B1", 1, False, [(0, CUT_OFF, 1), (-0.5, BOTH, 1), (0, CUT_OFF, 1)]),
        # A shared win, an end on the last move allowed, and a game that is over from the start.
        ("C1, C2, A1", 9, True, [(0.25, ENDED, 1), (0.25, ENDED, 1), (-0.5, ENDED, 1)]),
        ("C1, A1", 1, True, [(1, ENDED, 1), (-1, ENDED, 1)]),
        (", A1", 9, True, [(-1, ENDED, 0), (1, ENDED, 0)]),
    ],
)
def test_each_seat_is_told_how_and_when_it_ended(stacks, max_moves, wait, expected):
    state = trumps.start(DECK, [stack.split() for stack in stacks.split(",")])
    assert endings(env_at(state, max_moves=max_moves, wait_when_out=wait)) == expected


def test_a_seat_that_is_out_of_quartet_waits_for_the_end_since_it_may_win():
    state = quartet.start(DECK, [["C1"], [], ["C2"]], quartets=[[], ["A", "B"], []])
    expected = [(-0.5, ENDED, 1), (1, ENDED, 1), (-0.5, ENDED, 1)]
    assert endings(env_at(state, wait_when_out=False)) == expected


@given(any_rules.trumps_states() | any_rules.quartet_states(), st.integers(1, 60))
def test_rewards_follow_the_outcome_whether_or_not_a_seat_waits(state, max_moves):
    table = env_at(state, max_moves=max_moves)
    rewards, _, moves = zip(*endings(table), strict=True)
    at_once = endings(env_at(state, max_moves=max_moves, wait_when_out=False))
    assert tuple(reward for reward, *_ in at_once) == rewards and len(set(moves)) == 1
    if outcome := table.game.outcome:
        assert tuple(s for s, r in enumerate(rewards) if r == max(rewards)) == outcome.winners
        assert sum(rewards) == pytest.approx(0)


def test_a_seed_gives_the_deal_of_that_seed_and_fixes_the_next_ones(cars):
    def deals(table):
        for seed in (np.int64(7), None, None):
            table.reset(seed=seed)
            yield table.game.state

    first = list(deals(env("trumps", players=3)))
    assert first[0] == trumps.deal(cars, 3, seed=7)
    assert first == list(deals(env("trumps", players=3))) and len(set(first)) == 3


def test_a_game_that_is_over_at_the_deal_is_dealt_again():
    rules = quartet.Rules()
    seed = next(n for n in range(50) if quartet.deal(FOUR, 2, seed=n, rules=rules).outcome)
    table = env("quartet", FOUR, 2, rules)
    table.reset(seed=seed)
    assert table.game.state.outcome is None and not any(table.terminations.values())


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
        (lambda cars: trumps.deal(cars, 3), r"players=3, .* has 2"),
        (lambda cars: trumps.deal(DECK), r"deck=<Deck 'Six'.*env\(..., deck=state.deck\)"),
        (lambda cars: trumps.deal(cars, rules=trumps.Rules(ties="tied")), "rules=state.rules"),
        (lambda cars: quartet.deal(cars, 2), "a state of trumps, not .*quartet"),
        (lambda cars: trumps.deal(cars).view(0), "a state of trumps, not .*View"),
        (lambda cars: Game(trumps.deal(cars)).stop(), "was stopped"),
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
        (lambda: env("trumps", DECK).encode(trumps.deal(DECK)), "a view of trumps"),
        (lambda: env("trumps", DECK).encode(VIEW, [trumps.Call("size")]), "events must be"),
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
def test_a_move_that_a_seat_can_never_make_has_no_action(game):
    asks = quartet.Ask(0, "A1"), quartet.Ask(9, "A1"), quartet.Ask(1, "Z9")
    for move in *asks, trumps.Call("height"), trumps.Steal("red", 0), trumps.Steal("blue", 1), "?":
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


# --- PettingZoo's own tests and wrappers

TABLES = [
    *[(game, {"players": n}) for game in ("trumps", "quartet") for n in (2, 3, 4, 6)],
    ("trumps", {"players": 3, "rules": "supertrumpf caller=rotate max_rounds=20 no_last_stand"}),
    ("quartet", {"players": 3, "rules": "any_family bluff hand_size=4"}),
    ("quartet", {"players": 3, "rules": "go-fish"}),
    ("trumps", {"players": 32}),
    ("trumps", {"players": 4, "wait_when_out": False}),
    ("trumps", {"players": 5, "max_moves": 30, "wait_when_out": False}),
    ("trumps", {"players": 5, "max_moves": 30}),
    ("quartet", {"max_moves": 1}),
    ("quartet", {"deck": FOUR, "players": 2, "rules": quartet.Rules()}),
]


# Older releases advise against a `Dict` observation, except in their own card games.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.parametrize(("game", "options"), TABLES)
def test_the_api_seed_and_render_tests_pass(game, options, capsys):
    suite.api_test(env(game, **options), num_cycles=200)
    suite.seed_test(partial(env, game, **options), num_cycles=30)
    suite.render_test(partial(env, game, **options))
    assert "Passed API test" in capsys.readouterr().out


def test_the_wrappers_of_the_classic_games_fit():
    table = wrappers.TerminateIllegalWrapper(env("quartet"), illegal_reward=-1)
    table = wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(table))
    table.reset(seed=1)
    table.step(table.last()[0]["action_mask"].argmin())
    rewards = {agent: reward for agent, _, reward, *_ in random_turns(table)}
    assert rewards == {"player_0": -1, "player_1": 0, "player_2": 0, "player_3": 0}
    table.reset(seed=1)
    assert sum(terminated for *_, terminated, _, _ in random_turns(table)) == 4


def test_it_can_be_made_parallel():
    table = turn_based_aec_to_parallel(env("trumps"))
    table.reset(seed=1)
    *_, infos = table.step({"player_0": 0, "player_1": 0})
    assert infos["player_0"]["active_agent"] == table.unwrapped.agent_selection
    assert table.unwrapped.game.moves == (trumps.Call("power"),)
