import dataclasses
from typing import Literal

import attrs
import pytest

import cardrules
from cardrules import SetupError, game_kind, quartet, trumps
from cardrules.core.house_rules import HouseRule, read_rules

GO_FISH = {"ask": "family", "after_miss": "next", "lucky_draw": True, "hand_size": 7}


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("", {}),
        (" , ", {}),
        ("ties=tied", {"ties": "tied"}),
        ("TIES = Tied; caller: rotate", {"ties": "tied", "caller": "rotate"}),
        ("--max-rounds=9 --no-last-stand", {"max_rounds": 9, "last_stand": False}),
        ("max rounds=9, end=first out", {"max_rounds": 9, "end": "first_out"}),
        ("penalty_cards=off super_trump=off", {"penalty_cards": False, "super_trump": "off"}),
        ("no penalty cards", {"penalty_cards": False}),
        ("max_rounds=no last_stand", {}),
        ("ties=tied ties=tied", {"ties": "tied"}),
        ("choose_from=none Supertrumpf", {"ties": "tied"}),
        ("super trunfo", {"super_trump": "loses"}),
    ],
)
def test_the_house_rules_of_trumps_are_read_from_text(cars, text, changes):
    assert cardrules.deal("trumps", cars, rules=text).rules == trumps.Rules(**changes)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("", {"hand_size": 7}),
        ("go-fish", GO_FISH),
        ("Go Fish refill=2", GO_FISH | {"refill": 2}),
        ("lucky-draw=no, go_fish", GO_FISH | {"lucky_draw": False}),
        ("bluff, hand_size=all", {"bluff": True}),
        (
            "bluff=YES any_family=on hand_size=1",
            {"bluff": True, "any_family": True, "hand_size": 1},
        ),
        ("bluff no-lucky-draw", {"bluff": True, "hand_size": 7}),
    ],
)
def test_text_changes_a_preset_or_else_the_suggested_rules(cars, text, changes):
    assert game_kind("quartet").rules_for(cars, 2, text) == quartet.Rules(**changes)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("bluf", ["'bluf'", "'go-fish'", "'bluff'"]),
        ("ties=tied", ["no house rule 'ties'", "'after_miss'"]),
        ("go-fish=yes", ["no house rule"]),
        ("no-bluff=yes", ["no house rule"]),
        ("no-refill", ["no-refill"]),
        ("bluff=maybe", ["bluff", "'maybe'"]),
        ("ask", ["'card', 'family'"]),
        ("refill=-2", ["from 1 up", "'-2'"]),
        ("refill=2.5", ["'2.5'"]),
        ("refill=all", ["from 1 up"]),
        ("refill=" + "9" * 5_000, ["from 1 up"]),
        ("refill=1 refill=2", ["'refill' is given twice"]),
        ("go-fish 7-familles", ["one preset"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_text_that_is_no_house_rule_is_refused_with_what_is_known(cars, text, facts):
    with pytest.raises(SetupError) as caught:
        cardrules.deal("quartet", cars, rules=text)
    assert all(fact in str(caught.value) for fact in facts)


@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_every_value_of_every_house_rule_can_be_typed(cars, game):
    kind = game_kind(game)
    for rule in kind.house_rules:
        for value in rule.choices or [rule.least, rule.default]:
            assert getattr(kind.rules_for(cars, 3, f"{rule.key}={value}"), rule.key) == value


def test_a_third_games_own_names_and_numbered_choices_are_read(cars):
    @dataclasses.dataclass(frozen=True)
    class Rules:
        packs: Literal[1, 2] = 1

    kind = attrs.evolve(game_kind("trumps"), rules=Rules, presets={"Big, long": {"packs": 2}})
    assert kind.rules_for(cars, 2, "Big, long") == kind.rules_for(cars, 2, "packs=2") == Rules(2)


def test_where_two_names_overlap_the_longer_is_read():
    rules = [HouseRule(key, False, (True, False)) for key in ("wild", "wild_aces", "aces_are_high")]
    _, changes = read_rules("wild aces are high", "rummy", rules, ())
    assert changes == {"wild": True, "aces_are_high": True}
