"""What a game gives the rest of the library, and how it is found by its name."""

import inspect
from functools import partial
from importlib.util import find_spec

import attrs
import pytest

import cardrules
from cardrules import Game, GameKind, SetupError, deal, game_kind, quartet, register, trumps
from examples import war

pytestmark = pytest.mark.usefixtures("own_registry")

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
        ({"deal": "war:deal"}, "^deal must be a function, not 'war:deal'"),
        ({"state": war.deal()}, "state must be a class"),
        ({"state": war.WarView}, "the class WarView lacks the method is_legal"),
        ({"view": 3}, "view must be a class, not 3"),
        ({"usual_players": 0}, "usual_players must be a whole number from 1"),
        ({"rules": war.Rules()}, "rules must be a dataclass or an attrs class"),
        ({"rules": dict}, "rules must be a dataclass or an attrs class, not .*dict"),
        ({"moves": war.Flip}, "moves must be a list"),
        ({"moves": [war.Took]}, "each of moves must be a subclass of Move"),
        ({"events": [war.Flip]}, "each of events must be a subclass of Event"),
        ({"ending": str}, "ending must be a subclass of StrEnum"),
        ({"words": "war.words"}, "words must be a function, or its place as 'module:name'"),
        ({"bots": {"casual": 3}}, "casual must be a function.*not 3"),
        ({"presets": ["quick"]}, "^presets must be a dict"),
        ({"events": war.Took}, "^events must be a list"),
        ({"bots": [print]}, "bots must be a dict"),
        (
            {"presets": {"quick": war.Rules()}},
            "the preset 'quick' must be a dict of changes.*Rules",
        ),
        ({"presets": {"quick": {"stack": 4}}}, "bare has no house rule 'stack': it has none"),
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


def test_a_game_needs_few_parts_and_a_feature_names_the_part_that_it_lacks(cars):
    kind = attrs.evolve(BARE, name="war", deal=lambda *table, seed: (*table, seed))
    assert (register(kind).house_rules, repr(kind)) == ((), "<GameKind 'war'>")
    assert deal("war", cars, seed=5) == (cars, 2, 5)
    with pytest.raises(SetupError, match=r"deduction needs a part that war lacks.* knowledge=$"):
        cardrules.deduction.start(war.deal().view(0))


def test_a_part_may_be_given_by_its_place():
    assert attrs.evolve(BARE, words="json:dumps").words([1], indent=0) == "[\n1\n]"


def test_a_start_without_annotations_cannot_save_a_game():
    register(attrs.evolve(game_kind("war"), start=partial(war.War)))
    # Later Pythons find no annotations in a partial, where 3.11 refuses to look for them.
    with pytest.raises(cardrules.CardRulesError, match=r"it has none|needs a type annotation"):
        cardrules.dumps(Game(war.deal()))


# --- A game by its name


@pytest.mark.parametrize(
    ("name", "game", "players"), [("quartet", quartet, 4), ("trumps", trumps, 2)]
)
def test_a_kind_is_found_by_its_name_or_by_a_value_of_the_game(cars, name, game, players):
    state, kind = game.deal(cars, seed=1, first=1), game_kind(name)
    for value in (state, state.view(0), state.rules, Game(state), state.legal_moves()[0]):
        assert game_kind(value) is kind
    assert (kind.name, kind.usual_players, state.players) == (name, players, players)
    assert deal(name, cars, seed=1, first=1) == state


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda deck: game_kind("snap"), "no game 'snap': choose from 'quartet', 'trumps'"),
        (lambda deck: game_kind(3), "game_kind takes .*, not a 'int' object$"),
        (lambda deck: game_kind(deck), r"'Deck' object that belongs to no known game \(quartet"),
        (lambda deck: deal(deck, "trumps"), "the game's name must be text"),
        (lambda deck: deal("", deck), "no game ''"),
        (lambda deck: deal("war", deck, first=1), "war takes no first="),
        (lambda deck: deal("war", "cars"), "deck must be a Deck"),
        (lambda deck: deal("war", deck, 0, first=1), "^players must be .* from 1 up"),
        (lambda deck: deal("war", deck, first=7), "^first.*from 0 to 1"),
        (lambda deck: deal("quartet", deck, "two", rules="go-fish"), "players must be a whole"),
        (lambda deck: deal("trumps", deck, rules={"jokers": 1}), "'jokers': it has 'super_trump'"),
        (lambda deck: deal("trumps", deck, rules={3: 1}), "no house rule 3"),
        (lambda deck: deal("trumps", deck, rules=3), "^rules must be a trumps.Rules.*not 3"),
        (lambda deck: cardrules.deduction.start(war.deal()), "seat., not a 'War' object$"),
        (lambda deck: register("war"), "register takes a GameKind, not 'war'"),
        (lambda deck: register(BARE), "the class War belongs to war already"),
        (lambda deck: register(attrs.evolve(BARE, name="trumps")), "'trumps' is a built-in game"),
    ],
)
def test_a_slip_is_explained(cars, attempt, message):
    with pytest.raises(SetupError, match=message):
        attempt(cars)


def test_a_game_may_be_registered_again_and_a_value_from_before_is_told_so():
    before, state_class = war.deal(), type("War", (war.War,), {"__module__": war.__name__})
    again = attrs.evolve(game_kind("war"), state=state_class)
    assert register(again) is again is game_kind("war")
    assert (
        cardrules.game_names()[:2] == ("quartet", "trumps")
        and cardrules.game_names().count("war") == 1
    )
    with pytest.raises(SetupError, match="'War' object from before war was registered again: deal"):
        game_kind(before)
