"""What a page is offered: the form that makes a table, the page's words, and each deck drawn."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import product
from typing import Final, NamedTuple

import attrs

from cardrules import Card, Deck, HouseRule, SetupError, bots, deal, game_kind, to_data
from cardrules.present import Narrator, format_value, languages, phrase
from cardrules.present.cards.artwork import Box
from cardrules.present.cards.painter import Painter
from cardrules.present.cards.pictures import Folder, Pictures
from cardrules.present.words.language import built_in, language
from cardrules.rooms import Room
from cardrules.web.table import Data, Refused, Table, rule_values, unused_rules

GAMES: Final = ("trumps", "quartet")  # those that the page can show
_PLAYERS: Final = (2, 3, 4, 5, 6)
_ADVISED_MOST: Final = 1_000_000  # a browser sends a huge number as a float, which is refused


class Offer(NamedTuple):
    """A deck that tables can be made with: its edition for each language, and its pictures."""

    decks: Mapping[str, Deck]  # without paths
    album: Album


class Menu:
    """The decks by their names in addresses, the form's first language, and the bots' delay."""

    def __init__(self, offers: Mapping[str, Offer], lang: str | None, bot_delay: float) -> None:
        self.offers, self.lang, self.bot_delay = offers, lang, bot_delay
        self._fields: Data = {  # those that a form must have, with their possible values
            "game": GAMES,
            "deck": tuple(offers),
            "lang": languages(),
            "bot": tuple(bots.LEVELS),
            "players": _PLAYERS,
        }

    def choices(self, lang: str) -> Data:
        """The form's contents, with labels in one language."""
        offers = self.offers.items()
        return {
            **self._fields,
            "first_lang": self.lang,
            "languages": {code: phrase("language.name", lang=code) for code in languages()},
            "games": {game: phrase(f"command.{game}", lang=lang) for game in GAMES},
            "titles": {
                code: {name: offer.decks[code].name for name, offer in offers}
                for code in languages()
            },
            "presets": {
                game: {name: phrase(f"presets.{name}", lang=lang) for name in _presets(game)}
                for game in GAMES
            },
            "rules": {
                game: {rule.key: _control(game, rule, lang) for rule in game_kind(game).house_rules}
                for game in GAMES
            },
            "setups": self.setups,
            "unused_rules": {name: unused_rules(offer.decks["en"]) for name, offer in offers},
        }

    @cached_property
    def setups(self) -> Data:
        """The house rules by deck, game, players and preset, for just what can be dealt."""
        found: Data = {name: {} for name in self.offers}
        for (name, offer), game, players in product(self.offers.items(), GAMES, _PLAYERS):
            for preset, rules in _presets(game).items():
                with suppress(SetupError):
                    state = deal(game, offer.decks["en"], players, seed=0, rules=rules)
                    by_preset = found[name].setdefault(game, {}).setdefault(players, {})
                    by_preset[preset] = rule_values(state.rules)
        return found

    def table(self, form: Data) -> Table:
        """The table that a form asks for. It has no seed, which a player could find by trying."""
        for field, values in self._fields.items():
            if form.get(field) not in values or isinstance(form[field], float):
                raise Refused("bad_form", field=field)
        deck, players = self.offers[form["deck"]].decks[form["lang"]], form["players"]
        room = Room(form["game"], deck, players, rules=_chosen_rules(form, deck), lang=form["lang"])
        if players == 2 and 2 * (form.get("rules", {}).get("hand_size") or 0) == len(deck):
            raise Refused("no_stock")  # every ask would be a hit, so seat 1 would never move
        return Table({field: form[field] for field in ("game", "deck", "lang", "bot")}, room)

    def pack_of(self, table: Table) -> Data:
        """A table has its own copy of its deck, which may since have been edited or left out."""
        room, offer = table.room, self.offers.get(table.settings["deck"])
        return pack(room.game.state.deck, room.lang, offer.album if offer else NO_PICTURES)

    def edited_deck(self, table: Table) -> Deck | None:
        """A finished table's deck as it is now, if it has been edited since the deal."""
        if table.room.phase != "over" or not (offer := self.offers.get(table.settings["deck"])):
            return None
        deck = offer.decks.get(table.room.lang)
        return None if deck == without_paths(table.room.game.state.deck) else deck


def _presets(game: str) -> dict[str, str | None]:
    """Each preset's name in a form, and what `deal` takes for it."""
    return {"standard": None} | {name: name for name in game_kind(game).presets}


def _control(game: str, rule: HouseRule, lang: str) -> Data:
    """All that a form needs to offer one house rule."""
    key = f"{game}_labels.{rule.key}"
    values = rule.choices if isinstance(rule.default, str) else None
    has_none = f"{key}_none" in language(lang).messages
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


def _chosen_rules(form: Data, deck: Deck) -> Data:
    """The values of a form's preset, with its changes. An empty number takes the suggested one."""
    kind, presets = game_kind(form["game"]), _presets(form["game"])
    preset, changes = form.get("preset", "standard"), form.get("rules", {})
    if preset not in list(presets):
        raise Refused("bad_form", field="preset")
    if not isinstance(changes, dict):
        raise Refused("bad_form", field="rules")
    rules = rule_values(kind.rules_for(deck, form["players"], presets[preset])) | changes
    rules.pop("type", None)  # a client may send back a frame's rules, which have this tag
    for rule in kind.house_rules:
        if rule.choices or rule.key not in changes:
            continue
        if (number := changes[rule.key]) is None and rule.optional:
            rules[rule.key] = getattr(kind.rules_for(deck, form["players"]), rule.key)
        elif type(number) is not int or number < rule.least:
            # The library's own error would name the rule by its key, which the form does not show.
            label = phrase(f"{kind.name}_labels.{rule.key}", lang=form["lang"])
            raise Refused("bad_number", rule=label, least=rule.least, most=_ADVISED_MOST)
    return rules


# --- The page's words

_WORD_TABLES: Final = ("web", "web_refusals", "words", "cards", "round", "view", "command")


def page_words(lang: str) -> Data:
    """The page's tables of a language file. What the file lacks comes from its base."""
    words = language(lang)
    layers = built_in("en"), words.base, words
    tables = {
        name: {key: text for layer in layers for key, text in layer.tables.get(name, {}).items()}
        for name in _WORD_TABLES
    }
    return {"lang": lang, "forms": [words.plurals.form(count) for count in range(200)], **tables}


def language_or_english(asked_for: object) -> str:
    return str(asked_for) if asked_for in languages() else "en"


# --- A whole deck, drawn. A page fetches it once, so no frame needs to hold a picture.

_KEY: Final = re.compile(r"picture [0-9a-f]{12}")
_PATH: Final = re.compile(r"(?:~?/|\\\\|[A-Za-z]:[\\/]|file:)\S.*\.\w{2,4}")


@lru_cache(maxsize=64)
def pack(deck: Deck, lang: str, album: Album) -> Data:
    deck = without_paths(deck)  # a table of an earlier release has them still
    painter, narrator = Painter(deck, album, lang), Narrator(deck, lang=lang)
    codes = [*(card.code for card in deck), "yellow", "red"]
    return {
        "deck": to_data(deck),
        "families": {key: [c.code for c in deck if c.family == key] for key in deck.families},
        "family_names": dict(deck.family_names),
        "card_names": {card.code: narrator.card(card.code) for card in deck},
        "back": painter.card(None).svg(painter.border),
        "faces": {code: painter.card(code).svg(painter.border) for code in codes},
        "pictures": sorted({album.links[c.image] for c in deck if c.image in album.links}),
        "values": {
            card.code: [format_value(card.values[s.key], s, lang=lang) for s in deck.stats]
            for card in deck
        },
    }


class Album(Pictures):
    """Links to a deck's pictures and does not embed them, so that all languages share them.

    It knows a picture by its key, so it also serves an earlier edition of the deck.

    Attributes:
        links: Each picture's address from the page, by its key.
        files: The content at each of those addresses. A browser's worker has none.
    """

    def __init__(
        self, folder: Folder | None = None, links: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(folder)
        self.links = dict(links or {})
        self.files: dict[str, bytes] = {}

    def of_card(self, card: Card, box: Box, crop: bool) -> str | None:
        key = _key(card.image) or ""
        if key not in self.links and (address := super().of_card(card, box, crop)):
            self.links[key] = address
        return self.links.get(key)

    def address(self, form: str, content: bytes) -> str:
        address = f"pictures/{hashlib.sha256(content).hexdigest()[:20]}.{form}"
        self.files[address] = content
        return address


NO_PICTURES: Final = Album()


def album_of(deck: Deck, folder: Folder) -> Album:
    """Read a deck's pictures. This is the only time that the web table looks at their files."""
    album = Album(folder)
    painter = Painter(deck, album, "en")
    for card in deck:
        if card.image:
            painter.card(card.code)
    album.folder = None
    return album


def without_paths(deck: Deck) -> Deck:
    """The deck as it may be published. A picture's path becomes a key, and any other is left out.

    A path tells of its owner, as /home/alice/3b/kid.jpg does.
    """
    cards = [
        attrs.evolve(
            card,
            image=_key(card.image),
            info={label: text for label, text in card.info.items() if not _PATH.fullmatch(text)},
        )
        for card in deck
    ]
    return deck if cards == list(deck) else attrs.evolve(deck, cards=cards)


def _key(path: str | None) -> str | None:
    if path is None or _KEY.fullmatch(path):
        return path
    return f"picture {hashlib.sha256(path.encode()).hexdigest()[:12]}"
