"""A first bot, and a tournament."""

from functools import cache
from itertools import permutations

from cardrules import bots, trumps
from cardrules.analysis import Standing, Standings

from checks.answers import OneOf
from checks.games import any_legal_move, whole_games
from checks.positions import CARS, duel, keys_of
from checks.trying import NotYet, compare

KEYS = keys_of(CARS)
CODES = [card.code for card in CARS]
A_MOVE = "That is a stat's key, which is only text. A bot returns a move: trumps.Call(key)."
LOW = "For some stats the lowest value wins. Look at stat.better."
LAST_STAND = (
    "In a last stand there is no top card, and no call is legal. First ask whether turn.view.top "
    "is None, and if so return one of turn.legal_moves()."
)
TIE = "A tie is not a win, and a card does not beat itself."


def _turns():
    """A turn with each card on top, in either seat."""
    turns = []
    for number, code in enumerate(CODES):
        seat, stacks = number % 2, [[other for other in CODES if other != code]]
        stacks.insert(seat, [code])
        turns.append((bots.Turn(trumps.start(CARS, stacks, caller=seat).view(seat)),))
    return turns


def _play_some_games(answer):
    """Last stands come first, with other cards and seats, so that no one steal suits them all."""
    stands = [
        trumps.start(CARS, [[], ["A1", "B1", "C1"]], held=[["yellow"], []], caller=1),
        trumps.start(CARS, [["A1", "B1", "C1"], []], held=[[], ["red"]]),
        trumps.start(CARS, [[], ["A1", "B1"], [], ["C1"]], held=[[], [], ["red"], []], caller=1),
    ]
    any_legal_move(answer, [bots.Turn(state.view(state.to_move)) for state in stands], LAST_STAND)
    for players in (2, 3):
        whole_games(answer, "trumps", players, games=6)


@cache
def _beaten(code, key, winners=(0,)):
    return sum(duel(code, other, key) == winners for other in CODES if other != code)


def _best_keys(code):
    return [key for key in KEYS if _beaten(code, key) == max(_beaten(code, k) for k in KEYS)]


def power_or_weight(answer):
    def key(turn, least=71):
        return "power" if turn.view.top_card.values["power"] >= least else "weight"

    compare(
        answer,
        _turns(),
        lambda turn: trumps.Call(key(turn)),
        "Look at the power of turn.view.top_card, and return one of two calls.",
        {
            A_MOVE: key,
            "A power of exactly 71 is enough.": lambda turn: trumps.Call(key(turn, 72)),
        },
    )
    _play_some_games(answer)


def beats(answer):
    pairs = [("A1", "G1"), ("G1", "A1"), ("E3", "F1"), ("B1", "B2"), ("H1", "H3"), ("C2", "D4")]
    compare(
        answer,
        [(CARS[one], CARS[other], stat) for one, other in pairs for stat in CARS.stats],
        lambda card, other, stat: duel(card.code, other.code, stat.key) == (0,),
        "Compare the two cards' values for stat.key. Return True or False in every case.",
        {
            LOW: lambda card, other, stat: card.values[stat.key] > other.values[stat.key],
            TIE: lambda card, other, stat: 0 in duel(card.code, other.code, stat.key),
        },
    )


def cards_beaten(answer):
    compare(
        answer,
        [(card, stat) for card in CARS.cards[::2] for stat in CARS.stats],
        lambda card, stat: _beaten(card.code, stat.key),
        "Go through the whole deck, count the cards that lose, and return after the loop.",
        {
            "You count the cards that beat this one. Swap the two cards.": (
                lambda card, stat: _beaten(card.code, stat.key, (1,))
            ),
            TIE: lambda card, stat: len(CARS) - _beaten(card.code, stat.key, (1,)),
        },
    )


def best_stat(answer):
    compare(
        answer,
        _turns(),
        lambda turn: OneOf([trumps.Call(key) for key in _best_keys(turn.view.top)]),
        "Keep the best stat so far and how many cards it beats. Update both, and return after the "
        "loop.",
        {
            A_MOVE: lambda turn: OneOf(_best_keys(turn.view.top)),
            "A Call takes the stat's key, stat.key, and not the stat or its name.": lambda _: OneOf(
                [trumps.Call(wrong) for stat in CARS.stats for wrong in (stat, stat.name)]
            ),
            "That is the biggest number on the card. Go by how many cards each stat beats.": (
                lambda turn: trumps.Call(max(KEYS, key=turn.view.top_card.values.get))
            ),
        },
    )
    _play_some_games(answer)


def is_ahead(answer):
    def table(*intervals):
        rows = [
            Standing(name, 100, 50 * (low + high), (low + high) / 2, low, high, 0, 0)
            for name, (low, high) in zip(["ada", "ben", "cleo"], intervals, strict=True)
        ]
        return Standings(
            rows=tuple(rows), seed=1, deals=50, games=150, unfinished=0, max_moves=500, forfeits=()
        )

    tables = [
        table((0.6, 0.8), (0.45, 0.65), (0.2, 0.4)),
        table((0.3, 0.5), (0.7, 0.9), (0.1, 0.35)),
        table((0.4, 0.6), (0.2, 0.38), (0.62, 0.8)),
    ]
    cases = [(each, *names) for each in tables for names in permutations(["ada", "ben", "cleo"], 2)]
    compare(
        answer,
        cases,
        lambda table, name, other: (
            not any(table[name].low <= end for end in (table[other].low, table[other].high))
        ),
        "Draw both intervals on a line. Which end of each tells you that they do not meet?",
        {
            "A higher share may be luck. The whole interval must lie above the other one.": (
                lambda table, name, other: table[name].share > table[other].share
            ),
        },
    )


def champion(answer):
    calls = {code: trumps.Call(_best_keys(code)[0]) for code in CODES}

    def rival(turn):
        return calls.get(turn.view.top) or turn.legal_moves()[0]

    compare(answer, _turns()[:1], lambda turn: OneOf(turn.legal_moves()), "Return one move.")
    _play_some_games(answer)
    row = whole_games(answer, "trumps", 2, games=100, rival=rival)
    if row.low <= 0.5:
        raise NotYet(
            tried="100 games against best_stat",
            got=f"a share of {row.share:.0%}, whose interval is {row.low:.0%} to {row.high:.0%}",
            expected="an interval that lies above 50%",
            hint="best_stat forgets the cards that it has seen. turn.knowledge remembers them.",
        )


EXERCISES = {
    "2.1": power_or_weight,
    "2.2": beats,
    "2.3": cards_beaten,
    "2.4": best_stat,
    "2.5": is_ahead,
    "2.extra": champion,
}
