"""Following one move, or the deal, from its reports.

Each report makes *claims*, which are clues with a sentence that says where they came from. It is
refused if no deal fits them, and the claims that clash give the reason. What else happens in the
move, such as who draws and whose turn it is next, is left to the real rules: see `_StandIn`.

Nobody says "and that was all" at a table. So a move stays open until the next ask, and until then
it is read as if nothing more had happened. Where no deal fits that reading, something is awaited.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import count, islice, product
from random import Random
from string import ascii_uppercase
from typing import Any, Final, NamedTuple, TypeAlias

import attrs

from cardrules.core.decisions import decides, sentence_of
from cardrules.core.deck import Card, Deck
from cardrules.core.protocols import closing_events
from cardrules.core.seats import seats_from
from cardrules.core.text import clean_text
from cardrules.present.words.sentences import Narrator
from cardrules.quartet import Ask, Asked, Event, Gave, Laid, Rules, State, View
from cardrules.quartet.knowledge import NOWHERE, Clues, QuartetKnowledge, begin, family_key
from cardrules.quartet.lookups import in_order
from cardrules.quartet.notes.reports import Awaited, Drawn, ReportError, Sentence, refusal
from cardrules.quartet.rules import after_move, deal_hands, first_table
from cardrules.quartet.solver import Clause, Contradiction, Puzzle, any_deal

Report: TypeAlias = Asked | Gave | Drawn | Laid
_MOST_REASONS: Final = 8


@attrs.frozen(eq=False)
class _Claim:
    """One thing that a report says about one family."""

    report: int  # its number, or 0 for the deal
    sentence: Sentence
    key: str
    clauses: Sequence[Clause]
    leans_on: Sequence[_Claim] = ()  # those that showed the cards that it depends on


class Position(NamedTuple):
    """The table between two moves, or before the deal's quartets are laid."""

    view: View
    clues: Clues  # of all claims. Unlike those of `known`, they begin with the cards as dealt
    shown_by: dict[str, _Claim]  # the latest claim that showed each card, or laid each family
    claims: Sequence[_Claim]  # of the move that led here
    events: Sequence[Event] = ()  # likewise
    known: QuartetKnowledge | None = None
    earlier: Position | None = None

    @classmethod
    def dealt(cls, view: View) -> Position:
        clues, claims = Clues.at(view), []
        for key, codes in view.deck.families.items():
            own = [code for code in codes if code in view.hand]
            said = Sentence("dealt" if own else "dealt_none", cards=own, family=key)
            claims.append(_Claim(0, said, key, clues.own_hand(view, key)))
        return cls(view, _given(clues, claims), {}, claims)

    def history(self) -> list[Position]:
        """Every position up to this one."""
        positions = [self]
        while (earlier := positions[-1].earlier) is not None:
            positions.append(earlier)
        return positions[::-1]


class OpenMove:
    """A move as far as it has been reported. It does not change once it is made.

    Raises:
        ReportError: The newest of the reports, which are given by number, cannot be true.
    """

    def __init__(self, before: Position, reports: dict[int, Report], the: Narrator) -> None:
        view = before.view
        assert view.seat is not None and view.to_move is not None
        self._before, self.reports, self._the = before, reports, the
        self.newest = max(reports, default=0)
        self._own, self._rules, self._families = view.seat, view.rules, view.deck.families
        self._seats = seats_from(view.to_move, view.players)  # in the order of their refills
        self.ask = next((report for report in reports.values() if isinstance(report, Asked)), None)
        self._key = family_key(view.deck, self.ask.card) if self.ask else ""
        self._table = _StandIn(view, self.ask)
        self._clues = before.clues  # with the cards that this move shows, but not its claims
        self._claims: list[_Claim] = []
        self._shown_by = dict(before.shown_by)
        self._answer: _Claim | None = None
        self._given: Sequence[str] = ()
        self._lucky = False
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

    def then(self, report: Report) -> OpenMove:
        """This move with one more report, or the next move if that is an ask."""
        if not isinstance(report, Asked):
            return OpenMove(self._before, self.reports | {self.newest + 1: report}, self._the)
        view = self.after.view
        if view.to_move is None:
            raise refusal(self._the, Sentence("game_over"))
        if report.seat != view.to_move:
            problem = Sentence("not_the_mover", seat=view.to_move)
            if answer := self._answer:  # which may have been misreported
                raise refusal(self._the, answer.sentence, problem, contradicts=[answer.report])
            raise refusal(self._the, problem)
        if report.target == report.seat or report.target in view.out:
            why = "asks_self" if report.target == report.seat else "target_empty"
            raise refusal(self._the, Sentence(why, target=report.target))
        if report.target not in self._table.targets:
            rule = clean_text(sentence_of(view.rules))
            key = "refused.house_rule" if rule else "refusals.house_rule"
            raise refusal(self._the, Sentence(key, rule=rule))
        return OpenMove(self.after, {self.newest + 1: report}, self._the)

    @cached_property
    def awaited(self) -> Awaited | None:
        return self._awaited_from(self._seats)

    @cached_property
    def after(self) -> Position:
        """The table if nothing more happens in this move."""
        self._stop_for(self.awaited)
        before, view, events = self._before, self._table.view(), self._table.events
        claims = [*self._claims, *self._nothing_more(self._seats).values()]
        clues = _given(self._after_draws(), claims)
        known = begin(view) if before.known is None else before.known.after(events, view)
        return Position(view, clues, self._shown_by, claims, events, known, before)

    # Taking in each report:

    def _when(self, report: Report) -> tuple[bool, bool, bool, int, bool]:
        """Sorts reports as the rules have them happen, since people draw and lay all at once."""
        asked, gave = isinstance(report, Asked), isinstance(report, Gave)
        first = next(each for each in self.reports.values() if each.seat == report.seat)
        # Whether anyone draws at the deal may turn on a rival's first quartet, which was dealt.
        dealt = not self.ask and report is first and report.seat != self._own
        early = dealt and decides(self._rules, "is_over")
        return not asked, not gave, not early, self._seats.index(report.seat), type(report) is Laid

    def _asked(self, number: int, ask: Asked) -> None:
        clues, key, kind = self._clues, self._key, self._rules.ask
        self._check_in_play(key)
        fields = {"number": number, "seat": ask.seat, kind: ask.card}
        lacks, holds = Sentence("asker_lacks", **fields), Sentence(f"asked_for_{kind}", **fields)
        self._claims.append(self._claim(lacks, key, clues.asker_lacks(ask)))  # judged with the next
        self._believe(holds, key, clues.asker_holds(ask), whole_family=True)
        fields["seat"] = ask.target
        if not ask.hit:
            said = Sentence(f"lacked_{kind}", **fields)
            self._answer = self._believe(said, key, clues.answer(ask, ()))
        elif kind == "card":
            self._hand_over(number, ask, [ask.card])
        else:
            some = clues.holds_one(ask.target, self._families[key])
            self._believe(Sentence("had_some", **fields), key, [some], whole_family=True)
            if ask.target == self._own:
                hand = self._before.view.hand
                self._hand_over(number, ask, [code for code in self._families[key] if code in hand])

    def _gave(self, number: int, cards: Sequence[str]) -> None:
        assert self.ask is not None
        if self._answer and cards != tuple(self._given):
            given = Sentence("gave_already", seat=self.ask.target, cards=self._given)
            raise refusal(self._the, given, contradicts=[self._answer.report])
        if strays := [code for code in cards if code not in self._families[self._key]]:
            raise refusal(self._the, Sentence("not_asked_for", card=strays[0]))
        if not self._given:
            self._hand_over(number, self.ask, cards)

    def _hand_over(self, number: int, ask: Asked, cards: Sequence[str]) -> None:
        message, table = f"gave_{self._rules.ask}", self._table
        said = Sentence(message, number=number, seat=ask.target, target=ask.seat, cards=cards)
        self._answer = self._believe(said, self._key, self._clues.answer(ask, cards))
        self._show(cards, ask.seat, self._answer)
        table.write(cards, on=table.hands[ask.target])
        self._given = cards

    def _drew(self, number: int, card: str) -> None:
        self._close_those_before(self._own)
        table, key = self._table, self._before.view.deck[card].family
        if not (blanks := table.blanks(table.after.hands[self._own])):
            raise refusal(self._the, Sentence("no_draw_due", card=card))
        self._check_in_play(key)
        place = len(self._clues.owners) + table.stock.index(blanks[0])
        said = Sentence("drew", number=number, card=card)
        self._believe(said, key, [Clause((card,), 1 << place)])
        table.write([card], on=blanks)

    def _was_lucky(self, number: int, drawn: Drawn) -> None:
        ask, (card, *more) = self.ask, drawn.cards
        if more or ask is None or not self._may_be_lucky(drawn.seat):
            raise refusal(self._the, Sentence("no_lucky_draw_due", seat=drawn.seat))
        if ask.card not in (card, self._before.view.deck[card].family):
            raise refusal(self._the, Sentence("not_asked_for", card=card))
        said = Sentence("lucky", number=number, seat=ask.seat, card=card)
        claim = self._believe(said, self._key, self._clues.luck(ask, card))
        self._show([card], ask.seat, claim)
        self._table.write([card], on=self._table.stock)
        self._lucky = True

    def _may_be_lucky(self, seat: int) -> bool:
        """Whether the seat drew after a miss, under `lucky_draw`, and has not shown the card."""
        if self.ask is None or self.ask.hit or seat != self.ask.seat or not self._table.stock:
            return False
        return self._rules.lucky_draw and not self._lucky

    def _laid(self, number: int, seat: int, key: str) -> None:
        self._check_in_play(key)
        if seat != self._seats[0] and seat in self._table.drawers:
            self._close_those_before(seat)
        self._stop_for(self._awaited_from([]))
        table, hand, cards = self._table, self._table.after.hands[seat], self._families[key]
        if seat == self._own and key not in table.laid(seat) and table.blanks(hand):
            self._stop_for(Awaited("drew", seat))
        said = Sentence("laid", number=number, seat=seat, family=key)
        clauses = self._after_draws().holds_just(seat, cards, cards)
        self._shown_by[key] = self._believe(said, key, clauses)
        if seat != self._own:
            # The newest blank completes the family. It is no lucky draw, or that would be reported.
            unseen = [code for code in cards if code not in hand]
            unseen.sort(key=lambda code: self.ask is not None and code == self.ask.card)
            table.write(unseen, on=reversed(hand))

    def _check_in_play(self, key: str) -> None:
        if claim := self._shown_by.get(key):
            reasons = Sentence("impossible"), claim.sentence
            raise refusal(self._the, *reasons, contradicts=[claim.report])

    def _show(self, cards: Sequence[str], seat: int, claim: _Claim) -> None:
        self._clues = self._clues.showing(cards, seat)
        self._shown_by |= dict.fromkeys(cards, claim)

    def _after_draws(self) -> Clues:
        return self._clues.after_draws(self._table.drawers)

    # What has not been reported:

    def _nothing_more(self, seats: Sequence[int]) -> dict[tuple[Any, ...], _Claim]:
        """The claims that some seats show no lucky draw and lay no other quartet.

        Each is listed under the report that it denies, in the fields of an `Awaited`.
        """
        ask, clues, drawers = self.ask, self._after_draws(), self._table.drawers
        number = min(self.reports) if ask else 0
        claims: dict[tuple[Any, ...], _Claim] = {}
        for seat in seats:
            if ask and seat != self._own and self._may_be_lucky(seat):
                said = Sentence("unlucky", number=number, seat=seat)
                claims["drew", seat] = self._claim(said, self._key, self._clues.luck(ask, None))
            if ask is None or seat in drawers:
                changed = self._before.view.families
            else:
                changed = (self._key,) if seat == ask.seat and ask.hit else ()
            for key in (key for key in changed if key not in self._shown_by):
                message = "not_laid" if ask else "not_laid_in_deal"
                said = Sentence(message, number=number, seat=seat, family=key)
                clause = clues.lacks_one(seat, self._families[key])
                claims["laid", seat, key] = self._claim(said, key, [clause], whole_family=True)
        return claims

    def _close_those_before(self, seat: int) -> None:
        """Which cards a seat draws depends on all that the seats before it have done."""
        earlier = self._seats[: self._seats.index(seat)]
        self._stop_for(self._awaited_from(earlier))
        self._claims += self._nothing_more(earlier).values()

    def _awaited_from(self, seats: Sequence[int]) -> Awaited | None:
        """The cards that were handed over, or else the first thing that some seats must report."""
        if self.ask and self.ask.hit and not self._given:
            return Awaited("gave", self.ask.target, self._key)
        if self._own in seats and (own := self._awaited_from_own_seat()):
            return self._awaited_from(seats[: seats.index(self._own)]) or own
        claims = self._nothing_more(seats)
        if not claims or self._fits(claims.values()):
            return None
        for fields in (3, 2, 1):  # a certain quartet, or else some quartet of a seat, or of any
            for due in dict.fromkeys(denied[:fields] for denied in claims):
                if not self._fits(claims[denied] for denied in claims if denied[:fields] == due):
                    return Awaited(*due)
        return Awaited(None)

    def _awaited_from_own_seat(self) -> Awaited | None:
        for key in self._table.laid(self._own):
            if key not in self._shown_by:
                return Awaited("laid", self._own, key)
        unseen = self._table.blanks(self._table.after.hands[self._own])
        return Awaited("drew", self._own) if unseen else None

    def _stop_for(self, awaited: Awaited | None) -> None:
        if awaited is not None:
            raise refusal(self._the, Sentence("not_yet"), awaited._question(self._own))

    # Claims:

    def _claim(
        self, said: Sentence, key: str, clauses: list[Clause], whole_family: bool = False
    ) -> _Claim:
        """It leans on a shown card that makes it false, or on all of a family that it is about."""
        false = next((cards for cards, places in clauses if places == NOWHERE), ())
        cards = self._families[key] if whole_family else false
        leans_on = [self._shown_by[card] for card in cards if card in self._shown_by]
        return _Claim(said.fields["number"], said, key, clauses, leans_on)

    def _fits(self, more: Iterable[_Claim]) -> bool:
        return _has_deal(self._clues, [*self._claims, *more])

    def _believe(
        self, said: Sentence, key: str, clauses: list[Clause], whole_family: bool = False
    ) -> _Claim:
        self._claims.append(self._claim(said, key, clauses, whole_family))
        if not self._fits([]):
            raise self._explained()
        return self._claims[-1]

    def _explained(self) -> ReportError:
        history, newest = self._before.history(), self.newest
        blank = Clues.at(history[0].view)
        claims = [claim for position in history for claim in position.claims] + self._claims
        clash = _clash(blank, claims[::-1], newest)
        blamed = [*dict.fromkeys(each for claim in clash for each in (claim, *claim.leans_on))]
        blamed.sort(key=lambda claim: claim.report)

        reasons = [claim.sentence for claim in blamed if claim.report != newest]
        others = [reason for reason in reasons if not reason.key.startswith("dealt")]
        if len(reasons) > len(others) + 1:
            reasons = [Sentence("own_hand"), *others]
        if more := len(reasons[_MOST_REASONS:]):
            reasons[_MOST_REASONS:] = [Sentence("more_reasons", more)]
        # What an ask gives away is easily missed, so that is said of the newest report too.
        new = [claim.sentence for claim in blamed if claim.report == newest]
        if any(sentence.key.startswith("ask") for sentence in new):
            reasons += new
        if _has_deal(blank, clash, counting=False):
            reasons.append(Sentence("counted"))
        numbers = sorted({claim.report for claim in blamed} - {0, newest})
        return refusal(self._the, Sentence("impossible"), *reasons, contradicts=numbers)


# --- Whether any deal fits some claims, and if none does, which of them are to blame


def _given(clues: Clues, claims: Iterable[_Claim]) -> Clues:
    by_family: dict[str, list[Clause]] = defaultdict(list)
    for claim in claims:
        by_family[claim.key] += claim.clauses
    for key, clauses in by_family.items():
        clues = clues.given(key, clauses)
    return clues


def _has_deal(clues: Clues, claims: Iterable[_Claim], *, counting: bool = True) -> bool:
    """Without `counting`, it takes no notice of how many cards each place had."""
    try:
        families = _given(clues, claims).families
        if counting:
            any_deal(Puzzle(list(families.values()), clues.room), Random(0))
    except Contradiction:
        return False
    return True


def _clash(blank: Clues, claims: Sequence[_Claim], report: int) -> list[_Claim]:
    """Some claims that no deal fits, of which none can be spared. Those listed first are preferred.

    The shortest reasons are tried first: the report and one other claim, then its family, then all.
    """
    new = [claim for claim in claims if claim.report == report]
    old = [claim for claim in claims if claim.report != report]
    old.sort(key=lambda claim: not claim.sentence.key.startswith("dealt"))
    near = [claim for claim in old if any(claim.key == other.key for other in new)]
    for suspects in (new, *[[*new, claim] for claim in near]):
        if not _has_deal(blank, suspects, counting=False):
            return _needed(blank, [], suspects)
    return _needed(blank, [], new + (old if _has_deal(blank, new + near) else near))


def _needed(blank: Clues, kept: list[_Claim], suspects: list[_Claim]) -> list[_Claim]:
    """The suspects that are needed for a clash with `kept`, found by halving (QuickXplain).

    Say that of a, b, c and d, it is a and d that clash. With a and b kept, c can be spared and d
    cannot. Then with d kept, b can be spared and a cannot.
    """
    if not _has_deal(blank, kept):
        return []
    if len(suspects) == 1:
        return suspects
    first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
    second = _needed(blank, kept + first, second)
    return _needed(blank, kept + second, first) + second


# --- Playing a move whose cards were not all seen


class _StandIn:
    """The cards before a move, or before the deal is settled, with blanks for those not seen.

    The blanks are one family, which is too large to be completed. So the real rules move them
    about, pass the turn and end the game just as at the real table, as long as nobody lays a
    quartet. To report one is to write its cards on that seat's blanks, and to play the move again.
    """

    def __init__(self, before: View, ask: Asked | None) -> None:
        self._before, self._ask, self._deck = before, ask, _with_blanks(before.deck)
        blanks = (card.code for card in self._deck.cards[len(before.deck) :])
        self.hands = [
            before.hand if seat == before.seat else [*islice(blanks, size)]
            for seat, size in enumerate(before.hand_sizes)
        ]
        self.stock = [*islice(blanks, before.stock_size)]
        self._play()

    def blanks(self, cards: Iterable[str]) -> list[str]:
        return [code for code in cards if code not in self._before.deck]

    def write(self, cards: Iterable[str], on: Iterable[str]) -> None:
        """Write cards on the first blanks among some others."""
        written = dict(zip(self.blanks(on), cards, strict=False))
        self.hands = [[written.get(code, code) for code in hand] for hand in self.hands]
        self.stock = [written.get(code, code) for code in self.stock]
        self._play()

    def _play(self) -> None:
        was, ask, mover = self._before, self._ask, self._before.to_move or 0
        table = first_table(self._deck, was.rules, self.hands, self.stock, was.quartets, mover)
        events: list[Event] = []
        after = after_move(table, Ask(ask.target, ask.card), events) if ask else table
        self.after, self.targets = State(after), in_order(after.targets)
        self.events = (*events, *closing_events(State(table), self.after))

    def laid(self, seat: int) -> list[str]:
        """The families that a seat lays in this move."""
        return [key for key in self.after.quartets[seat] if key in self._before.families]

    @property
    def drawers(self) -> list[int]:
        """Who draws each card that leaves the stock in this move, top first."""
        seat_of: dict[str, int] = {}
        for seat, hand in enumerate(self.after.hands):
            laid = [card for key in self.laid(seat) for card in self._deck.families[key]]
            seat_of |= dict.fromkeys([*hand, *laid], seat)
        return [seat_of[card] for card in self.stock if card in seat_of]

    def view(self) -> View:
        """The view after the move. Its hand must have no blanks."""
        view, deck = self.after.view(self._before.seat), self._before.deck
        laid = {key for keys in view.quartets for key in keys}
        families = tuple(key for key in deck.families if key not in laid)
        return attrs.evolve(view, deck=deck, families=families)


def as_dealt(deck: Deck, rules: Rules, players: int, first: int, seat: int) -> View:
    """A seat's view before any quartet is laid, with blanks for its hand."""
    blanks = [card.code for card in _with_blanks(deck).cards[-len(deck) :]]
    hands, stock = deal_hands(blanks, players, rules.hand_size)
    # The standard rules, since a variant must not end the game before the quartets are reported.
    table = first_table(_with_blanks(deck), Rules(), hands, stock, [()] * players, first)
    view = State(table).view(seat)
    return attrs.evolve(view, deck=deck, rules=rules, families=tuple(deck.families))


@lru_cache(maxsize=8)
def _with_blanks(deck: Deck) -> Deck:
    """The deck's codes, and after them one blank more than it has cards."""
    keys = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
    key = next(key for key in keys if key not in deck.families)
    codes = [card.code for card in deck] + [f"{key}{n + 1}" for n in range(len(deck) + 1)]
    return Deck(deck.name, [Card(code, code) for code in codes])
