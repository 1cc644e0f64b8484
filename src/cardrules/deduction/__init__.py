"""What a seat can know, from its own views and the public events alone."""

from typing import TYPE_CHECKING, TypeAlias

from cardrules.core.lazy import on_first_use as _on_first_use
from cardrules.deduction.following import knowledge, start

__all__ = [
    "Awaited",
    "Knowledge",
    "Notes",
    "QuartetKnowledge",
    "ReportError",
    "TrumpsKnowledge",
    "knowledge",
    "start",
]

if TYPE_CHECKING:
    from cardrules.quartet.knowledge import QuartetKnowledge
    from cardrules.quartet.notes import Awaited, Notes, ReportError
    from cardrules.trumps.knowledge import TrumpsKnowledge

    Knowledge: TypeAlias = QuartetKnowledge | TrumpsKnowledge
    """What a seat knows of either game."""
else:
    _PLACES = {"QuartetKnowledge": "quartet.knowledge", "TrumpsKnowledge": "trumps.knowledge"}
    _PLACES |= dict.fromkeys(["Awaited", "Notes", "ReportError"], "quartet.notes")
    _find = _on_first_use(__name__, _PLACES)[0]

    def __getattr__(name: str) -> object:
        if name == "Knowledge":
            return _find("QuartetKnowledge") | _find("TrumpsKnowledge")
        return _find(name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
