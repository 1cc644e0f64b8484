"""The cars deck holds what the Auto MPG data in the vega-datasets package says."""

import importlib.util
import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.release

KW_PER_HORSEPOWER = 0.745699872
CM3_PER_CUBIC_INCH = 2.54**3
KG_PER_POUND = 0.45359237
KM_PER_MILE = 1.609344
LITRES_PER_US_GALLON = 3.785411784

# A card's name, and the name as the data spells it. With the model year, that picks one row.
ROW_NAMES = {
    "Chrysler Cordoba (1977)": "chrysler cordoba",
    "Buick Regal Sport Coupe (1978)": "buick regal sport coupe (turbo)",
    "Ford Mustang II (1975)": "ford mustang ii",
    "Dodge Charger 2.2 (1982)": "dodge charger 2.2",
    "Mercury Monarch (1975)": "mercury monarch",
    "Ford Granada Ghia (1976)": "ford granada ghia",
    "Chevrolet Caprice Classic (1979)": "chevrolet caprice classic",
    "Buick Century Limited (1982)": "buick century limited",
    "AMC Gremlin (1970)": "amc gremlin",
    "Chevrolet Chevette (1977)": "chevrolet chevette",
    "Dodge Omni (1978)": "dodge omni",
    "Chevrolet Cavalier (1982)": "chevrolet cavalier 2-door",
    "Peugeot 504 Diesel (1979)": "peugeot 504",
    "Mercedes-Benz 300 D (1979)": "mercedes benz 300d",
    "Mercedes-Benz 240 D (1980)": "mercedes-benz 240d",
    "Volkswagen Dasher Diesel (1980)": "vw dasher (diesel)",
    "Volkswagen 1131 Deluxe (1970)": "volkswagen 1131 deluxe sedan",
    "Audi 100 LS (1973)": "audi 100ls",
    "BMW 320i (1977)": "bmw 320i",
    "Volkswagen Scirocco (1978)": "volkswagen scirocco",
    "Renault 12 TL (1976)": "renault 12tl",
    "Renault 5 GTL (1977)": "renault 5 gtl",
    "Peugeot 604 SL (1978)": "peugeot 604sl",
    "Fiat Strada Custom (1979)": "fiat strada custom",
    "Honda Civic CVCC (1975)": "honda civic cvcc",
    "Datsun F-10 (1977)": "datsun f-10 hatchback",
    "Toyota Corolla Tercel (1980)": "toyota corolla tercel",
    "Mazda GLC (1980)": "mazda glc",
    "Mazda RX-2 (1972)": "mazda rx2 coupe",
    "Toyota Celica GT (1978)": "toyota celica gt liftback",
    "Datsun 200SX (1978)": "datsun 200-sx",
    "Mazda RX-7 GS (1980)": "mazda rx-7 gs",
}


def test_each_card_has_the_values_of_its_row_in_metric_units(cars):
    # Importing the package would import pandas, so only its place on disk is looked up.
    spec = importlib.util.find_spec("vega_datasets")
    assert spec is not None, "vega-datasets, of the test dependency group, is not installed"
    rows = json.loads((Path(spec.origin).parent / "_data" / "cars.json").read_bytes())
    for card in cars:
        named = [row for row in rows if row["Name"] == ROW_NAMES[card.name]]
        [row] = [row for row in named if card.name.endswith(f"({row['Year'][:4]})")]
        assert dict(card.values) == {
            "power": round(row["Horsepower"] * KW_PER_HORSEPOWER),
            "engine": round(row["Displacement"] * CM3_PER_CUBIC_INCH, -1),
            "acceleration": row["Acceleration"],
            "fuel": round(100 * LITRES_PER_US_GALLON / (row["Miles_per_Gallon"] * KM_PER_MILE), 1),
            "weight": round(row["Weight_in_lbs"] * KG_PER_POUND),
        }
