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
    assert "\x1b" not in ran.out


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


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("quartet --players 2", quartet.Rules(hand_size=7)),
        ("quartet --players 2 --bluff", quartet.Rules(hand_size=7, bluff=True)),
        ("quartet --players 2 --hand-size all", quartet.Rules()),
    ],
)
def test_flags_change_the_suggested_rules(run, saved, flags, rules):
    run(f"play {flags} --save game.json")
    assert saved().state.rules == rules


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


def test_the_game_is_saved_after_every_move(run, cars, save, saved):
    save(quartet.start(cars, [["A1"], ["A2", "A3", "A4"]]), "Ann", "casual")
    counts = []

    def look():
        counts.append(saved().move_count)
        return "1"

    run(RESUME, look, look, look)
    assert counts == [0, 1, 2]
    assert os.listdir() == ["game.json"]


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


def test_the_other_game_cannot_be_resumed(run):
    run("play trumps --save game.json")
    assert "a game of Trumps" in run("play quartet --resume game.json").err


def test_a_finished_game_resumes_to_its_result(run):
    run("play quartet --players casual casual --seed 1 --save game.json")
    assert re.search("wins the game|share the win", run(RESUME).out)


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


def test_at_a_shared_keyboard_a_draw_is_told_on_that_persons_own_screen(run, cars, save):
    stock = ["A3", "B3", "A2", "A4", "B2", "B4"]
    save(quartet.start(cars, [["A1"], ["B1"]], stock=stock), "Ann", "Bo")
    _, bos, anns, _ = run(RESUME, "", "a2", "", "b2", "", "quit", live=True).out.split(ERASE)
    assert "You drew" not in bos
    public, _, private = anns.partition("Only Ann may look")
    assert "A3" not in public + bos
    assert re.findall("You drew (..)", private) == ["A3"]


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "trumps --players 99",
        "trumps --players Ann ann",
        "trumps --players Ann 3",
        "trumps --first 2",
        "trumps --bluff",
        "trumps --preset go-fish",
        "quartet --hand-size 20",
        "trumps --save .",
        "trumps --save no/folder",
        "--resume nothing",
        "--resume game.json --bluff",
        "quartet --resume game.json",
    ],
)
def test_a_table_that_cannot_be_set_up_is_explained_in_the_players_language(run, flags):
    run("play trumps --save game.json")
    english, greek = run(f"play {flags}"), run(f"play {flags} --lang el")
    assert english.status == greek.status != 0
    assert english.err.isascii()
    assert re.search("[ά-ώ]{4}", greek.err)
    assert "Trumps" not in greek.err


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


# --- What a person may type


@pytest.fixture
def at_trumps(cars, save):
    stacks = [["A1", "A2"], ["B1", "B2", "B3", "B4"], ["C1", "C2", "C3", "C4"]]
    save(trumps.start(cars, stacks, held=[["red"], [], []]), "Ann", "casual", "casual")


@pytest.fixture
def at_quartet(cars, save):
    hands = [["A1", "D1"], ["A2", "A3", "D2", "B1", "B2"], ["A4", "D3", "D4", "B3", "B4"]]
    save(quartet.start(cars, hands), "Ann", "casual", "casual")


@pytest.mark.usefixtures("at_trumps")
@pytest.mark.parametrize(
    ("typed", "move"),
    [
        (["5"], "call weight"),
        (["  WEIGHT "], "call weight"),
        (["w"], "call weight"),
        (["engine size"], "call engine"),
        (["size"], "call engine"),
        (["call fu"], "call fuel"),
        (["7"], "steal red 2"),
        (["red cleo"], "steal red 2"),
        (["steal red 1"], "steal red 1"),
        (["play red card against b"], "steal red 1"),
        (["red", "2"], "steal red 2"),
        (["red", "power"], "call power"),
        (["", "0", "99", "²", "nonsense", "x " * 500, "yellow", "red ann", "1"], "call power"),
    ],
)
def test_a_move_of_trumps_can_be_typed_in_many_ways(run, saved, typed, move):
    assert run(RESUME, *typed).status == 0
    assert str(saved().moves[0]) == move


@pytest.mark.usefixtures("at_quartet")
@pytest.mark.parametrize(
    "typed",
    [
        ["cleo a3"],
        ["a3 2"],
        ["2 A3"],
        ["a 3, cl"],
        ["ask 2 A3"],
        ["ask Cleo for a3"],
        ["2 2"],
        ["2 cleo"],
        ["Ford Mustang II (1975) cleo"],
        ["cleo mustang"],
        ["2", "2"],
        ["ask for 2", "2"],
        ["mustang", "c"],
        ["a2", "undo", "a3", "ann", "9", "cleo"],
        ["a2", "a3 cleo"],
    ],
)
def test_an_ask_can_be_typed_in_many_ways(run, saved, typed):
    run(RESUME, *typed)
    assert saved().moves[0] == quartet.Ask(2, "A3")


@pytest.mark.usefixtures("at_quartet")
@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("ben a1", "You already have A1"),
        ("b1", "You hold no card of family B"),
        ("ann a2", "not yourself"),
        ("a2 7", "no such player"),
        ("mercedes ben", "could be: D2 Mercedes-Benz 300 D (1979), D3"),
        ("ben", 'such as "A2 Ben"'),
        ("8", 'do not understand "8"'),
        ("8 cleo", 'do not understand "8 cleo"'),
        ("z9 ben", 'do not understand "z9 ben"'),
    ],
)
def test_a_slip_is_explained_and_costs_no_turn(run, saved, typed, reply):
    ran = run(RESUME, typed)
    assert reply in ran.out
    assert ran.out.count("your move") == 2
    assert saved().moves == ()


@pytest.mark.parametrize("typed", ["βάρος", "ΒΑΡ", "var", "weight"])
def test_a_greek_stat_needs_no_accents_and_no_greek_keyboard(run, saved, typed):
    run("play trumps --lang el --seed 1 --save game.json", typed)
    assert saved().moves[0] == trumps.Call("weight")


@pytest.mark.parametrize(("typed", "key"), [("red", "Redness"), ("call help", "Help")])
def test_a_stat_can_be_named_like_a_word_of_the_command(run, save, saved, typed, key):
    cards = [Card(f"A{n}", "x", {"Help": n, "Redness": n}) for n in (1, 2)]
    save(trumps.deal(Deck("d", cards, [Stat("Help"), Stat("Redness")])), "Ann", "casual")
    run(RESUME, typed)
    assert saved().moves == (trumps.Call(key),)


def test_a_last_stand_offers_its_steals_alone(run, cars, save, saved):
    save(trumps.start(cars, [[], ["B1", "B2", "B3"]], held=[["red"], []]), "Ann", "casual")
    out = run(RESUME, "weight", "1").out
    assert "1  Play the red card against Ben." in out
    assert "you must play your penalty card" in out
    assert saved().moves[0] == cardrules.parse_move("steal red 1")


def test_a_number_that_is_not_on_the_screen_is_no_move_though_a_family_has_it(run, save, saved):
    deck = Deck("d", [Card(code, "x") for code in ("1A", "1B", "2A", "2B")])
    save(quartet.start(deck, [["1A"], ["1B", "2A"], ["2B"]]), "Ann", "casual", "casual")
    assert 'do not understand "2"' in run(RESUME, "2").out
    assert saved().moves == ()


# --- Picks, ranks and endings

PICKING = trumps.Rules(choose_from=3)
STANDARD = load_deck("standard")


@pytest.mark.parametrize("typed", ["2", "b2", "pick B2", "dodge", "PLAY b2"])
def test_a_card_is_picked_by_its_number_its_code_or_its_name(run, save, saved, cars, typed):
    stacks = [["A1", "red", "B2"], ["C1", "C2", "C3", "C4"]]
    save(trumps.start(cars, stacks, rules=PICKING), "Ann", "casual")
    typed = cars["B2"].name.split()[0] if typed == "dodge" else typed
    out = run(RESUME, "power", "C1", typed).out
    assert saved().moves[:2] == (trumps.Call("power"), trumps.Pick("B2"))
    assert "Red card" in out and "Pick your card for Power ↑" in out
    assert "Pick one of your own cards" in out and out.count("Ann calls Power.") == 1


def test_a_picker_sees_the_cards_shown_so_far_and_no_other(run, save, cars):
    stacks = [["A1", "A2", "A3", "A4"], ["B1", "B2"], ["C1", "C2"]]
    save(
        trumps.start(cars, stacks, rules=PICKING, called="power", picker=1),
        "casual",
        "Ann",
        "casual",
    )
    out = run(RESUME).out
    assert [card.code for card in cars if card.name in out] == ["A1", "B1", "B2"]


@pytest.mark.parametrize(
    "typed",
    ["kings cleo", "cleo k", "13 2", "ask 2 13", "ask cleo for kings", "cleo king of hearts"],
)
def test_a_rank_is_asked_for_by_its_name_or_its_number(run, save, saved, typed):
    hands = [["13S", "2C"], ["13C", "2D", "2H"], ["13D", "13H", "2S"]]
    save(
        quartet.start(STANDARD, hands, rules=quartet.Rules(ask="family")), "Ann", "casual", "casual"
    )
    out = run(RESUME, "queens ben", typed).out
    assert saved().moves == (quartet.Ask(2, "13"),) and "13S" not in out
    assert "Cleo hands King of diamonds and King of hearts to Ann." in out and "You drew" not in out
    assert "Queens is not in play" in out


def test_a_family_is_asked_for_by_its_letter_or_its_place_in_the_list(run, save, saved, cars):
    hands = [["B1", "C1"], ["B2", "C2"], ["B3", "B4", "C3", "C4"]]
    save(quartet.start(cars, hands, rules=quartet.Rules(ask="family")), "Ann", "casual", "casual")
    run(RESUME, "b", "cleo", "2 cleo")
    assert saved().moves == (quartet.Ask(2, "B"), quartet.Ask(2, "C"))


def test_resigning_ends_the_game_and_is_saved_and_replayed(run, saved):
    ending = "Ann gives up.\n\nWhoever gives up or runs out of time loses. Ben wins."
    assert ending in run("play trumps --players Ann --seed 1 --save game.json", "resign").out
    assert saved().forfeited == (0,)
    assert ending in run("replay game.json").out
    resumed = run(RESUME, "1").out
    assert "Ben wins." in resumed and "your move" not in resumed and "To go on" not in resumed


def test_a_game_that_ran_out_of_time_is_replayed(run, cars, tmp_path):
    game = cardrules.Game(trumps.deal(cars, seed=1)).play(trumps.Call("power")).stop()
    (tmp_path / "game.json").write_text(cardrules.dumps(game), encoding="utf-8")
    out = run("replay game.json").out
    assert "Time is up." in out and "not over" not in out


def test_what_the_deal_did_is_told(run, save, cars):
    save(trumps.start(cars, [["A1"], ["red", "B1"]]), "Ann", "casual")
    for command in (RESUME, "replay game.json"):
        assert "Ben turns up a red card." in run(command).out


def test_two_numbers_are_a_rank_and_a_seat_and_never_one_rank(run, save, saved):
    hands = [["12S", "2C"], ["12C", "2D"], ["12D", "12H", "2H", "2S"]]
    save(quartet.start(STANDARD, hands, rules=quartet.Rules(ask="family")), "Ann", "Bo", "Cy")
    run(RESUME, "", "1 2")
    assert saved().moves == (quartet.Ask(1, "2"),)


def test_a_playing_card_is_named_by_its_words_and_so_is_the_example(run, save, saved):
    hands = [["13C"], ["13S"], ["13D", "13H"]]
    save(quartet.start(STANDARD, hands), "Ann", "casual", "casual")
    assert '"King of diamonds Ben"' in run(RESUME, "ben king spades").out
    assert saved().moves == (quartet.Ask(1, "13S"),)
