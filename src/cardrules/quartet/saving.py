"""Building a state of Quartet again, from a saved position or from a view."""

from itertools import zip_longest

from cardrules.core.checks import counted
from cardrules.core.deck import Deck
from cardrules.core.errors import RecordError
from cardrules.core.events import Outcome
from cardrules.core.fields import AnyOrder, BySeat, Code, FamilyKey, Seat
from cardrules.quartet.rules.dealing import start
from cardrules.quartet.rules.house_rules import Rules
from cardrules.quartet.rules.state import State
from cardrules.quartet.rules.view import View
from cardrules.records.positions import fill_piles


def restore(
    deck: Deck,
    rules: Rules,
    hands: BySeat[AnyOrder[Code]],
    stock: tuple[Code, ...],
    quartets: BySeat[AnyOrder[FamilyKey]],
    to_move: Seat | None,
    outcome: Outcome | None,
) -> State:
    """Like `start`, which works out the outcome again. The arguments are a record's fields."""
    due = to_move or 0  # in a finished game, any seat will do
    return start(deck, hands, stock=stock, quartets=quartets, to_move=due, rules=rules)


def state_from_view(view: View) -> State:
    """A state in which the cards that the seat cannot see lie in some way that fits."""
    size = 0 if view.seat is None else view.hand_sizes[view.seat]
    if len(view.hand) != size:
        raise RecordError(f"hand: expected {counted(size, 'card')}, by seat and hand_sizes")
    hand = set(view.hand)
    families = [view.deck.families[key] for key in dict.fromkeys(view.families)]
    shared = [[c for c in codes if c not in hand] for codes in families if hand.intersection(codes)]
    others = [codes for codes in families if hand.isdisjoint(codes)]

    # The first and the last card of a family lie as far apart as can be, so that no hand gets a
    # complete family unless the sizes leave no other way.
    spare = [card for layer in zip_longest(*others) for card in layer if card is not None]
    spare[len(others) : len(others)] = [card for cards in shared for card in cards]
    hands = [list(view.hand) if seat == view.seat else [] for seat in range(view.players)]
    fill_piles(hands, view.hand_sizes, spare, "hand_sizes")
    held = tuple(map(tuple, hands))
    return restore(view.deck, view.rules, held, tuple(spare), view.quartets, view.to_move, None)
