"""What a page is offered: the form that makes a table, the page's words, and each deck drawn."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import product
from typing import Final, NamedTuple

import attrs

from cardrules import Card, Deck, GameKind, HouseRule, bots, deal, game_kind, game_names, to_data
from cardrules.core.decisions import sentence_of
from cardrules.core.errors import SetupError, VariantError
from cardrules.core.kinds import own_rules, variants_of, with_changes
from cardrules.present import Narrator, clean_text, format_value, languages, phrase, stat_boxes
from cardrules.present.cards.artwork import Box
from cardrules.present.cards.painter import Painter
from cardrules.present.cards.pictures import Folder, Pictures
from cardrules.present.words.language import built_in, language
from cardrules.present.words.sentences import message_or_label as _label
from cardrules.present.words.sentences import title_of
from cardrules.rooms import Room
from cardrules.web.table import Data, Refused, Table, fault, rule_values, unused_rules

GAMES: Final = ("trumps", "quartet")  # those that have a screen of their own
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
        self.own_games = [game for game in game_names() if game not in GAMES]
        self._kinds = {game: game_kind(game) for game in (*self.own_games, *GAMES)}
        self._fields: Data = {  # those that a form must have, with their possible values
            "game": tuple(self._kinds),
            "deck": tuple(offers),
            "lang": languages(),
            "bot": tuple(bots.LEVELS),
            "players": sorted({n for kind in self._kinds.values() for n in _players(kind)}),
        }

    def choices(self, lang: str) -> Data:
        """The form's contents, with labels in one language."""
        offers, kinds = self.offers.items(), self._kinds.items()
        loaded = [*self.own_games, *(game for game, kind in kinds if variants_of(kind))]
        return {
            **self._fields,
            "first_lang": self.lang,
            "languages": {code: phrase("language.name", lang=code) for code in languages()},
            "games": {game: title_of(game, lang) for game, _ in kinds},
            "own_games": self.own_games,
            "first_form": self.first_form(loaded[0]) if loaded else None,
            "bots": {game: bots.levels_of(game) for game in self._kinds},
            "titles": {
                code: {name: offer.decks[code].name for name, offer in offers}
                for code in languages()
            },
            "presets": {
                game: {name: _label(f"presets.{name}", name, lang) for name in _presets(kind)}
                for game, kind in kinds
            },
            "rules": {game: _controls(kind, kind.house_rules, lang) for game, kind in kinds},
            "variants": {game: _variants(kind, lang) for game, kind in kinds},
            "setups": self.setups,
            "unused_rules": {name: unused_rules(offer.decks["en"]) for name, offer in offers},
        }

    @cached_property
    def setups(self) -> Data:
        """The house rules by deck, game, players and preset, for just what can be dealt."""
        found: Data = {name: {} for name in self.offers}
        for (name, offer), kind in product(self.offers.items(), self._kinds.values()):
            for players, (preset, rules) in product(_players(kind), _presets(kind).items()):
                if _can_be_dealt(kind, deck := offer.decks["en"], players, rules):
                    by_preset = found[name].setdefault(kind.name, {}).setdefault(players, {})
                    by_preset[preset] = rule_values(kind, kind.rules_for(deck, players, rules))
        return found

    def first_form(self, game: str) -> Data:
        """A form that suits a game. A user's own is most likely meant for the standard pack."""
        decks = [name for name, games in self.setups.items() if game in games] or [*self.offers]
        deck = "standard" if "standard" in decks and game in self.own_games else decks[0]
        kind, counts = self._kinds[game], self.setups[deck].get(game, {})
        players = min(counts, key=lambda n: abs(n - kind.usual_players), default=kind.usual_players)
        return {"game": game, "deck": deck, "players": players}

    def table(self, form: Data) -> Table:
        """The table that a form asks for. It has no seed, which a player could find by trying."""
        for field, values in self._fields.items():
            if form.get(field) not in values or isinstance(form[field], float):
                raise Refused("bad_form", field=field)
        settings = {field: form[field] for field in ("game", "deck", "lang", "bot")}
        game, deck = form["game"], self.offers[form["deck"]].decks[form["lang"]]
        if form["bot"] not in bots.levels_of(game):
            raise Refused("bad_form", field="bot")
        try:
            rules = _chosen_rules(form, deck)
            room = Room(game, deck, form["players"], rules=rules, lang=form["lang"])
            if (table := Table(settings, room)).users_code:
                table.with_room(room.fill()).saved()  # which checks it, so nobody waits in vain
        except (Refused, SetupError):
            raise
        except (Exception, SystemExit) as error:
            raise fault(error) from error
        hand_size = form.get("rules", {}).get("hand_size") if game == "quartet" else None
        if form["players"] == 2 and 2 * (hand_size or 0) == len(deck):
            raise Refused("no_stock")  # every ask would be a hit, so seat 1 would never move
        return table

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


def _players(kind: GameKind) -> list[int]:
    return sorted({*_PLAYERS, kind.usual_players})


def _presets(kind: GameKind) -> dict[str, str | None]:
    """Each preset's name in a form, and what `deal` takes for it."""
    return {"standard": None} | {name: name for name in kind.presets}


def _can_be_dealt(kind: GameKind, deck: Deck, players: int, rules: str | None) -> bool:
    try:
        return deal(kind.name, deck, players, seed=0, rules=rules).players == players
    except Exception as error:  # a user's deal may meet a deck that it never thought of
        return isinstance(error, VariantError)  # whoever chooses a faulty variant is told why


def _variants(kind: GameKind, lang: str) -> Data:
    return {
        name: {
            "text": clean_text(sentence_of(cls())),
            "rules": _controls(kind, own_rules(kind, cls()), lang),
        }
        for name, cls in variants_of(kind).items()
    }


def _controls(kind: GameKind, rules: Iterable[HouseRule], lang: str) -> Data:
    return {rule.key: _control(kind.name, rule, lang) for rule in rules}


def _control(game: str, rule: HouseRule, lang: str) -> Data:
    """All that a form needs to offer one house rule."""
    key, is_switch = f"{game}_labels.{rule.key}", type(rule.default) is bool and not rule.optional
    values = None if is_switch or not rule.choices else (*rule.choices, *[None] * rule.optional)
    return {
        "kind": "choice" if values else "switch" if is_switch else "number",
        "default": rule.default,
        "values": values,
        "least": rule.least,
        "optional": rule.optional,
        "label": _label(key, rule.key, lang),
        "help": _label(f"{game}_rules.{rule.key}", rule.key, lang),
        "labels": {value: _label(f"{key}_{value}", value, lang) for value in values or ()},
        "none": _label(f"{key}_none", "", lang) or None,
    }


def _chosen_rules(form: Data, deck: Deck) -> Hashable:
    """A form's preset, with its changes. An empty number takes the suggested one."""
    kind, changes = game_kind(form["game"]), form.get("rules", {})
    if (preset := form.get("preset", "standard")) not in list(_presets(kind)):
        raise Refused("bad_form", field="preset")
    if not isinstance(changes, dict):
        raise Refused("bad_form", field="rules")
    rules = kind.rules_for(deck, form["players"], _presets(kind)[preset])
    # A client may send back a frame's rules, which also say what they are.
    tags = {"type", "variant"} - rule_values(kind, rules).keys()
    changes = {key: value for key, value in changes.items() if key not in tags}
    for rule in kind.house_rules_of(rules):
        if rule.choices or rule.key not in changes:
            continue
        if (number := changes[rule.key]) is None and rule.optional:
            changes[rule.key] = getattr(kind.rules_for(deck, form["players"]), rule.key, None)
        elif type(number) is not int or number < rule.least:
            # The library's own error would name the rule by its key, which the form does not show.
            label = _control(kind.name, rule, form["lang"])["label"]
            raise Refused("bad_number", rule=label, least=rule.least, most=_ADVISED_MOST)
    return with_changes(kind, rules, changes)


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
    drawn = {code: painter.card(code) for code in (*(card.code for card in deck), "yellow", "red")}
    return {
        "deck": to_data(deck),
        "families": {key: [c.code for c in deck if c.family == key] for key in deck.families},
        "family_names": dict(deck.family_names),
        "card_names": {card.code: narrator.card(card.code) for card in deck},
        "back": painter.card(None).svg(painter.border),
        "faces": {code: drawing.svg(painter.border) for code, drawing in drawn.items()},
        "colours": {card.family: drawn[card.code].colour for card in deck},
        "windows": {card.code: drawn[card.code].window for card in deck},
        "stat_boxes": stat_boxes(deck, deck.cards[0].code),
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
