"""What a user's type checker sees of bots, deduction, simulations and tournaments."""

from functools import partial
from random import Random
from typing import Literal, assert_type

import cardrules
from cardrules import Game, analysis, bots, deduction, present, quartet, trumps

deck = cardrules.load_deck("cars")


def any_game(turn: bots.Turn) -> cardrules.Move:
    assert_type(turn.knowledge, deduction.Knowledge)
    return turn.rng.choice(turn.legal_moves())


def at_trumps(turn: bots.Turn[trumps.View]) -> trumps.Move:
    assert_type(turn.knowledge, deduction.TrumpsKnowledge)
    return turn.legal_moves()[0]


def at_quartet(turn: bots.Turn[quartet.View]) -> quartet.Ask:
    ask = turn.legal_moves()[0]
    assert_type(turn.knowledge.odds(ask.card), tuple[float, ...])
    return ask


table = cardrules.play_out(trumps.deal(deck, 3), [at_trumps, any_game, bots.expert], max_moves=4)
assert_type(table, Game[trumps.State])
assert_type(cardrules.play_out(table, [None, bots.casual, None], max_moves=1), Game[trumps.State])
assert_type(deduction.knowledge(table, 0).win_chance("weight"), float)

hands = cardrules.play_out(quartet.deal(deck, 3), [at_quartet, None, bots.beginner], max_moves=2)
assert_type(bots.choose(at_quartet, hands, seed=1), cardrules.Move)
failure: type[cardrules.CardRulesError] = bots.BotError

# --- A client that follows a game of Quartet

state = quartet.deal(deck, players=4, seed=7)
known = deduction.start(state.view(0))
state, events = state.step(at_quartet(bots.Turn(state.view(0), knowledge=known, rng=Random(1))))
known = assert_type(known.after(events, state.view(0)), deduction.QuartetKnowledge)
assert_type(known.view, quartet.View)
assert_type(known.exact, bool)
assert_type(known.odds("B3"), tuple[float, ...])
assert_type(known.sample(Random(1)), quartet.State)
assert known.fits(state)

# --- Notes on a game with real cards

hand = ["2H", "2S", "9C", "KH", "AS"]
notes = deduction.Notes(cardrules.load_deck("standard"), 4, 0, hand, rules="go-fish")
assert_type(notes.advice(), quartet.Ask)
assert_type(notes.odds("2C"), tuple[float, ...])
assert_type(notes.knowledge(), deduction.QuartetKnowledge)

notes = notes.asked(0, 1, "twos", hit=True)
assert_type(notes.awaited, deduction.Awaited | None)
if notes.awaited is not None:
    assert_type(notes.awaited.report, Literal["gave", "drew", "laid"] | None)
notes = notes.gave("2C", "2D").laid(0, "twos").read("1 kings no").drew(0, "3C")
try:
    notes.laid(1, "aces")
except deduction.ReportError as error:
    assert_type(error.contradicts, tuple[int, ...])
    present.describe(error, lang=notes.lang)

assert_type(notes.dealt + notes.reports, tuple[str, ...])
assert_type(notes.status, str)
assert_type(notes.revised([1, "gave 2c 2d"]), deduction.Notes)
assert_type(notes.to_move, int | None)
assert_type(notes.outcome, cardrules.Outcome | None)
assert_type(deduction.Notes.loads(notes.undo().dumps()), deduction.Notes)

# --- Many games

seated: list[bots.Bot] = [any_game, bots.casual]
deal = partial(trumps.deal, deck, players=2)
cardrules.simulate(deal, seated, games=2, progress=lambda done, total: print(done / total))
results = assert_type(cardrules.simulate(deal, [at_trumps, bots.casual], games=2), analysis.Results)
assert_type(results.shares[0], analysis.Share)

standings = cardrules.tournament(deal, {"mine": at_trumps, "casual": bots.casual}, games=2)
assert_type(standings, analysis.Standings)
assert_type(standings["mine"].share, float)
assert_type(list(standings), list[analysis.Standing])
assert_type(standings.forfeits, tuple[analysis.Forfeit, ...])
