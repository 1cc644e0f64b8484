"""The published strategies, widened to every house rule and any first seat."""

from functools import partial

from hypothesis import strategies as st

from cardrules import quartet, testing, trumps

FIRST = st.integers(0, 20)

trumps_rules = partial(testing.house_rules, trumps.Rules)
quartet_rules = partial(testing.house_rules, quartet.Rules)
trumps_states = partial(testing.trumps_states, rules=trumps_rules(), first=FIRST)
quartet_states = partial(testing.quartet_states, rules=quartet_rules(), first=FIRST)
