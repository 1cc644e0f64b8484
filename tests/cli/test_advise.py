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


# --- Corrections

GAME = [
    *("ben a3 no", "cleo g1 yes", "cleo h2 yes", "dot b1 no", "cleo c1 no", "me e1 no"),
    *("dot a4 yes", "cleo d3 no", "dot f2 no", "cleo c2 no", "ben h1 no"),
]
SLIPPED = [*GAME[:2], "cleo h1 yes", *GAME[3:]]  # the third, which rules out the last


@pytest.fixture
def advise(run):
    """What is said after the hand, and the saved notes."""

    def advise(*typed, flags=""):
        Path("notes.json").unlink(missing_ok=True)
        return run(f"{TABLE} --save notes.json {flags}", HAND, *typed).out, saved_notes()

    return advise


def test_a_slip_is_fixed_in_place_and_the_refused_report_is_not_typed_again(advise):
    out, notes = advise(*SLIPPED, "lsit", "list", "fix 3 cleo h2 yes")
    assert '"fix N"' in out.partition("At report 3")[2].partition("11>")[0]
    assert notes == advise(*GAME)[1]


def test_a_report_is_removed_or_put_in(advise):
    right = advise(*GAME)[1]
    assert advise(*GAME[:2], *GAME[3:], "insert 3 cleo h2 yes")[1] == right
    assert advise(*GAME[:2], "cleo h1 yes", *GAME[2:], "remove 3")[1] == right
    assert advise(*GAME[:9], "cleo ben h1 no", "insert 10 cleo c2 no")[1] == right


def test_a_correction_that_rules_out_a_later_report_waits_for_another(advise):
    typed = [*GAME, "fix 3 cleo h2 no"]
    out, notes = advise(*typed, "cleo b2 no", "list")
    assert "Report 4 does not fit" in out and "3. cleo h2 no" in out and "is waiting" in out
    assert notes == advise(*GAME)[1] == advise(*typed, "undo")[1]
    both = advise(*GAME[:2], "cleo h2 no", *GAME[3:])[1]
    assert advise(*typed, "fix 4 dot b1 no")[1] == both and len(both.reports) == 11


def test_undo_takes_back_a_whole_correction_and_then_the_reports_before_it(advise):
    typed = [*SLIPPED, "fix 3 cleo h3 yes", "cleo b2 no", "undo", "undo"]
    assert advise(*typed)[1] == advise(*SLIPPED)[1]
    assert advise(*typed, "undo")[1] == advise(*SLIPPED[:9])[1]
    assert advise(*typed, "fix 3 cleo h2 yes")[1] == advise(*GAME)[1]
    assert advise(GAME[0], "remove 1", "undo")[1] == advise(GAME[0])[1]


def test_a_correction_is_kept_though_the_refused_report_is_refused_again(advise):
    out, notes = advise(*SLIPPED, "fix 2 cleo g2 yes")
    assert "G2" in notes.reports[1] and len(notes.reports) == 10
    assert "At report 3" in out.partition("Trying again")[2]


def test_a_refused_report_is_forgotten_once_another_takes_its_place(advise):
    assert len(advise(*SLIPPED, "ben h3 no", "fix 3 cleo h2 yes")[1].reports) == 11


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *[(typed, '"fix N"') for typed in ("fix", "fix 2", "fix two ben a3 no", "remove 1 2")],
        ("remove 0", "no report 0"),
        ("fix 4 ben a3 no", "no report 4"),
        ("insert 5 ben a3 no", "no report 5"),
        ("fix 2 cleo z9 yes", '"z9"'),
        ("fix 2 cleo a1 yes", "you were dealt"),
    ],
)
def test_a_slip_in_a_correction_changes_nothing(advise, typed, why):
    out, notes = advise(*GAME[:3], typed, GAME[3])
    assert why in out and notes == advise(*GAME[:4])[1]


def test_resumed_notes_can_be_corrected(advise, run):
    right = advise(*GAME)[1]
    advise(*SLIPPED[:10])
    run("advise --resume notes.json", "fix 3 cleo h3 yes", "undo", GAME[10], "fix 3. cleo h2 yes")
    assert saved_notes() == right


@pytest.mark.parametrize("lang", languages())
def test_the_words_that_a_language_offers_make_corrections(advise, lang):
    keys = ("fix", "remove", "insert")
    fix, remove, insert = (phrase(f"notes_typed.{key}", lang=lang).split()[0] for key in keys)
    typed = [f"{insert} 2 cleo g2 +", f"{fix} 2 cleo g3 +", f"{remove} 3"]
    out, notes = advise("ben a3 -", "cleo g1 +", "list", *typed, flags=f"--lang {lang}")
    assert all(f"{word} N" in out for word in (fix, remove, insert))
    assert len(notes.reports) == 2 and "G3" in notes.reports[1]


# --- Decks, languages and files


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
