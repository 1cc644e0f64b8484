"""Probability from hidden cards."""

import itertools
from random import Random

import cardrules
from cardrules import bots, deduction, quartet, trumps

from checks.answers import About, AnyOrder, OneOf
from checks.games import any_legal_move, whole_games
from checks.positions import CARS, RULES, duel, keys_of
from checks.trying import compare

CODES = [card.code for card in CARS]
PERCENT = "That is a percentage. Return a chance from 0 to 1."


def unseen(answer):
    def rest(seen):
        return sorted(set(CODES) - set(seen))

    compare(
        answer,
        [(CODES[3:],), (CODES[:-2],), (["B2", "H4"],), (["A1", "C3", "A1"],), ([],), (CODES,)],
        lambda seen: AnyOrder(rest(seen)),
        "Go through the deck, and keep each card's code unless it is in seen.",
        {
            "Those are the cards that were seen. Use not in.": lambda seen: AnyOrder([*{*seen}]),
            "Those are whole cards. Keep card.code, and look for that in seen.": lambda seen: OneOf(
                [AnyOrder([CARS[code] for code in codes]) for codes in (rest(seen), CODES)]
            ),
        },
    )


def _rounds():
    rng, cases = Random(1), [("B1", "engine", ["B2", "A1", "G1", "G2"])]  # B1 ties with B2
    for count, key in enumerate(keys_of(CARS) * 2, start=3):
        code, *others = rng.sample(CODES, count)
        cases.append((code, key, others))
    return cases


def _chance(code, key, *stacks):
    view = trumps.start(CARS, [[code], *stacks], rules=RULES).view(0)
    return deduction.start(view).win_chance(key)


def win_chance(answer):
    def wins(code, key, others):
        return round(_chance(code, key, others) * len(others))

    compare(
        answer,
        _rounds(),
        lambda *case: About(_chance(*case)),
        "Divide the number of cards that yours beats by the number that it could meet. Use /.",
        {
            "That is a count. A chance is that count divided by all the possibilities.": wins,
            PERCENT: lambda *case: About(100 * _chance(*case)),
            "Only the cards in others can turn up, not all 32.": (
                lambda *case: About(wins(*case) / len(CARS))
            ),
            "That is the chance of losing. Swap the two cards.": lambda code, key, others: About(
                sum(duel(code, other, key) == (1,) for other in others) / len(others)
            ),
        },
    )


def _games():
    """Games of Quartet after a few asks."""
    games = []
    for seed, players in enumerate([3, 4, 3, 5, 4, 3]):
        start = quartet.deal(CARS, players, seed=seed)
        games.append(cardrules.play_out(start, [bots.beginner] * players, seed=1, max_moves=9))
    return games


def holds_chance(answer):
    views = [game.state.view(game.state.to_move) for game in _games()]

    def chance(view, seat):
        places = [
            s for s, size in enumerate(view.hand_sizes) if s != view.seat for _ in range(size)
        ]
        return places.count(seat) / len(places)

    compare(
        answer,
        [(view, seat) for view in views for seat in range(view.players) if seat != view.seat],
        lambda view, seat: About(chance(view, seat)),
        "The card is in one of the places in the other hands. How many of those are this seat's? "
        "Your own seat is view.seat, which is not always 0.",
        {
            "The card is not in your own hand, so leave that out of the total.": (
                lambda view, seat: About(view.hand_sizes[seat] / sum(view.hand_sizes))
            ),
            "A bigger hand is more likely to have it. Use view.hand_sizes.": (
                lambda view, _: About(1 / (view.players - 1))
            ),
            PERCENT: lambda view, seat: About(100 * chance(view, seat)),
        },
    )


def estimate(answer):
    hands = [["A1", "A2", "B1"], ["A3", "B2"], ["A4", "B3", "B4", "C2", "C3"], ["C1", "C4"]]
    game = cardrules.Game(quartet.start(CARS, hands))
    asked = game.play(quartet.Ask(1, "A4"))
    first, later = deduction.knowledge(game, 0), deduction.knowledge(asked, 1)
    questions = [(first, "B3", 2), (first, "A4", 1), (later, "A4", 2), (later, "B2", 1)]
    # The margin is nearly five standard deviations, so any use of the generator will pass.
    compare(
        answer,
        [(*question, 300, Random(1)) for question in questions],
        lambda known, code, seat, *_: About(known.odds(code)[seat], 0.14),
        "Take a new sample in each trial, and divide the number of hits by trials.",
        {
            "Every trial agreed. Call known.sample(rng) inside the loop, with the rng that you "
            "were given, and look for code in the sample's hands[seat].": lambda *_: OneOf([0, 1]),
            "That is a count. Divide it by trials.": (
                lambda known, code, seat, trials, _: About(known.odds(code)[seat] * trials, 42)
            ),
        },
    )
    compare(
        answer,
        [(*question, 1, Random(1)) for question in questions],
        lambda *_: OneOf([0, 1]),
        "One trial is a hit or a miss. Take as many samples as trials says, and do not use odds.",
    )


def likeliest_ask(answer):
    turns = []
    for game in _games():
        for _ in range(3):
            known = deduction.knowledge(game, game.state.to_move)
            turns.append((bots.Turn(known.view, events=game.events, knowledge=known),))
            game = game.play(game.state.legal_moves()[0])

    def ranked_first(turn, chance):
        chances = {ask: chance(turn.knowledge.odds(ask.card), ask) for ask in turn.legal_moves()}
        return OneOf([ask for ask in chances if chances[ask] > max(chances.values()) - 1e-9])

    compare(
        answer,
        turns,
        lambda turn: ranked_first(turn, lambda odds, ask: odds[ask.target]),
        "For each legal move, look up the chance that its target holds its card. Return the move "
        "with the highest.",
        {
            "odds has a chance for every seat, from seat 0. Take the one at move.target.": (
                lambda turn: OneOf(
                    [
                        ranked_first(turn, lambda odds, ask: odds[ask.target - 1]),
                        ranked_first(turn, lambda odds, _: max(odds)),
                        max(turn.legal_moves(), key=lambda ask: turn.knowledge.odds(ask.card)),
                    ]
                )
            ),
        },
    )
    any_legal_move(
        answer,
        [_hopeless_turn()],
        "Two players have a stock to draw from, so every chance may be 0. Return a move even then.",
    )
    for players in (2, 3):
        whole_games(answer, "quartet", players, games=players)


def _hopeless_turn():
    """A turn of a game for two, on which all that may be asked for is known to be in the stock."""
    for seed in itertools.count():
        game = cardrules.Game(quartet.deal(CARS, 2, seed=seed))
        while not game.outcome and game.move_count < 100:
            known = deduction.knowledge(game, game.state.to_move)
            if not any(known.odds(ask.card)[ask.target] for ask in game.state.legal_moves()):
                return bots.Turn(known.view, events=game.events, knowledge=known)
            game = game.play(bots.choose(bots.casual, game, seed=seed))


def win_chance_against_two(answer):
    compare(
        answer,
        _rounds(),
        lambda code, key, others: About(_chance(code, key, others[:1], others[1:])),
        "Yours must beat the first rival's card, and then the second's, which is one of the rest.",
        {
            "The two rivals cannot have the same card, so the second has one fewer to draw from.": (
                lambda *case: About(_chance(*case) ** 2)
            ),
        },
    )


EXERCISES = {
    "3.1": unseen,
    "3.2": win_chance,
    "3.3": holds_chance,
    "3.4": estimate,
    "3.5": likeliest_ask,
    "3.extra": win_chance_against_two,
}
