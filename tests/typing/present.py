"""What a user's type checker sees of sentences, cards, printing and the command."""

from pathlib import Path
from typing import assert_type

import cardrules
from cardrules import present, quartet, trumps
from cardrules.cli import main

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
assert_type(present.Narrator(deck, names=names).seat(1), str)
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

for movement in present.movements(view, events):
    assert_type(movement, present.Movement)
    assert_type((movement.count, movement.cards), tuple[int, tuple[str, ...]])
    assert_type(movement.source == present.Place("stack", movement.target.seat), bool)
assert_type(present.stat_boxes(deck, view.top)["power"], tuple[float, float, float, float])
assert_type(present.card_svg(deck, view.top, images=Path()), str)
assert_type(present.print_sheet(deck, images=".", paper="Letter", backs=True), str)
rules = [trumps.Rules(ties="tied"), quartet.Rules()]
assert_type(present.how_to_play(state.rules, deck, lang="el"), tuple[str, ...])
for theme in present.themes():
    assert_type(present.card_svg(deck, "A1", design=present.Design(theme=theme)), str)


def publish(back: Path) -> None:
    design = present.Design(theme="night", flavour=None, back=back, crop=False, bleed=2.5)
    pdf = present.print_pdf(deck, backs=True, design=design, shift=(0.5, -1), rules=rules)
    assert_type(pdf, bytes)
    assert_type(present.card_pngs(deck, design=design, rules=rules, dpi=600), dict[str, bytes])


assert assert_type(main(["decks", "--json"]), int) == 0
assert assert_type(present.phrase("words.cards", 3, lang="el"), str) == "3 κάρτες"
