"""How often the Trumps bots beat a reference player, and how long they think.

With the argument `presets`, and a number of games if wanted, it measures the house rules alone.
With `luck` it measures how much of a game against the card tracker the deal decides.
"""

import statistics
import sys
import time
from collections import defaultdict
from functools import cache, partial
from random import Random

import cardrules
from benchmarks.timing import hardware
from cardrules import Card, Deck, Stat, bots, deduction, trumps

CARS = cardrules.load_deck("cars")
GAMES = 2_000
SEED = 2026  # the bots were tuned on other deals


def reference(turn):
    """Play a penalty card at once, and call the stat on which the card beats most of the deck."""
    steals = [move for move in turn.legal_moves() if isinstance(move, trumps.Steal)]
    if steals:
        return max(steals, key=lambda steal: turn.view.stack_sizes[steal.target])
    return call_that_beats_most(turn.view.deck, turn.view.rules, turn.view.top)


@cache
def call_that_beats_most(deck, rules, code):
    duels = [
        trumps.start(deck, [[code], [card.code]], rules=rules) for card in deck if card.code != code
    ]
    return max(
        duels[0].legal_moves(),
        key=lambda call: sum(duel.play(call).outcome.winners == (0,) for duel in duels),
    )


def tracker(turn):
    """Play a penalty card at once, remember every card, and call at the best odds."""
    last = turn.legal_moves()[-1]
    if isinstance(last, trumps.Steal):
        return last
    return max(turn.legal_moves(), key=lambda call: turn.knowledge.win_chance(call.stat))


def made_up_deck(size):
    """A deck in which a card that is good at one stat tends to be good at all."""
    rng, stats, cards = Random(SEED), [Stat(key) for key in "abcde"], []
    for place in range(size):
        code, quality = f"{place // 4 + 1}{'ABCD'[place % 4]}", rng.gauss()
        values = {stat.key: round(10 * rng.gauss(quality)) for stat in stats}
        cards.append(Card(code, code, values, super_trump=place == 3))
    return Deck(f"{size} uneven cards", cards, stats, yellow=1, red=1)


def match(deck, bot, *rivals, preset=None, games=GAMES):
    deal = partial(cardrules.deal, "trumps", deck, 1 + len(rivals), rules=preset)
    results = cardrules.simulate(deal, [bot, *rivals], games=games, seed=SEED)
    print(
        f"{deck.name}, {preset or 'standard'}, "
        f"{bot.__name__} against {len(rivals)} {rivals[0].__name__}: "
        f"{results.shares[0]} of {results.games:,} games, {results.unfinished} cut off, "
        f"median {results.median_length} moves"
    )


def decisions(deck, bot, players, games, preset=None):
    """The time of each decision, with that of catching up on the moves since the last one."""
    times = []

    def timed(turn):
        began = time.process_time()
        move = bot(turn)
        times.append(1e3 * (time.process_time() - began))
        return move

    deal = partial(cardrules.deal, "trumps", deck, players, rules=preset)
    results = cardrules.simulate(deal, [timed] * players, games=games, seed=SEED)
    print(
        f"{deck.name}, {preset or 'standard'}, {players} {bot.__name__}: "
        f"median {statistics.median(times):.3f} ms, "
        f"worst {max(times):.1f} ms of {len(times):,} decisions, "
        f"{results.unfinished} of {games} games cut off"
    )


def presets(games=GAMES):
    for preset in (None, *cardrules.game_kind("trumps").presets):
        match(CARS, bots.expert, bots.casual, preset=preset, games=games)
        match(CARS, bots.expert, *[bots.casual] * 3, preset=preset, games=games)
    for players in (2, 4, 8):
        decisions(CARS, bots.expert, players, 10, "supertrumpf")
    decisions(made_up_deck(200), bots.expert, 8, 1, "supertrumpf")


def seeing_every_card(game):
    """The move of an expert that is told the order of the stacks, as no bot ever is."""
    view = game.state.view(game.state.to_move)
    known = deduction.TrumpsKnowledge(view, game.state.stacks)
    return bots.expert(bots.Turn(view, rng=Random(SEED), events=game.events, knowledge=known))


def luck(games=GAMES):
    """The expert's wins by what it was dealt, and its wins with no card hidden from it."""
    wins = defaultdict(list)
    for number in range(games):
        seat, state = number % 2, trumps.deal(CARS, seed=1_000_000 + number // 2)
        seated = [tracker, tracker]
        seated[seat] = bots.expert
        game = cardrules.play_out(state, seated, seed=SEED)
        dealt = any(CARS[card].super_trump for card in state.stacks[seat] if card in CARS)
        for label in "in all", f"dealt the super trump: {dealt}, calls first: {seat == 0}":
            wins[label].append(game.state.outcome.winners == (seat,))
        if number < games / 10:
            seated[seat] = None
            game = cardrules.play_out(state, seated)
            while game.state.outcome is None:
                game = cardrules.play_out(game.play(seeing_every_card(game)), seated)
            wins["seeing every card"].append(game.state.outcome.winners == (seat,))
    for label, won in sorted(wins.items()):
        print(f"expert against tracker, {label}: {statistics.mean(won):.1%} of {len(won):,} games")


def main():
    match(CARS, bots.expert, reference)
    match(CARS, bots.casual, reference)
    match(CARS, bots.beginner, reference)
    match(CARS, bots.expert, reference, reference, reference)
    match(CARS, bots.expert, tracker)
    match(made_up_deck(32), bots.expert, tracker)
    for players in (2, 4, 8):
        decisions(CARS, bots.expert, players, 100)
    large = made_up_deck(200)
    for players in (2, 8):
        decisions(large, bots.expert, players, 2)
    decisions(CARS, bots.casual, 2, 100)


if __name__ == "__main__":
    print(hardware())
    if sys.argv[1:]:
        {"presets": presets, "luck": luck}[sys.argv[1]](*map(int, sys.argv[2:]))
    else:
        main()
        presets()
