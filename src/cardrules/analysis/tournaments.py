"""Comparing bots on the same deals, with each bot in every seat."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from fractions import Fraction
from random import Random
from typing import TypeVar, cast

import attrs

from cardrules.analysis.results import share_by_deal
from cardrules.analysis.simulation import (
    Deal,
    Progress,
    check_deal,
    check_progress,
    dealt,
    in_batches,
    with_replay,
)
from cardrules.analysis.standings import Forfeit, Standing, Standings
from cardrules.bots import Bot, Turn
from cardrules.bots.playing import (
    MAX_MOVES,
    check_bot,
    checked_seed,
    derived_seed,
    play_until_failure,
)
from cardrules.core import chance, checks
from cardrules.core.errors import SetupError
from cardrules.core.game import Game
from cardrules.core.moves import Move
from cardrules.core.protocols import State, View

V = TypeVar("V", bound=View, covariant=True)


def tournament(
    deal: Deal[V],
    bots: Mapping[str, Bot[V]],
    *,
    games: int = 1_000,
    seed: int | None = None,
    max_moves: int = MAX_MOVES,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Standings:
    """Find out which bot is better. Each plays every deal once from every seat.

    A bot that raises an error or returns an illegal move forfeits that game, and the other games
    go on. The table for a seed is the same on any executor, as long as each bot depends on its
    turn alone.

    Args:
        deal: As for [`simulate`][cardrules.simulate].
        bots: Two or more bots by name. With more bots than seats, some sit out each game. With
            fewer, a bot takes several seats.
        games: How many games to play in all. A deal takes as many games as there are bots, and
            this is rounded up to whole deals.
        seed: The same seed gives the same table. `None` picks one, which the table names.
        max_moves: A game is cut off after so many moves, and reported as unfinished.
        executor: As for [`simulate`][cardrules.simulate].
        progress: As for [`simulate`][cardrules.simulate].

    Raises:
        SetupError: The arguments do not make a tournament, or `deal` raised.
    """
    check_deal(deal)
    named, seed, tell = _entrants(bots), checked_seed(seed), check_progress(progress)
    deals = math.ceil(checks.integer(games, "games", 1) / len(named))
    schedule = _Schedule(deal, named, seed, checks.integer(max_moves, "max_moves", 1))
    total, games = _Tally(), deals * len(named)
    with closing(in_batches(schedule.play, deals, executor)) as tallies:
        for tally in tallies:
            total.add(tally)
            tell(total.games, games)
    rows = sorted(map(total.standing, named), key=lambda row: -row.share)
    return Standings(
        rows=tuple(rows),
        seed=seed,
        deals=deals,
        games=games,
        unfinished=total.unfinished,
        max_moves=schedule.max_moves,
        forfeits=tuple(total.forfeits),
    )


def _entrants(bots: Mapping[str, Bot[V]]) -> dict[str, Bot[View]]:
    if not isinstance(bots, Mapping) or len(bots) < 2:
        raise SetupError(
            f'bots must be a dict of two or more bots by name, such as {{"mine": my_bot, '
            f'"expert": bots.expert}}, not {checks.quote(bots)}'
        )
    entrants: dict[str, Bot[View]] = {}
    for name, bot in checks.mapping(bots, "bots", SetupError).items():
        check_bot(bot, f"bots[{checks.quote(name)}]")
        entrants[name] = _Entrant(name, cast("Bot[View]", bot))
    return entrants


class _Entrant:
    """A bot that errors call by its name in the table.

    A `partial` would not do, since a process pool sends one without its `__name__`.
    """

    def __init__(self, name: str, bot: Bot[View]) -> None:
        self.__name__, self._bot = name, bot

    def __call__(self, turn: Turn[View]) -> Move:
        return self._bot(turn)


@attrs.define
class _Tally:
    """Counts only, so that the sum does not depend on how the deals were batched."""

    games: int = 0
    unfinished: int = 0
    played: Counter[str] = attrs.Factory(Counter)
    deals: Counter[tuple[str, float, int]] = attrs.Factory(Counter)  # by bot, wins, games finished
    forfeits: list[Forfeit] = attrs.Factory(list)

    def add(self, other: _Tally) -> None:
        self.games += other.games
        self.unfinished += other.unfinished
        self.played.update(other.played)
        self.deals.update(other.deals)
        self.forfeits += other.forfeits

    def standing(self, name: str) -> Standing:
        deals = {(wins, games): n for (bot, wins, games), n in self.deals.items() if bot == name}
        share = share_by_deal(deals)
        return Standing(
            bot=name,
            games=self.played[name],
            wins=math.fsum(wins * n for (wins, _), n in deals.items()),
            share=share.value,
            low=share.low,
            high=share.high,
            unfinished=self.played[name] - sum(games * n for (_, games), n in deals.items()),
            forfeits=sum(forfeit.bot == name for forfeit in self.forfeits),
        )


@attrs.frozen
class _Schedule:
    """All that a worker needs to play any deal of a tournament, by the deal's number."""

    deal: Deal[View]
    bots: Mapping[str, Bot[View]]
    seed: int
    max_moves: int

    def play(self, numbers: range) -> _Tally:
        tally = _Tally()
        for number in numbers:
            self._play_deal(derived_seed(self.seed, f"deal {number}"), tally)
        return tally

    def _play_deal(self, seed: int, tally: _Tally) -> None:
        start = dealt(self.deal, seed)
        game = start if isinstance(start, Game) else Game(cast("State", start))
        wins = dict.fromkeys(self.bots, Fraction())
        finished: Counter[str] = Counter()
        for seating in self._seatings(game.state.players, seed):
            outcome = self._play_game(game, seating, seed, tally.forfeits).outcome
            tally.games += 1
            tally.played.update(set(seating))
            if outcome is None:
                tally.unfinished += 1
                continue
            finished.update(set(seating))
            for seat in outcome.winners:
                wins[seating[seat]] += Fraction(1, len(outcome.winners))
        tally.deals.update((name, float(wins[name]), finished[name]) for name in self.bots)

    def _seatings(self, players: int, seed: int) -> Iterator[tuple[str, ...]]:
        """The bots stand in a ring, which turns past the seats one step for each game.

        Bots A, B and C sit as AB, BC and CA at two seats, and as ABCA, BCAB and CABC at four.
        Each deal has a new ring, so that no bot always has the same neighbours.
        """
        if players < 2:
            raise SetupError(f"a tournament needs a game of two or more seats, not {players}")
        ring = chance.shuffled(sorted(self.bots), Random(derived_seed(seed, "ring")))
        for step in range(len(ring)):
            yield tuple(ring[(step + seat) % len(ring)] for seat in range(players))

    def _play_game(
        self, start: Game[State], seating: tuple[str, ...], seed: int, forfeits: list[Forfeit]
    ) -> Game[State]:
        seated = [self.bots[name] for name in seating]
        game, error = play_until_failure(start, seated, seed, self.max_moves)
        if error is None:
            return game
        forfeits.append(Forfeit(error.bot, seed, seating, with_replay(error, seated)))
        return game.stop(forfeit=[seat for seat, name in enumerate(seating) if name == error.bot])
