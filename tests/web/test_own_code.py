"""Variants and games of a user's own at a table: the form, faults, storage and a site's code."""

import asyncio
import json
import subprocess
import sys
import zipfile
from itertools import count
from pathlib import Path

import pytest

import cardrules
from cardrules import rooms
from cardrules.web.hosting import Lobby, open_store
from cardrules.web.site import Worker, menu_as_data
from cardrules.web.table import Refused, Table
from tests.web.own_code import EIGHTS, TO_LOAD
from tests.web.own_deck import menu_of
from tests.web.test_device import Page
from tests.web.test_hosting import Person

FORM = {"game": "trumps", "deck": "cars", "lang": "en", "bot": "beginner", "players": 2}
SHEDDING = FORM | {"game": "shedding", "deck": "standard"}
PLAIN = {"penalty_cards": False}
GENERAL = "The code of this game has a fault."


@pytest.fixture
def menu(load, menu):
    load(EIGHTS, TO_LOAD)
    return type(menu)(menu.offers, None, 0)


def edited(tmp_path, old, new):
    source = TO_LOAD.read_text(encoding="utf-8")
    assert old in source
    (path := tmp_path / "edited.py").write_text(source.replace(old, new), encoding="utf-8")
    return path


def first_move(frame):
    return {"type": "move", "count": frame["count"], "move": frame["view"]["legal_moves"][0]}


# --- The form


def test_a_game_is_offered_first_with_just_the_decks_players_and_bots_that_it_has(menu):
    choices = menu.choices("de")
    assert choices["first_form"] == {"game": "crazy_eights", "deck": "standard", "players": 2}
    assert choices["games"]["crazy_eights"] == "Crazy Eights"
    assert "crazy_eights" not in choices["setups"]["cars"]
    dealt = {n: list(presets) for n, presets in choices["setups"]["standard"]["shedding"].items()}
    assert (dealt[2], dealt[3]) == (["standard", "small_hands"], ["small_hands"])
    assert choices["bots"]["shedding"] == ["beginner"] and len(choices["bots"]["trumps"]) == 3
    with pytest.raises(Refused, match='"bot"'):
        menu.table(SHEDDING | {"bot": "expert"})


def test_a_variant_is_a_preset_with_its_own_controls_and_mixes_with_the_others(menu):
    choices = menu.choices("en")
    assert choices["presets"]["trumps"]["one-stat"] == "One stat"
    control = choices["variants"]["trumps"]["one-stat"]["rules"]["place"]
    assert (control["kind"], control["values"], control["label"]) == ("choice", (1, 2), "Place")
    form = FORM | {"preset": "race", "rules": {"enough_cards": 25, "ties": "tied"}}
    table = menu.table(form)
    assert table.room.game.state.rules == cardrules.game_kind("trumps").presets["race"](
        enough_cards=25, ties="tied"
    )
    frame = table.frame(None, 0, ())
    assert "Whoever has enough cards wins." in frame["rule_changes"]
    assert "Whoever has enough cards wins." in frame["how_to_play"][-1]
    with pytest.raises(Refused, match="Enough cards: choose a whole number"):
        menu.table(form | {"rules": {"enough_cards": "many"}})


def test_the_command_says_why_a_game_cannot_be_played_with_its_decks(load):
    load(EIGHTS)
    with pytest.warns(UserWarning, match="crazy_eights cannot be played here: .*'standard'"):
        menu_of("cars")


def test_a_game_on_the_bare_protocols_is_played_stored_and_dealt_again(menu, load):
    load(Path(__file__).parents[1] / "stored" / "0.2.0" / "war.py")
    page = Page(menu, "Ann", **FORM | {"game": "war", "preset": "quick"})
    frame = page.send(type="fill")
    assert frame["scene"] == {"facts": [], "cards": []}
    assert frame["moves"] == ["Flip your top card."]
    page.send(**first_move(frame))
    assert page.reload()["scene"]["cards"] == [
        {"label": "Table", "codes": [*page.game().state.table]}
    ]
    page.send(type="resign")
    assert page.send(type="again")["deal"] == page.reload()["deal"] == 2


# --- Faults


@pytest.mark.parametrize(
    ("form", "told"),
    [
        (FORM | {"preset": "broken", "rules": {"seat": 9}}, "Broken.is_over must answer"),
        (SHEDDING | {"rules": {"fails_in": "deal"}}, GENERAL),
    ],
)
def test_a_faulty_deal_is_told_to_the_tables_maker(menu, form, told, capsys):
    answer = json.loads(Worker(json.dumps(menu_as_data(menu))).answer(json.dumps({"make": form})))
    assert answer["reason"] == "faulty" and told in answer["text"] and "hands" not in answer["text"]
    assert "Traceback" in capsys.readouterr().err


FAULTS = [
    *(FORM | {"preset": "broken", "rules": PLAIN | {"seat": seat}} for seat in (0, 1)),
    *(
        SHEDDING | {"rules": {"fails_in": where, "fails_for": seat}}
        for where in ("move", "view", "words")
        for seat in (0, 1)
    ),
]


def check_fault(frame, form, console):
    """It came with the person's move, which is the first, or with the bot's, which follows."""
    rules = form["rules"]
    assert frame["count"] == rules.get("seat", rules.get("fails_for"))
    if form["game"] == "trumps":
        assert "Broken.next_caller raised KeyError in line" in frame["fault"]
    else:
        assert frame["fault"] == GENERAL
    assert console.count("in tried") == 1


@pytest.mark.parametrize("form", FAULTS)
def test_a_served_fault_is_told_to_all_once_and_the_game_can_be_given_up(menu, form, capsys):
    async def run(store):
        lobby = Lobby(store, menu)
        host = lobby.host(id := lobby.open(menu.table(form)))
        ann, watcher = Person(host).connect(), Person(host).connect()
        ann.send(type="sit", name="Ann")
        frame = ann.send(**first_move(ann.send(type="fill")))
        while not frame["fault"]:
            frame = await asyncio.wait_for(ann.sockets[0].outbox.get(), 20)
        await asyncio.sleep(0.02)  # in which a bot that is asked again would fail again
        check_fault(frame, form, capsys.readouterr().err)
        assert watcher.read()[-1]["fault"] == frame["fault"]
        over = ann.send(type="resign")
        assert (over["phase"], over["fault"]) == ("over", None) and store.load(id) == host.table

    with open_store(":memory:") as store:
        asyncio.run(run(store))


@pytest.mark.parametrize("form", FAULTS)
def test_a_fault_in_a_static_site_stops_the_bots_and_the_game_can_be_given_up(menu, form, capsys):
    page = Page(menu, "Ann", **form)
    frame = page.send(**first_move(page.send(type="fill")))
    frame = page.ask(bot=True) if page.reply["bot"] else frame
    check_fault(frame, form, capsys.readouterr().err)
    assert page.reply["bot"] is None
    assert page.send(type="resign")["phase"] == page.reload()["phase"] == "over"


def test_a_bot_that_is_stuck_while_nobody_holds_the_device_brings_up_the_cover(menu):
    rules = {"hand_size": 3, "fails_in": "move", "fails_for": 2}
    page = Page(menu, "Ann", "Bob", **SHEDDING | {"players": 3, "rules": rules})
    page.send(type="fill")
    for _ in "Ann", "Bob":
        page.send(**first_move(page.send(type="ready")))
    assert page.reload()["you"] is None and page.ask(bot=True)["cover"] == 0
    assert page.send(type="ready")["fault"] and page.send(type="resign")["phase"] == "over"


def test_a_player_who_is_out_can_end_a_game_in_which_a_bot_is_stuck(menu, cars):
    rules = cardrules.game_kind("trumps").rules_for(cars, 3, "broken seat=1 no-penalty-cards")
    state = cardrules.trumps.start(cars, [["A1", "A2"], ["B1", "B2"], []], rules=rules, caller=1)
    room = rooms.Room.from_game(state).sit("Ann", seat=2).fill()
    page = Page(menu)
    page.kept["saved"] = Table(FORM, room).saved()
    page.reload()
    assert page.send(type="resign")["reason"] == "out"
    assert page.ask(bot=True)["fault"] and page.send(type="resign")["phase"] == "over"


def test_a_variant_that_answers_differently_each_time_is_a_fault_and_can_be_given_up(menu):
    answers = count()

    @cardrules.variant("fickle")
    class Fickle(cardrules.trumps.Rules):
        def round_winners(self, usual, stat, cards, deck):
            return [0] if (asked := next(answers)) < 3 else [asked % 2] if asked < 5 else [1]

        def next_caller(self, usual, played, deck):
            return 0

    page = Page(menu, "Ann", **FORM | {"preset": "fickle", "rules": PLAIN})
    frame = page.send(type="fill")
    while not frame["fault"] and frame["count"] < 5:
        frame = page.send(**first_move(frame))
    assert frame["fault"] == GENERAL and frame["count"] == 1
    assert page.send(type="resign")["phase"] == "over"


# --- Storage

EDITS = [
    (FORM | {"preset": "one-stat", "rules": PLAIN}, "one-stat", "return [0]", "return [1]"),
    (SHEDDING, "shedding", "-len(hand) for", "len(hand) for"),
    (SHEDDING, "shedding", "the.card(thing.card)", "the.card(thing.code)"),
]


@pytest.mark.parametrize(("form", "name", "old", "new"), EDITS)
def test_a_stored_table_waits_for_its_file_as_it_was(
    menu, load, tmp_path, caplog, form, name, old, new
):
    async def run(store):
        lobby = Lobby(store, menu)
        ann = Person(lobby.host(id := lobby.open(menu.table(form)))).connect()
        ann.send(type="sit", name="Ann")
        played = ann.send(**first_move(ann.send(type="fill")))
        assert played["count"] == 1
        for files in [], [edited(tmp_path, old, new)]:
            load(*files)
            with pytest.raises(Refused, match=f'needs "{name}".*--load'):
                Lobby(store, menu).host(id)
            assert name in caplog.messages[-1]
        load(TO_LOAD)
        back = Person(Lobby(store, menu).host(id), ann.tokens[-1]).connect()
        assert back.read()[-1]["view"] == played["view"]

    with open_store(":memory:") as store:
        asyncio.run(run(store))


@pytest.mark.parametrize(("form", "name", "old", "new"), EDITS)
def test_a_table_in_a_browser_waits_for_its_file_too(menu, load, tmp_path, form, name, old, new):
    page = Page(menu, "Ann", **form)
    played = page.send(**first_move(page.send(type="fill")))
    for files in [], [edited(tmp_path, old, new)]:
        load(*files)
        assert f'needs "{name}"' in page.reload()["text"] and "saved" not in page.reply
    load(TO_LOAD)
    assert page.reload()["view"] == played["view"]


def test_an_edit_is_noticed_although_the_scores_come_out_the_same(menu):
    def define(winners):
        @cardrules.variant("in-turn")
        class InTurn(cardrules.trumps.Rules):
            def round_winners(self, usual, stat, cards, deck):
                return [winners[stat == deck.stats[0].key]]

            def next_caller(self, usual, played, deck):
                return 0

    define([0, 1])
    page = Page(menu, "Ann", **FORM | {"preset": "in-turn", "rules": PLAIN})
    for number, move in enumerate(page.send(type="fill")["view"]["legal_moves"][:2]):
        page.send(type="move", count=number, move=move)
    played = page.game()
    define([1, 0])
    other = rooms.loads(page.kept["saved"][2]).game
    assert other.state.scores == played.state.scores and other.state.stacks != played.state.stacks
    assert page.reload()["reason"] == "needs_code"


@pytest.mark.parametrize(
    ("game", "deck", "rules"),
    [
        ("crazy_eights", "standard", None),
        ("shedding", "cars", "small_hands"),
        ("trumps", "cars", "race enough_cards=18"),
        ("trumps", "cars", "race enough_cards=1"),
        ("quartet", "cars", "neighbour"),
    ],
)
def test_a_room_is_played_by_bot_tasks_saved_and_dealt_again(menu, game, deck, rules):
    cards = cardrules.load_deck(deck)
    room = rooms.Room(game, cards, 2, rules=rules, seed=1, max_moves=60).fill()
    for _ in range(2):
        while task := room.bot_task():
            room = room.play(task.seat, task.think(), seen=task.version)
        assert room.phase == "over" and rooms.loads(rooms.dumps(room)) == room
        room = room.rematch()
    assert room.game.state.rules == cardrules.deal(game, cards, 2, rules=rules).rules


def test_a_room_whose_last_game_nobody_won_is_loaded_again(menu):
    room = rooms.Room("crazy_eights", cardrules.load_deck("standard"), seed=1).fill()
    saved = json.loads(rooms.dumps(room.stop().rematch()))
    saved["earlier"][0] |= {"winners": [], "reason": "crazy_eights.finished"}
    assert rooms.loads(json.dumps(saved)).results[0].winners == ()


# --- A site's code


def write_site(folder, **files):
    for name, text in files.items():
        (path := folder / "private" / f"{name.replace('_in_', '/')}.py").parent.mkdir(
            parents=True, exist_ok=True
        )
        path.write_text(text, encoding="utf-8")
    command = "-m", "cardrules", "site", "cars", "-o", "../out", "--load", "mine.rules"
    return subprocess.run(
        [sys.executable, *command], cwd=folder / "private", capture_output=True, text=True
    )


VARIANT = """
import cardrules
@cardrules.variant("mine")
class Mine(cardrules.trumps.Rules):
    def is_over(self, heights):
        from . import late
        import limits
        return max(heights) > limits.MOST
"""


@pytest.mark.heavy
def test_a_site_has_the_modules_that_are_imported_and_no_other_file_or_path(tmp_path):
    done = write_site(
        tmp_path,
        mine_in___init__="",
        mine_in_rules=VARIANT,
        mine_in_late="def plot():\n    import numpy",
        mine_in_marks="SECRET = 1",
        limits="from cardrules import simulate\nMOST = 20",
        diary="SECRET = 1",
    )
    wanted = ["limits.py", "mine/__init__.py", "mine/late.py", "mine/rules.py"]
    assert f"Your code is published. Visitors can read {', '.join(wanted)}." in done.stdout
    with zipfile.ZipFile(next(tmp_path.glob("out/*/library.zip"))) as archive:
        own = [name for name in archive.namelist() if not name.startswith(("attr", "cardrules"))]
        texts = [*map(archive.read, own), *(f.read_bytes() for f in tmp_path.glob("out/**/*.json"))]
    assert own == wanted and not any(b"private" in text for text in texts)


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("line", "cause"),
    [("import pytest", "No module named 'pytest'"), ("open('limits.py'); open('late.py')", "late")],
)
def test_code_that_would_not_load_in_a_browser_is_refused_at_once(tmp_path, line, cause):
    done = write_site(
        tmp_path, mine_in_rules=line + VARIANT, mine_in_late="", limits="MOST = 1", late=""
    )
    assert done.returncode == 1 and not (tmp_path / "out").exists()
    assert cause in done.stderr.partition("would not load in a browser")[2]
