"""House rules as fields of a game's `Rules`, and as text that a player types."""

import re
from dataclasses import make_dataclass
from typing import Annotated, Literal

import attrs
import pytest

import cardrules
from cardrules import SetupError, game_kind, quartet, trumps

GO_FISH = {"ask": "family", "after_miss": "next", "lucky_draw": True, "hand_size": 7}


def game_with(*fields, presets=None):
    """A game whose house rules are these: each a name, an annotation and a default."""
    rules = make_dataclass("Rules", fields)
    return attrs.evolve(game_kind("trumps"), rules=rules, presets=presets or {})


def test_a_built_in_game_lists_its_rules_in_the_order_of_its_fields():
    found = {r.key: (r.default, r.choices, r.least) for r in game_kind("quartet").house_rules}
    assert list(found.items())[:4] == [
        ("any_family", (False, (True, False), 0)),
        ("bluff", (False, (True, False), 0)),
        ("after_miss", ("asked", ("asked", "next"), 0)),
        ("hand_size", (None, (), 1)),
    ]


@pytest.mark.parametrize(
    ("game", "rule", "value", "right"),
    [
        (quartet, "bluff", 1, "True, False"),
        (quartet, "hand_size", 0, "from 1 up"),
        (quartet, "refill", 0, "from 1 up"),
        (quartet, "refill", None, "whole number"),
        (quartet, "ask", "rank", "'card', 'family'"),
        (trumps, "super_trump", False, "'compare', 'loses', 'wins', 'off'"),
        (trumps, "ties", [], "'everyone', 'tied'"),
        (trumps, "max_rounds", 0, "from 1 up"),
        (trumps, "max_rounds", True, "whole number"),
        (trumps, "choose_from", 1, "from 2 up"),
    ],
)
def test_a_value_that_a_rule_cannot_have_is_refused(game, rule, value, right):
    with pytest.raises(SetupError, match=f"^{rule} .*{right}.*not {re.escape(repr(value))}"):
        game.Rules(**{rule: value})


@pytest.mark.parametrize(
    ("hint", "good", "bad"),
    [
        (bool, [True, False], [1, None, "yes"]),
        (Literal["wild", "out"], ["wild", "out"], ["Wild", None]),
        (Literal[2, 4] | None, [2, 4, None], [3]),
        (int, [0, 9], [-1, None, True, 1.0]),
        (Annotated[int, "a note"] | None, [0, None], [-1]),
    ],
)
def test_a_rule_of_your_own_takes_the_values_that_its_annotation_allows(cars, hint, good, bad):
    kind = game_with(("jokers", hint, good[0]))
    assert [kind.rules_for(cars, 2, {"jokers": value}).jokers for value in good] == good
    for value in bad:
        with pytest.raises(SetupError, match="jokers must be"):
            kind.rules_for(cars, 2, {"jokers": value})


@pytest.mark.parametrize(
    ("field", "message"),
    [
        *[((hint, 1), "'jokers' must be a Literal") for hint in (str, int | bool, list[int], None)],
        ((bool,), "'jokers' needs a default"),
        ((int, 1.5), "'jokers' needs a default"),
        ((bool, 2), "jokers must be one of"),
        (("Nowhere", 1), "annotations of Rules cannot be read.*Nowhere"),
    ],
)
def test_a_rule_that_no_form_could_offer_is_refused(field, message):
    with pytest.raises(SetupError, match=message):
        game_with(("jokers", *field))


# --- House rules as text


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
        ("go-fish", GO_FISH),
        ("Go Fish refill=2", GO_FISH | {"refill": 2}),
        ("lucky-draw=no, go_fish", GO_FISH | {"lucky_draw": False}),
        ("bluff=YES any_family=on, hand_size=all", {"bluff": True, "any_family": True}),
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


def test_a_third_games_own_names_are_read_and_of_two_that_overlap_the_longer(cars):
    kind = game_with(("packs", Literal[1, 2], 1), presets={"Big, long": {"packs": 2}})
    assert (
        kind.rules_for(cars, 2, "Big, long").packs == kind.rules_for(cars, 2, "packs=2").packs == 2
    )
    kind = game_with(*[(key, bool, False) for key in ("wild", "wild_aces", "aces_are_high")])
    assert kind.rules_for(cars, 2, "wild aces are high") == kind.rules(True, False, True)
