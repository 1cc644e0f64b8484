"""What differs on Windows and macOS, imitated so that it is tested everywhere."""

import errno
import io
import os
import sys
from types import SimpleNamespace

import pytest

from cardrules import cli
from cardrules.cli import flags, terminal


@pytest.fixture
def pretend(monkeypatch):
    """Make one module believe in another platform. The standard library must not."""

    def pretend(module, platform, **others):
        names = vars(sys) | {"platform": platform} | others
        monkeypatch.setattr(module, "sys", SimpleNamespace(**names))

    return pretend


@pytest.mark.parametrize(
    ("platform", "name", "typed"),
    [
        ("linux", "game.json", "game.json"),
        ("darwin", "my game.json", "'my game.json'"),
        ("win32", ".\\παιχνίδι.json", ".\\παιχνίδι.json"),
        ("win32", "Ann's.json", '"Ann\'s.json"'),
        ("win32", "Ann&Bo.json", '"Ann&Bo.json"'),
    ],
)
def test_the_hint_to_resume_is_quoted_for_the_systems_shell(run, pretend, platform, name, typed):
    pretend(flags, platform)
    assert run(["play", "trumps", "--save", name]).out.endswith(f"play --resume {typed}\n")


def test_a_game_may_be_saved_to_its_own_file_spelt_in_capitals(run, saved):
    run("play trumps --seed 1 --save game.json")
    if not os.path.exists("GAME.json"):
        os.link("game.json", "GAME.json")  # two names of one file, as on a disk that ignores case
    assert run("play --resume game.json --save GAME.json", "1").status == 0
    assert saved().move_count > 0


def test_keys_that_were_typed_ahead_are_dropped_on_windows(pretend, monkeypatch):
    keys = ["\r", "\r"]
    console = SimpleNamespace(kbhit=lambda: bool(keys), getwch=keys.pop)
    monkeypatch.setitem(sys.modules, "msvcrt", console)
    pretend(terminal, "win32", stdin=SimpleNamespace(isatty=lambda: True))
    terminal.Terminal(None).forget_keys()
    assert keys == []


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 1)])
def test_an_invalid_write_is_a_closed_pipe_on_windows_alone(pretend, platform, status):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    pretend(cli, platform, stdout=Closed())
    assert cli.main(["decks"]) == status
