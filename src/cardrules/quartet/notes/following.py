"""Following one move, or the deal, from its reports.

Nobody says "and that was all" at a table. So a move stays open until the next ask, and until then
it is read as if nothing more had happened. Where no deal fits that reading, something is awaited.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import count, islice, product
from random import Random
from string import ascii_uppercase
from typing import Final, NamedTuple, TypeAlias

import attrs

from cardrules.core.deck import Card, Deck
from cardrules.core.protocols import closing_events
from cardrules.core.seats import seats_from, seats_with_cards
from cardrules.present.words.sentences import Narrator
from cardrules.quartet import Ask, Asked, Event, Gave, Laid, State, View
from cardrules.quartet.knowledge import QuartetKnowledge, begin
from cardrules.quartet.notes.reports import (
    Awaited,
    Drawn,
    Report,
    ReportError,
    Sentence,
    question,
    refusal,
)
from cardrules.quartet.rules import after_move, targets
from cardrules.quartet.solver import (
    Clause,
    Clues,
    Contradiction,
    Family,
    Group,
    Places,
    Puzzle,
    any_deal,
    handed_over,
    laid_by,
    members,
)
from cardrules.quartet.state import first_table

# --- Whether any deal fits the reports, and if none does, which of them are to blame. A seat's
# knowledge merges its clues, and forgets where each came from. Here each is also kept apart, with
# a sentence. The places are those of the deal: each seat's hand, and each card of the stock.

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


# --- Playing one move by the real rules, with blanks in place of the cards that were not seen.
# The blanks are one family, which is too large to be completed. So the rules move them about,
# pass the turn and end the game just as they would at the real table, as long as nobody lays a
# quartet. To report one is to write its cards on some of that seat's blanks, and to play the move
# again.


@lru_cache(maxsize=8)
def _with_blanks(deck: Deck) -> Deck:
    """The deck's codes, and after them one blank more than it has cards."""
    keys = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
    key = next(key for key in keys if key not in deck.families)
    codes = [card.code for card in deck] + [f"{key}{n + 1}" for n in range(len(deck) + 1)]
    return Deck(deck.name, [Card(code, code) for code in codes])


@attrs.frozen
class StandIn:
    """The cards before a move, or before the deal is settled if there is no `ask`."""

    before: View
    ask: Ask | None
    hands: Sequence[Sequence[str]]
    stock: Sequence[str]

    @classmethod
    def at(cls, view: View, ask: Ask | None) -> StandIn:
        blanks = (card.code for card in _with_blanks(view.deck).cards[len(view.deck) :])
        hands = [
            view.hand if seat == view.seat else [*islice(blanks, size)]
            for seat, size in enumerate(view.hand_sizes)
        ]
        return cls(view, ask, hands, [*islice(blanks, view.stock_size)])

    def blanks(self, cards: Iterable[str]) -> list[str]:
        return [code for code in cards if code not in self.before.deck]

    def with_cards(self, blanks: Iterable[str], cards: Iterable[str]) -> StandIn:
        """With cards written on the first of some blanks."""
        written = dict(zip(blanks, cards, strict=False))
        *hands, stock = [[written.get(c, c) for c in pile] for pile in (*self.hands, self.stock)]
        return StandIn(self.before, self.ask, hands, stock)

    @cached_property
    def _played(self) -> tuple[State, tuple[Event, ...]]:
        was, deck = self.before, _with_blanks(self.before.deck)
        table = first_table(deck, was.rules, self.hands, self.stock, was.quartets, was.to_move or 0)
        if self.ask is None:
            return State(table), ()
        events: list[Event] = []
        after = State(after_move(table, self.ask, events))
        return after, (*events, *closing_events(State(table), after))

    @property
    def after(self) -> State:
        return self._played[0]

    @property
    def events(self) -> tuple[Event, ...]:
        return self._played[1]

    def laid(self, seat: int) -> list[str]:
        """The families that a seat lays in this move."""
        return [key for key in self.after.quartets[seat] if key in self.before.families]

    def drawn(self, seat: int) -> list[int]:
        """How deep in the stock each card lay that a seat draws in this move."""
        families = self.before.deck.families
        got = set(self.after.hands[seat]).union(*[families[key] for key in self.laid(seat)])
        return [depth for depth, code in enumerate(self.stock) if code in got]

    def view(self) -> View:
        """The view after the move. Its hand must have no blanks."""
        view, deck = self.after.view(self.before.seat), self.before.deck
        laid = {key for keys in view.quartets for key in keys}
        families = tuple(key for key in deck.families if key not in laid)
        return attrs.evolve(view, deck=deck, families=families)


# --- Following one move, or the deal, from its reports. Nobody says "and that was all" at a
# table. So a move stays open until the next ask, and until then it is read as if nothing more had
# happened. Where no deal fits that reading, something is awaited.

_MOST_REASONS: Final = 8


class Position(NamedTuple):
    """The table between two moves, or before the deal's quartets are laid."""

    view: View
    places: Clues  # only to tell which places are whose
    evidence: Evidence
    laid_by: dict[str, Claim]  # the report of each quartet
    known: QuartetKnowledge | None = None
    events: tuple[Event, ...] = ()  # of the move that led here
    earlier: Position | None = None

    @classmethod
    def dealt(cls, view: View) -> Position:
        clues, claims = Clues.at(view), []
        for key, codes in view.deck.families.items():
            own = [code for code in codes if code in view.hand]
            said = Sentence("dealt" if own else "dealt_none", cards=own, family=key)
            clue = partial(clues.with_hand, seat=view.seat, hand=own)
            claims.append(Claim(0, said, key, clue))
        return cls(view, clues, Evidence.at(clues).given(*claims), {})

    def all_events(self) -> list[Event]:
        newest_first: list[Event] = []
        position: Position | None = self
        while position is not None:
            newest_first += reversed(position.events)
            position = position.earlier
        return newest_first[::-1]


class OpenMove:
    """A move as far as it has been reported. It does not change once it is made.

    Raises:
        ReportError: The newest of the reports, which are given by number, cannot be true.
    """

    def __init__(self, before: Position, reports: dict[int, Report], the: Narrator) -> None:
        view = before.view
        assert view.seat is not None and view.to_move is not None
        self._before, self._reports, self._the = before, reports, the
        self._own, self._rules, self._families = view.seat, view.rules, view.deck.families
        self._seats = seats_from(view.to_move, view.players)  # in the order of their refills
        self._evidence, self._table = before.evidence, StandIn.at(view, None)
        self._laid_by = dict(before.laid_by)
        self.ask: Asked | None = None
        self._ask_number, self._key = 0, ""
        self._given: Sequence[str] = ()
        self._lucky = False
        self._answer: Claim | None = None
        for number, report in sorted(reports.items(), key=lambda item: self._when(item[1])):
            match report:
                case Asked():
                    self._asked(number, report)
                case Gave(cards=cards):
                    self._gave(number, cards)
                case Drawn(self._own, cards):
                    for card in cards:
                        self._drew(number, card)
                case Drawn():
                    self._was_lucky(number, report)
                case Laid(seat, key):
                    self._laid(number, seat, key)

    def then(self, number: int, report: Report) -> OpenMove:
        """This move with one more report, or the next move if that is an ask."""
        if not isinstance(report, Asked):
            return OpenMove(self._before, {**self._reports, number: report}, self._the)
        view = self.after.view
        if view.to_move is None:
            raise refusal(self._the, Sentence("game_over"))
        if report.seat != view.to_move:
            raise self._against_the_answer(Sentence("not_the_mover", seat=view.to_move))
        if report.target not in targets(report.seat, seats_with_cards(view.hand_sizes)):
            problem = "asks_self" if report.target == report.seat else "target_empty"
            raise refusal(self._the, Sentence(problem, target=report.target))
        return OpenMove(self.after, {number: report}, self._the)

    @cached_property
    def awaited(self) -> Awaited | None:
        return self._awaited_from(self._seats)

    @cached_property
    def after(self) -> Position:
        """The table if nothing more happens in this move."""
        self._stop_for(self.awaited)
        before, view, events = self._before, self._table.view(), self._table.events
        hands = tuple(map(self._places, range(view.players)))
        places = before.places._replace(hands=hands, stock=before.places.stock & ~sum(hands))
        evidence = self._evidence.given(*self._nothing_more(self._seats))
        known = begin(view) if before.known is None else before.known.after(events, view)
        return Position(view, places, evidence, self._laid_by, known, events, before)

    def _when(self, report: Report) -> tuple[bool, bool, int, bool]:
        """Sorts reports as the rules have them happen, since people draw and lay all at once."""
        asked, gave = isinstance(report, Asked), isinstance(report, Gave)
        return not asked, not gave, self._seats.index(report.seat), isinstance(report, Laid)

    def _asked(self, number: int, ask: Asked) -> None:
        view, clues, rules = self._before.view, self._before.places, self._rules
        by_family = rules.ask == "family"
        key = ask.card if by_family else view.deck[ask.card].family
        self.ask, self._ask_number, self._key = ask, number, key
        self._check_in_play(key)
        self._table = StandIn.at(view, Ask(ask.target, ask.card))
        fields = {"number": number, "seat": ask.seat, "family": key}
        if not by_family:
            fields["card"] = ask.card
        lacks = partial(clues.asker_lacks, ask=ask, rules=rules)
        holds = partial(clues.asker_holds, ask=ask, rules=rules)
        self._believe(
            Claim(number, Sentence("asker_lacks", **fields), key, lacks),
            Claim(number, Sentence(f"asked_for_{rules.ask}", **fields), key, holds, True),
        )
        fields["seat"] = ask.target
        if not ask.hit:
            lacked = partial(clues.answered, ask=ask, given=(), rules=rules)
            self._answer = Claim(number, Sentence(f"lacked_{rules.ask}", **fields), key, lacked)
            self._believe(self._answer)
        elif not by_family:
            self._hand_over(number, ask, handed_over(ask, ()))
        else:
            some = partial(Family.partly_held, seat=ask.target, hand=clues.hands[ask.target])
            self._believe(Claim(number, Sentence("had_some", **fields), key, some, True))
            if ask.target == self._own:
                self._hand_over(number, ask, [c for c in self._families[key] if c in view.hand])

    def _gave(self, number: int, cards: Sequence[str]) -> None:
        if self.ask and self._answer and cards != tuple(self._given):
            given = Sentence("gave_already", seat=self.ask.target, cards=self._given)
            raise refusal(self._the, given, contradicts=[self._answer.report])
        if strays := [code for code in cards if code not in self._families[self._key]]:
            raise refusal(self._the, Sentence("not_asked_for", card=strays[0]))
        if self.ask and not self._given:
            self._hand_over(number, self.ask, cards)

    def _hand_over(self, number: int, ask: Asked, cards: Sequence[str]) -> None:
        said = Sentence(
            f"gave_{self._rules.ask}", number=number, seat=ask.target, target=ask.seat, cards=cards
        )
        clue = partial(self._before.places.answered, ask=ask, given=cards, rules=self._rules)
        self._answer = Claim(number, said, self._key, clue)
        self._believe(self._answer)
        table, self._given = self._table, cards
        self._table = table.with_cards(table.blanks(table.hands[ask.target]), cards)

    def _drew(self, number: int, card: str) -> None:
        self._close_those_before(self._own)
        table, key = self._table, self._before.view.deck[card].family
        if not (blanks := table.blanks(table.after.hands[self._own])):
            raise refusal(self._the, Sentence("no_draw_due", card=card))
        self._check_in_play(key)
        place = members(self._before.places.stock)[table.stock.index(blanks[0])]
        origin = Clause((self._families[key].index(card),), 1 << place)
        said = Sentence("drew", number=number, card=card)
        self._believe(Claim(number, said, key, lambda family: family.given(origin)))
        self._table = table.with_cards(blanks, [card])

    def _was_lucky(self, number: int, drawn: Drawn) -> None:
        ask, table, (card, *more) = self.ask, self._table, drawn.cards
        if more or ask is None or not self._may_be_lucky(drawn.seat):
            raise refusal(self._the, Sentence("no_lucky_draw_due", seat=drawn.seat))
        if ask.card not in (card, self._before.view.deck[card].family):
            raise refusal(self._the, Sentence("not_asked_for", card=card))
        said = Sentence("lucky", number=number, seat=ask.seat, card=card)
        clue = partial(self._before.places.drew_for, ask=ask, lucky=card, rules=self._rules)
        self._believe(Claim(number, said, self._key, clue))
        self._table, self._lucky = table.with_cards(table.stock, [card]), True

    def _may_be_lucky(self, seat: int) -> bool:
        """Whether the seat drew after a miss, under `lucky_draw`, and has not shown the card."""
        if self.ask is None or self.ask.hit or seat != self.ask.seat or not self._table.stock:
            return False
        return self._rules.lucky_draw and not self._lucky

    def _laid(self, number: int, seat: int, key: str) -> None:
        self._check_in_play(key)
        if seat != self._seats[0] and self._table.drawn(seat):
            self._close_those_before(seat)
        self._stop_for(self._awaited_cards())
        table, hand = self._table, self._table.after.hands[seat]
        if seat == self._own and key not in table.laid(seat) and table.blanks(hand):
            self._stop_for(Awaited("drew", seat))
        said = Sentence("laid", number=number, seat=seat, family=key)
        claim = Claim(number, said, key, partial(laid_by, seat=seat, hand=self._places(seat)))
        self._believe(claim)
        self._laid_by[key] = claim
        if seat != self._own:
            # The newest blank completes the family. It is no lucky draw, or that would be reported.
            unseen = [code for code in self._families[key] if code not in hand]
            unseen.sort(key=lambda code: self.ask is not None and code == self.ask.card)
            self._table = table.with_cards(reversed(table.blanks(hand)), unseen)

    def _check_in_play(self, key: str) -> None:
        if claim := self._laid_by.get(key):
            reasons = Sentence("impossible"), claim.sentence
            raise refusal(self._the, *reasons, contradicts=[claim.report])

    def _against_the_answer(self, problem: Sentence) -> ReportError:
        if (claim := self._answer) is None:
            return refusal(self._the, problem)
        return refusal(self._the, claim.sentence, problem, contradicts=[claim.report])

    def _close_those_before(self, seat: int) -> None:
        """Which cards a seat draws depends on all that the seats before it have done."""
        earlier = self._seats[: self._seats.index(seat)]
        self._stop_for(self._awaited_from(earlier))
        self._evidence = self._evidence.given(*self._nothing_more(earlier))

    def _places(self, seat: int) -> Places:
        places = self._before.places
        stock = members(places.stock)
        return places.hands[seat] | sum(1 << stock[depth] for depth in self._table.drawn(seat))

    def _nothing_more(self, seats: Sequence[int]) -> Iterator[Claim]:
        """What it means that some seats show no lucky draw and lay no other quartet."""
        ask, number, table = self.ask, self._ask_number, self._table
        for seat in seats:
            if ask and seat != self._own and self._may_be_lucky(seat):
                clue = partial(self._before.places.drew_for, ask=ask, lucky=None, rules=self._rules)
                yield Claim(number, Sentence("unlucky", number=number, seat=seat), self._key, clue)
            if ask is None or table.drawn(seat):
                changed = self._before.view.families
            else:
                changed = (self._key,) if seat == ask.seat and ask.hit else ()
            incomplete = partial(Family.incomplete, hands=[(seat, self._places(seat))])
            for key in (key for key in changed if key not in self._laid_by):
                message = "not_laid" if ask else "not_laid_in_deal"
                said = Sentence(message, number=number, seat=seat, family=key)
                yield Claim(number, said, key, incomplete, True)

    def _awaited_cards(self) -> Awaited | None:
        if self.ask and self.ask.hit and not self._given:
            return Awaited("gave", self.ask.target, self._key)
        return None

    def _awaited_from(self, seats: Sequence[int]) -> Awaited | None:
        if cards := self._awaited_cards():
            return cards
        if self._own in seats and (own := self._awaited_from_us()):
            return self._awaited_from(seats[: seats.index(self._own)]) or own
        claims = [*self._nothing_more(seats)]
        if not claims or self._evidence.given(*claims).fits():
            return None
        for claim in claims:
            if not self._evidence.given(claim).fits():
                seat = claim.sentence.fields["seat"]
                lucky = claim.sentence.key == "unlucky"
                return Awaited("drew", seat) if lucky else Awaited("laid", seat, claim.key)
        quartets = [claim for claim in claims if claim.sentence.key != "unlucky"]
        for seat in seats:
            its = [claim for claim in quartets if claim.sentence.fields["seat"] == seat]
            if not self._evidence.given(*its).fits():
                return Awaited("laid", seat)
        return Awaited(None if self._evidence.given(*quartets).fits() else "laid")

    def _awaited_from_us(self) -> Awaited | None:
        for key in self._table.laid(self._own):
            if key not in self._laid_by:
                return Awaited("laid", self._own, key)
        unseen = self._table.blanks(self._table.after.hands[self._own])
        return Awaited("drew", self._own) if unseen else None

    def _stop_for(self, awaited: Awaited | None) -> None:
        if awaited is not None:
            raise refusal(self._the, Sentence("not_yet"), question(awaited, self._own))

    def _believe(self, *claims: Claim) -> None:
        self._evidence = self._evidence.given(*claims)
        if not self._evidence.fits():
            raise self._explained()

    def _explained(self) -> ReportError:
        newest = max(self._reports)
        claims, counted = self._evidence.blame(newest)
        reasons = [claim.sentence for claim in claims if claim.report != newest]
        others = [reason for reason in reasons if not reason.key.startswith("dealt")]
        if len(reasons) > len(others) + 1:
            reasons = [Sentence("own_hand"), *others]
        if more := len(reasons[_MOST_REASONS:]):
            reasons[_MOST_REASONS:] = [Sentence("more_reasons", more)]
        # What an ask gives away is easily missed, so that is said of the newest report too.
        new = [claim.sentence for claim in claims if claim.report == newest]
        if any(sentence.key.startswith("ask") for sentence in new):
            reasons += new
        if counted:
            reasons.append(Sentence("counted"))
        numbers = sorted({claim.report for claim in claims} - {0, newest})
        return refusal(self._the, Sentence("impossible"), *reasons, contradicts=numbers)
