"""The JSON Schemas, which are made from the same declarations that write the data.

Building the package also writes each one to a file beside this one.
"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, get_args

from cardrules.core import checks
from cardrules.core.deck import MOST_PENALTY_CARDS, Deck
from cardrules.core.errors import RecordError
from cardrules.core.fields import Seats, fields_of
from cardrules.core.kinds import BUILT_IN, SHARED_EVENTS, GameKind, built_in_kinds, game_kind
from cardrules.decks.native import FORMATS
from cardrules.records import layouts
from cardrules.records.games import FORMAT, position_layout
from cardrules.records.layouts import Layout, Schema, Shape, object_schema, saved_form, shape_of

SchemaName: TypeAlias = Literal["record", "deck", "view", "move", "event"]
"""What there is a schema for."""


def schema(name: SchemaName, *, game: str | None = None) -> dict[str, object]:
    """A fresh copy of a JSON Schema (draft 2020-12). Each is whole, and refers to no other.

    Args:
        name: `"record"` for the JSON that `dumps` writes, or `"deck"`, `"view"`, `"move"` or
            `"event"` for what `to_data` gives.
        game: The name of the one game that it is for. Without it, it is for both built-in games.

    Raises:
        RecordError: There is no such schema.
        SetupError: There is no such game.
    """
    name = checks.one_of(name, "a schema's name", get_args(SchemaName), RecordError)
    kinds = built_in_kinds()[::-1] if game is None else [game_kind(game)]
    title, whole = _whole(name, kinds)
    definitions: Schema = {}
    body = _with_references(whole, definitions, list(layouts.endings(kinds)))
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": title, **body, "$defs": definitions}


def _whole(name: SchemaName, kinds: Sequence[GameKind]) -> tuple[str, Schema]:
    def any_of(about: str, classes: list[type]) -> Schema:
        return {"description": about, "oneOf": [layouts.layout_of(c).schema() for c in classes]}

    match name:
        case "record":
            about = "A saved game, as dumps writes it."
            return "GameRecord", {"description": about, "oneOf": [*map(_record, kinds)]}
        case "deck":
            return "Deck", {key: value for key, value in _deck().items() if key != "$name"}
        case "view":
            return "View", any_of("What a seat or a spectator sees.", [k.view for k in kinds])
        case "move":
            return "Move", any_of("A move.", [cls for kind in kinds for cls in kind.moves])
        case "event":
            events = [*(cls for kind in kinds for cls in kind.events), *SHARED_EVENTS]
            return "GameEvent", any_of("Something that happened. Every seat may see it.", events)


def _record(kind: GameKind) -> Schema:
    move = {"type": "string"}
    if kind.name in BUILT_IN:
        move["pattern"] = f"^({'|'.join(map(saved_form, kind.moves))})$"
    forfeit = {"forfeit": layouts.shape(Seats).schema}
    fields = {
        "type": {"type": "string", "const": "record"},
        "format": {"type": "integer", "const": FORMAT},
        "game": {"type": "string", "const": kind.name},
        "tags": layouts.shape(dict[str, str]).schema,
        "rules": layouts.shape(kind.rules or type(None)).schema,
        "start": position_layout(kind).schema(),
        "moves": {"type": "array", "items": move, "description": "Each move in its text form."},
        "stop": object_schema("Stop", "The game was stopped after its moves.", forfeit),
        "deck": _deck(),
    }
    about = "A saved game. It holds every secret."
    return object_schema(f"{layouts.title(kind)}Record", about, fields, ["stop"])


def _deck() -> Schema:
    """The library's own deck format has the fields of `Deck`, `Card` and `Stat`."""

    def untagged(classes: tuple[type, ...]) -> Shape:
        hints = {name: field.hint for name, field in fields_of(classes[0]).items()}
        shapes = {name: shape_of(hint, untagged) for name, hint in hints.items()}
        layout = Layout(classes[0].__name__, None, hints, shapes, classes[0])
        return Shape(layout.read, layout.schema())

    deck = untagged((Deck,)).schema
    fields = {
        "type": {"type": "string", "const": "deck"},
        "format": {"oneOf": [{"type": "integer", "const": version} for version in FORMATS]},
        **deck["properties"],
    }
    fields["families"] = fields.pop("family_names")
    fields["cards"]["minItems"] = 1
    for penalty in ("yellow", "red"):
        fields[penalty] |= {"minimum": 0, "maximum": MOST_PENALTY_CARDS}
    return object_schema(
        "Deck", "A pack of cards. Inside a record it has no type.", fields, ["type"]
    )


def _with_references(part: Any, definitions: Schema, endings: list[str]) -> Any:
    """A copy of a part of a schema, with what is named in it moved to the definitions."""
    if isinstance(part, list):
        return [_with_references(item, definitions, endings) for item in part]
    if not isinstance(part, dict):
        return part
    if "$endings" in part:
        return {"type": "string", "enum": endings}
    copy = {k: _with_references(v, definitions, endings) for k, v in part.items() if v != ""}
    if "$name" in copy:
        name = copy.pop("$name")
        definitions[name] = copy
        return {"$ref": f"#/$defs/{name}"}
    return copy.pop("$described", {}) | copy
