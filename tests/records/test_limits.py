import pytest

from cardrules import Card, Deck, Game, RecordError, Stat, dumps, loads, to_data, trumps
from tests.records.samples import DECK, SAVED, TEXTS, changed

TEXT = TEXTS["trumps"]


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
        with pytest.raises(RecordError, match="at most 64 MB"):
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
        ({"deck__cards": [0] * 10_001}, "deck: there are 10,001 cards, and the limit is 10,000"),
        ({"deck__stats": [0] * 201}, "deck: there are 201 stats, and the limit is 200"),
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
        (played(endless("v" * 100_000), 1_000), "64 MB"),
    ]:
        with pytest.raises(RecordError, match=message):
            dumps(game)
