"""`load_deck` and `explain_deck`: from a name, a path, an open file or rows to a deck."""

import codecs
import json
import os
import re
import tomllib
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from pathlib import PurePath
from typing import (
    Any,
    Final,
    Literal,
    NamedTuple,
    Protocol,
    TypeAlias,
    TypeVar,
    runtime_checkable,
)

from cardrules.core import checks
from cardrules.core.checks import quote
from cardrules.core.deck import Deck, Stat
from cardrules.core.errors import DeckError
from cardrules.decks.native import (
    built_in_languages,
    deck_from_native,
    language_to_use,
    translate_built_in,
)
from cardrules.decks.report import (
    MOST_BYTES,
    MOST_CARDS,
    MOST_DEPTH,
    DeckExplanation,
    DeckWarning,
    Options,
    Report,
    field,
    names,
    printable,
    tidy,
    with_columns_changed,
    with_pack_changed,
)

# --- `load_deck` and `explain_deck`: from a name, a path, an open file or rows to a deck.

Key = TypeVar("Key")  # a mapping's keys are invariant, and pandas types a row's as Hashable

_FOLDER = resources.files("cardrules.decks") / "builtin"


@runtime_checkable
class Readable(Protocol):
    """An open file, of text or of bytes."""

    def read(self, size: int, /) -> str | bytes: ...


Source: TypeAlias = (
    str | os.PathLike[str] | Readable | Iterable[Mapping[Key, object]] | Mapping[str, object]
)


def deck_names() -> tuple[str, ...]:
    """The names of the built-in decks, in alphabetical order."""
    files = (file.name for file in _FOLDER.iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in files if name.endswith(".toml")))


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
        encoding: The text's encoding, such as `"cp1253"`, if it is not UTF-8.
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
    if not isinstance(name_column, str | None):
        name_column = checks.sequence(name_column, "name_column", DeckError)
    if family_column is not None:
        checks.text(family_column, "family_column")
    if columns is not None:
        columns = checks.sequence(columns, "columns", DeckError)
    if decimal is not None:
        checks.one_of(decimal, "decimal", (".", ","), DeckError)
    typed = checks.mapping(ranks, "ranks")
    ranked = {column: Stat(column, ranks=words).ranks for column, words in typed.items()}
    if not all(ranked.values()):
        raise DeckError("ranks needs the words of each stat, from the lowest to the highest")
    options = Options(
        name=None if name is None else checks.text(name, "name"),
        lang=None if lang is None else checks.text(lang, "lang"),
        lower_wins=names(lower_wins, "lower_wins"),
        columns=None if columns is None else names(columns, "columns"),
        ignore=names(ignore, "ignore"),
        super_trump=None if super_trump is None else names(super_trump, "super_trump"),
        yellow=yellow,
        red=red,
        encoding=None if encoding is None else checks.text(encoding, "encoding"),
        decimal=decimal,
        name_column=() if name_column is None else names(name_column, "name_column"),
        family_column=() if family_column is None else (family_column,),
        stat_columns=names(stat_columns, "stat_columns"),
        ranks=ranked,
    )
    report = Report()
    deck = with_pack_changed(read_deck(source, options, report), options, report)
    return DeckExplanation(deck, tuple(report.decisions), tuple(report.warnings()))


def read_deck(source: object, options: Options, report: Report) -> Deck:
    """A built-in deck, one in the library's own format, or one imported from any other table.

    The readers are imported only when they are needed, so that a built-in deck loads quickly.
    """
    if isinstance(source, str) and source in deck_names():
        report.source = source
        try:
            lang = language_to_use(options.lang, built_in_languages(), report)
        except DeckError as error:
            raise DeckError(f"{source}: {error}") from None
        return with_columns_changed(_built_in(source, lang or "en"), options, report)

    document = _open(source, options, report)
    if document.kind == "native":
        from cardrules.decks.native import read_native

        deck = read_native(document.content, options.lang, report)
        return with_columns_changed(deck, options, report)

    from cardrules.decks.importing import import_deck

    return import_deck(document, options, report)


def _open(source: object, options: Options, report: Report) -> "Document":

    if isinstance(source, str | os.PathLike):
        path = os.fsdecode(source)
        report.source = printable(path if len(path) < 300 else f"{path[:60]}...")
        return document_from_file(_read_path(path, report), path, options.encoding, report)
    if isinstance(source, Readable):
        labels = (getattr(source, field, None) for field in ("filename", "name"))
        filename = next((label for label in labels if isinstance(label, str)), "")
        report.source = printable(filename) or "the file"
        if not (content := _read_to_end(source, report)):
            report.stop("it is empty, or was read already: if so, call its seek(0) first")
        return document_from_file(content, filename, options.encoding, report)
    if isinstance(source, Mapping):
        report.source = "the data"
        return document_from_data(dict(source), report)
    if hasattr(source, "to_dict"):
        raise DeckError('give a data frame as rows: load_deck(df.to_dict("records"))')
    if isinstance(source, Iterable) and not isinstance(source, bytes | bytearray):
        return Document("rows", source)
    raise DeckError(
        f"give a built-in deck's name, a path, an open file (io.BytesIO makes one of bytes) "
        f"or rows, not {checks.quote(source)}"
    )


def _read_path(path: str, report: Report) -> str | bytes:
    try:
        with open(path, "rb") as file:
            return _read_to_end(file, report)
    except DeckError:
        raise
    except (OSError, ValueError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        built_in = checks.listing(deck_names())
        report.stop(f"{why}. Give the path of a deck file, or one of {built_in}")


def _read_to_end(file: Readable, report: Report) -> str | bytes:
    """The rest of a file, which a stream may give in pieces. It stops just past the limit."""
    pieces: list[Any] = []
    room = MOST_BYTES + 1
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


@cache  # holds no more than each deck in each language
def _built_in(name: str, lang: str) -> Deck:
    data = tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))
    if lang != "en":
        translate_built_in(data, name, lang)
    return deck_from_native(data, None)


# --- From bytes to text.

_BYTE_ORDER_MARKS: Final = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark is the start of this one
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_COMMON_LETTERS: Final = {"cp1253": "αεηιοτσςνάέήίόρ", "cp1251": "аеиоятнсрлвк"}
_DOS_END_OF_FILE: Final = "\x1a"


def to_text(content: bytes | str, encoding: str | None, report: Report) -> str:
    """A file's text, with no byte-order mark, no NUL and one kind of line end."""
    text = _decode(content, encoding, report) if isinstance(content, bytes) else content
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        report.stop("it is not text, for it has a NUL: save it as CSV in UTF-8", f"line {line}")
    return text.removesuffix(_DOS_END_OF_FILE)


def _decode(data: bytes, given: str | None, report: Report) -> str:
    if marked := [name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)]:
        encoding, reason = marked[0], "the file starts with its byte-order mark"
    elif given is not None:
        encoding, reason = given, "encoding= says so"
    else:
        encoding, reason = _guess(data)
        if encoding != "utf-8":
            report.warn(
                f"it is not UTF-8, so it was read as {encoding}. If the names look wrong, "
                f"save it as UTF-8 or pass encoding=, such as 'cp1250' (Central European) "
                f"or 'cp1254' (Turkish)"
            )
    report.decide("encoding", encoding, reason, option="" if marked else "encoding=")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cure = "save it as UTF-8, or pass the right encoding="
        report.stop(f"it is not {encoding}: {cure}", f"line {line}")
    except (LookupError, ValueError):
        report.stop(f"there is no text encoding called {quote(encoding)}: try 'utf-8' or 'cp1252'")


def _guess(data: bytes) -> tuple[str, str]:
    """The likeliest encoding, and why."""
    start = data[: 2**16]
    even_zeros, odd_zeros = start[::2].count(0), start[1::2].count(0)
    if 20 * abs(even_zeros - odd_zeros) > len(start):
        encoding = "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
        return encoding, "every second byte is often zero"
    if _decodes(data, "utf-8"):
        return "utf-8", "the bytes are valid UTF-8"
    # In Greek and Cyrillic these bytes make whole words. In Western text they stand alone.
    runs = re.findall(rb"[\xb8-\xff]+", start)
    letters = b"".join(runs)
    pages = ["cp1252", "cp1250"]
    if len(letters) > 2 * len(runs):
        pages = sorted(_COMMON_LETTERS, key=lambda page: -_count_common(letters, page)) + pages
    page = next((page for page in pages if _decodes(data, page)), "latin-1")
    return page, "the bytes are not UTF-8, and this gives the likeliest letters"


def _count_common(letters: bytes, page: str) -> int:
    text = letters.decode(page, "ignore").lower()
    return sum(text.count(letter) for letter in _COMMON_LETTERS[page])


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


# --- Telling what kind of thing a file holds, and parsing it if that is JSON or TOML.

_UNNAMED: Final = "Deck"
_OLD_EXCEL: Final = b"\xd0\xcf\x11\xe0"
_ZIP: Final = b"PK\x03\x04"
_LIKE_JSON: Final = re.compile(r'\s*(?:\{|\[\s*[\[\]{"])')
_LIKE_XML: Final = re.compile(r"\s*<(?:[?!]|[^\W\d].*?(?:</|/>))", re.DOTALL)
_LIKE_TOML: Final = re.compile(r"^[ \t]*format[ \t]*=", re.IGNORECASE | re.MULTILINE)
# `re` keeps a note of every repeat until its atomic group ends, so escapes are taken in batches.
_INSIDE_A_STRING: Final = r'(?>(?:[^"\\\n]+|\\.?){1,1000})*'
_STRING_OR_NO_BREAK_SPACE: Final = re.compile(rf"""("{_INSIDE_A_STRING}"?|'[^'\n]*'?)|\xa0""")
_KEY_PART: Final = rf"""(?>[ \t]*(?:[\w-]+|"(?>{_INSIDE_A_STRING})"|'[^'\n]*')[ \t]*\.)"""
_LONG_DOTTED_KEY: Final = re.compile(rf"(?>^[ \t\[]*|[{{,]){_KEY_PART}{{100}}", re.MULTILINE)
_CARD_HEADING: Final = re.compile(r"^\[(?:\[cards\]|cards\.\w+)\]", re.MULTILINE)
_CARDS_TABLE: Final = re.compile(r"^\[cards\]$.*?(?=\n[ \t]*\[|\Z)", re.MULTILINE | re.DOTALL)
_INLINE_CARD: Final = re.compile(r'^"?\w+"? *= *\{', re.MULTILINE)


class Document(NamedTuple):
    """What a source holds, and what to call a deck that has no name of its own.

    The content of a workbook is bytes, and that of a delimited file, such as CSV, is text.
    JSON and the library's own format are parsed already, and rows are as the caller gave them.
    """

    kind: Literal["native", "workbook", "delimited", "json", "rows"]
    content: Any
    name: str = _UNNAMED


def document_from_file(
    content: bytes | str, filename: str, encoding: str | None, report: Report
) -> Document:
    """The suffix says what a file holds. With any other suffix, the content shows it."""
    if len(content) > MOST_BYTES:
        report.stop("it is larger than 16 MB, which is the limit")
    path = PurePath(filename.encode(errors="replace").decode())
    name, suffix = tidy(path.stem) or _UNNAMED, path.suffix.lower()
    if isinstance(content, bytes):
        if content.startswith(_OLD_EXCEL) or suffix in (".ods", ".numbers"):
            report.stop("this kind of workbook cannot be read: save it as CSV, or as plain .xlsx")
        if content.startswith(_ZIP) or suffix == ".xlsx":
            return Document("workbook", content, name)
    text = to_text(content, encoding, report)
    if _LIKE_XML.match(text):
        report.stop("it is XML or HTML, which cannot be read: save the cards as CSV, one to a row")
    if suffix not in (".toml", ".json", ".csv", ".tsv"):
        suffix = ".json" if _LIKE_JSON.match(text) else ".toml" if _LIKE_TOML.search(text) else ""
    if suffix == ".toml":
        _limit_toml(text, report)
        data = _parse(text, "TOML", report)
        _check_nesting(data, report)
        return Document("native", data, name)
    if suffix == ".json":
        return document_from_data(_parse(text, "JSON", report), report, name)
    return Document("delimited", text, name)


def document_from_data(data: Any, report: Report, name: str = _UNNAMED) -> Document:
    """JSON that has been parsed."""
    _check_nesting(data, report)
    has_format = isinstance(data, dict) and type(field(data, {"format"})) in (int, float)
    return Document("native" if has_format else "json", data, name)


def _limit_toml(text: str, report: Report) -> None:
    """Refuse TOML that is plainly past a limit, since tomllib would take seconds to parse it."""
    if '"""' not in text and "'''" not in text:  # in a long string, any line may look like a card
        table = _CARDS_TABLE.search(text)
        inline_cards = _INLINE_CARD.findall(table[0]) if table else []
        report.limit(len(_CARD_HEADING.findall(text)) + len(inline_cards), MOST_CARDS, "cards")
    if _LONG_DOTTED_KEY.search(text):  # its cost grows with the square of the key's length
        report.too_deep()


def _parse(text: str, syntax: Literal["JSON", "TOML"], report: Report) -> Any:
    if "\xa0" in text:  # a web page's no-break space, which neither parser takes outside a string
        text = _STRING_OR_NO_BREAK_SPACE.sub(lambda found: found[1] or " ", text)
    try:
        if syntax == "TOML":
            return tomllib.loads(text)
        return json.loads(text, object_pairs_hook=_without_repeated_keys)
    except RecursionError:
        report.too_deep()
    except ValueError as error:
        report.stop(f"it is not valid {syntax}: {error}")


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"an object has {quote(key)} twice, and one would be lost: remove it")
    return found


def _check_nesting(data: Any, report: Report) -> None:
    """Refuse deep nesting, and keys that JSON could not have had."""
    level = [data] if isinstance(data, list | dict) else []
    for _ in range(MOST_DEPTH):
        below: dict[int, Any] = {}  # by id, since data may hold the same list many times
        for item in level:
            if isinstance(item, dict) and not all(isinstance(key, str) for key in item):
                report.stop(f"every key must be text, unlike some in {quote(item)}")
            values = item.values() if isinstance(item, dict) else item
            below |= {id(value): value for value in values if isinstance(value, list | dict)}
        level = list(below.values())
    if level:
        report.too_deep()
