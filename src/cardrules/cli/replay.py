"""`cardrules replay`."""

from argparse import ArgumentParser, Namespace

from cardrules.cli.files import SaveFile
from cardrules.cli.flags import LanguageFlag, UsageError
from cardrules.cli.messages import translated_errors
from cardrules.cli.terminal.games import table_for
from cardrules.cli.terminal.screen import Terminal
from cardrules.cli.terminal.seating import language_of
from cardrules.present import languages


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game")
    text = f"{', '.join(languages())} or a language file (default: as it was played)"
    parser.add_argument("--lang", action=LanguageFlag, help=text)


def run(args: Namespace, out: Terminal) -> None:
    """It shows what a spectator saw, so an unfinished game keeps its secrets."""
    if args.lang not in (None, *languages()):
        raise UsageError(f"--lang takes {', '.join(languages())} or a language file's path")
    with translated_errors(args):
        game = SaveFile(args.file).load()
        _, display = table_for(game, out, args.lang or language_of(game.tags))
    state = game.initial
    display.title(state.view(None))
    display.narrate(game.opening)
    display.table(state.view(None))
    if state.outcome is not None:
        out.tell(display.sentence(state.outcome))
    if game.move_count and not display.spaces_its_moves:
        out.say()
    display.narrate(game.events[:-1] if game.forfeited else game.events)
    display.tell_of_forfeit(game)
    if game.move_count:
        display.table(game.view(None))
    if game.outcome is None:
        out.say()
        out.tell(display.words("unfinished"))
