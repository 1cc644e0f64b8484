"""Quartet in words: its sentences, how to play it, and its view in a notebook."""

from collections.abc import Iterator

from cardrules.core.checks import LONGEST_ECHO, counted
from cardrules.core.errors import IllegalMoveError, Refusal
from cardrules.core.events import Outcome
from cardrules.core.standard_pack import is_standard
from cardrules.present.arguments import card_in
from cardrules.present.notebook import table_html
from cardrules.present.words.sentences import Narrator, Sayable
from cardrules.quartet.rules.events import Asked, Drew, Gave, Laid, LuckyDraw
from cardrules.quartet.rules.house_rules import Rules
from cardrules.quartet.rules.moves import Ask
from cardrules.quartet.rules.view import View


def describe(thing: Sayable, the: Narrator) -> str | None:
    match thing:
        case Ask(target, key) if _is_family(key, the):
            return the.say("moves.ask_family", target=the.seat(target), family=_any_of(key, the))
        case Asked(seat, target, key, hit) if _is_family(key, the):
            message = "events.hit_family" if hit else "events.miss_family"
            who = {"seat": the.seat(seat), "target": the.seat(target)}
            return the.say(message, **who, family=_any_of(key, the))
        case Gave(seat, to, cards):
            given = the.listing(map(the.card, cards))
            who = {"seat": the.seat(seat), "target": the.seat(to)}
            return the.say("events.gave", len(cards), **who, cards=given)
        case LuckyDraw(seat, card):
            return the.say("events.lucky_draw", seat=the.seat(seat), card=the.card(card))
        case Ask(target, card):
            return the.say("moves.ask", target=the.seat(target), card=the.card(card))
        case Asked(seat, target, card, hit):
            who = {"seat": the.seat(seat), "target": the.seat(target)}
            return the.say("events.hit" if hit else "events.miss", **who, card=the.card(card))
        case Drew(seat):
            return the.say("events.drew", seat=the.seat(seat))
        case Laid(seat, family):
            message = "events.laid_rank" if is_standard(the.deck) else "events.laid"
            return the.say(message, seat=the.seat(seat), family=the.family(family))
        case Outcome(winners, scores, reason):
            score = the.say("words.quartets", scores[winners[0]])
            return the.say(
                f"outcomes.{reason}", len(winners), seats=the.seats(winners), score=score
            )
        case IllegalMoveError():
            return _refusal(thing, the)
    return None


def _is_family(name: object, the: Narrator) -> bool:
    return isinstance(name, str) and name in the.deck.families


def _any_of(key: str, the: Narrator) -> str:
    """A family as it is asked for: `"family B (Coupés)"`, or in the standard pack `"Kings"`."""
    family = the.family(key)
    return family if is_standard(the.deck) else the.say("words.any_of_family", family=family)


def _refusal(error: IllegalMoveError, the: Narrator) -> str | None:
    """A refusal that names the part of the move at fault. The move may hold anything at all."""
    match error.reason, error.move:
        case Refusal.TARGET_EMPTY, Ask(target=seat):
            return the.say("refused.target_empty", target=the.seat(seat))
        case Refusal.NO_SUCH_CARD, Ask(card=str(text)) if len(text) <= LONGEST_ECHO:
            return the.say("refused.no_such_card", text=text)
        case Refusal.FAMILY_NOT_IN_PLAY | Refusal.FAMILY_NOT_HELD, Ask(card=code):
            family = the.family(code if _is_family(code, the) else card_in(the.deck, code).family)
            return the.say(f"refused.{error.reason}", family=family)
        case Refusal.OWN_CARD, Ask(card=code):
            return the.say("refused.own_card", card=the.card(code))
    return None


def how_to_play(rules: Rules, the: Narrator) -> Iterator[str]:
    """The rules in a few short steps, which the house rules and the deck choose."""

    def say(key: str, count: int | None = None) -> str:
        return the.say(f"how_to_play_quartet.{key}", count)

    has_stock = rules.hand_size is not None
    if is_standard(the.deck):
        yield say("ranks")
    yield say("deal_hands", rules.hand_size) if has_stock else say("deal_all")
    if the.deck.yellow or the.deck.red:
        yield the.say("how_to_play_trumps.no_penalty_cards")
    asking = [f"ask_{rules.ask}", "any_family" if rules.any_family else "own_family"]
    if rules.ask == "card":
        asking.append("bluff" if rules.bluff else "no_bluff")
    yield " ".join(map(say, asking))
    hit = say(f"hit_{rules.ask}")
    miss = say(f"{'draw' if has_stock else 'miss'}_{rules.after_miss}")
    yield f"{hit} {miss}"
    if has_stock and rules.lucky_draw:
        yield say("lucky_draw")
    yield say("lay")
    if rules.end == "last":
        yield say("refill", rules.refill) if has_stock else say("out")
    yield say(f"end_{rules.end}")


def view_html(view: View) -> str:
    columns = {"Hand": map(str, view.hand_sizes), "Quartets": map(", ".join, view.quartets)}
    facts = {"Stock": counted(view.stock_size, "card") if view.stock_size else ""}
    return table_html("Quartet", view, columns, facts, view.hand)
