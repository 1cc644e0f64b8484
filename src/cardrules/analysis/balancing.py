"""`balance`: whether a deck makes a good game of Trumps, and what to mend if it does not.

Some flaws show in the values alone, and `Matchups` finds those. The rest show in games among bots.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import combinations
from operator import mul
from textwrap import fill
from typing import Any, Final, NamedTuple

import attrs

from cardrules import bots, trumps
from cardrules.analysis.matches import Match, Progress, Results, Share, share, tally, text_table
from cardrules.bots import checked_seed, derived_seed
from cardrules.core import checks
from cardrules.core.checks import echo, listing, quote
from cardrules.core.decisions import decides
from cardrules.core.deck import Deck
from cardrules.core.kinds import deal as deal_by_name
from cardrules.core.text import clean_text
from cardrules.decks.report import argument
from cardrules.trumps.bots import expert as full_expert
from cardrules.trumps.knowledge import ranks_by, wins_and_losses
from cardrules.trumps.lookups import lookups_for
from cardrules.trumps.rules import calls_by_variant, contenders

# Where a figure becomes a flaw. The docs list these.
ALIKE_FROM: Final = 0.9
_ONE_MEASURE_FROM: Final = 0.98  # as with metres and feet, where turning an arrow is no cure
_MOST_TIES: Final = 0.15
_FIRST_PLAYER_FACTOR: Final = 1.2
_MOST_UNFINISHED: Final = 0.05
_LEAST_SKILL: Final = 0.2  # of the way from a fair share to winning every game

_GAMES: Final = 400  # for up to 32 cards
ENOUGH_GAMES: Final = 100
_LARGEST_PACK: Final = 64  # with more cards, a smaller pack is the cure for long games
_LARGE_DECK: Final = 320  # past this, even a few games take too long to play to the end
_MEETINGS: Final = 32  # of each card with another, where a variant decides on a large deck
_MOST_LISTED: Final = 4


def balance(
    deck: Deck,
    players: int = 2,
    *,
    rules: trumps.Rules | str | Mapping[str, object] = trumps.Rules(),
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
        rules: As for [`deal`][cardrules.deal]. Under a variant, the figures for cards and stats go
            by the stats that it allows, and by whom it lets win between seats 0 and 1. Past 320
            cards it is asked about a sample, so no card is said to be unable to win or to lose.
            The advice still speaks of arrows and of `caller`, which a variant may not heed.
        games: How many games casual bots play. An expert plays a quarter as many against beginners.
            It defaults to 400, and to fewer for a deck of more than 32 cards, whose games are long.
            Past 320 cards the default is a quick look: 4 games of 4,000 moves, and no expert.
        seed: The same seed gives the same report. `None` picks one.
        max_moves: Where a game is cut off. Except in a quick look, it defaults to 50 for each
            card, from 2,000 to 20,000, and to as few as 300 for under 26 cards. A game is also
            cut off once it is sure to last so long, since no choice makes a difference.
        executor: As for [`simulate`][cardrules.simulate].
        progress: As for [`simulate`][cardrules.simulate].

    Raises:
        SetupError: Trumps cannot be played so.
    """
    dealt = deal_by_name("trumps", deck, players, seed=0, rules=rules)  # which checks all three
    players, rules = dealt.players, dealt.rules
    quick_look = games is None and len(deck) > _LARGE_DECK
    if games is None:
        games = min(max(4, _GAMES * 32**2 // len(deck) ** 2), _GAMES)
    if max_moves is None:
        # Cards go to and fro, so a small deck's games grow with the square of its size.
        small = max(300, 3 * (len(deck) + deck.yellow + deck.red) ** 2)
        max_moves = 4_000 if quick_look else min(small, max(2_000, 50 * len(deck)), 20_000)
    games, max_moves = checks.integer(games, "games", 1), checks.integer(max_moves, "max_moves", 1)
    # In a quick look the expert's one game would take most of the time, and could show no flaw.
    skill_games = 0 if quick_look else max(1, games // 4)
    seed, deal = checked_seed(seed), partial(trumps.deal, deck, players, rules=rules)

    def progress_after(earlier: int) -> Progress:
        return lambda done, _: progress and progress(earlier + done, games + skill_games)

    equals = [bots.casual] * players
    match = Match(deal, equals, seed, max_moves, count_events=True, look_every=2 * len(deck))
    casual, events = tally(match, games, executor, progress_after(0))
    # Against beginners, the expert does not need its slowest search.
    expert: bots.Bot[Any] = partial(full_expert, trials=False)
    one_expert = [expert, *[bots.beginner] * (players - 1)]
    match = attrs.evolve(match, bots=one_expert, seed=derived_seed(seed, "skill"))
    skill, _ = tally(match, skill_games, executor, progress_after(games))

    matchups = Matchups(deck, rules, players)
    return BalanceReport(
        deck_name=deck.name,
        card_names=tuple(card.name for card in deck),
        players=players,
        cards=tuple(matchups.strength(card.code) for card in deck),
        cannot_lose=matchups.cannot_lose,
        cannot_win=matchups.cannot_win,
        idle_stats=matchups.idle_stats,
        alike_stats=matchups.alike_stats,
        tie_rate=events[trumps.Tied] / max(1, events[trumps.RoundPlayed]),
        casual=casual,
        skill=skill,
    )


# --- The report


@attrs.frozen
class CardStrength:
    """How a card does against each other card of the deck, one against one.

    Attributes:
        code: The card's code.
        best_stat: The key of the stat on which it beats most cards.
        strength: The share of the other cards that it beats on that stat: its chance as the caller.
        average: The same share over all stats: its chance when another seat calls at random.
    """

    code: str
    best_stat: str
    strength: float
    average: float


@attrs.frozen
class AlikeStats:
    """Two stats that put the cards in nearly the same order, or nearly the reverse.

    Attributes:
        first: One stat's key.
        second: The other's.
        correlation: Spearman's rank correlation, with each stat taken by its arrow. Near 1 the same
            cards win on both. Near -1 a card that wins on one loses on the other.
    """

    first: str
    second: str
    correlation: float


@attrs.frozen(kw_only=True)
class BalanceReport:
    """Whether a deck makes a good game of Trumps. Print it, or use `attrs.asdict` for plain data.

    Attributes:
        deck_name: The deck's name.
        card_names: The name of each card in `cards`.
        players: The number of seats in the games that were played.
        cards: Each card's strength and best stat, in deck order.
        cannot_lose: The codes of the cards that no card beats on any stat.
        cannot_win: The codes of the cards that beat no card on any stat.
        idle_stats: The keys of the stats that are never worth calling, being no card's best.
        alike_stats: The pairs of stats whose correlation is 0.9 or more in size.
        tie_rate: The share of the rounds in `casual` that were ties.
        casual: Games among casual bots. They show the seats' shares, the lengths of games, and how
            many did not end.
        skill: Games of one expert, the first bot, against beginners. A quick look has none.
    """

    deck_name: str
    card_names: tuple[str, ...] = attrs.field(repr=False)
    players: int
    cards: tuple[CardStrength, ...] = attrs.field(repr=False)
    cannot_lose: tuple[str, ...]
    cannot_win: tuple[str, ...]
    idle_stats: tuple[str, ...]
    alike_stats: tuple[AlikeStats, ...]
    tie_rate: float
    casual: Results
    skill: Results

    @property
    def first_player(self) -> Share:
        """Seat 0's share of the wins among equal players. A fair one is `1 / players`."""
        return self.casual.seat_shares[0]

    @property
    def expert(self) -> Share:
        """The share of the wins that an expert takes from beginners."""
        return self.skill.shares[0]

    @property
    def flaws(self) -> tuple[str, ...]:
        """What the deck's author should mend, a sentence or two for each. A good deck has none."""
        return (*_flaws_of_names(self.card_names), *self._flaws_of_values(), *self._flaws_in_play())

    def __str__(self) -> str:
        title = f"The balance of {quote(self.deck_name)} in Trumps for {self.players} players"
        flaws = ["To mend:", *map(bullet, self.flaws)] if self.flaws else ["No flaw was found."]
        facts = ["In play, with 95% intervals in brackets:", *map(bullet, self._facts())]
        table = ["The share of the other cards that each card beats:", self._table()]
        return "\n\n".join("\n".join(part) for part in ([title], flaws, facts, table))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _flaws_of_values(self) -> Iterator[str]:
        tying = set(self.cannot_lose) & set(self.cannot_win)
        if level := [code for code in self.cannot_lose if code in tying]:
            yield f"{self._named(level)} can only tie. Give the cards values that differ."
        if unbeaten := [code for code in self.cannot_lose if code not in tying]:
            yield (
                f"{self._named(unbeaten)} cannot lose a round, so whoever is dealt such a "
                f"card can hardly lose the game. Add a stat in which it is weak, or take it out."
            )
        if hopeless := [code for code in self.cannot_win if code not in tying]:
            cure = "Add a stat in which such a card is strong, or take it out"
            yield f"{self._named(hopeless)} cannot win a round. {cure}."
        if self.idle_stats:
            idle = _joined([quote(key) for key in self.idle_stats], "or")
            yield (
                f"It is never worth calling {idle}: no card does best there. Let some card shine "
                f"on each stat, or {_leave_out(self.idle_stats)}."
            )
        if same := [pair for pair in self.alike_stats if pair.correlation > 0]:
            cure = _leave_out(pair.second for pair in same)
            if all(pair.correlation < _ONE_MEASURE_FROM for pair in same):
                arrows = f"{argument('lower_wins')} or {argument('higher_wins')}"
                cure += f", or if they measure different things, turn one round with {arrows}"
            yield f"These stats say the same, as the same cards win: {_pairs(same)}. So {cure}."

    def _flaws_in_play(self) -> Iterator[str]:
        fair = 1 / self.players
        if self.tie_rate > _MOST_TIES:
            cure = f"Give more exact values, or drop a stat that has few with {argument('ignore')}"
            yield f"{self.tie_rate:.0%} of rounds tie. {cure}."
        if self.first_player.low > fair * _FIRST_PLAYER_FACTOR:
            yield (
                f"The first player wins {self.first_player.value:.0%} of games, where {fair:.0%} "
                f"is fair. Add cards, or play with the house rule {argument('caller', 'rotate')}."
            )
        if share(self.casual.unfinished, self.casual.games).low > _MOST_UNFINISHED:
            trim = ", or let `cardrules trim` choose a pack" * (len(self.cards) > _LARGEST_PACK)
            yield (
                f"{self.casual.unfinished:,} of {self.casual.games:,} games go on and on, past "
                f"{_moves(self.casual.max_moves)}. "
                f"Play with the house rule {argument('max_rounds', 50)}{trim}."
            )
        # Where no card has a better and a worse stat, it is skill that the games must prove.
        no_choice = all(math.isclose(card.strength, card.average) for card in self.cards)
        if (self.expert.low if no_choice else self.expert.high) < fair + (1 - fair) * _LEAST_SKILL:
            yield "Skill hardly matters. Add stats, so that each card has strong and weak ones."

    def _facts(self) -> Iterator[str]:
        casual, fair = self.casual, f"{1 / self.players:.0%}"
        yield f"{self.tie_rate:.1%} of rounds tie."
        if (median := casual.median_length) is not None:
            yield f"The first player wins {self.first_player} of games. A fair share is {fair}."
            yield (
                f"Half of the games that end take at most {_moves(median)}, and the longest took "
                f"{casual.lengths[-1][0]:,}."
            )
        yield (
            f"Games still going after {_moves(casual.max_moves)}: {casual.unfinished:,} of "
            f"{casual.games:,}."
        )
        if self.skill.finished:
            yield f"An expert wins {self.expert} of games against beginners."
        elif not self.skill.games:
            yield "Whether skill matters was not tried, since an expert is slow on so many cards."
        if mirrors := [pair for pair in self.alike_stats if pair.correlation < 0]:
            yield f"These stats mirror each other, which evens the cards out: {_pairs(mirrors)}."
        if casual.games < ENOUGH_GAMES:
            cure = argument("games", ENOUGH_GAMES)
            yield f"So few games can miss a flaw. For a surer report, use {cure}."

    def _table(self) -> str:
        rows = [("Card", "Best stat", "On that", "On any")]
        named = zip(self.cards, self.card_names, strict=True)
        for card, name in sorted(named, key=lambda row: (-row[0].strength, -row[0].average)):
            shares = f"{card.strength:.0%}", f"{card.average:.0%}"
            best = clean_text(echo(card.best_stat)) if card.strength else "-"
            rows.append((f"{card.code} {clean_text(echo(name))}", best, *shares))
        return text_table(rows, left=(0, 1))

    def _named(self, codes: Sequence[str]) -> str:
        names = {card.code: name for card, name in zip(self.cards, self.card_names, strict=True)}
        return _joined([f"{code} {quote(names[code])}" for code in codes], "and")


def flaws_of(deck: Deck, report: BalanceReport | None) -> list[str]:
    """A deck on which Trumps cannot be played has no report, and can still repeat a name."""
    return list(report.flaws if report else _flaws_of_names(card.name for card in deck))


def _flaws_of_names(names: Iterable[str]) -> Iterator[str]:
    if shared := [f"{n:,} are {quote(name)}" for name, n in Counter(names).most_common() if n > 1]:
        yield (
            f"Cards share a name: {_joined(shared, 'and')}. Give each its own in the table, or "
            f"join columns into names by giving {argument('name_column')} each of them."
        )


def _leave_out(keys: Iterable[str]) -> str:
    stats = list(dict.fromkeys(keys))
    return f"leave out {listing(stats, 3)} ({argument('ignore', stats)})"


def bullet(text: str, lines: int | None = None) -> str:
    return fill(f"- {text}", 80, subsequent_indent="  ", break_on_hyphens=False, max_lines=lines)


def _moves(count: int) -> str:
    return f"{count:,} move{'s' * (count != 1)}"


def _joined(items: list[str], word: str) -> str:
    if len(items) > _MOST_LISTED:
        items = [*items[: _MOST_LISTED - 1], f"{len(items) - _MOST_LISTED + 1} more"]
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else items[0]


def _pairs(pairs: list[AlikeStats]) -> str:
    return _joined(
        [f"{quote(p.first)} with {quote(p.second)} ({p.correlation:.2f})" for p in pairs], "and"
    )


# --- What the values show, without a game


class _Duels(NamedTuple):
    """How one card does on one stat, one against one with each other card."""

    wins: float  # under a variant, a win from only one of the two seats is a half
    losses: float
    shuts_out: int = 0  # the wins that it owes to being a super trump


class Matchups:
    """Each card against each other card on each stat, and the flaws that this shows."""

    def __init__(self, deck: Deck, rules: trumps.Rules = trumps.Rules(), players: int = 2) -> None:
        lookups, self._others = lookups_for(deck), len(deck) - 1
        # The figures go by the stats of an ordinary round, but a flaw must hold after a tie too.
        keys = [call.stat for call in calls_by_variant(lookups, rules, ())]
        after_a_tie = calls_by_variant(lookups, rules, lookups.codes[:players])
        ranks = {key: lookups.ranks[key] for key in keys + [call.stat for call in after_a_tie]}
        sure = lookups.codes
        if decides(rules, "round_winners"):
            meetings = len(deck)
            if len(deck) > _LARGE_DECK:  # a sample cannot show that a card never wins or loses
                meetings, sure = _MEETINGS, ()
            found = {key: wins_and_losses(deck, rules, key, 2, players, meetings) for key in ranks}
            duels = {c: {k: _Duels(*found[k][c]) for k in found} for c in lookups.codes}
            ranks = {key: ranks_by(found[key]) for key in found}
        else:
            duels = _count_duels(deck, rules)
        self.cannot_lose = tuple(c for c in sure if not any(duels[c][k].losses for k in ranks))
        self.cannot_win = tuple(c for c in sure if not any(duels[c][k].wins for k in ranks))
        self._duels = duels = {code: {key: duels[code][key] for key in keys} for code in duels}
        worth_calling: set[str] = set()
        for by_stat in duels.values():
            best = max(by_stat.values(), key=lambda stat: stat.wins)
            if best.wins > best.shuts_out:
                worth_calling.update(key for key in by_stat if by_stat[key].wins == best.wins)
        self.idle_stats = tuple(key for key in keys if key not in worth_calling)
        self.alike_stats = _alike_stats({key: ranks[key] for key in keys})
        self.same_stats = [pair for pair in self.alike_stats if pair.correlation > 0]
        flaws = self.cannot_lose, self.cannot_win, self.idle_stats, self.same_stats
        self.flaw_count = sum(map(len, flaws))

    def best_stat(self, code: str) -> str:
        """The stat with the card's most wins, and of several the one with its fewest losses."""
        by_stat = self._duels[code]
        return max(by_stat, key=lambda key: (by_stat[key].wins, -by_stat[key].losses))

    def strength(self, code: str) -> CardStrength:
        by_stat, best = self._duels[code], self.best_stat(code)
        average = sum(stat.wins for stat in by_stat.values()) / len(by_stat)
        return CardStrength(code, best, by_stat[best].wins / self._others, average / self._others)

    def tie_chance(self) -> float:
        """The chance of a tie between two cards, when one calls its best stat."""
        calls = [by_stat[self.best_stat(code)] for code, by_stat in self._duels.items()]
        ties = sum(self._others - call.wins - call.losses for call in calls)
        return ties / (self._others * len(calls))


def _count_duels(deck: Deck, rules: trumps.Rules) -> dict[str, dict[str, _Duels]]:
    """By code and then by stat. A large deck has too many pairs of cards to compare each.

    So cards that the super trump rule treats alike form a group, and the rule is asked once for
    two groups. Where values decide, a card's wins are its place among the sorted values.
    """
    lookups = lookups_for(deck)
    groups: defaultdict[tuple[bool, bool], list[str]] = defaultdict(list)
    rivals = lookups.ordinary_rivals[rules.rivals]
    for card in deck:
        groups[card.super_trump, card.code in rivals].append(card.code)

    duels: dict[str, dict[str, _Duels]] = {card.code: {} for card in deck}
    for group in groups.values():
        compared: list[str] = []
        shuts_out = shut_out_by = 0
        for other in groups.values():
            contending = contenders(lookups, [group[0], other[0]], rules)
            if len(contending) == 2:
                compared += other
            elif contending[0] == group[0]:
                shuts_out += len(other)
            else:
                shut_out_by += len(other)
        for key, ranks in lookups.ranks.items():
            ladder = sorted(ranks[code] for code in compared)
            for code in group:
                worse = bisect_left(ladder, ranks[code])
                better = len(ladder) - bisect_right(ladder, ranks[code])
                duels[code][key] = _Duels(shuts_out + worse, shut_out_by + better, shuts_out)
    return duels


def _alike_stats(ranks: dict[str, dict[str, int]]) -> tuple[AlikeStats, ...]:
    scaled = {key: _scaled(list(by_code.values())) for key, by_code in ranks.items()}
    pairs = (
        AlikeStats(first, second, round(sum(map(mul, scaled[first], scaled[second])), 9))
        for first, second in combinations(scaled, 2)
    )
    return tuple(pair for pair in pairs if abs(pair.correlation) >= ALIKE_FROM)


def _scaled(ranks: list[int]) -> list[float]:
    """Mid-ranks, centred and scaled so that the product of two such lists is their correlation."""
    ladder = sorted(ranks)
    centred = [bisect_left(ladder, r) + bisect_right(ladder, r) - len(ladder) for r in ranks]
    length = math.hypot(*centred) or 1.0
    return [place / length for place in centred]
