"""From the arguments to an exit status, with a message and never a traceback for a mistake."""

import errno
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress

from cardrules import CardRulesError
from cardrules.cli.flags import UsageError, with_flags
from cardrules.cli.parsing import parser
from cardrules.cli.terminal.screen import Terminal


def run(argv: Sequence[str] | None) -> int:
    out, err = Terminal(sys.stdout), Terminal(sys.stderr)

    def complain(problem: object, kind: str = "") -> None:
        with suppress(OSError):
            err.lines(f"cardrules: {kind}{with_flags(str(problem))}")

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", UserWarning)  # of a deck or a language file
            warnings.showwarning = lambda message, *_, **__: complain(message, "warning: ")
            return _dispatch(argv, out)
    except CardRulesError as error:
        complain(error)
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        # Python would try to write the rest at exit, and print a traceback.
        with suppress(OSError, AttributeError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        if _is_a_closed_pipe(error):
            return 141
        complain(error.strerror or error)
        return 1


def _is_a_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return True  # Windows calls a write to a closed pipe an invalid argument
    return isinstance(error, BrokenPipeError)


def _dispatch(argv: Sequence[str] | None, out: Terminal) -> int:
    try:
        args = parser().parse_args(argv)
    except SystemExit:  # after --help or --version
        out.flush()
        return 0
    if args.run is None:
        out.lines(parser().format_help())
    else:
        args.run(args, out)
    return 0
