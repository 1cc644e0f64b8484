"""The house rule `choose_from`: C1 to C4."""

import pickle

import pytest

from cardrules import IllegalMoveError, SeatOut, SetupError, TurnPassed, trumps
from cardrules.trumps import Call, Called, CardsWon, Pick, RoundPlayed, Shown, Steal
from tests.trumps.positions import SPEED, WEIGHT, pack, stacks, start
from tests.trumps.rules.test_legality import assert_refused

THREE = {"choose_from": 3}
PLAYOFFS = THREE | {"ties": "tied"}


def waiting(*stacks, picker=1, rules=THREE, **position):
    return start(*stacks, called="speed", picker=picker, rules=rules, **position)


def round_so_far(state):
    return state.called, state.picker, state.shown


def test_a_short_seat_sees_its_whole_stack_and_nobody_else_does():
    state = start("A2 red B2", "A3 B3 C3 D3", "A4", "", rules=THREE)
    seen = [state.view(seat).stack for seat in (0, 1, 2, 3, None)]
    assert seen == [("A2", "red", "B2"), (), ("A4",), (), ()]


def test_without_the_rule_no_stack_is_short():
    state = start("A2 B2", "A3")
    assert state.view(0).stack == state.view(1).stack == ()


def test_a_round_among_tall_stacks_and_single_cards_has_the_usual_events():
    cards = "A2=9 B2 C2 D2", "A3=1", "A4=2 B4 C4 D4"
    state, events = start(*cards, rules=THREE).step(SPEED)
    assert events == start(*cards).step(SPEED)[1]
    assert round_so_far(state) == round_so_far(state.view(0)) == (None, None, ())


def test_seats_show_from_the_caller_until_one_must_pick():
    before = start("A2", "A3 B3", "A4", "B1 C1 D1 E1", caller=3, rules=THREE)
    state, events = before.step(SPEED)
    assert events == (Called(3, "speed"), Shown(3, "B1", 0), Shown(0, "A2", 0), TurnPassed(1))
    assert (state.to_move, state.caller, state.stacks) == (1, 3, before.stacks)
    for seen in (state, *map(state.view, (0, 1, 2, 3, None))):
        assert round_so_far(seen) == ("speed", 1, ("A2", None, None, "B1"))
        assert seen.scores == (1, 2, 1, 4)


def test_a_short_caller_calls_first_and_then_picks_without_the_turn_passing():
    state, events = start("A2 B2", "A3", rules=THREE).step(SPEED)
    assert events == (Called(0, "speed"),)
    assert round_so_far(state) == ("speed", 0, (None, None))


def test_a_picker_has_its_family_cards_as_moves_in_the_order_of_its_stack():
    state = waiting("A2", "C3 red A3", held=[[], ["yellow"]])
    assert state.legal_moves() == state.view(1).legal_moves() == (Pick("C3"), Pick("A3"))
    assert state.view(0).legal_moves() == state.view(None).legal_moves() == ()


def test_a_pick_goes_to_the_top_and_its_depth_counts_penalty_cards():
    state, events = waiting("A2 red B2", "A3", "A4 B4", picker=0).step(Pick("B2"))
    assert stacks(state) == ["B2 A2 red", "A3", "A4 B4"]
    assert events == (Shown(0, "B2", 2), Shown(1, "A3", 0), TurnPassed(2))
    assert round_so_far(state) == ("speed", 2, ("B2", "A3", None))


def test_the_last_card_shown_decides_the_round_on_the_stat_that_was_called():
    state = start("A2=5 B2 C2 D2", "A3=9 B3=8 C3=1", "A4=3", rules=THREE).play(WEIGHT)
    state, events = state.step(Pick("C3"))
    assert events == (
        Shown(1, "C3", 2),
        Shown(2, "A4", 0),
        RoundPlayed(0, "weight", ("A2", "C3", "A4"), (0, 1, 2), (1,)),
        CardsWon(1, ("C3", "A4", "A2")),
        SeatOut(2),
    )
    assert stacks(state) == ["B2 C2 D2", "A3 B3 C3 A4 A2", ""]
    assert (state.caller, round_so_far(state)) == (1, (None, None, ()))


def test_after_a_tie_the_turn_goes_back_from_the_picker_to_the_caller():
    state, events = waiting("A2=5 B2 C2 D2", "A3=1 B3=5").step(Pick("B3"))
    assert events[-2:] == (trumps.Tied((0, 1), ("A2", "B3")), TurnPassed(0))
    assert (state.pot, state.caller) == (("A2", "B3"), 0)


def test_a_rotating_call_goes_on_from_the_caller_and_not_from_the_picker():
    state = waiting("A2=9", "A3 B3", "A4 B4 C4 D4", rules=THREE | {"caller": "rotate"})
    assert state.play(Pick("B3")).caller == 1


def test_a_round_counts_towards_the_limit_once_when_it_is_decided():
    state = start("A2=1 B2=9", "A3=2 B3=3", rules=THREE | {"max_rounds": 1})
    left = []
    for move in (SPEED, Pick("B2"), Pick("A3")):
        state = state.play(move)
        left.append(state.rounds_left)
    assert left == [1, 1, 0]
    assert (state.outcome.winners, state.outcome.reason) == ((0,), "round_limit")


def test_a_short_seat_outside_a_playoff_neither_picks_nor_shows():
    state = start("A2=2", "A3 B3", "A4=1", playoff=[0, 2], rules=PLAYOFFS)
    assert state.step(SPEED)[1][0].cards == ("A2", None, "A4")
    state = start("A2", "A3 B3", "A4 B4", playoff=[0, 2], rules=PLAYOFFS)
    assert round_so_far(state.play(SPEED)) == ("speed", 2, ("A2", None, None))


def test_a_penalty_card_under_the_pick_is_turned_up_only_after_the_round():
    state = waiting("A2=1 red", "A3=2 B3=3", picker=0).play(Pick("A2"))
    assert state.held == ((), ())
    assert state.play(Pick("B3")).legal_moves() == (Steal("red", 1),)


def test_a_seat_picks_its_only_family_card_so_that_a_buried_penalty_card_stays_secret():
    deck, rules = pack("AB"), trumps.Rules(**THREE)
    one, other = (
        trumps.start(deck, [["A1"], ["B1", under]], set_aside=[aside], rules=rules).step(SPEED)
        for under, aside in [("red", "B2"), ("B2", "red")]
    )
    assert one[0].legal_moves() == (Pick("B1"),)
    assert one[1] == other[1]
    for seat in (0, None):
        assert one[0].view(seat) == other[0].view(seat)
    for move in (Pick("B1"), Pick("B2"), Pick("red"), SPEED, Steal("red", 1), None):
        assert error_of(one[0], move, seat=0) == error_of(other[0], move, seat=0)


def error_of(state, move, seat=None):
    with pytest.raises(IllegalMoveError) as caught:
        state.play(move, seat=seat)
    return caught.value.reason, str(caught.value)


@pytest.mark.parametrize("card", ["red", "yellow", "B2", "A4", "Z1"])
def test_a_refused_pick_does_not_tell_where_the_card_is(card):
    state = waiting("A2 B2", "A3 red", set_aside=["Z1"])
    reason, text = error_of(state, Pick(card))
    assert (reason, text.replace(card, "Q9")) == error_of(state, Pick("Q9"))


@pytest.mark.parametrize(
    ("move", "reason", "message"),
    [
        (SPEED, "must_pick", "waits for seat 1.*'A3', 'B3'"),
        (Call("price"), "must_pick", "waits for seat 1"),
        (Steal("yellow", 0), "must_pick", "waits for seat 1"),
        (Pick("A2"), "not_in_stack", "'A2' is not.*seat 1.*'A3', 'B3'"),
        (Pick("red"), "not_in_stack", "'red' is not a family card"),
        (Pick(["A3"]), "not_in_stack", "not a family card"),
        ("pick A3", "not_a_move", "trumps.Pick"),
    ],
)
def test_a_picker_can_only_pick_one_of_its_family_cards(move, reason, message):
    assert_refused(waiting("A2", "A3 red B3", held=[[], ["yellow"]]), move, reason, message)


def test_the_caller_cannot_move_while_the_round_waits():
    assert_refused(waiting("A2", "A3 B3"), SPEED, "not_your_turn", "seat 1 is to move", seat=0)


@pytest.mark.parametrize("rules", [THREE, {}])
@pytest.mark.parametrize("card", ["A2", "B2", "A3"])
def test_there_is_no_pick_before_a_call(rules, card):
    assert_refused(start("A2 B2", "A3", rules=rules), Pick(card), "no_pick_due", "call a stat")


def test_start_sets_up_the_round_that_a_call_leads_to():
    cards = "A2", "A3 B3", "A4 B4"
    before, state = start(*cards, rules=THREE), waiting(*cards)
    assert {state, pickle.loads(pickle.dumps(state))} == {before.play(SPEED)}
    assert len({state, before, before.play(WEIGHT), waiting(*cards, picker=2)}) == 4
    assert waiting(*cards, picker=2) == state.play(Pick("A3"))
    assert "called='speed', picker=1" in repr(state) and "called" not in repr(before)


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"called": None}, "come together"),
        ({"picker": None}, "come together"),
        ({"called": "price"}, "called.*'speed', 'weight'.*not 'price'"),
        ({"picker": 5}, "picker.*from 0 to 4"),
        ({"picker": True}, "picker.*not True"),
        ({"picker": 0}, "seat 0, has no pick to make"),
        ({"picker": 2}, "seat 2, has no pick to make.*which is 3"),
        ({"rules": {}}, "choose_from, which is None"),
        ({"picker": 3}, "seat 3, is not in the round"),
        ({"playoff": [0, 2], "rules": PLAYOFFS}, "seat 1, is not in the round"),
    ],
)
def test_a_waiting_round_needs_a_stat_and_a_seat_that_must_pick(position, message):
    position = {"called": "speed", "picker": 1, "rules": THREE} | position
    with pytest.raises(SetupError, match=message):
        start("A2", "A3 B3", "A4 B4 C4 D4", "", "A1", **position)


@pytest.mark.parametrize(
    ("cards", "position"),
    [
        pytest.param(["red A2", "A3 B3"], {}, id="a penalty card is on top"),
        pytest.param(["A2", "A3 B3", ""], {"held": [[], [], ["red"]]}, id="a last stand"),
        pytest.param(
            ["", "A3 B3", "A4"], {"held": [["red"], [], []]}, id="the caller's last stand"
        ),
        pytest.param(["", "A3 B3"], {"caller": 1}, id="one seat has all the cards"),
        pytest.param(["", "A3 B3", "A4"], {}, id="the caller is out"),
        pytest.param(["A2", "A3 B3", "A4"], {"playoff": [1, 2]}, id="the caller sits out"),
        pytest.param(["A2", "A3 B3", ""], {"playoff": [0, 1, 2]}, id="a play-off narrows"),
        pytest.param(["A2", "A3 B3"], {"rounds_left": 0}, id="no round is left"),
    ],
)
def test_a_round_waits_only_where_the_caller_could_have_called(cards, position):
    with pytest.raises(SetupError, match="could have called"):
        waiting(*cards, rules=PLAYOFFS | {"max_rounds": 5}, **position)


def test_a_picked_card_that_ties_with_the_last_cards_draws_the_game():
    state = start("A2=5", "B2=5 red", rules=THREE | {"last_stand": False}).play(SPEED)
    after, events = state.step(Pick("B2"))
    assert (after.outcome.winners, after.outcome.reason) == ((0, 1), trumps.Ending.DRAW)
    assert trumps.PenaltyTurnedUp(1, "red") in events


def test_a_round_that_waits_prints_its_cards_too():
    assert "stacks=(('A2',), ('B2', 'B3'))" in repr(waiting("A2", "B2 B3"))


def test_the_picker_must_be_a_seat():
    with pytest.raises(SetupError, match=r"^picker, a seat, must be a whole number from 0 to 1"):
        waiting("A2", "B2 B3", picker=2)
