"""Whether any deal fits the reports, and if none does, which of them are to blame.

A seat's knowledge merges its clues, and forgets where each came from. Here each is also kept apart,
with a sentence. The places are those of the deal: each seat's hand, and each card of the stock.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple, TypeAlias

from cardrules.quartet.knowledge.clues import Clues
from cardrules.quartet.knowledge.family import Contradiction, Family
from cardrules.quartet.knowledge.puzzle import Group, Puzzle
from cardrules.quartet.knowledge.searching import any_deal
from cardrules.quartet.notes.reports import Sentence

Clue: TypeAlias = Callable[[Family], Family]
Families: TypeAlias = Mapping[str, Family]


class Claim(NamedTuple):
    """One thing that a report says about one family."""

    report: int  # its number, or 0 for the deal
    sentence: Sentence
    key: str
    clue: Clue
    on_whole_family: bool = False  # if so, it depends on where the family's shown cards are


class _Fact(NamedTuple):
    claim: Claim
    told: Family | None  # its clues alone, or `None` if they contradict a card that was shown
    leans_on: Sequence[Claim]  # those that showed the cards that it depends on
    earlier: _Fact | None


class Evidence(NamedTuple):
    room: tuple[int, ...]  # how many cards each place had
    shown: Families  # no clues, but who was last seen with each card
    shown_by: Mapping[str, Claim]
    merged: Families | None  # all the clues, or `None` if they plainly clash
    last: _Fact | None

    @classmethod
    def at(cls, deal: Clues) -> Evidence:
        families = dict(zip(deal.keys, deal.families, strict=True))
        return cls((*deal.dealt, *[1] * deal.stock.bit_count()), families, {}, families, None)

    def given(self, *claims: Claim) -> Evidence:
        for claim in claims:
            self = self._given(claim)
        return self

    def _given(self, claim: Claim) -> Evidence:
        family, shown, shown_by = self.shown[claim.key], self.shown, self.shown_by
        told = _tried(claim.clue, family)
        if told == family:
            return self
        fact = _Fact(claim, told, self._leaned_on(claim, told), self.last)
        if told is not None and told.holders != family.holders:
            shown = {**shown, claim.key: family._replace(holders=told.holders)}
            moves = zip(family.codes, family.holders, told.holders, strict=True)
            shown_by = {**shown_by, **{code: claim for code, was, now in moves if was != now}}
        merged = None if self.merged is None else _merged(self.merged, [fact])
        return Evidence(self.room, shown, shown_by, merged, fact)

    def _leaned_on(self, claim: Claim, told: Family | None) -> list[Claim]:
        family = self.shown[claim.key]
        seen = [code for code in family.codes if code in self.shown_by]
        if told is None:
            for code in seen:
                pairs = zip(family.codes, family.holders, strict=True)
                alone = tuple([holder if other == code else None for other, holder in pairs])
                if _tried(claim.clue, family._replace(holders=alone)) is None:
                    return [self.shown_by[code]]
        elif not claim.on_whole_family:
            return []
        return [self.shown_by[code] for code in seen]

    def fits(self) -> bool:
        """Whether there is a deal of which every claim is true."""
        return self._has_deal(self.merged)

    def blame(self, report: int) -> tuple[list[Claim], bool]:
        """Some claims of a report and before it that clash, and whether it takes a count to see so.

        None of them can be spared, but for those that say where a card was last seen.
        """
        facts = [*self._newest_first()]
        new = [fact for fact in facts if fact.claim.report == report]
        old = [fact for fact in facts if fact.claim.report != report]
        old.sort(key=lambda fact: not fact.claim.sentence.key.startswith("dealt"))
        near = [fact for fact in old if any(fact.claim.key == other.claim.key for other in new)]
        # The shortest explanations are tried first: one fact, then one family, and then all.
        pairs = (
            some
            for some in [new, *[[*new, fact] for fact in near]]
            if _merged(self.shown, some) is None
        )
        suspects = next(pairs, None) or new + (old if self._possible(new + near) else near)
        core = self._needed([], suspects)
        claims = [claim for fact in core for claim in (fact.claim, *fact.leans_on)]
        claims = sorted(dict.fromkeys(claims), key=lambda claim: claim.report)
        return claims, _merged(self.shown, core) is not None

    def _needed(self, kept: list[_Fact], suspects: list[_Fact]) -> list[_Fact]:
        """The suspects without which `kept` would be possible, found by halving (QuickXplain)."""
        if not self._possible(kept):
            return []
        if len(suspects) == 1:
            return suspects
        first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        second = self._needed(kept + first, second)
        return self._needed(kept + second, first) + second

    def _newest_first(self) -> Iterator[_Fact]:
        fact = self.last
        while fact is not None:
            yield fact
            fact = fact.earlier

    def _possible(self, facts: Sequence[_Fact]) -> bool:
        return self._has_deal(_merged(self.shown, facts))

    def _has_deal(self, families: Families | None) -> bool:
        if families is not None:
            groups = tuple(Group(f.codes, f.origins, f.clauses) for f in families.values())
            with suppress(Contradiction):
                any_deal(Puzzle(groups, self.room, (), {}, {}), Random(0))
                return True
        return False


def _tried(clue: Clue, family: Family) -> Family | None:
    try:
        return clue(family)
    except Contradiction:
        return None


def _merged(families: Families, facts: Sequence[_Fact]) -> Families | None:
    merged = dict(families)
    for claim, told, _, _ in facts:
        if told is None:
            return None
        family = merged[claim.key]
        origins = [a & b for a, b in zip(family.origins, told.origins, strict=True)]
        try:
            merged[claim.key] = family.narrowed(origins, told.clauses)
        except Contradiction:
            return None
    return merged
