"""What a user's type checker sees of a room. It also runs."""

from typing import Literal, assert_type

import cardrules
from cardrules import Game, Move, Outcome, View, bots, rooms, trumps
from cardrules.rooms import BotTask, Notice, Player, Room, RoomError, RoomRefusal, Update


def mine(turn: bots.Turn[trumps.View]) -> Move:
    return turn.legal_moves()[0]


deck = cardrules.load_deck("cars")
room = Room("trumps", deck, 3, rules=trumps.Rules(ties="tied"), seed=1, bots={"mine": mine})
room = room.sit("Ann", 17).add_bot("mine").leave(1).fill().stand_in(0)
assert_type(room.players, tuple[Player | None, ...])
assert_type(room.keys, tuple[str | int | None, ...])
assert_type(room.phase, Literal["waiting", "playing", "over"])
assert_type(room.view(room.seat_of(17)), View)

if task := room.bot_task():
    assert_type(task, BotTask)
    room = room.play(task.seat, task.think(), seen=task.version).come_back(0).undo(0)
room = room.resign(0).rematch().time_out().rematch().stop().run_bots()
assert_type(room.results, tuple[Outcome, ...])

update = rooms.loads(rooms.dumps(room)).update(0, since=0)
assert_type(update, Update)
assert_type(update.lines + update.drawn, tuple[str, ...])
assert_type(update.wins + update.totals, tuple[int, ...])
assert_type(update.to_data(), dict[str, object])
for event in update.events:
    if isinstance(event, Notice) and event.what == "dealt":
        assert_type((event.seat, event.name), tuple[int | None, str | None])

try:
    dealt = Game(trumps.deal(deck))
    Room.from_game(dealt).rematch()  # type: ignore[misc]  # it takes bots for any view
except RoomError as error:
    assert_type(error.reason, RoomRefusal)
    assert_type(room.describe(error), str)
