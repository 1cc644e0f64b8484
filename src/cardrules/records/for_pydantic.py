"""How pydantic reads, writes and describes our classes, just as the rest of `records` does.

Nothing imports this file until pydantic itself asks one of those classes.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Final, get_args, get_origin

import pydantic
from pydantic_core import CoreSchema, PydanticCustomError, SchemaSerializer, core_schema

from cardrules.core.base import BaseState
from cardrules.core.deck import Deck
from cardrules.core.errors import RecordError
from cardrules.core.kinds import all_kinds, owner_of_class
from cardrules.records import layouts
from cardrules.records.games import NO_SECRETS, classes_for, classes_with_data, from_data, to_data
from cardrules.records.json_text import Node
from cardrules.records.layouts import Schema
from cardrules.records.schemas import draft, finished

# The data goes through pydantic's own writer, so that `exclude` and `include` reach into it.
_WRITER: Final = core_schema.wrap_serializer_function_ser_schema(
    lambda value, write: write(to_data(value)), schema=core_schema.any_schema()
)
SERIALIZER: Final = SchemaSerializer(core_schema.any_schema(serialization=_WRITER))


def core_schema_of(annotation: Any) -> CoreSchema:
    """For a class, or for a form such as `Update[trumps.State]`."""
    cls = get_origin(annotation) or annotation
    if issubclass(cls, (BaseState, *(kind.state for kind in all_kinds()))):
        raise pydantic.PydanticSchemaGenerationError(NO_SECRETS)
    # The reader checks the tag itself. It is here for a union with `discriminator="type"`.
    tags = [layouts.tag_of(each) for each in classes_with_data() if cls in each.__mro__]
    tag = core_schema.typed_dict_field(core_schema.literal_schema(tags or [cls.__name__.lower()]))
    return core_schema.no_info_wrap_validator_function(
        _reader(cls),
        core_schema.typed_dict_schema({"type": tag}),
        serialization=_WRITER,
        metadata={
            "pydantic_js_annotation_functions": [partial(_json_schema, cls, get_args(annotation))]
        },
    )


def _reader(cls: type) -> Callable[[object, object], object]:
    def read(value: object, _: object) -> object:
        if isinstance(value, cls):
            return value
        try:
            if _is_update(cls) or hasattr(cls, "legal_moves"):
                raise RecordError(f"give the {cls.__name__} itself, which is only ever sent")
            return from_data(Node(value).mapping(), cls)
        except RecordError as error:
            # The error leaves out the input. FastAPI would send that back as JSON, and would fail
            # with status 500 on a NaN, on broken Unicode or on deep nesting.
            fault = PydanticCustomError("value_error", str(error))
            raise pydantic.ValidationError.from_exception_data(
                cls.__name__, [{"type": fault, "input": None}]
            ) from None

    read.__name__ = cls.__name__  # by which an error tells the members of a union apart
    return read


def _is_update(cls: type) -> bool:
    return hasattr(cls, "_to_data")


def _json_schema(
    cls: type, states: tuple[type, ...], _: CoreSchema, handler: pydantic.GetJsonSchemaHandler
) -> Schema:
    """Our own schema, whose definitions become OpenAPI's components."""

    def define(name: str, definition: Schema) -> str:
        # pydantic makes a definition for anything with a `ref` that lies inside something else.
        blank = core_schema.any_schema(ref=f"cardrules.{name}")
        pointer = handler(core_schema.list_schema(blank))["items"]
        handler.resolve_ref_schema(pointer).update(definition)
        return str(pointer["$ref"])

    if cls is Deck or _is_update(cls):
        kinds = [kind for state in states if (kind := owner_of_class(state))]
        schema = draft("deck" if cls is Deck else "update", kinds or all_kinds())
    else:
        schema = layouts.any_of(classes_for(cls)).schema
    return dict(finished(schema, all_kinds(), define))
