"""A game as OpenSpiel's parameters, from which it loads a saved game again.

Its game strings have no way to escape a comma, a bracket or an equals sign, so no value has one.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Final
from urllib.parse import quote, unquote

from cardrules.adapters.openspiel.tree import Tree
from cardrules.core.deck import Deck
from cardrules.core.errors import SetupError
from cardrules.core.kinds import GameKind
from cardrules.core.registry import deal, game_kind
from cardrules.decks import deck_names, load_deck
from cardrules.records import from_data, to_data

DEFAULTS: Final = {"game": "quartet", "deck": "cars", "players": 0, "rules": "", "max_moves": 1000}
_WHOLE_DECK: Final = "json:"


def parameters_of(tree: Tree) -> dict[str, object]:
    like = tree.like
    suggested = tree.kind.rules_for(like.deck, like.players)
    changes = [
        f"{rule.key}:{quote(str(getattr(like.rules, rule.key)))}"
        for rule in tree.kind.house_rules
        if getattr(like.rules, rule.key) != getattr(suggested, rule.key)
    ]
    name = next((name for name in deck_names() if load_deck(name) == like.deck), None)
    return {
        "game": tree.kind.name,
        "deck": name or _WHOLE_DECK + quote(json.dumps(to_data(like.deck))),
        "players": like.players,
        "rules": ";".join(changes),
        "max_moves": tree.max_moves,
    }


def tree_from(parameters: Mapping[str, Any]) -> Tree:
    given: dict[str, Any] = {**DEFAULTS, **parameters}
    kind, players = game_kind(given["game"]), given["players"] or None
    rules = _rules(kind, given["rules"])
    like = deal(kind.name, _deck(given["deck"]), players, seed=0, rules=rules)
    return Tree(like, given["max_moves"])


def _deck(text: str) -> Deck:
    if not text.startswith(_WHOLE_DECK):
        return load_deck(text)
    try:
        return from_data(json.loads(unquote(text.removeprefix(_WHOLE_DECK))), Deck)
    except json.JSONDecodeError as error:
        raise SetupError(f"the deck in the game string is damaged: {error}") from None


def _rules(kind: GameKind, text: str) -> str | dict[str, object] | None:
    """A preset's name, or changes such as `bluff:True;hand_size:5`."""
    if ":" not in text:
        return text or None
    choices = {rule.key: rule.choices for rule in kind.house_rules}
    changes = (change.partition(":") for change in text.split(";"))
    return {key: _value(unquote(value), choices.get(key, ())) for key, _, value in changes}


def _value(text: str, choices: tuple[object, ...]) -> object:
    for value in (*choices, None):
        if str(value) == text:
            return value
    with suppress(ValueError):
        return int(text)
    return text  # for the rules to refuse
