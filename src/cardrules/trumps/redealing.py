"""Deals of Trumps that fit all that one seat has seen."""

from collections.abc import Callable, Sequence
from random import Random

from cardrules.core.chance import Answer, below, shuffled
from cardrules.core.codes import PENALTIES
from cardrules.core.events import Event
from cardrules.trumps import CardsWon, PenaltyTurnedUp, RoundPlayed, Shown, Stole, View
from cardrules.trumps.knowledge import begin
from cardrules.trumps.knowledge.places import ANY_CARD, MARKS, unseen


def redeal(seen: Sequence[tuple[Sequence[Event], View]]) -> Callable[[Random], list[Answer]]:
    """A function that draws answers for `deal_with`. Some may give other final scores."""
    opening, first_view = seen[0]
    known = begin(first_view)
    for events, view in seen[1:]:
        known = known.after(events, view)
    view, places = known.view, [list(stack) for stack in known._places]
    hidden = unseen(places, view)
    for events, _ in reversed(seen[1:]):
        for event in reversed(events):
            _take_back(event, places)

    def draw(rng: Random) -> list[Answer]:
        family, penalties = (shuffled(cards, rng) for cards in hidden)
        stacks = [list(stack) for stack in places]
        for event in shuffled(opening, rng):  # it does not tell which penalty card came up first
            _take_back(event, stacks)
        for stack in stacks:
            # The stacks got equally many family cards, so a height tells how many others it has.
            buried = len(stack) - len(view.deck) // view.players - len(_penalty_depths(stack))
            free = [depth for depth, place in enumerate(stack) if place == ANY_CARD]
            for depth in shuffled(free, rng)[:buried]:
                stack[depth] = penalties.pop()
            stack[:] = [family.pop() if place in MARKS else place for place in stack]
        slipped_in = _pull_out_penalty_cards(stacks, rng) if view.rules.penalty_cards else []
        pack = [card for cards in zip(*stacks, strict=True) for card in cards]
        return [pack + family, *slipped_in]

    return draw


def _take_back(event: Event, stacks: list[list[str]]) -> None:
    """Put the cards back where they lay before an event."""
    match event:
        case RoundPlayed(cards=cards):
            for stack, shown in zip(stacks, cards, strict=True):
                if shown is not None:
                    stack.insert(0, shown)
        case CardsWon(seat, cards):
            del stacks[seat][-len(cards) :]
        case PenaltyTurnedUp(seat, penalty):
            stacks[seat].insert(0, penalty)
        case Stole(seat, _, target, count):
            for _ in range(count):
                stacks[target].insert(0, stacks[seat].pop())
        case Shown(seat, _, depth):
            stacks[seat].insert(depth, stacks[seat].pop(0))


def _pull_out_penalty_cards(stacks: list[list[str]], rng: Random) -> list[Answer]:
    """Undo `slip_in_penalty_cards`, and give answers with which it would put them back."""
    players, heights = len(stacks), [len(stack) for stack in stacks]
    higher_than_the_last = [seat for seat in range(players) if heights[seat] > heights[seat - 1]]
    first = higher_than_the_last[0] if higher_than_the_last else below(players, rng)
    penalties: list[str] = []
    depths: list[int] = []
    for turn in reversed(range(sum(len(_penalty_depths(stack)) for stack in stacks))):
        stack = stacks[(first + turn) % players]
        depths.insert(0, rng.choice(_penalty_depths(stack)))
        penalties.insert(0, stack.pop(depths[0]))
    return [penalties, first, *depths]


def _penalty_depths(stack: list[str]) -> list[int]:
    return [depth for depth, card in enumerate(stack) if card in PENALTIES]
