"""Games of Quartet as one seat sees them, and what brute force makes of them."""

from collections import Counter
from itertools import combinations, permutations

from cardrules import quartet
from cardrules.quartet.knowledge import begin
from tests.quartet.positions import deck_of


def large_pack():
    return deck_of(" ".join(f"{family}{letter}" for family in range(1, 51) for letter in "ABCD"))


def play(state, rng, moves):
    """For each of some random moves: the state after it, its events and the move."""
    steps = []
    while len(steps) < moves and state.outcome is None:
        move = rng.choice(state.legal_moves())
        state, events = state.step(move)
        steps.append((state, events, move))
    return steps


def watch(state, seat, *asks):
    """The state after some asks, each a target and a card, and what a seat then knows."""
    known = begin(state.view(seat))
    for target, card in asks:
        state, events = state.step(quartet.Ask(target, card))
        known = known.after(events, state.view(seat))
    return state, known


def look_alikes(state, seat):
    """Every state that gives a seat the same view."""
    view = state.view(seat)
    cards = [code for key in view.families for code in state.deck.families[key]]
    unseen = [code for code in cards if code not in view.hand]
    sizes = [0 if other == seat else size for other, size in enumerate(view.hand_sizes)]
    for hands, stock in _deals(unseen, sizes):
        other = quartet.start(
            state.deck,
            [view.hand if at == seat else hand for at, hand in enumerate(hands)],
            stock=stock,
            quartets=view.quartets,
            to_move=view.to_move or 0,
            rules=view.rules,
        )
        if other.view(seat) == view:
            yield other


def _deals(cards, sizes):
    if not sizes:
        yield from (((), stock) for stock in permutations(cards))
        return
    for hand in combinations(cards, sizes[0]):
        for hands, stock in _deals([card for card in cards if card not in hand], sizes[1:]):
            yield (hand, *hands), stock


def survivors(worlds, move, events, view):
    """The states that follow from those in which a move would have looked the same."""
    stepped = [world.step(move) for world in worlds if world.is_legal(move)]
    return [world for world, seen in stepped if seen == events and world.view(view.seat) == view]


def shares(worlds):
    """For each card and seat, the share of the states in which the seat holds the card."""
    held = Counter(
        (code, seat) for world in worlds for seat, hand in enumerate(world.hands) for code in hand
    )
    seats = range(worlds[0].players)
    return {c.code: tuple(held[c.code, s] / len(worlds) for s in seats) for c in worlds[0].deck}
