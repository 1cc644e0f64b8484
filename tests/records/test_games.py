"""A game as a record, and a move as text."""

import json
from enum import Enum
from itertools import combinations, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import validate

import cardrules
from cardrules import Card, Deck, Game, RecordError, Stat, dumps, loads, parse_move, quartet, trumps
from cardrules.quartet import Ask
from cardrules.trumps import Call, Pick, Steal
from tests.records import samples
from tests.records.samples import DECK, SAVED, TEXTS, changed, damaged, unless_refused

TRUMPS, QUARTET = TEXTS["trumps"], TEXTS["quartet"]


@given(samples.GAMES)
def test_a_game_and_its_last_state_come_back_whole(game):
    text = dumps(game)
    assert loads(text) == game == loads(samples.through_another_language(text))
    assert dumps(loads(text)) == text
    assert loads(dumps(game.state)) == Game(game.state)


def test_the_same_tags_in_any_order_give_the_same_text():
    state = trumps.deal(DECK, seed=1)
    assert dumps(Game(state, {"a": "1", "b": ""})) == dumps(Game(state, {"b": "", "a": "1"}))


def test_a_rule_that_is_left_out_takes_its_default():
    state = trumps.deal(DECK, seed=1, rules=trumps.Rules(ties="tied"))
    text = changed(dumps(state), rules={"type": "trumps_rules", "ties": "tied"})
    assert loads(text).state == state


def test_a_call_made_with_a_member_of_an_enum_is_saved_by_its_key():
    stats = Enum("Stats", {"WEIGHT": "weight"}, type=str)
    game = Game(trumps.deal(DECK, seed=1)).play(trumps.Call(stats.WEIGHT))
    assert json.loads(dumps(game))["moves"] == ["call weight"]


def test_a_kind_accepts_only_its_own_game():
    assert loads(TRUMPS, trumps.State) == SAVED["trumps"]
    with pytest.raises(RecordError, match=r"game: expected .*quartet.*, not 'trumps'"):
        loads(TRUMPS, quartet.State)


def test_an_unknown_game_is_told_that_records_are_for_known_ones():
    class Snap:
        deck = rules = players = to_move = scores = out = outcome = 0
        legal_moves = is_legal = play = step = view = print

    with pytest.raises(RecordError, match="known game"):
        dumps(Game(Snap()))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2, "later": 0}, "format: the file has format 2.*upgrade cardrules"),
        ({"type": "deck"}, "not a saved game.*load_deck"),
        ({"format": 0}, "format: the file has format 0"),
        ({"format": True}, "format: expected a whole number from 0 up, not true"),
        ({"game": "snap"}, "game: there is no game 'snap': choose from 'quartet', 'trumps'"),
        ({"seed": 7}, "the top level: 'seed' is not one of the fields"),
        ({"rules__jokers": True}, "rules: 'jokers' is not one of the fields .* upgrade cardrules"),
        ({"rules__ties": "never"}, "rules: ties must be one of 'everyone', 'tied'"),
        ({"rules": {"type": "quartet_rules"}}, "rules.type: expected 'trumps_rules'"),
        ({"tags": {"seat 0": 1}}, r"tags\['seat 0'\]: expected text, not 1"),
        ({"tags": {"a": "\ud800"}}, "tags.a: expected valid Unicode"),
        ({"tags": {"\ud800": "a"}}, "tags: a key in tags must be valid Unicode"),
        ({"deck__red": -1}, "deck: red, a count of cards, must be"),
        ({"start": {}}, "start: the field 'stacks' is missing"),
        ({"moves": "call weight"}, "moves: expected a list"),
        ({"moves": ["call weight", []]}, r"moves\[1\]: expected text, not a list"),
        ({"moves": ["pass"]}, r"moves\[0\]: .*'pass' is not a move"),
        ({"moves": ["call Weight"]}, r"moves\[0\]: 'call Weight' is not legal here: .* no stat"),
        ({"moves": ["ask 1 A1"]}, r"moves\[0\]: .* not a move of Trumps"),
        ({"moves": [*json.loads(TRUMPS)["moves"], "call weight"]}, "the game is over"),
        ({"stop": None}, "stop: expected an object, not null"),
        ({"stop": {}}, "stop: the field 'forfeit' is missing"),
        ({"moves": [], "stop": {"forfeit": [9]}}, "stop: each of forfeit"),
        ({"stop": {"forfeit": [], "why": ""}}, "stop: 'why' is not one of the fields"),
    ],
)
def test_a_fault_is_named_with_its_place(changes, message):
    with pytest.raises(RecordError, match=message):
        loads(changed(TRUMPS, **changes))


@settings(max_examples=5 * settings.default.max_examples)
@given(st.sampled_from([TRUMPS, QUARTET]), st.data())
def test_a_damaged_record_is_refused_or_is_a_sound_game(text, data):
    record = json.loads(text)
    part = data.draw(st.sampled_from(["start", "start", "rules", "deck", None]))
    if part is None:
        record = damaged(record, data.draw)
    else:
        record[part] = damaged(record[part], data.draw)
    if game := unless_refused(loads, json.dumps(record)):
        assert loads(dumps(game)) == game
        assert [str(move) for move in game.moves] == record["moves"]


@given(st.sampled_from([TRUMPS.encode(), QUARTET.encode()]), st.binary(max_size=3), st.data())
def test_damaged_bytes_are_refused_or_are_a_sound_game(text, noise, data):
    at = data.draw(st.integers(0, len(text)))
    if game := unless_refused(loads, text[:at] + noise + text[at + 1 :]):
        assert loads(dumps(game)) == game


@pytest.mark.parametrize("forfeit", [[], [1]])
def test_a_stop_is_saved_with_the_seats_that_forfeit(forfeit):
    stopped = Game(SAVED["trumps"].initial).stop(forfeit)
    data, end = json.loads(dumps(stopped)), stopped.events[-1]
    assert data["stop"] == {"forfeit": forfeit} and loads(dumps(stopped)) == stopped
    assert cardrules.from_data(cardrules.to_data(end), trumps.Event) == end
    validate(data, cardrules.records.schema("record"))


# --- The files in format1/ are never changed. They must load in every later release.


def test_the_saved_game_of_trumps_loads():
    game = SAVED["trumps"]
    assert game.initial.rules == trumps.Rules(ties="tied", max_rounds=40)
    stacks = ("A1", "A3", "red"), ("B2", "yellow", "Γ3"), ("B1", "B3"), ("Γ2", "Γ1")
    assert game.initial.stacks == stacks
    assert game.tags == {"seat 0": "beginner", "τίτλος": 'A "sample"'}
    assert (game.move_count, game.state.outcome.reason) == (11, "all_cards")
    assert (game.state.outcome.winners, game.state.scores) == ((1,), (0, 8, 0, 0))


def test_the_saved_game_of_quartet_loads():
    game = SAVED["quartet"]
    assert game.initial.rules == quartet.Rules(hand_size=2, bluff=True)
    assert game.initial.hands == (("B1", "B3"), ("A1", "Γ3"), ("A2", "B2"))
    assert (game.move_count, game.state.outcome.reason) == (11, "all_laid")
    assert (game.state.outcome.winners, game.state.scores) == ((0,), (2, 0, 1))


@pytest.mark.parametrize("name", TEXTS)
def test_a_saved_game_is_still_written_letter_for_letter(name):
    assert dumps(SAVED[name]) == TEXTS[name]


# --- The first position

OPEN = trumps.start(DECK, [["A1", "B1"], ["A2"], ["A3"]])
LIMITED = trumps.Rules(max_rounds=9)
DRAWN = trumps.start(DECK, [["A1"], ["A2", "red"], ["A3"]], rules=LIMITED).play(Call("top speed"))
WON = trumps.start(DECK, [["A1", "red"], []])
HANDS = quartet.start(DECK, [["A1", "A2"], ["A3"], []], quartets=[[], [], ["B"]])
LAID = quartet.start(DECK, [["A1", "A2", "A3"], []])
NO_ROUNDS = trumps.start(DECK, [["A1"], ["A2"]], pot=["B1", "B2"], rounds_left=0)
WAITING = next(state for state in samples.PICKING.states if any(state.shown))


def outcome(winners, scores, reason):
    return {"type": "outcome", "winners": winners, "scores": scores, "reason": reason}


@pytest.mark.parametrize("state", [DRAWN, WON, NO_ROUNDS, LAID, WAITING])
def test_a_first_position_that_is_over_or_waits_for_a_pick_comes_back(state):
    back = loads(dumps(state)).state
    assert (back, back.outcome, back.view(0)) == (state, state.outcome, state.view(0))


def test_a_hand_may_be_written_in_any_order():
    assert loads(changed(dumps(HANDS), start__hands=[["A2", "A1"], ["A3"], []])).state == HANDS


@pytest.mark.parametrize(
    ("state", "field", "value", "message"),
    [
        (OPEN, "stacks", [["A1"], ["A1"], ["A3"]], "start: A1 is listed twice"),
        (OPEN, "stacks", [["A1"], ["A2", "Z9"], []], r"start.stacks\[1\]\[1\]: .* not 'Z9'"),
        (OPEN, "stacks", [["A1"], ["red", "A2"], ["A3"]], r'stacks\[1\]: no game .* be \["A2"\]'),
        (OPEN, "stacks", [[], ["A2"], ["A3"]], "start.caller: no game .* would be 1"),
        (OPEN, "stacks", [["A1"], [], []], "start.outcome: no game .*all_cards"),
        (OPEN, "spent", ["red", "red"], "the deck has 1 red card"),
        (OPEN, "caller", 3, "start: caller, a seat, must be .* from 0 to 2"),
        (OPEN, "playoff", [0, 1], "a play-off needs"),
        (OPEN, "outcome", outcome([0], [2, 1, 1], "round_limit"), "outcome: .* would be null"),
        (WON, "outcome", outcome([1], [1, 0], "all_cards"), r'"winners": \[0\]'),
        (WON, "outcome", outcome([0], [2, 0], "all_cards"), r'"scores": \[1, 0\]'),
        (DRAWN, "outcome", None, "no stack has a family card"),
        (DRAWN, "outcome", outcome([1, 2], [0, 0, 0], "draw"), "cannot have tied"),
        (DRAWN, "outcome", outcome([0], [0, 0, 0], "draw"), "cannot have tied"),
        (DRAWN, "outcome", outcome([0, 3], [0] * 4, "draw"), "cannot have tied"),
        (DRAWN, "outcome", outcome([0, 1], [1, 1, 0], "draw"), "start.outcome: no game"),
        (DRAWN, "outcome", outcome([1, 0], [0, 0, 0], "draw"), "winners: .* ascending"),
        (DRAWN, "rounds_left", 9, "a draw comes after a call"),
        (DRAWN, "pot", ["A1", "A2", "A1"], "A1 is listed twice"),
        (HANDS, "to_move", 2, "start.to_move: no game .* would be 0"),
        (HANDS, "to_move", None, "start.to_move: no game"),
        (HANDS, "hands", [["A1", "A2", "A3"], [], []], r"start.hands\[0\]: no game"),
        (HANDS, "hands", [["A1"], ["A3"], []], "family A lacks A2"),
        (HANDS, "stock", ["Γ1", "Γ2", "Γ3"], r"start.hands\[2\]: no game"),
        (LAID, "outcome", outcome([1], [1, 0], "all_laid"), "start.outcome: no game"),
        (WAITING, "picker", None, "start: called and picker come together"),
        (WAITING, "called", "colour", "start.called: expected a stat"),
    ],
)
def test_a_position_that_no_game_can_be_in_is_refused(state, field, value, message):
    with pytest.raises(RecordError, match=message):
        loads(changed(dumps(state), **{f"start__{field}": value}))


@pytest.mark.parametrize("values", list(product([1, 2], repeat=3)))
def test_the_winners_of_a_draw_are_accepted_just_if_some_last_round_gives_them(values):
    codes = ("A1", "A2", "A3")
    cards = [Card(code, code, {"v": value}) for code, value in zip(codes, values, strict=True)]
    deck, possible = Deck("Four", [*cards, Card("A4", "out of play")], [Stat("v")]), set()
    for seats in (*permutations(range(4), 2), *permutations(range(4), 3)):
        stacks = [[codes[seats.index(seat)]] if seat in seats else [] for seat in range(4)]
        end = trumps.start(deck, stacks, caller=1, pot=codes[len(seats) :]).play(trumps.Call("v"))
        if end.pot == codes and end.caller == 1:
            possible.add(end.outcome.winners)
    text = changed(dumps(trumps.deal(deck, seed=0)), start__pot=codes, start__caller=1)
    text = changed(text, start__stacks=[[]] * 4, start__held=[[]] * 4)
    accepted = set()
    for winners in (seats for count in range(1, 5) for seats in combinations(range(4), count)):
        claim = changed(text, start__outcome=outcome(winners, [0] * 4, "draw"))
        if game := unless_refused(loads, claim):
            accepted.add(game.state.outcome.winners)
    assert accepted == possible


def test_a_round_cannot_wait_for_a_pick_without_the_house_rule():
    with pytest.raises(RecordError, match=r"start: the picker, seat ., has no pick to make"):
        loads(changed(dumps(WAITING), rules__choose_from=None))


# --- A move as text

KEYS = st.text(st.sampled_from(' \t\n\u00a0aA"') | st.characters(codec="utf-8")).filter(str.strip)


def with_stats(*stats):
    return Deck("Stats", [Card("A1", "a")], stats)


@given(st.lists(KEYS, min_size=1, max_size=4, unique=True))
def test_a_call_comes_back_from_its_text_whatever_the_key(keys):
    deck = with_stats(*map(Stat, keys))
    for move in map(Call, keys):
        assert parse_move(str(move)) == move == parse_move(str(move), deck)


@pytest.mark.parametrize("move", [Steal("red", 2), Pick("B3"), Ask(11, "Γ1"), Ask(-1, "B")])
def test_the_other_moves_come_back_from_their_text(move):
    assert parse_move(str(move)) == move == parse_move(str(move), DECK)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("  CALL   Top  Speed \n", Call("top speed")),
        ("call wéight", Call("weight")),
        ("Steal\tRED  2\n", Steal("red", 2)),
        ("ask 1 g1", Ask(1, "Γ1")),
        (" Ask  02  b 3 ", Ask(2, "B3")),
        ("ask 1 card a2", Ask(1, "A2")),
        ("ask 1 b", Ask(1, "B")),
        ("PICK b3 ", Pick("B3")),
    ],
)
def test_with_a_deck_what_people_type_is_forgiven(text, move):
    assert parse_move(text, DECK) == move


def test_a_stat_or_a_family_is_found_by_its_name_but_a_key_comes_first():
    deck = with_stats(Stat("mass", "Βάρος"), Stat("load", "Mass"), Stat("mW"), Stat("MW"))
    assert parse_move("call βαρος", deck) == parse_move("call varos", deck) == Call("mass")
    assert parse_move("call Mass", deck) == Call("mass")
    assert parse_move("call MW\n", deck) == Call("MW")
    assert parse_move("ask 1 kings", cardrules.load_deck("standard")) == Ask(1, "13")


@pytest.mark.parametrize(
    "text", ["", "call", "call  ", "callweight", "steal blue 1", "steal red", "ask B3 1", "ask 1 "]
)
def test_text_that_is_no_move_is_shown_the_forms(text):
    with pytest.raises(RecordError, match=r"'call STAT'.*'steal yellow.red SEAT'.*'ask SEAT CARD'"):
        parse_move(text)


@pytest.mark.parametrize(
    ("text", "deck", "message"),
    [
        ("call height", DECK, "'height': .* 'top speed', 'weight'"),
        ("call mw", with_stats(Stat("mW"), Stat("MW")), "no single stat .* 'mW', 'MW'"),
        ("ask 1 A9", DECK, "no card is called 'A9': did you mean"),
        ("ask 1 " + "A" * 2_000, DECK, "too long for a card"),
        ("ask " + "1" * 5_000 + " A1", None, "is not a move"),
        ("call \ud800", None, "valid Unicode"),
        (None, None, "a move must be text"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_fault_is_named(text, deck, message):
    with pytest.raises(RecordError, match=message):
        parse_move(text, deck)


@given(
    st.sampled_from(["call top speed", "steal red 2", "ask 1 Γ3"]),
    st.integers(0, 14),
    st.text(max_size=3),
    st.sampled_from([None, DECK]),
)
def test_damaged_text_is_refused_or_is_a_move_with_a_text_of_its_own(text, at, noise, deck):
    if move := unless_refused(parse_move, text[:at] + noise + text[at + 1 :], deck):
        assert parse_move(str(move), deck) == move
