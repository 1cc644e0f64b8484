"""Notes of a game of Quartet that is played with real cards.

`notes` is the public face. It hands the `reports` of each move to `following`, which asks two
others: `stand_in` for what the rules make of them, and `evidence` for whether any deal fits.
"""

from cardrules.quartet.notes.notes import Notes
from cardrules.quartet.notes.reports import Awaited, ReportError

__all__ = ["Awaited", "Notes", "ReportError"]
