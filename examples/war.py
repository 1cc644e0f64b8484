"""War: a third game, written outside the package, that works with cardrules' tools.

Two seats take turns to flip their top card. When both have, the higher rank takes all the cards
on the table, and on a tie those stay there. A seat that must flip and has no card loses.

Importing it registers "war". Run it with: python examples/war.py
Play it with: cardrules play war --load examples/war.py
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from importlib.util import find_spec
from random import Random
from typing import Literal, Self

import cardrules
from cardrules import Card, Deck, Outcome, Stat, bots, present

Cards = tuple[str, ...]

SUITS = "Clubs", "Diamonds", "Hearts", "Spades"
DECK = Deck(
    "Four suits",
    [Card(f"{s[0]}{n}", f"{n} of {s}", {"rank": n}) for s in SUITS for n in range(2, 10)],
    [Stat("rank")],
)


class Ending(StrEnum):
    NO_CARD = "no_card"


@dataclass(frozen=True)
class Rules:
    """The house rules: which rank takes the cards, and how many cards each seat is dealt."""

    winner: Literal["high", "low"] = "high"
    stack_size: int | None = None


STANDARD = Rules()


@dataclass(frozen=True)
class Flip(cardrules.Move):
    def __str__(self) -> str:
        return "flip"


@dataclass(frozen=True)
class Flipped(cardrules.Event):
    seat: int
    card: str


@dataclass(frozen=True)
class Took(cardrules.Event):
    seat: int
    cards: Cards


@dataclass(frozen=True)
class WarView(cardrules.BaseView):
    """Nobody sees into a stack, so all seats see the same."""

    table: Cards


@dataclass(frozen=True)
class War(cardrules.BaseState[WarView]):
    stacks: tuple[Cards, Cards]  # top first
    table: Cards = ()  # in the order flipped, seat 0 first
    deck: Deck = field(default=DECK, repr=False)
    rules: Rules = field(default=STANDARD, repr=False)

    @property
    def turn(self) -> int:
        return len(self.table) % 2

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(len, self.stacks))

    @property
    def out(self) -> tuple[int, ...]:
        return () if self.stacks[self.turn] else (self.turn,)

    @property
    def outcome(self) -> Outcome | None:
        return Outcome((1 - self.turn,), self.scores, Ending.NO_CARD) if self.out else None

    def moves(self) -> list[Flip]:
        return [Flip()]

    def after(self, move: Flip) -> tuple[Self, list[cardrules.Event]]:
        mover, stacks = self.turn, list(self.stacks)
        card, stacks[mover] = stacks[mover][0], stacks[mover][1:]
        table = (*self.table, card)
        events: list[cardrules.Event] = [Flipped(mover, card)]

        ranks = [self.deck[code].values[self.deck.stats[0].key] or 0 for code in table[-2:]]
        if mover == 1 and ranks[0] != ranks[1]:
            winner = ranks.index(max(ranks) if self.rules.winner == "high" else min(ranks))
            won = table if winner == 0 else table[::-1]  # a card of the winner's goes first
            stacks[winner], table = stacks[winner] + won, ()
            events.append(Took(winner, won))
        return replace(self, stacks=(stacks[0], stacks[1]), table=table), events

    def seen_by(self, seat: int | None) -> WarView:
        return WarView(self.table)


def deal(
    deck: Deck = DECK, players: int = 2, *, seed: int | None = None, rules: Rules = STANDARD
) -> War:
    if players != 2 or not deck.stats:
        raise cardrules.SetupError("War is for two players, and a deck whose first stat is a rank")
    each = len(deck) // 2 if rules.stack_size is None else min(rules.stack_size, len(deck) // 2)
    codes = Random(seed).sample([card.code for card in deck], 2 * each)
    return War((tuple(codes[:each]), tuple(codes[each:])), (), deck, rules)


def start(deck: Deck, rules: Rules, stacks: tuple[Cards, Cards], table: Cards) -> War:
    """For `loads`, which may be given a stranger's record: refuse a position that cannot be."""
    codes = [*stacks[0], *stacks[1], *table]
    if len(set(codes)) < len(codes) or not all(code in deck for code in codes):
        raise cardrules.SetupError("each card must be one of the deck's, and in one place only")
    return War(stacks, table, deck, rules)


def words(thing: object, the: present.Narrator) -> str | None:
    """For `present.describe`. With `None` the library words an outcome or a refusal itself."""
    match thing:
        case Flip():
            return "Flip your top card."
        case Flipped(seat, card):
            return f"{the.seat(seat)} flips the {the.deck[card].name}."
        case Took(seat, won):
            return f"{the.seat(seat)} takes {the.cards(len(won))}."
    return None


cardrules.register(
    cardrules.GameKind(
        "war",
        deal=deal,
        state=War,
        view=WarView,
        rules=Rules,
        presets={"quick": {"stack_size": 4}},
        moves=[Flip],
        events=[Flipped, Took],
        ending=Ending,
        start=start,
        words=words,
    )
)


def cards(state: War) -> Cards:
    """For the contract: every card, wherever it is."""
    return state.stacks[0] + state.stacks[1] + state.table


def rearrange(state: War, seat: int, rng: Random) -> War:
    """For the contract: shuffle what a seat cannot see, which is both stacks."""
    hidden, cut = [*state.stacks[0], *state.stacks[1]], len(state.stacks[0])
    rng.shuffle(hidden)
    return replace(state, stacks=(tuple(hidden[:cut]), tuple(hidden[cut:])))


def check_the_contract() -> None:
    """This alone needs more than the base install: the `testing` extra."""
    from hypothesis import strategies as st

    from cardrules import testing

    deals = st.builds(deal, seed=st.integers(0, 2**32), rules=testing.house_rules(Rules))
    testing.check_contract(deals, cards=cards, rearrange=rearrange, max_moves=8)


def main() -> None:
    state = cardrules.deal("war", DECK, 2, seed=1)
    game = cardrules.play_out(state, [bots.beginner, bots.beginner], seed=1, max_moves=1_000)
    for event in game.events[:5]:
        print(present.describe(event, DECK, names=["Ann", "Ben"]))
    end = game.state.outcome and present.describe(game.state.outcome, DECK, names=["Ann", "Ben"])
    print(f"After {game.move_count} flips: {end or 'no end in sight.'}")

    record = cardrules.dumps(game)
    print(f"Its record of {len(record):,} bytes loads again: {cardrules.loads(record) == game}\n")

    quick = partial(cardrules.deal, "war", DECK, rules="quick")
    print(cardrules.simulate(quick, [bots.beginner] * 2, games=50, seed=1, max_moves=1_000))

    if find_spec("hypothesis") is None:
        print("\nTo check the contract too, install cardrules with its 'testing' extra.")
    else:
        check_the_contract()
        print("\nWar keeps the contract.")


if __name__ == "__main__":
    main()
