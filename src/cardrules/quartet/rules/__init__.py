"""The game of Quartet itself. Q1 to Q8 are the rules' numbers in the docs.

Read `dealing` (Q1 to Q3), `asking` (Q4 and Q5), `hands` (Q6 and the stock) and `settling` (Q7 and
Q8), in that order.
"""
