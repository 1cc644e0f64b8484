"""A chat bot for both games. Run it, and type lines such as `ann !new trumps` to try it."""

import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path

from cardrules import CardRulesError, load_deck, present, rooms

HELP = """Begin with !new trumps or !new quartet 3 go-fish. Then !join, !bots or !bots expert.
Move with !weight, !ben mustang or !3. There are also !hand, !away, !back, !resign and !again."""


class ChatBot:
    """It answers by `send(channel, text, user)`. Unless `user` is None, only they may see it."""

    def __init__(self, send: Callable[[str, str, str | None], object], path: str) -> None:
        Path(path).touch(0o600)  # a room names every hand, so nobody else may read the file
        self.send, self.db = send, sqlite3.connect(path, isolation_level=None)
        self.db.execute("CREATE TABLE IF NOT EXISTS rooms (channel TEXT PRIMARY KEY, room TEXT)")

    def hear(self, channel: str, user: str, text: str) -> None:
        if not text.startswith("!"):
            return
        saved = self.db.execute("SELECT room FROM rooms WHERE channel = ?", [channel]).fetchone()
        room = rooms.loads(saved[0]) if saved else None
        since = room.version if room else 0
        try:
            match words := text[1:].lower().split():
                case ["new", game, *rest] if room is None or room.phase != "playing":
                    seats = int(rest.pop(0)) if rest and rest[0].isdecimal() else None
                    deck = load_deck("standard" if "go-fish" in rest else "cars")
                    room, since = rooms.Room(game, deck, seats, rules=" ".join(rest)).sit(user), 0
                    self.send(channel, present.rules_text(room.game.state.rules), None)
                case _ if room is None or words[:1] in ([], ["help"], ["new"]):
                    self.send(channel, HELP, user)
                    return
                case ["join"]:
                    room = room.sit(user)
                case ["bots", *level]:
                    room = room.fill(*level[:1])
                case ["away"]:
                    room = room.stand_in(room.seat_of(user))
                case ["back"]:
                    room = room.come_back(room.seat_of(user))
                case ["resign"]:
                    room = room.resign(room.seat_of(user))
                case ["again"]:
                    room = room.rematch()
                case ["hand"]:
                    view = room.view(room.seat_of(user))
                    self.send(channel, present.view_text(view, names=room.names), user)
                case _:
                    seat = room.seat_of(user)
                    move = present.read_move(text[1:], room.view(seat), names=room.names)
                    room = room.play(seat, move)
        except CardRulesError as error:  # in private, since it may name the player's own cards
            self.send(channel, room.describe(error) if room else str(error), user)
            return
        room = room.run_bots()
        self.db.execute("REPLACE INTO rooms VALUES (?, ?)", [channel, rooms.dumps(room)])
        self.tell(channel, room, since)

    def tell(self, channel: str, room: rooms.Room, since: int) -> None:
        if not (public := room.update(None, since=since).lines):
            return
        self.send(channel, "\n".join(public), None)
        for seat, user in enumerate(room.keys):
            private = [line for line in room.update(seat, since=since).lines if line not in public]
            if seat == room.to_move:
                private.append(present.view_text(room.view(seat), names=room.names))
            if private and user is not None:
                self.send(channel, "\n".join(private), str(user))


if __name__ == "__main__":
    bot = ChatBot(lambda _, text, user: print(f"(to {user or 'all'})\n{text}"), "chat.sqlite3")
    for line in sys.stdin:
        name, _, said = line.strip().partition(" ")
        bot.hear("#cards", name, said)
