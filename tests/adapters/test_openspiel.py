import copy
import gc
import pickle
import re
import subprocess
import sys
from collections import Counter, defaultdict
from itertools import permutations, product
from pathlib import Path
from random import Random
from types import SimpleNamespace

import attrs
import pyspiel
import pytest
from hypothesis import given, settings

import cardrules
from cardrules import (
    Card,
    Deck,
    Game,
    IllegalMoveError,
    SetupError,
    Stat,
    game_kind,
    quartet,
    testing,
)
from cardrules.adapters import openspiel
from examples import war
from tests.adapters.test_variants import DEALS

pytestmark = pytest.mark.heavy

MIXES = [
    ("quartet", None),
    ("quartet", "go-fish"),
    ("quartet", "7-familles"),
    ("quartet", {"any_family": True, "bluff": True, "hand_size": 4, "end": "first_out"}),
    ("quartet", {"ask": "family", "hand_size": 1, "refill": 3, "lucky_draw": True}),
    ("trumps", None),
    ("trumps", "supertrumpf"),
    ("trumps", "super-trunfo"),
    ("trumps", {"choose_from": 20, "caller": "rotate", "max_rounds": 12, "last_stand": False}),
    ("trumps", {"penalty_cards": False, "end": "first_out", "rivals": "first_family"}),
]


def tiny(codes, **penalty_cards):
    cards = [Card(code, code, {"size": n, "age": n % 3}) for n, code in enumerate(codes.split())]
    return Deck("Tiny, (a=b)", cards, [Stat("size"), Stat("age")], **penalty_cards)


def deals(state, chance=1.0):
    """Each state at the end of the deal, and how likely it is."""
    if state.is_chance_node():
        for action, share in state.chance_outcomes():
            yield from deals(state.child(action), chance * share)
    else:
        yield state, chance


def random_game(game, seed):
    """Each state of a random game, from the end of the deal on."""
    rng, state = Random(seed), game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(*rng.choices(*zip(*state.chance_outcomes(), strict=True)))
    states = [state]
    while not states[-1].is_terminal():
        states.append(states[-1].child(rng.choice(states[-1].legal_actions())))
    return states


def seen_by(state, seat):
    """All that the library itself shows a seat of a game."""
    played = state.played
    return played.opening, played.events, tuple(each.view(seat) for each in played.states)


# --- The interface


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(("name", "rules"), MIXES, ids=str)
def test_openspiels_own_test_passes_and_the_actions_are_the_legal_moves(name, rules, players):
    game = openspiel.game(name, players=players, rules=rules, max_moves=200)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    for state in random_game(game, 1)[:-1]:
        moves = {state.action_for(move): str(move) for move in state.played.state.legal_moves()}
        assert moves == {action: state.action_to_string(action) for action in state.legal_actions()}


def test_a_game_that_is_cut_off_ends_as_a_stop_ends_it():
    game, returns = openspiel.game("trumps", players=3, max_moves=2), set()
    for seed in range(30):
        last = random_game(game, seed)[-1]
        stopped = Game(last.played.state).stop().outcome
        assert (last.played.move_count, last.played.outcome) == (2, stopped)
        assert [seat for seat in range(3) if last.returns()[seat] > 0] == list(stopped.winners)
        returns.add(tuple(sorted(last.returns())))
    assert returns == {(-0.5, -0.5, 1), (-0.5, 0.25, 0.25)}


def test_a_game_that_the_rules_end_on_the_last_move_is_not_stopped():
    last = random_game(openspiel.game("trumps", rules={"max_rounds": 1}, max_moves=1), 0)[-1]
    assert last.played.outcome.reason == "round_limit"


def test_an_illegal_action_is_refused_and_changes_nothing():
    game = openspiel.game("quartet")
    state, *_, last = random_game(game, 0)
    before = str(state)
    illegal = min(set(range(game.num_distinct_actions())) - set(state.legal_actions()))
    for action in (illegal, -2, game.num_distinct_actions()):
        with pytest.raises(IllegalMoveError):
            state.apply_action(action)
    with pytest.raises(IllegalMoveError):
        state.action_for(quartet.Ask(0, "A1"))
    with pytest.raises(IllegalMoveError) as refused:
        last.apply_action(0)
    assert (str(state), refused.value.reason) == (before, "game_over")


def deserialized(state):
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    return pyspiel.deserialize_game_and_state(text)[1]


def unpickled(state):
    return pickle.loads(pickle.dumps(state))


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, deserialized, unpickled])
def test_a_copy_plays_on_by_itself(copied):
    deck, rules = tiny("A1 A2 Γ1 Γ2 C1 C2", red=1), {"choose_from": 2, "last_stand": False}
    state = random_game(openspiel.game("trumps", deck, rules=rules), 0)[1]
    before, other = str(state), copied(state)
    gc.collect()
    assert other.played == state.played
    assert other.information_state_string(0) == state.information_state_string(0)
    other.apply_action(other.legal_actions()[0])
    assert str(state) == before != str(other)


@pytest.mark.parametrize(("name", "rules"), [*MIXES, ("quartet", quartet.Rules())], ids=str)
def test_a_game_loads_from_its_string(name, rules):
    game = openspiel.game(name, cardrules.load_deck("cars", lang="el"), 2, rules, 30)
    loaded = pyspiel.load_game(str(game))
    assert random_game(loaded, 0)[-1].played == random_game(game, 0)[-1].played


def test_a_game_string_may_name_a_preset():
    loaded = pyspiel.load_game("cardrules(deck=standard,rules=go-fish)")
    assert str(loaded) == str(openspiel.game("quartet", "standard", rules="go-fish"))


@pytest.mark.parametrize(
    ("parameter", "named"),
    [
        ("game=chess", "chess"),
        ("rules=hand_size:many", "hand_size"),
        ("deck=json:%7B", "deck in the game string is damaged"),
        ("max_moves=0", "max_moves"),
        ("max_moves=2000000000", "max_moves"),
    ],
)
def test_a_bad_parameter_is_named(parameter, named):
    with pytest.raises(SetupError, match=named):
        pyspiel.load_game(f"cardrules({parameter})")


def test_the_example_solves_a_small_game_and_plays_the_expert():
    example = Path(__file__).parents[2] / "examples/solve_with_openspiel.py"
    command = [sys.executable, example, "--games", "2", "--simulations", "10"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    first, *_, last = map(float, re.findall(r"NashConv ([\d.]+)", run.stdout))
    assert last < 0.02 < first
    results = re.search(r"won (\d+), drew (\d+) and lost (\d+)", run.stdout)
    assert sum(map(int, results.groups())) == 2


# --- The deal


class Rigged:
    """A deal's chance that takes given choices, or else the first, and counts the options."""

    def __init__(self, choices=()):
        self.choices, self.counts = iter(choices), []

    def below(self, limit):
        self.counts.append(limit)
        return next(self.choices, 0)

    def shuffled(self, cards):
        orders = list(permutations(cards))
        return list(orders[self.below(len(orders))])


@pytest.mark.parametrize(
    ("name", "deck", "players", "rules"),
    [
        ("trumps", tiny("A1 A2 B1 B2"), 3, None),
        ("trumps", tiny("A1 A2 B1", yellow=2, red=1), 2, None),
        ("trumps", tiny("A1 A2 B1 B2 C1", red=1), 2, None),
        ("trumps", tiny("A1 A2 B1", red=1), 2, {"penalty_cards": False}),
        ("quartet", tiny("A1 A2 B1 B2 C1 C2"), 2, {"hand_size": 2}),
        ("quartet", tiny("A1 A2 B1 B2"), 3, None),
    ],
)
def test_each_position_is_as_likely_as_in_the_librarys_own_deal(name, deck, players, rules):
    by_nodes, kind = Counter(), game_kind(name)
    for state, share in deals(openspiel.game(name, deck, players, rules).new_initial_state()):
        by_nodes[state.played.state] += share
    table = deck, players, kind.rules_for(deck, players, rules)
    kind.deal_with(*table, first := Rigged())
    ways = Counter(kind.deal_with(*table, Rigged(c)) for c in product(*map(range, first.counts)))
    assert by_nodes == pytest.approx({s: n / ways.total() for s, n in ways.items()}, abs=1e-12)
    assert all(cardrules.deal(name, deck, players, seed=n, rules=rules) in ways for n in range(20))


def test_a_card_cannot_be_drawn_twice():
    state = openspiel.game("trumps").new_initial_state()
    assert state.action_to_string(0) == "draw A1"
    state.apply_action(0)
    for action in (0, 32, -2):
        with pytest.raises(IllegalMoveError, match="chance_outcomes"):
            state.apply_action(action)
    assert state.history() == [0]
    with pytest.raises(SetupError, match="the deal is not finished"):
        _ = state.played


# --- What a seat sees


def whole_tree(state):
    yield state
    for action in state.legal_actions():
        yield from whole_tree(state.child(action))


@pytest.mark.parametrize(
    ("name", "deck", "players", "rules", "moves"),
    [
        ("trumps", tiny("A1 A2 B1 B2", yellow=1), 2, None, 3),
        ("trumps", tiny("A1 A2 B1 B2 C1"), 2, {"choose_from": 2}, 3),
        ("quartet", tiny("A1 A2 B1 B2 C1 C2"), 2, {"hand_size": 1, "lucky_draw": True}, 3),
        ("quartet", tiny("A1 A2 B1 B2"), 3, {"bluff": True}, 3),
    ],
)
def test_a_seat_is_told_all_that_it_has_seen_and_no_more(name, deck, players, rules, moves):
    game = openspiel.game(name, deck, players, rules, moves)
    states = [state for dealt, _ in deals(game.new_initial_state()) for state in whole_tree(dealt)]
    for seat in range(players):
        told, seen = defaultdict(set), defaultdict(set)
        for state in states:
            text, sights = state.information_state_string(seat), seen_by(state, seat)
            if state.is_terminal() and state.played.state.outcome is None:
                sights = sights[0], sights[1][:-1], sights[2]  # a stop shows in the returns alone
            observed = state.observation_string(seat), *state.observation_tensor(seat)
            told[sights].add((text, observed))
            seen[text].add(sights)
        assert len(told) < len(states)
        assert {len(texts) for texts in told.values()} == {1}
        assert {len(sights) for sights in seen.values()} == {1}


def test_no_seat_sees_anything_during_the_deal():
    root = openspiel.game("quartet").new_initial_state()
    for look in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(root.child(3), look)(0) == getattr(root.child(4), look)(0)


@pytest.mark.parametrize(("name", "rules"), MIXES, ids=str)
def test_the_tensor_is_the_games_encoding_in_whatever_order_it_is_asked_for(name, rules):
    states = random_game(openspiel.game(name, players=3, rules=rules, max_moves=25), 2)
    for state in states + states[::-1]:
        view = state.played.state.view(1)
        encoder = game_kind(name).encoding(view.deck, 3, view.rules)
        encoder.begin(view, state.played.events)
        assert state.observation_tensor(1) == encoder.observe(view, 1)["observation"].tolist()


FOUR_CARDS = openspiel.game("trumps", tiny("A1 A2 B1 B2"))


def observer(**wanted):
    return FOUR_CARDS.make_py_observer(pyspiel.IIGObservationType(**wanted))


def test_a_public_observation_has_no_seats_cards_and_a_private_one_has_nothing_else():
    states = [state for state, _ in deals(FOUR_CARDS.new_initial_state())]
    public = observer(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE)
    assert len({public.string_from(state, 0) for state in states}) == 1
    private = observer(perfect_recall=False, public_info=False)
    assert private.string_from(states[0], 1) == "seat=1 top='A2'"


def test_an_observation_that_is_not_offered_is_refused():
    with pytest.raises(SetupError, match="public_info"):
        observer(perfect_recall=True, public_info=False)
    with pytest.raises(SetupError, match="ALL_PLAYERS"):
        observer(perfect_recall=False, private_info=pyspiel.PrivateInfoType.ALL_PLAYERS)
    with pytest.raises(SetupError, match="no parameters"):
        FOUR_CARDS.make_observer({"size": 3})
    with pytest.raises(SetupError, match="observation_tensor"):
        random_game(FOUR_CARDS, 0)[0].information_state_tensor(0)


# --- Resampling


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(("name", "rules"), MIXES, ids=str)
def test_a_seat_cannot_tell_a_resampled_state_from_the_true_one(name, rules, players):
    states = random_game(openspiel.game(name, players=players, rules=rules, max_moves=80), 3)
    rng, differing = Random(0), 0
    for state in [*states[::9], states[-1]]:
        seat = rng.randrange(players)
        other = state.resample_from_infostate(seat, rng.random)
        assert seen_by(other, seat) == seen_by(state, seat)
        for look in ("information_state_string", "observation_tensor", "legal_actions"):
            assert getattr(other, look)(seat) == getattr(state, look)(seat)
        assert other.returns() == state.returns()
        differing += other.played.state != state.played.state

        # The true deal has no say: from a look-alike, the same number gives the same state.
        again = [each.resample_from_infostate(seat, lambda: 0.5) for each in (state, other)]
        assert again[0].history() == again[1].history()
    assert differing


def fitting_deals(state, seat, every_deal):
    """The chance of each deal, given what a seat has seen, by trying them all."""
    moves, fitting = state.history()[len(every_deal[0][0].history()) :], Counter()
    for dealt, share in every_deal:
        other = dealt
        for action in moves:
            if action not in other.legal_actions():
                break
            other = other.child(action)
        else:
            if seen_by(other, seat) == seen_by(state, seat):
                fitting[tuple(other.history())] = share
    return {history: share / fitting.total() for history, share in fitting.items()}


@pytest.mark.parametrize(
    ("name", "deck", "players", "rules"),
    [
        ("trumps", tiny("A1 A2 B1 B2", yellow=1, red=1), 2, None),
        ("trumps", tiny("A1 A2 B1", yellow=2, red=1), 2, {"choose_from": 2}),
        ("trumps", tiny("A1 A2 B1 B2", red=2), 3, None),
        ("quartet", tiny("A1 A2 B1 B2 C1 C2"), 2, {"hand_size": 2, "refill": 2}),
        ("quartet", tiny("A1 A2 A3 B1 B2 B3"), 2, {"hand_size": 1, "lucky_draw": True}),
        ("quartet", tiny("A1 A2 A3 B1 B2 B3"), 4, {"ask": "family"}),
    ],
)
def test_each_deal_that_fits_comes_as_often_as_it_should(name, deck, players, rules):
    game, rng = openspiel.game(name, deck, players, rules, max_moves=3), Random(0)
    every_deal, distance, freedom = list(deals(game.new_initial_state())), 0, 0
    for seed in range(6):
        state, seat = rng.choice(random_game(game, seed)), seed % players
        expected = fitting_deals(state, seat, every_deal)
        tries = 15 * len(expected)
        drawn = Counter(
            tuple(state.resample_from_infostate(seat, rng.random).history()) for _ in range(tries)
        )
        assert drawn.keys() == expected.keys()
        distance += sum((drawn[h] - tries * p) ** 2 / (tries * p) for h, p in expected.items())
        freedom += len(expected) - 1
    assert distance < freedom + 4 * (2 * freedom) ** 0.5  # chi-squared, to four deviations


def test_during_the_deal_the_cards_so_far_are_drawn_anew():
    state, rng = openspiel.game("quartet").new_initial_state().child(0).child(1), Random(0)
    histories = {tuple(state.resample_from_infostate(0, rng.random).history()) for _ in range(9)}
    assert len(histories) > 1 and {len(history) for history in histories} == {2}
    with pytest.raises(SetupError, match="player_id"):
        state.resample_from_infostate(4, rng.random)


# --- A game of your own


def two_cards(deck, players, rules, chance):
    first, second = chance.shuffled(["C2", "C3"])
    return war.War(((first,), (second,)))


def fickle(deck, players, rules, chance):
    chance.below(2 - chance.below(2))
    return two_cards(deck, players, rules, chance)


@pytest.mark.usefixtures("own_registry")
@pytest.mark.parametrize(
    ("parts", "named"),
    [
        *[({part: None}, f"GameKind {part}=") for part in ("encoding", "deal_with", "redeal")],
        ({"deal_with": fickle}, "deal_with must ask the same"),
        ({"redeal": lambda seen: lambda rng: [["C3", "C2"]]}, "the redeal of war"),
    ],
)
def test_a_part_that_is_missing_or_faulty_is_named(parts, named):
    encoder = SimpleNamespace(actions=1, move=lambda action, seat: war.Flip())
    parts = {"encoding": lambda *table: encoder, "deal_with": two_cards} | parts
    cardrules.register(attrs.evolve(game_kind("war"), **parts))

    def resample_after_a_move():
        dealt = list(deals(openspiel.game("war", war.DECK).new_initial_state()))
        dealt[0][0].child(0).resample_from_infostate(0, lambda: 0.5)

    with pytest.raises(cardrules.CardRulesError, match=named):
        resample_after_a_move()


# --- Variants


@settings(max_examples=settings().max_examples // 2)
@given(DEALS, testing.SEEDS)
def test_any_variant_is_simulated_named_and_resampled(own_registry, dealt, seed):
    game = openspiel.game(game_kind(dealt).name, dealt.deck, dealt.players, dealt.rules, 10)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    state, rng = random_game(pyspiel.load_game(str(game)), seed)[-1], Random(seed)
    assert pickle.loads(pickle.dumps(state)).played == state.played
    assert state.played.state.rules == dealt.rules
    seat = rng.randrange(dealt.players)
    other = state.resample_from_infostate(seat, rng.random)
    assert seen_by(other, seat) == seen_by(state, seat) and other.returns() == state.returns()


def test_a_game_string_names_a_variant_and_its_fields_and_says_to_import_it(own_registry):
    game = openspiel.game("quartet", rules="first-to-three bluff")
    assert game.get_parameters()["rules"] == "first-to-three;bluff:True;target:3"
    with pytest.raises(SetupError, match=r"'first-to-seven'.*import the file"):
        pyspiel.load_game(str(game).replace("three", "seven"))
    with pytest.raises(SetupError, match=r"'first-to-seven'.*import the file"):
        pickle.loads(pickle.dumps(game).replace(b"three", b"seven"))
