"""A game at the keyboard, from the first prompt to the last."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, cast

import attrs

from cardrules import Event, Game, IllegalMoveError, Move, View, bots
from cardrules.cli.terminal.display import Display
from cardrules.cli.terminal.screen import DIM, YELLOW
from cardrules.core.checks import echo
from cardrules.present import UnclearMoveError, read_move
from cardrules.present.words.reading import folded, seats_called, typed_words
from cardrules.rooms import Room, RoomError


class Session:
    """People and bots take turns until the game ends or someone stops it."""

    def __init__(
        self, room: Room, display: Display[View], seed: int, keep: Callable[[Game], None]
    ) -> None:
        self.room, self._display, self._seed, self._keep = room, display, seed, keep
        self._out, self._words = display.out, display.words
        self._people = {seat for seat, key in enumerate(room.keys) if key is not None}
        self._shared = len(self._people) > 1
        self._on_screen: int | None = None  # whose secrets are showing, on a shared screen
        self._unseen: list[Event] = []  # what happened while the others looked away
        self._told = dict.fromkeys(self._people, room.version)  # of their draws, up to this version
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
        view, outcome = self.room.view(None), self.room.outcome
        self._display.title(view)
        if self._people and outcome is None:
            self._out.tell(self._display.explanation(view, "aim"))
        if self._shared and not self._out.obeys_codes:
            self._out.tell(self._words("cannot_hide"), YELLOW)
        if not self.room.game.move_count:
            self._display.narrate(self.room.game.opening)
        if outcome is not None:
            self._out.tell(self.room.describe(outcome))
        elif self._shared or view.to_move not in self._people:
            self._display.table(view)

    def _take_turns(self, max_moves: int) -> None:
        in_a_row = 0
        while (seat := self.room.to_move) is not None:
            if (task := self.room.bot_task()) is None:
                in_a_row = 0
                self._persons_turn(seat)
            elif in_a_row < max_moves:
                in_a_row += 1
                if self._people.difference(self.room.game.state.out):
                    self._out.pause(self._display.seconds_to_read)
                self._play(seat, task.think())
            else:
                self._out.say()
                self._out.tell(self._words("cut_off", max_moves), YELLOW)
                break
        self._display.table(self.room.view(None))

    def _go_on_with(self, room: Room) -> None:
        self.room = room
        self._keep(room.game)

    def _play(self, seat: int, move: Move) -> None:
        before = self.room.version
        self._go_on_with(self.room.play(seat, move))
        events = self.room.update(None, since=before).events
        if self._on_screen is not None:
            self._unseen += events
            if self.room.to_move != self._on_screen:
                self._hide()
                return
        self._display.narrate(events)
        if not self._shared and self._people:
            self._tell_of_draws(min(self._people))

    def _tell_of_draws(self, seat: int) -> None:
        for code in self.room.update(seat, since=self._told[seat]).drawn:
            self._out.tell(self._words("room.drawn", card=self._display.card_name(code)))
        self._told[seat] = self.room.version

    def _hide(self) -> None:
        if self._on_screen is not None:
            self._out.erase()
            self._on_screen = None
            self._display.narrate(self._unseen)
            self._unseen = []

    def _hand_over(self, seat: int) -> None:
        self._out.say()
        self._out.forget_keys()
        # Enter alone will do, since a move may come from someone who thinks it is still their turn.
        while answer := self._out.ask(self._words("hand_over", name=self._display.names[seat])):
            if self._command(answer) == "quit":
                raise EOFError
        self._on_screen = seat

    def _command(self, text: str) -> str | None:
        names = ("hint", "help", "undo", "resign", "quit")
        return next((n for n in names if folded(text) in typed_words(n, self.room.lang)), None)

    def _persons_turn(self, seat: int) -> None:
        room, view = self.room, self.room.view(seat)
        if self._shared and self._on_screen != seat:
            self._hand_over(seat)
        self._tell_of_draws(seat)
        self._display.table(view)
        self._out.say()
        self._display.show_own_cards(view)
        if seat not in self._instructed:
            self._instructed.add(seat)
            self._instruct(view)
        prompt = self._words("prompt", name=self._display.names[seat])
        choices: Sequence[Move] = ()  # a card has been named, but no player yet
        while self.room is room:
            text = self._out.ask(self._whom(choices) if choices else prompt)
            match self._command(text):
                case "quit":
                    raise EOFError
                case "resign":
                    self._go_on_with(room.resign(seat))
                    self._hide()
                    self._display.tell_of_forfeit(self.room.game)
                case "help":
                    self._help(view)
                case "hint":
                    move = bots.choose(bots.expert, room.game, seed=self._seed)
                    self._out.tell(self._words("hint", move=room.describe(move)))
                case "undo" if choices:
                    choices = ()
                case "undo":
                    self._undo(seat)
                case _:
                    choices = self._try(seat, text, choices)

    def _try(self, seat: int, text: str, choices: Sequence[Move]) -> Sequence[Move]:
        """Play what was typed, or say why not. If it names no player, give a move for each."""
        room, view = self.room, self.room.view(seat)
        targets = seats_called(text, self._display.names, _targets(choices)) if choices else []
        if len(targets) > 1:
            return choices
        try:
            if targets:
                self._play(seat, _against(choices[0], targets[0]))
            elif typed := self._display.without_own_numbers(text, view):
                choices = ()
                self._play(seat, read_move(typed, view, names=room.names, lang=room.lang))
            else:
                how = self._display.how(view)
                slip = self._words("reading.not_understood", text=echo(text), how=how)
                self._out.tell(slip if text else how, YELLOW)
            return ()
        except (UnclearMoveError, IllegalMoveError) as error:
            if isinstance(error, UnclearMoveError) and error.needs_player:
                return error.candidates
            self._out.tell(room.describe(error), YELLOW)
            return choices

    def _whom(self, choices: Sequence[Move]) -> str:
        seats = ", ".join(f"{seat} {self._display.names[seat]}" for seat in _targets(choices))
        return self._words("whom", seats=seats)

    def _undo(self, seat: int) -> None:
        try:
            self._go_on_with(self.room.undo(seat))
            self._out.tell(self._words("undone"))
        except RoomError as error:
            self._out.tell(self.room.describe(error), YELLOW)

    def _instruct(self, view: View) -> None:
        for line in self._display.instructions(view):
            self._out.tell(line, DIM)
        self._out.tell(self._words("welcome_together" if self._shared else "welcome"), DIM)

    def _help(self, view: View) -> None:
        for paragraph in ("aim", "more"):
            self._out.tell(self._display.explanation(view, paragraph))
        self._out.tell(self._display.how(view))
        for command in ("hint", "undo", "resign", "quit"):
            if command != "undo" or not self._shared:
                self._out.say("  ", self._words(f"help_{command}"))


def _targets(moves: Sequence[Any]) -> list[int]:
    return [move.target for move in moves]


def _against(move: Any, seat: int) -> Move:
    return cast("Move", attrs.evolve(move, target=seat))
