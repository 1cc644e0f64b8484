from typing import assert_type

import cardrules

ROWS = [{"make": "Kia", "model": "Rio", "class": "A", "group": 3, "pace": "slow"}]

explanation = cardrules.explain_deck(
    ROWS,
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
print(cardrules.Stat("pace", ranks=["slow", "fast"]))
