"""Adds a playable page to the docs: what `cardrules site` writes, under play/."""

from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File

from cardrules.cli import main


def on_files(files, config):
    with TemporaryDirectory() as folder, redirect_stdout(StringIO()):
        if main(["site", "-o", folder]):
            raise PluginError("cardrules site failed, as shown above")
        for path in filter(Path.is_file, Path(folder).rglob("*")):
            address = f"play/{path.relative_to(folder).as_posix()}"
            files.append(File.generated(config, address, content=path.read_bytes()))
    return files
