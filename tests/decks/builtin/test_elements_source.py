"""The elements deck holds what the database in the mendeleev package says."""

import importlib.util
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import cardrules
from cardrules.present import languages

pytestmark = pytest.mark.release

KELVINS_AT_ZERO_CELSIUS = 273.15

# The database's spelling, where the deck has IUPAC's.
ROW_NAMES = {"Aluminium": "Aluminum"}

QUERY = """
    SELECT * FROM elements
    JOIN phasetransitions USING (atomic_number)
    JOIN ionizationenergies USING (atomic_number)
    WHERE ion_charge = 0
"""

ELEMENTS = cardrules.load_deck("elements")


@pytest.fixture(scope="module")
def rows():
    # Importing the package would import pandas, so only its place on disk is looked up.
    spec = importlib.util.find_spec("mendeleev")
    assert spec is not None, "mendeleev, of the test dependency group, is not installed"
    path = Path(spec.origin).parent / "elements.db"
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        database.row_factory = sqlite3.Row
        return database.execute(QUERY).fetchall()


def row_of(card, rows):
    name, symbol = card.name.removesuffix(")").split(" (")
    [row] = [row for row in rows if row["symbol"] == symbol]
    assert row["name"] == ROW_NAMES.get(name, name)
    return row


@pytest.mark.parametrize("code", [card.code for card in ELEMENTS])
def test_a_card_has_the_values_of_its_element(code, rows):
    row = row_of(ELEMENTS[code], rows)
    is_gas = row["boiling_point"] < KELVINS_AT_ZERO_CELSIUS
    assert dict(ELEMENTS[code].values) == {
        "number": row["atomic_number"],
        "density": round(row["density"] * 1000, 3 if is_gas else 0),
        "boiling": round(row["boiling_point"] - KELVINS_AT_ZERO_CELSIUS),
        "abundance": row["abundance_crust"],
        "radius": round(row["covalent_radius_cordero"]),
        "ionisation": round(row["ionization_energy"], 2),
    }


@pytest.mark.parametrize(("family", "group"), [("A", 1), ("B", 2), ("G", 17), ("H", 18)])
def test_a_family_named_after_a_group_of_the_table_is_in_it(family, group, rows):
    assert {row_of(ELEMENTS[family + number], rows)["group_id"] for number in "1234"} == {group}


@pytest.mark.parametrize("lang", languages())
def test_a_name_ends_in_the_same_symbol_in_every_language(lang):
    for card in cardrules.load_deck("elements", lang=lang):
        assert card.name.split()[-1] == ELEMENTS[card.code].name.split()[-1]
