from random import Random

import pytest

from cardrules import SetupError
from cardrules.core.chance import check_rng


def test_a_seed_in_place_of_a_generator_is_refused():
    check_rng(Random())
    with pytest.raises(SetupError, match=r"rng must be a random\.Random, not 7"):
        check_rng(7)
