"""The moves of Trumps as values."""

import pytest

from cardrules.trumps import Call, Pick, Steal
from tests.trumps.positions import start


@pytest.mark.parametrize(
    ("move", "text"),
    [
        (Call("weight"), "call weight"),
        (Call("top speed"), "call top speed"),
        (Steal("red", 2), "steal red 2"),
        (Pick("B3"), "pick B3"),
    ],
)
def test_a_move_has_a_text_form(move, text):
    assert str(move) == text


def test_a_front_end_can_match_on_moves():
    match start("red A2", "B2").legal_moves():
        case (Call("speed"), Call(stat), Steal(penalty, target)):
            assert (stat, penalty, target) == ("weight", "red", 1)
        case moves:
            pytest.fail(f"no pattern fits {moves}")
