"""The casual and the expert player of Trumps."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from math import hypot
from typing import Final, NamedTuple

from cardrules.core.deck import CARDS_STOLEN, PENALTIES, Deck
from cardrules.core.protocols import Event
from cardrules.core.seats import leaders, seats_with_cards
from cardrules.core.turn import Turn
from cardrules.trumps import Call, CardsWon, Move, Pick, RoundPlayed, Shown, Steal, Stole, View
from cardrules.trumps.house_rules import Rules
from cardrules.trumps.knowledge import own_choices, round_odds
from cardrules.trumps.lookups import lookups_for
from cardrules.trumps.rules import (
    Table,
    after_move,
    best_cards,
    contenders,
    legal_moves,
    must_pick,
    picks,
    showing_order,
)

# --- How good each card of a deck looks by itself, worked out once.

# What a card is worth to its owner, where a middling one is worth about 1.
LEAST_WORTH: Final = 0.2
SUPER_TRUMP_WORTH: Final = 4.0
PENALTY_WORTH: Final = 1.0  # beside the cards that it takes, for the choice of when to take them


@lru_cache(maxsize=16)
def shares_beaten(deck: Deck) -> dict[str, tuple[float, ...]]:
    """For each card, and each stat in deck order, the share of the deck that has a worse value."""
    lookups = lookups_for(deck)
    stats = [(ranks, sorted(ranks.values())) for ranks in lookups.ranks.values()]
    return {
        code: tuple(bisect_left(ladder, ranks[code]) / len(deck) for ranks, ladder in stats)
        for code in lookups.codes
    }


@lru_cache(maxsize=16)
def calls_by_looks(deck: Deck) -> dict[str, list[Call]]:
    """Each card's calls, with the one that beats most of the deck first."""
    calls = lookups_for(deck).calls
    return {
        code: [calls[stat] for stat in sorted(range(len(calls)), key=lambda s: -shares[s])]
        for code, shares in shares_beaten(deck).items()
    }


@lru_cache(maxsize=16)
def worths(deck: Deck, rules: Rules) -> dict[str, float]:
    """What each card is worth, the penalty cards too."""
    worth = {
        code: max(LEAST_WORTH, max(shares) + sum(shares) / len(shares) - 0.25)
        for code, shares in shares_beaten(deck).items()
    }
    if rules.super_trump != "off":
        worth.update(dict.fromkeys(lookups_for(deck).super_trumps, SUPER_TRUMP_WORTH))
    return worth | {penalty: PENALTY_WORTH + count for penalty, count in CARDS_STOLEN.items()}


# --- Rules of thumb that both bots follow, and that the expert expects of its rivals.


class Picker:
    """Plain good sense about which card of a short stack to play."""

    def __init__(self, view: View) -> None:
        self._lookups, self._rules = lookups_for(view.deck), view.rules
        self._worth = worths(view.deck, view.rules).__getitem__

    def best(self, cards: list[str], stat: str) -> list[str]:
        """The card that wins a round of these cards, or those that tie."""
        return best_cards(contenders(self._lookups, cards, self._rules), self._lookups.ranks[stat])

    def pick(self, cards: Sequence[str], stat: str, shown: list[str], *, last: bool) -> str:
        """The cheapest card that beats those shown, or the strongest if more are still to come.

        Without such a card it ties if it can, and otherwise gives up its cheapest.
        """
        if len(cards) == 1:
            return cards[0]
        results = {card: self.best([card, *shown], stat) for card in cards}
        winning = [card for card in cards if results[card] == [card]]
        if winning and not last:
            return self.best(winning, stat)[0]
        tying = [card for card in cards if card in results[card]]
        return min(winning or tying or cards, key=self._worth)


def _takes_last_cards(steal: Steal, view: View) -> bool:
    return view.stack_sizes[steal.target] <= CARDS_STOLEN[steal.penalty]


def _leads_after(steal: Steal, view: View) -> bool:
    """Whether a steal leaves the thief with the one tallest stack."""
    assert view.seat is not None
    sizes = list(view.stack_sizes)
    stolen = min(sizes[steal.target], CARDS_STOLEN[steal.penalty])
    sizes[steal.target] -= stolen
    return sizes.pop(view.seat) + stolen > max(sizes)


def knockout(steals: Sequence[Steal], view: View) -> Steal | None:
    """A steal of a rival's last cards. Under `first_out` that ends the game, so it must win too."""
    for steal in steals:
        if _takes_last_cards(steal, view) and (
            view.rules.end == "last" or _leads_after(steal, view)
        ):
            return steal
    return None


# --- A relaxed player of Trumps.

WHIM: Final = 0.05  # how often it calls any stat at all, which also breaks every circle
BLUR: Final = 0.15  # how far it may misjudge the share of the deck that a value beats
CARDS_RECALLED: Final = 3
EVENTS_RECALLED: Final = 12  # about four rounds


def casual(turn: Turn[View]) -> Move:
    """Play a penalty card at once, on the tallest stack. Or else call a stat that looks good.

    It judges its card roughly, and now and then calls on a whim. It recalls a rival's top card
    only if the rival won it a moment ago, and then avoids a stat that would not beat it.

    With a short stack it calls for its best card, and picks by the cards on the table. Under
    `first_out` it ends the game with a steal if that leaves it ahead.
    """
    view, moves, random = turn.view, turn.legal_moves(), turn.rng.random
    if view.called is not None:
        return _pick(view, view.called)
    if isinstance(moves[-1], Steal):
        steals = [move for move in moves if isinstance(move, Steal)]
        if view.rules.end == "first_out" and (last_blow := knockout(steals, view)):
            return last_blow
        return max(steals, key=lambda steal: view.stack_sizes[steal.target] + random())
    if random() < WHIM:
        return moves[int(random() * len(moves))]

    recalled = _recalled_cards(turn)
    looks: list[float] = []
    for card in own_choices(view):
        shares = shares_beaten(view.deck)[card]
        for share, ranks in zip(shares, lookups_for(view.deck).ranks.values(), strict=True):
            beats_them = bool(recalled) and best_cards([card, *recalled], ranks) == [card]
            looks.append(share + BLUR * random() + beats_them)
    return moves[looks.index(max(looks)) % len(moves)]


def _pick(view: View, stat: str) -> Pick:
    shown = [card for card in view.shown if card is not None]
    in_the_round = view.playoff or seats_with_cards(view.stack_sizes)
    last = len(shown) == len(in_the_round) - 1
    return Pick(Picker(view).pick(own_choices(view), stat, shown, last=last))


def _recalled_cards(turn: Turn[View]) -> list[str]:
    """What the rivals can play whose few cards were all won in the last few rounds."""
    view = turn.view
    sizes = view.stack_sizes
    won: dict[int, tuple[str, ...]] = {
        seat: ()
        for seat in view.playoff or range(len(sizes))
        if 0 < sizes[seat] <= CARDS_RECALLED and seat != view.seat
    }
    for event in turn.events[-EVENTS_RECALLED:] if won else ():
        if isinstance(event, CardsWon) and event.seat in won:
            won[event.seat] += event.cards
        elif isinstance(event, Stole) and event.seat in won:
            won[event.seat] = ()  # unseen cards went under those that it recalled
        elif isinstance(event, RoundPlayed):
            for seat, cards in won.items():
                won[seat] = tuple([card for card in cards if card != event.cards[seat]])
    recalled: list[str] = []
    for seat, cards in won.items():
        if len(stack := cards[-sizes[seat] :]) == sizes[seat]:
            recalled += stack if must_pick(view.rules, len(stack)) else stack[:1]
    return recalled


# --- What can be called in a round whose cards are known, and how well the rivals call.

EVENTS_STUDIED: Final = 300


class Options(NamedTuple):
    """A caller's choice in one round.

    Attributes:
        calls: One call for each way in which the round can end. The first is the obvious one, on
            the stat that beats most of the deck.
        best: The call that wins, or else one that ties, or else the obvious one.
        wins: Whether that call wins outright.
    """

    calls: list[Call]
    best: Call
    wins: bool


class Rounds:
    """The options in any round of one game. It lives for one decision, which bounds its memory."""

    def __init__(self, view: View) -> None:
        self._lookups, self._calls = lookups_for(view.deck), calls_by_looks(view.deck)
        self._rules, self._picker = view.rules, Picker(view)
        self._shares = shares_beaten(view.deck)
        self._found: dict[tuple[object, ...], Options] = {}

    def options(self, card: str, shown: list[str]) -> Options:
        """The choice of a caller with this card, which is among those that will be shown."""
        key = (card, *shown)
        if key not in self._found:
            rivals = contenders(self._lookups, shown, self._rules)
            results: dict[tuple[str, ...], Call] = {}
            for call in self._calls[card]:
                results.setdefault(tuple(best_cards(rivals, self._lookups.ranks[call.stat])), call)
            calls, win = list(results.values()), results.get((card,))
            tie = next((call for best, call in results.items() if card in best), None)
            self._found[key] = Options(calls, win or tie or calls[0], win is not None)
        return self._found[key]

    def options_with_picks(self, choices: tuple[tuple[str, ...], ...]) -> Options:
        """The same, given what each seat can play, from the caller on. All pick with sense."""
        if choices not in self._found:
            finest = max(choices[0], key=lambda card: max(self._shares[card]))
            results: dict[tuple[str, ...], Call] = {}
            win = tie = None
            for call in self._calls[finest]:
                shown: list[str] = []
                for place, cards in enumerate(choices, 1):
                    last = place == len(choices)
                    shown.append(self._picker.pick(cards, call.stat, shown, last=last))
                best = self._picker.best(shown, call.stat)
                results.setdefault((*shown, *best), call)
                if best == shown[:1]:
                    win = win or call
                elif shown[0] in best:
                    tie = tie or call
            calls = list(results.values())
            self._found[choices] = Options(calls, win or tie or calls[0], win is not None)
        return self._found[choices]


def sharpness(view: View, events: Sequence[Event]) -> list[float]:
    """For each seat, the chance that it finds a better call than the obvious one, if there is one.

    The evidence is its recent rounds that only a memory of the cards could have won. Without any,
    the chance is a half. A round with a pick is none, since its cards were chosen after the call.
    """
    found, chances = [0.5] * view.players, [1.0] * view.players
    rounds = Rounds(view)
    seen: set[str] = set()
    picked = False
    for event in events[-EVENTS_STUDIED:]:
        after_a_pick, picked = picked, isinstance(event, Shown)
        if not isinstance(event, RoundPlayed):
            continue
        seat, shown = event.caller, [card for card in event.cards if card]
        telling = seat != view.seat and not after_a_pick and seen.issuperset(shown)
        if telling and (card := event.cards[seat]):
            calls, best, wins = rounds.options(card, shown)
            if wins and best != calls[0]:
                chances[seat] += 1
                found[seat] += event.best == (seat,)
        seen.update(shown)
    return [hits / total for hits, total in zip(found, chances, strict=True)]


# --- Looking ahead through stacks whose order is known. The engine plays every move.

MOST_DEPTH: Final = 40  # in moves
COST_OF_A_MOVE: Final = 1e-6  # enough to prefer the quicker of two wins, and the slower loss
CALLER_WORTH: Final = 3.0  # in middling cards
WORTH_EXPONENT: Final = 1.5  # cards worth twice as much more than double the chance to win


class Lookahead:
    """A search for one seat's chance of winning the game.

    The seat takes its best move. A rival plays a penalty card at once, and makes the best call or
    the obvious one, as often as its sharpness says. It picks with sense. A budget of positions is
    shared among the branches, so a forced line is followed far, and the time is bounded without a
    clock.
    """

    def __init__(self, view: View, seat: int, sharpness: Sequence[float]) -> None:
        self._seat, self._sharpness = seat, sharpness
        self._worth = worths(view.deck, view.rules)
        self._rounds, self._picker = Rounds(view), Picker(view)

    def values(self, table: Table, moves: Sequence[Move], budget: float) -> list[float]:
        """What each move is worth. Moves that lead to the same position are searched once."""
        tables = [after_move(table, move, None) for move in moves]
        keys = [(*after.stacks, after.held, after.playoff, after.called) for after in tables]
        distinct = dict(zip(keys, tables, strict=True))
        each = budget / len(distinct) if len(distinct) > 1 else 0
        value = {key: self._value(after, each, 0) for key, after in distinct.items()}
        return [value[key] for key in keys]

    def _value(self, table: Table, budget: float, depth: int) -> float:
        if table.outcome is not None:
            winners = table.outcome.winners
            delay = COST_OF_A_MOVE * depth
            return 1 / len(winners) - delay if self._seat in winners else delay
        mover = table.to_move
        assert mover is not None
        if table.called is not None:  # a round is always played out, whatever is left of the budget
            cards = picks(table.stacks[mover])
            if mover != self._seat or budget < len(cards):
                cards = (self._likely_pick(table, mover, table.called),)
            return self._best_of(table, cards, budget, depth)
        if depth >= MOST_DEPTH:
            return chance_by_worth(table, self._seat, self._worth)
        if mover != self._seat:
            if budget < 1:
                return chance_by_worth(table, self._seat, self._worth)
            return sum(
                chance * self._value(after_move(table, move, None), budget * chance - 1, depth + 1)
                for move, chance in self._likely_moves(table, mover)
            )
        moves = self._promising_moves(table)
        if budget < len(moves):
            return chance_by_worth(table, self._seat, self._worth)
        return self._best_of(table, moves, budget, depth)

    def _best_of(self, table: Table, moves: Sequence[Move], budget: float, depth: int) -> float:
        each = budget / len(moves) - 1
        return max([self._value(after_move(table, move, None), each, depth + 1) for move in moves])

    def _promising_moves(self, table: Table) -> Sequence[Move]:
        """While it can win the round, the seat keeps its penalty cards, except for a last blow."""
        steals = steals_of(table, self._seat)
        if not table.stacks[self._seat]:
            return steals
        calls, best, wins = self._options(table)
        if not wins:
            return [*calls, *steals]
        if table.rounds_left != 1:
            steals = [s for s in steals if len(table.stacks[s.target]) <= CARDS_STOLEN[s.penalty]]
        return [best, *steals]

    def _likely_moves(self, table: Table, rival: int) -> Sequence[tuple[Move, float]]:
        if steals := steals_of(table, rival):
            return [(max(steals, key=lambda steal: len(table.stacks[steal.target])), 1.0)]
        calls, best, _ = self._options(table)
        if best is calls[0]:
            return [(best, 1.0)]
        return [(best, self._sharpness[rival]), (calls[0], 1 - self._sharpness[rival])]

    def _likely_pick(self, table: Table, seat: int, stat: str) -> Pick:
        seats = showing_order(table)
        shown = [table.stacks[other][0] for other in seats[: seats.index(seat)]]
        return Pick(self._picker.pick(_choices(table, seat), stat, shown, last=seat == seats[-1]))

    def _options(self, table: Table) -> Options:
        if table.rules.choose_from is not None:
            choices = tuple([_choices(table, seat) for seat in showing_order(table)])
            if any(len(cards) > 1 for cards in choices):
                return self._rounds.options_with_picks(choices)
        shown = [table.stacks[seat][0] for seat in table.in_the_round()]
        return self._rounds.options(table.stacks[table.caller][0], shown)


def chance_by_worth(table: Table, seat: int, worth: dict[str, float]) -> float:
    """A seat's chance of winning the game, going by the worth of everyone's cards."""
    totals = [
        sum(map(worth.__getitem__, stack + held if stack or table.rules.last_stand else ()), 0.0)
        for stack, held in zip(table.stacks, table.held, strict=True)
    ]
    totals[table.caller] += CALLER_WORTH + sum(map(worth.__getitem__, table.pot))
    powers: list[float] = [total**WORTH_EXPONENT for total in totals]
    return powers[seat] / sum(powers)


def _choices(table: Table, seat: int) -> tuple[str, ...]:
    stack = table.stacks[seat]
    if must_pick(table.rules, len(stack)):
        return tuple([pick.card for pick in picks(stack)])
    return stack[:1]


def steals_of(table: Table, seat: int) -> list[Steal]:
    held = table.held[seat]
    moves = legal_moves(table.lookups, seat, table.stacks, held) if held else ()
    return [move for move in moves if isinstance(move, Steal)]


# --- Trying moves out between two seats, by playing on to the end from guesses at the unseen
# cards. Once the order of the stacks is known, a caller nearly always has a stat that wins, and
# keeps the call until it meets the super trump. So a game turns on who holds that card, and on
# which card it will meet. A steal, or a round lost on purpose, changes that many moves later: too
# far off for a search, which would also see the hidden cards of its guess. Here each seat calls
# without them.

TRIALS_BUDGET: Final = 3500  # moves played for one decision
LONGEST_TRIAL: Final = 80  # in moves, after which the worth of the cards decides

# benchmarks/fit_trumps.py compares these with other values.
LEAST_GAIN: Final = 0.1  # in games won for each guess: a move that gains less is dropped
BAD_LUCK: Final = 2.5  # in games won: how far short of that it may fall first
PROOF: Final = 1.8  # standard errors by which a move must beat the usual one


class Trials:
    """The trials of one decision. Two seats have a stack, and no house rule lets them pick."""

    def __init__(self, turn: Turn[View]) -> None:
        view = turn.view
        self._knowledge, self._rng, self._seat = turn.knowledge, turn.rng, turn.seat
        self._unseen = turn.knowledge.unseen
        self._rounds, self._calls = Rounds(view), calls_by_looks(view.deck)
        self._worth = worths(view.deck, view.rules)
        self._moves_played = 0

    def best(self, usual: Move, others: Sequence[Move]) -> Move:
        """The usual move, unless another clearly wins more games from the same guesses."""
        gains: dict[Move, list[float]] = {move: [] for move in others if move != usual}
        while gains and self._moves_played < TRIALS_BUDGET:
            guess = self._knowledge.sample(self._rng)._table
            to_beat = self._result(guess, usual)
            for move, so_far in list(gains.items()):
                so_far.append(self._result(guess, move) - to_beat)
                if sum(so_far) <= LEAST_GAIN * len(so_far) - BAD_LUCK:
                    del gains[move]
        proven = {move: sum(found) - PROOF * hypot(*found) for move, found in gains.items()}
        proven = {usual: 0.0} | proven
        return max(proven, key=proven.__getitem__)

    def _result(self, table: Table, move: Move) -> float:
        """The seat's share of the win, if it makes this move and both then play plainly."""
        unseen = set(self._unseen)
        for _ in range(LONGEST_TRIAL):
            self._moves_played += 1
            if len(unseen) > 1 and not isinstance(move, Steal):
                unseen.difference_update([table.stacks[seat][0] for seat in table.with_stack])
            table = after_move(table, move, None)
            if table.outcome is not None:
                return (self._seat in table.outcome.winners) / len(table.outcome.winners)
            move = self._plain_move(table, unseen)
        return chance_by_worth(table, self._seat, self._worth)

    def _plain_move(self, table: Table, unseen: set[str]) -> Move:
        """Both remember every card. The rival steals at once, and the seat when no call wins."""
        mover, stacks = table.to_move, table.stacks
        assert mover is not None
        steals = steals_of(table, mover)
        if steals and (mover != self._seat or not stacks[mover]):
            return steals[-1]
        first, second = table.with_stack
        card, other = stacks[mover][0], stacks[second if mover == first else first][0]
        if other in unseen and len(unseen) > 1:
            return self._calls[card][0]
        _, best, wins = self._rounds.options(card, [card, other])
        return steals[0] if steals and not wins else best


# --- A player of Trumps that forgets nothing, and looks ahead.

BUDGET: Final = 600  # positions searched for one decision
SAMPLES: Final = 4  # orders of the unseen cards among which that budget is shared
NEARLY_OUT: Final = 2  # cards in a stack, which may be gone before the seat calls again

# benchmarks/fit_trumps.py compares these with other values.
TIE_WORTH: Final = 0.7  # of a win: the caller keeps the call, but the cards are still at stake
SUPER_TRUMP_PRIZE: Final = 8.0  # in wins: what it adds to a round to take a super trump in it
FEW_UNSEEN: Final = 8  # cards, among which a super trump is worth looking for

PATIENCE: Final = 30  # events for each card of the deck, which is about ten rounds
NEARLY_WON: Final = 0.95  # a chance of winning that is too good to risk, however few its cards


def expert(turn: Turn[View], *, trials: bool = True) -> Move:
    """Call by the exact odds while a rival's card is unknown, and search once all are known.

    It saves a penalty card for a card that it cannot beat, for a rival's last cards, or to bring
    the stacks into a better order, for which it may also lose a round on purpose. It learns from
    the events how well each rival calls. Of a rival that will pick, it sets out to beat every card.

    Good players can hold each other off for ever. So when a game without a round limit has gone on
    very long, it plays more and more moves at random, for which it needs the turn's `events`. But
    it never does so while it has the one tallest stack, or sees a win. If a leader can make no
    progress, and its rival takes no risk or holds a card that nothing beats, the game does not
    end: `max_moves` cuts it off, or the house rule `max_rounds` gives it to the leader.

    Without `trials` it thinks a third as long in a game for two, and wins less against good rivals.
    """
    view, moves = turn.view, turn.legal_moves()
    if len(moves) == 1:
        return moves[0]
    if turn.rng.random() < _impatience(turn) and max(_chances(turn)) < NEARLY_WON:
        return turn.rng.choice(moves)
    to_beat = _cards_to_beat(turn)
    if view.top is not None and None in to_beat:
        return _by_the_odds(turn, to_beat, trials)
    return _by_search(turn)


def _impatience(turn: Turn[View]) -> float:
    """The chance of a random move. It is for those who are level or behind to take a risk."""
    view = turn.view
    if view.rounds_left is not None or leaders(view.stack_sizes) == (turn.seat,):
        return 0.0
    return len(turn.events) / (PATIENCE * len(view.deck)) - 1


def _cards_to_beat(turn: Turn[View]) -> list[str | None]:
    """Every card that a rival can play in this round, with `None` for one that is not known."""
    view, stacks = turn.view, turn.knowledge.stacks
    cards: list[str | None] = []
    for seat in view.playoff or range(view.players):
        if seat != turn.seat:
            has_shown = bool(view.shown) and view.shown[seat] is not None
            will_pick = must_pick(view.rules, len(stacks[seat])) and not has_shown
            cards += stacks[seat] if will_pick else stacks[seat][:1]
    return [card for card in cards if card not in PENALTIES]


def _by_the_odds(turn: Turn[View], to_beat: list[str | None], trials: bool) -> Move:
    view, moves, unseen = turn.view, turn.legal_moves(), turn.knowledge.unseen
    known = [card for card in to_beat if card is not None]
    drawn = min(len(to_beat) - len(known), len(unseen))  # the others are penalty cards

    def prospect(stat: str, card: str) -> float:
        win, tie = round_odds(view, stat, card, known, unseen, drawn)
        return win + TIE_WORTH * tie

    cards = own_choices(view)
    if view.called is not None:
        return _best_bet(view, {card: prospect(view.called, card) for card in cards})
    prospects = {
        call: max(prospect(call.stat, card) for card in cards)
        for call in moves
        if isinstance(call, Call)
    }
    call = max(prospects, key=prospects.__getitem__)
    steals = [move for move in moves if isinstance(move, Steal)]
    if last_blow := knockout(steals, view):
        return last_blow
    if steals and _now_or_never(view):
        return max(steals, key=lambda steal: view.stack_sizes[steal.target])
    if steals and not prospects[call]:
        return _by_search(turn)
    if trials and _duel_for_super_trump(view):
        return _for_the_super_trump(turn, prospects, steals)
    return call


def _duel_for_super_trump(view: View) -> bool:
    """Whether two seats are left, which play their top cards, in a game with a super trump."""
    return (
        len(seats_with_cards(view.stack_sizes)) == 2
        and view.rules.choose_from is None
        and view.rules.super_trump != "off"
        and bool(lookups_for(view.deck).super_trumps)
    )


def _for_the_super_trump(
    turn: Turn[View], prospects: dict[Call, float], steals: list[Steal]
) -> Move:
    """Call so as to beat it. Once it can be placed, try a steal, and losing the round, as well."""
    view, unseen = turn.view, turn.knowledge.unseen
    card, picker = view.top_card.code, Picker(view)
    super_trumps = lookups_for(view.deck).super_trumps
    hidden = [other for other in unseen if other in super_trumps]

    def promise(call: Call) -> float:
        beaten = sum(picker.best([card, other], call.stat) == [card] for other in hidden)
        return prospects[call] + SUPER_TRUMP_PRIZE * beaten / len(unseen)

    best = max(prospects, key=promise)
    if len(hidden) == len(super_trumps) and len(unseen) > FEW_UNSEEN:
        return best
    return Trials(turn).best(best, [min(prospects, key=prospects.__getitem__), *steals])


def _best_bet(view: View, prospects: dict[str, float]) -> Pick:
    """The pick that gains most: a win brings the other cards and the call, and a loss costs it."""
    worth = worths(view.deck, view.rules)
    others = len(view.playoff or seats_with_cards(view.stack_sizes)) - 1
    prize = others + len(view.pot) + CALLER_WORTH

    def gain(card: str) -> float:
        return prospects[card] * prize - (1 - prospects[card]) * worth[card]

    return Pick(max(sorted(prospects, key=worth.__getitem__), key=gain))


def _now_or_never(view: View) -> bool:
    """Whether the seat may well have no other chance to play a penalty card."""
    sizes = view.stack_sizes
    last_rounds = view.rounds_left is not None and view.rounds_left <= max(sizes)
    nearly_out = view.rules.end == "first_out" and min(sizes) <= NEARLY_OUT
    return last_rounds or nearly_out or not view.rules.last_stand


def _by_search(turn: Turn[View]) -> Move:
    chances = _chances(turn)
    return turn.legal_moves()[chances.index(max(chances))]


def _chances(turn: Turn[View]) -> list[float]:
    """The seat's chance of winning the game after each legal move, as the search sees it."""
    moves = turn.legal_moves()
    samples = SAMPLES if any(None in stack for stack in turn.knowledge.stacks) else 1
    search = Lookahead(turn.view, turn.seat, sharpness(turn.view, turn.events))
    values = [
        search.values(turn.knowledge.sample(turn.rng)._table, moves, BUDGET / samples)
        for _ in range(samples)
    ]
    return [sum(of_one_move) / samples for of_one_move in zip(*values, strict=True)]
