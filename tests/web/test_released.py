"""A database of the first release opens with its seats, tokens and games."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.web.harness import Server

pytestmark = pytest.mark.heavy

RELEASED = Path(__file__).with_name("released")
TABLES = json.loads((RELEASED / "seats.json").read_bytes())


@pytest.fixture
def server(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
        db.executescript((RELEASED / "tables.sql").read_text(encoding="utf-8"))
    with Server(tmp_path) as running:
        yield running


def within(old, new):
    """Whether a frame has all that it once had. It may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def seated(server, name):
    return [server.visit(TABLES[name]["id"], token) for token in TABLES[name]["tokens"]]


def test_each_seat_is_told_what_the_first_release_told_it(server):
    for name in "trumps", "quartet", "over", "waiting":
        clients = seated(server, name)
        assert [client.table["you"] for client in clients] == list(range(len(clients)))
        frame = clients[0].until(lambda table: all(seat["here"] for seat in table["seats"]))
        assert within(TABLES[name]["frame"], frame), name
    assert not within(TABLES["trumps"]["frame"], frame)


def test_a_stand_in_and_names_that_a_room_would_refuse_are_kept(server):
    seats = seated(server, "odd names and a bot")[-1].table["seats"]
    assert [seat["name"] for seat in seats] == ["ann", "Ann (Seat 2)", "7 (Seat 3)", "Bolt"]
    assert [seat["bot"] for seat in seats] == [False, False, False, True]
    assert server.visit(TABLES["stand-in"]["id"]).table["seats"][1]["bot"]
    assert not seated(server, "stand-in")[1].table["seats"][1]["bot"]


def test_its_games_go_on_and_outlast_another_restart(server):
    mover = next(one for one in seated(server, "quartet") if one.table["view"]["legal_moves"])
    played = mover.play()
    seated(server, "over")[0].send(type="again")
    (ann,) = seated(server, "waiting")
    ann.send(type="fill")
    dealt = ann.until(lambda table: table["view"])
    server.kill()
    server.start()
    assert server.visit(mover.id, mover.token).table["view"] == played["view"]
    assert server.visit(ann.id, ann.token).table["view"] == dealt["view"]
    again = seated(server, "over")[0].table
    assert again["deal"] == 2 and again["previous"]["result"] == TABLES["over"]["frame"]["result"]
