import json
from enum import StrEnum
from typing import get_args

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardrules
from cardrules import Deck, RecordError, from_data, quartet, to_data, trumps
from tests.records.samples import (
    DECK,
    GAMES,
    LATER,
    SAVED,
    damaged,
    through_another_language,
    unless_refused,
    values_in,
)

VALUES = [value for game in SAVED.values() for value in values_in(game)]


@settings(max_examples=settings.default.max_examples // 2)
@given(GAMES)
def test_every_value_of_a_game_comes_back_through_json(game):
    for value in set(values_in(game)):
        text = json.dumps(data := to_data(value))
        assert json.loads(text) == data
        back = json.loads(through_another_language(text))
        assert from_data(back, type(value), deck=game.state.deck) == value


def test_every_class_and_every_field_has_its_data():
    classes = {*get_args(trumps.Event | quartet.Event | trumps.Move | quartet.Move)}
    later = [value for game in LATER.values() for value in values_in(game)]
    assert classes < set(map(type, VALUES + later))
    every_rule = [
        trumps.Rules(end="first_out", rivals="first_family", choose_from=2),
        quartet.Rules(ask="family", lucky_draw=True, refill=2, end="first_out"),
    ]
    for cls, value in {type(value): value for value in VALUES + later + every_rule}.items():
        if cls is not Deck:
            fields = attrs.fields_dict(cls).keys() - {"deck"}
            assert fields == to_data(value).keys() - {"type", "players", "legal_moves"}


def test_a_union_or_a_base_class_accepts_its_own_kinds_alone():
    drew, view = quartet.Drew(1), SAVED["quartet"].state.view(0)
    for kind in (quartet.Event, cardrules.Event, trumps.Event | quartet.Event):
        assert from_data(to_data(drew), kind) == drew
    assert from_data(to_data(view), cardrules.View, deck=DECK) == view
    for kind in (trumps.Event, cardrules.Move, cardrules.View, quartet.Laid, Deck):
        with pytest.raises(RecordError, match=r"type: expected .* not 'drew'"):
            from_data(to_data(drew), kind)


def test_with_a_deck_a_move_or_an_event_must_name_what_is_in_it():
    for value in (trumps.Call("height"), quartet.Ask(1, "Z9"), quartet.Laid(0, "Z")):
        assert from_data(to_data(value), type(value)) == value
        with pytest.raises(RecordError, match=r"^(stat|card|family): expected"):
            from_data(to_data(value), type(value), deck=DECK)


@pytest.mark.parametrize("target", [True, 1.5, "1", -1, None, float("nan"), 1e300, [1]])
def test_a_seat_is_a_whole_number(target):
    with pytest.raises(RecordError, match="target: expected a whole number"):
        from_data({"type": "ask", "target": target, "card": "A1"}, quartet.Move)


def test_a_state_and_a_game_have_no_data_to_send():
    for secret in (SAVED["trumps"], SAVED["trumps"].state):
        with pytest.raises(RecordError, match="holds every secret"):
            to_data(secret)
    with pytest.raises(RecordError, match="'State' object cannot be written"):
        to_data(trumps.Call(SAVED["trumps"].state))


def test_an_unknown_game_is_told_to_register():
    class Snap(cardrules.Move):
        pass

    ended = cardrules.Outcome((0,), (1, 0), StrEnum("Ending", ["draw"]).draw)
    for value in (Snap(), ended, cardrules.GameOver(ended), None):
        with pytest.raises(RecordError, match=r"cardrules\.register|not a 'NoneType'"):
            to_data(value)
    for kind in (Snap, trumps.State, object, "call", []):
        with pytest.raises(RecordError, match="a known game's"):
            from_data({"type": "call", "stat": "weight"}, kind)


def test_a_slip_in_the_arguments_is_explained():
    data = to_data(SAVED["trumps"].state.view(0))
    for arguments, deck, message in [
        (data, None, "pass it as deck="),
        (data, to_data(DECK), "deck must be a Deck"),
        (json.dumps(data), DECK, "pass json.loads"),
    ]:
        with pytest.raises(RecordError, match=message):
            from_data(arguments, trumps.View, deck=deck)


def test_data_that_contains_itself_is_refused():
    loop = {"type": "game_over"}
    loop["outcome"] = loop
    with pytest.raises(RecordError, match=r"outcome\.type"):
        from_data(loop, cardrules.Event)
    with pytest.raises(RecordError, match="the deck's name must be text"):
        from_data(to_data(DECK) | {"name": {"en": loop}}, Deck)


@settings(max_examples=5 * settings.default.max_examples)
@given(st.sampled_from(VALUES), st.data())
def test_damaged_data_is_refused_or_means_what_it_says(value, data):
    broken = damaged(to_data(value), data.draw)
    if back := unless_refused(from_data, broken, type(value), deck=DECK):
        assert from_data(to_data(back), type(value), deck=DECK) == back
        if not isinstance(value, Deck | trumps.Rules | quartet.Rules):  # those have defaults
            assert to_data(back) | {"rules": 0} == broken | {"rules": 0}
