"""What a user's type checker sees of the games, and of the tools that test them."""

import random
from collections.abc import Hashable
from typing import assert_never, assert_type

from hypothesis import strategies as st

import cardrules
from cardrules import Game, GameKind, HouseRule, bots, quartet, testing, trumps

deck = cardrules.load_deck("cars")
assert_type(cardrules.COMPILED, bool)

# --- States and moves

table = trumps.start(deck, [["A1", "red"], ["A2"]], rules=trumps.Rules(ties="tied"))
assert_type(table.view(0).top_card, cardrules.Card)
assert_type(table.view(0).stack, tuple[str, ...])
for move in table.legal_moves():
    match move:
        case trumps.Call(text) | trumps.Pick(text):
            assert_type(text, str)
        case trumps.Steal(_, target):
            assert_type(target, int)
        case _:
            assert_never(move)

state = quartet.start(deck, [["A1"], ["A2", "A3", "A4"]], rules=quartet.Rules.suggested(deck, 2))
asks: tuple[quartet.Move, ...] = state.view(0).legal_moves()
try:
    state.play(quartet.Ask(0, "A2"), seat=0)
except cardrules.IllegalMoveError as error:
    print(error.move, error.reason is cardrules.Refusal.OWN_SEAT)
except (cardrules.DeckError, cardrules.SetupError, cardrules.RecordError):
    raise

state = quartet.deal(deck, players=4, seed=7)
while state.outcome is None:
    state = state.play(random.choice(state.legal_moves()))
print(state.outcome.winners)

either: list[cardrules.State] = [table, state]
views: list[cardrules.View] = [table.view(0), state.view(None)]

# --- Games and events

game, events = Game(table).step(trumps.Call("weight"))
assert_type(game.undo().play(table.legal_moves()[0]).states, tuple[trumps.State, ...])
assert_type(game.stop(forfeit=[0]), Game[trumps.State])
assert_type(game.view(0), trumps.View)
assert_type(game.outcome, cardrules.Outcome | None)
for happened in events, game.events, game.opening, game.steps[0].events:
    assert_type(happened, tuple[trumps.Event, ...])


def without_a_type_argument(game: Game) -> None:
    assert_type(game.state, cardrules.State)
    assert_type(game.view(None), cardrules.View)
    assert_type(game.events, tuple[cardrules.Event, ...])


without_a_type_argument(game)

step: cardrules.Step[trumps.Event] = game.steps[0]
for event in (*step.events, *Game(state).events):
    match event:
        case trumps.RoundPlayed(cards=shown):
            assert_type(shown, tuple[str | None, ...])
        case trumps.Shown(card=card) | quartet.LuckyDraw(card=card):
            assert_type(card, str)
        case quartet.Gave(cards=cards):
            assert_type(cards, tuple[str, ...])
        case trumps.CardsWon() | trumps.Tied() | trumps.PenaltyTurnedUp() | trumps.Stole():
            pass
        case trumps.Called() | quartet.Asked() | quartet.Drew() | quartet.Laid():
            pass
        case cardrules.SeatOut() | cardrules.TurnPassed():
            pass
        case cardrules.GameOver(outcome):
            assert_type(outcome, cardrules.Outcome)
            print(outcome.reason in (trumps.Ending.DRAW, quartet.Ending.ALL_LAID))
            print(isinstance(outcome.reason, cardrules.EarlyEnding))
        case _:
            assert_never(event)
assert_type(Game(state).events, tuple[quartet.Event, ...])

# --- A game by its name

assert_type(cardrules.deal("trumps", deck, rules="supertrumpf", first=1), trumps.State)
assert_type(cardrules.deal("trumps", deck, rules={"ties": "tied"}), trumps.State)
assert_type(cardrules.deal("quartet", deck, 2, rules=quartet.Rules()), quartet.State)
for name in cardrules.game_names()[:2]:
    dealt = cardrules.deal(name, deck, seed=1)
    assert_type(dealt, cardrules.State)
    assert_type(cardrules.to_data(dealt.rules), dict[str, object])
    assert_type(bots.choose(bots.LEVELS["casual"], dealt), cardrules.Move)

kind = cardrules.game_kind("trumps")
assert_type(kind, GameKind)
assert_type(kind.house_rules, tuple[HouseRule, ...])
assert_type(kind.rules_for(deck, kind.usual_players), Hashable)


def add(own: GameKind) -> GameKind:
    return cardrules.register(own)


# --- Testing

any_rules = testing.house_rules(trumps.Rules)
tables = testing.trumps_states(decks=testing.trumps_decks(), rules=testing.trumps_rules())
deals = testing.quartet_states(decks=testing.quartet_decks(), rules=testing.quartet_rules())
assert_type(testing.games(tables), st.SearchStrategy[cardrules.Game[trumps.State]])
testing.check_contract(st.just(table), cards=lambda state: state.set_aside, max_moves=0)
assert_type(testing.turns(deals), st.SearchStrategy[bots.Turn[quartet.View]])
