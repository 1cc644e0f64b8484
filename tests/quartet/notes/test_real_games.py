"""Notes of games that the engine plays, under generated house rules."""

from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import bots, deduction, quartet
from cardrules.testing import quartet_decks
from tests.any_rules import quartet_rules
from tests.quartet.notes.tables import dealt, every_deal, every_report, opening, reported, seen
from tests.quartet.positions import pack

SEEDS = st.integers(0, 2**32)


def fitted(rules, deck, players):
    size = rules.hand_size and min(rules.hand_size, len(deck) // players)
    return attrs.evolve(rules, hand_size=size)


def follow(deck, players, rules, rng, moves, odds_every=1):
    """Report a random game, and hold the notes to a followed `Game` after each move."""
    seat, first = rng.randrange(players), rng.randrange(players)
    hands, stock = dealt(deck, players, rules, rng)
    state, reports = opening(deck, rules, hands, stock, first, seat)
    notes = deduction.Notes(deck, players, seat, hands[seat], rules=rules, first=first)
    game = cardrules.Game(state)
    while True:
        for report in reports:
            notes = reported(notes, report)
        known = deduction.knowledge(game, seat)
        assert notes.awaited is None and notes.knowledge() == known
        assert (notes.to_move, notes.outcome) == (game.state.to_move, game.outcome)
        if game.move_count % odds_every == 0:
            assert [notes.odds(c.code) for c in deck] == [known.odds(c.code) for c in deck]
            if notes.to_move == seat:
                turn = bots.Turn(known.view, rng=Random(3), events=game.events, knowledge=known)
                assert notes.advice(seed=3) == bots.expert(turn)
        if game.outcome or game.move_count == moves:
            return notes
        before = game.state
        game, events = game.step(rng.choice(before.legal_moves()))
        reports = seen(before, events, seat)


@pytest.mark.heavy
@given(quartet_decks(), quartet_rules(), st.integers(2, 5), SEEDS)
def test_every_report_of_a_real_game_is_accepted_and_gives_the_same_odds(
    deck, rules, players, seed
):
    players = min(players, len(deck))
    notes = follow(deck, players, fitted(rules, deck, players), Random(seed), 25, odds_every=5)
    assert deduction.Notes.loads(notes.dumps()) == notes


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("name", "players", "preset"),
    [("standard", 4, "go-fish"), ("standard", 2, "go-fish"), ("cars", 3, "7-familles")],
)
def test_a_whole_game_on_a_full_pack_can_be_reported(name, players, preset):
    deck = cardrules.load_deck(name)
    rules = cardrules.game_kind("quartet").rules_for(deck, players, preset)
    assert follow(deck, players, rules, Random(1), 2_000, odds_every=40).outcome


def test_a_short_game_gives_the_same_knowledge():
    assert follow(pack("ABC", 3), 3, quartet.Rules(hand_size=2), Random(1), 500).outcome


def could_follow(worlds, said, report, seat):
    """The deals in which the move under way, or the next, has all the reports so far and this one.

    A world is a state and the reports of the move that led to it.
    """
    if report[0] != "asked":
        wanted = [*said, report]
        fresh = report not in said
        return [(s, all_) for s, all_ in worlds if fresh and all(r in all_ for r in wanted)]
    move, found = quartet.Ask(*report[2:4]), []
    for state, reports in worlds:
        if sorted(reports) == sorted(said) and state.is_legal(move, seat=report[1]):
            after, events = state.step(move)
            if (sequel := seen(state, events, seat))[0] == report:
                found.append((after, sequel))
    return found


@pytest.mark.heavy
@given(
    st.sampled_from([("ABC", 2), ("AB", 3), ("ABCD", 2), ("AB", 4)]),
    quartet_rules(),
    st.integers(2, 3),
    st.sampled_from([None, 1, 2, 2, 3]),
    SEEDS,
)
def test_a_report_is_accepted_exactly_when_some_deal_fits(shape, rules, players, size, seed):
    deck, rng = pack(*shape), Random(seed)
    size = size and max(size, len(deck) // 4)  # which keeps the stock's orders few
    rules = fitted(attrs.evolve(rules, hand_size=size), deck, players)
    seat, first = rng.randrange(players), rng.randrange(players)
    hands, _ = dealt(deck, players, rules, rng)
    worlds = [opening(deck, rules, *deal, first, seat) for deal in every_deal(deck, hands, seat)]
    notes, said = deduction.Notes(deck, players, seat, hands[seat], rules=rules, first=first), []
    for _ in range(12):
        complete = [state for state, reports in worlds if sorted(reports) == sorted(said)]
        assert (notes.awaited is None) == bool(complete)
        accepted = []
        claims = every_report(deck, rules, players, notes.to_move or 0)
        for report in rng.sample(claims, min(len(claims), 40)):
            if report[0] == "gave" and (any(r[0] == "gave" for r in said) or is_asked(said, seat)):
                continue  # to repeat what is known is allowed, and is tested elsewhere
            fitting = could_follow(worlds, said, report, seat)
            try:
                accepted.append((reported(notes, report), report, fitting))
                assert fitting, report
            except deduction.ReportError:
                # A true report is refused only if one that comes before it is still missing.
                in_order = [*said, report] if report[0] != "asked" else [report]
                assert not any(all_[: len(in_order)] == in_order for _, all_ in fitting), report
        if not accepted:
            return
        notes, report, worlds = rng.choice(accepted)
        said = [report] if report[0] == "asked" else [*said, report]


def is_asked(said, seat):
    return any(report[0] == "asked" and report[2] == seat for report in said)
