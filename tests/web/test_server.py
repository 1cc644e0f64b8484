"""The real server, in a process of its own on loopback."""

import json
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from types import SimpleNamespace as Fake

import ifaddr
import pytest
import segno
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cardrules import CardRulesError, present, to_data
from cardrules.web.server import addresses_for_others, invitation, own_address
from tests.web import crowd
from tests.web.harness import FORM, Server
from tests.web.own_deck import write_deck
from tests.web.secrecy import leaks

pytestmark = pytest.mark.heavy


def closed_with(connect):
    with pytest.raises(ConnectionClosed) as closed:
        connect()
    return closed.value.rcvd.reason or closed.value.rcvd.code


def test_a_move_out_of_turn_twice_or_by_a_watcher_is_refused(server):
    ann, bob = server.seat("Ann", "Bob", rules={"penalty_cards": False, "caller": "winner"})
    move = ann.first_move()
    assert bob.refusal(**move, seat=0) == "not_your_turn"
    assert json.loads(bob.frames[-1])["text"] == "It is not your turn."
    assert server.visit(ann.id).refusal(**move) == "watching"
    assert ann.refusal(**move | {"count": 1}) == "stale"
    ann.send(**move)
    assert ann.refusal(**move) == "stale"
    assert server.game(ann.id).move_count == 1


def test_malformed_frames_are_refused_and_the_game_goes_on(server):
    ann, _ = server.seat("Ann", "Bob")
    moves = [None, 3, "call power", {}, {"type": []}, {"type": "call", "stat": 1}]
    for text in [
        *["", "{", "[]", "null", "7", "[" * 1024, b"\xff", '{"type": {}}', '{"type": "move"}'],
        *[json.dumps({"type": "move", "count": 0, "move": move}) for move in moves],
        *[json.dumps({"type": "replace", "seat": seat}) for seat in (-1, 2, "0", None)],
    ]:
        ann.socket.send(text)
        assert ann.next("refused")["reason"] == "malformed", text
    for move, reason in [
        ({"type": "ask", "target": 1, "card": "A1"}, "not_a_move"),
        ({"type": "call", "stat": "colour"}, "no_such_stat"),
    ]:
        assert ann.refusal(type="move", count=0, move=move) == reason
    ann.send(type="move", count=0, move={"type": "call", "stat": "\ud800"})
    ann.next("refused")
    assert ann.refusal(type="again") == "not_over"
    ann.send(type="ping")
    assert ann.next("pong") == {"type": "pong"} and ann.play()["count"] == 1


def test_an_oversized_frame_closes_its_socket_alone(server):
    ann, bob = server.seat("Ann", "Bob")
    ann.send(**ann.first_move(), padding="x" * 1024)
    with pytest.raises(ConnectionClosed) as closed:
        ann.next("refused")
    assert closed.value.rcvd.code == 1009
    assert bob.until(lambda table: not table["seats"][0]["here"])["count"] == 0
    assert server.visit(ann.id, ann.token).play()["count"] == 1


def test_bad_requests_are_refused(server):
    assert server.http("api/tables", b"{")[0] == 400
    assert server.post(rules={"ties": "\ud800"})[0] == server.post(bot=None)[0] == 400
    assert server.post(padding="x" * 1024)[0] == 413
    assert server.http("api/packs/cars/xx")[0] == server.http("api/packs/x/en")[0] == 404
    assert closed_with(lambda: server.visit("nowhere")) == "no_table"
    assert closed_with(lambda: server.visit(server.open(), token=7)) == "malformed"


def test_another_sites_page_can_neither_connect_nor_open_a_table(server):
    id, other = server.open(), f"http://127.0.0.1:{server.port}.example"
    for origin in other, "null":
        with pytest.raises(InvalidStatus, match="403"):
            server.socket(id, origin=origin)
        assert server.http("api/tables", json.dumps(FORM).encode(), Origin=origin)[0] == 403
    assert server.socket(id, origin=server.url.strip("/")).response.status_code == 101


def test_a_name_that_is_not_the_servers_own_is_refused_as_in_dns_rebinding(server):
    def statuses(name):
        host = f"{name}:{server.port}"
        headers, paths = {"Host": host, "Origin": f"http://{host}"}, ("", "api/packs/cars/en")
        found = [server.http(path, **headers)[0] for path in paths]
        found.append(server.http("api/tables", json.dumps(FORM).encode(), **headers)[0])
        try:
            return [*found, server.socket(id, host=host).response.status_code]
        except InvalidStatus as error:
            return [*found, error.response.status_code]

    id, own = server.open(), socket.gethostname().partition(".")[0]
    for name in "other.example", "localhost.example", "127.0.0.1.example", f"{own}.example":
        assert statuses(name) == [403] * 4, name
    for name in "127.0.0.1", "[::1]", "192.0.2.7", "localhost", own.upper(), f"{own}.local":
        assert statuses(name) == [200, 200, 201, 101], name
    assert "--allow-host other.example" in server.http("", Host="other.example:80")[1]


def test_a_proxy_may_drop_the_port_and_its_own_name_needs_a_flag(tmp_path):
    with Server(tmp_path, args=["cars", "--allow-host", "Cards.Example"]) as server:
        for host, origin, status in [
            ("localhost", "http://localhost:8080", 201),  # as Debian's nginx sends it
            ("cards.example", "https://cards.example:8443", 201),
            ("cards.example:443", "https://cards.example", 201),
            (f"127.0.0.1:{server.port}", "https://cards.example", 201),
            (f"localhost:{server.port}", "http://localhost:1", 403),
            ("cards.example", "https://other.example", 403),
            ("other.example", "https://cards.example", 403),
        ]:
            answer = server.http("api/tables", json.dumps(FORM).encode(), Host=host, Origin=origin)
            assert answer[0] == status, (host, origin)


def test_a_seat_is_its_token_which_nobody_else_is_sent_and_no_file_holds(server):
    ann, bob = server.seat("Ann", "Bob")
    assert len(ann.token) >= 43 and ann.token != bob.token
    assert server.visit(ann.id, bob.token).table["you"] == 1
    assert server.visit(ann.id, bob.token[:-1]).table["you"] is None
    assert server.visit(server.open(), bob.token).table["you"] is None
    assert ann.token not in "".join(bob.frames)
    assert not any(ann.token.encode() in file.read_bytes() for file in server.folder.iterdir())


@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_the_check_for_leaks_sees_a_hidden_card_in_data_a_sentence_or_a_picture(server, game):
    _, bob = server.seat("Ann", "Bob", game=game)
    saved = server.game(bob.id)
    deck, state = saved.state.deck, saved.state
    secret = state.stacks[0][0] if game == "trumps" else state.hands[0][0]
    assert leaks(bob.frames, saved, 1) == set()
    for extra in secret, f"It is {deck[secret].name}.", present.card_svg(deck, secret):
        assert leaks([json.dumps(bob.table | {"extra": extra})], saved, 1) == {secret}


def test_after_a_restart_a_seat_has_its_past_and_the_bots_go_on(tmp_path):
    with Server(tmp_path, args=["cars"], bot_delay=600) as server:
        (ann,) = server.seat("Ann", game="quartet", players=3)
        while ann.table["view"]["legal_moves"]:
            confirmed = ann.play()
        server.kill()
        assert to_data(server.game(ann.id).view(0)) == confirmed["view"]
        server.bot_delay = 0
        ann = server.start().visit(ann.id, ann.token)
        ann.until(lambda table: table["count"] > confirmed["count"])
        assert json.loads(ann.frames[0])["lines"] and not leaks(ann.frames, server.game(ann.id), 0)


def test_a_move_that_cannot_be_saved_is_neither_made_nor_confirmed(tmp_path):
    with Server(tmp_path) as server:
        ann, _ = server.seat("Ann", "Bob")
        server.kill()
        with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
            db.execute(
                "CREATE TRIGGER full BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'full'); END"
            )
        ann = server.start().visit(ann.id, ann.token)
        assert ann.refusal(**ann.first_move()) == "not_saved"
        assert ann.table["count"] == server.visit(ann.id).table["count"] == 0
        log = server.take_log()
        assert "could not be saved" in log and ann.token not in log


def test_a_bot_that_fails_is_logged_and_asked_again(tmp_path):
    flaky = "lambda turn: (tries or [bots.casual]).pop()(turn)"
    once = f"tries = [None]; rooms.room.LEVELS = dict(bots.LEVELS, casual={flaky})"
    with Server(tmp_path, once) as server:
        (ann,) = server.seat("Ann", rules={"caller": "rotate", "penalty_cards": False})
        while ann.table["view"]["legal_moves"]:
            count = ann.play()["count"]
        ann.until(lambda table: table["count"] > count)
        server.kill()
        assert "A bot could not move" in server.take_log()


def test_stuck_bots_stall_no_other_table(tmp_path):
    stuck = (
        "import time; rooms.room.LEVELS = {**bots.LEVELS, 'expert': lambda turn: time.sleep(600)}"
    )
    rules = {"caller": "rotate", "penalty_cards": False}
    with Server(tmp_path, stuck) as server:
        bots = ["expert"] * 12 + ["casual"]
        players = [server.seat("Ann", bot=bot, rules=rules)[0] for bot in bots]
        for ann in players:
            while ann.table["view"]["legal_moves"]:
                ann.play()
        assert ann.until(lambda table: table["view"]["legal_moves"])
        assert server.game(players[0].id).move_count == players[0].table["count"]


def test_a_socket_that_reads_nothing_is_dropped_and_stalls_nobody(server):
    ann, _ = server.seat("Ann", "Bob")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", server.port))
    deaf = server.socket(ann.id, sock=narrow, max_queue=1, compression=None)
    deaf.send("{}")
    ann.until(lambda table: table["watchers"])
    for _ in range(2000):  # each refusal waits for the deaf socket, until its buffers are full
        with suppress(ConnectionClosed):
            for _ in range(100):
                deaf.send("?")
        assert ann.refusal(type="again") == "not_over"
        if not ann.table["watchers"]:
            break
    assert ann.table["watchers"] == 0
    assert ann.play()["count"] == 1


def test_a_full_server_says_so_in_the_forms_language(tmp_path):
    with Server(tmp_path, "hosting.MAX_TABLES = 1") as server:
        server.seat("Bob")
        status, answer = server.post(lang="el")
        assert (status, answer["text"]) == (503, present.phrase("web_refusals.no_room", lang="el"))


def test_sockets_are_limited_and_watchers_cannot_keep_a_player_out(tmp_path):
    with Server(tmp_path, "server.MAX_SOCKETS = 26") as server:
        (ann,) = server.seat("Ann")
        for _ in range(20):
            server.visit(ann.id)
        assert closed_with(lambda: server.visit(ann.id)) == "crowded"
        assert [server.visit(ann.id, ann.token).table["you"] for _ in range(3)] == [0, 0, 0]
        assert closed_with(lambda: server.visit(ann.id, ann.token)) == "crowded"
        other = server.open()
        server.visit(other), server.visit(other)
        with pytest.raises(InvalidStatus):
            server.visit(other)


def test_a_second_server_can_take_neither_the_port_nor_the_file(server):
    for port, advice in (server.port, "stop it with Ctrl-C"), (0, "database is locked. Stop any"):
        command = [sys.executable, *server.program, "cars", f"--port={port}"]
        second = subprocess.run(command, cwd=server.folder, capture_output=True, text=True)
        assert second.returncode == 1 and advice in second.stderr
    assert server.seat("Ann")[0].table["phase"] == "playing"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has none of these but Ctrl-C")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_however_the_server_is_stopped_its_one_file_has_every_game(tmp_path, name):
    # A test run in the background ignores some signals, and the server would inherit that.
    listening = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL)"
    )
    with Server(tmp_path, listening) as server:
        ann, _ = server.seat("Ann", "Bob")
        ann.play()
        assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("tables.*")} == {0o600}
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait(20) == (-9 if name == "SIGKILL" else 0)
        assert server.game(ann.id).move_count == 1


def test_thirty_players_at_ten_tables_lose_no_move(tmp_path):
    with Server(tmp_path) as server:
        tables = crowd.ten_tables(server)
        made = crowd.play(tables, most=30)
        server.kill()
        for clients, moves in zip(tables, made, strict=True):
            saved = server.game(clients[0].id)
            assert [move for _, move, _ in moves] == list(map(to_data, saved.moves))
            for seat, client in enumerate(clients):
                counts = {json.loads(text).get("count") for text in client.frames}
                assert counts == {None, *range(saved.move_count + 1)}
                assert leaks(client.frames, saved, seat) == set()


def test_a_new_tab_is_given_only_a_seat_that_its_browser_owns(server):
    id = server.open(players=3)
    ann, bob = server.visit(id).sit("Ann"), server.visit(id).sit("Bob")
    assert server.visit(id, spares=["x", ann.token]).table["you"] is None
    ann.send(type="fill")
    ann.until(lambda table: table["view"])
    assert server.visit(id, spares=["x", ann.token]).table["you"] is None
    assert server.visit(id, spares=["x"], share=True).table["you"] is None
    tab = server.visit(id, spares=["x", ann.token], share=True)
    assert tab.table["you"] == 0 and json.loads(tab.frames[0])["token"] == ann.token
    bob.socket.close()
    ann.until(lambda table: not table["seats"][1]["here"])
    assert server.visit(id, spares=[ann.token, bob.token]).table["you"] == 1
    assert closed_with(lambda: server.visit(id, spares=[1])) == "malformed"


def test_a_table_tells_anyone_its_phase_and_nothing_more(server):
    assert server.http(f"api/tables/{server.open()}") == (200, '{"phase":"waiting"}')
    assert server.http("api/tables/gone")[0] == 404


def test_it_serves_the_page_and_the_decks_own_picture_and_no_other_file(tmp_path):
    wrong = "import mimetypes\nfor s in '.html', '.css', '.js': mimetypes.add_type('text/plain', s)"
    with Server(tmp_path, wrong, args=[write_deck(tmp_path)]) as server:  # as Windows may have it
        assert server.media_type("") == "text/html"
        assert server.media_type("static/style.css") == "text/css"
        assert server.media_type("static/connection.js").endswith("/javascript")
        assert json.loads(server.http("api/choices")[1])["deck"] == ["pets"]
        (picture,) = json.loads(server.http("api/packs/pets/el")[1])["pictures"]
        assert server.media_type(picture) == "image/png"
        for name in "marks.png", "rex.png", "pets.csv", "tables.sqlite3", "server.py":
            for way in "", "pictures/", "pictures/../", "static/", "static/../", "static/..%2f":
                assert server.http(way + name)[0] == 404
        assert server.http(f"static/{(tmp_path / 'marks.png').as_posix()}")[0] == 404


def test_a_table_outlasts_a_start_without_its_deck_and_an_edit_of_it(tmp_path):
    def pack():
        return json.loads(server.http(f"api/tables/{ann.id}/pack")[1])

    with Server(tmp_path, args=[write_deck(tmp_path)]) as server:
        ann, bob = server.seat("Ann", "Bob", deck="pets", rules={"caller": "rotate"})
        view, first = ann.play()["view"], pack()
        assert len(first["pictures"]) == 1 and "rex" not in json.dumps(first)
        for args, picture in (["cars"], "rex.png"), (["pets.csv"], "marks.png"):
            server.kill()
            server.args = args
            write_deck(tmp_path, picture=picture)
            assert server.start().visit(ann.id, ann.token).table["view"] == view
            assert pack()["deck"] == first["deck"] and pack()["pictures"] == []

        write_deck(tmp_path)
        server.kill()
        server.args = ["pets.csv", "--lower-wins=Age"]
        bob = server.start().visit(bob.id, bob.token)
        assert pack()["pictures"] == first["pictures"] and pack()["deck"] == first["deck"]
        bob.send(type="resign"), bob.send(type="again")
        assert bob.until(lambda table: table["deal"] == 2)["previous"] is None
        assert pack()["deck"]["stats"][0]["better"] == "low"


def test_the_address_for_other_devices_is_printed_and_is_in_the_invitation(tmp_path):
    address = "http://classroom.example:8000/"
    with Server(tmp_path, f"server.addresses_for_others = lambda *_: [{address!r}]") as server:
        assert server.process.stdout.readline().split()[-1] == address
        id = server.open()
        answer = json.loads(server.http(f"api/tables/{id}/invitation?page={server.url}")[1])
        assert answer["link"] == f"{address}?t={id}"
        assert answer["qr"].startswith("data:image/svg+xml")


# --- Which address other devices are given. Nothing here opens a socket.

CLASSROOM = "http://192.168.1.5:80/"


@pytest.mark.parametrize(
    ("host", "own", "for_others"),
    [
        ("127.0.0.1", "http://127.0.0.1:80/", []),
        ("192.168.1.5", CLASSROOM, [CLASSROOM]),
        ("0.0.0.0", "http://127.0.0.1:80/", [CLASSROOM, "http://172.17.0.1:80/"]),
        ("::", "http://[::1]:80/", [CLASSROOM, "http://172.17.0.1:80/", "http://[fd00::5]:80/"]),
    ],
)
def test_the_classrooms_network_comes_before_dockers(monkeypatch, host, own, for_others):
    ips = "127.0.0.1", ("fe80::1", 0, 2), ("fd00::5", 0, 0), "172.17.0.1", "192.168.1.5"
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [Fake(ips=[Fake(ip=ip) for ip in ips])])
    assert (own_address(host, 80), addresses_for_others(host, 80)) == (own, for_others)


def test_the_qr_code_is_of_a_link_that_another_device_can_open():
    school = "https://school.example/cards/"
    for page, home in ("http://localhost/", CLASSROOM), ("http://[::1]/", CLASSROOM), (school,) * 2:
        code = segno.make_qr(f"{home}?t=id").svg_data_uri(light="#fff", omitsize=True)
        assert invitation(page, "id", [CLASSROOM]) == {"link": f"{home}?t=id", "qr": code}
    assert invitation("http://localhost/", "id", [])["qr"] is None
    for page in "", "javascript:alert(1)", "http://[", "http://a.example/" + "x" * 500:
        with pytest.raises(CardRulesError, match="did not understand"):
            invitation(page, "id", [])
