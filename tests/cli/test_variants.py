"""A variant of the user's own, in each command that takes house rules."""

import json
import re
from pathlib import Path

import attrs
import pytest

import cardrules

pytestmark = pytest.mark.usefixtures("own_modules")

EXAMPLES = (Path(__file__).parents[2] / "examples" / "house_rules.py").read_text("utf-8")
ODD_ONES = '''
from typing import Literal

@cardrules.variant("odd")
class Odd(quartet.Rules):
    mood: Literal["%(prog)s", "\\x1b[2J", "Σοφία"] = "%(prog)s"
    target: Literal["near", "50%"] = "near"
    quick: bool = True
    no_mercy: bool = False
    no_bluff: bool = False
    seed: int = 1
    games: int = 1
    help: bool = False
    load: int | None = 1

@cardrules.variant("other")
class Other(quartet.Rules):
    quick: int = 5

@cardrules.variant("faulty")
class Faulty(trumps.Rules):
    """The players call in turn."""

    def next_caller(self, usual, played, deck):
        if played.caller == self.seat:
            raise KeyError(played.cards)
        return 1 - played.caller

    seat: int = 0
'''


@pytest.fixture
def run(run):
    Path("mine.py").write_text(EXAMPLES + ODD_ONES, encoding="utf-8")
    return lambda command, *typed, **how: run(f"{command} --load mine.py", *typed, **how)


def test_a_variant_goes_with_a_preset_and_with_flags(run, saved):
    flags = "--preset first-to-three --preset go-fish --target 2 --no-lucky-draw --deck standard"
    ran = run(f"play quartet {flags} --save game.json")
    variant = cardrules.game_kind("quartet").presets["first-to-three"]
    assert saved().state.rules == variant(target=2, ask="family", after_miss="next", hand_size=5)
    for told in ran, run("replay game.json"), run("play --resume game.json"):
        assert "The first player with three quartets wins." in told.out
        assert "target is set to 2" in told.out
    assert "cardrules play --resume game.json --load mine.py" in ran.out


@pytest.mark.parametrize(
    ("flags", "changes"),
    [
        ("odd --target 50% --no-quick", {"target": "50%", "quick": False}),
        ("odd --quick --no-mercy", {"no_mercy": True}),
        ("odd --no-mercy --no-no-mercy", {}),
        ("odd --no-bluff-rule --bluff", {"no_bluff": True, "bluff": True}),
        ("odd --seed 3 --seed-rule 4 --games-rule 5", {"seed": 4, "games": 5}),
        ("odd --help-rule --load-rule none", {"help": True, "load": None}),
        ("other --quick 2", {"quick": 2}),
        ("other --preset=other --quick=0", {"quick": 0}),
        ("first-to-three --target 4", {"target": 4}),
    ],
)
def test_a_field_is_a_flag_whatever_else_has_its_name(run, saved, flags, changes):
    assert run(f"play quartet --save game.json --preset {flags}").err == ""
    variant = cardrules.game_kind("quartet").presets[flags.split()[0]]
    assert saved().state.rules == attrs.evolve(variant(), **changes)


@pytest.mark.parametrize(
    ("flags", "status", "fact"),
    [
        ("quartet --target 2", 2, "add --preset first-to-three or odd"),
        ("quartet --preset other --no-mercy", 2, "add --preset odd"),
        ("trumps --target 2", 2, "--target is not a house rule of Trumps"),
        ("trumps --preset odd", 2, "not for Trumps"),
        ("quartet --preset odd --target 2", 2, "'near'"),
        ("quartet --preset other --quick", 2, "--quick: expected one argument"),
        ("quartet cars --preset odd --quick 2", 2, "unrecognized arguments: 2"),
        ("quartet --preset odd --preset other", 1, "not both"),
    ],
)
def test_a_flag_that_does_not_fit_the_variant_is_refused(run, flags, status, fact):
    ran = run(f"play {flags}")
    assert (ran.status, ran.out) == (status, "") and fact in ran.err


@pytest.mark.parametrize("command", ["play", "simulate", "print", "advise"])
def test_the_help_has_each_field_as_plain_text(run, command):
    text = " ".join(run(f"{command} --preset odd --help", encoding="ascii").out.split())
    assert "--mood {%(prog)s,?[2J,Sofia} Mood (default: %(prog)s)" in text
    assert "--refill N How many cards you draw when you have none (default: 1)" in text
    assert "house rules of first-to-three and odd: --target {near,50%} Target" in text


def test_simulate_plays_the_variant_in_any_number_of_processes(run):
    command = "simulate quartet --players beginner,beginner --games 6 --seed 1 --json"
    usual = json.loads(run(command).out)
    one, two = (run(f"{command} --preset first-to-three --target 1 --jobs {n}") for n in (1, 2))
    assert one == two and json.loads(one.out)["mean_length"] < usual["mean_length"]


def test_the_rules_card_has_the_variants_sentence(run):
    run("print cars -o a.html --rules trumps --rules quartet --preset faulty --preset other")
    words = re.sub(r"(\s|<[^>]*>)+", " ", Path("a.html").read_text("utf-8"))
    assert "The players call in turn." in words and "house rule other is on" in words


def test_check_measures_the_variant(run):
    usual, own = (run(f"check cars --games 4 --json {it}") for it in ("", "--preset loser-calls"))
    assert own.status == 0 and json.loads(own.out)["balance"] != json.loads(usual.out)["balance"]


def test_advise_follows_the_variant(run):
    flags = "--players me Bo Cy Di --first 0 --preset one-ask-each"
    ran = run(f"advise {flags}", "a1 a2 b1 b2 c1 c2 d1 d2", "me bo a3 yes")
    assert ran.err == "" and "Bo" in ran.out.partition("1. ")[2].splitlines()[1]


@pytest.mark.parametrize("command", ["replay", "play --resume"])
def test_a_saved_variant_asks_for_its_file(run, command):
    run("play trumps --preset loser-calls --save game.json")
    record = Path("game.json").read_text("utf-8")
    Path("game.json").write_text(record.replace("loser-calls", "not-loaded"), "utf-8")
    ran = run(f"{command} game.json")
    assert ran.status == 1 and "'not-loaded'" in ran.err and "--load FILE" in ran.err


def test_after_a_move_that_the_variant_fails_on_a_person_can_resign(run, saved):
    command = "play trumps --preset faulty --players Ann beginner --seed 1 --save game.json"
    ran = run(command, "weight", "resign")
    assert (ran.status, ran.err) == (0, "")
    assert "Faulty.next_caller raised KeyError in line" in ran.out
    assert (saved().move_count, saved().outcome.winners) == (0, (1,))


@pytest.mark.parametrize("first", ["Ann", "beginner"])
def test_a_bots_move_that_the_variant_fails_on_stops_the_game_and_tells_no_card(run, saved, first):
    command = f"play trumps --preset faulty --seat 1 --players {first} beginner --seed 1"
    ran = run(f"{command} --save game.json", "weight")
    assert (ran.status, saved().move_count) == (1, 1) and "is saved" in ran.out
    assert re.fullmatch(r".*Faulty.next_caller raised KeyError in line \d+ of mine.py\n", ran.err)


@pytest.mark.parametrize("jobs", [1, 2])
def test_simulate_shows_what_a_faulty_variant_raised(run, jobs):
    ran = run(f"simulate trumps --preset faulty --games 4 --seed 1 --jobs {jobs}")
    assert ran.status == 1 and re.search(r"KeyError: \('[A-H][1-4]'", ran.err)
