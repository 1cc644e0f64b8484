"""The house rules of Quartet."""

import pytest

import cardrules
from cardrules import Deck, GameOver, Outcome, SeatOut, TurnPassed, quartet
from cardrules.quartet import Ask, Asked, Drew, Ending, Gave, Laid, LuckyDraw, Rules
from tests.quartet.positions import hands, pack, start

FAMILY = {"ask": "family"}
LUCKY = {"lucky_draw": True}
FIRST_OUT = {"end": "first_out"}


def test_every_house_rule_is_off_by_default():
    assert Rules() == Rules(any_family=False, bluff=False, after_miss="asked", hand_size=None)
    assert Rules() == Rules(ask="card", lucky_draw=False, refill=1, end="last")


@pytest.mark.parametrize(
    ("cards", "players", "hand_size"), [(32, 2, 7), (32, 3, None), (24, 2, 6), (2, 2, 1)]
)
def test_the_suggested_rules_give_two_players_a_stock(cars, cards, players, hand_size):
    deck = Deck("Some cars", cars.cards[:cards], cars.stats)
    assert Rules.suggested(deck, players) == Rules(hand_size=hand_size)


@pytest.mark.parametrize(("players", "hand"), [(2, 7), (3, 7), (4, 5), (9, 5), (10, 4), (52, 1)])
def test_go_fish_deals_seven_cards_to_two_or_three_and_at_most_five_to_more(players, hand):
    state = cardrules.deal("quartet", cardrules.load_deck("standard"), players, rules="go-fish")
    assert state.rules == Rules(ask="family", after_miss="next", lucky_draw=True, hand_size=hand)


@pytest.mark.parametrize(("players", "hand"), [(2, 7), (5, 7), (6, 6), (42, 1)])
def test_7_familles_deals_seven_cards_while_that_leaves_a_hands_worth_of_stock(players, hand):
    state = cardrules.deal("quartet", pack("ABCDEFG", 6), players, rules="7-familles")
    assert state.rules == Rules(after_miss="next", lucky_draw=True, hand_size=hand)


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        ({}, "A2"),
        ({"any_family": True}, "A2 B1 B2"),
        ({"bluff": True}, "A1 A2"),
        ({"any_family": True, "bluff": True}, "A1 A2 B1 B2"),
        (FAMILY, "A"),
        (FAMILY | {"bluff": True}, "A"),
        (FAMILY | {"any_family": True}, "A B"),
    ],
)
def test_house_rules_widen_the_asks_but_never_to_a_family_that_is_laid_or_left_out(rules, names):
    state = start("A1", "A2 B1", stock="B2", quartets=[["C"], []], rules=rules)
    asks = tuple(Ask(1, name) for name in names.split())
    assert state.legal_moves() == state.view(0).legal_moves() == asks


def test_even_with_any_family_a_family_that_has_just_been_laid_cannot_be_asked_for():
    state = start("A1 B1", "A2 B2", rules={"any_family": True}).play(Ask(1, "A2"))
    assert state.legal_moves() == (Ask(1, "B2"),) and not state.is_legal(Ask(1, "A1"))


def test_with_any_family_a_hit_starts_a_new_family():
    state = start("A1", "A2 B1", "B2", rules={"any_family": True}).play(Ask(1, "B1"))
    assert hands(state) == ["A1 B1", "A2", "B2"]


def test_a_bluff_always_misses_and_looks_like_any_other_miss():
    _, events = start("A1", "A2", stock="A3", rules={"bluff": True}).step(Ask(1, "A1"))
    assert events == (Asked(0, 1, "A1", False), Drew(0), TurnPassed(1))


def test_after_a_miss_the_turn_can_go_to_the_first_seat_after_the_asker_that_has_cards():
    state = start("A1", "", "A2", "A3", "A4", rules={"after_miss": "next"})
    assert (state.play(Ask(3, "A4")).to_move, state.play(Ask(4, "A4")).to_move) == (2, 0)
    state = start("A1", "A2", "A3", to_move=2, rules={"after_miss": "next"})
    assert state.play(Ask(1, "A1")).to_move == 0


@pytest.mark.parametrize(("players", "size", "stock"), [(2, 3, 26), (5, 1, 27), (16, 2, 0)])
def test_a_hand_size_leaves_the_rest_as_a_stock(players, size, stock):
    state = quartet.deal(pack(), players, seed=1, rules=Rules(hand_size=size))
    assert [len(hand) for hand in state.hands] == [size] * players
    assert len(state.stock) == stock


# --- Asking for a family


def test_a_hit_brings_all_that_the_target_has_of_the_family_and_keeps_the_turn():
    state, events = start("A1 B1", "A4 A2 B2", "A3 B3 B4", rules=FAMILY).step(Ask(1, "A"))
    assert events == (Asked(0, 1, "A", True), Gave(1, 0, ("A2", "A4")))
    assert (hands(state), state.to_move) == (["A1 A2 A4 B1", "B2", "A3 B3 B4"], 0)


def test_the_cards_are_handed_over_before_the_family_is_laid():
    _, events = start("A1 B1", "A2 A3", "B2 B3", rules=FAMILY).step(Ask(1, "A"))
    assert events[1:] == (Gave(1, 0, ("A2", "A3")), Laid(0, "A"), SeatOut(1))


# --- Lucky draws and refills


def test_an_asker_who_draws_the_card_asked_for_shows_it_and_moves_again():
    state, events = start("A1", "A2", stock="A3 A4", rules=LUCKY).step(Ask(1, "A3"))
    assert events == (Asked(0, 1, "A3", False), Drew(0), LuckyDraw(0, "A3"))
    assert (hands(state), state.to_move) == (["A1 A3", "A2"], 0)


def test_another_card_of_the_family_is_not_lucky_when_a_card_was_asked_for():
    _, events = start("A1", "A2", stock="A4 A3", rules=LUCKY).step(Ask(1, "A3"))
    assert events == (Asked(0, 1, "A3", False), Drew(0), TurnPassed(1))


@pytest.mark.parametrize(
    ("stock", "last"), [("A3 B2 A2 B3", LuckyDraw(0, "A3")), ("B2 A3 A2 B3", TurnPassed(1))]
)
def test_any_card_of_a_family_that_was_asked_for_is_lucky(stock, last):
    state = start("A1", "B1", stock=stock, rules=LUCKY | {"ask": "family"})
    assert state.step(Ask(1, "A"))[1] == (Asked(0, 1, "A", False), Drew(0), last)


def test_a_lucky_asker_who_is_left_without_cards_is_followed_by_the_next_seat():
    _, events = start("A1", "B1", "B2", stock="A2", rules=LUCKY).step(Ask(2, "A2"))
    assert events[2:] == (LuckyDraw(0, "A2"), Laid(0, "A"), SeatOut(0), TurnPassed(1))


def test_a_refill_is_never_lucky():
    rules = LUCKY | {"any_family": True}
    _, events = start("A1", "B1", stock="A2 B2", rules=rules).step(Ask(1, "B2"))
    assert events[1:] == (Drew(0), Laid(0, "A"), Drew(0), TurnPassed(1))


@pytest.mark.parametrize(("refill", "hand"), [(1, "B2"), (2, "B2 C1"), (9, "B2 C1 D1")])
def test_a_seat_without_cards_draws_so_many_or_what_is_left(refill, hand):
    state = start("A1 B1 C2 D2", "A2", stock="B2 C1 D1", rules={"refill": refill})
    assert hands(state.play(Ask(1, "A2")))[1] == hand


def test_a_refill_is_drawn_whole_and_then_its_families_are_laid_in_deck_order():
    state = start("A1 B1", "A2", stock="D1 D2 C2 C1 B2", rules={"refill": 5})
    assert state.step(Ask(1, "A2"))[1][2:] == (*[Drew(1)] * 5, Laid(1, "C"), Laid(1, "D"))


def test_a_seat_that_lays_its_whole_refill_draws_again_before_the_next_seat():
    state = start("A2", "A1", stock="B1 B2 C1 D1 C2 D2", to_move=1, rules={"refill": 2})
    state, events = state.step(Ask(0, "A2"))
    assert events[2:] == (Drew(1), Drew(1), Laid(1, "B"), Drew(1), Drew(1), Drew(0), Drew(0))
    assert hands(state) == ["C2 D2", "C1 D1"]


def test_a_miss_draws_one_card_whatever_the_refill():
    state = start("A1", "B1", stock="B2 A2", rules={"refill": 2})
    assert hands(state.play(Ask(1, "A2"))) == ["A1 B2", "B1"]


# --- Ending with the first seat that is out


def test_the_game_ends_before_an_empty_hand_is_refilled_and_the_cards_stay():
    state, events = start("A1", "A2 B1", stock="B2", rules=FIRST_OUT).step(Ask(1, "A2"))
    assert events[2:] == (SeatOut(0), GameOver(Outcome((0,), (1, 0), Ending.FIRST_OUT)))
    assert (hands(state), state.stock, state.to_move) == (["", "B1"], ("B2",), None)


def test_most_quartets_wins_whoever_is_out():
    state = start("A1", "A2", "A3", quartets=[[], [], ["B"]], rules=FIRST_OUT)
    assert state.play(Ask(1, "A2")).outcome == Outcome((2,), (0, 0, 1), Ending.FIRST_OUT)


def test_a_draw_that_empties_the_hand_ends_the_game_even_if_it_is_lucky():
    state = start("A1", "B1", stock="A2 B2", rules=FIRST_OUT | {"lucky_draw": True})
    assert state.play(Ask(1, "A2")).outcome == Outcome((0,), (1, 0), Ending.FIRST_OUT)


def test_the_reason_is_all_laid_only_if_no_card_is_left_in_the_stock_either():
    assert start("A1", "A2", rules=FIRST_OUT).play(Ask(1, "A2")).outcome.reason == "all_laid"
    state = start("A1", "A2", stock="B1 B2", rules=FIRST_OUT)
    assert state.play(Ask(1, "A2")).outcome.reason == "first_out"


def test_the_game_can_end_at_the_deal_but_goes_on_while_every_seat_has_a_card():
    assert start("A1 A2", "B1", stock="B2", rules=FIRST_OUT).outcome.reason == "first_out"
    assert start("A1 B1", "A2 B2", rules=FIRST_OUT).play(Ask(1, "A2")).to_move == 0
