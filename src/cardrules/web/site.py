"""A static site: the files that the command writes, and the table that they run in a browser.

When a site is written again, only three small files keep their names. Every other has a hash of its
content in its name, or in its folder's. So no cache can mix two editions, and the old one works
until `site.json` names the new.
"""

import ast
import hashlib
import io
import json
import re
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Final

from cardrules import CardRulesError, Deck, from_data, to_data
from cardrules.decks.saving import write_in_one_step
from cardrules.present import clean_text, languages
from cardrules.present.words import language
from cardrules.web.menu import Album, Menu, Offer, language_or_english, pack, page_words
from cardrules.web.table import TIME_TO_MOVE, Data, Refused, Table, refusal

PYODIDE_VERSION: Final = "314.0.8"
PYODIDE_ADDRESS: Final = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"

_HERE: Final = Path(__file__).parent
_PYODIDE_FILES: Final = (
    "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json",
)  # fmt: skip
_PYODIDE_BYTES: Final = 12_300_000  # of the last three, for the progress bar
_PACKAGES: Final = ("attr", "attrs", "cardrules")
_NOT_IN_A_BROWSER: Final = ("adapters", "cli", "course", "testing")
_NOT_IN_PYODIDE: Final = (  # of the standard library
    "curses", "dbm", "ensurepip", "grp", "idlelib", "msvcrt", "pwd", "readline", "resource",
    "syslog", "tkinter", "turtle", "venv", "winreg", "winsound",
)  # fmt: skip
# The page's links to its scripts and styles, whose folder only site.json can name.
_LINKS: Final = re.compile(rb'(?:<(?:link|script) [^>]*"static/.*\r?\n)+')


def site_files(
    menu: Menu, pyodide: Path | None, modules: list[str], own: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Each file's content by its address from the page.

    `pyodide` is a folder to copy that from. The worker imports `modules`, whose source is in `own`.
    """
    code, data = {"library.zip": _library(own)}, {"menu.json": _json(menu_as_data(menu, modules))}
    if modules:
        _check_imports(code["library.zip"], modules)
    files: dict[str, bytes] = {}
    # Both folders have a connection.js, and that of in_browser/ replaces the other.
    for folder in _HERE / "static", _HERE / "in_browser":
        code |= {path.name: path.read_bytes() for path in sorted(folder.glob("[!._]*"))}
    for lang in languages():
        data[f"choices.{lang}.json"] = _json(menu.choices(lang))
        data[f"words.{lang}.json"] = _json(page_words(lang))
        for name, offer in menu.offers.items():
            data[f"pack.{name}.{lang}.json"] = _json(pack(offer.decks[lang], lang, offer.album))
            files |= offer.album.files
    start = b'<script defer src="start.js"></script>\n'
    files["index.html"] = _LINKS.sub(start, code.pop("index.html"))
    files["start.js"] = code.pop("start.js")
    settings = {
        "static": _add_folder(files, "static", code),
        "data": _add_folder(files, "data", data),
        "pyodide": _add_folder(files, "pyodide", _pyodide(pyodide)) if pyodide else PYODIDE_ADDRESS,
        "modules": ".js" if pyodide else ".mjs",
        "bytes": _PYODIDE_BYTES + len(data["menu.json"]) + len(code["library.zip"]),
        "bot_delay": menu.bot_delay,
        "time_to_move": TIME_TO_MOVE,
    }
    return files | {"site.json": _json(settings)}


def _add_folder(files: dict[str, bytes], name: str, contents: Mapping[str, bytes]) -> str:
    """Add a folder whose name changes with its contents, and give its address."""
    parts = (hashlib.sha256(part).digest() for k, v in contents.items() for part in (k.encode(), v))
    address = f"{name}-{hashlib.sha256(b''.join(parts)).hexdigest()[:12]}/"
    files |= {address + inside: content for inside, content in contents.items()}
    return address


def menu_as_data(menu: Menu, modules: Sequence[str] = ()) -> Data:
    """What the worker needs of the command's arguments: decks, languages and modules to import."""
    built_in = [language.built_in(code) for code in language.BUILT_IN_CODES]
    spoken = map(language.language, languages())
    return {
        "modules": modules,
        "languages": [one.tables for one in spoken if one not in built_in],
        "decks": {
            name: {lang: to_data(deck) for lang, deck in offer.decks.items()}
            for name, offer in menu.offers.items()
        },
        "pictures": {name: offer.album.links for name, offer in menu.offers.items()},
    }


def _json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def _pyodide(folder: Path) -> dict[str, bytes]:
    """Its modules are renamed, since a browser refuses them if the host does not know `.mjs`."""
    try:
        return {one.replace(".mjs", ".js"): (folder / one).read_bytes() for one in _PYODIDE_FILES}
    except OSError as error:
        raise CardRulesError(
            f"{clean_text(str(error.filename))} cannot be read: {error.strerror}. Run npm install "
            f"pyodide@{PYODIDE_VERSION}, and give --pyodide node_modules/pyodide"
        ) from None


def _library(own: Mapping[str, bytes]) -> bytes:
    """A zip file of the source, which a compiled install has too. It holds no dates."""
    from importlib import metadata  # here, since it would add to a browser's wait

    sources = dict(own)
    for package in _PACKAGES:
        root = Path(str(import_module(package).__file__)).parent
        for path in sorted(root.rglob("*")):
            inside = path.relative_to(root)
            if path.suffix in (".py", ".toml") and inside.parts[0] not in _NOT_IN_A_BROWSER:
                sources[f"{package}/{inside.as_posix()}"] = path.read_bytes()
    for project in "attrs", "cardrules":  # their licences ask to go with any copy
        for file in metadata.files(project) or ():
            if file.name == "LICENSE":
                sources[f"{project}/LICENSE"] = file.read_binary()
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, source in sources.items():
            archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)
    return content.getvalue()


# --- The user's own code


def users_sources(modules: Sequence[str]) -> dict[str, bytes]:
    """The loaded modules, and those beside them that they import, by their paths for an import."""
    tops = {top: sys.modules[top] for top in (name.partition(".")[0] for name in modules)}
    places = (vars(top).get("__path__") or [top.__file__] for top in tops.values())
    folders = [Path(place).parent for some in places for place in some]
    names, sources = list(modules), {}
    for name in names:  # which grows
        top, stem = name.partition(".")[0], name.replace(".", "/")
        if top in sys.stdlib_module_names or top in _PACKAGES:
            continue
        # What lies beside an installed package is not its author's.
        near = [one for one in folders if top in tops or not one.name.endswith("-packages")]
        needed = {name.rpartition(".")[0] or name}  # its package
        for folder, file in product(near, [f"{stem}/__init__.py", f"{stem}.py"]):
            if (folder / file).is_file():
                sources[file] = (folder / file).read_bytes()
                needed.update(_imports(sources[file], file))
                break
        names += needed.difference(names)
    return dict(sorted(sources.items()))


def _imports(source: bytes, file: str) -> Iterator[str]:
    """Every name that a file may import, in its functions too."""
    for node in ast.walk(ast.parse(source, file)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, module = getattr(node, "level", 0), getattr(node, "module", None)
            start = [*(file.split("/")[:-level] if level else ()), *filter(None, [module])]
            yield from (".".join([*start, alias.name]) for alias in node.names)


def _check_imports(library: bytes, modules: Sequence[str]) -> None:
    """Import the user's modules as a browser will: with the site's files, and nothing else."""
    import subprocess  # here, since they would add to a browser's wait
    import tempfile

    hide = f"import sys; sys.path.append(''); sys.modules.update(dict.fromkeys({_NOT_IN_PYODIDE}))"
    command = sys.executable, "-I", "-S", "-c", f"{hide}; list(map(__import__, {modules}))"
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(io.BytesIO(library)) as archive:
        archive.extractall(folder)
        done = subprocess.run(command, cwd=folder, capture_output=True, input=b"", check=False)
    if done.returncode:
        why = clean_text(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
        raise CardRulesError(
            f"your code would not load in a browser: {why}. A site has only cardrules, attrs, most "
            f"of the standard library and your own .py files. For more, use cardrules serve"
        )


# --- Writing it

_LIST: Final = "cardrules-site.txt"  # of the files that were written, which may be written again
_HEADING: Final = "cardrules site wrote these files, and may replace them:"
_FRONT: Final = ("site.json", "start.js", "index.html")  # which keep their names


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """Write into a new or empty folder, or one of ours. What others have added there is kept."""
    shown = clean_text(str(folder))
    try:
        ours = _written_before(folder, shown)
        for name in sorted({*files, *ours, _LIST}):
            path = folder / name
            leads_out = not path.resolve().is_relative_to(folder.resolve()) or path.is_symlink()
            if leads_out or (path.exists() and name not in (*ours, _LIST)):
                raise CardRulesError(
                    f"{shown} has {clean_text(name)}, which cardrules site did not write: "
                    f"move it away, or give -o another folder"
                )
        folder.mkdir(parents=True, exist_ok=True)
        _write_list(folder, {*ours, *files})  # first, so that a run that is cut short can be redone
        new = {name for name in files if not (folder / name).exists()}
        try:
            _write(files, [*(files.keys() - _FRONT), "site.json"], folder)
        except OSError:
            _remove(new, folder)  # which frees the disk again
            raise
        _write(files, _FRONT, folder)
        # Nothing is kept for open tabs, since it may be what the teacher wants taken down.
        _remove(ours - files.keys(), folder)
        _write_list(folder, set(files))
    except OSError as error:
        raise CardRulesError(f"{shown} cannot be written: {error.strerror}") from error


def _write(files: Mapping[str, bytes], names: Iterable[str], folder: Path) -> None:
    for name in names:
        path = folder / name
        if not path.is_file() or path.read_bytes() != files[name]:
            path.parent.mkdir(exist_ok=True)
            write_in_one_step(str(path), files[name])


def _remove(names: set[str], folder: Path) -> None:
    for name in names:
        (folder / name).unlink(missing_ok=True)
    for parent in {(folder / name).parent for name in names} - {folder}:
        with suppress(OSError):  # it is not empty
            parent.rmdir()


def _written_before(folder: Path, shown: str) -> set[str]:
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    if (folder / _LIST).is_file():
        lines = (folder / _LIST).read_text(encoding="utf-8", errors="replace").splitlines()
        if lines[:1] == [_HEADING]:
            return set(filter(None, lines[1:]))
    raise CardRulesError(
        f"{shown} is there already, and cardrules site did not write it: give -o a new folder"
    )


def _write_list(folder: Path, names: set[str]) -> None:
    write_in_one_step(str(folder / _LIST), "\n".join([_HEADING, *sorted(names), ""]).encode())


# --- In the browser, where Pyodide runs this in a worker


class Worker:
    """A table whose people pass one device round. It shows the hand of whoever holds it.

    A reply to in_browser/connection.js has the `frames` for the page, and as `bot` the share of the
    bots' delay after which one is to move, or `None`. After a change it also has what to keep: the
    one `move`, or else the whole table as `saved`, and the table's `worth`.
    """

    _table: Table  # the one that was last opened
    _ready: int | None  # the seat that has the device, when several share it

    def __init__(self, menu: str) -> None:
        self._menu = _menu_from(menu)

    def answer(self, request: str) -> str:
        return json.dumps(self._reply(json.loads(request)))

    def _reply(self, request: Data) -> Data:
        match request:
            case {"menu": text}:  # the site has been written anew
                self._menu = _menu_from(text)
                return {}
            case {"make": form}:
                try:
                    table = self._menu.table(form)
                except CardRulesError as error:
                    return refusal(error, language_or_english(form.get("lang")))
                return {"saved": table.saved(), "worth": table.worth}
            case {"open": {"saved": texts, "moves": moves}}:
                try:
                    self._table, self._ready = Table.restored(texts).played_on(moves), None
                except Refused as error:
                    return {"frames": [refusal(error) | error.fields], "bot": None}
                reply = self._go_on(self._table)
                return reply | {"frames": [self._table.history(self._holder()), *reply["frames"]]}
            case {"pack": _}:
                return {"pack": self._menu.pack_of(self._table)}
            case {"bot": _}:
                return self._change(self._after_a_bot, by_a_bot=True)
            case {"message": {"type": "ready"}}:
                self._ready = self._person_due() if self._holder() is None else self._ready
                return self._go_on(self._table)
            case {"message": message}:
                return self._handle(message)
        return refusal(Refused("malformed"))

    def _after_a_bot(self) -> Table:
        task = (room := self._table.room).bot_task()
        return self._table.with_room(room.play(task.seat, task.think()) if task else room)

    def _handle(self, message: object) -> Data:
        table, room = self._table, self._table.room
        match message:  # The page has no token, so the type of message decides whose it is.
            case {"type": "sit"}:
                seat = None
            case {"type": "move" | "resign" | "withdraw" | "leave"}:
                seat = self._holder()
            case {"type": "back", "seat": int(seat)} if seat in self._people():
                pass
            case _:
                seat = next(iter(self._people()), None)
        newcomer = f"person {room.version} {len(table.bookings)}"
        key = newcomer if seat is None else str(room.keys[seat])
        # Before the deal anyone may have gone away, and so may whoever the cover waits for.
        here = [] if room.phase == "waiting" else self._keys()
        if self._holder() is None and (awaited := self._person_due()) is not None:
            here.remove(str(room.keys[awaited]))
        try:
            edited = self._menu.edited_deck(table)
            return self._change(lambda: table.after(message, key, here, edited))
        except CardRulesError as error:
            return {"frames": [refusal(error, room=room)], "bot": self._bot_wait()}

    def _change(self, change: Callable[[], Table], *, by_a_bot: bool = False) -> Data:
        def keep(table: Table) -> None:
            move = table.move_since(self._table)
            kept.update({"move": move} if move else {"saved": table.saved()}, worth=table.worth)

        kept: Data = {}
        return self._go_on(self._table.tried(change, keep, by_a_bot=by_a_bot)) | kept

    def _go_on(self, table: Table) -> Data:
        """Go on to a table, and give the reply. Another person's turn covers the cards."""
        before, last_holder = self._table, self._holder()
        self._table, has_moved = table, table.room.game.move_count > before.room.game.move_count
        is_passed_on = self._person_due() not in (None, self._ready) or self._ready in table.gave_up
        if is_passed_on or table.room.phase != "playing":
            self._ready = None
        holder, since, frames = self._holder(), before.room.version, []
        cover = self._person_due() if holder is None else None
        if has_moved and cover is not None and last_holder is not None:
            # Whoever holds the device sees how the move ended, such as the card that they drew.
            frames.append(self._frame(last_holder, since, cover=None))
            since = table.room.version
        return {"frames": [*frames, self._frame(holder, since, cover)], "bot": self._bot_wait()}

    def _frame(self, seat: int | None, since: int, cover: int | None) -> Data:
        return self._table.frame(seat, since, self._keys()) | {"shared": True, "cover": cover}

    def _keys(self) -> list[str]:
        seated = [str(key) for key in self._table.room.keys if key is not None]
        return [*seated, *(booking.key for booking in self._table.bookings)]

    def _people(self) -> list[int]:
        return [seat for seat, key in enumerate(self._table.room.keys) if key is not None]

    def _playing(self) -> list[int]:
        return [seat for seat, one in enumerate(self._table.room.players) if one and not one.bot]

    def _holder(self) -> int | None:
        """The seat whose cards may be shown."""
        people = self._people()
        return people[0] if len(people) == 1 else self._ready

    def _person_due(self) -> int | None:
        seat, people = self._table.room.to_move, self._playing()
        if self._table.fault and seat not in (None, *people) and self._ready is None:
            # A bot is stuck, and only someone who holds the device can give up.
            return next(one for one in self._people() if one not in self._table.gave_up)
        return seat if seat in people else None

    def _bot_wait(self) -> float | None:
        is_due = self._table.room.to_move not in (None, *self._playing()) and not self._table.fault
        return self._table.share_of_delay if is_due else None


def _menu_from(text: str) -> Menu:
    """Read what `menu_as_data` gave. It comes as text, since JavaScript rounds huge numbers."""
    data, offers = json.loads(text), {}
    for tables in data["languages"]:
        base = language.built_in(tables["language"].get("based_on", "en"))
        language.add_language(language.Language(tables, base))
    for name, editions in data["decks"].items():
        decks = {lang: from_data(deck, Deck) for lang, deck in editions.items()}
        offers[name] = Offer(decks, Album(links=data["pictures"][name]))
    for module in data["modules"]:
        import_module(module)
    return Menu(offers, None, 0)
