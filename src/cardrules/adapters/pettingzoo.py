"""Any game with an encoding as a PettingZoo AEC environment. It needs the `pettingzoo` extra."""

from __future__ import annotations

import copy
import warnings
from collections.abc import Hashable, Iterable, Mapping
from random import Random
from typing import Final, Literal, SupportsIndex, TypeAlias, TypeVar, cast, overload

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
except ModuleNotFoundError as error:
    cure = "for this adapter, install cardrules with its 'pettingzoo' extra"
    raise ModuleNotFoundError(f"{error}: {cure}", name=error.name) from error

from cardrules import Deck, Event, Game, Move, State, View, deal, game_kind, load_deck
from cardrules.core import checks
from cardrules.core.dealing import below
from cardrules.core.encoding import Features, Observation, Setting, size_of
from cardrules.core.errors import IllegalMoveError, Refusal, SetupError

__all__ = ["ENCODING_VERSION", "Env", "Observation", "env"]

ENCODING_VERSION: Final = 1
"""It goes up whenever an observation, an action or a reward changes its meaning."""

_MOST_DEALS: Final = 10_000  # for one reset, since a variant may end every game at once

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
    deck = deck if isinstance(deck, Deck) else load_deck(deck)
    return Env(Setting(game, deck, players, rules), max_moves, render_mode, wait_when_out)


class Env(AECEnv):  # type: ignore[misc]
    """A game as a PettingZoo `AECEnv`. [`env`][cardrules.adapters.pettingzoo.env] makes one.

    Seat 0 is the agent `"player_0"`, and so on. `copy.deepcopy` and pickle keep the position.
    """

    # PettingZoo ships no types.
    agent_selection: str
    rewards: dict[str, float]
    terminations: dict[str, bool]
    truncations: dict[str, bool]
    infos: dict[str, dict[str, object]]
    num_agents: int
    max_num_agents: int
    unwrapped: Env

    def __init__(
        self, setting: Setting, max_moves: int, render_mode: RenderMode | None, wait_when_out: bool
    ) -> None:
        super().__init__()
        self._setting, self._encoder = setting, setting.encoder
        self._max_moves = checks.integer(max_moves, "max_moves", 1)
        self._wait_when_out = checks.one_of(wait_when_out, "wait_when_out", (True, False))
        self._game: Game | None = None
        self._seeds = Random()
        checks.one_of(render_mode, "render_mode", (None, "ansi", "human"))
        self.render_mode = render_mode
        self.metadata: dict[str, object] = {
            "name": f"cardrules_{setting.game}_v{ENCODING_VERSION}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self._seats = {f"player_{seat}": seat for seat in range(setting.players)}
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
        if self._game is None:
            raise SetupError("there is no game yet: call reset() first")
        return self._game

    # --- An episode

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Start an episode. A game that is over at the deal is dealt again.

        Args:
            seed: It gives the game that `deal` gives, and fixes the deals of the resets after it.
            options: `{"state": state}` starts from that state. With a `Game` in its place, the
                agents remember the game's events too. Other keys are ignored.

        Raises:
            SetupError: The state is not of this game, deck, number of players and rules. Or
                the rules end every game at the deal.
        """
        chosen = (options or {}).get("state")
        if chosen is not None:
            self._check_fit(chosen.state if isinstance(chosen, Game) else chosen, "state")
        if isinstance(chosen, Game) and chosen.outcome != chosen.state.outcome:
            raise SetupError("the game was stopped: to play on from there, give its undo()")
        if seed is not None:
            seed = checks.integer(seed, "seed", 0)
            self._seeds = Random(f"the deals after {seed:x}")
        start = self._deal(seed) if chosen is None else chosen
        game = start if isinstance(start, Game) else Game(cast("State", start))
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

    def _deal(self, seed: int | None) -> State:
        """The deal of a seed or the next one. PettingZoo wants every agent alive after a reset."""
        game, deck, players = self._setting.game, self._setting.deck, self._setting.players
        for _ in range(_MOST_DEALS):
            seed = below(2**53, self._seeds) if seed is None else seed
            state = deal(game, deck, players, seed=seed, rules=self._setting.rules)
            if state.outcome is None:
                return state
            seed = None
        raise SetupError(f"{_MOST_DEALS:,} games in a row were over at the deal: change the rules")

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action. One that is terminated or truncated passes `None`.

        Raises:
            IllegalMoveError: The action is not legal. Nothing has changed.
        """
        game, agent = self.game, self.agent_selection
        if not self.agents:
            raise IllegalMoveError("the episode is over: call reset()", action, Refusal.GAME_OVER)
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                problem = f"the episode is over for {agent}, so its action must be None"
                raise IllegalMoveError(problem, action, Refusal.GAME_OVER)
            self._was_dead_step(None)
            return
        self._game, self._events = game.step(self._setting.move(action, self._seats[agent]))
        self._encoder.see(self._events)
        self._select(self._game)

    def _select(self, game: Game) -> None:
        """Select the mover, but first each agent whose episode has just ended."""
        mover, cut_off = game.state.to_move, game.move_count >= self._last_move
        ended = self.agents
        if mover is not None:
            self.agent_selection = self.possible_agents[mover]
            losers_end = self._encoder.out_has_lost and (cut_off or not self._wait_when_out)
            losers = game.state.out if losers_end else ()
            ended = [agent for agent in ended if self._seats[agent] in losers] if losers else []
        if ended or cut_off:
            for agent in ended:
                self.terminations[agent] = True
                self.rewards[agent] = self._setting.reward(game.outcome, self._seats[agent])
            # RLlib sees an ending only if all agents end alike, so a loser is truncated too.
            self.truncations = dict.fromkeys(self.agents, cut_off and mover is not None)
            self._accumulate_rewards()
            self._deads_step_first()
        if self.render_mode == "human":
            self.render()

    # --- Observations and actions

    def observe(self, agent: str) -> Observation:
        """What an agent's seat sees, and what the events so far gave away."""
        seat = self._seat(agent)
        return self._encoder.observe(self.game.state.view(seat), seat)

    def encode(self, view: View, events: Iterable[Event] = ()) -> Observation:
        """The observation for a view and every event before it, so that a policy can be a bot.

        It needs no `reset`, and leaves the episode as it is.

        Raises:
            SetupError: It is not a seat's view of this game, deck, number of players and rules.
        """
        self._check_fit(view, "view")
        if view.seat is None:
            raise SetupError("a spectator has no observation: give the view of a seat")
        encoder, events = copy.copy(self._encoder), tuple(events)
        if not all(isinstance(event, Event) for event in events):
            raise SetupError("events must be those of the view's game, such as turn.events")
        encoder.begin(view, events)
        return encoder.observe(view, view.seat)

    def unpack(self, observation: Observation) -> dict[str, Features]:
        """The parts of an observation by name, each in its own shape. A batch will do too."""
        if not isinstance(observation, Mapping):
            raise SetupError("unpack needs the dict that observe gives, and not one of its arrays")
        features, size = np.atleast_1d(observation["observation"]), size_of(self._encoder)
        if (found := features.shape[-1]) != size:
            raise SetupError(f"the observation has {found} numbers, and this environment's {size}")
        return self._setting.unpack(features)

    def move_for(self, action: SupportsIndex, *, seat: int | None = None) -> Move:
        """The move that an action means for a seat, by default the selected agent's.

        Raises:
            IllegalMoveError: The action is not in the action space.
        """
        return self._setting.move(action, self._seat_or_selected(seat))

    def action_for(self, move: Move, *, seat: int | None = None) -> int:
        """The action that means a move for a seat, by default the selected agent's.

        Raises:
            IllegalMoveError: No action means that move.
        """
        seat = self._seat_or_selected(seat)
        action = self._encoder.action(move, seat)
        if action is None:
            problem = f"seat {seat} has no action for {checks.quote(move)}: give a legal move"
            raise IllegalMoveError(problem, move, Refusal.NOT_A_MOVE)
        return action

    # --- The rest of PettingZoo's interface

    def render(self) -> str | None:
        """The last move and the scores. `"ansi"` returns them, and `"human"` prints them."""
        if self.render_mode is None:
            warnings.warn("render() needs env(..., render_mode='ansi') or 'human'", stacklevel=2)
            return None
        from cardrules.present import describe  # here, so that training does not load the words

        view, agents = self.game.state.view(None), self.possible_agents
        lines = [describe(event, view.deck, names=agents) for event in self._events]
        scores = ", ".join(f"{agent} {view.scores[seat]}" for seat, agent in enumerate(agents))
        if view.to_move is None:
            now = "Game over"
        elif self.game.move_count >= self._last_move:
            now = "Cut off at the move limit"
        else:
            now = f"To move: {agents[view.to_move]}"
        text = "\n".join([*lines, f"Scores: {scores}. {now}."])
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
        _ = self.game  # which asks for a reset if there has been none
        return cast("Iterable[str]", super().agent_iter(max_iter))

    @overload
    def last(self, observe: Literal[True] = True) -> _Last[Observation]: ...
    @overload
    def last(self, observe: bool) -> _Last[Observation | None]: ...
    def last(self, observe: bool = True) -> _Last[Observation | None]:
        """The selected agent's observation, reward, termination, truncation and info."""
        _ = self.game  # likewise
        return cast("_Last[Observation | None]", super().last(observe))

    # --- Checks

    def _seat(self, agent: str) -> int:
        if agent not in self._seats:
            agents = checks.listing(self._seats)
            raise SetupError(f"there is no agent {checks.quote(agent)}: the agents are {agents}")
        return self._seats[agent]

    def _seat_or_selected(self, seat: int | None) -> int:
        if seat is not None:
            return checks.seat_number(seat, "seat", len(self._seats))
        _ = self.game  # which asks for a reset if there has been none
        return self._seats[self.agent_selection]

    def _check_fit(self, given: object, what: Literal["state", "view"]) -> None:
        """Refuse a state or a view of another game, deck, number of players or set of rules."""
        if not isinstance(given, getattr(game_kind(self._setting.game), what)):
            raise SetupError(f"give a {what} of {self._setting.game}, not a {type(given)}")
        for name in ("deck", "players", "rules"):
            if (theirs := getattr(given, name)) != (ours := getattr(self._setting, name)):
                problem = f"the {what} has {name}={theirs!r}, and the environment has {ours!r}"
                raise SetupError(f"{problem}: make one with env(..., {name}={what}.{name})")
