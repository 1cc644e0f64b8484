"""The rules of Quartet, from the deal to the end.

Each seat has a *hand*, and asks the others for the cards that it needs to complete a *family*. A
complete family is a *quartet*. Q1 to Q8 are the rules' numbers in docs/quartet.md.

Each rule changes a `Table`. A move is played on a fresh copy of it, so earlier positions stay as
they were. If someone wants to know what happened, the rules also write events in a `log`.

Under a *variant*, which is a user's own house rule, some rules also ask it for a decision.

A hand is a `CardSet`, and some seats are a `SeatSet`. As with Python's sets, `|` joins two of them,
`&` gives what is in both, and an empty one is false.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, TypeAlias, final

from cardrules.core import decisions
from cardrules.core.dealing import Chance
from cardrules.core.deck import Deck
from cardrules.core.protocols import Outcome, mypyc_attr
from cardrules.core.seats import first_from, leaders, next_seat, seats_from, with_seat
from cardrules.quartet.house_rules import Rules
from cardrules.quartet.lookups import (
    CardSet,
    Family,
    Lookups,
    SeatSet,
    Wanted,
    all_but,
    has_all,
    has_any,
    in_order,
    lookups_for,
    with_cards,
    without,
)
from cardrules.quartet.moves import Ask, Asked, Drew, Ending, Event, Gave, Laid, LuckyDraw

Log: TypeAlias = list[Event] | None  # `None` when nobody asked for the events

_BUILT_IN: Final = Rules  # compiled code finds a `Final` name faster than an imported one


@final
@mypyc_attr(free_list_len=1)
class Table:
    """Where the cards lie, and whose turn it is."""

    __slots__ = (
        "deck", "families", "hands", "in_play", "lookups", "quartets", "rules", "seats_in", "stock",
        "targets", "to_move", "variant",
    )  # fmt: skip

    def __init__(
        self,
        deck: Deck,
        rules: Rules,
        lookups: Lookups,
        hands: list[CardSet],
        stock: tuple[str, ...],
        quartets: tuple[tuple[str, ...], ...],
        families: tuple[Family, ...],
        in_play: CardSet,
        seats_in: SeatSet,
    ) -> None:
        self.deck = deck
        self.rules = rules  # the house rules
        self.variant = type(rules) is not _BUILT_IN
        self.lookups = lookups  # the deck's cards and families as sets
        self.hands = hands
        self.stock = stock  # the cards that were not dealt, top first
        self.quartets = quartets  # the keys of the families that each seat has laid
        self.families = families  # those that are still to be completed
        self.in_play = in_play  # and their cards
        self.seats_in = seats_in  # the seats that still play
        self.to_move: int | None = None
        self.targets: SeatSet = 0  # the seats that the mover may ask

    def copy(self) -> Table:
        """The same cards, with nobody named to move yet."""
        return Table(
            self.deck,
            self.rules,
            self.lookups,
            self.hands.copy(),
            self.stock,
            self.quartets,
            self.families,
            self.in_play,
            self.seats_in,
        )


# --- The deal: Q1 to Q3


def deal_table(deck: Deck, players: int, rules: Rules, chance: Chance, first: int) -> Table:
    """Q1: shuffle the family cards, and deal. Nothing after this is left to chance."""
    cards = chance.shuffled(lookups_for(deck, rules).codes)
    hands, stock = deal_hands(cards, players, rules.hand_size)
    return first_table(deck, rules, hands, stock, [()] * players, first)


def deal_hands(
    cards: list[str], players: int, hand_size: int | None
) -> tuple[list[list[str]], list[str]]:
    """Q1: the cards go round the table, so the lowest seats may get one more. Any rest is stock."""
    dealt = len(cards) if hand_size is None else hand_size * players
    return [cards[seat:dealt:players] for seat in range(players)], cards[dealt:]


def usual_family_size(deck: Deck) -> int:
    """Q2: all families have one size, two or more. In a faulty deck, it is the size of most."""
    sizes = [len(codes) for codes in deck.families.values()]
    return max(set(sizes), key=lambda size: (size > 1, sizes.count(size), size))


def first_table(
    deck: Deck,
    rules: Rules,
    hands: Sequence[Sequence[str]],
    stock: Sequence[str],
    quartets: Sequence[Sequence[str]],
    first: int,
) -> Table:
    """Q3: the cards are put on the table, any quartets are laid, and the first seat is to ask."""
    lookups = lookups_for(deck, rules)
    hand_sets = [lookups.card_set(hand) for hand in hands]
    in_play = sum(hand_sets) | lookups.card_set(stock)
    table = Table(
        deck,
        rules,
        lookups,
        hands=hand_sets,
        stock=tuple(stock),
        quartets=tuple([lookups.in_deck_order(keys) if keys else () for keys in quartets]),
        families=lookups.families_of(in_play),
        in_play=in_play,
        seats_in=0,
    )
    for seat in range(len(hands)):
        lay_quartets(table, seat, None)
    settle(table, first, None)
    pass_turn(table, first)
    return table


# --- What may be asked: Q4


def targets(mover: int, seats_in: SeatSet) -> SeatSet:
    """Q4: the mover asks one other seat, which must have cards."""
    return all_but(mover, seats_in)


def askable(rules: Rules, family: CardSet, hand: CardSet) -> CardSet:
    """Q4: the mover may ask for the cards of a family that it lacks, if it holds one of them.

    Under `ask="family"`, it may ask for a family if it could ask for one of its cards.
    """
    if not (family & hand or rules.any_family):
        return 0
    return family if rules.bluff else without(family, hand)


def legal_moves(
    lookups: Lookups, hand: CardSet, families: tuple[Family, ...], seats: SeatSet
) -> tuple[Ask, ...]:
    """Q4: an ask for all that is `askable` of each family, from each of the mover's targets."""
    return lookups.asks(askable, families, hand, seats)


# --- An ask, and what comes of it: Q5


def after_move(before: Table, move: Any, log: Log) -> Table:
    """A new table on which a legal `Ask` has been played."""
    asker, target, table = before.to_move, move.target, before.copy()
    assert asker is not None
    due = ask(table, asker, target, move.card, log)
    if table.variant:
        due = mover_by_variant(before, due, asker, target, move.card)
    if not table.hands[asker] or not table.hands[target] or table.variant:
        settle(table, asker, log)
    pass_turn(table, due)
    return table


def ask(table: Table, asker: int, target: int, name: str, log: Log) -> int:
    """Q5: after a hit the asker is due to ask again, and after a miss the target is due."""
    wanted = table.lookups.wanted[name]
    hit = has_any(table.hands[target], wanted.cards)
    if log is not None:
        log.append(Asked(asker, target, name, hit))
    if hit:
        hand_over(table, target, asker, wanted, log)
        return asker
    if table.stock and draw_after_miss(table, asker, wanted, log):
        return asker
    return target if table.rules.after_miss == "asked" else next_seat(asker, len(table.hands))


def hand_over(table: Table, giver: int, asker: int, wanted: Wanted, log: Log) -> None:
    """Q5: on a hit the asker gets the card, or all that the giver has of the family."""
    cards = table.hands[giver] & wanted.cards
    if log is not None and table.rules.ask == "family":
        log.append(Gave(giver, asker, table.lookups.cards(cards)))
    table.hands[giver] = without(table.hands[giver], cards)
    table.hands[asker] |= cards
    lay_if_complete(table, asker, wanted.family, log)


# --- A complete family: Q6


def lay_if_complete(table: Table, seat: int, family: Family, log: Log) -> None:
    """Q6: a complete family leaves the hand at once, and is one of the seat's quartets."""
    if has_all(table.hands[seat], family.cards):
        table.hands[seat] = without(table.hands[seat], family.cards)
        table.in_play = without(table.in_play, family.cards)
        table.families = tuple([other for other in table.families if other is not family])
        laid = table.lookups.in_deck_order([*table.quartets[seat], family.key])
        table.quartets = with_seat(table.quartets, seat, laid)
        if log is not None:
            log.append(Laid(seat, family.key))


def lay_quartets(table: Table, seat: int, log: Log) -> None:
    """Q6: after several cards have come at once, the families are laid in deck order."""
    for family in table.families:
        lay_if_complete(table, seat, family, log)


# --- Who moves next, and the end: Q7 and Q8


def settle(table: Table, first: int, log: Log) -> None:
    """Q7: a seat without cards is out, unless it can draw. After an early end, nobody plays on."""
    over = ends_early(table) or (bool(table.stock) and refill(table, first, log))
    table.seats_in = 0 if over else with_cards(table.hands)


def ends_early(table: Table) -> bool:
    """Whether a house rule ends the game while some families are still in play."""
    if first_is_out(table):
        return True
    return table.variant and bool(table.families) and decisions.is_over(table.rules, table.quartets)


def first_is_out(table: Table) -> bool:
    """Under `first_out`, the game ends when a seat has no cards."""
    return table.rules.end == "first_out" and not all(table.hands)


def pass_turn(table: Table, due: int) -> None:
    """Q7: the seat that is due moves, or else the first after it that has cards."""
    if table.seats_in:
        mover = due if table.hands[due] else first_from(due, in_order(table.seats_in))
        table.to_move, table.targets = mover, targets(mover, table.seats_in)
        if table.variant and table.targets:
            table.targets = targets_by_variant(table.rules, mover, table.targets)


def scores(table: Table) -> tuple[int, ...]:
    """Q8: a score is a number of quartets."""
    return tuple(map(len, table.quartets))


def outcome(table: Table) -> Outcome | None:
    """Q8: the game is over when nobody is to move, and most quartets wins."""
    if table.to_move is not None:
        return None
    early = Ending.FIRST_OUT if first_is_out(table) else Ending.HOUSE_RULE
    reason = early if table.families else Ending.ALL_LAID
    return Outcome(leaders(scores(table)), scores(table), reason)


# --- The stock, which there is under the house rule `hand_size`


def draw(table: Table, seat: int, log: Log) -> str:
    """The seat takes the top card of the stock, which the others do not see."""
    card, table.stock = table.stock[0], table.stock[1:]
    table.hands[seat] |= table.lookups.bit[card]
    if log is not None:
        log.append(Drew(seat))
    return card


def draw_after_miss(table: Table, asker: int, wanted: Wanted, log: Log) -> bool:
    """After a miss the asker draws from the stock. The result is whether the draw was lucky."""
    card = draw(table, asker, log)
    lucky = table.rules.lucky_draw and has_any(wanted.cards, table.lookups.bit[card])
    if lucky and log is not None:
        log.append(LuckyDraw(asker, card))
    lay_if_complete(table, asker, table.lookups.family_of[card], log)
    return lucky


def refill(table: Table, first: int, log: Log) -> bool:
    """While the stock lasts, each seat without cards draws, round the table from `first`.

    The result is whether a quartet that was drawn so has ended the game early.
    """
    for seat in seats_from(first, len(table.hands)):
        while table.stock and not table.hands[seat]:
            for _ in range(min(table.rules.refill, len(table.stock))):
                draw(table, seat, log)
            in_play = table.in_play
            lay_quartets(table, seat, log)
            if table.in_play != in_play and ends_early(table):
                return True
    return False


# --- What a variant decides. It is given public facts, and chooses without moving a card.


def targets_by_variant(rules: Rules, mover: int, usual: SeatSet) -> SeatSet:
    """Q4: it may allow only some of the targets."""
    seats = in_order(usual)
    return sum([1 << seat for seat in decisions.some_of(seats, rules, "targets", seats, mover)])


def mover_by_variant(before: Table, usual: int, asker: int, target: int, name: str) -> int:
    """Q5: it may name any seat to be due after an ask."""
    hit = has_any(before.hands[target], before.lookups.wanted[name].cards)
    asked = Asked(asker, target, name, hit)
    return decisions.a_seat(len(before.hands), before.rules, "next_mover", usual, asked)
