import attrs

from cardrules import load_deck
from cardrules.core.deck import is_standard


def test_only_all_52_codes_make_the_standard_pack():
    deck = load_deck("standard")
    assert is_standard(attrs.evolve(deck, name="Mine", cards=deck.cards[::-1]))
    assert not is_standard(attrs.evolve(deck, cards=deck.cards[1:]))
    odd = attrs.evolve(deck.cards[0], code="2A")
    assert not is_standard(attrs.evolve(deck, cards=(odd, *deck.cards[1:])))
