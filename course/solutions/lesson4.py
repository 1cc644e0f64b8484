"""Solutions to lesson 4. The lines above the first stand in for the notebook's own."""


def has_won(state):  # as the notebook gives it
    return state.outcome is not None and state.outcome.winners == (0,)


# Exercise 4.1
def next_states(state):
    states = set()
    for move in state.legal_moves():
        states.add(state.play(move))
    return states


# Exercise 4.2
def reachable(state, moves):
    layer = {state}
    for _ in range(moves):
        next_layer = set()
        for each in layer:
            for later in next_states(each):
                next_layer.add(later)
        layer = next_layer
    return layer


# Exercise 4.3
def fewest_moves(state, limit):
    for moves in range(limit + 1):
        for later in reachable(state, moves):
            if has_won(later):
                return moves
    return None


# Exercise 4.4
def can_force_win(state, moves):
    if state.outcome is not None:
        return has_won(state)
    if moves == 0:
        return False
    answers = []
    for move in state.legal_moves():
        answers.append(can_force_win(state.play(move), moves - 1))
    if state.to_move == 0:
        return any(answers)
    return all(answers)


# Exercise 4.5
def winning_move(state, moves):
    for move in state.legal_moves():
        if can_force_win(state.play(move), moves - 1):
            return move
    return None


# Exercise 4.extra
def sure_score(state, moves):
    if state.outcome is not None or moves == 0:
        return state.scores[0]
    scores = []
    for move in state.legal_moves():
        scores.append(sure_score(state.play(move), moves - 1))
    if state.to_move == 0:
        return max(scores)
    return min(scores)
