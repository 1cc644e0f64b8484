"""What only a real process shows: signals, pipes, encodings and a real terminal."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from subprocess import PIPE

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


@contextmanager
def started(command, **options):
    """The command, in a process group of its own, as a shell would start it."""
    options = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | options
    arguments = [sys.executable, "-m", "cardrules", *command.split()]
    # A test run in the background ignores SIGINT, and only a handled signal is reset in a child.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(arguments, start_new_session=True, **options) as process:
        signal.signal(signal.SIGINT, before)
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):  # macOS refuses to kill zombies
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def pty():
    ours, theirs = os.openpty()
    yield ours, theirs
    os.close(ours)
    os.close(theirs)


def read_until(descriptor, text):
    seen = b""
    while text.encode() not in seen:
        assert select.select([descriptor], [], [], 60)[0], seen
        more = os.read(descriptor, 4096)
        assert more, seen
        seen += more
    return seen.decode(errors="replace")


@pytest.mark.parametrize("command", ["play trumps --players casual casual", "decks --json", "-h"])
def test_a_closed_pipe_ends_the_command_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with started(command, stdout=writer, env=environment) as process:
        os.close(writer)
        _, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (141, b"")


def test_ctrl_c_ends_a_game_and_says_how_to_go_on(saved):
    with started("play trumps --save game.json") as process:
        read_until(process.stdout.fileno(), "your move")
        process.send_signal(signal.SIGINT)
        process.wait(timeout=60)
        out, err = process.communicate()
    assert (process.returncode, err) == (130, b"")
    assert b"cardrules play --resume game.json" in out
    assert saved().move_count == 0


def test_greek_can_be_played_on_an_ascii_terminal(saved):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii", "NO_COLOR": "1"}
    with started("play trumps --lang el --save game.json", env=ascii_only) as process:
        out, err = process.communicate(b"\xff\xce\nvaros\nexodos\n", timeout=60)
    assert (process.returncode, err) == (0, b"")
    assert "5  Varos" in out.decode("ascii")
    assert str(saved().moves[0]) == "call weight"


def test_a_spare_enter_does_not_show_the_next_persons_card(pty):
    ours, theirs = pty
    with started("play trumps --players Ann Bo --seed 1", stdin=theirs, stdout=theirs) as process:
        read_until(ours, "Only Ann may look")
        os.write(ours, b"\n")
        read_until(ours, "your move")
        os.write(ours, b"weight\n\n")
        seen = read_until(ours, "Only Bo may look")
        os.write(ours, b"quit\n")
        assert process.wait(timeout=60) == 0
        os.write(theirs, b"the end")
        assert "╭" not in seen + read_until(ours, "the end")


@pytest.mark.parametrize(
    ("moment", "stop", "status"),
    [
        ("░", lambda pid: time.sleep(0.1) or os.killpg(pid, signal.SIGINT), 130),
        ("games", lambda pid: os.killpg(pid, signal.SIGINT), 130),
        ("games", lambda pid: os.kill(pid, signal.SIGKILL), -9),
    ],
    ids=["Ctrl-C as they start", "Ctrl-C as they work", "killed"],
)
@pytest.mark.heavy
def test_a_simulation_that_is_stopped_leaves_no_workers(pty, moment, stop, status):
    ours, theirs = pty
    command = "simulate trumps --players casual casual --max-moves 9 --games 100000000 --jobs 2"
    utf_8 = os.environ | {"PYTHONIOENCODING": "utf-8"}  # in any locale, the bar is drawn with ░
    with started(command, stderr=theirs, env=utf_8) as process:
        seen = read_until(ours, moment)
        stop(process.pid)
        process.communicate(timeout=60)  # the workers share its output, which ends with the last
        os.write(theirs, b"the end")
        assert "Traceback" not in seen + read_until(ours, "the end")
    assert process.returncode == status
