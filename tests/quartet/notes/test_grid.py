import pytest

from cardrules import load_deck
from cardrules.core.text import columns
from cardrules.deduction import Notes
from tests.quartet.notes.tables import notes_of, told


def rows(notes):
    return [" ".join(line.split()) for line in str(notes).split("\n")]


def test_the_grid_has_certainties_and_chances_and_one_row_for_a_family_of_equals():
    notes = told(notes_of("A1 A2", size=3, hand_size=2), "ben a3 yes", "lays", "b1")
    assert rows(notes)[:5] == [
        "Ann Ben Cleo Stock",
        "Cards 1 1 2 2",
        "Quartets 1 0 0",
        "B1 B1 ● · · ·",
        "B2 B2 · 20% 40% 40%",
    ]
    assert rows(notes)[-4:] == [
        "C, each · 20% 40% 40%",
        "",
        "● has it · does not have it",
        "It is Ann's turn.",
    ]


@pytest.mark.parametrize("players", [2, 4, 8, 16])
def test_the_grid_fits_80_columns_and_has_every_seat(players):
    deck = load_deck("cars", lang="el")
    names = [f"{seat:x}桜 Maximiliane\x1b[2J" for seat in range(players)]
    hand = [card.code for card in deck.cards[::players]]
    text = str(Notes(deck, players, 0, hand, names=names, rules="hand_size=all", lang="el"))
    assert max(map(columns, text.split("\n"))) < 80
    assert [name for name in names if name[:2] not in text] == []
    assert "\x1b" not in text
