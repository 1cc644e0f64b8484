"""Trumps in words: its sentences, how to play it, and its view in a notebook."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from cardrules.core import checks
from cardrules.core.checks import LONGEST_ECHO
from cardrules.core.deck import PENALTIES, is_standard
from cardrules.core.errors import CardRulesError, IllegalMoveError, RecordError, Refusal
from cardrules.core.protocols import Move, Outcome
from cardrules.core.text import folded, matches
from cardrules.present.notebook import table_html
from cardrules.present.words.language import format_value
from cardrules.present.words.reading import (
    cards_called,
    halves,
    numbered,
    seats_called,
    typed_words,
)
from cardrules.present.words.sentences import (
    ARROWS,
    Narrator,
    Sayable,
    card_in,
    headings,
    labelled,
    move_text,
    seat_line,
    stat_in,
    stat_line,
)
from cardrules.records.games import parse_move
from cardrules.trumps.house_rules import Rules
from cardrules.trumps.moves import (
    Call,
    Called,
    CardsWon,
    PenaltyTurnedUp,
    Pick,
    RoundPlayed,
    Shown,
    Steal,
    Stole,
    Tied,
)
from cardrules.trumps.state import View

# --- Trumps in words: its sentences, how to play it, and its view in a notebook.


def describe(thing: Sayable, the: Narrator) -> str | None:
    match thing:
        case Call(stat):
            return the.say("moves.call", stat=stat_in(the.deck, stat).name)
        case Steal(penalty, target):
            return the.say("moves.steal", penalty=_penalty(penalty, the), target=the.seat(target))
        case Pick(card):
            return the.say("moves.pick", card=the.card(card))
        case Called(seat, stat):
            return the.say("round.called", seat=the.seat(seat), stat=stat_in(the.deck, stat).name)
        case Shown(seat, card):
            return the.say("events.shown", seat=the.seat(seat), card=the.card(card))
        case RoundPlayed():
            return " ".join(_round(thing, the))
        case CardsWon(seat, cards):
            return the.say("events.cards_won", seat=the.seat(seat), cards=the.cards(len(cards)))
        case Tied(seats, cards):
            return the.say("events.tied", seats=the.seats(seats), cards=the.cards(len(cards)))
        case PenaltyTurnedUp(seat, penalty):
            card = _penalty(penalty, the)
            return the.say("events.penalty_turned_up", seat=the.seat(seat), penalty=card)
        case Stole(seat, penalty, target, count):
            who = {"seat": the.seat(seat), "target": the.seat(target)}
            card = _penalty(penalty, the)
            return the.say("events.stole", **who, penalty=card, cards=the.cards(count))
        case Outcome(winners, scores, reason):
            score = the.cards(scores[winners[0]])
            return the.say(
                f"outcomes.{reason}", len(winners), seats=the.seats(winners), score=score
            )
        case IllegalMoveError():
            return _refusal(thing, the)
    return None


def _round(event: RoundPlayed, the: Narrator) -> Iterator[str]:
    stat = stat_in(the.deck, event.stat)
    shown = {seat: card_in(the.deck, code) for seat, code in enumerate(event.cards) if code}
    yield the.say("round.called", seat=the.seat(event.caller), stat=stat.name)

    cards = []
    for seat in sorted(shown, key=lambda seat: seat < event.caller):
        value = shown[seat].values[stat.key]
        key = "round.shown_without_value" if value is None else "round.shown"
        written, card = format_value(value, stat, lang=the.lang), the.card(shown[seat].code)
        cards.append(the.say(key, seat=the.seat(seat), value=written, card=card))
    yield the.listing(cards) + "."

    if why := why_shut_out(event, the):
        yield why
    if len(event.best) == 1:
        yield the.say("round.won", seat=the.seat(event.best[0]))
    else:
        yield the.say("round.tied")


def why_shut_out(event: RoundPlayed, the: Narrator) -> str | None:
    """Why some cards' values did not count, if a super trump was in the round."""
    shown = {seat: card_in(the.deck, code) for seat, code in enumerate(event.cards) if code}
    contenders = [shown[seat] for seat in event.contenders]
    if not (shut_out := [card for seat, card in shown.items() if seat not in event.contenders]):
        return None
    if super_trumps := sum(card.super_trump for card in contenders):
        codes = the.listing(card.code for card in shut_out)
        beaten = the.say("words.codes", len(shut_out), codes=codes)
        return the.say("round.shut_out", super_trumps, cards=beaten)
    if all(card.number == 1 for card in contenders):
        return the.say("round.super_trump_lost")
    return the.say("round.super_trump_lost_to_family", family=the.family(contenders[0].family))


def comparison(event: RoundPlayed, rules: Rules, the: Narrator) -> Iterator[str]:
    """How the values decided a round. They did not, if only one card's value counted."""
    cards = {seat: the.deck[code] for seat, code in enumerate(event.cards) if code}
    compared = [cards[seat] for seat in event.contenders]
    if len(compared) == 1:
        return
    ordinary = [card.code for card in compared if not card.super_trump]
    if rules.super_trump != "off" and 0 < len(ordinary) < len(compared):
        yield the.say("web.super_trump_met", codes=the.listing(ordinary))
    stat = next(stat for stat in the.deck.stats if stat.key == event.stat)
    best = cards[event.best[0]].values[stat.key]
    if best is None:
        yield the.say("web.no_values")
        return
    yield the.say(f"web.best_{stat.better}", value=format_value(best, stat, lang=the.lang))
    if any(card.values[stat.key] is None for card in compared):
        yield the.say("web.no_value_loses")


def _refusal(error: IllegalMoveError, the: Narrator) -> str | None:
    """A refusal that names the part of the move at fault. The move may hold anything at all."""
    match error.reason, error.move:
        case Refusal.TARGET_EMPTY, Steal(target=seat):
            return the.say("refused.target_empty", target=the.seat(seat))
        case Refusal.PENALTY_NOT_HELD, Steal(str(penalty)) if penalty in PENALTIES:
            return the.say("refused.penalty_not_held", penalty=_penalty(penalty, the))
        case Refusal.NO_SUCH_STAT, Call(str(text)) if len(text) <= LONGEST_ECHO:
            return the.say("refused.no_such_stat", text=text)
    return None


def _penalty(penalty: str, the: Narrator) -> str:
    return the.say(f"words.{checks.one_of(penalty, 'a penalty', PENALTIES, CardRulesError)}")


def how_to_play(rules: Rules, the: Narrator) -> Iterator[str]:
    """The rules in a few short steps, which the house rules and the deck choose."""

    def say(key: str, count: int | None = None, **fields: str) -> str:
        return the.say(f"how_to_play_trumps.{key}", count, **fields)

    deck = the.deck
    yield say("deal")
    yield say("call_rank" if is_standard(deck) else "call")
    yield say(f"caller_{rules.caller}")
    yield say(f"ties_{rules.ties}")
    if any(card.super_trump for card in deck):
        rivals, power = _rivals(rules.rivals, the), rules.super_trump
        yield say(f"super_trump_{power if rivals or power == 'off' else 'wins'}", rivals=rivals)
    if rules.choose_from:
        yield say("choose_from", rules.choose_from)
    if deck.yellow or deck.red:
        if rules.penalty_cards:
            last_stand = say("last_stand" if rules.last_stand else "no_last_stand")
            yield f"{say('penalty_cards')} {last_stand}"
        else:
            yield say("no_penalty_cards")
    yield say(f"end_{rules.end}")
    if rules.max_rounds:
        yield say("max_rounds", rules.max_rounds)


def _rivals(rule: str, the: Narrator) -> str:
    """The cards that stand up to a super trump, or no text if the deck has none."""
    deck = the.deck
    if rule == "first_family":
        return the.say("how_to_play_trumps.rivals_first_family", family=deck.cards[0].family)
    ones = [card.code for card in deck if card.number == 1]
    return the.say("how_to_play_trumps.rivals_ones", code=ones[0]) if ones else ""


def view_html(view: View) -> str:
    columns: dict[str, Iterable[str]] = {
        "Stack": map(str, view.stack_sizes),
        "Penalty cards": map(", ".join, view.held),
    }
    facts = {
        "Pot": " ".join(view.pot),
        "Play-off between seats": ", ".join(map(str, view.playoff)),
        "Rounds left": "" if view.rounds_left is None else str(view.rounds_left),
        "Called": "" if view.called is None else view.deck.stat(view.called).name,
    }
    if view.shown:
        columns["Shown"] = (card or "" for card in view.shown)
    own = view.stack or ([] if view.top is None else [view.top])
    return table_html("Trumps", view, columns, facts, own)


# --- Trumps in a chat: a view as text, and the moves that typed text could mean.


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
