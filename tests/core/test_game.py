"""A game's history, undo, an early stop, and what a seat sees after one."""

import copy
import dataclasses
import json
import pickle
import weakref
from dataclasses import dataclass
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import cardrules
from cardrules import EarlyEnding, Game, Outcome, SetupError, deduction, present, quartet, trumps
from cardrules.testing import games
from examples import war
from tests import any_rules
from tests.quartet.positions import pack

any_state = any_rules.trumps_states() | any_rules.quartet_states()
MISSES = quartet.Ask(1, "A3"), quartet.Ask(0, "A3")


@pytest.fixture
def endless(cars):
    return Game(quartet.start(cars, [["A1"], ["A2"], ["A3", "A4"]]), tags={"seat 0": "Ada"})


@given(games(any_state, max_moves=30))
def test_a_games_history_is_what_stepping_through_its_moves_gives(game):
    again, states, steps = Game(game.initial), [game.initial], []
    for move in game.moves:
        seat = again.state.to_move
        again, events = again.step(move, seat=seat)
        states.append(again.state)
        steps.append((seat, move, events))
    assert (game, hash(game)) == (again, hash(again))
    assert (game.states, game.steps, game.move_count) == (tuple(states), tuple(steps), len(steps))
    assert game.events == tuple(event for step in game.steps for event in step.events)


@given(actions=st.lists(st.tuples(st.sampled_from(["play", "undo"]), st.integers(1, 40))))
def test_any_mix_of_playing_and_undoing_agrees_with_a_plain_list(cars, actions):
    states, moves = [trumps.deal(cars, seed=1)], []
    game = Game(states[0])
    for action, times in actions:
        for _ in range(times):
            if action == "play" and (legal := states[-1].legal_moves()):
                moves.append(legal[times % len(legal)])
                states.append(states[-1].play(moves[-1]))
                game = game.play(moves[-1])
            elif action == "undo" and moves:
                del states[-1], moves[-1]
                game = game.undo()
        assert (game.state, game.move_count) == (states[-1], len(moves))
        assert (game.states, game.moves) == (tuple(states), tuple(moves))


def test_a_move_leaves_the_game_as_it_was(endless):
    later = endless.play(MISSES[0])
    assert (endless.moves, later.moves, later.tags) == ((), MISSES[:1], {"seat 0": "Ada"})
    assert later.steps == ((0, MISSES[0], endless.step(MISSES[0])[1]),)
    assert repr(later) == "<Game after 1 move: seat 1 to move>" and later.undo() == endless
    for play in (endless.play, endless.step):
        with pytest.raises(cardrules.IllegalMoveError, match="not the turn of seat 1"):
            play(MISSES[0], seat=1)
    with pytest.raises(cardrules.CardRulesError, match="no move to undo"):
        later.undo().undo()
    with pytest.raises(AttributeError):
        endless.state = later.state


def test_games_that_reach_one_position_by_other_moves_or_with_other_tags_differ(endless):
    assert endless.play(MISSES[0]).state == endless.play(quartet.Ask(1, "A4")).state
    assert endless.play(MISSES[0]) != endless.play(quartet.Ask(1, "A4"))
    assert Game(endless.state) != endless != endless.state


def test_a_game_is_a_value_with_its_moves_its_tags_and_its_stop(endless):
    played = endless.play(MISSES[0])
    values = [endless, played, played.stop(), played.stop([1]), Game(played.state, {"note": ""})]
    assert pickle.loads(pickle.dumps(values)) == values == copy.deepcopy(values)
    assert len(set(map(hash, values + pickle.loads(pickle.dumps(values))))) == len(values)
    assert cardrules.loads(cardrules.dumps(played.stop())) == played.stop()
    assert copy.copy(played) == played == weakref.ref(played)()


def test_a_game_keeps_few_of_its_positions_and_fewer_of_a_large_deck():
    def kept(deck):
        game, states = Game(quartet.deal(deck, seed=1)), []
        while game.move_count < 64:
            game = game.play(game.state.legal_moves()[0])
            states.append(weakref.ref(game.state))
        return sum(state() is not None for state in states)

    assert kept(pack("ABCDEFGH", 50)) < kept(pack()) < 8


@pytest.mark.heavy
def test_a_very_long_game_compares_pickles_and_is_dropped_without_recursion(endless):
    game = endless
    for count in range(100_000):
        game = game.play(MISSES[count % 2])
    restored = pickle.loads(pickle.dumps(game))
    assert restored == game and restored.undo().move_count == 99_999
    del game, restored


def test_a_game_needs_a_state_and_tags_of_text(cars):
    state = trumps.deal(cars, seed=1)
    with pytest.raises(SetupError, match=r"from a state.*'View'.* lacks is_legal, play, step$"):
        Game(state.view(0))
    with pytest.raises(SetupError, match="tag 'round' must be text"):
        Game(state, tags={"round": 1})
    with pytest.raises(SetupError, match="a key in tags must be text"):
        Game(state, tags={1: "Ada"})
    with pytest.raises(SetupError, match=r"^tags must be a dict"):
        Game(state, tags=["Ada"])


def test_the_opening_tells_what_the_deal_did_and_the_events_do_not(cars):
    game = Game(trumps.start(cars, [["A1"], ["red", "yellow", "B1"]]))
    assert game.opening == (trumps.PenaltyTurnedUp(1, "yellow"), trumps.PenaltyTurnedUp(1, "red"))
    assert game.events == () and game.play(trumps.Call("power")).opening == game.opening
    hands = [["A1", "A2"], ["A3", "A4", *cars.families["B"]]]
    assert Game(quartet.start(cars, hands)).opening == (quartet.Laid(1, "B"),)


# --- Stopping a game early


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


def test_a_game_from_outside_is_stopped_by_its_scores_and_needs_no_deck():
    game = Game(war.deal(seed=1)).play(war.Flip())
    assert game.stop().outcome.scores == (15, 16) and game.opening == ()
    state = dataclasses.replace(war.deal(), deck=None)
    assert Game(state).states == (state,)


def test_after_a_stop_no_move_is_played_until_undo_takes_it_back(game):
    played = game.play(trumps.Call("power"))
    stopped, move = played.stop(), played.state.legal_moves()[0]
    for attempt in (stopped.play, stopped.step):
        with pytest.raises(cardrules.IllegalMoveError, match="stopped") as refused:
            attempt(move, seat=1)
        assert (refused.value.reason, refused.value.move) == ("game_over", move)
    assert stopped.events == (*played.events, cardrules.GameOver(stopped.outcome))
    assert (stopped.steps, stopped.states) == (played.steps, played.states)
    assert stopped.undo() == played != stopped and repr(stopped).endswith("1 move: stopped>")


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
    assert repr(finished) == "<Game after 0 moves: over>"
    for over in (finished, game.stop()):
        with pytest.raises(SetupError, match="over already"):
            over.stop()


def test_a_stop_is_put_into_words(cars, game):
    def say(stopped):
        return present.describe(stopped.events[-1], cars, names=["Ann", "Ben", "Cleo"])

    assert say(game.stop()) == "Time is up. Ann and Ben share the win."
    assert say(game.stop([0])) == "Whoever gives up or runs out of time loses. Ben wins."


# --- What a seat sees after a stop

SCHEMA = Draft202012Validator(cardrules.records.schema("view"))


def assert_ended(view, game, kind):
    assert (view.to_move, view.legal_moves(), view.outcome) == (None, (), game.outcome)
    assert view.scores == game.outcome.scores and isinstance(view, kind.view)
    assert present.view_text(view).endswith(present.describe(game.outcome, view.deck))
    data = json.loads(json.dumps(cardrules.to_data(view)))
    assert (data["to_move"], data["legal_moves"]) == (None, [])
    assert cardrules.from_data(data, cardrules.View, deck=view.deck) == view
    assert hash(pickle.loads(pickle.dumps(view))) == hash(view) and view != game.undo().view(0)
    return data


@given(any_state, st.sets(st.integers(0, 3)))
def test_a_stopped_games_view_has_the_outcome_and_no_mover(state, forfeit):
    if state.outcome is None:
        game = Game(state).stop(seat for seat in forfeit if seat < state.players - 1)
        for seat in None, state.to_move:
            SCHEMA.validate(assert_ended(game.view(seat), game, cardrules.game_kind(state)))


@given(any_state, st.randoms())
def test_a_client_can_follow_the_move_after_which_a_game_is_stopped(state, rng):
    if (seat := state.to_move) is not None:
        game, events = Game(state).step(rng.choice(state.legal_moves()))
        view = game.view(seat) if game.outcome else game.stop().view(seat)
        for known in deduction.start(state.view(seat)).after(events, view), deduction.start(view):
            assert known.fits(game.state) and known.fits(known.sample(Random(1)))


@pytest.mark.parametrize("end", ["resign", "time_out", "stop"])
def test_a_room_and_its_updates_give_that_view(cars, end):
    room = cardrules.rooms.Room("quartet", cars, seed=1).sit("Ann").fill()
    room = room.resign(0) if end == "resign" else getattr(room, end)()
    assert room.view(0) == room.update(0).view == room.game.view(0)
    assert room.view(0).outcome == room.outcome and room.view(0).hand == room.game.state.hands[0]


def test_a_stop_that_the_rules_would_not_give_is_refused(cars):
    data = cardrules.to_data(Game(cardrules.deal("trumps", cars, 3, seed=1)).stop().view(0))
    for change in {"to_move": 0}, {"outcome": data["outcome"] | {"winners": [1]}}:
        with pytest.raises(cardrules.RecordError):
            cardrules.from_data(data | change, cardrules.View, deck=cars)


@dataclass(frozen=True)
class ComputingView:
    """It has no field for its mover, its scores or its outcome."""

    seat: int | None
    deck: cardrules.Deck
    rules: war.Rules
    due: int
    players, out, outcome = 2, (), None

    @property
    def to_move(self):
        return self.due

    @property
    def scores(self):
        return (3, 3)

    def legal_moves(self):
        return (war.Flip(),) if self.seat == self.to_move else ()


@dataclass(frozen=True)
class ListingView:
    """Its legal moves do not follow from its mover."""

    seat: int | None
    deck: cardrules.Deck
    rules: war.Rules
    to_move: int | None
    scores: tuple[int, ...] = (3, 3)
    outcome: cardrules.Outcome | None = None
    players, out = 2, ()

    def legal_moves(self):
        return (war.Flip(),) if self.seat == 0 else ()


@pytest.mark.parametrize("own_view", [None, ComputingView, ListingView])
def test_a_game_from_outside_gives_such_a_view_too(own_registry, monkeypatch, own_view):
    def view(state, seat):
        return own_view(seat, state.deck, state.rules, state.to_move)

    kind = cardrules.game_kind("war")
    if own_view:
        monkeypatch.setattr(war.War, "view", view)
        kind = cardrules.register(attrs.evolve(kind, view=own_view, view_text=None))
    game = Game(cardrules.deal("war", war.DECK, seed=1)).stop([1])
    data = assert_ended(game.view(0), game, kind)
    assert game.view(0) != game.view(1) and hash(game.view(0)) != hash(game.view(1))
    assert own_view or type(game.view(0)) is kind.view
    Draft202012Validator(cardrules.records.schema("view", game="war")).validate(data)


class PlainView:
    def __init__(self, seat, to_move):
        self.seat, self.to_move = seat, to_move

    def __eq__(self, other):
        return vars(self) == vars(other)


@attrs.frozen
class CheckingView:
    seat: int
    to_move: int = attrs.field(validator=attrs.validators.in_([0, 1]))
    scores: tuple[int, ...] = ()
    outcome: "OnlyForTypeCheckers | None" = None  # noqa: F821


@pytest.mark.parametrize("view", [PlainView, CheckingView])
def test_a_view_that_cannot_be_copied_with_no_mover_is_shown_without_one(monkeypatch, view):
    monkeypatch.setattr(war.War, "view", lambda state, seat: view(seat, state.to_move))
    game = Game(war.deal(war.DECK, seed=1)).stop()
    assert (game.view(1).seat, game.view(1).to_move) == (1, None)
    assert game.view(0) == game.view(0) != game.view(1)
