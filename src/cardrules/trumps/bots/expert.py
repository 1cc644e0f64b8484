"""A player of Trumps that forgets nothing, and looks ahead."""

from typing import Final

from cardrules.bots.turn import Turn
from cardrules.core.codes import PENALTIES
from cardrules.core.seats import leaders, seats_with_cards
from cardrules.trumps import Call, Move, Pick, Steal, View
from cardrules.trumps.bots.lookahead import CALLER_WORTH, Lookahead
from cardrules.trumps.bots.ratings import worths
from cardrules.trumps.bots.rivals import sharpness
from cardrules.trumps.bots.tactics import Picker, knockout
from cardrules.trumps.bots.trials import Trials
from cardrules.trumps.knowledge.odds import own_choices, round_odds
from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.picking import must_pick

BUDGET: Final = 600  # positions searched for one decision
SAMPLES: Final = 4  # orders of the unseen cards among which that budget is shared
NEARLY_OUT: Final = 2  # cards in a stack, which may be gone before the seat calls again

# tests/benchmarks/fit_trumps.py compares these with other values.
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
