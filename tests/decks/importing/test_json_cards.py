"""Other people's JSON, and rows."""

import csv
import io
import json

import pytest

from cardrules import Card, Deck, DeckError, Stat, load_deck

BOATS = Deck(
    "deck",
    [Card("A1", "Gull", {"speed": 12, "mass": 80.5}), Card("A2", "Tern", {"speed": 15})],
    [Stat("speed"), Stat("mass", better="low")],
)
FLAT = [{"name": "Gull", "speed": 12, "mass": 80.5}, {"name": "Tern", "speed": 15, "mass": None}]
LISTED = [{"name": "Gull", "values": [12, 80.5]}, {"name": "Tern", "values": [15, None]}]
AIR = {"title": "Air", "cards": [{"name": "Kite"}, {"name": "Hawk"}]}


def nested(field, wrap=dict):
    return [{"name": c["name"], field: wrap({k: c[k] for k in ("speed", "mass")})} for c in FLAT]


def described(**mass):
    return {"stats": [{"key": "speed"}, {"key": "mass", **mass}], "cards": nested("values")}


@pytest.mark.parametrize(
    "data",
    [
        FLAT,
        {"boats": FLAT, "version": 3},
        nested("właściwości"),
        nested("stats", lambda values: [{"name": k, "value": v} for k, v in values.items()]),
        nested("stats", lambda values: {k: {"value": v} for k, v in values.items()}),
        {"ominaisuudet": [{"nimi": "speed"}, {"nimi": "mass"}], "kortit": LISTED},
        {"ominaisuudet": [{"nimi": "speed"}, {"nimi": "mass"}], "kortit": nested("arvot")},
        {"Categories": ["speed", "mass"], "Cards": LISTED},
        [FLAT[0], {}, {" NAME ": " Tern ", "Speed": "15"}],
    ],
)
def test_cards_are_found_flat_or_nested(load, data):
    assert load(json.dumps(data), "deck.json", lower_wins=["mass"]) == BOATS


@pytest.mark.parametrize(
    "data",
    [
        described(higherWins=False),
        described(lower_is_better=True, order=2, max=900),
        described(HIGHERWINS="no"),
        described(mode="lowerWins"),
        {"stats": {"speed": "high", "mass": "low"}, "cards": FLAT},
        {"lowerWins": ["mass"], "cards": FLAT},
        {"x": [{"id": "speed", "highWins": True}, {"id": "mass", "highWins": False}], "y": FLAT},
        nested("s", lambda vs: {k: {"value": v, "lowWins": k == "mass"} for k, v in vs.items()}),
    ],
)
def test_a_field_says_which_way_a_stat_wins(load, data):
    assert load(json.dumps(data), "deck.json") == BOATS


@pytest.mark.parametrize(
    "mass",
    [{"direction": "asc"}, {"compare": -1}, {"inverse": True}, {"higherWins": "perhaps"},
     {"higherWins": True, "better": "low"}],
)  # fmt: skip
def test_a_field_that_is_not_clear_is_an_error_until_lower_wins_settles_it(load, mass):
    with pytest.raises(DeckError, match="'mass': it is not clear which way"):
        load(json.dumps(described(**mass)), "deck.json")
    assert load(json.dumps(described(**mass)), "deck.json", lower_wins="mass") == BOATS


def test_a_field_that_may_be_a_rule_is_not_passed_over_in_silence(warned):
    said = warned(json.dumps(described(pieninVoittaa=True) | {"superTrump": "Gull"}), "a.json")[1]
    assert "'pieninVoittaa' was not read" in said and "'superTrump' was not read" in said


@pytest.mark.parametrize(
    ("fields", "values"),
    [
        ({"stats": {"value": "3", "speed": "5"}}, {"value": 3, "speed": 5}),
        ({"numbers": {"value": "3", "speed": "5"}}, {"value": 3, "speed": 5}),
        ({"stats": {"number": 2, "group": 18}}, {"number": 2, "group": 18}),
        ({"items": ["oar", "sail"], "speed": 1}, {"speed": 1}),
        ({"image": {"url": "a.png"}, "M": 1, "m": 2}, {"M": 1, "m": 2}),
        ({"traits": [{"ID": "4", "Label": "chill", "Value": "6"}]}, {"chill": 6}),
        ({"traits": [{"trait_id": 4, "nome": "chill", "valore": 6}]}, {"chill": 6}),
        ({"traits": [{"id": "0b9e6a52-77aa-4c1e", "trait": "chill", "wert": 6}]}, {"chill": 6}),
        ({"traits": [{"id": "chill", "name": "How cold", "value": 6}]}, {"chill": 6}),
        ({"traits": {"1": {"name": "chill", "value": 6}}}, {"chill": 6}),
    ],
)
def test_a_nested_value_gets_the_name_that_is_meant(fields, values):
    assert load_deck([{"name": "Imp", **fields}])["A1"].values == values


def test_false_is_no_name_of_a_family_and_no_unit():
    families = [{"title": title, "cards": [{"name": "Gull"}]} for title in (False, "Air")]
    with pytest.raises(DeckError, match="some are not"):
        load_deck({"quartets": families})
    assert load_deck([{"name": "Gull", "speed": {"value": 6, "unit": False}}]).stats[0].unit == ""


def test_nested_texts_become_the_name_the_image_and_info(load):
    card = {
        "name": {"en": "Gull", "el": "Γλάρος"},
        "images": [{"id": 0, "file": "gull.png"}, {"id": 1, "file": "side.png"}],
        "maker": {"name": "Yard"},
        "tags": ["old", "wooden"],
        "speed": {"value": 12, "unit": "kn"},
    }
    deck = load(json.dumps({"title": "Boats", "cards": [card]}), "deck.json", lang="el")
    info = {"maker.name": "Yard", "tags": "old, wooden"}
    gull = Card("A1", "Γλάρος", {"speed": 12}, image="gull.png", info=info)
    assert deck == Deck("Boats", [gull], [Stat("speed", unit="kn")])


@pytest.mark.parametrize(
    "data",
    [
        {"Sea": ["Gull", "Tern"], "Air": ["Kite", "Hawk"]},
        {"families": {"Sea": ["Gull", "Tern"], "Air": ["Kite", "Hawk"]}},
        [{"name": "Sea", "cards": ["Gull", "Tern"]}, {"name": "Air", "cards": ["Kite", "Hawk"]}],
        [{"tema": "Sea", "ord": ["Gull", "Tern"]}, {"tema": "Air", "ord": ["Kite", "Hawk"]}],
        {"quartets": [{"title": "Sea", "cards": [{"name": "Gull"}, {"name": "Tern"}]}, AIR]},
    ],
)
def test_families_of_names_make_a_deck_for_quartet(load, data):
    deck = load(json.dumps(data), "deck.json")
    assert [f"{c.code} {c.name}" for c in deck] == ["A1 Gull", "A2 Tern", "B1 Kite", "B2 Hawk"]
    assert deck.family_names == {"A": "Sea", "B": "Air"}


@pytest.mark.parametrize(
    "data",
    [
        7,
        {},
        ["Gull", "Tern"],
        [["name", "speed"], ["Gull", 12]],
        FLAT[0],
        {"Gull": {"speed": 12}, "Tern": {"speed": 15}},
        {"name": ["Gull", "Tern"], "colour": ["red", "blue"]},
        {"boat": ["Gull", "Tern"], "speed": ["12", "15"]},
        {"sail": FLAT, "motor": FLAT},
        {"cards": FLAT, "extra": FLAT},
        {"data": {"deck": {"cards": FLAT}}},
        LISTED,
        [{"name": "Gull", "trips": [{"to": "Syros", "days": 3}]}],
        [{"name": "Sea", "cards": ["Gull", "Tern"]}, {"name": "Air"}],
    ],
)
def test_any_other_shape_is_an_error_that_shows_rows(load, data):
    with pytest.raises(DeckError, match=r"deck\.json.*pass them as rows"):
        load(json.dumps(data), "deck.json")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"name": "Gull",}]', "line 1 column 1[78]"),
        ('[{"name": "Gull", "v": 1, "v": 2}]', "'v' twice"),
        (json.dumps({"stats": ["speed"], "cards": LISTED}), "card 1.*2 values for 1 stat"),
    ],
)
def test_faulty_json_says_where(load, text, message):
    with pytest.raises(DeckError, match=message):
        load(text, "deck.json")


@pytest.mark.heavy
def test_rows_come_from_pandas_numpy_csv_or_a_generator():
    import numpy as np
    import pandas as pd

    text = "name,speed,mass\nGull,12,80.5\nTern,15,\n"
    frame = pd.read_csv(io.StringIO(text))
    for rows in (
        frame.to_dict("records"),
        frame.convert_dtypes().to_dict("records"),
        (dict(row) for _, row in frame.convert_dtypes().iterrows()),
        csv.DictReader(io.StringIO(text)),
        [FLAT[0] | {"speed": np.int8(12), "mass": np.float32(80.5)}, FLAT[1]],
    ):
        assert load_deck(rows, name="deck", lower_wins=["mass"]) == BOATS
    with pytest.raises(DeckError, match="to_dict"):
        load_deck(frame)
