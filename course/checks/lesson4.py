"""Search. Some answers are listed and not worked out, since working them out is the exercise."""

from itertools import product
from typing import NamedTuple

from cardrules import trumps

from checks.answers import AnyOrder, OneOf
from checks.positions import CREATURES, RULES, after, keys_of
from checks.trying import compare

KEYS = keys_of(CREATURES)


class Solved(NamedTuple):
    wins_in: tuple  # for each first call, the moves in which seat 0 can force a win, if within 6
    sure_scores: dict  # by the number of moves


def _puzzle(stacks, caller=0):
    cards = [stack.split() for stack in stacks.split("/")]
    return trumps.start(CREATURES, cards, caller=caller, rules=RULES)


PUZZLES = {
    _puzzle("C2 A2 / B1 C3"): Solved((2, None, 2), {2: 4, 4: 4}),
    _puzzle("A1 C4 / C1 C3", 1): Solved((None, None, 2), {2: 0, 4: 0}),
    _puzzle("C3 B3 / A4 A2 B4"): Solved((None, None, 3), {2: 4, 4: 5}),
    _puzzle("A1 B4 / A3 B1 A4"): Solved((None, 3, None), {2: 4, 4: 5}),
    _puzzle("A4 B2 / C4 C2 B4 A3"): Solved((4, 4, 4), {2: 4, 4: 6}),
    _puzzle("C2 B4 / A3 C4 B3 A1"): Solved((None, None, 4), {2: 4, 4: 6}),
    _puzzle("C2 A1 / B4 B1 A4"): Solved((None, None, None), {2: 4, 4: 2}),
    _puzzle("B3 A1 / C1 A4"): Solved((None, None, None), {2: 2, 4: 0}),
    _puzzle("C1 C2 / C3 A2"): Solved((None, None, None), {2: 0, 4: 0}),
    _puzzle("C3 A2 A3 / B1 C4 B2", 1): Solved((3, None, 3), {2: 1, 4: 0}),
    _puzzle("B2 A1 C1 / C2 C4", 1): Solved((2, 2, 2), {2: 5, 4: 5}),
    _puzzle("A3 C4 / B1 C1", 1): Solved((2, 4, 2), {2: 2, 4: 4}),
}
WON, LOST, DRAWN = _puzzle("A1 A2 /"), _puzzle("/ A1 A2"), after(_puzzle("A1 / C1"), ["strength"])
BOTH_CALLED = "Seat 1 is not on your side. When it calls, every one of its calls must fail."


def _ends(state, moves):
    """Where each list of so many calls leads. A game that is over stays as it is."""
    return [after(state, keys) for keys in product(KEYS, repeat=moves)]


def _won(state):
    return state.outcome is not None and state.outcome.winners == (0,)


def _in_time(state, moves):
    """For each first call, whether seat 0 can then still force its win."""
    return [(needed or 99) <= moves for needed in PUZZLES[state].wins_in]


def next_states(answer):
    compare(
        answer,
        [(state,) for state in [*PUZZLES, WON]],
        lambda state: AnyOrder(
            list(dict.fromkeys(_ends(state, 1))) if state.to_move is not None else []
        ),
        "Play each legal move on the same state, and add what comes back to a set.",
        {
            "Some states are there twice. A set keeps each once.": (
                lambda state: [] if state.outcome else _ends(state, 1)
            ),
            "That is the state that you were given. Add the new state that play returns.": (
                lambda state: AnyOrder([] if state.outcome else [state])
            ),
        },
    )


def reachable(answer):
    def exactly(state, moves):
        lines = product(KEYS, repeat=moves)
        ends = [after(state, keys) for keys in lines if not after(state, keys[:-1]).outcome]
        return AnyOrder(list(dict.fromkeys(ends)))

    compare(
        answer,
        [(state, moves) for moves in (1, 2, 0, 3) for state in list(PUZZLES)[:6]],
        exactly,
        "Begin with a set of the one state. For each move, replace it with a new set: the next "
        "states of all that are in it.",
        {
            "That is one move too many.": lambda state, moves: exactly(state, moves + 1),
            "You always look one move ahead. Go on from the states that you found.": (
                lambda state, moves: exactly(state, min(moves, 1))
            ),
        },
    )


def fewest_moves(answer):
    def fewest(state, limit):
        return next((n for n in range(limit + 1) if any(map(_won, _ends(state, n)))), None)

    compare(
        answer,
        [(state, limit) for limit in (4, 2) for state in [*PUZZLES, WON, LOST, DRAWN]],
        fewest,
        "Try 0 moves, then 1, and so on. Seat 0 has won alone if there is an outcome, and its "
        "winners are (0,).",
        {
            "A win in exactly limit moves counts too. range(n) stops before n.": (
                lambda state, limit: fewest(state, limit - 1)
            ),
        },
    )


def can_force_win(answer):
    def forced(state, moves):
        if state.outcome:
            return _won(state)
        failures = _in_time(state, moves).count(False)
        return failures < (len(KEYS) if state.to_move == 0 else 1)

    compare(
        answer,
        [(state, moves) for moves in (2, 0, 3, 4) for state in [*PUZZLES, WON, LOST, DRAWN]],
        forced,
        "Take the four cases in the order of the exercise, and return True or False in each. The "
        "seats do not take turns: look at state.to_move.",
        {
            BOTH_CALLED: lambda state, moves: any(map(_won, _ends(state, moves))),
            "Seat 0 chooses its own calls, so one good call is enough.": (
                lambda state, moves: all(map(_won, _ends(state, moves)))
            ),
            "A win on the very last move counts. Look at the outcome before moves == 0.": (
                lambda state, moves: moves > 0 and forced(state, moves - 1)
            ),
        },
    )


def winning_move(answer):
    def calls(state, moves):
        good = [key for key, wins in zip(KEYS, _in_time(state, moves), strict=True) if wins]
        return OneOf([trumps.Call(key) for key in good] or [None])

    compare(
        answer,
        [(state, moves) for moves in (3, 2, 4) for state in PUZZLES if state.to_move == 0],
        calls,
        "Return the first move after which seat 0 can still force a win, or None after the loop.",
        {
            "The move that you try is one of the moves, so one fewer is left after it.": (
                lambda state, moves: calls(state, moves + 1)
            ),
        },
    )


def sure_score(answer):
    compare(
        answer,
        [(state, moves) for moves in (2, 0, 4) for state in PUZZLES],
        lambda state, moves: PUZZLES[state].sure_scores.get(moves, state.scores[0]),
        "Stop at the end of the game or of the moves. Otherwise each seat takes the result that "
        "suits it.",
        {
            "Seat 1 is not on your side. It takes the call that leaves you least.": (
                lambda state, moves: max(end.scores[0] for end in _ends(state, moves))
            ),
        },
    )


EXERCISES = {
    "4.1": next_states,
    "4.2": reachable,
    "4.3": fewest_moves,
    "4.4": can_force_win,
    "4.5": winning_move,
    "4.extra": sure_score,
}
