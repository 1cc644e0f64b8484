"""Solutions to lesson 2. The lines above the first stand in for the notebook's own."""

import cardrules
from cardrules import trumps

deck = cardrules.load_deck("cars")


# Exercise 2.1
def power_or_weight(turn):
    if turn.view.top is None:
        return turn.legal_moves()[0]
    if turn.view.top_card.values["power"] >= 71:
        return trumps.Call("power")
    return trumps.Call("weight")


# Exercise 2.2
def beats(card, other, stat):
    if stat.better == "high":
        return card.values[stat.key] > other.values[stat.key]
    return card.values[stat.key] < other.values[stat.key]


# Exercise 2.3
def cards_beaten(card, stat):
    count = 0
    for other in deck:
        if beats(card, other, stat):
            count = count + 1
    return count


# Exercise 2.4
def best_stat(turn):
    if turn.view.top is None:
        return turn.legal_moves()[0]
    card = turn.view.top_card
    best = deck.stats[0]
    for stat in deck.stats:
        if cards_beaten(card, stat) > cards_beaten(card, best):
            best = stat
    return trumps.Call(best.key)


# Exercise 2.5
def is_ahead(table, name, other):
    return table[name].low > table[other].high


# Exercise 2.extra
def champion(turn):
    if turn.view.top is None:
        return turn.legal_moves()[0]
    best = deck.stats[0]
    for stat in deck.stats:
        if turn.knowledge.win_chance(stat.key) > turn.knowledge.win_chance(best.key):
            best = stat
    return trumps.Call(best.key)
