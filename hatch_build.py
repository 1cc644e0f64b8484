"""What building the package adds to its source: a README, schemas, the course and compiled rules.

The rules are compiled only if `CARDRULES_COMPILE=1`, and in a copy, so the source stays as it is.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

# What runs on every move. The rest stays plain: compiled code loses its annotations, which records
# read, and raises `TypeError` at a wrong argument before `deal` could say what is wrong with it.
COMPILED_MODULES = {
    "core": "seats",
    "quartet": "lookups rules state",
    "trumps": "lookups rules state",
}

WRITE_SCHEMAS = """
import json, pathlib, typing
from cardrules.records import SchemaName, schema, schemas
for name in typing.get_args(SchemaName):
    path = pathlib.Path(schemas.__file__).with_name(f"{name}.json")
    text = json.dumps(schema(name), indent=2).encode() + b"\\n"
    if not path.exists() or path.read_bytes() != text:  # another install may be reading it
        path.write_bytes(text)
"""

COMPILE = """
import sys
from mypyc.build import mypycify
from setuptools import setup
options = ["--follow-imports=silent", "--ignore-missing-imports", "--config-file="]
modules = mypycify([*options, *sys.argv[1:]], group_name="cardrules.rules", debug_level="0")
if sys.platform == "linux":  # lets the C compiler inline one rule into another
    for module in modules:
        module.extra_compile_args = [*module.extra_compile_args, "-fno-semantic-interposition"]
setup(name="cardrules", packages=[], ext_modules=modules, script_args=["build_ext", "--inplace"])
"""


# Code, which is left alone, or else a link or a picture whose target has no scheme.
CODE_OR_LINK = re.compile(r"(?s:```.*?```)|`[^`\n]*`|(!?)(\[[^\]]*\])\((?![a-z]+:|#)([^)\s]+)\)")


def with_absolute_links(markdown, repository, tag):
    def absolute(match):
        picture, text, path = match.groups()
        if path is None:
            return match[0]
        return f"{picture}{text}({repository}/{'raw' if picture else 'blob'}/{tag}/{path})"

    return CODE_OR_LINK.sub(absolute, markdown)


class Readme(MetadataHookInterface):
    """On PyPI a relative link leads nowhere, so each goes to this version in the repository."""

    def update(self, metadata):
        text = Path(self.root, "README.md").read_text(encoding="utf-8")
        if repository := metadata.get("urls", {}).get("Repository"):
            if not re.fullmatch(r"https://[^\s()]+", repository):
                sys.exit(f"Repository in pyproject.toml must be an https address: {repository!r}")
            repository = repository.rstrip("/").removesuffix(".git")
            text = with_absolute_links(text, repository, f"v{metadata['version']}")
        metadata["readme"] = {"content-type": "text/markdown", "text": text}


def compiling_is_asked_for():
    answer = os.environ.get("CARDRULES_COMPILE", "")
    if answer not in ("", "0", "1"):
        sys.exit(f"CARDRULES_COMPILE must be 1 to compile the rules, or 0, not {answer!r}")
    return answer == "1"


def course_files(root):
    """Each file with its place in the wheel. Caches and Jupyter's checkpoints are left out."""
    files = {}
    for path in sorted(Path(root, "course").rglob("*")):
        inside = path.relative_to(root)
        if path.is_file() and not any(
            part.startswith((".", "__pycache__")) for part in inside.parts
        ):
            files[str(path)] = f"cardrules/{inside.as_posix()}"
    if not files:
        sys.exit(f"The folder course/ is missing from {root}, and the package needs its lessons")
    return files


class Hook(BuildHookInterface):
    scratch = None

    def dependencies(self):
        return ["mypy>=2.5", "setuptools>=74"] if compiling_is_asked_for() else []

    def initialize(self, version, build_data):
        source = Path(self.root, "src")
        subprocess.run([sys.executable, "-B", "-c", WRITE_SCHEMAS], cwd=source, check=True)
        build_data["artifacts"].append("src/cardrules/records/schemas/*.json")
        if version != "editable":  # which reads the repository's own folder
            build_data["force_include"].update(course_files(self.root))
        if not compiling_is_asked_for():
            return
        if version == "editable":
            sys.exit("An editable install cannot be compiled: leave out -e, or CARDRULES_COMPILE")
        self.scratch = tempfile.TemporaryDirectory()
        copy = Path(self.scratch.name)
        shutil.copytree(source / "cardrules", copy / "cardrules")
        self.compile(copy)
        for path in (copy / "cardrules").rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            build_data["force_include"][str(path)] = path.relative_to(copy).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def compile(self, folder):
        files = [
            f"cardrules/{package}/{name}.py"
            for package, names in COMPILED_MODULES.items()
            for name in names.split()
        ]
        check = "import cardrules; assert cardrules.COMPILED, 'no compiled module was loaded'"
        for program in (COMPILE, check):
            if subprocess.run([sys.executable, "-c", program, *files], cwd=folder).returncode:
                sys.exit(
                    "CARDRULES_COMPILE=1 asks for compiled rules, and compiling failed as shown "
                    "above. It needs a C compiler and Python's header files. Without the "
                    "variable, the plain package is installed."
                )

    def finalize(self, version, build_data, artifact_path):
        if self.scratch is not None:
            self.scratch.cleanup()
