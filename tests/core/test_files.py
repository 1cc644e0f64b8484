import os
import stat

import pytest

from cardrules.core.files import write_in_one_step


def test_a_file_is_written_and_then_replaced_with_its_mode_kept(tmp_path):
    path = tmp_path / "game.json"
    write_in_one_step(str(path), b"first")
    path.chmod(0o640)
    mode = path.stat().st_mode
    write_in_one_step(str(path), b"second")
    assert (path.read_bytes(), path.stat().st_mode) == (b"second", mode)
    assert os.listdir(tmp_path) == ["game.json"]


def test_a_read_only_file_is_left_alone(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(b"first")
    path.chmod(stat.S_IREAD)
    with pytest.raises(PermissionError, match="read-only"):
        write_in_one_step(str(path), b"second")
    assert (path.read_bytes(), os.listdir(tmp_path)) == (b"first", ["game.json"])
