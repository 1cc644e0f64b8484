"""The game of Trumps itself. T1 to T11 are the rules' numbers in the docs.

Read `dealing` (T1 to T3), `round` (T4 to T8), `penalties` (T9 to T11), `settling` and
`picking` (C1 to C4), in that order.
"""
