"""Which cards go where."""

from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import CardRulesError, quartet, rooms, testing, trumps
from cardrules.present import Movement, Place, movements
from examples import war
from tests import any_rules
from tests.any_variant import AnyQuartet, AnyTrumps, at_random

pytestmark = pytest.mark.usefixtures("own_registry")

STATES = st.one_of(
    any_rules.trumps_states(max_moves=0),
    any_rules.quartet_states(max_moves=0),
    any_rules.trumps_states(rules=at_random(AnyTrumps), max_moves=0),
    any_rules.quartet_states(rules=at_random(AnyQuartet), max_moves=0),
)
GAMES = testing.games(STATES, max_moves=80)
POT, SPENT, STOCK = Place("pot"), Place("spent"), Place("stock")


def by_seat(kind, values):
    return {Place(kind, seat): value for seat, value in enumerate(values)}


def counts_in(view):
    if isinstance(view, trumps.View):
        own = by_seat("stack", view.stack_sizes) | by_seat("held", map(len, view.held))
        return Counter(own | {POT: len(view.pot), SPENT: len(view.spent)})
    laid = [sum(len(view.deck.families[key]) for key in keys) for keys in view.quartets]
    return Counter(
        by_seat("hand", view.hand_sizes) | by_seat("laid", laid) | {STOCK: view.stock_size}
    )


def places_in(state):
    """Where each family card really is."""
    if isinstance(state, trumps.State):
        piles = by_seat("stack", state.stacks) | {POT: state.pot}
    else:
        laid = [[c for key in keys for c in state.deck.families[key]] for keys in state.quartets]
        piles = by_seat("hand", state.hands) | by_seat("laid", laid) | {STOCK: state.stock}
    return {card: place for place, pile in piles.items() for card in pile if card in state.deck}


def named_by(event, deck):
    if isinstance(event, quartet.Laid):
        return deck.families[event.family]
    return *getattr(event, "cards", ()), getattr(event, "card", ""), getattr(event, "penalty", "")


def each_move(game):
    states = game.states
    return zip(states, (step.events for step in game.steps), states[1:], strict=False)


@given(GAMES)
def test_they_lead_from_each_views_counts_to_the_next_and_never_draw_on_an_empty_place(game):
    for before, events, after in each_move(game):
        counts = counts_in(before.view(None))
        for movement in movements(before.view(None), events):
            assert 0 < movement.count <= counts[movement.source]
            assert movement.source != movement.target
            assert len(movement.cards) in (0, movement.count)
            counts[movement.source] -= movement.count
            counts[movement.target] += movement.count
        assert counts == counts_in(after.view(None))


@given(GAMES)
def test_they_name_no_card_that_the_events_do_not_and_are_the_same_for_every_seat(game):
    for before, events, _ in each_move(game):
        moved = movements(before.view(None), events)
        told = {card for event in events for card in named_by(event, before.deck)}
        assert {card for movement in moved for card in movement.cards} <= told
        assert {movements(before.view(seat), events) for seat in range(before.players)} == {moved}


@given(GAMES)
def test_a_named_card_leaves_the_place_where_it_is_and_ends_where_the_state_has_it(game):
    for before, events, after in each_move(game):
        places, moved = places_in(before), set()
        for movement in movements(before.view(None), events):
            for card in set(movement.cards) & places.keys():
                was_drawn = places[card] == STOCK and movement.target.kind == "laid"
                assert places[card] == movement.source or was_drawn
                places[card] = movement.target
                moved.add(card)
        assert {card: places[card] for card in moved}.items() <= places_in(after).items()


@given(GAMES, st.integers(0, 80))
def test_several_moves_at_once_give_what_they_give_one_by_one(game, skipped):
    moves = list(each_move(game))[skipped % (game.move_count + 1) :]
    one_by_one = [each for state, events, _ in moves for each in movements(state.view(0), events)]
    together = (event for _, events, _ in moves for event in events)
    first = moves[0][0] if moves else game.state
    assert movements(first.view(0), together) == tuple(one_by_one)


def moved_by(state, move):
    return [
        (*spelt_out(each.source), *spelt_out(each.target), each.cards or each.count)
        for each in movements(state.view(None), state.step(move)[1])
    ]


def spelt_out(place):
    return (place.kind,) if place.seat is None else (place.kind, place.seat)


def test_a_round_goes_to_the_table_from_the_caller_and_then_with_the_pot_to_the_winner(cars):
    stacks = [["A1", "B1"], ["G1", "red", "C1"]]
    state = trumps.start(cars, stacks, caller=1, pot=["D1", "D2"])
    assert cars["A1"].values["power"] > cars["G1"].values["power"]
    assert moved_by(state, trumps.Call("power")) == [
        ("stack", 1, "table", 1, ("G1",)),
        ("stack", 0, "table", 0, ("A1",)),
        ("table", 0, "stack", 0, ("A1",)),
        ("table", 1, "stack", 0, ("G1",)),
        ("pot", "stack", 0, ("D1", "D2")),
        ("stack", 1, "held", 1, ("red",)),
    ]


def test_a_steal_spends_its_card_face_up_and_takes_the_others_face_down(cars):
    state = trumps.start(cars, [["A1"], ["B1", "B2", "B3"]], held=[["red"], []])
    assert moved_by(state, trumps.Steal("red", 1)) == [
        ("held", 0, "spent", ("red",)),
        ("stack", 1, "stack", 0, 2),
    ]


def test_a_card_that_is_shown_before_a_pick_stays_on_its_stack(cars):
    stacks = [["A1", "A2", "A3"], ["B1", "B2"]]
    state = trumps.start(cars, stacks, rules=trumps.Rules(choose_from=2))
    assert moved_by(state, trumps.Call("power")) == []
    assert moved_by(state.play(trumps.Call("power")), trumps.Pick("B2"))[:2] == [
        ("stack", 0, "table", 0, ("A1",)),
        ("stack", 1, "table", 1, ("B2",)),
    ]


def test_a_drawn_card_is_face_down_unless_the_draw_is_lucky(cars):
    hands, rules = [["A1", "A2", "A3", "B1"], ["B2", "B3"]], quartet.Rules(lucky_draw=True)
    state = quartet.start(cars, hands, stock=["A4", "B4"], rules=attrs.evolve(rules, hand_size=4))
    laid = ("hand", 0, "laid", 0, ("A1", "A2", "A3", "A4"))
    assert moved_by(state, quartet.Ask(1, "A4")) == [("stock", "hand", 0, ("A4",)), laid]
    assert moved_by(state, quartet.Ask(1, "B4")) == [("stock", "hand", 0, 1), laid]
    assert moved_by(state, quartet.Ask(1, "B2")) == [("hand", 1, "hand", 0, ("B2",))]


@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_a_rooms_updates_will_do_and_a_new_deal_or_an_undo_moves_nothing(cars, game):
    def between(room, later):
        return movements(room.update(0).view, later.update(0, since=room.version).events)

    waiting = rooms.Room(game, cars, 2, seed=1).sit("Ann")
    dealt = waiting.fill()
    played = dealt.play(0, dealt.view(0).legal_moves()[0]).run_bots().stand_in(0)
    assert between(dealt, played) == movements(dealt.view(0), played.game.events) != ()
    assert between(waiting, played) == between(played, played.undo(0)) == ()
    assert between(played, played.stop().rematch().run_bots()) == ()


def test_events_that_cannot_have_followed_the_view_are_refused(cars):
    state = trumps.start(cars, [["A1", "B1"], ["G1", "C1"]], pot=["D1"])
    after, events = state.step(trumps.Call("power"))
    for view, some in (after.view(0), events), (state.view(0), events[1:]):
        with pytest.raises(CardRulesError, match="do not follow this view"):
            movements(view, some)
    with pytest.raises(CardRulesError, match="'Drew' object is no event of trumps"):
        movements(state.view(0), [quartet.Drew(0)])
    with pytest.raises(CardRulesError, match="'State' object is no event of trumps"):
        movements(state.view(0), (after, events))


def test_a_game_from_outside_moves_nothing_until_it_supplies_its_own():
    def own(view, events):
        for event in events:
            if isinstance(event, war.Flipped):
                yield Movement(Place("stack", event.seat), Place("table"), 1, (event.card,))

    state = cardrules.deal("war", war.DECK, seed=1)
    events = state.step(war.Flip())[1]
    assert movements(state.view(0), events) == ()
    cardrules.register(attrs.evolve(cardrules.game_kind("war"), movements=own))
    [movement] = movements(state.view(0), events)
    assert movement == Movement(Place("stack", 0), Place("table"), 1, state.stacks[0][:1])
