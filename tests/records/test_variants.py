"""A record names its variant, and holds where its moves led."""

import json
import sys

import pytest
from hypothesis import given
from jsonschema import validate

import cardrules
from cardrules import RecordError, bots, dumps, from_data, loads, quartet, testing, to_data, trumps
from examples.house_rules import FirstToThree, OneAskEach
from tests import any_rules
from tests.any_variant import AnyQuartet, AnyTrumps, at_random, deciding

pytestmark = pytest.mark.usefixtures("own_registry")

STATES = any_rules.trumps_states(rules=at_random(AnyTrumps))
STATES |= any_rules.quartet_states(rules=at_random(AnyQuartet))


def played(game, rules, cars):
    state = cardrules.deal(game, cars, 3, seed=1, rules=rules)
    return cardrules.play_out(state, [bots.beginner] * 3, seed=1, max_moves=30)


@given(testing.games(STATES, max_moves=30))
def test_any_game_under_any_variant_comes_back_as_a_record_a_position_and_views(game):
    assert loads(dumps(game)) == game and loads(dumps(game.state)).state == game.state
    for ended in [game] if game.outcome else [game, game.stop()]:
        for view in ended.view(0), ended.view(None):
            assert (
                from_data(json.loads(json.dumps(to_data(view))), cardrules.View, deck=view.deck)
                == view
            )


def test_a_record_names_the_variant_and_fits_the_schema(cars):
    game = played("quartet", "first-to-three target=2", cars).stop()
    record = json.loads(dumps(game))
    assert record["rules"]["variant"] == {"name": "first-to-three", "values": {"target": 2}}
    assert record["reached"] == {"scores": list(game.state.scores), "outcome": None}
    validate(record, cardrules.records.schema("record"))
    validate(to_data(game.view(0)), cardrules.records.schema("view"))


def test_a_game_with_no_variant_has_no_word_of_one(cars):
    record = json.loads(dumps(played("quartet", None, cars)))
    assert "reached" not in record and "variant" not in record["rules"]


def test_rules_as_data_can_be_asked_for_by_the_games_class_or_the_variants():
    data = to_data(FirstToThree(target=2))
    assert from_data(data, quartet.Rules) == from_data(data, FirstToThree) == FirstToThree(target=2)
    with pytest.raises(RecordError, match="not a OneAskEach"):
        from_data(data, OneAskEach)


@pytest.mark.parametrize("name", ["colorsys", "loser-calls"])
def test_loading_without_the_variant_imports_nothing_and_says_what_to_import(cars, name):
    text = dumps(played("quartet", "first-to-three", cars)).replace("first-to-three", name)
    before = set(sys.modules)
    with pytest.raises(RecordError, match=f"no variant '{name}' here: first import the file"):
        loads(text)
    assert set(sys.modules) == before


@pytest.mark.parametrize(
    ("decisions", "message"),
    [
        (
            {"round_winners": lambda self, usual, *_: [int(usual[0] == 0)]},
            "reached.scores|not legal",
        ),
        ({"is_over": lambda self, heights: max(heights) > 14}, "the game is over"),
        ({"callable_stats": lambda self, usual, pot: usual[:1]}, "does not allow"),
        ({"next_caller": lambda *_: None}, "next_caller must answer"),
    ],
)
def test_a_record_is_refused_if_its_variant_has_changed_the_game(cars, decisions, message):
    text = dumps(played("trumps", deciding(trumps)(), cars))
    deciding(trumps, **decisions)
    with pytest.raises(RecordError, match=f"({message}).*'ours' may have changed"):
        loads(text)


def test_a_record_is_refused_if_its_variant_would_now_play_on(cars):
    game = played("quartet", deciding(quartet, is_over=lambda self, laid: any(laid))(), cars)
    game = cardrules.play_out(game, [bots.casual] * 3, seed=1)
    text = dumps(game)
    deciding(quartet)
    with pytest.raises(RecordError, match=r"reached\.outcome"):
        loads(text)


def test_a_record_loads_if_its_variant_was_only_defined_again_or_has_gained_a_field(cars):
    game = played("trumps", deciding(trumps, end="first_out")(end="last", ties="tied"), cars)
    new = deciding(trumps, end="first_out", limit=4, __annotations__={"limit": int})
    loaded = loads(dumps(game))
    assert loaded.state.stacks == game.state.stacks
    assert loaded.state.rules == new(end="last", ties="tied", limit=4)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"target": 3', '"target": "x"', "target must be a whole number"),
        ('"target": 3', '"goal": 3', "'first-to-three' has no house rule 'goal': it has 'target'"),
        ('"reached"', '"stop"', "'reached' is missing"),
    ],
)
def test_a_damaged_record_is_refused(cars, old, new, message):
    with pytest.raises(RecordError, match=message):
        loads(dumps(played("quartet", "first-to-three", cars)).replace(old, new))


def test_a_variant_that_does_not_answer_alike_is_found_out_before_its_game_is_saved(cars):
    answers = iter(range(1000))
    rules = deciding(quartet, next_mover=lambda *_: next(answers) % 7 % 3)()
    with pytest.raises(RecordError, match="may not always answer alike"):
        dumps(played("quartet", rules, cars))
