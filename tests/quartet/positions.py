"""Positions of Quartet, written so that the reader sees the cards."""

from itertools import product

from cardrules import Card, Deck, quartet


def start(*hands, stock="", rules=None, **position):
    """`quartet.start` on the families A to D, where rules may be a dict.

    A family has as many cards as the highest number that is named, so positions can be small.
    """
    size = max(int(code[1:]) for code in " ".join([*hands, stock]).split())
    return quartet.start(
        pack("ABCD", size),
        [hand.split() for hand in hands],
        stock=stock.split(),
        rules=rules if isinstance(rules, quartet.Rules) else quartet.Rules(**rules or {}),
        **position,
    )


def mixes(**fixed):
    """Every mix of the house rules, with refills of 1 to 3, but for the rules that are given."""
    choices = {
        "any_family": [False, True],
        "bluff": [False, True],
        "after_miss": ["asked", "next"],
        "ask": ["card", "family"],
        "lucky_draw": [False, True],
        "refill": [1, 2, 3],
        "end": ["last", "first_out"],
    } | {rule: [value] for rule, value in fixed.items()}
    return [
        quartet.Rules(**dict(zip(choices, values, strict=True)))
        for values in product(*choices.values())
    ]


def hands(state):
    return [" ".join(hand) for hand in state.hands]


def pack(families="ABCDEFGH", size=4):
    """A deck with a yellow and a red card, and no stats."""
    return deck_of(" ".join(f"{key}{n}" for key in families for n in range(1, size + 1)))


def deck_of(codes):
    return Deck("Test", [Card(code, code) for code in codes.split()], yellow=1, red=1)
