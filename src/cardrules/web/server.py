"""The server's routes and websockets, and who may reach them. This module needs the extra `web`."""

import asyncio
import json
import signal
import socket
import sys
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import Final
from urllib.parse import quote, urlsplit

import ifaddr
import segno
import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.web.hosting import Host, Lobby, Visitor, open_store
from cardrules.web.menu import Menu, language_of, pack, page_words
from cardrules.web.table import Data, Refused, refusal

MAX_SOCKETS = 500
_MAX_BYTES: Final = 1024  # of a message or a request's body
_PATIENCE: Final = 10  # seconds, for a socket's first message, a request's body or a ping's answer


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

    async def run() -> None:
        ip, actual_port = listener.getsockname()[:2]
        for_others = addresses_for_others(ip, actual_port)
        app = _App(menu, Lobby(store, menu, bot_delay), for_others, {*names, host.lower()} - {""})
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws_max_size=_MAX_BYTES,
            ws_ping_interval=_PATIENCE / 2,
            ws_ping_timeout=_PATIENCE,
            log_level="warning",
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        _end_in_good_order(server)
        tell(f"Play at {own_address(ip, actual_port)}")
        for address in for_others:
            tell(f"Other devices on this network can open {address}")
        if not for_others and not ip_address(ip).is_loopback:
            tell("No address was found for other devices. Is this machine on a network?")
        for note in notes:
            tell(note)
        await server.serve([listener])

    # Bots think in threads. After each write, the loop would wait 5 ms for one to give way.
    sys.setswitchinterval(0.0002)
    with _listener(host, port) as listener, open_store(db) as store, suppress(KeyboardInterrupt):
        asyncio.run(run())


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, OverflowError, TypeError) as error:
        raise CardRulesError(
            f"cannot listen at {clean_text(host)}, port {port}: {error}. If cardrules serve is "
            f"running already, stop it with Ctrl-C. Otherwise try another --host or --port"
        ) from None


def _end_in_good_order(server: uvicorn.Server) -> None:
    """A service manager sends SIGTERM, and a closed terminal SIGHUP, unless `nohup` ignores it."""
    for name in "SIGTERM", "SIGHUP":
        with suppress(AttributeError, ValueError):  # Windows has no SIGHUP, and a thread no signals
            if signal.getsignal(number := getattr(signal, name)) is signal.SIG_DFL:
                signal.signal(number, lambda *_: setattr(server, "should_exit", True))


# --- The routes

_STATIC: Final = Path(__file__).parent / "static"
# Not from `mimetypes`, which asks Windows' registry, and that may call a script text/plain.
_MEDIA_TYPES: Final = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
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


class _App:
    """The ASGI application. Its routes are described in docs/web.md."""

    def __init__(self, menu: Menu, lobby: Lobby, for_others: list[str], names: set[str]) -> None:
        self.menu, self.lobby, self.for_others, self.names = menu, lobby, for_others, names
        self.sockets = 0
        self.files = {
            f"static/{path.name}": path.read_bytes()
            for path in _STATIC.iterdir()
            if path.suffix in _MEDIA_TYPES
        }
        for offer in menu.offers.values():
            self.files |= offer.album.files
        routes = [
            Route("/t/{id}", self.old_link),
            Route("/api/choices", self.choices),
            Route("/api/words/{lang}", self.words),
            Route("/api/packs/{name}/{lang}", self.decks_pack),
            Route("/api/tables", self.open_table, methods=["POST"]),
            Route("/api/tables/{id}/pack", self.tables_pack),
            Route("/api/tables/{id}/invitation", self.invitation),
            WebSocketRoute("/api/tables/{id}", self.visit),
            Route("/{address:path}", self.file),
        ]
        handlers = {Refused: lambda _, error: _refusal(error)}
        self.routes = Starlette(routes=routes, exception_handlers=handlers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Refuse every request that calls the server by a name which is not its own."""
        host = HTTPConnection(scope).headers.get("host")
        if host is None or _is_our_name(host, self.names):
            await self.routes(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocket(scope, receive, send).close()
        else:
            name = clean_text(host.partition(":")[0])
            await _refusal(Refused("unknown_host", name=name))(scope, receive, send)

    async def file(self, request: Request) -> Response:
        """An address is looked up among the page's files and the pictures, never on the disk."""
        address = request.path_params["address"] or "static/index.html"
        if address not in self.files:
            return Response(status_code=404)
        caching = "no-cache" if address.startswith("static/") else "max-age=31536000, immutable"
        headers = {**_HEADERS, "Cache-Control": caching}
        return Response(self.files[address], 200, headers, _MEDIA_TYPES[Path(address).suffix])

    async def old_link(self, request: Request) -> Response:
        """The page has one address, so that all of its own can be relative to that."""
        return RedirectResponse(f"../?t={quote(request.path_params['id'], safe='')}")

    async def choices(self, request: Request) -> Response:
        return JSONResponse(self.menu.choices(language_of(request.query_params)))

    async def words(self, request: Request) -> Response:
        return JSONResponse(page_words(language_of(request.path_params)))

    def decks_pack(self, request: Request) -> Response:  # not async, so it is drawn in a thread
        offer, lang = self.menu.offers.get(request.path_params["name"]), request.path_params["lang"]
        if offer is None or lang not in offer.decks:
            raise Refused("no_deck")
        return JSONResponse(pack(offer.decks[lang], lang, offer.album))

    def tables_pack(self, request: Request) -> Response:
        return JSONResponse(self.menu.pack_of(self.lobby.host(request.path_params["id"]).table))

    async def invitation(self, request: Request) -> Response:
        id = self.lobby.host(request.path_params["id"]).id
        return JSONResponse(invitation(request.query_params.get("page", ""), id, self.for_others))

    async def open_table(self, request: Request) -> Response:
        if not _is_from_our_page(request, self.names):
            raise Refused("foreign")
        form = _parsed(await _body(request))
        try:
            return JSONResponse({"id": self.lobby.open(self.menu.table(form))}, 201)
        except CardRulesError as error:
            return _refusal(error, language_of(form))

    async def visit(self, websocket: WebSocket) -> None:
        """One socket's life. The token is in its first message, since addresses end up in logs."""
        if not _is_from_our_page(websocket, self.names) or self.sockets >= MAX_SOCKETS:
            return await websocket.close()
        self.sockets += 1
        try:
            await websocket.accept()
            token, spares = _tokens(await asyncio.wait_for(_receive(websocket), _PATIENCE))
            host = self.lobby.host(websocket.path_params["id"])
            await _converse(websocket, host, host.enter(token, spares))
        except Refused as error:
            with suppress(WebSocketDisconnect):
                await websocket.close(4000, error.reason)
        except (WebSocketDisconnect, TimeoutError):
            pass
        finally:
            self.sockets -= 1


async def _converse(websocket: WebSocket, host: Host, visitor: Visitor) -> None:
    """Pass messages in and frames out, until the socket closes or falls too far behind."""

    async def listen() -> None:
        with suppress(WebSocketDisconnect):
            while True:
                host.handle(visitor, await _receive(websocket))
                await asyncio.sleep(0)  # a flood of messages must not keep the others waiting

    async def speak() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # either means that the socket has closed
            while True:
                await websocket.send_json(await visitor.outbox.get())

    tasks = [asyncio.create_task(job) for job in (listen(), speak(), visitor.too_slow.wait())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        host.leave(visitor)


def _refusal(error: CardRulesError, lang: str = "en") -> Response:
    frame = refusal(error, lang)
    return JSONResponse(frame, _STATUS.get(frame["reason"], 400))


async def _body(request: Request) -> bytes:
    body = b""
    try:
        async with asyncio.timeout(_PATIENCE):
            async for chunk in request.stream():
                if len(body := body + chunk) > _MAX_BYTES:
                    raise Refused("oversized")
    except (TimeoutError, ClientDisconnect):
        raise Refused("bad_form", field="form") from None
    return body


async def _receive(websocket: WebSocket) -> object:
    message = await websocket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return _parsed(message.get("text") or "")


def _parsed(text: str | bytes) -> object:
    """Text that is no JSON gives `None`, which is then refused like any other bad value."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _tokens(hello: object) -> tuple[str, list[str]]:
    if isinstance(hello, dict):
        token, spares = hello.get("token", ""), hello.get("spares", [])
        if isinstance(spares, list) and all(isinstance(one, str) for one in (token, *spares)):
            return token, spares
    raise Refused("malformed")


# --- Who may connect


def _is_our_name(host: str, allowed: Collection[str]) -> bool:
    """Whether a `Host` header names this server.

    Any site can point a name of its own at this machine, and a browser then lets that site's pages
    read our answers. That is DNS rebinding. It cannot be done with an address, or with our names.
    """
    name, _ = _name_and_port(f"//{host}")
    is_localhost = name.rpartition(".")[2] == "localhost"
    return _ip(name) is not None or is_localhost or name in allowed or name in _own_names()


def _is_from_our_page(connection: HTTPConnection, allowed: Collection[str]) -> bool:
    """A browser names the page that connects. Other clients name none, and may play too.

    A proxy may leave the port out of `Host`, as Debian's nginx does, or put our own address there.
    """
    if "origin" not in connection.headers:
        return True
    page, page_port = _name_and_port(connection.headers["origin"])
    name, port = _name_and_port(f"//{connection.headers.get('host', '')}")
    return page in allowed or (page == name != "" and port in (None, page_port))


@cache
def _own_names() -> set[str]:
    """It is put off until a request needs it, since the full name can take seconds to look up."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return {name, short, f"{short}.local", socket.getfqdn().lower()} - {""}


def _name_and_port(address: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(address)
        usual_port = {"http": 80, "https": 443}.get(parts.scheme)
        return (parts.hostname or "").removesuffix("."), parts.port or usual_port
    except ValueError:
        return "", None


def _ip(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


# --- The addresses to open


def own_address(host: str, port: int) -> str:
    """The address to open on this machine, for a server that listens at `host`."""
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def addresses_for_others(host: str, port: int) -> list[str]:
    """The addresses that other devices can open, the likeliest first."""
    hosts = [host]
    if ip_address(host).is_unspecified:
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


def invitation(page: str, id: str, for_others: list[str]) -> Data:
    """A table's link, and its QR code if another device can open it.

    Only the page knows its address behind a proxy. But a teacher who has opened it as `localhost`
    needs a link that works for the class.
    """
    name, _ = _name_and_port(page)
    if not name or not page.startswith(("http://", "https://")) or len(page.encode()) > 500:
        raise Refused("malformed")
    ip = _ip(name)
    if name == "localhost" or (ip is not None and (ip.is_loopback or ip.is_unspecified)):
        if not for_others:
            return {"link": f"{page}?t={id}", "qr": None}
        page = for_others[0]
    link = f"{page}?t={id}"
    return {"link": link, "qr": segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)}


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
