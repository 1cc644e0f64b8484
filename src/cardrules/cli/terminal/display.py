"""What a game looks like. It is given views and events alone, so it cannot show a secret."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, Final, Generic, TypeVar

from cardrules import (
    Deck,
    Event,
    Game,
    GameOver,
    IllegalMoveError,
    Move,
    Outcome,
    TurnPassed,
    View,
    game_kind,
)
from cardrules.cli.terminal.screen import BOLD, YELLOW, Terminal
from cardrules.cli.terminal.seating import Player
from cardrules.present import Narrator, describe, phrase

if TYPE_CHECKING:
    from cardrules.cli.terminal.answers import Answers

V = TypeVar("V", bound=View)

ARROWS: Final = {"high": "↑", "low": "↓"}

_COLOURS: Final = ("31", "34", "32", "33", "35", "36")


class Display(ABC, Generic[V]):
    """One table on one terminal, in one language. Each game has a subclass."""

    seconds_to_read: ClassVar[float]  # before each move of a bot
    spaces_its_moves: ClassVar[bool]  # whether a move's narration begins with a blank line

    def __init__(self, out: Terminal, deck: Deck, players: Sequence[Player], lang: str) -> None:
        self.out, self.deck, self.players, self.lang = out, deck, players, lang
        self.names = [player.name for player in players]
        self.narrator = Narrator(deck, lang=lang)

    def words(self, key: str, count: int | None = None, /, **fields: object) -> str:
        """A message. A key without a table is one of the command's own."""
        return phrase(key if "." in key else f"command.{key}", count, lang=self.lang, **fields)

    def sentence(self, thing: Event | Move | Outcome | IllegalMoveError) -> str:
        return describe(thing, self.deck, names=self.names, lang=self.lang)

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
            self.out.tell(self.words("resigned", name=self.names[seat]))
        if game.forfeited and game.outcome:
            self.narrate([GameOver(game.outcome)])

    def table(self, view: V) -> None:
        """What everyone can see."""
        rows = []
        for seat, (name, level) in enumerate(self.players):
            size, beside = self.seat_summary(view, seat)
            gone = seat in view.out and view.outcome is None
            cards = self.words("out") if gone else self.words("words.cards", size)
            who = f"{name} ({self.words(level)})" if level else name
            rows.append([str(seat), who, cards, beside])
        self.out.say()
        styles = [BOLD if seat == view.to_move else "" for seat in range(view.players)]
        self.out.table(rows, right={0, 2}, styles=styles)
        if notes := " ".join(self.notes(view)):
            self.out.say("  ", notes)

    def colour(self, family: str) -> str:
        return _COLOURS[list(self.deck.families).index(family) % len(_COLOURS)]

    def show_draws(self, was: V, now: V, events: Sequence[Event]) -> None:
        """Tell the one person at the keyboard of cards that the events do not name."""

    @abstractmethod
    def show_event(self, event: Event) -> None: ...

    @abstractmethod
    def seat_summary(self, view: V, seat: int) -> tuple[int, str]:
        """How many cards a seat has, and what lies beside them."""

    @abstractmethod
    def notes(self, view: V) -> Iterable[str]:
        """Sentences on what else lies on the table."""

    @abstractmethod
    def show_own_cards(self, view: V) -> None: ...

    @abstractmethod
    def instructions(self, view: V) -> list[str]:
        """For a person's first turn. The last says what to type, with an example."""

    @abstractmethod
    def answers(self, view: V) -> "Answers[V]": ...
