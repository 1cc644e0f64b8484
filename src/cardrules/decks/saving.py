"""`save_deck`: from a deck to a file."""

import os
import warnings
from pathlib import PurePath

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.core.files import write_in_one_step
from cardrules.decks.report import MOST_BYTES, MOST_CARDS, MOST_STATS, DeckWarning, Report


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
        raise DeckError(f"save_deck takes a deck and then a path, not {checks.quote(deck)} first")
    if not isinstance(path, str | os.PathLike):
        raise DeckError(f"give the path of the file to write, not {checks.quote(path)}")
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
    # These are imported only now, so that a built-in deck loads quickly.
    from cardrules.decks.csv_export import lost_in_csv, to_csv
    from cardrules.decks.native_files import to_json, to_toml

    writers = {".toml": to_toml, ".json": to_json, ".csv": to_csv}
    suffix = PurePath(filename).suffix.lower()
    if suffix not in writers:
        report.stop("the suffix chooses the format: end the path in .toml, .json or .csv")
    report.limit(len(deck), MOST_CARDS, "cards")
    report.limit(len(deck.stats), MOST_STATS, "stats")
    content = writers[suffix](deck).encode()
    report.limit(len(content), MOST_BYTES, "bytes (16 MB)")
    if suffix == ".csv":
        try:
            lost = "; ".join(lost_in_csv(deck, content, filename))
        except DeckError as error:
            report.stop(f"CSV cannot hold this deck, so save it as .toml or .json. As CSV: {error}")
        if lost:
            report.warn(f"CSV cannot hold {lost}. Save as .toml or .json to keep everything")
    return content
