"""What a table's maker can choose, and the table that a choice gives."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import Final

import attrs

from cardrules.bots import LEVELS
from cardrules.core.deck import Card, Deck
from cardrules.core.errors import SetupError
from cardrules.core.kinds import BUILT_IN, deal, game_kind
from cardrules.present.cards.artwork import Box
from cardrules.present.cards.painter import Painter, framed
from cardrules.present.cards.pictures import Folder, Pictures, image_element, picture_folder
from cardrules.present.words.language import format_value, languages, phrase
from cardrules.present.words.sentences import Narrator
from cardrules.records.games import to_data
from cardrules.rooms import Room
from cardrules.web.table import Data, Refused, Table, control, rule_values, unused_rules

# --- A whole deck, drawn. A page fetches it once, so no frame needs to hold a picture.

_KEY: Final = re.compile(r"picture [0-9a-f]{12}")
_PATH: Final = re.compile(r"(?:~?/|\\\\|[A-Za-z]:[\\/]|file:)\S.*\.\w{2,4}")


@attrs.frozen(eq=False)
class Album(Pictures):
    """Links to a deck's pictures and does not embed them, so that all languages share them.

    It knows a picture by its key, so it also serves an earlier edition of the deck.

    Attributes:
        links: Each picture's address from the page, by its key.
        files: The content at each of those addresses. A browser's worker has none.
    """

    folder: None = None
    links: dict[str, str] = attrs.Factory(dict)
    files: dict[str, bytes] = attrs.Factory(dict)

    def of_card(self, card: Card, box: Box, *, crop: bool) -> str:
        address = card.image and self.links.get(card.image)
        return image_element(address, box, crop) if address else ""


NO_PICTURES: Final = Album()


def album_of(deck: Deck, folder: Folder) -> Album:
    """Read a deck's pictures. This is the only time that the web table looks at their files."""
    album, addresses = Album(), list[str]()

    class Reader(Pictures):
        def of_card(self, card: Card, box: Box, *, crop: bool) -> str:
            key = _key(card.image)
            if key and key not in album.links and super().of_card(card, box, crop=crop):
                album.links[key] = addresses[-1]
            return ""

        def address(self, form: str, content: bytes) -> str:
            addresses.append(f"pictures/{hashlib.sha256(content).hexdigest()[:20]}.{form}")
            album.files[addresses[-1]] = content
            return addresses[-1]

    painter = Painter(deck, Reader(picture_folder(folder)), "en", None)
    for card in deck:
        if card.image:
            painter.card(card.code)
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


def pack(deck: Deck, lang: str, album: Album) -> Data:
    deck = without_paths(deck)  # a table of an earlier release has them still
    painter = Painter(deck, album, lang, None)
    narrator = Narrator(deck, lang=lang)
    codes = [*(card.code for card in deck), "yellow", "red"]
    faces = {code: framed(painter.card(code), painter.border) for code in codes}
    return {
        "deck": to_data(deck),
        "families": {key: [c.code for c in deck if c.family == key] for key in deck.families},
        "family_names": dict(deck.family_names),
        "card_names": {card.code: narrator.card(card.code) for card in deck},
        "back": framed(painter.card(None), painter.border),
        "faces": faces,
        "pictures": sorted({album.links[c.image] for c in deck if c.image in album.links}),
        "values": {
            card.code: [format_value(card.values[s.key], s, lang=lang) for s in deck.stats]
            for card in deck
        },
    }


# --- What a table's maker can choose, and the table that a choice gives.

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
                game: {rule.key: control(game, rule, lang) for rule in kind.house_rules}
                for game, kind in kinds.items()
            },
            "setups": self.setups,
            "unused_rules": {
                name: unused_rules(offer.decks["en"]) for name, offer in self.offers.items()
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
                    by_preset[preset] = rule_values(state.rules)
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
            rule_values(game_kind(game).rules_for(deck, players, name))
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
            label = control(game, rule, lang)["label"]
            raise Refused("bad_number", rule=label, least=rule.least, most=ADVISED_MOST)
