"""What a table's maker can choose, and the table that a choice gives."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import Final

import attrs

from cardrules.bots.levels import LEVELS
from cardrules.core.deck import Deck
from cardrules.core.errors import SetupError
from cardrules.core.registry import BUILT_IN, deal, game_kind
from cardrules.present.words.language import languages, phrase
from cardrules.rooms import Room
from cardrules.web import words
from cardrules.web.packs import NO_PICTURES, Album, without_paths
from cardrules.web.refusals import Data, Refused
from cardrules.web.table import Table

GAMES: Final = tuple(sorted(BUILT_IN, reverse=True))  # Trumps first
PLAYERS: Final = (2, 3, 4, 5, 6)
MAX_MOVES = 5000  # neither game need end
ADVISED_MOST: Final = 1_000_000  # a browser sends a huge number as a float, which is refused


@attrs.frozen
class Offer:
    """A deck that tables can be made with.

    Attributes:
        decks: The deck for each of the languages, without paths. It is the same one where it has
            no translation.
        album: Its pictures.
    """

    decks: Mapping[str, Deck]
    album: Album = NO_PICTURES


class Menu:
    """The decks by their names in addresses and forms. `lang` is the form's first language."""

    def __init__(self, offers: Mapping[str, Offer], lang: str | None = None) -> None:
        self.offers, self.lang = offers, lang
        self._settings: dict[str, Sequence[object]] = {
            "game": GAMES,
            "deck": tuple(offers),
            "lang": languages(),
            "bot": tuple(LEVELS),
        }

    def choices(self, lang: str) -> Data:
        """The form's contents, with labels in one language."""
        kinds = {game: game_kind(game) for game in GAMES}
        return {
            **self._settings,
            "players": PLAYERS,
            "first_lang": self.lang,
            "languages": {code: phrase("language.name", lang=code) for code in languages()},
            "games": {game: phrase(f"command.{game}", lang=lang) for game in GAMES},
            "titles": {
                code: {name: offer.decks[code].name for name, offer in self.offers.items()}
                for code in languages()
            },
            "presets": {
                game: {name: phrase(f"presets.{name}", lang=lang) for name in _presets(game)}
                for game in GAMES
            },
            "rules": {
                game: {rule.key: words.control(game, rule, lang) for rule in kind.house_rules}
                for game, kind in kinds.items()
            },
            "setups": self.setups,
            "unused_rules": {
                name: words.unused_rules(offer.decks["en"]) for name, offer in self.offers.items()
            },
        }

    @cached_property
    def setups(self) -> Data:
        """The house rules by deck, game, players and preset, for just what can be dealt."""
        found: Data = {name: {} for name in self.offers}
        for (name, offer), game, players in product(self.offers.items(), GAMES, PLAYERS):
            for preset in _presets(game):
                with suppress(SetupError):
                    state = deal(game, offer.decks["en"], players, seed=0, rules=_named(preset))
                    by_preset = found[name].setdefault(game, {}).setdefault(players, {})
                    by_preset[preset] = words.rule_values(state.rules)
        return found

    def table(self, form: object) -> Table:
        """The table that a form asks for. It has no seed, which a player could find by trying."""
        if not isinstance(form, dict):
            raise Refused("bad_form", field="form")
        for field, values in {**self._settings, "players": PLAYERS}.items():
            if form.get(field) not in values or not isinstance(form[field], str | int):
                raise Refused("bad_form", field=field)
        game, lang, players = form["game"], form["lang"], form["players"]
        preset, changes = form.get("preset", "standard"), form.get("rules", {})
        if preset not in _presets(game):
            raise Refused("bad_form", field="preset")
        if not isinstance(changes, dict):
            raise Refused("bad_form", field="rules")
        deck = self.offers[form["deck"]].decks[lang]
        suggested, rules = (
            words.rule_values(game_kind(game).rules_for(deck, players, name))
            for name in (None, _named(preset))
        )
        for key in changes.keys() - {"type"}:  # to_data's tag
            is_empty = changes[key] is None and key in _optional_rules(game)
            rules[key] = suggested[key] if is_empty else changes[key]
        _check_numbers(game, rules, lang)
        room = Room(game, deck, players, rules=rules, lang=lang, max_moves=MAX_MOVES)
        if players == 2 and 2 * (changes.get("hand_size") or 0) == len(deck):
            raise Refused("no_stock")  # every ask would be a hit, so seat 1 would never move
        return Table({field: form[field] for field in self._settings}, room)

    def album(self, table: Table) -> Album:
        """A table has its own copy of its deck, which may since have been edited or left out."""
        offer = self.offers.get(table.settings["deck"])
        return offer.album if offer else NO_PICTURES

    def edited_deck(self, table: Table) -> Deck | None:
        """A finished table's deck as it is now, if it has been edited since the deal."""
        if table.room.phase != "over" or not (offer := self.offers.get(table.settings["deck"])):
            return None
        deck = offer.decks.get(table.room.lang)
        return None if deck == without_paths(table.room.game.state.deck) else deck


def language_of(form: object) -> str:
    """The language in which to refuse a form."""
    lang = form.get("lang") if isinstance(form, dict) else None
    return str(lang) if lang in languages() else "en"


def _presets(game: str) -> tuple[str, ...]:
    return ("standard", *game_kind(game).presets)


def _named(preset: str) -> str | None:
    return None if preset == "standard" else preset


def _optional_rules(game: str) -> list[str]:
    return [rule.key for rule in game_kind(game).house_rules if rule.optional]


def _check_numbers(game: str, rules: Data, lang: str) -> None:
    """The library would name a rule by its key, but a form shows its label."""
    for rule in game_kind(game).house_rules:
        value = rules[rule.key]
        if rule.choices or (value is None and rule.optional):
            continue
        if type(value) is not int or value < rule.least:
            label = words.control(game, rule, lang)["label"]
            raise Refused("bad_number", rule=label, least=rule.least, most=ADVISED_MOST)
