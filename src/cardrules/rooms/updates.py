"""What a room tells one seat: an `Update`, in Python and as data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, TypeAlias, cast, final

import attrs

from cardrules.core.deck import Deck
from cardrules.core.fields import Code, Count, KnownToPydantic, Seat, fields_of
from cardrules.core.kinds import GameKind
from cardrules.core.protocols import (
    E,
    Event,
    Notice,
    Outcome,
    S,
    State,
    StateOf,
    TurnPassed,
    V,
    View,
)
from cardrules.present import Narrator, describe
from cardrules.records import layouts, to_data
from cardrules.records.layouts import Schema, shape
from cardrules.records.schemas import draft

Names: TypeAlias = tuple[str | None, ...]
Phase: TypeAlias = Literal["waiting", "playing", "over"]


@final
@attrs.frozen
class Player:
    """Who has a seat.

    Attributes:
        name: One line of text.
        person: Whether the seat is a person's.
        bot: The name of the bot that moves for it, if one does. For a person, that is a stand-in.
    """

    name: str
    person: bool = True
    bot: str | None = None


class News(NamedTuple):
    """One move or notice: its events, the cards that the seat drew, and the names at the time."""

    events: tuple[Event, ...]
    drawn: tuple[str, ...]
    names: Names


@final
@attrs.frozen(kw_only=True)
class Update(KnownToPydantic, Generic[S]):
    """What one seat, or a watcher, may be told. It holds no other seat's secret, and no key.

    [`Room.update`][cardrules.rooms.Room.update] makes one.

    Attributes:
        seat: Whom it is for. `None` is a watcher.
        version: The room's version. Give it back as `seen` with a move, or as `since`.
        phase: `"waiting"` until every seat is taken, then `"playing"`, and then `"over"`.
        players: Who has each seat, or `None` where it is free.
        to_move: The seat that is to move, or `None` while no game is being played.
        outcome: How the present game ended, if it has.
        wins: How many games each seat has won or shared.
        totals: Each seat's scores in the finished games, added up.
        deck: The game's deck.
        lang: The language of the sentences.
    """

    seat: Seat | None
    version: Count
    phase: Phase
    players: tuple[Player | None, ...]
    _view: View | None
    to_move: Seat | None
    outcome: Outcome | None
    wins: tuple[Count, ...]
    totals: tuple[int, ...]
    deck: Deck = attrs.field(repr=False)
    lang: str
    _news: tuple[News, ...]
    _final_names: Names  # of those who played to the outcome

    @property
    def view(self: Update[StateOf[State, V, Event]]) -> V | None:
        """What the seat sees now, or `None` until every seat is taken."""
        return cast("V | None", self._view)

    @property
    def names(self) -> Names:
        """Each seat's name, as `present` takes them. A free seat has `None`."""
        return tuple(player and player.name for player in self.players)

    @property
    def events(self: Update[StateOf[State, View, E]]) -> tuple[E | Notice, ...]:
        """What has happened, the opening and each `Notice` too. They are the same for everyone."""
        return tuple(cast("E", event) for news in self._news for event in news.events)

    @property
    def drawn(self) -> tuple[str, ...]:
        """The cards that this seat has drawn, which the events do not name."""
        return tuple(code for news in self._news for code in news.drawn)

    @property
    def lines(self) -> tuple[str, ...]:
        """The events and the drawn cards as sentences. Of the turns, only the latest is told.

        A sentence names whoever had the seat at the time.
        """
        narrator, lines = Narrator(self.deck, lang=self.lang), list[str]()
        for events, drawn, names in self._news:
            lines += [self._say(one, names) for one in events if not isinstance(one, TurnPassed)]
            if self.seat is not None and names[self.seat] == self.names[self.seat]:
                lines += [narrator.say("room.drawn", card=narrator.card(code)) for code in drawn]
        if self.to_move is not None and TurnPassed(self.to_move) in self.events:
            lines.append(self._say(TurnPassed(self.to_move), self.names))
        return tuple(lines)

    def to_data(self) -> dict[str, object]:
        """The update as data for `json.dumps`, without the deck. Each event has its `"text"`."""
        return {
            "type": "update",
            "seat": self.seat,
            "version": self.version,
            "phase": self.phase,
            "players": [player and attrs.asdict(player) for player in self.players],
            "view": None if self.view is None else to_data(self.view),
            "events": [
                self._data_with_text(event, names)
                for events, _, names in self._news
                for event in events
            ],
            "drawn": list(self.drawn),
            "lines": list(self.lines),
            "to_move": self.to_move,
            "outcome": self.outcome and self._data_with_text(self.outcome, self._final_names),
            "wins": list(self.wins),
            "totals": list(self.totals),
        }

    _to_data = to_data  # by which `records.to_data`, in a lower layer, knows an update

    def _data_with_text(self, thing: Event | Outcome, names: Names) -> dict[str, object]:
        data = to_data(thing)
        data.setdefault("text", self._say(thing, names))  # a game's event may have such a field
        return data

    def _say(self, thing: Event | Outcome, names: Names) -> str:
        return describe(thing, self.deck, names=names, lang=self.lang)


def draft_for(kinds: Sequence[GameKind]) -> Schema:
    """The schema of `Update.to_data`, at a table of any of these games."""
    game, null = layouts.title(kinds[0]) if len(kinds) == 1 else "", {"type": "null"}
    with_text = {"type": "object", "properties": {"text": layouts.SENTENCE}, "required": ["text"]}
    event = {"allOf": [{"oneOf": draft("event", kinds)["oneOf"]}, with_text]}
    event = layouts.named(f"{game}UpdateEvent", "An event or a notice, with its sentence.", event)
    hints = fields_of(Player)
    player = layouts.Layout("Player", None, hints, layouts.shapes_for(hints, ""), Player).schema()
    hints, plain = fields_of(Update), ("seat", "version", "phase", "to_move", "wins", "totals")
    parts = {
        "type": {"type": "string", "const": "update"},
        **{name: shape(hints[name]).schema for name in plain},
        "players": {"type": "array", "items": {"anyOf": [player, null]}},
        "view": {"anyOf": [*draft("view", kinds)["oneOf"], null]},
        "events": {"type": "array", "items": event},
        "drawn": shape(tuple[Code, ...]).schema,
        "lines": shape(tuple[str, ...]).schema,
        "outcome": {"anyOf": [{"allOf": [shape(Outcome).schema, with_text]}, null]},
    }
    about = "What one seat, or a watcher, may be told."
    return layouts.object_schema(f"{game}Update", about, layouts.documented(Update, parts))
