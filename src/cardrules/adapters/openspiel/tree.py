"""The game tree. A node never changes, so OpenSpiel's clones of a state can share it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from random import Random
from typing import Any, Self, cast

from cardrules.adapters.openspiel.dealing import Dealer
from cardrules.core import checks
from cardrules.core.chance import Answer
from cardrules.core.errors import IllegalMoveError, Refusal, SetupError
from cardrules.core.events import Event
from cardrules.core.fields import fields_of, has_fields
from cardrules.core.game import Game
from cardrules.core.kinds import part_of
from cardrules.core.moves import Move
from cardrules.core.protocols import State, View
from cardrules.core.registry import game_kind
from cardrules.parts.encoding import Encoder


class Tree:
    """The games that have the deck, the players and the rules of one state."""

    def __init__(self, like: State, max_moves: int) -> None:
        self.like, self.kind, self.dealer = like, game_kind(like), Dealer(like)
        self.max_moves = checks.integer(max_moves, "max_moves", 1, 10**9)
        self.encoder = self.new_encoder()
        checks.integer(like.players, "the players of a zero-sum game", 2)
        if not has_fields(self.kind.view):
            raise SetupError(
                "the OpenSpiel adapter needs a view that is a dataclass or attrs class"
            )
        self.view_fields = [
            key for key in fields_of(self.kind.view) if key not in ("deck", "rules")
        ]
        self.root = self.dealt(())

    def new_encoder(self) -> Encoder[Any]:
        make = part_of(self.kind, "encoding", "the OpenSpiel adapter")
        return cast("Encoder[Any]", make(self.like.deck, self.like.players, self.like.rules))

    def dealt(self, actions: tuple[int, ...]) -> Dealing | Playing:
        if len(actions) < self.dealer.length:
            return Dealing(self, actions)
        return Playing(self, Game(self.dealer.deal(actions)), None, None, ())

    def move(self, action: int, seat: int) -> Move:
        if not 0 <= action < self.encoder.actions:
            problem = f"there is no action {action}: they go from 0 to {self.encoder.actions - 1}"
            raise IllegalMoveError(problem, action, Refusal.NOT_A_MOVE)
        return self.encoder.move(action, seat)


class _Shared:
    """What OpenSpiel does to a state's attributes: it copies them to clone, and pickles to save."""

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return type(None), ()  # the saved state has its actions, which lead to the node again


class Dealing(_Shared):
    """A chance node. No seat has seen anything yet."""

    def __init__(self, tree: Tree, actions: tuple[int, ...]) -> None:
        self.tree, self.actions = tree, actions

    @cached_property
    def outcomes(self) -> dict[int, float]:
        return dict(self.tree.dealer.outcomes(self.actions))

    def child(self, action: int) -> Dealing | Playing:
        if action not in self.outcomes:
            problem = f"{action} is not one of this node's chance_outcomes()"
            raise IllegalMoveError(problem, action, Refusal.NOT_A_MOVE)
        return self.tree.dealt((*self.actions, action))


class Playing(_Shared):
    """A node after the deal."""

    def __init__(
        self,
        tree: Tree,
        game: Game,
        parent: Playing | None,
        move: Move | None,
        events: tuple[Event, ...],
    ) -> None:
        self.tree, self.game, self.parent, self.move = tree, game, parent, move
        self.events = events if parent else game.opening
        self.to_move = game.state.to_move if game.outcome is None else None
        self._views: dict[int | None, View] = {}
        self._redeals: dict[int, Callable[[Random], Iterable[Answer]]] = {}
        self.lines: dict[int | None, str] = {}  # the observer's words for it, by seat

    def child(self, action: int) -> Playing:
        move = self.tree.move(action, self.to_move or 0)
        game, events = self.game.step(move)
        if game.move_count == self.tree.max_moves and game.outcome is None:
            game = game.stop()
        return Playing(self.tree, game, self, move, events)

    def view(self, seat: int | None) -> View:
        if seat not in self._views:
            self._views[seat] = self.game.state.view(seat)
        return self._views[seat]

    def path(self) -> list[Playing]:
        """The nodes from the end of the deal to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def seen_by(self, seat: int) -> list[tuple[tuple[Event, ...], View]]:
        """The events and the seat's view, after the deal and after each move."""
        return [(node.events, node.view(seat)) for node in self.path()]

    def redeal(self, seat: int, rng: Random) -> list[int]:
        """The actions of a random deal that is likely to fit what the seat has seen."""
        if seat not in self._redeals:
            prepare = part_of(self.tree.kind, "redeal", "resample_from_infostate")
            self._redeals[seat] = prepare(self.seen_by(seat))
        return self.tree.dealer.actions(self._redeals[seat](rng))
