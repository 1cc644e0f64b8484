"""Games of Quartet as one seat sees them, and every deal of a small deck."""

from itertools import combinations, permutations

from cardrules import deduction, quartet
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
    known = deduction.start(state.view(seat))
    for target, card in asks:
        state, events = state.step(quartet.Ask(target, card))
        known = known.after(events, state.view(seat))
    return state, known


def every_deal(codes, hand, seat, sizes):
    """The hands and the stock of each deal that gives one seat its hand. `None` is no seat."""

    def deals(cards, at):
        if at == len(sizes):
            yield from (([], list(stock)) for stock in permutations(cards))
            return
        for own in [hand] if at == seat else combinations(cards, sizes[at]):
            for others, stock in deals([card for card in cards if card not in own], at + 1):
                yield [list(own), *others], stock

    return deals([code for code in codes if code not in hand], 0)
