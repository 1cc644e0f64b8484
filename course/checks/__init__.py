"""Checks of the course's exercises: `check("1.2", my_function)` says what is right or wrong."""

from importlib import import_module

from checks.trying import NotYet, has_a_blank, unfinished_helpers

__all__ = ["check", "passed", "progress"]

_LESSONS = ("1", "2", "3", "4", "5", "6")
_passed = set()


def check(exercise, answer):
    """Try an answer, and print what happened. A wrong answer raises no error."""
    exercise = str(exercise)
    examine = _exercises(exercise.partition(".")[0]).get(exercise)
    if examine is None:
        raise ValueError(f'there is no exercise {exercise!r}: give its number, such as "1.2"')
    _passed.discard(exercise)
    try:
        examine(answer)
    except NotYet as fault:
        if has_a_blank(answer):
            print(f"○ {exercise} is not done yet. Replace each ... with your own code.")
        elif helpers := unfinished_helpers(answer):
            print(f"○ {exercise} uses {helpers[0]}, which is not done yet. Finish that first.")
        else:
            print(f"✗ {exercise} is not right yet.\n{fault}")
    else:
        _passed.add(exercise)
        print(f"✓ {exercise} is right.")


def passed(exercise):
    """Whether an exercise was right when it was last checked. If not, say that it is needed."""
    if str(exercise) not in _passed:
        print(f"This cell waits for exercise {exercise}. Run it again when that is right.")
    return str(exercise) in _passed


def progress(lesson):
    """Print which of a lesson's exercises are right."""
    for exercise in _exercises(str(lesson)):
        print("✓" if exercise in _passed else "○", exercise)


def _exercises(lesson):
    """One lesson at a time, so that only the fifth needs Hypothesis."""
    return import_module(f"checks.lesson{lesson}").EXERCISES if lesson in _LESSONS else {}
