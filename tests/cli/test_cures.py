"""Each cure is followed to the letter, as a keyword argument and as the flags that are printed."""

import ast
import json
import re
import shlex
from pathlib import Path

import pytest

import cardrules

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
