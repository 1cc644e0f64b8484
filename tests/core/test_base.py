"""`BaseState` and `BaseView`: an author writes the legal moves, what a move does, and a view."""

import json
import pickle
from dataclasses import dataclass, make_dataclass, replace
from enum import StrEnum

import attrs
import pytest
from hypothesis import strategies as st
from jsonschema import validate

import cardrules
from cardrules import (
    Deck,
    Game,
    GameOver,
    IllegalMoveError,
    Refusal,
    SeatOut,
    TurnPassed,
    present,
    testing,
)

CARS = cardrules.load_deck("cars")


@dataclass(frozen=True)
class Take(cardrules.Move):
    index: int


@dataclass(frozen=True)
class Took(cardrules.Event):
    seat: int
    card: str


@dataclass(frozen=True)
class RowView(cardrules.BaseView):
    face_down: int
    taken: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Row(cardrules.BaseState):
    """Take any card of a face-down row. A card is worth its number."""

    deck: Deck
    row: tuple[str, ...]
    taken: tuple[tuple[str, ...], ...] = ((), ())
    turn: int = 0

    @property
    def scores(self):
        return tuple(sum(self.deck[code].number for code in cards) for cards in self.taken)

    def moves(self):
        return (Take(index) for index in range(len(self.row)))

    def after(self, move):
        assert type(move.index) is int
        row, taken = list(self.row), list(self.taken)
        taken[self.turn] += (card := row.pop(move.index),)
        state = replace(self, row=tuple(row), taken=tuple(taken), turn=1 - self.turn)
        return state, [Took(self.turn, card)]

    def seen_by(self, seat):
        return RowView(len(self.row), self.taken)


START = Row(CARS, ("A1", "B2", "C4"))


@pytest.fixture
def kind(own_registry):
    parts = {"state": Row, "view": RowView, "moves": [Take], "events": [Took]}
    return cardrules.register(cardrules.GameKind("row", deal=lambda *_, seed: START, **parts))


def test_the_closing_events_follow_the_games_own_and_the_highest_score_wins():
    game = Game(START).play(Take(0)).play(Take(1)).play(Take(0))
    assert game.steps[0].events == (Took(0, "A1"), TurnPassed(1))
    assert game.steps[2].events == (Took(0, "B2"), GameOver(game.outcome))
    assert (game.outcome.winners, game.outcome.reason) == ((1,), "finished")
    assert (game.state.to_move, game.state.legal_moves()) == (None, ())


def test_a_view_gets_the_public_members_and_only_the_mover_gets_moves():
    view = START.view(0)
    assert (view.seat, view.deck, view.rules, view.players, view.out) == (0, CARS, None, 2, ())
    assert view.legal_moves() == START.legal_moves() == (Take(0), Take(1), Take(2))
    assert START.view(1).legal_moves() == START.view(None).legal_moves() == ()
    assert Game(START).stop().view(0).legal_moves() == ()
    with pytest.raises(cardrules.SetupError, match="from 0 to 1, not 2"):
        START.view(2)


@pytest.mark.parametrize(
    ("state", "move", "seat", "reason"),
    [
        (START, Take(0), 1, Refusal.NOT_YOUR_TURN),
        (START, Take(0), False, Refusal.NOT_YOUR_TURN),
        (START, Take(3), 0, Refusal.NOT_ALLOWED),
        (START, Take([0]), None, Refusal.NOT_ALLOWED),
        (START, 0, None, Refusal.NOT_A_MOVE),
        (START, START, None, Refusal.NOT_A_MOVE),
        (Row(CARS, ()), Take(0), None, Refusal.GAME_OVER),
    ],
)
def test_a_move_is_refused_with_its_reason_and_no_secret(state, move, seat, reason):
    assert not state.is_legal(move, seat=seat)
    with pytest.raises(IllegalMoveError) as refused:
        state.play(move, seat=seat)
    assert refused.value.reason is reason and "B2" not in str(refused.value)
    assert present.describe(refused.value, CARS).endswith(".")


@pytest.mark.parametrize("index", [True, 1.0])
def test_a_move_that_equals_a_legal_one_is_played_and_saved_as_that_one(kind, index):
    game = Game(START).play(Take(index))
    assert START.is_legal(Take(index)) and game.state == START.play(Take(1))
    assert json.loads(cardrules.dumps(game))["moves"] == ["Take(index=1)"]


class Strict(Row):
    """It checks a field's type itself, as a game that inherits nothing may."""

    def is_legal(self, move, *, seat=None):
        return super().is_legal(move, seat=seat) and type(move.index) is int

    def step(self, move, *, seat=None):
        if super().is_legal(move, seat=seat) and type(move.index) is not int:
            raise IllegalMoveError("give a whole number", move, Refusal.NOT_A_MOVE)
        return super().step(move, seat=seat)


@pytest.mark.parametrize("cls", [Row, Strict])
def test_a_game_keeps_the_contract_whether_it_takes_true_for_1_or_refuses_it(cls):
    testing.check_contract(
        st.permutations(["A1", "B2", "C4", "D3"]).map(lambda row: cls(CARS, tuple(row))),
        cards=lambda state: state.row + sum(state.taken, ()),
        rearrange=lambda state, seat, rng: replace(state, row=state.row[::-1]),
    )


def test_the_defaults_can_be_replaced_by_fields_in_any_order_and_in_an_attrs_class():
    @attrs.frozen
    class Knockout(cardrules.BaseState):
        rules: object
        out: tuple[int, ...]
        deck: Deck
        turn, scores = 0, (0, 0, 0)

        def moves(self):
            return [Take(1), Take(1)]

        def after(self, move):
            return attrs.evolve(self, out=(move.index,)), ()

        def seen_by(self, seat):
            return cardrules.BaseView()

    state = Knockout("ours", (), CARS)
    assert (state.legal_moves(), state.step(Take(1))[1]) == ((Take(1),), (SeatOut(1),))
    assert state.view(0).rules == "ours"
    assert (
        dataclass(frozen=True)(
            type("Ours", (Row,), {"__annotations__": {"rules": int}, "rules": 1})
        )(CARS, ()).rules
        == 1
    )


def test_a_missing_method_is_named():
    with pytest.raises(TypeError, match="seen_by"):
        type("Half", (cardrules.BaseState,), {"moves": None, "after": None})()


def test_a_view_must_be_a_dataclass_as_its_base_is(kind):
    with pytest.raises(cardrules.SetupError, match="a BaseView must be a dataclass"):
        attrs.evolve(kind, view=attrs.frozen(type("Ours", (cardrules.BaseView,), {})))


def test_it_is_saved_and_sent_with_no_further_line(kind):
    over = Game(START).play(Take(0)).play(Take(1)).play(Take(0))
    for game in Game(START), Game(START).stop(), over:
        assert cardrules.loads(cardrules.dumps(game)) == game == pickle.loads(pickle.dumps(game))
        data = json.loads(json.dumps(cardrules.to_data(game.view(0))))
        validate(data, cardrules.records.schema("view", game="row"))
        view = cardrules.from_data(data, cardrules.View, deck=CARS)
        assert (view, view.legal_moves()) == (game.view(0), game.view(0).legal_moves())


def test_without_words_it_is_told_by_the_names_of_its_classes_and_fields(kind):
    state, events = START.step(Take(0))
    names = ["Ann", "Ben"]
    assert present.describe(events[0], CARS, names=names) == f"Took: Ann, A1 {CARS['A1'].name}."
    assert present.view_text(state.view(1), names=names).splitlines() == [
        *["Ann: score 1", "Ben: score 0", "Face down: 2", ""],
        *["Taken (Ann)", f"A1 {CARS['A1'].name}", ""],
        *["1. Take 0.", "2. Take 1.", "", "Type the number of your move."],
    ]
    assert present.read_move("2", state.view(1)) == present.read_move("take 1", state.view(1))


@pytest.mark.parametrize(("old", "new"), [('"turn": 0', '"turn": 7'), ('"A1"', '"Z9"')])
def test_a_record_on_which_the_games_own_code_fails_is_refused(kind, old, new):
    text = cardrules.dumps(Game(START).play(Take(0)).play(Take(0)).play(Take(0)))
    with pytest.raises(cardrules.RecordError, match="start: row cannot be played from this"):
        cardrules.loads(text.replace(old, new, 1))


class Phase(StrEnum):
    LAST_TRICK = "last_trick"


A1, B2 = (f"{code} {CARS[code].name}" for code in ("A1", "B2"))


@pytest.mark.parametrize(
    ("name", "value", "lines"),
    [
        ("bids", (None, 2), ["Bids: –, 2"]),
        ("won", {"red": 0, "blue": 1}, ["Won (red): 0", "Won (blue): 1"]),
        ("trick", {"led": "A1"}, ["", "Trick (led)", A1]),
        ("trick", ("A1", None), ["", "Trick", A1]),
        ("trick", ((1, "A1"), (0, "B2")), [f"Trick: 1, {A1}, 0, {B2}", "", "Trick", A1, B2]),
        ("last", Took(1, "A1"), [f"Last: Ben, {A1}", "", "Last", A1]),
        ("hand", frozenset({"B2", "A1"}), ["", "Hand", A1, B2]),
        ("dealer", 0, ["Dealer: Ann"]),
        ("phase", Phase.LAST_TRICK, ["Phase: last trick"]),
        ("is_last", True, ["Is last"]),
        ("is_last", False, []),
        ("hand", (), []),
    ],
)
def test_a_field_of_any_shape_is_shown_for_what_it_is(kind, name, value, lines):
    cls = make_dataclass("Ours", [name], bases=(cardrules.BaseView,), frozen=True)
    cardrules.register(attrs.evolve(kind, view=cls))
    view = cls(value, deck=CARS, players=2, scores=(0, 0), out=())
    assert present.view_text(view, names=["Ann", "Ben"]).splitlines()[2:] == lines


def test_its_own_words_tell_the_usual_ending_too(kind):
    cardrules.register(attrs.evolve(kind, words=lambda thing, the: "That was that."))
    assert (
        present.describe(pickle.loads(pickle.dumps(Row(CARS, ()).outcome)), CARS)
        == "That was that."
    )


def test_a_move_that_is_not_frozen_is_named(kind):
    with pytest.raises(cardrules.SetupError, match=r"Loose needs @dataclass\(frozen=True\)"):
        attrs.evolve(kind, moves=[make_dataclass("Loose", ["index"], bases=(cardrules.Move,))])


@pytest.mark.parametrize("result", [START, (START, Took(0, "A1")), None])
def test_a_wrong_result_of_after_is_named(monkeypatch, result):
    monkeypatch.setattr(Row, "after", lambda self, move: result)
    with pytest.raises(TypeError, match=r"Row\.after must return a state and a list of events"):
        START.play(Take(0))


@pytest.mark.parametrize(
    ("state", "parts", "message"),
    [
        (START, {"events": []}, "lacks\n.*Took"),
        (START, {"moves": []}, "lacks\n.*Take"),
        (Row(CARS, ["A1"]), {}, "hold no list or dict"),
    ],
)
def test_the_contract_names_a_class_that_is_not_listed_and_a_list(kind, state, parts, message):
    cardrules.register(attrs.evolve(kind, **parts))
    with pytest.raises(AssertionError, match=message):
        testing.check_contract(st.just(state), cards=lambda state: [])
