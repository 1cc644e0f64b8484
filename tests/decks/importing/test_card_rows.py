"""Super trumps and penalty cards."""

import pytest


def names(deck):
    return " ".join(card.name for card in deck)


def keys(deck):
    return [stat.key for stat in deck.stats]


@pytest.mark.parametrize("yes", ["1", "x", "X", "yes", "TRUE", "ΝΑΙ", "Oui", "✓", "Super trump"])
@pytest.mark.parametrize("no", ["", "0", "no", "-"])
def test_a_yes_marks_the_super_trump(load, yes, no):
    deck = load(f"Name,Is super trump?,Speed\nGull,{no},3\nTern,{yes},4")
    assert [card.super_trump for card in deck] == [False, True] and keys(deck) == ["Speed"]


def test_rows_for_penalty_cards_are_counted(load):
    deck = load("No,Name,Speed\n1,Red,3\n2,GELBE KARTE,\n3,yellow,-\n4,Red card,")
    assert (names(deck), deck.yellow, deck.red) == ("Red", 2, 1)
