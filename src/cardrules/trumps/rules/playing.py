"""What each move of Trumps does."""

from cardrules.core.moves import Move
from cardrules.trumps.rules.moves import Call, Pick, Steal
from cardrules.trumps.rules.penalties import steal
from cardrules.trumps.rules.picking import pick, show_until_a_pick, wait_for_a_pick, yet_to_show
from cardrules.trumps.rules.round import play_round
from cardrules.trumps.rules.settling import settle
from cardrules.trumps.rules.table import Log, Table


def after_move(before: Table, move: Move, log: Log) -> Table:
    """A new table on which a legal move has been played."""
    table = before.copy()
    if isinstance(move, Call):
        if table.rules.choose_from is None or not wait_for_a_pick(table, move.stat, log):
            tied = play_round(table, move.stat, log)
            settle(table, tied, log)
    elif isinstance(move, Steal):
        assert before.to_move is not None
        steal(table, before.to_move, move.penalty, move.target, log)
        settle(table, (), log)
    else:
        stat, picker = before.called, before.to_move
        assert isinstance(move, Pick) and stat is not None and picker is not None
        pick(table, picker, move.card, log)
        if not show_until_a_pick(table, stat, yet_to_show(table, picker), log):
            tied = play_round(table, stat, log)  # C4: the last card has been shown
            settle(table, tied, log)
    return table
