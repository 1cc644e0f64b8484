"""`load_deck` and `explain_deck`: from a name, a path, an open file or rows to a deck."""

import os
import tomllib
import warnings
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypeVar, runtime_checkable

from cardrules.core import checks
from cardrules.core.card import Stat
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.decks.explanation import DeckExplanation
from cardrules.decks.native import deck_from_native
from cardrules.decks.options import Options, names, with_columns_changed, with_pack_changed
from cardrules.decks.report import MOST_BYTES, DeckWarning, Report, printable
from cardrules.decks.translations import built_in_languages, language_to_use, translate_built_in

if TYPE_CHECKING:
    from cardrules.decks.documents import Document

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
        from cardrules.decks.native_files import read_native

        deck = read_native(document.content, options.lang, report)
        return with_columns_changed(deck, options, report)

    from cardrules.decks.importing.pipeline import import_deck

    return import_deck(document, options, report)


def _open(source: object, options: Options, report: Report) -> "Document":
    from cardrules.decks.documents import Document, document_from_data, document_from_file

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
