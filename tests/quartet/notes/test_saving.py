import json
from pathlib import Path

import pytest

from cardrules import Game, RecordError, dumps, quartet
from cardrules.deduction import Notes
from tests.quartet.notes.tables import notes_of, told

FISH = told(
    notes_of("A1 B1", size=3, hand_size=2, ask="family", lucky_draw=True),
    *("ben a yes", "a2", "cleo a no", "a3", "lays", "ben b no"),
)


def test_saved_notes_come_back_whole_with_what_is_awaited_and_can_be_undone():
    loaded = Notes.loads(FISH.dumps().encode())
    assert (loaded, loaded.status) == (FISH, "Which card did you draw?")
    assert str(loaded.undo()) == str(FISH.undo())
    assert Notes.loads(FISH.dumps(), lang="el").status == "Ποια κάρτα τράβηξες;"


def test_format_1_is_still_read():
    assert Notes.loads(Path(__file__).with_name("format1.json").read_bytes()) == FISH


@pytest.mark.parametrize(
    ("place", "value", "words"),
    [
        (["format"], 2, "format 2.*upgrade"),
        (["type"], "room", "not saved notes"),
        (["extra"], 1, "extra"),
        (["seat"], 7, "seat"),
        (["lang"], "xx", "lang"),
        (["names"], ["Ann"] * 10_000, "names"),
        (["hand"], ["A1"], "dealt 2 cards"),
        (["hand", 0], "a1", r"hand\[0\]"),
        (["rules", "ask"], "suit", "ask"),
        (["reports", 0, "hit"], "yes", r"reports\[0\].hit"),
        (["reports", 1, "cards"], ["A1"], r"reports\[1\].*cannot be true"),
        (["reports", 2, "type"], "sang", r"reports\[2\]"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_damaged_file_is_refused_with_the_place(place, value, words):
    part = data = json.loads(FISH.dumps())
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    with pytest.raises(RecordError, match=words):
        Notes.loads(json.dumps(data))


@pytest.mark.parametrize("value", [..., None, -1, 1.5, "x", [], [[]], {}], ids=repr)
def test_no_missing_or_mistyped_field_gets_through(value):
    data = json.loads(FISH.dumps())
    for part in (data, *data["reports"]):
        for key, right in [*part.items()]:
            part[key] = value
            if value is ...:
                del part[key]
            if (key, value) not in (("reports", []), ("rules", {})):
                with pytest.raises(RecordError):
                    Notes.loads(json.dumps(data))
            part[key] = right


def test_other_text_is_no_notes(cars):
    for text in ("", "[]", b"\xff\x00", FISH.dumps()[:200], dumps(Game(quartet.deal(cars)))):
        with pytest.raises(RecordError):
            Notes.loads(text)
