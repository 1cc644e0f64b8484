"""The command's own errors, and errors in the players' language."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from cardrules import CardRulesError
from cardrules.core.errors import worded
from cardrules.present import describe, languages, phrase

E = TypeVar("E", bound=CardRulesError)


def mistake(error: type[E], key: str, /, **fields: object) -> E:
    """An error whose message is in the table `command_errors` of the language files."""
    key = f"command_errors.{key}"
    return worded(error(phrase(key, None, lang="en", **fields)), key, None, **fields)


@contextmanager
def translated_errors(args: Namespace) -> Iterator[None]:
    """Put an error into the language that `args.lang` has by then. English keeps its detail."""
    try:
        yield
    except CardRulesError as error:
        if args.lang != "en" and args.lang in languages():
            error.args = (describe(error, lang=args.lang),)
        raise
