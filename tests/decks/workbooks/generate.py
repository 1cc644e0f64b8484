"""Writes the workbooks in this folder. It needs XlsxWriter, and LibreOffice as `soffice`.

Run it with `python tests/decks/workbooks/generate.py`.
"""

import datetime
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
ROWS = [["Name", "Family", "Speed"], ["Gull", "Sail", 12], ["Tern", "Sail", 15]]
ROWS += [["Wasp", "Motor", 48], ["Hornet", "Motor", 66]]


def uncalculated(book, sheet):
    sheet.write_column("D1", ["Double", *(f"=C{row}*2" for row in range(2, 6))])


def hidden(book, sheet):
    sheet.set_row(2, options={"hidden": True})
    sheet.write_column("D1", ["Cost", 4, 9, 2, 7])
    sheet.set_column("D:D", options={"hidden": True})


def shown(book, sheet):
    """Merged cells, rounded numbers, dates, and a line break in a header."""
    sheet.write("C1", "Speed\r\n(km/h)")
    sheet.merge_range("B2:B3", "Sail")
    sheet.merge_range("B4:B5", "Motor")
    sheet.merge_range("C4:C5", "")
    sheet.write("C4", 48)
    one_place = book.add_format({"num_format": "0.0"})
    sheet.write_column("D1", ["Draught", 3.3333, 3.2501, 2.25, 1], one_place)
    day = book.add_format({"num_format": "yyyy-mm-dd"})
    sheet.write_column("E1", ["Built", *[datetime.date(2024, 5, 12)] * 4], day)


def raised(book, sheet):
    up = book.add_format({"font_script": 1})
    for place, text, mark in ("A2", "Gull", "2"), ("C1", "Speed", "a"), ("C2", "828", "1"):
        sheet.write_rich_string(place, text, up, mark)
    sheet.write_rich_string("D1", "Sail (m", up, "2", ")")
    sheet.write_column("D2", [9, 7, 3, 4])


def main():
    import xlsxwriter

    for change in (uncalculated, hidden, shown, raised):
        path = HERE / "xlsxwriter" / f"{change.__name__}.xlsx"
        path.parent.mkdir(exist_ok=True)
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(ROWS):
                sheet.write_row(number, 0, row)
            change(book, sheet)
        convert = ["soffice", "--headless", "--convert-to"]
        subprocess.run([*convert, "xlsx", "--outdir", HERE / "libreoffice", path], check=True)
        if change is not uncalculated:
            subprocess.run([*convert, "ods", "--outdir", HERE / "ods", path], check=True)


if __name__ == "__main__":
    main()
