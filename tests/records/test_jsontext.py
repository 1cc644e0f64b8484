from pathlib import Path

import pytest

from cardrules import Game, RecordError, dumps, loads
from cardrules.records import json_text as jsontext
from tests.records.samples import SAVED, TEXTS

TEXT, GAME = TEXTS["trumps"], SAVED["trumps"]


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_and_windows_line_ends_do_no_harm(encoding):
    text = "\ufeff" + TEXT.replace("\n", "\r\n")
    assert loads(text.encode(encoding) if encoding else text) == GAME


def test_a_record_that_is_cut_off_anywhere_is_refused():
    whole = TEXT.rstrip().encode()
    for length in range(1, len(whole)):
        with pytest.raises(RecordError, match=r"^(line \d+, column \d+|byte [\d,]+): .*cut off"):
            loads(whole[:length])


def test_brackets_and_quotes_in_a_text_are_not_nesting():
    game = Game(GAME.state, {"note": '\\"' + "[{" * 50 + "\\", "more": "[" * 50})
    assert loads(dumps(game)) == game


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "the record is empty"),
        ("game.json", "not a file's name"),
        (Path("game.json"), r"path.read_bytes\(\)"),
        ("[]", "the top level: expected an object, not a list"),
        (TEXT + TEXT, "keep one game to a file"),
        (TEXT.replace('"format": 1,', '"format": 1', 1), "line 4, column 3: this is not JSON"),
        (TEXT.encode("cp1253"), "not saved as UTF-8"),
        ("[" * 100_000, "line 1, column 21: .* nested more than 20 deep"),
        ('{"a":\n' * 100_000, "line 21, column 1: .* nested more than 20 deep"),
        ("[" + "[]," * 100_000, "more than 100,000 lists and objects"),
        ("[" + "0," * 4_000_000 + "0]", "more than 4,000,000 values"),
        ('["' + '\\"' * 200_000, "cut off"),
        (TEXT.replace('"pot": []', '"pot": [], "pot": []'), "start.pot: this key is given twice"),
        (TEXT.replace("0.25", "NaN"), r"deck.cards\[3\].values.weight: NaN is not a number"),
        (TEXT.replace("0.25", "1e999"), "deck: card B1, stat 'weight': inf is not a finite"),
        (TEXT.replace("0.25", "9" * 5_000), r"values.weight: .* at most 400 digits"),
        (TEXT.replace("Card A1", "\ud800"), "deck: card A1: the name must be valid Unicode"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_text_that_is_no_record_is_refused_with_the_reason(text, message):
    with pytest.raises(RecordError, match=message):
        loads(text)


@pytest.mark.parametrize("text", ["[" * 30, '\\"' + "[" * 30, "\\\\", 'a\\\\\\"' + "{," * 3_000])
def test_brackets_inside_a_string_do_not_count_and_those_after_it_do(text):
    jsontext.check_size(f'["{text}", [[1]]]')
    with pytest.raises(RecordError, match="nested more than 20 deep"):
        jsontext.check_size(f'["{text}", {"[" * 20}')
