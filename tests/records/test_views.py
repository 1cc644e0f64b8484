from itertools import product

import pytest

from cardrules import RecordError, from_data, quartet, to_data, trumps
from tests.records.samples import DECK

TOP = trumps.start(DECK, [["A1", "B1"], ["A2", "red"]], pot=["B2"], held=[["yellow"], []]).view(0)
HAND = quartet.start(DECK, [["A1", "B1"], ["A2", "B2"]], stock=["A3", "B3"]).view(0)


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
        (TOP, {"scores": [2, 1]}, r"scores: .* would be \[2, 2\]"),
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


def test_every_way_to_share_out_two_families_gives_views_that_are_accepted():
    codes = DECK.families["A"] + DECK.families["B"]
    views = set()
    for owners in product(range(4), repeat=len(codes)):
        *hands, stock = (
            [c for c, owner in zip(codes, owners, strict=True) if owner == n] for n in range(4)
        )
        views.update(map(quartet.start(DECK, hands, stock=stock).view, (None, 0)))
    assert all(from_data(to_data(view), quartet.View, deck=DECK) == view for view in views)
