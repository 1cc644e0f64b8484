"""The checks of `trumps.deal` and `trumps.start`. Those that both games share are in core."""

import pytest

from cardrules import Card, Deck, SetupError, trumps
from cardrules.trumps import Pick, Rules
from tests.trumps.positions import PENALTIES, SPEED, STATS, pack, start, waiting

DECK = pack("ABC")
PLAYOFF = Rules(ties="tied")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"stacks": [["A1"]]}, "number of stacks.*from 2 to 12, not 1"),
        ({"stacks": None}, "stacks must be a list"),
        ({"stacks": ["A1", "A2"]}, r"stacks\[0\] must be a list.*not 'A1'"),
        ({"stacks": [["A1"], {"B1", "B2"}]}, r"stacks\[1\].*a set has no order"),
        ({"stacks": [["A1"], ["Z9"]]}, "'Z9' is not the code.*'A1'.* and 4 more"),
        ({"stacks": [["A1"], [["A2"]]]}, "is not the code"),
        ({"stacks": [["red"], []], "pot": ["A1"]}, "no stack has a family card"),
        ({"stacks": [["A1", "red"], ["red"]]}, "has 1 red card.*lists 2"),
        ({"caller": 2}, "^caller.*from 0 to 1, not 2"),
        ({"held": [["red"]]}, "held needs one list for each of the 2 seats"),
        ({"held": [["C1"], []]}, "held.*'yellow', 'red', not 'C1'"),
        ({"held": [["yellow"], []], "spent": ["yellow"]}, "has 1 yellow card.*lists 2"),
        ({"spent": "red"}, "^spent must be a list"),
        ({"set_aside": "C1"}, "^set_aside must be a list"),
        ({"set_aside": ["B1"]}, "B1 is listed twice"),
        ({"pot": ["red"]}, "penalty card never gets into the pot"),
        ({"pot": ["A1"]}, "A1 is listed twice"),
        ({"pot": "C1"}, "pot must be a list"),
        ({"playoff": 1}, "^playoff must be a list"),
        ({"playoff": [0, 1]}, "play-off needs.*ties='tied'"),
        ({"playoff": [0, 0], "rules": PLAYOFF}, "playoff lists a seat twice"),
        ({"playoff": [0, 5], "rules": PLAYOFF}, r"playoff\[1\].*from 0 to 1, not 5"),
        ({"rounds_left": 4, "rules": Rules(max_rounds=3)}, "^rounds_left.*from 0 to 3, not 4"),
        ({"rules": None}, "rules must be a trumps.Rules, not None"),
        ({"deck": Deck("Bare", [Card("A1", "Gull")])}, "'Bare' has no stats"),
        ({"deck": Deck("Tiny", [DECK["A1"]], STATS)}, "1 family card.*at least 2"),
        ({"held": "red"}, "^held must be a list"),
    ],
)
def test_a_position_that_cannot_be_is_refused(arguments, message):
    with pytest.raises(SetupError, match=message):
        trumps.start(**{"deck": DECK, "stacks": [["A1"], ["B1"]], **arguments})


def test_a_position_is_the_same_in_whatever_order_its_unordered_parts_are_listed():
    def position(order):
        return trumps.start(
            pack("ABC", yellow=2, red=2),
            [["A1"], ["B1"]],
            held=[order(PENALTIES), []],
            spent=order(PENALTIES),
            set_aside=order(["C1", "C2"]),
            playoff=order([0, 1]),
            rules=PLAYOFF,
        )

    assert position(list) == position(reversed) == position(set)


def test_the_cards_set_aside_are_in_deck_order_and_penalty_cards_come_last():
    deck = Deck("Backwards", list(reversed(DECK)), STATS, yellow=1, red=1)
    state = trumps.start(deck, [["A1"], ["B1"]], set_aside=["red", "A2", "yellow", "C1"])
    assert state.set_aside == ("C1", "A2", "yellow", "red")


def test_a_position_can_be_over_at_once():
    assert start("", "A2 A3").outcome.winners == (1,)
    assert start("A2", "A3", rounds_left=0, rules={"max_rounds": 5}).outcome.winners == (0, 1)


def test_start_sets_up_the_round_that_a_call_leads_to():
    cards = "A2", "A3 B3", "A4 B4"
    assert waiting(*cards) == start(*cards, rules={"choose_from": 3}).play(SPEED)
    assert waiting(*cards, picker=2) == waiting(*cards).play(Pick("A3"))


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"called": None}, "come together"),
        ({"picker": None}, "come together"),
        ({"called": "price"}, "called.*'speed', 'weight'.*not 'price'"),
        ({"picker": 5}, "^picker.*from 0 to 4"),
        ({"picker": 0}, "seat 0, has no pick to make"),
        ({"picker": 2}, "seat 2, has no pick to make.*which is 3"),
        ({"picker": 3}, "seat 3, is not in the round"),
        ({"playoff": [0, 2]}, "seat 1, is not in the round"),
    ],
)
def test_a_waiting_round_needs_a_stat_and_a_seat_that_must_pick(position, message):
    with pytest.raises(SetupError, match=message):
        waiting("A2", "A3 B3", "A4 B4 C4 D4", "", "A1", rules={"ties": "tied"}, **position)


@pytest.mark.parametrize(
    ("cards", "position"),
    [
        pytest.param(["red A2", "A3 B3"], {}, id="a penalty card is on top"),
        pytest.param(["A2", "A3 B3", ""], {"held": [[], [], ["red"]]}, id="a last stand"),
        pytest.param(["", "A3 B3"], {"held": [["red"], []]}, id="the caller's last stand"),
        pytest.param(["", "A3 B3"], {"caller": 1}, id="one seat has all the cards"),
        pytest.param(["", "A3 B3", "A4"], {}, id="the caller is out"),
        pytest.param(["A2", "A3 B3", "A4"], {"playoff": [1, 2]}, id="the caller sits out"),
        pytest.param(["A2", "A3 B3", ""], {"playoff": [0, 1, 2]}, id="a play-off narrows"),
        pytest.param(["A2", "A3 B3"], {"rounds_left": 0}, id="no round is left"),
    ],
)
def test_a_round_waits_only_where_the_caller_could_have_called(cards, position):
    with pytest.raises(SetupError, match="could have called"):
        waiting(*cards, rules={"ties": "tied", "max_rounds": 5}, **position)
