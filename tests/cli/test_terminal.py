import re
from pathlib import Path

import pytest

import cardrules
from cardrules import Card, Deck, Stat

NASTY = "\x1b]0;x\x07\x9b2J\r\u202e"


def test_colour_follows_the_terminal_and_no_color(run, monkeypatch):
    assert "\x1b[1m" in run("play trumps", live=True).out
    assert "\x1b" not in run("play trumps").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("play trumps", live=True).out


@pytest.mark.parametrize(
    ("encoding", "text", "shown"),
    [
        ("ascii", "Βάρος ↓", "Varos v"),
        ("ascii", "1.9 × 10²⁷ cm³", "1.9 x 10^27 cm^3"),
        ("ascii", "coupé 猫", "coupe ?"),
        ("ascii", "„Größe“ ¿qué? «\u00a0cœur\u202f»", '"Grosse" que? " coeur "'),
        ("cp1253", "Βάρος ↑", "Βάρος ^"),
    ],
)
def test_what_a_terminal_cannot_show_gets_a_stand_in(run, encoding, text, shown):
    out = run(["play", "trumps", "--name", text], encoding=encoding).out
    assert out.startswith(f"Trumps: {shown}\n")


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
@pytest.mark.parametrize("deck", cardrules.deck_names())
@pytest.mark.parametrize("lang", ["el", "fr"])
def test_a_cards_frame_is_straight(run, deck, encoding, lang):
    out = run(f"play trumps --deck {deck} --lang {lang} --seed 3", encoding=encoding).out
    frame = re.findall(r"^  [╭│╰+|].*", out, re.MULTILINE)
    assert len(frame) >= 4 + len(cardrules.load_deck(deck).stats)
    assert len(set(map(len, frame))) == 1


@pytest.mark.parametrize("columns", [40, 80, 200])
@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_a_card_and_a_hand_fit_the_screen(run, monkeypatch, game, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("NO_COLOR", "1")
    assert max(map(len, run(f"play {game} --seed 1", live=True).out.splitlines())) < columns


def test_no_text_of_a_deck_a_player_or_a_path_commands_the_terminal(run):
    info = {NASTY + "i": NASTY}
    cards = [
        Card(code, NASTY + code, {NASTY + "s": n}, info=info, image=NASTY + ".png")
        for n, code in enumerate(["A1", "A2", "A3", "B1", "B2", "B3"])
    ]
    stats = [Stat(NASTY + "s", unit=NASTY + "u")]
    cardrules.save_deck(Deck(NASTY + "d", cards, stats, family_names={"A": NASTY}), "deck.json")
    Path("bad.csv").write_text(f'Code,Name\nA1,w\nA2,y\nA3,z\n"{NASTY}",x\n', encoding="utf-8")
    table = ["--deck", "deck.json", "--seed", "1", "--players", NASTY + "p", "casual"]
    commands = [
        ["play", "trumps", *table, "--save", "game.json"],
        ["play", "quartet", *table],
        ["replay", "game.json"],
        ["check", "deck.json", "--games", "4"],
        ["check", "deck.json", "--games", "4", "--json"],
        ["check", "deck.json", "--lower-wins", NASTY],
        ["check", "bad.csv"],
        ["print", "deck.json", "-o", "cards.html"],
        ["replay", NASTY],
        ["play", "trumps", "--save", f"{NASTY}/x"],
        ["decks", NASTY],
    ]
    for command in commands:
        ran = run(command, NASTY, "hint", "help", "1", "1")
        assert "2J" in ran.out + ran.err, command
        assert not re.search("[\x1b\x07\x9b\r\u202e]", ran.out + ran.err), command
