"""What compiling could change, and must not. `make test-compiled` runs this on compiled rules."""

import os
import subprocess
import sys

import attrs
import pytest

import cardrules
from cardrules import IllegalMoveError, SetupError, quartet, trumps


class Zero:
    """A whole number that is no `int`, as NumPy's are."""

    def __index__(self):
        return 0

    def __eq__(self, other):
        return other == 0


@pytest.fixture(params=["quartet", "trumps"])
def state(request, cars):
    return cardrules.deal(request.param, cars, 3, seed=1)


def test_compiled_says_which_install_this_is():
    assert cardrules.COMPILED is not sys.modules[quartet.State.__module__].__file__.endswith(".py")


def test_a_view_that_a_user_built_may_have_lists_and_other_integers(state):
    view = state.view(0)
    sizes = "hand_sizes" if isinstance(view, quartet.View) else "stack_sizes"
    loose = {"seat": Zero(), sizes: list(getattr(view, sizes))}
    if isinstance(view, trumps.View):
        loose["held"] = [list(held) for held in view.held]
    assert attrs.evolve(view, **loose).legal_moves() == view.legal_moves() != ()


def test_a_state_can_be_matched(state):
    match state:
        case trumps.State(to_move=seat, pot=()) | quartet.State(to_move=seat, stock=()):
            assert seat == 0 and isinstance(state, cardrules.State)
        case _:
            pytest.fail("it did not match")


def test_attrs_works_on_rules_moves_views_and_events(state):
    move = state.legal_moves()[0]
    for value in (state.rules, move, state.view(0), state.step(move)[1][0]):
        assert attrs.evolve(value) == value and attrs.asdict(value, recurse=False)


@pytest.mark.parametrize("wrong", ["0", 1.5, [], 10**30, True])
def test_a_wrong_argument_gets_our_own_error(state, wrong):
    move = state.legal_moves()[0]
    with pytest.raises(SetupError):
        state.view(wrong)
    broken = [attrs.evolve(move, **{name: wrong}) for name in attrs.fields_dict(type(move))]
    for attempt, seat in ((move, wrong), (wrong, None), *((each, None) for each in broken)):
        assert not state.is_legal(attempt, seat=seat)
        for play in (state.play, state.step):
            with pytest.raises(IllegalMoveError):
                play(attempt, seat=seat)


def test_any_whole_number_will_do_as_a_seat(state):
    move = state.legal_moves()[0]
    assert state.play(move, seat=Zero()) == state.play(move)
    assert state.view(Zero()) == state.view(0)


FREED_FROM_DEEP_INSIDE = """
import cardrules
deck = cardrules.load_deck("cars")
for game in "quartet", "trumps":
    chain = None
    for seed in range(300):
        chain = [cardrules.deal(game, deck, seed=seed), chain]
"""


def test_a_state_can_be_freed_from_deep_inside_other_objects():
    """With mypyc's `acyclic=True`, this corrupts memory, which Python's debug allocator notices."""
    env = os.environ | {"PYTHONMALLOC": "debug"}
    done = subprocess.run([sys.executable, "-c", FREED_FROM_DEEP_INSIDE], env=env)
    assert done.returncode == 0
