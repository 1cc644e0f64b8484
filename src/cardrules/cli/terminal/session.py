"""A game at the keyboard, from the first prompt to the last."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, cast

import attrs

from cardrules import Event, Game, IllegalMoveError, Move, View, bots
from cardrules.bots import LEVELS
from cardrules.cli.terminal.answers import Ambiguous, Answers, targets_of
from cardrules.cli.terminal.display import Display
from cardrules.cli.terminal.screen import DIM, YELLOW


class Session:
    """People and bots take turns until the game ends or someone stops it."""

    def __init__(
        self,
        game: Game,
        display: Display[View],
        seed: int | None,
        keep: Callable[[Game], None],
    ) -> None:
        self.game, self._display, self._keep = game, display, keep
        self._out, self._words = display.out, display.words
        self._seed = secrets.randbits(64) if seed is None else seed  # so that a hint stays the same
        self._people = {seat for seat, player in enumerate(display.players) if not player.level}
        self._shared = len(self._people) > 1
        self._on_screen: int | None = None  # whose secrets are showing, on a shared screen
        self._unseen: list[Event] = []  # what happened while the others looked away
        self._instructed: set[int] = set()

    def run(self, max_moves: int) -> None:
        self._welcome()
        try:
            self._take_turns(max_moves)
        except EOFError:
            self._out.say()
        except KeyboardInterrupt:
            with suppress(OSError):
                self._out.say()
            raise
        finally:
            self._hide()

    def _welcome(self) -> None:
        view = self.game.state.view(None)
        self._display.title(view)
        outcome = self.game.outcome
        if self._people and outcome is None:
            self._out.tell(self._display.explanation(view, "aim"))
        if self._shared and not self._out.obeys_codes:
            self._out.tell(self._words("cannot_hide"), YELLOW)
        if not self.game.move_count:
            self._display.narrate(self.game.opening)
        if outcome is not None:
            self._out.tell(self._display.sentence(outcome))
        elif self._shared or view.to_move not in self._people:
            self._display.table(view)

    def _take_turns(self, max_moves: int) -> None:
        in_a_row = 0
        while self.game.outcome is None and (seat := self.game.state.to_move) is not None:
            level = self._display.players[seat].level
            if level is None:
                in_a_row = 0
                self._persons_turn(seat)
            elif in_a_row < max_moves:
                in_a_row += 1
                if self._people.difference(self.game.state.out):
                    self._out.pause(self._display.seconds_to_read)
                self._play(bots.choose(LEVELS[level], self.game, seed=self._seed))
            else:
                self._out.say()
                self._out.tell(self._words("cut_off", max_moves), YELLOW)
                break
        self._display.table(self.game.state.view(None))

    def _play(self, move: Move) -> None:
        before = self.game.state
        self.game, events = self.game.step(move)
        self._keep(self.game)
        if self._on_screen is not None:
            self._unseen += events
            if self.game.state.to_move != self._on_screen:
                self._hide()
                return
        self._display.narrate(events)
        if not self._shared and self._people:
            (seat,) = self._people
            self._display.show_draws(before.view(seat), self.game.state.view(seat), events)

    def _hide(self) -> None:
        if self._on_screen is not None:
            self._out.erase()
            self._on_screen = None
            self._display.narrate(self._unseen)
            self._unseen = []

    def _hand_over(self, seat: int, answers: Answers[View]) -> None:
        self._out.say()
        self._out.forget_keys()
        # Enter alone will do, since a move may come from someone who thinks it is still their turn.
        while answer := self._out.ask(self._words("hand_over", name=self._display.names[seat])):
            if answers.command(answer) == "quit":
                raise EOFError
        self._on_screen = seat

    def _persons_turn(self, seat: int) -> None:
        view = self.game.state.view(seat)
        answers = self._display.answers(view)
        if self._shared and self._on_screen != seat:
            self._hand_over(seat, answers)
        self._display.table(view)
        self._out.say()
        self._display.show_own_cards(view)
        if seat not in self._instructed:
            self._instructed.add(seat)
            self._instruct(view)
        prompt = self._words("prompt", name=self._display.names[seat])
        game = self.game
        choices: Sequence[Move] = ()  # a card has been named, but no player yet
        while self.game is game:
            text = self._out.ask(self._whom(choices) if choices else prompt)
            match answers.command(text):
                case "quit":
                    raise EOFError
                case "resign":
                    self.game = game.stop(forfeit=[seat])
                    self._keep(self.game)
                    self._hide()
                    self._display.tell_of_forfeit(self.game)
                case "help":
                    self._help(view)
                case "hint":
                    move = bots.choose(bots.expert, game, seed=self._seed)
                    self._out.tell(self._words("hint", move=self._display.sentence(move)))
                case "undo" if choices:
                    choices = ()
                case "undo":
                    self._undo(seat)
                case _:
                    choices = self._try(text, choices, answers, view)

    def _try(
        self, text: str, choices: Sequence[Move], answers: Answers[View], view: View
    ) -> Sequence[Move]:
        """Play what was typed, or say why not. If it names no player, give a move for each."""
        try:
            if choices and (seat := answers.seat(text)) is not None:
                moves: Sequence[Move] = [_against(choices[0], seat)]
            else:
                moves, choices = answers.moves(text), ()
            if len(moves) > 1 and self.game.state.is_legal(moves[0]):
                return moves
            if moves:
                self._play(moves[0])
                return ()
            slip = self._words("not_understood", text=text[:40]) if text else ""
            self._out.tell(f"{slip} {self._how(view)}".strip(), YELLOW)
        except Ambiguous as doubt:
            part, names = doubt.args
            options = ", ".join(names[:6] + ["…"] * (len(names) > 6))
            self._out.tell(self._words("ambiguous", text=part, options=options), YELLOW)
        except IllegalMoveError as error:
            self._out.tell(self._display.sentence(error), YELLOW)
        return choices

    def _whom(self, choices: Sequence[Move]) -> str:
        seats = [seat for move in choices for seat in targets_of(move)]
        return self._words("whom", seats=", ".join(f"{s} {self._display.names[s]}" for s in seats))

    def _undo(self, seat: int) -> None:
        if self._shared:
            self._out.tell(self._words("no_undo"), YELLOW)
            return
        earlier = self.game
        while earlier.move_count:
            earlier = earlier.undo()
            if earlier.state.to_move == seat:
                self.game = earlier
                self._keep(earlier)
                self._out.tell(self._words("undone"))
                return
        self._out.tell(self._words("nothing_to_undo"), YELLOW)

    def _how(self, view: View) -> str:
        return self._display.instructions(view)[-1]

    def _instruct(self, view: View) -> None:
        for line in self._display.instructions(view):
            self._out.tell(line, DIM)
        self._out.tell(self._words("welcome_together" if self._shared else "welcome"), DIM)

    def _help(self, view: View) -> None:
        for paragraph in ("aim", "more"):
            self._out.tell(self._display.explanation(view, paragraph))
        self._out.tell(self._how(view))
        for command in ("hint", "undo", "resign", "quit"):
            if command != "undo" or not self._shared:
                self._out.say("  ", self._words(f"help_{command}"))


def _against(move: Move, seat: int) -> Move:
    return cast("Move", attrs.evolve(cast("Any", move), target=seat))
