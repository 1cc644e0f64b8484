"""What a move of Quartet does."""

from cardrules.core.moves import Move
from cardrules.quartet.rules.asking import ask
from cardrules.quartet.rules.moves import Ask
from cardrules.quartet.rules.settling import pass_turn, settle_empty_hands
from cardrules.quartet.rules.table import Log, Table


def after_move(before: Table, move: Move, log: Log) -> Table:
    """A new table on which a legal move has been played."""
    asker, table = before.to_move, before.copy()
    assert isinstance(move, Ask) and asker is not None
    due = ask(table, asker, move.target, move.card, log)
    if not table.hands[asker] or not table.hands[move.target]:
        settle_empty_hands(table, asker, log)
    pass_turn(table, due)
    return table
