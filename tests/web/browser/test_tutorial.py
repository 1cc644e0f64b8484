"""The small web table that the tutorial builds."""

import re
import subprocess
import sys

import pytest

from tests.docs.test_code_blocks import BLOCK, ROOT
from tests.web.browser.players import DESKTOP

pytestmark = pytest.mark.heavy


def test_the_tutorials_tiny_table_plays_in_a_browser(tmp_path, device):
    tutorial = (ROOT / "docs" / "front-end.md").read_text(encoding="utf-8")
    for _, title, code in BLOCK.findall(tutorial):
        if title:
            (tmp_path / title).write_text(code, encoding="utf-8")
    command = [sys.executable, "-m", "uvicorn", "tiny:app", "--port=0", "--no-access-log"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as tiny:
        try:
            line = next(line for line in tiny.stderr if "http://" in line)
            page = device(DESKTOP).page
            page.goto(re.search(r"http://\S+", line)[0])
            page.wait_for_selector("#card svg [data-stat]")
            page.click("text=Call Weight.")
            page.wait_for_selector("#log :text('Ann calls Weight.')")
        finally:
            tiny.kill()
