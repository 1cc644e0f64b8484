"""Quartet as the rest of the library knows it: `KIND`, at the end, and the small parts of it."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Final, get_args

from cardrules.core.checks import counted
from cardrules.core.dealing import Chance, fill_piles
from cardrules.core.deck import Deck
from cardrules.core.errors import RecordError
from cardrules.core.fields import AnyOrder, BySeat, Code, FamilyKey, Seat
from cardrules.core.kinds import GameKind
from cardrules.core.motion import Movement, Place
from cardrules.core.protocols import Outcome
from cardrules.quartet import State, View, deal, start
from cardrules.quartet.house_rules import Rules, go_fish, sept_familles
from cardrules.quartet.moves import Asked, Drew, Ending, Event, Gave, Laid, LuckyDraw, Move
from cardrules.quartet.rules import deal_table


def deal_with(deck: Deck, players: int, rules: Rules, chance: Chance) -> State:
    """A deal in which someone else decides all that is left to chance."""
    return State(deal_table(deck, players, rules, chance, 0))


def opening(state: State) -> list[Laid]:
    """What the deal did, as events."""
    return [Laid(seat, key) for seat, keys in enumerate(state.quartets) for key in keys]


def drawn(before: State, events: Sequence[Event]) -> Sequence[tuple[str, ...]]:
    """The cards that each seat drew, or nothing if nobody drew. The events say only who drew."""
    drawers = [event.seat for event in events if isinstance(event, Drew)]
    if not drawers:
        return ()
    draws = list(zip(drawers, before.stock, strict=False))
    return [tuple(code for who, code in draws if who == seat) for seat in range(before.players)]


def movements(before: View, events: Sequence[Event]) -> Iterator[Movement]:
    """Which cards the events have moved. A lucky draw is shown, so it travels face up."""
    for event, following in zip_longest(events, events[1:]):
        match event:
            case Asked(seat, target, card, hit=True) if before.rules.ask == "card":
                yield Movement(Place("hand", target), Place("hand", seat), 1, (card,))
            case Gave(seat, to, cards):
                yield Movement(Place("hand", seat), Place("hand", to), len(cards), cards)
            case Drew(seat):
                shown = (following.card,) if isinstance(following, LuckyDraw) else ()
                yield Movement(Place("stock"), Place("hand", seat), 1, shown)
            case Laid(seat, family):
                cards = before.deck.families[family]
                yield Movement(Place("hand", seat), Place("laid", seat), len(cards), cards)


# --- Building a state again, from a saved position or from a view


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


KIND: Final = GameKind(
    "quartet",
    deal=deal,
    state=State,
    view=View,
    usual_players=4,
    rules=Rules,
    presets={"go-fish": go_fish, "7-familles": sept_familles},
    moves=[Move],
    events=get_args(Event),
    ending=Ending,
    opening=opening,
    drawn=drawn,
    movements=movements,
    start=restore,
    state_from_view=state_from_view,
    words="cardrules.quartet.words:describe",
    how_to_play="cardrules.quartet.words:how_to_play",
    view_text="cardrules.quartet.words:view_text",
    read_move="cardrules.quartet.words:read_move",
    knowledge="cardrules.quartet.knowledge:begin",
    bots={"casual": "cardrules.quartet.bots:casual", "expert": "cardrules.quartet.bots:expert"},
    encoding="cardrules.quartet.encoding:QuartetEncoder",
    deal_with=deal_with,
    redeal="cardrules.quartet.knowledge:redeal",
)
