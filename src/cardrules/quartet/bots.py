"""The casual and the expert player of Quartet."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import log, prod
from operator import mul
from typing import Final, NamedTuple, TypeAlias

from cardrules.core.protocols import Event
from cardrules.core.seats import leaders, seats_with_cards
from cardrules.core.turn import Turn
from cardrules.quartet import Ask, Asked, LuckyDraw, Rules, View
from cardrules.quartet.knowledge import clues_of
from cardrules.quartet.lookups import lookups_for
from cardrules.quartet.solver import Clues, Family, Solver, pose

# --- A relaxed player of Quartet, who remembers only the last few asks.

_MEMORY: Final = 6  # asks; at a larger table one for each seat, or its games would drag on
_SEEN_HOLDING: Final = 200.0
_SEEN_COLLECTING: Final = 4.0
_SEEN_LACKING: Final = 0.02

# Each ask, and whether it got a card, by a hit or by a lucky draw.
_Memory: TypeAlias = list[tuple[Asked, bool]]


def casual(turn: Turn[View]) -> Ask:
    """Ask in a well-filled family, by a hunch from the last few asks. Never bluff."""
    view, deck = turn.view, turn.view.deck
    recent = _recent_asks(turn.events, max(_MEMORY, view.players))
    held = Counter(deck[code].family for code in view.hand)
    if view.rules.ask == "family":
        wanted, hunch = dict(held), _hunch_for_families(recent, view)
    else:
        lacked = [code for key in held for code in deck.families[key] if code not in view.hand]
        wanted = {code: held[deck[code].family] for code in lacked}
        hunch = _hunch_for_cards(recent, view)
    asks = [ask for ask in turn.legal_moves() if ask.card in wanted]
    return turn.rng.choices(asks, [wanted[ask.card] ** 2 * hunch(ask) for ask in asks])[0]


def _hunch_for_cards(recent: _Memory, view: View) -> Callable[[Ask], float]:
    collecting = {(ask.seat, view.deck[ask.card].family) for ask, _ in recent}
    taken = {ask.card: ask.seat for ask, got in recent if got}
    lacking = {(seat, ask.card) for ask, _ in recent for seat in (ask.seat, ask.target)}

    def hunch(ask: Ask) -> float:
        if taken.get(ask.card) == ask.target:
            return _SEEN_HOLDING
        if ask.card in taken or (ask.target, ask.card) in lacking:
            return _SEEN_LACKING
        return _SEEN_COLLECTING if (ask.target, view.deck[ask.card].family) in collecting else 1

    return hunch


def _hunch_for_families(recent: _Memory, view: View) -> Callable[[Ask], float]:
    """Whoever asks for a family holds some of it, and whoever was asked has none left."""
    latest = {}
    for ask, got in recent:
        holds_some = got or not view.rules.any_family
        latest[ask.seat, ask.card] = _SEEN_HOLDING if holds_some else _SEEN_COLLECTING
        latest[ask.target, ask.card] = _SEEN_LACKING
    return lambda ask: latest.get((ask.target, ask.card), 1)


def _recent_asks(events: Sequence[Event], most: int) -> _Memory:
    """The asks that are still in mind, oldest first."""
    recent: _Memory = []
    lucky = False
    for event in reversed(events):
        if isinstance(event, LuckyDraw):
            lucky = True
        elif isinstance(event, Asked):
            recent.append((event, event.hit or lucky))
            lucky = False
            if len(recent) == most:
                break
    return recent[::-1]


# --- What the rivals' choices of ask say about their hands. A count of the deals takes each that
# fits as equally likely. But players have reasons for their asks, so the expert leans the counted
# odds. An impossible holder stays impossible.

Odds: TypeAlias = dict[str, list[float]]  # for each card of a family, and each seat


class Tells(NamedTuple):
    """How much likelier a seat is to hold a family's hidden card, for each thing that it did."""

    asked: float  # it asked in the family
    opened: float  # it was the first to, and players begin where they hold most
    passed: float  # it missed elsewhere, when any holder could have taken a card of the family


TELLS: Final = Tells(asked=4, opened=2, passed=0.05)  # from benchmarks/fit_quartet.py
_COLLECTOR_BIAS: Final = 2.5  # a rule of thumb, in place of the tells, for variants.py
_HUNCHES_MEMORY: Final = 2_000  # events, so that a decision takes no longer as a game drags on


def toward_collectors(odds: Odds, collectors: set[int]) -> Odds:
    """A family's odds, leaned toward the seats that collect it."""
    leaned = {}
    for code, row in odds.items():
        weights = [p * _COLLECTOR_BIAS if seat in collectors else p for seat, p in enumerate(row)]
        total = sum(weights) + max(1 - sum(row), 0)  # the rest is the stock's
        leaned[code] = [weight / total for weight in weights]
    return leaned


def by_tells(counted: dict[str, Odds], view: View, events: Sequence[Event]) -> dict[str, Odds]:
    """Every family's odds, leaned by all the tells. There must be no stock."""
    tells = _tells(view, events[-_HUNCHES_MEMORY:])
    hidden, leaned = [], {}
    for key, odds in counted.items():
        biases = [prod(tells.get((seat, key), {}).values()) for seat in range(view.players)]
        for code, row in odds.items():
            if max(row) < 1:
                hidden.append(row)
                leaned[code] = _scaled(row, biases)
    # A seat that is likelier to hold some cards has less room for the others.
    room = map(sum, zip(*hidden, strict=True))
    filled = map(sum, zip(*leaned.values(), strict=True))
    shares = [has / given if given else 1 for has, given in zip(room, filled, strict=True)]
    return {
        key: {
            code: _scaled(leaned[code], shares) if code in leaned else odds[code] for code in odds
        }
        for key, odds in counted.items()
    }


def _tells(view: View, events: Sequence[Event]) -> dict[tuple[int, str], dict[str, float]]:
    """For a seat and a family, the bias of each tell that it has given."""
    tells: dict[tuple[int, str], dict[str, float]] = defaultdict(dict)
    taken: dict[str, dict[str, int]] = {}  # for each family asked in, who took which card
    in_play = set(view.families)
    for ask in events:
        if not isinstance(ask, Asked):
            continue
        if not ask.hit:
            for key, takers in taken.items():
                if any(taker != ask.seat for taker in takers.values()):
                    tells[ask.seat, key]["passed"] = TELLS.passed
        if ask.card in view.deck and (key := view.deck[ask.card].family) in in_play:
            tells[ask.seat, key]["asked"] = TELLS.asked
            tells[ask.seat, key].pop("passed", None)
            if key not in taken:
                tells[ask.seat, key]["opened"] = TELLS.opened
                taken[key] = {}
            if ask.hit:
                taken[key][ask.card] = ask.seat
    return tells


def _scaled(row: list[float], factors: list[float]) -> list[float]:
    weights = [p * factor for p, factor in zip(row, factors, strict=True)]
    total = sum(weights)
    return [weight / total for weight in weights]


# --- How the expert reads a family: where its cards are, and who may run away with it.

_MOST_WORK: Final = 20_000_000  # in rough nanoseconds: beyond it, odds are estimated


class Prospect(NamedTuple):
    """A family, as the seat to move sees it. Its methods take an ask for it or for a card of it."""

    odds: Odds
    held: float  # the share of the family that is in the mover's hand
    exposed: float  # the share that everyone has seen go there
    threats: list[float]  # for each other seat, its chance to lay the family in one turn
    sure_holders: set[int]  # the seats that are known to hold some of it

    def names_a_card(self, ask: Ask) -> bool:
        return ask.card in self.odds

    def wanted(self, ask: Ask) -> list[list[float]]:
        """The odds of each card that would answer an ask."""
        return [self.odds[ask.card]] if self.names_a_card(ask) else list(self.odds.values())

    def hit_chance(self, ask: Ask) -> float:
        if self.names_a_card(ask):
            return self.odds[ask.card][ask.target]
        if ask.target in self.sure_holders:
            return 1.0
        # This takes the cards' places for independent, which is near enough to choose by.
        return 1 - prod([1 - odds[ask.target] for odds in self.odds.values()])

    def lucky_chance(self, ask: Ask, stock_size: int) -> float:
        """The chance that an ask misses, and that the card drawn then is what was asked for."""
        on_top = sum(max(1 - sum(odds), 0) for odds in self.wanted(ask)) / stock_size
        return on_top if self.names_a_card(ask) else on_top * (1 - self.hit_chance(ask))

    def chance(self, ask: Ask, view: View) -> float:
        """The chance that an ask gets what it names, and so keeps the turn."""
        if view.rules.lucky_draw and view.stock_size:
            return self.hit_chance(ask) + self.lucky_chance(ask, view.stock_size)
        return self.hit_chance(ask)

    def rest_chance(self, ask: Ask) -> float:
        """After a hit, the chance of getting all the other cards, each at the first ask."""
        if self.names_a_card(ask):
            return prod([max(odds) for code, odds in self.odds.items() if code != ask.card])
        hit = self.hit_chance(ask)
        return min(prod(map(max, self.odds.values())) / hit, 1) if hit else 0

    def cards_won(self, ask: Ask) -> int:
        """How many cards a hit is likely to bring."""
        expected = sum(odds[ask.target] for odds in self.wanted(ask))
        return max(round(expected / self.hit_chance(ask)), 1)


def read(turn: Turn[View]) -> dict[str, Prospect]:
    """The prospect of each family in play."""
    view, clues = turn.view, clues_of(turn.knowledge)
    solver = Solver(pose(clues, view), view.players, _MOST_WORK)
    families = {key: clues.family(key) for key in view.families}
    odds = {
        key: {code: list(solver.odds(code)) for code in family.codes}
        for key, family in families.items()
    }
    if is_standard(view):
        odds = by_tells(odds, view, turn.events)
    else:
        collectors = clues.sure_holders if view.rules.ask == "family" else clues.collectors
        odds = {key: toward_collectors(odds[key], collectors(families[key])) for key in odds}
    return {key: _prospect(families[key], odds[key], view, clues) for key in odds}


def is_standard(view: View) -> bool:
    """Whether the game has no stock, and no house rule but `bluff`."""
    return not view.stock_size and view.rules in (Rules(), Rules(bluff=True))


def _prospect(family: Family, odds: Odds, view: View, clues: Clues) -> Prospect:
    return Prospect(
        odds,
        held=sum(code in view.hand for code in odds) / len(odds),
        exposed=family.holders.count(view.seat) / len(odds),
        threats=_threats(family, list(odds.values()), view, clues),
        sure_holders=clues.sure_holders(family),
    )


def _threats(family: Family, odds: list[list[float]], view: View, clues: Clues) -> list[float]:
    """A rival needs each card to be its own already, or to guess its holder from the clues."""
    seats = seats_with_cards(view.hand_sizes)
    cards = [(row, sum(row), clues.suspects(family, card, seats)) for card, row in enumerate(odds)]
    threats = [0.0] * view.players
    for rival in seats:
        if rival == view.seat:
            continue
        gets_all = holds_none = 1.0
        for row, in_a_hand, suspects in cards:
            guesses = len(suspects) - (rival in suspects)
            takes = (in_a_hand - row[rival]) / guesses if guesses else 0
            gets_all *= row[rival] + takes
            holds_none *= takes
        threats[rival] = gets_all if view.rules.any_family else gets_all - holds_none  # Q4
    return threats


# --- What an ask is worth in the standard game, which has no stock and no house rule. Rivals who
# remember everything take any card that they have seen move, so a hit is only a loan until its
# family is laid. Thus a hit is worth most where it finishes a family or saves cards that are in
# danger already, and a miss costs least where it gives nothing away and feeds nobody.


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


def standard_worths(
    asks: dict[Ask, Prospect], prospects: list[Prospect], view: View
) -> dict[Ask, float]:
    return {ask: sum(map(mul, WEIGHTS, row)) for ask, row in figures(asks, prospects, view).items()}


def figures(asks: dict[Ask, Prospect], prospects: list[Prospect], view: View) -> dict[Ask, Figures]:
    threat = [sum(p.threats[seat] for p in prospects) for seat in range(view.players)]
    all_runs = sum(_run(prospect) for prospect in prospects if prospect.held)

    def of(ask: Ask, prospect: Prospect) -> Figures:
        hit = prospect.hit_chance(ask)
        miss, holders = 1 - hit, prospect.sure_holders
        known = view.seat in holders
        others = [odds for code, odds in prospect.odds.items() if code != ask.card]
        return Figures(
            sure=hit == 1,
            hit=hit,
            run=hit * prospect.rest_chance(ask),
            exposed=hit * prospect.exposed,
            known_hit=hit * known,
            rivals=hit * (len(holders) - known),
            known_miss=miss * known,
            untouched=miss * (not holders),
            target_known=miss * (ask.target in holders),
            target_holds=miss * (1 - prod([1 - odds[ask.target] for odds in others])),
            last_card=miss * (prospect.held == len(others) / len(prospect.odds)),
            forgone=miss * (all_runs - _run(prospect)),
            handed_over=miss * threat[ask.target],
        )

    return {ask: of(ask, prospect) for ask, prospect in asks.items()}


def _run(prospect: Prospect) -> float:
    """The chance of getting a whole family, each card at the first ask."""
    return prod(map(max, prospect.odds.values()))


# --- What an ask is worth with a stock, or under house rules. The weights are rules of thumb,
# which no script gives. Those for `ask="family"` and `end="first_out"` are each just large enough
# to come first.


class _Weights(NamedTuple):
    """An ask is worth the logarithm of its chance to hit, plus each of these times its figure."""

    hit: float = 0.0  # that chance itself
    run: float = 2.5  # the chance of getting the rest of the family in the same turn
    held: float = 4.5  # the share of the family in hand
    exposed: float = 4.5  # the share that rivals know of already, so that asking gives less away
    contested: float = 2.5  # the rivals' chances to lay the family first
    handed_over: float = -5.0  # the quartets that the target may lay, if the ask misses
    robbed: float = -2.5  # those of them that would empty another family out of this hand
    ending: float = 10.0  # the chance of ending the game as its winner, or minus that as a loser


def variants_worths(
    asks: dict[Ask, Prospect], prospects: list[Prospect], view: View
) -> dict[Ask, float]:
    weights, seats = _weights(view.rules), range(view.players)
    threat = [sum(p.threats[seat] for p in prospects) for seat in seats]
    threat_to_hand = [sum(p.threats[seat] for p in prospects if p.held) for seat in seats]

    def worth(ask: Ask) -> float:
        prospect, target = asks[ask], ask.target
        chance = prospect.chance(ask, view)
        robbed = threat_to_hand[target] - prospect.threats[target]
        miss = weights.handed_over * threat[target] + weights.robbed * robbed
        return (
            log(chance)
            + weights.hit * chance
            + weights.run * prospect.rest_chance(ask)
            + weights.held * prospect.held
            + weights.exposed * prospect.exposed
            + weights.contested * sum(prospect.threats)
            + weights.ending * _ending(prospect, ask, view)
            + (1 - chance) * miss
        )

    return {ask: worth(ask) for ask in asks}


def _ending(prospect: Prospect, ask: Ask, view: View) -> float:
    """The chance that an ask ends the game by emptying a hand: negative if that would lose it."""
    if view.rules.end != "first_out" or not (hit := prospect.hit_chance(ask)):
        return 0
    won, held = prospect.cards_won(ask), sum(code in view.hand for code in prospect.odds)
    lays = held + won >= len(prospect.odds)
    if won < view.hand_sizes[ask.target] and not (lays and held == len(view.hand)):
        return 0
    scores = [score + (lays and seat == view.seat) for seat, score in enumerate(view.scores)]
    winners = leaders(scores)
    return hit / len(winners) if view.seat in winners else -hit


def _weights(rules: Rules) -> _Weights:
    if rules.any_family:  # every seat can take every known card, so only keeping the turn is safe
        return _Weights(hit=2.5, held=0, handed_over=0, robbed=0)
    # An ask for a family often hits for certain, and a guess made first would risk that hit.
    weights = _Weights(hit=10) if rules.ask == "family" else _Weights()
    if rules.after_miss == "next":  # the target has no bearing on who moves after a miss
        return weights._replace(handed_over=0, robbed=0)
    return weights


# --- The strongest player of Quartet. It looks ahead to both ends of an ask: the run to a quartet
# that a hit may start, and what a miss gives away and hands over.


def expert(turn: Turn[View]) -> Ask:
    """Make the ask that is worth most.

    It never makes an ask that must fail while another may get a card. So each of its misses gives
    a new clue or shortens the stock, and a game among experts always ends.
    """
    view, prospects = turn.view, read(turn)
    wanted = lookups_for(view.deck, view.rules.ask).wanted
    asks = {ask: prospects[wanted[ask.card].family.key] for ask in turn.legal_moves()}
    hopeful = {ask: prospect for ask, prospect in asks.items() if prospect.chance(ask, view)}
    if not hopeful:  # all that it may ask for is in the stock, so the best is to give least away
        return _best(turn, {ask: -prospect.held for ask, prospect in asks.items()})
    worths = standard_worths if is_standard(view) else variants_worths
    return _best(turn, worths(hopeful, list(prospects.values()), view))


def _best(turn: Turn[View], worths: dict[Ask, float]) -> Ask:
    """One of the best asks at random. Rounding errors must not break a tie."""
    least = max(worths.values()) - 1e-9
    return turn.rng.choice([ask for ask, worth in worths.items() if worth >= least])
