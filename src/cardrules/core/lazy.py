"""Names that a package offers on first use, so that importing it stays quick."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def on_first_use(
    package: str, places: Mapping[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, given the module of cardrules that has each name."""
    names = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in places:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"cardrules.{places[name]}")
        names[name] = module if module.__name__ == f"{package}.{name}" else getattr(module, name)
        return names[name]

    return find, lambda: sorted({*names, *places})
