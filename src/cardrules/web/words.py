"""The words that a page is given: its own, and those of the house rules."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Final

from cardrules.core.deck import Deck
from cardrules.core.house_rules import HouseRule
from cardrules.present.words.how_to_play import game_of, how_to_play
from cardrules.present.words.language import built_in, language, phrase
from cardrules.present.words.rules_text import rules_text
from cardrules.records.data import to_data
from cardrules.web.refusals import Data

_TABLES: Final = ("web", "web_refusals", "words", "cards", "round", "view", "command")


def page_words(lang: str) -> Data:
    """The page's tables of a language file. What the file lacks comes from its base."""
    words = language(lang)
    layers = built_in("en"), words.base, words
    tables = {
        name: {key: text for layer in layers for key, text in layer.tables.get(name, {}).items()}
        for name in _TABLES
    }
    return {"lang": lang, "forms": [words.plurals.form(count) for count in range(200)], **tables}


def control(game: str, rule: HouseRule, lang: str) -> Data:
    """All that a form needs to offer one house rule."""
    key = f"{game}_labels.{rule.key}"
    values = rule.choices if isinstance(rule.default, str) else None
    has_none = language(lang).fields(f"{key}_none") is not None
    return {
        "kind": "choice" if values else "switch" if rule.choices else "number",
        "default": rule.default,
        "values": values,
        "least": rule.least,
        "optional": rule.optional,
        "label": phrase(key, lang=lang),
        "help": phrase(f"{game}_rules.{rule.key}", lang=lang),
        "labels": {value: phrase(f"{key}_{value}", lang=lang) for value in values or ()},
        "none": phrase(f"{key}_none", lang=lang) if has_none else None,
    }


def rule_values(rules: Hashable) -> Data:
    """Every house rule's value. `to_data` leaves out the newer rules while they are not used."""
    return {rule.key: getattr(rules, rule.key) for rule in game_of(rules).house_rules}


def unused_rules(deck: Deck) -> list[str]:
    """The house rules about cards that a deck does not have."""
    unused = []
    if not any(card.super_trump for card in deck):
        unused += ["super_trump", "rivals"]
    if not (deck.yellow or deck.red):
        unused += ["penalty_cards", "last_stand"]
    return unused


def _that_matter(rules: Hashable, deck: Deck) -> Hashable:
    """The same rules, with the default for each one that the deck has no use for."""
    unused = unused_rules(deck)
    values = {key: value for key, value in rule_values(rules).items() if key not in unused}
    return type(rules)(**values)


@lru_cache(maxsize=256)
def about_rules(rules: Hashable, deck: Deck, lang: str) -> Data:
    return {
        "rules": to_data(rules) | rule_values(rules),
        "how_to_play": how_to_play(rules, deck, lang=lang),
        "rule_changes": rules_text(_that_matter(rules, deck), lang=lang).splitlines(),
    }
