"""A room, one action at a time."""

import json
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pytest

import cardrules
from cardrules import GameOver, IllegalMoveError, SetupError, bots, quartet, rooms, trumps
from cardrules.rooms import Notice, Player, Room, RoomError

POWER = trumps.Call("power")


@pytest.fixture
def duel(cars):
    """Ann, who is to move, and Bob."""
    return Room("trumps", cars, seed=7).sit("Ann", 1).sit("Bob", 2)


def reason_of(action, *args, **options):
    with pytest.raises(RoomError) as caught:
        action(*args, **options)
    return caught.value.reason


def test_the_game_begins_when_the_last_seat_is_taken(cars):
    waiting = Room("quartet", cars, 3, seed=1).sit("Ann").add_bot("expert", seat=2)
    assert waiting.players == (Player("Ann"), None, Player("Ben", False, "expert"))
    assert (waiting.phase, waiting.to_move, waiting.update(0).view) == ("waiting", None, None)
    assert reason_of(waiting.view, 0) == reason_of(waiting.stop) == "not_started"
    room = waiting.sit("Cy")
    assert room.view(0) == quartet.deal(cars, 3, seed=1).view(0)
    assert room.update(1, since=waiting.version).lines == (
        "Cy joins the table.",
        "The cards are dealt. Ann begins.",
    )
    assert waiting.update(0).events == (Notice("sat", 0, "Ann"), Notice("sat", 2, "Ben"))
    assert repr(room) == "<Room for quartet, playing: ['Ann', 'Cy', 'Ben']>"


@pytest.mark.parametrize("name", ["", " \n", "\u200b", "12", "x" * 33])
def test_a_name_must_show_and_cannot_be_taken_for_a_seat(cars, name):
    assert reason_of(Room("trumps", cars).sit, name, 1) == "bad_name"


def test_names_differ_by_more_than_case_and_accents_and_a_bot_takes_a_free_one(cars):
    room = Room("trumps", cars, 9).sit("  bén\n")
    assert reason_of(room.sit, "BEN") == reason_of(room.add_bot, name="Ben") == "name_taken"
    assert room.fill().names[:2] + room.fill().names[-2:] == ("bén", "Cleo", "Bot 7", "Bot 8")


def test_a_person_is_known_by_their_key_and_has_one_seat(duel, cars):
    assert duel.seat_of(2) == 1 and reason_of(duel.seat_of, "Bob") == "not_seated"
    assert reason_of(duel.sit, "Another", 2) == "seated"
    assert reason_of(duel.sit, "Cy") == reason_of(duel.sit, "Cy", seat=0) == "no_seat"
    assert Room("trumps", cars).sit("Ann").seat_of("Ann") == 0
    with pytest.raises(SetupError, match="a key"):
        duel.seat_of(None)


def test_a_seat_can_be_freed_until_the_deal_and_its_name_used_again(duel, cars):
    room = Room("trumps", cars).sit("Ann").leave(0)
    assert room.update(None).lines == ("Ann joins the table.", "Ann leaves the table.")
    assert room.sit("Ann").names == ("Ann", None) and reason_of(room.leave, 0) == "not_seated"
    assert reason_of(duel.leave, 0) == "started"


def test_a_latecomer_can_take_a_bots_seat_but_not_a_stand_ins(cars):
    room = Room("trumps", cars).sit("Ann").fill().stand_in(0)
    assert room.sit("Ben", seat=1).players[1] == Player("Ben")
    assert reason_of(room.sit, "Cy", seat=0) == "no_seat"


def test_a_move_out_of_turn_or_sent_twice_is_refused(duel):
    with pytest.raises(IllegalMoveError, match="not the turn"):
        duel.play(1, POWER)
    winning = next(m for m in duel.view(0).legal_moves() if duel.play(0, m).to_move == 0)
    room = duel.play(0, winning, seen=duel.version)
    assert reason_of(room.play, 0, winning, seen=duel.version) == "stale"
    assert reason_of(room.play, 0, winning, seen=room.version + 1) == "stale"
    assert reason_of(room.time_out, seen=duel.version) == "stale"
    assert duel.stand_in(1).play(0, POWER, seen=duel.version).game.move_count == 1


def test_a_stand_ins_move_is_refused_once_the_person_is_back(duel):
    away = duel.stand_in(0, "beginner")
    task, back = away.bot_task(), away.come_back(0)
    assert back.bot_task() is None and back.come_back(0) is back
    assert reason_of(back.play, task.seat, task.think(), seen=task.version) == "stale"
    assert back.update(1, since=duel.version).lines == ("A bot now plays for Ann.", "Ann is back.")


def test_the_bots_move_until_a_person_is_due(cars):
    room = Room("quartet", cars, seed=1).add_bot().add_bot().sit("Ann").fill().run_bots()
    assert room.to_move == 2 and room.game.move_count > 1 and room.run_bots() is room
    assert room.update(2).lines[-1] == "It is Ann's turn."
    assert sum(line.endswith("turn.") for line in room.update(2).lines) == 1


def test_the_bots_make_the_same_moves_in_a_loop_and_one_at_a_time_elsewhere(cars):
    room = paced = Room("quartet", cars, seed=3, max_moves=12).add_bot("expert").fill("beginner")
    with ThreadPoolExecutor() as pool:
        while task := paced.bot_task():
            move = pool.submit(pickle.loads(pickle.dumps(task)).think).result()
            assert task.think() == task.think() == move
            paced = paced.play(task.seat, move, seen=task.version)
    assert paced == room.run_bots() != room


def test_a_bot_of_ones_own_is_seated_and_saved_by_its_name(cars):
    own = {"first": lambda turn: turn.legal_moves()[0]}
    room = Room("trumps", cars, bots=own, seed=1, max_moves=2).fill("first").run_bots()
    assert room.game.moves == (POWER, POWER)
    assert rooms.loads(rooms.dumps(room), bots=own) == room
    with pytest.raises(cardrules.RecordError, match=r"players\[0\].bot: .*'first'.*bots="):
        rooms.loads(rooms.dumps(room))
    with pytest.raises(RoomError, match="beginner, casual, expert"):
        Room("trumps", cars).add_bot("first")
    assert reason_of(Room("trumps", cars).add_bot, bots.expert) == "no_such_bot"


def test_only_the_seat_that_drew_is_told_the_card(cars):
    hands, rules = [["A1"], ["B1"]], quartet.Rules(hand_size=1)
    state = quartet.start(cars, hands, stock=["B2", "A2", "A3", "A4", "B3", "B4"], rules=rules)
    room = Room.from_game(state).sit("Ann").sit("Bob").play(0, quartet.Ask(1, "A2"))
    assert [room.update(seat).drawn for seat in (0, 1, None)] == [("B2",), (), ()]
    assert f"You drew B2 {cars['B2'].name}." in room.update(0).lines


@pytest.mark.parametrize(
    ("end", "notice", "winners"),
    [
        (lambda room: room.resign(1), Notice("resigned", 1, "Bob"), (0,)),
        (Room.time_out, Notice("timed_out", 0, "Ann"), (1,)),
        (Room.stop, Notice("stopped"), (0, 1)),
    ],
)
def test_a_game_can_end_early(duel, end, notice, winners):
    room = end(duel)
    assert (room.phase, room.to_move, room.outcome.winners) == ("over", None, winners)
    assert room.update(None, since=duel.version).events == (notice, GameOver(room.outcome))
    assert reason_of(room.play, 0, POWER) == reason_of(end, room) == "game_over"


def test_a_seat_that_is_out_cannot_end_the_game_for_the_others(cars):
    room = Room.from_game(trumps.start(cars, [["A1"], ["A2"], []])).fill()
    assert reason_of(room.resign, 2) == "out"


def test_a_game_is_stopped_at_the_move_limit(cars):
    room = Room("trumps", cars, seed=1, max_moves=3).fill().run_bots()
    assert (room.game.move_count, room.outcome.reason) == (3, cardrules.EarlyEnding.STOPPED)
    assert "limit of moves" in room.update(None).lines[-2]


def test_a_rematch_passes_the_first_move_on_and_keeps_the_totals(cars):
    room = Room("trumps", cars, 3, first=2, rules={"ties": "tied"}, seed=1).fill()
    assert reason_of(room.rematch) == "not_over"
    again = room.resign(0).rematch()
    assert (again.to_move, again.game.state.rules.ties) == (0, "tied")
    assert again.game.initial.stacks != room.game.initial.stacks
    assert reason_of(again.play, 0, POWER, seen=room.version) == "stale"
    over = again.resign(1)
    assert (over.wins, over.totals, over.rematch().to_move) == ((1, 1, 2), (20, 20, 20), 1)


def test_one_person_can_take_a_move_back_and_several_cannot(duel, cars):
    alone = Room("trumps", cars, seed=7).sit("Ann").fill()
    later = alone.play(0, POWER).run_bots()
    room = later.undo(0)
    assert room.game == alone.game and room.version > later.version
    assert room.update(0, since=alone.version).lines == ("Ann takes back a move.",)
    assert reason_of(room.undo, 0) == "nothing_to_undo"
    assert reason_of(duel.play(0, POWER).undo, 0) == "no_undo"


@pytest.mark.parametrize("forfeit", [None, [], [1], [0, 1]])
def test_a_saved_game_goes_on_where_it_stands(cars, forfeit):
    game = cardrules.play_out(trumps.deal(cars, 3, seed=1), [bots.casual] * 3, max_moves=4)
    game = game if forfeit is None else game.stop(forfeit)
    room = Room.from_game(game).fill()
    told = [event for event in room.update(None).events if not isinstance(event, Notice)]
    assert room.game == game and told == [*game.opening, *game.events]
    assert rooms.loads(rooms.dumps(room)) == room


def test_a_refusal_is_translated_and_survives_pickling(cars):
    room = Room("trumps", cars, lang="el").sit("Άννα")
    with pytest.raises(RoomError, match="The name αννα is taken") as caught:
        room.sit("αννα")
    assert "Το όνομα αννα" in room.describe(pickle.loads(pickle.dumps(caught.value)))
    assert room.fill().names[1] == "Νίκος"


def test_a_game_from_outside_gets_a_room_too(own_registry, monkeypatch):
    spec = spec_from_file_location("war", Path(__file__).parents[2] / "examples/war.py")
    monkeypatch.setitem(sys.modules, "war", war := module_from_spec(spec))
    spec.loader.exec_module(war)
    room = Room("war", war.DECK, seed=1, max_moves=6).fill().run_bots().rematch().run_bots()
    assert room.players[0].bot == "beginner" and len(room.results) == 2
    assert rooms.loads(rooms.dumps(room)) == room and room.update(0).to_data()["events"]


def test_the_version_before_a_move_gives_that_move_again(cars):
    waiting = Room("trumps", cars, seed=7, rules={"caller": "rotate"}).sit("Ann")
    assert waiting.update(0, since=waiting.version_before_move()).events == ()
    dealt = waiting.sit("Bob")
    assert dealt.update(0, since=dealt.version_before_move()).events[0].what == "dealt"
    first = dealt.play(0, POWER)
    assert first.version_before_move(1) == dealt.version_before_move()
    room = rooms.loads(rooms.dumps(first.play(1, POWER).stand_in(0)))
    assert room.version_before_move() == room.version_before_move(1) == first.version
    assert room.version_before_move(0) == dealt.version


def test_a_rematch_can_be_played_with_another_deck(cars):
    room, other = Room("trumps", cars).sit("Ann").fill().stop(), cardrules.load_deck("countries")
    assert room.rematch(deck=other).stop().rematch().view(0).deck == other
    with pytest.raises(SetupError, match="must be a Deck"):
        room.rematch(deck="countries")


# --- Saving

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
        ("notices.1.version", 1, r"notices\[1\].version"),
        ("notices.1.moves", 4, r"notices\[1\].moves"),
        ("notices.1.seat", 3, r"notices\[1\].seat"),
        ("notices.1.what", "resigned", "do not tell of the deal and the end"),
        ("game.moves.0", "ask 0 A1", r"game.moves\[0\]"),
    ],
)
def test_damage_is_refused_with_its_place(path, value, problem):
    with pytest.raises(cardrules.RecordError, match=problem):
        rooms.loads(changed(path, value))


def test_a_game_and_a_room_are_each_sent_to_their_own_reader():
    game = rooms.loads(SAVED).game
    with pytest.raises(cardrules.RecordError, match=r"not a saved room.*cardrules\.loads"):
        rooms.loads(cardrules.dumps(game))
    with pytest.raises(cardrules.RecordError, match=r"not a saved game.*rooms\.loads"):
        cardrules.loads(SAVED)
    with pytest.raises(cardrules.RecordError, match="saves a Room, not a 'Game'"):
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


@pytest.mark.parametrize("rematches", [0, 1])
def test_the_log_keeps_who_made_each_move_when_a_person_takes_a_bots_seat(cars, rematches):
    room = Room("quartet", cars, 2, seed=1).fill("beginner")
    for _ in range(rematches):
        room = room.stop().rematch()
    room = room.run_bots()
    before, bot = room.update(1).to_data(), room.names[1]
    room = room.sit("Max", seat=1)
    for _ in range(150):  # more changes of seat than a room remembers
        room = room.stand_in(1).come_back(1)
    for one in room, rooms.loads(rooms.dumps(room)):
        after = one.update(1).to_data()
        assert after["outcome"] == before["outcome"] and bot in before["outcome"]["text"]
        moves = [event for event in before["events"] if event["type"] != "notice"]
        assert [event for event in after["events"] if event["type"] != "notice"] == moves
        assert f"{bot} leaves the table." in after["lines"]
        assert "You drew" in str(before["lines"]) and "You drew" not in str(after["lines"])
