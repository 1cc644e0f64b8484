"""The balance report: its data, and the same in sentences."""

from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import Final

import attrs

from cardrules.analysis.merits import AlikeStats, CardStrength
from cardrules.analysis.results import Printer, Results, Share, share
from cardrules.core.checks import quote
from cardrules.core.text import clean_text

# Where a figure becomes a flaw. The docs list these.
_MOST_TIES: Final = 0.15
_FIRST_PLAYER_FACTOR: Final = 1.2
_MOST_UNFINISHED: Final = 0.05
_LEAST_SKILL: Final = 0.2  # of the way from a fair share to winning every game

_ENOUGH_GAMES: Final = 100
_LISTED: Final = 6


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
        return (*self._flaws_of_values(), *self._flaws_in_play())

    def _flaws_of_values(self) -> Iterator[str]:
        tying = set(self.cannot_lose) & set(self.cannot_win)
        if level := [code for code in self.cannot_lose if code in tying]:
            yield f"{self._named(level)} can only tie. Give the cards values that differ."
        if unbeaten := [code for code in self.cannot_lose if code not in tying]:
            yield (
                f"{self._named(unbeaten)} cannot lose a round, so whoever is dealt such a "
                f"card can hardly lose the game. Give each card a weak stat."
            )
        if hopeless := [code for code in self.cannot_win if code not in tying]:
            yield f"{self._named(hopeless)} cannot win a round. Give each card a strong stat."
        if self.idle_stats:
            idle = _joined([quote(key) for key in self.idle_stats], "or")
            yield (
                f"It is never worth calling {idle}: no card does best there. Let some card shine "
                f"on each stat, or drop the stat."
            )
        twins = [pair for pair in self.alike_stats if pair.correlation > 0]
        if twins:
            yield (
                f"These stats say the same, since the same cards win on both: {_pairs(twins)}. "
                f"Replace one of a pair, or turn its arrow round."
            )

    def _flaws_in_play(self) -> Iterator[str]:
        fair = 1 / self.players
        if self.tie_rate > _MOST_TIES:
            yield f"{self.tie_rate:.0%} of rounds tie. Give the cards more varied values."
        if self.first_player.low > fair * _FIRST_PLAYER_FACTOR:
            yield (
                f"The first player wins {self.first_player.value:.0%} of games, where {fair:.0%} "
                f"is fair. Add cards, or play with the house rule caller='rotate'."
            )
        if share(self.casual.unfinished, self.casual.games).low > _MOST_UNFINISHED:
            yield (
                f"{self.casual.unfinished:,} of {self.casual.games:,} games go on and on, past "
                f"{_moves(self.casual.max_moves)}. Play with the house rule max_rounds."
            )
        if self.expert.high < fair + (1 - fair) * _LEAST_SKILL:
            yield "Skill hardly matters. Give each card both strong and weak stats to choose from."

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
        if casual.games < _ENOUGH_GAMES:
            yield f"So few games can miss a flaw. For a surer report, use games={_ENOUGH_GAMES}."

    def _table(self) -> Iterator[str]:
        rows = [("Card", "Best stat", "On that", "On any")]
        named = zip(self.cards, self.card_names, strict=True)
        for card, name in sorted(named, key=lambda row: (-row[0].strength, -row[0].average)):
            shares = f"{card.strength:.0%}", f"{card.average:.0%}"
            best = _plain(card.best_stat) if card.strength else "-"
            rows.append((f"{card.code} {_plain(name)}", best, *shares))
        first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
        for label, stat, strength, average in rows:
            yield f"{label:<{first}}  {stat:<{second}}  {strength:>7}  {average:>6}"

    def _named(self, codes: Sequence[str]) -> str:
        names = {card.code: name for card, name in zip(self.cards, self.card_names, strict=True)}
        return _joined([f"{code} {quote(names[code])}" for code in codes], "and")

    def __str__(self) -> str:
        title = f"The balance of {quote(self.deck_name)} in Trumps for {self.players} players"
        flaws = ["To mend:", *map(_bullet, self.flaws)] if self.flaws else ["No flaw was found."]
        facts = ["In play, with 95% intervals in brackets:", *map(_bullet, self._facts())]
        table = ["The share of the other cards that each card beats:", *self._table()]
        return "\n\n".join("\n".join(part) for part in ([title], flaws, facts, table))

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(str(self))


def _bullet(sentence: str) -> str:
    return fill(sentence, 80, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)


def _moves(count: int) -> str:
    return f"{count:,} move{'s' * (count != 1)}"


def _joined(items: list[str], word: str) -> str:
    if len(items) > _LISTED:
        items = [*items[: _LISTED - 1], f"{len(items) - _LISTED + 1} more"]
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else items[0]


def _pairs(pairs: list[AlikeStats]) -> str:
    return _joined(
        [f"{quote(p.first)} with {quote(p.second)} ({p.correlation:.2f})" for p in pairs], "and"
    )


def _plain(text: str) -> str:
    """A deck's text as a table's cell: short, and with no control code for a terminal to obey."""
    shown = clean_text(text)
    return shown if len(shown) <= 36 else f"{shown[:33]}..."
