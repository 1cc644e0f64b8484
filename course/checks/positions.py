"""The decks, and the small positions that answers are tried on. They are the same on every run."""

from pathlib import Path
from random import Random

import cardrules
from cardrules import trumps

CARS = cardrules.load_deck("cars")
CREATURES = cardrules.load_deck(Path(__file__).parents[1] / "creatures.csv")
RULES = trumps.Rules(penalty_cards=False, super_trump="off")


def keys_of(deck):
    return [stat.key for stat in deck.stats]


def positions(deck, count, *, height, players=2):
    """Positions with stacks of one height, in which the seats take turns to be the caller."""
    rng, states = Random(1), []
    for number in range(count):
        codes = rng.sample([card.code for card in deck], height * players)
        stacks = [codes[seat::players] for seat in range(players)]
        states.append(trumps.start(deck, stacks, caller=number % players, rules=RULES))
    return states


def after(state, keys):
    """The state after some calls. Any that come after the end of the game are left out."""
    game = cardrules.Game(state)
    for key in keys:
        game = game if game.outcome else game.play(trumps.Call(key))
    return game.state


def duel(code, other, key):
    """The seats that win a game of one car against another: (0,), (1,) or both."""
    return after(trumps.start(CARS, [[code], [other]], rules=RULES), [key]).outcome.winners
