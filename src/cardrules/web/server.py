"""The HTTP routes and the websockets. This module needs the extra `web`."""

import asyncio
import errno
import signal
import socket
import sqlite3
import sys
from collections.abc import Callable, Collection, Iterable
from contextlib import closing, suppress
from functools import cache, lru_cache
from ipaddress import ip_address
from pathlib import Path
from typing import Final
from urllib.parse import quote, urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.present.words.language import languages
from cardrules.web.hosting import Host, Lobby, Store, Visitor
from cardrules.web.menu import Menu, language_of, pack
from cardrules.web.table import Data, Refused, page_words, parse, refusal

# --- The addresses at which the server can be opened, and the invitation to a table.


def own_address(listener: socket.socket) -> str:
    """The address to open on this machine."""
    host, port = listener.getsockname()[:2]
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def addresses_for_others(listener: socket.socket) -> list[str]:
    """The addresses that other devices can open, the likeliest first."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if ip_address(host).is_unspecified:
        with suppress(ImportError):  # the command has warned of it
            import ifaddr

            found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
            hosts = [ip if isinstance(ip, str) else ip[0] for ip in found]
    usable = [
        ip
        for ip in map(ip_address, hosts)
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
        and (ip.version == 4 or ":" in host)
    ]
    # Docker and virtual machines add networks of their own, mostly in 172.16.0.0/12.
    usable.sort(key=lambda ip: (ip.version, str(ip).startswith("172."), not ip.is_private))
    return [_url(str(ip), port) for ip in usable]


def is_our_name(host: str, allowed: Collection[str]) -> bool:
    """Whether a `Host` header names this server.

    Any site can point a name of its own at this machine, and a browser then lets that site's pages
    read our answers. That is DNS rebinding. It cannot be done with an address, or with our names.
    """
    name, _ = _name_and_port(f"//{host}")
    with suppress(ValueError):
        ip_address(name)
        return True
    return name in allowed or name.rpartition(".")[2] == "localhost" or name in _own_names()


def is_our_page(origin: str | None, host: str, allowed: Collection[str]) -> bool:
    """A browser names the page that connects. Other clients name none, and may play too.

    A proxy may leave the port out of `Host`, as Debian's nginx does, or put our own address there.
    """
    if origin is None:
        return True
    (page, page_port), (name, port) = _name_and_port(origin), _name_and_port(f"//{host}")
    return page in allowed or (page == name != "" and port in (None, page_port))


def _name_and_port(address: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(address)
        usual_port = {"http": 80, "https": 443}.get(parts.scheme)
        return (parts.hostname or "").removesuffix("."), parts.port or usual_port
    except ValueError:
        return "", None


@cache
def _own_names() -> set[str]:
    """It is put off until a request needs it, since the full name can take seconds to look up."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return {name, short, f"{short}.local", socket.getfqdn().lower()} - {""}


def invitation(page: str, id: str, for_others: list[str]) -> Data:
    """A table's link, and its QR code if another device can open it.

    Only the page knows its address behind a proxy. But a teacher who has opened it as `localhost`
    needs a link that works for the class.
    """
    try:
        parts = urlsplit(page)
    except ValueError:
        raise Refused("malformed") from None
    if parts.scheme not in ("http", "https") or not parts.hostname or len(page.encode()) > 500:
        raise Refused("malformed")
    is_local = _is_this_machine(parts.hostname)
    link = f"{for_others[0] if is_local and for_others else page}?t={id}"
    return {"link": link, "qr": _qr_code(link) if for_others or not is_local else None}


def _qr_code(link: str) -> str | None:
    try:
        import segno
    except ImportError:  # the command has warned of it
        return None
    return segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


# --- The HTTP routes and the websockets. This module needs the extra `web`.

MAX_BYTES = 1024  # of a frame or a request's body
MAX_SOCKETS = 500
PATIENCE = 10  # seconds, for a socket's first frame, a request's body or an answer to a ping

_STATIC: Final = Path(__file__).parent / "static"
# Not from `mimetypes`, which asks Windows' registry, and that may call a script text/plain.
_MEDIA_TYPES: Final = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpeg": "image/jpeg",
}
_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
_STATUS: Final = {
    "foreign": 403,
    "unknown_host": 403,
    "no_deck": 404,
    "no_table": 404,
    "oversized": 413,
    "no_room": 503,
    "not_saved": 503,
}


def serve(
    menu: Menu,
    host: str,
    port: int,
    names: Collection[str],
    db: str,
    bot_delay: float,
    tell: Callable[[str], None],
    notes: Iterable[str],
) -> None:
    """Run the server until Ctrl-C, or until the system asks it to end.

    It answers to `names` beside its own. Once it listens, `tell` gets the addresses and `notes`.
    """
    with _listener(host, port) as listener, closing(_store(db)) as store:
        for_others = addresses_for_others(listener)
        lobby = Lobby(store, menu, bot_delay)
        config = uvicorn.Config(
            _Routes(menu, lobby, for_others, {*names, host.lower()} - {""}).app(),
            ws_max_size=MAX_BYTES,
            ws_ping_interval=PATIENCE / 2,
            ws_ping_timeout=PATIENCE,
            log_level="warning",
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        _end_in_good_order(server)

        async def run() -> None:
            lobby.restore()
            tell(f"Play at {own_address(listener)}")
            for address in for_others:
                tell(f"Other devices on this network can open {address}")
            if not for_others and not ip_address(listener.getsockname()[0]).is_loopback:
                tell("No address was found for other devices. Is this machine on a network?")
            for note in notes:
                tell(note)
            await server.serve([listener])

        # Bots think in threads. After each write, the loop would wait 5 ms for one to give way.
        sys.setswitchinterval(0.0002)
        with suppress(KeyboardInterrupt):
            asyncio.run(run())


def _end_in_good_order(server: uvicorn.Server) -> None:
    """A service manager sends SIGTERM, and a closed terminal SIGHUP, unless `nohup` ignores it."""
    for name in "SIGTERM", "SIGHUP":
        with suppress(AttributeError, ValueError):  # Windows has no SIGHUP, and a thread no signals
            if signal.getsignal(number := getattr(signal, name)) is signal.SIG_DFL:
                signal.signal(number, lambda *_: setattr(server, "should_exit", True))


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, OverflowError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CardRulesError(
                f"port {port} is in use. If cardrules serve is running already, stop it with "
                f"Ctrl-C. Otherwise try another --port"
            ) from None
        problem = f"cannot listen at {clean_text(host)}, port {port}: {error}"
        raise CardRulesError(f"{problem}. Try another --host or --port") from None


def _store(path: str) -> Store:
    try:
        return Store(path)
    except OSError as error:
        why = str(error.strerror)
    except sqlite3.Error as error:
        why = {
            sqlite3.SQLITE_BUSY: "another server is using it. One server can offer many decks",
            sqlite3.SQLITE_CORRUPT: "it is damaged, and is left as it is. The command .clone of "
            "the program sqlite3 copies the games that are whole",
        }.get(error.sqlite_errorcode & 0xFF, str(error))
    raise CardRulesError(f"cannot use {clean_text(path)}: {why}. Try another --db")


class _HostCheck:
    """Refuses every request that calls the server by a name which is not its own."""

    def __init__(self, app: ASGIApp, names: set[str]) -> None:
        self.app, self.names = app, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        host = HTTPConnection(scope).headers.get("host") if scope["type"] != "lifespan" else None
        if host is None or is_our_name(host, self.names):
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocket(scope, receive, send).close()
        else:
            name = clean_text(host.partition(":")[0])
            await _refusal(Refused("unknown_host", name=name), "en")(scope, receive, send)


class _Routes:
    def __init__(self, menu: Menu, lobby: Lobby, for_others: list[str], names: set[str]) -> None:
        self.menu, self.lobby, self.for_others, self.names = menu, lobby, for_others, names
        self.visitors: set[Visitor] = set()
        self.drawn = lru_cache(maxsize=64)(pack)
        self.static = {
            path.relative_to(_STATIC).as_posix(): path
            for path in _STATIC.rglob("*")
            if path.suffix in _MEDIA_TYPES
        }

    def app(self) -> Starlette:
        routes = [
            Route("/", self.file),
            Route("/t/{id}", self.old_link),
            Route("/static/{name:path}", self.file),
            Route("/pictures/{name}", self.picture),
            Route("/api/choices", self.choices),
            Route("/api/words/{lang}", self.words),
            Route("/api/packs/{name}/{lang}", self.pack),
            Route("/api/tables", self.open_table, methods=["POST"]),
            Route("/api/tables/{id}/pack", self.tables_pack),
            Route("/api/tables/{id}/invitation", self.invitation),
            WebSocketRoute("/api/tables/{id}", self.visit),
        ]
        checks = [Middleware(_HostCheck, self.names)]
        return Starlette(routes=routes, middleware=checks, exception_handlers={Refused: _refuse})

    async def file(self, request: Request) -> Response:
        if (path := self.static.get(request.path_params.get("name", "index.html"))) is None:
            return Response(status_code=404)
        return _file(path.read_bytes(), path.suffix, "no-cache")

    async def old_link(self, request: Request) -> Response:
        """The page has one address, so that all of its own can be relative to that."""
        return RedirectResponse(f"../?t={quote(request.path_params['id'], safe='')}")

    async def picture(self, request: Request) -> Response:
        """A picture is looked up among those that were drawn, and never on the disk."""
        address = f"pictures/{request.path_params['name']}"
        for offer in self.menu.offers.values():
            if content := offer.album.files.get(address):
                return _file(content, Path(address).suffix, "max-age=31536000, immutable")
        return Response(status_code=404)

    async def choices(self, request: Request) -> Response:
        return JSONResponse(self.menu.choices(language_of(dict(request.query_params))))

    async def words(self, request: Request) -> Response:
        return JSONResponse(page_words(language_of(request.path_params)))

    def pack(self, request: Request) -> Response:  # not async, so it is drawn in a thread
        offer, lang = self.menu.offers.get(request.path_params["name"]), request.path_params["lang"]
        if offer is None or lang not in languages():
            raise Refused("no_deck")
        return JSONResponse(self.drawn(offer.decks[lang], lang, offer.album))

    def tables_pack(self, request: Request) -> Response:
        table = self.lobby.host(request.path_params["id"]).table
        deck, lang = table.room.game.state.deck, table.room.lang
        return JSONResponse(self.drawn(deck, lang, self.menu.album(table)))

    async def invitation(self, request: Request) -> Response:
        id = self.lobby.host(request.path_params["id"]).id
        page = request.query_params.get("page", "")
        return JSONResponse(invitation(page, id, self.for_others))

    async def open_table(self, request: Request) -> Response:
        if not self.is_from_our_page(request):
            raise Refused("foreign")
        form = parse(await _body(request))
        try:
            return JSONResponse({"id": self.lobby.open(self.menu.table(form))}, 201)
        except CardRulesError as error:
            return _refusal(error, language_of(form))

    async def visit(self, websocket: WebSocket) -> None:
        """One socket's life. The token is in its first frame, since addresses end up in logs."""
        if not self.is_from_our_page(websocket) or len(self.visitors) >= MAX_SOCKETS:
            return await websocket.close()
        visitor, host, tasks = Visitor(), None, []
        self.visitors.add(visitor)
        try:
            await websocket.accept()
            token, spares = _tokens(await asyncio.wait_for(_receive(websocket), PATIENCE))
            host = self.lobby.host(websocket.path_params["id"])
            host.enter(visitor, token, spares)
            jobs = _listen(websocket, host, visitor), _speak(websocket, visitor)
            tasks = [asyncio.create_task(job) for job in (*jobs, visitor.too_slow.wait())]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        except Refused as error:
            with suppress(WebSocketDisconnect):
                await websocket.close(4000, error.reason)
        except (WebSocketDisconnect, TimeoutError):
            pass
        finally:
            for task in tasks:
                task.cancel()
            self.visitors.remove(visitor)
            if host:
                host.leave(visitor)

    def is_from_our_page(self, connection: HTTPConnection) -> bool:
        headers = connection.headers
        return is_our_page(headers.get("origin"), headers.get("host", ""), self.names)


def _file(content: bytes, suffix: str, caching: str) -> Response:
    headers = {**_HEADERS, "Cache-Control": caching}
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[suffix])


async def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, Refused)
    return _refusal(error, "en")


def _refusal(error: CardRulesError, lang: str) -> Response:
    frame = refusal(error, lang)
    return JSONResponse(frame, _STATUS.get(frame["reason"], 400))


async def _body(request: Request) -> bytes:
    body = b""
    try:
        async with asyncio.timeout(PATIENCE):
            async for chunk in request.stream():
                if len(body := body + chunk) > MAX_BYTES:
                    raise Refused("oversized")
    except (TimeoutError, ClientDisconnect):
        raise Refused("bad_form", field="form") from None
    return body


def _tokens(hello: object) -> tuple[str, list[str]]:
    if isinstance(hello, dict):
        token, spares = hello.get("token", ""), hello.get("spares", [])
        if isinstance(spares, list) and all(isinstance(one, str) for one in (token, *spares)):
            return token, spares
    raise Refused("malformed")


async def _receive(websocket: WebSocket) -> object:
    frame = await websocket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return parse(frame.get("text") or "")


async def _listen(websocket: WebSocket, host: Host, visitor: Visitor) -> None:
    with suppress(WebSocketDisconnect):
        while True:
            host.handle(visitor, await _receive(websocket))
            await asyncio.sleep(0)  # a flood of frames must not keep the others waiting


async def _speak(websocket: WebSocket, visitor: Visitor) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # either means that the socket has closed
        while True:
            await websocket.send_json(await visitor.outbox.get())
