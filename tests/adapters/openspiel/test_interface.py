import copy
import gc
import pickle
import subprocess
import sys

import attrs
import pyspiel
import pytest

import cardrules
from cardrules import EarlyEnding, Game, IllegalMoveError, SetupError, quartet, trumps
from cardrules.adapters import openspiel
from cardrules.core import kinds as registry
from tests.adapters.openspiel.walking import MIXES, random_game, tiny

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(("name", "rules"), MIXES, ids=str)
def test_openspiels_own_test_passes(name, rules, players):
    game = openspiel.game(name, players=players, rules=rules, max_moves=200)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize(("name", "rules"), MIXES, ids=str)
def test_the_legal_actions_are_the_legal_moves(name, rules):
    for state in random_game(openspiel.game(name, players=3, rules=rules, max_moves=60), 1)[:-1]:
        moves = {state.action_for(move): str(move) for move in state.played.state.legal_moves()}
        assert moves == {action: state.action_to_string(action) for action in state.legal_actions()}


def test_a_game_that_is_cut_off_ends_as_a_stop_ends_it():
    game, returns = openspiel.game("trumps", players=3, max_moves=2), set()
    for seed in range(30):
        last = random_game(game, seed)[-1]
        stopped = Game(last.played.state).stop().outcome
        assert (last.played.move_count, last.played.outcome) == (2, stopped)
        assert [seat for seat in range(3) if last.returns()[seat] > 0] == list(stopped.winners)
        returns.add(tuple(sorted(last.returns())))
    assert returns == {(-0.5, -0.5, 1), (-0.5, 0.25, 0.25)}


def test_a_game_that_the_rules_end_on_the_last_move_is_not_stopped():
    last = random_game(openspiel.game("trumps", rules={"max_rounds": 1}, max_moves=1), 0)[-1]
    assert last.played.outcome.reason == trumps.Ending.ROUND_LIMIT != EarlyEnding.STOPPED


def test_an_illegal_action_is_refused_and_changes_nothing():
    game = openspiel.game("quartet")
    state, *_, last = random_game(game, 0)
    before = str(state)
    illegal = min(set(range(game.num_distinct_actions())) - set(state.legal_actions()))
    for action in (illegal, -2, game.num_distinct_actions()):
        with pytest.raises(IllegalMoveError):
            state.apply_action(action)
    with pytest.raises(IllegalMoveError):
        state.action_for(quartet.Ask(0, "A1"))
    with pytest.raises(IllegalMoveError) as refused:
        last.apply_action(0)
    assert (str(state), refused.value.reason) == (before, "game_over")


def deserialized(state):
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    return pyspiel.deserialize_game_and_state(text)[1]


@pytest.mark.parametrize(
    "copied",
    [
        pyspiel.State.clone,
        copy.copy,
        copy.deepcopy,
        deserialized,
        lambda s: pickle.loads(pickle.dumps(s)),
    ],
)
def test_a_copy_plays_on_by_itself(copied):
    deck, rules = tiny("A1 A2 Γ1 Γ2 C1 C2", red=1), {"choose_from": 2, "last_stand": False}
    state = random_game(openspiel.game("trumps", deck, rules=rules), 0)[1]
    before, other = str(state), copied(state)
    gc.collect()
    assert other.played == state.played
    assert other.information_state_string(0) == state.information_state_string(0)
    other.apply_action(other.legal_actions()[0])
    assert str(state) == before != str(other)


def test_a_clone_shares_the_game_so_far():
    state = random_game(openspiel.game("quartet"), 0)[20]
    assert state.clone().played is state.played


@pytest.mark.parametrize(("name", "rules"), [*MIXES, ("quartet", quartet.Rules())], ids=str)
def test_a_game_loads_from_its_string(name, rules):
    game = openspiel.game(name, cardrules.load_deck("cars", lang="el"), 2, rules, 30)
    loaded = pyspiel.load_game(str(game))
    assert random_game(loaded, 0)[-1].played == random_game(game, 0)[-1].played


def test_a_game_string_may_name_a_preset():
    loaded = pyspiel.load_game("cardrules(deck=standard,rules=go-fish)")
    assert str(loaded) == str(openspiel.game("quartet", "standard", rules="go-fish"))
    with pytest.raises(SetupError, match="hand_size"):
        pyspiel.load_game("cardrules(rules=hand_size:many)")
    with pytest.raises(SetupError, match="deck in the game string is damaged"):
        pyspiel.load_game("cardrules(deck=json:%7B)")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"game": "chess"}, "chess"),
        ({"players": 1}, "players"),
        ({"rules": "go-fish"}, "go-fish"),
        ({"max_moves": 0}, "max_moves"),
        ({"max_moves": None}, "max_moves"),
        ({"max_moves": 2**31}, "max_moves"),
    ],
)
def test_a_bad_argument_is_named(options, named):
    with pytest.raises(SetupError, match=named):
        openspiel.game(**{"game": "trumps"} | options)


@pytest.mark.parametrize("part", ["deal_with", "encoding", "redeal"])
def test_a_missing_part_is_named(part, monkeypatch):
    kinds = (attrs.evolve(cardrules.game_kind("trumps"), **{part: None}),)
    monkeypatch.setattr(registry, "built_in_kinds", lambda: kinds)
    with pytest.raises(SetupError, match=f"trumps lacks: give its GameKind {part}="):
        random_game(openspiel.game("trumps"), 0)[0].resample_from_infostate(0, lambda: 0.5)


def test_without_openspiel_the_error_names_the_extra():
    code = "import sys; sys.modules['pyspiel'] = None; import cardrules.adapters.openspiel"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "its 'openspiel' extra" in run.stderr
