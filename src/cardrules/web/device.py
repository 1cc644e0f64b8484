"""The table of a static site, where one page plays for everybody. Pyodide runs this in a worker."""

import json

from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError
from cardrules.present.words.language import (
    Language,
    add_language,
    built_in,
    built_in_codes,
    language,
    languages,
)
from cardrules.records.games import from_data, to_data
from cardrules.web.menu import Album, Menu, Offer, language_of
from cardrules.web.table import (
    Data,
    Refused,
    Table,
    move_between,
    played_on,
    refusal,
    restored,
    saved,
)


class Worker:
    """Answers the requests of in_browser/connection.js. Both ways they are JSON text."""

    def __init__(self, menu: str) -> None:
        self._menu = _menu_from(menu)
        self._device: _Device | None = None

    def answer(self, request: str) -> str:
        return json.dumps(self._answer(json.loads(request)))

    def _answer(self, request: Data) -> Data:
        match request, self._device:
            case {"menu": text}, _:  # the site has been written anew
                self._menu = _menu_from(text)
                return {}
            case {"make": form}, _:
                try:
                    table = self._menu.table(form)
                except CardRulesError as error:
                    return refusal(error, language_of(form))
                return {"saved": saved(table), "worth": table.worth}
            case {"open": {"saved": texts, "moves": moves}}, _:
                self._device = _Device(played_on(restored(texts), moves))
                return self._device.opening()
            case {"message": message}, _Device() as device:
                return device.handle(message, self._menu.edited_deck(device.table))
            case {"bot": _}, _Device() as device:
                return device.let_a_bot_move()
            case {"pack": _}, _Device(table=table):
                return {"pack": self._menu.pack_of(table)}
        return refusal(Refused("malformed"))


class _Device:
    """A table whose people pass one device round. It shows the hand of whoever holds it.

    Each method gives the `frames` for the page, and as `bot` the share of the bots' delay after
    which one is to move, or `None`. After a change it also gives what to keep: the one `move`, or
    else the whole table as `saved`, and the table's `worth`.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self._ready: int | None = None  # the seat that has the device, when several share it

    def opening(self) -> Data:
        reply = self._after(self.table)
        return reply | {"frames": [self.table.history(self._holder()), *reply["frames"]]}

    def handle(self, message: object, edited_deck: Deck | None) -> Data:
        room, people = self.table.room, self._people()
        match message:  # The page has no token, so the type of message decides whose it is.
            case {"type": "ready"}:
                self._ready = self._person_due() if self._holder() is None else self._ready
                return self._after(self.table)
            case {"type": "sit"}:
                seat = None
            case {"type": "move" | "resign" | "leave"}:
                seat = self._holder()
            case _:
                seat = next(iter(people), None)
        newcomer = f"person {room.version} {len(self.table.bookings)}"
        key = newcomer if seat is None else str(room.keys[seat])
        try:
            # Before the deal everyone counts as away, so that any seat can be freed.
            here = () if room.phase == "waiting" else self._keys()
            table = self.table.after(message, key, here, edited_deck)
        except CardRulesError as error:
            return {"frames": [refusal(error, room=room)], "bot": self._bot_wait()}
        return self._after(table)

    def let_a_bot_move(self) -> Data:
        room = self.table.room
        if task := room.bot_task():
            room = room.play(task.seat, task.think())
        return self._after(self.table.with_room(room))

    def _after(self, table: Table) -> Data:
        """Go on to a table, and give the reply. Another person's turn covers the cards."""
        before, last_holder = self.table, self._holder()
        self.table = table
        if self._person_due() not in (None, self._ready) or table.room.phase != "playing":
            self._ready = None
        holder, since, frames = self._holder(), before.room.version, []
        cover = self._person_due() if holder is None else None
        has_moved = table.room.game.move_count > before.room.game.move_count
        if has_moved and cover is not None and last_holder is not None:
            # Whoever holds the device sees how the move ended, such as the card that they drew.
            frames.append(self._frame(last_holder, since, cover=None))
            since = table.room.version
        reply = {"frames": [*frames, self._frame(holder, since, cover)], "bot": self._bot_wait()}
        if table is before:
            return reply
        move = move_between(before, table)
        change = {"move": str(move)} if move else {"saved": saved(table)}
        return reply | change | {"worth": table.worth}

    def _frame(self, seat: int | None, since: int, cover: int | None) -> Data:
        return self.table.frame(seat, since, self._keys()) | {"shared": True, "cover": cover}

    def _keys(self) -> list[str]:
        seated = [str(key) for key in self.table.room.keys if key is not None]
        return [*seated, *(booking.key for booking in self.table.bookings)]

    def _people(self) -> list[int]:
        return [seat for seat, key in enumerate(self.table.room.keys) if key is not None]

    def _holder(self) -> int | None:
        """The seat whose cards may be shown."""
        people = self._people()
        return people[0] if len(people) == 1 else self._ready

    def _person_due(self) -> int | None:
        seat = self.table.room.to_move
        return seat if seat in self._people() else None

    def _bot_wait(self) -> float | None:
        is_due = self.table.room.to_move is not None and self._person_due() is None
        return self.table.share_of_delay if is_due else None


# --- The menu, which the command writes into the site and the worker reads


def menu_as_data(menu: Menu) -> Data:
    """What the worker needs of the command's arguments: the decks, and any language file."""
    return {
        "languages": [language(code).tables for code in languages() if _is_a_users(code)],
        "decks": {
            name: {lang: to_data(deck) for lang, deck in offer.decks.items()}
            for name, offer in menu.offers.items()
        },
        "pictures": {name: offer.album.links for name, offer in menu.offers.items()},
    }


def _is_a_users(code: str) -> bool:
    return code not in built_in_codes() or language(code) is not built_in(code)


def _menu_from(text: str) -> Menu:
    """It comes as text, since JavaScript would round a deck's huge numbers."""
    data = json.loads(text)
    for tables in data["languages"]:
        add_language(Language(tables, built_in(tables["language"].get("based_on", "en"))))
    offers = {}
    for name, decks in data["decks"].items():
        album = Album()
        album.links = data["pictures"][name]
        offers[name] = Offer({lang: from_data(deck, Deck) for lang, deck in decks.items()}, album)
    return Menu(offers)
