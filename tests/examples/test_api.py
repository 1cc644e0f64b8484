"""The FastAPI back end, and TypeScript that is generated from its OpenAPI and from the schemas."""

import json
import re
import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import get_args

import pytest
from fastapi.testclient import TestClient

from cardrules import records, rooms, to_data
from examples.api import server
from tests.npm import node_modules, npm
from tests.records.samples import FISHING, PICKING

pytestmark = pytest.mark.heavy

API = Path(server.__file__).parent
PACKAGE = json.loads((API / "package.json").read_bytes())
NEEDED = PACKAGE["dependencies"] | PACKAGE["devDependencies"] | {"json-schema-to-typescript": "15"}
POWER = {"type": "call", "stat": "power"}


@pytest.fixture
def project(tmp_path):
    """A copy of the example, as it is after `npm install`."""
    for name in "server.py", "client.ts", "package.json":
        shutil.copy(API / name, tmp_path)
    installed = node_modules(*(f"{name}@{version}" for name, version in NEEDED.items()))
    shutil.copytree(installed, tmp_path / "node_modules", symlinks=True)
    return tmp_path


def test_the_typed_client_compiles_and_plays_both_games(project):
    command = [sys.executable, "-m", "uvicorn", "server:app", "--port=0", "--no-access-log"]
    with subprocess.Popen(command, cwd=project, stderr=subprocess.PIPE, text=True) as running:
        try:
            line = next(line for line in running.stderr if "http://" in line)
            address = re.search(r"http://\S+", line)[0]
            npm("run", "types", f"{address}/openapi.json", cwd=project)
            npm("run", "build", cwd=project)
            said = npm("exec", "--call", f"node client.js {address}", cwd=project)
        finally:
            running.kill()
    _, trumps, quartet = said.split("The cards are dealt.")
    assert "Ann calls" in trumps and "Your card: " in trumps and "undefined" not in said
    assert "Ann asks Ben" in quartet and quartet.count("lays down quartet") == 8

    client = project / "client.ts"
    client.write_text(client.read_text("utf-8").replace("view.hand", "view.top"), "utf-8")
    with pytest.raises(AssertionError, match="Property 'top' does not exist"):
        npm("run", "build", cwd=project)


USES = """
import type { CardsWon, Update } from "./update.js";
import type { Deck } from "./deck.js";
import type { GameEvent } from "./event.js";
import type { GameRecord } from "./record.js";
import type { Move } from "./move.js";
import type { View } from "./view.js";

for (const update of updates) {
  const texts: string[] = update.events.map((event) => event.text).concat(update.lines);
  const result: string | undefined = update.outcome?.text;
  const events: GameEvent[] = update.events;
  const view: View | null = update.view;
  const moves: Move[] = update.view?.legal_moves ?? [];
  for (const event of update.events) {
    if (event.type === "cards_won") event satisfies CardsWon;
    if (event.type === "notice") event.what satisfies string;
    // @ts-expect-error
    event.cards;
  }
}
"""


def test_types_from_the_schemas_take_all_that_is_sent(project):
    for name in get_args(records.SchemaName):
        (project / f"{name}.json").write_text(json.dumps(records.schema(name)))
        npm(
            "exec",
            "--call",
            f"json2ts {name}.json {name}.d.ts --additionalProperties=false",
            cwd=project,
        )
    over = [game if game.outcome else game.stop() for game in (PICKING.undo(), FISHING)]
    updates = [to_data(rooms.Room.from_game(game).fill().update(0)) for game in [PICKING, *over]]
    data = f"""
        const updates: Update[] = {json.dumps(updates)};
        const deck: Deck = {json.dumps(to_data(server.deck))};
        const record: GameRecord = {records.dumps(FISHING)};
    """
    (project / "client.ts").write_text(data + USES, encoding="utf-8")
    assert npm("run", "build", cwd=project) == ""


@pytest.fixture
def people(tmp_path, monkeypatch):
    """Ann and Bob at a table of Trumps, whose address their clients know, and a stranger."""
    monkeypatch.chdir(tmp_path)
    table = TestClient(server.app).post("/tables?game=trumps&bots=0").json()
    clients = [
        TestClient(
            server.app, f"http://test/tables/{table}", headers={"Authorization": f"Bearer {token}"}
        )
        for token in ("ann's-secret", "bob's-secret", "guess")
    ]
    for client, name in zip(clients, ["Ann", "Bob"], strict=False):
        client.post("/seats", params={"name": name}).raise_for_status()
    return clients


def refusal(answer):
    assert answer.status_code == 422
    return answer.json()["detail"][0]["type"]


def test_each_player_gets_their_own_view_and_the_database_has_no_token(people):
    ann, bob, stranger = people
    assert [client.get("").json()["view"]["seat"] for client in (ann, bob)] == [0, 1]
    assert refusal(stranger.get("")) == "not_seated"
    assert refusal(stranger.post("/seats?name=Cy")) == "no_seat"
    assert b"secret" not in Path("rooms.sqlite3").read_bytes()
    assert sys.platform == "win32" or stat.S_IMODE(Path("rooms.sqlite3").stat().st_mode) == 0o600


def test_a_bad_move_is_a_422_and_changes_nothing(people):
    ann, bob, _ = people
    before = ann.get("").json()
    moves = f"/moves?seen={before['version']}"
    assert refusal(bob.post(moves, json=POWER)) == "not_your_turn"
    assert refusal(ann.post(moves, json=POWER | {"stat": "colour"})) == "no_such_stat"
    assert refusal(ann.post(moves, json={"type": "ask", "target": 1, "card": "A1"})) == "not_a_move"
    assert refusal(ann.post(moves, json={"type": "call"})) == "value_error"
    assert refusal(ann.post("/moves?seen=0", json=POWER)) == "stale"
    assert refusal(ann.post("/moves?seen=-1", json=POWER)) == "setup"
    assert ann.get("").json() == before


def test_a_move_that_is_sent_many_times_at_once_is_played_once(people):
    ann = people[0]
    seen = ann.get("").json()["version"]
    with ThreadPoolExecutor(6) as threads:
        answers = threads.map(lambda _: ann.post(f"/moves?seen={seen}", json=POWER), range(6))
        statuses = [answer.status_code for answer in answers]
    assert statuses.count(200) == 1 and set(statuses) <= {200, 409, 422}
    assert ann.get("").json()["version"] == seen + 1


def test_a_table_that_cannot_be_is_refused(people):
    client = TestClient(server.app, headers=people[0].headers)
    for query in "game=chess", "game=trumps&players=99", "game=trumps&rules=ties%3Dnever":
        assert refusal(client.post(f"/tables?{query}")) == "setup"
    assert refusal(client.post("/tables?game=trumps&bots=3")) == "setup"
    assert client.get("/tables/none").status_code == 404
