"""Trumps as the rest of the library knows it: `KIND`, at the end, and the small parts of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import Final, get_args

from cardrules.core.dealing import Chance, fill_piles
from cardrules.core.decisions import decides
from cardrules.core.deck import RED, YELLOW, Deck
from cardrules.core.errors import CardRulesError, RecordError, SetupError
from cardrules.core.fields import AnyCard, AnyOrder, BySeat, Code, Count, Penalty, Seat, StatKey
from cardrules.core.kinds import GameKind
from cardrules.core.motion import Movement, Place
from cardrules.core.protocols import Outcome
from cardrules.core.seats import seats_from
from cardrules.trumps import State, View, deal, start
from cardrules.trumps.house_rules import IfPicking, Rules
from cardrules.trumps.moves import (
    CardsWon,
    Ending,
    Event,
    Move,
    PenaltyTurnedUp,
    RoundPlayed,
    Stole,
    Tied,
)
from cardrules.trumps.rules import Table, best_cards, contenders, deal_table, final_scores, settle


def deal_with(deck: Deck, players: int, rules: Rules, chance: Chance) -> State:
    """A deal in which someone else decides all that is left to chance."""
    return State(deal_table(deck, players, rules, chance, 0))


def opening(state: State) -> list[PenaltyTurnedUp]:
    """What the deal did, as events."""
    return [PenaltyTurnedUp(seat, card) for seat, held in enumerate(state.held) for card in held]


def movements(before: View, events: Iterable[Event]) -> Iterator[Movement]:
    """Which cards the events have moved."""
    pot = Place("pot")
    face_up = dict.fromkeys(before.pot, pot)  # where each card lies that is yet to be won

    def gathered(cards: tuple[str, ...], target: Place) -> Iterator[Movement]:
        if not face_up.keys() >= set(cards):
            raise CardRulesError(
                "these events do not follow this view: pass all that came after it"
            )
        for source, some in groupby(cards, face_up.pop):
            yield Movement(source, target, len(codes := tuple(some)), codes)

    for event in events:
        match event:
            case RoundPlayed(caller=caller, cards=cards):
                for seat in seats_from(caller, len(cards)):
                    if card := cards[seat]:
                        face_up[card] = Place("table", seat)
                        yield Movement(Place("stack", seat), face_up[card], 1, (card,))
            case CardsWon(seat, won):
                yield from gathered(won, Place("stack", seat))
            case Tied(_, tied):
                yield from gathered(tied, pot)
                face_up |= dict.fromkeys(tied, pot)
            case PenaltyTurnedUp(seat, penalty):
                yield Movement(Place("stack", seat), Place("held", seat), 1, (penalty,))
            case Stole(seat, penalty, target, count):
                yield Movement(Place("held", seat), Place("spent"), 1, (penalty,))
                yield Movement(Place("stack", target), Place("stack", seat), count)


# --- Building a state again, from a saved position or from a view


def restore(
    deck: Deck,
    rules: Rules,
    stacks: BySeat[tuple[AnyCard, ...]],
    held: BySeat[AnyOrder[Penalty]],
    pot: tuple[Code, ...],
    set_aside: AnyOrder[AnyCard],
    spent: AnyOrder[Penalty],
    caller: Seat,
    playoff: AnyOrder[Seat],
    rounds_left: Count | None,
    outcome: Outcome | None,
    called: IfPicking[StatKey | None] = None,
    picker: IfPicking[Seat | None] = None,
) -> State:
    """Like `start`, and a drawn game will do too. The arguments are a record's fields."""
    position = dict(locals())  # every argument, by its name
    del position["outcome"]
    if outcome is None or any(stacks) or not pot:
        return start(**position)
    # A draw leaves every card in the pot, and `start` needs a stack to check the rest.
    position.update(stacks=(pot, *stacks[1:]), pot=())
    table = start(**position)._table.copy()
    table.stacks, table.with_stack, table.pot = [()] * len(stacks), (), pot
    table.caller, table.playoff = caller, ()
    _check_draw(table, outcome.winners)
    settle(table, outcome.winners, None)
    return State(table)


def _check_draw(table: Table, tied: tuple[int, ...]) -> None:
    if table.rules.max_rounds is not None and table.rounds_left == table.rules.max_rounds:
        raise SetupError("a draw comes after a call, so rounds_left must be below max_rounds")
    if not _could_have_tied(table, tied):
        raise SetupError(
            f"the outcome's winners, {list(tied[:50])}, cannot have tied with the cards at the "
            f"front of the pot, and only those who did share a draw"
        )


def _could_have_tied(table: Table, tied: tuple[int, ...]) -> bool:
    """T8: the last round lies at the front of the pot, in order from the caller.

    The position tells neither the stat nor which seats were still in, so any will do.
    """
    players = len(table.stacks)
    seats = [place for place, seat in enumerate(seats_from(table.caller, players)) if seat in tied]
    if len(tied) < 2 or len(seats) != len(tied):
        return False
    if decides(table.rules, "round_winners"):  # which may have called anything a tie
        return len(tied) <= len(table.pot)
    place_of = {card: place for place, card in enumerate(table.pot)}
    for count in range(len(tied), min(players, len(table.pot)) + 1):
        rivals = contenders(table.lookups, list(table.pot[:count]), table.rules)
        for ranks in table.lookups.ranks.values():
            best = best_cards(rivals, ranks)
            if len(best) == len(tied) and (best[0] == table.pot[0]) == (seats[0] == 0):
                # How many seats had dropped out before each tied one, which can only grow.
                gone = [seat - place_of[card] for seat, card in zip(seats, best, strict=True)]
                if all(a <= b for a, b in pairwise([0, *gone, players - count])):
                    return True
    return False


def state_from_view(view: View) -> State:
    """A state in which the cards that the seat cannot see lie in some way that fits."""
    deck, sizes = view.deck, view.stack_sizes
    if (view.top is not None) != (view.seat is not None and sizes[view.seat] > 0):
        wanted = "the top of the seat's stack" if view.top is None else "null without a stack"
        raise RecordError(f"top: expected {wanted}")
    shown = dict(enumerate(view.shown))
    stacks = [[card] if (card := shown.get(seat)) else [] for seat in range(view.players)]
    if view.seat is not None and view.top is not None:
        stacks[view.seat] = list(view.stack or [view.top])

    unseen = Counter({card.code: 1 for card in deck} | {YELLOW: deck.yellow, RED: deck.red})
    for cards in (*stacks, view.pot, view.spent, view.out_of_play, *view.held):
        unseen.subtract(cards)
    for card, count in unseen.items():
        if count < 0:
            raise SetupError(f"{card} is listed too often: a card can be in one place only")

    # A family card lies on top of each stack. A final score counts all that are in it.
    family_cards = view.scores if view.outcome else [min(size, 1) for size in sizes]
    spare = [card for card in unseen.elements() if card in deck]
    fill_piles(stacks, family_cards, spare, "stack_sizes")
    spare += [card for card in unseen.elements() if card not in deck]
    fill_piles(stacks, sizes, spare, "stack_sizes")
    saved_and_seen = restore.__annotations__.keys() & View.__annotations__.keys()
    public = {name: getattr(view, name) for name in saved_and_seen}
    return restore(stacks=tuple(map(tuple, stacks)), set_aside=tuple(spare), **public)


KIND: Final = GameKind(
    "trumps",
    deal=deal,
    state=State,
    view=View,
    usual_players=2,
    rules=Rules,
    presets={
        "supertrumpf": {"ties": "tied", "choose_from": 3},
        "super-trunfo": {"super_trump": "loses"},
    },
    moves=get_args(Move),
    events=get_args(Event),
    ending=Ending,
    opening=opening,
    final_scores=lambda state: final_scores(state._table),
    movements=movements,
    start=restore,
    state_from_view=state_from_view,
    words="cardrules.trumps.words:describe",
    how_to_play="cardrules.trumps.words:how_to_play",
    view_text="cardrules.trumps.words:view_text",
    read_move="cardrules.trumps.words:read_move",
    knowledge="cardrules.trumps.knowledge:begin",
    bots={"casual": "cardrules.trumps.bots:casual", "expert": "cardrules.trumps.bots:expert"},
    encoding="cardrules.trumps.encoding:TrumpsEncoder",
    deal_with=deal_with,
    redeal="cardrules.trumps.knowledge:redeal",
)
