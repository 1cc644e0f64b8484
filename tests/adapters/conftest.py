import sys
from importlib.util import find_spec

collect_ignore = [] if find_spec("pyspiel") else ["test_openspiel.py"]
if sys.version_info >= (3, 15):  # where PettingZoo cannot be installed
    collect_ignore_glob = ["*"]
elif sys.version_info >= (3, 13):  # for which SuperSuit's tinyscaler has no wheels
    collect_ignore += ["test_wrappers.py"]
