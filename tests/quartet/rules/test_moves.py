"""The move of Quartet as a value."""

import pytest

from cardrules.quartet import Ask
from tests.quartet.positions import start


@pytest.mark.parametrize(("move", "text"), [(Ask(1, "B3"), "ask 1 B3"), (Ask(0, "Γ1"), "ask 0 Γ1")])
def test_a_move_has_a_text_form(move, text):
    assert str(move) == text


def test_a_front_end_can_match_on_moves():
    match start("A1", "A2").legal_moves():
        case (Ask(target, card),):
            assert (target, card) == (1, "A2")
        case moves:
            pytest.fail(f"no pattern fits {moves}")
