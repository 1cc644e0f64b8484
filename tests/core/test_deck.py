"""Cards, stats, and the deck that holds them."""

import copy
import math
import os
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import attrs
import pytest

from cardrules import Card, Deck, DeckError, Stat, deal, load_deck, present
from cardrules.quartet import Ask

GULL, WASP, TERN = Card("A1", "Gull", {"speed": 9}), Card("B1", "Wasp"), Card("A2", "Tern")
SPEED = Stat("speed")
BOATS = Deck("Boats", [GULL, WASP, TERN], [SPEED], family_names={"A": "Sail"}, yellow=1)

# --- Cards and stats


@pytest.mark.parametrize(
    ("code", "family", "number"),
    [("B3", "B", 3), ("Γ1", "Γ", 1), ("6D", "6", 4), ("AA12", "AA", 12), ("10Δ", "10", 4)],
)
def test_the_family_and_the_number_come_from_the_code(code, family, number):
    card = Card(code, "Gull")
    assert (card.family, card.number) == (family, number)


@pytest.mark.parametrize(
    "code", ["A", "12", "A0", "A 1", "1AB", "A1B", "yellow", "A²", "1Ж", "A" * 16 + "1"]
)
def test_what_is_no_code_is_refused_with_examples(code):
    with pytest.raises(DeckError, match=rf"'{code}' is not a card code.*'B3'.*'6D'"):
        Card(code, "Gull")


@pytest.mark.parametrize("letters", ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "αβγδεζηθικλμνξοπρστυφχψω"])
def test_a_letter_after_digits_counts_as_its_place_in_its_alphabet(letters):
    numbers = [Card(f"6{letter}", "Gull").number for letter in letters]
    assert numbers == list(range(1, len(letters) + 1))


@pytest.mark.parametrize(
    ("given", "kept"), [(3, 3), (2.0, 2.0), (Fraction(1, 4), 0.25), (Decimal("1.25"), 1.25)]
)
def test_any_real_number_is_kept_as_a_plain_one(given, kept):
    value = Card("A1", "Gull", {"top speed": given}).values["top speed"]
    assert (value, type(value)) == (kept, type(kept))


@pytest.mark.parametrize(
    "value", [math.nan, math.inf, True, "12", 1j, [1], 10**400, Decimal("sNaN")]
)
def test_a_value_that_is_no_finite_number_is_refused(value):
    with pytest.raises(DeckError, match=r"card A1, stat 'speed': .* is not a finite number"):
        Card("A1", "Gull", {"speed": value})


@pytest.mark.heavy
def test_numpys_numbers_are_kept_as_plain_ones_and_its_true_is_refused():
    import numpy as np

    for given, kept in (np.int8(7), 7), (np.float32(0.5), 0.5), (np.float64(1.5), 1.5):
        test_any_real_number_is_kept_as_a_plain_one(given, kept)
    test_a_value_that_is_no_finite_number_is_refused(np.True_)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Card(1, "Gull"), "code must be text"),
        (lambda: Card("A1", " "), "name is blank"),
        (lambda: Card("A1", "\ud800"), r"valid Unicode, not '\\ud800'"),
        (lambda: Card("A1", "Gull", {"speed": "fast"}), "'fast' is not a finite number"),
        (lambda: Card("A1", "Gull", info="Syros"), "card A1: info must be a dict, not 'Syros'"),
        (lambda: Card("A1", "Gull", {1: 1}), "a key in card A1: values must be text, not 1"),
        (lambda: Card("A1", "Gull", super_trump="no"), "super_trump must be one of True, False"),
        (lambda: Card("A1", "Gull", info={"Built": 1990}), "info 'Built' must be text"),
        (lambda: Card("A1", "Gull", image=3), "path must be text"),
        (lambda: Stat("speed", 3), "stat 'speed': the name must be text"),
        (lambda: Stat(""), "key is blank"),
        (lambda: Stat("speed", unit=None), "unit must be text"),
        (lambda: Stat("speed", better="up"), "better must be one of 'high', 'low', not 'up'"),
        (lambda: Stat("pace", ranks=["slow", "slow"]), "stat 'pace': a rank is repeated"),
        (lambda: Stat("pace", ranks=["slow", " "]), "a rank is blank"),
        (lambda: Stat("pace", ranks="slow"), "the ranks must be a list"),
    ],
)
def test_a_faulty_card_or_stat_says_what_is_wrong(build, message):
    with pytest.raises(DeckError, match=message):
        build()


def test_a_card_and_a_stat_are_plain_ones_unless_told_otherwise():
    assert attrs.astuple(Stat("top speed")) == ("top speed", "top speed", "", "high", ())
    card = Card("A" * 15 + "1", "The longest code")
    assert (card.values, card.super_trump, card.image, card.info) == ({}, False, None, {})
    assert Deck("Plain", [card]).yellow == Deck("Plain", [card]).red == 0


def test_a_key_left_out_is_the_same_as_none():
    with_none, without = Card("A1", "Gull", {"speed": None}), Card("A1", "Gull")
    assert with_none == without
    assert hash(with_none) == hash(without)
    assert without != Card("A1", "Gull", {"speed": 0})


def test_a_card_cannot_be_changed_through_what_was_passed_in_or_what_it_gives():
    values, info = {"speed": 1}, {"Built": "Syros"}
    card = Card("A1", "Gull", values, info=info)
    values["speed"], info["Built"] = 2, "Chios"
    assert (card.values, card.info) == ({"speed": 1}, {"Built": "Syros"})
    with pytest.raises(TypeError):
        card.values["speed"] = 2
    with pytest.raises(AttributeError):
        card.name = "Tern"
    with pytest.raises(AttributeError):
        card.values._items = {}
    with pytest.raises(AttributeError, match="cannot be changed"):
        del card.info._items


def test_a_card_or_a_stat_prints_as_the_call_that_makes_it_and_survives_pickling():
    card = Card("B2", "Gull", {"speed": 1}, super_trump=True, image="b.png", info={"Built": ""})
    for value in card, Stat("mass", "Weight", "kg", "low"), Stat("pace", ranks=["slow", "fast"]):
        assert eval(repr(value)) == value == pickle.loads(pickle.dumps(value))
    assert "ranks" not in repr(SPEED) and attrs.evolve(card, code="C4").number == 4


# --- A deck


def test_a_deck_is_a_collection_of_its_family_cards_in_the_order_given():
    assert (len(BOATS), list(BOATS)) == (3, [GULL, WASP, TERN])
    assert list(reversed(BOATS)) == [TERN, WASP, GULL]
    assert (BOATS["B1"], BOATS.stat("speed"), BOATS.red) == (WASP, SPEED, 0)
    assert BOATS.families == {"A": ("A1", "A2"), "B": ("B1",)}
    assert BOATS.family_names == {"A": "Sail", "B": "B"}
    assert repr(BOATS) == "<Deck 'Boats': 3 cards, 1 stat>"


def test_in_takes_a_code_or_a_card():
    assert "A1" in BOATS and GULL in BOATS
    assert not any(item in BOATS for item in ("a1", "yellow", Card("A1", "Other"), None, []))


def test_a_cards_values_are_put_in_the_order_of_the_stats():
    card = Card("A1", "Gull", {"length": 12, "price": None, "speed": 9})
    deck = Deck("Boats", [card], [SPEED, Stat("crew"), Stat("length")])
    assert list(deck["A1"].values.items()) == [("speed", 9), ("crew", None), ("length", 12)]


@pytest.mark.parametrize(
    ("look_up", "key", "advice"),
    [
        (lambda deck, key: deck[key], "BMW 320i (1977)", "'A1': deck.find(text) takes a name"),
        (lambda deck, key: deck[key], 0, "deck.cards[0] is the first card"),
        (lambda deck, key: deck.stat(key), "Power", "'power', 'engine'"),
        (lambda deck, key: deck["A1"].values[key], "Power", "'power', 'engine'"),
        (lambda deck, key: deck["A1"].info[key], "country", "there are none"),
        (lambda deck, key: deck.families[key], "A1", "'A', 'B'"),
    ],
)
def test_a_wrong_key_is_a_key_error_that_says_what_is_right(cars, look_up, key, advice):
    with pytest.raises(KeyError) as caught:
        look_up(cars, key)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert error.args == (key,)
        assert str(error).startswith(repr(key)) and advice in str(error)


def test_a_key_that_may_be_missing_can_still_be_asked_for(cars):
    values = cars["A1"].values
    assert "power" in values and "Power" not in values
    assert (values.get("power"), values.get("Power"), values.get("Power", 0)) == (142, None, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cards": []}, "at least one family card"),
        ({"cards": [GULL, Card("A01", "Tern")]}, "'Gull' has the code A1, and 'Tern' repeats it"),
        ({"cards": ["A1"]}, "deck's cards must be a Card, not 'A1'"),
        ({"cards": {GULL}}, "deck's cards.*a set has no order"),
        ({"stats": ["speed"]}, "deck's stats must be a Stat"),
        ({"stats": [SPEED, SPEED]}, "two stats have the key 'speed'"),
        ({"stats": [Stat("sped")]}, r"card A1 has a value for 'speed'.*\('sped'\).*Stat\('speed'"),
        ({"family_names": ["Sail"]}, "^family_names must be a dict"),
        ({"family_names": {"Z": "Zoo"}}, "family 'Z', but no card is in it"),
        ({"family_names": {"A": 1}}, "name of family A must be text"),
        ({"yellow": -1}, "yellow, a count of cards, must be a whole number from 0 to 10000"),
        ({"red": 10**5000}, "red, a count.*an enormous number"),
        ({"name": None}, "name must be text"),
        ({"source": 3}, "source must be text"),
    ],
)
def test_a_faulty_deck_says_what_is_wrong(options, message):
    with pytest.raises(DeckError, match=message):
        Deck(**{"name": "Boats", "cards": [GULL], "stats": [SPEED]} | options)


def test_a_ranked_stat_takes_only_the_number_of_a_rank_or_no_value():
    def ranked(value):
        pace = Stat("pace", ranks=["slow", "steady", "fast"])
        return Deck("Knights", [Card("A1", "Odo", {"pace": value})], [pace])

    assert [ranked(value)["A1"].values["pace"] for value in (None, 1, 3)] == [None, 1, 3]
    for value in 0, 4, 1.5:
        with pytest.raises(DeckError, match=rf"card A1, stat 'pace': {value} .* from 1 to 3"):
            ranked(value)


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


def test_a_card_and_a_deck_show_themselves_in_a_notebook():
    assert all(part in GULL._repr_html_() for part in ("<svg", "A1", "Gull"))
    assert all(part in BOATS._repr_html_() for part in ("<svg", "Boats", "Gull", "Wasp", "Tern"))


def test_only_all_52_codes_make_the_standard_pack_whose_cards_are_named_without_a_code():
    deck = load_deck("standard")
    first, *rest = deck
    for cards, standard in ([*rest, first], True), (rest, False), ([*rest, GULL], False):
        own = Deck("Mine", [Card(card.code, card.name) for card in cards])
        assert ("3C" not in present.describe(Ask(1, "3C"), own)) == standard


# --- Equal decks


@pytest.mark.parametrize("game", ["quartet", "trumps"])
def test_equal_decks_hash_alike_and_give_equal_states(cars, game):
    cards = [attrs.evolve(card, values=dict(reversed([*card.values.items()]))) for card in cars]
    twin = attrs.evolve(cars, cards=cards)
    assert twin is not cars and twin == cars != "cars" and hash(twin) == hash(cars)
    assert len({deal(game, deck, seed=1) for deck in (cars, twin)}) == 1
    assert deal(game, attrs.evolve(cars, name="Vans"), seed=1) != deal(game, cars, seed=1)


def test_decks_that_differ_in_any_one_field_are_unequal_and_each_survives_pickling():
    of_a_card = [{"code": "A3"}, {"name": "Auk"}, {"super_trump": True}, {"image": "gull.png"}]
    of_a_card += [{"values": {"speed": n}} for n in (-1, -2, None)]  # -1 and -2 hash alike
    of_a_card += [{"info": info} for info in ({"a": "b"}, {"a": "c"}, {"c": "b"})]
    of_a_stat = [{"name": "Pace"}, {"unit": "kn"}, {"better": "low"}, {"ranks": [*"abcdefghi"]}]
    changes = [{}, {"name": "Ships"}, {"source": "A book"}, {"yellow": 0}, {"red": 1}]
    changes += [{"family_names": {}}, {"cards": [TERN, WASP, GULL]}]
    changes += [{"cards": [attrs.evolve(GULL, **change), WASP, TERN]} for change in of_a_card]
    changes += [{"stats": [attrs.evolve(SPEED, **change)]} for change in of_a_stat]
    changes += [{"stats": [SPEED, Stat(key, "Crew")]} for key in ("crew", "hands")]
    decks = [attrs.evolve(BOATS, **change) for change in changes]
    assert [decks.count(deck) for deck in decks] == [1] * len(decks)
    assert pickle.loads(pickle.dumps(decks)) == decks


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


# --- Finding a card


def named(*pairs):
    return Deck("Test", [Card(*pair.split(" ", 1)) for pair in pairs])


def test_find_forgives_what_people_type():
    deck = named("Α1 Γλάρος", "Β1 Citroën DS", "Γ1 Κύμα", "Θ1 Δελφίνι", "Ψ1 Ψυχή", "K1 Cœur")
    meant = {"Γ1": ["Γ1", " γ 1 ", "g1", "ΚΥΜΑ", "kyma"], "Θ1": ["th1", "u1"], "Ψ1": ["psychi"]}
    meant |= {"Α1": ["a1"], "Β1": ["b1", "citroen  ds"], "K1": ["COEUR"]}
    for code, texts in meant.items():
        assert [deck.find(text).code for text in texts] == [code] * len(texts)


def test_find_tries_the_exact_code_first_and_a_code_before_a_name():
    deck = named("H1 Latin", "Η1 Greek", "G1 H1", "D1 Dove")
    found = [deck.find(text).name for text in ("H1", "Η1", "h1", "η1", "γ1", "δ1")]
    assert found == ["Latin", "Greek", "Latin", "Greek", "H1", "Dove"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("gull", r"'gull' could be A1 \('Gull'\) or .* A5 \('Gull'\) or 1 more"),
        ("gre", r"'gre': did you mean B1 \('Great Wandering Albatross'\)\?"),
        ("w", "did you mean B1"),
        ("alb", r"did you mean B1 [^(]*\([^(]*$"),
        ("g w", "give a code or a name"),
        ("wa al", r"did you mean B1 [^(]*\([^(]*$"),
        ("wondering albertross", "did you mean B1"),
        ("a7", r"did you mean (A\d \('Gull'\)( or )?){5}\?"),
        ("zzz", r"'zzz': give a code or a name, such as A1 \('Gull'\)$"),
        ("", "give a code or a name"),
        (3, "card to find must be text"),
    ],
)
def test_find_names_the_nearest_matches(typed, message):
    with pytest.raises(DeckError, match=message):
        named(*(f"A{n} Gull" for n in range(1, 7)), "B1 Great Wandering Albatross").find(typed)


def test_a_value_of_2_equals_one_of_2_point_0_and_no_huge_value_is_rounded():
    def deck(value):
        return Deck("One", [Card("A1", "Gull", {"speed": value})], [Stat("speed")])

    assert deck(2) == deck(2.0) != deck(2.5) and hash(deck(0)) == hash(deck(-0.0))
    assert deck(2**53) == deck(2.0**53) != deck(2**53 + 1)
