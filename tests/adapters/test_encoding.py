"""An observation is true, hides what is hidden, and looks alike from every seat."""

from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Card, Deck, Stat, quartet, trumps
from cardrules.adapters.pettingzoo import ENCODING_VERSION
from tests import any_rules
from tests.adapters.episodes import env_at, parts, plain, random_turns
from tests.quartet import test_contract as quartet_hooks
from tests.trumps import test_contract as trumps_hooks

pytestmark = pytest.mark.heavy

TRUMPS = any_rules.trumps_states() | any_rules.trumps_states(rules=trumps_hooks.PICKING)
STATES = TRUMPS | any_rules.quartet_states()
HOOKS = {trumps.State: trumps_hooks, quartet.State: quartet_hooks}
VALUES = {"A1": (1, 1), "A2": (2, None), "B1": (3, 2), "B2": (3, 3), "C2": (5, 4)}
CARDS = [
    Card(code, code, {"size": size, "cost": cost}, super_trump=code == "C2")
    for code, (size, cost) in VALUES.items()
]
DECK = Deck("Five", CARDS, [Stat("size"), Stat("cost", better="low")], yellow=2, red=1)
THREES = Deck("Threes", [Card(f + n, f + n) for f in "AB" for n in "123"])


def test_version_1_of_trumps_is_pinned():
    position = {"held": [["yellow"], []], "pot": ["C2"], "spent": ["red"], "rounds_left": 5}
    table = env_at(trumps.start(DECK, [["A1"], ["B1", "A2"]], **position))
    assert table.last()[0]["action_mask"].tolist() == [1, 1, 1, 0]
    table.step(table.action_for(trumps.Call("cost")))
    assert (ENCODING_VERSION, str(table)) == (1, "cardrules_trumps_v1")
    assert list(parts(table, 1).items()) == [
        ("standing", [[0.25, 0], [0, 1]]),
        ("top_kind", [[1, 0, 0], [1, 0, 1]]),
        ("stacks", [[0, 1, 0, 0, 0], [1, 0, 0.5, 0, np.float32(1 / 3)]]),
        ("pot", [0, 0, 0, 0, 0]),
        ("out_of_play", [0, 0, 0, 1, 0]),
        ("stack_sizes", [1 / 8, 3 / 8]),
        ("held", [[0, 0], [0.5, 0]]),
        ("spent", [0, 1]),
        ("to_move", [0, 1]),
        ("caller", [0, 1]),
        ("playoff", [0, 0]),
        ("last_round", [0.25]),
    ]
    assert parts(table, 0)["top_kind"] == [[1, 0, 1], [0, 0, 0]]


def test_a_tie_shows_in_the_pot_and_the_play_off_and_counts_half_in_a_standing():
    stacks = [["B1", "C2"], ["A1"], ["B2", "A2"]]
    table = env_at(trumps.start(DECK, stacks, rules=trumps.Rules(ties="tied")))
    assert parts(table, 0)["standing"][0] == [0.625, 0.75]
    table.step(0)
    seen = parts(table, 0)
    assert (seen["pot"], seen["playoff"]) == ([1, 0, 1, 1, 0], [1, 0, 1])
    assert seen["top_kind"][0] == [1, 1, 0]


def test_version_1_of_quartet_is_pinned():
    table = env_at(quartet.start(THREES, [["A1", "B1"], ["A2", "B2"], ["A3", "B3"]]))
    assert table.last()[0]["action_mask"].tolist() == [0, 1, 1, 0, 1, 1] * 2
    table.step(1)  # A2 from the next seat, a hit
    table.step(6 + 4)  # B2 from the seat after that, a miss
    assert (ENCODING_VERSION, str(table)) == (1, "cardrules_quartet_v1")
    assert list(parts(table, 2).items()) == [
        ("hand", [0, 0, 1, 0, 0, 1]),
        ("in_play", [1] * 6),
        ("holds", [[0] * 6, [0, 1, 0, 0, 0, 0], [0] * 6]),
        ("lacks", [[0, 1, 0, 0, 1, 0], [0, 0, 0, 0, 1, 0], [0, 1, 0, 0, 0, 0]]),
        ("has_family", [[0] * 6, [1] * 6, [0] * 6]),
        ("to_move", [1, 0, 0]),
        ("hand_sizes", pytest.approx([2 / 6, 3 / 6, 1 / 6])),
        ("scores", [0, 0, 0]),
        ("stock_size", [0]),
    ]


def test_a_draw_may_bring_a_card_that_the_seat_lacked():
    table = env_at(quartet.start(THREES, [["A1"], ["A2"]], stock=["A3"], quartets=[["B"], []]))
    assert parts(table, 1)["stock_size"] == pytest.approx([1 / 6])
    table.step(table.action_for(quartet.Ask(1, "A3")))
    seen = parts(table, 1)
    assert seen["lacks"] == [[0, 0, 1, 0, 0, 0], [0] * 6]
    assert (seen["in_play"], seen["scores"]) == ([1, 1, 1, 0, 0, 0], [0, 0.5])


@given(STATES)
def test_the_mask_is_the_legal_moves_and_a_view_and_events_give_the_same_observation(state):
    table = env_at(state, max_moves=15)
    for agent, *_ in random_turns(table):
        for seat in {table.possible_agents.index(agent), 1}:
            seen, view = table.observe(f"player_{seat}"), table.game.state.view(seat)
            moves = {table.move_for(a, seat=seat) for a in seen["action_mask"].nonzero()[0]}
            assert moves == set(view.legal_moves())
            assert seen in table.observation_space(agent)
            assert plain(table.encode(view, table.game.events)) == plain(seen)


@given(TRUMPS)
def test_what_is_remembered_of_the_stacks_is_true(state):
    table, codes = env_at(state, max_moves=40), [card.code for card in state.deck]
    for _ in random_turns(table):
        won = {c for e in table.game.events if isinstance(e, trumps.CardsWon) for c in e.cards}
        seen, stacks = parts(table, 0), table.game.state.stacks
        now = table.game.state
        known = won | {*stacks[0][:1], *now.shown, *now.view(0).stack} - {"yellow", "red"}
        for row, stack in zip(seen["stacks"], stacks, strict=True):
            depths = {c: round(1 / near) - 1 for c, near in zip(codes, row, strict=True) if near}
            assert depths == {card: n for n, card in enumerate(stack) if card in known}
        pack = len(codes) + state.deck.yellow + state.deck.red
        assert [round(size * pack) for size in seen["stack_sizes"]] == list(map(len, stacks))


@given(any_rules.quartet_states())
def test_what_is_remembered_of_the_hands_is_true(state):
    table, deck = env_at(state, max_moves=40), state.deck
    for _ in random_turns(table):
        seen = parts(table, 0)
        for seat, hand in enumerate(table.game.state.hands):
            families = {deck[code].family for code in hand}
            for place, card in enumerate(deck):
                assert seen["holds"][seat][place] <= (card.code in hand)
                assert seen["lacks"][seat][place] <= (card.code not in hand)
                assert seen["has_family"][seat][place] <= (card.family in families)


@given(STATES.filter(lambda state: state.outcome is None), st.integers(0, 2**32))
def test_rearranging_hidden_cards_changes_no_observation_and_no_info(state, seed):
    """For as long as the two games look alike to a seat, so does all that its agent is given."""
    rng = Random(seed)
    seat = rng.randrange(state.players)
    agent, other = f"player_{seat}", HOOKS[type(state)].rearrange(state, seat, rng)
    tables = [env_at(start, render_mode="ansi") for start in (state, other)]

    def alike(look):
        return look(tables[0]) == look(tables[1])

    assert alike(lambda t: t.game.state.view(seat))
    for _ in range(10):
        assert alike(lambda t: (plain(t.observe(agent)), t.infos, t.rewards, t.render()))
        moves = [move for move in tables[0].game.state.legal_moves() if other.is_legal(move)]
        if not moves or any(tables[0].terminations.values()):
            break
        move = rng.choice(moves)
        for table in tables:
            table.step(table.action_for(move))
        other = tables[1].game.state
        if not alike(lambda t: (t.game.state.view(seat), t.game.events)):
            break


@given(STATES.filter(lambda state: state.outcome is None))
def test_turning_the_table_changes_no_observation(state):
    def turned(*names):
        return {name: getattr(state, name)[-1:] + getattr(state, name)[:-1] for name in names}

    def on(seat):
        return (seat + 1) % state.players

    if isinstance(state, trumps.State):
        seats = {"caller": on(state.caller), "playoff": list(map(on, state.playoff))}
        seats["picker"] = None if state.picker is None else on(state.picker)
        changes = turned("stacks", "held") | seats
    else:
        changes = turned("hands", "quartets") | {"to_move": on(state.to_move)}
    table, other = env_at(state, max_moves=10), env_at(HOOKS[type(state)].rebuild(state, **changes))
    played = 0
    for _ in random_turns(table):
        if table.game.move_count > played:
            action = table.action_for(table.game.moves[-1], seat=table.game.undo().state.to_move)
            while other.last(observe=False)[2]:
                other.step(None)
            other.step(action)
            played += 1
        for seat in range(state.players):
            assert parts(table, seat) == parts(other, on(seat))


def test_an_observation_is_the_agents_own_to_change_and_a_batch_unpacks(cars):
    table = env_at(trumps.deal(cars, seed=1))
    first, second = table.observe("player_0"), table.observe("player_0")
    batch = {key: np.stack([values] * 3) for key, values in first.items()}
    assert table.unpack(batch)["stacks"].shape == (3, 2, 32)
    for values in first.values():
        values[:] = 0
    assert plain(table.observe("player_0")) == plain(second) != plain(first)
