"""The course's notebooks and solutions, as the tests read them."""

import re
from pathlib import Path

COURSE = Path(__file__).parents[2] / "course"
NOTEBOOKS = sorted(COURSE.glob("*.ipynb"))


def solutions_file(lesson):
    return COURSE / "solutions" / f"lesson{lesson}.py"


def solutions(lesson):
    """The code of each solution, by the number of its exercise."""
    text = solutions_file(lesson).read_text(encoding="utf-8")
    _, *parts = re.split(r"^# Exercise (\S+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))
