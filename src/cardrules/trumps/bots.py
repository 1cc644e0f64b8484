"""The casual and the expert player of Trumps.

The casual player calls what looks good. The expert remembers every card, and has three methods:

- While a rival's card is unknown, it calls by the exact odds: `_by_the_odds`.
- Once it knows the cards that it must beat, it searches the rounds ahead: `_Search`.
- When two seats are left and it can place the super trump, it plays games out: `_Trials`.

Both players, and the rivals that the expert imagines, share the rules of thumb in `_Sense`. Where a
variant decides who wins a round, those rank the cards by how they do under it.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil, hypot
from typing import Final, NamedTuple

from cardrules.core.decisions import decides
from cardrules.core.deck import CARDS_STOLEN, PENALTIES, Deck
from cardrules.core.seats import leaders, seats_with_cards
from cardrules.core.turn import Turn
from cardrules.trumps import Call, Move, Pick, Rules, State, Steal, View
from cardrules.trumps.knowledge import (
    ANY_CARD,
    playable,
    playable_cards,
    ranks_by,
    round_odds,
    stacks_after,
    wins_and_losses,
)
from cardrules.trumps.lookups import lookups_for
from cardrules.trumps.rules import (
    Cards,
    Table,
    after_move,
    best_cards,
    calls_by_variant,
    contenders,
    must_pick,
)

# --- The casual player

_WHIM: Final = 0.05  # how often it calls any stat at all, so that it never repeats itself for ever
_BLUR: Final = 0.15  # how far it may misjudge the share of the deck that a value beats
_CARDS_RECALLED: Final = 3
_EVENTS_RECALLED: Final = 12  # about four rounds


def casual(turn: Turn[View]) -> Move:
    """Play a penalty card at once, on the tallest stack. Or else call a stat that looks good.

    It judges its card roughly, and now and then calls on a whim. It recalls a rival's top card
    only if the rival won it a moment ago, and then avoids a stat that would not beat it.

    With a short stack it calls for its best card, and picks by the cards on the table. Under
    `first_out` it ends the game with a steal if that leaves it ahead.
    """
    view, moves, random = turn.view, turn.legal_moves(), turn.rng.random
    sense = _sense(view)
    if view.called is not None:
        return sense.pick(playable_cards(view), view.called, view.shown, len(_rivals(view)))
    if isinstance(moves[-1], Steal):
        steals = [move for move in moves if isinstance(move, Steal)]
        if view.rules.end == "first_out" and (knockout := _knockout(steals, view)):
            return knockout
        return max(steals, key=lambda steal: view.stack_sizes[steal.target] + random())
    if random() < _WHIM:
        return moves[int(random() * len(moves))]

    recalled = _recalled_cards(turn)
    looks: list[float] = []  # of each stat, for one card after another
    for card in playable_cards(view):
        for share, ranks in zip(sense.shares[card], sense.ranks.values(), strict=True):
            beats_them = bool(recalled) and best_cards([card, *recalled], ranks) == [card]
            looks.append(share + _BLUR * random() + beats_them)
    return moves[looks.index(max(looks)) % len(moves)]


def _recalled_cards(turn: Turn[View]) -> list[str]:
    """The cards that the rivals with few cards can play, if the last few rounds showed them."""
    view = turn.view
    short = [seat for seat in _rivals(view) if view.stack_sizes[seat] <= _CARDS_RECALLED]
    stacks = stacks_after(turn.events[-_EVENTS_RECALLED:], view) if short else []
    cards = [card for seat in short for card in playable(tuple(stacks[seat]), view.rules)]
    return [card for card in cards if card != ANY_CARD]


# --- The expert

# benchmarks/fit_trumps.py compares these with other values.
TIE_WORTH: Final = 0.7  # of a win: the caller keeps the call, but the cards are still at stake
FEW_UNSEEN: Final = 8  # unseen cards, among which trials can find a super trump

_NEARLY_OUT: Final = 2  # cards in a stack, which may be gone before the seat calls again
_PATIENCE: Final = 30  # events for each card of the deck, which is about ten rounds
_NEARLY_WON: Final = 0.95  # a chance of winning that is too good to risk
_ROUNDS_ASKED: Final = 300  # of a variant, for the odds of one card on one stat


def expert(turn: Turn[View], *, trials: bool = True) -> Move:
    """Call by the exact odds while a rival's card is unknown, and search once all are known.

    It saves a penalty card for a card that it cannot beat, for a rival's last cards, or to bring
    the stacks into a better order, for which it may also lose a round on purpose. Of a rival that
    will pick, it sets out to beat every card.

    Good players can hold each other off for ever. So when a game without a round limit has gone on
    very long, it plays more and more moves at random, for which it needs the turn's `events`. But
    it never does so while it has the one tallest stack, or sees a win. If a leader can make no
    progress, and its rival takes no risk or holds a card that nothing beats, the game does not
    end: `max_moves` cuts it off, or the house rule `max_rounds` gives it to the leader.

    Without `trials` it thinks a third as long in a game for two, and wins less against good rivals.
    """
    moves = turn.legal_moves()
    if len(moves) == 1:
        return moves[0]
    if turn.rng.random() < _impatience(turn) and max(_Search(turn).chances()) < _NEARLY_WON:
        return turn.rng.choice(moves)
    to_beat = _cards_to_beat(turn)
    if turn.view.top is not None and None in to_beat:
        return _by_the_odds(turn, to_beat, trials)
    return _Search(turn).best_move()


def _impatience(turn: Turn[View]) -> float:
    """The chance of a random move. It grows with the game, for a seat that is level or behind."""
    view = turn.view
    if view.rounds_left is not None or leaders(view.stack_sizes) == (turn.seat,):
        return 0.0
    return len(turn.events) / (_PATIENCE * len(view.deck)) - 1


def _cards_to_beat(turn: Turn[View]) -> list[str | None]:
    """Every card that a rival can play in this round, with `None` for one that is not known."""
    view, stacks = turn.view, turn.knowledge.stacks
    cards: list[str | None] = []
    for seat in _rivals(view):
        has_shown = bool(view.shown) and view.shown[seat] is not None
        will_pick = must_pick(view.rules, len(stacks[seat])) and not has_shown
        cards += stacks[seat] if will_pick else stacks[seat][:1]
    return [card for card in cards if card not in PENALTIES]


def _by_the_odds(turn: Turn[View], to_beat: list[str | None], trials: bool) -> Move:
    view, moves, unseen = turn.view, turn.legal_moves(), turn.knowledge.unseen
    known = [card for card in to_beat if card is not None]
    drawn = min(len(to_beat) - len(known), len(unseen))  # any others are penalty cards
    cards, by_variant = playable_cards(view), decides(view.rules, "round_winners")

    def odds(stat: str, card: str) -> float:
        if by_variant:
            win, tie = turn.knowledge._odds_by_variant(stat, turn.seat, card, _ROUNDS_ASKED)
        else:
            win, tie = round_odds(view, stat, card, known, unseen, drawn)
        return win + TIE_WORTH * tie

    if view.called is not None:
        return _best_pick(view, {card: odds(view.called, card) for card in cards})
    calls = {m: max(odds(m.stat, card) for card in cards) for m in moves if isinstance(m, Call)}
    steals = [move for move in moves if isinstance(move, Steal)]
    if knockout := _knockout(steals, view):
        return knockout
    if steals and _last_chance_to_steal(view):
        return max(steals, key=lambda steal: view.stack_sizes[steal.target])
    if steals and not any(calls.values()):
        return _Search(turn).best_move()
    best, worst = max(calls, key=calls.__getitem__), min(calls, key=calls.__getitem__)
    if trials and _is_duel_for_super_trump(view, unseen):
        return _Trials(turn).best_move(best, [worst, *steals])
    return best


def _best_pick(view: View, odds: dict[str, float]) -> Pick:
    """A win brings the other cards and the call, and a loss costs the card that was picked."""
    worth = _sense(view).worth
    prize = len(_rivals(view)) + len(view.pot) + _CALLER_WORTH
    gain = {card: chance * prize - (1 - chance) * worth[card] for card, chance in odds.items()}
    return Pick(max(gain, key=lambda card: (gain[card], -worth[card])))


def _last_chance_to_steal(view: View) -> bool:
    sizes = view.stack_sizes
    last_rounds = view.rounds_left is not None and view.rounds_left <= max(sizes)
    nearly_out = view.rules.end == "first_out" and min(sizes) <= _NEARLY_OUT
    return last_rounds or nearly_out or not view.rules.last_stand


def _is_duel_for_super_trump(view: View, unseen: Sequence[str]) -> bool:
    """Whether two seats are left, and a super trump has been seen or is one of a few cards."""
    rules, super_trumps = view.rules, lookups_for(view.deck).super_trumps
    if not super_trumps or rules.super_trump == "off" or rules.choose_from is not None:
        return False
    placed = not super_trumps.issubset(unseen) or len(unseen) <= FEW_UNSEEN
    return placed and len(seats_with_cards(view.stack_sizes)) == 2


# --- The search

_POSITIONS: Final = 600  # searched for one decision
_GUESSES: Final = 4  # at the order of the unseen cards, which share those positions
_MOST_DEPTH: Final = 40  # in moves
_COST_OF_A_MOVE: Final = 1e-6  # enough to prefer the quicker of two wins, and the slower loss


class _Search:
    """The mover's chance of winning the game after each move. The rules play every move.

    The seat takes its best move at each turn. A rival plays a penalty card at once, and makes the
    best call as often as the obvious one. Later picks go by the rules of thumb.

    A budget of positions is shared among the branches, so a forced line is followed far, and the
    time is bounded without a clock. Three moves get 200 of the 600 each. If a rival then has two
    calls, each gets 100, less one for the move. Where it runs out, the worth of the cards decides.
    """

    def __init__(self, turn: Turn[View]) -> None:
        self._turn, self._seat = turn, turn.seat
        self._sense = _sense(turn.view)
        self._options = cache(self._sense.options)  # for one decision, which bounds its memory

    def best_move(self) -> Move:
        chances = self.chances()
        return self._turn.legal_moves()[chances.index(max(chances))]

    def chances(self) -> list[float]:
        """The chance after each legal move, as a mean over guesses at the unseen cards."""
        moves, knowledge = self._turn.legal_moves(), self._turn.knowledge
        guesses = _GUESSES if any(None in stack for stack in knowledge.stacks) else 1
        by_guess = []
        for _ in range(guesses):
            guess = knowledge.sample(self._turn.rng)._table
            tables = [after_move(guess, move, None) for move in moves]
            keys = [(*t.stacks, t.held, t.caller, t.playoff, t.called) for t in tables]
            distinct = dict(zip(keys, tables, strict=True))  # several calls often end alike
            budget = _POSITIONS / guesses / len(distinct) if len(distinct) > 1 else 0
            chance = {key: self._chance(after, budget, 0) for key, after in distinct.items()}
            by_guess.append([chance[key] for key in keys])
        return [sum(of_one_move) / guesses for of_one_move in zip(*by_guess, strict=True)]

    def _chance(self, table: Table, budget: float, depth: int) -> float:
        if table.outcome is not None:
            winners, delay = table.outcome.winners, _COST_OF_A_MOVE * depth
            return 1 / len(winners) - delay if self._seat in winners else delay
        if table.called is None and (budget < 1 or depth >= _MOST_DEPTH):
            return self._sense.chance_by_worth(table, self._seat)
        moves = self._likely_moves(table)
        each = budget / len(moves) - 1
        chances = [self._chance(after_move(table, move, None), each, depth + 1) for move in moves]
        return max(chances) if table.to_move == self._seat else sum(chances) / len(chances)

    def _likely_moves(self, table: Table) -> Sequence[Move]:
        """The moves to follow. While the seat has a call that wins, it steals only to knock out."""
        mover, stacks, steals = table.to_move, table.stacks, _steals(table)
        assert mover is not None
        own = playable(stacks[mover], table.rules)
        rivals = [stacks[seat] for seat in table.in_the_round() if seat != mover]
        if table.called is not None:
            return [self._sense.pick(own, table.called, State(table).shown, len(rivals))]
        if steals and mover != self._seat:
            return [max(steals, key=lambda steal: len(stacks[steal.target]))]
        if not own:
            return steals
        others = tuple([card for stack in rivals for card in playable(stack, table.rules)])
        calls, best, wins = self._options(own, others)
        if mover != self._seat:
            return [best] if best is calls[0] else [best, calls[0]]
        if wins and table.rounds_left != 1:
            steals = [s for s in steals if len(stacks[s.target]) <= CARDS_STOLEN[s.penalty]]
        return [best, *steals] if wins else [*calls, *steals]


# --- The trials

_TRIAL_MOVES: Final = 3500  # played for one decision
_LONGEST_TRIAL: Final = 80  # in moves, after which the worth of the cards decides

# benchmarks/fit_trumps.py compares these with other values.
LEAST_GAIN: Final = 0.1  # in games won for each guess: a move that gains less is dropped
BAD_LUCK: Final = 2.5  # in games won: how far short of that it may fall first
PROOF: Final = 1.8  # standard errors by which a move must beat the usual one


class _Trials:
    """Tries moves out between two seats, by playing to the end from guesses at the unseen cards.

    Once the order of the stacks is known, a caller nearly always has a stat that wins, and keeps
    the call until it meets the super trump. So a game turns on which card that one will meet. A
    steal, or a round lost on purpose, changes this many moves later. That is too far off for the
    search, whose players also see the hidden cards of a guess. Here they call without them.

    Say that from four guesses a steal wins 1, 0, 1 and 1 games more than the usual call. Its gain
    is 3, with a standard error of √3. That is just short of `PROOF`, and one more win is enough.
    """

    def __init__(self, turn: Turn[View]) -> None:
        self._turn, self._seat, self._unseen = turn, turn.seat, turn.knowledge.unseen
        self._sense = _sense(turn.view)
        self._options = cache(self._sense.options)
        self._moves_played = 0

    def best_move(self, usual: Move, others: Sequence[Move]) -> Move:
        """The usual move, unless another clearly wins more games from the same guesses."""
        gains: dict[Move, list[float]] = {move: [] for move in others if move != usual}
        while gains and self._moves_played < _TRIAL_MOVES:
            guess = self._turn.knowledge.sample(self._turn.rng)._table
            to_beat = self._result(guess, usual)
            for move, so_far in list(gains.items()):
                so_far.append(self._result(guess, move) - to_beat)
                if sum(so_far) <= LEAST_GAIN * len(so_far) - BAD_LUCK:
                    del gains[move]
        proven = {move: sum(found) - PROOF * hypot(*found) for move, found in gains.items()}
        return max([usual, *proven], key=lambda move: proven.get(move, 0.0))

    def _result(self, table: Table, move: Move) -> float:
        """The seat's share of the win, if it makes this move and both then play plainly."""
        unseen = set(self._unseen)
        for _ in range(_LONGEST_TRIAL):
            self._moves_played += 1
            if len(unseen) > 1 and type(move) is Call:
                for seat in table.with_stack:
                    unseen.discard(table.stacks[seat][0])
            table = after_move(table, move, None)
            if table.outcome is not None:
                return (self._seat in table.outcome.winners) / len(table.outcome.winners)
            move = self._plain_move(table, unseen)
        return self._sense.chance_by_worth(table, self._seat)

    def _plain_move(self, table: Table, unseen: set[str]) -> Move:
        """Both remember every card. The rival steals at once, and the seat when no call wins."""
        mover, stacks = table.to_move, table.stacks
        assert mover is not None
        if table.held[mover] and (mover != self._seat or not stacks[mover]):
            return _steals(table)[-1]
        first, second = table.with_stack
        card, other = stacks[mover][0], stacks[second if mover == first else first][0]
        if other in unseen and len(unseen) > 1:
            return self._sense.calls[card][0]
        _, best, wins = self._options((card,), (other,))
        return _steals(table)[0] if table.held[mover] and not wins else best


# --- Rules of thumb

# What things are worth to their owner, where a middling card is worth about 1.
_LEAST_WORTH: Final = 0.2
_SUPER_TRUMP_WORTH: Final = 4.0
_PENALTY_WORTH: Final = 1.0  # beside the cards that it takes, since its owner chooses when
_CALLER_WORTH: Final = 3.0
_WORTH_EXPONENT: Final = 1.5  # cards worth twice as much more than double the chance to win

_ROUNDS_TRIED: Final = 4_000  # under a variant, to rank the cards on one stat
_LEAST_ROUNDS: Final = 16  # for each card, however large the deck is


class _Options(NamedTuple):
    """What a caller can do in a round whose cards are known."""

    calls: list[Call]  # one for each way in which the round can end, with the obvious one first
    best: Call  # the call that wins, or else one that ties, or else the obvious one
    wins: bool  # whether that call wins outright


class _Sense:
    """How good each card of a deck looks, and how a sensible player calls and picks.

    Under a variant it is told which `calls` are allowed, and how many of the `seats` are `playing`.

    Attributes:
        ranks: For each stat that may be called, the rank of each card.
        shares: For each card and each of those stats, the share of the deck that ranks lower.
        calls: Each card's calls, by those shares. The first is its *obvious* call.
        worth: What each card is worth, the penalty cards too.
    """

    def __init__(
        self, deck: Deck, rules: Rules, calls: Sequence[Call] = (), playing: int = 2, seats: int = 2
    ) -> None:
        self._lookups, self._rules = lookups_for(deck), rules
        calls = calls or self._lookups.calls
        self.ranks = {call.stat: self._lookups.ranks[call.stat] for call in calls}
        if decides(rules, "round_winners"):  # then the ranks say what a super trump does
            self.ranks = {key: _ranked(deck, rules, key, playing, seats) for key in self.ranks}
            self._rules = Rules(super_trump="off", last_stand=rules.last_stand)
        self.shares: dict[str, list[float]] = {}
        self.calls: dict[str, list[Call]] = {}
        self.worth = {penalty: _PENALTY_WORTH + count for penalty, count in CARDS_STOLEN.items()}
        stats = [(ranks, sorted(ranks.values())) for ranks in self.ranks.values()]
        for card in self._lookups.codes:
            shares = [bisect_left(ladder, ranks[card]) / len(deck) for ranks, ladder in stats]
            share_of = dict(zip(calls, shares, strict=True))
            self.shares[card] = shares
            self.calls[card] = sorted(share_of, key=share_of.__getitem__, reverse=True)
            self.worth[card] = max(_LEAST_WORTH, max(shares) + sum(shares) / len(shares) - 0.25)
        if self._rules.super_trump != "off":
            self.worth |= dict.fromkeys(self._lookups.super_trumps, _SUPER_TRUMP_WORTH)

    def winners(self, cards: list[str], stat: str) -> list[str]:
        """The card that wins a round of these cards, or those that tie."""
        return best_cards(contenders(self._lookups, cards, self._rules), self.ranks[stat])

    def pick(self, cards: Cards, stat: str, by_seat: Sequence[str | None], rivals: int) -> Pick:
        """The cheapest card that beats those shown, or the strongest if more are still to come.

        Without such a card it ties if it can, and otherwise gives up its cheapest.
        """
        shown = [card for card in by_seat if card is not None]
        results = {card: self.winners([card, *shown], stat) for card in cards}
        winning = [card for card in cards if results[card] == [card]]
        if winning and len(shown) < rivals:
            return Pick(self.winners(winning, stat)[0])
        tying = [card for card in cards if card in results[card]]
        return Pick(min(winning or tying or cards, key=self.worth.__getitem__))

    def options(self, own: Cards, others: Cards) -> _Options:
        """A caller's options, given the cards that it can play and those that its rivals can."""
        compared = contenders(self._lookups, [*own, *others], self._rules)
        by_winners: dict[frozenset[str], Call] = {}
        for call in self.calls[max(own, key=self.worth.__getitem__)]:
            by_winners.setdefault(frozenset(best_cards(compared, self.ranks[call.stat])), call)
        best = max(by_winners, key=lambda cards: (cards.issubset(own), not cards.isdisjoint(own)))
        return _Options(list(by_winners.values()), by_winners[best], best.issubset(own))

    def chance_by_worth(self, table: Table, seat: int) -> float:
        """A seat's chance of winning the game, going by the worth of everyone's cards."""
        worth = self.worth.__getitem__
        totals = [
            sum(map(worth, stack + held if stack or self._rules.last_stand else ()), 0.0)
            for stack, held in zip(table.stacks, table.held, strict=True)
        ]
        totals[table.caller] += _CALLER_WORTH + sum(map(worth, table.pot))
        powers: list[float] = [total**_WORTH_EXPONENT for total in totals]
        return powers[seat] / sum(powers)


_kept_sense: Final = lru_cache(maxsize=16)(_Sense)


def _sense(view: View) -> _Sense:
    """Under a variant, a player expects the stats that may be called now to stay the same."""
    if type(view.rules) is Rules:
        return _kept_sense(view.deck, view.rules)
    calls = calls_by_variant(lookups_for(view.deck), view.rules, view.pot)
    return _kept_sense(view.deck, view.rules, calls, view.players - len(view.out), view.players)


@lru_cache(maxsize=64)
def _ranked(deck: Deck, rules: Rules, stat: str, playing: int, seats: int) -> dict[str, int]:
    """Each card's rank under a variant that decides who wins, while so many of the seats play."""
    meetings = ceil(max(_ROUNDS_TRIED / len(deck), _LEAST_ROUNDS) / playing)
    return ranks_by(wins_and_losses(deck, rules, stat, playing, seats, meetings))


def _knockout(steals: Sequence[Steal], view: View) -> Steal | None:
    """A steal of a rival's last cards. Under `first_out` that ends the game, so it must win too."""
    assert view.seat is not None
    for steal in steals:
        sizes = list(view.stack_sizes)
        stolen, sizes[steal.target] = sizes[steal.target], 0
        leads = sizes.pop(view.seat) + stolen > max(sizes)
        if stolen <= CARDS_STOLEN[steal.penalty] and (leads or view.rules.end == "last"):
            return steal
    return None


def _rivals(view: View) -> list[int]:
    """The other seats in the round."""
    return [s for s in view.playoff or seats_with_cards(view.stack_sizes) if s != view.seat]


def _steals(table: Table) -> list[Steal]:
    moves = State(table).legal_moves() if any(table.held) else ()
    return [move for move in moves if isinstance(move, Steal)]
