"""What each move of Trumps does."""

from cardrules.core.moves import Move
from cardrules.trumps.rules.moves import Call, Steal
from cardrules.trumps.rules.penalties import steal
from cardrules.trumps.rules.round import play_round
from cardrules.trumps.rules.settling import settle
from cardrules.trumps.rules.table import Log, Table


def after_move(before: Table, move: Move, log: Log) -> Table:
    """A new table on which a legal move has been played."""
    table = before.copy()
    if isinstance(move, Call):
        tied = play_round(table, move.stat, log)
        settle(table, tied, log)
    else:
        assert isinstance(move, Steal) and before.to_move is not None
        steal(table, before.to_move, move.penalty, move.target, log)
        settle(table, (), log)
    return table
