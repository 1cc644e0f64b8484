"""`save_deck`: from a deck to a file."""

import os
import warnings

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.core.files import write_in_one_step
from cardrules.decks.report import DeckWarning, printable


def save_deck(deck: Deck, path: str | os.PathLike[str]) -> None:
    """Write a deck to a file, in the format that the path's suffix names.

    TOML and JSON load back as an equal deck. CSV has no place for some things, such as the
    deck's source, and a warning lists them. A file that is there already is replaced in one step,
    so a failed write leaves it as it was.

    Args:
        deck: The deck to save.
        path: It ends in `.toml`, `.json` or `.csv`.

    Raises:
        DeckError: The suffix is none of those, the file cannot be written, or `load_deck` would
            refuse it, as it does a deck past its limits.

    Warns:
        DeckWarning: The CSV file will not load back as an equal deck.
    """
    from cardrules.decks.csv_export import written  # here, to keep `load_deck` quick to import

    if not isinstance(deck, Deck):
        raise DeckError(f"save_deck takes a deck and then a path, not {checks.quote(deck)} first")
    if not isinstance(path, str | os.PathLike):
        raise DeckError(f"give the path of the file to write, not {checks.quote(path)}")
    filename = os.fsdecode(path)
    content, lost = written(deck, filename)
    if lost:
        message = f"CSV cannot hold {'; '.join(lost)}. Save as .toml or .json to keep everything"
        warnings.warn(f"{printable(filename)}: {message}", DeckWarning, stacklevel=2)
    try:
        write_in_one_step(filename, content)
    except (OSError, ValueError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise DeckError(f"{printable(filename)} cannot be written: {why}") from error
