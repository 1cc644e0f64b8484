"""Somebody with real cards in hand takes notes of Go Fish."""

from typing import Literal, assert_type

import cardrules
from cardrules import deduction, present, quartet

deck = cardrules.load_deck("standard")
notes = deduction.Notes(deck, 4, 0, ["2H", "2S", "9C", "KH", "AS"], rules="go-fish")
assert_type(notes.advice(), quartet.Ask)
assert_type(notes.odds("2C"), tuple[float, ...])
assert_type(notes.knowledge(), deduction.QuartetKnowledge)

notes = notes.asked(0, 1, "twos", hit=True)
assert_type(notes.awaited, deduction.Awaited | None)
if notes.awaited is not None:
    assert_type(notes.awaited.report, Literal["gave", "drew", "laid"] | None)
notes = notes.gave("2C", "2D").laid(0, "twos").read("1 kings no").drew(0, "3C")
try:
    notes.laid(1, "aces")
except deduction.ReportError as error:
    assert_type(error.contradicts, tuple[int, ...])
    present.describe(error, lang=notes.lang)

assert_type(notes.dealt, tuple[str, ...])
assert_type(notes.reports, tuple[str, ...])
assert_type(notes.status, str)
assert_type(notes.to_move, int | None)
assert_type(notes.outcome, cardrules.Outcome | None)
assert_type(deduction.Notes.loads(notes.undo().dumps()), deduction.Notes)
