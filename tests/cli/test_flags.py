"""The flags that the commands share."""

import ast
import json
import re
import shlex
from pathlib import Path

import pytest

import cardrules
from cardrules import quartet


def test_flags_change_a_preset_or_the_suggested_rules(run, saved):
    run("play quartet --deck standard --preset go-fish --no-lucky-draw --first 2 --save game.json")
    rules = quartet.Rules(ask="family", after_miss="next", hand_size=5)
    assert (saved().initial.rules, saved().initial.to_move) == (rules, 2)
    for flags, size in ("", 7), ("--hand-size all", None):
        run(f"play quartet --players 2 --bluff {flags} --save {size}.json")
        assert saved(f"{size}.json").state.rules == quartet.Rules(hand_size=size, bluff=True)


@pytest.mark.parametrize("name", ["trumps", "quartet"])
def test_every_value_of_every_house_rule_has_a_flag(run, saved, name):
    for rule in cardrules.game_kind(name).house_rules:
        for value in rule.choices or [rule.least + 1]:
            flag = "super-trump-rule" if rule.key == "super_trump" else rule.key.replace("_", "-")
            given = {True: f"--{flag}", False: f"--no-{flag}"} if isinstance(value, bool) else {}
            file = f"{rule.key}-{value}.json"
            run(f"play {name} --seed 1 --save {file} {given.get(value, f'--{flag} {value}')}")
            assert getattr(saved(file).initial.rules, rule.key) == value


@pytest.mark.parametrize(
    ("command", "status", "fact"),
    [
        ("dance", 2, "invalid choice"),
        ("play trumps --see 1", 2, "unrecognized"),
        ("play trumps --seed -1", 2, "from 0 up"),
        ("play trumps --preset snap", 2, "go-fish"),
        ("play quartet --refill all", 2, "from 1 up"),
        ("play trumps --lang sv", 1, "no names in 'sv'"),
        ("replay notes.txt", 1, "not a file that play --save wrote"),
        ("replay cut.json", 1, "cut off"),
        ("check nothing.csv", 1, "No such file"),
        ("check cars --lower-wins colour", 1, "--lower-wins names 'colour'"),
        ("check cars --ranks slow,fast", 2, "Pace=slow,fast"),
        ("trim cars -o notes.txt/pack.toml --cards 4", 1, "notes.txt: "),
        ("simulate trumps --players Ann casual", 2, "'Ann' is no bot"),
    ],
)
def test_a_mistake_gets_a_short_message_and_a_status(run, command, status, fact):
    Path("notes.txt").write_text("notes")
    Path("cut.json").write_text('{"type": "rec')
    ran = run(command)
    assert (ran.status, ran.out) == (status, "")
    assert ran.err.startswith("cardrules: ") and fact in ran.err and ran.err.count("\n") <= 2


@pytest.mark.parametrize(
    ("command", "status", "fact"),
    [
        ("play", 2, "say which game"),
        ("play trumps --bluff", 2, "--bluff is not a house rule of Trumps"),
        ("play trumps --preset go-fish", 2, "supertrumpf or super-trunfo"),
        ("play trumps --first 2", 2, "from 0 to 1"),
        ("play trumps --players 99999999999", 1, "from 2 to 32"),
        ("play trumps --players Ann ann", 2, "twice"),
        ("play trumps --players Ann,,Bo", 2, "empty"),
        ("play trumps --players Ann 3", 2, "is a number"),
        (f"play trumps --players {'x' * 33}", 2, "too long"),
        ("play trumps --save no/such/folder.json", 1, "cannot be written"),
        ("play trumps --save .", 1, "there already"),
        ("play quartet --hand-size 20", 1, "hand_size=20 is too large"),
        ("play --resume nothing", 1, "nothing: No such file"),
        ("play --resume game.json --deck cars", 2, "leave out --deck"),
        ("play --resume game.json --no-bluff", 2, "leave out --no-bluff"),
        ("play quartet --resume game.json", 1, "a game of Trumps"),
        ("advise --resume nothing", 1, "advise --save"),
        ("advise --resume game.json", 1, "cardrules replay game.json"),
        ("advise --resume game.json --preset go-fish", 2, "leave out --preset"),
        ("advise --players 3 --first 3", 2, "from 0 to 2"),
        ("advise --players 1", 2, "from 2 to 32"),
        ("advise --players 3 --hand-size 20", 1, "10"),
    ],
)
def test_a_table_that_cannot_be_set_up_is_refused_in_any_language(run, command, status, fact):
    run("play trumps --save game.json")
    english, greek = run(command), run(f"{command} --lang el")
    assert (english.status, english.out) == (greek.status, greek.out) == (status, "")
    assert fact in english.err and english.err.isascii()
    assert re.search("[ά-ώ]{4}", greek.err) and "Trumps" not in greek.err


def test_the_advice_in_a_balance_report_names_flags(run):
    assert "use --games " in run("check cars --games 4 --all").out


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


# --- Each cure is followed to the letter, as a keyword argument and as the flags that are printed

ARGUMENT = re.compile(r"(\w+)=(\{.*?\}|\[.*?\]|'.*?')")
FLAGS = re.compile(r"(?:--[a-z-]+[ =](?:'[^']*'|\\')+ ?)+")
KIA = "Make,Model,v\nKia,Rio,1\nFiat,Uno,2\n"
# A file, its options so far, which of the cures to take, and what the last card then has.
CASES = {
    "two columns": (KIA, {}, 0, ("A2", "Fiat Uno", [2])),
    "the other column": (KIA, {}, 1, ("A2", "Uno", [2])),
    "model numbers": ("Marque,Modèle,v\nFiat,500,1\nBMW,320,2", {}, 0, ("A2", "BMW 320", [2])),
    "model beside names": ("Name,Model,v\nGull,500,1\nTern,320,2", {}, 1, ("A2", "Tern", [320, 2])),
    "names in doubt": ("Car,v\n911,300\n500,160\nGolf,200", {}, 0, ("A3", "Golf", [200])),
    "a stat": ("Name,Category,v\na,5,1\nb,3,2\nc,5,3", {}, 0, ("A3", "c", [5, 3])),
    "families": ("Name,Category,v\na,5,1\nb,3,2\nc,5,3", {}, 1, ("5B", "c", [3])),
    "class": ("Name,Class\na,Bird\nb,Fish\nc,Bird\nd,Bird\ne,Fish", {}, 0, ("B2", "e", [])),
    "ranks": ('Name,Pace=x\na,fast\nb,"so, so"\nc,Slow\nd,Fast', {}, 0, ("A4", "d", [3])),
    "words as a stat": ("Name,Pace\na,fast\nb,slow", {"stat_columns": "Pace"}, 0, ("A2", "b", [1])),
    "lost arrow": ("Name,-Dog's nap (h) ?\na,3\nb,9", {}, 0, ("A2", "b", [9])),
    "unclear": ("Name,Age (asc)\na,3\nb,9", {}, 0, ("A2", "b", [9])),
    "row numbers": ("Seed,Name\n1,a\n2,b\n3,c", {}, 0, ("A3", "c", [3])),
    "an id": ('Name,"Index\n",v\na,0.9,1\nb,0.5,2', {}, 0, ("A2", "b", [0.5, 2])),
    "dates": ("Name,Released\na,45123\nb,44197", {}, 0, ("A2", "b", [44197])),
    "transposed": ("Film,Stars\nSpeed,4\nPower,2", {}, 0, ("A2", "Power", [2])),
    "no header": ("B1,Gull,12\nB2,Tern,15", {}, 0, ("B2", "Tern", [15])),
    "trump numbers": ("Name,Trump\na,4\nb,9", {}, 0, ("A2", "b", [9])),
    "super trump": ("Name,Note\na,plain\nb,Super trump", {}, 0, ("A2", "b", [])),
    "codes": ("Code,Name,Sea\nA1,a,Red\nA2,b,Dead", {"family_column": "Sea"}, 0, ("B1", "b", [])),
}


def complaints(**options):
    try:
        return "\n".join(cardrules.explain_deck("deck.csv", **options).warnings)
    except cardrules.DeckError as error:
        return str(error)


@pytest.mark.parametrize("case", CASES)
def test_a_cure_works_as_it_is_written(run, case):
    text, options, choice, expected = CASES[case]
    Path("deck.csv").write_text(text, encoding="utf-8")
    name, typed = ARGUMENT.findall(complaints(**options))[choice]
    deck = cardrules.load_deck("deck.csv", **options, **{name: ast.literal_eval(typed)})
    last = deck.cards[-1]
    assert (last.code, last.name, list(last.values.values())) == expected

    command = ["check", "deck.csv", "--games", "1", "--json"]
    command += [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    ran = run(command)
    said = "\n".join(json.loads(ran.out)["warnings"]) if ran.out else ran.err
    cured = json.loads(run(command + shlex.split(FLAGS.findall(said)[choice])).out)
    assert (cardrules.load_deck(cured["deck"]), cured["warnings"]) == (deck, [])


def test_a_column_of_names_that_is_added_as_told_uses_up_no_stat(run):
    Path("deck.csv").write_text("Span,Eggs\n95,4\n150,2", encoding="utf-8")
    [header] = re.findall(r"add a column called '(\w+)'", run("check deck.csv").err)
    Path("deck.csv").write_text(f"Span,Eggs,{header}\n95,4,Barn\n150,2,Snowy", encoding="utf-8")
    assert [stat.key for stat in cardrules.load_deck("deck.csv").stats] == ["Span", "Eggs"]


def test_higher_wins_and_lower_wins_turn_arrows(run, saved):
    run("play trumps --higher-wins weight --lower-wins power --save game.json")
    deck = saved().state.deck
    assert (deck.stat("weight").better, deck.stat("power").better) == ("high", "low")
