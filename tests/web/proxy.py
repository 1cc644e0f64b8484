"""An HTTPS proxy on loopback, which serves a server under a path prefix and can go silent."""

import asyncio
import ssl
import threading
from contextlib import suppress

import trustme


class Proxy:
    def __init__(self, port, prefix):
        self.port, self.prefix, self.silences = port, prefix.encode(), 0
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert("127.0.0.1").configure_cert(self.tls)
        self.listening, self.tasks, self.writers = threading.Event(), [], []
        self.thread = threading.Thread(target=lambda: asyncio.run(self.run()))

    def __enter__(self):
        self.thread.start()
        assert self.listening.wait(20)
        return self

    def __exit__(self, *error):
        self.loop.call_soon_threadsafe(self.done.set)
        self.thread.join()

    def silence(self):
        """The open connections pass nothing more, and stay open, as after a change of network."""
        self.silences += 1

    async def run(self):
        self.loop, self.done = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self.accept, "127.0.0.1", 0, ssl=self.tls)
        self.url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}{self.prefix.decode()}"
        self.listening.set()
        await self.done.wait()
        server.close()
        await asyncio.sleep(0.01)  # a page that connects again may just have been accepted
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others)
        for writer in self.writers:
            writer.transport.abort()

    def accept(self, reader, writer):
        self.writers.append(writer)  # its task may be cancelled before it begins
        self.tasks.append(asyncio.create_task(self.forward(reader, writer)))

    async def forward(self, reader, writer):
        writers, silences = [writer], self.silences

        async def copy(source, sink):
            while data := await source.read(65536):
                if silences == self.silences:
                    sink.write(data)
            if silences == self.silences:
                sink.close()

        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            head = await reader.readuntil(b"\r\n\r\n")
            silences = self.silences  # a browser may have connected long before it asks
            if head.split()[1].startswith(self.prefix):
                if b"websocket" not in head:  # one request a connection, so that each is rewritten
                    head = head.replace(b"keep-alive", b"close")
                answers, requests = await asyncio.open_connection("127.0.0.1", self.port)
                writers.append(requests)
                requests.write(head.replace(self.prefix, b"/", 1))
                await asyncio.gather(copy(reader, requests), copy(answers, writer))
        for one in writers:
            one.transport.abort()
