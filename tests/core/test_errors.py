import pickle

import pytest

import cardrules
from cardrules import CardRulesError, IllegalMoveError, Refusal, SetupError, present, trumps
from cardrules.core.errors import worded


@pytest.mark.parametrize("name", ["DeckError", "SetupError", "RecordError"])
def test_an_error_is_a_value_error_and_survives_pickling(name):
    error = pickle.loads(pickle.dumps(getattr(cardrules, name)("what was wrong")))
    assert isinstance(error, CardRulesError) and isinstance(error, ValueError)
    assert (type(error).__name__, str(error)) == (name, "what was wrong")


def test_a_refusal_keeps_its_move_and_reason_through_pickling(cars):
    with pytest.raises(IllegalMoveError) as caught:
        trumps.deal(cars, seed=1).play(trumps.Call("colour"))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.move, error.reason) == (trumps.Call("colour"), Refusal.NO_SUCH_STAT)
    assert str(error) == str(caught.value)


def test_a_state_passed_by_mistake_is_not_printed_in_the_error(cars):
    state = trumps.deal(cars, seed=1)
    for move, seat in [(state, None), ([state], None), (trumps.Call(state), None), (None, state)]:
        with pytest.raises(IllegalMoveError) as caught:
            state.play(move, seat=seat)
        assert "stacks" not in str(caught.value)


def test_an_error_is_translated_if_it_has_a_message_of_the_language_files(cars):
    error = worded(SetupError("for programmers"), "outcomes.unknown", 2, seats="A and B")
    assert present.describe(pickle.loads(pickle.dumps(error)), cars) == "A and B share the win."
    assert present.describe(SetupError("for programmers"), cars, lang="el") == "for programmers"
