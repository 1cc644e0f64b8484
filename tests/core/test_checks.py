"""The checks of arguments, where the games' own tests do not reach them."""

import pytest

from cardrules import SetupError, trumps
from cardrules.core import checks


@pytest.mark.parametrize(("count", "end"), [(20, " 19, 20"), (21, " 19, 20 and 1 more")])
def test_a_message_lists_twenty_things_and_counts_the_rest(count, end):
    assert checks.listing(range(1, count + 1)).endswith(end)


def test_a_message_cuts_a_long_value_short():
    assert len(checks.quote("x" * 1000)) == 60


@pytest.mark.heavy
def test_neither_an_array_nor_numpys_true_is_a_whole_number(cars):
    import numpy as np

    for seed in np.array([1, 2]), np.True_:
        with pytest.raises(SetupError, match=r"^seed must be a whole number"):
            trumps.deal(cars, seed=seed)


@pytest.mark.parametrize(
    ("given", "shown"), [("x" * 40, "x" * 40), ("x" * 41, "x" * 40 + "…"), (7, "7")]
)
def test_what_a_player_gave_is_repeated_without_quotes_and_up_to_forty_letters(given, shown):
    assert checks.echo(given) == shown
