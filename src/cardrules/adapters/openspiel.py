"""Both games as OpenSpiel games. It needs the `openspiel` extra."""

from __future__ import annotations

try:
    import pyspiel as _pyspiel  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "cardrules.adapters.openspiel needs OpenSpiel: install cardrules with its 'openspiel' "
        "extra, or run: pip install open-spiel",
        name=error.name,
    ) from error
import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, Final, NoReturn, Self, TypeAlias, cast, final
from urllib.parse import quote, unquote

import numpy as np
import pyspiel

from cardrules.core import checks
from cardrules.core.dealing import Answer
from cardrules.core.deck import Deck
from cardrules.core.encoding import Encoder, Features, reward, size_of, unpacked
from cardrules.core.errors import CardRulesError, IllegalMoveError, Refusal, SetupError
from cardrules.core.fields import fields_of, has_fields
from cardrules.core.game import Game
from cardrules.core.kinds import Changes, GameKind, deal, game_kind, lacks
from cardrules.core.protocols import Event, Move, State, View
from cardrules.decks import deck_names, load_deck
from cardrules.records import from_data, to_data

# --- A deal as chance nodes: one for each card of a shuffle, and one for each number.

Question: TypeAlias = tuple[str, ...] | int  # the cards to shuffle, or a limit to stay below


class _Script:
    """A `Chance` that notes its questions. Without answers it shuffles nothing, and says 0."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        self.questions: list[Question] = []
        self._answers = iter(answers)

    def shuffled(self, cards: Iterable[str]) -> list[str]:
        self.questions.append(given := tuple(cards))
        return list(cast("Sequence[str]", next(self._answers, given)))

    def below(self, limit: int) -> int:
        self.questions.append(limit)
        return cast("int", next(self._answers, 0))


class Dealer:
    """Makes the deals that have the deck, the players and the rules of one state."""

    def __init__(self, like: State) -> None:
        kind = game_kind(like)
        self._deal_with = kind.deal_with or lacks(kind, "deal_with=", "the OpenSpiel adapter")
        self._arguments = like.deck, like.players, like.rules
        self._deal_with(*self._arguments, script := _Script())
        self._questions = script.questions
        self._options: list[Sequence[object]] = [  # for each question, what its actions mean
            range(question) if isinstance(question, int) else tuple(dict.fromkeys(question))
            for question in self._questions
        ]
        self._nodes = [  # for each chance node, its question and how far the answer has got
            (asked, done)
            for asked, question in enumerate(self._questions)
            for done in range(1 if isinstance(question, int) else len(question))
        ]
        self.length = len(self._nodes)
        self.most_outcomes = max(map(len, self._options), default=0)

    def outcomes(self, actions: Sequence[int]) -> list[tuple[int, float]]:
        """What may follow some actions, and how likely it is. Equal cards are one outcome."""
        asked, done = self._nodes[len(actions)]
        question, options = self._questions[asked], self._options[asked]
        left = Counter(options if isinstance(question, int) else question)
        left.subtract(options[action] for action in actions[len(actions) - done :])
        total = left.total()
        return [(action, count / total) for action, count in enumerate(left.values()) if count]

    def name(self, place: int, action: int) -> str:
        """What an action means at the chance node with this place in the deal."""
        options = self._options[self._nodes[place][0]] if place < self.length else ()
        return f"draw {options[action]}" if 0 <= action < len(options) else f"chance {action}"

    def deal(self, actions: Iterable[int]) -> State:
        """The first state, given an action for every chance node."""
        answers: list[Answer] = []
        rest = iter(actions)
        for question, options in zip(self._questions, self._options, strict=True):
            if isinstance(question, int):
                answers.append(next(rest))
            else:
                answers.append([str(options[action]) for action in islice(rest, len(question))])
        state: State = self._deal_with(*self._arguments, script := _Script(answers))
        if script.questions != self._questions:
            raise SetupError("deal_with must ask the same of its chance, whatever the answers are")
        return state

    def actions(self, answers: Iterable[Answer]) -> list[int]:
        """The actions that give these answers."""
        actions: list[int] = []
        for answer, options in zip(answers, self._options, strict=True):
            actions += [answer] if isinstance(answer, int) else map(options.index, answer)
        return actions


# --- The game tree. A node never changes, so OpenSpiel's clones of a state can share it.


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
        make = self.kind.encoding or lacks(self.kind, "encoding=", "the OpenSpiel adapter")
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
            prepare = self.tree.kind.redeal or lacks(
                self.tree.kind, "redeal=", "resample_from_infostate"
            )
            self._redeals[seat] = prepare(self.seen_by(seat))
        return self.tree.dealer.actions(self._redeals[seat](rng))


# --- What a seat sees, as OpenSpiel's strings and tensors. Both are made of views and events
# alone.


class Observer:
    """It has the members that OpenSpiel asks of an observer that is written in Python."""

    def __init__(self, tree: Tree, wanted: pyspiel.IIGObservationType) -> None:
        if wanted.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise SetupError("no observation has the cards of ALL_PLAYERS: state.played has them")
        if wanted.perfect_recall and not wanted.public_info:
            raise SetupError("an observation with perfect_recall needs public_info too")
        self._has_public = wanted.public_info
        self._recalls = wanted.perfect_recall
        self._has_seat = wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._players, self._encoder = tree.like.players, tree.new_encoder()
        self._last: Playing | None = None  # where the encoder's memory stands
        self.tensor: Features | None = None
        self.dict: dict[str, Features] = {}
        if self._has_seat and self._has_public and not self._recalls:
            self.tensor = np.zeros(size_of(self._encoder), np.float32)
            self.dict = unpacked(self._encoder, self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        node, seat = state._node, checks.seat_number(player, "player", self._players)
        if self.tensor is None:
            return
        if not isinstance(node, Playing):
            self.tensor.fill(0)
            return
        if node.parent is not None and node.parent is self._last:
            self._encoder.see(node.events)
        elif node is not self._last:
            events = [event for step in node.path()[1:] for event in step.events]
            self._encoder.begin(node.view(None), events)
        self._last = node
        self.tensor[:] = self._encoder.observe(node.view(seat), seat)["observation"]

    def string_from(self, state: SpielState, player: int) -> str:
        node = state._node
        seat = checks.seat_number(player, "player", self._players) if self._has_seat else None
        if not isinstance(node, Playing):
            return f"seat={seat} waits for the deal"
        if not self._recalls:
            left_out = None if self._has_public else node.view(None)
            return " ".join(_news(node, node.view(seat), left_out))
        return "\n".join([_line(step, seat) for step in node.path()])


def _line(node: Playing, seat: int | None) -> str:
    """The seat's own move, the events, and what has changed in its view."""
    if seat not in node.lines:
        own_move = [f"{node.move}:"] if node.parent and node.parent.to_move == seat else []
        news = _news(node, node.view(seat), node.parent.view(seat) if node.parent else None)
        node.lines[seat] = " ".join([*own_move, *map(repr, node.events), *news])
    return node.lines[seat]


def _news(node: Playing, view: View, known: View | None) -> list[str]:
    """The fields of a view that differ from those of another."""
    return [
        f"{key}={getattr(view, key)!r}"
        for key in node.tree.view_fields
        if known is None or getattr(view, key) != getattr(known, key)
    ]


# --- A game as OpenSpiel's parameters, from which it loads a saved game again. Its game strings
# have no way to escape a comma, a bracket or an equals sign, so no value has one.

DEFAULTS: Final = {"game": "quartet", "deck": "cars", "players": 0, "rules": "", "max_moves": 1000}
_WHOLE_DECK: Final = "json:"


def parameters_of(tree: Tree) -> dict[str, object]:
    like = tree.like
    suggested = tree.kind.rules_for(like.deck, like.players)
    changes = [
        f"{rule.key}:{quote(str(getattr(like.rules, rule.key)))}"
        for rule in tree.kind.house_rules
        if getattr(like.rules, rule.key) != getattr(suggested, rule.key)
    ]
    name = next((name for name in deck_names() if load_deck(name) == like.deck), None)
    return {
        "game": tree.kind.name,
        "deck": name or _WHOLE_DECK + quote(json.dumps(to_data(like.deck))),
        "players": like.players,
        "rules": ";".join(changes),
        "max_moves": tree.max_moves,
    }


def tree_from(parameters: Mapping[str, Any]) -> Tree:
    given: dict[str, Any] = {**DEFAULTS, **parameters}
    kind, players = game_kind(given["game"]), given["players"] or None
    rules = _rules(kind, given["rules"])
    like = deal(kind.name, _deck(given["deck"]), players, seed=0, rules=rules)
    return Tree(like, given["max_moves"])


def _deck(text: str) -> Deck:
    if not text.startswith(_WHOLE_DECK):
        return load_deck(text)
    try:
        return from_data(json.loads(unquote(text.removeprefix(_WHOLE_DECK))), Deck)
    except json.JSONDecodeError as error:
        raise SetupError(f"the deck in the game string is damaged: {error}") from None


def _rules(kind: GameKind, text: str) -> str | dict[str, object] | None:
    """A preset's name, or changes such as `bluff:True;hand_size:5`."""
    if ":" not in text:
        return text or None
    choices = {rule.key: rule.choices for rule in kind.house_rules}
    changes = (change.partition(":") for change in text.split(";"))
    return {key: _value(unquote(value), choices.get(key, ())) for key, _, value in changes}


def _value(text: str, choices: tuple[object, ...]) -> object:
    for value in (*choices, None):
        if str(value) == text:
            return value
    with suppress(ValueError):
        return int(text)
    return text  # for the rules to refuse


# --- The classes that OpenSpiel calls. Its `python_games.cc` says which methods it looks for.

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


__all__ = ["SpielGame", "SpielState", "game"]
