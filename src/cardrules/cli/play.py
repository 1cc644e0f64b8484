"""`cardrules play`."""

import secrets
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from cardrules import CardRulesError, Game, game_kind
from cardrules.bots import LEVELS
from cardrules.cli import flags, house_rules
from cardrules.cli.files import SaveFile, shell_quoted
from cardrules.cli.flags import UsageError
from cardrules.cli.messages import mistake, title_of, translated_errors
from cardrules.cli.terminal import seating
from cardrules.cli.terminal.games import table_for
from cardrules.cli.terminal.screen import YELLOW, Terminal
from cardrules.cli.terminal.session import Session
from cardrules.present import describe


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s {trumps,quartet} [options]\n       %(prog)s --resume FILE [options]"
    add("game", nargs="?", choices=house_rules.GAMES, help="the game to play")
    house_rules.add_table(
        parser,
        f"who sits in each seat: a person's name, or a bot's level ({', '.join(LEVELS)}). "
        f"One name, or a number of seats, is one person against casual bots",
    )
    add("--save", metavar="FILE", help="save the game in this new file after every move")
    add("--resume", metavar="FILE", help="go on with a saved game, and keep saving it")
    limit = "stop when bots have made N moves in a row (default: %(default)s)"
    add("--max-moves", type=flags.number(1), default=2_000, metavar="N", help=limit)


def run(args: Namespace, out: Terminal) -> None:
    with translated_errors(args):
        _play(args, out)


def _play(args: Namespace, out: Terminal) -> None:
    file = None if args.resume is None else SaveFile(args.resume)
    game = _dealt(args) if file is None else _resumed(args, file)
    if args.save is not None and not (file and file.is_at(args.save)):
        file = SaveFile(args.save)
    args.lang = (
        flags.spoken(args.lang) if args.resume and args.lang else seating.language_of(game.tags)
    )
    seed = secrets.randbits(64) if args.seed is None else args.seed  # so that a hint stays the same
    room, display = table_for(game, out, args.lang, seed)
    if file is not None and (args.save is not None or game.outcome is None):
        file.save(game)  # now, so that a bad path is found before anyone has played
    problem: CardRulesError | None = None

    def keep(game: Game) -> None:
        """A failure must not end the game: the next move may be saved, and all before with it."""
        nonlocal problem
        try:
            if file is not None:
                file.save(game)
            problem = None
        except CardRulesError as error:
            problem = error
            out.tell(display.words("not_saved", problem=describe(error, lang=room.lang)), YELLOW)

    session = Session(room, display, seed, keep)
    try:
        session.run(args.max_moves)
    finally:
        if file is not None and problem is None and session.room.outcome is None:
            with suppress(OSError):
                command = f"cardrules play --resume {shell_quoted(file.path)}"
                out.say(display.words("saved", command=command))
    if problem is not None:
        raise problem


def _dealt(args: Namespace) -> Game:
    if args.game is None:
        raise mistake(UsageError, "no_game")
    deck = flags.read_deck(args)
    listed, seats = seating.entries(
        args.players, min(game_kind(args.game).usual_players, len(deck))
    )
    state = house_rules.dealer(args, deck, seats)(seed=args.seed)
    return seating.tagged(Game(state), listed, flags.spoken(args.lang))


def _resumed(args: Namespace, file: SaveFile) -> Game:
    house_rules.check_none_given(args)
    game = file.load()
    if args.game not in (None, saved := game_kind(game).name):
        args.lang = args.lang or seating.language_of(game.tags)
        raise mistake(CardRulesError, "other_game", title=title_of(saved), game=saved)
    return game
