"""Trumps in words: its sentences, how to play it, and its view in a notebook."""

from collections.abc import Iterable, Iterator

from cardrules.core import checks
from cardrules.core.checks import LONGEST_ECHO
from cardrules.core.codes import PENALTIES
from cardrules.core.errors import CardRulesError, IllegalMoveError, Refusal
from cardrules.core.events import Outcome
from cardrules.core.standard_pack import is_standard
from cardrules.present import format_value
from cardrules.present.arguments import card_in, stat_in
from cardrules.present.notebook import table_html
from cardrules.present.words.sentences import Narrator, Sayable
from cardrules.trumps.rules.events import (
    Called,
    CardsWon,
    PenaltyTurnedUp,
    RoundPlayed,
    Shown,
    Stole,
    Tied,
)
from cardrules.trumps.rules.house_rules import Rules
from cardrules.trumps.rules.moves import Call, Pick, Steal
from cardrules.trumps.rules.view import View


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
