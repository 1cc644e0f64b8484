"""From bytes to text."""

import pytest


def names(deck):
    return " ".join(card.name for card in deck)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Möwe", "cp1252"), ("Γλάρος", "cp1253"), ("Чайка", "cp1251"), ("Gull", "utf-16-le")],
)
def test_a_guessed_encoding_warns(load, warned, name, encoding):
    content = f"name,speed\n{name},12\n".encode(encoding)
    deck, said = warned(content)
    assert names(deck) == name and encoding in said
    assert load(content, encoding=encoding) == deck
