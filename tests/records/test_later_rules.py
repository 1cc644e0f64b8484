"""The house rules that came after the first release are written only when they are in use."""

import json

import pytest
from jsonschema import validate

import cardrules
from cardrules import RecordError, dumps, from_data, loads, parse_move, quartet, to_data, trumps
from tests.records.samples import FORMAT_1, LATER, changed

WAITING = next(state for state in LATER["supertrumpf"].states if any(state.shown))


@pytest.mark.parametrize("name", ["quartet", "trumps"])
def test_a_game_that_uses_nothing_new_fits_the_first_releases_schemas(cars, name):
    state = cardrules.deal(name, cars, seed=1, first=1)
    for schema, data in (("record", json.loads(dumps(state))), ("view", to_data(state.view(1)))):
        validate(data, json.loads((FORMAT_1 / "schemas" / f"{schema}.json").read_bytes()))


def test_only_the_later_rules_that_are_in_use_are_written():
    assert list(to_data(quartet.Rules(refill=2))) == [*to_data(quartet.Rules()), "refill"]


def test_a_round_that_waits_is_saved_and_so_is_a_view_of_it():
    assert loads(dumps(WAITING)).state == WAITING
    data = to_data(WAITING.view(WAITING.picker))
    assert (data["called"], data["picker"]) == (WAITING.called, WAITING.picker)
    assert data["stack"] == list(WAITING.stacks[WAITING.picker])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"start__picker": None}, "start: called and picker come together"),
        ({"start__called": "colour"}, "start.called: expected one of"),
        ({"rules__choose_from": None}, "start: the picker, seat ., has no pick to make"),
    ],
)
def test_a_waiting_round_that_cannot_be_is_refused(changes, message):
    with pytest.raises(RecordError, match=message):
        loads(changed(dumps(WAITING), **changes))


@pytest.mark.parametrize("field", ["stack", "shown", "called"])
def test_a_view_under_picking_needs_its_fields(field):
    data = to_data(WAITING.view(WAITING.picker))
    del data[field]
    with pytest.raises(RecordError):
        from_data(data, trumps.View, deck=WAITING.deck)


@pytest.mark.parametrize("game", [quartet, trumps])
def test_an_ending_that_both_games_have_is_read_as_that_of_the_game_asked_for(game):
    over = cardrules.GameOver(cardrules.Outcome((0,), (1, 0), game.Ending.FIRST_OUT))
    assert from_data(to_data(over), game.Event).outcome.reason is game.Ending.FIRST_OUT


def test_a_pick_and_an_ask_for_a_family_are_read_from_text(cars):
    assert parse_move("pick B3") == parse_move("PICK b3 ", cars) == trumps.Pick("B3")
    assert parse_move("ask 1 B") == parse_move("ask 1 b", cars) == quartet.Ask(1, "B")
    assert parse_move("ask 1 kings", cardrules.load_deck("standard")) == quartet.Ask(1, "13")
    assert from_data({"type": "ask", "target": 1, "card": "B"}, quartet.Ask, deck=cars).card == "B"
