"""A user's script that designs a pack, and makes a PDF and PNG files of it."""

from pathlib import Path
from typing import assert_type

import cardrules
from cardrules import present, quartet, trumps

deck = cardrules.load_deck("cars")
rules = [trumps.Rules(ties="tied"), quartet.Rules()]
assert_type(present.how_to_play(trumps.deal(deck, seed=1).rules, deck, lang="el"), tuple[str, ...])

for theme in present.themes():
    assert_type(present.card_svg(deck, "A1", design=present.Design(theme=theme)), str)


def publish(back: Path) -> None:
    design = present.Design(theme="night", flavour=None, back=back, crop=False, bleed=2.5)
    pdf = present.print_pdf(deck, backs=True, design=design, shift=(0.5, -1), rules=rules)
    assert_type(pdf, bytes)
    assert_type(present.card_pngs(deck, design=design, rules=rules, dpi=600), dict[str, bytes])
