"""Trumps in words: what happens, how to play, what a seat sees, and what a person may type."""

from collections.abc import Iterator
from contextlib import suppress

from cardrules.core import checks
from cardrules.core.decisions import decides
from cardrules.core.deck import PENALTIES, Card, is_standard
from cardrules.core.errors import CardRulesError, IllegalMoveError, RecordError, Refusal
from cardrules.core.protocols import Move, Outcome
from cardrules.core.text import folded, matches
from cardrules.present.notebook import scene_html
from cardrules.present.words import reading, sentences
from cardrules.present.words.sentences import Face, Listing, Narrator, Row, Scene, stat_in, value_of
from cardrules.records.games import parse_move
from cardrules.trumps import moves
from cardrules.trumps.house_rules import Rules
from cardrules.trumps.lookups import lookups_for
from cardrules.trumps.moves import Call, Pick, RoundPlayed, Steal
from cardrules.trumps.rules import best_cards
from cardrules.trumps.view import View

# --- What happens


def describe(thing: object, the: Narrator) -> str | None:
    match thing:
        case Call(stat):
            return the.say("moves.call", stat=stat_in(the.deck, stat).name)
        case Steal(penalty, target):
            return the.say("moves.steal", penalty=_penalty(penalty, the), target=the.seat(target))
        case Pick(card):
            return the.say("moves.pick", card=the.card(card))
        case moves.Called(seat, stat):
            return the.say("round.called", seat=the.seat(seat), stat=stat_in(the.deck, stat).name)
        case moves.Shown(seat, card):
            return the.say("events.shown", seat=the.seat(seat), card=the.card(card))
        case RoundPlayed():
            return " ".join(_round(thing, the))
        case moves.CardsWon(seat, cards):
            return the.say("events.cards_won", seat=the.seat(seat), cards=the.cards(len(cards)))
        case moves.Tied(seats, cards):
            return the.say("events.tied", seats=the.seats(seats), cards=the.cards(len(cards)))
        case moves.PenaltyTurnedUp(seat, penalty):
            card = _penalty(penalty, the)
            return the.say("events.penalty_turned_up", seat=the.seat(seat), penalty=card)
        case moves.Stole(seat, penalty, target, count):
            who = {"seat": the.seat(seat), "target": the.seat(target)}
            card = _penalty(penalty, the)
            return the.say("events.stole", **who, penalty=card, cards=the.cards(count))
        case Outcome(winners, scores, reason):
            names, score = the.seats(winners), the.cards(scores[winners[0]])
            return the.say(f"outcomes.{reason}", len(winners), seats=names, score=score)
        case IllegalMoveError():
            return _refusal(thing, the)
    return None


def _round(event: RoundPlayed, the: Narrator) -> Iterator[str]:
    stat = stat_in(the.deck, event.stat)
    yield the.say("round.called", seat=the.seat(event.caller), stat=stat.name)

    cards = []
    for seat, card in sorted(_shown(event, the).items(), key=lambda pair: pair[0] < event.caller):
        key = "round.shown_without_value" if card.values[stat.key] is None else "round.shown"
        value = value_of(card.code, stat, the)
        cards.append(the.say(key, seat=the.seat(seat), value=value, card=the.card(card.code)))
    yield the.listing(cards) + "."

    if why := why_shut_out(event, the):
        yield why
    winner, *tied = event.best
    yield the.say("round.tied") if tied else the.say("round.won", seat=the.seat(winner))


def why_shut_out(event: RoundPlayed, the: Narrator) -> str | None:
    """Why the best value did not win, if a variant or a super trump decided the round."""
    shown = _shown(event, the)
    contenders = [shown[seat] for seat in event.contenders]
    ranks = lookups_for(the.deck).ranks[event.stat]
    by_value = best_cards([card.code for card in contenders], ranks)
    if by_value != [shown[seat].code for seat in event.best]:
        return the.say("round.house_rule")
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
    """How the values decided a round. Nothing, if one value counted or a variant may decide."""
    cards = _shown(event, the)
    compared = [cards[seat] for seat in event.contenders]
    if len(compared) == 1 or decides(rules, "round_winners"):
        return
    ordinary = [card.code for card in compared if not card.super_trump]
    if rules.super_trump != "off" and 0 < len(ordinary) < len(compared):
        yield the.say("web.super_trump_met", codes=the.listing(ordinary))
    stat = the.deck.stat(event.stat)
    best = cards[event.best[0]]
    if best.values[stat.key] is None:
        yield the.say("web.no_values")
        return
    yield the.say(f"web.best_{stat.better}", value=value_of(best.code, stat, the))
    if any(card.values[stat.key] is None for card in compared):
        yield the.say("web.no_value_loses")


def _shown(event: RoundPlayed, the: Narrator) -> dict[int, Card]:
    played = enumerate(event.cards)
    return {seat: sentences.card_in(the.deck, code) for seat, code in played if code}


def _refusal(error: IllegalMoveError, the: Narrator) -> str | None:
    """A refusal that names the part of the move at fault. The move may hold anything at all."""
    match error.reason, error.move:
        case Refusal.TARGET_EMPTY, Steal(target=seat):
            return the.say("refused.target_empty", target=the.seat(seat))
        case Refusal.PENALTY_NOT_HELD, Steal(str(penalty)) if penalty in PENALTIES:
            return the.say("refused.penalty_not_held", penalty=_penalty(penalty, the))
        case Refusal.NO_SUCH_STAT, Call(str(text)) if len(text) <= checks.LONGEST_ECHO:
            return the.say("refused.no_such_stat", text=text)
    return None


def _penalty(penalty: str, the: Narrator) -> str:
    return the.say(f"words.{checks.one_of(penalty, 'a penalty', PENALTIES, CardRulesError)}")


# --- How to play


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
        ones = [card.code for card in deck if card.number == 1]
        rivals = say("rivals_ones", code=ones[0]) if ones else ""  # who stand up to a super trump
        if rules.rivals == "first_family":
            rivals = say("rivals_first_family", family=deck.cards[0].family)
        power = rules.super_trump if rivals or rules.super_trump == "off" else "wins"
        yield say(f"super_trump_{power}", rivals=rivals)
    if rules.choose_from:
        yield say("choose_from", rules.choose_from)
    if deck.yellow or deck.red:
        last_stand = say("last_stand" if rules.last_stand else "no_last_stand")
        penalties = f"{say('penalty_cards')} {last_stand}"
        yield penalties if rules.penalty_cards else say("no_penalty_cards")
    yield say(f"end_{rules.end}")
    if rules.max_rounds:
        yield say("max_rounds", rules.max_rounds)


# --- What a seat sees


def view_text(view: View, the: Narrator) -> Scene:
    holdings = [
        [the.cards(size), *(_penalty(penalty, the) for penalty in held)]
        for size, held in zip(view.stack_sizes, view.held, strict=True)
    ]
    scene = Scene(the, sentences.seat_rows(view, holdings, the))
    if view.pot:
        scene.facts.append(the.say("view.pot", cards=the.cards(len(view.pot))))
    if view.playoff:
        scene.facts.append(the.say("view.playoff", seats=", ".join(map(the.seat, view.playoff))))
    if view.rounds_left:
        scene.facts.append(the.say("view.rounds_left", view.rounds_left))
    if view.outcome is None:
        scene.paragraphs += _paragraphs(view, the)
    match view.legal_moves():
        case (Call(stat), *_):
            scene.how = the.say("view.trumps_how", example=view.deck.stat(stat).name)
        case (first, *_):
            scene.how = the.say("view.pick_how" if isinstance(first, Pick) else "view.steal_how")
    aim = "trumps_aim_first_out" if view.rules.end == "first_out" else "trumps_aim"
    tips = "trumps_more_first_family" if view.rules.rivals == "first_family" else "trumps_more"
    scene.aim = the.say(f"command.{aim}")
    scene.tips = the.say(f"command.{tips}", family=the.family(view.deck.cards[0].family))
    return scene


def _paragraphs(view: View, the: Narrator) -> Iterator[Listing | Face | sentences.ShortStack]:
    legal = list(enumerate(view.legal_moves(), 1))
    picks = [(number, move.card) for number, move in legal if isinstance(move, Pick)]
    if view.called is not None:  # the round waits for a pick
        stat = view.deck.stat(view.called)

        def cells(code: str) -> list[str]:
            return [_starred(code, the), value_of(code, stat, the)]

        arrow = sentences.ARROWS[stat.better]
        call = the.say("round.called", seat=the.seat(view.caller), stat=stat.name)
        shown = [Row(cells(code), the.seat(seat)) for seat, code in enumerate(view.shown) if code]
        yield Listing(f"{call} {arrow}", shown)
        if picks:
            heading = the.say("view.pick", stat=f"{stat.name} {arrow}")
            yield Listing(heading, [Row(cells(code), number=number) for number, code in picks])
    elif view.top is not None:
        stats = [move.stat for _, move in legal if isinstance(move, Call)]
        yield Face.of(view.top, the, the.say("view.your_card"), stats)
    if len(view.stack) > 1 and not picks:  # its owner may call for any card of it
        cards = [_in_brief(code, the) for code in view.stack]
        yield sentences.ShortStack(the.say("view.short_stack"), cards)
    if steals := [(number, move) for number, move in legal if isinstance(move, Steal)]:
        yield Listing("", [Row([sentences.move_text(move, the)], number=n) for n, move in steals])


def _in_brief(code: str, the: Narrator) -> tuple[str, list[Row]]:
    if code in PENALTIES:
        return the.say(f"cards.{code}"), []
    return _starred(code, the), list(Face.of(code, the).stats)


def _starred(code: str, the: Narrator) -> str:
    return the.card(code) + (" ★" if the.deck[code].super_trump else "")


def view_html(view: View) -> str:
    own = view.stack or ([view.top] if view.top else [])
    return scene_html("Trumps", view, view_text(view, Narrator(view.deck)), own)


# --- What a person may type


def read_move(text: str, view: View, the: Narrator) -> dict[Move, str]:
    """The moves that some text could mean, legal or not, each with the name that it matched."""
    if found := reading.numbered(text, view.legal_moves()):
        return dict.fromkeys(found, text)
    if view.called is not None:
        own = {code: the.card(code) for code in view.stack if code not in PENALTIES}
        codes = reading.cards_called(text, the) or ([] if text.isdecimal() else matches(text, own))
        return {Pick(code): the.card(code) for code in codes}
    with suppress(RecordError):
        return {parse_move(f"call {text}", view.deck): text}
    if text.isdecimal():
        return {}
    names = {stat.key: stat.name for stat in view.deck.stats}
    keys = matches(text, names) or matches(text, {key: key for key in names})
    return _steals(text, view, the) or {Call(key): names[key] for key in keys}


def _steals(text: str, view: View, the: Narrator) -> dict[Move, str]:
    legal = [move for move in view.legal_moves() if isinstance(move, Steal)]
    targets = sorted({move.target for move in legal})
    names = [the.seat(seat) for seat in range(view.players)]
    starts_a_stat = any(folded(stat.name).startswith(folded(text)) for stat in view.deck.stats)
    for penalty in PENALTIES:
        colours = reading.typed_words(penalty, the.lang)
        # "red" is short for "Redness", if the mover has no red card to play.
        playable = any(move.penalty == penalty for move in legal)
        if folded(text) in colours and (playable or not starts_a_stat):
            return {Steal(penalty, seat): penalty for seat in targets or [0]}
        for colour, player in reading.halves(text.split()):
            seats = reading.seats_called(player, names, targets)
            if seats and folded(colour) in colours:
                return {Steal(penalty, seat): penalty for seat in seats}
    return {}
