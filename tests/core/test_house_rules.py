from dataclasses import make_dataclass
from typing import Annotated, Literal

import pytest

from cardrules import SetupError, game_kind
from cardrules.core.fields import IfUsed, fields_of
from cardrules.core.house_rules import AtLeast, checked_value, house_rules_of


def rule(hint, *default):
    return house_rules_of(make_dataclass("Rules", [("jokers", hint, *default)]))[0]


def test_a_built_in_game_lists_its_rules_in_the_order_of_its_fields():
    found = {r.key: (r.default, r.choices, r.least) for r in game_kind("quartet").house_rules}
    assert list(found.items())[:4] == [
        ("any_family", (False, (True, False), 0)),
        ("bluff", (False, (True, False), 0)),
        ("after_miss", ("asked", ("asked", "next"), 0)),
        ("hand_size", (None, (), 1)),
    ]


@pytest.mark.parametrize(
    ("hint", "good", "bad"),
    [
        (bool, [True, False], [1, None, "yes"]),
        (Literal["wild", "out"], ["wild", "out"], ["Wild", None]),
        (Literal[2, 4] | None, [2, 4, None], [3]),
        (IfUsed[Annotated[int, AtLeast(1)]], [1, 9], [0, None]),
        (IfUsed[Annotated[int, AtLeast(2)] | None], [2, None], [1]),
        (int, [0, 9], [-1, None, True, 1.0]),
        (Annotated[int, "a note", AtLeast(2)] | None, [2, None], [1]),
    ],
)
def test_a_rule_takes_the_values_that_its_annotation_allows(hint, good, bad):
    jokers = rule(hint, good[0])
    assert [checked_value(jokers, value) for value in good] == good
    for value in bad:
        with pytest.raises(SetupError, match="jokers must be"):
            checked_value(jokers, value)


@pytest.mark.parametrize("hint", [str, float, int | bool, list[int], None])
def test_a_rule_that_no_form_could_offer_is_refused(hint):
    with pytest.raises(SetupError, match="'jokers' must be a Literal, a bool"):
        rule(hint, 1)


def test_a_rule_needs_a_default():
    with pytest.raises(SetupError, match="'jokers' needs a default"):
        rule(bool)


def test_a_plain_class_has_no_fields():
    class Plain:
        jokers: "Nowhere"  # noqa: F821

    assert fields_of(object) == fields_of(Plain) == {}


def test_a_default_must_be_a_value_that_could_be_typed():
    with pytest.raises(SetupError, match="'jokers' needs a default"):
        rule(int, 1.5)


def test_a_rule_says_how_far_generated_tests_should_go():
    assert rule(Annotated[int, AtLeast(1, rarely_over=30)], 1)._rarely_over == 30
