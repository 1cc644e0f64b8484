"""What a header says."""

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
        ("Miles_per_Gallon", Stat("Miles_per_Gallon", "Miles per Gallon")),
        ("TopSpeed (km/h)", Stat("TopSpeed", "Top Speed", "km/h")),
        ("pH", Stat("pH")),
        ("Height (m)[1]", Stat("Height", unit="m")),
        ("Height[a] (m)", Stat("Height", unit="m")),
        ("Area (km²)*", Stat("Area", unit="km²")),
        ("Area km²", Stat("Area km²")),
        ("Höhe[m]", Stat("Höhe", unit="m")),
        ("Dauer [d]", Stat("Dauer", unit="d")),
        ("Gewicht (weniger ist besser)", Stat("Gewicht", better="low")),
        ("Βάρος (κερδίζει το μικρότερο)", Stat("Βάρος", better="low")),
        ("Peso (vince il più basso)", Stat("Peso", better="low")),
        ("Peso (gana el más bajo)", Stat("Peso", better="low")),
        ("Peso (gana más)", Stat("Peso")),
        ("Waga (niższa wygrywa)", Stat("Waga", better="low")),
        ("Range (max-min)", Stat("Range", unit="max-min")),
        ("Speed (higher wins)", Stat("Speed")),
        ("Time (min)", Stat("Time", unit="min")),
        ("Tide (basse)", Stat("Tide", unit="basse")),
        ("Tide (valor mínimo)", Stat("Tide", unit="valor mínimo")),
        ("Tide (min value)", Stat("Tide", better="low")),
        ("Flies?", Stat("Flies?")),
        ("Sleep â†“", Stat("Sleep", better="low")),
        ("Lowest price", Stat("Lowest price")),
        ("0-100 km/h (s)", Stat("0-100 km/h", unit="s")),
        ("Weight (dry) (kg)", Stat("Weight (dry)", unit="kg")),
    ],
)
def test_a_header_gives_the_key_the_unit_and_the_direction(load, header, stat):
    assert load(f"Name\t{header}\nGull\t1\nTern\t0").stats == (stat,)


@pytest.mark.parametrize(
    "ending",
    ["↑↓", "↔", "(closest wins)", "(asc)", "(low to high)", "(1 is best)", "↑ (lower wins)"],
)
def test_a_direction_that_is_not_clear_is_an_error(load, ending):
    with pytest.raises(DeckError, match="which way this stat wins"):
        load(f"Name,W {ending}\nGull,3\nTern,9")


@pytest.mark.parametrize(
    "header", ["? {} (h)", "{}? (h)", "{} (h) ??", "{} (?) (h)", "{} (h) \ufffd"]
)
def test_a_lost_arrow_stays_out_of_the_key_and_gets_a_warning(warned, header):
    deck, said = warned(f"Name,{header.format('Sleep when young')}\nGull,18\nTern,3")
    assert deck.stats == (Stat("Sleep when young", unit="h"),) and "arrow" in said
