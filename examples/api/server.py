"""A back end for both games that keeps nothing in memory. To run it: uvicorn server:app"""

import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Request, responses, security

from cardrules import CardRulesError, Deck, IllegalMoveError, SetupError, load_deck, quartet, trumps
from cardrules.present import describe
from cardrules.rooms import Room, RoomError, Update, dumps, loads

app, deck = FastAPI(title="Cards"), load_deck("cars")
Token = Annotated[security.HTTPAuthorizationCredentials, Depends(security.HTTPBearer())]


def sql(statement: str, *values: str) -> list[tuple[str]]:
    Path("rooms.sqlite3").touch(0o600)  # a room names every hand, so nobody else may read it
    with closing(sqlite3.connect("rooms.sqlite3", isolation_level=None)) as db:
        db.execute("CREATE TABLE IF NOT EXISTS rooms (id TEXT PRIMARY KEY, room TEXT)")
        return db.execute(statement, values).fetchall()


def act(table: str, token: Token, since: int, action: Callable[[Room, str], Room]) -> Update:
    """Load a room, change it and save it. A player is known by the hash of their own token."""
    if not (rows := sql("SELECT room FROM rooms WHERE id = ?", table)):
        raise HTTPException(404, "There is no such table.")
    before, key = loads(rows[0][0]), sha256(token.credentials.encode()).hexdigest()
    room = action(before, key).run_bots()
    update = room.update(room.seat_of(key), since=since)
    save = "UPDATE rooms SET room = ? WHERE id = ? AND room = ? RETURNING id"
    if room is not before and not sql(save, dumps(room), table, rows[0][0]):
        raise HTTPException(409, "Someone else was quicker. Try again.")
    return update


@app.exception_handler(IllegalMoveError)
@app.exception_handler(RoomError)
@app.exception_handler(SetupError)
def refuse(request: Request, error: CardRulesError) -> responses.Response:
    fault = {"type": getattr(error, "reason", "setup"), "msg": describe(error, deck), "loc": ()}
    return responses.JSONResponse({"detail": [fault]}, 422)  # in the shape of FastAPI's own


@app.get("/deck")
def cards() -> Deck:
    return deck


@app.post("/tables")
def create(game: str, players: int = 2, bots: int = 1, rules: str = "") -> str:
    table, room = secrets.token_urlsafe(), Room(game, deck, players, rules=rules)
    for seat in range(players - bots, players):
        room = room.add_bot(seat=seat)
    sql("INSERT INTO rooms VALUES (?, ?)", table, dumps(room))
    return table


@app.post("/tables/{table}/seats")
def sit(table: str, token: Token, name: str) -> Update:
    return act(table, token, 0, lambda room, key: room.sit(name, key))


@app.get("/tables/{table}")
def look(table: str, token: Token, since: int = 0) -> Update:
    return act(table, token, since, lambda room, key: room)


@app.post("/tables/{table}/moves")
def play(table: str, token: Token, seen: int, move: trumps.Move | quartet.Move) -> Update:
    return act(table, token, seen, lambda room, key: room.play(room.seat_of(key), move, seen=seen))
