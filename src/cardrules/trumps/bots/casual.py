"""A relaxed player of Trumps."""

from typing import Final

from cardrules.bots.turn import Turn
from cardrules.trumps import CardsWon, Move, Steal, Stole, View
from cardrules.trumps.bots.ratings import shares_beaten
from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.round import best_cards

WHIM: Final = 0.05  # how often it calls any stat at all, which also breaks every circle
BLUR: Final = 0.15  # how far it may misjudge the share of the deck that a value beats
CARDS_RECALLED: Final = 3
EVENTS_RECALLED: Final = 12  # about four rounds


def casual(turn: Turn[View]) -> Move:
    """Play a penalty card at once, on the tallest stack. Or else call a stat that looks good.

    It judges its card roughly, and now and then calls on a whim. It recalls a rival's top card
    only if the rival won it a moment ago, and then avoids a stat that would not beat it.
    """
    view, moves, random = turn.view, turn.legal_moves(), turn.rng.random
    if isinstance(moves[-1], Steal):
        steals = [move for move in moves if isinstance(move, Steal)]
        return max(steals, key=lambda steal: view.stack_sizes[steal.target] + random())
    if random() < WHIM:
        return moves[int(random() * len(moves))]

    card = view.top_card.code
    looks = [share + BLUR * random() for share in shares_beaten(view.deck)[card]]
    if recalled := _recalled_tops(turn):
        for index, ranks in enumerate(lookups_for(view.deck).ranks.values()):
            looks[index] += best_cards([card, *recalled], ranks) == [card]
    return moves[looks.index(max(looks))]


def _recalled_tops(turn: Turn[View]) -> list[str]:
    """The top cards of the rivals whose few cards were all won in the last few rounds."""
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
    return [cards[-sizes[seat]] for seat, cards in won.items() if len(cards) >= sizes[seat]]
