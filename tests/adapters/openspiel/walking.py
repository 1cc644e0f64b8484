"""Small decks, mixes of house rules, and ways through a game tree."""

from random import Random

from cardrules import Card, Deck, Stat

MIXES = [
    ("quartet", None),
    ("quartet", "go-fish"),
    ("quartet", "7-familles"),
    ("quartet", {"any_family": True, "bluff": True, "hand_size": 4, "end": "first_out"}),
    ("quartet", {"ask": "family", "hand_size": 1, "refill": 3, "lucky_draw": True}),
    ("trumps", None),
    ("trumps", "supertrumpf"),
    ("trumps", "super-trunfo"),
    ("trumps", {"choose_from": 20, "caller": "rotate", "max_rounds": 12, "last_stand": False}),
    ("trumps", {"penalty_cards": False, "end": "first_out", "rivals": "first_family"}),
]


def tiny(codes, **penalty_cards):
    cards = [
        Card(code, code, {"size": place, "age": place % 3})
        for place, code in enumerate(codes.split())
    ]
    return Deck("Tiny, (a=b)", cards, [Stat("size"), Stat("age")], **penalty_cards)


def deals(state, chance=1.0):
    """Each state at the end of the deal, and how likely it is."""
    if state.is_chance_node():
        for action, share in state.chance_outcomes():
            yield from deals(state.child(action), chance * share)
    else:
        yield state, chance


def random_game(game, seed):
    """Each state of a random game, from the end of the deal on."""
    rng, state = Random(seed), game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(*rng.choices(*zip(*state.chance_outcomes(), strict=True)))
    states = [state]
    while not states[-1].is_terminal():
        states.append(states[-1].child(rng.choice(states[-1].legal_actions())))
    return states


def seen_by(state, seat):
    """All that the library itself shows a seat of a game."""
    played = state.played
    return played.opening, played.events, tuple(each.view(seat) for each in played.states)
