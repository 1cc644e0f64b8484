"""What a user's type checker sees of the games. It is checked, and it runs."""

import random
from typing import assert_never, assert_type

import cardrules
from cardrules import Game, quartet, trumps

deck = cardrules.load_deck("cars")

table = trumps.deal(deck, players=3, seed=7)
print(table.view(0).top_card.name)
table, events = table.step(trumps.Call("weight"))

state = quartet.deal(deck, players=4, seed=7)
while state.outcome is None:
    state = state.play(random.choice(state.legal_moves()))
print(state.outcome.winners)

either: list[cardrules.State] = [table, state]
views: list[cardrules.View] = [table.view(0), state.view(None)]

game = Game(table)
later, happened = game.step(table.legal_moves()[0])
assert_type(later, Game[trumps.State])
assert_type(later.undo().play(table.legal_moves()[0]).states, tuple[trumps.State, ...])
assert_type(happened, tuple[trumps.Event, ...])
assert_type(later.stop().view(0), trumps.View)
assert_type(later.events, tuple[trumps.Event, ...])
assert_type(later.steps[0].events, tuple[trumps.Event, ...])


def without_a_type_argument(game: Game) -> None:
    assert_type(game.state, cardrules.State)
    assert_type(game.view(None), cardrules.View)
    assert_type(game.events, tuple[cardrules.Event, ...])


without_a_type_argument(game)

for event in Game(state).events:
    match event:
        case (
            quartet.Asked() | quartet.Drew() | quartet.Laid() | quartet.Gave() | quartet.LuckyDraw()
        ):
            pass
        case cardrules.SeatOut() | cardrules.TurnPassed() | cardrules.GameOver():
            pass
        case _:
            assert_never(event)
