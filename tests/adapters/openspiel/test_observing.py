from collections import defaultdict

import pyspiel
import pytest

from cardrules import SetupError, game_kind
from cardrules.adapters import openspiel
from tests.adapters.openspiel.walking import MIXES, deals, random_game, seen_by, tiny

pytestmark = pytest.mark.heavy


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


def test_a_public_observation_has_no_seats_cards():
    game = openspiel.game("trumps", tiny("A1 A2 B1 B2"))
    public = pyspiel.IIGObservationType(
        perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    observer = game.make_py_observer(public)
    assert len({observer.string_from(s, 0) for s, _ in deals(game.new_initial_state())}) == 1


def test_a_private_observation_has_what_a_spectator_does_not_see():
    game = openspiel.game("trumps", tiny("A1 A2 B1 B2"))
    state, _ = next(deals(game.new_initial_state()))
    private = pyspiel.IIGObservationType(perfect_recall=False, public_info=False)
    assert game.make_py_observer(private).string_from(state, 1) == "seat=1 top='A2'"


def test_an_observation_that_is_not_offered_is_refused():
    game = openspiel.game("trumps")
    with pytest.raises(SetupError, match="public_info"):
        game.make_py_observer(pyspiel.IIGObservationType(perfect_recall=True, public_info=False))
    everyone = pyspiel.PrivateInfoType.ALL_PLAYERS
    with pytest.raises(SetupError, match="ALL_PLAYERS"):
        game.make_py_observer(
            pyspiel.IIGObservationType(perfect_recall=False, private_info=everyone)
        )
    with pytest.raises(SetupError, match="no parameters"):
        game.make_observer({"size": 3})
    with pytest.raises(SetupError, match="observation_tensor"):
        random_game(game, 0)[0].information_state_tensor(0)
