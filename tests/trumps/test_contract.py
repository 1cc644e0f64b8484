"""Trumps keeps the contract."""

import attrs
import pytest
from hypothesis import strategies as st

from cardrules import GameOver, SeatOut, TurnPassed, testing, trumps
from tests import any_rules, any_variant
from tests.trumps.positions import PENALTIES

FIELDS = "stacks caller held pot playoff set_aside spent rounds_left rules called picker"
PICKING = st.builds(attrs.evolve, any_rules.trumps_rules(), choose_from=st.integers(2, 6))


def cards(state):
    places = (*state.stacks, *state.held, state.pot, state.set_aside, state.spent)
    return [card for place in places for card in place]


def rebuild(state, **changes):
    position = {name: getattr(state, name) for name in FIELDS.split()}
    return trumps.start(state.deck, **position | changes)


def rearrange(state, seat, rng):
    """Shuffle every face-down card that the seat does not see. No penalty card is ever on top."""
    places = [list(cards) for cards in (*state.stacks, state.set_aside)]
    slots = [(p, i) for p, place in enumerate(places) for i in range(len(place))]
    height = len(state.stacks[seat])
    seen = {(seat, i) for i in range(height if height <= (state.rules.choose_from or 0) else 1)}
    seen |= {(other, 0) for other, card in enumerate(state.shown) if card}
    slots = [slot for slot in slots if slot not in seen]
    hidden = [places[p][i] for p, i in slots]
    rng.shuffle(hidden)
    rng.shuffle(slots)
    hidden.sort(key=lambda card: card in PENALTIES)
    slots.sort(key=lambda slot: slot[1] > 0 and slot[0] < state.players)
    for (p, i), card in zip(slots, hidden, strict=True):
        places[p][i] = card
    return rebuild(state, stacks=places[:-1], set_aside=places[-1])


def follow(view, events):
    """Move the cards as a front end would, knowing no rule."""
    sizes, held = list(view.stack_sizes), [list(cards) for cards in view.held]
    pot, spent, out = view.pot, view.spent, view.out
    playoff, rounds_left, to_move, outcome = view.playoff, view.rounds_left, view.to_move, None
    called, shown = view.called, view.shown
    for event in events:
        assert outcome is None
        match event:
            case trumps.Called(_, called):
                shown = (None,) * view.players
            case trumps.Shown(seat, card, depth):
                assert shown[seat] is None and depth < sizes[seat]
                shown = (*shown[:seat], card, *shown[seat + 1 :])
            case trumps.RoundPlayed(stat=stat, cards=played):
                assert (called, shown) in [(None, ()), (stat, played)]
                called, shown = None, ()
                sizes = [size - bool(card) for size, card in zip(sizes, played, strict=True)]
                rounds_left = None if rounds_left is None else rounds_left - 1
            case trumps.CardsWon(seat, won):
                assert won[len(won) - len(pot) :] == pot
                sizes[seat] += len(won)
                pot, playoff = (), ()
            case trumps.Tied(seats, tied):
                pot = tied + pot
                playoff = seats if view.rules.ties == "tied" else ()
            case trumps.PenaltyTurnedUp(seat, penalty):
                sizes[seat] -= 1
                held[seat].append(penalty)
            case trumps.Stole(seat, penalty, target, count):
                held[seat].remove(penalty)
                spent += (penalty,)
                sizes[target] -= count
                sizes[seat] += count
            case SeatOut(seat):
                out += (seat,)
            case TurnPassed(seat):
                to_move = seat
            case GameOver(outcome):
                to_move, playoff = None, ()
    return attrs.evolve(
        view,
        stack_sizes=tuple(sizes),
        held=tuple(tuple(sorted(cards, key=PENALTIES.index)) for cards in held),
        pot=pot,
        spent=tuple(sorted(spent, key=PENALTIES.index)),
        rounds_left=rounds_left,
        to_move=to_move,
        scores=outcome.scores if outcome else tuple(sizes),
        out=tuple(sorted(out)),
        outcome=outcome,
        called=called,
        picker=to_move if called else None,
        shown=shown,
        **({} if called else roles(view, events, sizes, playoff, to_move)),
    )


def roles(view, events, sizes, playoff, to_move):
    """The caller and the play-off. No event names them, so they follow from the others."""
    caller = view.caller
    best = next((e.best for e in events if isinstance(e, trumps.RoundPlayed)), ())
    if len(best) == 1:
        caller = best[0] if view.rules.caller == "winner" else (caller + 1) % view.players
    if to_move is not None and sizes[to_move]:
        caller, playoff = to_move, tuple(seat for seat in playoff if sizes[seat])
    elif to_move is None and events[-1].outcome.reason in ("round_limit", "first_out"):
        takers = [e.seat for e in events if isinstance(e, trumps.CardsWon)]
        if takers and len(best) != 1:  # the last seat left in a play-off
            caller = takers[0] if view.rules.caller == "winner" else (caller + 1) % view.players
    return {"caller": caller, "playoff": playoff}


def check(states, **options):
    testing.check_contract(
        states, cards=cards, rearrange=rearrange, rebuild=rebuild, follow=follow, **options
    )


def test_trumps_keeps_the_contract_with_any_deck_and_rules():
    check(any_rules.trumps_states())


def test_trumps_keeps_the_contract_in_play_offs():
    rules = any_rules.trumps_rules().map(lambda r: attrs.evolve(r, ties="tied", penalty_cards=True))
    check(any_rules.trumps_states(rules=rules, max_moves=0))


@pytest.mark.heavy
def test_trumps_keeps_the_contract_in_rounds_that_wait_for_a_pick():
    def called(state):
        calls = [move for move in state.legal_moves() if isinstance(move, trumps.Call)]
        return state.play(calls[0]) if calls else state

    states = any_rules.trumps_states(rules=PICKING, max_moves=5).map(called)
    check(states.filter(lambda state: state.picker is not None), max_moves=8)


def test_trumps_keeps_the_contract_whatever_a_variant_answers():
    """It is not followed by its events, since in a last stand none names the caller to come."""
    rules = any_variant.at_random(any_variant.AnyTrumps)
    testing.check_contract(
        any_rules.trumps_states(rules=rules), cards=cards, rearrange=rearrange, rebuild=rebuild
    )


def test_trumps_keeps_the_contract_with_the_cars(cars):
    check(any_rules.trumps_states(decks=st.just(cars), max_moves=100), max_moves=3)
