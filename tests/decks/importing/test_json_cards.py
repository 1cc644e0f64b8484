"""Other people's JSON, and rows."""

import csv
import io
import json

import pytest

from cardrules import (
    Card,
    Deck,
    DeckError,
    Stat,
    load_deck,
)

BOATS = Deck(
    "deck",
    [Card("A1", "Gull", {"speed": 12, "mass": 80.5}), Card("A2", "Tern", {"speed": 15})],
    [Stat("speed"), Stat("mass", better="low")],
)
FLAT = [{"name": "Gull", "speed": 12, "mass": 80.5}, {"name": "Tern", "speed": 15, "mass": None}]
LISTED = [{"name": "Gull", "values": [12, 80.5]}, {"name": "Tern", "values": [15, None]}]


def nested(field, wrap=dict):
    return [{"name": c["name"], field: wrap({k: c[k] for k in ("speed", "mass")})} for c in FLAT]


def described(**mass):
    return {"stats": [{"key": "speed"}, {"key": "mass", **mass}], "cards": nested("values")}


@pytest.mark.parametrize(
    "data",
    [
        FLAT,
        {"boats": FLAT, "version": 3},
        nested("stats"),
        nested("właściwości"),
        nested("stats", lambda values: [{"name": k, "value": v} for k, v in values.items()]),
        nested("stats", lambda values: {k: {"value": v} for k, v in values.items()}),
        {"ominaisuudet": [{"nimi": "speed"}, {"nimi": "mass"}], "kortit": LISTED},
        {"ominaisuudet": [{"nimi": "speed"}, {"nimi": "mass"}], "kortit": nested("arvot")},
        {"categories": [{"name": "speed"}, {"name": "mass"}], "boats": LISTED},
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
        described(better="LOW"),
        described(mode="lowerWins"),
        described(compare="min"),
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


def test_a_rule_beside_the_cards_is_not_passed_over_in_silence(warned):
    text = json.dumps({"superTrump": "Gull", "cards": FLAT})
    assert "'superTrump' was not read" in warned(text, "deck.json")[1]


def test_a_flag_that_might_be_a_direction_warns(warned):
    assert (
        "'pieninVoittaa' was not read"
        in warned(json.dumps(described(pieninVoittaa=True)), "deck.json")[1]
    )


@pytest.mark.parametrize("field", ["stats", "numbers"])
def test_a_stat_may_be_called_value(field):
    deck = load_deck([{"name": "Gull", field: {"value": "3", "speed": "5"}}])
    assert deck["A1"].values == {"value": 3, "speed": 5}


def test_a_number_among_the_stats_has_no_role():
    deck = load_deck([{"name": "Helium", "stats": {"number": 2, "group": 18}}])
    assert deck["A1"].values == {"number": 2, "group": 18}


def test_a_list_of_words_on_a_card_is_not_a_family(load):
    cards = [{"name": "Gull", "items": ["oar", "sail"], "speed": 1}]
    assert load(json.dumps(cards), "deck.json")["A1"].info == {"items": "oar, sail"}


def test_nested_texts_become_the_name_the_image_and_info(load):
    card = {
        "name": {"en": "Gull", "el": "Γλάρος"},
        "image": {"url": "gull.png"},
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
        {
            "quartets": [
                {"title": "Sea", "cards": [{"name": "Gull"}, {"name": "Tern"}]},
                {"title": "Air", "cards": [{"name": "Kite"}, {"name": "Hawk"}]},
            ]
        },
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
        [FLAT[0], 3],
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


@pytest.mark.parametrize(
    "entry",
    [
        {"id": 4, "name": "chill", "value": 6},
        {"ID": "4", "Label": "chill", "Value": "6"},
        {"trait_id": 4, "nome": "chill", "valore": 6},
        {"id": "0b9e6a52-77aa-4c1e-9d0f-3a2b1c4d5e6f", "name": "chill", "wert": 6},
        {"id": 4, "trait": "chill", "value": 6},
        {"id": "chill", "name": "How cold", "value": 6},
    ],
)
def test_a_value_with_a_bare_id_is_called_by_its_name(entry):
    assert load_deck([{"name": "Imp", "traits": [entry]}])["A1"].values == {"chill": 6}


def test_a_list_of_pictures_gives_the_first():
    card = {"name": "Imp", "images": [{"id": 0, "file": "a.png"}, {"id": 1, "file": "b.png"}]}
    assert load_deck([card])["A1"].image == "a.png"


def test_values_that_are_kept_by_their_ids_are_called_by_their_names():
    traits = {"1": {"name": "chill", "value": 6}, "2": {"name": "glow", "value": 4}}
    assert load_deck([{"name": "Imp", "traits": traits}])["A1"].values == {"chill": 6, "glow": 4}
