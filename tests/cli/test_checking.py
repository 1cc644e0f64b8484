import json
from pathlib import Path

import pytest

import cardrules

ANIMALS = "Code,Name,Speed,Weight\nA1,Lion,80,190\nA2,Ox,40,700\nB1,Owl,60,2\nB2,Hawk,160,1\n"


def check(run, text, flags=""):
    Path("deck.csv").write_text(text, encoding="utf-8")
    return run(f"check deck.csv --games 4 {flags}")


def test_check_shows_the_cards_the_arrows_the_games_and_the_balance(run):
    ran = check(run, ANIMALS, "--lower-wins weight --super-trump owl --red 2")
    lines = [" ".join(line.split()) for line in ran.out.splitlines()]
    assert {
        "deck: 4 cards in 2 families, 2 red",
        "↑ Speed highest wins",
        "↓ Weight lowest wins",
        "B1 Owl 60 2 ★ super trump",
        "Trumps can be played.",
        "Quartet can be played.",
        "The balance of 'deck' in Trumps for 2 players",
    } <= set(lines)
    assert (ran.status, ran.err) == (0, "")


def test_an_odd_cell_does_not_make_its_stat_text_and_the_last_line_points_to_it(run):
    ran = check(run, ANIMALS.replace("700", "600-900"))
    assert "never called" not in ran.out
    assert "warnings above" in ran.out.splitlines()[-1]


def test_a_deck_without_stats_plays_quartet_alone(run):
    ran = check(run, ANIMALS, "--ignore Speed --ignore Weight")
    assert "Trumps cannot be played: the deck 'deck' has no stats" in ran.out
    assert ran.out.endswith("Quartet can be played.\n")
    assert ran.status == 0


def test_a_deck_with_a_broken_family_plays_trumps_alone(run):
    data = json.loads(check(run, ANIMALS + "C1,Cod,8,9\n", "--json").out)
    assert data["games"]["trumps"] == {"playable": True, "reason": None}
    assert not data["games"]["quartet"]["playable"]
    assert "family C lacks 1 card" in data["games"]["quartet"]["reason"]


def test_a_deck_that_plays_neither_game_fails_the_check(run):
    ran = check(run, "Code,Name\nA1,Lion\nB1,Owl\n", "--json")
    assert (ran.status, json.loads(ran.out)["balance"]) == (1, None)


def test_warnings_are_part_of_the_report_and_of_its_json(run):
    text = ANIMALS + "Total,,340,893\n"
    assert "Warning: deck.csv, row 6" in check(run, text).out
    assert "row 6" in json.loads(check(run, text, "--json").out)["warnings"][0]


def test_the_json_has_the_librarys_own_deck_and_report(run, cars):
    data = json.loads(run("check cars --games 4 --players 3 --caller rotate --json", live=True).out)
    report = cardrules.balance(cars, 3, games=4, rules=cardrules.trumps.Rules(caller="rotate"))
    assert cardrules.load_deck(data["deck"]) == cars
    assert data["balance"]["casual"]["lengths"] == list(map(list, report.casual.lengths))
    assert data["balance"]["flaws"] == list(report.flaws)


def test_the_flags_for_reading_a_table_reach_the_loader(run):
    Path("deck.csv").write_bytes("A1;Γάτα;1.234\nA2;Κότα;2.345\n".encode("cp1253"))
    flags = "--columns Code,Name,Size --encoding cp1253 --decimal , --name Ζώα --yellow 3"
    data = json.loads(run(f"check deck.csv --games 4 --json {flags}").out)
    deck = cardrules.load_deck(data["deck"])
    assert (deck.name, deck.yellow, deck["A1"].name) == ("Ζώα", 3, "Γάτα")
    assert list(deck["A1"].values.values()) == [1234]


@pytest.mark.parametrize("flag", ["", "--json"])
def test_decks_lists_every_built_in_deck(run, flag):
    out = run(f"decks {flag}").out
    listed = [deck["deck"] for deck in json.loads(out)] if flag else out
    assert all(name in listed for name in cardrules.deck_names())


def test_check_tells_how_each_column_was_read_and_which_flag_changes_it(run):
    reason, option = "nothing says that low wins", "--lower-wins 'Weight'"
    assert f"  highest wins: {reason}. To change that: {option}\n" in check(run, ANIMALS).out
    decision = {"topic": "arrow", "choice": "high", "reason": reason, "option": option}
    decisions = json.loads(check(run, ANIMALS, "--json").out)["decisions"]
    assert decision | {"place": "column 'Weight'"} in decisions


def test_check_shows_the_words_of_a_ranked_stat(run):
    ran = check(run, "Name,Pace\nOdo,slow\nWren,fast\n", "--ranks Pace=Slow,Fast")
    assert "A2 Wren Fast" in [" ".join(line.split()) for line in ran.out.splitlines()]


def test_ranks_without_a_column_is_a_wrong_flag(run):
    ran = check(run, ANIMALS, "--ranks slow,fast")
    assert ran.status == 2 and "Pace=slow,fast" in ran.err


def test_check_tells_of_pictures_that_are_not_there(run):
    table = "Name,Speed,Image\nLion,80,lion.png\nOx,40,ox.png\nOwl,60,https://example.org/owl.png\n"
    Path("lion.png").touch()
    said = " ".join(check(run, table).out.split())
    assert "A2, 'ox.png', is not a file" in said and "2 pictures cannot be used" in said
    Path("ox.png").touch()
    assert "picture of" not in check(run, table.rpartition("Owl")[0]).out
