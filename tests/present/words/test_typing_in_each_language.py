"""A move is understood as a speaker of each language would type it."""

import pytest

from cardrules import load_deck, quartet, trumps
from cardrules.present import languages, read_move

NAMES = ["Anna", "Ben", "Cleo"]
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
    (italy,) = (card for card in deck if card.name == "Italie")
    own, *others = (card.code for card in deck if card.family == italy.family and card != italy)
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
    ("lang", "text"),
    [("de", "herz 10"), ("nl", "Harten 10"), ("en", "10 of hearts"), ("fr", "10 de coeur")],
)
def test_a_playing_card_is_read_with_a_digit_before_or_after_its_suit(lang, text):
    view = asking_for_playing_cards(lang, "card")
    assert read_move(f"ben {text}", view, names=[*NAMES, "Zoe"], lang=lang) == quartet.Ask(1, "10H")


@pytest.mark.parametrize("text", ["joerg koenige", "jorg konige", "JÖRG KÖNIG"])
def test_an_umlaut_may_be_typed_with_an_e(text):
    view = asking_for_playing_cards("de", "family")
    assert read_move(text, view, names=[*NAMES, "Jörg"], lang="de") == quartet.Ask(3, "13")
