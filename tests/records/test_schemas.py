"""The JSON Schemas."""

import json
import re
from typing import get_args

import attrs
import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

import cardrules
from cardrules import RecordError, dumps, quartet, to_data, trumps
from cardrules.records import SchemaName, schema
from examples import war
from tests.records.samples import GAMES, SAVED, first_schema, places, values_in

NAMES = get_args(SchemaName)
VALIDATORS = {name: Draft202012Validator(schema(name)) for name in NAMES}
CLASSES = {
    "deck": cardrules.Deck,
    "view": trumps.View | quartet.View,
    "move": cardrules.Move,
    "event": cardrules.Event,
}


def output_of(game):
    yield "record", json.loads(dumps(game))
    for value in dict.fromkeys(values_in(game)):
        yield from ((n, to_data(value)) for n, cls in CLASSES.items() if isinstance(value, cls))


@pytest.mark.parametrize("name", NAMES)
def test_a_schema_is_valid_and_agrees_with_the_others_on_what_they_share(name):
    Draft202012Validator.check_schema(own := schema(name))
    for other in map(schema, NAMES):
        for shared in own["$defs"].keys() & other["$defs"].keys():
            assert own["$defs"][shared] == other["$defs"][shared]


@settings(max_examples=settings.default.max_examples // 20)
@given(GAMES)
def test_the_output_of_any_game_fits(game):
    for name, data in output_of(game):
        VALIDATORS[name].validate(data)


@pytest.mark.parametrize("game", SAVED.values(), ids=SAVED)
def test_each_kind_fits_until_any_value_in_it_has_the_wrong_type(game):
    for name, data in {data["type"]: (name, data) for name, data in output_of(game)}.values():
        VALIDATORS[name].validate(data)
        for parent, key in places(data):
            if key in range(1, 100) or (name == "record" and "name" in parent):
                continue  # like the first of the list, or like the deck alone
            kept, parent[key] = parent[key], [[[[]]]]
            assert not VALIDATORS[name].is_valid(data), (name, key)
            parent[key] = kept


def test_the_schemas_have_the_games_endings_and_defaults():
    defined = schema("record")["$defs"]
    endings = {*trumps.Ending, *quartet.Ending, *cardrules.EarlyEnding}
    assert set(defined["Outcome"]["properties"]["reason"]["enum"]) == endings
    for name, rules in (("TrumpsRules", trumps.Rules()), ("QuartetRules", quartet.Rules())):
        fields = defined[name]["properties"]
        defaults = {key: fields[key]["default"] for key in fields.keys() - {"type", "variant"}}
        assert defaults == attrs.asdict(rules)


def test_an_unknown_name_is_shown_the_names():
    with pytest.raises(RecordError, match="'record', 'deck', 'view', 'move', 'event'"):
        schema("../record")


def allows_all_of(old, new, old_defs, new_defs):
    """Whether a schema asks for nothing that another did not, going keyword by keyword."""
    if "$ref" in old:
        return allows_all_of(old_defs[old["$ref"].split("/")[-1]], new, old_defs, new_defs)
    if "$ref" in new:
        return allows_all_of(old, new_defs[new["$ref"].split("/")[-1]], old_defs, new_defs)

    def within(before, after):
        return allows_all_of(before, after, old_defs, new_defs)

    if branches := old.get("oneOf") or old.get("anyOf"):
        return all(within(branch, new) for branch in branches)
    if branches := new.get("oneOf") or new.get("anyOf"):
        return any(within(old, branch) for branch in branches)
    checks = {
        "enum": lambda before, after: set(before) <= set(after),
        "required": lambda before, after: set(before) >= set(after),
        "minimum": lambda before, after: before >= after,
        "items": within,
        "properties": lambda before, after: all(within(before[k], after[k]) for k in before),
        "additionalProperties": lambda before, after: before == after or within(before, after),
        "pattern": lambda before, after: all(
            re.search(after, text) for text in MOVE_TEXTS if re.search(before, text)
        ),
    }
    return all(
        key in old and checks.get(key, lambda before, after: before == after)(old[key], value)
        for key, value in new.items()
        if key not in ("$schema", "$defs", "title", "description", "default")
    )


MOVE_TEXTS = ["call ", "call  a\nb", "steal red 12", "steal yellow 0", "ask 10 Γ1", "ask 1 B3"]


@pytest.mark.parametrize("game", ["quartet", "trumps"])
def test_a_game_that_uses_nothing_new_fits_the_first_releases_schemas(cars, game):
    state = cardrules.deal(game, cars, seed=1, first=1)
    Draft202012Validator(first_schema("record")).validate(json.loads(dumps(state)))
    Draft202012Validator(first_schema("view")).validate(to_data(state.view(1)))


@pytest.mark.parametrize("name", ["record", "deck", "view", "move", "event"])
def test_a_schema_accepts_all_that_the_first_release_did_and_keeps_its_names(name):
    old, new = first_schema(name), schema(name)
    assert allows_all_of(old, new, old["$defs"], new["$defs"])
    assert old["title"] == new["title"] and old["$defs"].keys() <= new["$defs"].keys()


def test_a_narrower_schema_would_be_caught():
    old, new = first_schema("move"), schema("move")
    new["$defs"]["Penalty"]["enum"].remove("red")
    assert not allows_all_of(old, new, old["$defs"], new["$defs"])


def test_a_schema_describes_a_field_in_the_words_of_the_reference():
    fields = schema("view", game="trumps")["$defs"]["TrumpsView"]["properties"]
    assert fields["pot"]["description"] == "The cards of tied rounds, front first."
    assert "QuartetView" not in schema("view", game="trumps")["$defs"]


@pytest.mark.parametrize("name", ["deck", "view", "move", "event", "update"])
def test_every_field_that_is_sent_has_a_description_and_only_a_view_is_described_as_one(name):
    whole = schema(name)
    for title, definition in {whole["title"]: whole, **whole["$defs"]}.items():
        assert definition["description"]
        for key, field in definition.get("properties", {}).items():
            if key not in ("type", "variant"):  # the second is described where it is defined
                assert ("Whose view" in field["description"]) == (key == "seat" and "View" in title)
                assert "None" not in field["description"]


@pytest.mark.usefixtures("own_registry")
def test_a_field_has_its_own_description_or_none():
    own = schema("event", game=cardrules.game_kind(war.Flip()).name)["$defs"]
    assert "description" not in own["WarTook"]["properties"]["seat"]
    fields = schema("event")["$defs"]["CardsWon"]["properties"]
    assert fields["seat"]["description"] == "The seat that won them."
