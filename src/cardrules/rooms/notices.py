"""What happens in a room apart from the moves."""

from typing import Final, Literal, TypeAlias, final

import attrs

from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, Refusal
from cardrules.core.events import Event, Outcome
from cardrules.core.moves import Move
from cardrules.present.words.language import phrase
from cardrules.present.words.sentences import describe

What: TypeAlias = Literal[
    "sat", "left", "dealt", "stood_in", "came_back", "undone",
    "resigned", "timed_out", "stopped", "move_limit",
]  # fmt: skip
Sayable: TypeAlias = Event | Move | Outcome | CardRulesError | Refusal

ENDINGS: Final = ("resigned", "timed_out", "stopped", "move_limit")


@final
@attrs.frozen
class Notice(Event):
    """An event of the room and not of the game. Everyone may see it.

    Attributes:
        what: `"sat"`, `"left"`, `"dealt"`, `"stood_in"`, `"came_back"` or `"undone"`. Or, just
            before a `GameOver`: `"resigned"`, `"timed_out"`, `"stopped"` or `"move_limit"`.
        seat: Whom it is about, if anyone. For `"dealt"` it is the seat that moves first.
        name: That player's name at the time.
    """

    what: What
    seat: int | None = None
    name: str | None = None


def sentence(thing: Sayable, deck: Deck, names: tuple[str | None, ...], lang: str) -> str:
    if isinstance(thing, Notice):
        return phrase(f"notices.{thing.what}", lang=lang, name=thing.name)
    return describe(thing, deck, names=names, lang=lang)
