"""`load_deck` and `explain_deck`: from a name, a path, an open file or rows to a deck."""

import codecs
import json
import os
import re
import tomllib
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any, Final, Literal, NoReturn, Protocol, TypeAlias, TypeVar, runtime_checkable

import attrs

from cardrules.core.checks import listing, quote
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks import parsing
from cardrules.decks.native import built_in_deck, deck_names, read_native
from cardrules.decks.report import (
    DeckExplanation,
    DeckWarning,
    Options,
    Report,
    argument,
    columns_named,
)

Key = TypeVar("Key")  # a mapping's keys are invariant, and pandas types a row's as Hashable


@runtime_checkable
class Readable(Protocol):
    """An open file, of text or of bytes."""

    def read(self, size: int, /) -> str | bytes: ...


Source: TypeAlias = (
    str | os.PathLike[str] | Readable | Iterable[Mapping[Key, object]] | Mapping[str, object]
)


def load_deck(
    source: Source[Key],
    *,
    name: str | None = None,
    lang: str | None = None,
    lower_wins: str | Iterable[str] = (),
    columns: Iterable[str] | None = None,
    ignore: str | Iterable[str] = (),
    super_trump: str | Iterable[str] | None = None,
    yellow: int | None = None,
    red: int | None = None,
    encoding: str | None = None,
    decimal: Literal[".", ","] | None = None,
    name_column: str | Iterable[str] | None = None,
    family_column: str | None = None,
    stat_columns: str | Iterable[str] = (),
    ranks: Mapping[str, Iterable[str]] | None = None,
) -> Deck:
    """Load a built-in deck, or your own from a spreadsheet, a file or rows.

    It reads CSV, TSV, text parted by spaces, JSON, the library's TOML, and `.xlsx` workbooks,
    which need the `xlsx` extra. What an argument says overrides what the file says.

    Args:
        source: A name from [`deck_names`][cardrules.deck_names], a path, an open file, rows that
            are mappings, such as `df.to_dict("records")`, or the data from `to_data(deck)`.
        name: The deck's name. It defaults to the one in the file, or else to the file's own.
        lang: The language of the names, such as `"el"`, in a deck that has several. It defaults to
            English, or to the file's first. Codes and stat keys are the same in every language.
            If the deck lacks one from `present.load_language`, another stands in, with a warning.
        lower_wins: The stats in which the lowest value wins.
        columns: The headers, for a table that has none.
        ignore: The columns to leave out.
        super_trump: The code or the name of the super trump, or of several.
        yellow: How many yellow cards there are.
        red: How many red cards there are.
        encoding: The text's encoding, such as `"cp1252"` or `"utf-16"`, if it is not UTF-8.
        decimal: The decimal mark, for a file whose numbers do not show it.
        name_column: The column of the cards' names, or several to join, as `["Make", "Model"]`.
        family_column: The column that says which family each card is in.
        stat_columns: Columns that are stats, whatever they are called.
        ranks: For each stat of words, its words from the lowest to the highest, as
            `{"Pace": ["slow", "fast"]}`. They are worth 1, 2 and so on, and a card shows the word.

    Raises:
        DeckError: The source cannot be read, or is not a deck. The message lists the faults.

    Warns:
        DeckWarning: Something was guessed or left out, such as a word in a column of numbers.
    """
    explanation = explain_deck(**locals())  # the arguments are the only local names so far
    for message in explanation.warnings:
        warnings.warn(message, DeckWarning, stacklevel=2)
    return explanation.deck


def explain_deck(
    source: Source[Key],
    *,
    name: str | None = None,
    lang: str | None = None,
    lower_wins: str | Iterable[str] = (),
    columns: Iterable[str] | None = None,
    ignore: str | Iterable[str] = (),
    super_trump: str | Iterable[str] | None = None,
    yellow: int | None = None,
    red: int | None = None,
    encoding: str | None = None,
    decimal: Literal[".", ","] | None = None,
    name_column: str | Iterable[str] | None = None,
    family_column: str | None = None,
    stat_columns: str | Iterable[str] = (),
    ranks: Mapping[str, Iterable[str]] | None = None,
) -> DeckExplanation:
    """Load a deck, and tell how each column and row was read, why, and which option changes that.

    It takes the arguments of [`load_deck`][cardrules.load_deck]. Print the result to read it.
    Warnings are in the result, and are not issued.

    Raises:
        DeckError: `load_deck` would raise it.
    """
    given = dict(locals())
    del given["source"]
    options, report = Options(**given), Report(_label(source))
    deck = _with_pack_changed(_read(source, options, report), options, report)
    return DeckExplanation(deck, tuple(report.decisions), tuple(report.warnings()))


# --- From a source to its content


def _filename(source: object) -> str:
    """A path, or the name of an open file or an upload. It is empty if there is none."""
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    labels = (getattr(source, field, None) for field in ("filename", "name"))
    return next((label for label in labels if isinstance(label, str)), "")


def _label(source: object) -> str:
    """What a message calls a source."""
    if not isinstance(source, str | os.PathLike | Readable):
        return "the data" if isinstance(source, Mapping) else ""
    filename = _filename(source) or "the file"
    return filename if len(filename) < 300 else f"{filename[:60]}..."


def _read(source: object, options: Options, report: Report) -> Deck:
    if isinstance(source, str) and source in deck_names():
        return _with_columns_changed(built_in_deck(source, options.lang, report), options, report)
    if isinstance(source, str | os.PathLike):
        try:
            file = open(source, "rb")  # noqa: SIM115
        except (OSError, ValueError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            report.stop(f"{why}. Give the path of a deck file, or one of {listing(deck_names())}")
        with file:
            return _read_file(_content_of(file, report), _filename(source), options, report)
    if isinstance(source, Readable):
        if not (content := _content_of(source, report)):
            report.stop("it is empty, or was read already: if so, call its seek(0) first")
        return _read_file(content, _filename(source), options, report)
    if isinstance(source, Mapping):
        with _faults_of("data", report):
            parsing.check_depth(data := dict(source))
        return _read_data(data, _UNNAMED, options, report)
    if hasattr(source, "to_dict"):
        raise DeckError('give a data frame as rows: load_deck(df.to_dict("records"))')
    if isinstance(source, Iterable) and not isinstance(source, bytes | bytearray):
        return _import("rows", source, _UNNAMED, options, report)
    raise DeckError(
        f"give a built-in deck's name, a path, an open file (io.BytesIO makes one of bytes) "
        f"or rows, not {quote(source)}"
    )


def _content_of(file: Readable, report: Report) -> str | bytes:
    """The rest of a file, which a stream may give in pieces. It stops just past the limit."""
    pieces: list[Any] = []
    room = parsing.MOST_BYTES + 1
    while room > 0:
        try:
            piece = file.read(min(room, 2**16))
        except UnicodeError:
            report.stop('it is not in the encoding that it was opened with: open it with "rb"')
        except (OSError, ValueError) as error:
            report.stop(f"it cannot be read: {error}")
        if not piece:
            break
        if not isinstance(piece, str | bytes):
            if hasattr(piece, "close"):
                piece.close()  # an async read() gave a coroutine, which warns if left open
            report.stop("its read() gives neither text nor bytes: for an upload, pass its .file")
        pieces.append(piece)
        room -= len(piece)
    return "".join(pieces) if pieces and isinstance(pieces[0], str) else b"".join(pieces)


# --- From content to a deck

_UNNAMED: Final = "Deck"
_OLD_EXCEL: Final = b"\xd0\xcf\x11\xe0"
_ZIP: Final = b"PK\x03\x04"
_LIKE_JSON: Final = re.compile(r'\s*(?:\{|\[\s*[\[\]{"])')
_LIKE_XML: Final = re.compile(r"\s*<(?:[?!]|[^\W\d].*?(?:</|/>))", re.DOTALL)
_LIKE_TOML: Final = re.compile(r"^[ \t]*format[ \t]*=", re.IGNORECASE | re.MULTILINE)


def _read_file(content: bytes | str, filename: str, options: Options, report: Report) -> Deck:
    """The suffix says what a file holds. With any other suffix, the content shows it."""
    if len(content) > parsing.MOST_BYTES:
        report.stop("it is larger than 16 MB, which is the limit")
    path = PurePath(filename.encode(errors="replace").decode())
    name, suffix = parsing.tidy(path.stem) or _UNNAMED, path.suffix.lower()
    if isinstance(content, bytes):
        if content.startswith(_OLD_EXCEL) or suffix in (".ods", ".numbers"):
            report.stop("this kind of workbook cannot be read: save it as CSV, or as plain .xlsx")
        if content.startswith(_ZIP) or suffix == ".xlsx":
            return _import("workbook", content, name, options, report)
    text = _text(content, options.encoding, report)
    if _LIKE_XML.match(text):
        report.stop("it is XML or HTML, which cannot be read: save the cards as CSV, one to a row")
    if suffix not in (".toml", ".json", ".csv", ".tsv"):
        suffix = ".json" if _LIKE_JSON.match(text) else ".toml" if _LIKE_TOML.search(text) else ""
    if suffix not in (".toml", ".json"):
        return _import("text", text, name, options, report)
    parse = parsing.parse_toml if suffix == ".toml" else parsing.parse_json
    with _faults_of(suffix[1:].upper(), report):
        data = parse(parsing.with_plain_spaces(text) if "\xa0" in text else text)
    if suffix == ".toml":
        return _with_columns_changed(read_native(data, options.lang, report), options, report)
    return _read_data(data, name, options, report)


def _text(content: bytes | str, encoding: str | None, report: Report) -> str:
    """A file's text, with no byte-order mark and one kind of line end."""
    text = content if isinstance(content, str) else _decode(content, encoding, report)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:  # no text has one, but UTF-16 and binary files do, and may decode as UTF-8
        _refuse_encoding(encoding or "UTF-8", text.partition("\0")[0], report)
    return text.removesuffix("\x1a")  # with which DOS ended a file


def _decode(data: bytes, given: str | None, report: Report) -> str:
    if data.startswith(codecs.BOM_UTF8):
        encoding = "utf-8"
        report.decide("encoding", encoding, "the file starts with its byte-order mark")
    else:
        encoding = given or "utf-8"
        reason = f"{argument('encoding')} says so" if given else "the bytes are valid UTF-8"
        report.decide("encoding", encoding, reason, option=argument("encoding"))
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        _refuse_encoding(encoding, data[: error.start].decode(encoding, "replace"), report)
    except (LookupError, ValueError):
        report.stop(f"there is no text encoding called {quote(encoding)}: try 'utf-8' or 'cp1252'")


def _refuse_encoding(encoding: str, text_before: str, report: Report) -> NoReturn:
    line = 1 + len(re.findall(r"\r\n?|\n", text_before))
    report.stop(
        f'it is not {encoding.upper()} text: save it as "CSV UTF-8", or pass '
        f"{argument('encoding')} with its encoding, such as 'cp1252' for Western Windows, "
        f"'cp1250' for Central European, 'cp1253' for Greek, or 'utf-16'",
        f"line {line}",
    )


@contextmanager
def _faults_of(syntax: str, report: Report) -> Iterator[None]:
    try:
        yield
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        report.stop(f"it is not valid {syntax}: {error}")
    except ValueError as error:
        report.stop(str(error))


def _read_data(data: Any, name: str, options: Options, report: Report) -> Deck:
    """JSON is in the library's own format if it has a `format` number."""
    fields = data.items() if isinstance(data, dict) else ()
    if any(fold(key) == "format" and type(value) in (int, float) for key, value in fields):
        return _with_columns_changed(read_native(data, options.lang, report), options, report)
    return _import("json", data, name, options, report)


def _import(kind: str, content: Any, name: str, options: Options, report: Report) -> Deck:
    from cardrules.decks.importing import import_deck  # only now, so a built-in deck loads quickly

    return import_deck(kind, content, name, options, report)


# --- What the options do to a deck that has been read


def _with_columns_changed(deck: Deck, options: Options, report: Report) -> Deck:
    """Apply `lower_wins` and `ignore` to a deck in the library's own format."""
    for option, given in {"columns": options.columns is not None, **options.roles}.items():
        if given:
            cause = f"{argument(option)} is for a table, and this deck is not one"
            report.stop(f"{cause}: leave it out")
    report.decide("format", "the library's own", "it says what everything is")
    stats = {stat.key: [stat.key, stat.name] for stat in deck.stats}
    labels = {label: [label] for card in deck for label in card.info if label not in stats}
    low = columns_named(options.lower_wins, stats, argument("lower_wins"), report)
    gone = columns_named(options.ignore, stats | labels, argument("ignore"), report)
    report.raise_faults()
    for key in gone:
        report.decide("role", "left out", f"{argument('ignore')} says so", f"column {quote(key)}")
    kept = [stat for stat in deck.stats if stat.key not in gone]
    kept = [attrs.evolve(stat, better="low") if stat.key in low else stat for stat in kept]
    for stat in kept:
        reason = f"{argument('lower_wins') if stat.key in low else 'the file'} says so"
        change = argument("lower_wins", [stat.key]) if stat.better == "high" else ""
        report.decide("arrow", stat.better, reason, f"column {quote(stat.key)}", change)
    if not (low or gone):
        return deck
    cards = []
    for card in deck:
        values = {key: value for key, value in card.values.items() if key not in gone}
        info = {label: text for label, text in card.info.items() if label not in gone}
        cards.append(attrs.evolve(card, values=values, info=info))
    return attrs.evolve(deck, cards=cards, stats=kept)


def _with_pack_changed(deck: Deck, options: Options, report: Report) -> Deck:
    """Apply `name`, `super_trump`, `yellow` and `red`."""
    given = {"name": options.name, "yellow": options.yellow, "red": options.red}
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if options.super_trump is not None:
        try:
            codes = {deck.find(text).code for text in options.super_trump}
        except DeckError as error:
            report.stop(str(error), "super_trump")
        changes["cards"] = [attrs.evolve(card, super_trump=card.code in codes) for card in deck]
    return attrs.evolve(deck, **changes) if changes else deck
