import ast
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from cardrules import present, rooms

PATH = Path(__file__).parents[2] / "examples/chat_bot.py"
ChatBot = runpy.run_path(str(PATH))["ChatBot"]


class Chat:
    """A chat service whose bot is restarted before every message."""

    def __init__(self, path):
        self.path = str(path)

    def say(self, user, text, channel="#a"):
        """What the bot answers, by whom it is for."""
        sent = {}

        def send(where, text, to):
            assert where == channel
            sent[to] = f"{sent.get(to, '')}{text}\n"

        bot = ChatBot(send, self.path)
        bot.db.execute("PRAGMA synchronous = OFF")
        bot.hear(channel, user, text)
        saved = dict(bot.db.execute("SELECT * FROM rooms"))
        self.room = rooms.loads(saved[channel]) if channel in saved else None
        bot.db.close()
        return sent


@pytest.fixture
def chat(tmp_path):
    return Chat(tmp_path / "chat.sqlite3")


def test_it_has_at_most_80_lines_and_imports_public_names_alone():
    source = PATH.read_text(encoding="utf-8")
    nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
    assert len(source.splitlines()) <= 80 and not re.search(r"\._[a-z]|fmt:|noqa", source)
    assert {node.module for node in nodes if "cardrules" in node.module} == {"cardrules"}


def test_two_channels_have_their_own_games_and_house_rules(chat):
    assert "tie" in chat.say("ann", "!new trumps ties=tied")[None]
    chat.say("ann", "!new quartet 2 go-fish", "#b")
    chat.say("bob", "!join", "#b")
    assert (chat.room.phase, chat.room.game.state.rules.ask) == ("playing", "family")
    chat.say("ann", "!bots expert")
    assert (chat.room.players[1].bot, chat.room.game.state.rules.ties) == ("expert", "tied")
    assert chat.say("ann", "good luck") == {}


def test_a_hand_a_drawn_card_and_a_mistake_go_to_their_player_alone(chat):
    chat.say("ann", "!new quartet 2 hand_size=3")
    told = chat.say("bob", "!join")
    state = chat.room.game.state
    assert all(state.deck[code].name in told["ann"] for code in state.hands[0])
    assert not any(code in told[None] for hand in state.hands for code in hand)
    assert list(chat.say("bob", "!hand")) == list(chat.say("bob", "!1")) == ["bob"]
    miss = next(move for move in state.legal_moves() if move.card in state.stock[1:])
    told, drawn = chat.say("ann", f"!bob {miss.card}"), state.deck[state.stock[0]].name
    assert "does not have it" in told[None] and drawn not in told[None]
    assert drawn in told["ann"]


def test_a_game_cannot_be_replaced_but_can_be_resigned_and_played_again(chat):
    chat.say("ann", "!new trumps")
    chat.say("bob", "!join")
    assert list(chat.say("eve", "!new quartet")) == ["eve"] and chat.room.names == ("ann", "bob")
    assert "no seat" in chat.say("eve", "!resign")["eve"]
    assert "bob wins" in chat.say("ann", "!resign")[None]
    assert "bob wins" in chat.say("ann", "!hand")["ann"] and "over" in chat.say("bob", "!1")["bob"]
    assert "bob begins" in chat.say("ann", "!again")[None]
    assert "A bot now plays for ann" in chat.say("ann", "!away")[None]
    assert "ann is back" in chat.say("ann", "!back")[None]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("!join", "!new"),
        ("!new chess", "trumps"),
        ("!new trumps 99", "99"),
        ("!new trumps x=1", "ties"),
    ],
)
def test_a_wrong_start_is_explained(chat, text, answer):
    assert answer in chat.say("ann", text)["ann"] and chat.room is None


@pytest.mark.heavy
@pytest.mark.parametrize("table", ["trumps 3 supertrumpf max_rounds=40", "quartet 3 go-fish"])
def test_a_whole_game_is_played_by_typing(chat, table):
    chat.say("ann", f"!new {table}")
    told = chat.say("ann", "!bots expert")
    for number in range(2_000):
        if chat.room.outcome is not None:
            break
        moves = chat.room.view(0).legal_moves()
        told = chat.say("ann", "!" + chat.room.describe(moves[number % len(moves)]))
    assert chat.room.describe(chat.room.outcome) in told[None]


@pytest.mark.heavy
def test_it_can_be_tried_in_a_terminal(tmp_path):
    typed = "ann !new trumps\nann !bots\n"
    options = {"capture_output": True, "encoding": "utf-8", "cwd": tmp_path, "check": True}
    said = subprocess.run([sys.executable, "-X", "utf8", PATH], input=typed, **options).stdout
    assert present.phrase("notices.dealt", name="ann") in said and "(to ann)" in said
