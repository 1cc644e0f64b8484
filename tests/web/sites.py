"""Static sites for the tests: Pyodide from npm, and a plain file server on loopback."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from cardrules.web.site import PYODIDE_VERSION
from tests.npm import node_modules


def pyodide():
    """The folder of the pinned Pyodide."""
    return node_modules(f"pyodide@{PYODIDE_VERSION}") / "pyodide"


class Files(ThreadingHTTPServer):
    def handle_error(self, request, address):
        pass  # a page that is closed leaves its downloads unread


@contextmanager
def hosted(folder):
    """Gives the address of a folder."""
    with Files(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def static_site(folder, *args):
    """Writes a site with its own Pyodide into a sub-folder, and gives the address of its page.

    The command has a process of its own, since `--load` registers games.
    """
    flags = "-o", folder / "class" / "cards", "--pyodide", pyodide(), "--bot-delay=0", *args
    subprocess.run([sys.executable, "-m", "cardrules", "site", *map(str, flags)], check=True)
    with hosted(folder) as address:
        yield f"{address}class/cards/"
