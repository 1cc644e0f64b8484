import subprocess
import sys

import pytest


@pytest.mark.parametrize(("extra", "module"), [("pettingzoo",) * 2, ("openspiel", "pyspiel")])
def test_an_adapter_loads_on_first_use_and_names_the_extra_that_it_lacks(extra, module):
    program = f"""
import sys, cardrules
assert not hasattr(cardrules.adapters, "gym") and "numpy" not in sys.modules
sys.modules[{module!r}] = None
cardrules.adapters.{extra}
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert f"its '{extra}' extra" in run.stderr.splitlines()[-1]
