"""Presets, the later house rules and resigning, at the keyboard."""

import pytest

import cardrules
from cardrules import load_deck, quartet, trumps

PICKING = trumps.Rules(choose_from=3)
STANDARD = load_deck("standard")


def test_flags_change_a_preset(run, saved):
    run("play quartet --deck standard --preset go-fish --no-lucky-draw --first 2 --save game.json")
    rules = quartet.Rules(ask="family", after_miss="next", hand_size=5)
    assert (saved().initial.rules, saved().initial.to_move) == (rules, 2)


@pytest.mark.parametrize("name", ["trumps", "quartet"])
def test_every_value_of_every_house_rule_has_a_flag(run, saved, name):
    for rule in cardrules.game_kind(name).house_rules:
        for value in rule.choices or [rule.least + 1]:
            flag = "super-trump-rule" if rule.key == "super_trump" else rule.key.replace("_", "-")
            given = {True: f"--{flag}", False: f"--no-{flag}"} if isinstance(value, bool) else {}
            file = f"{rule.key}-{value}.json"
            run(f"play {name} --seed 1 --save {file} {given.get(value, f'--{flag} {value}')}")
            assert getattr(saved(file).initial.rules, rule.key) == value


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("trumps --preset go-fish", "not for Trumps: choose supertrumpf or super-trunfo"),
        ("trumps --preset snap", "go-fish"),
        ("trumps --first 2", "--first must be a seat from 0 to 1"),
        ("trumps --choose-from 1", "from 2 up"),
        ("quartet --refill all", "from 1 up"),
        ("trumps --lucky-draw", "--lucky-draw is not a house rule of Trumps"),
        ("--resume game.json --preset go-fish", "leave out --preset"),
    ],
)
def test_a_flag_that_makes_no_sense_is_refused(run, flags, message):
    status, _, err = run(f"play {flags}")
    assert status == 2 and message in err


@pytest.mark.parametrize("typed", ["2", "b2", "pick B2", "dodge", "PLAY b2"])
def test_a_card_is_picked_by_its_number_its_code_or_its_name(run, save, saved, cars, typed):
    stacks = [["A1", "red", "B2"], ["C1", "C2", "C3", "C4"]]
    save(trumps.start(cars, stacks, rules=PICKING), "Ann", "casual")
    typed = cars["B2"].name.split()[0] if typed == "dodge" else typed
    out = run("play --resume game.json", "power", "C1", typed).out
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
    out = run("play --resume game.json").out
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
    out = run("play --resume game.json", "queens ben", typed).out
    assert saved().moves == (quartet.Ask(2, "13"),) and "13S" not in out
    assert "Cleo hands King of diamonds and King of hearts to Ann." in out and "You drew" not in out
    assert "Queens is not in play" in out


def test_a_family_is_asked_for_by_its_letter_or_its_place_in_the_list(run, save, saved, cars):
    hands = [["B1", "C1"], ["B2", "C2"], ["B3", "B4", "C3", "C4"]]
    save(quartet.start(cars, hands, rules=quartet.Rules(ask="family")), "Ann", "casual", "casual")
    run("play --resume game.json", "b", "cleo", "2 cleo")
    assert saved().moves == (quartet.Ask(2, "B"), quartet.Ask(2, "C"))


def test_resigning_ends_the_game_and_is_saved_and_replayed(run, saved):
    ending = "Ann gives up.\n\nWhoever gives up or runs out of time loses. Ben wins."
    assert ending in run("play trumps --players Ann --seed 1 --save game.json", "resign").out
    assert saved().forfeited == (0,)
    assert ending in run("replay game.json").out
    resumed = run("play --resume game.json", "1").out
    assert "Ben wins." in resumed and "your move" not in resumed and "To go on" not in resumed


def test_a_game_that_ran_out_of_time_is_replayed(run, cars, tmp_path):
    game = cardrules.Game(trumps.deal(cars, seed=1)).play(trumps.Call("power")).stop()
    (tmp_path / "game.json").write_text(cardrules.dumps(game), encoding="utf-8")
    out = run("replay game.json").out
    assert "Time is up." in out and "not over" not in out


def test_what_the_deal_did_is_told(run, save, cars):
    save(trumps.start(cars, [["A1"], ["red", "B1"]]), "Ann", "casual")
    for command in ("play --resume game.json", "replay game.json"):
        assert "Ben turns up a red card." in run(command).out


def test_two_numbers_are_a_rank_and_a_seat_and_never_one_rank(run, save, saved):
    hands = [["12S", "2C"], ["12C", "2D"], ["12D", "12H", "2H", "2S"]]
    save(quartet.start(STANDARD, hands, rules=quartet.Rules(ask="family")), "Ann", "Bo", "Cy")
    run("play --resume game.json", "", "1 2")
    assert saved().moves == (quartet.Ask(1, "2"),)


def test_a_playing_card_is_named_by_its_words_and_so_is_the_example(run, save, saved):
    hands = [["13C"], ["13S"], ["13D", "13H"]]
    save(quartet.start(STANDARD, hands), "Ann", "casual", "casual")
    assert '"King of diamonds Ben"' in run("play --resume game.json", "ben king spades").out
    assert saved().moves == (quartet.Ask(1, "13S"),)
