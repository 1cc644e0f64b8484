"""`view_text`, `card_text` and `read_move`, which must agree with each other."""

import pickle
import re
import runpy
from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import CardRulesError, IllegalMoveError, Refusal, load_deck, present, quartet, trumps
from cardrules.present import UnclearMoveError, languages, read_move, view_text
from tests.any_rules import quartet_states, trumps_states
from tests.any_variant import AnyQuartet, AnyTrumps, at_random

NAMES = ["Ann", "Ben", "Cléo"]
CARS, STANDARD = load_deck("cars"), load_deck("standard")
PLAYING_CARDS = [["13S", "12C"], ["13C", "12D", "12H"], ["13D", "13H", "12S"]]
PICKING = {"called": "power", "picker": 0, "rules": trumps.Rules(choose_from=3)}
VIEWS = {
    "call": trumps.start(CARS, [["A1"], ["B1", "B2"], ["C1", "C2"]], held=[["red"], [], []]),
    "pick": trumps.start(CARS, [["A1", "A3"], ["B1"], ["C1"]], **PICKING),
    "ask": quartet.start(CARS, [["A2", "D1"], ["A1", "A3", "D2"], ["A4", "D3", "D4"]]),
    "cards": quartet.start(STANDARD, PLAYING_CARDS),
    "ranks": quartet.start(STANDARD, PLAYING_CARDS, rules=quartet.Rules(ask="family")),
}


def read(position, text, **options):
    return read_move(text, VIEWS[position].view(0), names=NAMES, **options)


def refusal(position, text):
    with pytest.raises(UnclearMoveError) as caught:
        read(position, text)
    return caught.value


@pytest.mark.parametrize(
    ("position", "text", "move"),
    [
        ("call", "we", "call weight"),
        ("call", " 3. ", "call acceleration"),
        ("call", "red CLEO", "steal red 2"),
        ("pick", "mustang", "pick A3"),
        ("ask", "ben cordoba", "ask 1 A1"),
        ("ask", "@cleo, CÓRDOBA?", "ask 2 A1"),
        ("ask", "2", "ask 1 A3"),
        ("ask", "2 cleo", "ask 2 A3"),
        ("ask", "8", "ask 2 A3"),
        ("ask", "8 cleo", "ask 2 A3"),
        ("cards", "queen of hearts ben", "ask 1 12H"),
        ("cards", "kh cleo", "ask 2 13H"),
        ("cards", "ben Q♠\ufe0f", "ask 1 12S"),
        ("ranks", "kings ben", "ask 1 13"),
        ("ranks", "ben king", "ask 1 13"),
        ("ranks", "KS 2", "ask 2 13"),
        ("ranks", "12 ben", "ask 1 12"),
        ("ranks", "Ben, do you have any queens?", "ask 1 12"),
    ],
)
def test_a_move_is_read_from_what_people_type(position, text, move):
    assert str(read(position, text)) == move


def test_greek_is_read_in_greek_or_in_latin_letters():
    deck = load_deck("standard", lang="el")
    view = quartet.start(deck, PLAYING_CARDS, rules=quartet.Rules(ask="family")).view(0)
    for text in ["Νίκος, έχεις ρηγάδες;", "nik rigades", "K νικ"]:
        assert read_move(text, view, names=["Άννα", "Νίκος", "Ζωή"], lang="el").card == "13"
    assert read("call", "κόκκινη ben", lang="el") == trumps.Steal("red", 1)


@pytest.mark.parametrize(
    ("position", "text", "candidates", "words"),
    [
        ("ask", "mercedes ben", ["ask 1 D2", "ask 1 D3"], "could be: D2 Mercedes"),
        ("cards", "kings ben", ["ask 1 13C", "ask 1 13D", "ask 1 13H"], "King of hearts."),
        ("ask", "cordoba", ["ask 1 A1", "ask 2 A1"], "needs a player too: Ben, Cléo."),
        ("call", "red", ["steal red 1", "steal red 2"], "needs a player"),
        ("ask", "8 ben", [], 'such as "A1 Ben"'),
        ("ranks", "1", [], 'such as "Queens Ben"'),
        ("call", "8", [], 'such as "Power"'),
        ("call", "", [], "do not understand"),
        ("ask", "9" * 9_000, [], '9…"'),
        ("ask", "\x1b[2J{x}", [], "\ufffd[2J{x}"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_unclear_text_gives_its_candidates_and_says_what_to_do(position, text, candidates, words):
    error = pickle.loads(pickle.dumps(refusal(position, text)))
    assert list(map(str, error.candidates)) == candidates
    assert error.needs_player == ("needs a player" in words)
    assert words in present.describe(error, CARS, names=NAMES)
    assert not re.search("Type|could|needs", present.describe(error, names=NAMES, lang="el"))


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        ("ask", "ben buick regal", Refusal.OWN_CARD),
        ("ask", "ann cordoba", Refusal.OWN_SEAT),
        ("ask", "a1 7", Refusal.NO_SUCH_SEAT),
        ("cards", "KS", Refusal.OWN_CARD),
        ("cards", "aces ben", Refusal.FAMILY_NOT_IN_PLAY),
        ("call", "yellow ben", Refusal.PENALTY_NOT_HELD),
        ("pick", "b1", Refusal.NOT_IN_STACK),
    ],
)
def test_an_illegal_move_gets_the_games_own_refusal(position, text, reason):
    error, state = pickle.loads(pickle.dumps(refusal(position, text))), VIEWS[position]
    assert isinstance(error, IllegalMoveError)
    assert (error.reason, error.candidates) == (reason, ())
    with pytest.raises(IllegalMoveError) as caught:
        state.play(error.move)
    assert present.describe(error, state.deck) == present.describe(caught.value, state.deck)


def test_nothing_is_read_out_of_turn_or_after_the_end():
    going = trumps.start(CARS, [["A1"], ["B1"]])
    over = going.play(trumps.Call("power"))
    for view, words in [(going.view(1), "not your turn"), (over.view(0), "is over")]:
        with pytest.raises(UnclearMoveError) as caught:
            read_move("1", view)
        assert words in present.describe(caught.value, CARS)
    assert view_text(going.view(1), names=NAMES).endswith("\n\nIt is Ann's turn.")
    assert view_text(over.view(None), names=NAMES).endswith("wins the game.")


@pytest.mark.parametrize(
    "call",
    [
        lambda: view_text(VIEWS["ask"]),
        lambda: read_move("1", VIEWS["ask"]),
        lambda: read_move(1, VIEWS["ask"].view(0)),
        lambda: view_text(VIEWS["ask"].view(0), names=["Ann"]),
        lambda: present.card_text(CARS, "Z9"),
        lambda: present.card_text(CARS, ["A1"]),
    ],
)
def test_a_programmers_mistake_is_no_unclear_move_and_shows_no_hand(call):
    with pytest.raises(CardRulesError) as caught:
        call()
    assert not isinstance(caught.value, UnclearMoveError)
    assert "D4" not in str(caught.value)


def test_a_view_of_quartet_numbers_each_ask():
    state = quartet.start(CARS, [["A1", "A2"], ["A3"], ["A4"]], quartets=[[], ["B"], []])
    assert view_text(state.view(0), names=NAMES).split("\n") == [
        *("Ann: 2 cards", "Ben: 1 card, 1 quartet (B)", "Cléo: 1 card", ""),
        *("Your cards:", "A1 Chrysler Cordoba (1977)", "A2 Buick Regal Sport Coupe (1978)", ""),
        "You can ask for:",
        "A3 Ford Mustang II (1975): 1 Ben, 3 Cléo",
        "A4 Dodge Charger 2.2 (1982): 2 Ben, 4 Cléo",
        *("", 'Type a card and a player, such as "A3 Ben".'),
    ]


def test_a_card_has_its_name_its_family_and_each_stat():
    lines = present.card_text(load_deck("cars", lang="el"), "H4", lang="el").split("\n")
    assert (lines[0], lines[2]) == ("H4 Mazda RX-7 GS (1980)", "★ ΣΟΥΠΕΡ ΑΤΟΥ")
    assert lines[5].endswith(": 12,5 s ↓")
    assert present.card_text(CARS, "red").startswith("Red card\nTake 2 cards")


@pytest.mark.usefixtures("own_registry")
def test_a_game_without_parts_of_its_own_has_text_too():
    runpy.run_path(str(Path(__file__).parents[3] / "examples" / "war.py"))
    state = cardrules.deal("war", STANDARD, seed=1, rules="winner=low")
    view = state.view(0)
    assert "Ann: score 26\nBen: score 26\n\n1. Flip your top card." in view_text(view, names=NAMES)
    assert {read_move(text, view) for text in ["1", "FLIP", "fl", "top"]} == {*view.legal_moves()}
    assert present.rules_text(state.rules) == "The house rule winner is set to low."
    with pytest.raises(UnclearMoveError, match="number of your move"):
        read_move("2", view)
    cardrules.register(attrs.evolve(cardrules.game_kind("war"), words=None))
    assert "\n1. flip\n" in view_text(view)


STATES = trumps_states() | quartet_states()
STATES |= trumps_states(rules=at_random(AnyTrumps)) | quartet_states(rules=at_random(AnyQuartet))
LANGS = st.sampled_from(present.languages())


@pytest.mark.heavy
@given(STATES, LANGS)
def test_every_number_in_the_text_and_every_moves_own_words_read_back(state, lang):
    if state.to_move is None:
        return
    view, legal = state.view(state.to_move), state.legal_moves()
    names = [f"P{chr(0x4E00 + seat)}" for seat in range(state.players)]
    options = {"names": names, "lang": lang}
    text, the = view_text(view, **options), present.Narrator(state.deck, **options)
    some = legal[:: len(legal) // 4 + 1]
    for move in some:
        assert read_move(str(move), view, **options) == move
        if len({present.describe(each, state.deck, **options) for each in legal}) == len(legal):
            assert read_move(present.describe(move, state.deck, **options), view, **options) == move
        if isinstance(move, quartet.Ask):
            assert read_move(f"{names[move.target]} {move.card}", view, **options) == move
    by_family = getattr(state.rules, "ask", "") == "family"
    if by_family and any(map(str.isdecimal, state.deck.families)):
        return
    found = [read_move(str(number), view, **options) for number in range(1, len(legal) + 1)]
    assert set(found) == set(legal)
    for number, move in enumerate(found, 1):
        match move:
            case quartet.Ask(target, card):
                name = re.escape((the.family if by_family else the.card)(card))
                entry = rf"{number}\. {name}$|{name}\W.*\b{number} {names[target]}"
            case trumps.Call(stat):
                entry = rf"{number}\. {re.escape(present.clean_text(state.deck.stat(stat).name))}"
            case trumps.Pick(card):
                entry = rf"{number}\. {card} "
            case _:
                entry = rf"{number}\. .*{names[move.target]}"
        assert re.search(f"^({entry})", text, re.MULTILINE)


@pytest.mark.heavy
@given(STATES)
def test_a_views_text_names_no_card_that_the_seat_cannot_see(state):
    for seat in [None, *range(min(state.players, 4))]:
        named = set(re.findall(r"Card (\w+)", view_text(state.view(seat))))
        if isinstance(state, trumps.State):
            stack = () if seat is None else state.stacks[seat]
            seen = {*(stack if len(stack) <= (state.rules.choose_from or 0) else stack[:1])}
            seen.update(state.view(None).shown)
        else:
            seen = {*(() if seat is None else state.hands[seat])}
            assert seen <= named or state.outcome
            seen.update(move.card for move in state.legal_moves() if seat == state.to_move)
        assert named <= seen


# --- A move as a speaker of each language would type it

ASK_AND_CALL = {
    "de": ("Cleo, hast du Griechenland?", "Ich nehme die Fläche"),
    "el": ("Cleo, μήπως έχεις την Ελλάδα;", "Παίζω την έκταση"),
    "en": ("Cleo, do you have Greece?", "I call the area, please"),
    "es": ("Cleo, ¿tienes Grecia?", "Elijo la superficie"),
    "fr": ("Cleo, as-tu la Grèce ?", "J'annonce la superficie"),
    "nl": ("Cleo, mag ik van jou Griekenland?", "Ik kies de oppervlakte"),
    "pt": ("Cleo, você tem a Grécia?", "Eu escolho a área"),
}


@pytest.mark.parametrize("lang", languages())
def test_an_ask_and_a_call_in_everyday_words_are_read(lang):
    ask, call = ASK_AND_CALL[lang]
    deck = load_deck("countries", lang=lang)
    hands = [["B2"], ["B3"], ["B1", "B4"]]
    asking, calling = quartet.start(deck, hands).view(0), trumps.start(deck, hands).view(0)
    assert read_move(ask, asking, names=NAMES, lang=lang) == quartet.Ask(2, "B1")
    assert read_move(call, calling, names=NAMES, lang=lang) == trumps.Call("area")


@pytest.mark.parametrize("ask", ["Cleo, as-tu l'Italie ?", "Cleo, tu as l’Italie ?"])
def test_french_is_read_with_an_elided_article_and_in_either_order(ask):
    deck = load_deck("countries", lang="fr")
    italy = deck.find("Italie")
    own, *others = (code for code in deck.families[italy.family] if code != italy.code)
    view = quartet.start(deck, [[own], others, [italy.code]]).view(0)
    assert read_move(ask, view, names=NAMES, lang="fr") == quartet.Ask(2, italy.code)


def asking_for_playing_cards(lang, ask):
    deck = load_deck("standard", lang=lang)
    hands = [[codes[suit] for codes in deck.families.values()] for suit in range(4)]
    return quartet.start(deck, hands, rules=quartet.Rules(ask=ask)).view(0)


@pytest.mark.parametrize("lang", languages())
def test_a_rank_is_read_from_the_word_on_its_cards(lang):
    view = asking_for_playing_cards(lang, "family")
    words = {key: [view.deck[c].name.split() for c in cs] for key, cs in view.deck.families.items()}
    on_all = set.intersection(*(set(name) for names in words.values() for name in names))
    for key, names in words.items():
        (word,) = set.intersection(*map(set, names)) - on_all
        move = read_move(f"Ben {word}", view, names=[*NAMES, "Zoe"], lang=lang)
        assert move == quartet.Ask(1, key)


@pytest.mark.parametrize(
    ("lang", "ask", "text", "wanted"),
    [
        ("de", "card", "jörg herz 10", "10H"),
        ("en", "card", "jörg 10 of hearts", "10H"),
        ("fr", "card", "jörg 10 de coeur", "10H"),
        ("de", "family", "joerg koenige", "13"),
        ("de", "family", "jorg konige", "13"),
        ("de", "family", "JÖRG KÖNIG", "13"),
    ],
)
def test_playing_cards_are_read_in_any_order_and_with_any_umlaut(lang, ask, text, wanted):
    view = asking_for_playing_cards(lang, ask)
    assert read_move(text, view, names=[*NAMES, "Jörg"], lang=lang) == quartet.Ask(3, wanted)
