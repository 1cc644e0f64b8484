"""What a game looks like. It is given views and events alone, so it cannot show a secret."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Final, Generic, TypeVar

from cardrules import (
    Event,
    Game,
    GameOver,
    TurnPassed,
    View,
    game_kind,
)
from cardrules.cli.terminal.screen import BOLD, YELLOW, Terminal
from cardrules.present import Narrator, phrase, view_text
from cardrules.rooms import Room

V = TypeVar("V", bound=View)

ARROWS: Final = {"high": "↑", "low": "↓"}

_COLOURS: Final = ("31", "34", "32", "33", "35", "36")


class Display(ABC, Generic[V]):
    """One table on one terminal, in one language. Each game has a subclass."""

    seconds_to_read: ClassVar[float]  # before each move of a bot
    spaces_its_moves: ClassVar[bool]  # whether a move's narration begins with a blank line

    def __init__(self, out: Terminal, room: Room) -> None:
        self.out, self.deck, self.lang = out, room.game.state.deck, room.lang
        self.names = [name or "" for name in room.names]
        self.narrator, self.sentence = Narrator(self.deck, lang=self.lang), room.describe
        self._levels = [player and player.bot for player in room.players]

    def words(self, key: str, count: int | None = None, /, **fields: object) -> str:
        """A message. A key without a table is one of the command's own."""
        return phrase(key if "." in key else f"command.{key}", count, lang=self.lang, **fields)

    def labelled(self, label: str, text: str) -> str:
        return self.words("view.labelled", label=label, text=text)

    def card_name(self, code: str) -> str:
        return self.narrator.card(code)

    def explanation(self, view: V, paragraph: str) -> str:
        """The game's `"aim"`, or `"more"` on how to play it."""
        return self.words(f"{game_kind(view).name}_{paragraph}")

    def title(self, view: V) -> None:
        self.out.tell(
            self.words("title", game=self.words(game_kind(view).name), deck=self.deck.name), BOLD
        )

    def narrate(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, GameOver):
                self.out.say()
                self.out.tell(self.sentence(event), f"{BOLD};{YELLOW}")
            elif not isinstance(event, TurnPassed):  # the next line names the mover anyway
                self.show_event(event)

    def tell_of_forfeit(self, game: Game) -> None:
        """Who resigned and who won, if anyone resigned."""
        for seat in game.forfeited:
            self.out.tell(self.words("notices.resigned", name=self.names[seat]))
        if game.forfeited and game.outcome:
            self.narrate([GameOver(game.outcome)])

    def table(self, view: V) -> None:
        """What everyone can see."""
        rows = []
        for seat, (name, level) in enumerate(zip(self.names, self._levels, strict=True)):
            size, beside = self.seat_summary(view, seat)
            gone = seat in view.out and view.outcome is None
            cards = self.words("view.out") if gone else self.words("words.cards", size)
            who = f"{name} ({self.words(level)})" if level else name
            rows.append([str(seat), who, cards, beside])
        self.out.say()
        styles = [BOLD if seat == view.to_move else "" for seat in range(view.players)]
        self.out.table(rows, right={0, 2}, styles=styles)
        on_the_table = self._as_text(view).partition("\n\n")[0].split("\n")
        if notes := " ".join(on_the_table[view.players :]):
            self.out.say("  ", notes)

    def colour(self, family: str) -> str:
        return _COLOURS[list(self.deck.families).index(family) % len(_COLOURS)]

    def how(self, view: V) -> str:
        """What to type, with an example."""
        return self._as_text(view).rpartition("\n")[2]

    def instructions(self, view: V) -> list[str]:
        """For a person's first turn."""
        return [self.how(view)]

    def without_own_numbers(self, text: str, view: V) -> str:
        """An answer as `read_move` takes it, or no text for a number that is not on the screen."""
        return text

    def _as_text(self, view: V) -> str:
        return view_text(view, names=self.names, lang=self.lang)

    @abstractmethod
    def show_event(self, event: Event) -> None: ...

    @abstractmethod
    def seat_summary(self, view: V, seat: int) -> tuple[int, str]:
        """How many cards a seat has, and what lies beside them."""

    @abstractmethod
    def show_own_cards(self, view: V) -> None: ...
