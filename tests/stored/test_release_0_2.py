"""What users stored with release 0.2.0 opens whole, and its games go on.

That release wrote the files in `0.2.0/`, so they are never edited or written again. `shown.json`
is what it showed of each. `language.toml` is its `en.toml` with another code and name. The rooms
and the notes are in that language, so their sentences stay the same when English is reworded.
`war.py` is its example of a third game, which has the protocols' members and inherits nothing.
"""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import cardrules
from cardrules import Stat, bots, deduction, present, rooms

STORED = Path(__file__).with_name("0.2.0")
SHOWN = json.loads((STORED / "shown.json").read_bytes())

# A later release has messages that an old language file lacks, and may have dropped others.
pytestmark = pytest.mark.filterwarnings("ignore:.*(English is used for|left out):UserWarning")
each_game = pytest.mark.parametrize("name", ["trumps", "quartet"])


@pytest.fixture
def lang():
    return present.load_language(STORED / "language.toml")


def read(file):
    return (STORED / file).read_text(encoding="utf-8")


def assert_kept(old, new):
    """The new data has all that the old had. It may have gained fields."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_kept(value, new[key])
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_kept(*pair)
    else:
        assert new == old


def assert_same_game(shown, game):
    assert [str(move) for move in game.moves] == shown["moves"]
    assert_kept(shown["views"], [cardrules.to_data(game.view(seat)) for seat in range(3)])


def test_a_full_copy_of_english_loads_as_a_language_of_ones_own(lang):
    assert lang == "en-GB"
    assert present.phrase("language.name", lang=lang) == "British English"
    assert present.phrase("words.cards", 2, lang=lang) == "2 cards"


def test_a_language_file_still_loads_when_a_release_has_dropped_some_of_its_messages(tmp_path):
    text = read("language.toml").replace("[words]\n", '[words]\nretired = "{seat} has retired."\n')
    path = tmp_path / "language.toml"
    path.write_text(text + '\n[retired]\nmessage = "So has this table."\n', encoding="utf-8")
    lang = present.load_language(path)
    assert present.phrase("language.name", lang=lang) == "British English"


@pytest.mark.parametrize("file", ["kites.toml", "kites.json"])
def test_a_saved_deck_has_everything(file):
    deck = cardrules.to_data(cardrules.load_deck(STORED / file))
    for part in "name", "source", "yellow", "red", "stats", "families", "cards":
        assert_kept(SHOWN["deck"][part], deck[part])


def test_a_deck_saved_as_csv_has_all_that_a_table_can_hold():
    deck = cardrules.load_deck(STORED / "kites.csv", ranks={"pull": ["gentle", "firm", "fierce"]})
    for part in "yellow", "red", "families", "cards":
        assert_kept(SHOWN["deck"][part], cardrules.to_data(deck)[part])
    stats = [(stat.key, stat.unit, stat.better) for stat in deck.stats]
    assert stats == [("span", "m", "high"), ("weight", "g", "low"), ("pull", "", "high")]


def test_a_saved_csv_is_not_tidied_as_a_table_from_the_web_is():
    deck = cardrules.load_deck(STORED / "mills.csv")
    stats = [Stat("Rank"), Stat("sail_span", unit="m"), Stat("Height[2]", unit="m", better="low")]
    assert list(deck.stats) == stats
    assert [card.name for card in deck] == ["Old Gadsby[1]", "Thrupple †", "Crake*", "D", "E"]
    assert dict(deck["A1"].values) == {"Rank": 1, "sail_span": 20, "Height[2]": 30}
    assert deck["A1"].info == {"Unit": "m", "Note": "tall[a]"}


@each_game
def test_a_record_with_house_rules_has_its_moves_and_is_played_to_the_end(name):
    game, shown = cardrules.loads(read(f"{name}-record.json")), SHOWN[f"{name} record"]
    assert_same_game(shown, game)
    assert_kept(shown["events"], [cardrules.to_data(event) for event in game.events])
    assert game.tags == shown["tags"]
    assert game.state.deck == cardrules.load_deck(STORED / "kites.toml")

    game = cardrules.play_out(game, [bots.casual] * 3, seed=1)
    assert game.outcome
    assert cardrules.loads(cardrules.dumps(game)) == game


@each_game
def test_a_room_in_its_second_game_has_its_seats_and_goes_on(name, lang):
    room, shown = rooms.loads(read(f"{name}-room.json")), SHOWN[f"{name} room"]
    assert_same_game(shown, room.game)
    assert_kept(shown["update"], room.update(0).to_data())
    assert (room.lang, room.seat_of("key 0"), room.seat_of("key 1")) == (lang, 0, 1)

    room = room.play(0, room.view(0).legal_moves()[0], seen=shown["update"]["version"])
    room = room.stand_in(0).run_bots()
    assert (room.phase, len(room.results)) == ("over", 2)
    assert rooms.loads(rooms.dumps(room)) == room


def test_notes_have_their_reports_and_odds_and_take_another_report(lang):
    notes, shown = deduction.Notes.loads(read("notes.json")), SHOWN["notes"]
    assert (notes.lang, notes.status) == (lang, shown["status"])
    assert list(notes.reports) == shown["reports"]
    for code, odds in shown["odds"].items():
        assert notes.odds(code) == pytest.approx(odds)

    assert notes.read("ben me a1 yes").odds("A1") == (0, 1, 0)


@pytest.mark.heavy
@each_game
def test_a_web_table_has_its_seats_and_cards_and_keeps_the_next_move(name, tmp_path):
    from tests.web.harness import Server  # here, since it needs the extra `web`

    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
        db.executescript(read("tables.sql"))
    shown = SHOWN[f"{name} table"]
    with Server(tmp_path) as server:
        clients = [server.visit(shown["id"], token) for token in shown["tokens"]]
        assert_kept(shown["frames"], [client.table for client in clients])
        assert_kept(shown["seats"], clients[0].table["seats"])

        mover = clients[clients[0].table["to_move"]]
        mover.play()
        played = mover.until(lambda table: table["to_move"] != 2)  # seat 2 is a bot's
        server.kill()
        server.start()
        assert server.visit(shown["id"], mover.token).table["view"] == played["view"]


@pytest.mark.heavy
def test_a_game_that_was_written_for_that_release_runs_as_it_is(tmp_path):
    run = subprocess.run([sys.executable, STORED / "war.py"], cwd=tmp_path, capture_output=True)
    assert b"loads again: True" in run.stdout and b"keeps the contract" in run.stdout, run.stderr
