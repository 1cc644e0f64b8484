"""The JSON Schemas, which are put together from the layouts that write and read the data.

Building the package also writes each one to a file beside this one.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from pkgutil import resolve_name
from types import NoneType
from typing import Any, Final, Literal, TypeAlias, get_args

from cardrules.core import checks
from cardrules.core.deck import MOST_PENALTY_CARDS, PENALTIES, Deck
from cardrules.core.errors import RecordError
from cardrules.core.fields import Seats
from cardrules.core.kinds import SHARED_EVENTS, GameKind, built_in_kinds, game_kind
from cardrules.core.protocols import Notice
from cardrules.decks.native import FORMATS
from cardrules.records import layouts
from cardrules.records.games import FORMAT, REACHED, position_layout
from cardrules.records.layouts import Definition, Schema, layout_of, object_schema, shape

SchemaName: TypeAlias = Literal["record", "deck", "view", "move", "event", "update"]
"""What there is a schema for."""

_DIALECT: Final = "https://json-schema.org/draft/2020-12/schema"
_SAVED_MOVES: Final = {
    "trumps": {"pattern": r"^(call [\s\S]*|steal (yellow|red) [0-9]+|pick \S+)$"},
    "quartet": {"pattern": r"^(ask [0-9]+ \S+)$"},
}


def schema(name: SchemaName, *, game: str | None = None) -> dict[str, object]:
    """A fresh copy of a JSON Schema (draft 2020-12). Each is whole, and refers to no other.

    Args:
        name: `"record"` for the JSON that `dumps` writes, or `"deck"`, `"view"`, `"move"`,
            `"event"` or `"update"` for what `to_data` gives.
        game: The name of the one game that it is for. Without it, it is for both built-in games.

    Raises:
        RecordError: There is no such schema.
        SetupError: There is no such game.
    """
    name = checks.one_of(name, "a schema's name", get_args(SchemaName), RecordError)
    kinds = built_in_kinds()[::-1] if game is None else [game_kind(game)]
    definitions: Schema = {}

    def define(name: str, definition: Schema) -> str:
        definitions[name] = definition
        return f"#/$defs/{name}"

    whole = draft(name, kinds)
    if definition := whole.get("$ref"):
        whole = {"title": definition.name, **definition.schema}
    return {"$schema": _DIALECT, **finished(whole, kinds, define), "$defs": definitions}


def finished(part: Any, kinds: Sequence[GameKind], define: Callable[[str, Schema], str]) -> Any:
    """A copy of a draft, with the games' endings. `define` gives each definition its address."""
    if isinstance(part, Definition):
        return define(part.name, finished(part.schema, kinds, define))
    if isinstance(part, dict):
        return {key: finished(value, kinds, define) for key, value in part.items()}
    if isinstance(part, list):
        return [finished(item, kinds, define) for item in part]
    return list(layouts.endings(kinds)) if part is layouts.ENDINGS else part


def draft(name: SchemaName, kinds: Sequence[GameKind]) -> Schema:
    """A schema that still holds its definitions where they are used."""
    match name:
        case "deck":
            return _deck()
        case "update":  # which is in a higher layer
            return dict(resolve_name("cardrules.rooms.updates:draft_for")(kinds))
        case "record":
            title, about = "GameRecord", "A saved game, as dumps writes it."
            options = [_record(kind) for kind in kinds]
        case "view":
            title, about = "View", "What a seat or a spectator sees."
            options = [layout_of(kind.view).schema() for kind in kinds]
        case "move":
            title, about = "Move", "A move."
            options = [layout_of(cls).schema() for kind in kinds for cls in kind.moves]
        case "event":
            title, about = "GameEvent", "Something that happened. Every seat may see it."
            own = [cls for kind in kinds for cls in kind.events]
            options = [layout_of(cls).schema() for cls in (*own, *SHARED_EVENTS, Notice)]
    return {"title": title, "description": about, "oneOf": options}


def _record(kind: GameKind) -> Schema:
    move = {"type": "string", **_SAVED_MOVES.get(kind.name, {})}
    stop = {"forfeit": shape(Seats).schema}
    fields = {
        "type": {"type": "string", "const": "record"},
        "format": {"type": "integer", "const": FORMAT},
        "game": {"type": "string", "const": kind.name},
        "tags": shape(dict[str, str]).schema,
        "rules": shape(kind.rules or NoneType).schema,
        "start": position_layout(kind).schema("The position before the first move."),
        "moves": {"type": "array", "items": move, "description": "Each move in its text form."},
        "stop": object_schema("Stop", "The game was stopped after its moves.", stop),
        "reached": REACHED.schema("Under a variant, where the moves led."),
        "deck": _deck(),
    }
    about = "A saved game. It holds every secret."
    return object_schema(f"{layouts.title(kind)}Record", about, fields, ["stop", "reached"])


def _deck() -> Schema:
    """The library's own deck format has the fields of `Deck`. Its cards and stats have no tag."""
    versions = [{"type": "integer", "const": version} for version in FORMATS]
    fields = {
        "type": {"type": "string", "const": "deck"},
        "format": {"oneOf": versions, "description": "The version of the deck format."},
        **deepcopy(layout_of(Deck).schema()["$ref"].schema["properties"]),
    }
    for part in ("cards", "stats"):
        item = fields[part]["items"]["$ref"].schema
        del item["properties"]["type"]
        item["required"].remove("type")
    fields["families"] = fields.pop("family_names")
    fields["cards"]["minItems"] = 1
    for penalty in PENALTIES:
        fields[penalty] |= {"minimum": 0, "maximum": MOST_PENALTY_CARDS}
    about = "A pack of cards. Inside a record it has no type."
    return object_schema("Deck", about, fields, ["type"])
