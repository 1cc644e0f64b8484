"""`cardrules simulate`."""

from argparse import ArgumentParser, Namespace
from concurrent.futures import BrokenExecutor
from contextlib import nullcontext

import attrs

import cardrules
from cardrules import CardRulesError, game_kind
from cardrules.bots import LEVELS
from cardrules.cli import flags, house_rules
from cardrules.cli.flags import UsageError
from cardrules.cli.terminal import seating
from cardrules.cli.terminal.screen import Terminal, progress_bar
from cardrules.core.checks import echo


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s {trumps,quartet} [options]"
    add("game", choices=house_rules.GAMES, help="the game to play")
    house_rules.add_table(
        parser,
        f"each bot's level ({', '.join(LEVELS)}). "
        f"A number of seats is one expert against casual bots",
    )
    add("--games", type=flags.number(1), default=1_000, metavar="N", help="(default: %(default)s)")
    add(
        "--jobs",
        type=flags.number(1),
        default=1,
        metavar="N",
        help="how many processes (default: 1)",
    )
    limit = "cut a game off after N moves (default: %(default)s)"
    add("--max-moves", type=flags.number(1), default=10_000, metavar="N", help=limit)
    flags.add_json(parser)


def run(args: Namespace, out: Terminal) -> None:
    from cardrules.cli.workers import Workers  # here, since multiprocessing is slow to import

    deck = flags.read_deck(args)
    listed, seats = seating.entries(
        args.players, min(game_kind(args.game).usual_players, len(deck))
    )
    if unknown := [entry for entry in listed if entry not in LEVELS]:
        raise UsageError(
            f"--players: {echo(unknown[0])!r} is no bot: choose from {', '.join(LEVELS)}"
        )
    deal = house_rules.dealer(args, deck, seats)
    deal(seed=0)  # a game that cannot be dealt fails here, before any worker starts
    levels = listed or ["expert"]
    levels += ["casual"] * (seats - len(levels))
    try:
        with Workers(args.jobs) if args.jobs > 1 else nullcontext() as pool, progress_bar() as bar:
            results = cardrules.simulate(
                deal,
                [LEVELS[level] for level in levels],
                games=args.games,
                seed=args.seed,
                max_moves=args.max_moves,
                executor=pool,
                progress=bar,
            )
    except BrokenExecutor as error:
        raise CardRulesError("a worker process died: try again with fewer --jobs") from error
    if not args.json:
        out.lines(str(results))
        return
    out.json(
        attrs.asdict(results)
        | {
            "shares": [attrs.asdict(share) for share in results.shares],
            "seat_shares": [attrs.asdict(share) for share in results.seat_shares],
            "mean_length": results.mean_length,
            "median_length": results.median_length,
        }
    )
