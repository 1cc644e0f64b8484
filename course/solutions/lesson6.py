"""Solutions to lesson 6. The lines above the first stand in for the notebook's own."""

import cardrules
from cardrules import bots, trumps

deck = cardrules.load_deck("cars")


def points(code):  # as the notebook gives it
    return deck[code].values["power"]


# Exercise 6.1
def take(row, end):
    if end == "left":
        return row[0], row[1:]
    return row[-1], row[:-1]


# Exercise 6.2
def winners(scores):
    seats = []
    for seat in range(len(scores)):
        if scores[seat] == max(scores):
            seats.append(seat)
    return seats


# Exercise 6.3
break_rules = trumps.Rules(max_rounds=20, caller="rotate", penalty_cards=False)


# Exercise 6.4
def mean_length(rules, games):
    def deal(seed):
        return trumps.deal(deck, players=2, seed=seed, rules=rules)

    return cardrules.simulate(deal, [bots.casual, bots.casual], games=games, seed=1).mean_length


# Exercise 6.5
@cardrules.variant("loser-calls")
class LoserCalls(trumps.Rules):
    """The loser of a round calls next."""

    def next_caller(self, usual, played, deck):
        return (played.best[0] + 1) % len(played.cards)


# Exercise 6.extra
def lead(row):
    """How far ahead the player to move can finish."""
    if not row:
        return 0
    return max(points(row[0]) - lead(row[1:]), points(row[-1]) - lead(row[:-1]))


def best_end(row):
    if points(row[0]) - lead(row[1:]) == lead(row):
        return "left"
    return "right"
