"""Each lesson runs in Jupyter, and its checks give each usual mistake its hint."""

import importlib
import random
import re
import runpy
import shutil
import textwrap
from functools import partial
from pathlib import Path

import nbclient
import nbformat
import pytest

import cardrules
from cardrules import bots, trumps

pytestmark = pytest.mark.heavy

COURSE = Path(__file__).parents[2] / "course"
NOTEBOOKS = sorted(COURSE.glob("*.ipynb"))


def solutions_file(lesson):
    return COURSE / "solutions" / f"lesson{lesson}.py"


def solutions(lesson):
    """The code of each solution, by the number of its exercise."""
    text = solutions_file(lesson).read_text(encoding="utf-8")
    _, *parts = re.split(r"^# Exercise (\S+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


# --- The notebooks

each_lesson = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
jupyters_own_warnings = pytest.mark.filterwarnings("ignore")


@pytest.fixture
def run(tmp_path):
    """Runs a notebook in what a teacher hands out, and gives its text and its HTML."""
    folder = shutil.copytree(COURSE, tmp_path / "out", ignore=shutil.ignore_patterns("solutions"))

    def run(notebook):
        nbclient.execute(notebook, cwd=str(folder))
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        assert not [output for output in outputs if output.get("name") == "stderr"]
        text = "".join(output.get("text", "") for output in outputs)
        return text, "".join(output.get("data", {}).get("text/html", "") for output in outputs)

    return run


def exercises(notebook):
    cells = [cell for cell in notebook.cells if cell.id.startswith("exercise-")]
    return {cell.id.removeprefix("exercise-").replace("-", "."): cell for cell in cells}


@each_lesson
def test_a_notebook_is_kept_without_outputs_and_has_a_solution_for_each_exercise(path):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    assert list(exercises(notebook)) == list(solutions(path.name[0]))


@each_lesson
@jupyters_own_warnings
def test_an_untouched_notebook_runs_to_its_end_and_passes_no_check(path, run):
    notebook = nbformat.read(path, as_version=4)
    text, html = run(notebook)
    assert re.findall(r"(\S+) is not done yet", text) == list(exercises(notebook))
    assert "✓" not in text and "✗" not in text and "<svg" in html


# What the lesson's text says that a learner will see.
FINDINGS = {
    "1": "power (4, 2)\nengine (4, 2)\nacceleration (4, 2)\nfuel (2, 4)\nweight (2, 4)",
    "2": "Ahead of beginner - True",
    "3": "power 1.0\n   engine 0.68\n   acceleration 0.96",
    "4": "call cunning gives (('B2',), ('A1', 'A4')) with the pot ('C1', 'C2')\ncall strength",
    "5": "keeps_the_cards fails with piles=[[",
    "6": "The loser calls:",
}


@each_lesson
@jupyters_own_warnings
def test_the_solutions_pass_every_check_in_the_notebook(path, run):
    notebook, lesson = nbformat.read(path, as_version=4), path.name[0]
    for number, cell in exercises(notebook).items():
        cell.source = solutions(lesson)[number] + cell.source.splitlines()[-1]
    text, html = run(notebook)
    assert re.findall(r"✓ (\S+) is right", text) == list(exercises(notebook)), text
    assert "○" not in text and "waits for" not in text and FINDINGS[lesson] in text
    assert "forfeit" not in html


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(
    ("game", "lesson", "name"),
    [
        ("trumps", 2, "power_or_weight"),
        ("trumps", 2, "best_stat"),
        ("trumps", 2, "champion"),
        ("quartet", 3, "likeliest_ask"),
    ],
)
def test_a_lessons_bot_plays_whole_games_under_the_default_rules(game, lesson, name, players, cars):
    bot = runpy.run_path(solutions_file(lesson))[name]
    deal = partial(cardrules.deal, game, cars, players)
    results = cardrules.simulate(deal, [bot, *[bots.casual] * (players - 1)], games=20, seed=2)
    assert (results.games, results.unfinished) == (20, 0)


def test_no_check_has_a_solution_that_can_be_pasted():
    checks = "".join(path.read_text(encoding="utf-8") for path in COURSE.glob("checks/*.py"))
    for path in NOTEBOOKS:
        for code in solutions(path.name[0]).values():
            body = [line for line in code.strip().splitlines() if line.strip()]
            work = [line for line in body if not re.match(r'\s*(def |class |@|""")', line)]
            assert not all(re.sub(r"^\s*(return|\w+ =) ", "", it).strip() in checks for it in work)


# --- The checks

CALL = "trumps.Call(key)"
KEEPS = "assert same_cards(piles, play(piles, key))"
TOP = "state.view(seat).top_card.name"
LAST_STAND = "turn.view.top is None"
STEALS_AT_ONCE = "turn.view.held[turn.seat]: return turn.legal_moves()[-1]"
RIGHT = "is right."

# An exercise, a piece of its solution, what a learner writes in its place, and what they are told.
# For the piece `None` the learner's text is the function's whole body.
ATTEMPTS = [
    ("1.1", f"return {TOP}", f"print({TOP})", "Use return"),
    ("1.1", f"return {TOP}", TOP, "returned nothing"),
    ("1.1", TOP, "'BMW 320i (1977)'", "Every input gave the same result"),
    ("1.1", ".top_card.name", ".top", "the card's code"),
    ("1.1", ".top_card.name", ".top_card", "the whole card"),
    ("1.1", ".top_card.name", ".top.name", "deck[code] is the card"),
    ("1.1", ".top_card.name", ".hand[0]", "a view of Trumps has no 'hand'"),
    ("1.1", "view(seat)", "view(0)", "always seat 0's"),
    ("1.1", "view(seat)", "view(seat + 1)", "Counting starts at 0"),
    ("1.1", "view(seat)", "view((seat - 1) % state.players)", "no + 1 or - 1"),
    ("1.1", "view(seat)", "view", "needs round brackets"),
    ("1.1", "view(seat).", "", "A view has a top card"),
    ("1.1", "(state, seat)", "(state)", "Keep the def line"),
    ("1.1", None, "return state.deck[state.stacks[seat][0]].name", RIGHT),
    ("1.2", None, f"state.play({CALL}); return state.scores", "returns a new one"),
    ("1.2", CALL, "key", "such as trumps.Call('power')"),
    ("1.2", CALL, "trumps.Call('key')", "has no stat 'key'"),
    ("1.2", CALL, "trumps.Call(power)", "Text needs quotes"),
    ("1.2", CALL, "trumps.Call('power')", "always call power"),
    ("1.2", ".scores", ".scores()", "takes no round brackets"),
    ("1.2", ".scores", "", "the whole state"),
    ("1.2", None, "state.scores = (4, 2)", "A state never changes"),
    ("1.2", None, f"return list(state.step({CALL})[0].scores)", RIGHT),
    ("1.3", "state = state.play", "state.play", "returns a new one"),
    ("1.3", "state = state.play", "return state.play", "Is return inside your loop?"),
    ("1.3", "in keys", "in keys[-1:]", "Only the last call"),
    ("1.3", None, "while keys: state = state.play(trumps.Call(keys.pop(0)))", "Leave the list"),
    ("1.4", "state.to_move", "0", "The caller is state.to_move"),
    ("1.4", "move.stat", "move", "Those are moves"),
    ("1.4", "legal_moves()", "legal_moves", "needs round brackets"),
    ("1.4", "scores[seat] > state.scores[seat]", "to_move == seat", "after a tie"),
    (
        "1.4",
        "state.play(move).scores[seat] > state.scores[seat]",
        "state.scores[seat] < (state := state.play(move)).scores[seat]",
        "do not assign to state",
    ),
    ("1.4", "return keys", "return set(keys)", RIGHT),
    ("1.5", "[state]", "[]", "first state is missing"),
    ("1.5", "state = state.play", "state.play", "all the same state"),
    ("1.extra", None, f"while not state.outcome: state.play({CALL})", "Does your loop ever end?"),
    ("1.extra", "state in seen", "state in seen[:1]", "Does your loop ever end?"),
    ("1.extra", None, "return False", "Expected: True"),
    ("1.extra", None, "return True", "Expected: False"),
    ("1.extra", "state in seen", "len(seen) > 1000", RIGHT),
    ("2.1", ">= 71", "> 71", "exactly 71"),
    ("2.1", '["power"]', '["Power"]', "is not one of the keys: 'power'"),
    ("2.1", '.values["power"]', ".power", "card.values['power']"),
    ("2.1", "turn.view.top_card", "turn.top_card", "a turn has no 'top_card'"),
    ("2.1", "trumps.Call", "", "A bot returns a move"),
    ("2.1", LAST_STAND, "False", "In a last stand there is no top card"),
    ("2.1", "turn.legal_moves()[0]", "trumps.Call('power')", "no call is legal"),
    ("2.1", "turn.legal_moves()[0]", "trumps.Steal('yellow', 1)", "one of turn.legal_moves()"),
    ("2.1", "legal_moves()[0]", "legal_moves()[-1]", RIGHT),
    ("2.2", 'stat.better == "high"', "True", "lowest value wins"),
    ("2.2", "] > other", "] >= other", "Return True or False"),
    ("2.2", "stat.key", "stat", "Its key is stat.key"),
    ("2.3", "beats(card, other", "beats(other, card", "Swap the two cards"),
    ("2.3", "beats(card, other", "not beats(other, card", "A tie is not a win"),
    ("2.3", "    return count", "        return count", "return after the loop"),
    ("2.4", "trumps.Call(best.key)", "best.key", "A bot returns a move"),
    ("2.4", "best.key", "best.name", "not the stat or its name"),
    ("2.4", "best.key", "max(card.values, key=card.values.get)", "biggest number"),
    ("2.4", ") > cards", ") >= cards", RIGHT),
    ("2.4", LAST_STAND, "False", "In a last stand there is no top card"),
    ("2.4", "deck.stats:", "[deck.stat(m.stat) for m in turn.legal_moves()]:", "Not every legal"),
    ("2.4", f"{LAST_STAND}:\n        return turn.legal_moves()[0]", STEALS_AT_ONCE, RIGHT),
    ("2.5", None, "return table[name].share > table[other].share", "may be luck"),
    ("2.5", ".high", ".low", "The whole interval must lie above"),
    ("2.5", None, "return table['mine'].low > 0.5", "there is no bot 'mine'"),
    ("2.extra", None, "return turn.legal_moves()[0]", "an interval that lies above 50%"),
    ("2.extra", LAST_STAND, "False", "no call is legal"),
    ("2.extra", f"{LAST_STAND}:\n        return turn.legal_moves()[0]", STEALS_AT_ONCE, RIGHT),
    ("2.extra", None, "return turn.legal_moves()[len(turn.events)]", "IndexError"),
    ("2.extra", None, "return None if turn.events else turn.legal_moves()[0]", "on every turn"),
    ("3.1", "not in", "in", "Use not in"),
    ("3.1", "append(card.code)", "append(card)", "whole cards"),
    ("3.1", None, "return {card.code for card in deck} - set(seen)", RIGHT),
    ("3.2", " / len(others)", "", "That is a count"),
    ("3.2", "len(others)", "32", "not all 32"),
    ("3.2", "return count", "return 100 * count", "percentage"),
    ("3.2", "wins(code, other", "wins(other, code", "chance of losing"),
    ("3.2", "count / len(others)", "round(count / len(others), 3)", RIGHT),
    ("3.3", " - view.hand_sizes[view.seat]", "", "not in your own hand"),
    ("3.3", "[view.seat]", "[0]", "not always 0"),
    ("3.3", None, "return 1 / (view.players - 1)", "A bigger hand"),
    ("3.4", "sample(rng)", "sample(random.Random(1))", "Every trial agreed"),
    ("3.4", " / trials", "", "Divide it by trials"),
    ("3.4", None, "return known.odds(code)[seat]", "do not use odds"),
    ("3.4", "[seat]", "[3 - seat]", "give or take"),
    ("3.4", "sample(rng)", "sample(random.Random(rng.random()))", RIGHT),
    ("3.5", "[move.target]", "[move.target - 1]", "the one at move.target"),
    ("3.5", None, "return turn.legal_moves()[0]", "For each legal move"),
    ("3.5", "None, -1", "None, 0", "every chance may be 0"),
    ("3.5", "chance > best", "chance >= best", RIGHT),
    ("3.extra", None, "return win_chance(code, key, others) ** 2", "cannot have the same card"),
    ("4.1", None, "return [state.play(move) for move in state.legal_moves()]", "there twice"),
    ("4.1", "add(state.play(move))", "add(state)", "the state that you were given"),
    ("4.2", "range(moves)", "range(moves + 1)", "one move too many"),
    ("4.2", "in layer", "in [state]", "always look one move ahead"),
    ("4.3", "limit + 1", "limit", "exactly limit moves"),
    ("4.3", "has_won(later)", "later.outcome", "has won alone"),
    ("4.3", "has_won(later)", "later.outcome.winners == (0,)", "None until the game is over"),
    ("4.4", "all(answers)", "any(answers)", "not on your side"),
    ("4.4", "any(answers)", "all(answers)", "one good call is enough"),
    ("4.4", "is not None:", "is not None and moves:", "very last move"),
    ("4.4", "state.play(move), moves - 1", "state, moves", "a case in which it stops"),
    ("4.5", "moves - 1", "moves", "one fewer is left"),
    ("4.5", "state.legal_moves()", "reversed(state.legal_moves())", RIGHT),
    ("4.extra", "min(scores)", "max(scores)", "not on your side"),
    ("5.1", " + len(pot)", "", "The pot is a pile too"),
    ("5.1", None, "return len(piles)", "number of piles"),
    ("5.2", "sorted", "len", "not enough"),
    ("5.2", "sorted", "set", "A set hides"),
    ("5.2", "sorted", "list", "sorted(...)"),
    ("5.3", KEEPS, "assert True", "the pot is lost"),
    ("5.3", KEEPS, "assert False", "a round that has no bug"),
    ("5.3", "assert", "return", "does not return its verdict"),
    ("5.3", KEEPS, "assert count_cards(piles) == count_cards(play(piles, key))", "turns into"),
    ("5.3", "play(piles, key)", "play(piles)", "TypeError"),
    ("5.3", "@given(piles=any_piles, key=any_key)", "", "Keep the @given line"),
    ("5.4", '["B1"]', "[]", "loses no card here"),
    ("5.4", '"C1"', '"A3"', "loses no card here"),
    ("5.4", '"C1"', '"A1"', "one place only"),
    ("5.4", '"C1"', '"Pebble Troll"', "a code of this deck"),
    ("5.4", '["C1"]', "[]", "Each stack needs a card"),
    ("5.4", '"B1"', '"B1", "B2", "B3"', "take away the cards"),
    ("5.4", '["B1"]', '"B1"', "[[left stack], [right stack], [pot]]"),
    ("5.4", '[["A1"], ["C1"], ["B1"]]', '(["B2", "A1"], ["A3"], ["C2"])', RIGHT),
    ("5.5", "right[0]] + pot]", "right[0]]]", "The bug is still there"),
    ("5.5", "[left[0], right[0]] + pot]", "pot + [left[0], right[0]]]", "in front of the pot"),
    ("5.extra", "[(0, 1), (1, 0)]", "[(0, 1)]", "the left stack wins with a lower card"),
    ("5.extra", "[key] > deck", "[key] >= deck", "after a tie"),
    ("6.3", "max_rounds=20, ", "", "after 20 rounds"),
    ("6.3", "(max", "(ties='tied', max", "Nobody asked"),
    ("6.3", "trumps.Rules", "dict", "Write trumps.Rules("),
    ("6.4", ", rules=rules", "", "Pass rules=rules"),
    ("6.4", ").mean_length", ").median_length", "the median"),
    ("6.4", "simulate(deal,", "simulate(deal(1),", "deal must be a function"),
    ("6.1", '== "left"', '== "right"', "swapped"),
    ("6.1", None, "return row.pop(), row", "a tuple, which cannot change"),
    ("6.1", None, "r = list(row); return [r.pop(0 if end == 'left' else -1), r]", RIGHT),
    ("6.2", "append(seat)", "append(seat + 1)", "count from 0"),
    ("6.2", None, "return [scores.index(max(scores))]", "share the win"),
    ("6.2", None, "return max(scores)", "Those are scores"),
    ("6.5", "(played.best[0] + 1) % len(played.cards)", "usual", "the usual caller"),
    ("6.5", " % len(played.cards)", "", "After the last seat"),
    ("6.5", "len(played.cards)", "2", "right for two players"),
    ("6.5", "best[0]", "caller", "after the caller"),
    ("6.5", "best[0]", "best", "TypeError"),
    ("6.5", '@cardrules.variant("loser-calls")', "", "Keep the @cardrules.variant line"),
    ("6.5", "played.best[0]", "usual", RIGHT),
    (
        "6.extra",
        "points(row[0]) - lead(row[1:]) == lead(row)",
        "points(row[0]) > points(row[-1])",
        "a loss by",
    ),
    ("6.extra", '"left"', "row[0]", "not its card"),
    (
        "6.extra",
        "points(row[0]) - lead(row[1:]) == lead(row)",
        "sum(map(points, row[::2])) >= sum(map(points, row[1::2]))",
        RIGHT,
    ),
]


@pytest.fixture
def checks(monkeypatch):
    monkeypatch.syspath_prepend(COURSE)
    return importlib.import_module("checks")


@pytest.fixture
def told(checks, tmp_path, capsys, own_registry):
    """What a learner reads, who has the other solutions and this code for one exercise."""

    def told(exercise, code):
        lesson = solutions_file(exercise[0]).read_text(encoding="utf-8")
        path = tmp_path / "cell.py"
        path.write_text(lesson.replace(solutions(exercise[0])[exercise], code), encoding="utf-8")
        names = {"__file__": str(solutions_file(exercise[0])), "random": random, "trumps": trumps}
        exec(compile(path.read_text(encoding="utf-8"), path, "exec"), names)
        examine = importlib.import_module(f"checks.lesson{exercise[0]}").EXERCISES[exercise]
        checks.check(exercise, names[examine.__name__])
        return capsys.readouterr().out

    return told


@pytest.mark.parametrize(("exercise", "piece", "attempt", "hint"), ATTEMPTS)
def test_an_attempt_gets_its_hint_in_a_few_lines(told, exercise, piece, attempt, hint):
    code = solutions(exercise[0])[exercise]
    assert piece is None or piece in code
    written = code.replace(piece, attempt) if piece else f"{code.splitlines()[0]}\n    {attempt}\n"
    text = told(exercise, written)
    assert text.startswith("✓" if hint == RIGHT else "✗"), text
    assert hint in " ".join(text.split()), text
    assert len(text.splitlines()) <= 18, text


def test_an_error_is_shown_with_its_input_and_the_learners_own_line(told):
    text = told("1.2", "def scores_after(state, key):\n    return state.play(key).scores\n")
    assert "state = trumps.start(deck, [['" in text and "key = 'power'" in text
    assert "in scores_after: return state.play(key).scores" in text and "Traceback" not in text


def test_the_teachers_page_shows_a_real_message(told):
    code = f"def scores_after(state, key):\n    state.play({CALL})\n    return state.scores\n"
    page = (COURSE.parent / "docs/course.md").read_text(encoding="utf-8")
    assert textwrap.indent(told("1.2", code), "    ") in page


def test_an_answer_that_uses_an_unfinished_exercise_is_sent_back_to_it(told):
    blank = "def beats(card, other, stat):\n    return ...\n\n\n"
    assert "uses beats, which is not done yet" in told("2.3", blank + solutions(2)["2.3"])


def test_a_result_in_place_of_its_function_is_explained(checks, capsys):
    checks.check("2.1", trumps.Call("power"))
    assert "no brackets" in capsys.readouterr().out


def test_an_exercise_that_is_broken_again_no_longer_counts(checks, told):
    told("5.1", solutions(5)["5.1"])
    assert checks.passed("5.1")
    checks.check("5.1", len)
    assert not checks.passed("5.1")


@pytest.mark.parametrize("exercise", ["1.9", "7.1", "top_name"])
def test_an_unknown_exercise_is_refused(checks, exercise):
    with pytest.raises(ValueError, match="there is no exercise"):
        checks.check(exercise, len)
