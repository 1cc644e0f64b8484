"""What a user's type checker sees of decks built in code, states, events, errors and test tools."""

from collections.abc import Mapping
from typing import assert_never, assert_type

from hypothesis import strategies as st

import cardrules
from cardrules import Card, Deck, Stat, quartet, testing, trumps

cards = [Card(f"A{n}", f"Boat {n}", {"speed": n}, info={"Built": "Syros"}) for n in range(1, 5)]
deck = Deck("Boats", cards, [Stat("speed", unit="km/h")], family_names={"A": "Sail"}, red=1)
assert_type(deck.find("a1").values["speed"], float | None)
assert_type(deck.families, Mapping[str, tuple[str, ...]])
assert_type(deck.stat("speed"), Stat)

table = trumps.start(deck, [["A1", "red"], ["A2"]], rules=trumps.Rules(ties="tied"))
assert_type(table.view(0), trumps.View)
for move in table.legal_moves():
    match move:
        case trumps.Call(stat):
            assert_type(stat, str)
        case trumps.Steal(_, target):
            assert_type(target, int)
        case trumps.Pick(picked):
            assert_type(picked, str)
        case _:
            assert_never(move)

step: cardrules.Step[trumps.Event] = cardrules.Game(table).play(trumps.Call("speed")).steps[0]
for event in step.events:
    match event:
        case trumps.RoundPlayed(cards=shown):
            assert_type(shown, tuple[str | None, ...])
        case trumps.CardsWon() | trumps.Tied() | trumps.PenaltyTurnedUp() | trumps.Stole():
            pass
        case trumps.Called() | trumps.Shown() | cardrules.SeatOut() | cardrules.TurnPassed():
            pass
        case cardrules.GameOver(outcome):
            assert_type(outcome, cardrules.Outcome)
            print(outcome.reason in (trumps.Ending.DRAW, quartet.Ending.ALL_LAID))
        case _:
            assert_never(event)

hands = quartet.start(deck, [["A1"], ["A2", "A3", "A4"]], rules=quartet.Rules.suggested(deck, 2))
asks: tuple[quartet.Move, ...] = hands.view(0).legal_moves()
try:
    hands.play(quartet.Ask(0, "A2"), seat=0)
except cardrules.IllegalMoveError as error:
    print(error.move, error.reason is cardrules.Refusal.OWN_SEAT)
except (cardrules.DeckError, cardrules.SetupError, cardrules.RecordError):
    raise

any_rules = testing.house_rules(trumps.Rules)
tables = testing.trumps_states(decks=testing.trumps_decks(), rules=testing.trumps_rules())
deals = testing.quartet_states(decks=testing.quartet_decks(), rules=testing.quartet_rules())
assert_type(testing.games(tables), st.SearchStrategy[cardrules.Game[trumps.State]])
testing.check_contract(st.just(table), cards=lambda state: state.set_aside, max_moves=0)
