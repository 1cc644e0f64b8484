"""`cardrules play` and `cardrules replay`."""

import os
import re
import sys
from pathlib import Path

import attrs
import pytest

import cardrules
from cardrules import Card, Deck, Stat, load_deck, quartet, trumps
from cardrules.present import describe, languages, phrase

RESUME = "play --resume game.json"
ERASE = "\x1b[H\x1b[2J\x1b[3J"


def codes(text):
    return set(re.findall(r"(?<![A-Z\[])[A-H][1-4]\b", text))


@pytest.mark.parametrize(("game", "seats"), [("trumps", 2), ("quartet", 4)])
def test_without_flags_one_person_plays_against_bots(run, game, seats):
    ran = run(f"play {game}")
    assert (ran.status, ran.err) == (0, "")
    assert "0  Player" in ran.out
    assert ran.out.count("(casual bot)") == seats - 1
    assert ran.out.endswith("your move: \n")


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("game", ["trumps --max-rounds 20", "quartet --players 2"])
@pytest.mark.heavy
def test_a_person_can_play_to_the_end_by_numbers_alone(run, saved, game, lang):
    word = phrase("typed.help", lang=lang).split()[0]
    ran = run(f"play {game} --lang {lang} --seed 4 --save game.json", word, *["1"] * 300)
    names = [phrase("command.player", lang=lang), phrase("room.bot_names", lang=lang).split()[0]]
    end = saved().state
    assert describe(end.outcome, end.deck, names=names, lang=lang) in ran.out[-400:]
    assert phrase("command.help_quit", lang=lang) in ran.out
    assert "--resume" not in ran.out
    if lang != "en":
        assert not re.search(r"\b(cards?|your|casual|Player|the|Type)\b", ran.out)


def test_the_seed_gives_the_deal_and_the_whole_game(run, cars, saved):
    command = "play quartet --players casual,beginner casual --seed 7"
    assert run(f"{command} --save game.json").out == run(command).out
    assert saved().initial == quartet.deal(cars, 3, seed=7)


def test_bots_alone_are_stopped_at_the_move_limit(run, saved):
    ran = run("play trumps --players casual beginner --seed 1 --max-moves 5 --save game.json")
    assert "stopped after 5 moves" in ran.out
    assert saved().move_count == 5


def test_a_hint_is_the_experts_move_and_plays_nothing(run, cars, save, saved):
    save(quartet.start(cars, [["A1", "A2", "A3"], ["A4"]]), "Ann", "casual")
    assert "Hint: Ask Ben for A4" in run(RESUME, "hint").out
    assert saved().moves == ()


def test_undo_goes_back_past_the_bots_moves_even_after_a_resume(run, saved):
    assert "no move to take back" in run("play trumps --seed 1 --save game.json", "undo", "5").out
    assert saved().move_count > 1
    run(RESUME, "undo")
    assert saved().move_count == 0


def test_two_people_cannot_undo(run, cars, save, saved):
    save(trumps.start(cars, [["A1", "A2"], ["B1", "B2"]]), "Ann", "Bo")
    assert "cannot be taken back" in run(RESUME, "", "power", "undo").out
    assert saved().move_count == 1


def test_one_person_sees_their_own_cards_and_their_draw_alone(run, cars, save):
    hands, stock = [["A1"], ["B1", "B2"]], ["A3", "A2", "A4", "B3", "B4"]
    save(quartet.start(cars, hands, stock=stock), "Ann", "casual")
    out = run(RESUME, "a2").out
    assert re.findall("You drew (..)", out) == ["A3"]
    assert set(re.findall("● (..)", out)) == {"A1", "A3"}


def test_no_secret_of_one_person_is_left_when_anothers_turn_comes(run, cars, save):
    hands = [["A1", "C1"], ["B1", "A2"]]
    stock = ["C2", "C3", "C4", "A3", "A4", "B2", "B3", "B4"]
    save(quartet.start(cars, hands, stock=stock), "Ann", "Bo")
    out = run(RESUME, "", "hint", "c1", "a2", "a3", "", "quit", live=True).out
    anns, bos, last = out.split(ERASE)
    assert not codes(anns.partition("Only Ann may look")[0])
    assert "C1" in codes(anns)
    public, _, private = bos.partition("Only Bo may look")
    assert codes(public) == {"A2", "A3"}  # the two asks, which Bo did not see
    assert codes(private) == {"B1", "B2", "B3", "B4"}
    assert not codes(last)


def test_only_a_bare_enter_shows_a_persons_card(run):
    out = run("play trumps --players Ann Bo", "weight", "1").out
    assert out.count("Only Ann may look") == 3
    assert not codes(out)


def test_ctrl_c_takes_a_persons_card_off_a_shared_screen(run):
    def interrupt():
        raise KeyboardInterrupt

    ran = run("play trumps --players Ann Bo", "", interrupt, live=True)
    assert ran.status == 130
    assert ran.out.endswith(ERASE)


def test_people_are_warned_if_the_screen_cannot_be_erased(run, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    out = run("play trumps --players Ann Bo", "", "1", live=True).out
    assert "cannot be erased" in out
    assert "\x1b" not in out


def test_a_resumed_game_knows_its_players_and_its_language(run):
    first = run("play quartet --players Άννα,expert,beginner --lang el --save game.json").out
    assert "Νίκος (έμπειρο ρομπότ)" in first
    assert run(RESUME).out == first


def test_a_resumed_game_can_be_saved_as_another(run, saved):
    run("play trumps --save game.json")
    run(f"{RESUME} --save copy.json", "1")
    assert saved().move_count == 0 < saved("copy.json").move_count
    assert run(f"{RESUME} --save ./game.json").status == 0


@pytest.mark.parametrize("command", ["play trumps", RESUME])
def test_save_never_replaces_another_file(run, command):
    run("play trumps --save game.json")
    Path("other.json").write_text("precious")
    ran = run(f"{command} --save other.json", "1")
    assert (ran.status, ran.out) == (1, "")
    assert "there already" in ran.err
    assert Path("other.json").read_text() == "precious"


def test_a_file_that_changes_in_mid_game_is_left_alone(run):
    def meddle():
        Path("game.json").write_text("another game")
        return "1"

    ran = run("play trumps --seed 1 --save game.json", meddle)
    assert ran.status == 1
    assert "was not saved" in ran.out
    assert "is saved" not in ran.out
    assert Path("game.json").read_text() == "another game"


def test_a_failed_save_keeps_the_old_file_and_the_game_goes_on(run, cars, save, saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    def fill():
        monkeypatch.setattr(os, "fsync", full)
        return "1"

    def free():
        assert (saved().move_count, os.listdir()) == (0, ["game.json"])
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)
        return "1"

    save(quartet.start(cars, [["A1"], ["A2", "A3", "A4"]]), "Ann", "casual")
    ran = run(RESUME, fill, free)
    assert "No space left" in ran.out
    assert (ran.status, saved().move_count) == (0, 2)


def test_a_strangers_tags_make_distinct_harmless_names(run, cars):
    seats = ["Ann", "ann", "2", " ", "os.system", "\x1b[2J" + "x" * 10_000, "Ben", "expert"]
    tags = {f"seat {n}": who for n, who in enumerate(seats)} | {"lang": "../x", "seat 99": "y"}
    game = cardrules.Game(trumps.deal(cars, 9), tags)
    Path("game.json").write_text(cardrules.dumps(game), encoding="utf-8")
    names = re.findall(r"^  \d  (.+?)  ", run(RESUME).out, re.MULTILINE)
    assert names == [
        *("Ann", "Seat 1", "Seat 2", "Seat 3", "os.system", "\ufffd[2J" + "x" * 28, "Ben"),
        *("Cleo (expert bot)", "Seat 8"),
    ]


@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_a_replay_of_an_unfinished_game_names_only_the_cards_that_were_shown(run, saved, game):
    run(f"play {game} --players casual expert --seed 2 --max-moves 3 --save game.json")
    out = run("replay game.json").out
    assert codes(out) == codes(repr(saved().events)) != set()
    assert "Cleo (expert bot)" in out
    assert out.endswith("The game is not over.\n")


def test_a_replay_tells_the_end_in_any_language(run):
    run("play trumps --players casual casual --seed 2 --max-rounds 3 --save game.json")
    assert "That was the last round" in run("replay game.json").out
    assert "τελευταίος γύρος" in run("replay game.json --lang el").out


def test_a_label_is_joined_to_its_text_as_the_language_has_it(run, cars, save):
    about = '[language]\ncode = "en"\nbased_on = "en"\n'
    Path("en.toml").write_text(about + '[view]\nlabelled = "{label} = {text}"')
    first = attrs.evolve(cars["A1"], info={"Maker": "Chrysler"})
    deck = attrs.evolve(cars, cards=[first, *cars.cards[1:]])
    save(trumps.start(deck, [["A1", "A2"], ["B1"]], rules=trumps.Rules(choose_from=3)), "Ann")
    out = run(f"{RESUME} --lang en.toml", "").out
    assert "Maker = Chrysler" in out and "(1978) = Power" in out


def test_nobody_is_told_of_the_cards_that_another_drew_to_refill(run, cars, save):
    stock = ["B1", "C1", "B2", "B3", "B4", "C3", "C4"]
    save(quartet.start(cars, [["A1", "A2", "A3"], ["A4"], ["C2"]], stock=stock), "Ann", "Bo", "Cy")
    out = run(RESUME, "", "a4 bo", "b2 bo", "", "quit", live=True).out
    anns, bos, _ = out.split(ERASE)
    assert re.findall("You drew (..)", anns) == ["B1"]
    public, _, private = bos.partition("Only Bo may look")
    assert re.findall("You drew (..)", private) == ["C1"]
    assert "C1" not in codes(anns + public) and "B1" not in codes(bos)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_its_owner_can_read_a_saved_game_also_one_of_an_earlier_release(run):
    run("play quartet --save game.json")
    assert Path("game.json").stat().st_mode & 0o777 == 0o600
    Path("game.json").chmod(0o644)
    run("play --resume game.json")
    assert Path("game.json").stat().st_mode & 0o777 == 0o600


def test_resigning_ends_the_game_and_is_saved_and_replayed(run, saved):
    ending = "Ann gives up.\n\nWhoever gives up or runs out of time loses. Ben wins."
    assert ending in run("play trumps --players Ann --seed 1 --save game.json", "resign").out
    assert saved().forfeited == (0,)
    assert ending in run("replay game.json").out
    resumed = run(RESUME, "1").out
    assert "Ben wins." in resumed and "your move" not in resumed and "To go on" not in resumed


def test_resigning_at_a_shared_keyboard_erases_the_card_first(run):
    last = run("play trumps --players Ann Bo", "", "resign", live=True).out.split(ERASE)[1]
    assert last.count("Ann gives up.") == 1 and not codes(last)


def test_a_game_that_ran_out_of_time_is_replayed(run, cars, tmp_path):
    game = cardrules.Game(trumps.deal(cars, seed=1)).play(trumps.Call("power")).stop()
    (tmp_path / "game.json").write_text(cardrules.dumps(game), encoding="utf-8")
    out = run("replay game.json").out
    assert "Time is up." in out and "not over" not in out


def test_what_the_deal_did_is_told(run, save, cars):
    save(trumps.start(cars, [["A1"], ["red", "B1"]]), "Ann", "casual")
    for command in (RESUME, "replay game.json"):
        assert "Ben turns up a red card." in run(command).out


# --- What a person may type. The tests of `read_move` have more ways to say the same.

CARS, STANDARD = load_deck("cars"), load_deck("standard")
PICKING, BY_FAMILY = trumps.Rules(choose_from=3), quartet.Rules(ask="family")
B, C = ["B1", "B2", "B3", "B4"], ["C1", "C2", "C3", "C4"]
PLAYING_CARDS = [["12S", "2C"], ["12C", "2D", "2H"], ["12D", "12H", "2S"]]
HANDS = [["A1", "D1"], ["A2", "A3", "D2", "B1", "B2"], ["A4", "D3", "D4", "B3", "B4"]]
ODD_CARDS = [Card(code, code, {"Help": 1, "Redness": 2}) for code in ("1A", "1B", "2A", "2B")]
ODD = Deck("odd", ODD_CARDS, [Stat("Help"), Stat("Redness")])
POSITIONS = {
    "call": trumps.start(CARS, [["A1", "A2"], B, C], held=[["red"], [], []]),
    "last stand": trumps.start(CARS, [[], B], held=[["red"], []]),
    "pick": trumps.start(CARS, [["A1", "red", "B2"], C], rules=PICKING, called="power", picker=0),
    "odd stats": trumps.deal(ODD),
    "ask": quartet.start(CARS, HANDS),
    "family": quartet.start(CARS, HANDS, rules=BY_FAMILY),
    "cards": quartet.start(STANDARD, PLAYING_CARDS),
    "ranks": quartet.start(STANDARD, PLAYING_CARDS, rules=BY_FAMILY),
    "odd codes": quartet.start(ODD, [["1A"], ["1B", "2A"], ["2B"]]),
}
# A position, the move, and ways to type it. A semicolon parts the lines of one way.
TYPED = [
    ("call", "call weight", ["5", "  WEIGHT ", "w", ";0;99;²;nonsense;yellow;red ann;5"]),
    ("call", "call engine", ["engine size", "size", "call en", "red;engine", "x " * 500 + ";2"]),
    ("call", "steal red 2", ["7", "red cleo", "steal red 2", "play red card against c", "red;2"]),
    ("last stand", "steal red 1", ["weight;1"]),
    ("pick", "pick B2", ["2", "C1;b2", "pick B2", "granada"]),
    ("odd stats", "call Help", ["call help"]),
    ("odd stats", "call Redness", ["red"]),
    ("ask", "ask 2 A3", ["cleo a3", "a3 2", "2 A3", "a 3, cl", "ask 2 A3", "ask Cleo for a3"]),
    ("ask", "ask 2 A3", ["2 2", "2 cleo", "Ford Mustang II (1975) cleo", "cleo mustang"]),
    ("ask", "ask 2 A3", ["2;2", "ask for 2;2", "mustang;c", "a2;undo;a3;ann;9;cleo", "a2;a3 cleo"]),
    ("family", "ask 2 D", ["d;cleo", "2 cleo", "2;2"]),
    ("cards", "ask 1 12H", ["ben queen hearts"]),
    ("ranks", "ask 2 12", ["queens cleo", "cleo q", "12 2", "ask 2 12", "12;cleo"]),
    ("ranks", "ask 1 2", ["1 2"]),
]


@pytest.mark.parametrize(
    ("position", "move", "typed"), [(at, move, way) for at, move, ways in TYPED for way in ways]
)
def test_a_move_can_be_typed_in_many_ways(run, save, saved, position, move, typed):
    save(POSITIONS[position], "Ann", "casual", "casual")
    assert run(f"{RESUME} --max-moves 1", *typed.split(";")).status == 0
    assert str(saved().moves[0]) == move


@pytest.mark.parametrize(
    ("position", "typed", "reply"),
    [
        ("ask", "ben a1", "You already have A1"),
        ("ask", "b1", "You hold no card of family B"),
        ("ask", "a2 7", "no such player"),
        ("ask", "mercedes ben", "could be: D2 Mercedes-Benz 300 D (1979), D3"),
        ("ask", "ben", 'such as "A2 Ben"'),
        ("ask", "8", 'do not understand "8"'),
        ("ask", "8 cleo", 'do not understand "8 cleo"'),
        ("odd codes", "2", 'do not understand "2"'),
        ("ranks", "kings ben", "Kings is not in play"),
        ("last stand", "weight", "you must play your penalty card"),
        ("pick", "C1", "Pick one of your own cards"),
    ],
)
def test_a_slip_is_explained_and_costs_no_turn(run, save, saved, position, typed, reply):
    save(POSITIONS[position], "Ann", "casual", "casual")
    out = run(RESUME, typed).out
    assert reply in out and out.count("your move") == 2
    assert saved().moves == ()


def test_a_short_stack_is_shown_and_its_call_is_told_once(run, save, cars):
    save(trumps.start(cars, [["A1", "red", "B2"], C], rules=PICKING), "Ann", "casual")
    out = run(RESUME, "power", "2").out
    assert "Red card" in out and "Pick your card for Power ↑" in out
    assert out.count("Ann calls Power.") == 1


def test_a_picker_sees_the_cards_shown_so_far_and_no_other(run, save, cars):
    stacks, seats = [["A1", "A2", "A3", "A4"], B[:2], C[:2]], ["casual", "Ann", "casual"]
    save(trumps.start(cars, stacks, rules=PICKING, called="power", picker=1), *seats)
    assert codes(run(RESUME).out) == {"A1", "B1", "B2"}
