"""`cardrules trim`."""

import os
import warnings
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

import attrs

from cardrules import Card, CardRulesError, Deck, DeckWarning, deck_names, save_deck
from cardrules.analysis import trim_deck
from cardrules.cli import files, flags
from cardrules.cli.check import summary
from cardrules.cli.flags import UsageError
from cardrules.cli.terminal.screen import BOLD, YELLOW, Terminal, progress_bar
from cardrules.present import clean_text
from cardrules.present.cards.pictures import find_picture, without_metadata


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s DECK -o FILE [options]"
    add("deck", metavar="DECK", help=flags.DECK_HELP)
    add("-o", "--output", required=True, metavar="FILE", help="the .toml, .json or .csv to write")
    add("--force", action="store_true", help="replace that file if it is there")
    add("--cards", type=flags.number(2), metavar="N", help="in the pack (default: 8 families)")
    add("--family-size", type=flags.number(2), default=4, metavar="N", help="(default: 4)")
    add("--keep", action="append", metavar="CARD", help="it must stay: a code or name (repeatable)")
    add("--seed", type=flags.number(0), default=0, metavar="N", help="another gives another pack")
    flags.add_deck_options(parser)


def run(args: Namespace, out: Terminal) -> None:
    _check_output(args)
    table = flags.read_deck(args)
    pictures = _Pictures(table, args.deck, args.output)
    with warnings.catch_warnings(record=True) as caught, progress_bar() as bar:
        warnings.simplefilter("always", DeckWarning)
        pack = trim_deck(
            pictures.without_the_lost(table),
            args.cards or 8 * args.family_size,
            family_size=args.family_size,
            seed=args.seed,
            keep=args.keep or (),
            progress=bar,
        )
    notes = [flags.with_flags(str(w.message)) for w in caught if w.category is DeckWarning]
    _check_output(args)  # again, since that took a while
    pack, moves = pictures.take_along(pack)
    _make_folder(Path(args.output).parent)
    save_deck(pack, args.output)

    out.tell(f"Wrote {args.output}: {summary(pack)}, chosen from {len(table):,}.", BOLD)
    out.say()
    for key, codes in pack.families.items():
        family = key if pack.family_names[key] == key else f"{key} ({pack.family_names[key]})"
        out.tell(f"{family}: {', '.join(pack[code].name for code in codes)}")
    out.say()
    if gaps := [card for card in pack if None in card.values.values()]:
        notes.append(f"a value is missing on {_codes(gaps)}")
    for note in notes + moves:
        out.tell(f"Note: {note.rstrip('.')}.", YELLOW)
    if pack.stats and not any(note.startswith("a flaw remains") for note in notes):
        out.tell("No flaw was found.")
    out.tell(f"For the whole report: cardrules check {files.shell_quoted(args.output)}")


def _check_output(args: Namespace) -> None:
    if not args.output.lower().endswith((".toml", ".json", ".csv")):
        raise UsageError("give -o a name that ends in .toml, .json or .csv, such as pack.toml")
    with suppress(OSError):  # one of them is not there
        if args.deck not in deck_names() and os.path.samefile(args.deck, args.output):
            raise UsageError("-o names the table itself: give another file, such as pack.toml")
    if os.path.lexists(args.output) and not args.force:
        raise UsageError(
            f"{clean_text(args.output)} is there already: give -o a new file, or add --force to "
            f"replace it"
        )


class _Pictures:
    """The table's pictures. A pack can be printed only with those inside its own folder."""

    def __init__(self, table: Deck, source: str, output: str) -> None:
        self._old, self._new = (Path(os.path.realpath(Path(f).parent)) for f in (source, output))
        self._copies = self._new / f"{Path(output).stem}-pictures"
        self._files = {name: self._find(name) for card in table if (name := card.image)}
        self._lost = {_row(card): card.image for card in table if self._is_lost(card)}

    def without_the_lost(self, table: Deck) -> Deck:
        """So that a row whose picture is there is preferred to one that only names a picture."""
        if not any(self._files.values()):
            return table
        cards = (attrs.evolve(card, image=None) if self._is_lost(card) else card for card in table)
        return attrs.evolve(table, cards=cards)

    def take_along(self, pack: Deck) -> tuple[Deck, list[str]]:
        """Copy the pictures that need it. The result is the pack with its new paths, and notes."""
        cards, lacking, copies, notes = [], [], {}, []
        for card in pack:
            name = card.image or self._lost.get(_row(card))
            file = self._files[name] if name else None
            if not file:
                lacking.append(card)
            elif not file.is_relative_to(self._new):
                copy = self._copies / file.relative_to(self._old)
                try:
                    copies[copy], file = without_metadata(file), copy
                except CardRulesError as error:
                    file = None
                    notes.append(str(error))
            cards.append(attrs.evolve(card, image=name and self._new_name(name, file)))
        _copy(copies)
        if copies:
            notes.append(f"the pictures were copied to {self._copies.name}, beside the pack")
        if lacking and self._files:
            notes.append(f"there is no picture inside the table's folder for {_codes(lacking)}")
        return attrs.evolve(pack, cards=cards), list(dict.fromkeys(notes))

    def _is_lost(self, card: Card) -> bool:
        return card.image is not None and self._files[card.image] is None

    def _find(self, name: str) -> Path | None:
        """A table may come from anyone, so a file outside the two folders does not count."""
        try:
            return find_picture(self._old, name, self._new)
        except (CardRulesError, OSError, ValueError):
            return None

    def _new_name(self, name: str, file: Path | None) -> str:
        """A picture that was not found keeps its name, so that it can be put beside the pack."""
        return file.relative_to(self._new).as_posix() if file and self._old != self._new else name


def _row(card: Card) -> Card:
    """What is the same about a card in the table and in the pack."""
    return attrs.evolve(card, code="A1", image=None)


def _copy(pictures: dict[Path, bytes]) -> None:
    """Make each copy that is not there yet. No file is replaced."""
    try:
        for copy, content in pictures.items():
            if os.path.lexists(copy) and copy.read_bytes() != content:
                raise CardRulesError(
                    f"{clean_text(str(copy))} is there already, and differs from the new copy: "
                    f"move it away, or give -o another name"
                )
    except OSError as error:
        name = clean_text(str(error.filename))
        raise CardRulesError(f"{name} cannot be read: {error.strerror}") from error
    for copy, content in pictures.items():
        if not copy.exists():
            _make_folder(copy.parent)
            files.replace(str(copy), content)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        name = clean_text(str(folder))
        raise CardRulesError(f"the folder {name} cannot be made: {error.strerror}") from error


def _codes(cards: list[Card]) -> str:
    return ", ".join(card.code for card in cards)
