"""Events, moves, outcomes and refusals as sentences."""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from cardrules import quartet, trumps
from cardrules.core import checks
from cardrules.core.card import Card
from cardrules.core.codes import PENALTIES
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, DeckError, IllegalMoveError, Refusal
from cardrules.core.events import Event, GameOver, Outcome, SeatOut, TurnPassed
from cardrules.core.moves import Move
from cardrules.core.text import clean_text
from cardrules.present.arguments import card_in, check_deck, stat_in
from cardrules.present.language import Language, language

_LONGEST_ECHO: Final = 40  # of what a player typed, in a refusal
_TWO_STOPS: Final = re.compile(r"(?<!\.)\.\.(?= |$)")  # after a name or a unit with its own


def describe(
    thing: Event | Move | Outcome | IllegalMoveError | Refusal,
    deck: Deck,
    *,
    names: Sequence[str | None] | None = None,
    lang: str = "en",
) -> str:
    """Put an event, a move, an outcome or a refusal into words.

    An event or an outcome is narrated. A move is worded as advice, which suits a menu or a hint.
    A refusal speaks to the player who moved.

    Args:
        thing: What to describe.
        deck: The game's deck. Load it in the same language, for the names of its cards and stats.
        names: A name for each seat. Without one, or with `None` in its place, it is `"Seat 0"`.
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        One line of plain text, cleaned by [`clean_text`][cardrules.present.clean_text].

    Raises:
        CardRulesError: The thing is a third game's event or move, or names a card or a stat that
            the deck lacks, or a seat that `names` lacks.
    """
    check_deck(deck)
    narrator = Narrator(deck, language(lang), names)
    match thing:
        case Event():
            text = narrator.event(thing)
        case Move():
            text = narrator.move(thing)
        case Outcome():
            text = narrator.outcome(thing)
        case IllegalMoveError():
            text = narrator.refusal(thing.reason, thing.move)
        case Refusal():
            text = narrator.refusal(thing, None)
        case _:
            raise _no_words_for(thing)
    return _TWO_STOPS.sub(".", clean_text(text))


def _no_words_for(thing: object) -> CardRulesError:
    # Only the type is named: it might be a state, full of secrets.
    return CardRulesError(
        f"there are no words for a {type(thing).__name__!r} object: describe takes one event, "
        f"move, outcome or refusal of Trumps or Quartet"
    )


class Narrator:
    """Speaks of one table in one language."""

    def __init__(
        self, deck: Deck, words: Language, names: Sequence[str | None] | None = None
    ) -> None:
        self.deck, self.words, self.say = deck, words, words.say
        self.names = None if names is None else checks.sequence(names, "names", CardRulesError)
        for name in self.names or ():
            if not isinstance(name, str | None):
                raise CardRulesError(f"a name must be text or None, not {checks.quote(name)}")

    def event(self, event: Event) -> str:
        match event:
            case trumps.RoundPlayed():
                return " ".join(self._round(event))
            case trumps.CardsWon(seat, cards):
                return self._did(seat, "cards_won", cards=self.cards(len(cards)))
            case trumps.Tied(seats, cards):
                pot = self.cards(len(cards))
                return self.say("events.tied", seats=self.seats(seats), cards=pot)
            case trumps.PenaltyTurnedUp(seat, penalty):
                return self._did(seat, "penalty_turned_up", penalty=self.penalty(penalty))
            case trumps.Stole(seat, penalty, target, count):
                played, victim = self.penalty(penalty), self.seat(target)
                taken = self.cards(count)
                return self._did(seat, "stole", penalty=played, target=victim, cards=taken)
            case quartet.Asked(seat, target, card, hit):
                answer = "hit" if hit else "miss"
                return self._did(seat, answer, target=self.seat(target), card=self.card(card))
            case quartet.Drew(seat):
                return self._did(seat, "drew")
            case quartet.Laid(seat, family):
                return self._did(seat, "laid", family=self.family(family))
            case SeatOut(seat):
                return self._did(seat, "seat_out")
            case TurnPassed(seat):
                return self._did(seat, "turn_passed")
            case GameOver(outcome):
                return self.outcome(outcome)
        raise _no_words_for(event)

    def _did(self, seat: int, what: str, **fields: str) -> str:
        return self.say(f"events.{what}", seat=self.seat(seat), **fields)

    def _round(self, event: trumps.RoundPlayed) -> Iterable[str]:
        stat = stat_in(self.deck, event.stat)
        shown = {seat: card_in(self.deck, code) for seat, code in enumerate(event.cards) if code}
        yield self.say("round.called", seat=self.seat(event.caller), stat=stat.name)

        hands = []
        for seat in sorted(shown, key=lambda seat: seat < event.caller):
            value = shown[seat].values[stat.key]
            key = "round.shown_without_value" if value is None else "round.shown"
            written, card = self.words.value(value, stat.unit), self.card(shown[seat].code)
            hands.append(self.say(key, seat=self.seat(seat), value=written, card=card))
        yield self.words.listing(hands) + "."

        if shut_out := [card for seat, card in shown.items() if seat not in event.contenders]:
            yield self._super_trump([shown[seat] for seat in event.contenders], shut_out)
        if len(event.best) == 1:
            yield self.say("round.won", seat=self.seat(event.best[0]))
        else:
            yield self.say("round.tied")

    def _super_trump(self, contenders: list[Card], shut_out: list[Card]) -> str:
        """Why some values did not count."""
        if super_trumps := sum(card.super_trump for card in contenders):
            codes = self.words.listing(card.code for card in shut_out)
            beaten = self.say("words.codes", len(shut_out), codes=codes)
            return self.say("round.shut_out", super_trumps, cards=beaten)
        return self.say("round.super_trump_lost")

    def move(self, move: Move) -> str:
        match move:
            case trumps.Call(stat):
                return self.say("moves.call", stat=stat_in(self.deck, stat).name)
            case trumps.Steal(penalty, target):
                played = self.penalty(penalty)
                return self.say("moves.steal", penalty=played, target=self.seat(target))
            case quartet.Ask(target, card):
                return self.say("moves.ask", target=self.seat(target), card=self.card(card))
        raise _no_words_for(move)

    def outcome(self, outcome: Outcome) -> str:
        winners, reason = outcome.winners, outcome.reason
        if not winners:
            return self.say("outcomes.no_winner")
        if not isinstance(reason, trumps.Ending | quartet.Ending):
            return self.say("outcomes.unknown", len(winners), seats=self.seats(winners))
        counted = "words.cards" if isinstance(reason, trumps.Ending) else "words.quartets"
        score = self.say(counted, outcome.scores[winners[0]])
        return self.say(f"outcomes.{reason}", len(winners), seats=self.seats(winners), score=score)

    def refusal(self, reason: object, move: object) -> str:
        if not isinstance(reason, Refusal):
            return self.say("refusals.unknown")
        if fields := self._at_fault(reason, move):
            return self.say(f"refused.{reason}", **fields)
        return self.say(f"refusals.{reason}")

    def _at_fault(self, reason: Refusal, move: object) -> dict[str, str]:
        """The part of a refused move that is worth naming. The move may hold anything at all."""
        match reason, move:
            case Refusal.TARGET_EMPTY, trumps.Steal(target=seat) | quartet.Ask(target=seat):
                return {"target": self.seat(seat)}
            case Refusal.PENALTY_NOT_HELD, trumps.Steal(str(penalty)) if penalty in PENALTIES:
                return {"penalty": self.penalty(penalty)}
            case Refusal.NO_SUCH_STAT, trumps.Call(str(text)) if len(text) <= _LONGEST_ECHO:
                return {"text": text}
            case Refusal.NO_SUCH_CARD, quartet.Ask(card=str(text)) if len(text) <= _LONGEST_ECHO:
                return {"text": text}
            case Refusal.FAMILY_NOT_IN_PLAY | Refusal.FAMILY_NOT_HELD, quartet.Ask(card=code):
                return {"family": self.family(card_in(self.deck, code).family)}
            case Refusal.OWN_CARD, quartet.Ask(card=code):
                return {"card": self.card(code)}
        return {}

    def seat(self, seat: int) -> str:
        seat = checks.integer(seat, "a seat", 0, error=CardRulesError)
        if self.names is not None and seat >= len(self.names):
            raise CardRulesError(f"names has nothing for seat {seat}: give a name for each seat")
        name = self.names and self.names[seat]
        return clean_text(name or "").strip() or self.say("words.seat", seat=seat)

    def seats(self, seats: Iterable[int]) -> str:
        return self.words.listing(map(self.seat, seats))

    def card(self, code: str) -> str:
        return self.say("words.card", code=code, name=card_in(self.deck, code).name)

    def cards(self, count: int) -> str:
        return self.say("words.cards", count)

    def family(self, key: str) -> str:
        names = self.deck.family_names
        name = names[checks.one_of(key, "a family of this deck", tuple(names), DeckError)]
        return key if name == key else self.say("words.family", key=key, name=name)

    def penalty(self, penalty: str) -> str:
        return self.say(f"words.{checks.one_of(penalty, 'a penalty', PENALTIES, CardRulesError)}")
