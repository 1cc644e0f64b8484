"""What a seat sees once a game has been stopped, in the built-in games and in any other."""

import json
import pickle
from dataclasses import dataclass
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import cardrules
from cardrules import Game, RecordError, deduction, from_data, present, records, rooms, to_data
from examples import war
from tests import any_rules

SCHEMA = Draft202012Validator(records.schema("view"))


def assert_ended(view, game, kind):
    assert (view.to_move, view.legal_moves(), view.outcome) == (None, (), game.outcome)
    assert view.scores == game.outcome.scores and isinstance(view, kind.view)
    assert present.view_text(view).endswith(present.describe(game.outcome, view.deck))
    data = json.loads(json.dumps(to_data(view)))
    assert (data["to_move"], data["legal_moves"]) == (None, [])
    assert from_data(data, cardrules.View, deck=view.deck) == view
    assert hash(pickle.loads(pickle.dumps(view))) == hash(view) and view != game.undo().view(0)
    return data


@given(any_rules.trumps_states() | any_rules.quartet_states(), st.sets(st.integers(0, 3)))
def test_a_stopped_games_view_has_the_outcome_and_no_mover(state, forfeit):
    if state.outcome is None:
        game = Game(state).stop(seat for seat in forfeit if seat < state.players - 1)
        for seat in None, state.to_move:
            SCHEMA.validate(assert_ended(game.view(seat), game, cardrules.game_kind(state)))


@given(any_rules.trumps_states() | any_rules.quartet_states(), st.randoms())
def test_a_client_can_follow_the_move_after_which_a_game_is_stopped(state, rng):
    if (seat := state.to_move) is not None:
        game, events = Game(state).step(rng.choice(state.legal_moves()))
        view = game.view(seat) if game.outcome else game.stop().view(seat)
        for known in deduction.start(state.view(seat)).after(events, view), deduction.start(view):
            assert known.fits(game.state) and known.fits(known.sample(Random(1)))


@pytest.mark.parametrize("end", ["resign", "time_out", "stop"])
def test_a_room_and_its_updates_give_that_view(cars, end):
    room = rooms.Room("quartet", cars, seed=1).sit("Ann").fill()
    room = room.resign(0) if end == "resign" else getattr(room, end)()
    assert room.view(0) == room.update(0).view == room.game.view(0)
    assert room.view(0).outcome == room.outcome and room.view(0).hand == room.game.state.hands[0]


def test_a_stop_that_the_rules_would_not_give_is_refused(cars):
    data = to_data(Game(cardrules.deal("trumps", cars, 3, seed=1)).stop().view(0))
    for change in {"to_move": 0}, {"outcome": data["outcome"] | {"winners": [1]}}:
        with pytest.raises(RecordError):
            from_data(data | change, cardrules.View, deck=cars)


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
def test_so_has_that_of_a_game_from_outside(own_registry, monkeypatch, own_view):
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
    Draft202012Validator(records.schema("view", game="war")).validate(data)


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
