"""A static site: the page, the library for Pyodide to run, and the decks.

When a site is written again, only three small files keep their names. Every other has a hash of its
content in its name, or in its folder's. So no cache can mix two editions, and the old one works
until `site.json` names the new.
"""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib import import_module, metadata
from pathlib import Path
from typing import Final

from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.decks.saving import write_in_one_step
from cardrules.present.words.language import languages
from cardrules.web.device import menu_as_data
from cardrules.web.menu import Menu, pack, page_words

PYODIDE_VERSION: Final = "314.0.8"
PYODIDE_ADDRESS: Final = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"

_HERE: Final = Path(__file__).parent
_PYODIDE_FILES: Final = (
    "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json",
)  # fmt: skip
_PYODIDE_BYTES: Final = 12_300_000  # of the last three, for the progress bar
_NOT_IN_A_BROWSER: Final = ("adapters", "analysis", "cli", "testing")
# The page's links to its scripts and styles, whose folder only site.json can name.
_LINKS: Final = re.compile(rb'(?:<(?:link|script) [^>]*"static/.*\r?\n)+')


def site_files(menu: Menu, *, bot_delay: float, pyodide: Path | None = None) -> dict[str, bytes]:
    """Each file's content by its address from the page. `pyodide` is a folder to copy that from."""
    code, data = {"library.zip": _library()}, {"menu.json": _json(menu_as_data(menu))}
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
        "bytes": _PYODIDE_BYTES + len(data["menu.json"]) + len(code["library.zip"]),
        "bot_delay": bot_delay,
    }
    return files | {"site.json": _json(settings)}


def _add_folder(files: dict[str, bytes], name: str, contents: Mapping[str, bytes]) -> str:
    """Add a folder whose name changes with its contents, and give its address."""
    parts = (hashlib.sha256(part).digest() for k, v in contents.items() for part in (k.encode(), v))
    address = f"{name}-{hashlib.sha256(b''.join(parts)).hexdigest()[:12]}/"
    files |= {address + inside: content for inside, content in contents.items()}
    return address


def _json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def _pyodide(folder: Path) -> dict[str, bytes]:
    try:
        return {name: (folder / name).read_bytes() for name in _PYODIDE_FILES}
    except OSError as error:
        raise CardRulesError(
            f"{clean_text(str(error.filename))} cannot be read: {error.strerror}. Run npm install "
            f"pyodide@{PYODIDE_VERSION}, and give --pyodide node_modules/pyodide"
        ) from None


def _library() -> bytes:
    """A zip file of the source, which a compiled install has too. It holds no dates."""
    sources = {}
    for package in "attr", "attrs", "cardrules":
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
