"""A relaxed player of Trumps."""

from typing import Final

from cardrules.bots.turn import Turn
from cardrules.core.seats import seats_with_cards
from cardrules.trumps import CardsWon, Move, Pick, RoundPlayed, Steal, Stole, View
from cardrules.trumps.bots.ratings import shares_beaten
from cardrules.trumps.bots.tactics import Picker, knockout
from cardrules.trumps.knowledge.odds import own_choices
from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.picking import must_pick
from cardrules.trumps.rules.round import best_cards

WHIM: Final = 0.05  # how often it calls any stat at all, which also breaks every circle
BLUR: Final = 0.15  # how far it may misjudge the share of the deck that a value beats
CARDS_RECALLED: Final = 3
EVENTS_RECALLED: Final = 12  # about four rounds


def casual(turn: Turn[View]) -> Move:
    """Play a penalty card at once, on the tallest stack. Or else call a stat that looks good.

    It judges its card roughly, and now and then calls on a whim. It recalls a rival's top card
    only if the rival won it a moment ago, and then avoids a stat that would not beat it.

    With a short stack it calls for its best card, and picks by the cards on the table. Under
    `first_out` it ends the game with a steal if that leaves it ahead.
    """
    view, moves, random = turn.view, turn.legal_moves(), turn.rng.random
    if view.called is not None:
        return _pick(view, view.called)
    if isinstance(moves[-1], Steal):
        steals = [move for move in moves if isinstance(move, Steal)]
        if view.rules.end == "first_out" and (last_blow := knockout(steals, view)):
            return last_blow
        return max(steals, key=lambda steal: view.stack_sizes[steal.target] + random())
    if random() < WHIM:
        return moves[int(random() * len(moves))]

    recalled = _recalled_cards(turn)
    looks: list[float] = []
    for card in own_choices(view):
        shares = shares_beaten(view.deck)[card]
        for share, ranks in zip(shares, lookups_for(view.deck).ranks.values(), strict=True):
            beats_them = bool(recalled) and best_cards([card, *recalled], ranks) == [card]
            looks.append(share + BLUR * random() + beats_them)
    return moves[looks.index(max(looks)) % len(moves)]


def _pick(view: View, stat: str) -> Pick:
    shown = [card for card in view.shown if card is not None]
    in_the_round = view.playoff or seats_with_cards(view.stack_sizes)
    last = len(shown) == len(in_the_round) - 1
    return Pick(Picker(view).pick(own_choices(view), stat, shown, last=last))


def _recalled_cards(turn: Turn[View]) -> list[str]:
    """What the rivals can play whose few cards were all won in the last few rounds."""
    view = turn.view
    sizes = view.stack_sizes
    won: dict[int, tuple[str, ...]] = {
        seat: ()
        for seat in view.playoff or range(len(sizes))
        if 0 < sizes[seat] <= CARDS_RECALLED and seat != view.seat
    }
    for event in turn.events[-EVENTS_RECALLED:] if won else ():
        if isinstance(event, CardsWon) and event.seat in won:
            won[event.seat] += event.cards
        elif isinstance(event, Stole) and event.seat in won:
            won[event.seat] = ()  # unseen cards went under those that it recalled
        elif isinstance(event, RoundPlayed):
            for seat, cards in won.items():
                won[seat] = tuple([card for card in cards if card != event.cards[seat]])
    recalled: list[str] = []
    for seat, cards in won.items():
        if len(stack := cards[-sizes[seat] :]) == sizes[seat]:
            recalled += stack if must_pick(view.rules, len(stack)) else stack[:1]
    return recalled
