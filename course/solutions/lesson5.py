"""Solutions to lesson 5. The lines above the first stand in for the notebook's own."""

from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import testing, trumps

deck = cardrules.load_deck(Path(__file__).parents[1] / "creatures.csv")
states = testing.trumps_states(
    decks=st.just(deck), rules=st.just(trumps.Rules()), players=st.just(2), max_moves=6
)
any_piles = states.map(lambda state: [list(pile) for pile in (*state.stacks, state.pot)])
any_key = st.sampled_from(["strength", "speed", "cunning"])


# Exercise 5.1
def count_cards(piles):
    left, right, pot = piles
    return len(left) + len(right) + len(pot)


# Exercise 5.2
def same_cards(before, after):
    return sorted(before[0] + before[1] + before[2]) == sorted(after[0] + after[1] + after[2])


# Exercise 5.3
@given(piles=any_piles, key=any_key)
def keeps_the_cards(play, piles, key):
    assert same_cards(piles, play(piles, key))


# Exercise 5.4
smallest_case = [["A1"], ["C1"], ["B1"]]


# Exercise 5.5
def mended_round(piles, key):
    left, right, pot = piles
    left_value = deck[left[0]].values[key]
    right_value = deck[right[0]].values[key]
    if left_value > right_value:
        return [left[1:] + [left[0], right[0]] + pot, right[1:], []]
    if right_value > left_value:
        return [left[1:], right[1:] + [right[0], left[0]] + pot, []]
    return [left[1:], right[1:], [left[0], right[0]] + pot]


# Exercise 5.extra
@given(piles=any_piles, key=any_key)
def better_card_wins(play, piles, key):
    after = play(piles, key)
    for side, other in [(0, 1), (1, 0)]:
        if deck[piles[side][0]].values[key] > deck[piles[other][0]].values[key]:
            assert len(after[side]) > len(piles[side])
