"""What the rules need in order to be compiled with mypyc, and whether they were."""

from importlib.machinery import EXTENSION_SUFFIXES
from typing import TYPE_CHECKING, Final

from cardrules.core import seats

COMPILED: Final[bool] = str(seats.__file__).endswith(tuple(EXTENSION_SUFFIXES))
"""Whether this install has the compiled rules. They behave alike, and play moves faster."""

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr as mypyc_attr
else:

    def mypyc_attr(**options: object) -> object:
        """Options for the compiler, which plain Python has no use for."""
        return lambda cls: cls
