"""The rules of Trumps, from the deal to the end.

Each seat has a face-down *stack*. The *caller* names a stat, every seat shows its top card, and the
best value takes them all. T1 to T11 and C1 to C4 are the rules' numbers in docs/trumps.md.

Each rule changes a `Table`. A move is played on a fresh copy of it, so earlier positions stay as
they were. If someone wants to know what happened, the rules also write events in a `log`.

Under a *variant*, which is a user's own house rule, some rules also ask it for a decision.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias, final

from cardrules.core import decisions
from cardrules.core.dealing import Chance
from cardrules.core.deck import CARDS_STOLEN, PENALTIES, RED, YELLOW, Deck
from cardrules.core.fields import Seats
from cardrules.core.protocols import Outcome, mypyc_attr
from cardrules.core.seats import (
    first_from,
    leaders,
    next_seat,
    seats_with_cards,
    starting_with,
    with_seat,
)
from cardrules.trumps.house_rules import Rules
from cardrules.trumps.lookups import Lookups, lookups_for, steals
from cardrules.trumps.moves import (
    Call,
    Called,
    CardsWon,
    Ending,
    Event,
    Move,
    PenaltyTurnedUp,
    Pick,
    RoundPlayed,
    Shown,
    Steal,
    Stole,
    Tied,
)

Cards: TypeAlias = tuple[str, ...]  # codes such as "A3", or "yellow" and "red"
Log: TypeAlias = list[Event] | None  # `None` when nobody asked for the events

_BUILT_IN: Final = Rules  # compiled code finds a `Final` name faster than an imported one


@final
@mypyc_attr(free_list_len=1)
class Table:
    """Where the cards lie, and whose turn it is."""

    __slots__ = (
        "called", "caller", "deck", "held", "lookups", "outcome", "playoff", "pot", "rounds_left",
        "rules", "set_aside", "spent", "stack_ran_out", "stacks", "to_move", "variant",
        "with_stack",
    )  # fmt: skip

    def __init__(
        self,
        deck: Deck,
        rules: Rules,
        lookups: Lookups,
        stacks: list[Cards],
        with_stack: Seats,
        held: tuple[Cards, ...],
        pot: Cards,
        set_aside: Cards,
        spent: Cards,
        caller: int,
        playoff: Seats,
        rounds_left: int | None,
        to_move: int | None = None,
        outcome: Outcome | None = None,
        called: str | None = None,
    ) -> None:
        self.deck = deck
        self.rules = rules  # the house rules
        self.variant = type(rules) is not _BUILT_IN
        self.lookups = lookups  # the deck's super trumps, and how its cards rank on each stat
        self.stacks = stacks  # each seat's cards, top first
        self.with_stack = with_stack  # the seats whose stack is not empty
        self.held = held  # each seat's face-up penalty cards
        self.pot = pot  # the cards of tied rounds
        self.set_aside = set_aside  # the cards that were not dealt
        self.spent = spent  # the penalty cards that have been played
        self.caller = caller
        self.playoff = playoff  # the seats that tied, if they alone play the next round
        self.rounds_left = rounds_left
        self.to_move = to_move
        self.outcome = outcome
        self.called = called  # the stat, while a round waits for the mover to pick a card
        self.stack_ran_out = False  # whether this move has left a seat without a stack

    def copy(self) -> Table:
        """The same cards, with nobody named to move yet."""
        return Table(
            self.deck,
            self.rules,
            self.lookups,
            self.stacks.copy(),
            self.with_stack,
            self.held,
            self.pot,
            self.set_aside,
            self.spent,
            self.caller,
            self.playoff,
            self.rounds_left,
        )

    def note_empty_stacks(self) -> None:
        """To be called when a stack may have run out, or an empty one has got cards."""
        self.with_stack = seats_with_cards(self.stacks)
        self.stack_ran_out = len(self.with_stack) < len(self.stacks)

    def in_the_round(self) -> Seats:
        """The seats that show a card when a stat is called."""
        return self.playoff or self.with_stack


# --- The deal: T1 to T3


def deal_table(deck: Deck, players: int, rules: Rules, chance: Chance, first: int) -> Table:
    """Shuffle and deal. Nothing after this is left to chance."""
    lookups = lookups_for(deck)
    stacks, left_over = deal_stacks(chance.shuffled(lookups.codes), players)
    if rules.penalty_cards:
        slip_in_penalty_cards(deck, stacks, chance)
    table = Table(
        deck,
        rules,
        lookups,
        stacks=[tuple(stack) for stack in stacks],
        with_stack=tuple(range(players)),
        held=((),) * players,
        pot=(),
        set_aside=lookups.in_deck_order(left_over),
        spent=(),
        caller=first,  # T3
        playoff=(),
        rounds_left=rules.max_rounds,
    )
    settle(table, (), None)
    return table


def deal_stacks(cards: list[str], players: int) -> tuple[list[list[str]], list[str]]:
    """T1: the stacks are equal, and the cards left over are set aside."""
    dealt = len(cards) - len(cards) % players
    return [cards[seat:dealt:players] for seat in range(players)], cards[dealt:]


def slip_in_penalty_cards(deck: Deck, stacks: list[list[str]], chance: Chance) -> None:
    """T2: each goes in at a random depth, round the table from a random seat."""
    penalties = chance.shuffled([YELLOW] * deck.yellow + [RED] * deck.red)
    seat = chance.below(len(stacks))
    for penalty in penalties:
        depth = chance.below(len(stacks[seat]) + 1)
        stacks[seat].insert(depth, penalty)
        seat = next_seat(seat, len(stacks))


# --- What may be played, and what a move does


def legal_moves(
    calls: tuple[Call, ...], mover: int, stacks: Sequence[object], held: Cards
) -> tuple[Move, ...]:
    """The mover may call a stat (T5), or play a penalty card that it holds (T10).

    A seat without a stack can only do the second (T11). All that counts of `stacks` is which are
    empty, so a view, which knows no more than their heights, passes those.
    """
    if not held:
        return calls
    may_steal = steals(held, steal_targets(mover, stacks))
    return calls + may_steal if stacks[mover] else may_steal


def after_move(before: Table, move: object, log: Log) -> Table:
    """A new table on which a legal move has been played."""
    mover, table = before.to_move, before.copy()
    assert mover is not None
    if isinstance(move, Call):
        if table.rules.choose_from is None or not wait_for_a_pick(table, move.stat, log):
            tied = play_round(table, move.stat, log)
            settle(table, tied, log)
    elif isinstance(move, Steal):
        steal(table, mover, move.penalty, move.target, log)
        settle(table, (), log)
    else:
        assert isinstance(move, Pick) and before.called is not None
        pick(table, mover, move.card, log)
        if not show_until_a_pick(table, before.called, yet_to_show(table, mover), log):
            tied = play_round(table, before.called, log)  # C4: the last card has been shown
            settle(table, tied, log)
    return table


# --- A call, and the round that follows it: T4 to T8


def play_round(table: Table, stat: str, log: Log) -> Seats:
    """T4: the top cards are shown, and the best wins. The result is the seats that tied, if any."""
    seats = table.in_the_round()
    shown = show_top_cards(table, seats)
    compared = contenders(table.lookups, shown, table.rules)
    best = best_cards(compared, table.lookups.ranks[stat])
    if table.variant:
        played = round_by_variant(table, round_played(table, stat, shown, compared, best))
        best = cards_of(played.best, played.cards)
    if log is not None:
        log.append(played if table.variant else round_played(table, stat, shown, compared, best))
    if table.rounds_left is not None:
        table.rounds_left -= 1

    if len(best) == 1:
        place = shown.index(best[0])
        win_round(table, seats[place], starting_with(place, shown), log)
        if table.variant:
            table.caller = caller_by_variant(table, played)
        return ()
    tied = seats_of(best, shown, seats)
    tie_round(table, tied, starting_with(seats.index(table.caller), shown), log)
    return tied


def show_top_cards(table: Table, seats: Seats) -> list[str]:
    """T4: every seat in the round takes the top card off its stack, and shows it."""
    stacks = table.stacks
    shown = []
    for seat in seats:
        stack = stacks[seat]
        shown.append(stack[0])
        stacks[seat] = stack[1:]
    return shown


def best_cards(cards: list[str], ranks: dict[str, int]) -> list[str]:
    """T5: the card with the best value, or those that tie for it. A missing value ranks last."""
    highest = -1
    for card in cards:
        rank = ranks[card]
        if rank > highest:
            best, highest = [card], rank
        elif rank == highest:
            best.append(card)
    return best


def contenders(lookups: Lookups, shown: list[str], rules: Rules) -> list[str]:
    """T6: the cards whose values count. A super trump shuts out all but the number-1 cards."""
    super_trumps = lookups.super_trumps
    if super_trumps.isdisjoint(shown) or rules.super_trump == "off":
        return shown
    if rules.super_trump == "wins":
        return [card for card in shown if card in super_trumps]
    rivals = lookups.ordinary_rivals[rules.rivals]
    if rules.super_trump == "loses" and not rivals.isdisjoint(shown):
        return [card for card in shown if card in rivals]
    return [card for card in shown if card in super_trumps or card in rivals]


def seats_of(cards: list[str], shown: list[str], seats: Seats) -> Seats:
    return tuple([seats[shown.index(card)] for card in cards])


def cards_of(seats: Seats, by_seat: tuple[str | None, ...]) -> list[str]:
    return [card for seat in seats if (card := by_seat[seat])]


def win_round(table: Table, winner: int, cards: Cards, log: Log) -> None:
    """T7: the winner takes the cards and the pot, and calls next."""
    take_with_pot(table, winner, cards, log)
    table.playoff = ()
    if table.rules.caller == "winner":
        table.caller = winner
    else:
        table.caller = next_seat(table.caller, len(table.stacks))


def take_with_pot(table: Table, seat: int, cards: Cards, log: Log) -> None:
    """T7: the cards, and then the pot, go under a seat's stack."""
    won = cards + table.pot
    table.pot = ()
    table.stacks[seat] += won
    if log is not None and won:
        log.append(CardsWon(seat, won))


def tie_round(table: Table, tied: Seats, cards: Cards, log: Log) -> None:
    """T8: the cards stay on the table, in front of the pot."""
    table.pot = cards + table.pot
    if table.rules.ties == "tied":
        table.playoff = tied
    if log is not None:
        log.append(Tied(tied, cards))


def round_played(
    table: Table, stat: str, shown: list[str], compared: list[str], best: list[str]
) -> RoundPlayed:
    """The event of a round, which names seats where the rules above name cards."""
    card_of = dict(zip(table.in_the_round(), shown, strict=True))
    seat_of = {card: seat for seat, card in card_of.items()}.__getitem__
    cards = tuple(map(card_of.get, range(len(table.stacks))))
    counted, winners = tuple(map(seat_of, compared)), tuple(map(seat_of, best))
    return RoundPlayed(table.caller, stat, cards, counted, winners)


# --- The yellow and the red card: T9 to T11


def turn_up(table: Table, seat: int, log: Log) -> None:
    """T9: the penalty cards on top of a stack go beside it, face up, where the seat holds them."""
    stack, count = table.stacks[seat], 0
    while count < len(stack) and stack[count] in PENALTIES:
        if log is not None:
            log.append(PenaltyTurnedUp(seat, stack[count]))
        count += 1
    table.held = with_seat(table.held, seat, yellow_first(table.held[seat] + stack[:count]))
    table.stacks[seat] = stack[count:]


def steal_targets(thief: int, stacks: Sequence[object]) -> Seats:
    """T10: a steal is from another seat's stack that is not empty."""
    return tuple([seat for seat in seats_with_cards(stacks) if seat != thief])


def steal(table: Table, thief: int, penalty: str, target: int, log: Log) -> None:
    """T10: cards go from the top of the target's stack to the bottom of the thief's."""
    stolen = table.stacks[target][: CARDS_STOLEN[penalty]]
    table.stacks[target] = table.stacks[target][len(stolen) :]
    table.stacks[thief] += stolen
    table.note_empty_stacks()
    spend(table, thief, penalty)
    if log is not None:
        log.append(Stole(thief, penalty, target, len(stolen)))


def spend(table: Table, seat: int, penalty: str) -> None:
    """T10: a penalty card that is played leaves the game."""
    kept = list(table.held[seat])
    kept.remove(penalty)
    table.held = with_seat(table.held, seat, tuple(kept))
    table.spent = yellow_first([*table.spent, penalty])


def in_last_stand(table: Table) -> list[int]:
    """T11: a seat that has no stack but holds a penalty card is not out yet."""
    if not (any(table.held) and table.rules.last_stand):
        return []
    return [seat for seat, held in enumerate(table.held) if held and not table.stacks[seat]]


def yellow_first(penalties: Iterable[str]) -> Cards:
    """Face-up penalty cards have no order, so they are always kept in this one."""
    return tuple(sorted(penalties, key=CARDS_STOLEN.__getitem__))


# --- After the deal and after every move: six steps, which name a mover or end the game


def settle(table: Table, tied: Seats, log: Log) -> None:
    """Run the steps in order. A step that names a mover or ends the game is the last to run."""
    turn_up_penalty_cards(table, log)
    if begin_last_stand(table):
        return
    if end_without_a_rival(table, tied, log):
        return
    narrow_playoff(table, log)
    if end_at_a_limit(table):
        return
    let_caller_move(table)


def turn_up_penalty_cards(table: Table, log: Log) -> None:
    """Step 1: no stack keeps a penalty card on top, and a seat may be left without a stack."""
    for seat in table.with_stack:
        stack = table.stacks[seat]
        if not stack or stack[0] in CARDS_STOLEN:
            turn_up(table, seat, log)
            table.note_empty_stacks()


def begin_last_stand(table: Table) -> bool:
    """Step 2: a seat in its last stand must steal, if there is a stack to steal from."""
    if table.stack_ran_out and table.with_stack and (seats := in_last_stand(table)):
        table.to_move = first_from(table.caller, seats)
        return True
    return False


def end_without_a_rival(table: Table, tied: Seats, log: Log) -> bool:
    """Step 3: the only seat with a stack wins. If there is none, those that tied share the win."""
    if len(table.with_stack) > 1:
        return False
    if table.with_stack:
        take_with_pot(table, table.with_stack[0], (), log)
        end_game(table, table.with_stack, Ending.ALL_CARDS)
    else:
        end_game(table, tied, Ending.DRAW)
    return True


def narrow_playoff(table: Table, log: Log) -> None:
    """Step 4: seats without a stack leave a play-off, and the last one left has won it."""
    if table.playoff:
        table.playoff = tuple([seat for seat in table.playoff if table.stacks[seat]])
        if len(table.playoff) == 1:
            win_round(table, table.playoff[0], (), log)


def end_at_a_limit(table: Table) -> bool:
    """Step 5: where a house rule ends the game early, the seats with most family cards win."""
    if table.stack_ran_out and table.rules.end == "first_out":
        reason = Ending.FIRST_OUT
    elif table.rounds_left is not None and table.rounds_left == 0:
        reason = Ending.ROUND_LIMIT
    elif table.variant and decisions.is_over(table.rules, tuple(map(len, table.stacks))):
        reason = Ending.HOUSE_RULE
    else:
        return False
    end_game(table, leaders(final_scores(table)), reason)
    return True


def let_caller_move(table: Table) -> None:
    """Step 6: the caller moves, or else the first seat after it that can play."""
    seats = table.in_the_round()
    if table.caller not in seats:
        table.caller = first_from(table.caller, seats)
    table.to_move = table.caller
    if table.variant:  # a faulty answer must stop this move, and not every later look at the table
        calls_by_variant(table.lookups, table.rules, table.pot)


# --- The end


def seats_out(table: Table) -> Seats:
    """A seat is out when it has no stack, and no last stand to make."""
    if len(table.with_stack) == len(table.stacks):
        return ()
    standing = in_last_stand(table)
    return tuple([s for s, stack in enumerate(table.stacks) if not stack and s not in standing])


def end_game(table: Table, winners: Seats, reason: Ending) -> None:
    """A finished game has an outcome, and no mover and no play-off."""
    table.playoff = ()
    table.outcome = Outcome(winners, final_scores(table), reason)


def final_scores(table: Table) -> tuple[int, ...]:
    """A final score is the number of family cards in a seat's stack."""
    return tuple(len(stack) - sum(map(stack.count, PENALTIES)) for stack in table.stacks)


# --- The house rule `choose_from`, under which a seat with few cards picks one: C1 to C4


def is_short(rules: Rules, height: int) -> bool:
    """C1: a seat whose stack is short sees all of it."""
    return rules.choose_from is not None and height <= rules.choose_from


def must_pick(rules: Rules, height: int) -> bool:
    """C2: a short seat picks even with one family card, so as not to betray its penalty cards."""
    return height > 1 and is_short(rules, height)


def showing_order(table: Table) -> Seats:
    """C2: the seats in the round show their cards one by one, from the caller."""
    seats = table.in_the_round()
    return starting_with(seats.index(table.caller), list(seats))


def wait_for_a_pick(table: Table, stat: str, log: Log) -> bool:
    """C2: after a call, the round waits if any seat in it must pick."""
    seats = showing_order(table)
    if not any(must_pick(table.rules, len(table.stacks[seat])) for seat in seats):
        return False
    if log is not None:
        log.append(Called(table.caller, stat))
    return show_until_a_pick(table, stat, seats, log)


def show_until_a_pick(table: Table, stat: str, seats: Seats, log: Log) -> bool:
    """C2, C3: these seats show their top cards, until one must pick. That seat is then to move."""
    for seat in seats:
        if must_pick(table.rules, len(table.stacks[seat])):
            table.called, table.to_move = stat, seat
            return True
        if log is not None:
            log.append(Shown(seat, table.stacks[seat][0], 0))
    return False


def pick(table: Table, seat: int, card: str, log: Log) -> None:
    """C2: the card goes to the top, and the rest keep their order."""
    stack = table.stacks[seat]
    depth = stack.index(card)
    table.stacks[seat] = (card, *stack[:depth], *stack[depth + 1 :])
    if log is not None:
        log.append(Shown(seat, card, depth))


def yet_to_show(table: Table, picker: int) -> Seats:
    """C2: the seats that show their cards after this one."""
    seats = showing_order(table)
    return seats[seats.index(picker) + 1 :]


def shown_so_far(table: Table) -> tuple[str | None, ...]:
    """C3: the card that each seat has shown. It still counts as the top of the seat's stack."""
    if table.called is None:
        return ()
    seats = showing_order(table)
    done = set(seats[: seats.index(table.to_move)])
    return tuple(stack[0] if seat in done else None for seat, stack in enumerate(table.stacks))


def picks(stack: Cards) -> tuple[Pick, ...]:
    """C3: a picker's only moves are its family cards, in the order of its stack."""
    return tuple([Pick(card) for card in stack if card not in PENALTIES])


# --- What a variant decides. It is given public facts, and chooses without moving a card.


def calls_by_variant(lookups: Lookups, rules: Rules, pot: Cards) -> tuple[Call, ...]:
    """T5: it may allow only some of the stats."""
    usual = tuple(lookups.ranks)
    stats = decisions.some_of(usual, rules, "callable_stats", usual, pot)
    return tuple([call for call in lookups.calls if call.stat in stats])


def winners_by_variant(
    deck: Deck, rules: Rules, usual: Seats, stat: str, cards: tuple[str | None, ...]
) -> Seats:
    """T4: it may name any seats in the round as the best."""
    seats = seats_with_cards(cards)
    return decisions.some_of(seats, rules, "round_winners", usual, stat, cards, deck)


def round_by_variant(table: Table, usual: RoundPlayed) -> RoundPlayed:
    """T6: a super trump has shut a card out only if the variant went by the usual result.

    One that names the usual winner may have its own reason. It has, if it still names that winner
    when it is told that the shut-out seats have won.
    """
    deck, seats = table.deck, table.in_the_round()
    best = winners_by_variant(deck, table.rules, usual.best, usual.stat, usual.cards)
    shut_out = tuple([seat for seat in seats if seat not in usual.contenders])
    if best is usual.best or (
        best == usual.best
        and shut_out
        and best != winners_by_variant(deck, table.rules, shut_out, usual.stat, usual.cards)
    ):
        return usual
    return RoundPlayed(usual.caller, usual.stat, usual.cards, seats, best)


def caller_by_variant(table: Table, played: RoundPlayed) -> int:
    """T7: it may name any seat to call after a round is won."""
    players = len(table.stacks)
    return decisions.a_seat(players, table.rules, "next_caller", table.caller, played, table.deck)
