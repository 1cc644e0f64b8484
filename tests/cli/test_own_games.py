"""A game of the user's own in `play`, `replay` and `simulate`."""

import json
import re
import traceback
from itertools import repeat
from pathlib import Path

import pytest

import cardrules

pytestmark = pytest.mark.usefixtures("own_modules")

EIGHTS = (Path(__file__).parents[2] / "examples" / "crazy_eights.py").read_text("utf-8")
ERASE = "\x1b[H\x1b[2J\x1b[3J"
# On the bare protocols, with house rules and no words. Whoever is pointed at wins.
POINT = """
from dataclasses import dataclass, replace
import cardrules

@dataclass(frozen=True)
class Rules:
    hand_size: int = 1

@dataclass(frozen=True)
class Point(cardrules.Move):
    target: int

@dataclass(frozen=True)
class View:
    seat: int | None
    deck: cardrules.Deck
    rules: Rules
    to_move: int | None
    scores: tuple[int, ...]
    outcome: cardrules.Outcome | None
    prize: tuple[str, ...]
    players = 3
    out = ()

    def legal_moves(self):
        return (Point(1), Point(2)) if self.seat == self.to_move == 0 else ()

@dataclass(frozen=True)
class State:
    deck: cardrules.Deck
    rules: Rules
    scores: tuple[int, ...] = (0, 0, 0)
    players = 3
    out = ()
    to_move = property(lambda self: None if self.outcome else 0)

    @property
    def outcome(self):
        if any(self.scores):
            return cardrules.Outcome((self.scores.index(1),), self.scores, Ending.POINTED)

    def legal_moves(self):
        return self.view(0).legal_moves()

    def is_legal(self, move, *, seat=None):
        return move in self.legal_moves()

    def play(self, move, *, seat=None):
        if not self.is_legal(move):
            raise cardrules.IllegalMoveError("no", move, cardrules.Refusal.OWN_SEAT)
        return replace(self, scores=tuple(int(move.target == seat) for seat in range(3)))

    def step(self, move, *, seat=None):
        return self.play(move), (cardrules.GameOver(self.play(move).outcome),)

    def view(self, seat):
        prize = tuple(card.code for card in self.deck.cards[: self.rules.hand_size])
        return View(seat, self.deck, self.rules, self.to_move, self.scores, self.outcome, prize)

Ending = __import__("enum").StrEnum("Ending", "POINTED")
parts = dict(state=State, view=View, rules=Rules, moves=[Point], ending=Ending, usual_players=3)
deal = lambda deck, players, seed, rules: State(deck, rules)
cardrules.register(cardrules.GameKind("point", deal=deal, **parts, **dict()))
"""


@pytest.fixture
def run(run):
    Path("eights.py").write_text(EIGHTS, encoding="utf-8")
    Path("point.py").write_text(POINT, encoding="utf-8")
    loads = "--load eights.py --load point.py"
    return lambda command, *typed, **how: run(f"{command} {loads}", *typed, **how)


def change(file, old, new):
    text = Path(file).read_text("utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), "utf-8")


def faces(codes):
    ranks = {"11": "J", "12": "Q", "13": "K", "14": "A"}
    signs = dict(zip("CDHS", "♣♦♥♠", strict=True))
    return {f"[{ranks.get(code[:-1], code[:-1])}{signs[code[-1]]}]" for code in codes}


def shown(text):
    return set(re.findall(r"\[\w+[♣♦♥♠]\]", text))


def test_a_game_is_played_to_its_end_with_a_deck_that_suits_it(run, saved):
    ran = run("play crazy_eights --seed 3 --save game.json", *repeat("1", 60))
    assert (ran.status, ran.err) == (0, "") and saved().outcome is not None
    assert ran.out.startswith("Crazy Eights: Playing cards\n") and "Ben (beginner bot)" in ran.out
    assert "   1  Seven of spades\n" in ran.out and "Player plays Seven of spades." in ran.out
    told = [line for line in ran.out.splitlines() if re.search("plays|draws|wins", line)]
    assert set(told) <= set(run("replay game.json").out.splitlines())


def test_a_person_sees_their_own_hand_and_a_spectator_sees_none(run, saved):
    ran = run("play crazy_eights --seed 3 --save game.json")
    state = saved().state
    assert shown(ran.out) == faces(state.hands[0] + state.pile)
    assert shown(run("replay game.json").out) == faces(state.pile)
    assert "[JD]" in run("play --resume game.json", encoding="ascii").out


def test_people_at_one_keyboard_do_not_see_each_others_hands(run, saved):
    ran = run(
        "play crazy_eights --seed 3 --players Ann Bo --save game.json", "", "1", "", live=True
    )
    before, after = saved().initial, saved().state
    anns, bos, last = map(shown, ran.out.split(ERASE))
    assert (anns, last) == (faces(before.hands[0] + before.pile), set())
    assert bos == faces(after.hands[1] + after.pile[:1])


def test_a_game_on_the_bare_protocols_shows_its_cards_and_takes_its_flags(run, saved):
    ran = run("play point --save game.json", "hint", "2")
    assert "Point: Classic cars" in ran.out and "│ A1 " in ran.out and "Cleo wins" in ran.out
    assert "   2  Point Cleo." in ran.out and re.search(r"Hint: Point.*\(beginner bot\)", ran.out)
    assert saved().outcome.winners == (2,)
    assert re.search("Prize:\n +A1 .* A2 ", run("play point --hand-size 2").out)


def test_a_games_own_lines_reader_rules_and_bots_are_used(run, saved):
    parts = """dict(
        view_text=lambda view, the: ["Three players.", "Type point."],
        read_move=lambda text, view, the: dict.fromkeys(view.legal_moves(), "point"),
        how_to_play=lambda rules, the: ["Be kind."],
        bots={"expert": lambda turn: Point(2)},
        presets={"rich": {"hand_size": 4}},
    )"""
    change("point.py", "dict()", parts)
    ran = run("play point --preset rich --save game.json", "help", "hint", "point", "0", "cleo")
    assert "  Three players.\n  Type point.\n" in ran.out and "Prize" not in ran.out
    assert "Be kind." in ran.out and "Hint: Point Cleo.\n" in ran.out
    assert (saved().state.rules.hand_size, saved().outcome.winners) == (4, (2,))
    results = json.loads(run("simulate point --games 3 --json").out)
    assert results["bots"] == ["expert", "beginner", "beginner"]


def test_simulate_seats_beginners_in_any_number_of_processes(run):
    classes, register, rest = EIGHTS.partition("cardrules.register(")
    Path("classes.py").write_text(classes, "utf-8")
    Path("eights.py").write_text(f"from classes import *\n{register}{rest}", "utf-8")
    one, two = (run(f"simulate crazy_eights --games 8 --seed 1 --json --jobs {n}") for n in (1, 2))
    assert one == two and json.loads(one.out)["bots"] == ["beginner", "beginner"]


@pytest.mark.parametrize(
    ("command", "status", "fact"),
    [
        ("play crazy_eights --players Ann expert", 2, 'no bot "expert". Choose from: beginner'),
        ("simulate crazy_eights --players casual", 2, 'no bot "casual"'),
        ("play crazy_eights --deck cars", 1, "the deck 'standard'"),
        ("play crazy_eights --players 9", 1, "2 to 6 players"),
        ("play crazy_eights --first 1", 1, "takes no first"),
        ("play crazy_eights --bluff", 2, "not a house rule of Crazy Eights"),
        ("play crazy_eights --preset go-fish", 2, "not a house rule of Crazy Eights"),
        ("play point --hand-size all", 2, "whole number"),
        ("play old_maid", 2, "7-familles, or add --load FILE"),
    ],
)
def test_what_a_game_lacks_is_refused(run, command, status, fact):
    ran = run(command)
    assert (ran.status, ran.out) == (status, "") and fact in ran.err


def test_a_deal_that_trips_over_other_decks_is_given_the_one_it_knows(run):
    change("eights.py", 'len(deck) < 32 or "8S" not in deck or ', "")
    assert "Playing cards" in run("play crazy_eights").out


def test_a_fault_in_a_deal_is_not_hidden_by_the_decks_that_it_refuses(run):
    change("eights.py", "cards[5 * players :]", "cards[5 * players, :]")
    told = run("play crazy_eights").err
    assert re.search(r'eights.py", line \d+, in deal', told) and "TypeError: list indices" in told


def test_a_fault_in_play_is_located_keeps_the_game_and_tells_no_card(run, saved):
    change("eights.py", "hands[seat] += self.stock[:1]", "hands[seat] += {}[self.stock[0]]")
    ran = run("play crazy_eights --seed 3 --save game.json", "1")
    assert (ran.status, saved().move_count) == (1, 1) and "is saved" in ran.out
    assert re.search(r'eights.py", line \d+.*\n +hands', ran.err) and "KeyError" in ran.err
    assert not any(repr(card.code) in ran.err for card in saved().state.deck)


@pytest.mark.parametrize("jobs", [1, 2])
def test_simulate_leaves_a_bug_in_a_game_to_python(run, jobs):
    change("eights.py", "hands[seat] += self.stock[:1]", "hands[seat] += {}['top']")
    with pytest.raises(KeyError, match="top") as caught:
        run(f"simulate crazy_eights --games 4 --seed 1 --jobs {jobs}")
    assert 'eights.py", line' in "".join(traceback.format_exception(caught.value))


def test_a_bots_illegal_move_tells_none_of_its_cards(run):
    bots = "bots={'casual': lambda turn: Play('secret', '')}"
    change("eights.py", "words=words,", f"words=words, {bots},")
    ran = run("play crazy_eights --seed 3", "1")
    assert ran.status == 1 and "IllegalMoveError: its message" in ran.err
    assert "'secret'" not in ran.err
    assert "'secret'" in run("simulate crazy_eights --games 1").err


def test_a_hint_that_fails_is_told_to_its_asker_alone_and_the_game_goes_on(run, saved):
    bots = "bots={'casual': lambda turn: {}[turn.view.your_hand[0]]}"
    change("eights.py", "words=words,", f"words=words, {bots},")
    command = "play crazy_eights --seed 3 --players Ann Bo --save game.json"
    ran = run(command, "", "hint", "1", live=True)
    anns, everyones = ran.out.split(ERASE)
    assert "KeyError" in anns and "KeyError" not in everyones
    assert (ran.status, ran.err, saved().move_count) == (0, "", 1)


def test_a_saved_level_that_the_game_lacks_is_played_by_a_beginner(run, save):
    run("decks")
    save(cardrules.deal("crazy_eights", cardrules.load_deck("standard")), "Ann", "expert")
    assert "(beginner bot)" in run("replay game.json").out
