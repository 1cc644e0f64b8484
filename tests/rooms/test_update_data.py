"""An update as data, and its schema."""

import json
from dataclasses import dataclass

import attrs
import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

import cardrules
from cardrules import RecordError, from_data, quartet, rooms, to_data, trumps
from cardrules.records import schema
from examples import war
from tests.records.samples import GAMES, places

UPDATE, EVENT = Draft202012Validator(schema("update")), Draft202012Validator(schema("event"))


def updates_of(game):
    """From before the deal to after the end, for a player and a watcher."""
    waiting = rooms.Room.from_game(game).sit("Ann")
    playing = waiting.fill("beginner").stand_in(0, "beginner")
    over = playing if playing.outcome else playing.stop()
    return waiting.update(0), playing.update(0), over.update(None, since=playing.version)


@settings(max_examples=settings.default.max_examples // 10)
@given(GAMES)
def test_any_update_fits_its_schema_and_its_events_fit_theirs_and_can_be_read(game):
    for update in updates_of(game):
        assert to_data(update) == update.to_data()
        UPDATE.validate(data := json.loads(json.dumps(to_data(update))))
        assert (data["lines"], data["drawn"]) == (list(update.lines), list(update.drawn))
        for event, sent in zip(update.events, data["events"], strict=True):
            EVENT.validate(sent)
            assert from_data(sent, cardrules.Event) == event
            assert sent == to_data(event) | {"text": sent["text"]}
        assert update.outcome == (data["outcome"] and from_data(data["outcome"], cardrules.Outcome))


def test_the_schema_asks_for_every_field_of_an_update_and_for_each_sentence(cars):
    data = to_data(rooms.Room("trumps", cars, seed=1).sit("Ann").fill().stop().update(0))
    UPDATE.validate(data)
    spots = [(parent, key) for parent, key in places(data) if parent is data or key == "text"]
    assert len(spots) > len(data) + 3
    for parent, key in spots:
        kept = parent.pop(key)
        assert not UPDATE.is_valid(data), key
        parent[key] = kept


@pytest.mark.usefixtures("own_registry")
def test_the_schema_of_one_game_takes_that_games_updates_alone(cars):
    for update in updates_of(cardrules.deal("war", war.DECK, seed=1))[1:]:
        Draft202012Validator(schema("update", game="war")).validate(to_data(update))
        assert not UPDATE.is_valid(to_data(update))


def test_a_move_has_no_sentence_to_pass_over():
    with pytest.raises(RecordError, match="'text' is not one of the fields"):
        from_data({"type": "call", "stat": "power", "text": "Call Power."}, trumps.Move)


def test_a_saved_room_can_be_asked_to_be_of_one_game(cars):
    room = rooms.Room("trumps", cars).sit("Ann")
    assert rooms.loads(rooms.dumps(room), trumps.State) == room
    with pytest.raises(RecordError, match="expected 'quartet', not 'trumps'"):
        rooms.loads(rooms.dumps(room), quartet.State)


@pytest.mark.usefixtures("own_registry")
def test_an_events_own_text_is_not_lost_to_its_sentence():
    @dataclass(frozen=True)
    class Said(cardrules.Event):
        text: str

    kind = cardrules.game_kind("war")
    cardrules.register(attrs.evolve(kind, events=[Said], opening=lambda state: [Said("Hello")]))
    data = to_data(rooms.Room("war", war.DECK).fill().update(0))
    assert from_data(data["events"][-1], Said) == Said("Hello")
    assert data["lines"][-1] == "Said: Hello."
    Draft202012Validator(schema("update", game="war")).validate(data)
