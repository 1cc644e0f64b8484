import inspect
from pathlib import Path

import attrs
import pytest

import cardrules
from cardrules import quartet, trumps
from cardrules.cli.flags import with_flags


@pytest.mark.parametrize("command", ["play", "check", "print", "simulate"])
def test_every_option_of_load_deck_is_a_flag(run, command):
    _, *options = inspect.signature(cardrules.load_deck).parameters
    words = run(f"{command} --help").out.replace(",", " ").split()
    assert [name for name in options if f"--{name.replace('_', '-')}" not in words] == []


def test_every_house_rule_is_a_flag(run):
    rules = run("play --help").out.partition("house rules")[2].partition("reading the deck")[0]
    for field in (*attrs.fields(trumps.Rules), *attrs.fields(quartet.Rules)):
        assert f"-{field.name.replace('_', '-')}" in rules


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("dance", 2, "invalid choice"),
        ("play", 2, "say which game"),
        ("play trumps --see 1", 2, "unrecognized"),
        ("play trumps --seed -1", 2, "from 0 up"),
        ("play trumps --bluff", 2, "--bluff is not a house rule of Trumps"),
        ("play trumps --players 1", 1, "from 2 to 32"),
        ("play trumps --players 99999999999", 1, "from 2 to 32"),
        ("play trumps --players Ann ann", 2, "twice"),
        ("play trumps --players Ann,,Bo", 2, "empty"),
        ("play trumps --players Ann 3", 2, "is a number"),
        (f"play trumps --players {'x' * 25}", 2, "too long"),
        ("play trumps --lang sv", 1, "no names in 'sv'"),
        ("play trumps --save no/such/folder.json", 1, "cannot be written"),
        ("play trumps --save .", 1, "there already"),
        ("play quartet --hand-size 20", 1, "--hand-size 20 is too large"),
        ("play --resume x --deck cars", 2, "leave out --deck"),
        ("play --resume x --bluff", 2, "leave out --bluff"),
        ("replay nothing.json", 1, "nothing.json: No such file"),
        ("replay notes.txt", 1, "not a file that play --save wrote"),
        ("replay cut.json", 1, "cut off"),
        ("check nothing.csv", 1, "No such file"),
        ("check cars --lower-wins colour", 1, "--lower-wins names 'colour'"),
        ("print cars", 2, "-o"),
        ("print cars -o cards.txt", 2, ".html"),
        ("simulate trumps --players Ann casual", 2, "'Ann' is no bot"),
        ("simulate trumps --jobs 0", 2, "from 1 up"),
    ],
)
def test_a_mistake_gets_a_short_message_and_a_status(run, command, status, message):
    Path("notes.txt").write_text("notes")
    Path("cut.json").write_text('{"type": "rec')
    ran = run(command)
    assert (ran.status, ran.out) == (status, "")
    assert ran.err.startswith("cardrules: ")
    assert message in ran.err
    assert ran.err.count("\n") <= 2


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        ("the house rule max_rounds.", "the house rule --max-rounds."),
        ("So few games can miss: use games=100.", "So few games can miss: use --games 100."),
        ("ignore the decimal columns", "ignore the decimal columns"),
    ],
)
def test_the_librarys_advice_names_flags(message, reworded):
    assert with_flags(message) == reworded


def test_a_deck_in_one_language_can_be_played_in_another(run):
    Path("deck.csv").write_text("Code,Name,Speed\nA1,Lion,80\nA2,Ox,40\n")
    cardrules.save_deck(cardrules.load_deck("cars"), "cars.toml")
    for deck in ("deck.csv", "cars.toml"):
        assert "η σειρά σου" in run(f"play trumps --deck {deck} --lang el").out
    ran = run("play trumps --deck deck.csv --lang sv")
    assert "your move" in ran.out
    assert "warning: there are no sentences in 'sv'" in ran.err


def test_the_command_alone_lists_its_commands(run):
    assert "replay" in run([]).out
    assert run("--version").out.startswith("cardrules 0.")


def test_lang_takes_a_language_file_which_a_saved_game_needs_again(run):
    about = '[language]\ncode = "pl"\nname = "Polski"\n'
    Path("pl.toml").write_text(about + '[command]\ntrumps = "Atuty"')
    ran = run("play trumps --lang pl.toml --save game.json")
    assert ran.status == 0 and "Atuty: Classic cars" in ran.out
    assert "pl.toml: English is used for" in ran.err and "no names in 'pl'" in ran.err
    assert "Atuty" in run("replay game.json --lang pl.toml").out

    Path("game.json").write_text(Path("game.json").read_text("utf-8").replace('"pl"', '"cs"'))
    assert "no sentences in 'cs'" in run("play --resume game.json").err
    assert run("replay game.json --lang cs").status == 2


def test_a_fault_in_a_language_file_keeps_the_name_of_its_message(run):
    about = '[language]\ncode = "de"\nbased_on = "de"\n'
    Path("de.toml").write_text(about + '[trumps_rules]\nmax_rounds = ""')
    ran = run("play trumps --lang de.toml")
    assert ran.status == 0 and "trumps_rules.max_rounds is blank" in ran.err
