"""Both games as PettingZoo AEC environments. It needs the `pettingzoo` extra."""

from __future__ import annotations

try:
    import pettingzoo as _pettingzoo  # type: ignore[import-untyped]  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "cardrules.adapters.pettingzoo needs PettingZoo: install cardrules with its 'pettingzoo' "
        "extra, or run: pip install pettingzoo",
        name=error.name,
    ) from error
import copy
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import (
    TYPE_CHECKING,
    Any,
    Literal,
    SupportsIndex,
    TypeAlias,
    TypeVar,
    cast,
    get_args,
    overload,
)

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from cardrules.core import checks
from cardrules.core.dealing import below
from cardrules.core.deck import Deck
from cardrules.core.encoding import (
    ENCODING_VERSION,
    Encoder,
    Features,
    Observation,
    reward,
    size_of,
    unpacked,
)
from cardrules.core.errors import IllegalMoveError, Refusal, SetupError
from cardrules.core.game import Game, was_stopped
from cardrules.core.kinds import deal, game_kind, game_names, lacks
from cardrules.core.protocols import Event, Move, State, View
from cardrules.decks import load_deck

# --- The games that an environment starts from: seeded deals, or a chosen position.


class Dealer:
    """Deals for one game, deck, number of players and set of rules, which fix the spaces."""

    def __init__(self, name: str, deck: Deck | str, players: int | None, rules: object) -> None:
        self.name = checks.one_of(name, "game", game_names())
        deck = deck if isinstance(deck, Deck) else load_deck(deck)
        self._sample = deal(name, deck, players, seed=0, rules=rules)  # it checks all of them
        self.players = self._sample.players
        self._seeds = Random()

    def encoder(self) -> Encoder[Any]:
        kind = game_kind(self.name)
        make = kind.encoding or lacks(kind, "encoding=", "the PettingZoo adapter")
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
        seed = below(2**53, self._seeds) if seed is None else seed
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


# --- The last move and the table as text, as a spectator sees them.


def narrated(view: View, events: Iterable[Event], agents: Sequence[str], cut_off: bool) -> str:
    from cardrules.present import describe  # here, so that training does not load the words

    lines = [describe(event, view.deck, names=agents) for event in events]
    scores = ", ".join(f"{agent} {view.scores[seat]}" for seat, agent in enumerate(agents))
    if view.to_move is None:
        now = "Game over"
    else:
        now = "Cut off at the move limit" if cut_off else f"To move: {agents[view.to_move]}"
    return "\n".join([*lines, f"Scores: {scores}. {now}."])


# --- The AEC environment: whose turn it is, the rewards, and how an episode ends.

T = TypeVar("T")

RenderMode: TypeAlias = Literal["ansi", "human"]
_Last: TypeAlias = tuple[T, float, bool, bool, dict[str, object]]


def env(
    game: str,
    deck: Deck | str = "cars",
    players: int | None = None,
    rules: Hashable | Mapping[str, object] = None,
    max_moves: int = 10_000,
    render_mode: RenderMode | None = None,
    *,
    wait_when_out: bool = True,
) -> Env:
    """Make an AEC environment with action masks. Call its `reset` before anything else.

    Args:
        game: `"trumps"`, `"quartet"`, or the name of your own game if it has an `encoding`.
        deck: A deck, or a name or a path for `load_deck`.
        players: It defaults to 2 for Trumps and 4 for Quartet.
        rules: As for [`deal`][cardrules.deal]. Without them, two players of Quartet get a stock.
        max_moves: An episode is truncated after so many moves, since neither game need end.
        render_mode: With `"ansi"`, `render` gives text. With `"human"`, each move is printed.
        wait_when_out: A seat that is out of Trumps waits for the end of the episode, so that all
            agents end together, as most trainers need. With `False` it is terminated at once.

    Raises:
        SetupError: The game cannot be played so.
        DeckError: The deck cannot be loaded.
    """
    return Env(Dealer(game, deck, players, rules), max_moves, render_mode, wait_when_out)


class Env(AECEnv):  # type: ignore[misc]
    """A game as a PettingZoo `AECEnv`. [`env`][cardrules.adapters.pettingzoo.env] makes one.

    Seat 0 is the agent `"player_0"`, and so on. `copy.deepcopy` and pickle keep the position.
    """

    agent_selection: str
    rewards: dict[str, float]
    terminations: dict[str, bool]
    truncations: dict[str, bool]
    infos: dict[str, dict[str, object]]
    if TYPE_CHECKING:  # PettingZoo ships no types

        @property
        def num_agents(self) -> int: ...
        @property
        def max_num_agents(self) -> int: ...
        @property
        def unwrapped(self) -> Env: ...

    def __init__(
        self, dealer: Dealer, max_moves: int, render_mode: RenderMode | None, wait_when_out: bool
    ) -> None:
        super().__init__()
        self._dealer, self._encoder = dealer, dealer.encoder()
        self._max_moves = checks.integer(max_moves, "max_moves", 1)
        self._wait_when_out = checks.one_of(wait_when_out, "wait_when_out", (True, False))
        self._game: Game | None = None
        checks.one_of(render_mode, "render_mode", (None, *get_args(RenderMode)))
        self.render_mode = render_mode
        self.metadata: dict[str, object] = {
            "name": f"cardrules_{dealer.name}_v{ENCODING_VERSION}",
            "render_modes": list(get_args(RenderMode)),
            "is_parallelizable": False,
        }
        self._seats = {f"player_{seat}": seat for seat in range(dealer.players)}
        self.possible_agents: list[str] = list(self._seats)
        self.agents: list[str] = []
        size, actions = size_of(self._encoder), self._encoder.actions
        self.action_spaces: dict[str, spaces.Discrete[np.int64]] = {
            agent: spaces.Discrete(actions) for agent in self._seats
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }

    @property
    def game(self) -> Game:
        """The game so far, for `bots.choose` or `dumps`. It holds every secret."""
        return self._check_started()

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Start an episode. A game that is over at the deal is dealt again.

        Args:
            seed: It gives the game that `deal` gives, and fixes the deals of the resets after it.
            options: `{"state": state}` starts from that state. With a `Game` in its place, the
                agents remember the game's events too. Other keys are ignored.

        Raises:
            SetupError: The state is not of this game, deck, number of players and rules.
        """
        chosen = checks.mapping(options, "options", SetupError).get("state")
        game = self._dealer.start(seed, chosen)
        self._game, self._last_move = game, game.move_count + self._max_moves
        self._events: tuple[Event, ...] = ()
        self._encoder.begin(game.state.view(None), game.events)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection, self._skip_agent_selection = self.agents[0], None
        self._select(game)

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action. One that is terminated or truncated passes `None`.

        Raises:
            IllegalMoveError: The action is not legal. Nothing has changed.
        """
        game, agent = self._check_started(), self.agent_selection
        if not self.agents:
            problem = "the episode is over: call reset() for another"
            raise IllegalMoveError(problem, action, Refusal.GAME_OVER)
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                problem = f"the episode is over for {agent}, so its action must be None"
                raise IllegalMoveError(problem, action, Refusal.GAME_OVER)
            self._was_dead_step(None)
            return
        self._game, self._events = game.step(self._move(action, self._seats[agent]))
        self._encoder.see(self._events)
        self._select(self._game)

    def _select(self, game: Game) -> None:
        """Select the mover, but first each agent whose episode has just ended."""
        mover, cut_off = game.state.to_move, game.move_count >= self._last_move
        ended = self.agents
        if mover is not None:
            self.agent_selection = self.possible_agents[mover]
            ended = self._losers(game.state) if cut_off or not self._wait_when_out else []
        if ended or cut_off:
            for agent in ended:
                self.terminations[agent] = True
                self.rewards[agent] = reward(game.outcome, self._seats[agent], len(self._seats))
            # Those just terminated too: RLlib sees an ending only if all agents end in one way.
            self.truncations = dict.fromkeys(self.agents, cut_off and mover is not None)
            self._accumulate_rewards()
            self._deads_step_first()
        if self.render_mode == "human":
            self.render()

    def _losers(self, state: State) -> list[str]:
        """The agents that can no longer win, and have not yet been told."""
        out = state.out if self._encoder.out_has_lost else ()
        return [agent for agent in self.agents if self._seats[agent] in out] if out else []

    def observe(self, agent: str) -> Observation:
        """What an agent's seat sees, and what the events so far gave away."""
        seat = self._seat(agent)
        return self._encoder.observe(self._check_started().state.view(seat), seat)

    def encode(self, view: View, events: Iterable[Event] = ()) -> Observation:
        """The observation for a view and every event before it, so that a policy can be a bot.

        It needs no `reset`, and leaves the episode as it is.

        Raises:
            SetupError: It is not a seat's view of this game, deck, number of players and rules.
        """
        self._dealer.check_view(view)
        if view.seat is None:
            raise SetupError("a spectator has no observation: give the view of a seat")
        encoder, events = copy.copy(self._encoder), checks.sequence(events, "events")
        problem = "events must be those of the view's game, such as turn.events or game.events"
        if not all(isinstance(event, Event) for event in events):
            raise SetupError(problem)
        try:
            encoder.begin(view, events)
            return encoder.observe(view, view.seat)
        except LookupError as error:  # a card or a seat that this table lacks
            raise SetupError(problem) from error

    def unpack(self, observation: Observation) -> dict[str, Features]:
        """The parts of an observation by name, each in its own shape. A batch will do too."""
        if not isinstance(observation, Mapping) or "observation" not in observation:
            raise SetupError("unpack needs the dict that observe gives, with its 'observation' key")
        features, size = np.atleast_1d(observation["observation"]), size_of(self._encoder)
        if features.shape[-1] != size:
            raise SetupError(
                f"the observation has {features.shape[-1]} numbers, and this environment's have "
                f"{size}: unpack it with the environment that made it"
            )
        return unpacked(self._encoder, features)

    def move_for(self, action: SupportsIndex, *, seat: int | None = None) -> Move:
        """The move that an action means for a seat, by default the selected agent's.

        Raises:
            IllegalMoveError: The action is not in the action space.
        """
        return self._move(action, self._acting(seat))

    def action_for(self, move: Move, *, seat: int | None = None) -> int:
        """The action that means a move for a seat, by default the selected agent's.

        Raises:
            IllegalMoveError: No action means that move.
        """
        seat = self._acting(seat)
        action = self._encoder.action(move, seat)
        if action is None:
            problem = f"seat {seat} has no action for {checks.quote(move)}: give a legal move"
            raise IllegalMoveError(problem, move, Refusal.NOT_A_MOVE)
        return action

    def render(self) -> str | None:
        """The last move and the scores. `"ansi"` returns them, and `"human"` prints them."""
        if self.render_mode is None:
            warnings.warn("render() needs env(..., render_mode='ansi') or 'human'", stacklevel=2)
            return None
        view, cut_off = self.game.state.view(None), self.game.move_count >= self._last_move
        text = narrated(view, self._events, self.possible_agents, cut_off)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of an [`Observation`][cardrules.adapters.pettingzoo.Observation]."""
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """One action for each move that a seat could ever make."""
        self._seat(agent)
        return self.action_spaces[agent]

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        """The selected agent, again after each `step`, until the episode is over."""
        self._check_started()
        agents: Iterable[str] = super().agent_iter(max_iter)
        return agents

    @overload
    def last(self, observe: Literal[True] = True) -> _Last[Observation]: ...
    @overload
    def last(self, observe: bool) -> _Last[Observation | None]: ...
    def last(self, observe: bool = True) -> _Last[Observation | None]:
        """The selected agent's observation, reward, termination, truncation and info."""
        self._check_started()
        last: _Last[Observation | None] = super().last(observe)
        return last

    def _check_started(self) -> Game:
        if self._game is None:
            raise SetupError("there is no game yet: call reset() first")
        return self._game

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self._seats:
            agents = checks.listing(self._seats)
            raise SetupError(f"there is no agent {checks.quote(agent)}: the agents are {agents}")
        return self._seats[agent]

    def _acting(self, seat: int | None) -> int:
        if seat is not None:
            return checks.seat_number(seat, "seat", len(self._seats))
        self._check_started()
        return self._seats[self.agent_selection]

    def _move(self, action: object, seat: int) -> Move:
        # `as_integer` takes NumPy's integers too, but in a sixth of a whole step's time.
        number = int(action) if isinstance(action, np.integer) else checks.as_integer(action)
        last = self._encoder.actions - 1
        if number is None or not 0 <= number <= last:
            problem = f"an action is a whole number from 0 to {last}, not {checks.quote(action)}"
            if isinstance(action, Move):
                problem += ": action_for(move) gives a move's action"
            raise IllegalMoveError(problem, action, Refusal.NOT_A_MOVE)
        return self._encoder.move(number, seat)


__all__ = ["ENCODING_VERSION", "Env", "Observation", "env"]
