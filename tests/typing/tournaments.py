"""What a user's type checker sees of a tournament. It also runs."""

from functools import partial
from typing import assert_type

import cardrules
from cardrules import bots, trumps
from cardrules.analysis import Forfeit, Standing, Standings, tournament


def mine(turn: bots.Turn[trumps.View]) -> cardrules.Move:
    return turn.legal_moves()[0]


deal = partial(trumps.deal, cardrules.load_deck("cars"), players=2)
table = tournament(deal, {"mine": mine, "casual": bots.casual}, games=2, seed=1, max_moves=50)
assert_type(table, Standings)
assert_type(table.rows, tuple[Standing, ...])
assert_type(table.seed + table.deals + table.games + table.unfinished + table.max_moves, int)
assert_type(table["mine"].share, float)
for row in table:
    assert_type((row.bot, row.wins, row.low, row.high), tuple[str, float, float, float])
for forfeit in table.forfeits:
    assert_type(forfeit, Forfeit)
    assert_type((forfeit.seating, forfeit.message), tuple[tuple[str, ...], str])
