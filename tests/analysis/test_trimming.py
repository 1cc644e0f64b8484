import warnings
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Card, Deck, DeckError, DeckWarning, SetupError, balance, deal, load_deck
from cardrules.analysis import trim_deck
from tests.analysis.tables import rows, table

pytestmark = pytest.mark.heavy

PLACES = ("Air", "Bog", "Cave", "Dune", "Elm", "Fen", "Glen", "Hill", "Ice", "Jungle")
TEN = [f"{place} beasts" for place in PLACES]


def trim(deck, *args, **options):
    """The pack, and all that was said about it."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", DeckWarning)
        pack = trim_deck(deck, *args, **options)
    return pack, "\n".join(str(warning.message) for warning in caught)


def names(cards):
    return {card.name for card in cards}


def correlated(families):
    """Weight follows Speed so closely that nearly every pack has the two say the same."""
    return load_deck(
        [row | {"Weight": row["Speed"] + row["Weight"] // 4} for row in rows(200, families)]
    )


def test_a_pack_is_eight_of_the_tables_families_and_no_card_changes():
    whole = table(100, TEN, yellow=1, name="Beasts")
    pack, said = trim(whole)
    assert [card.code for card in pack] == [f + n for f in "ABCDEFGH" for n in "1234"]
    assert (pack.name, pack.stats, pack.yellow, said) == ("Beasts", whole.stats, 1, "")
    assert len(set(pack.family_names.values())) == 8 and len(names(pack)) == 32
    for card in pack:
        row = whole.find(card.name)
        assert attrs.evolve(card, code=row.code) == row
        assert pack.family_names[card.family] == whole.family_names[row.family]


def test_the_same_seed_gives_the_same_pack_and_another_gives_another():
    whole = table(100, TEN)
    assert trim(whole, seed=5) == trim(whole, seed=5) != trim(whole, seed=6)


def test_large_families_give_quartets_evenly_and_a_small_one_gives_none():
    whole = load_deck(rows(120, TEN[:2]) + [row | {"Name": "Toad"} for row in rows(3, ["Frogs"])])
    pack, said = trim(whole)
    assert list(pack.family_names.values()) == [f"{f} {n}" for f in TEN[:2] for n in range(1, 5)]
    assert "left out: 'Frogs'" in said and "numbered: 'Air beasts', 'Bog beasts'" in said


def test_rows_with_every_value_and_a_picture_come_first():
    lacks = [{}, {"Speed": None}, {"Image": None}]
    whole = load_deck(
        [row | {"Image": f"{n}.png"} | lacks[n % 3] for n, row in enumerate(rows(96))]
    )
    pack, said = trim(whole)
    assert names(pack) == names(whole.cards[::3])
    assert "names no families" in said


def test_a_family_without_pictures_gives_way_to_a_second_quartet_with_them():
    whole = load_deck(
        [row | {"Image": "a.png" if n % 2 else None} for n, row in enumerate(rows(40, TEN[:2]))]
    )
    pack, said = trim(whole, 8)
    assert list(pack.family_names.values()) == ["Bog beasts 1", "Bog beasts 2"]
    assert "lack values or pictures, and were left out: 'Air beasts'" in said
    assert "lack values" not in trim(whole, 8, keep="Beast 0")[1]


def test_rows_with_no_family_are_not_named_after_a_letter_that_is_no_longer_theirs():
    with pytest.warns(DeckWarning, match="no family"):
        whole = table(16, ["Birds", "", "Cats", ""])
    assert dict(trim(whole, 16)[0].family_names) == {"A": "Birds", "B": "B", "C": "C", "D": "Cats"}


def test_unnamed_fours_stay_together_if_they_make_a_fair_pack():
    whole = table(80)
    pack, said = trim(whole)
    fours = [names(map(whole.__getitem__, codes)) for codes in whole.families.values()]
    assert all(names(map(pack.__getitem__, codes)) in fours for codes in pack.families.values())
    assert said == ""


def test_a_name_is_not_repeated_while_there_are_others():
    whole = load_deck([row | {"Name": f"Beast {n // 2}"} for n, row in enumerate(rows(40))])
    assert len(names(trim(whole, 12)[0])) == 12


def test_the_few_other_names_are_found_among_thousands_of_one():
    data = [row | {"Name": "Adelie"} if n % 200 else row for n, row in enumerate(rows(3_000))]
    pack, said = trim(load_deck(data), 16)
    assert len(names(pack)) == 16 and "flaw" not in said


@pytest.mark.parametrize("ignore", [[], ["Speed", "Weight", "Age"]])
def test_names_that_must_repeat_are_a_flaw_with_or_without_stats(ignore):
    whole = load_deck([row | {"Name": "Adelie"} for row in rows(20)], ignore=ignore)
    said = trim(whole, 8)[1]
    assert "a flaw remains" in said and "8 are 'Adelie'" in said and "name_column=" in said


def test_cards_that_must_stay_do_so_whatever_they_lack():
    whole = table(100, TEN)
    whole = attrs.evolve(whole, cards=[*whole, Card("D11", "Ghost")])
    pack, said = trim(whole, keep=["ghost", "A7"])
    assert {"Ghost", whole["A7"].name} <= names(pack)
    assert "'Ghost' cannot win" in said


def test_the_super_trump_stays_or_its_loss_is_told():
    whole = table(100, TEN, super_trump="Beast 77")
    assert names(card for card in trim(whole, 8)[0] if card.super_trump) == {"Beast 77"}
    assert "1 super trump had no place" in trim(whole, 8, keep=["Beast 0", "Beast 1"])[1]


@pytest.mark.parametrize("families", [TEN, ()])
def test_a_fair_pack_is_found_where_the_table_has_a_flaw(families):
    whole, told = correlated(families), []
    assert balance(whole, games=1, max_moves=1).alike_stats[0].correlation > 0.96
    pack, said = trim(whole, progress=lambda *counts: told.append(counts))
    assert balance(pack).flaws == () and "flaw" not in said
    assert told[-1] == (125, 125)


def test_what_would_help_does_help():
    data = [row | {"Pace": 2 * row["Speed"], "Legs": 4} for row in rows(100, TEN)]
    _, said = trim(load_deck(data), 16)
    assert "never worth calling 'Legs'" in said and "'Speed' with 'Pace'" in said
    assert "ignore=['Pace']" in said and "ignore=['Legs']" in said and "_wins" not in said
    assert trim(load_deck(data, ignore=["Pace", "Legs"]), 16)[1] == ""


@given(st.lists(st.integers(1, 9), min_size=1, max_size=30), st.integers(2, 5), st.data())
def test_any_families_give_a_pack_for_quartet_or_a_refusal(sizes, size, data):
    keys = [chr(ord("一") + n) for n in range(len(sizes))]
    codes = [f"{key}{n + 1}" for key, many in zip(keys, sizes, strict=True) for n in range(many)]
    whole = Deck("Words", [Card(code, code) for code in codes])
    keep = data.draw(st.sets(st.sampled_from(codes), max_size=4))
    quartets = data.draw(st.integers(1, 28))
    room = {key: len(family) // size for key, family in whole.families.items()}
    needs = {key: -(-n // size) for key, n in Counter(code[0] for code in keep).items()}
    fits = all(n <= room[key] for key, n in needs.items())
    if not (fits and sum(needs.values()) <= quartets <= sum(room.values())):
        with pytest.raises(DeckError):
            trim(whole, quartets * size, family_size=size, keep=keep)
        return
    pack, _ = trim(whole, quartets * size, family_size=size, keep=keep)
    assert len(names(pack)) == quartets * size and keep <= names(pack)
    for family in pack.families.values():
        assert len(family) == size and len({pack[code].name[0] for code in family}) == 1


def test_a_pack_of_more_than_26_families_can_be_dealt():
    pack, _ = trim(table(70, ignore=["Speed", "Weight", "Age"]), 56, family_size=2)
    assert list(pack.families)[-3:] == ["Z", "AA", "AB"]
    assert deal("quartet", pack, 4).deck == pack


@pytest.mark.parametrize(
    ("options", "error", "fact"),
    [
        ({"cards": 30}, SetupError, "28 or 32"),
        ({"family_size": 1}, SetupError, "family_size"),
        ({"seed": -1}, SetupError, "seed"),
        ({"cards": 64}, DeckError, "only 35 cards"),
        ({}, DeckError, "ask for 20 cards"),
        ({"cards": 10, "family_size": 5}, DeckError, "smaller families"),
        ({"cards": 8, "keep": "Yeti"}, DeckError, "'Yeti'"),
        ({"cards": 8, "keep": "Beast 9"}, DeckError, "'Jungle beasts' needs 4 cards, and it has 3"),
        ({"cards": 8, "keep": ["A1", "B1", "C1"]}, DeckError, "need 3 families"),
        ({"cards": 4, "keep": ["A1", "A2", "A3", "A4", "B1"]}, DeckError, "5 cards must stay"),
    ],
)
def test_a_pack_that_cannot_be_made_is_refused_with_the_cause(options, error, fact):
    with pytest.raises(error, match=fact):
        trim_deck(table(35, TEN), **options)


def test_a_path_is_not_a_deck():
    with pytest.raises(DeckError, match="load_deck"):
        trim_deck("all.csv")
