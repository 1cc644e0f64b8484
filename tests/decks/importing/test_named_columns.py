"""The options that give a column its role."""

import pytest

from cardrules import DeckError, Stat, load_deck

CARS = """Make,Model,Name (Latin),Category,Pace,Wing
Kia,Rio,Unus,5,slow,East
Fiat,500,Duo,3,FAST,West
Kia,,Tres,4,none,East
"""
RANKS = {"pace": ["None", "Slow", "Fast"]}


def test_the_options_settle_the_names_the_families_and_the_stats(load):
    deck = load(
        CARS, name_column=["make", "MODEL"], family_column="Make", stat_columns="Category",
        ranks=RANKS, lower_wins="Pace",
    )  # fmt: skip
    assert [f"{card.code} {card.name}" for card in deck] == ["A1 Kia Rio", "B1 Fiat 500", "A2 Kia"]
    assert deck.stats == (Stat("Category"), Stat("Pace", better="low", ranks=RANKS["pace"]))
    assert [card.values["Pace"] for card in deck] == [2, 3, 1]
    assert deck["A1"].info == {"Name (Latin)": "Unus", "Wing": "East"}


def test_a_whole_header_wins_over_a_key(load):
    assert load("Name (Latin),Name\nLarus,Gull", name_column="Name")["A1"].name == "Gull"


def test_a_word_that_is_not_among_the_ranks_is_a_missing_value(warned):
    deck, said = warned("Name,Pace\nOdo,slow\nWren,brisk\nPip,", ranks=RANKS)
    assert [card.values["Pace"] for card in deck] == [2, None, None]
    assert deck["A2"].info == {"Pace": "brisk"} and said.count("ranks=") == 1


def test_a_header_that_an_option_names_is_not_doubted(load):
    assert len(load("Knight,Pace\nOdo,slow\nWren,fast", ranks=RANKS).stats) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name_column": "Car"}, "name_column= names 'Car'.*choose from 'Make'"),
        ({"name_column": {"Make", "Model"}}, "a set has no order"),
        ({"family_column": ["Make"]}, "family_column must be text"),
        ({"family_column": "Category", "stat_columns": "Category"}, "both name it"),
        ({"name_column": "Make", "ignore": "Make"}, "both name it"),
        ({"ranks": ["slow"]}, "ranks must be a dict"),
        ({"ranks": {"Pace": "slow"}}, "must be a list"),
        ({"ranks": {"Pace": []}}, "needs the words"),
        ({"ranks": {"Pace": ["slow", "slow"]}}, "repeated"),
    ],
)
def test_a_bad_option_is_an_error(load, options, message):
    with pytest.raises(DeckError, match=message):
        load(CARS, **options)


def test_the_librarys_own_format_has_no_columns_to_choose():
    with pytest.raises(DeckError, match="family_column= is for a table"):
        load_deck("cars", family_column="Country")
