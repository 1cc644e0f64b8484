"""The text of a record, and its limits."""

import json
from pathlib import Path

import pytest

from cardrules import Card, Deck, Game, RecordError, Stat, dumps, loads, to_data, trumps
from tests.records.samples import DECK, SAVED, TEXTS, changed, places, unless_refused

TEXT, GAME = TEXTS["trumps"], SAVED["trumps"]


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_and_windows_line_ends_do_no_harm(encoding):
    text = "\ufeff" + TEXT.replace("\n", "\r\n")
    assert loads(text.encode(encoding) if encoding else text) == GAME


def test_a_record_that_is_cut_off_anywhere_is_refused():
    whole = TEXT.rstrip().encode()
    for length in range(1, len(whole)):
        with pytest.raises(RecordError, match=r"^(line \d+, column \d+|byte [\d,]+): .*cut off"):
            loads(whole[:length])


def test_brackets_and_commas_in_a_text_count_towards_no_limit():
    game = Game(GAME.state, {"note": '\\"' + "[{," * 4_000_001 + "\\", "more": "[" * 50})
    assert loads(dumps(game)) == game


@pytest.mark.parametrize("word", ["NaN", "-Infinity", "9" * 401, '{"en": "a", "en": "b"}'], ids=len)
def test_no_field_takes_what_is_no_number_in_json_or_an_object_with_a_key_twice(word):
    data = json.loads(TEXT)
    for parent, key in places(data):
        kept, parent[key] = parent[key], "HERE"
        assert unless_refused(loads, json.dumps(data).replace('"HERE"', word)) is None, key
        parent[key] = kept


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game.json", "not its name"),
        (Path("game.json"), r"path.read_bytes\(\)"),
        ("[]", "the top level: expected an object, not a list"),
        (TEXT + TEXT, "line 71, column 1: .*Extra data"),
        (TEXT.replace('"format": 1,', '"format": 1', 1), "line 4, column 3: this is not JSON"),
        (TEXT.encode("cp1253"), "not saved as UTF-8"),
        ("[" * 100_000, "nested more than 20 deep"),
        ('{"a":\n' * 100_000, "nested more than 20 deep"),
        ("[" + "[]," * 1_000_000, "more than 1,000,000 lists and objects"),
        ("[" + "0," * 4_000_000 + "0]", "more than 4,000,000 values"),
        ('["' + '\\"' * 200_000, "cut off"),
        (TEXT.replace('"pot": []', '"pot": [], "pot": []'), "start: .* has 'pot' twice"),
        (TEXT.replace("0.25", "NaN"), "deck: card B1, stat 'weight': NaN is not"),
        (TEXT.replace("0.25", "1e999"), "deck: card B1, stat 'weight': inf is not a finite"),
        (TEXT.replace("0.25", "9" * 5_000), "card B1, stat 'weight': .* more than 400 digits"),
        (TEXT.replace("Card A1", "\ud800"), "deck: card A1: the name must be valid Unicode"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_text_that_is_no_record_is_refused_with_the_reason(text, message):
    with pytest.raises(RecordError, match=message):
        loads(text)


# --- Limits


def endless(key="v", penalties=0):
    """A position that comes round again for ever."""
    cards = [Card(f"A{n}", "card", {key: n}) for n in range(1, 6)]
    deck = Deck("War", cards, [Stat(key)], yellow=penalties, red=penalties)
    return Game(trumps.start(deck, [["A5", "A3"], ["A2", "A4", "A1"]]))


def played(game, moves):
    (call,) = game.state.legal_moves()
    for _ in range(moves):
        game = game.play(call)
    return game


@pytest.mark.heavy
def test_a_game_of_100_000_moves_comes_back():
    game = played(endless(), 100_000)
    assert loads(dumps(game)) == game


@pytest.mark.heavy
def test_the_limit_of_64_mb_counts_bytes():
    full = TEXT.encode().ljust(64 * 2**20)
    assert loads(full) == SAVED["trumps"]
    for text in (full + b" ", full.decode() + " "):
        with pytest.raises(RecordError, match="64 MB"):
            loads(text)


def test_a_large_table_has_room_for_fewer_moves_in_both_directions():
    game = played(endless(penalties=10_000), 4_997)
    text = dumps(game)
    assert loads(text) == game
    message = "moves: there are 4,998 moves for 2 seats and 20,005 cards, and the limit is 4,997"
    with pytest.raises(RecordError, match=message):
        dumps(played(game, 1))
    with pytest.raises(RecordError, match=message):
        loads(changed(text, moves=["call v"] * 4_998))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"deck__cards": [0] * 10_001}, "deck: there are more than 10,000 cards"),
        ({"deck__stats": [0] * 201}, "deck: there are more than 200 stats"),
        ({"start__stacks": [[]] * 1_001}, "start.stacks: there are 1,001 seats"),
        ({"moves": [0] * 1_000_001}, "the limit is 1,000,000"),
    ],
)
def test_a_limit_is_checked_before_the_work_is_done(changes, message):
    with pytest.raises(RecordError, match=message):
        loads(changed(TEXT, **changes))


def test_a_deck_may_have_huge_values_but_not_enough_to_slow_a_set_down():
    stats = [Stat(f"s{n}") for n in range(200)]
    cards = [Card(f"A{n}", "a", {s.key: 10**30 + n for s in stats}) for n in range(1, 252)]
    state = trumps.deal(Deck("Stars", cards[:2], stats))
    assert loads(dumps(state)).state == state
    deck = Deck("Stars", cards, stats)
    with pytest.raises(RecordError, match="50,200 whole values"):
        dumps(trumps.deal(deck))
    with pytest.raises(RecordError, match="50,200 whole values"):
        loads(changed(TEXT, deck=to_data(deck)))


def test_dumps_does_not_write_what_loads_would_refuse():
    wide = Deck("Wide", [Card("A1", "a"), Card("A2", "b")], [Stat(f"s{n}") for n in range(201)])
    crowd = Deck("Crowd", [Card(f"A{n}", "a") for n in range(1, 1_002)], [Stat("v")])
    for game, message in [
        (trumps.deal(wide), "201 stats"),
        (trumps.deal(crowd, 1_001), "1,001 seats"),
        (trumps.deal(DECK, rules=trumps.Rules(max_rounds=10**400)), "400 digits"),
        (played(endless("v" * 100_000), 1_000), "moves: .* the limit is 67,108,864"),
    ]:
        with pytest.raises(RecordError, match=message):
            dumps(game)
