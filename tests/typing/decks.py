"""What a user's type checker sees of decks: made in code, read from files, and tried out."""

import csv
import io
import warnings
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import assert_type

import cardrules
from cardrules import Card, Deck, Stat, analysis

cards = [Card(f"A{n}", f"Boat {n}", {"speed": n}, info={"Built": "Syros"}) for n in range(1, 5)]
deck = Deck("Boats", cards, [Stat("speed", unit="km/h")], family_names={"A": "Sail"}, red=1)
assert_type(deck.find("a1").values["speed"], float | None)
assert_type(deck.families, Mapping[str, tuple[str, ...]])
assert_type(deck.stat("speed"), Stat)

cars = cardrules.load_deck("cars")
assert_type(analysis.trim_deck(cars, 16, keep=["A1"], progress=lambda done, total: None), Deck)
report = assert_type(cardrules.balance(cars, games=4), analysis.BalanceReport)
assert_type(report.cards, tuple[analysis.CardStrength, ...])
assert_type(report.alike_stats, tuple[analysis.AlikeStats, ...])

warnings.filterwarnings("error", category=cardrules.DeckWarning)
assert_type(cardrules.deck_names(), tuple[str, ...])

deck = cardrules.load_deck([{"name": "Gull", "speed": 12}], name="boats", lower_wins=["speed"])
assert_type(deck, cardrules.Deck)
cardrules.save_deck(deck, Path("boats.csv"))

cardrules.load_deck(Path("boats.csv"), super_trump="Gull", decimal=".", yellow=1)
cardrules.load_deck(io.BytesIO(b"Gull,12"), columns=("name", "speed"), encoding="cp1252")
with open("boats.csv", encoding="utf-8") as text:
    cardrules.load_deck(text)
with open("boats.csv", "rb") as binary:
    cardrules.load_deck(binary)
cardrules.load_deck(csv.DictReader(["name,speed", "Gull,12"]))

records: list[dict[Hashable, object]] = [{"name": "Gull", "speed": 12}]  # as pandas types them
cardrules.load_deck(records)

explanation = cardrules.explain_deck(
    [{"make": "Kia", "model": "Rio", "class": "A", "group": 3, "pace": "slow"}],
    name_column=["make", "model"],
    family_column="class",
    stat_columns=["group"],
    ranks={"pace": ["slow", "fast"]},
)
assert_type(explanation, cardrules.DeckExplanation)
assert_type(explanation.deck.stat("pace").ranks, tuple[str, ...])
assert_type(explanation.warnings, tuple[str, ...])
for decision in explanation.decisions:
    assert_type(decision, cardrules.DeckDecision)
    print(decision.topic, decision.place, decision.choice, decision.reason, decision.option)
print(Stat("pace", ranks=["slow", "fast"]))
