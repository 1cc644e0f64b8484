from typing import assert_type

import cardrules
from cardrules.analysis import trim_deck

cars = cardrules.load_deck("cars")
pack = trim_deck(cars, 16, family_size=4, seed=1, keep=["A1"], progress=lambda done, total: None)
assert_type(pack, cardrules.Deck)
