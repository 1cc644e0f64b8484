"""A report is accepted if some deal fits it, and else refused with the facts that rule it out."""

import pickle
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import CardRulesError, SetupError, bots, deduction, present, quartet
from cardrules.deduction import Notes, ReportError
from cardrules.testing import SEEDS, quartet_decks
from tests.any_rules import quartet_rules
from tests.quartet.histories import every_deal
from tests.quartet.notes.tables import dealt, every_report, notes_of, opening, reported, seen, told
from tests.quartet.positions import pack

ANN = notes_of("A1 A2 B1 C1")
FISH = notes_of("A1 B1", hand_size=2, ask="family", lucky_draw=True)


def refused(notes, *lines):
    notes = told(notes, *lines[:-1])
    with pytest.raises(ReportError) as caught:
        notes.read(lines[-1])
    return caught.value


@pytest.mark.parametrize(
    ("lines", "numbers", "fact"),
    [
        (["ben a1 no"], (), "you were dealt just A1 A1 and A2 A2"),
        (["ben b2 no", "me b1 no"], (), "you were dealt just B1"),
        (["ben b2 no", "cleo b2 no"], (), "Cleo did not"),
        (["ben b2 no", "me b3 no", "ben b2 yes"], (1,), "Ben did not have B2"),
        (["ben b2 no", "me b3 no", "ben b3 yes"], (2,), "Ben asked for B3 B3, and so did not"),
        (["ben b2 yes", "ben c2 no", "cleo b2 yes"], (1,), "Ben handed B2 B2 to Ann"),
        (["ben b2 yes", "ben c2 no", "me b2 no"], (1,), "Ben handed B2 B2 to Ann"),
        (["ben a3 yes", "ben a4 no", "me a1 yes"], (1, 2), "and so had a card of its family"),
        (["ben a3 yes", "ben a4 yes", "lays", "ben a1 no"], (3,), "Ann laid down quartet A"),
        (["ben a3 no", "cleo me c1 yes"], (1,), "Ben did not have A3 A3. It is Ben's turn"),
        (["ben a3 yes", "ben me b1 yes"], (1,), "to Ann. It is Ann's turn"),
        (["ben c2 yes", "ben b2 yes", "cleo a3 yes", "ben c3 no", "cleo b2 yes"], (2,), "B2"),
        (["me me a3 no"], (), "must ask another"),
        (["ben lays b"], (), "you were dealt just B1"),
    ],
)
def test_a_refusal_names_the_earlier_fact(lines, numbers, fact):
    error = refused(ANN, *lines)
    assert error.contradicts == numbers
    assert fact in str(error)
    assert all(f"report {number}," in str(error) for number in numbers)


def test_a_hand_that_would_be_too_large_is_found_by_counting():
    notes = notes_of("A1 B1 C1", size=3, any_family=True)
    error = refused(notes, "ben a2 no", "me a3 no", "ben b2 no", "me b3 no")
    assert error.contradicts == (1, 2, 3)
    assert "the number of cards that each player has" in str(error)


def test_a_quartet_that_was_not_reported_is_blamed_later():
    notes = notes_of("A1 A2 A3 B1")
    error = refused(notes, "ben b2 no", "ben lays c")
    assert "After the deal, Ben laid down no quartet C" in str(error)


@pytest.mark.parametrize(
    ("lines", "numbers", "fact"),
    [
        (["ben c no"], (), "dealt no card of family C"),
        (["ben a no", "c1", "me b no"], (), "you were dealt just B1"),
        (["ben a no", "c1", "me c no"], (2,), "you drew C1"),
        (["ben a no", "b1"], (), "you were dealt just B1"),
        (["ben a yes", "a2", "ben a yes"], (2,), "kept none of that family"),
        (["ben a yes", "a2", "gave a3"], (2,), "handed over are A2"),
        (["ben a yes", "gave b2"], (), "B2 B2 is not what was asked for"),
        (["ben a yes", "ben b no"], (), "Which cards did Ben hand over?"),
        (["ben a no", "ben me b yes"], (), "Which card did you draw?"),
        (["ben a no", "gave a2"], (), "if the answer was yes"),
        (["me drew c1"], (), "no card to draw now"),
        (["ben drew c1"], (), "Ben has no card to show"),
        (["ben a no", "c1", "cleo b no", "drew c2"], (), "not what was asked for"),
    ],
)
def test_go_fish_has_refusals_of_its_own(lines, numbers, fact):
    error = refused(FISH, *lines)
    assert error.contradicts == numbers
    assert fact in str(error)


def test_nobody_asks_an_empty_hand():
    short = notes_of("A1 B1", families="AB", size=3)
    assert "Ben has no cards" in str(refused(short, "ben a2 yes", "ben b2 yes", "ben a3 no"))


def test_a_refusal_is_english_until_it_is_described_and_can_be_pickled():
    notes = Notes(ANN.deck, 3, 0, ANN.dealt, names=ANN.names, lang="el")
    error = pickle.loads(pickle.dumps(refused(notes, "ben b2 ναι", "cleo b2 ναι")))
    assert str(error).startswith("That cannot be true.") and error.contradicts == (1,)
    assert "Σημείωση 1, Ben" in present.describe(error, lang="el")
    assert "Σημείωση 1, Βάσω" in present.describe(error, names=["Α", "Βάσω", "Γ"], lang="el")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hand": "A1 A2 B1"}, "dealt 4 cards, not 3"),
        ({"hand": ["A1", "A2", "B1", "a1"]}, "listed twice"),
        ({"hand": ["A1", "A2", "B1", 3]}, "a card"),
        ({"hand": None}, "the cards"),
        ({"seat": 3}, "seat"),
        ({"players": 1}, "players"),
        ({"first": 3}, "first"),
        ({"names": ["Ann"]}, "one for each"),
        ({"rules": "poker"}, "no preset"),
        ({"lang": "xx"}, "lang"),
        ({"deck": "cars"}, "deck"),
    ],
)
def test_no_game_begins_like_this(changes, words):
    with pytest.raises(CardRulesError, match=words):
        Notes(**{"deck": ANN.deck, "players": 3, "seat": 0, "hand": ANN.dealt} | changes)


def test_the_lowest_seats_get_the_extra_cards():
    cars = cardrules.load_deck("cars")
    eleven = [card.code for card in cars.cards[::3]]
    assert Notes(cars, 3, 1, eleven).knowledge().view.hand_sizes == (11, 11, 10)
    with pytest.raises(SetupError) as caught:
        Notes(cars, 3, 2, eleven)
    assert "dealt 10 cards, but the list has 11" in present.describe(caught.value)


@pytest.mark.parametrize("arguments", [(0, 3, "A3", True), (0, 1, 3, True), (0, 1, "A3", "no")])
def test_a_programmers_slip_is_an_error_of_the_library(arguments):
    with pytest.raises(CardRulesError):
        reported(ANN, ("asked", *arguments))


# --- Games that the engine plays, under generated house rules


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
    deals = every_deal([card.code for card in deck], hands[seat], seat, list(map(len, hands)))
    worlds = [opening(deck, rules, *deal, first, seat) for deal in deals]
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
