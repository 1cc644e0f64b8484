"""`balance`: measuring a deck for the report."""

from collections import Counter
from concurrent.futures import Executor
from functools import partial
from typing import Any, Final

from cardrules import bots, trumps
from cardrules.analysis import merits
from cardrules.analysis.report import BalanceReport
from cardrules.analysis.simulation import Match, Progress, check_progress, run
from cardrules.bots.playing import checked_seed, derived_seed
from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.game import Game
from cardrules.core.moves import Move
from cardrules.core.protocols import State
from cardrules.trumps.bots.expert import expert as full_expert
from cardrules.trumps.matchups import matchups
from cardrules.trumps.rules.lookups import lookups_for

_GAMES: Final = 400  # for up to 32 cards
_CASUAL_PER_SKILL_GAME: Final = 4  # an expert thinks for longer
_FEWEST_GAMES: Final = 4
_LARGE_DECK: Final = 320  # past this, even the fewest games take too long to play to the end
_LARGE_DECK_MOVES: Final = 4_000


def balance(
    deck: Deck,
    players: int = 2,
    *,
    rules: trumps.Rules = trumps.Rules(),
    games: int | None = None,
    seed: int | None = 0,
    max_moves: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> BalanceReport:
    """Find out whether a deck makes a good game of Trumps.

    Quartet needs no report: it plays alike on any deck with the same number and size of families.

    Args:
        deck: A deck with stats.
        players: The number of seats.
        rules: The house rules.
        games: How many games casual bots play. An expert plays a quarter as many against beginners.
            It defaults to 400, and to fewer for a deck of more than 32 cards, whose games are long.
            Past 320 cards the default is a quick look: 4 games of 4,000 moves, and no expert.
        seed: The same seed gives the same report. `None` picks one.
        max_moves: Where a game is cut off. Except in a quick look, it defaults to 50 for each
            card, from 2,000 to 20,000.
        executor: As for [`simulate`][cardrules.simulate].
        progress: As for [`simulate`][cardrules.simulate].

    Raises:
        SetupError: Trumps cannot be played so.
    """
    players = trumps.deal(deck, players, seed=0, rules=rules).players  # which checks all three
    quick_look = games is None and len(deck) > _LARGE_DECK
    if games is None:
        games = min(_GAMES, max(_FEWEST_GAMES, _GAMES * 32**2 // len(deck) ** 2))
    if max_moves is None:
        max_moves = _LARGE_DECK_MOVES if quick_look else min(max(2_000, 50 * len(deck)), 20_000)
    games, max_moves = checks.integer(games, "games", 1), checks.integer(max_moves, "max_moves", 1)
    # The expert's one game would take most of the time, and one game cannot show a flaw.
    skill_games = 0 if quick_look else max(1, games // _CASUAL_PER_SKILL_GAME)
    seed, tell, total = checked_seed(seed), check_progress(progress), games + skill_games

    deal = partial(trumps.deal, deck, players, rules=rules)
    casual = Match(deal, (bots.casual,) * players, seed, max_moves, _count_rounds)
    casual_tally = run(casual, games, executor, lambda done, _: tell(done, total))
    one_expert = (expert, *[bots.beginner] * (players - 1))
    skill = Match(deal, one_expert, derived_seed(seed, "skill"), max_moves)
    skill_tally = run(skill, skill_games, executor, lambda done, _: tell(games + done, total))

    found = merits_of(deck, rules)
    return BalanceReport(
        deck_name=deck.name,
        card_names=tuple(card.name for card in deck),
        players=players,
        cards=merits.strengths(found.records),
        cannot_lose=found.cannot_lose,
        cannot_win=found.cannot_win,
        idle_stats=found.idle_stats,
        alike_stats=found.alike_stats,
        tie_rate=casual_tally.observed["ties"] / max(1, casual_tally.observed["rounds"]),
        casual=casual.results(casual_tally),
        skill=skill.results(skill_tally),
    )


def expert(turn: bots.Turn[Any]) -> Move:
    """The expert without its slowest search, which it does not need against beginners."""
    return full_expert(turn, trials=False)


def merits_of(deck: Deck, rules: trumps.Rules = trumps.Rules()) -> merits.Merits:
    """The part of the report that needs no games."""
    records = merits.records(matchups(deck, rules))
    return merits.Merits(
        records,
        merits.cannot_lose(records),
        merits.cannot_win(records),
        merits.idle_stats(deck, records),
        merits.alike_stats(lookups_for(deck).ranks),
    )


def _count_rounds(game: Game[State]) -> Counter[str]:
    kinds = Counter(map(type, game.events))
    return Counter(rounds=kinds[trumps.RoundPlayed], ties=kinds[trumps.Tied])
