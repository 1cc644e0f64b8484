from cardrules import quartet
from cardrules.quartet.lookups import Budget, ReadyAsks
from tests.quartet.positions import pack

NAMES = [f"{family}{number}" for family in "ABCD" for number in "1234"]


def test_the_asks_stay_within_their_budget_and_forgetting_them_changes_no_move():
    budget = Budget(1_000)
    both = ReadyAsks(NAMES, (1, 2), budget), ReadyAsks(NAMES, (0,), budget)
    for cards in range(0, 2**16, 251):
        for asks in both:
            wanted = [name for place, name in enumerate(NAMES) if cards >> place & 1]
            expected = [quartet.Ask(target, name) for name in wanted for target in asks.targets]
            assert list(asks.for_cards(cards)) == expected
        assert sum(len(run) for asks in both for runs in asks.runs for run in runs.values()) < 1_000


def test_an_ask_is_made_once_and_then_used_again(cars):
    state = quartet.deal(cars, seed=1)
    assert state.legal_moves()[0] is state.legal_moves()[0] is state.view(0).legal_moves()[0]


def test_asks_are_kept_for_a_bounded_number_of_tables(cars):
    lookups = quartet.deal(cars)._table.lookups
    first = lookups.asks_by_mover((0, 1))
    assert lookups.asks_by_mover((0, 1)) is first
    for seat in range(2, 600):
        lookups.asks_by_mover((0, seat))
    assert lookups.asks_by_mover((0, 1)) is not first


def test_the_last_card_can_be_asked_for_when_it_is_alone_in_its_eight():
    deck = pack("ABCDEFGHIJKLM", 5)  # 65 cards
    state = quartet.start(deck, [["M1", "M2", "M3", "M4"], ["M5"]])
    assert state.legal_moves() == (quartet.Ask(1, "M5"),)
