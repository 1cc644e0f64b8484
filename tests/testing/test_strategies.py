import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from cardrules import SetupError, game_kind, load_deck, testing, trumps


@given(testing.trumps_states(players=st.just(5)) | testing.quartet_states(players=st.just(5)))
def test_the_number_of_players_can_be_chosen(state):
    assert state.players == 5


@given(testing.turns(testing.trumps_states() | testing.quartet_states()))
def test_a_turn_has_moves_and_knowledge_up_to_its_view(turn):
    assert turn.legal_moves() and turn.knowledge.view == turn.view


def some(strategy, wanted):
    """One that is wanted, among as many cases as a user's test tries."""
    return find(strategy, wanted, settings=settings(max_examples=100, phases=[Phase.generate]))


@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_by_default_every_house_rule_comes_up(game):
    rules, states = getattr(testing, f"{game}_rules")(), getattr(testing, f"{game}_states")()
    for rule in game_kind(game).house_rules:
        for made in rules, states.map(lambda state: state.rules):
            found = some(made, lambda rules, it=rule: getattr(rules, it.key) != it.default)
            assert getattr(found, rule.key) != rule.default


def test_by_default_a_bot_meets_a_pick_and_a_turn_with_a_past():
    turns = testing.turns(testing.trumps_states())
    turn = some(turns, lambda turn: turn.events and turn.view.called is not None)
    assert isinstance(turn.legal_moves()[0], trumps.Pick)


@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_any_first_seat_can_be_asked_for(game):
    three = {"decks": st.just(load_deck("cars")), "players": st.just(3), "max_moves": 0}
    states, standard = getattr(testing, f"{game}_states"), st.just(game_kind(game).rules())
    assert some(states(**three, rules=standard, first=st.just(5)), bool).to_move == 2


@pytest.mark.parametrize("states", [testing.trumps_states, testing.quartet_states])
@pytest.mark.parametrize("name", ["decks", "rules", "players"])
def test_a_plain_value_in_place_of_a_strategy_is_refused_at_once(states, name):
    with pytest.raises(SetupError, match=rf"{name} must be a Hypothesis strategy, not 2: .*just"):
        states(**{name: 2})
