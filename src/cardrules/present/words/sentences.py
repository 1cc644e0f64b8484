"""Events, moves, outcomes and refusals as sentences. Each game has the words for its own."""

import re
from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias, cast, final

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, DeckError, IllegalMoveError, Refusal
from cardrules.core.events import EarlyEnding, Event, GameOver, Outcome, SeatOut, TurnPassed
from cardrules.core.kinds import part_of
from cardrules.core.moves import Move
from cardrules.core.registry import owner_of, unknown
from cardrules.core.standard_pack import is_standard
from cardrules.core.text import clean_text
from cardrules.present.arguments import card_in, check_deck
from cardrules.present.words.language import language, phrase

Sayable: TypeAlias = Event | Move | Outcome | IllegalMoveError

_TWO_STOPS: Final = re.compile(r"(?<!\.)\.\.(?= |$)")  # after a name or a unit with its own


def describe(
    thing: Event | Move | Outcome | CardRulesError | Refusal,
    deck: Deck | None = None,
    *,
    names: Sequence[str | None] | None = None,
    lang: str = "en",
) -> str:
    """Put an event, a move, an outcome or an error into words.

    An event or an outcome is narrated. A move is worded as advice, which suits a menu or a hint.
    An error speaks to the player who caused it. One that only a programmer can cause stays English.

    Args:
        thing: What to describe.
        deck: The game's deck. Load it in the same language, for the names of its cards and stats.
            An error that is not about a move, such as a `SetupError`, needs none.
        names: A name for each seat. Without one, or with `None` in its place, it is `"Seat 0"`.
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        One line of plain text, cleaned by [`clean_text`][cardrules.present.clean_text].

    Raises:
        CardRulesError: The thing's game has no words for it, or it names a card or a stat that
            the deck lacks, or a seat that `names` lacks.
    """
    if isinstance(thing, CardRulesError) and not isinstance(thing, IllegalMoveError):
        return sentence(_error(thing, names, language(lang).code))
    narrator = Narrator(cast("Deck", deck), names=names, lang=lang)  # which checks that it is one
    match thing:
        case SeatOut(seat):
            text = narrator.say("events.seat_out", seat=narrator.seat(seat))
        case TurnPassed(seat):
            text = narrator.say("events.turn_passed", seat=narrator.seat(seat))
        case GameOver(outcome) | (Outcome() as outcome):
            text = _outcome(outcome, narrator)
        case IllegalMoveError():
            text = own_words(thing, thing.move, narrator) or _refusal(thing.reason, narrator)
        case Refusal():
            text = _refusal(thing, narrator)
        case _:
            text = _move_or_event(thing, narrator)
    return sentence(text)


def sentence(text: str) -> str:
    return _TWO_STOPS.sub(".", clean_text(text))


def _move_or_event(thing: Move | Event, narrator: "Narrator") -> str:
    kind = owner_of(thing)
    if kind is None or not isinstance(thing, Move | Event):
        raise unknown(thing, "describe takes one event, move, outcome or refusal", CardRulesError)
    text: str | None = part_of(kind, "words", "describe", CardRulesError)(thing, narrator)
    if text is None:
        raise CardRulesError(f"{kind.name} has no words for a {type(thing).__name__!r} object")
    return text


def own_words(thing: Sayable, telltale: object, narrator: "Narrator") -> str | None:
    """What the game of a move or an ending says, if it is known and has something to say."""
    kind = owner_of(telltale)
    if kind is None or kind.words is None:
        return None
    text: str | None = part_of(kind, "words", "describe")(thing, narrator)
    return text


def _outcome(outcome: Outcome, narrator: "Narrator") -> str:
    if not outcome.winners:
        return narrator.say("outcomes.no_winner")
    key = outcome.reason if isinstance(outcome.reason, EarlyEnding) else "unknown"
    return own_words(outcome, outcome.reason, narrator) or narrator.say(
        f"outcomes.{key}", len(outcome.winners), seats=narrator.seats(outcome.winners)
    )


def _error(error: CardRulesError, names: Sequence[str | None] | None, lang: str) -> str:
    if error._wording is None:
        return str(error)
    key, count, fields = error._wording
    # A field that is a sentence itself is a function, since the language was not known before.
    filled = {name: it(names, lang) if callable(it) else it for name, it in fields.items()}
    return phrase(key, count, lang=lang, **filled)


def _refusal(reason: object, narrator: "Narrator") -> str:
    return narrator.say(f"refusals.{reason if isinstance(reason, Refusal) else 'unknown'}")


@final
class Narrator:
    """Names the seats and the cards of one table in one language. A game's `words` is given one.

    It takes the same arguments as [`describe`][cardrules.present.describe].

    Attributes:
        deck: The game's deck.
        lang: The language's code.
    """

    def __init__(
        self, deck: Deck, *, names: Sequence[str | None] | None = None, lang: str = "en"
    ) -> None:
        check_deck(deck)
        self.deck, self.lang, self._words = deck, lang, language(lang)
        self._names = None if names is None else checks.sequence(names, "names", CardRulesError)
        for name in self._names or ():
            if not isinstance(name, str | None):
                raise CardRulesError(f"a name must be text or None, not {checks.quote(name)}")

    def say(self, key: str, count: int | None = None, /, **fields: object) -> str:
        """A message of the language's file, as [`phrase`][cardrules.present.phrase] gives it."""
        return phrase(key, count, lang=self.lang, **fields)

    def listing(self, items: Iterable[str]) -> str:
        """`"A, B and C"`."""
        return self._words.listing(items)

    def seat(self, seat: int) -> str:
        """The player's name, or else `"Seat 0"`."""
        seat = checks.integer(seat, "a seat", 0, error=CardRulesError)
        if self._names is not None and seat >= len(self._names):
            raise CardRulesError(f"names has nothing for seat {seat}: give a name for each seat")
        name = self._names and self._names[seat]
        return clean_text(name or "").strip() or self._words.say("words.seat", seat=seat)

    def seats(self, seats: Iterable[int]) -> str:
        """`"Ann, Ben and Cleo"`."""
        return self.listing(map(self.seat, seats))

    def card(self, code: str) -> str:
        """A card's code and its name. One of the standard pack goes by its name alone."""
        name = card_in(self.deck, code).name
        return (
            name if is_standard(self.deck) else self._words.say("words.card", code=code, name=name)
        )

    def cards(self, count: int) -> str:
        """`"1 card"` or `"2 cards"`."""
        return self._words.say("words.cards", count)

    def family(self, key: str) -> str:
        """A family's key, and its name if it has one. A rank of the standard pack has no key."""
        names = self.deck.family_names
        name = names[checks.one_of(key, "a family of this deck", tuple(names), DeckError)]
        if name == key or is_standard(self.deck):
            return name
        return self._words.say("words.family", key=key, name=name)
