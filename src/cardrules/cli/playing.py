"""`cardrules play` and `cardrules replay`."""

from argparse import Namespace
from contextlib import suppress

from cardrules import CardRulesError, Game
from cardrules.cli import flags, seating
from cardrules.cli.display import Display, game_of
from cardrules.cli.files import SaveFile, shell_quoted
from cardrules.cli.flags import AnyState, UsageError
from cardrules.cli.session import Session
from cardrules.cli.terminal import YELLOW, Terminal


def play(args: Namespace, out: Terminal) -> None:
    file = None if args.resume is None else SaveFile(args.resume)
    game = _dealt(args) if file is None else _resumed(args, file)
    if args.save is not None and not (file and file.is_at(args.save)):
        file = SaveFile(args.save)
    display = _display(game, out, flags.spoken(args.lang) if args.resume and args.lang else None)
    if file is not None and (args.save is not None or game.state.outcome is None):
        file.save(game)  # now, so that a bad path is found before anyone has played
    problem: CardRulesError | None = None

    def keep(game: Game[AnyState]) -> None:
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
        if file is not None and problem is None and session.game.state.outcome is None:
            with suppress(OSError):
                command = f"cardrules play --resume {shell_quoted(file.path)}"
                out.say(display.words("saved", command=command))
    if problem is not None:
        raise problem


def _dealt(args: Namespace) -> Game[AnyState]:
    if args.game is None:
        raise UsageError("say which game: cardrules play trumps, or cardrules play quartet")
    deck = flags.read_deck(args)
    listed, seats = seating.entries(args.players, min(flags.USUAL_PLAYERS[args.game], len(deck)))
    state = flags.dealer(args, deck, seats)(seed=args.seed)
    return Game(state, seating.new_tags(listed, seats, flags.spoken(args.lang)))


def _resumed(args: Namespace, file: SaveFile) -> Game[AnyState]:
    settled = ("deck", "players", *flags.DECK_OPTIONS)
    given = [f"--{name.replace('_', '-')}" for name in settled if getattr(args, name) is not None]
    if given := given + flags.rule_flags_given(args, flags.USUAL_PLAYERS):
        raise UsageError(f"a saved game has its own deck, players and rules: leave out {given[0]}")
    game = file.load()
    if args.game not in (None, saved := game_of(game.state.view(None))):
        raise CardRulesError(f"that is a game of {saved.title()}: use play {saved} --resume")
    return game


def _display(game: Game[AnyState], out: Terminal, lang: str | None) -> Display:
    lang = lang or seating.language_of(game.tags)
    return Display(out, game.state.deck, seating.seated(game.tags, game.state.players, lang), lang)


def replay(args: Namespace, out: Terminal) -> None:
    """It shows what a spectator saw, so an unfinished game keeps its secrets."""
    game = SaveFile(args.file).load()
    display, state = _display(game, out, args.lang), game.initial
    display.title(state.view(None))
    display.table(state.view(None))
    if state.outcome is not None:
        out.tell(display.sentence(state.outcome))
    if game.move_count:
        if game_of(state.view(None)) == "quartet":
            out.say()  # a round of Trumps begins with a blank line of its own
        display.narrate(game.events)
        display.table(game.state.view(None))
    if game.state.outcome is None:
        out.say()
        out.tell(display.words("unfinished"))
