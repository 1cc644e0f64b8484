import re
from pathlib import Path

import pytest

from cardrules import load_deck
from cardrules.deduction import Notes
from cardrules.present import languages, phrase

TABLE = "advise --players me Ben Cleo Dot --first 0"
HAND = "a1 a2 b3 c4 d1 d2 e3 f1"


def saved_notes(name="notes.json"):
    return Notes.loads(Path(name).read_bytes())


def test_without_flags_it_asks_for_the_table_until_each_answer_will_do(run):
    typed = ["Ann", "Ann ann", "Ann Ben Cleo Dot", "Zoe", "b", "cleo", "a1 mustnag", "a1", HAND]
    ran = run("advise --save notes.json", *typed)
    for words in ("from 2 to 32", "there twice", '"Zoe"', "could be: A3 Ford", "the list has 1"):
        assert words in ran.out
    notes = saved_notes()
    assert (ran.status, notes.seat, notes.to_move, notes.names[1]) == (0, 1, 2, "Ben")


def test_the_hand_is_said_back_and_undo_asks_for_it_again(run):
    out = run(f"{TABLE} --save notes.json", HAND.replace("f1", "fiat"), "undo", HAND).out
    assert "F4 Fiat Strada Custom" in out
    assert saved_notes().dealt[-1] == "F1"


def test_a_long_hand_is_not_cut_off(run, cars):
    hand = cars.cards[::2]
    command = "advise --players me Ben --first 0 --hand-size all --save notes.json"
    run(command, ", ".join(card.name for card in hand))
    assert saved_notes().dealt == tuple(card.code for card in hand)


def test_there_is_advice_on_ones_turn_and_a_grid_on_enter(run):
    out = run(f"{TABLE} --save notes.json", HAND, "ben a3 yes", "").out
    move = saved_notes().advice()
    assert f"Advice: Ask {saved_notes().names[move.target]} for {move.card}" in out.split("1>")[1]
    assert str(saved_notes()) in out


def test_a_slip_or_a_false_report_changes_nothing_and_undo_takes_one_back(run):
    typed = ["ben a3 yes", "bne a4 no", "gird", "cleo a3 yes", "ben a4 no", "undo", "list"]
    out = run(f"{TABLE} --save notes.json", HAND, *typed).out
    for words in ("could be: Ben.", "could be: grid.", "At report 1, Ben handed A3", "Taken back"):
        assert words in out
    assert len(saved_notes().reports) == 1


def test_go_fish_takes_the_standard_pack_and_asks_for_what_it_needs(run):
    typed = ["2h 2s kh qd 10c 7s as", "2 yes", "c d", "", "kings go fish", "5 of hearts"]
    out = run("advise --preset go-fish --players me Ben --first 0 --save notes.json", *typed).out
    for words in ("did Ben hand over?", "Press Enter", "four Twos", "Which card did you draw?"):
        assert words in out
    assert (saved_notes().to_move, saved_notes().odds("5H")) == (1, (1, 0))


@pytest.mark.parametrize("start", ["elements", "--deck elements", "--first 0 elements"])
def test_the_deck_is_an_argument_or_a_flag(run, start):
    run(f"advise {start} --players me Ben Cleo Dot --first 0 --save notes.json", HAND)
    assert saved_notes().deck.name == load_deck("elements").name


@pytest.mark.parametrize("start", ["go-fish", "Go Fish", "go-fish --deck standard"])
def test_go_fish_is_named_as_in_other_commands(run, start):
    run(f"advise {start} --players me Ben --first 0 --save notes.json", "2h 2s kh qd 10c 7s as")
    assert (len(saved_notes().deck), saved_notes().rules.ask) == (52, "family")


def test_saved_notes_are_resumed_in_their_language(run):
    out = run(f"{TABLE} --lang el", HAND, "ben a3 όχι", "αποθήκευση notes.json", "έξοδος").out
    assert "cardrules advise --resume notes.json" in out
    assert "1. " + saved_notes().reports[0] in run("advise --resume notes.json", "cleo b1 -").out
    assert len(saved_notes().reports) == 2
    assert "It is Cleo's turn" in run("advise --resume notes.json --lang en").out


def test_quit_warns_once_of_notes_that_are_not_saved(run):
    out = run(TABLE, HAND, "ben a3 yes", "quit", "quit", "help").out
    assert out.count("are not saved") == 1 and "> help" not in out
    assert "are not saved" not in run(TABLE, HAND, "quit").out


def test_no_other_file_is_replaced(run):
    Path("other").write_text("precious")
    ran = run(f"{TABLE} --save other", HAND)
    assert (ran.status, ran.out) == (1, "")
    out = run(TABLE, HAND, "save other", "save notes.json", "ben a3 yes").out
    assert "there already" in out and len(saved_notes().reports) == 1
    assert Path("other").read_text() == "precious"


def test_notes_that_cannot_be_saved_go_on_and_can_be_saved_elsewhere(run):
    def meddle():
        Path("notes.json").write_text("precious")
        return "ben a3 yes"

    ran = run(f"{TABLE} --save notes.json", HAND, meddle, "save new.json")
    assert (ran.status, len(saved_notes("new.json").reports)) == (0, 1)
    assert "were not saved" in ran.out and Path("notes.json").read_text() == "precious"


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize(
    ("flags", "hand"), [("", HAND), ("--preset go-fish", "2h 2s 3c 4d 14s")], ids=["cars", "fish"]
)
@pytest.mark.heavy
def test_the_example_can_be_typed_in_every_language(run, lang, flags, hand):
    command = f"advise --players me Ben Cleo Dot --first 1 --lang {lang} {flags}"
    yes = phrase("notes_typed.yes", lang=lang).split()[0]
    example = re.search(rf"\bben .+ {yes}\b", run(command, hand).out)[0]
    run(f"{command} --save notes.json", hand, example)
    assert saved_notes().knowledge().view.hand_sizes[0] == len(hand.split()) - 1
