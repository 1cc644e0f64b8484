"""Visitors at the server's tables, with queues in place of sockets."""

import asyncio
import shutil
import sqlite3
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import wraps

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardRulesError
from cardrules.rooms import Room
from cardrules.web import hosting
from cardrules.web.hosting import Lobby, key_of, open_store
from cardrules.web.table import Refused, Table

SETTINGS = {"game": "quartet", "deck": "cars", "lang": "en", "bot": "beginner"}


class Person:
    """Somebody who has any number of sockets and devices, and knows only what they were sent."""

    def __init__(self, host, token=""):
        self.host, self.sockets, self.tokens, self.codes, self.frames = host, [], [token], [], []

    def connect(self, *, remembered=True):
        token, *spares = self.tokens[::-1] if remembered else [""]
        self.sockets.append(self.host.enter(token, spares))
        return self

    def disconnect(self):
        self.read()
        self.host.leave(self.sockets.pop())

    def read(self):
        new = [s.outbox.get_nowait() for s in self.sockets for _ in range(s.outbox.qsize())]
        self.tokens += [frame["token"] for frame in new if frame["type"] == "token"]
        self.codes += [frame["code"] for frame in new if frame.get("code")]
        self.frames += new
        return new

    def send(self, **message):
        """From the newest socket. It gives the last frame that has come."""
        self.host.handle(self.sockets[-1], message)
        return self.read()[-1]


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path / "tables.sqlite3") as opened:
        yield opened


def in_a_loop(test):
    """A lobby needs an event loop. The bots get no turn on it, since the test never waits."""

    async def run(*args, **fixtures):
        test(*args, **fixtures)

    return wraps(test)(lambda *args, **fixtures: asyncio.run(run(*args, **fixtures)))


def hosted(store, menu, room=None):
    """A new table, or without a room the same one after a restart."""
    if room:
        store.save("id", Table(SETTINGS, room))
    return Lobby(store, menu).host("id")


def game_of(cars, *names):
    room = Room("quartet", cars, 4, seed=1)
    for name in names:
        room = room.sit(name, key_of(name))
    return room.fill("beginner")


BARE = ["fill", "leave", "resign", "withdraw", "back", "finish", "again"]
SEATS = st.integers(0, 3)
ACTIONS = st.one_of(
    st.sampled_from(["tab", "device", "close", "own code", "move", "restart"]),
    st.fixed_dictionaries({"type": st.sampled_from(BARE)}),
    st.fixed_dictionaries({"type": st.sampled_from(["free", "replace"]), "seat": SEATS}),
    st.fixed_dictionaries(
        {"type": st.just("sit"), "name": st.sampled_from(["Ann", "Bo", "Cy", "Di"])},
        optional={"seat": SEATS},
    ),
    st.fixed_dictionaries({"type": st.just("reclaim"), "code": st.sampled_from(["", "code"])}),
)


@given(st.booleans(), st.lists(st.tuples(st.integers(0, 2), ACTIONS), min_size=15, max_size=40))
@in_a_loop
def test_no_order_of_messages_gives_a_hand_a_second_reader(menu, cars, has_begun, steps):
    with open_store(":memory:") as store:
        room = game_of(cars, "Ann", "Bo") if has_begun else Room("quartet", cars, 4)
        host = hosted(store, menu, room)
        people = [Person(host, token).connect() for token in ("Ann", "Bo", "")]
        readers = defaultdict(set)  # by deal and seat
        for who, action in steps:
            if action == "restart":
                host = hosted(store, menu)
                for person in people:
                    person.host, person.sockets = host, []
            with suppress(Refused):  # too many tabs
                act(people[who], action)
            table = host.table
            for seat, key in enumerate(table.room.keys):
                if key is None and table.room.phase != "waiting":
                    readers[table.deal_number, seat].add("a bot")
            for number, person in enumerate(people):
                person.read()
                for frame in person.frames:
                    if frame.get("view") and frame["view"]["seat"] is not None:
                        readers[frame["deal"], frame["view"]["seat"]].add(number)
                    assert not frame.get("previous") or not frame["previous"]["view"]["hand"]
                person.frames.clear()
        assert store.load("id") == host.table
        assert [place for place, some in readers.items() if len(some) > 1] == []
        assert not has_begun or readers[1, 0] == {0}


def act(person, action):
    if action in ("tab", "device") or not person.sockets:
        person.connect(remembered=action != "device")
    elif action == "close":
        person.disconnect()
    elif action == "own code":
        while person.sockets:
            person.disconnect()
        person.connect(remembered=False).send(type="reclaim", code=["", *person.codes][-1])
    elif action == "move":
        count = person.host.table.room.game.move_count
        person.send(type="move", count=count, move={"type": "ask", "target": 1, "card": "A1"})
    else:
        person.send(**action)


@in_a_loop
def test_a_code_gives_an_absent_player_their_seat_and_their_first_device_keeps_it(
    store, menu, cars
):
    host = hosted(store, menu, game_of(cars, "Ann", "Bo"))
    ann, bo = Person(host, "Ann").connect(), Person(host, "Bo").connect()
    tablet = Person(host).connect()
    mine = ann.read()[-1]
    code = mine["code"]
    assert code not in str([bo.read(), tablet.read()])
    assert tablet.send(type="reclaim", code=code)["reason"] == "still_here"
    ann.disconnect()
    assert bo.send(type="reclaim", code=code)["reason"] == "seated"
    assert bo.send(type="replace", seat=0)["seats"][0]["bot"]
    back = tablet.send(type="reclaim", code=f" {code[:3]} {code[3:]}")
    assert (back["view"], back["code"], back["seats"][0]["bot"]) == (mine["view"], code, False)
    for token in "Ann", tablet.tokens[-1]:
        assert Person(hosted(store, menu), token).connect().read()[-1]["you"] == 0


@in_a_loop
def test_wrong_codes_are_limited_over_all_sockets_for_a_while(store, menu, cars, monkeypatch):
    def guess(code):
        guesser = Person(host).connect()
        answer = guesser.send(type="reclaim", code=code)
        guesser.disconnect()
        return answer.get("reason") or answer["you"]

    host = hosted(store, menu, game_of(cars, "Ann"))
    (ann := Person(host, "Ann").connect()).disconnect()
    assert [guess(str(n)) for n in range(10)] == ["wrong_code"] * 10
    assert guess("10") == guess(ann.codes[0]) == "too_many_guesses"
    later = hosting.time.monotonic() + 601
    monkeypatch.setattr(hosting.time, "monotonic", lambda: later)
    assert guess(ann.codes[0]) == 0


def test_a_stand_in_does_not_move_for_a_player_who_is_back(store, menu, cars, monkeypatch):
    async def run():
        host = hosted(store, menu, game_of(cars, "Ann").stand_in(0))
        await asyncio.sleep(0)  # in which the bot is given its task
        Person(host, "Ann").connect()
        for _ in range(10):  # each job waits for the bot's, and gives the loop a turn
            await asyncio.wrap_future(thread.submit(int))
        assert not host.bots.done() and host.table.room.game.move_count == 0

    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(hosting, "ThreadPoolExecutor", lambda _: thread)
        asyncio.run(run())


def test_a_player_who_is_here_can_be_replaced_once_their_time_is_up(store, menu, cars, monkeypatch):
    async def run():
        host = hosted(store, menu, game_of(cars, "Ann", "Bo", "Cy"))
        host.bots.cancel()
        ann, bo, cy = (Person(host, name).connect() for name in ("Ann", "Bo", "Cy"))
        assert bo.send(type="replace", seat=0)["reason"] == "still_here"
        assert (await bo.sockets[0].outbox.get())["overdue"]
        assert bo.send(type="replace", seat=2)["reason"] == "still_here"
        assert Person(host).connect().send(type="replace", seat=0)["reason"] == "watching"
        for player in bo, cy:
            now = player.send(type="replace", seat=0)
        assert now["seats"][0]["bot"] and not now["overdue"]
        now = ann.send(type="back")
        assert not now["seats"][0]["bot"] and not now["overdue"]
        assert bo.send(type="replace", seat=0)["reason"] == "still_here"

    monkeypatch.setattr(hosting, "TIME_TO_MOVE", 0)
    asyncio.run(run())


@in_a_loop
def test_whoever_gave_up_stays_out_after_a_restart_and_a_new_connection(store, menu, cars):
    Person(hosted(store, menu, game_of(cars, "Ann", "Bo")), "Ann").connect().send(type="withdraw")
    now = Person(hosted(store, menu), "Ann").connect().read()[-1]
    assert (now["phase"], now["gave_up"], now["seats"][0]["bot"]) == ("playing", [0], True)


@in_a_loop
def test_unused_and_finished_tables_go_before_a_paused_game_and_each_is_logged(
    store, menu, cars, monkeypatch, caplog
):
    monkeypatch.setattr(hosting, "MAX_TABLES", 4)
    empty, game = Room("quartet", cars), game_of(cars, "Ann")
    rooms = {"paused": game, "waiting": empty.sit("Ann"), "over": game.stop(), "unused": empty}
    for id, room in rooms.items():
        store.save(id, Table(SETTINGS, room))
    with store.db:
        store.db.execute("UPDATE tables SET changed = changed - 86400 WHERE id = 'paused'")
    lobby = Lobby(store, menu)
    for id in "unused", "over", "waiting", "paused":
        lobby.open(Table(SETTINGS, game))
        assert id not in dict(store.idle()) and f"Table {id} is deleted" in caplog.messages[-1]
    with pytest.raises(Refused, match="in use"):
        lobby.open(Table(SETTINGS, empty))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE tables SET deal = '{'", "damaged"),
        ("UPDATE tables SET deal = replace(deal, 'Ann', CAST(x'41ff' AS TEXT))", "damaged"),
        ("UPDATE tables SET seats = NULL", "damaged"),
        ("UPDATE tables SET settings = '{}'", "damaged"),
        ("UPDATE tables SET id = CAST(x'ff' AS TEXT)", "damaged"),
        ("UPDATE moves SET move = CAST(x'ff' AS TEXT)", "damaged"),
        *[(f"DELETE FROM moves WHERE number = {n} AND", f"lacks move {n}") for n in (1, 2, 3)],
    ],
)
@in_a_loop
def test_a_damaged_table_is_set_aside_with_a_log_line(tmp_path, menu, cars, caplog, damage, cause):
    path = tmp_path / "tables.sqlite3"
    with open_store(path) as store:
        for id in "damaged", "sound":
            store.save(id, table := Table(SETTINGS, game_of(cars, "Ann")))
            for _ in range(3):
                room = table.room.play(table.room.to_move, table.room.game.state.legal_moves()[0])
                before, table = table, table.with_room(room)
                store.save(id, table, before)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(f"{damage} {'' if damage.endswith('AND') else 'WHERE'} id = 'damaged'")
    with open_store(path) as store:
        assert Lobby(store, menu).host("sound").table == table and len(store.idle()) == 2
    (line,) = caplog.messages
    assert cause in line.partition("stays in the file")[2] and key_of("Ann") not in line


def test_a_damaged_file_or_a_folder_that_is_not_there_is_named_and_nothing_changes(tmp_path, cars):
    with open_store(str(db := tmp_path / "db")) as store:
        store.save("id", Table(SETTINGS, game_of(cars, "Ann")))
    whole = db.read_bytes()
    db.write_bytes(damaged := whole[:4096] + b"\xff" * 4096 + whole[8192:])
    for path, cause in (
        (db, "db: .*(damaged|malformed)\\. Stop"),
        (tmp_path / "nowhere" / "db", "No such file"),
    ):
        with pytest.raises(CardRulesError, match=cause), open_store(str(path)):
            pass
    assert db.read_bytes() == damaged


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_a_database_with_a_write_ahead_log_becomes_one_private_file(tmp_path, cars):
    with open_store(tmp_path / "old") as old:  # as release 0.2 left it when it was killed
        old.db.executescript("DROP TABLE last_moves; PRAGMA journal_mode = WAL")
        old.save("id", Table(SETTINGS, room := game_of(cars, "Ann")))
        for ending in "", "-wal":
            shutil.copy(tmp_path / f"old{ending}", copy := tmp_path / f"db{ending}")
            copy.chmod(0o644)
    with open_store(tmp_path / "db") as store:
        assert store.load("id").room == room
    assert [(p.name, p.stat().st_mode & 0o777) for p in tmp_path.glob("db*")] == [("db", 0o600)]
