import copy
import os
import pickle
import subprocess
import sys

import attrs
import pytest

from cardrules import Card, Deck, DeckError, Stat

GULL, WASP, TERN = Card("A1", "Gull", {"speed": 9}), Card("B1", "Wasp"), Card("A2", "Tern")
SPEED = Stat("speed")
BOATS = Deck("Boats", [GULL, WASP, TERN], [SPEED], family_names={"A": "Sail"}, yellow=1)


def named(*pairs):
    return Deck("Test", [Card(*pair.split(" ", 1)) for pair in pairs])


def test_a_deck_is_a_collection_of_its_family_cards_in_the_order_given():
    assert (len(BOATS), list(BOATS)) == (3, [GULL, WASP, TERN])
    assert list(reversed(BOATS)) == [TERN, WASP, GULL]
    assert BOATS["B1"] == WASP
    assert BOATS.families == {"A": ("A1", "A2"), "B": ("B1",)}
    assert repr(BOATS) == "<Deck 'Boats': 3 cards, 1 stat>"


def test_in_takes_a_code_or_a_card():
    assert "A1" in BOATS and GULL in BOATS
    assert not any(item in BOATS for item in ("a1", "yellow", Card("A1", "Other"), None, []))


@pytest.mark.parametrize("code", ["a1", "Α1", "yellow", 0])
def test_indexing_is_exact(code):
    with pytest.raises(KeyError):
        BOATS[code]


def test_a_stat_is_looked_up_by_its_exact_key():
    assert BOATS.stat("speed") == SPEED
    with pytest.raises(KeyError, match="Speed"):
        BOATS.stat("Speed")


def test_every_card_gets_every_stat_and_every_family_a_name():
    assert dict(BOATS["B1"].values) == {"speed": None}
    assert BOATS.family_names == {"A": "Sail", "B": "B"}


def test_a_cards_values_are_put_in_the_order_of_the_stats():
    card = Card("A1", "Gull", {"length": 12, "price": None, "speed": 9})
    deck = Deck("Boats", [card], [SPEED, Stat("crew"), Stat("length")])
    assert list(deck["A1"].values.items()) == [("speed", 9), ("crew", None), ("length", 12)]


def test_a_deck_has_no_penalty_cards_unless_told_otherwise():
    deck = named("A1 Gull")
    assert (deck.yellow, deck.red) == (0, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cards": []}, "at least one family card"),
        ({"cards": [GULL, Card("A1", "Tern")]}, "'Gull' has the code A1, and 'Tern' repeats it"),
        ({"cards": [GULL, Card("A01", "Tern")]}, "repeats it as A01"),
        ({"cards": ["A1"]}, "deck's cards must be a Card, not 'A1'"),
        ({"cards": {GULL}}, "a set has no order"),
        ({"cards": None}, "deck's cards must be a list"),
        ({"stats": ["speed"]}, "deck's stats must be a Stat"),
        ({"stats": [SPEED, SPEED]}, "two stats have the key 'speed'"),
        (
            {"stats": [Stat("sped")]},
            r"card A1 has a value for 'speed'.*\('sped'\).*Stat\('speed'\)",
        ),
        ({"family_names": {"Z": "Zoo"}}, "family 'Z', but no card is in it"),
        ({"family_names": {"A": 1}}, "name of family A must be text"),
        ({"family_names": ["Sail"]}, "^family_names must be a dict"),
        ({"yellow": -1}, "yellow, a count of cards, must be a whole number from 0 to 10000"),
        ({"red": True}, "red, a count"),
        ({"red": 10**5000}, "an enormous number"),
        ({"name": None}, "name must be text"),
        ({"source": 3}, "source must be text"),
    ],
)
def test_a_faulty_deck_says_what_is_wrong(options, message):
    with pytest.raises(DeckError, match=message):
        Deck(**{"name": "Boats", "cards": [GULL], "stats": [SPEED]} | options)


@pytest.mark.parametrize(
    "change",
    [
        {"name": "Ships"},
        {"cards": [WASP, GULL, TERN]},
        {"stats": [Stat("speed", better="low")]},
        {"family_names": {}},
        {"yellow": 0},
        {"red": 1},
        {"source": "A book"},
    ],
)
def test_decks_that_differ_in_anything_are_unequal(change):
    assert attrs.evolve(BOATS) == BOATS != "Boats"
    assert attrs.evolve(BOATS, **change) != BOATS


def test_decks_that_differ_are_unequal_even_when_their_hashes_meet():
    one, other = (Deck("Cold", [Card("A1", "Ice", {"speed": n})], [SPEED]) for n in (-1, -2))
    assert hash(one) == hash(other)  # as Python's hashes of -1 and -2 do
    assert one != other


def test_decks_that_were_each_found_equal_to_a_twin_still_differ_from_each_other():
    gull, tern = named("A1 Gull"), named("A1 Tern")
    assert (gull, tern) == (named("A1 Gull"), named("A1 Tern"))
    assert gull != tern


def test_a_deck_survives_pickling_whole():
    deck = attrs.evolve(BOATS, red=2, source="A book")
    assert pickle.loads(pickle.dumps(deck)) == deck


def test_a_deck_shows_its_cards_in_a_notebook():
    html = BOATS._repr_html_()
    assert all(part in html for part in ("<svg", "Boats", "Gull", "Wasp", "Tern"))


def test_a_deck_cannot_be_changed():
    cards = [GULL]
    deck = Deck("Boats", cards, [SPEED])
    cards.append(TERN)
    assert len(deck) == 1
    assert copy.deepcopy(deck) is deck
    with pytest.raises(AttributeError):
        deck.yellow = 1
    with pytest.raises(TypeError):
        deck.families["Z"] = ()


def test_an_unpickled_deck_hashes_as_one_made_in_that_process(cars):
    program = (
        "import pickle, sys, cardrules\n"
        "sent = pickle.load(sys.stdin.buffer)\n"
        "print(sent in {cardrules.load_deck('cars')})"
    )
    for seed in "12":
        env = os.environ | {"PYTHONHASHSEED": seed}
        said = subprocess.check_output(
            [sys.executable, "-c", program], input=pickle.dumps(cars), env=env
        )
        assert said.strip() == b"True"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("Γ1", "Γ1"),
        (" γ 1 ", "Γ1"),
        ("g1", "Γ1"),
        ("a1", "Α1"),
        ("b1", "Β1"),
        ("h1", "Η1"),
        ("th1", "Θ1"),
        ("u1", "Θ1"),
        ("ΚΥΜΑ", "Γ1"),
        ("kyma", "Γ1"),
        ("psychi", "Ψ1"),
        ("citroen  ds", "Β1"),
    ],
)
def test_find_forgives_what_people_type(typed, code):
    deck = named("Α1 Γλάρος", "Β1 Citroën DS", "Γ1 Κύμα", "Η1 Αύρα", "Θ1 Δελφίνι", "Ψ1 Ψυχή")
    assert deck.find(typed).code == code


def test_find_tries_the_exact_code_first_and_a_code_before_a_name():
    deck = named("H1 Latin", "Η1 Greek", "G1 H1", "D1 Dove")
    assert [deck.find(text).name for text in ("H1", "Η1", "h1", "η1", "γ1", "δ1")] == [
        *("Latin", "Greek", "Latin", "Greek", "H1", "Dove")
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("gull", r"'gull' could be A1 \('Gull'\) or A2 \('Gull'\)"),
        ("albatros", r"'albatros': did you mean A3 \('Albatross'\)\?"),
        ("albertross", r"did you mean A3 \('Albatross'\)\?"),
        ("ss", "give a code or a name"),
        ("a7", r"did you mean A3 .* or A2 .* or A1 "),
        ("zzz", r"'zzz': give a code or a name, such as A1 \('Gull'\)$"),
        ("", r"give a code or a name"),
        (3, "card to find must be text"),
    ],
)
def test_find_names_the_nearest_matches(typed, message):
    with pytest.raises(DeckError, match=message):
        named("A1 Gull", "A2 Gull", "A3 Albatross").find(typed)


@pytest.mark.parametrize(("gulls", "end"), [(5, ": give"), (6, " or 1 more:"), (8, " or 3 more:")])
def test_find_names_five_matches_and_counts_the_rest(gulls, end):
    deck = named(*(f"A{number} Gull" for number in range(1, gulls + 1)))
    with pytest.raises(DeckError, match=rf"A5 \('Gull'\){end}"):
        deck.find("Gull")


def test_find_offers_five_near_misses_at_most():
    with pytest.raises(DeckError, match=r"did you mean (A\d \('Gull'\)( or )?){5}\?"):
        named(*(f"A{number} Gull" for number in range(1, 9))).find("a9")


def test_find_offers_a_long_name_for_three_of_its_letters():
    with pytest.raises(DeckError, match=r"did you mean A2 \('Wandering Albatross'\)\?"):
        named("A1 Gull", "A2 Wandering Albatross").find("alb")


def ranked(value):
    stat = Stat("pace", ranks=["slow", "steady", "fast"])
    return Deck("knights", [Card("A1", "Odo", {"pace": value})], [stat])


@pytest.mark.parametrize("value", [None, 1, 3])
def test_a_ranked_stat_takes_the_number_of_a_rank_or_no_value(value):
    assert ranked(value)["A1"].values["pace"] == value


@pytest.mark.parametrize("value", [0, 4, 1.5])
def test_a_ranked_stat_takes_no_other_number(value):
    with pytest.raises(DeckError, match=rf"card A1, stat 'pace': {value} .* from 1 to 3"):
        ranked(value)


def test_a_wrong_code_is_answered_with_the_first_cards_code():
    with pytest.raises(KeyError, match="such as 'A1'"):
        BOATS["Gull"]
