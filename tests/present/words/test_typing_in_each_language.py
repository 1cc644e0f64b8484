"""A move is understood as a speaker of each language would type it."""

import pytest

from cardrules import load_deck, quartet, trumps
from cardrules.present import languages, read_move

NAMES = ["Anna", "Ben", "Cleo"]
ASK_AND_CALL = {
    "de": ("Cleo, hast du Griechenland?", "Ich nehme die Fläche"),
    "el": ("Cleo, μήπως έχεις την Ελλάδα;", "Παίζω την έκταση"),
    "en": ("Cleo, do you have Greece?", "Call the area, please"),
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
