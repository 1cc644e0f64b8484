"""Events, moves, outcomes, errors and rules as sentences. Each game has the words for its own."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Final, TypeAlias, cast, final

from cardrules.core import checks
from cardrules.core.checks import listing, quote
from cardrules.core.deck import Card, Deck, Stat, is_standard
from cardrules.core.errors import CardRulesError, DeckError, IllegalMoveError, Refusal
from cardrules.core.house_rules import HouseRule
from cardrules.core.kinds import BUILT_IN, GameKind, lacks, owner_of, unknown
from cardrules.core.protocols import (
    EarlyEnding,
    Event,
    GameOver,
    Move,
    Outcome,
    SeatOut,
    TurnPassed,
)
from cardrules.core.text import clean_text
from cardrules.present.words.language import language, phrase

Sayable: TypeAlias = Event | Move | Outcome | IllegalMoveError

_TWO_STOPS: Final = re.compile(r"(?<!\.)\.\.(?= |$)")  # after a name or a unit with its own

# --- What happens in a game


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
    the = Narrator(cast("Deck", deck), names=names, lang=lang)  # which checks that it is one
    match thing:
        case SeatOut(seat):
            text = the.say("events.seat_out", seat=the.seat(seat))
        case TurnPassed(seat):
            text = the.say("events.turn_passed", seat=the.seat(seat))
        case GameOver(outcome) | (Outcome() as outcome):
            text = _outcome(outcome, the)
        case IllegalMoveError():
            text = _own_words(thing, thing.move, the) or _refusal(thing.reason, the)
        case Refusal():
            text = _refusal(thing, the)
        case _:
            text = _move_or_event(thing, the)
    return sentence(text)


def move_text(move: Move, the: "Narrator") -> str:
    """A move in its game's words, or in its text form if the game has no words for it."""
    return sentence(_own_words(move, move, the) or str(move))


def sentence(text: str) -> str:
    return _TWO_STOPS.sub(".", clean_text(text))


def _move_or_event(thing: Move | Event, the: "Narrator") -> str:
    kind = owner_of(thing)
    if kind is None or not isinstance(thing, Move | Event):
        raise unknown(thing, "describe takes one event, move, outcome or refusal", CardRulesError)
    words = kind.words or lacks(kind, "words=", "describe", CardRulesError)
    if (text := words(thing, the)) is None:
        raise CardRulesError(f"{kind.name} has no words for a {type(thing).__name__!r} object")
    return text


def _own_words(thing: Sayable, move_or_ending: object, the: "Narrator") -> str | None:
    """What the game of a move or an ending says, if it is known and has something to say."""
    kind = owner_of(move_or_ending)
    return kind.words(thing, the) if kind and kind.words else None


def _outcome(outcome: Outcome, the: "Narrator") -> str:
    if not outcome.winners:
        return the.say("outcomes.no_winner")
    key = outcome.reason if isinstance(outcome.reason, EarlyEnding) else "unknown"
    return _own_words(outcome, outcome.reason, the) or the.say(
        f"outcomes.{key}", len(outcome.winners), seats=the.seats(outcome.winners)
    )


def _error(error: CardRulesError, names: Sequence[str | None] | None, lang: str) -> str:
    if error._wording is None:
        return str(error)
    key, count, fields = error._wording
    # A field that is a sentence itself is a function, since the language was not known before.
    filled = {name: it(names, lang) if callable(it) else it for name, it in fields.items()}
    return phrase(key, count, lang=lang, **filled)


def _refusal(reason: object, the: "Narrator") -> str:
    return the.say(f"refusals.{reason if isinstance(reason, Refusal) else 'unknown'}")


# --- Naming the seats and the cards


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
        if not isinstance(deck, Deck):
            raise DeckError(f"deck must be a Deck, as load_deck gives, not {quote(deck)}")
        self.deck, self.lang, self._words = deck, lang, language(lang)
        self._names = None if names is None else checks.sequence(names, "names", CardRulesError)
        for name in self._names or ():
            if not isinstance(name, str | None):
                raise CardRulesError(f"a name must be text or None, not {quote(name)}")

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


def card_in(deck: Deck, code: object) -> Card:
    if isinstance(code, str) and code in deck:
        return deck[code]
    if isinstance(code, Card):
        raise DeckError(f"give the card's code, {quote(code.code)}, and not the card itself")
    codes = listing((card.code for card in deck), 8)
    raise DeckError(f"the deck {quote(deck.name)} has no card {quote(code)}: it has {codes}")


def stat_in(deck: Deck, key: str) -> Stat:
    try:
        return deck.stat(key)
    except KeyError:
        keys = listing(stat.key for stat in deck.stats) or "none"
        problem = f"the deck {quote(deck.name)} has no stat {quote(key)}: it has {keys}"
        raise DeckError(problem) from None


# --- The rules


def how_to_play(rules: Hashable, deck: Deck, *, lang: str = "en") -> tuple[str, ...]:
    """Tell how a game is played under some house rules, for people who hold real cards.

    It leaves out what does not concern the deck, such as a super trump where there is none.

    Args:
        rules: A game's `Rules`, such as `state.rules`.
        deck: The deck to play with.
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        Short steps in plain text, from the deal to the end of the game.

    Raises:
        CardRulesError: The game has no such words, or the deck cannot play it.
    """
    kind, the = game_of(rules), Narrator(deck, lang=lang)
    steps = kind.how_to_play or lacks(kind, "how_to_play=", "telling the rules", CardRulesError)
    # Dealing says why, if the deck cannot play the game.
    kind.deal(deck, 2 if kind.name in BUILT_IN else kind.usual_players, seed=0, rules=rules)
    return tuple(steps(rules, the))


def rules_text(rules: Hashable, *, lang: str = "en") -> str:
    """Tell the players how some house rules differ from the standard game.

    Args:
        rules: A game's `Rules`, such as `view.rules`. It is `None` in a game without house rules.
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        Plain text with a sentence on each line. If nothing differs, it says so.

    Raises:
        CardRulesError: The rules are not those of a known game, or there is no such language.
    """
    lines = []
    if rules is not None:
        kind = game_of(rules)
        for rule in kind.house_rules:
            if (value := getattr(rules, rule.key)) != rule.default:
                lines.append(_house_rule(kind.name, rule, value, lang))
    return "\n".join(lines) or phrase("house_rules.standard", lang=lang)


def _house_rule(game: str, rule: HouseRule, value: str | int | None, lang: str) -> str:
    key = f"{game}_changes.{rule.key}" + (f"_{value}" if isinstance(value, str) else "")
    if language(lang).fields(key) is not None:
        return phrase(key, value if type(value) is int else None, lang=lang)
    if isinstance(value, bool | None):
        return phrase("house_rules.on" if value else "house_rules.off", lang=lang, rule=rule.key)
    return phrase("house_rules.value", lang=lang, rule=rule.key, value=value)


def game_of(rules: object) -> GameKind:
    kind = owner_of(rules)
    if kind is None or type(rules) is not kind.rules:
        wanted = "rules must be a trumps.Rules or a quartet.Rules, as GameKind.rules_for gives"
        raise unknown(rules, wanted, CardRulesError)
    return kind
