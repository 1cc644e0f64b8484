"""Messages become a room's actions, and a room becomes frames. There is no input or output here.

The server and the static site both run this module. docs/web-protocol.md describes the messages.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Final, NamedTuple, TypeAlias, cast

import attrs

from cardrules import rooms, trumps
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, IllegalMoveError, RecordError, worded
from cardrules.core.house_rules import HouseRule
from cardrules.core.protocols import Move
from cardrules.core.text import clean_text
from cardrules.present.words.language import built_in, language, phrase
from cardrules.present.words.sentences import Narrator, describe, game_of, how_to_play, rules_text
from cardrules.records.games import from_data, loads, parse_move, to_data
from cardrules.rooms import Room, RoomError, RoomRefusal, Update, refused
from cardrules.trumps.words import comparison, why_shut_out

# --- What the table refuses, and how a player is told.

Data: TypeAlias = dict[str, Any]  # a JSON object

# The protocol is older than rooms, and has fewer codes.
_CODES: Final = {
    "bad_number": "bad_form",
    "name_taken": "bad_name",
    "seated": "no_seat",
    "not_started": "stale",
    "game_over": "stale",
    "not_over": "stale",
}


class Refused(CardRulesError):
    """A request was refused. Its `reason` is a key of `[web_refusals]` in the language files."""

    def __init__(self, reason: str, **fields: object) -> None:
        key = f"web_refusals.{reason}"
        super().__init__(phrase(key, None, lang="en", **fields))
        self.reason = reason
        worded(self, key, None, **fields)


def refusal(error: CardRulesError, lang: str = "en", room: Room | None = None) -> Data:
    """The frame that tells of an error, in the room's language if there is a room."""
    has_code = isinstance(error, Refused | RoomError | IllegalMoveError)
    reason = str(error.reason) if has_code else "bad_form"  # type: ignore[attr-defined]
    reason = _CODES.get(reason, reason)
    text = room.describe(error) if room else describe(error, lang=lang)
    return {"type": "refused", "reason": reason, "text": text}


def parse(text: str | bytes) -> object:
    """What a page sent. Text that is no JSON gives `None`, which is refused like any bad value."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


# --- The words that a page is given: its own, and those of the house rules.

_TABLES: Final = ("web", "web_refusals", "words", "cards", "round", "view", "command")


def page_words(lang: str) -> Data:
    """The page's tables of a language file. What the file lacks comes from its base."""
    words = language(lang)
    layers = built_in("en"), words.base, words
    tables = {
        name: {key: text for layer in layers for key, text in layer.tables.get(name, {}).items()}
        for name in _TABLES
    }
    return {"lang": lang, "forms": [words.plurals.form(count) for count in range(200)], **tables}


def control(game: str, rule: HouseRule, lang: str) -> Data:
    """All that a form needs to offer one house rule."""
    key = f"{game}_labels.{rule.key}"
    values = rule.choices if isinstance(rule.default, str) else None
    has_none = language(lang).fields(f"{key}_none") is not None
    return {
        "kind": "choice" if values else "switch" if rule.choices else "number",
        "default": rule.default,
        "values": values,
        "least": rule.least,
        "optional": rule.optional,
        "label": phrase(key, lang=lang),
        "help": phrase(f"{game}_rules.{rule.key}", lang=lang),
        "labels": {value: phrase(f"{key}_{value}", lang=lang) for value in values or ()},
        "none": phrase(f"{key}_none", lang=lang) if has_none else None,
    }


def rule_values(rules: Hashable) -> Data:
    """Every house rule's value. `to_data` leaves out the newer rules while they are not used."""
    return {rule.key: getattr(rules, rule.key) for rule in game_of(rules).house_rules}


def unused_rules(deck: Deck) -> list[str]:
    """The house rules about cards that a deck does not have."""
    unused = []
    if not any(card.super_trump for card in deck):
        unused += ["super_trump", "rivals"]
    if not (deck.yellow or deck.red):
        unused += ["penalty_cards", "last_stand"]
    return unused


def _that_matter(rules: Hashable, deck: Deck) -> Hashable:
    """The same rules, with the default for each one that the deck has no use for."""
    unused = unused_rules(deck)
    values = {key: value for key, value in rule_values(rules).items() if key not in unused}
    return type(rules)(**values)


@lru_cache(maxsize=256)
def about_rules(rules: Hashable, deck: Deck, lang: str) -> Data:
    return {
        "rules": to_data(rules) | rule_values(rules),
        "how_to_play": how_to_play(rules, deck, lang=lang),
        "rule_changes": rules_text(_that_matter(rules, deck), lang=lang).splitlines(),
    }


# --- Messages become a room's actions, and a room becomes frames. There is no input or output
# here. The server and the static site both run this module. docs/web-protocol.md describes the
# messages.

MAX_NAME: Final = 16
HISTORY: Final = 40  # lines
MAX_DEALS = 1000  # a room remembers each result
PICK_SHARE: Final = 0.2  # of the bots' delay, so that five picks take as long as one move
UNDER_WAY: Final = 3  # the worth of a table whose game has not ended

Here = Collection[str]  # the key of each open page's person


class Booking(NamedTuple):
    """A late visitor who takes a bot's seat from the next deal on."""

    seat: int
    name: str
    key: str


@attrs.frozen
class Table:
    """A room, with what its maker chose.

    In one deal, a seat's cards go to one person. So once they are dealt no seat changes its key:
    whoever could look at a bot's hand and leave again would know far too much.

    Attributes:
        settings: The `game`, `deck`, `lang` and `bot` of the form.
        previous: The result of the game before, for those who are still reading it.
        second_keys: A person's key, by the key of a second device on which they gave their code.
    """

    settings: Data
    room: Room
    previous: Data | None = None
    bookings: tuple[Booking, ...] = ()
    second_keys: Mapping[str, str] = attrs.Factory(dict)
    # The events since a version. They are the same for every seat, and are slow to word.
    _worded: dict[int, list[Data]] = attrs.field(init=False, factory=dict, eq=False, repr=False)

    def seat_of(self, key: str) -> int | None:
        return self.room.keys.index(key) if key in self.room.keys else None

    def booked_by(self, key: str) -> int | None:
        return next((booking.seat for booking in self.bookings if booking.key == key), None)

    def has_a_place(self, key: str) -> bool:
        return key in self.room.keys or self.booked_by(key) is not None

    def with_room(self, room: Room) -> Table:
        if room is self.room:
            return self
        keys = {second: key for second, key in self.second_keys.items() if key in room.keys}
        return attrs.evolve(self, room=room, second_keys=keys)

    def with_second_key(self, second: str, key: str) -> Table:
        """A person's first device keeps its seat, and so does the latest other one."""
        others = {one: owner for one, owner in self.second_keys.items() if owner != key}
        return attrs.evolve(self, second_keys=others | {second: key})

    def after(self, message: object, key: str, here: Here, deck: Deck | None = None) -> Table:
        """Do what a visitor asks. The seat comes from their key, and never from the message.

        With a `deck`, that is the one to play again with.
        """
        room, seat, bot = self.room, self.seat_of(key), self.settings["bot"]
        match message, seat:
            case {"type": "sit", "name": str(name), "seat": other}, _ if room.phase != "waiting":
                return self._booked(Booking(self._seat(other), _shortened(name), key), here)
            case {"type": "sit", "name": str(name), "seat": other}, _:
                room = room.sit(_shortened(name), key, seat=self._seat(other))
            case {"type": "sit", "name": str(name)}, _:
                room = room.sit(_shortened(name), key)
            case {"type": "free", "seat": other}, _:
                room = room.leave(self._away(other, here))
            case {"type": "leave"}, None if self.has_a_place(key):
                return attrs.evolve(self, bookings=tuple(b for b in self.bookings if b.key != key))
            case {"type": "again"}, _ if self.has_a_place(key):
                return self._dealt_again(here, deck)
            case {"type": "move" | "fill" | "replace" | "again" | "leave" | "resign"}, None:
                raise Refused("watching")
            case {"type": "move", "count": int(count), "move": move, **rest}, int(seat):
                now = room.game.move_count, self.deal_number
                if (count, rest.get("deal", self.deal_number)) != now:
                    raise refused(RoomRefusal.STALE)
                room = room.play(seat, _move(move))
            case {"type": "fill"}, _:
                if room.phase != "waiting":
                    raise refused(RoomRefusal.STALE)
                room = room.fill(bot)
            case {"type": "replace", "seat": other}, _:
                if room.keys[away := self._away(other, here)] is not None:
                    room = room.stand_in(away, bot)
            case {"type": "leave"}, int(seat):
                room = room.leave(seat)
            case {"type": "resign"}, int(seat):
                room = room.resign(seat)
            case _:
                raise Refused("malformed")
        return self.with_room(room)

    def _booked(self, new: Booking, here: Here) -> Table:
        """It takes the place of the visitor's own booking, and of an absent one for that seat."""
        kept = [
            old
            for old in self.bookings
            if old.key != new.key and (old.seat != new.seat or old.key in here)
        ]
        for bookings in [new], [*kept, new]:  # so that it holds whether or not the others stay
            _seated(self.room, bookings)
        return attrs.evolve(self, bookings=(*kept, new))

    def _dealt_again(self, here: Here, deck: Deck | None) -> Table:
        if self.deal_number >= MAX_DEALS:
            raise Refused("used_up")
        room = _seated(self.room, self.bookings).rematch(deck=deck)
        for seat, _, key in self.bookings:
            if key not in here:
                room = room.stand_in(seat, self.settings["bot"])
        # A page could not draw the last result with another deck.
        previous = self._result() if deck is None else None
        return attrs.evolve(self, room=room, previous=previous, bookings=())

    @property
    def deal_number(self) -> int:
        """Which of the table's games this is, from 1."""
        return len(self.room.results) + (self.room.phase != "over")

    @property
    def share_of_delay(self) -> float:
        """How much of its delay a bot takes for the next move. One round may need many picks."""
        state = self.room.game.state
        return PICK_SHARE if isinstance(state, trumps.State) and state.called is not None else 1

    @property
    def worth(self) -> int:
        """What deleting it would lose, from 0 up. Where room is needed, the lowest goes first."""
        if not any(self.room.players):
            return 0
        return {"over": 1, "waiting": 2, "playing": UNDER_WAY}[self.room.phase]

    def history(self, seat: int | None) -> Data:
        """The first frame of a connection: what has happened lately."""
        latest = self._events(seat, max(0, self.room.version - HISTORY))[-HISTORY:]
        return {"type": "history", "lines": [event["text"] for event in latest], "events": latest}

    def frame(self, seat: int | None, since: int, here: Here) -> Data:
        """All that a seat's page shows, with the events after the version that it has."""
        room = self.room
        update: Data = room.update(seat, since=room.version).to_data()
        seats = [
            player and {**attrs.asdict(player), "bot": player.bot is not None, "here": key in here}
            for player, key in zip(room.players, room.keys, strict=True)
        ]
        while seats and seats[-1] is None:
            seats.pop()
        taken = [booking.seat for booking in self.bookings if booking.key in here]
        return {
            "type": "table",
            "settings": self.settings,
            **about_rules(room.game.state.rules, room.game.state.deck, room.lang),
            **{name: update[name] for name in ("phase", "view", "to_move", "outcome")},
            **{name: update[name] for name in ("wins", "totals")},
            "events": self._events(seat, since),
            "players": len(room.players),
            "seats": seats,
            "open_seats": [n for n, key in enumerate(room.keys) if key is None and n not in taken],
            "bookings": [{"seat": one.seat, "name": one.name} for one in self.bookings],
            "watchers": sum(key not in room.keys for key in here),
            "you": seat,
            "booked": None,
            "code": None,
            "deal": self.deal_number,
            "count": room.game.move_count,
            "last": self._events(seat, room.version_before_move()),
            "drawn": self._drawn(seat),
            "result": update["outcome"] and update["outcome"]["text"],
            "previous": self.previous,
            "shared": False,
            "cover": None,
        }

    def _events(self, seat: int | None, since: int) -> list[Data]:
        """The events with their sentences. The seat's own draws name their cards."""
        if since not in self._worded:
            self._worded[since] = _worded(self.room.update(None, since=since), self.room.game.state)
        cards = iter(self.room.update(seat, since=since).drawn)
        return [
            event | {"card": next(cards)}
            if event["type"] == "drew" and event["seat"] == seat
            else event
            for event in self._worded[since]
        ]

    def _drawn(self, seat: int | None) -> list[Data]:
        """The cards that a seat has drawn with its last move, or since."""
        if seat is None:
            return []
        update = self.room.update(seat, since=self.room.version_before_move(seat))
        narrator = Narrator(update.deck, lang=update.lang)
        return [
            {"card": code, "text": narrator.say("room.drawn", card=narrator.card(code))}
            for code in update.drawn
        ]

    def _result(self) -> Data:
        frame = self.frame(None, self.room.version, ())
        names = "deal", "seats", "view", "outcome", "result", "last", "wins", "totals"
        return {name: frame[name] for name in names}

    def _seat(self, given: object) -> int:
        if type(given) is not int or not 0 <= given < len(self.room.players):
            raise Refused("malformed")
        return given

    def _away(self, given: object, here: Here) -> int:
        if self.room.keys[seat := self._seat(given)] in here:
            raise Refused("still_here")
        return seat


def _seated(room: Room, bookings: Iterable[Booking]) -> Room:
    for seat, name, key in bookings:
        room = room.sit(name, key, seat=seat)
    return room


def _worded(update: Update, state: object) -> list[Data]:
    events = cast("list[Data]", update.to_data()["events"])
    for event, data in zip(update.events, events, strict=True):
        if isinstance(event, trumps.RoundPlayed) and isinstance(state, trumps.State):
            narrator = Narrator(update.deck, lang=update.lang)
            data["why"] = why_shut_out(event, narrator)
            data["comparison"] = list(comparison(event, state.rules, narrator))
    return events


def _shortened(name: str) -> str:
    return clean_text(name).strip()[:MAX_NAME]


def _move(data: object) -> Move:
    try:
        return from_data(data, Move)
    except RecordError:
        raise Refused("malformed") from None


# --- A table as text. The moves that follow are saved one by one, so a long game costs no more.


class Saved(NamedTuple):
    """Three JSON texts. They are the columns that the first release had.

    That release kept a list of the seats, and the record of a deal. Now `seats` is an object with
    what a table has beside its room, and `deal` is a whole room.
    """

    settings: str
    seats: str
    deal: str


def saved(table: Table) -> Saved:
    seats = {name: getattr(table, name) for name in ("previous", "bookings", "second_keys")}
    return Saved(json.dumps(table.settings), json.dumps(seats), rooms.dumps(table.room))


def move_between(before: Table, after: Table) -> Move | None:
    """The one move that leads from a table to the next, if that is what happened."""
    game = after.room.game
    return game.moves[-1] if game.move_count == before.room.game.move_count + 1 else None


def restored(texts: Saved) -> Table:
    settings, seats = json.loads(texts.settings), json.loads(texts.seats)
    if not all(isinstance(settings.get(name), str) for name in ("game", "deck", "lang", "bot")):
        raise RecordError("its settings are damaged")
    if isinstance(seats, list):
        return Table(settings, _of_the_first_release(settings, seats, texts.deal))
    room, bookings = rooms.loads(texts.deal), map(Booking._make, seats.get("bookings", ()))
    return Table(settings, room, seats["previous"], (*bookings,), seats.get("second_keys", {}))


def played_on(table: Table, moves: Iterable[str]) -> Table:
    room = table.room
    for move in moves:
        room = room.play(room.to_move or 0, parse_move(move))
    return table.with_room(room)


def _of_the_first_release(settings: Data, seats: list[Data], deal: str) -> Room:
    room = Room.from_game(loads(deal), lang=settings["lang"])
    for number, seat in enumerate(seats):
        try:
            room = _saving_seated(room, seat["name"], seat["key"], settings["bot"])
        except RoomError:  # that release took a number for a name, and "ann" beside "Ann"
            label = phrase("words.seat", lang=room.lang, seat=number + 1)
            room = _saving_seated(room, f"{seat['name']} ({label})", seat["key"], settings["bot"])
        if seat["key"] and seat["bot"]:
            room = room.stand_in(number, settings["bot"])
    return room


def _saving_seated(room: Room, name: str, key: str | None, bot: str) -> Room:
    return room.sit(name, key) if key else room.add_bot(bot, name=name)
