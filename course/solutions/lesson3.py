"""Solutions to lesson 3. The lines above the first stand in for the notebook's own."""

import cardrules
from cardrules import trumps

deck = cardrules.load_deck("cars")
rules = trumps.Rules(penalty_cards=False, super_trump="off")


def wins(code, other, key):  # as the notebook gives it
    state = trumps.start(deck, [[code], [other]], rules=rules)
    return state.play(trumps.Call(key)).outcome.winners == (0,)


# Exercise 3.1
def unseen(seen):
    codes = []
    for card in deck.cards:
        if card.code not in seen:
            codes.append(card.code)
    return codes


# Exercise 3.2
def win_chance(code, key, others):
    count = 0
    for other in others:
        if wins(code, other, key):
            count = count + 1
    return count / len(others)


# Exercise 3.3
def holds_chance(view, seat):
    places = sum(view.hand_sizes) - view.hand_sizes[view.seat]
    return view.hand_sizes[seat] / places


# Exercise 3.4
def estimate(known, code, seat, trials, rng):
    hits = 0
    for _ in range(trials):
        if code in known.sample(rng).hands[seat]:
            hits = hits + 1
    return hits / trials


# Exercise 3.5
def likeliest_ask(turn):
    best, best_chance = None, -1
    for move in turn.legal_moves():
        chance = turn.knowledge.odds(move.card)[move.target]
        if chance > best_chance:
            best, best_chance = move, chance
    return best


# Exercise 3.extra
def win_chance_against_two(code, key, others):
    weaker = win_chance(code, key, others) * len(others)
    return weaker / len(others) * (weaker - 1) / (len(others) - 1)
