"""A user's script that narrates a round, and draws and prints cards."""

from pathlib import Path
from typing import assert_type

import cardrules
from cardrules import present, trumps

deck = cardrules.load_deck("cars")
names = ["Ann", "Bob"]
state, events = trumps.deal(deck, seed=7).step(trumps.Call("weight"))


def own_language(path: str) -> None:
    assert_type(present.load_language(path), str)


for lang in present.languages():
    for event in events:
        assert_type(present.describe(event, deck, names=names, lang=lang), str)
present.describe(state.legal_moves()[0], deck, names=("Ann", None))
try:
    state.play(trumps.Call("colour"))
except cardrules.IllegalMoveError as error:
    present.describe(error, deck)
present.describe(cardrules.Refusal.GAME_OVER, deck)

view = state.view(0)
for stat in deck.stats:
    print(present.clean_text(stat.name), present.format_value(view.top_card.values[stat.key], stat))

assert_type(present.view_text(view, names=names, lang="el"), str)
assert_type(present.card_text(deck, "A1"), str)
assert_type(present.rules_text(trumps.Rules.suggested(deck, 2)), str)
assert_type(cardrules.deal("trumps", deck, rules="ties=tied"), trumps.State)
try:
    assert_type(present.read_move("we", view, names=names), cardrules.Move)
except present.UnclearMoveError as unclear:
    assert_type(unclear.candidates, tuple[cardrules.Move, ...])
    assert_type(unclear.needs_player, bool)
    present.describe(unclear, deck, names=names)
try:
    trumps.deal(deck, players=99)
except cardrules.SetupError as too_many:
    present.describe(too_many, lang="el")

assert_type(present.card_svg(deck, view.top, images=Path()), str)
assert_type(present.print_sheet(deck, images=".", paper="Letter", backs=True), str)
