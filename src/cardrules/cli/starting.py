"""`cardrules new` and `cardrules course`, which write files to start from and never replace one."""

import csv
import io
import locale
import os
import re
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from cardrules import CardRulesError
from cardrules.cli.flags import UsageError, mistake, shell_quoted, spoken
from cardrules.cli.terminal import Terminal
from cardrules.present import languages, phrase


def add_new_flags(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="FILE", help="a new .csv or .xlsx file")
    parser.add_argument("--lang", help=f"{', '.join(languages())} or a file (default: your own)")


def run_new(args: Namespace, out: Terminal) -> None:
    path, lang = args.path, spoken(args.lang or _system_language())
    args.lang = lang  # for the errors
    if not (write := {".csv": _as_csv, ".xlsx": _as_workbook}.get(path.suffix.lower())):
        raise mistake(UsageError, "ending", path=path)
    if not _create(path, write(lang)):
        raise mistake(CardRulesError, "taken", path=path)
    for key in ("wrote", "fill_in", "arrows", "photos", "one_column", "then"):
        if key != "one_column" or write is _as_csv:
            out.tell(phrase(f"new.{key}", lang=lang, file=path))
    deck, pdf = shell_quoted(str(path)), shell_quoted(str(path.with_suffix(".pdf")))
    flag = "" if lang == "en" else f" --lang {shell_quoted(args.lang_as_typed or lang)}"
    for command in (f"check {deck}", f"play trumps {deck}{flag}", f"print {deck} -o {pdf}{flag}"):
        out.say(f"  cardrules {command}")


def _system_language() -> str | None:
    """The system's language, if it is one of ours. It may be `de_AT.UTF-8` or `German_Austria`."""
    names = [*map(os.getenv, ("LC_ALL", "LC_MESSAGES", "LANG")), locale.setlocale(locale.LC_CTYPE)]
    code = locale.normalize(re.split("[-_.]", next(filter(None, names)))[0]).partition("_")[0]
    return code if code in languages() else None


def _rows(lang: str) -> list[list[str | int | None]]:
    rows = [map(str.strip, phrase(f"new.row_{n}", lang=lang).split("|")) for n in range(1, 10)]
    return [[int(cell) if cell.isdecimal() else cell or None for cell in row] for row in rows]


def _as_csv(lang: str) -> bytes:
    """Excel needs a byte-order mark, and semicolons on a system that writes a decimal comma."""
    separator = ";" if phrase("numbers.decimal", lang=_system_language() or lang) == "," else ","
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(_rows(lang))
    return text.getvalue().encode("utf-8-sig")


def _as_workbook(lang: str) -> bytes:
    if find_spec("openpyxl") is None:
        raise mistake(CardRulesError, "needs_xlsx")
    from openpyxl import Workbook

    sheet = (book := Workbook()).worksheets[0]
    for row in _rows(lang):
        sheet.append(row)
    for letter in "ABCDEFG":
        sheet.column_dimensions[letter].width = max(20, len(str(sheet[f"{letter}1"].value)) + 4)
    book.save(file := io.BytesIO())
    return file.getvalue()


def add_course_flags(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="no file in it is replaced")
    parser.add_argument("--solutions", action="store_true", help="write the solutions too")


def run_course(args: Namespace, out: Terminal) -> None:
    if not (course := Path(__file__).parents[1] / "course").is_dir():
        course = Path(__file__).parents[3] / "course"  # an editable install has the repository's
    if not any(course.glob("*.ipynb")):
        raise CardRulesError("this copy of cardrules has no lessons: install it again")
    left_out = (".", "__pycache__") if args.solutions else (".", "__pycache__", "solutions")
    names = [path.relative_to(course) for path in course.rglob("*") if path.is_file()]
    names = [name for name in names if not any(part.startswith(left_out) for part in name.parts)]
    new = sum(_create(args.folder / name, (course / name).read_bytes()) for name in names)
    kept = f" {len(names) - new} were there already, and are unchanged." * (new < len(names))
    out.tell(f"Wrote {new} files into {args.folder}.{kept}")
    out.tell("To begin, run these, and open the first lesson:")
    out.say("  python -m pip install notebook hypothesis")
    out.say(f"  jupyter notebook {shell_quoted(str(args.folder))}")


def _create(path: Path, content: bytes) -> bool:
    """Write a new file, or else return `False` if anything has that name, even a link."""
    try:
        with suppress(FileExistsError):  # if a file is in the way, `open` says so better
            path.parent.mkdir(parents=True)
        with open(path, "xb") as file:
            file.write(content)
    except OSError as error:
        if error.filename is None:  # it was opened, and half a file would be kept the next time
            path.unlink()
        elif os.path.lexists(path):
            return False
        raise mistake(CardRulesError, "unwritable", path=path, why=error.strerror) from error
    return True
