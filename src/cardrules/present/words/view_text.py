"""A view and a card as plain text for a chat: short lines, no columns and no colours."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from cardrules.core.card import Card, Stat
from cardrules.core.codes import CARDS_STOLEN, PENALTIES
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError
from cardrules.core.kinds import GameKind, part_of
from cardrules.core.moves import Move
from cardrules.core.protocols import View
from cardrules.core.registry import owner_of, unknown
from cardrules.core.standard_pack import is_standard
from cardrules.core.text import clean_text
from cardrules.present.arguments import card_in
from cardrules.present.words.language import format_value
from cardrules.present.words.sentences import Narrator, describe, own_words, sentence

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
    write = _any_game if kind.view_text is None else part_of(kind, "view_text", "view_text")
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
