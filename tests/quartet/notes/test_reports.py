"""What people type at a table."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardRulesError, load_deck
from cardrules.deduction import Notes

NAMES = ["Ann", "Ben", "Cléo", "Drew"]
CARS = Notes(load_deck("cars"), 4, 0, "a1 a2 b3 c4, peugeot 504 d2 bmw f1", names=NAMES)
FISH = Notes(load_deck("standard"), 4, 0, "2 hearts two of spades K♥ 10 of clubs, as",
             rules="go-fish", names=NAMES)  # fmt: skip


def test_a_suit_goes_with_the_digit_after_it_and_not_with_a_code_before_it():
    deck = load_deck("standard", lang="de")
    notes = Notes(deck, 4, 0, "2c herz 10 pik 3 kreuz dame 7 karo", rules="go-fish", lang="de")
    assert notes.dealt == ("2C", "3S", "7D", "10H", "12C")


def test_a_hand_is_read_from_one_line():
    assert CARS.dealt == ("A1", "A2", "B3", "C4", "D1", "D2", "E3", "F1")
    assert FISH.dealt == ("2H", "2S", "10C", "13H", "14S")


@pytest.mark.parametrize(
    ("notes", "text", "target", "card", "hit"),
    [
        (CARS, "me ben a3 yes", 1, "A3", True),
        (CARS, "CLEO mustang n", 2, "A3", False),
        (CARS, "drew a3 -", 3, "A3", False),
        (CARS, "Ann asks Ben for A3: no.", 1, "A3", False),
        (CARS, "Ben, do you have the Mustang? Yes!", 1, "A3", True),
        (FISH, "ben 2 go fish", 1, "2", False),
        (FISH, "c kings y", 2, "13", True),
        (FISH, "Ben, got any aces? Go fish!", 1, "14", False),
    ],
)
def test_an_ask_is_read(notes, text, target, card, hit):
    assert notes.read(text) == notes.asked(0, target, card, hit=hit)


def test_among_the_cards_that_were_asked_for_a_suit_is_enough():
    hit = FISH.read("ben kings yes")
    assert hit.read("c s") == hit.read("gave spades, clubs") == hit.gave("13C", "13S")


@pytest.mark.parametrize(
    ("notes", "text", "words"),
    [
        (CARS, "bne a3 no", '"bne" could be: Ben.'),
        (CARS, "me cloe a3 no", 'No player is called "cloe"'),
        (CARS, "ben dodge charjer no", "could be: A4 Dodge Charger 2.2 (1982)."),
        (CARS, "ben mercedes no", "could be: D2"),
        (CARS, "ben zzz no", 'No card is called "zzz".'),
        (CARS, "a3 no", "Say which player."),
        (CARS, "me a3 no", "Say which player."),
        (CARS, "ben no", "Say which card."),
        (CARS, "ben a3", '"yes" or "no"'),
        (FISH, "ben kigns no", "could be: Kings."),
    ],
)
def test_a_slip_is_named_and_never_guessed_at(notes, text, words):
    with pytest.raises(CardRulesError) as caught:
        notes.read(text)
    assert words in str(caught.value)


WORDS = "me ben drew c a3 kings 2 10 of hearts yes no go fish lays gave , ? - {x} ²"
ANY_WORD = st.sampled_from(WORDS.split()) | st.text(max_size=3)


@given(st.lists(st.lists(ANY_WORD, max_size=5), max_size=4))
@pytest.mark.heavy
def test_any_line_is_one_report_or_an_error_of_the_library(lines):
    for notes in (CARS, FISH, FISH.read("ben 2 no"), FISH.read("ben 2 yes")):
        for words in lines:
            with suppress(CardRulesError):
                assert notes.read(" ".join(words)).undo() == notes
