"""The casual and the expert player of Quartet.

The casual player remembers the last few asks. The expert counts the deals that fit, leans those
odds by what its rivals chose to ask, and weighs both ends of each ask: the run to a quartet that a
hit may start, and what a miss gives away and hands over.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log, prod
from operator import mul
from typing import Final, NamedTuple, TypeAlias

from cardrules.core.decisions import decides
from cardrules.core.protocols import Event
from cardrules.core.seats import leaders, seats_with_cards
from cardrules.core.turn import Turn
from cardrules.quartet import Ask, Asked, LuckyDraw, Rules, View
from cardrules.quartet.knowledge import Clues, cards_named, family_key
from cardrules.quartet.solver import Solver, shares

# --- The casual player. Its numbers are rules of thumb, which no script gives.

_ASKS_REMEMBERED: Final = 6  # at a larger table one for each seat, or its games would drag on
_SEEN_HOLDING: Final = 200.0
_SEEN_COLLECTING: Final = 4.0
_SEEN_LACKING: Final = 0.02


def casual(turn: Turn[View]) -> Ask:
    """Ask in a well-filled family, going by the last few asks. Never bluff."""
    view, remembered = turn.view, _remembered(turn.view, turn.events)
    held = Counter(view.deck[code].family for code in view.hand)
    asks, weights = [], []
    for ask in turn.legal_moves():
        key = family_key(view.deck, ask.card)
        if key in held and ask.card not in view.hand:
            seen = remembered.get((ask.target, ask.card)) or remembered.get((ask.target, key), 1)
            asks.append(ask)
            weights.append(held[key] ** 2 * seen)
    return turn.rng.choices(asks, weights)[0]


def _remembered(view: View, events: Sequence[Event]) -> dict[tuple[int, str], float]:
    """For a seat and a card or a family, how much the last few asks speak for asking there."""
    recent: list[tuple[Asked, bool]] = []  # each ask, and whether it got a card
    lucky = False
    for event in reversed(events):
        if isinstance(event, LuckyDraw):
            lucky = True
        elif isinstance(event, Asked):
            recent.append((event, event.hit or lucky))
            lucky = False
            if len(recent) == max(_ASKS_REMEMBERED, view.players):
                break

    seen = {}
    for ask, got in reversed(recent):
        seen[ask.seat, family_key(view.deck, ask.card)] = _SEEN_COLLECTING
        if view.rules.ask == "family":
            seen[ask.target, ask.card] = _SEEN_LACKING
            if got or not view.rules.any_family:
                seen[ask.seat, ask.card] = _SEEN_HOLDING
        elif got:
            seen |= {(seat, ask.card): _SEEN_LACKING for seat in range(view.players)}
            seen[ask.seat, ask.card] = _SEEN_HOLDING
        else:
            seen.setdefault((ask.seat, ask.card), _SEEN_LACKING)
            seen.setdefault((ask.target, ask.card), _SEEN_LACKING)
    return seen


# --- The expert

_MOST_WORK: Final = 20_000_000  # in rough nanoseconds: beyond it, odds are estimated
_TIRING: Final = 0.4  # what an ask loses in worth each time that it is made: a rule of thumb
_Odds: TypeAlias = dict[str, list[float]]  # for each card, the chance that each seat holds it


def expert(turn: Turn[View]) -> Ask:
    """Make the ask that is worth most.

    It never makes an ask that must fail while another may get a card. So each of its misses gives
    a new clue or shortens the stock, and a game among experts always ends. Under a variant it need
    not. Where one decides who moves next, two seats may take a card from each other for ever, so
    there it tires of an ask that it has made before.
    """
    view, families = turn.view, family_odds(turn)
    asks = {ask: families[family_key(view.deck, ask.card)] for ask in turn.legal_moves()}
    hopeful = {ask: family for ask, family in asks.items() if family.success_chance(ask)}
    if not hopeful:  # all that it may ask for is in the stock, so the best is to give least away
        worths = {ask: -family.held for ask, family in asks.items()}
    elif view.stock_size or view.rules not in (Rules(), Rules(bluff=True)):
        worths = _worths_by_rule_of_thumb(hopeful, list(families.values()), view)
    else:
        rows = figures(hopeful, list(families.values()), view)
        worths = {ask: sum(map(mul, WEIGHTS, row)) for ask, row in rows.items()}
    if decides(view.rules, "next_mover"):
        asked = [e for e in turn.events[-_EVENTS_READ:] if type(e) is Asked and e.seat == view.seat]
        made = Counter((event.target, event.card) for event in asked)
        worths = {ask: worths[ask] - _TIRING * made[ask.target, ask.card] for ask in worths}
    best = max(worths.values()) - 1e-9  # rounding errors must not break a tie
    return turn.rng.choice([ask for ask, worth in worths.items() if worth >= best])


def family_odds(turn: Turn[View]) -> dict[str, FamilyOdds]:
    """What the expert makes of each family in play."""
    view, clues = turn.view, turn.knowledge._clues
    solver = Solver(clues.puzzle(view), _MOST_WORK)
    cards = [card for key in view.families for card in view.deck.families[key]]
    odds = {card: clues.odds(card, solver) for card in cards}
    odds = _leaned_by_tells(odds, view, turn.events[-_EVENTS_READ:])
    return {key: FamilyOdds(key, odds, view, clues) for key in view.families}


class FamilyOdds:
    """A family, as the seat to move sees it. Its methods take an ask for it or for a card of it."""

    def __init__(self, key: str, odds: _Odds, view: View, clues: Clues) -> None:
        self._view, cards = view, view.deck.families[key]
        self.odds = {card: odds[card] for card in cards}
        # The shares of it that the mover holds, and that everyone has seen go to the mover.
        self.held = sum(card in view.hand for card in cards) / len(cards)
        self.exposed = sum(clues.shown.get(card) == view.seat for card in cards) / len(cards)
        self.holders = _known_holders(clues, key)
        self.run = prod(map(max, self.odds.values()))  # the chance of each card at the first ask
        self.threats = _threats(self.odds, key, view, clues)

    def hit_chance(self, ask: Ask) -> float:
        if ask.card in self.odds:
            return self.odds[ask.card][ask.target]
        if ask.target in self.holders:
            return 1.0
        # This takes the cards' places for independent, which is near enough to choose by.
        return 1 - prod([1 - odds[ask.target] for odds in self.odds.values()])

    def success_chance(self, ask: Ask) -> float:
        """The chance that an ask gets what it names, by a hit or by a lucky draw."""
        view, hit = self._view, self.hit_chance(ask)
        if not view.rules.lucky_draw or not view.stock_size:
            return hit
        wanted = cards_named(view.deck, ask.card)
        on_top = sum(max(1 - sum(self.odds[card]), 0) for card in wanted) / view.stock_size
        return hit + (on_top if ask.card in self.odds else on_top * (1 - hit))

    def run_chance(self, ask: Ask) -> float:
        """After a hit, the chance of getting all the other cards, each at the first ask."""
        if ask.card in self.odds:
            return prod([max(odds) for card, odds in self.odds.items() if card != ask.card])
        hit = self.hit_chance(ask)
        return min(self.run / hit, 1) if hit else 0


def _known_holders(clues: Clues, key: str) -> set[int]:
    """The seats that are known to hold some of a family."""
    (origins, clauses), shown = clues.families[key], clues.shown
    sources = {places for card, places in origins.items() if card not in shown}
    sources |= {places for cards, places in clauses if shown.keys().isdisjoint(cards)}
    by_clue = {seat for seat, own in enumerate(clues.hands) if any(not s & ~own for s in sources)}
    return by_clue | {shown[card] for card in origins if card in shown}


def _threats(odds: _Odds, key: str, view: View, clues: Clues) -> list[float]:
    """For each rival, the chance that it would lay a family in one turn.

    It needs each card to be its own already, or to guess the holder from the public clues. If it
    has a card with a chance of 1/3, and two others may have it, it gets it with 1/3 + 2/3 / 2.
    """
    seats = seats_with_cards(view.hand_sizes)
    gets_all, holds_none = [1.0] * view.players, [1.0] * view.players
    for card, places in clues.families[key].origins.items():
        if card in clues.shown:
            suspects, in_stock = {clues.shown[card]}, False
        else:
            suspects = {seat for seat in seats if places & clues.hands[seat]}
            in_stock = places.bit_length() > len(clues.owners)
        in_a_hand = sum(odds[card])
        for rival, has_it in enumerate(odds[card]):
            guesses = len(suspects) + in_stock - (rival in suspects)
            takes_it = (in_a_hand - has_it) / guesses if guesses else 0
            gets_all[rival] *= has_it + takes_it
            holds_none[rival] *= takes_it
    threats = [0.0] * view.players
    for rival in set(seats) - {view.seat}:  # Q4: it must hold one of them to begin with
        threats[rival] = gets_all[rival] - (0 if view.rules.any_family else holds_none[rival])
    return threats


# --- What the rivals' choices of ask say about their hands
#
# A count takes each deal that fits as equally likely. But players have reasons for their asks, so
# the expert leans the counted odds. Say that seats 1 and 2 are as likely to hold A2, and seat 1 has
# asked for A3: its bias of 4 makes that 4/5 against 1/5. An impossible holder stays impossible.


class Tells(NamedTuple):
    """How much likelier a seat is to hold a family's hidden card, for each thing that it did."""

    asked: float  # it asked in the family
    opened: float  # it was the first to, and players begin where they hold most
    passed: float  # it missed elsewhere, when any holder could have taken a card of the family


TELLS: Final = Tells(asked=4, opened=2, passed=0.05)  # from benchmarks/fit_quartet.py
_TELLS_WITH_STOCK: Final = Tells(asked=2.5, opened=1, passed=1)  # a draw may outdate the last two
_EVENTS_READ: Final = 2_000  # so that a decision takes no longer as a game drags on


def _leaned_by_tells(odds: _Odds, view: View, events: Sequence[Event]) -> _Odds:
    biases = _biases(view, events)
    # The last column is the stock's.
    unsure = {card: [*row, max(1 - sum(row), 0)] for card, row in odds.items() if max(row) < 1}
    leaned = {c: _scaled(row, [*biases[view.deck[c].family], 1]) for c, row in unsure.items()}
    # A seat that is likelier to hold some cards has less room for the others.
    room, filled = (map(sum, zip(*rows.values(), strict=True)) for rows in (unsure, leaned))
    scales = [has / given if given > 1e-9 else 1 for has, given in zip(room, filled, strict=True)]
    return odds | {card: _scaled(row, scales)[:-1] for card, row in leaned.items()}


def _biases(view: View, events: Sequence[Event]) -> dict[str, list[float]]:
    """For each family in play and each seat, the product of the tells that the seat has given."""
    bias = _TELLS_WITH_STOCK if view.rules.hand_size or view.stock_size else TELLS
    tells: dict[tuple[str, int], dict[str, float]] = defaultdict(dict)
    takers: dict[str, dict[str, int]] = {}  # for each family asked in, who took which card
    for ask in events:
        if not isinstance(ask, Asked):
            continue
        if not ask.hit:
            for key, taken in takers.items():
                if any(taker != ask.seat for taker in taken.values()):
                    tells[key, ask.seat]["passed"] = bias.passed
        if ask.card in view.deck and (key := view.deck[ask.card].family) in view.families:
            tells[key, ask.seat]["asked"] = bias.asked
            tells[key, ask.seat].pop("passed", None)
            if key not in takers:
                tells[key, ask.seat]["opened"], takers[key] = bias.opened, {}
            if ask.hit:
                takers[key][ask.card] = ask.seat
    seats = range(view.players)
    return {key: [prod(tells[key, seat].values()) for seat in seats] for key in view.families}


def _scaled(chances: list[float], factors: list[float]) -> list[float]:
    return shares(list(map(mul, chances, factors)))


# --- What an ask is worth in the standard game
#
# Rivals who remember everything take any card that they have seen move, so a hit is only a loan
# until its family is laid. Thus a hit is worth most where it finishes a family or saves cards that
# are in danger already, and a miss costs least where it gives nothing away and feeds nobody.


class Figures(NamedTuple):
    """What counts in an ask. It is worth the sum of each figure times its weight."""

    sure: float  # 1 if it cannot miss

    # These are multiplied by the chance of a hit.
    hit: float  # 1
    run: float  # the chance of getting the rest of the family in the same turn
    exposed: float  # the share of the family that everyone has seen go to the mover
    known_hit: float  # 1 if the mover is known to hold some of the family
    rivals: float  # how many other seats are known to

    # These are multiplied by the chance of a miss.
    known_miss: float  # 1 if the mover is known to hold some of the family
    untouched: float  # 1 if nobody is
    target_known: float  # 1 if the target is
    target_holds: float  # the chance that the target holds another card of the family
    last_card: float  # 1 if the mover holds all the others, which the miss puts at risk
    forgone: float  # the quartets that the mover might have laid in other families
    handed_over: float  # the quartets that the target may lay


# From benchmarks/fit_quartet.py.
WEIGHTS: Final = Figures(
    sure=-9.6,
    hit=-16.9,
    run=89.9,
    exposed=60.3,
    known_hit=35.0,
    rivals=31.4,
    known_miss=27.3,
    untouched=34.4,
    target_known=-86.1,
    target_holds=58.7,
    last_card=-27.5,
    forgone=-43.0,
    handed_over=-7.5,
)


def figures(
    asks: dict[Ask, FamilyOdds], families: list[FamilyOdds], view: View
) -> dict[Ask, Figures]:
    threat = [sum(family.threats[seat] for family in families) for seat in range(view.players)]
    all_runs = sum(family.run for family in families if family.held)
    rows = {}
    for ask, family in asks.items():
        hit, known = family.hit_chance(ask), view.seat in family.holders
        miss, others = 1 - hit, [odds for card, odds in family.odds.items() if card != ask.card]
        rows[ask] = Figures(
            sure=hit == 1,
            hit=hit,
            run=hit * family.run_chance(ask),
            exposed=hit * family.exposed,
            known_hit=hit * known,
            rivals=hit * (len(family.holders) - known),
            known_miss=miss * known,
            untouched=miss * (not family.holders),
            target_known=miss * (ask.target in family.holders),
            target_holds=miss * (1 - prod([1 - odds[ask.target] for odds in others])),
            last_card=miss * (family.held == len(others) / len(family.odds)),
            forgone=miss * (all_runs - family.run),
            handed_over=miss * threat[ask.target],
        )
    return rows


# --- What an ask is worth with a stock, or under house rules
#
# These weights are rules of thumb, which no script gives. Those for `ask="family"` and
# `end="first_out"` are each just large enough to come first.


def _worths_by_rule_of_thumb(
    asks: dict[Ask, FamilyOdds], families: list[FamilyOdds], view: View
) -> dict[Ask, float]:
    rules, seats = view.rules, range(view.players)
    threat = [sum(family.threats[seat] for family in families) for seat in seats]
    threat_to_hand = [sum(f.threats[seat] for f in families if f.held) for seat in seats]
    target_moves = rules.after_miss == "asked" and not decides(rules, "next_mover")
    worths = {}
    for ask, family in asks.items():
        chance = family.success_chance(ask)
        worth = log(chance) + 2.5 * family.run_chance(ask) + 10 * _ending(family, ask, view)
        worth += 4.5 * family.exposed  # rivals know of those cards, so asking gives less away
        worth += 2.5 * sum(family.threats)  # a rival may lay the family first
        if rules.any_family:  # every seat can take every known card, so only the turn counts
            worths[ask] = worth + 2.5 * chance
            continue
        if rules.ask == "family":  # a hit is often certain, and a guess made first would risk it
            worth += 10 * chance
        if target_moves:  # a miss lets the target lay quartets, some from this hand
            robbed = threat_to_hand[ask.target] - family.threats[ask.target]
            worth -= (1 - chance) * (5 * threat[ask.target] + 2.5 * robbed)
        worths[ask] = worth + 4.5 * family.held
    return worths


def _ending(family: FamilyOdds, ask: Ask, view: View) -> float:
    """The chance that an ask ends the game by emptying a hand: negative if that would lose it."""
    if view.rules.end != "first_out" or not (hit := family.hit_chance(ask)):
        return 0
    expected = sum(family.odds[card][ask.target] for card in cards_named(view.deck, ask.card))
    won, held = max(round(expected / hit), 1), sum(card in view.hand for card in family.odds)
    lays = held + won >= len(family.odds)
    if won < view.hand_sizes[ask.target] and not (lays and held == len(view.hand)):
        return 0
    scores = [score + (lays and seat == view.seat) for seat, score in enumerate(view.scores)]
    winners = leaders(scores)
    return hit / len(winners) if view.seat in winners else -hit
