"""`save_deck`: from a deck to TOML, JSON or CSV, and to a file without losing the old one."""

import csv
import errno
import io
import json
import os
import re
import warnings
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from stat import S_IMODE
from typing import Any, Final

from cardrules.core.checks import listing, quote
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.decks.loading import explain_deck
from cardrules.decks.native import deck_from_native, deck_to_native
from cardrules.decks.parsing import FORMULA, MOST_BYTES, TEXT_MARK, as_words
from cardrules.decks.report import DeckWarning, Report, argument

OWNER_ONLY: Final = 0o600  # for a file that names hidden cards


def save_deck(deck: Deck, path: str | os.PathLike[str]) -> None:
    """Write a deck to a file, in the format that the path's suffix names.

    TOML and JSON load back as an equal deck. CSV has no place for some things, such as the
    deck's source, and a warning lists them. A file that is there already is replaced in one step,
    so a failed write leaves it as it was. A read-only file is never replaced.

    Args:
        deck: The deck to save.
        path: It ends in `.toml`, `.json` or `.csv`.

    Raises:
        DeckError: The suffix is none of those, the file is read-only or cannot be written, or
            `load_deck` would refuse it, as it does a deck past its limits.

    Warns:
        DeckWarning: The CSV file will not load back as an equal deck.
    """
    if not isinstance(deck, Deck):
        raise DeckError(f"save_deck takes a deck and then a path, not {quote(deck)} first")
    if not isinstance(path, str | os.PathLike):
        raise DeckError(f"give the path of the file to write, not {quote(path)}")
    filename = os.fsdecode(path)
    report = Report(filename)
    content = _file_content(deck, filename, report)
    for message in report.warnings():
        warnings.warn(message, DeckWarning, stacklevel=2)
    try:
        write_in_one_step(filename, content)
    except (OSError, ValueError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise DeckError(f"{report.source} cannot be written: {why}") from error


def _file_content(deck: Deck, filename: str, report: Report) -> bytes:
    writers = {".toml": _to_toml, ".json": _to_json, ".csv": _to_csv}
    suffix = PurePath(filename).suffix.lower()
    if suffix not in writers:
        report.stop("the suffix chooses the format: end the path in .toml, .json or .csv")
    report.limit(len(deck), "cards")
    report.limit(len(deck.stats), "stats")
    content = writers[suffix](deck).encode()
    report.limit(len(content), "bytes (16 MB)", MOST_BYTES)
    if suffix == ".csv":
        try:
            lost = "; ".join(_lost_in_csv(deck, content, filename))
        except DeckError as error:
            report.stop(f"CSV cannot hold this deck, so save it as .toml or .json. As CSV: {error}")
        if lost:
            report.warn(f"CSV cannot hold {lost}. Save as .toml or .json to keep everything")
    return content


def write_in_one_step(path: str, content: bytes, *, private: bool = False) -> None:
    """Write a file, or replace the one that is there. A failure leaves that one as it was.

    Only its owner can read a `private` file. Any other keeps the permissions that it had.

    Raises:
        OSError: The file cannot be written. Its `strerror` says why.
    """
    real = os.path.realpath(path)
    mode = S_IMODE(os.stat(real).st_mode) if os.path.exists(real) else None
    # POSIX would replace a read-only file, and Windows would not. Root may write to any file, so
    # the mode is checked as well as the permission.
    if mode is not None and not (mode & 0o222 and os.access(real, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only, so give another file to write")
    draft = os.path.join(os.path.dirname(real), f".cardrules-{os.urandom(8).hex()}.tmp")
    try:
        opener = partial(os.open, mode=OWNER_ONLY if private else 0o666)
        with open(draft, "xb", opener=opener) as file:
            if mode is not None and not private:
                os.chmod(draft, mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, real)
    finally:
        with suppress(OSError):
            os.remove(draft)


# --- TOML and JSON

_BARE_KEY: Final = re.compile("[A-Za-z0-9_-]+")


def _to_json(deck: Deck) -> str:
    return json.dumps(_data_to_save(deck), ensure_ascii=False, indent=2) + "\n"


def _to_toml(deck: Deck) -> str:
    data = _data_to_save(deck)
    tables = {
        "stats": {stat.pop("key"): _without_empty(stat) for stat in data.pop("stats")},
        "families": {key: name for key, name in data.pop("families").items() if name != key},
        "cards": {card.pop("code"): _without_empty(card) for card in data.pop("cards")},
    }
    lines = _toml_pairs(_without_empty(data))
    for name, table in tables.items():
        if table:
            lines += ["", f"[{name}]", *_toml_pairs(table)]
    return "\n".join(lines) + "\n"


def _without_empty(fields: dict[str, Any]) -> dict[str, Any]:
    """An empty field need not be written, since that is its default."""
    return {name: value for name, value in fields.items() if value}


def _toml_pairs(table: dict[str, Any]) -> list[str]:
    return [
        f"{key if _BARE_KEY.fullmatch(key) else _toml_value(key)} = {_toml_value(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _toml_value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(pairs)} }}" if (pairs := _toml_pairs(value)) else "{}"
    # TOML writes strings, numbers and booleans as JSON does, except that it escapes DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _data_to_save(deck: Deck) -> dict[str, Any]:
    """The deck's data, marked as exact if tidying would change it."""
    data = deck_to_native(deck)
    with suppress(DeckError):
        if deck_from_native(data, exact=False) == deck:
            return data
    return {"format": data["format"], "exact": True, **data}


# --- CSV, written so that loading it gives the same deck, as far as that is possible

_LIKE_THOUSANDS: Final = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_MOST_LABELS: Final = 500


def _to_csv(deck: Deck) -> str:
    labels = dict.fromkeys(label for card in deck for label in card.info)
    Report().limit(len(labels), "labels in the cards' info, too many for CSV", _MOST_LABELS)
    columns: list[tuple[str, list[Any]]] = [("code", [card.code for card in deck])]
    columns.append(("name", [card.name for card in deck]))
    if any(name != key for key, name in deck.family_names.items()):
        columns.append(("family", [deck.family_names[card.family] for card in deck]))
    for stat in deck.stats:
        unit = f" ({stat.unit})" if stat.unit or stat.key.endswith((")", "]")) else ""
        arrow = "↓" if stat.better == "low" else "↑"
        if stat.key != stat.name == as_words(stat.key):  # after a bare arrow, the key is the name
            arrow = f"({arrow})"
        values = [card.values[stat.key] for card in deck]
        ranks: dict[Any, str] = dict(enumerate(stat.ranks, 1))
        columns.append((f"{stat.key}{unit} {arrow}", [ranks.get(value, value) for value in values]))
    if any(card.super_trump for card in deck):
        columns.append(("super trump", ["x" if card.super_trump else "" for card in deck]))
    if any(card.image for card in deck):
        columns.append(("image path", [card.image for card in deck]))
    columns += [(label + TEXT_MARK, [card.info.get(label) for card in deck]) for label in labels]

    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerows(zip(*(map(_cell, [title, *cells]) for title, cells in columns), strict=True))
    for name, count in (("Yellow card", deck.yellow), ("Red card", deck.red)):
        writer.writerows([["", name, *[""] * (len(columns) - 2)]] * count)
    return "\ufeff" + file.getvalue()  # Excel needs the byte-order mark to see UTF-8


def _cell(value: str | float | None) -> str:
    """Text is kept from running as a formula, and 1.234 from being read as thousands."""
    if isinstance(value, str):
        return "'" + value if FORMULA.match(value) else value
    text = "" if value is None else repr(value)
    return f"{text}0" if _LIKE_THOUSANDS.fullmatch(text) else text


def _lost_in_csv(deck: Deck, content: bytes, filename: str) -> list[str]:
    """Load a deck's CSV back, and list the ways in which that differs from the deck."""
    ranks = {stat.key: list(stat.ranks) for stat in deck.stats if stat.ranks}
    file = io.BytesIO(content)
    file.name = filename
    loaded = explain_deck(file, ranks=ranks).deck
    stats = [stat.key for stat in deck.stats if stat not in loaded.stats]
    cards = [card.code for card in deck if card not in loaded]
    differences = {
        f"the order of the ranks (load it with {argument('ranks', ranks)})": ranks,
        f"the deck's name (load it with {argument('name', deck.name)})": loaded.name != deck.name,
        "the source": deck.source is not None,
        f"the names, units or keys of the stats {listing(stats)}": loaded.stats != deck.stats,
        "the families' names": loaded.family_names != deck.family_names,
        f"the cards {listing(cards)} exactly as they are": loaded.cards != deck.cards,
        "the penalty cards": (loaded.yellow, loaded.red) != (deck.yellow, deck.red),
    }
    return [what for what, differs in differences.items() if differs]
