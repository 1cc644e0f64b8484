import datetime
import io
import sys
import zipfile

import openpyxl
import pytest

from cardrules import DeckError, load_deck

ROWS = [["Name", "Speed (km/h)", "Weight ↓"], ["Gull", 12.5, 1.234], ["Tern", 15, "n/a"]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(*sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def edited(content, old, new, where=SHEET):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as before,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as after,
    ):
        assert old in before.read(where)
        for name in before.namelist():
            part = before.read(name)
            after.writestr(name, part.replace(old, new) if name == where else part)
    return file.getvalue()


@pytest.mark.parametrize(
    "sheets",
    [
        [ROWS],
        [[["Our boats"], [], *ROWS[:2], [], ROWS[2]]],
        [[[], *([None, f" {row[0]} ", *row[1:]] for row in ROWS)]],
        [[["Read me"], ["first"]], ROWS],
    ],
)
def test_a_workbook_gives_the_same_deck_as_csv(load, sheets):
    text = "Name,Speed (km/h),Weight ↓\nGull,12.5,1.234\nTern,15,"
    assert load(workbook(*sheets), "deck.XLSX") == load(text)


def test_an_upload_is_known_by_its_look_and_a_wrong_size_does_not_cut_it():
    content = edited(workbook(ROWS), b'ref="A1:C3"', b'ref="A1:B2"')
    assert load_deck(io.BytesIO(content))["A2"].values == {"Speed": 15, "Weight": None}


def test_a_second_table_is_not_passed_over_in_silence(warned):
    assert "sheet 'Sheet' was read, and not 'Sheet1'" in warned(workbook(ROWS, ROWS), "a.xlsx")[1]


def test_a_date_is_text_and_never_its_serial_number(warned):
    day = datetime.datetime(2024, 5, 12)
    rows = [["Name", "Built", "Speed"], ["Gull", day, 3], ["Tern", day, day], ["Wasp", day, 4]]
    deck, said = warned(workbook(rows), "deck.xlsx")
    assert deck["A2"].info == {"Built": "2024-05-12", "Speed": "2024-05-12"}
    assert deck["A2"].values == {"Speed": None} and "row 3, column 'Speed'" in said


def test_a_percentage_is_read_as_it_is_shown(load):
    def show(book):
        book.active["B2"].number_format = "0%"

    deck = load(workbook([["Name", "Luck"], ["Gull", 0.07]], change=show), "deck.xlsx")
    assert (deck["A1"].values["Luck"], deck.stat("Luck").unit) == (7, "%")


def test_a_formula_gives_its_saved_result_and_is_an_error_without_one(load):
    content = workbook([["Name", "Speed"], ["Gull", "=6*2"], ["Tern", 3]])
    with pytest.raises(DeckError, match="row 2, column B: a formula has no saved result"):
        load(content, "deck.xlsx")
    with zipfile.ZipFile(io.BytesIO(content)) as parts:
        empty = b"<v />" if b"<v />" in parts.read(SHEET) else b"<v></v>"
    assert load(edited(content, empty, b"<v>12</v>"), "deck.xlsx")["A1"].values == {"Speed": 12}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"<sheetData>", b"<sheetData>" + b" " * 2**24, "unpacks to more than 16 MB"),
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "XML entities"),
        pytest.param(
            b'<row r="3"', b'<row r="99999999999"', "too far apart", marks=pytest.mark.heavy
        ),
        (b'r="C3"', b'r="XFD3"', "1,000 columns"),
        (b"</sheetData>", b"", "not a workbook that can be read"),
    ],
    ids=["large", "entity", "far row", "far column", "broken"],
)
def test_a_hostile_workbook_is_refused(load, old, new, message):
    with pytest.raises(DeckError, match=message):
        load(edited(workbook(ROWS), old, new), "deck.xlsx")


def test_one_long_text_in_many_cells_is_refused(load):
    content = edited(workbook([["name"], *[[0]] * 100]), b't="n"', b't="s"')
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    listed = f'<Override PartName="/texts.xml" ContentType="{kind}"/><Override'.encode()
    file = io.BytesIO(edited(content, b"<Override", listed, "[Content_Types].xml"))
    with zipfile.ZipFile(file, "a") as parts:
        parts.writestr("texts.xml", f'<sst xmlns="{space}"><si><t>{"a" * 10**6}</t></si></sst>')
    with pytest.raises(DeckError, match="too large"):
        load(file.getvalue(), "deck.xlsx")


def test_another_kind_of_workbook_says_what_to_save_it_as(load):
    with pytest.raises(DeckError, match="save it as CSV"):
        load(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "deck.xls")


def test_without_openpyxl_the_error_names_the_extra(load, monkeypatch):
    content = workbook(ROWS)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(DeckError, match=r"cardrules\[xlsx\]"):
        load(content, "deck.xlsx")
