"""Notes as a value, under each house rule, as a grid and as JSON."""

import copy
import json
import pickle
from pathlib import Path

import pytest

from cardrules import CardRulesError, Game, RecordError, dumps, load_deck, present, quartet
from cardrules.core.text import columns
from cardrules.deduction import Awaited, Notes, ReportError
from tests.quartet.notes.tables import notes_of, told

ANN = notes_of("A1 A2 B1 C1")


def test_there_is_advice_only_on_ones_own_turn():
    with pytest.raises(ReportError, match="own turn"):
        told(ANN, "ben a3 no").advice()


def test_undo_takes_back_one_report_and_another_can_take_its_place():
    hit = told(ANN, "ben a3 yes")
    laid = told(hit, "cleo a4 yes", "lays")
    assert laid.undo().awaited == Awaited("laid", 0, "A")
    assert laid.undo().undo() == hit != laid
    assert told(hit.undo(), "ben a3 no").odds("A3") == (0, 0, 1)
    assert hit.odds("A3") == (1, 0, 0)
    with pytest.raises(ReportError, match="no report to take back"):
        ANN.undo()


def test_notes_are_a_value():
    typed, called = told(ANN, "ben a3 no"), ANN.asked(0, 1, "A3", hit=False)
    assert len({typed, called, copy.deepcopy(typed), pickle.loads(pickle.dumps(typed))}) == 1
    assert repr(typed) == "<Notes of seat 0: 1 report>"
    assert typed.reports == ("Ann asks Ben for A3 A3, but Ben does not have it.",)


def test_a_quartet_that_was_dealt_is_awaited_before_there_are_odds():
    notes = notes_of("A1 A2 A3 A4")
    assert (notes.awaited, notes.to_move) == (Awaited("laid", 0, "A"), None)
    assert str(notes) == notes.status == "Ann must have completed quartet A."
    with pytest.raises(ReportError, match="must be reported first"):
        notes.odds("B1")
    assert notes.laid(0, "A").to_move == 1


def test_a_rivals_quartet_is_awaited_once_it_is_certain():
    notes = told(notes_of("A1 A2 B1 B2", players=2, families="AB"), "a3 yes", "b3 yes")
    assert notes.awaited is None
    notes = notes_of("A1 A2 A3 B1", players=2, families="AB", first=1)
    assert told(notes, "b1 yes").awaited == Awaited("laid", 1, "B")


def test_go_fish_asks_for_ones_own_draw_and_for_the_cards_that_a_rival_gave():
    notes = notes_of("A1 B1", hand_size=2, ask="family", lucky_draw=True, after_miss="next")
    hit = notes.asked(0, 2, "A", hit=True)
    assert hit.awaited == Awaited("gave", 2, "A")
    assert hit.gave("A3", "A2").knowledge().view.hand == ("A1", "A2", "A3", "B1")
    miss = notes.asked(0, 2, "A", hit=False)
    assert miss.awaited == Awaited("drew", 0)
    assert (miss.drew(0, "A2").to_move, miss.drew(0, "C1").to_move) == (0, 1)
    assert miss.drew(0, "C1").asked(1, 0, "B", hit=True).odds("B1") == (0, 1, 0)


def test_a_rivals_lucky_draw_is_known_and_keeps_the_turn():
    miss = told(notes_of("A1 B1", hand_size=2, lucky_draw=True, first=1), "me c1 no")
    assert (miss.to_move, miss.odds("C1")[1]) == (0, 0)
    lucky = miss.drew(1, "C1")
    assert (lucky.to_move, lucky.odds("C1")) == (1, (0, 1, 0))
    assert told(miss, "drew") == lucky


def test_a_refill_is_awaited_card_by_card():
    notes = told(notes_of("A1", hand_size=1, refill=2, first=1), "me a1 yes")
    assert notes.awaited == notes.drew(0, "B1").awaited == Awaited("drew", 0)
    assert notes.drew(0, "B1", "C2").knowledge().view.hand == ("B1", "C2")


def test_first_out_ends_the_game():
    lines = "ben a2 yes", "ben b2 yes"
    assert told(notes_of("A1 B1", families="AB", size=3), *lines).outcome is None
    notes = told(notes_of("A1 B1", families="AB", size=3, end="first_out"), *lines)
    assert (notes.outcome.reason, notes.to_move) == (quartet.Ending.FIRST_OUT, None)
    assert "ends the game" in notes.status
    for late in (notes.advice, lambda: notes.read("cleo a3 yes")):
        with pytest.raises(ReportError, match="game is over"):
            late()


# --- The grid


def rows(notes):
    return [" ".join(line.split()) for line in str(notes).split("\n")]


def test_the_grid_has_certainties_and_chances_and_one_row_for_a_family_of_equals():
    notes = told(notes_of("A1 A2", size=3, hand_size=2), "ben a3 yes", "lays", "b1")
    assert rows(notes)[:5] == [
        "Ann Ben Cleo Stock",
        "Cards 1 1 2 2",
        "Quartets 1 0 0",
        "B1 B1 ● · · ·",
        "B2 B2 · 20% 40% 40%",
    ]
    assert rows(notes)[-4:] == [
        "C, each · 20% 40% 40%",
        "",
        "● has it · does not have it",
        "It is Ann's turn.",
    ]


@pytest.mark.parametrize("players", [2, 4, 8, 16])
def test_the_grid_fits_80_columns_and_has_every_seat(players):
    deck = load_deck("cars", lang="el")
    names = [f"{seat:x}桜 Maximiliane\x1b[2J" for seat in range(players)]
    hand = [card.code for card in deck.cards[::players]]
    text = str(Notes(deck, players, 0, hand, names=names, rules="hand_size=all", lang="el"))
    assert max(map(columns, text.split("\n"))) < 80
    assert [name for name in names if name[:2] not in text] == []
    assert "\x1b" not in text


# --- Saving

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
        (["type"], "room", '"type": "notes"'),
        (["extra"], 1, "extra"),
        (["seat"], 7, "seat"),
        (["lang"], "xx", "lang"),
        (["names"], ["Ann"] * 10_000, "names"),
        (["hand"], ["A1"], "dealt 2 cards"),
        (["hand", 0], "a1", r"hand\[0\]"),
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


# --- Revising


def test_revised_notes_are_those_of_the_same_reports_typed_afresh():
    start = notes_of("A1 A2 B1 C1")
    notes = told(start, "ben a3 yes", "ben b2 no", "ann c2 no")
    assert notes.revised([1, 2, 3]) == notes and notes.revised([]) == start
    assert notes.revised([2, 3]) == told(start, "ben b2 no", "ann c2 no")
    revised = notes.revised(["cleo a3 yes", "ben b3 yes", 2, 3])
    assert revised == told(start, "cleo a3 yes", "ben b3 yes", "ben b2 no", "ann c2 no")
    assert Notes.loads(revised.dumps()) == revised


def test_a_revision_names_the_report_that_no_longer_fits_by_its_new_number():
    notes = told(notes_of("A1 A2 B1 C1"), "ben a3 yes", "ben b2 no")
    with pytest.raises(ReportError, match="Report 3 does not fit") as caught:
        notes.revised(["ben b3 yes", "cleo a3 yes", 1, 2])
    assert caught.value.contradicts == (2,) and notes.reports[0] in str(caught.value)
    assert "Bei Eintrag 2" in present.describe(caught.value, notes.deck, lang="de")


def test_cards_that_were_handed_over_follow_the_ask_before_them():
    start = notes_of("A1 A2 B1 C1", ask="family")
    notes = told(start, "ben a yes", "a3")
    assert notes.revised(["cleo a yes", 2]) == told(start, "cleo a yes", "a3")
    with pytest.raises(ReportError, match="only after an ask"):
        notes.revised([2])


@pytest.mark.parametrize("reports", [[0], [2], [-1], [None], [1.0], [True], "ben a3 yes", {1}])
def test_a_revision_takes_only_a_list_of_lines_and_of_numbers_that_exist(reports):
    with pytest.raises(CardRulesError, match="must be"):
        told(notes_of("A1 A2 B1 C1"), "ben a3 yes").revised(reports)
