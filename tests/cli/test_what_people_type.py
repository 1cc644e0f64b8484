"""Games by their usual names, decks in either place, the help's examples, and the wrong file."""

import re
import shlex
from pathlib import Path

import pytest

import cardrules
from cardrules import quartet, rooms

COMMANDS = ["play", "serve", "site", "advise", "new", "check", "trim", "print", "replay"]
COMMANDS += ["simulate", "decks", "course"]
ANIMALS = "Name,Speed,Price\n" + "".join(f"Beast {n},{n * 7 % 41},{n}.5\n" for n in range(40))


@pytest.fixture(autouse=True)
def _animals(_own_folder_and_terminal):
    Path("animals.csv").write_text(ANIMALS)


@pytest.mark.parametrize("name", ["go-fish", "gofish", "Go_Fish", "go fish", "--seed 1 go-fish"])
def test_go_fish_is_quartet_under_its_preset_with_playing_cards(run, saved, name):
    run(f"play {name} --save game.json")
    run("play quartet standard --preset go-fish --save long.json")
    assert saved().initial.deck == cardrules.load_deck("standard")
    assert saved().initial.rules == saved("long.json").initial.rules != quartet.Rules()
    assert run("play go-fish --resume game.json").status == 0


def test_go_fish_takes_another_deck_and_other_rules(run, saved):
    run("play go-fish animals.csv --hand-size 3 --save game.json")
    first = saved().initial
    assert (first.deck.name, first.rules.ask, first.rules.hand_size) == ("animals", "family", 3)


@pytest.mark.parametrize("name", ["Trumps", "top trumps", "quartets", "go-fish", "supertrumpf"])
def test_bots_play_a_game_by_any_of_its_names(run, name):
    assert run(f"simulate {name} --games 1 --seed 1 --players casual casual")[::2] == (0, "")


@pytest.mark.parametrize(
    ("words", "hand", "card"),
    [("go fish", "AS KS QS JS 2S 3S 4S", "Ace of spades"), ("quartet", "A1 A2 A3 B1 B2 B3 C1", "")],
)
def test_advise_takes_the_games_name(run, words, hand, card):
    ran = run(f"advise {words} --players me Ben --first 0", hand)
    assert ran.status == 0 and "Advice" in ran.out and card in ran.out


@pytest.mark.parametrize("deck", ["animals.csv", "--deck animals.csv"])
@pytest.mark.parametrize(
    "command",
    [
        "play trumps {}",
        "play quartet --seed 1 {}",
        "play trumps --players Ann casual {}",
        "simulate trumps --games 1 {}",
        "advise {}",
        "check --games 1 {}",
        "trim {} -o pack.toml --cards 8",
        "print {} -o cards.html",
        "site {} -o site",
    ],
)
def test_a_deck_is_an_argument_or_a_flag(run, command, deck):
    assert "nothing.csv" in run(command.format(deck.replace("animals", "nothing"))).err
    assert run(command.format(deck)).status == 0


def test_two_decks_are_one_too_many(run):
    ran = run("play trumps animals.csv --deck cars")
    assert ran.status == 2 and "'animals.csv' and 'cars'" in ran.err
    assert run("play trumps cars --deck cars").status == 0
    assert "required: DECK" in run("check").err


def test_these_are_all_the_commands(run):
    assert re.findall(r"(?m)^    (\w+)", run("--help").out) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_help_has_an_example_that_parses(run, command):
    words = shlex.split(run(f"{command} --help").out.partition("Example: cardrules")[2])
    assert words[0] == command
    assert re.search(r"unrecognized arguments: --stop\sSee", run([*words, "--stop"]).err)


# --- A file of the wrong kind

OPENS = {
    "game.json": "cardrules replay game.json",
    "notes.json": "cardrules advise --resume notes.json",
    "room.json": "only that program",
    "animals.csv": "cardrules play trumps animals.csv",
    "pack.json": "cardrules play trumps pack.json",
    "pack.toml": "cardrules play trumps pack.toml",
    "words.toml": "--lang words.toml",
    "mine.py": "--load mine.py",
    "cards.pdf": "double click",
    "tables.sqlite3": "cardrules serve --db tables.sqlite3",
    "1.ipynb": "jupyter notebook 1.ipynb",
}
DECKS = ("animals.csv", "pack.json", "pack.toml")
TAKES = {
    "check {}": DECKS,
    "play quartet {}": DECKS,
    "site {} -o site": DECKS,
    "replay {}": ["game.json"],
    "play --resume {}": ["game.json"],
    "advise --resume {}": ["notes.json"],
    "play trumps --lang {}": ["words.toml"],
    "play trumps --load {}": ["mine.py"],
    "play trumps cars --players Ann {}": [],
    "play {}": [],
    "{}": [],
}


@pytest.mark.parametrize("command", TAKES)
def test_a_file_of_the_wrong_kind_gets_the_command_that_opens_it(run, command):
    cars = cardrules.load_deck("cars")
    state = cardrules.deal("trumps", cars, seed=1)
    Path("game.json").write_text(cardrules.dumps(state), encoding="utf-16")
    Path("room.json").write_text(rooms.dumps(rooms.Room.from_game(state)), encoding="utf-8")
    run("advise --players me Ben --first 0 --save notes.json", "A1 A2 A3 B1 B2 B3 C1")
    cardrules.save_deck(cars, "pack.json")
    cardrules.save_deck(cars, "pack.toml")
    Path("words.toml").write_text('[language]\ncode = "pl"', encoding="utf-8-sig")
    Path("mine.py").write_text("import cardrules\nformat = 1")
    Path("cards.pdf").write_bytes(b"%PDF-1.7\n\xff")
    Path("tables.sqlite3").write_bytes(b"SQLite format 3\0")
    Path("1.ipynb").write_text('{"cells": []}')
    for file in OPENS.keys() - TAKES[command]:
        ran = run(command.format(file))
        assert (ran.status, ran.out) == (1, "") and OPENS[file] in ran.err
        assert not re.search(r"load_deck|loads|\(", ran.err)


def test_a_file_with_the_name_of_a_deck_a_game_or_a_player_is_in_nobodys_way(run):
    for name in ("cars", "trumps", "Ann", "play"):
        run(f"play trumps --save {name}")
    assert run("play trumps cars --players Ann expert")[::2] == (0, "")
    assert run("replay cars").status == 0


def test_a_page_is_no_damaged_game(run):
    Path("cards.html").write_text("<style>p { margin: 0 }</style>")
    assert "not a file that play --save wrote" in run("replay cards.html").err


# --- save at the prompt


def test_save_alone_takes_a_free_name_and_goes_on_saving(run, saved):
    Path("game-1.json").write_text("mine")
    ran = run("play trumps --seed 1 --players Ann Ben", "save", "", "save", "power")
    assert "--resume game-2.json" in ran.out and saved("game-2.json").move_count == 1
    assert Path("game-1.json").read_text() == "mine" and not Path("game-3.json").exists()


def test_save_replaces_no_other_file_and_the_game_goes_on(run, saved):
    typed = "save animals.csv", "save no/folder.json", 'speichern "my game.json"'
    ran = run("play trumps --seed 1 --lang de", *typed)
    assert ran.status == 0 and ran.out.count("nicht gespeichert") == 2
    assert Path("animals.csv").read_text() == ANIMALS and saved("my game.json")


def test_a_stat_with_the_word_save_can_still_be_called(run, saved):
    Path("keepers.csv").write_text(ANIMALS.replace("Speed", "Save rate"))
    run("play trumps keepers.csv --seed 1 --players Ann Ben", "", "save game.json", "save rate")
    assert saved().move_count == 1 and not Path("rate").exists()


def test_advise_takes_no_deck_for_a_player(run):
    ran = run("advise --first 0 --players me Ben countries", "A1 A2 A3 B1 B2 B3 C1", "grid")
    assert "Norway" in ran.out and "countries" not in ran.out


def test_trim_takes_as_many_families_as_a_small_table_has(run):
    Path("few.csv").write_text("Name,v\n" + "".join(f"Cat {n},{n * 7 % 11}\n" for n in range(9)))
    assert run("trim few.csv -o pack.toml").status == 0
    assert len(cardrules.load_deck("pack.toml")) == 8
