"""The preset `"go-fish"` beside OpenSpiel's `go_fish`, which was written apart from this library.

OpenSpiel knows only ranks, and we choose each card that it deals or draws. It deals more cards to a
seat that is dealt a quartet, so those deals are left out. It refills an empty hand only when its
turn comes, so the random players avoid an ask after which another seat than the next mover refills,
and a comparison stops where they cannot.
"""

from collections import Counter
from random import Random

import pyspiel
import pytest

import cardrules
from cardrules.quartet import Drew

pytestmark = pytest.mark.heavy

DECK = cardrules.load_deck("standard")
RANKS = list(DECK.families)
DEALS = 100


def rank(code):
    return RANKS.index(DECK[code].family)


def action(ask):
    return ask.target * len(RANKS) + RANKS.index(ask.card)


def as_text(cards):
    """Cards as OpenSpiel prints them: `a2c1` is two of the first rank and one of the third."""
    counts = Counter(map(rank, cards))
    return "".join(f"{chr(ord('a') + at)}{counts[at]}" for at in sorted(counts))


def assert_agree(ours, theirs):
    _, _, *seats, stock = str(theirs).split("\n")
    hands = zip(ours.hands, ours.scores, strict=True)
    assert seats == [f"{as_text(hand)}:{score}" for hand, score in hands]
    assert stock == as_text(ours.stock)
    assert theirs.is_terminal() == (ours.outcome is not None)
    assert theirs.legal_actions() == sorted(map(action, ours.legal_moves()))
    if ours.outcome is None:
        assert theirs.current_player() == ours.to_move
    else:
        returns = theirs.returns()
        best = tuple(seat for seat, value in enumerate(returns) if value == max(returns))
        assert best == ours.outcome.winners


def refills_out_of_turn(state, ask):
    after, (asked, *events) = state.step(ask)
    drawers = [event.seat for event in events if isinstance(event, Drew)]
    refilled = drawers if asked.hit else drawers[1:]
    return any(seat != after.to_move for seat in refilled)


def compare(ours, rng):
    """Play both from one deal. The result is the moves compared, and whether that was all."""
    # Left to itself, OpenSpiel deals five cards to three players, where the preset deals seven.
    settings = {"players": ours.players, "initial_cards": ours.rules.hand_size}
    theirs = pyspiel.load_game("go_fish", settings).new_initial_state()
    for hand in ours.hands:
        for code in hand:
            theirs.apply_action(rank(code))
    assert_agree(ours, theirs)
    moves = 0
    while ours.outcome is None:
        asks = rng.sample(ours.legal_moves(), len(ours.legal_moves()))
        ask = next((ask for ask in asks if not refills_out_of_turn(ours, ask)), None)
        if ask is None:
            return moves, False
        theirs.apply_action(action(ask))
        stock = iter(ours.stock)
        while theirs.is_chance_node():
            theirs.apply_action(rank(next(stock)))
        ours, moves = ours.play(ask), moves + 1
        assert_agree(ours, theirs)
    return moves, True


@pytest.mark.parametrize("players", range(2, 7))
def test_go_fish_agrees_with_open_spiel_at_every_move(players):
    deals = [
        cardrules.deal("quartet", DECK, players, rules="go-fish", seed=seed)
        for seed in range(DEALS)
    ]
    rng = Random(players)
    moves, whole = zip(*[compare(deal, rng) for deal in deals if not any(deal.scores)], strict=True)
    print(f"{players} players: {len(moves)} deals, {sum(moves)} moves, {sum(whole)} whole games")
    assert sum(moves) > 30 * DEALS
    assert sum(whole) > DEALS / 10
