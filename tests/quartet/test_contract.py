"""Quartet keeps the contract."""

import attrs
import pytest
from hypothesis import strategies as st

import cardrules
from cardrules import GameOver, SeatOut, TurnPassed, quartet, testing
from tests import any_rules, any_variant

FIELDS = ("hands", "stock", "quartets", "to_move", "rules")


def cards(state):
    laid = [state.deck.families[key] for keys in state.quartets for key in keys]
    return [card for place in (*state.hands, state.stock, *laid) for card in place]


def rebuild(state, **changes):
    return quartet.start(state.deck, **{name: getattr(state, name) for name in FIELDS} | changes)


def rearrange(state, seat, rng):
    """Swap cards among the other hands and the stock. No hand ever has a complete family."""
    places = [list(cards) for cards in (*state.hands, state.stock)]
    slots = [(p, i) for p, place in enumerate(places) if p != seat for i in range(len(place))]
    families = [set(codes) for codes in state.deck.families.values()]
    for _ in slots:
        (p, i), (q, j) = rng.choices(slots, k=2)
        places[p][i], places[q][j] = places[q][j], places[p][i]
        hands = [places[k] for k in (p, q) if k < state.players]
        if any(family.issubset(hand) for hand in hands for family in families):
            places[p][i], places[q][j] = places[q][j], places[p][i]
    return rebuild(state, hands=places[:-1], stock=places[-1])


def follow(view, events):
    """Move the cards as a front end would, knowing no rule."""
    sizes, stock_size, out = list(view.hand_sizes), view.stock_size, view.out
    laid, to_move, outcome = {}, view.to_move, None
    for event in events:
        assert outcome is None
        match event:
            case quartet.Asked(seat, target, _, hit) if view.rules.ask == "card":
                sizes[seat] += hit
                sizes[target] -= hit
            case quartet.Gave(seat, to, given):
                sizes[seat] -= len(given)
                sizes[to] += len(given)
            case quartet.Drew(seat):
                sizes[seat] += 1
                stock_size -= 1
            case quartet.Laid(seat, family):
                sizes[seat] -= len(view.deck.families[family])
                laid[family] = seat
            case SeatOut(seat):
                out += (seat,)
            case TurnPassed(seat):
                to_move = seat
            case GameOver(outcome):
                to_move = None
    quartets = tuple(
        tuple(key for key in view.deck.families if key in keys or laid.get(key) == seat)
        for seat, keys in enumerate(view.quartets)
    )
    return attrs.evolve(
        view,
        hand_sizes=tuple(sizes),
        stock_size=stock_size,
        quartets=quartets,
        families=tuple(key for key in view.families if key not in laid),
        to_move=to_move,
        scores=tuple(map(len, quartets)),
        out=tuple(sorted(out)),
        outcome=outcome,
    )


def check(states, **options):
    testing.check_contract(
        states, cards=cards, rearrange=rearrange, rebuild=rebuild, follow=follow, **options
    )


def test_quartet_keeps_the_contract_with_any_deck_and_rules():
    check(any_rules.quartet_states())


def test_quartet_keeps_the_contract_whatever_a_variant_answers():
    check(any_rules.quartet_states(rules=any_variant.at_random(any_variant.AnyQuartet)))


def test_quartet_keeps_the_contract_with_the_cars(cars):
    check(any_rules.quartet_states(decks=st.just(cars), max_moves=200), max_moves=3)


@pytest.mark.heavy
@pytest.mark.parametrize("preset", ["go-fish", "7-familles"])
def test_quartet_keeps_the_contract_under_a_preset_with_the_standard_pack(preset):
    deck = cardrules.load_deck("standard")
    rules = cardrules.deal("quartet", deck, 4, rules=preset).rules
    states = any_rules.quartet_states(
        decks=st.just(deck), rules=st.just(rules), players=st.integers(2, 6), max_moves=150
    )
    check(states, max_moves=3)
