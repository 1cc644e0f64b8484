import pickle
from collections import Counter
from itertools import permutations
from random import Random

import attrs
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cardrules import CardRulesError, Game, TurnPassed, quartet, trumps
from cardrules.deduction import start as begin
from cardrules.testing import games
from tests.any_rules import trumps_states
from tests.trumps.positions import SPEED, pack, start
from tests.trumps.test_contract import PICKING, rebuild

THREE = {"choose_from": 3}
GAMES = games(trumps_states() | trumps_states(rules=PICKING), max_moves=25)
SEEDS = st.integers(0, 2**32)


def follow(state, seat, *moves):
    """The state after some moves, and what a seat knows of it."""
    known = begin(state.view(seat))
    for move in moves:
        state, events = state.step(move)
        known = known.after(events, state.view(seat))
    return state, known


def every_step(game, data):
    seat = data.draw(st.sampled_from([*range(game.state.players), None]))
    known = begin(game.initial.view(seat))
    yield game.initial, known
    for state, (_, _, events) in zip(game.states[1:], game.steps, strict=True):
        known = known.after(events, state.view(seat))
        yield state, known


def written(known):
    return [" ".join(card or "?" for card in stack) for stack in known.stacks]


def test_at_the_deal_a_seat_knows_its_top_card_and_a_spectator_nothing():
    state = start("A2=1 B2", "A3=2 B3")
    assert written(begin(state.view(1))) == ["? ?", "A3 ?"]
    assert written(begin(state.view(None))) == ["? ?", "? ?"]
    assert begin(state.view(1)).unseen == ("A2", "B2", "B3")


def test_won_cards_and_the_pot_lie_under_the_stack_in_order():
    _, known = follow(start("A2=1 B2=5 C2 D2", "A3=1 B3=2 C3 D3"), None, SPEED, SPEED)
    assert written(known) == ["? ? B2 B3 A2 A3", "? ?"]


def test_a_victim_knows_where_its_stolen_top_card_went_and_the_thief_does_not():
    state, steal = start("red A2 B2", "A3 B3 C3 D3"), trumps.Steal("red", 1)
    assert written(follow(state, 1, steal)[1]) == ["? ? A3 ?", "C3 ?"]
    assert written(follow(state, 0, steal)[1]) == ["A2 ? ? ?", "? ?"]


def test_the_last_unseen_card_is_known_unless_one_was_set_aside():
    state = start("A2=1", "A3=2")
    assert written(begin(state.view(0))) == ["A2", "A3"]
    assert written(begin(start("A2=1", "A3=2", set_aside=["Z1"]).view(0))) == ["A2", "?"]


def test_a_penalty_card_that_was_set_aside_fits_but_a_sample_deals_it():
    state = start("A2 B2", "A3", set_aside=["red"])
    known = begin(state.view(0))
    assert known.fits(state)
    assert {known.sample(Random(seed)).stacks[0] for seed in range(20)} == {("A2", "red")}


def test_final_scores_tell_which_stack_has_a_buried_penalty_card():
    state = start("A2=2 B2 C2 red", "A3=1 B3 C3", rules={"max_rounds": 1})
    _, known = follow(state, None, SPEED)
    samples = [known.sample(Random(seed)) for seed in range(30)]
    assert {sample.stacks[0].index("red") for sample in samples} == {1, 2}


def test_a_short_seat_knows_its_stack_and_where_cards_stolen_from_it_went():
    state = start("red A2 B2 C2 D2", "A3 yellow B3", rules=THREE)
    assert written(begin(state.view(1))) == ["? ? ? ?", "A3 yellow B3"]
    assert written(follow(state, 1, trumps.Steal("red", 1))[1]) == ["? ? ? ? A3 yellow", "B3"]


def test_a_shown_card_is_known_even_to_a_latecomer():
    state, known = follow(start("A2 B2 C2 D2", "A3 B3", rules=THREE), None, SPEED)
    assert written(known) == written(begin(state.view(None))) == ["A2 ? ? ?", "? ?"]
    assert known.sample(Random(1)).shown == ("A2", None)


@given(GAMES, st.data(), SEEDS)
def test_the_true_state_fits_and_a_sample_is_a_position_with_the_same_view(game, data, seed):
    for state, known in every_step(game, data):
        assert known.fits(state) and begin(known.view).fits(state)
        for believed, stack in zip(known.stacks, state.stacks, strict=True):
            assert all(card in (None, real) for card, real in zip(believed, stack, strict=True))
        sample = known.sample(Random(seed))
        assert sample.view(known.view.seat) == known.view
        assert known.fits(sample)
        assert sample == known.sample(Random(seed))
        assert cards_of(sample) == cards_of(state)
        if sample.outcome is None:
            assert rebuild(sample) == sample
        else:
            family_cards = [sum(card in state.deck for card in stack) for stack in sample.stacks]
            assert tuple(family_cards) == state.scores


def cards_of(state):
    return Counter(card for cards in (*state.stacks, state.set_aside) for card in cards)


@given(games(trumps_states(), max_moves=3), st.data(), SEEDS)
def test_two_games_that_look_the_same_give_equal_knowledge(game, data, seed):
    steps = [known for _, known in every_step(game, data)]
    seat, twin = steps[0].view.seat, Game(steps[0].sample(Random(seed)))
    for known, (_, move, events) in zip(steps[1:], game.steps, strict=True):
        if not twin.state.is_legal(move):  # a pick of a card that lies elsewhere in the twin
            break
        twin, seen = twin.step(move)
        if seen != events or twin.state.view(seat) != known.view:
            break
        assert follow(twin.initial, seat, *twin.moves)[1] == known


@pytest.mark.heavy
@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize(
    ("piles", "rules"),
    [
        (["A2=3 red B2=1", "A3=2 B3=4 C3=0"], {}),
        (["A2=3 red B2=1", "A3=2 B3=3"], THREE),
        (["A2=3 yellow", "A3=2 B3=3", "B1*=1"], {"choose_from": 2, "ties": "tied"}),
        (
            ["A2=3 B2=1 C2=2", "A3=2", "B1*=1"],
            THREE | {"end": "first_out", "rivals": "first_family"},
        ),
    ],
)
def test_just_the_games_that_look_the_same_fit_and_it_knows_all_they_share(piles, rules, seat):
    first = start(*piles, rules=rules)
    groups = {}
    for order in map(iter, permutations(card for stack in first.stacks for card in stack)):
        deal = rebuild(first, stacks=[[next(order) for _ in stack] for stack in first.stacks])
        groups.setdefault(begin(deal.view(seat)), set()).add(deal)
    alike = list(groups.items())
    for _ in range(4):
        everything = {state for _, states in alike for state in states}
        for known, states in alike[:: 1 + len(alike) // 60]:
            assert set(filter(known.fits, everything)) == states
            assert known.sample(Random(1)) in states
            by_seat = zip(*(state.stacks for state in states), strict=True)
            assert known.stacks == tuple(tuple(map(shared, zip(*s, strict=True))) for s in by_seat)
            if known.view.shown and known.view.seat is None and known.view.shown[known.view.caller]:
                wins = [caller_wins_with_the_top_cards(state) for state in states]
                assert known.win_chance(known.view.called) == pytest.approx(sum(wins) / len(wins))
        alike = [group for known, states in alike for group in one_move_on(known, states)]


def one_move_on(known, states):
    """Every move in every state, with the results grouped by what the seat saw."""
    groups = {}
    for state in states:
        for after, events in map(state.step, state.legal_moves()):
            groups.setdefault((events, after.view(known.view.seat)), set()).add(after)
    return [(known.after(*seen), group) for seen, group in groups.items()]


def caller_wins_with_the_top_cards(state):
    while state.picker is not None:
        caller, (state, events) = state.caller, state.step(state.legal_moves()[0])
    return any(isinstance(e, trumps.RoundPlayed) and e.best == (caller,) for e in events)


def shared(cards):
    return cards[0] if len(set(cards)) == 1 else None


def test_samples_spread_evenly_over_the_orders_that_fit():
    known, rng = begin(start("A2 B2", "A3 red").view(0)), Random(1)
    counts = Counter(known.sample(rng).stacks for _ in range(2000))
    assert len(counts) == 4
    assert all(430 < count < 570 for count in counts.values())


def test_other_positions_and_other_things_do_not_fit():
    state, known = follow(start("A2=2 B2 C2", "A3=1 B3 C3"), 0, SPEED)
    assert known.fits(rebuild(state, stacks=[["B2", "C3", "A2", "A3"], ["C2", "B3"]]))
    assert not known.fits(rebuild(state, stacks=[["B2", "C2", "A3", "A2"], ["B3", "C3"]]))
    assert not known.fits(rebuild(state, caller=1))
    assert not begin(trumps.deal(pack(), 3).view(2)).fits(trumps.deal(pack(), 2))
    assert not known.fits(quartet.deal(pack()))


def test_knowledge_is_a_value():
    _, known = follow(start("A2=2 B2 C2", "A3=1 B3 C3"), 0, SPEED)
    assert {pickle.loads(pickle.dumps(known))} == {known}
    assert known != begin(known.view)
    assert repr(known) == (
        "<TrumpsKnowledge seat=0, stacks=(('B2', None, 'A2', 'A3'), (None, None))>"
    )
    with pytest.raises(AttributeError):
        known.view = None


@given(GAMES.filter(lambda game: game.move_count > 1), st.data())
def test_a_move_that_is_left_out_or_told_twice_is_refused(game, data):
    first, second, third = [known for _, known in every_step(game, data)][:3]
    once, twice = game.steps[0][2], game.steps[1][2]
    if len({first.view.stack_sizes, second.view.stack_sizes, third.view.stack_sizes}) == 3:
        for known, events, view in [(first, (), second.view), (second, once, second.view)]:
            with pytest.raises(CardRulesError, match="Pass each move's events once"):
                known.after(events, view)
    assert first.after(once, second.view).after(twice, third.view) == third


def won_by_seat_0(*cards, caller=0):
    return [trumps.RoundPlayed(caller, "speed", cards, (0, 1), (0,)), trumps.CardsWon(0, cards)]


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        (won_by_seat_0("C2", "A3"), "the stacks"),
        (won_by_seat_0("A2", "B2"), "in two places"),
        (won_by_seat_0("A2", "Q9"), "not in the deck"),
        (won_by_seat_0("A2", "A3", caller=1), "to move"),
        (won_by_seat_0("A2", "A3", "B3"), "not at the table"),
        ([*won_by_seat_0("A2", "A3"), TurnPassed(1)], "to move"),
        ([trumps.Stole(0, "red", 1, 2)], "the stacks"),
        ([quartet.Drew(0)], "the stacks"),
        (None, "events must be a list or a tuple"),
    ],
)
def test_events_that_cannot_have_happened_are_refused(events, cause):
    state = start("A2=2 B2 C2", "A3=1 B3 C3")
    with pytest.raises(CardRulesError, match=cause):
        begin(state.view(0)).after(events, state.play(SPEED).view(0))


def test_a_pick_that_is_left_out_is_refused_though_no_stack_changed_its_height():
    state = start("A2 B2", "A3 B3", rules=THREE).play(SPEED)
    after, events = state.play(trumps.Pick("B2")).step(trumps.Pick("A3"))
    with pytest.raises(CardRulesError, match="to move"):
        begin(state.view(None)).after(events, after.view(None))


def test_a_wrong_view_or_generator_is_refused():
    state = start("A2=2 B2", "A3=1 B3")
    known, (after, events) = begin(state.view(0)), state.step(SPEED)
    with pytest.raises(CardRulesError, match="another seat"):
        known.after(events, after.view(1))
    with pytest.raises(CardRulesError, match="not a 'State' object"):
        known.after(events, after)
    with pytest.raises(CardRulesError, match="the stacks hold more"):
        begin(attrs.evolve(known.view, stack_sizes=(9, 9)))
    with pytest.raises(CardRulesError, match="rng must be a random"):
        known.sample(7)


# --- The odds of a round


def chance(state, seat=0, stat="speed"):
    return begin(state.view(seat)).win_chance(stat)


def test_a_tie_is_no_win_and_a_missing_value_loses():
    state = start("A2=5 B2=5", "A3=1 B3=9 C3")
    assert chance(state) == chance(state, stat="weight") == 2 / 4


def test_a_seat_has_the_chance_of_its_best_card_until_it_has_picked():
    state = start("A2=1 B2=5", "A3=2 B3=3 C3=9", rules={"choose_from": 3})
    assert chance(state) == chance(state.play(SPEED)) == 2 / 3
    assert chance(state.play(SPEED).play(trumps.Pick("A2"))) == 0


def test_a_rival_that_has_yet_to_pick_counts_with_its_top_card():
    state = start("A2=5", "A3=1 B3=9", rules={"choose_from": 2})
    assert chance(state) == chance(state.play(SPEED)) == 1 / 2


def test_a_seat_that_is_not_in_the_round_has_no_chance():
    state = start("A2=1 B2", "A3=1 B3", "A4=0 B4=9", rules={"ties": "tied"}).play(SPEED)
    assert chance(state, seat=2) == 0
    assert chance(start("A2=1", "A3=2", ""), seat=2) == 0
    assert chance(start("A2=2", "A3=1").play(SPEED)) == 0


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


def test_a_move_is_refused_with_a_view_that_has_other_penalty_cards_or_rounds_left():
    deck, rules = pack("AB", 1, 1), trumps.Rules(max_rounds=9)
    stacks = [["A2", "B2", "A4"], ["A3", "B3", "B4"]]
    state = trumps.start(deck, stacks, held=[["red"], ["yellow"]], rules=rules)
    known = begin(state.view(0))
    after, events = state.step(state.legal_moves()[0])
    assert known.after(events, after.view(0)).fits(after)
    for slip in {"rounds_left": 7}, {"held": ((), ("yellow",)), "spent": ("red",)}:
        with pytest.raises(CardRulesError, match="face-up cards and rounds left"):
            known.after(events, attrs.evolve(after.view(0), **slip))
