import inspect
from dataclasses import make_dataclass
from importlib.util import find_spec

import attrs
import pytest

from cardrules import GameKind, SetupError, game_kind, quartet, trumps
from examples import war

BARE = GameKind("bare", deal=war.deal, state=war.War, view=war.WarView)


@pytest.mark.parametrize("name", ["quartet", "trumps"])
def test_every_part_of_a_built_in_game_can_be_imported(name):
    kind = game_kind(name)
    parts = [kind.start, kind.state_from_view, kind.words, kind.knowledge, *kind.bots.values()]
    for part in parts + ([kind.encoding] if find_spec("numpy") else []):
        assert inspect.unwrap(part).__module__.startswith(f"cardrules.{name}.")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "War"}, "a game's name must be small letters.*'War'"),
        ({"name": None}, "a game's name must be"),
        ({"deal": "war:deal"}, "deal must be a function"),
        ({"state": war.deal()}, "state must be a class"),
        ({"view": None}, "view must be a class, not None"),
        ({"usual_players": 0}, "usual_players must be a whole number from 1"),
        ({"rules": war.Rules()}, "rules must be a dataclass or an attrs class"),
        ({"rules": dict}, "rules must be a dataclass or an attrs class"),
        ({"rules": make_dataclass("Rules", [("jokers", bool, 2)])}, "jokers must be one of"),
        ({"moves": war.Flip}, "moves must be a list"),
        ({"moves": [war.Took]}, "each of moves must be a subclass of Move"),
        ({"events": [war.Flip]}, "each of events must be a subclass of Event"),
        ({"ending": str}, "ending must be a subclass of StrEnum"),
        ({"words": "war.words"}, "words must be a function, or its place as 'module:name'"),
        ({"bots": {"casual": 3}}, "casual must be a function"),
        ({"bots": [print]}, "bots must be a dict"),
        ({"presets": {"quick": war.Rules()}}, "the preset 'quick' must be a dict of changes"),
        ({"presets": {"quick": {"stack": 4}}}, "bare has no house rule 'stack'"),
        ({"state": war.WarView}, "the class WarView lacks the method is_legal"),
        (
            {"rules": make_dataclass("Rules", [("a", "Nowhere", 1)])},
            "annotations of Rules cannot be read.*Nowhere",
        ),
        ({"presets": {"quick": 3}}, "the preset 'quick' must be .*, not 3$"),
        ({"events": war.Took}, "^events must be a list"),
        ({"presets": ["quick"]}, "presets must be a dict"),
    ],
)
def test_a_part_that_is_not_what_it_should_be_is_named(change, message):
    with pytest.raises(SetupError, match=message):
        attrs.evolve(BARE, **change)


def test_changes_are_made_to_the_suggested_rules(cars):
    kind = game_kind("quartet")
    assert kind.rules_for(cars, 2) == quartet.Rules(hand_size=7)
    assert kind.rules_for(cars, 2, {"bluff": True}) == quartet.Rules(hand_size=7, bluff=True)
    assert kind.rules_for(cars, 2, {"hand_size": None}) == quartet.Rules()
    assert kind.rules_for(cars, 2, quartet.Rules()) == quartet.Rules()


def test_a_preset_is_changes_or_a_function_that_gives_them(cars):
    presets = {"low": {"winner": "low"}, "even": lambda deck, n: {"stack_size": len(deck) // n}}
    kind = attrs.evolve(BARE, rules=war.Rules, presets=presets)
    presets["low"]["winner"] = "high"
    assert kind.rules_for(cars, 2, "low") == war.Rules(winner="low")
    assert kind.rules_for(cars, 4, "even") == war.Rules(stack_size=8)
    with pytest.raises(SetupError, match="bare has no preset 'odd': it has 'low', 'even'"):
        kind.rules_for(cars, 2, "odd")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"jokers": True}, "trumps has no house rule 'jokers': it has 'super_trump', 'ties'"),
        ({"ties": "nobody"}, "ties must be one of 'everyone', 'tied'"),
        (quartet.Rules(), "rules must be a trumps.Rules"),
        (trumps.Rules, "rules must be a trumps.Rules"),
        (3, "rules must be a trumps.Rules.*, not 3$"),
    ],
)
def test_rules_that_the_game_lacks_are_refused(cars, rules, message):
    with pytest.raises(SetupError, match=message):
        game_kind("trumps").rules_for(cars, 2, rules)


def test_a_game_may_have_no_house_rules(cars):
    assert (BARE.house_rules, BARE.rules_for(cars, 2), repr(BARE)) == (
        (),
        None,
        "<GameKind 'bare'>",
    )
    with pytest.raises(SetupError, match="no house rule 'winner': it has none"):
        BARE.rules_for(cars, 2, {"winner": "low"})


@pytest.mark.parametrize("part", ["deal", "words", "state", "rules"])
def test_a_bad_part_is_quoted(part):
    with pytest.raises(SetupError, match=f"^{part} must be .*, not 3$"):
        attrs.evolve(BARE, **{part: 3})


def test_a_bot_is_found_by_its_level():
    assert attrs.evolve(BARE, bots={"casual": print}).bots["casual"] is print


def test_the_number_of_players_is_checked_before_a_preset_computes_with_it(cars):
    with pytest.raises(SetupError, match="players must be a whole number"):
        game_kind("quartet").rules_for(cars, "two", "go-fish")
