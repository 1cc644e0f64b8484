"""From what a person types to a legal move."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any, Final, cast

from cardrules.core import checks
from cardrules.core.errors import CardRulesError, IllegalMoveError, Refusal, worded
from cardrules.core.kinds import GameKind, part_of
from cardrules.core.moves import Move
from cardrules.core.protocols import View
from cardrules.present.words.language import phrase
from cardrules.present.words.matching import folded, matches, numbered, options_text, plainer
from cardrules.present.words.sentences import Narrator, describe
from cardrules.present.words.view_text import kind_of_view, move_text, view_text

_LONGEST_TYPED: Final = 200  # forgiving is slow, and nobody types so much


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
    pass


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
    kind = kind_of_view(view)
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
        raise _RefusedError(str(error), error.move, error.reason)
    if fitting or len(set(meant.values())) > 1:
        raise _several(text, fitting or meant, tuple(fitting), the)
    raise worded(
        UnclearMoveError(f"{checks.quote(text)} is no move here: {_how(view, names, 'en')}"),
        "reading.not_understood",
        text=checks.echo(text),
        how=partial(_how, view),
    )


def _written_out(text: str, legal: Sequence[Move], the: Narrator) -> dict[Move, str]:
    """The legal moves whose whole text form or sentence was typed."""

    def words(text: str) -> list[str]:
        return [folded(word) for word in text.strip().rstrip(".").split()]

    sentences, typed = {move: move_text(move, the) for move in legal}, words(text)
    found = [move for move in legal if text in (str(move), sentences[move])] or [
        move for move in legal if typed in (words(str(move)), words(sentences[move]))
    ]
    return {move: sentences[move].rstrip(".") for move in found}


def _meant(text: str, kind: GameKind, view: View, the: Narrator) -> Mapping[Move, str]:
    """The moves that the text could mean, legal or not, each with the name that was matched."""
    read = _any_game if kind.read_move is None else part_of(kind, "read_move", "read_move")
    for attempt in dict.fromkeys(plainer(text, the.lang) if len(text) <= _LONGEST_TYPED else ()):
        if attempt and (meant := read(attempt, view, the)):
            return dict(meant)
    return {}


def _any_game(text: str, view: View, the: Narrator) -> dict[Move, str]:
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
        state = part_of(kind, "state_from_view", "read_move")(view)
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
    fields = {"text": checks.echo(text), "options": options_text(options)}
    error = UnclearMoveError(phrase(key, None, lang="en", **fields))
    error.candidates, error.needs_player = candidates, needs_player
    return worded(error, key, **fields)


def _how(view: View, names: Sequence[str | None] | None, lang: str) -> str:
    return view_text(view, names=names, lang=lang).rpartition("\n")[2]
