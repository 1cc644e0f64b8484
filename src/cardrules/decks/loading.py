"""`load_deck` and `explain_deck`: from a name, a path, an open file or rows to a deck."""

import codecs
import os
import re
import warnings
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any, Final, Literal, Protocol, TypeAlias, TypeVar, runtime_checkable

from cardrules.core.checks import listing, quote
from cardrules.core.deck import Deck
from cardrules.core.text import fold
from cardrules.decks import parsing
from cardrules.decks.native import built_in_deck, deck_names, read_native
from cardrules.decks.report import DeckExplanation, DeckWarning, Options, Report, argument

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
    higher_wins: str | Iterable[str] = (),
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

    It reads CSV, TSV, text parted by spaces, JSON, the library's TOML, and `.xlsx` and `.ods`
    workbooks, which need the `xlsx` extra. What an argument says overrides what the file says.

    Args:
        source: A name from [`deck_names`][cardrules.deck_names], a path, an open file, rows that
            are mappings, such as `df.to_dict("records")`, or the data from `to_data(deck)`.
        name: The deck's name. It defaults to the one in the file, or else to the file's own.
        lang: The language of the names, such as `"el"`, in a deck that has several. It defaults to
            English, or to the file's first. Codes and stat keys are the same in every language.
            If the deck lacks one from `present.load_language`, another stands in, with a warning.
        lower_wins: The stats in which the lowest value wins.
        higher_wins: The stats in which the highest value wins, whatever arrow the file has.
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
    higher_wins: str | Iterable[str] = (),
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
    options, filename = Options(**given), _filename(source)
    report = Report(filename or ("the file" if isinstance(source, Readable) else ""))
    if isinstance(source, str) and source in deck_names():
        content: Any = built_in_deck(source, lang, report)
    else:
        content = _content(source, filename, options, report)
    if isinstance(content, Deck):
        deck = options.change_columns(content, report)
    else:
        from cardrules.decks.importing import import_deck  # only now, as it is slow to import

        deck = import_deck(content, filename, options, report)
    deck = options.change_pack(deck, report)
    return DeckExplanation(deck, tuple(report.decisions), tuple(report.warnings()))


def _filename(source: object) -> str:
    """A path, or the name of an open file or an upload. It is empty if there is none."""
    labels = [os.fsdecode(source)] if isinstance(source, str | os.PathLike) else []
    if not labels and isinstance(source, Readable):
        labels = [getattr(source, "filename", ""), getattr(source, "name", "")]
    name = next((label for label in labels if label and isinstance(label, str)), "")
    return name.encode(errors="replace").decode()


# --- From a source to a deck in the library's format, or else to content for the importer

_OLD_EXCEL: Final = b"\xd0\xcf\x11\xe0"
_ZIP: Final = b"PK\x03\x04"
_LIKE_JSON: Final = re.compile(r'\s*(?:\{|\[\s*[\[\]{"])')
_LIKE_XML: Final = re.compile(r"\s*<(?:[?!]|[^\W\d].*?(?:</|/>))", re.DOTALL)
_LIKE_TOML: Final = re.compile(r"^[ \t]*format[ \t]*=", re.IGNORECASE | re.MULTILINE)


def _content(source: object, filename: str, options: Options, report: Report) -> object:
    suffix = PurePath(filename).suffix.lower()
    if isinstance(source, str | os.PathLike):
        try:
            file = open(source, "rb")  # noqa: SIM115
        except (OSError, ValueError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            report.stop(f"{why}. Give the path of a deck file, or one of {listing(deck_names())}")
        with file:
            return _parsed(_read(file, report), suffix, options, report)
    if isinstance(source, Readable):
        if not (content := _read(source, report)):
            report.stop("it is empty, or was read already: if so, call its seek(0) first")
        return _parsed(content, suffix, options, report)
    if isinstance(source, Mapping):
        try:
            parsing.check_depth(data := dict(source))
        except ValueError as error:
            report.stop(str(error))
        return read_native(data, options.lang, report) if _has_a_format(data) else data
    if hasattr(source, "to_dict"):
        report.stop('give a data frame as rows: load_deck(df.to_dict("records"))')
    if isinstance(source, bytes | bytearray) or not isinstance(source, Iterable):
        sources = "a built-in deck's name, a path, an open file (io.BytesIO makes one of bytes)"
        report.stop(f"give {sources} or rows, not {quote(source)}")
    return iter(source)


def _read(file: Readable, report: Report) -> str | bytes:
    """The rest of a file, which a stream may give in pieces."""
    pieces: list[Any] = []
    size = 0
    while size <= parsing.MOST_BYTES:
        try:
            piece = file.read(2**16)
        except (OSError, ValueError) as error:
            report.stop(f'it cannot be read, so open it anew, with "rb": {error}')
        if not piece:
            return "".join(pieces) if pieces and isinstance(pieces[0], str) else b"".join(pieces)
        if not isinstance(piece, str | bytes):
            if hasattr(piece, "close"):
                piece.close()  # an async read() gave a coroutine, which warns if left open
            report.stop("its read() gives neither text nor bytes: for an upload, pass its .file")
        pieces.append(piece)
        size += len(piece)
    report.stop("it is larger than 16 MB, which is the limit: keep photos in files of their own")


def _parsed(content: bytes | str, suffix: str, options: Options, report: Report) -> object:
    """The suffix says what a file holds. With any other suffix, the content shows it."""
    if isinstance(content, bytes):
        if content.startswith(_OLD_EXCEL) or suffix == ".numbers":
            report.stop("this kind of workbook cannot be read: save it as CSV, .xlsx or .ods")
        if content.startswith(_ZIP) or suffix in (".xlsx", ".ods"):
            return content
    text = _text(content, options.encoding, report)
    if _LIKE_XML.match(text):
        report.stop("it is XML or HTML, which cannot be read: save the cards as CSV, one to a row")
    if suffix not in (".toml", ".json", ".csv", ".tsv"):
        suffix = ".json" if _LIKE_JSON.match(text) else ".toml" if _LIKE_TOML.search(text) else ""
    if suffix not in (".toml", ".json"):
        return text
    parse = parsing.parse_toml if suffix == ".toml" else parsing.parse_json
    try:
        data = parse(parsing.with_plain_spaces(text) if "\xa0" in text else text)
    except ValueError as error:
        report.stop(f"it cannot be read as {suffix[1:].upper()}: {error}")
    if suffix == ".toml" or _has_a_format(data):
        return read_native(data, options.lang, report)
    return data if isinstance(data, list | dict) else [data]


def _has_a_format(data: object) -> bool:
    """JSON is in the library's own format if it has a `format` number."""
    fields = data.items() if isinstance(data, dict) else ()
    return any(fold(key) == "format" and type(value) in (int, float) for key, value in fields)


def _text(content: bytes | str, given: str | None, report: Report) -> str:
    """A file's text, with no byte-order mark and one kind of line end."""
    encoding = given or "utf-8"
    if isinstance(content, bytes):
        option = argument("encoding")
        reason = f"{option} says so" if given else "the bytes are valid"
        if content.startswith(codecs.BOM_UTF8):
            encoding, reason, option = "utf-8", "the file starts with its byte-order mark", ""
        report.decide("encoding", encoding, reason, option=option)
        try:
            content = content.decode(encoding)
        except UnicodeDecodeError as error:  # end the text there with a NUL, which is refused below
            content = error.object[: error.start].decode(encoding, "replace") + "\0"
        except (LookupError, ValueError):
            report.stop(f"there is no text encoding called {quote(given)}: try 'utf-8' or 'cp1252'")
    text = content.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:  # no text has one, but UTF-16 and binary files do, and may decode as UTF-8
        line = 1 + text.count("\n", 0, text.index("\0"))
        report.stop(
            f'it is not {encoding.upper()} text: save it as "CSV UTF-8", or pass '
            f"{argument('encoding')} with its encoding, such as 'cp1252' for Western Windows, "
            f"'cp1250' for Central European, 'cp1253' for Greek, 'cp1254' for Turkish, or 'utf-16'",
            f"line {line}",
        )
    return text.removesuffix("\x1a")  # with which DOS ended a file
