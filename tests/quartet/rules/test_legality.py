"""Which asks are legal, and the reason given for the others."""

import pytest

from cardrules import IllegalMoveError, Refusal, quartet, trumps
from cardrules.quartet import Ask
from tests.quartet.positions import deck_of, pack, start


def assert_refused(state, move, reason, message, seat=None):
    assert not state.is_legal(move, seat=seat)
    for attempt in (state.play, state.step):
        with pytest.raises(IllegalMoveError, match=message) as caught:
            attempt(move, seat=seat)
        assert caught.value.reason is Refusal(reason)
        assert caught.value.move is move


def test_asks_are_listed_by_card_in_deck_order_and_then_by_target():
    deck = deck_of("B3 A2 B1 A1 B2 A3")
    state = quartet.start(deck, [["A2", "B3"], ["A1", "A3", "B2"], ["B1"]], to_move=1)
    assert state.legal_moves() == tuple(
        Ask(target, card) for card in ("B3", "A2", "B1") for target in (0, 2)
    )


@pytest.mark.parametrize(
    ("move", "reason", "message"),
    [
        (Ask(1, "A1"), "own_card", "holds A1 already.*'A2'"),
        (Ask(1, "B1"), "family_not_held", "no card of family B.*'A2'"),
        (Ask(1, "C1"), "family_not_in_play", "family C is laid"),
        (Ask(1, "D1"), "family_not_in_play", "family D.*left out"),
        (Ask(1, "Z9"), "no_such_card", "no family card 'Z9'"),
        (Ask(1, "red"), "no_such_card", "no family card 'red'"),
        (Ask(1, []), "no_such_card", "no family card"),
        (Ask(0, "A2"), "own_seat", "seat 0 is the mover's own"),
        (Ask(2, "A2"), "target_empty", "seat 2 has no cards"),
        (Ask(4, "A2"), "no_such_seat", "no seat 4"),
        (Ask(-1, "A2"), "no_such_seat", "no seat -1"),
        (Ask(True, "A2"), "no_such_seat", "no seat True"),
        (Ask("A2", 1), "no_such_seat", "no seat 'A2'"),
        (trumps.Call("speed"), "not_a_move", "not a move of Quartet.*quartet.Ask"),
        ("ask 1 A2", "not_a_move", "not a move of Quartet"),
        (None, "not_a_move", "not a move of Quartet"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, reason, message):
    state = start("A1", "A2 B1", "", "B2", quartets=[[], [], ["C"], []])
    assert_refused(state, move, reason, message)


@pytest.mark.parametrize(
    ("move", "reason", "message"),
    [
        (Ask(1, "B"), "family_not_held", "no card of family B.*one of 'A'$"),
        (Ask(1, "C"), "family_not_in_play", "family C is laid.*one of 'A'$"),
        (Ask(1, "D"), "family_not_in_play", "family D.*left out"),
        (Ask(1, "A2"), "no_such_family", "no family with the key 'A2'.*one of 'A'$"),
        (Ask(1, "Z"), "no_such_family", "no family with the key 'Z'"),
        (Ask(1, []), "no_such_family", "no family with the key"),
        (Ask(0, "A"), "own_seat", "seat 0 is the mover's own"),
        (Ask(2, "A"), "target_empty", "seat 2 has no cards"),
    ],
)
def test_an_illegal_ask_for_a_family_is_refused_with_its_reason(move, reason, message):
    state = start("A1", "A2 B1", "", "B2", quartets=[[], [], ["C"], []], rules={"ask": "family"})
    assert_refused(state, move, reason, message)


def test_a_family_cannot_be_asked_for_in_the_standard_game():
    assert_refused(start("A1", "A2"), Ask(1, "A"), "no_such_card", "no family card 'A'")


def test_there_is_no_move_once_the_first_seat_is_out():
    state = start("A1", "A2", "", rules={"end": "first_out"})
    assert_refused(state, Ask(1, "A2"), "game_over", "game is over")


def test_a_card_that_the_deck_lacks_is_not_taken_for_its_first_card():
    assert_refused(start("A2", "A1"), Ask(1, "Z9"), "no_such_card", "ask for one of 'A1'$")


def test_a_refusal_suggests_eight_cards_and_counts_the_rest():
    state = start("A1 B1 C1", "A2 A3 A4 B2 B3 B4 C2 C3 C4")
    assert_refused(state, Ask(1, "A1"), "own_card", "'C3' and 1 more$")


def test_there_is_no_move_after_the_end():
    assert_refused(start("A1 A2", ""), Ask(1, "A2"), "game_over", "game is over")
    assert_refused(start("A1 A2", ""), Ask(1, "A2"), "not_your_turn", "game is over", seat=0)


def test_the_seat_to_move_may_send_its_move():
    state = start("A1", "A2", to_move=1)
    move = Ask(0, "A1")
    assert state.is_legal(move, seat=1)
    assert state.play(move, seat=1) == state.play(move)
    assert state.step(move, seat=1) == state.step(move)


@pytest.mark.parametrize("seat", [0, 2, -1, True, "1"])
@pytest.mark.parametrize("move", [Ask(0, "A1"), Ask(0, "A2"), None], ids=str)
def test_another_seat_is_told_that_it_is_not_its_turn_before_anything_else(move, seat):
    assert_refused(start("A1", "A2", to_move=1), move, "not_your_turn", "seat 1 is to move", seat)


def test_q4_holds_all_through_a_game_with_a_large_deck_and_many_seats():
    deck = pack("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 11)
    state = quartet.deal(deck, 60, seed=1)
    while state.outcome is None:
        hand = state.hands[state.to_move]
        families = {deck[code].family for code in hand}
        wanted = [card.code for card in deck if card.family in families and card.code not in hand]
        others = [seat for seat, cards in enumerate(state.hands) if cards and seat != state.to_move]
        assert state.legal_moves() == tuple(Ask(seat, code) for code in wanted for seat in others)
        holder = next(seat for seat in others if wanted[0] in state.hands[seat])
        state = state.play(Ask(holder, wanted[0]))
    assert sum(state.scores) == 26


def test_the_first_card_of_the_deck_needs_its_family_like_any_other():
    state = start("B1", "A1 B2", "A2")
    assert state.legal_moves() == state.view(0).legal_moves() == (Ask(1, "B2"), Ask(2, "B2"))
    assert_refused(state, Ask(1, "A1"), Refusal.FAMILY_NOT_HELD, "no card of family A")
