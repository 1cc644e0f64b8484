"""A table: messages become a room's actions, and the room becomes frames for the page.

There is no input or output here, so the server and a static site both run it. The messages and the
frames are described in docs/web.md.
"""

from __future__ import annotations

import dataclasses
import json
import traceback
import zlib
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Final, NamedTuple, TypeAlias

import attrs

from cardrules import Deck, Move, View, game_kind, present, quartet, records, rooms, trumps
from cardrules.core import errors
from cardrules.core.decisions import decides, name_of, sentence_of
from cardrules.core.deck import CARDS_STOLEN, is_standard
from cardrules.core.errors import CardRulesError, RecordError
from cardrules.core.game import was_stopped
from cardrules.core.kinds import BUILT_IN, GameKind, with_changes
from cardrules.present.words import sentences
from cardrules.present.words.language import language
from cardrules.rooms import Player, Room, RoomError, RoomRefusal
from cardrules.rooms.room import checked_name, refused
from cardrules.trumps.words import comparison, why_shut_out

Data: TypeAlias = dict[str, Any]  # a JSON object
Here: TypeAlias = Collection[str]  # for each open page, the key of its person

MAX_DEALS = 1000  # a room remembers each result
TIME_TO_MOVE = 60  # seconds, after which the others may let a bot play
_MAX_NAME: Final = 16
_HISTORY: Final = 40  # events
_PICK_SHARE: Final = 0.2  # of the bots' delay, so that five picks take as long as one move


class Booking(NamedTuple):
    """A late visitor who takes a bot's seat from the next deal on."""

    seat: int
    name: str
    key: str


@attrs.frozen
class Table:
    """A room, with what its maker chose. Each person is known by a key, as in the room.

    In one deal, a seat's cards go to one person. So once they are dealt no seat changes its key:
    whoever could look at a bot's hand and leave again would know far too much.

    Attributes:
        settings: The `game`, `deck`, `lang` and `bot` of the form.
        previous: The result of the game before, for those who are still reading it.
        second_keys: A person's key, by the key of a second device on which they gave their code.
        gave_up: The seats whose people have given up this game, which the others play on.
        unearned: A seat for each earlier game that a bot won for somebody who had given up.
        is_hurried: Whether the bots are finishing the game without their delay.
        fault: Why the last change was not made, if the user's code failed. The bots then wait.
    """

    settings: Data
    room: Room
    previous: Data | None = None
    bookings: tuple[Booking, ...] = ()
    second_keys: Mapping[str, str] = attrs.Factory(dict)
    gave_up: tuple[int, ...] = ()
    unearned: tuple[int, ...] = ()
    is_hurried: bool = attrs.field(default=False, eq=False)
    fault: Refused | None = None

    def seat_of(self, key: str) -> int | None:
        return self.room.keys.index(key) if key in self.room.keys else None

    def booked_by(self, key: str) -> int | None:
        return next((booking.seat for booking in self.bookings if booking.key == key), None)

    def has_a_place(self, key: str) -> bool:
        return key in self.room.keys or self.booked_by(key) is not None

    @property
    def users_code(self) -> str | None:
        """The name of the variant or the game that the table needs, unless all is built in."""
        game = game_kind(self.room.game).name
        return name_of(self.room.game.state.rules) if game in BUILT_IN else game

    @property
    def deal_number(self) -> int:
        """Which of the table's games this is, from 1."""
        return len(self.room.results) + (self.room.phase != "over")

    @property
    def share_of_delay(self) -> float:
        """How much of its delay a bot takes for the next move. One round may need many picks."""
        state = self.room.game.state
        is_a_pick = isinstance(state, trumps.State) and state.called is not None
        return 0 if self.is_hurried else _PICK_SHARE if is_a_pick else 1

    @property
    def _still_in(self) -> dict[int, Player]:
        players = enumerate(self.room.players) if self.room.phase == "playing" else ()
        return {seat: one for seat, one in players if one and seat not in self.room.game.state.out}

    @property
    def only_bots_are_in(self) -> bool:
        return bool(self._still_in) and all(player.bot for player in self._still_in.values())

    def goes_on_without(self, seat: int | None) -> bool:
        """Whether another person would still have somebody to beat, if this seat gave up."""
        still_in = self._still_in
        others = {other for other, one in still_in.items() if one.person} - {seat, *self.gave_up}
        return seat in still_in and len(still_in) > 2 and bool(others) and not self.fault

    @property
    def _all_unearned(self) -> tuple[int, ...]:
        winners = self.room.game.outcome.winners if self.room.game.outcome else ()
        return (*self.unearned, *(seat for seat in self.gave_up if seat in winners))

    @property
    def worth(self) -> int:
        """How much would be lost by deleting it to make room, from 0 for a table that is unused."""
        phases = {"over": 1, "waiting": 2, "playing": 3}
        return phases[self.room.phase] if any(self.room.players) else 0

    # --- A user's code may fail at any point

    def tried(
        self, change: Callable[[], Table], keep: Callable[[Table], None], *, by_a_bot: bool = False
    ) -> Table:
        """Make a change and `keep` it. If a user's code fails, the table only gains a `fault`."""
        table = self
        try:
            if (table := change()) is not self:
                keep(table := attrs.evolve(table, fault=None))
        except (Exception, SystemExit) as error:
            # A person may send an illegal move, or deal again with an edited deck that will not do.
            slip = errors.SetupError if self.room.phase == "over" else errors.IllegalMoveError
            refusals = (Refused,) if by_a_bot else (Refused, RoomError, slip)
            if isinstance(error, refusals) or not self.users_code:
                raise
            # Giving up must work even in a game that can no longer be saved.
            return attrs.evolve(table if was_stopped(table.room.game) else self, fault=fault(error))
        return table

    def _check_frames(self) -> None:
        """Run a user's code as showing this table will."""
        for seat in None, *range(len(self.room.players)):
            json.dumps(self.frame(seat, self.room.version_before_move(), ()))

    def _checksum(self) -> int:
        """Of how the game has gone, so that an edit of a user's code cannot change it unnoticed."""
        states = self.room.game.states
        course = [(one.to_move, one.scores, one.outcome and one.outcome.winners) for one in states]
        return zlib.crc32(json.dumps(course, default=int).encode())

    # --- Messages

    def after(self, message: object, key: str, here: Here, edited: Deck | None = None) -> Table:
        """Do what a visitor asks. The seat comes from their key, and never from the message.

        What two people may ask for at the same time is done once, and the second is not refused.
        If the deck has been `edited` since the deal, that edition is the one to play again with.
        """
        room, bot = self.room, self.settings["bot"]
        match message, self.seat_of(key):
            case {"type": "sit", "name": str(name), **rest}, _:
                name = checked_name(present.clean_text(name).strip()[:_MAX_NAME], (), _MAX_NAME)
                wanted = self._seat(rest["seat"]) if "seat" in rest else None
                if wanted is not None and room.phase != "waiting":
                    return self._booked(Booking(wanted, name, key), here)
                room = room.sit(name, key, seat=wanted)
            case {"type": "free", "seat": other}, _:
                if room.players[absent := self._absent_seat(other, here)]:
                    room = room.leave(absent)
            case {"type": "leave"}, None if self.has_a_place(key):
                return attrs.evolve(self, bookings=tuple(b for b in self.bookings if b.key != key))
            case {"type": "again", **rest}, _ if self.has_a_place(key):
                is_dealt = rest.get("deal") in range(1, self.deal_number)
                return self if is_dealt else self._dealt_again(here, edited)
            case {"type": "fill" | "replace" | "back" | "finish" | "again" | "leave"}, None:
                raise Refused("watching")
            case {"type": "move" | "resign" | "withdraw"}, None:
                raise Refused("watching")
            case {"type": "move"}, seat if seat in self.gave_up:
                raise Refused("watching")
            case {"type": "move", "count": int(count), "move": move, **rest}, int(seat):
                now = room.game.move_count, self.deal_number
                if (count, rest.get("deal", self.deal_number)) != now:
                    raise refused(RoomRefusal.STALE)
                try:
                    move = records.from_data(move, Move)
                except RecordError:
                    raise Refused("malformed") from None
                room = room.come_back(seat).play(seat, move)
            case {"type": "fill"}, _:
                room = room.fill(bot)
            case {"type": "back"}, int(seat):
                return self.with_back(seat)
            case {"type": "finish"}, _:
                if room.phase == "playing" and not self.only_bots_are_in:
                    raise Refused("still_here")
                return attrs.evolve(self, is_hurried=self.only_bots_are_in)
            case {"type": "replace", "seat": other}, _:
                if (player := room.players[self._seat(other)]) and not player.bot:
                    room = room.stand_in(self._absent_seat(other, here), bot)
            case {"type": "leave"}, int(seat):
                room = room.leave(seat)
            case {"type": "withdraw"}, int(seat) if self.goes_on_without(seat):
                gave_up = tuple(sorted({*self.gave_up, seat}))
                return attrs.evolve(self, room=room.stand_in(seat, bot), gave_up=gave_up)
            case {"type": "resign" | "withdraw"}, int(seat):
                is_stuck = self.fault and seat in room.game.state.out  # and so cannot resign
                room = room.stop() if is_stuck or len(room.players) == 1 else room.resign(seat)
            case _:
                raise Refused("malformed")
        return self.with_room(room)

    def with_room(self, room: Room) -> Table:
        """Whoever has left their seat loses their second key, and whoever is back ends a hurry."""
        if room is self.room:
            return self
        keys = {second: key for second, key in self.second_keys.items() if key in room.keys}
        table = attrs.evolve(self, room=room, second_keys=keys)
        return table if table.only_bots_are_in else attrs.evolve(table, is_hurried=False)

    def with_back(self, seat: int) -> Table:
        """A person takes over from their stand-in, unless they have given up."""
        return self if seat in self.gave_up else self.with_room(self.room.come_back(seat))

    def _booked(self, new: Booking, here: Here) -> Table:
        """A booking replaces the visitor's earlier one, and an absent visitor's for that seat."""
        kept = [
            old
            for old in self.bookings
            if old.key != new.key and (old.seat != new.seat or old.key in here)
        ]
        # The room must accept the seat and the name, whether or not the other bookings are kept.
        _seated(self.room, [new])
        _seated(self.room, [*kept, new])
        return attrs.evolve(self, bookings=(*kept, new))

    def _dealt_again(self, here: Here, deck: Deck | None) -> Table:
        if self.deal_number >= MAX_DEALS:
            raise Refused("used_up")
        room = _seated(self.room, self.bookings).rematch(deck=deck)
        for seat, _, key in self.bookings:
            if key not in here:
                room = room.stand_in(seat, self.settings["bot"])
        for seat in self.gave_up:
            if room.keys[seat] in here:
                room = room.come_back(seat)
        end = self.frame(None, self.room.version, ())
        names = "deal", "seats", "view", "outcome", "result", "last", "wins", "totals", "gave_up"
        # A page could not draw the last result with another deck.
        previous = {name: end[name] for name in names} if deck is None else None
        table = attrs.evolve(self, bookings=(), gave_up=(), unearned=self._all_unearned)
        return attrs.evolve(table, room=room, previous=previous)

    def _seat(self, given: object) -> int:
        if type(given) is not int or not 0 <= given < len(self.room.players):
            raise Refused("malformed")
        return given

    def _absent_seat(self, given: object, here: Here) -> int:
        if self.room.keys[seat := self._seat(given)] in here:
            raise Refused("still_here")
        return seat

    # --- Frames

    def history(self, seat: int | None) -> Data:
        """The first frame of a connection: what has happened lately."""
        latest = self._events(seat, max(0, self.room.version - _HISTORY))[-_HISTORY:]
        return {"type": "history", "lines": [event["text"] for event in latest], "events": latest}

    def frame(self, seat: int | None, since: int, here: Here) -> Data:
        """All that a seat's page shows, with the events after the version that it has."""
        room, state = self.room, self.room.game.state
        now = room.update(seat, since=room.version)
        update: Data = now.to_data()
        seats = [
            player and {**attrs.asdict(player), "bot": player.bot is not None, "here": key in here}
            for player, key in zip(room.players, room.keys, strict=True)
        ]
        while seats and seats[-1] is None:
            seats.pop()
        moves = () if now.view is None or seat in self.gave_up else now.view.legal_moves()
        if seat in self.gave_up:
            update["view"]["legal_moves"] = []
        the = present.Narrator(state.deck, names=room.names, lang=room.lang)
        taken = [booking.seat for booking in self.bookings if booking.key in here]
        return {
            "type": "table",
            "settings": self.settings,
            **_about_rules(game_kind(state), state.rules, state.deck, room.lang),
            **{k: update[k] for k in ("phase", "view", "to_move", "outcome", "totals")},
            "wins": [wins - self._all_unearned.count(n) for n, wins in enumerate(update["wins"])],
            "moves": [sentences.move_text(move, the) for move in moves],
            "scene": None if now.view is None else _scene(now.view, the),
            "fault": self.fault and room.describe(self.fault).strip(),
            "events": self._events(seat, since),
            "movements": self._movements(since),
            "gave_up": list(self.gave_up),
            "goes_on": self.goes_on_without(seat),
            "only_bots": self.only_bots_are_in,
            "hurried": self.is_hurried,
            "players": len(room.players),
            "seats": seats,
            "open_seats": [n for n, key in enumerate(room.keys) if key is None and n not in taken],
            "bookings": [{"seat": one.seat, "name": one.name} for one in self.bookings],
            "watchers": sum(key not in room.keys for key in here),
            "you": seat,
            "deal": self.deal_number,
            "count": room.game.move_count,
            "last": self._events(seat, room.version_before_move()),
            "drawn": [] if seat is None else self._drawn(seat),
            "result": update["outcome"] and update["outcome"]["text"],
            "previous": self.previous,
            "booked": None,  # the server sets these three
            "code": None,
            "overdue": False,
            "shared": False,  # and a static site these
            "cover": None,
        }

    def _events(self, seat: int | None, since: int) -> list[Data]:
        """The events as the room words them, with what only this page shows."""
        update, state = self.room.update(seat, since=since), self.room.game.state
        told = [records.to_data(one) | {"text": self.room.describe(one)} for one in update.events]
        drawn, narrator = iter(update.drawn), present.Narrator(update.deck, lang=update.lang)
        for event, data in zip(update.events, told, strict=True):
            if isinstance(event, quartet.Drew) and event.seat == seat:
                data["card"] = next(drawn)
            if isinstance(event, trumps.RoundPlayed) and isinstance(state, trumps.State):
                data["by_house_rule"] = is_own = decides(state.rules, "round_winners")
                why = narrator.say("round.house_rule") if is_own else why_shut_out(event, narrator)
                data["why"] = why
                data["comparison"] = list(comparison(event, state.rules, narrator))
        return told

    def _movements(self, since: int) -> list[Data]:
        """Where the last move took cards, if it came after that version."""
        game, start = self.room.game, self.room.version_before_move()
        if since > start or not game.move_count:
            return []
        before = (game.undo() if was_stopped(game) else game).undo().view(None)
        events = self.room.update(None, since=start).events
        return list(map(dataclasses.asdict, present.movements(before, events)))

    def _drawn(self, seat: int) -> list[Data]:
        """The cards that a seat has drawn with its last move, or since."""
        update = self.room.update(seat, since=self.room.version_before_move(seat))
        narrator = present.Narrator(update.deck, lang=update.lang)
        return [
            {"card": code, "text": narrator.say("room.drawn", card=narrator.card(code))}
            for code in update.drawn
        ]

    # --- As text. The moves that follow are stored one by one, so a long game costs no more.

    def saved(self) -> tuple[str, str, str]:
        """Three JSON texts: the settings, what else a table has beside its room, and the room."""
        names = "previous", "bookings", "second_keys", "gave_up", "unearned"
        seats = {name: getattr(self, name) for name in names}
        if self.users_code:
            self._check_frames()  # so that no table is kept which cannot be shown
            seats |= {"needs": self.users_code, "checksum": self._checksum()}
        return json.dumps(self.settings), json.dumps(seats), rooms.dumps(self.room)

    def move_since(self, before: Table) -> str | None:
        """The one move that has led here from another table, if that is all there is to store.

        Under a user's code a table is always stored whole, since `saved` checks that code.
        """
        now, then = self.room, before.room
        steps = now.game.move_count - then.game.move_count, now.version - then.version
        return str(now.game.moves[-1]) if steps == (1, 1) and not self.users_code else None

    @staticmethod
    def restored(texts: Sequence[str]) -> Table:
        """The table that `saved` gave these texts for, in this release or an earlier one."""
        settings, seats = map(json.loads, texts[:2])
        if not all(isinstance(settings.get(name), str) for name in ("game", "deck", "lang", "bot")):
            raise RecordError("its settings are damaged")
        if isinstance(seats, list):
            return Table(settings, _room_of_the_first_release(settings, seats, texts[2]))
        bookings = tuple(map(Booking._make, seats.get("bookings", ())))
        keys = seats.get("second_keys", {})
        gave_up, unearned = (tuple(seats.get(name, ())) for name in ("gave_up", "unearned"))
        try:
            room = rooms.loads(texts[2])
            table = Table(settings, room, seats["previous"], bookings, keys, gave_up, unearned)
            if "needs" in seats:
                table._check_frames()
                table.history(None)  # which words the earlier events too
                if table._checksum() != seats["checksum"]:
                    raise RecordError("its moves now give another game")
        except Exception as error:
            if "needs" in seats:
                raise Refused("needs_code", 409, name=seats["needs"]) from error
            raise
        return table

    def played_on(self, moves: Iterable[str]) -> Table:
        room = self.room
        for move in moves:
            room = room.play(room.to_move or 0, records.parse_move(move))
        return self.with_room(room)


def _scene(view: View, the: present.Narrator) -> Data | None:
    """What the page shows of a game that has no screen of its own."""
    if game_kind(view).name in BUILT_IN:
        return None
    scene = sentences.general_scene(view, the)
    piles = [part for part in scene.paragraphs if isinstance(part, sentences.Cards)]
    return {
        "facts": scene.facts,
        "cards": [{"label": pile.heading, "codes": list(pile.codes)} for pile in piles],
    }


def _seated(room: Room, bookings: Iterable[Booking]) -> Room:
    for seat, name, key in bookings:
        room = room.sit(name, key, seat=seat)
    return room


def _room_of_the_first_release(settings: Data, seats: list[Data], deal: str) -> Room:
    """Release 0.1 had no rooms. It stored a list of the seats, and the record of a deal."""
    room, bot = Room.from_game(records.loads(deal), lang=settings["lang"]), settings["bot"]

    def seated(name: str, key: str | None) -> Room:
        return room.sit(name, key) if key else room.add_bot(bot, name=name)

    for number, seat in enumerate(seats):
        try:
            room = seated(seat["name"], seat["key"])
        except RoomError:  # that release took a number for a name, and "ann" beside "Ann"
            label = present.phrase("words.seat", lang=room.lang, seat=number + 1)
            room = seated(f"{seat['name']} ({label})", seat["key"])
        if seat["key"] and seat["bot"]:
            room = room.stand_in(number, bot)
    return room


# --- House rules


def rule_values(kind: GameKind, rules: Hashable) -> Data:
    """Every house rule's value. `to_data` leaves out the newer rules while they are not used."""
    return {rule.key: getattr(rules, rule.key) for rule in kind.house_rules_of(rules)}


def unused_rules(deck: Deck) -> list[str]:
    """The house rules about cards that a deck does not have."""
    unused = []
    if not any(card.super_trump for card in deck):
        unused += ["super_trump", "rivals"]
    if not (deck.yellow or deck.red):
        unused += ["penalty_cards", "last_stand"]
    return unused


class _ForAScreen(present.Narrator):
    """Tells the rules as a player of the page meets them, who taps and does not deal."""

    def say(self, key: str, count: int | None = None, /, **fields: object) -> str:
        table, _, name = key.partition(".")
        if table.startswith("how_to_play_") and f"on_screen.{name}" in language(self.lang).messages:
            key = f"on_screen.{name}"
        return super().say(key, count, **fields, **CARDS_STOLEN)


@lru_cache(maxsize=256)
def _about_rules(kind: GameKind, rules: Hashable, deck: Deck, lang: str) -> Data:
    the, that_matter = _ForAScreen(deck, lang=lang), rules
    if kind.name == "trumps":
        standard = rule_values(kind, trumps.Rules())
        that_matter = with_changes(kind, rules, {key: standard[key] for key in unused_rules(deck)})
    steps = sentences.steps_of(kind, rules, the) if kind.how_to_play else ()
    if kind.name == "quartet" and not is_standard(deck):
        steps = the.say("on_screen.family"), *steps
    sentence = present.clean_text(sentence_of(rules))
    return {
        "title": sentences.title_of(kind.name, lang),
        "rules": rule_values(kind, rules) | records.to_data(rules) if kind.rules else None,
        "how_to_play": steps,
        "rule_changes": present.rules_text(that_matter, lang=lang).splitlines(),
        "why_not": name_of(rules) and the.say("refused.house_rule", rule=sentence).strip(),
    }


# --- Refusals


class Refused(CardRulesError):
    """A request was refused, with a key of `[web_refusals]` as its reason, and an HTTP status."""

    def __init__(self, reason: str, status: int = 400, **fields: object) -> None:
        self.reason, self.status, self.fields = reason, status, fields
        sentences.with_message(self, f"web_refusals.{reason}", **fields)


def fault(error: BaseException) -> Refused:
    """What the players are told of an error in a user's code. Its own text could name a card."""
    traceback.print_exception(error)
    why = str(error) if isinstance(error, errors.VariantError) else ""
    return Refused("faulty", 500, why=why and f"({why})")


def refusal(error: CardRulesError, lang: str = "en", room: Room | None = None) -> Data:
    """The frame that tells of an error, in the room's language if there is a room."""
    text = room.describe(error) if room else present.describe(error, lang=lang)
    return {"type": "refused", "reason": str(getattr(error, "reason", "bad_form")), "text": text}
