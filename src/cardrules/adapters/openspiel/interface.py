"""The classes that OpenSpiel calls. Its `python_games.cc` says which methods it looks for."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from random import Random
from typing import Any, Final, NoReturn, cast, final

import pyspiel

from cardrules.adapters.openspiel.observing import Observer
from cardrules.adapters.openspiel.parameters import DEFAULTS, parameters_of, tree_from
from cardrules.adapters.openspiel.tree import Dealing, Playing, Tree
from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, IllegalMoveError, SetupError
from cardrules.core.game import Game
from cardrules.core.kinds import Changes
from cardrules.core.moves import Move
from cardrules.core.registry import deal
from cardrules.decks import load_deck
from cardrules.parts.encoding import reward

_TYPE: Final = pyspiel.GameType(
    short_name="cardrules",
    long_name="A card game of cardrules",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2**31 - 1,  # the deck sets the limit
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=DEFAULTS,
)
_CHANCE: Final = int(pyspiel.PlayerId.CHANCE)
_TERMINAL: Final = int(pyspiel.PlayerId.TERMINAL)
_MOST_REDEALS: Final = 10_000  # so that a faulty `redeal` gives an error, and no endless loop


def game(
    game: str,
    deck: Deck | str = "cars",
    players: int | None = None,
    rules: Hashable | Changes = None,
    max_moves: int = 1000,
) -> SpielGame:
    """A game for OpenSpiel's algorithms.

    Args:
        game: One of [`game_names()`][cardrules.game_names].
        deck: A deck, or a name or a path for `load_deck`.
        players: It defaults to the game's usual number.
        rules: The game's `Rules`, a preset's name, or a mapping of changes to the suggested rules.
        max_moves: After so many moves a game ends as [`Game.stop`][cardrules.Game.stop] ends it.

    Raises:
        SetupError: There is no such game, it cannot be played so, or it lacks a part.
    """
    deck = deck if isinstance(deck, Deck) else load_deck(deck)
    return SpielGame(Tree(deal(game, deck, players, seed=0, rules=rules), max_moves))


@final
class SpielGame(pyspiel.Game):  # type: ignore[misc]  # which has no types
    """A `pyspiel.Game`. `game` makes one, and so does `pyspiel.load_game("cardrules(...)")`."""

    def __init__(self, source: Tree | Mapping[str, Any]) -> None:
        self._tree = tree = source if isinstance(source, Tree) else tree_from(source)
        info = pyspiel.GameInfo(
            num_distinct_actions=tree.encoder.actions,
            max_chance_outcomes=tree.dealer.most_outcomes,
            num_players=tree.like.players,
            min_utility=-1 / (tree.like.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=tree.max_moves,
        )
        super().__init__(_TYPE, info, parameters_of(tree))

    def new_initial_state(self) -> SpielState:
        """The state before the first card is drawn."""
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self._tree.dealer.length

    def make_py_observer(self, iig_obs_type: object = None, params: object = None) -> Observer:
        if isinstance(iig_obs_type, dict):  # without a type, OpenSpiel passes `params` first
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise SetupError(f"an observation takes no parameters, not {checks.quote(params)}")
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return Observer(self._tree, wanted)

    def __reduce__(self) -> tuple[object, ...]:
        return SpielGame, (self.get_parameters(),)


@final
class SpielState(pyspiel.State):  # type: ignore[misc]
    """A `pyspiel.State`. It holds every secret, and so do its `str` and its `history()`."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._kept: Dealing | Playing | None = game._tree.root

    @property
    def _node(self) -> Dealing | Playing:
        if self._kept is None:  # in a state that was deserialized
            self._kept = _replayed(self.get_game(), self.history())._node
        return self._kept

    @property
    def played(self) -> Game:
        """The game so far in the library's own terms, as for `bots.choose` or `records.dumps`.

        Raises:
            SetupError: The deal is not finished.
        """
        if isinstance(node := self._node, Dealing):
            raise SetupError("the deal is not finished: apply chance_outcomes() until it is")
        return node.game

    def action_for(self, move: Move) -> int:
        """The action that plays a move.

        Raises:
            IllegalMoveError: The move is not legal here.
            SetupError: The deal is not finished.
        """
        self.played.play(move)
        return cast("int", self._node.tree.encoder.action(move, self.current_player()))

    def current_player(self) -> int:
        if isinstance(node := self._node, Dealing):
            return _CHANCE
        return _TERMINAL if node.to_move is None else node.to_move

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(node.outcomes.items()) if isinstance(node := self._node, Dealing) else []

    def returns(self) -> list[float]:
        """A sole winner gets 1, and they add up to 0 however many share the win."""
        node, players = self._node, self._node.tree.like.players
        outcome = None if isinstance(node, Dealing) else node.game.outcome
        if outcome is None or not outcome.winners:
            return [0.0] * players
        return [reward(outcome, seat, players) for seat in range(players)]

    def information_state_tensor(self, player: int | None = None) -> NoReturn:
        # OpenSpiel's own would give an empty tensor without a word.
        raise SetupError("an information state is a string only: use observation_tensor()")

    def resample_from_infostate(
        self, player_id: int, probability_sampler: Callable[[], float]
    ) -> SpielState:
        """A state with the same moves after a random deal, which the seat cannot tell from this.

        Args:
            player_id: The seat.
            probability_sampler: Gives a number from 0 to 1, as `random.random` does.

        Raises:
            SetupError: There is no such seat, or the game lacks the part `redeal`.
        """
        node, rng = self._node, Random(probability_sampler())
        seat = checks.seat_number(player_id, "player_id", node.tree.like.players)
        if isinstance(node, Dealing):
            state = SpielState(self.get_game())
            for _ in node.actions:
                state.apply_action(*rng.choices(*zip(*state.chance_outcomes(), strict=True)))
            return state
        moves, seen = self.history()[node.tree.dealer.length :], node.seen_by(seat)
        for _ in range(_MOST_REDEALS):
            with suppress(IllegalMoveError):
                state = _replayed(self.get_game(), node.redeal(seat, rng) + moves)
                other = cast("Playing", state._node)
                if other.game.outcome == node.game.outcome and other.seen_by(seat) == seen:
                    return state
        raise CardRulesError(
            f"none of {_MOST_REDEALS} deals from the redeal of {node.tree.kind.name} fits what "
            f"seat {seat} has seen"
        )

    def _legal_actions(self, player: int) -> list[int]:
        action, moves = self._node.tree.encoder.action, self.played.state.legal_moves()
        return sorted([cast("int", action(move, player)) for move in moves])

    def _apply_action(self, action: int) -> None:
        self._kept = self._node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        tree = self._node.tree
        if player == _CHANCE:
            return tree.dealer.name(self.move_number(), action)
        return str(tree.move(action, checks.seat_number(player, "player", tree.like.players)))

    def __str__(self) -> str:
        # Some of OpenSpiel's algorithms tell histories apart by this, so the position won't do.
        actions = " ".join(map(str, self.history()))
        return actions if isinstance(self._node, Dealing) else f"{actions}\n{self.played.state!r}"

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.get_game(), self.history())

    def __deepcopy__(self, memo: object) -> SpielState:
        return cast("SpielState", self.clone())


def _replayed(game: SpielGame, actions: Iterable[int]) -> SpielState:
    state = SpielState(game)
    for action in actions:
        state.apply_action(action)
    return state


pyspiel.register_game(_TYPE, SpielGame)
