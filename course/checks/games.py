"""A learner's bot in whole games, under the rules that `cardrules.deal` gives by default."""

from functools import partial

import cardrules
from cardrules import bots

from checks.answers import OneOf, shown
from checks.positions import CARS
from checks.trying import NotYet, attempt, compare, tried


def any_legal_move(bot, turns, hint):
    """Try turns that a bot is likely to have forgotten. Whatever goes wrong, the hint says why."""
    try:
        compare(bot, [(turn,) for turn in turns], lambda turn: OneOf(turn.legal_moves()), hint)
    except NotYet as fault:
        raise NotYet(**fault.lines | {"hint": hint}) from None


def whole_games(bot, game, players, *, games, rival=bots.casual):
    """The bot's row in a tournament. It raises `NotYet` at the first turn that it would forfeit."""
    faults = []

    def checked_move(turn):
        move = attempt(bot, turn)[0]
        if move not in turn.legal_moves():
            raise NotYet(
                tried=tried(bot, [turn]),
                got=shown(move),
                expected=shown(OneOf(turn.legal_moves())),
                hint="A bot must return one of turn.legal_moves() on every turn of a game.",
            )
        return move

    def watched(turn):
        try:
            return turn.legal_moves()[0] if faults else checked_move(turn)
        except NotYet as fault:  # a tournament would take it for a forfeit, and go on
            faults.append(fault)
            raise

    entrants = {"learner": watched} | {f"rival {number}": rival for number in range(1, players)}
    deal = partial(cardrules.deal, game, CARS, players)
    table = cardrules.tournament(deal, entrants, games=games, seed=1, max_moves=500)
    if faults:
        raise faults[0]
    return table["learner"]
