"""Quartet in words: its sentences, and its view in a notebook."""

from cardrules.core.checks import counted
from cardrules.core.errors import IllegalMoveError, Refusal
from cardrules.core.events import Outcome
from cardrules.present.arguments import card_in
from cardrules.present.notebook import table_html
from cardrules.present.words.sentences import LONGEST_ECHO, Narrator, Sayable
from cardrules.quartet.rules.events import Asked, Drew, Laid
from cardrules.quartet.rules.moves import Ask
from cardrules.quartet.rules.view import View


def describe(thing: Sayable, the: Narrator) -> str | None:
    match thing:
        case Ask(target, card):
            return the.say("moves.ask", target=the.seat(target), card=the.card(card))
        case Asked(seat, target, card, hit):
            key = "events.hit" if hit else "events.miss"
            return the.say(key, seat=the.seat(seat), target=the.seat(target), card=the.card(card))
        case Drew(seat):
            return the.say("events.drew", seat=the.seat(seat))
        case Laid(seat, family):
            return the.say("events.laid", seat=the.seat(seat), family=the.family(family))
        case Outcome(winners, scores, reason):
            score = the.say("words.quartets", scores[winners[0]])
            return the.say(
                f"outcomes.{reason}", len(winners), seats=the.seats(winners), score=score
            )
        case IllegalMoveError():
            return _refusal(thing, the)
    return None


def _refusal(error: IllegalMoveError, the: Narrator) -> str | None:
    """A refusal that names the part of the move at fault. The move may hold anything at all."""
    match error.reason, error.move:
        case Refusal.TARGET_EMPTY, Ask(target=seat):
            return the.say("refused.target_empty", target=the.seat(seat))
        case Refusal.NO_SUCH_CARD, Ask(card=str(text)) if len(text) <= LONGEST_ECHO:
            return the.say("refused.no_such_card", text=text)
        case Refusal.FAMILY_NOT_IN_PLAY | Refusal.FAMILY_NOT_HELD, Ask(card=code):
            family = the.family(card_in(the.deck, code).family)
            return the.say(f"refused.{error.reason}", family=family)
        case Refusal.OWN_CARD, Ask(card=code):
            return the.say("refused.own_card", card=the.card(code))
    return None


def view_html(view: View) -> str:
    columns = {"Hand": map(str, view.hand_sizes), "Quartets": map(", ".join, view.quartets)}
    facts = {"Stock": counted(view.stock_size, "card") if view.stock_size else ""}
    return table_html("Quartet", view, columns, facts, view.hand)
