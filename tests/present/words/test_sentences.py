"""Events, moves, errors and rules as sentences."""

import pickle
import random
from collections import defaultdict
from enum import StrEnum
from itertools import product
from typing import get_args

import attrs
import pytest

import cardrules
from cardrules import Card, CardRulesError, Deck, Outcome, SeatOut, quartet, trumps
from cardrules.present import describe, how_to_play, languages, phrase, rules_text
from tests.present.awkward import MARKUP, saying

WEIGHTS = {"A1 Cat": 4.5, "A2 Dog": 30, "B1 Ant": None, "B2 Bee": 1, "C1 Cod": 30, "C2 Eel": 2}
PETS = [Card(*pet.split(), {"kg": kg}, super_trump=pet == "B2 Bee") for pet, kg in WEIGHTS.items()]
DECK = Deck("Pets", PETS, [cardrules.Stat("kg", "Weight", "kg")], family_names={"A": "Furry"})
DECK = attrs.evolve(DECK, yellow=1, red=1)
NAMES = ["Ann", "Bob", "Cy"]
GAMES = ("trumps", "quartet")
Other = StrEnum("Other", ["draw", "own_card"])  # a third game's codes, spelt like ours

ALL_CARDS = Outcome((1,), (0, 6), trumps.Ending.ALL_CARDS)
DRAW = Outcome((0, 1), (0, 0), trumps.Ending.DRAW)
ALL_LAID = Outcome((0, 2), (1, 0, 1), quartet.Ending.ALL_LAID)
SAID = {
    "Call Weight.": trumps.Call("kg"),
    "Play the red card against Bob.": trumps.Steal("red", 1),
    "Play A2 Dog.": trumps.Pick("A2"),
    "Ann calls Weight.": trumps.Called(0, "kg"),
    "Bob shows A2 Dog.": trumps.Shown(1, "A2", 2),
    "Cy calls Weight. Cy shows B1 Ant with no value and Ann shows A1 Cat with 4.5 kg. "
    "Ann wins the round.": trumps.RoundPlayed(2, "kg", ("A1", None, "B1"), (0, 2), (0,)),
    "Ann takes 1 card.": trumps.CardsWon(0, ("A1",)),
    "Ann, Bob and Cy tie, and 2 cards go into the pot.": trumps.Tied((0, 1, 2), ("A1", "A2")),
    "Bob turns up a yellow card.": trumps.PenaltyTurnedUp(1, "yellow"),
    "Ann plays a red card and takes 2 cards from Bob.": trumps.Stole(0, "red", 1, 2),
    "Ask Bob for A2 Dog.": quartet.Ask(1, "A2"),
    "Ask Bob for family B.": quartet.Ask(1, "B"),
    "Ann asks Bob for A2 Dog and gets it.": quartet.Asked(0, 1, "A2", True),
    "Ann asks Bob for A2 Dog, but Bob does not have it.": quartet.Asked(0, 1, "A2", False),
    "Ann asks Bob for family A (Furry), but Bob has none.": quartet.Asked(0, 1, "A", False),
    "Bob hands A1 Cat and A2 Dog to Ann.": quartet.Gave(1, 0, ("A1", "A2")),
    "Cy draws a card from the stock.": quartet.Drew(2),
    "It is A2 Dog, just what Ann asked for.": quartet.LuckyDraw(0, "A2"),
    "Ann lays down quartet A (Furry).": quartet.Laid(0, "A"),
    "Ann lays down quartet B.": quartet.Laid(0, "B"),
    "Bob is out.": SeatOut(1),
    "It is Bob's turn.": cardrules.TurnPassed(1),
    "Bob has all the cards and wins the game.": cardrules.GameOver(ALL_CARDS),
    "Nobody has a card left, so Ann and Bob share the win.": DRAW,
    "Ann and Cy share the win with 1 quartet each.": ALL_LAID,
    "Ann wins the game.": Outcome((0,), (1, 0), Other.draw),
    "The game is over, and nobody wins.": Outcome((), (0, 0), Other.draw),
    "That move is not allowed.": cardrules.IllegalMoveError("no", None, Other.own_card),
}


@pytest.mark.parametrize(("english", "thing"), SAID.items(), ids=SAID)
def test_a_thing_is_said_in_english_and_differently_in_each_other_language(english, thing):
    assert describe(thing, DECK, names=NAMES) == english
    said = {describe(thing, DECK, names=NAMES, lang=lang) for lang in languages()}
    assert len(said) == 7 and not any("{" in text or "None" in text for text in said)


def test_greek_puts_a_name_beside_a_colon_and_gives_it_no_second_full_stop():
    turn = cardrules.TurnPassed(0)
    assert describe(turn, DECK, names=["Ann B."], lang="el") == "Σειρά έχει: Ann B."


def test_every_kind_of_event_and_move_has_a_sentence_above():
    kinds = {*get_args(trumps.Event | trumps.Move | quartet.Event | quartet.Move)}
    assert kinds <= set(map(type, SAID.values()))


@pytest.mark.parametrize("lang", languages())
def test_every_ending_and_refusal_has_words_of_its_own(lang):
    reasons = {*trumps.Ending, *quartet.Ending, *cardrules.EarlyEnding}
    endings = [Outcome((0, 1), (2, 2), reason) for reason in reasons]
    things = [*endings, *cardrules.Refusal]
    assert len({describe(thing, DECK, lang=lang) for thing in things}) == len(things)


@pytest.mark.parametrize(
    ("tops", "rules", "words"),
    [
        ("A2 B2 C2", "", "2 kg. The super trump beats A2 and C2. Bob wins the round."),
        ("A1 B2 A2", "", "30 kg. The super trump beats A2. Ann wins the round."),
        ("B1 B2", "super_trump=loses", "number-1 card beats the super trump. Ann wins the round."),
        ("A2 B2", "super_trump=loses rivals=first_family", "family A (Furry) beats the super"),
        ("A2 B2", "super_trump=off", "1 kg. Ann wins the round."),
        ("A2 C1", "", "30 kg. It is a tie."),
    ],
)
def test_a_round_says_why_the_best_value_did_not_win(tops, rules, words):
    rules = cardrules.game_kind("trumps").rules_for(DECK, 2, rules or None)
    state = trumps.start(DECK, [[code] for code in tops.split()], rules=rules)
    _, events = state.step(trumps.Call("kg"))
    assert words in describe(events[0], DECK, names=NAMES)


ASKING = quartet.start(DECK, [["A1"], ["A2", "B1"], ["B2"], []])
CALLING = trumps.start(DECK, [["A1"], ["A2"]])


@pytest.mark.parametrize(
    ("state", "move", "said"),
    [
        (ASKING, quartet.Ask(3, "A2"), "Di has no cards. Choose another player."),
        (ASKING, quartet.Ask(9, "A2"), "There is no such player at this table."),
        (ASKING, quartet.Ask(1, "A1"), "You already have A1 Cat."),
        (ASKING, quartet.Ask(1, "B1"), "You hold no card of family B, so you cannot ask for one."),
        (ASKING, quartet.Ask(1, "C1"), "Family C is not in play."),
        (ASKING, quartet.Ask(1, "Z\x1b"), 'There is no card "Z\ufffd" in this deck.'),
        (ASKING, quartet.Ask(1, "Z" * 99), "There is no such card in this deck."),
        (ASKING, quartet.Ask(1, ["A1"]), "There is no such card in this deck."),
        (ASKING, ASKING, "That is not a move in this game."),
        (CALLING, trumps.Call("fun"), 'The cards have no stat called "fun".'),
        (CALLING, trumps.Steal("red", 1), "You do not hold a red card."),
        (CALLING, trumps.Steal("blue", 1), "You do not hold that penalty card."),
    ],
)
def test_a_refusal_names_what_was_wrong_with_the_move(state, move, said):
    with pytest.raises(cardrules.IllegalMoveError) as refused:
        state.play(move)
    assert describe(refused.value, DECK, names=[*NAMES, "Di"]) == said


@pytest.mark.parametrize("names", [None, ["Ann", None], ["Ann", " \u202e"]])
def test_a_seat_without_a_name_has_its_number(names):
    assert describe(SeatOut(1), DECK, names=names) == "Seat 1 is out."


def test_text_from_a_deck_or_a_player_stays_plain_text():
    text = describe(quartet.Asked(0, 1, "A1", True), saying(MARKUP), names=[MARKUP, "B\nob"])
    assert text.isprintable()
    assert text.count("<script>alert(1)</script>\"'&{0}") == 2


@pytest.mark.parametrize(
    ("thing", "options", "message"),
    [
        (CALLING, {}, "describe takes one event.*not a 'State' object"),
        (cardrules.Move(), {}, "describe takes one event.*not a 'Move'"),
        (trumps.Call("fun"), {}, "'fun' .* 'kg'"),
        (quartet.Ask(1, "Z9"), {}, "no card with the code 'Z9'"),
        (quartet.Laid(1, "Z"), {}, "a family of this deck must be one of"),
        (SeatOut(1), {"names": ["Ann"]}, "nothing for seat 1"),
        (SeatOut(-1), {"names": NAMES}, "from 0 up"),
        (SeatOut(1), {"names": "Ann"}, "must be a list"),
        (SeatOut(1), {"names": [1, 2]}, "only text"),
        (SeatOut(1), {"lang": "xx"}, "one of 'de', 'el', 'en'"),
        (SeatOut(1), {"deck": "cars"}, "as load_deck gives"),
    ],
)
def test_what_cannot_be_described_is_an_error_that_says_why(thing, options, message):
    with pytest.raises(CardRulesError, match=message):
        describe(thing, **{"deck": DECK} | options)


def test_the_standard_pack_goes_by_rank_and_suit_even_after_it_was_saved():
    state = cardrules.deal("quartet", cardrules.load_deck("standard"), rules="go-fish")
    deck = cardrules.loads(cardrules.dumps(state)).state.deck
    things = quartet.Asked(0, 1, "13", True), quartet.Gave(1, 0, ("13S",)), quartet.Laid(0, "13")
    assert [describe(thing, deck, names=NAMES) for thing in things] == [
        "Ann asks Bob for Kings, and Bob has some.",
        "Bob hands King of spades to Ann.",
        "Ann lays down four Kings.",
    ]


# --- House rules, and setups that fail


def test_the_rules_that_differ_are_told_a_sentence_to_a_line():
    assert rules_text(trumps.Rules(max_rounds=1, last_stand=False)).split("\n") == [
        "The game ends after 1 round, and whoever has the most cards wins.",
        "A penalty card cannot save you when your stack is gone.",
    ]
    assert rules_text(quartet.Rules()) == rules_text(None)
    assert "standard" in rules_text(None)


@pytest.mark.parametrize("lang", ["en", "el"])
@pytest.mark.parametrize("game", GAMES)
def test_every_value_has_its_own_sentence_and_label(game, lang):
    kind, sentences = cardrules.game_kind(game), []
    for rule in kind.house_rules:
        named = [value for value in rule.choices if isinstance(value, str)]
        for ending in ["", *(f"_{value}" for value in named + ["none"] * rule.optional)]:
            assert phrase(f"{game}_labels.{rule.key}{ending}", lang=lang)
        for value in set(rule.choices or [2, 3]) - {rule.default}:
            sentences.append(rules_text(kind.rules(**{rule.key: value}), lang=lang))
            assert rule.key not in sentences[-1] or lang == "en"
            assert "house rule" not in sentences[-1]
    assert len(set(sentences)) == len(sentences)
    assert all(phrase(f"presets.{name}", lang=lang) for name in kind.presets)


ONE = Deck("one", [Card("A1", "x")])
UNEVEN = Deck("uneven", [Card(code, code) for code in ["A1", "A2", "B1"]])
SINGLES = Deck("singles", [Card(code, code) for code in ["A1", "B1"]])


@pytest.mark.parametrize(
    ("game", "arguments", "fact"),
    [
        ("snap", {}, "quartet, trumps"),
        ("trumps", {"players": 33}, "32"),
        ("trumps", {"first": 2}, "1"),
        ("trumps", {"seed": -1}, "0"),
        ("trumps", {"rules": "go-fish"}, "supertrumpf"),
        ("trumps", {"rules": {"tie": "tied"}}, "ties"),
        ("trumps", {"rules": "ties=no"}, "everyone, tied"),
        ("trumps", {"rules": "last_stand=7"}, "yes, no"),
        ("trumps", {"rules": {"choose_from": 1}}, "2"),
        ("quartet", {"rules": "refill=0"}, "1"),
        ("quartet", {"rules": "bluff no-bluff"}, "bluff"),
        ("quartet", {"rules": "go-fish 7-familles"}, "7-familles"),
        ("quartet", {"rules": "hand_size=9"}, "8"),
        ("quartet", {"deck": ONE}, ""),
        ("quartet", {"deck": UNEVEN, "players": 2}, ""),
        ("quartet", {"deck": SINGLES, "players": 2}, ""),
        ("trumps", {"deck": UNEVEN}, ""),
    ],
)
def test_a_setup_that_a_player_can_get_wrong_is_translated(cars, game, arguments, fact):
    with pytest.raises(cardrules.SetupError) as caught:
        cardrules.deal(game, **{"deck": cars} | arguments)
    greek = describe(pickle.loads(pickle.dumps(caught.value)), lang="el")
    assert fact in greek and not greek[0].isascii()
    assert describe(caught.value, cars).endswith(".")


# --- How to play


def values_of(rule):
    return rule.choices or [rule.least, rule.least + 1] + [None] * rule.optional


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("base", [trumps.Rules(), quartet.Rules(hand_size=5)], ids=GAMES)
def test_every_value_of_every_house_rule_has_a_text_of_its_own(cars, base, lang):
    game = "trumps" if isinstance(base, trumps.Rules) else "quartet"
    for rule in cardrules.game_kind(game).house_rules:
        mixes = [attrs.evolve(base, **{rule.key: value}) for value in values_of(rule)]
        assert len({how_to_play(mix, cars, lang=lang) for mix in mixes}) == len(mixes), rule.key


def played(game, deck, rules):
    """All that happens in the first moves of a random game."""
    state, chance, events = cardrules.deal(game, deck, 4, seed=3, rules=rules), random.Random(1), []
    for _ in range(150):
        if moves := state.legal_moves():
            state, new = state.step(chance.choice(moves))
            events += new
    return events


@pytest.mark.heavy
@pytest.mark.parametrize("game", GAMES)
def test_mixes_of_house_rules_with_the_same_text_play_the_same_game(cars, game):
    deck = attrs.evolve(cars, cards=cars.cards[:4] + cars.cards[-8:], family_names=None)
    kind, by_text = cardrules.game_kind(game), defaultdict(list)
    for values in product(*map(values_of, kind.house_rules)):
        rules = kind.rules(**{r.key: v for r, v in zip(kind.house_rules, values, strict=True)})
        by_text[tuple(how_to_play(rules, deck, lang=lang) for lang in languages())].append(rules)
    for texts in zip(*by_text, strict=True):  # no language says less than another
        assert len(set(texts)) == len(by_text)
    for first, *others in by_text.values():
        for other in others:
            assert played(game, deck, other) == played(game, deck, first), (first, other)


def test_go_fish_is_told_with_its_hand_its_stock_and_its_lucky_draw():
    deck = cardrules.load_deck("standard")
    text = " ".join(how_to_play(cardrules.game_kind("quartet").rules_for(deck, 4, "go-fish"), deck))
    for words in ("one rank", "Deal 5 cards", "for a family", "player after you", "show it"):
        assert words in text


def test_what_the_deck_lacks_is_left_out(cars):
    def text(deck):
        return " ".join(how_to_play(trumps.Rules(), deck))

    for words in ("super trump", "yellow", "arrow"):
        assert words in text(cars) and words not in text(cardrules.load_deck("standard"))


def test_the_super_trumps_rivals_are_named_as_the_deck_codes_them(cars):
    def text(*codes):
        cards = [Card(code, "x", super_trump=code == codes[0]) for code in codes]
        return " ".join(how_to_play(trumps.Rules(), Deck("d", cards, cars.stats)))

    assert "(such as 1A)" in text("1B", "1A")
    assert "beats all the other cards" in text("A2", "A3")


@pytest.mark.parametrize("rules", ["trumps", None, trumps.Call("x"), trumps.Rules])
def test_what_is_no_set_of_rules_is_refused(cars, rules):
    with pytest.raises(CardRulesError, match=r"rules must be a trumps\.Rules"):
        how_to_play(rules, cars)


def test_a_deck_gets_no_rules_for_a_game_that_it_cannot_play():
    with pytest.raises(CardRulesError, match="stat"):
        how_to_play(trumps.Rules(), Deck("d", [Card("A1", "x"), Card("A2", "y")]))
