import pytest

import cardrules
from cardrules import Card, Deck, Stat, quartet, trumps

RESUME = "play --resume game.json"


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
