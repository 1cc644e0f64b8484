"""An HTTPS proxy on loopback, which serves a server under a path prefix and can go silent."""

import ssl
from contextlib import contextmanager, suppress
from select import select
from socket import create_connection
from socketserver import ThreadingTCPServer
from threading import Event, Thread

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
