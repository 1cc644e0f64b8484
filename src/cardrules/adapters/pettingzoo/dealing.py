"""The games that an environment starts from: seeded deals, or a chosen position."""

from random import Random
from typing import Any, cast

from cardrules.core import chance, checks
from cardrules.core.deck import Deck
from cardrules.core.errors import SetupError
from cardrules.core.game import Game, was_stopped
from cardrules.core.kinds import part_of
from cardrules.core.protocols import State
from cardrules.core.registry import deal, game_kind, game_names
from cardrules.decks import load_deck
from cardrules.parts.encoding import Encoder


class Dealer:
    """Deals for one game, deck, number of players and set of rules, which fix the spaces."""

    def __init__(self, name: str, deck: Deck | str, players: int | None, rules: object) -> None:
        self.name = checks.one_of(name, "game", game_names())
        deck = deck if isinstance(deck, Deck) else load_deck(deck)
        self._sample = deal(name, deck, players, seed=0, rules=rules)  # it checks all of them
        self.players = self._sample.players
        self._seeds = Random()

    def encoder(self) -> Encoder[Any]:
        make = part_of(game_kind(self.name), "encoding", "the PettingZoo adapter")
        return cast("Encoder[Any]", make(self._sample.deck, self.players, self._sample.rules))

    def start(self, seed: int | None, chosen: object) -> Game:
        """The chosen state or game, or else the next deal. An error changes nothing."""
        if chosen is not None:
            state = chosen.state if isinstance(chosen, Game) else chosen
            self._check_fit(state, type(self._sample), "state")
            if isinstance(chosen, Game) and was_stopped(chosen):
                raise SetupError("the game was stopped: to play on from there, give its undo()")
        if seed is not None:
            seed = checks.integer(seed, "seed", 0)
            self._seeds = Random(f"the deals after {seed:x}")
        if chosen is not None:
            return chosen if isinstance(chosen, Game) else Game(cast("State", chosen))
        state = self._deal(seed)
        while state.outcome is not None:  # PettingZoo wants every agent alive after a reset
            state = self._deal(None)
        return Game(state)

    def _deal(self, seed: int | None) -> State:
        seed = chance.below(2**53, self._seeds) if seed is None else seed
        like = self._sample
        return deal(self.name, like.deck, like.players, seed=seed, rules=like.rules)

    def check_view(self, view: object) -> None:
        self._check_fit(view, game_kind(self.name).view, "view")

    def _check_fit(self, given: object, kind: type, what: str) -> None:
        if type(given) is not kind:
            other_game = type(given).__name__ == kind.__name__
            found = "another game's" if other_game else f"a {type(given).__name__!r} object"
            raise SetupError(f"the {what} must be a {self.name}.{kind.__name__}, not {found}")
        for name in ("deck", "players", "rules"):
            if (theirs := getattr(given, name)) != (ours := getattr(self._sample, name)):
                raise SetupError(
                    f"the {what} has {name}={theirs!r}, which differs from the environment's "
                    f"{name}={ours!r}: make one with env(..., {name}={what}.{name})"
                )
