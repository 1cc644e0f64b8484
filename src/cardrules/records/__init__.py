"""JSON for saved games, views, moves and events, and the text form of a move."""

from cardrules.records.games import dumps, from_data, loads, parse_move, to_data
from cardrules.records.schemas import SchemaName, schema

__all__ = ["SchemaName", "dumps", "from_data", "loads", "parse_move", "schema", "to_data"]
