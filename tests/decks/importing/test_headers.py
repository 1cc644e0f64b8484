"""A stat's key, unit and arrow."""

import pytest

from cardrules import DeckError, Stat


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
