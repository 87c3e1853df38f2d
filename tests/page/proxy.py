"""A reverse proxy on loopback that serves Kibitz under a path prefix, and nothing outside it."""

import socket
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread


class Proxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, upstream_port, prefix, drops=None):
        """`drops` names a header that it fails to pass on, as nginx does unless it is told."""
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream_port, self.prefix, self.drops = upstream_port, prefix, drops
        self.port = self.server_address[1]

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Relay(StreamRequestHandler):
    """One request to a connection, so that only its head needs rewriting."""

    rbufsize = 0

    def handle(self):
        with suppress(OSError):
            head = []
            while line := self.rfile.readline().decode().rstrip():
                head.append(line)
            if head and f" {self.server.prefix}/" in head[0]:
                self._forward(head)
            elif head:
                self.wfile.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")

    def _forward(self, head):
        prefix = self.server.prefix
        lines = [head[0].replace(prefix, "", 1), f"X-Forwarded-Prefix: {prefix}"]
        lines += [line.replace("Connection: keep-alive", "Connection: close") for line in head[1:]]
        if self.server.drops == "Upgrade":
            lines = [line for line in lines if not line.startswith(("Upgrade:", "Connection:"))]
            lines.append("Connection: close")
        if self.server.drops == "Host":
            lines = [line for line in lines if not line.startswith("Host:")]
            lines.append(f"Host: 127.0.0.1:{self.server.upstream_port}")
        with socket.create_connection(("127.0.0.1", self.server.upstream_port)) as upstream:
            upstream.sendall("\r\n".join([*lines, "", ""]).encode())
            Thread(target=_copy, args=(self.request, upstream), daemon=True).start()
            _copy(upstream, self.request)


def _copy(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)
