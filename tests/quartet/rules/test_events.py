"""What the table sees happen in Quartet, and in which order."""

import pytest

from cardrules import GameOver, Outcome, SeatOut, TurnPassed
from cardrules.quartet import Ask, Asked, Drew, Ending, Laid
from tests.quartet.positions import start


def test_a_hit_does_not_pass_the_turn():
    assert start("A1", "A2 A3", "A4").step(Ask(1, "A2"))[1] == (Asked(0, 1, "A2", True),)


def test_a_miss_passes_the_turn():
    _, events = start("A1", "A2 A3", "A4").step(Ask(2, "A2"))
    assert events == (Asked(0, 2, "A2", False), TurnPassed(2))


def test_a_bluff_looks_like_any_other_miss():
    _, events = start("A1", "A2", rules={"bluff": True}).step(Ask(1, "A1"))
    assert events == (Asked(0, 1, "A1", False), TurnPassed(1))


def test_a_family_is_laid_and_seats_go_out_ascending_before_the_turn_passes():
    assert start("A2", "B1", "A1", "B2", to_move=2).step(Ask(0, "A2"))[1] == (
        Asked(2, 0, "A2", True),
        Laid(2, "A"),
        SeatOut(0),
        SeatOut(2),
        TurnPassed(3),
    )


def test_the_draw_for_a_miss_comes_before_laying_and_the_draw_for_an_empty_hand_after():
    assert start("A1", "B1", stock="A2 B2").step(Ask(1, "A2"))[1] == (
        Asked(0, 1, "A2", False),
        Drew(0),
        Laid(0, "A"),
        Drew(0),
        TurnPassed(1),
    )


def test_empty_hands_are_seen_to_draw_from_the_asker_and_are_not_out():
    _, events = start("A2", "A1", stock="B1 B2", to_move=1).step(Ask(0, "A2"))
    assert events == (Asked(1, 0, "A2", True), Laid(1, "A"), Drew(1), Drew(0))


def test_the_last_seats_go_out_and_then_the_game_is_over():
    assert start("A1", "", "A2").step(Ask(2, "A2"))[1] == (
        Asked(0, 2, "A2", True),
        Laid(0, "A"),
        SeatOut(0),
        SeatOut(2),
        GameOver(Outcome((0,), (1, 0, 0), Ending.ALL_LAID)),
    )


def test_each_ending_has_a_code_that_a_front_end_can_keep():
    assert list(Ending) == ["all_laid", "first_out"]


def test_a_front_end_can_match_on_events():
    match start("A1", "B1", stock="A2 B2").step(Ask(1, "A2"))[1]:
        case (Asked(0, target, card, False), Drew(0), Laid(0, family), Drew(), TurnPassed(seat)):
            assert (target, card, family, seat) == (1, "A2", "A", 1)
        case events:
            pytest.fail(f"no pattern fits {events}")
