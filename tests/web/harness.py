"""The real server in a process of its own, and a client that talks to it as the page does."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from shutil import copy
from socket import create_connection
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from cardrules.web.hosting import open_store

ROOT = Path(__file__).parents[2]
FORM = {"game": "trumps", "deck": "cars", "lang": "en", "bot": "casual", "players": 2}
IMPORTS = "from cardrules import bots, rooms; from cardrules.web import hosting, menu, server"


class Server:
    """`setup` is Python that runs in the server before it starts, to lower a limit or add a bot."""

    def __init__(self, folder, setup=None, *, args=(), bot_delay=0):
        self.folder, self.args, self.port, self.bot_delay = folder, args, 0, bot_delay
        self.program = "-m", "cardrules", "serve"
        if setup:
            main = "from cardrules.cli import main; raise SystemExit(main())"
            self.program = "-c", f"{IMPORTS}\n{setup}\n{main}", "serve"
        self.log = folder / "log.txt"
        self.sockets = ExitStack()

    def start(self):
        flags = *self.args, f"--port={self.port}", f"--bot-delay={self.bot_delay}"
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, *self.program, *flags],
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        line = self.process.stdout.readline()
        assert line.startswith("Play at http://127.0.0.1:"), self.read_log()
        self.url = line.split()[-1]
        self.port = int(self.url.strip("/").rpartition(":")[2])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    __enter__ = start

    def __exit__(self, *error):
        self.kill()
        self.sockets.close()
        assert self.read_log() == ""

    def read_log(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def take_log(self):
        text = self.read_log()
        self.log.write_bytes(b"")
        return text

    def http(self, path, body=None, **headers):
        request = Request(self.url + path, body, headers)
        try:
            response = build_opener(ProxyHandler({})).open(request, timeout=20)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    def media_type(self, path):
        with build_opener(ProxyHandler({})).open(self.url + path, timeout=20) as response:
            return response.headers.get_content_type()

    def post(self, **form):
        status, text = self.http("api/tables", json.dumps(FORM | form).encode())
        return status, json.loads(text)

    def open(self, **form):
        status, answer = self.post(**form)
        assert status == 201, answer
        return answer["id"]

    def socket(self, id, host=None, **options):
        """It goes to loopback whatever the `host`, which is only what the request claims."""
        address = f"ws://{host or f'127.0.0.1:{self.port}'}/api/tables/{id}"
        if host:
            options |= {"sock": create_connection(("127.0.0.1", self.port))}
        options = {"proxy": None, "close_timeout": 0.1, "max_queue": None} | options
        # A ping's thread would use the module `random`, and so fail a later test of Hypothesis.
        return self.sockets.enter_context(connect(address, ping_interval=None, **options))

    def visit(self, id, token="", **hello):
        return Client(self.socket(id), id, token, **hello)

    def seat(self, *names, **form):
        """A game in play, with a client for each name and bots in the other seats."""
        id = self.open(**form)
        clients = [self.visit(id).sit(name) for name in names]
        if clients[-1].table["phase"] == "waiting":
            clients[0].send(type="fill")
        for client in clients:
            client.until(lambda table: table["phase"] != "waiting")
        return clients

    def game(self, id):
        """The saved game, secrets and all. The server locks its file, so this reads a copy."""
        with TemporaryDirectory() as folder:
            copy(self.folder / "tables.sqlite3", folder)
            with open_store(f"{folder}/tables.sqlite3") as store:
                return store.load(id).room.game


class Client:
    def __init__(self, socket, id, token, **hello):
        self.socket, self.id, self.token, self.frames = socket, id, token, []
        self.send(token=token, **hello)
        self.next("table")

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def next(self, kind):
        while True:
            self.frames.append(self.socket.recv(timeout=20))
            frame = json.loads(self.frames[-1])
            if frame["type"] == "table":
                self.table = frame
            if frame["type"] == kind:
                return frame

    def until(self, wanted):
        while not wanted(self.table):
            self.next("table")
        return self.table

    def sit(self, name):
        self.send(type="sit", name=name)
        self.token = self.next("token")["token"]
        self.next("table")
        return self

    def refusal(self, **message):
        self.send(**message)
        return self.next("refused")["reason"]

    def first_move(self):
        move = self.table["view"]["legal_moves"][0]
        return {"type": "move", "count": self.table["count"], "move": move}

    def play(self):
        """Play the first legal move, and wait until it is confirmed."""
        message = self.first_move()
        self.send(**message)
        return self.until(lambda table: table["count"] > message["count"])
