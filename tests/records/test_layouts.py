"""Views, moves, events, outcomes, rules and decks as plain data."""

import json
from enum import StrEnum
from itertools import product
from typing import get_args

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardrules
from cardrules import Deck, RecordError, from_data, quartet, to_data, trumps
from tests.records import samples
from tests.records.samples import DECK, SAVED, damaged, unless_refused, values_in

VALUES = [value for game in SAVED.values() for value in values_in(game)]
TOP = trumps.start(DECK, [["A1", "B1"], ["A2", "red"]], pot=["B2"], held=[["yellow"], []]).view(0)
HAND = quartet.start(DECK, [["A1", "B1"], ["A2", "B2"]], stock=["A3", "B3"]).view(0)


@settings(max_examples=settings.default.max_examples // 2)
@given(samples.GAMES)
def test_every_value_of_a_game_comes_back_through_json(game):
    for value in set(values_in(game)):
        text = json.dumps(data := to_data(value))
        assert json.loads(text) == data
        back = json.loads(samples.through_another_language(text))
        assert from_data(back, type(value), deck=game.state.deck) == value


def test_every_class_and_every_field_has_its_data():
    classes = {*get_args(trumps.Event | quartet.Event | trumps.Move | quartet.Move)}
    later = [*values_in(samples.PICKING), *values_in(samples.FISHING)]
    assert classes < set(map(type, VALUES + later))
    every_rule = [
        trumps.Rules(end="first_out", rivals="first_family", choose_from=2),
        quartet.Rules(ask="family", lucky_draw=True, refill=2, end="first_out"),
    ]
    for cls, value in {type(value): value for value in VALUES + later + every_rule}.items():
        if cls is not Deck:
            fields = attrs.fields_dict(cls).keys() - {"deck"}
            assert fields == to_data(value).keys() - {"type", "players", "legal_moves"}


def test_a_house_rule_that_the_first_release_lacked_is_written_only_when_it_is_in_use():
    assert list(to_data(quartet.Rules(refill=2))) == [*to_data(quartet.Rules()), "refill"]


@pytest.mark.parametrize("game", [quartet, trumps])
def test_an_ending_that_both_games_have_is_read_as_that_of_the_game_asked_for(game):
    over = cardrules.GameOver(cardrules.Outcome((0,), (1, 0), game.Ending.FIRST_OUT))
    assert from_data(to_data(over), game.Event).outcome.reason is game.Ending.FIRST_OUT


def test_a_union_or_a_base_class_accepts_its_own_kinds_alone():
    drew, view = quartet.Drew(1), SAVED["quartet"].state.view(0)
    for kind in (quartet.Event, cardrules.Event, trumps.Event | quartet.Event):
        assert from_data(to_data(drew), kind) == drew
    assert from_data(to_data(view), cardrules.View, deck=DECK) == view
    for kind in (trumps.Event, cardrules.Move, cardrules.View, quartet.Laid, Deck):
        with pytest.raises(RecordError, match=r"type: expected .* not 'drew'"):
            from_data(to_data(drew), kind)


def test_with_a_deck_a_move_or_an_event_must_name_what_is_in_it():
    for value in (trumps.Call("height"), quartet.Ask(1, "Z9"), quartet.Laid(0, "Z")):
        assert from_data(to_data(value), type(value)) == value
        with pytest.raises(RecordError, match=r"^(stat|card|family): expected"):
            from_data(to_data(value), type(value), deck=DECK)
    assert from_data({"type": "ask", "target": 1, "card": "B"}, quartet.Ask, deck=DECK).card == "B"


@pytest.mark.parametrize("target", [True, 1.5, "1", -1, None, float("nan"), 1e300, [1]])
def test_a_seat_is_a_whole_number(target):
    with pytest.raises(RecordError, match="target: expected a whole number"):
        from_data({"type": "ask", "target": target, "card": "A1"}, quartet.Move)


def test_a_state_and_a_game_have_no_data_to_send():
    game = SAVED["trumps"]
    for secret in game, game.state, trumps.Call(game.state):
        with pytest.raises(RecordError, match=r"holds every secret|a 'State' object"):
            to_data(secret)


def test_an_unknown_game_is_told_to_register():
    class Snap(cardrules.Move):
        pass

    ended = cardrules.Outcome((0,), (1, 0), StrEnum("Ending", ["draw"]).draw)
    for value in (Snap(), ended, cardrules.GameOver(ended), None):
        with pytest.raises(RecordError, match=r"cardrules\.register|not a 'NoneType'"):
            to_data(value)
    for kind in (Snap, trumps.State, object, "call", []):
        with pytest.raises(RecordError, match="a known game's"):
            from_data({"type": "call", "stat": "weight"}, kind)


def test_a_slip_in_the_arguments_is_explained():
    with pytest.raises(RecordError, match="pass it as deck="):
        from_data(to_data(TOP), trumps.View)
    with pytest.raises(RecordError, match=r"pass json\.loads"):
        from_data(json.dumps(to_data(TOP)), trumps.View, deck=DECK)


def test_data_that_contains_itself_is_refused():
    loop = {"type": "game_over"}
    loop["outcome"] = loop
    with pytest.raises(RecordError, match=r"outcome\.type"):
        from_data(loop, cardrules.Event)
    with pytest.raises(RecordError, match="the deck's name must be text"):
        from_data(to_data(DECK) | {"name": {"en": loop}}, Deck)


@settings(max_examples=5 * settings.default.max_examples)
@given(st.sampled_from(VALUES), st.data())
def test_damaged_data_is_refused_or_means_what_it_says(value, data):
    broken = damaged(to_data(value), data.draw)
    if back := unless_refused(from_data, broken, type(value), deck=DECK):
        assert from_data(to_data(back), type(value), deck=DECK) == back
        if not isinstance(value, Deck | trumps.Rules | quartet.Rules):  # those have defaults
            assert to_data(back) | {"rules": 0} == broken | {"rules": 0}


# --- Views


def test_a_views_data_lists_the_legal_moves_and_has_no_deck_and_no_hidden_card():
    data = to_data(TOP)
    assert data["legal_moves"] == [
        {"type": "call", "stat": "top speed"},
        {"type": "call", "stat": "weight"},
        {"type": "steal", "penalty": "yellow", "target": 1},
    ]
    assert not any(word in str(data) for word in ("deck", "B1", "A2", "'red'"))


@pytest.mark.parametrize(
    ("view", "changes", "message"),
    [
        (TOP, {"top": "Z9"}, "top: expected the code of a card in the deck"),
        (TOP, {"top": "B2"}, "B2 is listed too often"),
        (TOP, {"top": None}, "top: expected the top of the seat's stack"),
        (TOP, {"seat": None}, "top: expected null"),
        (TOP, {"seat": 2}, "seat: expected null or a seat below 2"),
        (TOP, {"players": 3}, "scores: expected one for each of the 3 players"),
        (TOP, {"stack_sizes": [2, 10**30]}, "stack_sizes: the deck does not have so many cards"),
        (TOP, {"scores": [2, 1]}, r"scores\[1\]: .* would be 2"),
        (TOP, {"to_move": 1}, "to_move: .* would be 0"),
        (TOP, {"out": [1]}, r"out: .* would be \[\]"),
        (TOP, {"legal_moves": []}, "legal_moves: .*top speed"),
        (HAND, {"hand": ["A1"]}, "hand: expected 2 cards"),
        (HAND, {"hand": ["A1", "A1"]}, "A1 is listed twice"),
        (HAND, {"hand": ["A1", "Γ1"]}, "family Γ lacks"),
        (HAND, {"stock_size": 3}, "stock_size: .* would be 2"),
        (HAND, {"families": ["A", "B", "B"]}, "families: no game"),
        (HAND, {"quartets": [["A"], []]}, "quartets lists family A"),
        (HAND, {"legal_moves": to_data(HAND)["legal_moves"][1:]}, "legal_moves: no game"),
    ],
)
def test_a_view_that_no_seat_can_have_is_refused(view, changes, message):
    with pytest.raises(RecordError, match=message):
        from_data(to_data(view) | changes, type(view), deck=DECK)


@pytest.mark.parametrize("field", ["stack", "shown", "called"])
def test_a_view_under_picking_needs_its_fields(field):
    state = next(state for state in samples.PICKING.states if any(state.shown))
    data = to_data(state.view(state.picker))
    assert data.pop(field)
    with pytest.raises(RecordError):
        from_data(data, trumps.View, deck=state.deck)


def test_every_way_to_share_out_two_families_gives_views_that_are_accepted():
    codes = DECK.families["A"] + DECK.families["B"]
    views = set()
    for owners in product(range(4), repeat=len(codes)):
        *hands, stock = (
            [c for c, owner in zip(codes, owners, strict=True) if owner == n] for n in range(4)
        )
        views.update(map(quartet.start(DECK, hands, stock=stock).view, (None, 0)))
    assert all(from_data(to_data(view), quartet.View, deck=DECK) == view for view in views)
