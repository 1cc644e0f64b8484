"""What one seat, or a watcher, may be told."""

from typing import Literal, TypeAlias, final

import attrs

from cardrules.core.deck import Deck
from cardrules.core.events import Event, Outcome, TurnPassed
from cardrules.core.protocols import View
from cardrules.present.words.sentences import Narrator
from cardrules.records.data import to_data
from cardrules.rooms.notices import Notice, sentence
from cardrules.rooms.seating import Names, Player

Phase: TypeAlias = Literal["waiting", "playing", "over"]


@final
@attrs.frozen(kw_only=True)
class Update:
    """What one seat, or a watcher, may be told. It holds no other seat's secret, and no key.

    [`Room.update`][cardrules.rooms.Room.update] makes one. The members that are not listed here
    are as the room's.

    Attributes:
        seat: Whom it is for. `None` is a watcher.
        view: What that seat sees now, or `None` until every seat is taken.
    """

    seat: int | None
    version: int
    phase: Phase
    players: tuple[Player | None, ...]
    view: View | None
    to_move: int | None
    outcome: Outcome | None
    wins: tuple[int, ...]
    totals: tuple[int, ...]
    deck: Deck = attrs.field(repr=False)
    lang: str
    # For each move or notice: its events, and the cards that this seat drew.
    _news: tuple[tuple[tuple[Event, ...], tuple[str, ...]], ...]

    @property
    def names(self) -> Names:
        """Each seat's name, as `present` takes them. A free seat has `None`."""
        return tuple(player and player.name for player in self.players)

    @property
    def events(self) -> tuple[Event, ...]:
        """What has happened, the opening and each `Notice` too. They are the same for everyone."""
        return tuple(event for events, _ in self._news for event in events)

    @property
    def drawn(self) -> tuple[str, ...]:
        """The cards that this seat has drawn, which the events do not name."""
        return tuple(code for _, drawn in self._news for code in drawn)

    @property
    def lines(self) -> tuple[str, ...]:
        """The events and the drawn cards as sentences. Of the turns, only the latest is told."""
        narrator, lines = Narrator(self.deck, lang=self.lang), list[str]()
        for events, drawn in self._news:
            lines += [self._say(event) for event in events if not isinstance(event, TurnPassed)]
            lines += [narrator.say("room.drawn", card=narrator.card(code)) for code in drawn]
        if self.to_move is not None and TurnPassed(self.to_move) in self.events:
            lines.append(self._say(TurnPassed(self.to_move)))
        return tuple(lines)

    def to_data(self) -> dict[str, object]:
        """The update as data for `json.dumps`, without the deck. Each event has its `"text"`."""
        return {
            "seat": self.seat,
            "version": self.version,
            "phase": self.phase,
            "players": [player and attrs.asdict(player) for player in self.players],
            "view": None if self.view is None else to_data(self.view),
            "events": [{**_data(event), "text": self._say(event)} for event in self.events],
            "drawn": list(self.drawn),
            "to_move": self.to_move,
            "outcome": self.outcome and {**to_data(self.outcome), "text": self._say(self.outcome)},
            "wins": list(self.wins),
            "totals": list(self.totals),
        }

    def _say(self, thing: Event | Outcome) -> str:
        return sentence(thing, self.deck, self.names, self.lang)


def _data(event: Event) -> dict[str, object]:
    if isinstance(event, Notice):
        return {"type": "notice", **attrs.asdict(event)}
    return to_data(event)
