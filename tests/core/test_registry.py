import attrs
import pytest

import cardrules
from cardrules import Game, GameKind, SetupError, game_kind, game_names, quartet, trumps
from cardrules.core.kinds import unknown
from examples import war

pytestmark = pytest.mark.usefixtures("own_registry")


def test_the_built_in_games_come_first():
    assert game_names()[:2] == ("quartet", "trumps") and "war" in game_names()


@pytest.mark.parametrize(("name", "game"), [("quartet", quartet), ("trumps", trumps)])
def test_a_kind_is_found_by_its_name_or_by_a_value_of_the_game(cars, name, game):
    state, kind = game.deal(cars, seed=1), game_kind(name)
    for value in (state, state.view(0), state.rules, Game(state), state.legal_moves()[0]):
        assert game_kind(value) is kind
    assert (kind.name, kind.usual_players) == (name, state.players)
    assert cardrules.deal(name, cars, seed=1) == state


def test_two_players_of_quartet_get_a_stock_unless_the_rules_are_given(cars):
    assert len(cardrules.deal("quartet", cars, 2).stock) == 18
    assert cardrules.deal("quartet", cars, 2, rules=quartet.Rules()).stock == ()


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda deck: game_kind("snap"), "no game 'snap': choose from 'quartet', 'trumps'"),
        (lambda deck: game_kind(3), "game_kind takes .*, not a 'int' object$"),
        (lambda deck: game_kind(deck), r"'Deck' object that belongs to no known game \(quartet"),
        (lambda deck: cardrules.deal(deck, "trumps"), "the game's name must be text"),
        (lambda deck: cardrules.deal("war", "cars"), "deck must be a Deck"),
        (lambda deck: cardrules.deal("quartet", deck, "two"), "players must be a whole number"),
        (lambda deck: cardrules.register("war"), "register takes a GameKind, not 'war'"),
        (lambda deck: cardrules.deal("", deck), "no game '': choose from 'quartet'"),
        (lambda deck: cardrules.deal("war", deck, 0, first=1), "^players must be .* from 1 up"),
    ],
)
def test_a_slip_is_explained(cars, attempt, message):
    with pytest.raises(SetupError, match=message):
        attempt(cars)


def test_a_game_from_outside_may_be_registered_again_but_a_built_in_one_may_not():
    again = attrs.evolve(game_kind("war"), usual_players=3)
    assert cardrules.register(again) is again is game_kind("war") is game_kind(war.deal())
    assert game_names().count("war") == 1
    with pytest.raises(SetupError, match="'trumps' is a built-in game"):
        cardrules.register(attrs.evolve(again, name="trumps"))


def test_a_class_belongs_to_one_game():
    with pytest.raises(SetupError, match="the class War belongs to war already"):
        cardrules.register(attrs.evolve(game_kind("war"), name="battle"))


def test_a_game_without_house_rules_is_dealt_without_them(cars):
    def deal(deck, players, *, seed):
        return deck, players, seed

    cardrules.register(GameKind("war", deal=deal, state=war.War, view=war.WarView))
    assert cardrules.deal("war", cars, seed=5) == (cars, 2, 5)


def test_a_value_from_before_a_game_was_registered_again_is_told_so():
    before, again = war.deal(), type("War", (war.War,), {"__module__": war.__name__})
    cardrules.register(attrs.evolve(game_kind("war"), state=again))
    with pytest.raises(SetupError, match="'War' object from before war was registered again: deal"):
        game_kind(before)


def test_first_must_be_one_of_the_seats_in_any_game():
    with pytest.raises(SetupError, match="first, a seat, must be a whole number from 0 to 1"):
        cardrules.deal("war", war.DECK, first=7)


def test_a_known_value_in_the_wrong_place_is_named_by_its_type_alone():
    assert str(unknown(war.deal(), "give a view")) == "give a view, not a 'War' object"
