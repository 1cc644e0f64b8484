"""What a table's maker can choose, and the deal that a choice gives."""

from collections.abc import Mapping, Sequence
from functools import cache

import cardrules
from cardrules import Deck, State, bots, present, to_data

GAMES = ("trumps", "quartet")
BOTS = bots.LEVELS
NOT_ON_THE_PAGE = ("ask", "choose_from")  # it has no screen to ask for a family, or to pick a card
PLAYERS = [2, 3, 4, 5, 6]
# `load_deck` also takes a path, so a name from a browser must be one of these.
DECKS = {
    lang: {name: cardrules.load_deck(name, lang=lang) for name in cardrules.deck_names()}
    for lang in present.languages()
}
SETTINGS = {"game": [*GAMES], "deck": [*DECKS["en"]], "lang": [*DECKS], "bot": [*BOTS]}


def choices() -> dict[str, object]:
    """The form's contents. Each game lists its own house rules."""
    rules = {
        game: {
            rule.key: {
                "default": rule.default,
                "values": rule.choices if isinstance(rule.default, str) else None,
            }
            for rule in cardrules.game_kind(game).house_rules
            if rule.key not in NOT_ON_THE_PAGE
        }
        for game in GAMES
    }
    titles = {lang: {name: deck.name for name, deck in DECKS[lang].items()} for lang in DECKS}
    return {**SETTINGS, "players": PLAYERS, "rules": rules, "titles": titles}


@cache
def pack(name: str, lang: str) -> dict[str, object]:
    """A whole deck, drawn. A browser fetches it once, so no picture tells where a card is."""
    deck = DECKS[lang][name]
    codes = [*(card.code for card in deck), "yellow", "red"]
    return {
        "deck": to_data(deck),
        "families": {key: [c.code for c in deck if c.family == key] for key in deck.families},
        "family_names": dict(deck.family_names),
        "back": present.card_svg(deck, None, lang=lang),
        "faces": {code: present.card_svg(deck, code, lang=lang) for code in codes},
        "values": {
            card.code: [present.format_value(card.values[s.key], s, lang=lang) for s in deck.stats]
            for card in deck
        },
    }


def read(form: object) -> tuple[dict[str, str], State]:
    """The settings and the first state that a form asks for. A bad form is a `ValueError`."""
    if not isinstance(form, dict) or not isinstance(rules := form.get("rules", {}), dict):
        raise ValueError("the form and its rules must be JSON objects")
    allowed: dict[str, Sequence[object]] = {**SETTINGS, "players": PLAYERS}
    for field, values in allowed.items():
        if form.get(field) not in values:
            raise ValueError(f"{field} must be one of {values}")
    for rule in NOT_ON_THE_PAGE:
        if rule in rules:
            raise ValueError(f"this table does not offer the house rule {rule}")
    settings = {field: form[field] for field in SETTINGS}
    return settings, deal(form["game"], DECKS[form["lang"]][form["deck"]], form["players"], rules)


def rules_of(state: State) -> dict[str, object]:
    """A game's house rules, in the form that `deal` takes."""
    return to_data(state.rules)


def deal(game: str, deck: Deck, players: int, changes: Mapping[str, object]) -> State:
    """Deal with no seed: a player could find a seed by trying seeds against their own cards."""
    rules = {key: value for key, value in changes.items() if key != "type"}  # the data's own tag
    return cardrules.deal(game, deck, players, rules=rules)
