"""Decks as people keep them, each with the result that it must give."""

import json
import os
import re
import warnings
from pathlib import Path

import pytest

from cardrules import DeckError, DeckWarning, explain_deck, load_deck

FOLDERS = [Path(__file__).parents[1] / "samples"]
# Other people's files cannot be kept in this repository. To test them too, name their folder.
if more := os.environ.get("CARDRULES_MORE_SAMPLES"):
    FOLDERS.append(Path(more))
CASES = [
    pytest.param(folder, case, id=f"{folder.name}/{case['file']}")
    for folder in FOLDERS
    for case in map(json.loads, (folder / "expected.jsonl").read_text("utf-8").splitlines())
]


@pytest.mark.parametrize(("folder", "case"), CASES)
def test_a_sample_gives_its_expected_result(folder, case):
    path, options = folder / case["file"], case.get("options", {})
    if "error" in case:
        with pytest.raises(DeckError, match=case["error"]):
            load_deck(path, **options)
        return
    if "says" in case:
        assert case["says"] in str(explain_deck(path, **options).warnings)
        return
    with warnings.catch_warnings(record=True, action="always", category=DeckWarning) as caught:
        try:
            deck = load_deck(path, **options)
        except DeckError as error:
            if not case.get("may_refuse") or case.get("error_lacks", "\0") in str(error):
                raise
            return
    if "warning" in case:
        assert case["warning"] in str(caught[0].message)
        causes = {re.sub(r"'.*?'|[\d.]+", "", str(each.message)) for each in caught}
        assert len(causes) == 1
    else:
        assert not caught
    named = {card.name: card for card in deck}
    assert len(deck) == case["cards"]
    assert [stat.key for stat in deck.stats] == case["stats"]
    assert [stat.key for stat in deck.stats if stat.better == "low"] == case.get("low", [])
    assert [card.name for card in deck if card.super_trump] == case.get("super_trumps", [])
    assert (deck.yellow, deck.red) == (case.get("yellow", 0), case.get("red", 0))
    for name, key, value in case.get("probes", []):
        assert named[name].values[key] == value
    for name, code in case.get("codes", {}).items():
        assert named[name].code == code
