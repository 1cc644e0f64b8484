"""States as values."""

from random import Random

from cardrules import trumps

from checks.answers import AnyOrder, OneOf
from checks.positions import CARS, RULES, after, keys_of, positions
from checks.trying import compare

KEYS = keys_of(CARS)
NEW_STATE = "play leaves a state as it was, and returns a new one. Keep what it returns."


def top_name(answer):
    states = positions(CARS, 3, height=2) + positions(CARS, 2, height=2, players=3)

    def top(state, seat):
        return CARS[state.stacks[seat][0]]

    compare(
        answer,
        [(state, seat) for state in states for seat in range(state.players)],
        lambda state, seat: top(state, seat).name,
        "Take the seat's view, then its top card, then that card's name.",
        {
            "That is the card's code. A card also has a name.": lambda s, seat: top(s, seat).code,
            "That is the whole card. Return only its name.": top,
            "That is always seat 0's card. Use the parameter seat.": lambda s, _: top(s, 0).name,
            "That is another seat's card. Counting starts at 0, so seat needs no + 1 or - 1.": (
                lambda s, seat: top(s, seat - 1).name
            ),
        },
    )


def scores_after(answer):
    compare(
        answer,
        [(state, key) for state in positions(CARS, 3, height=3) for key in KEYS],
        lambda state, key: after(state, [key]).scores,
        "Make a move from the key, play it, and look at the state that comes back.",
        {
            f"Those are the scores before the call. {NEW_STATE}": lambda s, _: s.scores,
            "That is the whole state. Return only its scores.": lambda s, key: after(s, [key]),
            "You always call power. Use the parameter key.": lambda s, _: after(s, KEYS[:1]).scores,
        },
    )


def _lists_of_calls():
    rng = Random(1)
    states = positions(CARS, 6, height=4)
    return [(s, rng.choices(KEYS, k=n)) for s, n in zip(states, [2, 1, 3, 3, 4, 0], strict=True)]


def play_all(answer):
    compare(
        answer,
        _lists_of_calls(),
        after,
        "Play each call on the state that the call before it gave. No calls change nothing.",
        {
            f"That is the state that you were given. {NEW_STATE}": lambda s, _: s,
            "Only the last call counted. Play each on the state that the one before gave.": (
                lambda s, keys: after(s, keys[-1:])
            ),
            "Only the first call counted. Is return inside your loop?": (
                lambda s, keys: after(s, keys[:1]) if keys else OneOf([s, None])
            ),
        },
    )


def winning_calls(answer):
    tie = trumps.start(CARS, [["B1", "A1"], ["B2", "A2"]], rules=RULES)

    def gains(state, seat):
        return [key for key in KEYS if after(state, [key]).scores[seat] > state.scores[seat]]

    compare(
        answer,
        [(state,) for state in [*positions(CARS, 8, height=6), tie]],
        lambda state: AnyOrder(gains(state, state.to_move)),
        "Try every call on the same state, so do not assign to state in your loop. A call wins if "
        "the caller's score goes up, which it does not after a tie.",
        {
            "Those win for seat 0. The caller is state.to_move.": lambda s: AnyOrder(gains(s, 0)),
            "Those are moves. The key of a move's stat is move.stat.": (
                lambda s: AnyOrder([trumps.Call(key) for key in gains(s, s.to_move)])
            ),
        },
    )


def history(answer):
    def states(state, keys):
        return [after(state, keys[:count]) for count in range(len(keys) + 1)]

    compare(
        answer,
        _lists_of_calls(),
        states,
        "Begin a list with the first state, and append each new state to it.",
        {
            "The first state is missing.": lambda s, keys: states(s, keys)[1:],
            "The last state is missing.": lambda s, keys: states(s, keys)[:-1],
            f"Those are all the same state. {NEW_STATE}": lambda s, keys: [s] * (len(keys) + 1),
        },
    )


def never_ends(answer):
    states = positions(CARS, 1, height=2) + positions(CARS, 12, height=5)  # few loop with fewer
    cases = [(state, key) for state in states for key in ("power", "acceleration", "fuel")]
    compare(
        answer,
        cases,
        lambda state, key: after(state, [key] * 500).outcome is None,
        "Keep a list of the states so far. Any of them may come back, not only the first.",
    )


EXERCISES = {
    "1.1": top_name,
    "1.2": scores_after,
    "1.3": play_all,
    "1.4": winning_calls,
    "1.5": history,
    "1.extra": never_ends,
}
