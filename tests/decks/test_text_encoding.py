"""From bytes to text."""

import pytest

from cardrules import DeckError


@pytest.mark.parametrize(
    ("name", "encoding", "line"),
    [
        ("Möwe", "cp1252", 2),
        ("Γλάρος", "cp1253", 2),
        ("Gull", "utf-16", 1),
        ("Gull", "utf-16-le", 1),
        ("Gull", "utf-16-be", 1),
    ],
)
def test_text_that_is_not_utf_8_is_refused_with_its_line_and_both_cures(load, name, encoding, line):
    content = f"name,speed\r{name},12\r".encode(encoding)
    with pytest.raises(DeckError, match=f"line {line}: .*CSV UTF-8.*encoding=.*utf-16"):
        load(content)
    assert load(content, encoding=encoding)["A1"].name == name
