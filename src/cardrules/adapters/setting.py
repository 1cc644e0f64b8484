"""What both adapters share: the game that is set, and its actions, observations and rewards."""

from math import prod
from typing import Any

import numpy as np

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.encoding import Encoder, Features, starts_of
from cardrules.core.errors import IllegalMoveError, Refusal
from cardrules.core.kinds import deal, game_kind, lacks
from cardrules.core.protocols import Move, Outcome
from cardrules.decks import load_deck


class Setting:
    """A game, a deck, a number of players and house rules: all that is fixed before a deal."""

    def __init__(self, game: str, deck: Deck | str, players: int | None, rules: Any) -> None:
        self.deck = deck if isinstance(deck, Deck) else load_deck(deck)
        dealt = deal(game, self.deck, players, seed=0, rules=rules)  # which checks all four
        self.game, self.players, self.rules = game, dealt.players, dealt.rules
        self.encoder = self.new_encoder()

    def new_encoder(self) -> Encoder[Any]:
        kind = game_kind(self.game)
        make = kind.encoding or lacks(kind, "encoding=", "an adapter")
        encoder: Encoder[Any] = make(self.deck, self.players, self.rules)
        return encoder

    def move(self, action: object, seat: int) -> Move:
        """What an action means for a seat."""
        # `as_integer` takes NumPy's integers too, but needs a sixth of a whole step's time for it.
        number = int(action) if isinstance(action, np.integer) else checks.as_integer(action)
        last = self.encoder.actions - 1
        if number is None or not 0 <= number <= last:
            problem = f"an action is a whole number from 0 to {last}, not {checks.quote(action)}"
            if isinstance(action, Move):
                problem += ": action_for(move) gives a move's action"
            raise IllegalMoveError(problem, action, Refusal.NOT_A_MOVE)
        return self.encoder.move(number, seat)

    def unpack(self, features: Features) -> dict[str, Features]:
        """The parts of an observation or of a batch by name. They share its memory."""
        batch, starts = features.shape[:-1], starts_of(self.encoder)
        return {
            name: features[..., starts[name] : starts[name] + prod(shape)].reshape(batch + shape)
            for name, shape in self.encoder.shapes.items()
        }

    def reward(self, outcome: Outcome | None, seat: int) -> float:
        """A sole winner gets 1, and a game's rewards add up to 0 however many share the win."""
        winners = () if outcome is None else outcome.winners
        share = 1 / len(winners) if seat in winners else 0
        return (share * self.players - 1) / (self.players - 1)
