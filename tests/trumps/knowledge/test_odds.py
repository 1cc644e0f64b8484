from itertools import permutations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cardrules import CardRulesError, trumps
from cardrules.testing import games
from cardrules.trumps.knowledge import begin, round_odds
from tests.any_rules import trumps_states
from tests.trumps.knowledge.test_knowledge import every_step, follow
from tests.trumps.positions import SPEED, start


def chance(state, seat=0, stat="speed"):
    return begin(state.view(seat)).win_chance(stat)


def test_a_tie_is_no_win_and_a_missing_value_loses():
    state = start("A2=5 B2=5", "A3=1 B3=9 C3")
    assert chance(state) == chance(state, stat="weight") == 2 / 4
    assert round_odds(state.view(0), "speed", "A2", [], ["B2", "A3", "B3", "C3"], 1) == (0.5, 0.25)


@pytest.mark.parametrize(
    ("rule", "expected"), [("compare", 2 / 3), ("loses", 1 / 3), ("wins", 1), ("off", 1 / 3)]
)
def test_the_super_trump_rule_counts(rule, expected):
    assert chance(start("C3*=5 A1=1", "B1=9 B2=9", rules={"super_trump": rule})) == expected


def test_the_rivals_rule_counts():
    cards = "C3*=5 A2=9", "A3=9 B1=1"
    assert (chance(start(*cards)), chance(start(*cards, rules={"rivals": "first_family"}))) == (
        1,
        1 / 3,
    )


def test_a_seat_has_the_chance_of_its_best_card_until_it_has_picked():
    state = start("A2=1 B2=5", "A3=2 B3=3 C3=9", rules={"choose_from": 3})
    assert chance(state) == chance(state.play(SPEED)) == 2 / 3
    assert chance(state.play(SPEED).play(trumps.Pick("A2"))) == 0


def test_a_picker_knows_the_card_that_was_shown():
    state = start("A2=4 B2=8 C2=9", "A3=1 B3=5", rules={"choose_from": 2})
    assert (chance(state, seat=1), chance(state.play(SPEED), seat=1)) == (1 / 3, 1)


def test_a_rival_that_has_yet_to_pick_counts_with_its_top_card():
    state = start("A2=5", "A3=1 B3=9", rules={"choose_from": 2})
    assert chance(state) == chance(state.play(SPEED)) == 1 / 2


def test_a_remembered_card_makes_the_round_certain():
    _, known = follow(start("A2=1 B2=9 C2=5 D2=0", "A3=2"), 0, SPEED)
    assert (known.win_chance("speed"), known.win_chance("weight")) == (1, 0)


def test_a_seat_that_is_not_in_the_round_has_no_chance():
    state = start("A2=1 B2", "A3=1 B3", "A4=0 B4=9", rules={"ties": "tied"}).play(SPEED)
    assert chance(state, seat=2) == 0
    assert chance(start("A2=1", "A3=2", ""), seat=2) == 0
    assert chance(start("A2=2", "A3=1").play(SPEED)) == 0


def test_a_spectator_gets_the_callers_chance():
    _, known = follow(start("A2=1 B2=0", "A3=2 B3=3", "A4=9"), None, SPEED)
    assert known.view.caller == 2
    assert known.win_chance("speed") == 1


@pytest.mark.parametrize("stat", ["sped", None, ["speed"]])
def test_an_unknown_stat_is_refused_with_the_known_ones(stat):
    with pytest.raises(CardRulesError, match="must be one of 'speed', 'weight'"):
        chance(start("A2", "A3"), stat=stat)


@given(games(trumps_states(max_moves=2), max_moves=2), st.data())
def test_the_chance_is_that_of_playing_every_possible_round(game, data):
    state, known = [step for step in every_step(game, data) if not step[0].outcome][-1]
    seat = state.caller if known.view.seat is None else known.view.seat
    playing = [s for s in state.playoff or range(state.players) if state.stacks[s]]
    tops = [known.stacks[s][0] for s in playing]
    assume(seat in playing and len(playing) > 1 and len(known.unseen) ** tops.count(None) < 2000)
    stat = data.draw(st.sampled_from(state.deck.stats)).key
    picks = known.view.seat is not None and not (state.shown and state.shown[seat])
    own = [card for card in known.view.stack if card in state.deck] if picks else []
    place, chances = playing.index(seat), []
    for card in own or [tops[place]]:
        tops[place], results = card, []
        for drawn in map(list, permutations(known.unseen, tops.count(None))):
            cards = [[top or drawn.pop()] for top in tops]
            table = trumps.start(state.deck, cards, rules=state.rules)
            results.append(table.step(trumps.Call(stat))[1][0].best == (place,))
        chances.append(sum(results) / len(results))
    assert known.win_chance(stat) == pytest.approx(max(chances))
