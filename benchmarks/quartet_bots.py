"""How often the Quartet bots beat players with a perfect memory, and how long they think.

With the arguments `presets 300` it measures only the presets, in 300 games at each table.
"""

import statistics
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from itertools import product

import cardrules
from benchmarks.timing import hardware
from cardrules import Card, Deck, bots, quartet

CARS = cardrules.load_deck("cars")
STANDARD = cardrules.load_deck("standard")
PRESETS = {"go-fish": STANDARD, "7-familles": CARS}
GAMES = 2_000
SEED = 2026  # the bots were tuned on other deals


def reference(turn):
    """Remember every ask, hit and miss, and ask for the card with the fewest possible holders.

    That takes a card whose holder is known. Among equals, ask in the family of which it has most.
    It plays the standard rules.
    """
    taken, lacking = {}, defaultdict(set)
    for event in turn.events:
        if isinstance(event, quartet.Asked):
            lacking[event.card] |= {event.seat, event.target}
            if event.hit:
                taken[event.card] = event.seat

    def possible(ask):
        if ask.card in taken:
            return taken[ask.card] == ask.target
        return ask.target not in lacking[ask.card]

    return at_fewest_holders(turn, list(filter(possible, turn.legal_moves())))


def logician(turn):
    """The reference player, but it also rules out every holder that logic can."""
    return at_fewest_holders(turn, [ask for ask, chance in chances(turn).items() if chance])


def best_odds(turn):
    """Ask at the best exact odds. Among equals, ask in the family of which it has most."""
    odds = chances(turn)
    best = max(odds.values())
    return in_fullest_family(turn, [ask for ask in odds if odds[ask] > best - 1e-9])


def chances(turn):
    return {ask: turn.knowledge.odds(ask.card)[ask.target] for ask in turn.legal_moves()}


def at_fewest_holders(turn, asks):
    holders = Counter(ask.card for ask in asks)
    fewest = min(holders.values())
    return in_fullest_family(turn, [ask for ask in asks if holders[ask.card] == fewest])


def in_fullest_family(turn, asks):
    deck = turn.view.deck
    held = Counter(deck[code].family for code in turn.view.hand)
    most = max(held[deck[ask.card].family] for ask in asks)
    return turn.rng.choice([ask for ask in asks if held[deck[ask.card].family] == most])


def match(bot, *rivals, **rules):
    deal = partial(quartet.deal, CARS, 1 + len(rivals), rules=quartet.Rules(**rules))
    results = cardrules.simulate(deal, [bot, *rivals], games=GAMES, seed=SEED)
    print(
        f"{bot.__name__} against {len(rivals)} {rivals[0].__name__}, {rules or 'standard rules'}: "
        f"{results.shares[0]} of {results.games:,} games, {results.unfinished} cut off, "
        f"median {results.median_length} moves"
    )


def timed_expert(times):
    """It notes the time of each decision, with that of catching up on the moves since the last."""

    def timed(turn):
        began = time.process_time()
        move = bots.expert(turn)
        times.append(1e3 * (time.process_time() - began))
        return move

    return timed


def decisions(deck, players, games, max_moves=10_000, **rules):
    times = []
    timed = timed_expert(times)
    deal = partial(quartet.deal, deck, players, rules=quartet.Rules(**rules))
    cardrules.simulate(deal, [timed] * players, games=games, seed=SEED, max_moves=max_moves)
    print_times(f"{len(deck)} cards, {players} experts, {rules or 'standard rules'}", times)


def exact_odds(players, games):
    """The time to count the odds of every card, at each turn of a game among experts."""
    times = []

    def timed(turn):
        began = time.process_time()
        for card in CARS:
            turn.knowledge.odds(card.code)
        times.append(1e3 * (time.process_time() - began))
        assert turn.knowledge.exact
        return bots.expert(turn)

    deal = partial(quartet.deal, CARS, players)
    cardrules.simulate(deal, [timed] * players, games=games, seed=SEED)
    print_times(f"exact odds of all 32 cards, {players} players", times)


def print_times(label, times):
    print(
        f"{label}: median {statistics.median(times):.2f} ms, worst {max(times):.1f} ms "
        f"of {len(times):,} turns"
    )


def strength():
    match(bots.expert, *[reference] * 3)
    match(best_odds, *[reference] * 3)
    match(bots.casual, *[reference] * 3)
    match(bots.expert, *[logician] * 3)
    match(bots.expert, *[best_odds] * 3)
    match(bots.expert, best_odds, hand_size=7)
    match(bots.expert, *[best_odds] * 3, any_family=True)
    match(bots.expert, *[best_odds] * 3, after_miss="next")


def against_casual(preset, players, games):
    deck, times = PRESETS[preset], []
    deal = partial(cardrules.deal, "quartet", deck, players, rules=preset)
    table = [timed_expert(times), *[bots.casual] * (players - 1)]
    results = cardrules.simulate(deal, table, games=games, seed=SEED)
    label = f"{preset}, {len(deck)} cards, expert against {players - 1} casual"
    print(f"{label}: {results.shares[0]} of {games:,} games, {results.unfinished} cut off")
    print_times(label, times)


def presets(games):
    for preset, players in product(PRESETS, (2, 4)):
        against_casual(preset, players, games)


def speed():
    decisions(CARS, 2, 20, hand_size=7)
    for players in (4, 8):
        decisions(CARS, players, 20)
        decisions(CARS, players, 10, hand_size=3)
        exact_odds(players, 10)
    codes = [f"{family}{letter}" for family in range(1, 51) for letter in "ABCD"]
    large = Deck("200 cards", [Card(code, code) for code in codes])
    for players in (4, 8, 50, 200):
        decisions(large, players, 1, max_moves=300)
    decisions(large, 4, 1, max_moves=300, hand_size=7)


def main():
    print(hardware())
    if sys.argv[1:2] == ["presets"]:
        presets(int(sys.argv[2]) if sys.argv[2:] else GAMES)
    else:
        strength()
        presets(GAMES)
        speed()


if __name__ == "__main__":
    main()
