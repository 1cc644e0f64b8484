"""The published strategies, widened to any first seat."""

from functools import partial

from hypothesis import strategies as st

from cardrules import testing

FIRST = st.integers(0, 20)

trumps_rules, quartet_rules = testing.trumps_rules, testing.quartet_rules
trumps_states = partial(testing.trumps_states, first=FIRST)
quartet_states = partial(testing.quartet_states, first=FIRST)
