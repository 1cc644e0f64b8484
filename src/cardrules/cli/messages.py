"""The command's own errors, and errors in the players' language."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from cardrules import CardRulesError
from cardrules.core.errors import worded
from cardrules.present import describe, languages, phrase

E = TypeVar("E", bound=CardRulesError)


def mistake(error: type[E], key: str, /, **fields: object) -> E:
    """An error whose message is in the table `command_errors` of the language files."""
    key = f"command_errors.{key}"
    english = {name: it(None, "en") if callable(it) else it for name, it in fields.items()}
    return worded(error(phrase(key, None, lang="en", **english)), key, None, **fields)


def title_of(game: str) -> Callable[[object, str], str]:
    """A game's title as a field of a mistake, which is worded once the language is known."""
    return lambda names, lang: phrase(f"command.{game}", lang=lang)


@contextmanager
def translated_errors(args: Namespace) -> Iterator[None]:
    """Put an error into the language that `args.lang` has by then. English keeps its detail."""
    try:
        yield
    except CardRulesError as error:
        if args.lang != "en" and args.lang in languages():
            error.args = (describe(error, lang=args.lang),)
        raise
