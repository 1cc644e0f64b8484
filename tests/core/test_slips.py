"""The library's own errors tell a beginner what to write instead."""

import copy
import pickle

import pytest

import cardrules
from cardrules import IllegalMoveError, Refusal, SetupError, bots, quartet, testing, trumps


@pytest.mark.parametrize(
    ("look_up", "key", "advice"),
    [
        (lambda deck, key: deck[key], "BMW 320i (1977)", "deck.find(text) takes a name"),
        (lambda deck, key: deck[key], 0, "deck.cards[0] is the first card"),
        (lambda deck, key: deck.stat(key), "Power", "'power', 'engine'"),
        (lambda deck, key: deck["A1"].values[key], "Power", "'power', 'engine'"),
        (lambda deck, key: deck["A1"].info[key], "country", "there are none"),
        (lambda deck, key: deck.families[key], "A1", "'A', 'B'"),
    ],
)
def test_a_wrong_key_is_a_key_error_that_says_what_is_right(cars, look_up, key, advice):
    with pytest.raises(KeyError) as caught:
        look_up(cars, key)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert error.args == (key,)
        assert str(error).startswith(repr(key)) and advice in str(error)


def test_a_key_that_may_be_missing_can_still_be_asked_for(cars):
    values = cars["A1"].values
    assert "power" in values and "Power" not in values
    assert (values.get("power"), values.get("Power"), values.get("Power", 0)) == (142, None, 0)


def test_a_view_or_a_turn_lists_what_it_has_in_place_of_a_wrong_name(cars):
    view = trumps.deal(cars, seed=1).view(0)
    for thing, name, message in [
        (view, "hand", r"a view of Trumps has no 'hand': it has .* top, top_card$"),
        (quartet.deal(cars, seed=1).view(0), "top", r"a view of Quartet has no 'top': .* hand,"),
        (bots.Turn(view), "top_card", r"a turn has no 'top_card': it has events, .* view$"),
    ]:
        with pytest.raises(AttributeError, match=message):
            getattr(thing, name)
    assert copy.copy(view) == view == pickle.loads(pickle.dumps(view))


@pytest.mark.parametrize(
    ("game", "thing", "advice"),
    [
        (trumps, "power", "such as trumps.Call('power')"),
        (trumps, trumps.Call, "add the brackets"),
        (trumps, (trumps.Call("power"),), "choose one move"),
        (quartet, "A1", "quartet.Ask(target, card)"),
        (quartet, [], "choose one move"),
    ],
)
def test_what_is_no_move_is_refused_with_the_way_to_write_one(cars, game, thing, advice):
    with pytest.raises(IllegalMoveError) as caught:
        game.deal(cars, seed=1).play(thing)
    assert caught.value.reason == Refusal.NOT_A_MOVE and advice in str(caught.value)


def test_a_bot_that_forgets_to_return_is_told_so(cars):
    with pytest.raises(bots.BotError, match=r"None is not a move.*end in `return`"):
        cardrules.play_out(trumps.deal(cars, 2, seed=1), [lambda turn: None] * 2)


@pytest.mark.parametrize("states", [testing.trumps_states, testing.quartet_states])
@pytest.mark.parametrize("name", ["decks", "rules", "players"])
def test_a_plain_value_in_place_of_a_strategy_is_refused_at_once(states, name):
    with pytest.raises(SetupError, match=rf"{name} must be a Hypothesis strategy, not 2: .*just"):
        states(**{name: 2})
