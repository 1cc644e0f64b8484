import json
from pathlib import Path

import pytest

import cardrules
from cardrules import RecordError, rooms

SAVED = (Path(__file__).parent / "format1.json").read_text(encoding="utf-8")


def test_a_room_of_format_1_opens_whole_and_is_written_the_same():
    room = rooms.loads(SAVED)
    assert (room.names, room.keys) == (("Ann", "Zoë", "Ben"), (17, "zoe", None))
    assert [player.bot for player in room.players] == [None, "casual", "expert"]
    assert (room.wins, room.game.move_count, room.lang, room.max_moves) == ((1, 0, 1), 3, "en", 99)
    assert "A bot now plays for Zoë." in room.update(0).lines
    assert rooms.dumps(room) == SAVED


def changed(path, value):
    data = place = json.loads(SAVED)
    *way, last = [int(step) if step.isdecimal() else step for step in path.split(".")]
    for step in way:
        place = place[step]
    place[last] = value
    return json.dumps(data)


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        ("format", 2, "format 2.*upgrade"),
        ("extra", 1, "'extra' is not one of the fields"),
        ("lang", "xx", "lang must be one of"),
        ("seed", -1, "seed: expected a whole number"),
        ("max_moves", 0, "max_moves must be"),
        ("first", 3, "first: expected a number from 0 to 2"),
        ("due_since", 999, "due_since: expected a number from 0 to"),
        ("players", [], "players: expected 3 seats"),
        ("players.1.key", 17, "no key twice"),
        ("players.1.key", 1.5, r"players\[1\].key: a key"),
        ("players.2.bot", None, r"players\[2\].bot: expected text"),
        ("players.0", None, "notices"),
        ("earlier.0.scores", [0, 0, 0, 0], "a score for each of 3 seats"),
        ("earlier.0.winners", [5], "earlier"),
        ("notices", [], "do not tell of the deal"),
        ("notices.1.version", 1, r"notices\[1\].version: expected a number above"),
        ("notices.1.moves", 4, r"notices\[1\].moves"),
        ("notices.1.seat", 3, r"notices\[1\].seat"),
        ("notices.1.what", "resigned", "since the game ends here"),
        ("game.moves.0", "ask 0 A1", r"game.moves\[0\]"),
    ],
)
def test_damage_is_refused_with_its_place(path, value, problem):
    with pytest.raises(RecordError, match=problem):
        rooms.loads(changed(path, value))


def test_a_game_and_a_room_are_each_sent_to_their_own_reader():
    game = rooms.loads(SAVED).game
    with pytest.raises(RecordError, match=r"not a saved room.*cardrules\.loads"):
        rooms.loads(cardrules.dumps(game))
    with pytest.raises(RecordError, match=r"not a saved game.*rooms\.loads"):
        cardrules.loads(SAVED)
    with pytest.raises(RecordError, match="saves a Room, not a 'Game'"):
        rooms.dumps(game)


def test_endless_changes_of_seat_do_not_fill_a_room_and_it_loads_as_it_was(cars):
    room = rooms.Room("quartet", cars, 2, seed=1).sit("Ann").sit("Bo")
    for number in range(300):
        room = room.stand_in(1).come_back(1)
        if number % 100 == 0:
            room = room.play(room.to_move, room.game.state.legal_moves()[0])
    events = room.update(None).events
    assert len(events) < 220 and rooms.Notice("dealt", 0, "Ann") in events
    assert rooms.loads(rooms.dumps(room)) == room
