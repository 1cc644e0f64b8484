"""A variant in words."""

import pickle

import pytest

import cardrules
from cardrules import IllegalMoveError, present, quartet, trumps
from examples.house_rules import FirstStatAfterATie, FirstToThree, LowestWins
from tests.any_variant import deciding
from tests.trumps.positions import SPEED, WEIGHT, start

pytestmark = pytest.mark.usefixtures("own_registry")

SENTENCE = "The first player with three quartets wins."


def test_the_docstring_comes_first_and_then_what_else_has_changed():
    assert present.rules_text(FirstToThree()) == SENTENCE
    first, own, built_in = present.rules_text(FirstToThree(target=2, bluff=True)).splitlines()
    assert (first, own) == (SENTENCE, "The house rule target is set to 2.")
    assert built_in == present.rules_text(quartet.Rules(bluff=True))


@pytest.mark.parametrize(
    ("docstring", "text"),
    [
        ("One {line}\n    and 100%.\n\n    Attributes: more\n    ", "One {line} and 100%."),
        (None, "The house rule ours is on."),
    ],
)
def test_its_sentence_is_the_first_paragraph_on_one_line_or_else_its_name(docstring, text):
    assert present.rules_text(deciding(trumps, __doc__=docstring)()) == text


def test_a_default_that_it_changes_is_told_too():
    told = present.rules_text(deciding(trumps, __doc__="Ours.", ties="tied")())
    assert told == f"Ours.\n{present.rules_text(trumps.Rules(ties='tied'))}"


@pytest.mark.parametrize("lang", present.languages())
def test_it_is_the_last_step_of_how_to_play_in_any_language(cars, lang):
    *usual, last = present.how_to_play(FirstToThree(), cars, lang=lang)
    assert tuple(usual) == present.how_to_play(quartet.Rules(), cars, lang=lang)
    assert last.endswith(SENTENCE)


def test_it_is_on_the_rules_card_as_text(cars):
    sheet = present.print_sheet(cars, rules=[deciding(trumps, __doc__="<script>Zebras</script>")()])
    assert "Zebras" in sheet and "<script>" not in sheet


@pytest.mark.parametrize("stacks", ["A2=9 A3=1", "A2*=9 A3=1", "A2=9 A3*=1"])
def test_a_round_that_it_decided_is_not_put_down_to_a_super_trump(stacks):
    state, events = start(*stacks.split(), rules=LowestWins()).step(SPEED)
    told = present.describe(events[0], state.deck)
    assert told.endswith("A house rule decides the round. Seat 1 wins the round.")
    assert "super trump" not in told


def test_a_round_that_it_left_alone_is_told_as_usual():
    state, events = start("A2*=1 B2", "A3=9 B3", rules=deciding(trumps)()).step(SPEED)
    assert "The super trump beats A3." in present.describe(events[0], state.deck)


def test_a_refusal_says_why_whether_the_move_was_played_or_typed():
    state = start("A2 B2", "A3 B3", pot="C1", rules=FirstStatAfterATie())
    for attempt in lambda: state.play(WEIGHT), lambda: present.read_move("weight", state.view(0)):
        with pytest.raises(IllegalMoveError, match=FirstStatAfterATie.__doc__) as refused:
            attempt()
        error = pickle.loads(pickle.dumps(refused.value))
        assert present.describe(error, state.deck, lang="de").endswith(
            f". {FirstStatAfterATie.__doc__}"
        )


def test_only_an_allowed_stat_has_a_number_and_it_is_the_number_to_type():
    rules = deciding(trumps, callable_stats=lambda self, usual, pot: ["weight"])()
    view = start("red A2=5 B2", "A3 B3", rules=rules).view(0)
    lines = present.view_text(view).splitlines()
    assert [line for line in lines if "5 " in line] == ["speed: 5 ↑", "1. weight: 5 ↓"]
    assert present.read_move("1", view) == WEIGHT
    assert f"2. {present.describe(present.read_move('2', view), view.deck)}" in lines


def test_its_ending_is_told_with_the_score(cars):
    state = cardrules.deal("quartet", cars, rules="first-to-three", seed=1)
    game = cardrules.play_out(state, [cardrules.bots.casual] * 4, seed=1)
    assert present.describe(game.outcome, cars).endswith("wins with 3 quartets.")
