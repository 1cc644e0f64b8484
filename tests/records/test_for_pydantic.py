"""The library's values in pydantic's models and in FastAPI's routes."""

import json
import subprocess
import sys
from dataclasses import dataclass, replace
from pprint import pformat
from typing import Annotated, Any, Literal

import pydantic
import pytest
from fastapi import Body, FastAPI
from fastapi.encoders import jsonable_encoder
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from pydantic import TypeAdapter

import cardrules
from cardrules import Deck, Event, Move, Outcome, View, present, quartet, rooms, to_data, trumps
from examples import crazy_eights, war
from examples.house_rules import FirstToThree
from tests.records.samples import DECK, FISHING, GAMES, PICKING, damaged, values_in

pytestmark = pytest.mark.heavy

Rules = trumps.Rules | quartet.Rules
Sent = Move | Event | Outcome | Rules | Deck
ROOM = rooms.Room("trumps", cardrules.load_deck("cars"), seed=1).sit("Ann").fill()
POWER = {"type": "call", "stat": "power"}


class Player(pydantic.BaseModel):
    """It has the name of one of our definitions."""

    rules: trumps.Rules = trumps.Rules()
    moves: list[Move] = []
    deck: Deck | None = None


app = FastAPI()


@app.post("/move")
def play(move: trumps.Move) -> rooms.Update:
    return ROOM.play(0, move).update(0)


@app.post("/ask")
def ask(move: quartet.Move) -> quartet.Move:
    return move


@app.post("/rules")
def choose(rules: trumps.Rules = trumps.Rules()) -> trumps.Rules:
    return rules


@app.post("/deck")
def upload(deck: Deck | None = None) -> Deck | None:
    return deck


@app.post("/echo")
def echo(value: Annotated[Sent, Body()]) -> Sent:
    return value


@app.post("/player")
def player(player: Player) -> Player:
    return player


@app.get("/trumps")
def look() -> rooms.Update[trumps.State]:
    return ROOM.update(0)


@app.get("/movements")
def movements() -> list[present.Movement]:
    events = ROOM.game.step(trumps.Call("power"))[1]
    return present.movements(ROOM.view(0), events)


CLIENT = TestClient(app)


def post(path, text):
    return CLIENT.post(path, content=text, headers={"content-type": "application/json"})


def check_both_ways(adapter, value):
    assert adapter.dump_python(value) == json.loads(adapter.dump_json(value)) == to_data(value)
    assert adapter.validate_python(value) is value
    assert adapter.validate_json(adapter.dump_json(value)) == value
    assert adapter.validate_python(to_data(value), strict=True) == value


def check_outwards(adapter, value):
    assert json.loads(adapter.dump_json(adapter.validate_python(value))) == to_data(value)
    Draft202012Validator(adapter.json_schema(mode="serialization")).validate(to_data(value))
    with pytest.raises(pydantic.ValidationError, match="only ever sent"):
        adapter.validate_python(to_data(value))


@settings(max_examples=settings.default.max_examples // 5)
@given(GAMES)
def test_what_any_game_gives_is_written_as_to_data_writes_it_and_is_read_back(game):
    adapter = TypeAdapter(Sent)
    fits = Draft202012Validator(adapter.json_schema())
    for value in dict.fromkeys(values_in(game)):
        if not isinstance(value, View):
            check_both_ways(adapter, value)
            fits.validate(to_data(value))


@pytest.mark.parametrize("game", [PICKING, FISHING, PICKING.undo().stop()])
def test_views_and_updates_only_go_out(game):
    view, update = game.view(0), rooms.Room.from_game(game).fill().update(0)
    for kind, value in [
        (View, view),
        (trumps.View | quartet.View, view),
        (rooms.Update, update),
        (rooms.Update[type(game.state)], update),
    ]:
        check_outwards(TypeAdapter(kind), value)


@pytest.mark.usefixtures("own_registry")
def test_a_variant_and_a_game_from_outside_work_too():
    for kind in quartet.Rules, FirstToThree:
        check_both_ways(TypeAdapter(kind), FirstToThree(target=2))
    with pytest.raises(pydantic.ValidationError, match="not a FirstToThree"):
        TypeAdapter(FirstToThree).validate_python(to_data(quartet.Rules()))
    state = cardrules.deal("crazy_eights", cardrules.load_deck("standard"), seed=1)
    for kind in Move, crazy_eights.Play | crazy_eights.Draw:
        check_both_ways(TypeAdapter(kind), state.legal_moves()[0])
    check_outwards(TypeAdapter(crazy_eights.EightsView), state.view(0))
    check_both_ways(TypeAdapter(war.Rules), war.Rules())


@pytest.mark.usefixtures("own_registry")
def test_whatever_holds_secrets_is_refused_as_a_type_and_as_a_value():
    states = [trumps.State, quartet.State, cardrules.State, war.War, crazy_eights.Eights]
    for kind in *states, cardrules.Game, cardrules.Game[trumps.State], rooms.Room:
        with pytest.raises(pydantic.PydanticSchemaGenerationError):
            TypeAdapter(kind)
    for secret in ROOM, ROOM.game, ROOM.game.state, cardrules.deal("war", war.DECK, seed=1):
        for kind in View, rooms.Update, Sent:
            with pytest.raises(pydantic.ValidationError) as caught:
                TypeAdapter(kind).validate_python(secret)
            assert "stacks" not in str(caught.value)
        for kind in View, object:
            with pytest.raises(Exception, match=r"(?i)serializ"):
                TypeAdapter(kind).dump_json(secret)
        with pytest.raises(ValueError):  # noqa: PT011
            jsonable_encoder(secret)
    with pytest.raises(Exception, match="holds every secret"):
        TypeAdapter(object).dump_python(secret)


def test_a_state_that_is_a_plain_dataclass_is_refused_once_it_is_registered(own_registry):
    @dataclass
    class Plain:
        deck: Deck
        hands: tuple[str, ...]
        legal_moves = is_legal = play = step = view = print

    @dataclass
    class Seen:
        legal_moves = print

    cardrules.register(cardrules.GameKind("plain", deal=print, state=Plain, view=Seen))
    with pytest.raises(pydantic.PydanticSchemaGenerationError, match="holds every secret"):
        TypeAdapter(Plain)
    with pytest.raises(Exception, match=r"to_data takes|holds every secret"):
        TypeAdapter(object).dump_python(Plain(DECK, ("A1",)))


def test_our_values_are_written_alike_where_the_annotation_does_not_name_them():
    values = [ROOM.update(0), *dict.fromkeys(values_in(PICKING))]
    written = TypeAdapter(dict[str, Any]).dump_json({"all": values})
    assert json.loads(written) == {"all": list(map(to_data, values))}
    for value in *PICKING.moves, *FISHING.moves, PICKING.state.rules:  # as in a bare route
        assert cardrules.from_data(jsonable_encoder(value), type(value)) == value


def test_exclude_reaches_into_our_data():
    data = TypeAdapter(rooms.Update).dump_python(ROOM.update(0), exclude={"view": {"top"}})
    assert data["view"].keys() == to_data(ROOM.view(0)).keys() - {"top"}


def test_a_union_may_be_told_apart_by_its_type():
    class Chat(pydantic.BaseModel):
        type: Literal["chat"]

    union = Annotated[trumps.Move | trumps.Event | Chat, pydantic.Field(discriminator="type")]
    adapter = TypeAdapter(union)
    check_both_ways(adapter, trumps.Steal("red", 1))
    assert adapter.validate_python({"type": "seat_out", "seat": 1}) == cardrules.SeatOut(1)
    assert adapter.validate_python({"type": "chat"}) == Chat(type="chat")
    assert adapter.json_schema()["discriminator"]["mapping"]["call"] == "#/$defs/Call"
    with pytest.raises(pydantic.ValidationError, match="1 validation error"):
        adapter.validate_python({"type": "call"})


@pytest.mark.usefixtures("own_registry")
def test_what_passes_for_a_dataclass_keeps_every_field_when_it_is_treated_as_one():
    assert replace(FirstToThree(target=2), bluff=True) == FirstToThree(target=2, bluff=True)
    assert replace(trumps.Steal("red", 1), target=2) == trumps.Steal("red", 2)
    assert replace(DECK, name=DECK.name) == DECK and pformat(DECK, width=9) == repr(DECK)


def test_a_route_takes_a_move_from_the_body_and_answers_with_the_updates_data():
    answer = CLIENT.post("/move", json=POWER)
    assert answer.json() == ROOM.play(0, trumps.Call("power")).update(0).to_data()
    for path, value in (
        ("/ask", quartet.Ask(1, "B3")),
        ("/rules", PICKING.state.rules),
        ("/deck", DECK),
    ):
        assert CLIENT.post(path, json=to_data(value)).json() == to_data(value)
    sent = {"rules": to_data(trumps.Rules(ties="tied")), "moves": [POWER], "deck": to_data(DECK)}
    assert CLIENT.post("/player", json=sent).json() == sent
    assert CLIENT.get("/movements").json()[0]["target"] == {"kind": "table", "seat": 0}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"type": "call"}', "the field 'stat' is missing"),
        ('{"type": "call", "stat": NaN}', "stat: expected text"),
        ('{"type": "call", "stat": "\\ud800"}', "expected valid Unicode"),
        ('{"type": "call", "stat": "power", "\\ud800": 1e999}', "is not one of the fields"),
        ('{"type": "call", "stat": %s}' % ("[" * 400 + "]" * 400), "not a list"),
        ('{"type": "steal", "penalty": "red", "target": true}', "target: expected a whole number"),
        ('{"type": "steal", "penalty": "red", "target": %s}' % ("9" * 500), "at most 400 digits"),
        ('{"type": "ask", "target": 1, "card": "B3"}', "not 'ask'"),
        ('"call power"', "expected an object"),
    ],
    ids=lambda text: text[:50],
)
def test_a_bad_move_is_a_422_that_names_the_cause(text, cause):
    answer = post("/move", text)
    assert answer.status_code == 422
    assert any(cause in fault["msg"] for fault in answer.json()["detail"])


SAMPLES = [to_data(value) for game in (PICKING, FISHING) for value in values_in(game)]
SAMPLES = list({data["type"]: data for data in SAMPLES}.values())


@settings(max_examples=3 * settings.default.max_examples)
@given(st.sampled_from(SAMPLES), st.data())
def test_no_damage_to_what_is_sent_gives_a_500(sample, data):
    assert post("/echo", json.dumps(damaged(sample, data.draw))).status_code in (200, 422)


def test_openapi_has_our_definitions_by_name_and_what_a_route_answers_fits_them():
    api = CLIENT.get("/openapi.json").json()
    defined, ours = api["components"]["schemas"], cardrules.records.schema("update")["$defs"]
    assert ours.keys() - {"Player"} <= defined.keys()
    assert defined["CardsWon"]["properties"]["seat"]["description"] == "The seat that won them."
    assert "QuartetView" not in json.dumps(defined["TrumpsUpdate"])
    route = api["paths"]["/move"]["post"]
    for part, data in (route["requestBody"], POWER), (route["responses"]["200"], ROOM.update(0)):
        fits = Draft202012Validator(api | part["content"]["application/json"]["schema"])
        fits.validate(data if data is POWER else to_data(data))
        assert not fits.is_valid({"type": "call"})


def test_the_library_never_imports_pydantic_first():
    program = """
import inspect, sys, cardrules
from cardrules import cli, present, records, rooms, web
room = rooms.Room("trumps", cardrules.load_deck("cars")).fill()
cardrules.to_data(room.update(0)), records.schema("update")
inspect.getmembers(room.view(0)), inspect.getmembers(cardrules.trumps.Call("a"))
assert not [name for name in sys.modules if "pydantic" in name]
"""
    subprocess.run([sys.executable, "-c", program], check=True)
