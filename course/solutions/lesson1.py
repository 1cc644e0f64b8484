"""Solutions to lesson 1. The lines above the first stand in for the notebook's own."""

from cardrules import trumps


# Exercise 1.1
def top_name(state, seat):
    return state.view(seat).top_card.name


# Exercise 1.2
def scores_after(state, key):
    return state.play(trumps.Call(key)).scores


# Exercise 1.3
def play_all(state, keys):
    for key in keys:
        state = state.play(trumps.Call(key))
    return state


# Exercise 1.4
def winning_calls(state):
    keys = []
    seat = state.to_move
    for move in state.legal_moves():
        if state.play(move).scores[seat] > state.scores[seat]:
            keys.append(move.stat)
    return keys


# Exercise 1.5
def history(state, keys):
    states = [state]
    for key in keys:
        state = state.play(trumps.Call(key))
        states.append(state)
    return states


# Exercise 1.extra
def never_ends(state, key):
    seen = []
    while state.outcome is None:
        if state in seen:
            return True
        seen.append(state)
        state = state.play(trumps.Call(key))
    return False
