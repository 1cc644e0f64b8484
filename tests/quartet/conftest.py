from importlib.util import find_spec

# A test file is left out where the library that it needs cannot be installed.
NEEDS = {"test_open_spiel.py": "pyspiel", "test_encoding.py": "pettingzoo"}
collect_ignore = [name for name, module in NEEDS.items() if find_spec(module) is None]
