from importlib.util import find_spec

if find_spec("pyspiel") is None:  # as where OpenSpiel cannot be installed
    collect_ignore_glob = ["*"]
