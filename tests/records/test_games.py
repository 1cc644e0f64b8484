import json
from enum import Enum

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import validate

import cardrules
from cardrules import Game, RecordError, dumps, from_data, loads, quartet, records, to_data, trumps
from tests.records.samples import (
    DECK,
    GAMES,
    SAVED,
    TEXTS,
    changed,
    damaged,
    through_another_language,
    unless_refused,
)

TRUMPS, QUARTET = TEXTS["trumps"], TEXTS["quartet"]


@given(GAMES)
def test_a_game_and_its_last_state_come_back_whole(game):
    text = dumps(game)
    assert loads(text) == game == loads(through_another_language(text))
    assert dumps(loads(text)) == text
    assert loads(dumps(game.state)) == Game(game.state)


def test_the_same_tags_in_any_order_give_the_same_text():
    state = trumps.deal(DECK, seed=1)
    assert dumps(Game(state, {"a": "1", "b": ""})) == dumps(Game(state, {"b": "", "a": "1"}))


def test_a_rule_that_is_left_out_takes_its_default():
    state = trumps.deal(DECK, seed=1, rules=trumps.Rules(ties="tied"))
    text = changed(dumps(state), rules={"type": "trumps_rules", "ties": "tied"})
    assert loads(text).state == state


def test_a_call_made_with_a_member_of_an_enum_is_saved_by_its_key():
    stats = Enum("Stats", {"WEIGHT": "weight"}, type=str)
    game = Game(trumps.deal(DECK, seed=1)).play(trumps.Call(stats.WEIGHT))
    assert json.loads(dumps(game))["moves"] == ["call weight"]


def test_a_kind_accepts_only_its_own_game():
    assert loads(TRUMPS, trumps.State) == SAVED["trumps"]
    with pytest.raises(RecordError, match="game: expected 'quartet', not 'trumps'"):
        loads(TRUMPS, quartet.State)


def test_an_unknown_game_is_told_that_records_are_for_known_ones():
    class Snap:
        deck = rules = players = to_move = scores = out = outcome = 0
        legal_moves = is_legal = play = step = view = print

    for attempt in (
        lambda: dumps(Game(Snap())),
        lambda: dumps(Snap()),
        lambda: loads(TRUMPS, Snap),
    ):
        with pytest.raises(RecordError, match=r"known game"):
            attempt()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2, "later": 0}, "format: the record has format 2.*upgrade cardrules"),
        ({"format": 0}, "format: expected 1, not 0"),
        ({"format": True}, "format: expected a whole number from 0 up, not true"),
        ({"game": "snap"}, "game: there is no game 'snap': choose from 'quartet', 'trumps'"),
        ({"seed": 7}, "the top level: 'seed' is not one of the fields"),
        ({"rules__jokers": True}, "rules: 'jokers' is not one of the fields .* upgrade cardrules"),
        ({"rules__ties": "never"}, "rules: ties must be one of 'everyone', 'tied'"),
        ({"rules": {"type": "quartet_rules"}}, "rules.type: expected 'trumps_rules'"),
        ({"tags": {"seat 0": 1}}, r"tags\['seat 0'\]: expected text, not 1"),
        ({"tags": {"a": "\ud800"}}, "tags.a: expected valid Unicode"),
        ({"tags": {"\ud800": "a"}}, "tags: a key in tags must be valid Unicode"),
        ({"deck__red": -1}, "deck: red, a count of cards, must be"),
        ({"start": {}}, "start: the field 'stacks' is missing"),
        ({"moves": "call weight"}, "moves: expected a list"),
        ({"moves": ["call weight", []]}, r"moves\[1\]: expected a move's text.*not a list"),
        ({"moves": ["pass"]}, r"moves\[0\]: 'pass' is not a move"),
        ({"moves": ["call Weight"]}, r"moves\[0\]: 'call Weight' is not legal here: .* no stat"),
        ({"moves": ["ask 1 A1"]}, r"moves\[0\]: .* not a move of Trumps"),
        ({"moves": [*json.loads(TRUMPS)["moves"], "call weight"]}, "the game is over"),
    ],
)
def test_a_fault_is_named_with_its_place(changes, message):
    with pytest.raises(RecordError, match=message):
        loads(changed(TRUMPS, **changes))


def test_a_deck_is_not_taken_for_a_game():
    with pytest.raises(RecordError, match=r"not a saved game.*load_deck"):
        loads(json.dumps(to_data(DECK)))


@settings(max_examples=5 * settings.default.max_examples)
@given(st.sampled_from([TRUMPS, QUARTET]), st.data())
def test_a_damaged_record_is_refused_or_is_a_sound_game(text, data):
    record = json.loads(text)
    part = data.draw(st.sampled_from(["start", "start", "rules", "deck", None]))
    if part is None:
        record = damaged(record, data.draw)
    else:
        record[part] = damaged(record[part], data.draw)
    if game := unless_refused(loads, json.dumps(record)):
        assert loads(dumps(game)) == game
        assert [str(move) for move in game.moves] == record["moves"]


@given(st.sampled_from([TRUMPS.encode(), QUARTET.encode()]), st.binary(max_size=3), st.data())
def test_damaged_bytes_are_refused_or_are_a_sound_game(text, noise, data):
    at = data.draw(st.integers(0, len(text)))
    if game := unless_refused(loads, text[:at] + noise + text[at + 1 :]):
        assert loads(dumps(game)) == game


def test_a_stop_is_saved_only_when_there_is_one():
    game = Game(SAVED["trumps"].initial)
    assert "stop" not in json.loads(dumps(game))
    for stopped, forfeit in ((game.stop(), []), (game.stop([1]), [1])):
        assert json.loads(dumps(stopped))["stop"] == {"forfeit": forfeit}
        assert loads(dumps(stopped)) == stopped
        validate(json.loads(dumps(stopped)), records.schema("record"))
        assert from_data(to_data(stopped.events[-1]), trumps.Event) == stopped.events[-1]


@pytest.mark.parametrize(
    ("stop", "message"),
    [
        (None, "stop: expected an object, not null"),
        ({}, "stop: the field 'forfeit' is missing"),
        ({"forfeit": [9]}, "stop: each of forfeit"),
        ({"forfeit": [], "why": ""}, "stop: 'why' is not one of the fields"),
    ],
)
def test_a_damaged_stop_is_refused(stop, message):
    record = json.loads(dumps(SAVED["trumps"].initial)) | {"stop": stop}
    with pytest.raises(RecordError, match=message):
        loads(json.dumps(record))


@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_rules_of_a_subclass_are_refused_since_they_could_not_be_loaded(cars, game):
    class Ours(cardrules.game_kind(game).rules):
        pass

    state = cardrules.deal(game, cars, 3, rules=Ours())
    for write, value in [
        (cardrules.dumps, state),
        (cardrules.to_data, state.view(0)),
        (cardrules.rooms.dumps, cardrules.rooms.Room.from_game(state)),
    ]:
        with pytest.raises(RecordError, match=f"Ours is a subclass of {game}'s Rules"):
            write(value)
