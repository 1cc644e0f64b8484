"""Any game with an encoding as an OpenSpiel game. It needs the `openspiel` extra.

A state is first a series of chance nodes, which `_Dealer` makes of the game's own deal. After them
it is a `_Node`, which holds a `Game`. OpenSpiel's `python_games.cc` says which methods it calls.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, Final, NoReturn, Self, TypeAlias, cast, final
from urllib.parse import quote, unquote

import attrs

try:
    import numpy as np
    import pyspiel
except ModuleNotFoundError as error:
    cure = "for this adapter, install cardrules with its 'openspiel' extra"
    raise ModuleNotFoundError(f"{error}: {cure}", name=error.name) from error

from cardrules import Deck, Event, Game, Move, State, View, from_data, to_data
from cardrules.core import checks
from cardrules.core.dealing import Answer
from cardrules.core.decisions import name_of
from cardrules.core.encoding import Features, Setting, size_of
from cardrules.core.errors import CardRulesError, IllegalMoveError, Refusal, SetupError
from cardrules.core.fields import fields_of, has_fields
from cardrules.core.kinds import Changes, game_kind, lacks, own_rules
from cardrules.decks import deck_names, load_deck

__all__ = ["SpielGame", "SpielState", "game"]

_Seen: TypeAlias = list[tuple[tuple[Event, ...], View]]

_DEFAULTS: Final = {"game": "quartet", "deck": "cars", "players": 0, "rules": "", "max_moves": 1000}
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
    parameter_specification=_DEFAULTS,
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
    return SpielGame(Setting(game, deck, players, rules), max_moves)


@final
class SpielGame(pyspiel.Game):  # type: ignore[misc]  # which has no types
    """A `pyspiel.Game`. `game` makes one, and so does `pyspiel.load_game("cardrules(...)")`."""

    def __init__(self, setting: Setting | Mapping[str, Any], max_moves: int = 1000) -> None:
        if not isinstance(setting, Setting):  # the parameters of a game string
            setting, max_moves = _from_parameters({**_DEFAULTS, **setting})
        self._setting, self._dealer = setting, _Dealer(setting)
        self._max_moves = checks.integer(max_moves, "max_moves", 1, 10**9)
        checks.integer(setting.players, "the players of a zero-sum game", 2)
        if not has_fields(game_kind(setting.game).view):
            raise SetupError("the OpenSpiel adapter needs a dataclass or an attrs class as a view")
        info = pyspiel.GameInfo(
            num_distinct_actions=setting.encoder.actions,
            max_chance_outcomes=self._dealer.most_outcomes,
            num_players=setting.players,
            min_utility=-1 / (setting.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self._max_moves,
        )
        super().__init__(_TYPE, info, _parameters(setting, self._max_moves))

    def new_initial_state(self) -> SpielState:
        """The state before the first card is drawn."""
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self._dealer.length

    def make_py_observer(self, iig_obs_type: object = None, params: object = None) -> _Observer:
        if isinstance(iig_obs_type, dict):  # without a type, OpenSpiel passes `params` first
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise SetupError(f"an observation takes no parameters, not {checks.quote(params)}")
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return _Observer(self._setting, wanted)

    def __reduce__(self) -> tuple[object, ...]:
        return SpielGame, (self.get_parameters(),)


@final
class SpielState(pyspiel.State):  # type: ignore[misc]
    """A `pyspiel.State`. It holds every secret, and so do its `str` and its `history()`."""

    _kept: _Node | None = None

    @property
    def _game(self) -> SpielGame:
        return cast("SpielGame", self.get_game())

    @property
    def _node(self) -> _Node | None:
        """`None` during the deal. After it, or in a deserialized state, the history gives it."""
        if self._kept is None and self.move_number() >= self._game._dealer.length:
            dealer, history = self._game._dealer, self.history()
            dealt = Game(dealer.deal(history))
            self._kept = _Node(self._game, dealt, dealt.opening)
            for action in history[dealer.length :]:
                self._kept = self._kept.child(action)
        return self._kept

    @property
    def played(self) -> Game:
        """The game so far in the library's own terms, as for `bots.choose` or `records.dumps`.

        Raises:
            SetupError: The deal is not finished.
        """
        if (node := self._node) is None:
            raise SetupError("the deal is not finished: apply chance_outcomes() until it is")
        return node.played

    def action_for(self, move: Move) -> int:
        """The action that plays a move.

        Raises:
            IllegalMoveError: The move is not legal here.
            SetupError: The deal is not finished.
        """
        self.played.play(move)
        return cast("int", self._game._setting.encoder.action(move, self.current_player()))

    def current_player(self) -> int:
        if (node := self._node) is None:
            return _CHANCE
        return _TERMINAL if node.played.outcome else node.mover

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [] if self._node else self._game._dealer.outcomes(self.history())

    def returns(self) -> list[float]:
        """A sole winner gets 1, and they add up to 0 however many share the win."""
        setting, outcome = self._game._setting, self._node.played.outcome if self._node else None
        if outcome is None or not outcome.winners:
            return [0.0] * setting.players
        return [setting.reward(outcome, seat) for seat in range(setting.players)]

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
        game, node, rng = self._game, self._node, Random(probability_sampler())
        seat = checks.seat_number(player_id, "player_id", self.num_players())
        if node is None:
            state = SpielState(game)
            for _ in self.history():
                state.apply_action(*rng.choices(*zip(*state.chance_outcomes(), strict=True)))
            return state
        moves, kind = self.history()[game._dealer.length :], game_kind(game._setting.game)
        if seat not in node.redeals:
            redeal = kind.redeal or lacks(kind, "redeal=", "resample_from_infostate")
            node.redeals[seat] = (seen := node.seen_by(seat)), redeal(seen)
        seen, random_answers = node.redeals[seat]
        for _ in range(_MOST_REDEALS):
            with suppress(IllegalMoveError):
                state = _replayed(game, game._dealer.actions(random_answers(rng)) + moves)
                other = cast("_Node", state._node)
                if other.played.outcome == node.played.outcome and other.seen_by(seat) == seen:
                    return state
        raise CardRulesError(f"no deal from the redeal of {kind.name} fits what seat {seat} saw")

    def _legal_actions(self, player: int) -> list[int]:
        action, moves = self._game._setting.encoder.action, self.played.state.legal_moves()
        return sorted([cast("int", action(move, player)) for move in moves])

    def _apply_action(self, action: int) -> None:
        if node := self._node:
            self._kept = node.child(action)
        elif action not in dict(self.chance_outcomes()):
            problem = f"{action} is not one of this node's chance_outcomes()"
            raise IllegalMoveError(problem, action, Refusal.NOT_A_MOVE)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return self._game._dealer.name(self.move_number(), action)
        seat = checks.seat_number(player, "player", self.num_players())
        return str(self._game._setting.move(action, seat))

    def __str__(self) -> str:
        # Some of OpenSpiel's algorithms tell histories apart by this, so the position won't do.
        actions = " ".join(map(str, self.history()))
        return f"{actions}\n{self.played.state!r}" if self._node else actions

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self._game, self.history())

    def __deepcopy__(self, memo: object) -> SpielState:
        return cast("SpielState", self.clone())


def _replayed(game: SpielGame, actions: Iterable[int]) -> SpielState:
    state = SpielState(game)
    for action in actions:
        state.apply_action(action)
    return state


# --- The deal, as chance nodes


class _Dealer:
    """A chance node for each card of a shuffle, and one for each number that a deal asks for.

    Each node draws from a heap, and an action is a place among the heap's different items. So a
    shuffle of yellow, yellow and red is three nodes. At the first, action 0 is yellow with a chance
    of 2/3, and action 1 is red. `below(4)` is one node, which draws from 0, 1, 2 and 3.
    """

    def __init__(self, setting: Setting) -> None:
        kind = game_kind(setting.game)
        self._deal_with = kind.deal_with or lacks(kind, "deal_with=", "the OpenSpiel adapter")
        self._arguments = setting.deck, setting.players, setting.rules
        self._deal_with(*self._arguments, script := _Script())
        self._questions = script.questions
        self._heaps: list[tuple[Counter[Any], int]] = []  # a node's heap, and its first node
        for question in self._questions:
            draws = 1 if isinstance(question, range) else len(question)
            self._heaps += [(Counter(question), len(self._heaps))] * draws
        self.length = len(self._heaps)
        self.most_outcomes = max((len(heap) for heap, _ in self._heaps), default=0)

    def outcomes(self, history: list[int]) -> list[tuple[int, float]]:
        """The actions that may come next, and how likely each is."""
        heap, first = self._heaps[len(history)]
        left = list(heap.values())
        for action in history[first:]:
            left[action] -= 1
        total = sum(left)
        return [(action, count / total) for action, count in enumerate(left) if count]

    def name(self, node: int, action: int) -> str:
        items = list(self._heaps[node][0]) if node < self.length else []
        return f"draw {items[action]}" if 0 <= action < len(items) else f"chance {action}"

    def deal(self, history: list[int]) -> State:
        """The first state, given an action for every chance node."""
        drawn = [list(heap)[history[node]] for node, (heap, _) in enumerate(self._heaps)]
        state = self._deal_with(*self._arguments, script := _Script(drawn))
        if script.questions != self._questions:
            raise SetupError("deal_with must ask the same of its chance, whatever the answers are")
        return state

    def actions(self, answers: Iterable[Answer]) -> list[int]:
        """The actions that give these answers to the deal's questions."""
        drawn = [item for a in answers for item in ([a] if isinstance(a, int) else a)]
        return [list(heap).index(item) for (heap, _), item in zip(self._heaps, drawn, strict=True)]


class _Script:
    """A `Chance` that gives the items that were drawn, and notes the questions.

    Without any items it leaves the cards in their order, and says 0.
    """

    def __init__(self, drawn: Iterable[Any] = ()) -> None:
        self.questions: list[Sequence[object]] = []
        self._drawn = iter(drawn)

    def shuffled(self, cards: Iterable[str]) -> list[str]:
        self.questions.append(given := tuple(cards))
        return list(islice(self._drawn, len(given))) or list(given)

    def below(self, limit: int) -> int:
        self.questions.append(range(limit))
        return next(self._drawn, 0)


# --- The play, and what a seat sees of it


@attrs.define(eq=False, repr=False)
class _Node:
    """A point in a game after the deal. It never changes, so clones of a state share it."""

    game: SpielGame
    played: Game
    events: tuple[Event, ...]  # of the move that led here, or of the deal
    parent: _Node | None = None
    move: Move | None = None
    # For each seat: its line of an information state, and what it saw with the deals that fit that.
    lines: dict[int | None, str] = attrs.Factory(dict)
    redeals: dict[int, tuple[_Seen, Callable[[Random], Iterable[Answer]]]] = attrs.Factory(dict)

    @property
    def mover(self) -> int:
        """Once the game is over any seat will do, since every move is refused."""
        return self.played.state.to_move or 0

    def child(self, action: int) -> _Node:
        move = self.game._setting.move(action, self.mover)
        played, events = self.played.step(move)
        if played.move_count == self.game._max_moves and played.outcome is None:
            played = played.stop()
        return _Node(self.game, played, events, self, move)

    def view(self, seat: int | None) -> View:
        return self.played.state.view(seat)

    def path(self) -> list[_Node]:
        """The nodes from the end of the deal to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def seen_by(self, seat: int) -> _Seen:
        """The events and the seat's view, after the deal and after each move."""
        return [(node.events, node.view(seat)) for node in self.path()]

    def __deepcopy__(self, memo: object) -> Self:
        return self  # OpenSpiel clones a state by copying its attributes

    def __reduce__(self) -> tuple[object, ...]:
        return type(None), ()  # a serialized state has its history, which leads here again


class _Observer:
    """OpenSpiel's strings and tensors for a seat. They are made of views and events alone."""

    def __init__(self, setting: Setting, wanted: pyspiel.IIGObservationType) -> None:
        if wanted.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise SetupError("no observation has the cards of ALL_PLAYERS: state.played has them")
        if wanted.perfect_recall and not wanted.public_info:
            raise SetupError("an observation with perfect_recall needs public_info too")
        self._has_public, self._recalls = wanted.public_info, wanted.perfect_recall
        self._has_seat = wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._players, self._encoder = setting.players, setting.new_encoder()
        fields = fields_of(game_kind(setting.game).view)
        self._fields = [name for name in fields if name not in ("deck", "rules")]
        self._last: _Node | None = None  # where the encoder's memory stands
        self.tensor: Features | None = None
        self.dict: dict[str, Features] = {}
        if self._has_seat and self._has_public and not self._recalls:
            self.tensor = np.zeros(size_of(self._encoder), np.float32)
            self.dict = setting.unpack(self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        node, seat = state._node, checks.seat_number(player, "player", self._players)
        if self.tensor is None:
            return
        if node is None:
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
        if node is None:
            return f"seat={seat} waits for the deal"
        if self._recalls:
            return "\n".join([self._line(step, seat) for step in node.path()])
        return " ".join(self._news(node.view(seat), None if self._has_public else node.view(None)))

    def _line(self, node: _Node, seat: int | None) -> str:
        """The seat's own move, the events, and what has changed in its view."""
        if seat not in node.lines:
            own_move = [f"{node.move}:"] if node.parent and node.parent.mover == seat else []
            news = self._news(node.view(seat), node.parent.view(seat) if node.parent else None)
            node.lines[seat] = " ".join([*own_move, *map(repr, node.events), *news])
        return node.lines[seat]

    def _news(self, view: View, known: View | None) -> list[str]:
        """The fields of a view that differ from those of another."""
        return [
            f"{name}={getattr(view, name)!r}"
            for name in self._fields
            if known is None or getattr(view, name) != getattr(known, name)
        ]


# --- Game strings, such as `cardrules(game=trumps,rules=ties:tied;choose_from:3)`


def _parameters(setting: Setting, max_moves: int) -> dict[str, object]:
    """A game string cannot escape a comma, a bracket or an equals sign, so values are quoted."""
    kind = game_kind(setting.game)
    rules, variant = setting.rules, name_of(setting.rules)
    suggested = kind.rules_for(setting.deck, setting.players, variant)
    changes = [quote(variant)] if variant else []
    for rule in kind.house_rules_of(rules):
        value = getattr(rules, rule.key)
        if value != getattr(suggested, rule.key) or rule in own_rules(kind, rules):
            changes.append(f"{rule.key}:{quote(str(value))}")
    name = next((name for name in deck_names() if load_deck(name) == setting.deck), None)
    return {
        "game": setting.game,
        "deck": name or "json:" + quote(json.dumps(to_data(setting.deck))),
        "players": setting.players,
        "rules": ";".join(changes),
        "max_moves": max_moves,
    }


def _from_parameters(given: Mapping[str, Any]) -> tuple[Setting, int]:
    text, rules = given["deck"], unquote(given["rules"]) or None
    if text.startswith("json:"):
        try:
            deck = from_data(json.loads(unquote(text.removeprefix("json:"))), Deck)
        except json.JSONDecodeError as error:
            raise SetupError(f"the deck in the game string is damaged: {error}") from None
    else:
        deck = load_deck(text)
    return Setting(given["game"], deck, given["players"] or None, rules), given["max_moves"]


pyspiel.register_game(_TYPE, SpielGame)
