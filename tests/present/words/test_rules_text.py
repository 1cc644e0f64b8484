import pickle

import pytest

import cardrules
from cardrules import Card, CardRulesError, Deck, SetupError, game_kind, present, quartet, trumps

GAMES = ["trumps", "quartet"]


def test_the_rules_that_differ_are_told_a_sentence_to_a_line():
    assert present.rules_text(trumps.Rules(max_rounds=1, last_stand=False)).split("\n") == [
        "The game ends after 1 round, and whoever has the most cards wins.",
        "A penalty card cannot save you when your stack is gone.",
    ]
    assert present.rules_text(quartet.Rules()) == present.rules_text(None)
    assert "standard" in present.rules_text(None)


@pytest.mark.parametrize("lang", ["en", "el"])
@pytest.mark.parametrize("game", GAMES)
def test_every_value_has_its_own_sentence_and_label(game, lang):
    kind, sentences = game_kind(game), []
    for rule in kind.house_rules:
        named = [value for value in rule.choices if isinstance(value, str)]
        for ending in ["", *(f"_{value}" for value in named + ["none"] * rule.optional)]:
            assert present.phrase(f"{game}_labels.{rule.key}{ending}", lang=lang)
        for value in set(rule.choices or [2, 3]) - {rule.default}:
            sentences.append(present.rules_text(kind.rules(**{rule.key: value}), lang=lang))
            assert rule.key not in sentences[-1] or lang == "en"
            assert "house rule" not in sentences[-1]
    assert len(set(sentences)) == len(sentences)
    assert all(present.phrase(f"presets.{name}", lang=lang) for name in kind.presets)


def test_rules_of_no_game_are_refused():
    with pytest.raises(CardRulesError, match="rules_for"):
        present.rules_text("go-fish")


ONE = Deck("one", [Card("A1", "x")])
UNEVEN = Deck("uneven", [Card(code, code) for code in ["A1", "A2", "B1"]])
SINGLES = Deck("singles", [Card(code, code) for code in ["A1", "B1"]])


@pytest.mark.parametrize(
    ("game", "arguments", "fact"),
    [
        ("snap", {}, "quartet, trumps"),
        ("", {}, "quartet, trumps"),
        ("trumps", {"players": 33}, "32"),
        ("quartet", {"players": 1}, "32"),
        ("trumps", {"players": 0, "rules": trumps.Rules()}, "32"),
        ("trumps", {"first": 2}, "1"),
        ("quartet", {"first": -1}, "3"),
        ("trumps", {"seed": -1}, "0"),
        ("trumps", {"rules": "go-fish"}, "supertrumpf"),
        ("trumps", {"rules": {"tie": "tied"}}, "ties"),
        ("trumps", {"rules": "ties=no"}, "everyone, tied"),
        ("trumps", {"rules": "last_stand=7"}, "yes, no"),
        ("trumps", {"rules": {"choose_from": 1}}, "2"),
        ("quartet", {"rules": "refill=0"}, "1"),
        ("quartet", {"rules": "bluff no-bluff"}, "bluff"),
        ("quartet", {"rules": "go-fish 7-familles"}, "7-familles"),
        ("quartet", {"rules": "hand_size=9"}, "8"),
        ("quartet", {"deck": ONE}, ""),
        ("quartet", {"deck": UNEVEN, "players": 2}, ""),
        ("quartet", {"deck": SINGLES, "players": 2}, ""),
        ("trumps", {"deck": UNEVEN}, ""),
    ],
)
def test_a_setup_that_a_player_can_get_wrong_is_translated(cars, game, arguments, fact):
    with pytest.raises(SetupError) as caught:
        cardrules.deal(game, **{"deck": cars} | arguments)
    greek = present.describe(pickle.loads(pickle.dumps(caught.value)), lang="el")
    assert fact in greek and not greek[0].isascii()
    assert present.describe(caught.value, cars).endswith(".")
