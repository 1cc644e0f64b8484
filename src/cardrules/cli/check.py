"""`cardrules check`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import attrs

import cardrules
from cardrules import CardRulesError, Deck, DeckError, SetupError
from cardrules.analysis import BalanceReport
from cardrules.cli import flags, house_rules
from cardrules.cli.terminal.display import ARROWS
from cardrules.cli.terminal.screen import BOLD, YELLOW, Terminal, progress_bar
from cardrules.present import format_value
from cardrules.present.cards.pictures import find_picture


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s DECK [options]"
    add("deck", metavar="DECK", help=flags.DECK_HELP)
    add(
        "--players",
        type=flags.number(2),
        default=2,
        metavar="N",
        help="how many seats (default: 2)",
    )
    add(
        "--games", type=flags.number(1), metavar="N", help="how many games the balance report plays"
    )
    flags.add_json(parser)
    house_rules.add_flags(parser, ["trumps"])
    flags.add_deck_options(parser)


def run(args: Namespace, out: Terminal) -> None:
    explanation = flags.explain_deck(args)
    deck, doubts = explanation.deck, list(map(flags.with_flags, explanation.warnings))
    obstacles = _obstacles(deck, args.players)
    if not args.json:  # first, since the report takes a while
        _show_deck(deck, out)
        out.say()
        out.lines(flags.with_flags(str(attrs.evolve(explanation, warnings=()))))
        _show_verdict(doubts, obstacles, out)
        _show_lost_pictures(deck, Path(args.deck).parent.resolve(), out)
    report = None if obstacles["trumps"] else _balance(deck, args)
    if args.json:
        out.json(
            {
                "deck": cardrules.to_data(deck),
                "decisions": [
                    attrs.asdict(each)
                    | {key: flags.with_flags(getattr(each, key)) for key in ("reason", "option")}
                    for each in explanation.decisions
                ],
                "warnings": doubts,
                "games": {
                    game: {"playable": why is None, "reason": why}
                    for game, why in obstacles.items()
                },
                "balance": report and attrs.asdict(report) | {"flaws": report.flaws},
            }
        )
    elif report:
        out.say()
        out.lines(flags.with_flags(str(report)))
        if doubts:  # a large deck's report has pushed them off the screen
            out.say()
            out.tell("See also the warnings above, on how the file was read.", YELLOW)
    if all(obstacles.values()):
        raise DeckError(f"neither game can be played with this deck and {args.players} players")


def _obstacles(deck: Deck, players: int) -> dict[str, str | None]:
    """Why each game cannot be played, or `None` if it can."""

    def obstacle(game: str) -> str | None:
        try:
            cardrules.deal(game, deck, players)
        except SetupError as error:
            return str(error)
        return None

    return {game: obstacle(game) for game in house_rules.GAMES}


def _balance(deck: Deck, args: Namespace) -> BalanceReport:
    changes = house_rules.chosen(args, "trumps", deck, args.players)
    rules = cardrules.deal("trumps", deck, args.players, rules=changes).rules
    with progress_bar() as bar:
        return cardrules.balance(deck, args.players, rules=rules, games=args.games, progress=bar)


def summary(deck: Deck) -> str:
    cards, families = len(deck), len(deck.families)
    counts = ["1 card" if cards == 1 else f"{cards:,} cards"]
    counts[0] += " in 1 family" if families == 1 else f" in {families:,} families"
    counts += [f"{n:,} {colour}" for colour, n in (("yellow", deck.yellow), ("red", deck.red)) if n]
    return ", ".join(counts)


def _show_deck(deck: Deck, out: Terminal) -> None:
    out.tell(f"{deck.name}: {summary(deck)}", BOLD)
    if deck.stats:
        out.say()
        wins = {"high": "highest wins", "low": "lowest wins"}
        out.table([[ARROWS[s.better], s.name, s.unit, wins[s.better]] for s in deck.stats])
    keys = {stat.key for stat in deck.stats}  # a cell that gave no value is in the info too
    if labels := dict.fromkeys(label for card in deck for label in card.info if label not in keys):
        out.say()
        out.tell(f"Shown as text, and never called: {', '.join(labels)}")
    bare = [attrs.evolve(stat, unit="") for stat in deck.stats]
    rows = [["", "Card", *(out.fit(stat.name, 12).rstrip() for stat in bare), ""]]
    for card in deck:
        values = (format_value(card.values[stat.key], stat) for stat in bare)
        rows.append([card.code, card.name, *values, "★ super trump" if card.super_trump else ""])
    out.say()
    out.table(rows, right=range(2, 2 + len(bare)), styles=[BOLD] + [""] * len(deck))


def _show_verdict(doubts: list[str], obstacles: dict[str, str | None], out: Terminal) -> None:
    out.say()
    for doubt in doubts:
        out.tell(f"Warning: {doubt}", YELLOW)
    for game, why in obstacles.items():
        if why is None:
            out.tell(f"{game.title()} can be played.")
        else:
            out.tell(f"{game.title()} cannot be played: {why}.", YELLOW)


def _show_lost_pictures(deck: Deck, folder: Path, out: Terminal) -> None:
    lost = []
    for card in deck:
        try:
            if card.image is not None:
                find_picture(folder, card.image)
        except CardRulesError as error:
            lost.append(f"The picture of {card.code}, {card.image!r}, {error}.")
    if lost:
        more = f" {len(lost):,} pictures cannot be used in all." if lost[1:] else ""
        out.tell(lost[0] + more, YELLOW)
