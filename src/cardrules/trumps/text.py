"""Trumps in a chat: a view as text, and the moves that typed text could mean."""

from collections.abc import Iterator
from contextlib import suppress

from cardrules.core.codes import PENALTIES
from cardrules.core.errors import RecordError
from cardrules.core.moves import Move
from cardrules.present.words.language import format_value
from cardrules.present.words.matching import (
    folded,
    halves,
    matches,
    numbered,
    seats_called,
    typed_words,
)
from cardrules.present.words.sentences import Narrator
from cardrules.present.words.typed_cards import cards_called
from cardrules.present.words.view_text import (
    ARROWS,
    headings,
    labelled,
    move_text,
    seat_line,
    stat_line,
)
from cardrules.records.moves import parse_move
from cardrules.trumps.rules.moves import Call, Pick, Steal
from cardrules.trumps.rules.view import View


def view_text(view: View, the: Narrator) -> Iterator[str]:
    yield from _table(view, the)
    if view.outcome is not None:
        return
    if view.called is not None:
        yield from _waiting_round(view, view.called, the)
    elif view.top is not None:
        yield from _top_card(view, view.top, the)
    if len(view.stack) > 1 and not isinstance(next(iter(view.legal_moves()), None), Pick):
        yield from _short_stack(view, the)
    yield from _other_moves(view, the)


def _table(view: View, the: Narrator) -> Iterator[str]:
    for seat, size in enumerate(view.stack_sizes):
        held = [the.say(f"words.{penalty}") for penalty in view.held[seat]]
        yield seat_line(view, seat, the.cards(size), held, the)
    if view.pot:
        yield the.say("view.pot", cards=the.cards(len(view.pot)))
    if view.playoff:
        yield the.say("view.playoff", seats=", ".join(map(the.seat, view.playoff)))
    if view.rounds_left:
        yield the.say("view.rounds_left", view.rounds_left)


def _top_card(view: View, code: str, the: Narrator) -> Iterator[str]:
    card = view.deck[code]
    yield from ("", the.say("view.your_card"), *headings(card, the))
    for number, stat in enumerate(view.deck.stats, 1):
        line = stat_line(card, stat, the)
        yield f"{number}. {line}" if view.to_move == view.seat else line


def _waiting_round(view: View, called: str, the: Narrator) -> Iterator[str]:
    """The cards that have been shown, and those that the picker can play against them."""
    stat = view.deck.stat(called)

    def valued(code: str) -> str:
        value = format_value(view.deck[code].values[called], stat, lang=the.lang)
        return f"{_starred(code, the)}, {value}"

    call = the.say("round.called", seat=the.seat(view.caller), stat=stat.name)
    yield from ("", f"{call} {ARROWS[stat.better]}")
    for seat, code in enumerate(view.shown):
        if code is not None:
            yield labelled(the.seat(seat), valued(code), the)
    if picks := [move.card for move in view.legal_moves() if isinstance(move, Pick)]:
        yield from ("", the.say("view.pick", stat=f"{stat.name} {ARROWS[stat.better]}"))
        yield from (f"{number}. {valued(code)}" for number, code in enumerate(picks, 1))


def _short_stack(view: View, the: Narrator) -> Iterator[str]:
    """All of it, since its owner may call for any card of it."""
    yield from ("", the.say("view.short_stack"))
    for code in view.stack:
        if code in PENALTIES:
            yield the.say(f"cards.{code}")
        else:
            yield _starred(code, the)
            yield from (f"· {stat_line(view.deck[code], stat, the)}" for stat in view.deck.stats)


def _starred(code: str, the: Narrator) -> str:
    return the.card(code) + (" ★" if the.deck[code].super_trump else "")


def _other_moves(view: View, the: Narrator) -> Iterator[str]:
    """The steals, and what to type."""
    legal = view.legal_moves()
    if steals := [(n, move) for n, move in enumerate(legal, 1) if isinstance(move, Steal)]:
        yield from ("", *(f"{number}. {move_text(move, the)}" for number, move in steals))
    match legal:
        case (Call(stat), *_):
            yield from ("", the.say("view.trumps_how", example=view.deck.stat(stat).name))
        case (first, *_):
            yield from ("", the.say("view.pick_how" if type(first) is Pick else "view.steal_how"))


def read_move(text: str, view: View, the: Narrator) -> dict[Move, str]:
    if found := numbered(text, view.legal_moves()):
        return dict.fromkeys(found, text)
    if view.called is not None:
        return _picks(text, view, the)
    with suppress(RecordError):
        return {parse_move(f"call {text}", view.deck): text}
    if text.isdecimal():
        return {}
    names = {stat.key: stat.name for stat in view.deck.stats}
    keys = matches(text, names) or matches(text, {key: key for key in names})
    return _steals(text, view, the) or {Call(key): names[key] for key in keys}


def _picks(text: str, view: View, the: Narrator) -> dict[Move, str]:
    own = {code: the.card(code) for code in view.stack if code not in PENALTIES}
    codes = cards_called(text, the) or ([] if text.isdecimal() else matches(text, own))
    return {Pick(code): the.card(code) for code in codes}


def _steals(text: str, view: View, the: Narrator) -> dict[Move, str]:
    legal = [move for move in view.legal_moves() if isinstance(move, Steal)]
    targets = sorted({move.target for move in legal})
    names = [the.seat(seat) for seat in range(view.players)]
    starts_a_stat = any(folded(stat.name).startswith(folded(text)) for stat in view.deck.stats)
    for penalty in PENALTIES:
        colours = typed_words(penalty, the.lang)
        # "red" is short for "Redness", if the mover has no red card to play.
        playable = any(move.penalty == penalty for move in legal)
        if folded(text) in colours and (playable or not starts_a_stat):
            return {Steal(penalty, seat): penalty for seat in targets or [0]}
        for colour, player in halves(text.split()):
            if folded(colour) in colours and (seats := seats_called(player, names, targets)):
                return {Steal(penalty, seat): penalty for seat in seats}
    return {}
