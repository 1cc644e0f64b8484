import pytest

from cardrules import CardRulesError
from cardrules.present.words.language import Plurals

RULES = {
    "ar": {"zero": "0", "one": "1", "two": "2", "few": "*03-10", "many": "*11-99"},
    "cs": {"one": "1", "few": "2-4"},
    "ja": {},
    "lt": {"one": "*1", "few": "*2-9", "other": "*11-19"},
    "pl": {"one": "1", "few": "*2-4", "many": "*0-1 *5-9 *12-14"},
    "ro": {"one": "1", "few": "0 *01-19"},
    "ru": {"one": "*1", "few": "*2-4", "many": "*0 *5-9 *11-14"},
    "sl": {"one": "*01", "two": "*02", "few": "*03-04"},
}


def test_a_count_named_outright_wins_and_then_the_longest_ending():
    polish = Plurals({"one": "1", "few": "*2-4", "other": "*12-14"})
    assert polish.forms == ("one", "few", "other")
    assert [polish.form(count) for count in (1, 2, 5, 12, 21, 22, 112, 10**5000 + 3)] == [
        *("one", "few", "other", "other", "other", "few", "other", "few")
    ]


@pytest.mark.heavy
@pytest.mark.parametrize("lang", RULES)
def test_the_patterns_can_give_the_rules_of_the_unicode_cldr(lang):
    from babel import Locale

    counts = range(1200)
    assert [*map(Plurals(RULES[lang]).form, counts)] == [*map(Locale(lang).plural_form, counts)]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"dual": "2"}, "one of 'zero'"),
        ({"one": 1}, "one must be text"),
        ({"one": "n == 1"}, "'n' is not a count"),
        ({"few": "4-2"}, "'4-2' is not a count"),
        ({"few": "*3-10"}, r"\*03-10"),
        ({"one": "1", "few": "1-4"}, "1 is in both one and few"),
    ],
)
def test_a_faulty_rule_is_named(table, message):
    with pytest.raises(CardRulesError, match=message):
        Plurals(table)
