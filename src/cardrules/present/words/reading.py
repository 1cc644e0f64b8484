"""From what a person types to a legal move.

`read_move` offers the text to the game's own reader, with more and more of its filler words left
out, until some move fits. The games' readers are made of the helpers in the second half.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any, Final, TypeVar, cast

from cardrules.core import checks
from cardrules.core.deck import is_standard
from cardrules.core.errors import CardRulesError, DeckError, IllegalMoveError, Refusal, worded
from cardrules.core.kinds import GameKind
from cardrules.core.protocols import Move, View
from cardrules.core.text import folded, matches, named
from cardrules.present.words import sentences
from cardrules.present.words.language import phrase
from cardrules.present.words.sentences import Narrator, describe, move_text, with_message

T = TypeVar("T")

_LONGEST_TYPED: Final = 200  # forgiving is slow, and nobody types so much
_MOST_OPTIONS: Final = 6
_ELIDED: Final = re.compile(r"\b\w['’](?=\w)")  # the article of "l’Italie"
_SUITS: Final = str.maketrans("♣♦♥♠", "CDHS", "\ufe0f")  # a phone adds the last to a suit's sign


class UnclearMoveError(CardRulesError):
    """Typed text fits no legal move, or several. [`describe`][cardrules.present.describe] words it.

    If the text names a move that the game refuses, the error is an
    [`IllegalMoveError`][cardrules.IllegalMoveError] too, with the game's `reason`.

    Attributes:
        candidates: The legal moves that the text could mean. There may be none.
        needs_player: Whether they differ only in their `target`, so that you can ask for that.
    """

    candidates: tuple[Move, ...] = ()
    needs_player: bool = False


class _RefusedError(UnclearMoveError, IllegalMoveError):
    """The text names a move that the game refuses."""


def read_move(
    text: str, view: View, *, names: Sequence[str | None] | None = None, lang: str = "en"
) -> Move:
    """The legal move that a person means by `"ben mustang"`, `"we"` or `"3"`.

    Case and accents do not matter. A number is one from [`view_text`][cardrules.present.view_text].
    It reads the view alone, so no error can tell of a hidden card.

    Args:
        text: What was typed.
        view: The view of the seat that typed it, in any registered game.
        names: A name for each seat, as for [`describe`][cardrules.present.describe].
        lang: The language of words such as "red". English is understood too.

    Raises:
        UnclearMoveError: The text fits no legal move, or several, or the seat is not to move.
        CardRulesError: Another argument is not what it should be.
    """
    kind = sentences.kind_of_view(view)
    the = Narrator(view.deck, names=names, lang=lang)
    if not isinstance(text, str):
        raise CardRulesError(f"text must be what a player typed, not {checks.quote(text)}")
    if view.outcome is not None:
        raise _RefusedError("the game is over", text, Refusal.GAME_OVER)
    if not (legal := view.legal_moves()):
        raise _RefusedError("it is not your turn", text, Refusal.NOT_YOUR_TURN)
    meant = _written_out(text, legal, the) or _meant(text, kind, view, the)
    fitting = {move: name for move, name in meant.items() if move in legal}
    if len(fitting) == 1:
        return next(iter(fitting))
    refusals = {} if fitting else _refusals(meant, kind, view)
    if len(refusals) == 1 or (refusals and len(set(meant.values())) == 1):
        error = next(iter(refusals.values()))
        refused = _RefusedError(str(error), error.move, error.reason)
        refused._wording = error._wording
        raise refused
    if fitting or len(set(meant.values())) > 1:
        raise _several(text, fitting or meant, tuple(fitting), the)
    unclear = UnclearMoveError(f"{checks.quote(text)} is no move here: {_how(view, names, 'en')}")
    raise worded(unclear, "reading.not_understood", text=checks.echo(text), how=partial(_how, view))


def _written_out(text: str, legal: Sequence[Move], the: Narrator) -> dict[Move, str]:
    """The legal moves whose whole text form or sentence was typed."""

    def words(text: str) -> list[str]:
        return [folded(word) for word in text.strip().rstrip(".").split()]

    names, typed = {move: move_text(move, the) for move in legal}, words(text)
    exact = [move for move in legal if text in (str(move), names[move])]
    alike = [move for move in legal if typed in (words(str(move)), words(names[move]))]
    return {move: names[move].rstrip(".") for move in exact or alike}


def _meant(text: str, kind: GameKind, view: View, the: Narrator) -> Mapping[Move, str]:
    """The moves that the text could mean, legal or not, each with the name that was matched."""
    read = kind.read_move or _by_number_or_sentence
    for attempt in dict.fromkeys(plainer(text, the.lang) if len(text) <= _LONGEST_TYPED else ()):
        if attempt and (meant := read(attempt, view, the)):
            return dict(meant)
    return {}


def _by_number_or_sentence(text: str, view: View, the: Narrator) -> dict[Move, str]:
    names = {move: move_text(move, the).rstrip(".") for move in view.legal_moves()}
    if text.isdecimal():
        found = numbered(text, view.legal_moves())
    else:
        found = matches(text, names) or matches(text, {move: str(move) for move in names})
    return {move: names[move] for move in found}


def _refusals(moves: Collection[Move], kind: GameKind, view: View) -> dict[str, IllegalMoveError]:
    """The game's refusals of some moves, by their sentences. All four aces may have the same."""
    found: dict[str, IllegalMoveError] = {}
    if moves and kind.state_from_view is not None:
        state = kind.state_from_view(view)
        for move in moves:
            try:
                state.play(move)
            except IllegalMoveError as error:
                found.setdefault(describe(error, view.deck), error)
    return found


def _several(
    text: str, names: Mapping[Move, str], candidates: tuple[Move, ...], the: Narrator
) -> UnclearMoveError:
    options = list(dict.fromkeys(names.values()))
    needs_player = len(options) == 1 and all(hasattr(move, "target") for move in names)
    if needs_player:
        options = [the.seat(cast("Any", move).target) for move in names]
    key = "reading.whom" if needs_player else "reading.ambiguous"
    error = UnclearMoveError()
    error.candidates, error.needs_player = candidates, needs_player
    return with_message(error, key, text=checks.echo(text), options=options_text(options))


def _how(view: View, names: Sequence[str | None] | None, lang: str) -> str:
    """What to type. In every game, that is the last line of the mover's text."""
    return sentences.view_text(view, names=names, lang=lang).rpartition("\n")[2]


# --- The words of a line


def typed_words(key: str, lang: str) -> set[str]:
    """The words for something, in a language and in English. The table defaults to `typed`."""
    key = key if "." in key else f"typed.{key}"
    return set(map(folded, f"{phrase(key, lang=lang)} {phrase(key)}".split()))


def plainer(text: str, lang: str) -> Iterator[str]:
    """The text with more and more left out. The whole is first, since a name may hold anything.

    "Ben, do you have A3?" gives itself, "Ben do you have A3?", "Ben do you have A3" and "Ben A3".
    """
    yield " ".join(text.split())
    words = text.replace(",", " ").split()
    for spare in (set(), typed_words("fillers", lang), typed_words("chatter", lang)):
        words = _without(spare, words)
        yield " ".join(words)
        unmarked = (word.lstrip("@¿¡").rstrip("?!.:;") for word in words)
        bare = " ".join(word for word in unmarked if word and folded(word) not in spare)
        yield bare
    yield _ELIDED.sub("", bare)


def _without(spare: set[str], words: list[str]) -> list[str]:
    """A spare word with a hyphen, such as "tu-as", is also left out when it is typed as two."""
    pairs = [at for at, pair in enumerate(pairwise(words)) if folded("-".join(pair)) in spare]
    paired = {*pairs, *(at + 1 for at in pairs)}
    return [word for at, word in enumerate(words) if at not in paired and folded(word) not in spare]


def halves(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each way to cut the words in two: in the order typed, and then the other way round."""
    cuts = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    yield from cuts
    yield from ((second, first) for first, second in cuts)


# --- What the words name


class AmbiguousError(CardRulesError):
    """Some text fits several names. `describe` words it."""


def only_match(text: str, names: Mapping[T, str]) -> T | None:
    """The one thing that the text names, or `None`. If it names several, that is an error."""
    found = matches(text, names)
    if len(found) > 1:
        options = options_text([names[thing] for thing in found])
        raise with_message(AmbiguousError(), "reading.ambiguous", text=text, options=options)
    return found[0] if found else None


def options_text(names: Sequence[str]) -> str:
    return ", ".join([*names[:_MOST_OPTIONS], "…"] if names[_MOST_OPTIONS:] else names)


def numbered(text: str, entries: Sequence[T]) -> list[T]:
    """The entry that has this number, counting from 1, if there is one."""
    return [entries[int(text) - 1]] if text.isdecimal() and 0 < int(text) <= len(entries) else []


def seats_called(text: str, names: Sequence[str], targets: Sequence[int]) -> list[int]:
    """Any seat by its whole name or its number, or else the targets that a part of a name fits."""
    found = named(text, dict(enumerate(names)))
    if found or text.isdecimal():
        return found or [int(text)]
    return matches(text, {seat: names[seat] for seat in targets})


def cards_called(text: str, the: Narrator) -> list[str]:
    """The card with this code or whole name. `KS`, `K♠` or `10 of hearts` is a playing card."""
    deck, ranks = the.deck, _ranks_by_letter(the)
    if is_standard(deck) and " " not in text:
        text = text.translate(_SUITS)
        text = ranks.get(folded(text[:-1]), text[:-1]) + text[-1:]
    with suppress(DeckError):
        return [deck.find(text).code]
    for rank, suit in halves(text.split()) if is_standard(deck) else ():
        codes = deck.families.get(ranks.get(folded(rank), rank), ())
        if len(found := matches(suit, {code: deck[code].name for code in codes})) == 1:
            return found
    return []


def families_called(text: str, the: Narrator) -> list[str]:
    """The families with this key or this whole name, or else that of a card that is so called."""
    deck, typed = the.deck, folded(text)
    if text in deck.families:
        return [text]
    found = [key for key in named(text, deck.family_names) if folded(key) != typed]
    if " " not in text:  # "1 2" is a family and a seat, and not the family 12
        if is_standard(deck) and (rank := _rank_called(typed, the)):
            return [rank]
        found = named(text, {key: key for key in deck.families}) or found
        found = found or [deck[code].family for code in cards_called(text, the)]
    return found or [card.family for card in deck if folded(card.name) == typed][:1]


def _rank_called(typed: str, the: Narrator) -> str | None:
    """By its letter, or by the word on its cards, which the plural may not begin with ("Aas")."""
    ranks = {card.family for card in the.deck if typed in map(folded, card.name.split())}
    return ranks.pop() if len(ranks) == 1 else _ranks_by_letter(the).get(typed)


def _ranks_by_letter(the: Narrator) -> dict[str, str]:
    """`{"j": "11", "q": "12", ...}`, in English and in the table's language."""
    indices = [phrase("cards.indices", lang=lang).split() for lang in ("en", the.lang)]
    return {folded(letter): str(rank) for four in indices for rank, letter in enumerate(four, 11)}
