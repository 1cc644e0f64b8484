import pytest

from cardrules import Card, Deck, DeckError, Stat, load_deck

BOATS = """format = 1
name = { el = "Βάρκες", en = "Boats" }
source = "Invented values."
yellow = 1

[stats]
speed = { name = { en = "Speed", el = "Ταχύτητα" }, unit = "km/h" }
weight = { better = "low" }

[families]
A = { en = "Sail" }

[cards]
A1 = { name = "Gull", values = { speed = 12, weight = 80.5 }, info = { Built = "Syros" } }
A2 = { name = "Tern", values = { speed = 15 }, super_trump = true, image = "tern.png" }
"""


def load(tmp_path, text, **options):
    path = tmp_path / "boats.toml"
    path.write_text(text, encoding="utf-8")
    return load_deck(path, **options)


def test_a_toml_file_gives_the_deck_that_it_describes(tmp_path):
    assert load(tmp_path, BOATS) == Deck(
        "Boats",
        [
            Card("A1", "Gull", {"speed": 12, "weight": 80.5}, info={"Built": "Syros"}),
            Card("A2", "Tern", {"speed": 15}, super_trump=True, image="tern.png"),
        ],
        [Stat("speed", "Speed", "km/h"), Stat("weight", better="low")],
        family_names={"A": "Sail"},
        yellow=1,
        source="Invented values.",
    )


def test_a_text_that_lacks_the_language_falls_back_to_english(tmp_path):
    deck = load(tmp_path, BOATS, lang="el")
    assert (deck.name, deck.family_names["A"]) == ("Βάρκες", "Sail")


def test_a_language_that_the_file_lacks_is_an_error(tmp_path):
    with pytest.raises(DeckError, match="no names in 'fr'"):
        load(tmp_path, BOATS, lang="fr")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 3", "format is 3"),
        ("yellow =", "yelow =", "no field 'yelow'"),
        ("speed = 15", "sped = 15", "card A2 has a value for 'sped'"),
        ("speed = 15", "speed = nan", "not a finite number"),
        ("speed = 15", "speed = true", "not a finite number"),
        ('"low"', '"less"', "better must be one of"),
        ("A2 =", "A1 =", "line 15"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(DeckError, match=rf"boats\.toml.*{message}"):
        load(tmp_path, BOATS.replace(old, new))


def test_a_missing_file_names_the_built_in_decks():
    with pytest.raises(DeckError, match=r"carz.*'cars'"):
        load_deck("carz")
