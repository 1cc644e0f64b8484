"""A call, and the round that follows it: T4 to T8."""

from cardrules.core.fields import Seats
from cardrules.core.seats import next_seat, starting_with
from cardrules.trumps.rules.events import CardsWon, RoundPlayed, Tied
from cardrules.trumps.rules.house_rules import Rules
from cardrules.trumps.rules.lookups import Lookups
from cardrules.trumps.rules.table import Cards, Log, Table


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
