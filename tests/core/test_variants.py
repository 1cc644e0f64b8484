"""Defining a variant, choosing it, and what comes of an answer that makes no sense."""

import pickle
from functools import cached_property
from random import Random
from typing import ClassVar, Literal

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import Game, SetupError, VariantError, deal, game_kind, quartet, trumps, variant
from examples.house_rules import FirstToThree, LoserCalls, OneAskEach
from tests import any_rules
from tests.any_variant import deciding
from tests.quartet import test_contract as quartets_contract
from tests.trumps import positions
from tests.trumps import test_contract as trumps_contract

pytestmark = pytest.mark.usefixtures("own_registry")

# --- Defining one


def test_a_variant_is_a_frozen_value_with_the_games_rules_and_its_own():
    rules = FirstToThree(target=2, bluff=True)
    assert (rules.target, rules.bluff, rules.refill) == (2, True, 1)
    assert (
        rules
        == pickle.loads(pickle.dumps(rules))
        == attrs.evolve(FirstToThree(bluff=True), target=2)
    )
    assert len({rules, FirstToThree(), OneAskEach(), quartet.Rules(), FirstToThree()}) == 4
    with pytest.raises(AttributeError):
        rules.target = 3


def test_its_fields_are_house_rules_like_any_other():
    @variant("moody")
    class Moody(trumps.Rules):
        mood: Literal["calm", "wild"] = "calm"
        loud: bool = False
        limit: int | None = None
        MOST = 5
        _hidden: int = 2
        LEAST: ClassVar[int] = 1

        @cached_property
        def _span(self):
            return self.MOST - self.LEAST

    kind = game_kind("trumps")
    *built_in, mood, loud, limit = kind.house_rules_of(Moody())
    assert tuple(built_in) == kind.house_rules == kind.house_rules_of(trumps.Rules())
    assert (mood.choices, loud.default, limit.optional) == (("calm", "wild"), False, True)
    assert Moody()._span == 4
    with pytest.raises(SetupError, match="mood must be one of 'calm', 'wild'"):
        Moody(mood="odd")


def test_it_may_give_a_built_in_rule_another_default(cars):
    @variant("small-hands")
    class SmallHands(quartet.Rules):
        bluff = True
        hand_size: int = 3

    assert deal("quartet", cars, 2, rules="small-hands").rules == SmallHands(
        bluff=True, hand_size=3
    )
    assert deal("quartet", cars, rules="small-hands no-bluff hand_size=all").rules.hand_size is None
    assert pickle.loads(pickle.dumps(quartet.Rules())).bluff is False


def test_two_variants_are_joined_by_inheriting_from_both(cars):
    @variant("louder")
    class Louder(OneAskEach):
        volume: int = 1
        bluff = True

    @variant("both")
    class Both(FirstToThree, Louder):
        volume = 2

    state = deal("quartet", cars, rules="both target=1", seed=1)
    assert (state.rules.volume, state.rules.bluff) == (2, True)
    assert f"{FirstToThree.__doc__} {OneAskEach.__doc__}" in cardrules.present.rules_text(Both())
    game = cardrules.play_out(state, [cardrules.bots.casual] * 4, seed=1)
    assert max(game.outcome.scores) == 1
    assert [step.seat for step in game.steps[1:]] == [move.target for move in game.moves[:-1]]


def test_it_may_have_a_base_that_is_no_variant():
    @variant("ours")
    class Ours(quartet.Rules, type("Helpers", (), {})):
        limit: int = 2
        bluff = True

    assert cardrules.to_data(Ours())["variant"]["values"] == {"limit": 2}


def test_it_may_be_defined_again_as_in_a_notebook(cars):
    old = deal("trumps", cars, rules=deciding(trumps)())
    new = deciding(trumps, next_caller=lambda self, usual, played, deck: 1)
    assert type(deal("trumps", cars, rules="ours").rules) is new
    assert old.play(old.legal_moves()[0]).outcome is None


def test_a_class_that_is_frozen_already_will_do():
    @variant("ours")
    @attrs.frozen(kw_only=True)
    class Ours(trumps.Rules):
        limit: int = 2

    assert Ours(limit=3).limit == 3


@pytest.mark.parametrize("name", ["", "two words", "a=b", "-x", None, LoserCalls])
def test_a_name_that_could_not_be_typed_is_refused(name):
    with pytest.raises(SetupError, match=r'as in @cardrules.variant\("loser-calls"\)'):
        variant(name)


@pytest.mark.parametrize(
    "name", ["go-fish", "Go_Fish", "bluff", "no-bluff", "standard", "One_Ask_Each"]
)
def test_a_name_that_means_something_else_is_refused(name):
    with pytest.raises(SetupError, match="already: give the variant another name"):
        deciding(quartet, name)


@pytest.mark.parametrize("cls", [trumps.Rules, dict, type("Plain", (), {}), trumps.Call, print])
def test_only_a_subclass_of_a_built_in_games_rules_can_be_a_variant(cls):
    with pytest.raises(SetupError, match=r"a subclass of trumps\.Rules or quartet\.Rules"):
        variant("ours")(cls)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"next_calller": lambda *_: 0}, "next_calller is no decision .* of trumps.*'next_caller'"),
        ({"round_winner": lambda *_: 0}, "round_winner is no decision"),
        ({"targets": lambda *_: 0}, "targets is no decision"),
        ({"game_over": lambda self, heights: True}, "game_over is no decision"),
        ({"last_stan": False}, "last_stan is no decision or house rule.*'last_stand'"),
        ({"is_over": lambda self: True}, r"must be written def is_over\(self, heights\)"),
        ({"is_over": True}, "must be written def is_over"),
        ({"__annotations__": {"stat": str}, "stat": "x"}, "'stat' must be a Literal, a bool"),
        ({"__annotations__": {"limit": int}}, "'limit' needs a default"),
        ({"ties": "nobody"}, "ties must be one of"),
    ],
)
def test_a_slip_in_the_class_is_named_and_nothing_is_registered(members, message):
    with pytest.raises(SetupError, match=message):
        deciding(trumps, **members)
    assert "ours" not in game_kind("trumps").presets


def test_helpers_and_static_decisions_are_allowed(cars):
    rules = deciding(
        trumps, target=3, worth=lambda self: 1, is_over=staticmethod(lambda heights: True)
    )()
    assert deal("trumps", cars, rules=rules).outcome


@pytest.mark.parametrize("base", [trumps.Rules, LoserCalls])
def test_a_subclass_without_the_decorator_is_told_of_it(base):
    with pytest.raises(SetupError, match=r"Ours is a subclass .* @cardrules\.variant"):
        type("Ours", (base,), {})()


# --- Choosing one


@pytest.mark.parametrize(
    ("text", "players", "rules"),
    [
        ("first-to-three", 4, FirstToThree()),
        ("first-to-three", 2, FirstToThree(hand_size=7)),
        ("bluff, First to three, target = 2", 4, FirstToThree(target=2, bluff=True)),
        (
            "first-to-three 7-familles hand_size=5",
            3,
            FirstToThree(after_miss="next", lucky_draw=True, hand_size=5),
        ),
    ],
)
def test_its_name_is_a_preset_and_its_fields_can_be_typed(cars, text, players, rules):
    assert deal("quartet", cars, players, rules=text).rules == rules
    assert game_kind("quartet").presets["first-to-three"] is FirstToThree
    assert "first-to-three" not in game_kind("trumps").presets


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("target=2", "no house rule 'target'"),
        ("first-to-three target=many", "target must be a whole number"),
        ("first-to-three one-ask-each", "not both 'first-to-three' and 'one-ask-each'"),
        ("first-to-four", "no preset 'first-to-four'.*'first-to-three'"),
        (FirstToThree, "add the brackets"),
        (LoserCalls(), "must be a quartet.Rules"),
    ],
)
def test_a_choice_that_will_not_do_is_refused(cars, rules, message):
    with pytest.raises(SetupError, match=message):
        deal("quartet", cars, rules=rules)


# --- Answers that make no sense


def played(decision, method):
    """Deal, and play one move, which asks every decision."""
    game = quartet if decision in ("targets", "next_mover") else trumps
    rules = deciding(game, **{decision: method})()
    if game is quartet:
        return quartet.start(positions.pack("A"), [["A1"], ["A2", "A3", "A4"]], rules=rules).play(
            quartet.Ask(1, "A2")
        )
    return positions.start("A2=9 B2", "A3=1 B3", "", rules=rules).play(positions.SPEED)


@pytest.mark.parametrize(
    ("decision", "answers"),
    [
        ("callable_stats", ["speed", ["size"], [0], None, 3, {"speed": 1}]),
        ("round_winners", [0, [2], [-1], [True], [0.0], ["A2"], [[0]], None]),
        ("next_caller", [3, -1, True, 1.0, [0], "0", None]),
        ("is_over", [None, "no", 2, []]),
        ("targets", [1, [0], [2], None]),
        ("next_mover", [2, -1, False, (1,), None]),
    ],
)
def test_an_answer_that_makes_no_sense_raises_an_error_that_names_the_method(decision, answers):
    for answer in answers:
        with pytest.raises(VariantError, match=f"'ours' is faulty: Ours.{decision} must answer"):
            played(decision, lambda *facts, answer=answer: answer)


def test_a_wrong_answer_is_only_in_the_cause_since_it_may_name_a_card():
    with pytest.raises(VariantError, match="nothing but 0, 1 here") as raised:
        played("round_winners", lambda self, usual, stat, cards, deck: cards)
    assert "A3" in str(raised.value.__cause__) and "A3" not in str(raised.value)


def test_an_answer_may_come_from_a_generator():
    def round_winners(self, usual, stat, cards, deck):
        yield 1

    assert played("round_winners", round_winners).caller == 1


def test_an_error_in_a_decision_is_told_by_its_place_and_names_no_card():
    def round_winners(self, usual, stat, cards, deck):
        return {}[cards[1]]

    with pytest.raises(
        VariantError, match=r"raised KeyError in line \d+ of test_variants\.py$"
    ) as raised:
        played("round_winners", round_winners)
    assert isinstance(raised.value.__cause__, KeyError)


def test_a_game_whose_variant_has_failed_can_still_be_seen_and_stopped():
    def callable_stats(self, usual, pot):
        return None if pot else usual

    game = Game(
        positions.start(
            "A2=1 B2", "A3=1 B3", rules=deciding(trumps, callable_stats=callable_stats)()
        )
    )
    with pytest.raises(VariantError, match="does it end in `return`"):
        game.play(positions.SPEED)
    assert game.view(0).legal_moves() and game.stop([0]).outcome.winners == (1,)


ANSWERS = st.recursive(
    st.integers(-1, 4) | st.booleans() | st.sampled_from([None, "speed", "weight", "A1"]),
    lambda items: st.lists(items, max_size=3),
    max_leaves=3,
)


@pytest.mark.parametrize("game", [trumps, quartet], ids=["trumps", "quartet"])
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_a_variant_that_answers_anything_or_tells_all_it_sees_loses_and_leaks_no_card(
    game, data, seed
):
    """It need not even answer alike twice. No error may name a card, since no move was played."""
    rng, wild = Random(seed), []

    def decide(usual):
        def method(self, *facts):
            if not wild or rng.random() < 0.7:
                return usual(self, *facts)
            if rng.random() < 0.2:
                raise ValueError(facts)
            return rng.choice([data.draw(ANSWERS), facts, repr(facts)])

        return method

    usual = {name: it for name, it in vars(game.Rules).items() if name[0] != "_" and callable(it)}
    cls = deciding(game, **{name: decide(method) for name, method in usual.items()})
    states, cards = {
        trumps: (any_rules.trumps_states, trumps_contract.cards),
        quartet: (any_rules.quartet_states, quartets_contract.cards),
    }[game]
    state = data.draw(states(rules=cardrules.testing.house_rules(cls), max_moves=0))
    pack, wild, told = sorted(cards(state)), [True], ""
    codes = [card.code for card in state.deck if card.code not in repr(state.deck.stats)]
    for _ in range(30):
        try:
            if moves := state.legal_moves():
                state = state.play(rng.choice(moves))
        except (VariantError, cardrules.IllegalMoveError) as error:
            told += str(error)
        assert sorted(cards(state)) == pack
    assert not [code for code in codes if code in told]
