"""Finding one deal of a puzzle that has too many to count.

Origins and room make a matching problem. Where the matching breaks a clause, the search tries each
of its cards as the one that fulfils it, and from a dead end it jumps back to a choice that caused
it. It begins again when that goes badly, and then takes the clauses that failed most first.
"""

from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

from cardrules.core.chance import below, shuffled
from cardrules.quartet.knowledge.family import Clause, Contradiction, Places, members
from cardrules.quartet.knowledge.puzzle import Puzzle

_SWAPS_PER_CARD: Final = 40


def search(puzzle: Puzzle, rng: Random) -> dict[str, int]:
    """An origin for each open card. Deals are about equally likely.

    Raises:
        Contradiction: There is no deal.
    """
    codes, origins, clauses = puzzle.flat()
    deal = any_deal(puzzle, rng)
    _swap_at_random(deal, origins, clauses, rng)
    return dict(zip(codes, deal, strict=True))


def any_deal(puzzle: Puzzle, rng: Random) -> list[int]:
    """The origins in the first deal that is found.

    Raises:
        Contradiction: There is no deal.
    """
    _, origins, clauses = puzzle.flat()
    failures, dead_ends_allowed = dict.fromkeys(clauses, 0), 100
    while (deal := _attempt(origins, puzzle.room, failures, dead_ends_allowed, rng)) is None:
        dead_ends_allowed += dead_ends_allowed // 4
    return deal


class _Choice(NamedTuple):
    """Which card is to fulfil a clause."""

    clause: Clause
    allowed: list[Places]  # for each card, before this choice
    candidates: list[int]  # the last is being tried
    culprits: set[int]  # the cards that made earlier candidates fail


def _attempt(
    origins: Sequence[Places],
    room: Sequence[int],
    failures: dict[Clause, int],
    dead_ends_allowed: int,
    rng: Random,
) -> list[int] | None:
    """A deal, or `None` after too many dead ends."""
    deal = shuffled([place for place, cards in enumerate(room) for _ in range(cards)], rng)
    clauses = sorted(shuffled(failures, rng), key=lambda c: (-failures[c], len(c.cards)))
    allowed = list(origins)
    choices: list[_Choice] = []
    while dead_ends_allowed:
        if culprits := _match(deal, allowed, rng):
            _back_up(choices, culprits, failures)
            dead_ends_allowed -= 1
        elif broken := next((clause for clause in clauses if not _kept(clause, deal)), None):
            able = [card for card in broken.cards if allowed[card] & broken.places]
            unable = set(broken.cards).difference(able)
            choices.append(_Choice(broken, allowed, shuffled(able or unable, rng), unable))
        else:
            return deal
        clause, before, candidates, _ = choices[-1]
        allowed = before.copy()
        allowed[candidates[-1]] &= clause.places
    return None


def _back_up(choices: list[_Choice], culprits: set[int], failures: dict[Clause, int]) -> None:
    """Go on to the next candidate of the latest choice that had a part in a dead end."""
    while choices:
        choice = choices[-1]
        if choice.candidates[-1] in culprits:
            choice.candidates.pop()
            choice.culprits.update(culprits)
            if choice.candidates:
                return
            failures[choice.clause] += 1
            culprits = choice.culprits
        choices.pop()
    raise Contradiction


def _kept(clause: Clause, deal: Sequence[int]) -> bool:
    return any(clause.places >> deal[card] & 1 for card in clause.cards)


def _match(deal: list[int], allowed: Sequence[Places], rng: Random) -> set[int]:
    """Move each card to a place allowed to it, or else return cards that cannot all have one."""
    for card, places in enumerate(allowed):
        if not places >> deal[card] & 1 and (crowd := _make_room_for(card, deal, allowed, rng)):
            return crowd
    return set()


def _make_room_for(card: int, deal: list[int], allowed: Sequence[Places], rng: Random) -> set[int]:
    """Move a chain of cards, each to the next one's place, and the last to the first's.

    If there is no such chain, return the cards that were tried: they are too many for their places.
    """
    cards_in: dict[int, list[int]] = {}
    for other, place in enumerate(deal):
        cards_in.setdefault(place, []).append(other)
    vacant, pushed_by, seen, queue = deal[card], {}, 0, [card]
    for mover in queue:
        new = allowed[mover] & ~seen
        seen |= new
        for other in shuffled([other for place in members(new) for other in cards_in[place]], rng):
            pushed_by[other] = mover
            if allowed[other] >> vacant & 1 or not allowed[other] >> deal[other] & 1:
                while other != card:
                    deal[other], vacant, other = vacant, deal[other], pushed_by[other]
                deal[card] = vacant
                return set()
            queue.append(other)
    return set(queue)


def _swap_at_random(
    deal: list[int], origins: Sequence[Places], clauses: Sequence[Clause], rng: Random
) -> None:
    """Swap random pairs of cards where the clues allow it, to wear off the search's bias."""
    about: list[list[Clause]] = [[] for _ in deal]
    for clause in clauses:
        for card in clause.cards:
            about[card].append(clause)
    for _ in range(_SWAPS_PER_CARD * len(deal)):
        one, other = below(len(deal), rng), below(len(deal), rng)
        here, there = deal[one], deal[other]
        if here != there and origins[one] >> there & origins[other] >> here & 1:
            deal[one], deal[other] = there, here
            at_stake = [clause for clause in about[one] if clause.places >> here & 1]
            at_stake += [clause for clause in about[other] if clause.places >> there & 1]
            if not all(_kept(clause, deal) for clause in at_stake):
                deal[one], deal[other] = here, there
