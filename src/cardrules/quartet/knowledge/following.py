"""Following one move: checking that its events lead from one view to the next."""

from collections.abc import Sequence

from cardrules.core.checks import quote
from cardrules.core.errors import CardRulesError
from cardrules.core.events import GameOver, SeatOut, TurnPassed
from cardrules.core.seats import seats_with_cards
from cardrules.quartet import Asked, Drew, Gave, Laid, LuckyDraw, View
from cardrules.quartet.knowledge.clues import Clues, handed_over
from cardrules.quartet.knowledge.family import Contradiction
from cardrules.quartet.rules.asking import targets
from cardrules.quartet.rules.lookups import lookups_for


def follow(clues: Clues, before: View, events: Sequence[object], view: View) -> Clues:
    """The clues one move later."""
    if view.seat != before.seat:
        raise _does_not_follow(f"the view is for seat {view.seat}, not for seat {before.seat}")
    if (view.deck, view.rules, view.players) != (before.deck, before.rules, before.players):
        raise _does_not_follow(
            "the view has another deck, other rules or another number of players"
        )
    ask, key = _the_ask(before, events)
    rest = events[1:]
    _check_table(before, ask, rest, view)

    drawn = {view.deck[code].family for code in set(view.hand).difference(before.hand)}
    try:
        as_the_seat_knew = clues.with_hand(clues.family(key), view.seat, before.hand)
        clues.asked(as_the_seat_knew, ask, rest, view.rules)
        clues = clues.after(ask, key, rest, view.rules)
        for changed in drawn.union([key]).intersection(view.families):
            family = clues.with_hand(clues.family(changed), view.seat, view.hand)
            family.incomplete([(ask.seat, clues.hands[ask.seat])])
    except Contradiction:
        raise _does_not_follow(
            f"no deal that was still possible gives {quote(ask)} and this view"
        ) from None
    return clues


def _the_ask(before: View, events: Sequence[object]) -> tuple[Asked, str]:
    """The first event of a move, and the key of the family that it is about."""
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
    lookups = lookups_for(before.deck, before.rules.ask)
    named = isinstance(ask.card, str) and ask.card in lookups.wanted
    if not named or lookups.wanted[ask.card].family.key not in before.families:
        raise _does_not_follow(f"the {before.rules.ask} {quote(ask.card)} was not in play")
    return ask, lookups.wanted[ask.card].family.key


def _after_the_answer(before: View, ask: Asked, rest: Sequence[object]) -> Sequence[object]:
    """The events but for a `Gave` or a `LuckyDraw` that is in its place and fits the ask."""
    lookups = lookups_for(before.deck, before.rules.ask)
    wanted = lookups.cards(lookups.wanted[ask.card].cards)
    if ask.hit and before.rules.ask == "family":
        match rest:
            case [Gave(ask.target, ask.seat, tuple(cards)), *others] if cards:
                if cards == tuple([code for code in wanted if code in cards]):
                    return others
        raise _does_not_follow(f"{quote(ask)} needs a Gave next, with cards of that family")
    if not ask.hit and before.rules.lucky_draw:
        match rest:
            case [Drew(ask.seat) as drew, LuckyDraw(ask.seat, card), *others] if card in wanted:
                return [drew, *others]
    return rest


def _check_table(before: View, ask: Asked, rest: Sequence[object], view: View) -> None:
    """The events must account for every difference between two views."""
    others, given = _after_the_answer(before, ask, rest), handed_over(ask, rest)
    sizes, stock, mover = list(before.hand_sizes), before.stock_size, before.to_move
    families, quartets, kept = list(before.families), list(before.quartets), set(before.hand)
    for event in others:
        match event:
            case Drew(seat) if stock and seat in range(view.players):
                sizes[seat] += 1
                stock -= 1
            case Laid(seat, key) if key in families and seat in range(view.players):
                sizes[seat] -= len(view.deck.families[key])
                families.remove(key)
                quartets[seat] += (key,)
            case TurnPassed(seat):
                mover = seat
            case GameOver():
                mover = None
            case SeatOut():
                pass
            case _:
                raise _does_not_follow(f"{quote(event)} cannot be part of the move {quote(ask)}")
    sizes[ask.seat] += len(given)
    sizes[ask.target] -= len(given)
    kept = kept.union(given) if ask.seat == view.seat else kept.difference(given)
    if view.seat is not None:
        kept.difference_update(*[view.deck.families[key] for key in quartets[view.seat]])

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
