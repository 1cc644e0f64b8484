"""What the table sees happen in Trumps, and in which order."""

from cardrules import GameOver, Outcome, SeatOut, TurnPassed
from cardrules.trumps import CardsWon, Ending, PenaltyTurnedUp, RoundPlayed, Steal, Stole, Tied
from tests.trumps.positions import SPEED, WEIGHT, start


def test_a_round_is_shown_then_won_and_then_the_turn_passes():
    assert start("A2=7 B2", "", "A4=1 B4", pot="C2 C3").step(WEIGHT)[1] == (
        RoundPlayed(0, "weight", ("A2", None, "A4"), (0, 2), (2,)),
        CardsWon(2, ("A4", "A2", "C2", "C3")),
        TurnPassed(2),
    )


def test_the_turn_does_not_pass_when_the_caller_wins():
    assert start("A1=2 B2", "C3*=1 B3", "A4=9 B4").step(SPEED)[1] == (
        RoundPlayed(0, "speed", ("A1", "C3", "A4"), (0, 1), (0,)),
        CardsWon(0, ("A1", "C3", "A4")),
    )


def test_a_tie_names_its_seats_ascending_and_only_the_cards_of_its_round():
    assert start("A2=7 B2", "A3=1 B3", "A4=7 B4", pot="C2", caller=2).step(SPEED)[1] == (
        RoundPlayed(2, "speed", ("A2", "A3", "A4"), (0, 1, 2), (0, 2)),
        Tied((0, 2), ("A4", "A2", "A3")),
    )


def test_a_seat_outside_the_playoff_shows_no_card():
    state = start("A2=9 B2", "A3 B3", "A4=1 B4", playoff=[0, 2], rules={"ties": "tied"})
    assert state.step(SPEED)[1][0] == RoundPlayed(0, "speed", ("A2", None, "A4"), (0, 2), (0,))


def test_penalty_cards_are_turned_up_after_the_round_and_before_a_seat_goes_out():
    assert start("A2=1", "A3=1 red yellow B3", "A4=9 yellow").step(SPEED)[1][1:] == (
        CardsWon(2, ("A4", "A2", "A3")),
        PenaltyTurnedUp(1, "red"),
        PenaltyTurnedUp(1, "yellow"),
        PenaltyTurnedUp(2, "yellow"),
        SeatOut(0),
        TurnPassed(2),
    )


def test_a_steal_tells_how_many_cards_it_took_and_not_which():
    state = start("red A2", "B2 B3 yellow B4", "C2")
    assert state.step(Steal("red", 1))[1] == (Stole(0, "red", 1, 2), PenaltyTurnedUp(1, "yellow"))
    assert state.step(Steal("red", 2))[1] == (Stole(0, "red", 2, 1), SeatOut(2))


def test_the_turn_passes_to_a_last_stand_and_back():
    state, events = start("A2=9 B2", "A3=1 red").step(SPEED)
    assert events[2:] == (PenaltyTurnedUp(1, "red"), TurnPassed(1))
    assert state.step(Steal("red", 0))[1] == (Stole(1, "red", 0, 2), TurnPassed(0))


def test_the_last_seat_in_a_playoff_is_seen_to_take_the_pot():
    state = start("A1=7", "A2=1 B2", "A3=7 B3", rules={"ties": "tied"})
    assert state.step(SPEED)[1][1:] == (
        Tied((0, 2), ("A1", "A2", "A3")),
        CardsWon(2, ("A1", "A2", "A3")),
        SeatOut(0),
        TurnPassed(2),
    )


def test_the_winner_takes_the_pot_and_the_others_go_out_before_the_game_is_over():
    assert start("A2=7", "A3=7", "A4=1 B4", caller=1).step(SPEED)[1][1:] == (
        Tied((0, 1), ("A3", "A4", "A2")),
        CardsWon(2, ("A3", "A4", "A2")),
        SeatOut(0),
        SeatOut(1),
        GameOver(Outcome((2,), (0, 0, 4), Ending.ALL_CARDS)),
    )


def test_nobody_is_seen_to_take_an_empty_pot():
    assert start("A2=9", "A3=1").step(SPEED)[1][1:] == (
        CardsWon(0, ("A2", "A3")),
        SeatOut(1),
        GameOver(Outcome((0,), (2, 0), Ending.ALL_CARDS)),
    )


def test_each_ending_has_a_code_that_a_front_end_can_keep():
    assert list(Ending) == ["all_cards", "draw", "round_limit", "first_out"]


def test_a_front_end_can_match_on_events():
    def tell(event):
        match event:
            case RoundPlayed(caller, stat, _, _, (_, _)):
                return f"{caller} calls {stat}"
            case Tied(seats, cards):
                return f"{len(seats)} tie for {len(cards)}"
            case PenaltyTurnedUp(seat, penalty):
                return f"{seat} holds {penalty}"
            case TurnPassed(seat):
                return f"{seat} moves"
            case Stole(seat, _, target, count):
                return f"{seat} takes {count} from {target}"
            case CardsWon(seat, cards):
                return f"{seat} wins {len(cards)}"
            case SeatOut(seat):
                return f"{seat} is out"
            case GameOver(Outcome((winner,), _, "all_cards")):
                return f"{winner} has won"

    state, first = start("A2=7 B2", "A3=7 red").step(SPEED)
    _, second = state.step(Steal("red", 0))
    assert ", ".join(map(tell, first + second)) == (
        "0 calls speed, 2 tie for 2, 1 holds red, 1 moves, "
        "1 takes 1 from 0, 1 wins 2, 0 is out, 1 has won"
    )
