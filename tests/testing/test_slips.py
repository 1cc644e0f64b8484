import pytest

from cardrules import SetupError, testing


@pytest.mark.parametrize("states", [testing.trumps_states, testing.quartet_states])
@pytest.mark.parametrize("name", ["decks", "rules", "players"])
def test_a_plain_value_in_place_of_a_strategy_is_refused_at_once(states, name):
    with pytest.raises(SetupError, match=rf"{name} must be a Hypothesis strategy, not 2: .*just"):
        states(**{name: 2})
