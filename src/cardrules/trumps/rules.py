"""The game of Trumps itself. T1 to T11 are the rules' numbers in the docs.

Read `dealing` (T1 to T3), `round` (T4 to T8), `penalties` (T9 to T11), `settling` and
`picking` (C1 to C4), in that order.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias, cast, final

from cardrules.core.checks import as_integer, listing, quote
from cardrules.core.compiling import mypyc_attr
from cardrules.core.deck import CARDS_STOLEN, PENALTIES, Deck
from cardrules.core.errors import Refusal
from cardrules.core.fields import Seats
from cardrules.core.protocols import (
    AsSent,
    Move,
    Objection,
    Outcome,
    bad_target,
    not_a_move,
    out_of_turn,
)
from cardrules.core.seats import (
    first_from,
    leaders,
    next_seat,
    seats_with_cards,
    starting_with,
    with_seat,
)
from cardrules.trumps.house_rules import Rules
from cardrules.trumps.lookups import Lookups
from cardrules.trumps.moves import (
    Call,
    Called,
    CardsWon,
    Ending,
    Event,
    PenaltyTurnedUp,
    Pick,
    RoundPlayed,
    Shown,
    Steal,
    Stole,
    Tied,
)
from cardrules.trumps.moves import Move as TrumpsMove

# --- Where the cards lie in a game of Trumps. A move is played on a fresh copy of the table. Once
# a `State` wraps it, it never changes again.

Cards: TypeAlias = tuple[str, ...]
Log: TypeAlias = list[Event] | None  # `None` when nobody asked for the events


@final
@mypyc_attr(free_list_len=1)
class Table:
    __slots__ = (
        "called", "caller", "deck", "held", "lookups", "outcome", "playoff", "pot", "rounds_left",
        "rules", "set_aside", "spent", "stack_ran_out", "stacks", "to_move", "with_stack",
    )  # fmt: skip

    def __init__(
        self,
        deck: Deck,
        rules: Rules,
        lookups: Lookups,
        stacks: list[Cards],
        held: tuple[Cards, ...],
        pot: Cards,
        set_aside: Cards,
        spent: Cards,
        caller: int,
        playoff: Seats,
        rounds_left: int | None,
        with_stack: Seats,
        to_move: int | None = None,
        outcome: Outcome | None = None,
        called: str | None = None,
    ) -> None:
        self.deck = deck
        self.rules = rules
        self.lookups = lookups
        self.stacks = stacks
        self.held = held
        self.pot = pot
        self.set_aside = set_aside
        self.spent = spent
        self.caller = caller
        self.playoff = playoff
        self.rounds_left = rounds_left
        self.with_stack = with_stack  # `seats_with_cards(stacks)`, kept because every move needs it
        self.to_move = to_move
        self.outcome = outcome
        self.called = called  # the stat, while a round waits for the mover to pick a card
        self.stack_ran_out = False  # whether `note_empty_stacks` found one during this move

    def copy(self) -> Table:
        """The same cards, with nobody named to move yet."""
        return Table(
            self.deck,
            self.rules,
            self.lookups,
            self.stacks.copy(),
            self.held,
            self.pot,
            self.set_aside,
            self.spent,
            self.caller,
            self.playoff,
            self.rounds_left,
            self.with_stack,
        )

    def note_empty_stacks(self) -> None:
        """To be called when a stack may have run out, or an empty one has got cards."""
        self.with_stack = seats_with_cards(self.stacks)
        self.stack_ran_out = len(self.with_stack) < len(self.stacks)

    def in_the_round(self) -> Seats:
        """The seats that show a card when a stat is called."""
        return self.playoff or self.with_stack

    def out_of_play(self) -> Cards:
        """The deck's cards that are nowhere on this table: family cards, yellow, and then red."""
        places = (*self.stacks, *self.held, self.pot, self.set_aside, self.spent)
        deck = self.deck
        if sum(map(len, places)) == len(deck) + deck.yellow + deck.red:
            return ()
        present = [card for place in places for card in place]
        codes = set(present)
        absent = [code for code in self.lookups.codes if code not in codes]
        for penalty, count in zip(PENALTIES, (deck.yellow, deck.red), strict=True):
            absent += [penalty] * (count - present.count(penalty))
        return tuple(absent)


# --- The yellow and the red card: T9 to T11.


def turn_up(table: Table, seat: int, log: Log) -> None:
    """T9: the penalty cards on top of a stack go beside it, face up, where the seat holds them."""
    stack, count = table.stacks[seat], 0
    while count < len(stack) and stack[count] in PENALTIES:
        if log is not None:
            log.append(PenaltyTurnedUp(seat, stack[count]))
        count += 1
    table.held = with_seat(table.held, seat, yellow_first(table.held[seat] + stack[:count]))
    table.stacks[seat] = stack[count:]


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
    if not table.rules.last_stand:
        return []
    return [seat for seat, held in enumerate(table.held) if held and not table.stacks[seat]]


def yellow_first(penalties: Iterable[str]) -> Cards:
    """Face-up penalty cards have no order, so they are always kept in this one."""
    return tuple(sorted(penalties, key=CARDS_STOLEN.__getitem__))


# --- The house rule `choose_from`, under which a seat with few cards picks one: C1 to C4.


def is_short(rules: Rules, height: int) -> bool:
    """C1: a seat whose stack is short sees all of it."""
    return rules.choose_from is not None and height <= rules.choose_from


def must_pick(rules: Rules, height: int) -> bool:
    """C2: it goes by the height alone, or the table would learn of a buried penalty card."""
    return height > 1 and is_short(rules, height)


def showing_order(table: Table) -> tuple[int, ...]:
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


def show_until_a_pick(table: Table, stat: str, seats: tuple[int, ...], log: Log) -> bool:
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


def yet_to_show(table: Table, picker: int) -> tuple[int, ...]:
    """The seats that show their cards after this one."""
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


# --- A call, and the round that follows it: T4 to T8.


def play_round(table: Table, stat: str, log: Log) -> Seats:
    """Play a round for a stat that was called. The result is the seats that tied, if any did."""
    seats = table.in_the_round()
    shown = show_top_cards(table, seats)
    compared = contenders(table.lookups, shown, table.rules)
    best = best_cards(compared, table.lookups.ranks[stat])
    if log is not None:
        log.append(_round_played(table, stat, shown, compared, best))
    if table.rounds_left is not None:
        table.rounds_left -= 1

    if len(best) == 1:
        place = shown.index(best[0])
        win_round(table, seats[place], starting_with(place, shown), log)
        return ()
    tied = _owners(best, shown, seats)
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
    """T4, T5: the card with the best value, or the cards that tie for it."""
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
        return _only(super_trumps, shown)
    rivals = lookups.ordinary_rivals[rules.rivals]
    if rules.super_trump == "loses" and not rivals.isdisjoint(shown):
        return _only(rivals, shown)
    return [card for card in shown if card in super_trumps or card in rivals]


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


def _only(kind: frozenset[str], shown: list[str]) -> list[str]:
    return [card for card in shown if card in kind]


def _owners(cards: list[str], shown: list[str], seats: Seats) -> Seats:
    return tuple([seats[shown.index(card)] for card in cards])


def _round_played(
    table: Table, stat: str, shown: list[str], compared: list[str], best: list[str]
) -> RoundPlayed:
    seats = table.in_the_round()
    card_of = dict(zip(seats, shown, strict=True))
    cards = tuple(map(card_of.get, range(len(table.stacks))))
    seat_of = {card: seat for seat, card in card_of.items()}.__getitem__
    return RoundPlayed(
        table.caller, stat, cards, tuple(map(seat_of, compared)), tuple(map(seat_of, best))
    )


# --- The six steps after the deal and after every move, which name a mover or end the game.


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
    """Step 1: no stack keeps a penalty card on top. It also notes which stacks have run out."""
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


def end_game(table: Table, winners: Seats, reason: Ending) -> None:
    table.playoff = ()
    table.outcome = Outcome(winners, final_scores(table), reason)


def final_scores(table: Table) -> tuple[int, ...]:
    """A final score is the number of family cards in a seat's stack."""
    return tuple(len(stack) - sum(map(stack.count, PENALTIES)) for stack in table.stacks)


def seats_out(table: Table) -> Seats:
    """A seat is out when it has no stack, and no last stand to make."""
    if len(table.with_stack) == len(table.stacks):
        return ()
    standing = in_last_stand(table) if any(table.held) else []
    return tuple([s for s, stack in enumerate(table.stacks) if not stack and s not in standing])


# --- What each move of Trumps does.


def after_move(before: Table, move: Move, log: Log) -> Table:
    """A new table on which a legal move has been played."""
    table = before.copy()
    if isinstance(move, Call):
        if table.rules.choose_from is None or not wait_for_a_pick(table, move.stat, log):
            tied = play_round(table, move.stat, log)
            settle(table, tied, log)
    elif isinstance(move, Steal):
        assert before.to_move is not None
        steal(table, before.to_move, move.penalty, move.target, log)
        settle(table, (), log)
    else:
        stat, picker = before.called, before.to_move
        assert isinstance(move, Pick) and stat is not None and picker is not None
        pick(table, picker, move.card, log)
        if not show_until_a_pick(table, stat, yet_to_show(table, picker), log):
            tied = play_round(table, stat, log)  # C4: the last card has been shown
            settle(table, tied, log)
    return table


# --- Which moves of Trumps are legal, and why the others are not. It goes by what the mover sees.


def legal_moves(
    lookups: Lookups, mover: int, stacks: Sequence[object], held: tuple[str, ...]
) -> tuple[TrumpsMove, ...]:
    """The calls in deck order, and then the steals. A view passes its stacks' sizes."""
    if not held:
        return lookups.calls  # T5: any stat may be called
    steals = _steals(held, _targets(mover, stacks))
    return lookups.calls + steals if stacks[mover] else steals  # T11: no call without a stack


@lru_cache(maxsize=64)
def _steals(held: tuple[str, ...], targets: tuple[int, ...]) -> tuple[Steal, ...]:
    return tuple([Steal(card, seat) for card in PENALTIES if card in held for seat in targets])


def _targets(mover: int, stacks: Sequence[object]) -> tuple[int, ...]:
    """T10: a steal is from another seat's stack that is not empty."""
    return tuple(seat for seat in seats_with_cards(stacks) if seat != mover)


def objection(table: Table, move: object, seat: object) -> Objection | None:
    """What is wrong with a move that a seat sent, or `None` if it is legal."""
    mover = table.to_move
    if mover is None or (seat is not None and as_integer(seat) != mover):
        return out_of_turn(seat, mover)
    if table.called is not None and type(move) in (Call, Steal, Pick):
        return _objection_while_picking(table, mover, move)
    if type(move) is Call:
        return _objection_to_call(table, mover, cast("AsSent", move).stat)
    if type(move) is Steal:
        return _objection_to_steal(
            table, mover, cast("AsSent", move).penalty, cast("AsSent", move).target
        )
    if type(move) is Pick:
        return Objection(Refusal.NO_PICK_DUE, "no round waits for a pick: call a stat first")
    example = f"trumps.Call({quote(table.deck.stats[0].key)})"
    call_or_steal = f"a trumps.Call or a trumps.Steal, such as {example}"
    forms = call_or_steal if table.called is None else "a trumps.Pick"
    return not_a_move(move, "Trumps", forms)


def _objection_while_picking(table: Table, mover: int, move: object) -> Objection | None:
    cards = [pick.card for pick in picks(table.stacks[mover])]
    advice = f"pick one of {listing(cards)}"
    if not isinstance(move, Pick):
        return Objection(Refusal.MUST_PICK, f"the round waits for seat {mover}: {advice}")
    card = cast("AsSent", move).card
    if not isinstance(card, str) or card not in cards:
        problem = f"{quote(card)} is not a family card in the stack of seat {mover}"
        return Objection(Refusal.NOT_IN_STACK, f"{problem}: {advice}")
    return None


def _objection_to_call(table: Table, mover: int, stat: object) -> Objection | None:
    if not table.stacks[mover]:
        problem = f"seat {mover} has no stack, so it must play its {table.held[mover][0]} card"
        return Objection(Refusal.MUST_STEAL, problem)
    if not isinstance(stat, str) or stat not in table.lookups.ranks:
        advice = f"call one of {listing(table.lookups.ranks)}"
        return Objection(Refusal.NO_SUCH_STAT, f"the deck has no stat {quote(stat)}: {advice}")
    return None


def _objection_to_steal(
    table: Table, mover: int, penalty: object, target: object
) -> Objection | None:
    held, targets = table.held[mover], _targets(mover, table.stacks)
    if not isinstance(penalty, str) or penalty not in PENALTIES:
        problem = f"{quote(penalty)} is not a penalty card: those are 'yellow' and 'red'"
        return Objection(Refusal.PENALTY_NOT_HELD, problem)
    if penalty not in held:
        advice = f"it holds {listing(held)}" if held else "it holds none, so call a stat"
        problem = f"seat {mover} holds no {quote(penalty)} card: {advice}"
        return Objection(Refusal.PENALTY_NOT_HELD, problem)
    if type(target) is not int or target not in targets:
        return bad_target(target, mover, len(table.stacks), targets)
    return None
