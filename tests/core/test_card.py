import math
import pickle
from decimal import Decimal
from fractions import Fraction

import attrs
import pytest

from cardrules import Card, DeckError, Stat


@pytest.mark.parametrize(
    ("code", "family", "number"),
    [("B3", "B", 3), ("Γ1", "Γ", 1), ("6D", "6", 4), ("AA12", "AA", 12), ("10Δ", "10", 4)],
)
def test_the_family_and_the_number_come_from_the_code(code, family, number):
    card = Card(code, "Gull")
    assert (card.family, card.number) == (family, number)


@pytest.mark.parametrize(
    "code",
    ["A", "12", "A0", "A 1", " A1", "1AB", "A1B", "yellow", "A-1", "A²", "1Ж", "A" + "9" * 5000],
)
def test_what_is_no_code_is_refused_with_examples(code):
    with pytest.raises(DeckError, match=r"is not a card code.*'B3'.*'6D'"):
        Card(code, "Gull")


@pytest.mark.parametrize("letters", ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "αβγδεζηθικλμνξοπρστυφχψω"])
def test_a_letter_after_digits_counts_as_its_place_in_its_alphabet(letters):
    numbers = [Card(f"6{letter}", "Gull").number for letter in letters]
    assert numbers == list(range(1, len(letters) + 1))


def test_a_code_has_at_most_16_characters():
    assert Card("A" * 15 + "1", "Gull").family == "A" * 15
    with pytest.raises(DeckError, match="is not a card code"):
        Card("A" * 16 + "1", "Gull")


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (3, 3),
        (2.0, 2.0),
        (Fraction(1, 4), 0.25),
        (Decimal("1.25"), 1.25),
        (None, None),
    ],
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
        (lambda: Card("A0", "Gull"), "'A0' is not a card code"),
        (lambda: Card("A1", "Gull", {"speed": "fast"}), "'fast' is not a finite number"),
        (lambda: Card("A1", " "), "name is blank"),
        (lambda: Card("A1", "\ud800"), r"valid Unicode, not '\\ud800'"),
        (lambda: Card("A1", "Gull", [1]), "values must be a dict"),
        (lambda: Card("A1", "Gull", {1: 1}), "a key in card A1: values must be text, not 1"),
        (lambda: Card("A1", "Gull", super_trump="no"), "super_trump must be one of True, False"),
        (lambda: Card("A1", "Gull", info={"Built": 1990}), "info 'Built' must be text"),
        (lambda: Card("A1", "Gull", image=3), "path must be text"),
        (lambda: Card("A1", "Gull", info="Syros"), "card A1: info must be a dict, not 'Syros'"),
        (lambda: Stat("speed", 3), "stat 'speed': the name must be text"),
        (lambda: Stat(""), "key is blank"),
        (lambda: Stat("speed", unit=None), "unit must be text"),
        (lambda: Stat("speed", better="up"), "better must be one of 'high', 'low', not 'up'"),
    ],
)
def test_a_faulty_card_or_stat_says_what_is_wrong(build, message):
    with pytest.raises(DeckError, match=message):
        build()


def test_a_stat_is_named_by_its_key_unless_told_otherwise():
    assert attrs.astuple(Stat("top speed")) == ("top speed", "top speed", "", "high", ())
    assert attrs.astuple(Stat("mass", "Weight", "kg", "low")) == ("mass", "Weight", "kg", "low", ())


def test_a_card_is_an_ordinary_one_unless_told_otherwise():
    card = Card("A1", "Gull")
    assert (card.values, card.super_trump, card.image, card.info) == ({}, False, None, {})


def test_a_line_of_info_may_be_blank():
    assert Card("A1", "Gull", info={"Built": ""}).info == {"Built": ""}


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


def test_a_card_survives_pickling_and_evolves():
    card = Card("B2", "Gull", {"speed": 1}, super_trump=True, image="gull.png")
    copy = pickle.loads(pickle.dumps(card))
    assert (copy, copy.family) == (card, "B")
    assert attrs.evolve(card, code="C4").number == 4


def test_a_card_prints_as_the_call_that_makes_it():
    card = Card("B2", "Gull", {"speed": 1}, super_trump=True, info={"Built": "Syros"})
    assert eval(repr(card)) == card


def test_a_card_shows_itself_in_a_notebook():
    html = Card("B2", "Gull", {"speed": 123})._repr_html_()
    assert all(part in html for part in ("<svg", "B2", "Gull", "123"))


def test_a_stat_shows_its_ranks_only_if_it_has_some():
    usual = "Stat(key='pace', name='pace', unit='', better='high'"
    assert repr(Stat("pace")) == f"{usual})"
    assert repr(Stat("pace", ranks=["slow", "fast"])) == f"{usual}, ranks=('slow', 'fast'))"


@pytest.mark.parametrize(
    ("ranks", "problem"),
    [
        (["slow", "slow"], "stat 'pace': a rank is repeated in 'slow', 'slow'"),
        (["slow", " "], "stat 'pace': a rank is blank"),
        ("slow", "stat 'pace': the ranks must be a list"),
    ],
)
def test_ranks_are_different_words(ranks, problem):
    with pytest.raises(DeckError, match=problem):
        Stat("pace", ranks=ranks)
