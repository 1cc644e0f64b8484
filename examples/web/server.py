"""A table for Trumps and Quartet in the browser. This file is the HTTP and the websockets."""

import argparse
import asyncio
import json
import logging
import mimetypes
import socket
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import menu
import uvicorn
from lobby import Lobby
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect
from store import Store
from table import Refused, Table, Visitor

import cardrules

MAX_BYTES = 1024  # of a frame or a request's body
MAX_SOCKETS = 500
PATIENCE = 10  # seconds, for a socket's first frame or a request's body
STATIC = Path(__file__).parent / "static"
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
HEADERS = {"Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'"}


def from_our_page(connection: HTTPConnection) -> bool:
    """A browser names the page that connects. Other clients name none, and may play too."""
    host = connection.headers.get("host")
    return connection.headers.get("origin") in (None, f"http://{host}", f"https://{host}")


def parse(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def refusal(reason: object, text: str | None = None) -> dict[str, object]:
    return {"type": "refused", "reason": str(reason), "text": text}


async def page(request: Request) -> Response:
    return FileResponse(STATIC / "index.html", headers=HEADERS)


async def choices(request: Request) -> Response:
    return JSONResponse(menu.choices())


async def pack(request: Request) -> Response:
    name, lang = request.path_params["name"], request.path_params["lang"]
    if name not in menu.DECKS.get(lang, {}):
        return JSONResponse(refusal("no_deck"), 404)
    return JSONResponse(menu.pack(name, lang))


async def open_table(request: Request) -> Response:
    if not from_our_page(request):
        return JSONResponse(refusal("foreign"), 403)
    try:
        body = b""
        async with asyncio.timeout(PATIENCE):
            async for chunk in request.stream():
                if len(body := body + chunk) > MAX_BYTES:
                    return JSONResponse(refusal("oversized"), 413)
        return JSONResponse({"id": request.app.state.lobby.open(*menu.read(parse(body)))}, 201)
    except (ValueError, TimeoutError, ClientDisconnect) as error:
        return JSONResponse(refusal("bad_form", cardrules.present.clean_text(str(error))), 400)
    except Refused as error:
        return JSONResponse(refusal(error), 503)


async def visit(websocket: WebSocket) -> None:
    """One socket's life. The token is in its first frame, since addresses end up in logs."""
    lobby, visitors, visitor = websocket.app.state.lobby, websocket.app.state.visitors, Visitor()
    if not from_our_page(websocket) or len(visitors) >= MAX_SOCKETS:
        return await websocket.close()
    visitors.add(visitor)
    table, tasks = None, []
    try:
        await websocket.accept()
        hello = await asyncio.wait_for(receive(websocket), PATIENCE)
        if not isinstance(hello, dict) or not isinstance(token := hello.get("token", ""), str):
            raise Refused("malformed")
        if not (table := lobby.tables.get(websocket.path_params["id"])):
            raise Refused("no_table")
        table.enter(visitor, token)
        jobs = listen(websocket, table, visitor), speak(websocket, visitor), visitor.too_slow.wait()
        tasks = [asyncio.create_task(job) for job in jobs]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    except Refused as error:
        with suppress(WebSocketDisconnect):
            await websocket.close(4000, str(error))
    except (WebSocketDisconnect, TimeoutError):
        pass
    finally:
        for task in tasks:
            task.cancel()
        visitors.remove(visitor)
        if table:
            table.leave(visitor)


async def receive(websocket: WebSocket) -> object:
    frame = await websocket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return parse(frame.get("text") or "")


async def listen(websocket: WebSocket, table: Table, visitor: Visitor) -> None:
    with suppress(WebSocketDisconnect):
        while True:
            try:
                table.handle(visitor, await receive(websocket))
            except Refused as error:
                visitor.send(refusal(error))
            except cardrules.IllegalMoveError as error:
                visitor.send(refusal(error.reason, table.say(error)))
            except cardrules.RecordError:
                visitor.send(refusal("malformed"))
            except sqlite3.Error:
                logging.exception("A change could not be saved, so it was not made")
                visitor.send(refusal("not_saved"))
            await asyncio.sleep(0)  # a flood of frames must not keep the others waiting


async def speak(websocket: WebSocket, visitor: Visitor) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # either means that the socket has closed
        while True:
            await websocket.send_json(await visitor.outbox.get())


async def serve(listener: socket.socket, lobby: Lobby) -> None:
    # Python takes these from Windows' registry, which may call a script text/plain. A browser
    # refuses a module or a style sheet that is served so.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Starlette(
        routes=[
            Route("/", page),
            Route("/t/{id}", page),
            Route("/api/choices", choices),
            Route("/api/packs/{name}/{lang}", pack),
            Route("/api/tables", open_table, methods=["POST"]),
            WebSocketRoute("/api/tables/{id}", visit),
            Mount("/static", StaticFiles(directory=STATIC)),
        ]
    )
    app.state.lobby, app.state.visitors = lobby, set()
    lobby.restore()
    config = uvicorn.Config(
        app, ws_max_size=MAX_BYTES, log_level="warning", timeout_graceful_shutdown=2
    )
    host, port = listener.getsockname()[:2]
    print(f"Play at http://{f'[{host}]' if ':' in host else host}:{port}/", flush=True)
    await uvicorn.Server(config).serve([listener])


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Play Trumps and Quartet in the browser.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", default=8000, type=int, help="0 takes any free port")
    parser.add_argument("--db", default="tables.sqlite3", help="the file that keeps the games")
    parser.add_argument("--bot-delay", default=3, type=float, help="seconds before a bot moves")
    args = parser.parse_args()
    try:
        family = socket.AF_INET6 if ":" in args.host else socket.AF_INET
        listener = socket.create_server((args.host, args.port), family=family)
        store = Store(args.db)
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Cannot listen there: {error}. Try another --host or --port.\n")
    except sqlite3.Error as error:
        parser.exit(1, f"Cannot use {args.db}: {error}. Try another --db.\n")
    with closing(store.db), suppress(KeyboardInterrupt):
        asyncio.run(serve(listener, Lobby(store, args.bot_delay)))


if __name__ == "__main__":
    main()
