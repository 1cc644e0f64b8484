"""Workbooks, read as they are shown."""

import datetime
import io
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from cardrules import DeckError, Stat, explain_deck, load_deck

ROWS = [["Name", "Speed (km/h)", "Weight ↓"], ["Gull", 12.5, 1.234], ["Tern", 15, "n/a"]]
SHEET = "xl/worksheets/sheet1.xml"
FIXTURES = Path(__file__).parents[1] / "workbooks"
WRITERS = ["xlsxwriter", "libreoffice"]


def fixture(writer, name):
    return FIXTURES / writer / f"{name}.{'ods' if writer == 'ods' else 'xlsx'}"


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
    with ZipFile(io.BytesIO(content)) as before, ZipFile(file, "w") as after:
        assert old in before.read(where)
        for name in before.namelist():
            part = before.read(name)
            after.writestr(name, part.replace(old, new) if name == where else part, ZIP_DEFLATED)
    return file.getvalue()


@pytest.mark.parametrize(
    "sheets",
    [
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


def test_a_formula_gives_its_saved_result_and_is_an_error_without_one(load):
    content = workbook([["Name", "Speed"], ["Gull", "=6*2"], ["Tern", 3]])
    with pytest.raises(DeckError, match="row 2, column B: a formula has no saved result"):
        load(content, "deck.xlsx")
    assert load(edited(content, b"<v></v>", b"<v>12</v>"), "deck.xlsx")["A1"].values == {
        "Speed": 12
    }


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"<sheetData>", b"<sheetData>" + b" " * 2**24, "unpacks to more than 16 MB"),
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "XML entities"),
        (b'r="C3"', b'r="XFD3"', "1,000 columns"),
        (b"</sheetData>", b"", "not a workbook that can be read"),
    ],
    ids=["large", "entity", "far column", "broken"],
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
    with ZipFile(file, "a") as parts:
        parts.writestr("texts.xml", f'<sst xmlns="{space}"><si><t>{"a" * 10**6}</t></si></sst>')
    with pytest.raises(DeckError, match="too large"):
        load(file.getvalue(), "deck.xlsx")


def test_another_kind_of_workbook_says_what_to_save_it_as(load):
    with pytest.raises(DeckError, match="save it as CSV"):
        load(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "deck.xls")


@pytest.mark.parametrize(("library", "writer"), [("openpyxl", "xlsxwriter"), ("odfdo", "ods")])
def test_without_its_library_the_error_names_the_extra(load, monkeypatch, library, writer):
    content = fixture(writer, "shown").read_bytes()
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(DeckError, match="'xlsx' extra"):
        load(content, "deck.xlsx")


def values(deck, key):
    return [card.values[key] for card in deck]


@pytest.mark.parametrize("writer", WRITERS)
def test_formulas_that_were_never_calculated_get_a_warning(writer):
    [warning] = explain_deck(FIXTURES / writer / "uncalculated.xlsx").warnings
    assert "'Double'" in warning and "never have been calculated" in warning


def test_a_formula_that_gives_0_is_doubted_in_a_header_and_not_among_other_results(load, warned):
    content = edited(workbook([["Name", "Mass", "=Z9"], *ROWS[1:2] * 2]), b"<v></v>", b"<v>0</v>")
    assert "formulas in row 1 hold 0" in warned(content, "deck.xlsx")[1]
    content = (FIXTURES / "libreoffice" / "uncalculated.xlsx").read_bytes()
    content = edited(content, b"C2*2</f><v>0<", b"C2*2</f><v>24<")
    assert values(load(content, "deck.xlsx"), "Double") == [24, 0, 0, 0]


@pytest.mark.parametrize("writer", [*WRITERS, "ods"])
def test_hidden_rows_and_a_hidden_column_are_left_out_each_with_a_warning(writer):
    read = explain_deck(fixture(writer, "hidden"))
    assert [card.name for card in read.deck] == ["Gull", "Wasp", "Hornet"]
    rows, column = read.warnings
    assert "row 3: hidden" in rows and "'Cost': it is hidden" in column
    assert "Cost" not in {**read.deck["A1"].values, **read.deck["A1"].info}
    named = explain_deck(fixture(writer, "hidden"), stat_columns=["Cost"])
    assert "Cost" in named.deck["A1"].values and named.warnings == (rows,)
    assert explain_deck(fixture(writer, "hidden"), ignore=["Cost"]).warnings == (rows,)


@pytest.mark.parametrize("writer", [*WRITERS, "ods"])
def test_merged_cells_rounded_numbers_and_line_breaks_are_read_as_shown(writer):
    deck = explain_deck(fixture(writer, "shown")).deck
    assert [(stat.key, stat.unit) for stat in deck.stats] == [("Speed", "km/h"), ("Draught", "")]
    assert deck.families == {"A": ("A1", "A2"), "B": ("B1", "B2")}
    assert values(deck, "Speed") == [12, 15, 48, 48]
    assert values(deck, "Draught") == [3.3, 3.3, 2.3, 1]
    assert deck["A1"].info == {"Built": "2024-05-12"}


def merged(rows, *ranges):
    return workbook(rows, change=lambda book: [book.active.merge_cells(r) for r in ranges])


@pytest.mark.parametrize(
    ("rows", "ranges"),
    [
        ([["Our boats"], ["Boat", "a", "b"], ["Gull", 1, 1], ["Tern", 2, 3]], ["A1:C1", "B3:C3"]),
        ([["Boat", "Size"], [None, "a", "b"], ["Gull", 1, 1], ["Tern", 2, 3]], ["A1:A2", "B1:C1"]),
        ([["Boat", "a", "b"], [None, "m", "t"], ["Gull", 1, 1], ["Tern", 2, 3]], ["A1:A2"]),
    ],
)
def test_a_merged_title_or_header_makes_no_difference(load, rows, ranges):
    deck = load(merged(rows, *ranges), "deck.xlsx")
    assert [card.values for card in deck] == [{"a": 1, "b": 1}, {"a": 2, "b": 3}]


def test_merged_text_gets_a_warning_and_a_vast_merged_range_costs_nothing(warned):
    rows = [["Name", "Built in", "Kept in", "v"], ["Gull", "Syros", None, 1], ["Tern", "a", "b", 2]]
    content = edited(merged(rows, "B2:C2", "E1:F1"), b"E1:F1", b"E1:Z1048576")
    assert "'Syros' in row 2 is merged" in warned(content, "deck.xlsx")[1]


def formatted(*cells):
    """A card for each value, which is shown in the format that comes with it."""

    def show(book):
        for row, (_, number_format) in enumerate(cells, 2):
            book.active.cell(row, 2).number_format = number_format

    return workbook([["Name", "v"], *(["Gull", value] for value, _ in cells)], change=show)


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (2.675, "0.00", 2.68),
        (12.5, "0", 13),
        (1234.56, '#,##0.0 "km/h"', 1234.6),
        (-2.56, "0.00;[Red](0.0)", -2.6),
        (9.999, '_-[$€-407]* #,##0.00_-;-[$€-407]* #,##0.00_-;_-* "-"??_-', 10),
        (0.0756, "0.0%", 7.6),
        (0.07, "0%", 7),
        (123456, "0.0E+00", 120000),
        (1e300, "0.00", 1e300),
        (1 / 3, "General", 1 / 3),
        (datetime.date(1977, 5, 1), "yyyy", 1977),
        (1.25, "# ?/?", 1.25),
    ],
)
def test_a_number_is_rounded_as_its_format_shows_it(load, value, number_format, shown):
    assert values(load(formatted((value, number_format)), "deck.xlsx"), "v") == [shown]


@pytest.mark.parametrize("number_format", ['0.0,,"M"', ";;;", "[>99]0;0.0"])
def test_a_format_that_does_more_than_round_gets_a_warning(warned, number_format):
    deck, said = warned(formatted((1234567, number_format)), "deck.xlsx")
    assert values(deck, "v") == [1234567] and "shows other numbers" in said


def test_a_strict_workbook_gives_the_same_deck():
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    content = whole = (FIXTURES / "xlsxwriter" / "shown.xlsx").read_bytes()
    for part in ("xl/workbook.xml", SHEET, "xl/styles.xml", "xl/sharedStrings.xml"):
        content = edited(content, usual + b"spreadsheetml/2006", strict + b"spreadsheetml", part)
    for part in ("xl/workbook.xml", "_rels/.rels", "xl/_rels/workbook.xml.rels"):
        content = edited(content, usual + b"officeDocument/2006", strict + b"officeDocument", part)
    content = edited(content, b"<workbook ", b'<workbook conformance="strict" ', "xl/workbook.xml")
    assert explain_deck(io.BytesIO(content)) == explain_deck(io.BytesIO(whole))


@pytest.mark.parametrize("last", "AC")
def test_a_sheet_that_hides_its_names_is_refused_for_that(load, last):
    def hide(book):
        book.active.column_dimensions.group("A", last, hidden=True)

    with pytest.raises(DeckError, match="'Name': it is hidden"):
        load(workbook(ROWS, change=hide), "deck.xlsx")


KG, DOLLARS = ('0 "kg"', "4 kg"), ('"$"#,##0.00', "$4.00")


@pytest.mark.parametrize(
    ("usual", "value", "number_format", "shown"),
    [  # the texts are those that LibreOffice saves as CSV
        (KG, 20, '0 "g"', "20 g"),
        (KG, 20.04, r"0.0\ \g", "20.0 g"),
        (KG, 20, 'General" g"', "20 g"),
        (KG, 20, "General", "20"),
        (KG, -20, '0 "g";[Red]-0 "g"', "-20 g"),
        (KG, 20, '"ca. "0 "kg"', "ca. 20 kg"),
        (KG, 20, '"No. "0', "No. 20"),
        (KG, 20, '"secret"', "secret"),
        (KG, 0.2, "0%", "20%"),
        (DOLLARS, 1200.5, "#,##0.00\\ [$€-407]", "1,200.50 €"),
        (DOLLARS, 20, "[$-409]$0.00", "$20.00"),
        (DOLLARS, 20, "[$CHF] 0.00", "CHF 20.00"),
        (DOLLARS, -20, '"€"0.00', "-€20.00"),
        (DOLLARS, 20, '_("€"* #,##0.00_);_("€"* \\(#,##0.00\\);_("€"* "-"??_);_(@_)', " €20.00 "),
    ],
)
def test_a_format_is_read_as_in_that_sheet_saved_as_csv(usual, value, number_format, shown):
    sheet = formatted((value, number_format), (4, usual[0]), (4, usual[0]))
    text = f'Name,v\nGull,"{shown}"\nGull,{usual[1]}\nGull,{usual[1]}'
    from_sheet, from_csv = explain_deck(io.BytesIO(sheet)), explain_deck(io.StringIO(text))
    assert (from_sheet.deck, from_sheet.warnings) == (from_csv.deck, from_csv.warnings)


def test_a_row_a_long_way_down_is_read(load):
    content = edited(workbook(ROWS), b'<row r="3"', b'<row r="99999999999"')
    assert load(content, "deck.xlsx") == load(workbook(ROWS), "deck.xlsx")


@pytest.mark.parametrize(("writer", "folder"), [("xlsxwriter", "xl/media"), ("ods", "Pictures")])
def test_pasted_pictures_get_a_warning_whatever_they_hold(writer, folder):
    file = io.BytesIO(fixture(writer, "shown").read_bytes())
    with ZipFile(file, "a", ZIP_DEFLATED) as parts:
        parts.writestr(
            f"{folder}/image1.svg", '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN"><svg/>'
        )
        parts.writestr(f"{folder}/image2.bmp", bytes(17 * 2**20))
    read = explain_deck(io.BytesIO(file.getvalue()), ignore="Built")
    assert read.deck.cards == load_deck(fixture(writer, "shown"), ignore="Built").cards
    assert len(read.warnings) == 1 and "in a column called 'Photo'" in read.warnings[0]


def ods(*rows):
    """The sample of goblins, with these rows of XML after its header."""
    content = (FIXTURES.parent / "samples" / "goblins.ods").read_bytes()
    with ZipFile(io.BytesIO(content)) as parts:
        xml = parts.read("content.xml")
    old = xml[xml.index(b"</table:table-row>") : xml.index(b"</table:table>")]
    return edited(content, old, b"</table:table-row>" + "".join(rows).encode(), "content.xml")


def ods_row(*cells, times=1):
    cells = (
        f"<table:table-cell {it}><text:p>{text}</text:p></table:table-cell>" for text, it in cells
    )
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def test_an_ods_cell_is_read_as_it_is_shown_in_any_language(load):
    snag = ("Snag", ""), ("1.234 €", 'office:value="1234.4"'), ("1,250%", 'office:value="0.0125"')
    mulch = ("Mulch", ""), ("7", 'office:value="7" table:number-columns-repeated="2"')
    deck = load(ods(ods_row(*snag), ods_row(times=10**9), ods_row(*mulch, times=2)), "deck.ods")
    assert (values(deck, "Sneak"), values(deck, "Teeth")) == ([1234, 7, 7], [1.25, 7, 7])
    assert [stat.unit for stat in deck.stats] == ["€", "%"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (ods_row(("Snag", ""), ("1", ""), times=10**12), "10,000 cards"),
        (ods_row(("Snag", f'table:number-columns-repeated="{10**12}"')), "1,000 columns"),
        (ods_row(("a" * 10**5, 'table:number-columns-repeated="999"')), "too large"),
        ("<table:table-row>", "not a workbook that can be read"),
    ],
    ids=["rows", "columns", "text", "broken"],
)
def test_a_hostile_ods_file_is_refused(load, row, message):
    with pytest.raises(DeckError, match=message):
        load(ods(row), "deck.ods")


@pytest.mark.heavy
def test_a_title_and_a_header_do_not_count_towards_the_limit(load):
    rows = [["Our boats"], ["Name", "v"], *[["Gull", 3]] * 10_000]
    assert len(load(workbook(rows), "deck.xlsx")) == 10_000
    with pytest.raises(DeckError, match="10,000 cards"):
        load(workbook([*rows, ["Tern", 4]]), "deck.xlsx")


@pytest.mark.parametrize("writer", [*WRITERS, "ods"])
def test_raised_letters_are_footnote_marks_or_powers(writer):
    deck = load_deck(fixture(writer, "raised"))
    assert deck.stats == (Stat("Speed"), Stat("Sail", unit="m²"))
    assert (deck["A1"].name, dict(deck["A1"].values)) == ("Gull", {"Speed": 828, "Sail": 9})
