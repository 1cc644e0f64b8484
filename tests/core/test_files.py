import errno
import os
import stat

import pytest

from cardrules.decks.saving import write_in_one_step


def test_a_file_is_written_and_then_replaced_with_its_mode_kept(tmp_path):
    path = tmp_path / "game.json"
    write_in_one_step(str(path), b"first")
    path.chmod(0o640)
    mode = path.stat().st_mode
    write_in_one_step(str(path), b"second")
    assert (path.read_bytes(), path.stat().st_mode) == (b"second", mode)
    assert os.listdir(tmp_path) == ["game.json"]


@pytest.mark.parametrize(("private", "mode"), [(True, 0o600), (False, 0o666)])
def test_only_its_owner_can_read_a_private_file(tmp_path, private, mode):
    path, umask = tmp_path / "game.json", os.umask(0)
    try:
        write_in_one_step(str(path), b"first", private=private)
    finally:
        os.umask(umask)
    assert stat.S_IMODE(path.stat().st_mode) == (mode if os.name == "posix" else 0o666)


def test_a_read_only_file_is_left_alone(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(b"first")
    path.chmod(stat.S_IREAD)
    with pytest.raises(PermissionError, match="read-only"):
        write_in_one_step(str(path), b"second")
    assert (path.read_bytes(), os.listdir(tmp_path)) == (b"first", ["game.json"])


def test_a_read_only_file_is_refused_even_to_a_user_who_may_write_to_any(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_bytes(b"first")
    path.chmod(0o555)
    monkeypatch.setattr(os, "access", lambda *_: True)
    with pytest.raises(PermissionError) as caught:
        write_in_one_step(str(path), b"second")
    assert caught.value.errno == errno.EACCES and "read-only" in caught.value.strerror


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    path, synced = tmp_path / "game.json", []
    path.write_bytes(b"first")

    def fsync(descriptor):
        synced.extend(draft.read_bytes() for draft in tmp_path.glob(".cardrules-*.tmp"))
        raise OSError(errno.ENOSPC, "the disk is full")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="the disk is full"):
        write_in_one_step(str(path), b"second")
    assert synced == [b"second"]  # the draft was whole, and beside the file
    assert (path.read_bytes(), os.listdir(tmp_path)) == (b"first", ["game.json"])
