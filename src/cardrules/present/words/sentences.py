"""Events, moves, outcomes and refusals as sentences. Each game has the words for its own."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Final, TypeAlias, cast, final

from cardrules.core import checks
from cardrules.core.checks import listing, quote
from cardrules.core.deck import CARDS_STOLEN, PENALTIES, Card, Deck, Stat, is_standard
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
    View,
)
from cardrules.core.text import clean_text
from cardrules.present.words.language import format_value, language, phrase

# --- Checks that a deck is one, and that it has what a card, a move or an event names.


def check_deck(deck: object) -> None:
    if not isinstance(deck, Deck):
        raise DeckError(f"deck must be a Deck, as load_deck gives, not {quote(deck)}")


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


# --- Events, moves, outcomes and refusals as sentences. Each game has the words for its own.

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
    text: str | None = (kind.words or lacks(kind, "words=", "describe", CardRulesError))(
        thing, narrator
    )
    if text is None:
        raise CardRulesError(f"{kind.name} has no words for a {type(thing).__name__!r} object")
    return text


def own_words(thing: Sayable, telltale: object, narrator: "Narrator") -> str | None:
    """What the game of a move or an ending says, if it is known and has something to say."""
    kind = owner_of(telltale)
    if kind is None or kind.words is None:
        return None
    text: str | None = kind.words(thing, narrator)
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


# --- The rules of a game in a few sentences.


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
    kind, narrator = game_of(rules), Narrator(deck, lang=lang)
    steps = kind.how_to_play or lacks(kind, "how_to_play=", "telling the rules", CardRulesError)
    # Dealing says why, if the deck cannot play the game.
    kind.deal(deck, 2 if kind.name in BUILT_IN else kind.usual_players, seed=0, rules=rules)
    return tuple(steps(rules, narrator))


def game_of(rules: object) -> GameKind:
    kind = owner_of(rules)
    if kind is None or type(rules) is not kind.rules:
        wanted = "rules must be a trumps.Rules or a quartet.Rules, as GameKind.rules_for gives"
        raise unknown(rules, wanted, CardRulesError)
    return kind


# --- House rules in words, for the players.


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
                lines.append(_sentence(kind.name, rule, value, lang))
    return "\n".join(lines) or phrase("house_rules.standard", lang=lang)


def _sentence(game: str, rule: HouseRule, value: str | int | None, lang: str) -> str:
    key = f"{game}_changes.{rule.key}" + (f"_{value}" if isinstance(value, str) else "")
    if language(lang).fields(key) is not None:
        return phrase(key, value if type(value) is int else None, lang=lang)
    if isinstance(value, bool | None):
        return phrase("house_rules.on" if value else "house_rules.off", lang=lang, rule=rule.key)
    return phrase("house_rules.value", lang=lang, rule=rule.key, value=value)


# --- A view and a card as plain text for a chat: short lines, no columns and no colours.

ARROWS: Final = {"high": "↑", "low": "↓"}


def view_text(view: View, *, names: Sequence[str | None] | None = None, lang: str = "en") -> str:
    """What a seat or a spectator sees, as a message.

    The first paragraph has a line for each seat, and then what else lies on the table. The seat's
    own cards follow. The seat to move gets its moves, with the numbers that
    [`read_move`][cardrules.present.read_move] takes. The last line says what to type, or else whose
    turn it is or who has won.

    Args:
        view: A view of any registered game. A seat's has its secrets, so send it privately.
        names: A name for each seat, as for [`describe`][cardrules.present.describe].
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        Lines of plain text, each cleaned by [`clean_text`][cardrules.present.clean_text].

    Raises:
        CardRulesError: It is no view, a name is missing, or there is no such language.
    """
    kind = kind_of_view(view)
    the = Narrator(view.deck, names=names, lang=lang)
    write = kind.view_text or _any_game
    lines = list(write(view, the))
    if view.outcome is not None:
        lines += ["", describe(view.outcome, view.deck, names=names, lang=lang)]
    elif view.to_move is not None and view.to_move != view.seat:
        lines += ["", the.say("events.turn_passed", seat=the.seat(view.to_move))]
    return "\n".join(map(clean_text, lines))


def card_text(deck: Deck, code: str, *, lang: str = "en") -> str:
    """A card as a few lines of plain text: its name, its family, and each stat with its arrow.

    Args:
        deck: The deck, loaded in the same language.
        code: A family card's code, `"yellow"` or `"red"`.
        lang: One of [`languages()`][cardrules.present.languages].

    Raises:
        CardRulesError: There is no such card or language.
    """
    the = Narrator(deck, lang=lang)
    if code in PENALTIES:
        return f"{the.say(f'cards.{code}')}\n{the.say('cards.steal', CARDS_STOLEN[code])}"
    card = card_in(deck, code)
    lines = [*headings(card, the), *(stat_line(card, stat, the) for stat in deck.stats)]
    return "\n".join(map(clean_text, lines))


def kind_of_view(view: object) -> GameKind:
    kind = owner_of(view)
    if kind is None or not isinstance(view, kind.view):
        raise unknown(view, "a view is needed, as state.view(seat) gives", CardRulesError)
    return kind


def headings(card: Card, the: Narrator) -> Iterator[str]:
    """What stands above a card's stats."""
    yield the.card(card.code)
    family = the.deck.family_names[card.family]
    if family != card.family and not is_standard(the.deck):
        yield family
    if card.super_trump:
        yield f"★ {the.say('cards.super_trump')}"
    yield from (labelled(label, text, the) for label, text in card.info.items() if text)


def stat_line(card: Card, stat: Stat, the: Narrator) -> str:
    value = format_value(card.values[stat.key], stat, lang=the.lang)
    return labelled(stat.name, f"{value} {ARROWS[stat.better]}", the)


def labelled(label: str, text: str, the: Narrator) -> str:
    return the.say("view.labelled", label=label, text=text)


def seat_line(view: View, seat: int, size: str, beside: Iterable[str], the: Narrator) -> str:
    """`"Ben: 3 cards, red card"`."""
    is_out = seat in view.out and view.outcome is None
    return labelled(
        the.seat(seat), ", ".join([the.say("view.out") if is_out else size, *beside]), the
    )


def move_text(move: Move, the: Narrator) -> str:
    """A move in its game's words, or in its text form if the game has no words for it."""
    return sentence(own_words(move, move, the) or str(move))


def _any_game(view: View, the: Narrator) -> Iterator[str]:
    """All that every game's view has: the scores and the legal moves."""
    for seat, score in enumerate(view.scores):
        yield seat_line(view, seat, the.say("view.score", score=score), (), the)
    if moves := view.legal_moves():
        yield ""
        yield from (f"{number}. {move_text(move, the)}" for number, move in enumerate(moves, 1))
        yield ""
        yield the.say("view.number_how")
