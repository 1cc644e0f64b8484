"""A game that ends early, and what happens before its first move."""

import pickle

import pytest

import cardrules
from cardrules import (
    EarlyEnding,
    Game,
    GameOver,
    IllegalMoveError,
    Outcome,
    SetupError,
    bots,
    deduction,
    present,
    quartet,
    trumps,
)
from examples import war


@pytest.fixture
def game(cars):
    """Seat 1 has the highest stack, but no more family cards than seat 0."""
    stacks = [["A1", "A2"], ["B1", "red", "yellow", "B2"], ["C1"]]
    return Game(trumps.start(cars, stacks, pot=["D1"]))


def test_when_time_is_up_most_family_cards_wins(game):
    stopped = game.stop()
    assert stopped.outcome == Outcome((0, 1), (2, 2, 1), EarlyEnding.STOPPED)
    assert (game.outcome, stopped.state, stopped.forfeited) == (None, game.state, ())


def test_a_seat_that_forfeits_keeps_its_score_and_cannot_win(game):
    stopped = game.stop(forfeit={1, 0})
    assert stopped.outcome == Outcome((2,), (2, 2, 1), EarlyEnding.FORFEIT)
    assert (stopped.forfeited, game.forfeited) == ((0, 1), ())


def test_in_quartet_most_quartets_wins(cars):
    state = quartet.start(cars, [["A1", "A2", "A3"], ["A4"]], quartets=[[], ["B"]])
    assert Game(state).stop().outcome == Outcome((1,), (0, 1), EarlyEnding.STOPPED)


def test_a_game_from_outside_is_stopped_by_its_scores():
    game = Game(war.deal(seed=1)).play(war.Flip())
    assert game.stop().outcome.scores == (15, 16) and game.opening == ()


def test_after_a_stop_no_move_is_played_until_undo_takes_it_back(game):
    played = game.play(trumps.Call("power"))
    stopped, move = played.stop(), played.state.legal_moves()[0]
    for attempt in (stopped.play, stopped.step):
        with pytest.raises(IllegalMoveError, match="stopped") as refused:
            attempt(move, seat=1)
        assert (refused.value.reason, refused.value.move) == ("game_over", move)
    assert stopped.events == (*played.events, GameOver(stopped.outcome))
    assert (stopped.steps, stopped.states) == (played.steps, played.states)
    assert stopped.undo() == played != stopped and repr(stopped).endswith("1 move: stopped>")


def test_a_stop_is_part_of_the_games_value(game):
    copy = pickle.loads(pickle.dumps(game.stop([1])))
    assert copy == game.stop([1]) != game.stop() and hash(copy) == hash(game.stop([1]))
    assert pickle.loads(pickle.dumps(game.stop())) == game.stop()


def test_bots_leave_a_stopped_game_alone(game):
    stopped = game.stop()
    assert bots.play_out(stopped, [bots.beginner] * 3) == stopped
    assert deduction.knowledge(stopped, 0) == deduction.knowledge(game, 0)
    with pytest.raises(SetupError, match="the game is over"):
        bots.choose(bots.beginner, stopped)


@pytest.mark.parametrize(
    ("forfeit", "message"),
    [
        ([0, 1, 2], "at least one seat must remain"),
        ([3], "each of forfeit, a seat, must be a whole number from 0 to 2"),
        ([True], "each of forfeit"),
        (1, "forfeit must be a list"),
    ],
)
def test_a_forfeit_that_makes_no_sense_is_refused(game, forfeit, message):
    with pytest.raises(SetupError, match=message):
        game.stop(forfeit)


def test_a_finished_or_stopped_game_cannot_be_stopped(cars, game):
    finished = Game(trumps.start(cars, [["A1"], []]))
    assert finished.outcome == finished.state.outcome is not None
    for over in (finished, game.stop()):
        with pytest.raises(SetupError, match="over already"):
            over.stop()


def test_a_stop_is_put_into_words(cars, game):
    def say(stopped):
        return present.describe(stopped.events[-1], cars, names=["Ann", "Ben", "Cleo"])

    assert say(game.stop()) == "Time is up. Ann and Ben share the win."
    assert say(game.stop([0])) == "Whoever gives up or runs out of time loses. Ben wins."


def test_the_opening_tells_what_the_deal_did_and_the_events_do_not(cars):
    game = Game(trumps.start(cars, [["A1"], ["red", "yellow", "B1"]]))
    assert game.opening == (trumps.PenaltyTurnedUp(1, "yellow"), trumps.PenaltyTurnedUp(1, "red"))
    assert game.events == () and game.play(trumps.Call("power")).opening == game.opening
    hands = [["A1", "A2"], ["A3", "A4", *cars.families["B"]]]
    assert Game(quartet.start(cars, hands)).opening == (quartet.Laid(1, "B"),)


@pytest.mark.parametrize("name", ["quartet", "trumps"])
def test_any_seat_can_move_first_with_the_same_cards(cars, name):
    usual, other = (cardrules.deal(name, cars, 3, seed=1, first=first) for first in (0, 2))
    assert (usual.to_move, other.to_move) == (0, 2)
    cards = "hands" if name == "quartet" else "stacks"
    assert getattr(usual, cards) == getattr(other, cards)
    for first in (3, -1, True):
        with pytest.raises(SetupError, match="first, a seat, must be a whole number"):
            cardrules.deal(name, cars, 3, first=first)


def test_a_game_whose_deal_has_no_first_says_so():
    with pytest.raises(SetupError, match="the deal of war takes no first="):
        cardrules.deal("war", war.DECK, first=1)
