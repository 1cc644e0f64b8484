"""Proxies on loopback: nginx, and one with HTTPS and a path prefix that can go silent."""

import shutil
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from select import select
from socket import create_connection, create_server
from socketserver import ThreadingTCPServer
from threading import Event, Thread

import pytest
import trustme


class Proxy(ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 100
    silences = 0  # each rise leaves the open connections dead but open, as a change of network does

    def finish_request(self, raw, address):
        with suppress(OSError), self.tls.wrap_socket(raw, server_side=True) as page:
            head, silences = page.recv(65536), self.silences
            if not head.startswith(b"GET " + self.prefix):
                return
            with create_connection(("127.0.0.1", self.port)) as server:
                # One request a connection, so that each is rewritten.
                server.sendall(head.replace(self.prefix, b"/", 1).replace(b"keep-alive", b"close"))
                while True:
                    source = select([page, server], [], [])[0][0]
                    if silences != self.silences:
                        return self.closed.wait()
                    if not (data := source.recv(65536)):
                        return
                    (server if source is page else page).sendall(data)


@contextmanager
def proxy_to(port, prefix):
    with Proxy(("127.0.0.1", 0), None) as proxy:
        proxy.port, proxy.prefix, proxy.closed = port, prefix.encode(), Event()
        proxy.url = f"https://127.0.0.1:{proxy.server_address[1]}{prefix}"
        proxy.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert("127.0.0.1").configure_cert(proxy.tls)
        Thread(target=proxy.serve_forever, daemon=True).start()
        yield proxy
        proxy.shutdown()
        proxy.closed.set()


# The types are those of the package, which on Debian has none for `.mjs`.
NGINX = """
daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}
http {{
    include /etc/nginx/mime.types; default_type application/octet-stream; gzip on;
    access_log off; {temporary}
    server {{ listen 127.0.0.1:{port}; {locations} }}
}}
"""


@contextmanager
def nginx(folder, locations):
    """Gives the address of an nginx with these `location` blocks."""
    if (program := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")) is None:
        pytest.skip("nginx is not installed")
    with create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    text = NGINX.format(folder=folder, port=port, locations=locations, temporary=temporary)
    (folder / "conf").write_text(text)
    with subprocess.Popen([program, "-c", folder / "conf"]) as process:
        try:
            while not (folder / "pid").exists():  # which it writes once it listens
                assert process.poll() is None
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()
