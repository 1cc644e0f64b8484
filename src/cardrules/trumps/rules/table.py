"""Where the cards lie in a game of Trumps.

A move is played on a fresh copy of the table. Once a `State` wraps it, it never changes again.
"""

from __future__ import annotations

from typing import TypeAlias, final

from cardrules.core.codes import PENALTIES
from cardrules.core.compiling import mypyc_attr
from cardrules.core.deck import Deck
from cardrules.core.events import Outcome
from cardrules.core.fields import Seats
from cardrules.core.seats import seats_with_cards
from cardrules.trumps.rules.events import Event
from cardrules.trumps.rules.house_rules import Rules
from cardrules.trumps.rules.lookups import Lookups

Cards: TypeAlias = tuple[str, ...]
Log: TypeAlias = list[Event] | None  # `None` when nobody asked for the events


@final
@mypyc_attr(free_list_len=1)
class Table:
    __slots__ = (
        "called", "caller", "deck", "held", "lookups", "outcome", "playoff", "pot", "rounds_left",
        "rules", "set_aside", "spent", "stack_ran_out", "stacks", "to_move", "with_stack",
    )  # fmt: skip

    def __init__(
        self,
        deck: Deck,
        rules: Rules,
        lookups: Lookups,
        stacks: list[Cards],
        held: tuple[Cards, ...],
        pot: Cards,
        set_aside: Cards,
        spent: Cards,
        caller: int,
        playoff: Seats,
        rounds_left: int | None,
        with_stack: Seats,
        to_move: int | None = None,
        outcome: Outcome | None = None,
        called: str | None = None,
    ) -> None:
        self.deck = deck
        self.rules = rules
        self.lookups = lookups
        self.stacks = stacks
        self.held = held
        self.pot = pot
        self.set_aside = set_aside
        self.spent = spent
        self.caller = caller
        self.playoff = playoff
        self.rounds_left = rounds_left
        self.with_stack = with_stack  # `seats_with_cards(stacks)`, kept because every move needs it
        self.to_move = to_move
        self.outcome = outcome
        self.called = called  # the stat, while a round waits for the mover to pick a card
        self.stack_ran_out = False  # whether `note_empty_stacks` found one during this move

    def copy(self) -> Table:
        """The same cards, with nobody named to move yet."""
        return Table(
            self.deck,
            self.rules,
            self.lookups,
            self.stacks.copy(),
            self.held,
            self.pot,
            self.set_aside,
            self.spent,
            self.caller,
            self.playoff,
            self.rounds_left,
            self.with_stack,
        )

    def note_empty_stacks(self) -> None:
        """To be called when a stack may have run out, or an empty one has got cards."""
        self.with_stack = seats_with_cards(self.stacks)
        self.stack_ran_out = len(self.with_stack) < len(self.stacks)

    def in_the_round(self) -> Seats:
        """The seats that show a card when a stat is called."""
        return self.playoff or self.with_stack

    def out_of_play(self) -> Cards:
        """The deck's cards that are nowhere on this table: family cards, yellow, and then red."""
        places = (*self.stacks, *self.held, self.pot, self.set_aside, self.spent)
        deck = self.deck
        if sum(map(len, places)) == len(deck) + deck.yellow + deck.red:
            return ()
        present = [card for place in places for card in place]
        codes = set(present)
        absent = [code for code in self.lookups.codes if code not in codes]
        for penalty, count in zip(PENALTIES, (deck.yellow, deck.red), strict=True):
            absent += [penalty] * (count - present.count(penalty))
        return tuple(absent)
