"""The commands that work on a deck: `decks`, `check`, `trim` and `print`."""

import os
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Hashable, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, Final

import attrs

import cardrules
from cardrules import (
    Card,
    CardRulesError,
    Deck,
    DeckExplanation,
    DeckWarning,
    Stat,
    deck_names,
    present,
)
from cardrules.analysis import trim_deck
from cardrules.analysis.balancing import ENOUGH_GAMES, bullet, flaws_of
from cardrules.cli import flags
from cardrules.cli.flags import GAMES, UsageError, number
from cardrules.cli.terminal import BOLD, YELLOW, Terminal, progress_bar
from cardrules.core.checks import counted, echo, listing, quote
from cardrules.present.cards.pictures import find_picture, without_metadata
from cardrules.present.words.sentences import ARROWS

# --- cardrules decks


def add_decks_flags(parser: ArgumentParser) -> None:
    flags.add_json(parser)


def run_decks(args: Namespace, out: Terminal) -> None:
    built_in = {key: cardrules.load_deck(key) for key in deck_names()}
    if args.json:
        out.json([_as_data(key, deck) for key, deck in built_in.items()])
        return
    for key, deck in built_in.items():
        out.tell(f"{key}: {deck.name}, {_summary(deck)}", BOLD)
        out.tell(", ".join(f"{stat.name} {ARROWS[stat.better]}" for stat in deck.stats))
        out.say()
    out.tell(f"To play one: cardrules play trumps --deck {next(iter(built_in))}")


def _as_data(key: str, deck: Deck) -> object:
    stats, source = [attrs.asdict(stat) for stat in deck.stats], deck.source
    return {"deck": key, "name": deck.name, "cards": len(deck), "stats": stats, "source": source}


def _summary(deck: Deck) -> str:
    cards = "1 card" if len(deck) == 1 else f"{len(deck):,} cards"
    families = "1 family" if len(deck.families) == 1 else f"{len(deck.families):,} families"
    penalties = [f"{n:,} {name}" for name, n in (("yellow", deck.yellow), ("red", deck.red)) if n]
    return ", ".join([f"{cards} in {families}", *penalties])


# --- cardrules check

_MOST_STATS: Final = 12  # as many as can be read on a printed card
_ROOM: Final = 21  # lines, for what there is to mend


def add_check_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s DECK [options]"
    flags.add_deck(parser, required=True)
    add("--players", type=number(2), default=2, metavar="N", help="how many seats (default: 2)")
    add("--games", type=number(1), metavar="N", help="how many games the balance report plays")
    add("--all", action="store_true", help="also show every card, guess and figure")
    flags.add_json(parser)
    flags.add_house_rules(parser, ["trumps"])
    flags.add_deck_options(parser)


def run_check(args: Namespace, out: Terminal) -> None:
    reading = flags.explain_deck(args)
    deck, players, report = reading.deck, args.players, None
    obstacles = {game: _obstacle(game, deck, players) for game in GAMES}
    if not obstacles["trumps"]:
        rules = flags.chosen_rules(args, "trumps", deck, players)
        with progress_bar() as bar:
            report = cardrules.balance(deck, players, rules=rules, games=args.games, progress=bar)
    if args.json:
        games = {game: {"playable": not why, "reason": why} for game, why in obstacles.items()}
        decisions = [attrs.asdict(each) for each in reading.decisions]
        balance = report and attrs.asdict(report) | {"flaws": report.flaws}
        data = {"deck": cardrules.to_data(deck), "decisions": decisions}
        out.json(data | {"warnings": reading.warnings, "games": games, "balance": balance})
    else:
        out.tell(f"{echo(deck.name)}: {_summary(deck)}", BOLD)
        for game, why in obstacles.items():
            verdict = f"cannot be played: {why}" if why else "can be played"
            out.tell(f"{game.title()} {verdict}.", YELLOW if why else "")
        doubts = [f"Warning: {warning}" for warning in reading.warnings]
        lost = _lost_pictures(deck, Path(args.deck).parent.resolve())
        _show_what_to_mend([doubts, lost, flaws_of(deck, report)], args.all, out)
        if report and report.casual.games < ENOUGH_GAMES:
            out.tell(f"Few games were tried. --games {ENOUGH_GAMES} is slower, but can find more.")
        _show_reading(reading, None if args.all else _MOST_STATS, out)
        if args.all:
            _show_cards(deck, out)
            out.lines(f"\n{attrs.evolve(reading, warnings=())}\n\n{report or ''}")
        else:
            out.lines("\nTo turn an arrow, add --lower-wins STAT or --higher-wins STAT.")
            out.tell("For every card, each guess and the figures of play, add --all.")
    if all(obstacles.values()):
        raise CardRulesError(f"neither game can be played with this deck and {players} players")


def _obstacle(game: str, deck: Deck, players: int) -> str | None:
    """Why the game cannot be played, or `None` if it can."""
    try:
        cardrules.deal(game, deck, players)
    except cardrules.SetupError as error:
        return str(error)
    return None


def _show_what_to_mend(kinds: list[list[str]], in_full: bool, out: Terminal) -> None:
    """While the list is too long, its longest kind loses a sentence."""
    most_lines = None if in_full else _ROOM // len(kinds)
    shown = [[bullet(out.shown(text), most_lines) for text in kind] for kind in kinds]
    while not in_full and sum(heights := [len("\n".join(k).splitlines()) for k in shown]) > _ROOM:
        shown[heights.index(max(heights))].pop()
    out.say()
    out.tell("To mend:" if any(kinds) else "No flaw was found.", BOLD)
    for text in chain(*shown):
        out.lines(text)
    if more := sum(map(len, kinds)) - sum(map(len, shown)):
        out.tell(f"- And {more} more, which --all shows.")


def _lost_pictures(deck: Deck, folder: Path) -> list[str]:
    lost = []
    for card in deck:
        try:
            if card.image is not None:
                find_picture(folder, card.image)
        except CardRulesError as error:
            lost.append(f"The picture of {card.code}, {quote(card.image)}, {error}.")
    return [f"{len(lost):,} pictures cannot be used. {lost[0]}"] if lost[1:] else lost


def _show_reading(reading: DeckExplanation, most_stats: int | None, out: Terminal) -> None:
    """Enough for the author to see whether the table was read as it was meant."""
    deck, keys = reading.deck, {stat.key for stat in reading.deck.stats}
    stats, shown = deck.stats[:most_stats], ("stat", "info")
    others = [d for d in reading.decisions if d.topic == "role" and d.choice not in shown]
    out.say()
    out.tell("How it was read:", BOLD)
    width = min(24, max((out.measure(stat.name) for stat in stats), default=0))
    for stat in stats:
        wins = f"{ARROWS[stat.better]} {out.fit(stat.name, width)}  {stat.better + 'est wins':12}"
        out.say(out.fit(f"  {wins}  {_spread(stat, deck)}", 80))
    lists = {
        "More stats": [stat.name for stat in deck.stats[len(stats) :]],
        "The first cards": [card.name for card in deck.cards[:3]],
        "Super trump": [card.name for card in deck if card.super_trump],
        # A cell that gave no value is in the info too.
        "Shown as text, and never called": [k for card in deck for k in card.info if k not in keys],
        "Other columns": [f"{d.place.removeprefix('column ')} ({d.choice})" for d in others],
    }
    for title, items in lists.items():
        if items:
            out.lines(bullet(out.shown(f"{title}: {', '.join(dict.fromkeys(items))}"), 2))


def _spread(stat: Stat, deck: Deck) -> str:
    values = sorted(value for card in deck if (value := card.values[stat.key]) is not None)
    ends = " to ".join(present.format_value(value, stat) for value in values[:1] + values[-1:])
    return f"{ends} ({len(deck) - len(values):,} missing)" if len(values) < len(deck) else ends


def _show_cards(deck: Deck, out: Terminal) -> None:
    bare = [attrs.evolve(stat, unit="") for stat in deck.stats]
    rows = [["", "Card", *(out.fit(stat.name, 12).rstrip() for stat in bare), ""]]
    for card in deck:
        values = (present.format_value(card.values[stat.key], stat) for stat in bare)
        rows.append([card.code, card.name, *values, "★ super trump" if card.super_trump else ""])
    out.say()
    out.table(rows, right=range(2, 2 + len(bare)), styles=[BOLD] + [""] * len(deck))


# --- cardrules trim


def add_trim_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s DECK -o FILE [options]"
    flags.add_deck(parser, required=True)
    add("-o", "--output", required=True, metavar="FILE", help="the .toml, .json or .csv to write")
    add("--force", action="store_true", help="replace that file if it is there")
    add("--cards", type=number(2), metavar="N", help="in the pack (default: up to 8 families)")
    add("--family-size", type=number(2), default=4, metavar="N", help="(default: 4)")
    add("--keep", action="append", metavar="CARD", help="it must stay: a code or name (repeatable)")
    add("--seed", type=number(0), default=0, metavar="N", help="another gives another pack")
    flags.add_deck_options(parser)


def run_trim(args: Namespace, out: Terminal) -> None:
    _check_output(args)
    table = flags.read_deck(args)
    pictures = _Pictures(table, args.deck, args.output)
    with warnings.catch_warnings(record=True) as caught, progress_bar() as bar:
        pack = trim_deck(
            pictures.without_the_lost(table),
            args.cards or min(8, len(table) // args.family_size or 1) * args.family_size,
            family_size=args.family_size,
            seed=args.seed,
            keep=args.keep or (),
            progress=bar,
        )
    notes = [str(warning.message) for warning in caught if warning.category is DeckWarning]
    _check_output(args)  # again, since that took a while
    if dropped := pictures.dropped(table, pack):
        lost = f"{counted(len(dropped), 'card')} with a photo had no place in the pack"
        notes.append(f"{lost}: {listing(dropped, 5)}. To keep one, give --keep its code")
    pack = pictures.take_along(pack, notes)
    Path(args.output).parent.mkdir(parents=True, exist_ok=True)
    cardrules.save_deck(pack, args.output)

    out.tell(f"Wrote {args.output}: {_summary(pack)}, chosen from {len(table):,}.", BOLD)
    out.say()
    for key, codes in pack.families.items():
        family = key if pack.family_names[key] == key else f"{key} ({pack.family_names[key]})"
        out.tell(f"{family}: {', '.join(pack[code].name for code in codes)}")
    out.say()
    if gaps := [card for card in pack if None in card.values.values()]:
        notes.append(f"a value is missing on {_codes(gaps)}")
    for note in dict.fromkeys(notes):
        out.tell(f"Note: {note.rstrip('.')}.", YELLOW)
    if pack.stats and not any(note.startswith("a flaw remains") for note in notes):
        out.tell("No flaw was found.")
    out.tell(f"For the whole report: cardrules check {flags.shell_quoted(args.output)} --all")


def _check_output(args: Namespace) -> None:
    if not args.output.lower().endswith((".toml", ".json", ".csv")):
        raise UsageError("give -o a name that ends in .toml, .json or .csv, such as pack.toml")
    _spare_the_deck(args)
    if os.path.lexists(args.output) and not args.force:
        raise UsageError(f"{args.output} is there already: give -o a new file, or add --force")


def _spare_the_deck(args: Namespace) -> None:
    if args.deck not in deck_names() and flags.same_file(args.deck, args.output):
        raise UsageError("-o names the deck itself: give another file")


class _Pictures:
    """The table's pictures. A pack can be printed only with those inside its own folder."""

    def __init__(self, table: Deck, source: str, output: str) -> None:
        self._old, self._new = (Path(os.path.realpath(Path(f).parent)) for f in (source, output))
        self._copies = self._new / f"{Path(output).stem}-pictures"
        self._files: dict[str | None, Path] = {}
        for name in filter(None, {card.image for card in table}):
            # A table may come from anyone, so a file outside the two folders does not count.
            with suppress(CardRulesError):
                self._files[name] = find_picture(self._old, name, self._new)
        lost = [card for card in table if card.image and card.image not in self._files]
        self._lost = {_row(card): card.image for card in lost}

    def without_the_lost(self, table: Deck) -> Deck:
        """So that a row whose picture is there is preferred to one that only names a picture."""
        cards = [c if c.image in self._files else attrs.evolve(c, image=None) for c in table]
        return attrs.evolve(table, cards=cards) if self._files else table

    def dropped(self, table: Deck, pack: Deck) -> list[str]:
        """The cards whose picture is there, and that the pack has no place for."""
        kept = {(_row(card), card.image) for card in pack}
        gone = [c for c in table if c.image in self._files and (_row(c), c.image) not in kept]
        return [f"{card.code} {card.name}" for card in gone]

    def take_along(self, pack: Deck, notes: list[str]) -> Deck:
        """The pack with the new paths of its pictures. Those that need it are copied, with notes.

        A picture that was not found keeps its name, so that it can be put beside the pack.
        """
        cards, copies = [], {}
        for card in pack:
            name, file = card.image or self._lost.get(_row(card)), self._files.get(card.image)
            try:
                if file and not file.is_relative_to(self._new):
                    copy = self._copies / file.relative_to(self._old)
                    copies[copy], file = without_metadata(file), copy
                if file and self._old != self._new:
                    name = file.relative_to(self._new).as_posix()
            except CardRulesError as error:
                notes.append(str(error))
            cards.append(attrs.evolve(card, image=name))
        if copies:
            _copy(copies)
            notes.append(f"the pictures were copied to {self._copies.name}, beside the pack")
        lacking = [card for card in pack if card.image not in self._files]
        if lacking and (self._files or self._lost):
            notes.append(f"no picture is named, or none was found, for {_codes(lacking)}")
        return attrs.evolve(pack, cards=cards)


def _row(card: Card) -> Card:
    """What is the same about a card in the table and in the pack."""
    return attrs.evolve(card, code="A1", image=None)


def _copy(pictures: dict[Path, bytes]) -> None:
    """Make each copy that is not there yet. No file is replaced."""
    for copy, content in pictures.items():
        if os.path.lexists(copy) and copy.read_bytes() != content:
            cure = "move it away, or give -o another name"
            raise CardRulesError(f"{copy} is there already, and differs from the new copy: {cure}")
    for copy, content in pictures.items():
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            flags.write(copy, content)


def _codes(cards: list[Card]) -> str:
    return ", ".join(card.code for card in cards)


# --- cardrules print

_OUR_PNG: Final = b"tEXtSoftware\0cardrules"  # near the start of each file of `card_pngs`


def add_print_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s DECK -o FILE [options]"
    flags.add_deck(parser, required=True)
    add("-o", "--output", required=True, metavar="FILE", help="the .pdf or .html file to write")
    add("--png", action="store_true", help="write a PNG of each card, into a folder")
    add("--dpi", type=number(1), metavar="N", help="the resolution of --png (default: 300)")

    add = parser.add_argument_group("the pages").add_argument
    add("--paper", type=str.title, choices=("A4", "Letter"), help="(default: A4)")
    add("--backs", action="store_true", help="add the backs, for printing on both sides")
    text = "move the backs by so many mm, for a printer that misaligns them"
    add("--shift", type=float, nargs=2, metavar=("RIGHT", "DOWN"), help=text)

    add = parser.add_argument_group("the cards").add_argument
    add("--theme", choices=present.themes(), default="classic", help="(default: classic)")
    add("--flavour", metavar="COLUMN", help="show this text in italics, without its name")
    add("--back-picture", metavar="FILE", help="a picture that covers the back")
    add("--no-crop", action="store_true", help="show pictures whole, and do not fill their frames")
    add("--blank", action="store_true", help="leave room to draw pictures and write missing values")
    add("--bleed", type=float, default=0, metavar="MM", help="extend each card beyond its cuts")
    games = [name for name, game in flags.games_by_name().items() if game in GAMES]
    text = "add a rules card for trumps, quartet or a preset such as go-fish (repeatable)"
    add("--rules", action="append", type=flags.as_spelt, choices=games, metavar="GAME", help=text)
    add("--players", type=number(2), metavar="N", help="how many the rules card is for")
    flags.add_house_rules(parser, GAMES)
    flags.add_deck_options(parser)


def run_print(args: Namespace, out: Terminal) -> None:
    deck = flags.read_deck(args)
    _spare_the_deck(args)
    form, backs = _form(args), bool(args.backs or args.back_picture or args.shift)
    design = present.Design(
        theme=args.theme,
        flavour=args.flavour,
        back=args.back_picture,
        crop=not args.no_crop,
        bleed=args.bleed,
        blank=args.blank,
    )
    images = None if args.deck in deck_names() else os.path.dirname(args.deck) or os.curdir
    cards: dict[str, Any] = {"images": images, "design": design, "rules": _rules(args, deck)}
    cards["lang"] = flags.spoken(args.lang)
    pages: dict[str, Any] = {"paper": args.paper or "A4", "shift": args.shift or (0, 0)}
    if form == "png":
        pngs = present.card_pngs(deck, dpi=args.dpi or 300, **cards)
        _write_pngs(Path(args.output), pngs)
        out.tell(f"Wrote {len(pngs)} PNG files into {args.output}.")
    elif form == "pdf":
        flags.write(args.output, present.print_pdf(deck, backs=backs, **cards, **pages))
        sides = ", on both sides, flipped on the long edge" if backs else ""
        out.tell(f"Wrote {args.output}. Print it at 100% (actual size){sides}.")
    else:
        flags.write(args.output, present.print_sheet(deck, backs=backs, **cards, **pages).encode())
        advice = "Open it in a browser, and print it at 100% with no margins."
        out.tell(f"Wrote {args.output}. {advice}")


def _form(args: Namespace) -> str:
    """`"png"`, `"pdf"` or `"html"`. Other endings are refused, so no slip can replace a deck."""
    ending = os.path.splitext(os.path.realpath(args.output))[1].lower()
    if args.png:
        if ending in (".pdf", ".html", ".htm", ".png") or os.path.isfile(args.output):
            raise UsageError("--png writes a file for each card, so give -o a folder")
        if args.paper or args.shift:
            raise UsageError("--paper and --shift are for pages, so leave them out with --png")
        return "png"
    if ending not in (".pdf", ".html", ".htm"):
        raise UsageError("give -o a name that ends in .pdf or .html, or a folder and --png")
    if args.dpi:
        raise UsageError("--dpi is the resolution of --png, so leave it out for pages")
    return "pdf" if ending == ".pdf" else "html"


def _rules(args: Namespace, deck: Deck) -> list[Hashable]:
    """The house rules for each rules card."""
    if not args.rules and (given := flags.given(args, "players")):
        raise UsageError(f"{given[0]} is for the rules card: add --rules {' or '.join(GAMES)}")
    games, chosen = {name: flags.games_by_name()[name] for name in args.rules or ()}, []
    presets = args.preset or []
    for name, game in games.items():
        args.preset = presets if name == game else [name, *presets]
        players = args.players or cardrules.game_kind(game).usual_players
        rules = flags.chosen_rules(args, game, deck, players, others=games.values())
        cardrules.deal(game, deck, players, seed=0, rules=rules)  # fails if so many cannot play
        chosen.append(rules)
    return chosen


def _write_pngs(folder: Path, pngs: Mapping[str, bytes]) -> None:
    """Only our own files are replaced, since A1.png may well be the photo for card A1."""
    if len({name.casefold() for name in pngs}) < len(pngs):
        raise CardRulesError("two codes differ only in letter case, so their files would be one")
    paths = {folder / f"{name}.png": png for name, png in pngs.items()}
    for path in filter(os.path.exists, paths):
        if not _is_our_png(path):
            raise UsageError(f"{path} is not a card that print wrote: give -o another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for path, png in paths.items():
        flags.write(path, png)
    if old := sorted(p.name for p in folder.glob("*.png") if p not in paths and _is_our_png(p)):
        names = ", ".join(old)
        warnings.warn(f"the folder still has cards of an earlier pack: {names}", stacklevel=1)


def _is_our_png(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and _OUR_PNG in path.read_bytes()[:200]
    return False
