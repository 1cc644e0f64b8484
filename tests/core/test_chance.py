from random import Random

import pytest

from cardrules import SetupError
from cardrules.core.dealing import check_rng, generator


def test_a_seed_in_place_of_a_generator_is_refused():
    check_rng(Random())
    with pytest.raises(SetupError, match=r"rng must be a random\.Random, not 7"):
        check_rng(7)


def test_a_bad_seed_is_refused_by_name():
    with pytest.raises(SetupError, match=r"^seed must be a whole number from 0 up, not -1"):
        generator(-1)
