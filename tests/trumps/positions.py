"""Positions of Trumps, written so that the reader sees the cards."""

from cardrules import Card, Deck, Stat, trumps

STATS = (Stat("speed"), Stat("weight", better="low"))
SPEED, WEIGHT = trumps.Call("speed"), trumps.Call("weight")
PENALTIES = ("yellow", "red")


def start(*stacks, pot="", rules=None, **position):
    """`trumps.start` on a deck made of the cards that are named, where rules may be a dict.

    A stack is written top first. `A2=7` has 7 for both stats, `A2` has no values, and `C3*=1` is
    a super trump.
    """
    spares = "Z1 Z2 Z3 Z4"  # out of play, but a deck needs a family card for each seat
    words = " ".join([*stacks, pot, spares]).split()
    cards = [_card(word) for word in sorted(words) if word not in PENALTIES]
    return trumps.start(
        Deck("Test", cards, STATS, yellow=2, red=2),
        [[_code(word) for word in stack.split()] for stack in stacks],
        pot=pot.split(),
        rules=rules if isinstance(rules, trumps.Rules) else trumps.Rules(**rules or {}),
        **position,
    )


def waiting(*stacks, rules=None, **position):
    """Under `choose_from=3`, a round on speed that waits for seat 1, unless told otherwise."""
    rules = {"choose_from": 3} | (rules or {})
    return start(*stacks, rules=rules, **{"called": "speed", "picker": 1} | position)


def best(shown, call=SPEED):
    """The seat that wins a round in which these cards are shown, or the seats that tie."""
    return start(*shown.split()).step(call)[1][0].best


def stacks(state):
    return [" ".join(stack) for stack in state.stacks]


def pack(families="ABCDEFGH", yellow=1, red=1):
    """A deck with families of four, for dealing."""
    cards = [_card(f"{family}{number}={number}") for family in families for number in "1234"]
    return Deck("Test", cards, STATS, yellow=yellow, red=red)


def _code(word):
    return word.partition("=")[0].rstrip("*")


def _card(word):
    value = word.partition("=")[2]
    values = {stat.key: float(value) for stat in STATS} if value else None
    return Card(_code(word), _code(word), values, super_trump="*" in word)
