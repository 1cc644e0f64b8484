"""What a header says, and the numbers in the cells."""

import pytest

from cardrules import DeckError, Stat
from tests.decks.importing.tables import table


@pytest.mark.parametrize(
    ("header", "stat"),
    [
        ("Weight (kg) ↓", Stat("Weight", unit="kg", better="low")),
        ("▼ Weight [kg]", Stat("Weight", unit="kg", better="low")),
        ("Weight（kg）⬇️", Stat("Weight", unit="kg", better="low")),
        ("Weight (↓)", Stat("Weight", better="low")),
        ("Weight (kg, lower wins)", Stat("Weight", unit="kg", better="low")),
        ("Weight (LOWEST WINS) (kg)", Stat("Weight", unit="kg", better="low")),
        ("Weight (kg) - lower is better", Stat("Weight", unit="kg", better="low")),
        ("weight_lower_wins", Stat("weight", better="low")),
        ("Weight lower wins", Stat("Weight", better="low")),
        ("Gewicht (weniger ist besser)", Stat("Gewicht", better="low")),
        ("Βάρος (κερδίζει το μικρότερο)", Stat("Βάρος", better="low")),
        ("Peso (vince il più basso)", Stat("Peso", better="low")),
        ("Peso (gana el más bajo)", Stat("Peso", better="low")),
        ("Peso (o mais baixo vence)", Stat("Peso", better="low")),
        ("Peso (gana más)", Stat("Peso")),
        ("Waga (niższa wygrywa)", Stat("Waga", better="low")),
        ("Fiyat (düşük kazanır)", Stat("Fiyat", better="low")),
        ("Range (max-min)", Stat("Range", unit="max-min")),
        ("Speed (higher wins)", Stat("Speed")),
        ("Time (min)", Stat("Time", unit="min")),
        ("Lowest price", Stat("Lowest price")),
        ("0-100 km/h (s)", Stat("0-100 km/h", unit="s")),
        ("Weight (dry) (kg)", Stat("Weight (dry)", unit="kg")),
    ],
)
def test_a_header_gives_the_key_the_unit_and_the_direction(load, header, stat):
    assert load(f"Name\t{header}\nGull\t3\nTern\t9").stats == (stat,)


@pytest.mark.parametrize(
    "header",
    [
        "W ↑↓",
        "W ↔",
        "W (closest wins)",
        "W (asc)",
        "W (less is more)",
        "W (low to high)",
        "W (1 is best)",
        "W (oldest)",
        "W (lower loses)",
        "W ↑ (lower wins)",
    ],
)
def test_a_direction_that_is_not_clear_is_an_error(load, header):
    with pytest.raises(DeckError, match="which way this stat wins"):
        load(f"Name,{header}\nGull,3\nTern,9")


@pytest.mark.parametrize("remark", ["basse", "máximo", "klein", "plus", "valor mínimo"])
def test_an_adjective_alone_after_a_key_is_no_direction(load, remark):
    assert load(table(f"Tide ({remark})", "4/9")).stats[0] == Stat("Tide", unit=remark)


@pytest.mark.parametrize("remark", ["min value", "the minimum"])
def test_a_phrase_with_min_still_means_that_the_lowest_wins(load, remark):
    assert load(table(f"Tide ({remark})", "4/9")).stats[0] == Stat("Tide", better="low")


@pytest.mark.parametrize(
    "header",
    [
        "? Sleep (h)",
        "Sleep? (h)",
        "Sleep (h)?",
        "Sleep (h) ??",
        "Sleep (h) (?)",
        "Sleep (h) \ufffd",
    ],
)
def test_a_lost_arrow_stays_out_of_the_key_and_gets_a_warning(warned, header):
    deck, said = warned(table(header, "18/3"))
    assert deck.stats[0] == Stat("Sleep", unit="h") and "arrow" in said


def test_a_question_and_an_arrow_in_the_wrong_encoding_are_read(load):
    assert load(table("Flies?", "1/0")).stats[0] == Stat("Flies?")
    assert load(table("Sleep â†“", "18/3")).stats[0] == Stat("Sleep", better="low")


def test_a_word_for_a_question_inside_a_header_hides_no_lost_arrow(warned):
    assert warned(table("Weight when born ?", "4/9"))[0].stats[0] == Stat("Weight when born")
