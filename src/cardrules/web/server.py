"""The server's routes and websockets, and who may reach them. This module needs the extra `web`."""

import asyncio
import json
import mimetypes
import signal
import socket
import sys
from collections.abc import Callable, Collection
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

from cardrules import CardRulesError
from cardrules.present import clean_text
from cardrules.web.hosting import Host, Lobby, Visitor, open_store
from cardrules.web.menu import Menu, language_or_english, pack, page_words
from cardrules.web.table import Data, Refused, refusal

MAX_SOCKETS = 500
_MAX_BYTES: Final = 1024  # of a message or a request's body
_PATIENCE: Final = 10  # seconds, for a socket's first message, a request's body or a ping's answer


def serve(
    menu: Menu, host: str, port: int, names: Collection[str], db: str, tell: Callable[[str], None]
) -> None:
    """Run the server until Ctrl-C, or until the system asks it to end.

    It answers to `names` beside its own. Once it listens, `tell` gets some lines on its addresses.
    """

    async def run() -> None:
        ip, actual_port = listener.getsockname()[:2]
        for_others = addresses_for_others(ip, actual_port)
        config = uvicorn.Config(
            _App(Lobby(store, menu), for_others, {*names, host.lower()} - {""}),
            lifespan="off",
            ws_max_size=_MAX_BYTES,
            ws_ping_interval=_PATIENCE / 2,
            ws_ping_timeout=_PATIENCE,
            log_level="warning",
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        _end_in_good_order(server)
        lines = [f"Play at {own_address(ip, actual_port)}"]
        lines += [f"Other devices on this network can open {address}" for address in for_others]
        if not for_others and not ip_address(ip).is_loopback:
            lines.append("No address was found for other devices. Is this machine on a network?")
        tell("\n".join(lines))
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
# Python's table. The system's may call a script text/plain, and a browser then refuses it.
_MEDIA_TYPES: Final = mimetypes.MimeTypes()
_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class _App:
    """The ASGI application. Its routes are described in docs/web.md."""

    def __init__(self, lobby: Lobby, for_others: list[str], names: set[str]) -> None:
        self.lobby, self.for_others, self.names = lobby, for_others, names
        self.sockets = 0
        self.files = {f"static/{path.name}": path.read_bytes() for path in _STATIC.glob("[!._]*")}
        for offer in lobby.menu.offers.values():
            self.files |= offer.album.files
        routes = [
            Route("/api/tables", self.open_table, methods=["POST"]),
            WebSocketRoute("/api/tables/{id}", self.visit),
            Route("/{address:path}", self.get),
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
            await _refusal(Refused("unknown_host", 403, name=name))(scope, receive, send)

    def get(self, request: Request) -> Response:  # not async, so that a deck is drawn in a thread
        """An address is looked up among the routes and the files in memory, never on the disk."""
        address = request.path_params["address"] or "static/index.html"
        menu, query = self.lobby.menu, request.query_params
        match address.split("/"):
            case ["t", id]:  # The page has one address, so that its own can be relative to that.
                return RedirectResponse(f"../?t={quote(id, safe='')}")
            case ["api", "choices"]:
                return JSONResponse(menu.choices(language_or_english(query.get("lang"))))
            case ["api", "words", lang]:
                return JSONResponse(page_words(language_or_english(lang)))
            case ["api", "packs", name, lang]:
                if (offer := menu.offers.get(name)) is None or lang not in offer.decks:
                    raise Refused("no_deck", 404)
                return JSONResponse(pack(offer.decks[lang], lang, offer.album))
            case ["api", "tables", id]:
                return JSONResponse({"phase": self.lobby.host(id).table.room.phase})
            case ["api", "tables", id, "pack"]:
                return JSONResponse(menu.pack_of(self.lobby.host(id).table))
            case ["api", "tables", id, "invitation"]:
                page = query.get("page", "")
                return JSONResponse(invitation(page, self.lobby.host(id).id, self.for_others))
            case [folder, _] if address in self.files:
                caching = "no-cache" if folder == "static" else "max-age=31536000, immutable"
                media_type, _ = _MEDIA_TYPES.guess_type(address)
                headers = _HEADERS | {"Cache-Control": caching}
                return Response(self.files[address], 200, headers, media_type)
        return Response(status_code=404)

    async def open_table(self, request: Request) -> Response:
        if not _is_from_our_page(request, self.names):
            raise Refused("foreign", 403)
        form = _parsed(await _body(request))
        try:
            return JSONResponse({"id": self.lobby.open(self.lobby.menu.table(form))}, 201)
        except CardRulesError as error:
            return _refusal(error, language_or_english(form.get("lang")))

    async def visit(self, websocket: WebSocket) -> None:
        """One socket's life. The token is in its first message, since addresses end up in logs."""
        if not _is_from_our_page(websocket, self.names) or self.sockets >= MAX_SOCKETS:
            return await websocket.close()
        self.sockets += 1
        try:
            await websocket.accept()
            hello = await asyncio.wait_for(_receive(websocket), _PATIENCE)
            token, spares = hello.get("token", ""), hello.get("spares", [])
            if not isinstance(spares, list) or any(type(t) is not str for t in (token, *spares)):
                raise Refused("malformed")
            host = self.lobby.host(websocket.path_params["id"])
            visitor = host.enter(token, spares, share=hello.get("share") is True)
            await _converse(websocket, host, visitor)
        except Refused as error:
            with suppress(WebSocketDisconnect):
                if error.reason == "needs_code":  # a reason alone could not say which
                    await websocket.send_json(refusal(error) | error.fields)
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
    return JSONResponse(refusal(error, lang), error.status if isinstance(error, Refused) else 400)


async def _body(request: Request) -> bytes:
    body = b""
    try:
        async with asyncio.timeout(_PATIENCE):
            async for chunk in request.stream():
                if len(body := body + chunk) > _MAX_BYTES:
                    raise Refused("oversized", 413)
    except (TimeoutError, ClientDisconnect):
        raise Refused("bad_form", field="form") from None
    return body


async def _receive(websocket: WebSocket) -> Data:
    message = await websocket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return _parsed(message.get("text") or "")


def _parsed(text: str | bytes) -> Data:
    """Anything but a JSON object counts as an empty one, which is no form and no message."""
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(text), dict):
            return data
    return {}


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
