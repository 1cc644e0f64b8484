"""`cardrules play`."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from cardrules import CardRulesError, Game, game_kind
from cardrules.bots import LEVELS
from cardrules.cli import flags, house_rules
from cardrules.cli.files import SaveFile, shell_quoted
from cardrules.cli.flags import UsageError
from cardrules.cli.terminal import seating
from cardrules.cli.terminal.games import display_for
from cardrules.cli.terminal.screen import YELLOW, Terminal
from cardrules.cli.terminal.session import Session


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
    file = None if args.resume is None else SaveFile(args.resume)
    game = _dealt(args) if file is None else _resumed(args, file)
    if args.save is not None and not (file and file.is_at(args.save)):
        file = SaveFile(args.save)
    display = display_for(game, out, flags.spoken(args.lang) if args.resume and args.lang else None)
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
            out.tell(display.words("not_saved", problem=error), YELLOW)

    session = Session(game, display, args.seed, keep)
    try:
        session.run(args.max_moves)
    finally:
        if file is not None and problem is None and session.game.outcome is None:
            with suppress(OSError):
                command = f"cardrules play --resume {shell_quoted(file.path)}"
                out.say(display.words("saved", command=command))
    if problem is not None:
        raise problem


def _dealt(args: Namespace) -> Game:
    if args.game is None:
        raise UsageError("say which game: cardrules play trumps, or cardrules play quartet")
    deck = flags.read_deck(args)
    listed, seats = seating.entries(
        args.players, min(game_kind(args.game).usual_players, len(deck))
    )
    state = house_rules.dealer(args, deck, seats)(seed=args.seed)
    return Game(state, seating.new_tags(listed, seats, flags.spoken(args.lang)))


def _resumed(args: Namespace, file: SaveFile) -> Game:
    settled = ("deck", "players", "preset", "first", *flags.DECK_OPTIONS)
    given = [f"--{name.replace('_', '-')}" for name in settled if getattr(args, name) is not None]
    if given := given + house_rules.flags_given(args, house_rules.GAMES):
        raise UsageError(f"a saved game has its own deck, players and rules: leave out {given[0]}")
    game = file.load()
    if args.game not in (None, saved := game_kind(game).name):
        raise CardRulesError(f"that is a game of {saved.title()}: use play {saved} --resume")
    return game
