"""Following one move: checking that its events lead from one view to the next."""

from collections.abc import Sequence

from cardrules.core.checks import quote
from cardrules.core.errors import CardRulesError
from cardrules.core.events import GameOver, SeatOut, TurnPassed
from cardrules.core.seats import seats_with_cards
from cardrules.quartet import Asked, Drew, Laid, View
from cardrules.quartet.knowledge.clues import Clues
from cardrules.quartet.knowledge.family import Contradiction
from cardrules.quartet.rules.asking import targets


def follow(clues: Clues, before: View, events: Sequence[object], view: View) -> Clues:
    """The clues one move later."""
    if view.seat != before.seat:
        raise _does_not_follow(f"the view is for seat {view.seat}, not for seat {before.seat}")
    if (view.deck, view.rules, view.players) != (before.deck, before.rules, before.players):
        raise _does_not_follow(
            "the view has another deck, other rules or another number of players"
        )
    ask = _the_ask(before, events)
    _check_table(before, ask, events[1:], view)

    key = view.deck[ask.card].family
    drawn = {view.deck[code].family for code in set(view.hand).difference(before.hand)}
    try:
        clues.asked(clues.with_hand(clues.family(key), view.seat, before.hand), ask, view.rules)
        clues = clues.after(ask, key, events[1:], view.rules)
        for changed in drawn.union([key]).intersection(view.families):
            family = clues.with_hand(clues.family(changed), view.seat, view.hand)
            family.incomplete([(ask.seat, clues.hands[ask.seat])])
    except Contradiction:
        raise _does_not_follow(
            f"no deal that was still possible gives {quote(ask)} and this view"
        ) from None
    return clues


def _the_ask(before: View, events: Sequence[object]) -> Asked:
    if before.to_move is None:
        raise _does_not_follow("the game was over already")
    if not events or not isinstance(ask := events[0], Asked):
        raise _does_not_follow("the first event of a move of Quartet is an Asked")
    if ask.seat != before.to_move:
        raise _does_not_follow(
            f"seat {quote(ask.seat)} asks, but seat {before.to_move} was to move"
        )
    if ask.target not in targets(ask.seat, seats_with_cards(before.hand_sizes)):
        raise _does_not_follow(f"seat {quote(ask.target)} could not be asked")
    if ask.card not in before.deck or before.deck[ask.card].family not in before.families:
        raise _does_not_follow(f"the card {quote(ask.card)} was not in play")
    return ask


def _check_table(before: View, ask: Asked, rest: Sequence[object], view: View) -> None:
    """The events must account for every difference between two views."""
    sizes, stock, mover = list(before.hand_sizes), before.stock_size, before.to_move
    families, quartets, kept = list(before.families), list(before.quartets), set(before.hand)
    if ask.hit:
        sizes[ask.seat] += 1
        sizes[ask.target] -= 1
        kept = kept | {ask.card} if ask.seat == view.seat else kept - {ask.card}
    for event in rest:
        match event:
            case Drew(seat) if stock and seat in range(view.players):
                sizes[seat] += 1
                stock -= 1
            case Laid(ask.seat, key) if key in families:
                codes = view.deck.families[key]
                sizes[ask.seat] -= len(codes)
                families.remove(key)
                quartets[ask.seat] += (key,)
                if ask.seat == view.seat:
                    kept.difference_update(codes)
            case TurnPassed(seat):
                mover = seat
            case GameOver():
                mover = None
            case SeatOut():
                pass
            case _:
                raise _does_not_follow(f"{quote(event)} cannot be part of the move {quote(ask)}")

    agreements = {
        "hand sizes": tuple(sizes) == view.hand_sizes,
        "stock": stock == view.stock_size,
        "families in play": tuple(families) == view.families,
        "quartets": list(map(set, quartets)) == list(map(set, view.quartets)),
        "seat to move": mover == view.to_move,
        "hand": kept.issubset(view.hand),
    }
    for what, agrees in agreements.items():
        if not agrees:
            raise _does_not_follow(f"the events do not lead to the view's {what}")


def _does_not_follow(problem: str) -> CardRulesError:
    return CardRulesError(
        f"this move does not follow from what was known, since {problem}: give `after` each move "
        f"once and in order, with all its events and the same seat's view after it"
    )
