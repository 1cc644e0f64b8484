import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from cardrules import game_kind, load_deck, quartet, testing


@given(testing.trumps_states(players=st.just(5)) | testing.quartet_states(players=st.just(5)))
def test_the_number_of_players_can_be_chosen(state):
    assert state.players == 5


@given(testing.turns(testing.trumps_states() | testing.quartet_states()))
def test_a_turn_has_moves_and_knowledge_up_to_its_view(turn):
    assert turn.legal_moves() and turn.knowledge.view == turn.view


def test_a_turn_can_have_a_past():
    turns = testing.turns(testing.quartet_states(max_moves=0))
    turn = find(turns, lambda turn: turn.events, settings=settings(phases=[Phase.generate]))
    assert isinstance(turn.events[0], quartet.Asked)


NEWER = {"end", "rivals", "choose_from", "ask", "lucky_draw", "refill"}


@given(testing.trumps_states(max_moves=0) | testing.quartet_states(max_moves=0))
def test_unless_asked_the_states_are_such_as_the_first_release_made(state):
    standard = type(state.rules)()
    assert all(getattr(state.rules, key, 0) == getattr(standard, key, 0) for key in NEWER)


@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_every_rule_and_any_first_seat_can_be_asked_for(game):
    kind, states = game_kind(game), getattr(testing, f"{game}_states")
    for rule in kind.house_rules:
        find(testing.house_rules(kind.rules), lambda r, it=rule: getattr(r, it.key) != it.default)
    three = {"decks": st.just(load_deck("cars")), "players": st.just(3), "max_moves": 0}
    standard = st.just(kind.rules())
    assert find(states(**three, rules=standard, first=st.just(5)), bool).to_move == 2
