"""How pydantic reads, writes and describes our classes, just as the rest of `records` does.

Nothing imports this file until pydantic itself asks one of those classes for its schema.
"""

from collections.abc import Callable
from typing import Annotated, Any, get_args, get_origin

import attrs
import pydantic
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from cardrules.core.base import BaseState
from cardrules.core.deck import Deck
from cardrules.core.errors import RecordError
from cardrules.core.kinds import all_kinds, owner_of_class
from cardrules.records import layouts
from cardrules.records.games import NO_SECRETS, classes_for, from_data, to_data
from cardrules.records.json_text import Node
from cardrules.records.layouts import Schema
from cardrules.records.schemas import draft, finished


def core_schema_of(annotation: Any, handler: pydantic.GetCoreSchemaHandler) -> CoreSchema:
    """For a class, or for a form such as `Update[trumps.State]`."""
    cls = get_origin(annotation) or annotation
    if issubclass(cls, (BaseState, *(kind.state for kind in all_kinds()))):
        raise pydantic.PydanticSchemaGenerationError(NO_SECRETS)
    parts = pydantic.PlainValidator(_reader(cls)), pydantic.PlainSerializer(to_data)
    return handler.generate_schema(Annotated[Any, *parts, _Described(cls, get_args(annotation))])


def _reader(cls: type) -> Callable[[object], object]:
    def read(value: object) -> object:
        if isinstance(value, cls):
            return value
        try:
            if _is_update(cls) or hasattr(cls, "legal_moves"):
                raise RecordError(f"a {cls.__name__} is only ever sent, and never read from data")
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


@attrs.frozen
class _Described:
    """Gives pydantic the JSON Schema, whose definitions become OpenAPI's components."""

    cls: type
    states: tuple[type, ...]  # the `trumps.State` of `Update[trumps.State]`

    def __get_pydantic_json_schema__(
        self, _: CoreSchema, handler: pydantic.GetJsonSchemaHandler
    ) -> Schema:
        def define(name: str, definition: Schema) -> str:
            # pydantic makes a definition for anything with a `ref` that lies inside something else.
            blank = core_schema.any_schema(ref=f"cardrules.{name}")
            pointer = handler(core_schema.list_schema(blank))["items"]
            handler.resolve_ref_schema(pointer).update(definition)
            return str(pointer["$ref"])

        return dict(finished(self._draft(), all_kinds(), define))

    def _draft(self) -> Schema:
        if self.cls is Deck or _is_update(self.cls):
            kinds = [kind for state in self.states if (kind := owner_of_class(state))]
            return draft("deck" if self.cls is Deck else "update", kinds or all_kinds())
        return layouts.any_of(classes_for(self.cls)).schema
