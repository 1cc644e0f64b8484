"""What a user's type checker sees of records, data and rooms."""

import json
from typing import Literal, assert_type

import cardrules
from cardrules import Deck, Game, Move, Outcome, View, bots, quartet, records, rooms, trumps
from cardrules.rooms import BotTask, Notice, Player, Room, RoomError, RoomRefusal, Update

deck = cardrules.load_deck("cars")
state = trumps.deal(deck, players=3, seed=7)
game, events = Game(state).step(cardrules.parse_move("call Weight", deck))

text = cardrules.dumps(game)
assert_type(cardrules.loads(text), Game[cardrules.State])
assert_type(cardrules.loads(text.encode(), trumps.State), Game[trumps.State])
assert_type(cardrules.loads(text, trumps.State).events, tuple[trumps.Event, ...])
hands = cardrules.loads(cardrules.dumps(quartet.deal(deck)), quartet.State).state.hands

view = cardrules.to_data(state.view(0))
assert_type(view, dict[str, object])
sent: object = json.loads(json.dumps(view))
assert_type(cardrules.from_data(sent, trumps.View, deck=deck), trumps.View)
assert_type(cardrules.from_data(view, cardrules.View, deck=deck), cardrules.View)
assert_type(cardrules.from_data(cardrules.to_data(deck), Deck), Deck)
assert_type(cardrules.from_data(cardrules.to_data(state.rules), trumps.Rules), trumps.Rules)

event = cardrules.to_data(events[0])
assert_type(cardrules.from_data(event, trumps.Event), trumps.Event)
assert_type(cardrules.from_data(event, cardrules.Event), cardrules.Event)
assert_type(
    cardrules.from_data(cardrules.to_data(cardrules.SeatOut(1)), quartet.Event), quartet.Event
)

move = cardrules.to_data(state.legal_moves()[0])
assert_type(cardrules.from_data(move, trumps.Move), trumps.Move)
assert_type(cardrules.from_data(move, cardrules.Move), cardrules.Move)
assert_type(cardrules.parse_move("ask 1 B3"), trumps.Move | quartet.Move)

name: records.SchemaName = "view"
assert_type(records.schema(name), dict[str, object])


def mine(turn: bots.Turn[trumps.View]) -> Move:
    return turn.legal_moves()[0]


room = Room("trumps", deck, 3, rules=trumps.Rules(ties="tied"), seed=1, bots={"mine": mine})
room = room.sit("Ann", 17).add_bot("mine").leave(1).fill().stand_in(0)
assert_type(room.players, tuple[Player | None, ...])
assert_type(room.keys, tuple[str | int | None, ...])
assert_type(room.phase, Literal["waiting", "playing", "over"])
assert_type(room, Room[trumps.State])
assert_type(room.view(room.seat_of(17)).top, str | None)
assert_type(Room("quartet", deck).fill().run_bots().view(None), quartet.View)
assert_type(Room(cardrules.game_names()[0], deck).fill().view(0), View)
assert_type(Room.from_game(game), Room[trumps.State])  # type: ignore[misc]
assert_type(Room.from_game(quartet.deal(deck)), Room[quartet.State])  # type: ignore[misc]
any_room: Room = room

if task := room.bot_task():
    assert_type(task, BotTask)
    room = room.play(task.seat, task.think(), seen=task.version).come_back(0).undo(0)
room = room.resign(0).rematch().time_out().rematch().stop().run_bots()
assert_type(room.results, tuple[Outcome, ...])

assert_type(room.game.state.stacks, tuple[tuple[str, ...], ...])
assert_type(rooms.loads(rooms.dumps(room)).update(0).view, View | None)

update = rooms.loads(rooms.dumps(room), trumps.State).update(0, since=0)
any_update: Update = update
assert_type(update, Update[trumps.State])
assert_type(update.view, trumps.View | None)
assert_type(update.events, tuple[trumps.Event | Notice, ...])
assert_type(cardrules.to_data(update), dict[str, object])
assert_type(update.lines + update.drawn, tuple[str, ...])
assert_type(update.wins + update.totals, tuple[int, ...])
assert_type(update.to_data(), dict[str, object])
for told in update.events:
    if isinstance(told, Notice) and told.what == "dealt":
        assert_type((told.seat, told.name), tuple[int | None, str | None])

try:
    Room.from_game(game).rematch()  # type: ignore[misc]  # it takes bots for any view
except RoomError as error:
    assert_type(error.reason, RoomRefusal)
    assert_type(room.describe(error), str)
