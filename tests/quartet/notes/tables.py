"""What a player at a real table would report of a game."""

from itertools import combinations, product

from cardrules import deduction, quartet
from tests.quartet.positions import pack

NAMES = ["Ann", "Ben", "Cleo", "Dot"]


def notes_of(hand, players=3, families="ABC", size=4, seat=0, first=0, **rules):
    """Ann's notes, on a small pack whose cards are named by their codes."""
    deck, rules = pack(families, size), quartet.Rules(**rules)
    return deduction.Notes(
        deck, players, seat, hand, rules=rules, first=first, names=NAMES[:players]
    )


def told(notes, *lines):
    for line in lines:
        notes = notes.read(line)
    return notes


def reported(notes, report):
    """A report is the name of a method, and its arguments."""
    method, *arguments = report
    if method == "asked":
        return notes.asked(*arguments[:3], hit=arguments[3])
    return getattr(notes, method)(*arguments)


def opening(deck, rules, hands, stock, first, seat):
    """The state after a deal, and the reports of it, in the order of the rules."""
    state = quartet.start(deck, hands, stock=stock, to_move=first, rules=rules)
    drawn, reports, later = stock[: len(stock) - len(state.stock)], [], []
    for other in [*range(first, len(hands)), *range(first)]:
        laid, held = list(state.quartets[other]), set(hands[other])
        mine = set(state.hands[other]).union(*[deck.families[key] for key in laid])
        for card in [None, *[card for card in drawn if card in mine]]:
            held.add(card)
            if card and other == seat:
                later.append(("drew", seat, card))
            for key in [key for key in laid if held.issuperset(deck.families[key])]:
                laid.remove(key)
                (later if card else reports).append(("laid", other, key))
    return state, reports + later


def seen(state, events, seat):
    """The reports of one move, given the state before it."""
    reports, stock = [], list(state.stock)
    for event in events:
        match event:
            case quartet.Asked(asker, target, card, hit):
                reports.append(("asked", asker, target, card, hit))
            case quartet.Gave(giver, _, cards) if giver != seat:
                reports.append(("gave", *cards))
            case quartet.Drew(who):
                card = stock.pop(0)
                reports += [("drew", who, card)] * (who == seat)
            case quartet.LuckyDraw(who, card) if who != seat:
                reports.append(("drew", who, card))
            case quartet.Laid(who, key):
                reports.append(("laid", who, key))
    return reports


def dealt(deck, players, rules, rng):
    codes = [card.code for card in deck]
    rng.shuffle(codes)
    count = players * rules.hand_size if rules.hand_size else len(codes)
    return [codes[seat:count:players] for seat in range(players)], codes[count:]


def every_report(deck, rules, players, mover):
    """All that could be claimed about one card or family, true or not."""
    codes, seats = [card.code for card in deck], range(players)
    wanted = deck.families if rules.ask == "family" else codes
    asks = product({mover, (mover + 1) % players}, seats, wanted, (True, False))
    reports = [("asked", *ask) for ask in asks]
    reports += [*product(["laid"], seats, deck.families), *product(["drew"], seats, codes)]
    for family in deck.families.values():
        for size in range(1, len(family) + 1):
            reports += [("gave", *cards) for cards in combinations(family, size)]
    return reports
