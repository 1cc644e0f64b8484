"""What building the package adds to its source: the JSON Schemas, as files."""

import subprocess
import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WRITE_SCHEMAS = """
import json, pathlib, sys, typing
sys.path.insert(0, "src")
from cardrules.records import SchemaName, schema, schemas
for name in typing.get_args(SchemaName):
    path = pathlib.Path(schemas.__file__).with_name(f"{name}.json")
    path.write_bytes(json.dumps(schema(name), indent=2).encode() + b"\\n")
"""


class Hook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, list[str]]) -> None:
        subprocess.run([sys.executable, "-B", "-c", WRITE_SCHEMAS], cwd=self.root, check=True)
        build_data["artifacts"].append("src/cardrules/records/schemas/*.json")
